"""Where the store is."""

import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

EXPERIMENT = "idsbench"


def database_path(output_dir: Path) -> Path:
    return output_dir.resolve() / "mlflow.db"


def artifact_root(output_dir: Path) -> str:
    return (output_dir.resolve() / "artifacts").as_uri()


def named_uri() -> str | None:
    """The store that the user named in place of the output folder's."""
    return os.environ.get("MLFLOW_TRACKING_URI") or None


def store_exists(output_dir: Path) -> bool:
    return named_uri() is not None or database_path(output_dir).exists()


def is_writable(output_dir: Path) -> bool:
    """Whether the folder takes new runs, or can be made."""
    database = database_path(output_dir)
    folder = next(folder for folder in database.parents if folder.exists())
    own = [path for path in (database, database.with_suffix(".lock")) if path.exists()]
    return folder.is_dir() and all(os.access(path, os.W_OK) for path in (folder, *own))


def without_credentials(text: str) -> str:
    """`text` with the user name, password and query of the named store taken out."""
    uri = named_uri() or ""
    login = uri.partition("://")[2].rpartition("@")[0]
    if login:
        text = text.replace(f"{login}@", "")
    password = login.partition(":")[2]
    for secret in (password, unquote(password), urlsplit(uri.replace(login, "")).query):
        if len(secret) > 3:  # a shorter one would also match ordinary words
            text = text.replace(secret, "***")
    return text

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

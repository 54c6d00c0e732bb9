"""A quick look at the store that the user named. MLflow itself would retry it for minutes."""

from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

import requests
import sqlalchemy

from idsbench._runtime.errors import UserError
from idsbench.tracking.location import without_credentials

CONNECT_SECONDS = 4


@cache
def require_reachable(uri: str) -> None:
    try:
        if uri.startswith(("http://", "https://")):
            # Certificates are MLflow's to judge, by its own settings.
            with suppress(requests.exceptions.SSLError):
                _require_allowed_host(uri)
        elif uri.startswith(("postgresql", "mysql")):
            limit = {"connect_timeout": CONNECT_SECONDS}
            sqlalchemy.create_engine(uri, connect_args=limit).connect().close()
    except (requests.RequestException, sqlalchemy.exc.SQLAlchemyError, ImportError) as error:
        raise UserError(
            f"The MLflow store at {without_credentials(uri)} cannot be reached "
            f"({type(error).__name__}). Start it, or unset MLFLOW_TRACKING_URI."
        ) from None


def _require_allowed_host(uri: str) -> None:
    # Not /health, which answers under any name.
    answer = requests.get(f"{uri.rstrip('/')}/", timeout=CONNECT_SECONDS, allow_redirects=False)
    if answer.status_code == 403 and "Invalid Host header" in answer.text:
        host = urlsplit(uri).netloc.rpartition("@")[2]
        raise UserError(
            f"The MLflow server does not answer to the name {host}. "
            f"Start it with `mlflow server --allowed-hosts {host}`."
        )

"""Turns an exception into what the user should read."""

import errno
import re
import sys
import traceback

from idsbench._runtime.errors import UserError, with_null_hint
from idsbench._runtime.plain_text import terminal_text
from idsbench.tracking.location import without_credentials


def describe(error: Exception) -> str:
    """One message where the cause is outside the program; for a bug, its traceback."""
    store_errors = tuple(
        getattr(sys.modules[module], name)
        for module, name in (
            ("mlflow.exceptions", "MlflowException"),
            ("sqlalchemy.exc", "SQLAlchemyError"),
        )
        if module in sys.modules
    )
    if isinstance(error, UserError):
        message = str(error)
    elif type(error).__name__ == "InvalidParameterError":
        message = with_null_hint(str(error))
    elif isinstance(error, MemoryError):
        message = (
            "Out of memory. Take a sample with dataset.max_rows or dataset.max_rows_per_class."
        )
    elif isinstance(error, OSError) and error.errno == errno.ENOSPC:
        message = f"No space left on device. Free some, and run again. {error.filename or ''}"
    elif isinstance(error, OSError):
        message = f"{error.strerror}: {error.filename}" if error.filename else str(error)
    elif isinstance(error, store_errors):
        # SQLAlchemy may put advice for programmers before the cause.
        cause = re.sub(r"^\(raised as a result of .*\n", "", str(error))
        message = f"The MLflow store failed: {cause.splitlines()[0]}"
    else:
        message = "".join(traceback.format_exception(error)).rstrip()
    return terminal_text(without_credentials(message.rstrip()))

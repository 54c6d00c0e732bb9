"""Where a command's result goes."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from idsbench._runtime.errors import UserError


@contextmanager
def opened_output(path: Path | None, overwrite: bool) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
        return
    require_free(path, overwrite)
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def require_free(path: Path, overwrite: bool) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"--out must name a file in a folder that exists, and {path} does not.")
    if path.exists() and not (overwrite and path.is_file()):
        raise UserError(f"{path} exists. Name another file, or add --overwrite.")
    if not os.access(path.parent, os.W_OK):
        raise UserError(f"--out names {path}, and you cannot write to its folder.")

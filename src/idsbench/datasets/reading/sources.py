"""The files under a path, with those inside zip and gzip archives."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from idsbench._runtime.errors import UserError


@dataclass(frozen=True)
class Source:
    name: str
    """As the user sees it: relative to the dataset's path."""
    path: Path
    members: tuple[str, ...] = ()
    """The way down through zip archives."""
    unpacked_size: int | None = None

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.unpacked_size is None else self.unpacked_size

    @property
    def stamp(self) -> list[int]:
        # The change time catches an edit whose modification time was put back.
        status = self.path.stat()
        return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes."""
        with ExitStack() as stack:
            with self.reading():
                stream: Any = stack.enter_context(self.path.open("rb"))
                for member in self.members:
                    archive = stack.enter_context(zipfile.ZipFile(stream))
                    stream = stack.enter_context(archive.open(member))
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.open(stream))
            yield stream

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Blames this file for the faults of reading it."""
        try:
            yield
        except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
            raise UserError(
                f"{self.name} cannot be read: {error}. If it is damaged, get it again."
            ) from None

    def start(self, size: int) -> bytes:
        with self.open() as stream, self.reading():
            return stream.read(size)


def find_sources(path: Path, cache_dir: Path) -> list[Source]:
    """All files but hidden ones and the cache's, in an order that no file system decides."""
    files = [Source(path.name, path.resolve())] if path.is_file() else _walk(path, cache_dir)
    sources = [source for file in files for source in _unpack(file)]
    return sorted(sources, key=lambda source: _natural_order(source.name))


def _walk(root: Path, cache_dir: Path) -> list[Source]:
    def refuse(error: OSError) -> None:
        raise UserError(f"{error.filename} cannot be read: {error.strerror}.")

    files, seen = [], {cache_dir.resolve()} - {root.resolve()}
    for folder, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        place = Path(folder)
        if place.resolve() in seen:
            folders.clear()
            continue
        seen.add(place.resolve())
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        files += [place / name for name in names if not _is_hidden(name)]
    return [Source(f.relative_to(root).as_posix(), f.resolve()) for f in files if f.is_file()]


def _unpack(source: Source) -> list[Source]:
    # Told by name as well, since spreadsheets and many other documents are zip files too.
    suffix = Path(source.name).suffix.lower()
    if suffix not in ("", ".zip") or len(source.members) > 2 or source.start(2) != b"PK":
        return [source]
    with source.open() as stream, source.reading(), zipfile.ZipFile(stream) as archive:
        sizes = {item.filename: item.file_size for item in archive.infolist() if not item.is_dir()}
    return [
        inner
        for name, size in sizes.items()
        if not any(map(_is_hidden, name.split("/")))
        for inner in _unpack(
            Source(f"{source.name}/{name}", source.path, (*source.members, name), size)
        )
    ]


def _is_hidden(name: str) -> bool:
    return name != "." and name.startswith((".", "__MACOSX", "~$"))


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name

"""The files under a path, with those inside archives and the sheets of spreadsheets."""

import codecs
import csv
import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from idsbench._runtime.errors import UserError

SPREADSHEETS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")


@dataclass(frozen=True)
class Source:
    name: str
    """As the user sees it: relative to the dataset's path."""
    path: Path
    members: tuple[str, ...] = ()
    """The way down through zip archives."""
    unpacked_size: int | None = None
    sheet: str | None = None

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
        """The unpacked bytes, a sheet's as CSV in UTF-8. Faults in reading blame this file."""
        try:
            if self.sheet is not None:
                yield io.BytesIO(_sheet_as_csv(self, *self.stamp))
                return
            with ExitStack() as stack:
                stream: Any = stack.enter_context(self.path.open("rb"))
                for member in self.members:
                    archive = stack.enter_context(zipfile.ZipFile(stream))
                    stream = stack.enter_context(archive.open(member))
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.open(stream))
                yield stream
        except (OSError, EOFError, RuntimeError, zlib.error, zipfile.BadZipFile) as error:
            raise UserError(
                f"{self.name} cannot be read: {error}. If it is damaged, get it again."
            ) from None

    @contextmanager
    def open_text(self, encoding: str | None) -> Iterator[IO[bytes]]:
        """The file as UTF-8."""
        with self.open() as stream:
            try:
                if encoding and codecs.lookup(encoding).name != "utf-8" and self.sheet is None:
                    yield pa.transcoding_input_stream(pa.PythonFile(stream, "r"), encoding, "utf-8")
                else:
                    yield stream
            except UnicodeError as error:
                raise UserError(
                    f"{self.name} is not {encoding or 'UTF-8'} text ({error}). "
                    "Set dataset.encoding, for example to cp1252 or utf-16."
                ) from None

    @contextmanager
    def open_parquet(self) -> Iterator[pq.ParquetFile]:
        with self.open() as stream:
            try:
                yield pq.ParquetFile(stream, buffer_size=2**16, pre_buffer=False)
            except pa.ArrowException as error:
                raise OSError(error) from None

    def start(self, size: int) -> bytes:
        with self.open() as stream:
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
    if suffix in SPREADSHEETS and source.start(2) in (b"PK", b"\xd0\xcf"):
        # One that cannot be opened may be a mere description, and is passed over later.
        with suppress(UserError), _workbook(source) as book:
            sheets = book.sheet_names
            names = [f"{source.name}/{sheet}" for sheet in sheets] if sheets[1:] else [source.name]
            return [replace(source, name=n, sheet=s) for n, s in zip(names, sheets, strict=False)]
    if suffix not in ("", ".zip") or len(source.members) > 2 or source.start(2) != b"PK":
        return [source]
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        sizes = {item.filename: item.file_size for item in archive.infolist() if not item.is_dir()}
    return [
        inner
        for name, size in sizes.items()
        if not any(map(_is_hidden, name.split("/")))
        for inner in _unpack(
            Source(f"{source.name}/{name}", source.path, (*source.members, name), size)
        )
    ]


@contextmanager
def _workbook(source: Source) -> Iterator[Any]:
    from python_calamine import CalamineError, CalamineWorkbook

    with replace(source, sheet=None).open() as stream:
        try:
            yield CalamineWorkbook.from_filelike(stream)
        except CalamineError as error:
            raise OSError(error) from None


@lru_cache(maxsize=2)
def _sheet_as_csv(source: Source, *stamp: int) -> bytes:
    """As text, so that titles, empty rows and numbers typed as text are read as in any file."""
    with _workbook(source) as book:
        rows = book.get_sheet_by_name(source.sheet, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
    text = io.StringIO()
    csv.writer(text).writerows(
        [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode()


def _is_hidden(name: str) -> bool:
    return name != "." and name.startswith((".", "__MACOSX", "~$"))


def _natural_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name

"""The Parquet cache: one file per source file, complete or absent, and rebuilt when damaged."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from idsbench._runtime.errors import UserError
from idsbench._runtime.memo import digest
from idsbench._runtime.progress import stage
from idsbench.datasets.reading.file_summary import Summary, file_columns
from idsbench.datasets.reading.layouts import Shape
from idsbench.datasets.reading.recognition import recognise
from idsbench.datasets.reading.sources import Source
from idsbench.datasets.spec import Spec

FORMAT_VERSION = 5
"""Raise it with any change to what the reader makes of a file."""

_DAMAGE = (OSError, ValueError, KeyError, TypeError, IndexError, pa.ArrowException)


def seal(content: Any, stamp: Any) -> str:
    """`content` as text that `unseal` takes only while it and the sources are unchanged."""
    return json.dumps([content, digest(content, stamp, FORMAT_VERSION)])


def unseal(text: str | bytes, stamp: Any) -> Any:
    content, checksum = json.loads(text)
    if checksum != digest(content, stamp, FORMAT_VERSION):
        raise ValueError("stale or damaged")
    return content


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """A draft that becomes `path` in one step. One process at a time gets it."""
    draft = path.with_suffix(".partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            try:
                draft.unlink(missing_ok=True)
                yield draft
                if draft.exists():
                    draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"The cache in {path.parent} cannot be written: {error}. "
            "Free some space, or set output_dir."
        ) from None


class CachedFile:
    """A source file, read through its cache. Raises UnrecognisedError for a foreign one."""

    def __init__(self, source: Source, spec: Spec, cache_dir: Path, threads: int) -> None:
        self.source, self.spec, self.threads = source, spec, threads
        name = spec.labelled_by_name and source.name
        key = digest(str(source.path), source.members, source.sheet, name, spec.reading_rules)
        self.path = cache_dir / "datasets" / f"{key}.parquet"
        self._stamp = source.stamp
        self._found = self._find()
        known = self._found or self._shape
        self.layout, self.columns = known.layout, set(known.columns)

    @cached_property
    def summary(self) -> Summary:
        return self._found or self._build()

    def groups(self, columns: Sequence[str]) -> Iterator[pa.Table]:
        """All rows in order, a row group at a time."""
        done = 0
        for last_try in (False, True):
            try:
                with self._open() as file:
                    if self._summary_in(file).digest != self.summary.digest:
                        raise ValueError("another job replaced it")
                    for group in range(done, file.num_row_groups):
                        yield file.read_row_group(group, columns, use_threads=False)
                        done += 1
                return
            except _DAMAGE:
                if last_try or self.source.stamp != self._stamp:
                    raise UserError(
                        f"{self.source.name} changed while it was in use. Run the job again."
                    ) from None
                self._build(anew=True)

    @cached_property
    def _shape(self) -> Shape:
        return recognise(self.source, self.spec)

    def _open(self) -> pq.ParquetFile:
        return pq.ParquetFile(self.path, page_checksum_verification=True, pre_buffer=False)

    def _summary_in(self, file: pq.ParquetFile) -> Summary:
        summary = Summary(**unseal(file.metadata.metadata[b"idsbench"], self._stamp))
        rows = sum(file.metadata.row_group(i).num_rows for i in range(file.num_row_groups))
        if file_columns(file.schema_arrow.names) != summary.columns or rows != summary.rows:
            raise ValueError("damaged")
        return summary

    def _find(self) -> Summary | None:
        with suppress(*_DAMAGE), self._open() as file:
            return self._summary_in(file)
        return None

    def _build(self, anew: bool = False) -> Summary:
        from idsbench.datasets.reading.ingest import cache_schema, ingest

        with stage(f"Reading {self.source.name}"), writing(self.path) as draft:
            # Another job may have written it while this one waited for the lock.
            if not anew and (summary := self._find()):
                return summary
            with pq.ParquetWriter(
                draft,
                cache_schema(self._shape, self.spec),
                compression="lz4",
                use_dictionary=False,
                write_statistics=False,
                write_batch_size=2**16,
                write_page_checksum=True,
            ) as writer:
                summary = ingest(self.source, self._shape, self.spec, writer, self.threads)
                writer.add_key_value_metadata({"idsbench": seal(asdict(summary), self._stamp)})
        return summary

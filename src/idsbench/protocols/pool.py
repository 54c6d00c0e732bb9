"""The rows and columns that a protocol starts from, and what it takes out of them."""

import hashlib
from collections.abc import Callable
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from idsbench.datasets.dataset import Column, Dataset
from idsbench.errors import UserError
from idsbench.protocols import stratify
from idsbench.protocols.audit import SplitAudit
from idsbench.protocols.encoding import Feature, encoded_rows
from idsbench.protocols.row_hashes import first_copies, scan_rows
from idsbench.protocols.stratify import Rows
from idsbench.settings.protocol import Protocol

Selector = Callable[[NDArray[np.float32], NDArray[np.int32], tuple[Feature, ...]], Rows]
"""A sampler's choice among real rows."""


class Pool:
    """Every method that takes rows out records them in `audit`, by reason."""

    def __init__(self, dataset: Dataset, y: NDArray[np.int32], protocol: Protocol) -> None:
        self.dataset, self.y, self.protocol = dataset, y, protocol
        self.audit = SplitAudit()
        self.columns = self._feature_columns()
        gaps = self._scan()
        empty = gaps > protocol.max_empty_share * len(y)
        if empty.any():
            for column in compress(self.columns, empty):
                self.audit.columns_left_out[column.name] = "too many empty values"
            self.columns = list(compress(self.columns, ~empty))
            self._scan()
        self.audit.features = [column.name for column in self.columns]
        if clues := [column.name for column in self.columns if column.identifier]:
            self.audit.leaks.append(
                f"Columns that identify a row or its label are features: {', '.join(clues)}."
            )

    def keep(self, rows: Rows, kept: Rows, reason: str) -> Rows:
        if len(kept) < len(rows):
            self.audit.dropped[reason] = self.audit.dropped.get(reason, 0) + len(rows) - len(kept)
        return kept

    def cleaned(self, rows: Rows, select: Selector | None, seed: int) -> Rows:
        """`rows` as the protocol wants them before it splits."""
        protocol = self.protocol
        if protocol.thin_classes_above is not None:
            sizes = np.bincount(self.y[rows])
            thinned = np.ceil(sizes * protocol.thin_to_share).astype(np.int64)
            quotas = np.where(sizes > protocol.thin_classes_above, thinned, sizes)
            drawn = stratify.sample(self.y[rows], quotas, np.random.default_rng(seed))
            rows = self._filter(rows, rows[drawn], "thinned out of a large class")
        if protocol.drop_incomplete_rows:
            rows = self._filter(rows, rows[~self.incomplete[rows]], "missing or infinite value")
        if protocol.drop_duplicates:
            rows = self.keep(rows, rows[first_copies(self.hashes[rows])], "duplicate")
        if select is not None and len(rows):
            X, features = encoded_rows(self.dataset, self.columns, rows)
            codes = np.unique(self.y[rows], return_inverse=True)[1].astype(np.int32)
            rows = self._filter(
                rows, rows[select(X, codes, features)], "passed over by the sampler"
            )
        return rows

    def fingerprint(self, rows: Rows) -> str:
        return hashlib.sha256(self.hashes[rows].data).hexdigest()[:20]

    def _filter(self, rows: Rows, kept: Rows, reason: str) -> Rows:
        if len(kept) < len(rows):
            self.audit.leaks.append(
                f"{len(rows) - len(kept):,} rows were removed before the split ({reason})."
            )
        return self.keep(rows, kept, reason)

    def _scan(self) -> NDArray[np.int64]:
        if not self.columns:
            raise UserError(f"{self.dataset.name} has no column that can serve as a feature.")
        names = [column.name for column in self.columns]
        self.hashes, self.incomplete, gaps = scan_rows(self.dataset, names, self.y)
        return gaps

    def _feature_columns(self) -> list[Column]:
        names = {column.name.casefold() for column in self.dataset.columns}
        identifiers = [column.name for column in self.dataset.columns if column.identifier]
        for name in self.protocol.keep_columns:
            if name.casefold() not in names:
                raise UserError(
                    f"eval.keep_columns names {name!r}, which {self.dataset.name} does not have. "
                    f"The columns left out are: {', '.join(identifiers) or 'none'}."
                )
        back = {n.casefold() for n in (*self.protocol.keep_columns, *self.protocol.paper_columns)}
        self.audit.columns_left_out = {
            name: "identifier" for name in identifiers if name.casefold() not in back
        }
        return [c for c in self.dataset.columns if c.name not in self.audit.columns_left_out]

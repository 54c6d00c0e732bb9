"""The rows and columns that a protocol starts from, and what it takes out of them."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError
from idsbench.config.protocol import Protocol
from idsbench.datasets.dataset import Column, Dataset
from idsbench.splits import duplicates, stratify
from idsbench.splits.audit import UNSAMPLED, SplitAudit
from idsbench.splits.keys import Keys, group_codes
from idsbench.splits.sampling import Limits
from idsbench.splits.stratify import Rows

Selector = Callable[[Dataset, Sequence[Column], Rows, NDArray[np.int32]], Rows]
"""A sampler's choice among real rows."""

THINNED = 0.5
"""A class that keeps less than this share of its rows is named."""


@dataclass
class Pool:
    """Every method that takes rows out records them in `audit`, by reason."""

    dataset: Dataset
    y: NDArray[np.int32]
    classes: tuple[str, ...]
    protocol: Protocol
    seed: int
    limits: Limits
    published: bool
    """Whether the files are a public dataset's, and not the user's own."""
    select: Selector | None

    def __post_init__(self) -> None:
        self.audit = SplitAudit(published=self.published)
        self.trainable = np.zeros(len(self.y), bool)
        """The rows that the saved model may learn from: every fold's, and any left out."""
        self.group_by, self.keys = self._keys()
        self.columns = self._feature_columns()
        empty = self._scan() > self.protocol.max_empty_share * len(self.y)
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

    def cleaned(self, rows: Rows) -> Rows:
        """`rows` as the protocol wants them before it splits."""
        protocol = self.protocol
        if protocol.thin_classes_above is not None:
            sizes = np.bincount(self.y[rows])
            thinned = np.ceil(sizes * protocol.thin_to_share).astype(np.int64)
            quotas = np.where(sizes > protocol.thin_classes_above, thinned, sizes)
            drawn = stratify.sample(self.y[rows], quotas, np.random.default_rng(self.seed))
            rows = self._filter(rows, rows[drawn], "thinned out of a large class")
        if protocol.drop_incomplete_rows:
            rows = self._filter(rows, rows[~self.incomplete[rows]], "missing or infinite value")
        if protocol.drop_duplicates:
            rows = self._distinct(rows)
        if self.select is not None and len(rows):
            # The sampler holds all that it chooses from in memory.
            whole, rows = len(rows), self._filter(rows, self.sampled(rows), UNSAMPLED)
            if len(rows) < whole:
                self.note_sample(len(rows), whole, "rows, test rows included")
            chosen = self.select(self.dataset, self.columns, rows, self.y[rows])
            rows = self._filter(rows, chosen, "passed over by the sampler")
        return rows

    def share_of(self, rows: Rows) -> Rows:
        """Every class keeps a row, and a smaller share lies within a larger one."""
        if (share := self.protocol.train_share) == 1:
            return rows
        rng = np.random.default_rng([self.seed, 6])
        classes = map(rng.permutation, stratify.rows_by_class(self.y[rows]))
        drawn = [own[: max(1, round(share * len(own)))] for own in classes]
        return rows[np.sort(np.concatenate(drawn))]

    def sampled(self, rows: Rows) -> Rows:
        return self.limits.sample(rows, self.dataset.labels.leaves, self.seed)

    def note_sample(self, size: int, whole: int, what: str) -> None:
        self.audit.sampled = True
        self.audit.notes.append(
            f"A sample that favours rare classes: {size:,} of {whole:,} {what}."
        )

    def class_sizes(self, rows: Rows | NDArray[np.bool_]) -> NDArray[np.intp]:
        return np.bincount(self.y[rows], minlength=len(self.classes))

    def row_hashes(self, rows: Rows) -> NDArray[np.uint64]:
        """Of the features and the class."""
        return self.hashes[rows] + self.y[rows].astype(np.uint64)

    def fingerprint(self, rows: Rows) -> str:
        return hashlib.sha256(self.row_hashes(rows).data).hexdigest()[:20]

    def _distinct(self, rows: Rows) -> Rows:
        audit = self.audit
        if self.protocol.keep_conflicts:
            kept = rows[duplicates.first_copies(self.row_hashes(rows))]
        else:
            rng = np.random.default_rng([self.seed, 4])
            drawn, audit.conflicts = duplicates.draw_one_each(self.hashes[rows], self.y[rows], rng)
            kept = rows[drawn]
        audit.drop("duplicate", len(rows) - len(kept))
        if audit.conflicts:
            audit.notes.append(
                f"Feature vectors with several labels: {audit.conflicts:,}. Each keeps one of its "
                "rows, drawn at random."
            )
        sizes = zip(self.classes, self.class_sizes(rows), self.class_sizes(kept), strict=True)
        if thinned := [f"{name} ({b:,} of {a:,})" for name, a, b in sizes if b < THINNED * a]:
            audit.notes.append(f"Without duplicates these keep few rows: {', '.join(thinned)}.")
        return kept

    def _filter(self, rows: Rows, kept: Rows, reason: str) -> Rows:
        if removed := len(rows) - len(kept):
            self.audit.leaks.append(f"{removed:,} rows were removed before the split ({reason}).")
            self.audit.drop(reason, removed)
        return kept

    def _scan(self) -> NDArray[np.int64]:
        if not self.columns:
            raise UserError(f"{self.dataset.name} has no column that can serve as a feature.")
        names = [column.name for column in self.columns]
        self.hashes, self.incomplete, gaps = duplicates.scan_rows(self.dataset, names)
        return gaps

    def _keys(self) -> tuple[str | None, Keys]:
        asked = self.protocol.group_by
        if not (name := self.dataset.group_by if asked is None else asked):
            return None, Keys()
        column = self.dataset.column(name, "eval.group_by")
        return column.name, Keys(group_codes(self.dataset, column))

    def _feature_columns(self) -> list[Column]:
        kept = self.protocol.keep_columns
        back = {self.dataset.column(name, "eval.keep_columns").name for name in kept}
        of_paper = {name.casefold() for name in self.protocol.paper_columns}
        self.audit.columns_left_out = {
            column.name: "identifier" if column.identifier else "names the groups"
            for column in self.dataset.columns
            if column.identifier or column.name == self.group_by
            if column.name not in back and column.name.casefold() not in of_paper
        }
        return [c for c in self.dataset.columns if c.name not in self.audit.columns_left_out]

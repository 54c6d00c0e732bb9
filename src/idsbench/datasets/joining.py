"""Chosen files to one `Dataset`: shared columns, classes and the audit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from idsbench._runtime.errors import UserError, listed
from idsbench._runtime.memo import digest
from idsbench._runtime.memory import require_memory
from idsbench.datasets.dataset import Column, Dataset, ReadAudit
from idsbench.datasets.editions.choosing import FileChoice
from idsbench.datasets.editions.copies import lacking, meanings
from idsbench.datasets.labels import LabelMap, Leaf, make_labels
from idsbench.datasets.reading.blocks import Blocks
from idsbench.datasets.reading.cache import CachedFile
from idsbench.datasets.reading.categories import usual_spellings
from idsbench.datasets.reading.file_summary import CUT_LINE, LABEL
from idsbench.datasets.spec import Kind, Spec

BYTES_PER_ROW = 32
"""A row's class and its place in its file and its part, with a copy while they are joined."""


@dataclass(frozen=True)
class _Piece:
    file: CachedFile
    part: str | None
    leaves: list[Leaf | None]
    """The class of each of the file's label codes; None for rows without a label."""
    cut: bool
    """Whether the last row's label is cut short."""


def assemble(
    name: str,
    spec: Spec,
    choices: Sequence[FileChoice],
    threads: int,
    whole_edition: bool = False,
) -> Dataset:
    audit = ReadAudit()
    pieces = [piece for choice in choices for piece in _pieces(choice, spec, audit)]
    columns, spellings = _merge_spellings(_shared_columns(pieces, audit), spec, audit)
    leaves = sorted({leaf for piece in pieces for leaf in piece.leaves if leaf})
    if spec.label_required and not leaves:
        raise UserError(f"No row at {choices[0].path} has a label.")
    if unknown := [leaf.attack for leaf in leaves if not leaf.known]:
        audit.notes.append(
            f"These labels are not known for {name}, and each is kept as a class of its own: "
            f"{listed(unknown)}."
        )
    codes, kept = _choose_rows(pieces, leaves, spec.label_required, audit)

    parts: dict[str, list[NDArray[np.int64]]] = {}
    start = 0
    for piece, own in zip(pieces, codes, strict=True):
        if piece.part and len(own):
            parts.setdefault(piece.part, []).append(np.arange(start, start + len(own)))
        start += len(own)
    blocks = Blocks(kept, {column.name: column for column in columns}, spellings, threads)
    files = [] if spec.custom else [piece.file for piece in pieces]
    edition = " and ".join(dict.fromkeys(file.spec.edition_of(file.layout) for file in files))
    lacks = dict.fromkeys(name for f in files for name in lacking(f.spec, f.layout, f.columns))
    if lacks and spec.label_required:
        audit.notes.append(
            f"This copy lacks {len(lacks)} of the {edition} edition's features, so its scores are "
            f"not that edition's: {listed(list(lacks), 100)}."
        )
    timed = any(column.name == spec.time for column in columns)

    def times() -> NDArray[np.int64]:
        from idsbench.datasets.times import read_times

        return read_times(name, spec, blocks.cells if timed else None)

    return Dataset(
        name=name,
        columns=tuple(columns),
        labels=make_labels(np.concatenate(codes), leaves, spec),
        parts={part: np.concatenate(rows) for part, rows in parts.items()},
        blocks=blocks,
        fingerprint=digest(
            [(p.file.summary.digest, p.part, sorted(set(filter(None, p.leaves)))) for p in pieces],
            [(column.name, column.identifier) for column in columns],
            [spec.benign, start, *spec.offsets.items()],
            *([spec.time, spec.day_first, spec.day_starts] if timed else []),
        ),
        audit=audit,
        complete=whole_edition and not lacks,
        cells=blocks.cells,
        files=tuple((p.file.source.name, len(own)) for p, own in zip(pieces, codes, strict=True)),
        places=blocks.places,
        times=times,
        edition=edition,
        lacking=tuple(lacks),
        meter=spec.meter,
        meanings=meanings((file.spec, file.layout, file.columns) for file in files),
        column_named=spec.column,
    )


def _pieces(choice: FileChoice, whole: Spec, audit: ReadAudit) -> list[_Piece]:
    spec, labels = choice.spec, LabelMap(choice.spec)
    tag = whole.stack.get(spec.name)
    prefix = f"{spec.name}/" if tag else ""
    audit.files_passed_over |= {prefix + name: why for name, why in choice.passed_over.items()}
    pieces = []
    for file, part in choice.used.items():
        summary = file.summary
        name = prefix + file.source.name
        about = f"{summary.layout} layout, {summary.rows:,} rows" + (f", {part}" if part else "")
        audit.files_used[str(file.source.path) if name in audit.files_used else name] = about
        audit.rows_read += summary.rows + sum(summary.dropped.values())
        _count_dropped(audit, summary.dropped)

        last = summary.open_label or ""
        cut = summary.labels.get(last) == 1 and labels.is_cut(last, summary.labels)
        leaves = [None if cut and label == last else labels.leaf(label) for label in summary.labels]
        if tag:
            leaves = [
                leaf._replace(attack=f"{leaf.attack} ({tag})")
                if leaf and leaf.attack not in whole.shared_classes
                else leaf
                for leaf in leaves
            ]
        pieces.append(_Piece(file, part, leaves, cut))
    cut_files = [
        piece.file.source.name
        for piece in pieces
        if CUT_LINE in piece.file.summary.dropped or (piece.cut and spec.label_required)
    ]
    if cut_files:
        audit.notes.append(f"These files end in a cut line, which is dropped: {listed(cut_files)}.")
    return pieces


def _shared_columns(pieces: Sequence[_Piece], audit: ReadAudit) -> list[Column]:
    """A column that only some files have would tell the files, and so the classes, apart."""
    summaries, kinds = [piece.file.summary for piece in pieces], pieces[0].file.spec.kinds
    files_with = Counter(name for summary in summaries for name in summary.columns)
    if partial := [name for name, files in files_with.items() if files < len(pieces)]:
        audit.notes.append(f"Columns that only some files have are left out: {listed(partial)}.")
    unknown = sorted({name for summary in summaries for name in summary.unknown_columns})
    if unknown and pieces[0].file.spec.label_required:
        audit.notes.append(f"Columns that are not known are left out: {listed(unknown)}.")
    return [
        Column(
            name,
            tuple(sorted({value for s in summaries for value in s.vocabularies[name]} - {""}))
            if kind is Kind.TEXT
            else None,
            identifier=kind is Kind.IDENTIFIER,
            offset=pieces[0].file.spec.offsets.get(name, 0),
        )
        for name, kind in kinds.items()
        if files_with[name] == len(pieces)
    ]


def _merge_spellings(
    columns: Sequence[Column], spec: Spec, audit: ReadAudit
) -> tuple[list[Column], dict[str, dict[str, str]]]:
    """Flows to predict keep their spellings: the model's categories decide what they mean."""
    merged, spellings = [], {}
    for column in columns:
        values = column.categories if spec.label_required else None
        spellings[column.name] = usual = usual_spellings(column.name, values or ())
        if values and usual:
            column = replace(column, categories=tuple(v for v in values if v not in usual))
            pairs = listed([f"{other!r} is {value!r}" for other, value in usual.items()])
            audit.notes.append(f"In the column {column.name}, {pairs}.")
        merged.append(column)
    return merged, spellings


def _choose_rows(
    pieces: Sequence[_Piece],
    leaves: Sequence[Leaf],
    label_required: bool,
    audit: ReadAudit,
) -> tuple[list[NDArray[np.int32]], dict[CachedFile, NDArray[np.int64] | None]]:
    """Per file, the classes of the rows that are kept, and those rows unless they are all."""
    position: dict[Leaf | None, int] = {leaf: i for i, leaf in enumerate(leaves)}
    recodes = [np.array([position.get(leaf, -1) for leaf in p.leaves], np.int32) for p in pieces]
    rows = sum(piece.file.summary.rows for piece in pieces)
    require_memory(rows * BYTES_PER_ROW, f"Loading {rows:,} rows", "Name fewer files.")
    codes, kept = [], {}
    for piece, recode in zip(pieces, recodes, strict=True):
        whole = not (label_required and None in piece.leaves)
        own, places, start, unlabelled = [], [], 0, 0
        for table in piece.file.groups([LABEL]):
            group = recode[np.from_dlpack(table[LABEL].chunk(0)).astype(np.intp)]
            if not whole:
                unlabelled += int(np.count_nonzero(group < 0))
                keep = np.flatnonzero(group >= 0)
                places.append(keep + start)
                group = group[keep]
            own.append(group)
            start += len(table)
        if unlabelled:
            _count_dropped(audit, {CUT_LINE: int(piece.cut), "no label": unlabelled - piece.cut})
        codes.append(np.concatenate(own))
        kept[piece.file] = None if whole else np.concatenate(places)
    return codes, kept


def _count_dropped(audit: ReadAudit, dropped: dict[str, int]) -> None:
    audit.dropped = dict(Counter(audit.dropped) + Counter(dropped))

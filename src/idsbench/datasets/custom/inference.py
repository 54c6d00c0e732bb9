"""A spec for a user's own files, from their settings and from what the files hold."""

import codecs
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from idsbench._runtime.errors import UserError, listed
from idsbench._runtime.memo import digest
from idsbench._runtime.progress import stage
from idsbench.datasets.custom.column_names import Look
from idsbench.datasets.custom.guessing import guess_looks, holds_categories
from idsbench.datasets.custom.offsets import choose_offsets
from idsbench.datasets.custom.profiling import Profile, label_hash
from idsbench.datasets.reading.cache import seal, unseal, writing
from idsbench.datasets.reading.conversion import clean_text, distinct_texts
from idsbench.datasets.reading.layouts import INDEX_NAME
from idsbench.datasets.reading.recognition import NoTableError, UnrecognisedError, recognise
from idsbench.datasets.reading.sources import Source, find_sources
from idsbench.datasets.reading.table_reader import TableReader
from idsbench.datasets.spec import Kind, Spec, loose_key


def settings_spec(settings: Mapping[str, Any]) -> Spec:
    """All that is known before a file is opened."""
    encoding = settings.get("encoding") or "utf-8"
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, UnicodeError):
        raise UserError(f"dataset.encoding={encoding} is not a text encoding.") from None
    benign = None if settings.get("benign") is None else clean_text(str(settings["benign"]))
    classes: dict[str, dict[str, list[str]]] = defaultdict(dict)
    homes = {benign.casefold(): benign} if benign else {}
    for category, labels in (settings.get("hierarchy") or {}).items():
        for label in (clean_text(str(label)) for label in labels):
            home = homes.setdefault(label.casefold(), category)
            if home == category != benign:
                classes[category][label] = []
            elif label.casefold() != (benign or "").casefold():
                raise UserError(f"dataset.hierarchy puts {label} where it cannot be: {category}.")
    if benign:
        classes[benign][benign] = []
    label_column = [] if settings.get("label") is None else [str(settings["label"]).strip()]
    return Spec(
        "custom",
        layouts={"custom": label_column},
        label=label_column,
        encoding=codecs.lookup(encoding).name.removesuffix("-sig"),
        decimal=settings.get("decimal"),
        day_first=settings.get("day_first"),
        day_starts=settings.get("day_starts"),
        benign=benign,
        classes=dict(classes),
        custom=True,
    )


class _Findings(NamedTuple):
    kinds: dict[str, Kind]
    offsets: dict[str, int]
    group_by: str | None
    time: str | None
    notes: list[str]


def infer_spec(
    settings: Mapping[str, Any], paths: Sequence[Path], cache_dir: Path, threads: int
) -> tuple[Spec, list[str], str | None]:
    """The spec, notes on how it reads the columns, and the column that names connections.

    `paths` are the training path and any test path. Costs one pass, and is cached.
    """
    spec = settings_spec(settings)
    sources = [find_sources(path, cache_dir) for path in paths]
    chosen = {k: list(map(str, settings.get(k) or ())) for k in ("features", "text", "ignore")}
    chosen["time"] = [] if settings.get("time") is None else [str(settings["time"])]
    key = digest([str(path.resolve()) for path in paths], spec.reading_rules, chosen)
    path = cache_dir / "datasets" / f"{key}.json"
    stamp = [(source.name, source.stamp) for found in sources for source in found]
    try:
        found = _Findings(*unseal(path.read_bytes(), stamp))
    except (OSError, ValueError, TypeError):
        with stage("Finding the types of the columns"):
            found = _judge_columns(*_sides(sources, paths), spec, chosen, threads)
        with writing(path) as draft:
            draft.write_text(seal(found, stamp))

    def named(wanted: Kind) -> list[str]:
        return [name for name, kind in found.kinds.items() if kind == wanted]

    if text := named(Kind.TEXT):
        found.notes.append(f"These columns are read as categories: {listed(text, 30)}.")
    spec = replace(
        spec,
        layouts={"custom": [*found.kinds, *spec.label]},
        text=named(Kind.TEXT),
        identifiers=named(Kind.IDENTIFIER),
        ignored=named(Kind.IGNORED),
        offsets=found.offsets,
        time=found.time,
    )
    return spec, found.notes, found.group_by


def _sides(sources: list[list[Source]], paths: Sequence[Path]) -> tuple[list[Source], list[Source]]:
    """The training files and the test files. One path may lie inside the other."""
    train, *rest = sources
    test = rest[0] if rest else []
    if paths[-1].resolve().is_relative_to(paths[0].resolve()):
        held = {source.path.resolve() for source in test}
        train = [source for source in train if source.path.resolve() not in held] or train
    return train, test


def _judge_columns(
    train: list[Source], test: list[Source], spec: Spec, chosen: dict[str, list[str]], threads: int
) -> _Findings:
    """Test files have a say in which columns hold text, so that they can be read; in no more."""
    names = _feature_names(train, spec)
    spec = replace(spec, layouts={"custom": [*names, *spec.label]}, text=names)
    features, text, ignore, time = (_columns_named(k, chosen[k], names, spec) for k in chosen)
    if both := sorted(time & (features | text | ignore)):
        raise UserError(f"dataset.time names {both[0]}, so features, text and ignore cannot.")
    if both := sorted(features & ignore):
        raise UserError(f"dataset.features and dataset.ignore both name {listed(both)}.")
    used = [name for name in names if name not in ignore]
    files, test_files = (_profiles(side, spec, used, threads) for side in (train, test))
    looks, group_by = guess_looks(
        {n: files[n] for n in used if n not in features | text | time}, spec.benign
    )
    times = list(time) or [name for name, look in looks.items() if look is Look.TIME]

    def kind(name: str) -> Kind:
        if name in ignore | time or name in looks:
            return Kind.IGNORED if name in ignore else Kind.IDENTIFIER
        is_text = name in text or holds_categories(Profile.joined(files[name] + test_files[name]))
        return Kind.TEXT if is_text else Kind.NUMBER

    kinds = {name: kind(name) for name in names}
    offsets, notes = choose_offsets(
        {name: Profile.joined(files[name]) for name in used if name not in {*looks, *time}},
        [name for name in used if kinds[name] is Kind.NUMBER],
        features,
    )
    if guesses := ", ".join(f"{name} ({look})" for name, look in looks.items()):
        notes.append(
            f"By what they look like, these columns are not features: {guesses}. "
            "If one is a feature after all, name it in dataset.features."
        )
    return _Findings(kinds, offsets, group_by, times[0] if len(times) == 1 else None, notes)


def _columns_named(key: str, spellings: list[str], names: list[str], spec: Spec) -> set[str]:
    for spelling in spellings:
        is_left_out = key in ("text", "ignore") and INDEX_NAME.fullmatch(spelling)
        if spec.column(spelling) not in names and not is_left_out:
            raise UserError(
                f"dataset.{key} names {spelling}, which is none of {listed(names, 100)}."
            )
    return {name for name in map(spec.column, spellings) if name}


def _feature_names(sources: list[Source], spec: Spec) -> list[str]:
    """The columns of the largest table that has the label column, but that one."""
    reasons, tables = [], False
    for source in sorted(sources, key=lambda source: -source.size):
        try:
            names = recognise(source, spec).unknown
        except UnrecognisedError as reason:
            reasons.append(f"\n  {source.name}: {reason}")
            tables |= not isinstance(reason, NoTableError)
        else:
            return sorted(names, key=lambda name: (loose_key(name), name))
    if not tables:
        raise UserError("No file can be read as a table." + "".join(reasons[:10]))
    problem = f"No file has the label column {spec.label[0]}." if spec.label else ""
    raise UserError(
        f"{problem} Set dataset.label to the name of the label column.".lstrip()
        + "".join(reasons[:10])
    )


def _profiles(
    sources: list[Source], spec: Spec, names: list[str], threads: int
) -> dict[str, list[Profile]]:
    """Per column, its profile in each file."""

    def work(table: pa.Table) -> dict[str, Profile]:
        codes, texts = distinct_texts(table[spec.label[0]], spec)
        labels = np.array([label_hash(text) for text in texts], np.uint64)[codes]
        present = set(names).intersection(table.column_names)
        return {name: Profile.of(table[name], labels, spec) for name in sorted(present)}

    profiles: dict[str, list[Profile]] = {name: [] for name in names}
    for source in sources:
        with suppress(UnrecognisedError):
            reader = TableReader(source, recognise(source, spec), spec)
            for files in profiles.values():
                files.append(Profile())
            for found, _, _ in reader.map(work, threads):
                for name, profile in found.items():
                    profiles[name][-1].extend(profile)
    return profiles

"""A spec for a user's own files, from their settings and from what the files hold."""

import codecs
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from idsbench.console import stage
from idsbench.datasets.cache import seal, unseal, writing
from idsbench.datasets.conversion import clean_text
from idsbench.datasets.profiling import Profile, judge
from idsbench.datasets.recognition import (
    INDEX_NAME,
    NoTableError,
    UnrecognisedError,
    listed,
    recognise,
)
from idsbench.datasets.sources import Source, find_sources
from idsbench.datasets.spec import Kind, Spec, loose_key
from idsbench.datasets.tables import TableReader
from idsbench.errors import UserError
from idsbench.memo import digest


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
        benign=benign,
        classes=dict(classes),
        custom=True,
    )


def infer_spec(
    settings: Mapping[str, Any], paths: Sequence[Path], cache_dir: Path, threads: int
) -> tuple[Spec, list[str]]:
    """The spec, and notes on how it reads the columns. Costs one pass, and is cached."""
    spec = settings_spec(settings)
    sources = [find_sources(path, cache_dir) for path in paths]
    chosen = {key: list(map(str, settings.get(key) or ())) for key in ("ignore", "text")}
    key = digest([str(path.resolve()) for path in paths], spec.reading_rules, chosen)
    path = cache_dir / "datasets" / f"{key}.json"
    stamp = [(source.name, source.stamp) for found in sources for source in found]
    try:
        columns = unseal(path.read_bytes(), stamp)
    except (OSError, ValueError, TypeError):
        with stage("Finding the types of the columns"):
            columns = _judge_columns(sources, spec, chosen["ignore"], chosen["text"], threads)
        with writing(path) as draft:
            draft.write_text(seal(columns, stamp))

    def named(wanted: Kind) -> list[str]:
        return [name for name, (kind, _) in columns.items() if kind == wanted]

    notes = []
    if looks := ", ".join(f"{name} ({look})" for name, (_, look) in columns.items() if look):
        notes.append(f"By what they look like, these columns are not features: {looks}.")
    if text := named(Kind.TEXT):
        notes.append(f"These columns are read as categories: {listed(text, 30)}.")
    return replace(
        spec,
        layouts={"custom": [*columns, *spec.label]},
        text=named(Kind.TEXT),
        identifiers=named(Kind.IDENTIFIER),
        ignored=named(Kind.IGNORED),
    ), notes


def _judge_columns(
    sources: list[list[Source]], spec: Spec, ignore: list[str], text: list[str], threads: int
) -> dict[str, tuple[Kind, str]]:
    names = _feature_names(sources[0], spec)
    spec = replace(spec, layouts={"custom": [*names, *spec.label]}, text=names)
    kinds = {}
    for key, kind, spellings in (("text", Kind.TEXT, text), ("ignore", Kind.IGNORED, ignore)):
        for spelling in spellings:
            if (name := spec.column(spelling)) in names:
                kinds[name] = (kind, "")
            elif not INDEX_NAME.fullmatch(spelling):
                raise UserError(
                    f"dataset.{key} names {spelling}, which is none of {listed(names, 100)}."
                )
    profiles: dict[str, list[Profile]] = {name: [] for name in names if name not in kinds}
    for source in (source for found in sources for source in found):
        with suppress(UnrecognisedError):
            for name, profile in _profile(source, spec, list(profiles), threads).items():
                profiles[name].append(profile)
    return {name: kinds.get(name) or judge(name, profiles[name]) for name in names}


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


def _profile(source: Source, spec: Spec, names: list[str], threads: int) -> dict[str, Profile]:
    shape = recognise(source, spec)

    def work(table: pa.Table) -> dict[str, Profile]:
        present = (name for name in names if name in shape.columns)
        return {name: Profile.of(table[name], spec, spec.decimal) for name in present}

    profiles = {name: Profile() for name in names}
    for found, _, _ in TableReader(source, shape, spec).map(work, threads):
        for name, profile in found.items():
            profiles[name].extend(profile)
    return profiles

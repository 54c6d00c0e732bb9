"""What is known about a dataset: its columns, layouts, labels and source."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any


class Kind(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    IDENTIFIER = "identifier"
    LABEL = "label"
    IGNORED = "ignored"


def ascii_key(text: str) -> str:
    """Under this key, spacing, letter case and every damaged dash fall together."""
    return re.sub("[^a-z0-9]", "", text.lower())


def loose_key(text: str) -> str:
    """The same for users' own names, which may be in any script."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LMN") or text.strip()


@dataclass(frozen=True)
class Spec:
    """The keys of a spec file. docs/datasets.md describes them."""

    name: str
    layouts: dict[str, list[str]] = field(default_factory=dict)
    aliases: dict[str, list[str]] = field(default_factory=dict)
    text: list[str] = field(default_factory=list)
    identifiers: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    label: list[str] = field(default_factory=list)
    flag: str | None = None
    labelled_by_name: bool = False
    time: str | None = None
    day_first: bool | None = None
    day_starts: int | None = None
    encoding: str | None = None
    decimal: str | None = None
    missing: list[str] = field(default_factory=list)
    offsets: dict[str, int] = field(default_factory=dict)
    units: dict[str, Any] = field(default_factory=dict)
    meter: str = ""
    meanings: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    benign: str | None = None
    classes: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    benign_suffix: str | None = None
    placeholders: list[str] = field(default_factory=list)
    siblings: list[str] = field(default_factory=list)
    foreign_labels: dict[str, str] = field(default_factory=dict)

    editions: dict[str, dict[str, Any]] = field(default_factory=dict)
    parts: dict[str, dict[str, Any]] = field(default_factory=dict)
    stack: dict[str, str] = field(default_factory=dict)
    shared_classes: list[str] = field(default_factory=list)

    source: str = ""
    citation: str = ""
    mirror: dict[str, Any] = field(default_factory=dict)
    kaggle: str | None = None

    custom: bool = False
    """The names are a user's own: any script counts, and the columns' types are inferred."""
    label_required: bool = True

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Every known column, in the order that datasets have them."""
        names = (name for layout in self.layouts.values() for name in layout)
        return (
            dict.fromkeys(names, Kind.NUMBER)
            | dict.fromkeys(self.text, Kind.TEXT)
            | dict.fromkeys(filter(None, [*self.identifiers, self.time]), Kind.IDENTIFIER)
            | dict.fromkeys(self.ignored, Kind.IGNORED)
            | dict.fromkeys(self.label_columns, Kind.LABEL)
        )

    @property
    def label_columns(self) -> list[str]:
        return [*self.label, self.flag] if self.flag else self.label

    @property
    def has_hierarchy(self) -> bool:
        return bool(self.stack or set(self.classes) - {self.benign})

    @cached_property
    def has_plain_labels(self) -> bool:
        """Whether ASCII letters and digits tell its labels apart, as in the public datasets.

        Any other spec's labels keep their text: -1 is not 1, and other scripts survive.
        """
        spellings = [
            (spelling, attack)
            for attacks in self.classes.values()
            for attack, others in attacks.items()
            for spelling in (attack, *others)
        ]
        owners = {ascii_key(spelling): attack for spelling, attack in spellings}
        return (
            not self.custom
            and bool(spellings or self.stack)
            and all(s.isascii() and (s[:1].isalpha() or s == "-") for s, _ in spellings)
            and all(owners[ascii_key(spelling)] == attack for spelling, attack in spellings)
        )

    @property
    def reading_rules(self) -> list[Any]:
        """All that decides how a file is read, and so what its cache holds."""
        return [
            *(self.layouts, self.aliases, self.kinds, self.label, self.flag, self.editions),
            *(self.encoding, self.decimal, self.custom, self.has_plain_labels, self.label_required),
            *(self.offsets, self.missing, self.time, self.labelled_by_name and self.classes),
        ]

    def column(self, spelling: str) -> str | None:
        """The canonical name of a column in a file's header."""
        spelling = spelling.strip()
        return spelling if spelling in self.kinds else self._columns.get(self._key(spelling))

    def features(self, columns: Iterable[str]) -> list[str]:
        return [name for name in columns if self.kinds.get(name) in (Kind.NUMBER, Kind.TEXT)]

    def differing_columns(self, columns: Set[str | None]) -> int:
        """The number of columns by which the nearest layout differs from `columns`."""
        own = {name for name, kind in self.kinds.items() if kind not in (Kind.LABEL, Kind.IGNORED)}
        layouts = (own.intersection(layout) for layout in self.layouts.values())
        return min(len(layout ^ (columns & own)) for layout in layouts)

    def decode(self, text: bytes) -> str:
        return text.decode(errors="replace" if self.has_plain_labels else "strict")

    def edition_of(self, layout: str) -> str:
        return next((e for e, about in self.editions.items() if layout in about["layouts"]), layout)

    def _key(self, spelling: str) -> str:
        return loose_key(spelling) if self.custom else ascii_key(spelling)

    @cached_property
    def _columns(self) -> dict[str, str]:
        pairs = {
            (self._key(spelling), name)
            for name in self.kinds
            for spelling in (name, *self.aliases.get(name, ()))
        }
        uses = Counter(key for key, _ in pairs)
        return {key: name for key, name in pairs if key and uses[key] == 1}

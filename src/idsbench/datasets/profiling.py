"""What each column of a user's table is, judged on all of its rows."""

import math
import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from idsbench.datasets.conversion import distinct_texts, plain_numbers
from idsbench.datasets.numbers import parse_number, parse_time
from idsbench.datasets.spec import Kind, Spec
from idsbench.datasets.summary import MAX_DISTINCT_TEXTS

FEW = 20
"""Up to this many values or rows, a pattern may be chance."""

_ADDRESS = re.compile(
    r"(\d{1,3}\.){3}\d{1,3}([-:/].*)?|[0-9a-f]*(:[0-9a-f]*){2,7}|(\w\w-){5}\w\w", re.I
)
# Names are matched in lower case, with one space between their words.
_IDENTIFIER_NAME = re.compile(
    r"id .*|(.* |flow|row|record|session|event|packet|pkseq)?(id|uid|uuid|guid)"
    r"|(l4 |ipv[46] |ip |tcp |udp )?"
    r"(s|d|ds|src|dst|source|dest|destination|client|server|local|remote|orig|resp)? ?"
    r"(ip|ip ?addr(ess)?|addr(ess)?|mac|port)"
    r"|(.* )?(time ?stamp|date ?time|date)|ts|[sl]?time|(start|end|first|last) ?(time|seen)"
    r"|seq|no|row ?(no|num|number)?"
)
_LABEL_NAME = re.compile(
    r"(.* )?(labels?|class)( \d+)?|target|(sub ?)?category"
    r"|(is ?)?attack ?(cat|category|type|name)?"
)


@dataclass
class Profile:
    """Counts that add up over the tables of a file, and over files."""

    number_rows: int = 0
    text_rows: int = 0
    some_numbers: set[float] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    low: float = math.inf
    high: float = -math.inf
    total: float = 0
    whole: bool = True
    rising: bool = True

    @classmethod
    def of(cls, column: pa.ChunkedArray, spec: Spec, decimal: str | None) -> "Profile":
        values, profile = plain_numbers(column, decimal), cls()
        if values is None:
            codes, texts = distinct_texts(column, spec)
            parsed = [_either_way(text, decimal) for text in texts]
            profile.texts = {t for t, value in zip(texts, parsed, strict=True) if value is None}
            profile.text_rows = int(np.array([v is None for v in parsed], bool)[codes].sum())
            values = np.array(parsed, float)[codes]
        values = values[np.isfinite(values)]
        if len(values):
            profile.number_rows, profile.total = len(values), float(values.sum())
            profile.some_numbers = set(np.unique(values)[: FEW + 1].tolist())
            profile.low, profile.high = float(values.min()), float(values.max())
            profile.whole = bool((values == np.floor(values)).all())
            profile.rising = bool((np.diff(values) > 0).all())
        return profile

    def extend(self, later: "Profile") -> None:
        self.rising &= later.rising and later.low > self.high
        self.whole &= later.whole
        self.number_rows += later.number_rows
        self.text_rows += later.text_rows
        self.total += later.total
        self.low, self.high = min(self.low, later.low), max(self.high, later.high)
        if len(self.some_numbers) <= FEW:
            self.some_numbers |= later.some_numbers
        if len(self.texts) <= MAX_DISTINCT_TEXTS:
            self.texts |= later.texts

    @property
    def counts_rows(self) -> bool:
        """Whole numbers that only rise, or that fill their range once each in any order."""
        rows = self.number_rows
        fills = self.high - self.low + 1 == rows and 2 * self.total == (self.low + self.high) * rows
        return self.whole and rows > FEW and not self.text_rows and (self.rising or fills)


def judge(name: str, files: list[Profile]) -> tuple[Kind, str]:
    """The kind of a column, and what it looks like if that is an identifier."""
    whole = Profile()
    for profile in files:
        whole.extend(profile)
    words = " ".join(re.findall(r"[^\W_]+", name.lower()))
    rows = whole.text_rows + whole.number_rows
    texts = sorted(whole.texts) if whole.text_rows > whole.number_rows else []
    texts = texts[:: len(texts) // 200 + 1]
    # Between 1998 and 2039, in seconds down to nanoseconds.
    epoch = any(9e8 * unit < whole.low < whole.high < 2.2e9 * unit for unit in (1, 1e3, 1e6, 1e9))
    looks = {
        "another label": _LABEL_NAME.fullmatch(words),
        "a row number": max(files, key=lambda file: file.number_rows).counts_rows,
        "a time": (epoch and whole.number_rows > FEW)
        or sum(parse_time(text) is not None for text in texts) > len(texts) / 2,
        "an address": sum(bool(_ADDRESS.fullmatch(text)) for text in texts) > len(texts) / 2,
        "an identifier": _IDENTIFIER_NAME.fullmatch(words)
        or len(whole.texts) > min(MAX_DISTINCT_TEXTS, max(FEW, 0.9 * rows)),
    }
    if look := next((look for look, seen in looks.items() if seen), None):
        return Kind.IDENTIFIER, look
    # A few words among many measurements are mistakes, which the reader reports by line.
    stray = len(whole.some_numbers) > FEW and whole.text_rows < 0.05 * whole.number_rows
    return Kind.TEXT if whole.text_rows and not stray else Kind.NUMBER, ""


def _either_way(text: str, decimal: str | None) -> float | None:
    value = parse_number(text, decimal or ".")
    return parse_number(text, "." if decimal == "," else ",") if value is None else value

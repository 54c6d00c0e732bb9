"""Numbers as people and spreadsheets write them."""

import math
import re
import unicodedata
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice

MISSING = {"", "-", "?", "na", "n/a", "null", "none", "<na>", "#n/a", "#div/0!", "#num!", "#value!"}
MISSING |= {"--", "n.a.", "nil", "unknown", "missing", "undefined", "(empty)"}
WORDS = {"true": 1.0, "false": 0.0, "∞": math.inf, "-∞": -math.inf}

_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}([,'\s]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}([.'\s]\d{3})+(,\d*)?"),
}
_DRESSED = (
    (re.compile(r"([-+]?[\d.,'\s]*\d)\s*%"), 100),
    # Negatives as accounting formats write them.
    (re.compile(r"\(([\d.,'\s]*\d\s*%?)\)"), -1),
    (re.compile(r"([\d.,'\s]*\d)-"), -1),
)
# As nfdump shortens large counts. Without the space it may be a word, such as 5G.
_SCALED = re.compile(r"(\d+(?:\.\d+|,\d\d?)?) ([KMGT])")
_ADDRESS = re.compile(r"([01]?\d\d?|2[0-5]\d)(\.(1?\d\d?|2[0-5]\d)){3}")
_DAY_FIRST = re.compile(r"(\d\d?)[/.](\d\d?)[/.](\d{4})\s*(\d*):?(\d*):?(\d*)\S*\s*(pm)?", re.I)


def parse_number(text: str, decimal: str) -> float | None:
    """The value with `decimal` as the decimal mark; NaN if it is missing, None for other text."""
    text = unicodedata.normalize("NFKC", text).strip()
    if match := _SCALED.fullmatch(text):
        return float(f"{match[1].replace(',', '.')}e{3 * ' KMGT'.index(match[2])}")
    text = text.lower().replace("\N{MINUS SIGN}", "-")
    if text in MISSING or text in WORDS:
        return WORDS.get(text, math.nan)
    for form, divisor in _DRESSED:
        if match := form.fullmatch(text):
            value = parse_number(match[1], decimal)
            return None if value is None else value / divisor
    if _GROUPED[decimal].fullmatch(text) and not _ADDRESS.fullmatch(text):
        text = re.sub(rf"[^-\d{decimal}]", "", text)
    if "_" in text or (decimal == "," and "." in text):
        return None
    try:
        return float(int(text, 16) if text.startswith("0x") else text.replace(decimal, "."))
    except (ValueError, OverflowError):
        return None


def decimal_mark(values: Iterable[str]) -> str | None:
    """The mark that most of `values` need. None if all read both ways, as 1,234 does."""
    votes = sum(
        (parse_number(value, ".") is None) - (parse_number(value, ",") is None)
        for value in islice(dict.fromkeys(v for v in values if "." in v or "," in v), 500)
    )
    return None if votes == 0 else "," if votes > 0 else "."


def parse_time(text: str) -> float | None:
    """Seconds since 1970 of an ISO time, or of a day-first one as CICFlowMeter writes it."""
    try:
        if match := _DAY_FIRST.match(text):
            day, month, year, hour, minute, second = (int(n or 0) for n in match.groups()[:6])
            hour = hour % 12 + 12 if match[7] else hour
            return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
        time = datetime.fromisoformat(text.replace("/", "-"))
    except ValueError:
        return None
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def identifier_number(raw: bytes) -> float:
    """An identifier as a feature: its number, its time, or else a code that is always the same.

    No vocabulary is needed, which for flow ids would be as long as the dataset.
    """
    text = raw.decode(errors="replace").strip()
    for value in (parse_number(text, "," if "," in text else "."), parse_time(text)):
        if value is not None:
            return value
    # Above every port, and exact in float32.
    return 2**16 + zlib.crc32(text.encode()) % (2**24 - 2**16)

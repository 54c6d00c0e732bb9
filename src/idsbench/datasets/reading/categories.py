"""Which spellings in a text column are one category."""

import re
import unicodedata
from collections.abc import Collection

from idsbench.datasets.labels import spelling_key


def usual_spellings(name: str, values: Collection[str]) -> dict[str, str]:
    """Each value that differs from another only in case, width or spacing, to that other."""
    narrow = {value: unicodedata.normalize("NFKC", value) for value in values}
    codes = sum(map(is_letter_code, set(narrow.values())))
    keeps_case = name.lower().endswith("history") or codes >= max(2, len(values) / 5)
    usual: dict[str, str] = {}
    spellings = {}
    for value in sorted(values, key=lambda v: (v != narrow[v], not v.islower(), len(v), v)):
        first = usual.setdefault(narrow[value] if keeps_case else spelling_key(value), value)
        if first != value:
            spellings[value] = first
    return spellings


def is_letter_code(value: str) -> bool:
    """Letters that each stand for something, as in Zeek's ShADad and Argus's `e S`; no word."""
    if not re.search(r"[^\W\d_]{2}|\d", value):
        return value.lower() != value.upper()
    in_both_cases = any(letter.islower() and letter.upper() in value for letter in value)
    return in_both_cases and value.isalpha() and not (value.istitle() and len(value) > 2)

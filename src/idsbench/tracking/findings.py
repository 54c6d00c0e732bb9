"""The audit's sentences as a run's tags, so that they travel with its scores."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

LONGEST_TAG = 5000


def as_tag(sentences: Sequence[str]) -> str:
    """audit.json has them whole."""
    most = LONGEST_TAG // (2 * len(sentences) + 1)
    cut = [text if len(text) <= most else f"{text[:most]}…" for text in sentences]
    whole = json.dumps(sentences, ensure_ascii=False)
    return whole if len(whole) <= LONGEST_TAG else json.dumps(cut, ensure_ascii=False)


def sentences(tags: Mapping[str, str], name: str) -> list[str]:
    """`name` is `findings`, `leaks` or `warnings`."""
    return json.loads(tags.get(name, "[]"))


def each_kind_once(found: Iterable[str]) -> list[str]:
    """Seeds move a sentence's figures and its list, and leave its start as it is."""
    kinds: dict[str, str] = {}
    for text in found:
        kinds.setdefault(re.sub(r"\b\d[\d,.]*", "", text.rpartition(": ")[0] or text), text)
    return list(kinds.values())

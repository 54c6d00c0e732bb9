"""A file's labels to canonical classes at the three levels."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from idsbench.datasets.dataset import Labels
from idsbench.datasets.reading.file_summary import LABEL_JOIN, Summary
from idsbench.datasets.spec import Spec, ascii_key, loose_key
from idsbench.datasets.spec_file import load_spec

ATTACK = "Attack"


class Leaf(NamedTuple):
    attack: str
    category: str
    known: bool = True


class LabelMap:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self._leaves = {
            self._key(spelling): Leaf(attack, category)
            for category, attacks in spec.classes.items()
            for attack, spellings in attacks.items()
            for spelling in (attack, *spellings)
        }
        if spec.benign and not any(spec.benign in attacks for attacks in spec.classes.values()):
            self._leaves[self._key(spec.benign)] = Leaf(spec.benign, spec.benign)
        self._categories = {self._key(category): category for category in spec.classes}
        self._placeholders = set(map(loose_key, spec.placeholders))

    def leaf(self, label: str) -> Leaf | None:
        """The class of a label as the cache holds it. None if the row has no label."""
        values = label.split(LABEL_JOIN)
        flag = values.pop() if self.spec.flag else ""
        text = " ".join(dict.fromkeys(value for value in values if value))
        key, benign = self._key(text), self.spec.benign or ""
        if not text or text.lower() == "nan":
            return {"0": Leaf(benign, benign), "1": Leaf(ATTACK, ATTACK)}.get(flag)
        if key in self._leaves:
            return self._leaves[key]
        if loose_key(text) in self._placeholders:
            return None
        if self.spec.benign_suffix and key.endswith(self._key(self.spec.benign_suffix)):
            return Leaf(benign, benign)
        return Leaf(text, self._categories.get(key, text), known=not self.spec.has_hierarchy)

    def in_name(self, path: str) -> str | None:
        """The class that a file such as XSS2.pcap.csv is named after, or else its folder."""
        for name in path.split("/")[:-3:-1]:
            leaf = self._leaves.get(self._key(re.split(r"[\d\s()]*(?:\.|$)", name)[0]))
            if leaf:
                return leaf.attack
        return None

    def is_cut(self, label: str, labels: Collection[str]) -> bool:
        """Whether `label`, which ends a file, is only the start of a label."""
        leaf = self.leaf(label)
        if leaf is None or not (key := self._key(leaf.attack)) or key in self._leaves:
            return False
        others = (other.attack for other in map(self.leaf, labels) if other and other != leaf)
        return any(other.startswith(key) for other in (*self._leaves, *map(self._key, others)))

    def other_dataset(self, file: Summary) -> str | None:
        """The dataset with like columns that the file's labels belong to, if not to this one."""
        labels = file.labels
        for name, pattern in self.spec.foreign_labels.items():
            if all(re.search(pattern, label) for label in labels):
                return name
        leaves = filter(None, map(self.leaf, labels))
        if all(leaf.known or leaf.category in self.spec.classes for leaf in leaves):
            return None
        for sibling in map(load_spec, self.spec.siblings):
            # A copy of this dataset may respell a label as the other does; its layout tells.
            columns = {*file.columns, *map(sibling.column, file.unknown_columns)}
            as_near = sibling.differing_columns(columns) <= self.spec.differing_columns(columns)
            if as_near and all(leaf.known for leaf in map(LabelMap(sibling).leaf, labels) if leaf):
                return sibling.name
        return None

    def _key(self, text: str) -> str:
        if not self.spec.has_plain_labels:
            return spelling_key(text)
        # Letters and digits only: the ½ of a damaged dash would become digits.
        kept = "".join(c for c in text if c.isalpha() or c.isdecimal())
        return ascii_key(unicodedata.normalize("NFKC", kept)) or text


def spelling_key(label: str) -> str:
    """Equal for a user's labels that differ only in case, width, spacing or a full stop."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")


def respellings(labels: Labels) -> dict[str, str]:
    """Of labels with one `spelling_key`, each rarer spelling to the commonest."""
    names = labels.names["attack"]
    if len({spelling_key(name) for name in names}) == len(names):
        return {}
    usual: dict[str, str] = {}
    for leaf in np.argsort(-np.bincount(labels.leaves, minlength=len(names)), kind="stable"):
        usual.setdefault(spelling_key(names[leaf]), names[leaf])
    return {name: usual[spelling_key(name)] for name in names if name not in usual.values()}


def make_labels(codes: NDArray[np.int32], leaves: Sequence[Leaf], spec: Spec) -> Labels:
    names = {}
    if spec.benign is not None:
        other = ATTACK if spec.benign != ATTACK else "Other"
        names["binary"] = tuple(x.attack if x.attack == spec.benign else other for x in leaves)
    if spec.has_hierarchy:
        names["category"] = tuple(leaf.category for leaf in leaves)
    names["attack"] = tuple(leaf.attack for leaf in leaves)
    return Labels(codes, names, spec.benign)

"""How a copy's columns stand to those of its edition: what it lacks, and what they mean."""

from collections.abc import Collection, Iterable

from idsbench.datasets.dataset import UNSURE
from idsbench.datasets.spec import Spec


def lacking(spec: Spec, layout: str, columns: Collection[str]) -> list[str]:
    return [name for name in spec.features(spec.layouts[layout]) if name not in columns]


def is_excerpt(spec: Spec, layout: str, columns: Collection[str]) -> bool:
    """Whether half of the features or more are gone, as after feature selection."""
    return 2 * len(lacking(spec, layout, columns)) >= len(spec.features(spec.layouts[layout])) > 0


def meanings(files: Iterable[tuple[Spec, str, Collection[str]]]) -> dict[str, str]:
    """What columns hold in place of the usual, from each file's spec, layout and columns."""
    editions = []
    for spec, layout, columns in files:
        # A copy may have lost the very columns that tell its edition from another.
        is_cut, own = bool(lacking(spec, layout, columns)), set(spec.features(columns))
        for other, names in spec.layouts.items():
            if other == layout or (is_cut and own <= set(names)):
                said = spec.meanings.get(spec.edition_of(other), {})
                editions.append({name: text for text, named in said.items() for name in named})
    found = {name: {said.get(name) for said in editions} for own in editions for name in own}
    return {name: str(texts.pop()) if len(texts) == 1 else UNSURE for name, texts in found.items()}

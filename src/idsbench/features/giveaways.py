"""The part of the audit that needs encoded rows: what in them gives the label away."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from idsbench._runtime.memo import Arrays, remember
from idsbench.features.fold_inputs import training_set
from idsbench.features.near_copies import near_copy_share
from idsbench.features.shortcuts import ALMOST_DECIDES, single_feature_scores
from idsbench.features.training_set import TrainingSet
from idsbench.splits.split import Fold, Split

MOST_NEAR_COPIES = 0.5


def with_giveaways(split: Split, fold: Fold, data: TrainingSet, cache_dir: Path | None) -> Split:
    """`split` with them in its audit."""
    audit, names = split.audit, [feature.name for feature in data.features]
    found = remember(cache_dir, ("giveaways", fold.key, names), lambda: _measure(split, fold, data))
    leaks, notes = list(audit.leaks), list(audit.notes)
    if (share := found.pop("near copies")) > MOST_NEAR_COPIES:
        leaks.append(
            f"About {share:.0%} of the test rows have a near copy in training that gives their "
            "label away, as rows of one connection do. Name its column in eval.group_by."
        )
    for target, scores in found.items():
        ranked = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= ALMOST_DECIDES)]
        if best := ", ".join(f"{names[at]} ({scores[at]:.3f})" for at in ranked):
            notes.append(f"One feature alone almost decides {target} (balanced accuracy): {best}.")
    return replace(split, audit=replace(audit, leaks=leaks, notes=notes))


def _measure(split: Split, fold: Fold, data: TrainingSet) -> Arrays:
    if len((whole := split.fold(fold.number)).train_rows) > len(fold.train_rows):
        # A detector was given the benign rows alone, and one class gives nothing away.
        fold, data = whole, training_set(split.with_features(data.features), whole, None, data.seed)
    audit, targets = split.audit, {"the class": data.y}
    if data.benign is not None and data.n_classes > 2:
        targets["benign against attack"] = (data.y == data.benign).astype(np.int32)
    unexplained = audit.leak_free and not audit.published and not audit.repeats_are_natural
    share = near_copy_share(split, fold, data) if unexplained else 0.0
    scores = {name: single_feature_scores(data.X, y) for name, y in targets.items()}
    return scores | {"near copies": np.array(share)}

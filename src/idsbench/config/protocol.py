"""The settings of the `eval` group. The defaults are the leak-free rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from idsbench._runtime.errors import UserError
from idsbench.config.schema import Count, Probability, ProperShare, Share

_SPLITS_THAT_READ = {
    "folds": ("cv",),
    "validation_share": ("validation",),
    "test_share": ("holdout", "auto", "validation", "unseen", "temporal"),
    "unseen_classes": ("unseen",),
    "test_dataset": ("cross",),
    "test_path": ("cross",),
}


@dataclass(frozen=True)
class Protocol:
    split: Literal[
        "auto", "official", "holdout", "cv", "validation", "cross", "unseen", "temporal"
    ] = "auto"
    test: Literal["test_plus", "test_21"] = "test_plus"
    test_share: ProperShare = 0.3
    validation_share: ProperShare = 0.3
    folds: Annotated[int, Field(ge=2, le=100)] = 5
    test_dataset: str | None = None
    test_path: str | None = None
    unseen_classes: Sequence[str | int | float] = ()
    train_share: Share = 1.0
    keep_columns: Sequence[str] = ()
    group_by: str | Literal[False] | None = None
    explain: Sequence[Literal["shap", "lime"]] = ()
    explain_rows: Count = 50
    explain_classes: Sequence[str | int | float] = ()

    # The papers' departures from the rules.
    paper_columns: Sequence[str] = ()
    stratify: bool = True
    drop_duplicates: bool = True
    keep_conflicts: bool = False
    drop_incomplete_rows: bool = False
    max_empty_share: Probability = 1.0
    thin_classes_above: Count | None = None
    thin_to_share: Share = 1.0
    select_before_split: bool = False
    train_on_test_plus: bool = False
    select_from_test_plus: bool = False
    training_file_only: bool = False

    @property
    def unused_parts(self) -> set[str]:
        """The official files that need not be read. Test-21 repeats rows of Test+."""
        if self.train_on_test_plus:
            return set()
        if self.training_file_only:
            return {"test", "test_21"}
        return {"test"} if self.test == "test_21" else {"test_21"}


def refuse_idle_keys(settings: Mapping[str, Any]) -> None:
    for key, splits in _SPLITS_THAT_READ.items():
        if settings.get(key) is not None and settings.get("split", "auto") not in splits:
            hint = " Your own test file is dataset.test_path." if key == "test_path" else ""
            raise UserError(f"eval.{key} has no effect here. It is for eval={splits[0]}.{hint}")
    if settings.get("test_dataset") == "custom":
        raise UserError(
            "eval.test_dataset=custom cannot be told its label. Give your own test file as "
            "dataset.test_path, without eval=cross, or name a dataset config of your own."
        )

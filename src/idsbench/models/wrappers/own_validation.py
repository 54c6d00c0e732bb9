"""Other libraries' models that split inside their own `fit`, where rows are already balanced.

A synthetic or copied row has near twins on the fitting side, so validating on it rewards
overfitting. Such a model gets real held-out rows if it takes any, and is refused otherwise.
"""

from collections.abc import Iterator
from typing import Any

from sklearn.utils.validation import has_fit_parameter

from idsbench._runtime.errors import UserError
from idsbench.balancing.balancer import adds_rows
from idsbench.models.base import Classifier

SHARES = ("validation_fraction", "validation_split", "validation_share", "holdout_share")
SWITCHES = ("early_stopping", "early_stopping_rounds", "early_stopping_round", "n_iter_no_change")
AUTO_STOPS_ABOVE = 10_000
"""The rows above which scikit-learn's `early_stopping="auto"` is on."""


def refuse_validation_on_added_rows(model: Any, sampler: Any) -> None:
    """`model` is about to be trained behind `sampler`, which may be None."""
    adder = sampler if sampler is not None and adds_rows(sampler) else None
    for estimator, setting, cause in _exposed(model, adder, gets_real_rows=True):
        remedy = (
            "Use balancing=none, class_weight or undersample"
            if cause is sampler
            else "Take that step out of the pipeline"
        )
        other = (
            "put the sampler in an imblearn Pipeline inside it, with balancing=none"
            if setting == "cv"
            else f"turn {setting} off"
        )
        raise UserError(
            f"{type(estimator).__name__} splits its rows inside fit ({setting}), so it would "
            f"validate on rows that {type(cause).__name__} makes or copies. {remedy}, or {other}."
        )


def prepare_validation(estimator: Any, real_rows: int) -> float:
    """The share of the real rows to hold out for `estimator`; 0 if it takes none."""
    if not _takes_real_rows(estimator):
        return 0
    settings = _settings(estimator)
    if settings.get("early_stopping") == "auto":  # it would count the added rows too
        estimator.set_params(early_stopping=real_rows > AUTO_STOPS_ABOVE)
        if not estimator.early_stopping:
            return 0
    share = next(filter(None, map(settings.get, SHARES)), 0.1)
    return share if share < 1 else share / real_rows


def validation_arguments(estimator: Any, X: Any, y: Any) -> dict[str, Any]:
    """Validation rows as its `fit` names them, if it does."""
    conventions: list[dict[str, Any]] = [
        {"X_val": X, "y_val": y},
        {"eval_X": X, "eval_y": y},
        {"eval_set": [(X, y)]},
        {"validation_data": (X, y)},
    ]
    taken = (c for c in conventions if all(has_fit_parameter(estimator, name) for name in c))
    return next(taken, {})


def _takes_real_rows(estimator: Any) -> bool:
    stops_early = _splitting_setting(estimator) not in (None, "cv")
    return stops_early and bool(validation_arguments(estimator, None, None))


def _exposed(value: Any, adder: Any, gets_real_rows: bool) -> Iterator[tuple[Any, str, Any]]:
    """Each estimator within `value` that would split added rows, why, and what added them."""
    if isinstance(value, list | tuple):
        for item in value:
            yield from _exposed(item, adder, gets_real_rows)
    elif isinstance(value, dict):
        yield from _exposed(list(value.values()), adder, gets_real_rows)
    elif hasattr(value, "get_params") and not isinstance(value, type):
        # Ours hand the real rows on. Inside any other estimator, only balanced ones arrive.
        ours = gets_real_rows and isinstance(value, Classifier)
        served = ours or (gets_real_rows and _takes_real_rows(value))
        if adder is not None and not served and (setting := _splitting_setting(value)):
            yield value, setting, adder
        parameters = value.get_params(deep=False)
        for _, step in parameters.pop("steps", ()) if hasattr(value, "named_steps") else ():
            yield from _exposed(step, adder, gets_real_rows=False)
            if hasattr(step, "fit_resample") and adds_rows(step):
                adder = step
        yield from _exposed(parameters, adder, ours)


def _splitting_setting(estimator: Any) -> str | None:
    """The parameter that makes `estimator` hold rows out, by the names that libraries use."""
    settings = _settings(estimator)
    if settings.get("cv", False) is not False:  # None stands for a default number of folds
        return "cv"
    if settings.get("validation_fraction", ...) is None:  # it then stops by its training loss
        return None
    # The first switch that it has decides: the others, and the fraction, then have idle defaults.
    switch = "early_stopping" if "early_stopping" in settings else "n_iter_no_change"
    idle = {"n_iter_no_change", "validation_fraction"} if switch in settings else set()
    names = (*SWITCHES, *SHARES, "train_split", "folds")
    return next((n for n in names if settings.get(n) and (n == switch or n not in idle)), None)


def _settings(estimator: Any) -> dict[str, Any]:
    """Its parameters, with those that Keras's wrappers pass on to `fit`."""
    own = estimator.get_params(deep=False)
    return {k.removeprefix("fit__"): v for k, v in own.items()} | (own.get("fit_kwargs") or {})

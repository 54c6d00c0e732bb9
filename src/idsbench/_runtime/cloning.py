"""Unfitted copies of estimators, ours or anyone's."""

from typing import Any

from sklearn import base


def clone(estimator: Any) -> Any:
    """Keras's wrappers clone themselves without `fit_kwargs`, and would train for one epoch."""
    copy = base.clone(estimator, safe=False)
    own = estimator.get_params() if hasattr(estimator, "get_params") else {}
    lost = {key: value for key, value in own.items() if key.endswith("fit_kwargs") and value}
    return copy.set_params(**lost) if lost else copy

"""The typed schema. It imports nothing heavy, so a config error answers at once.

The command line and the estimators' `fit` check against the same tables.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from idsbench.errors import UserError
from idsbench.settings import classical, neural, samplers, trees
from idsbench.settings.kinds import Schema

SCHEMAS = trees.SCHEMAS | neural.SCHEMAS | classical.SCHEMAS | samplers.SCHEMAS

_adapter = cache(TypeAdapter)


def check_values(values: Mapping[str, Any], schema: Schema, prefix: str = "") -> None:
    """Check the type and range of each of `values` that `schema` describes."""
    for key, value in values.items():
        if key not in schema:
            continue
        # Grids made with NumPy hand over its scalars.
        plain = value.item() if getattr(value, "shape", None) == () else value
        try:
            _adapter(schema[key]).validate_python(plain, strict=True)
        except ValidationError as error:
            wanted = dict.fromkeys(
                f"a list, as in [{value}]"
                if e["type"] == "sequence_str"
                else e["msg"].removeprefix("Input should be ")
                for e in error.errors()
            )
            raise UserError(
                f"{prefix}{key}={value!r} is not valid. It should be {', or '.join(wanted)}."
            ) from None


def check_estimator(estimator: Any) -> None:
    """Check the parameters of one of our estimators or samplers."""
    for cls in type(estimator).__mro__:
        if cls.__name__ in SCHEMAS:
            check_values(estimator.get_params(deep=False), SCHEMAS[cls.__name__])
            return

"""The typed schema. It imports nothing heavy, so a config error answers at once.

The command line and the estimators' `fit` check against the same tables.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from idsbench._runtime.errors import UserError, with_null_hint
from idsbench.config import classical, neural, samplers, trees
from idsbench.config.kinds import Schema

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
            wanted = dict.fromkeys(map(_wanted, error.errors()))
            message = f"{prefix}{key}={value!r} is not valid. It should be {', or '.join(wanted)}."
            raise UserError(with_null_hint(message)) from None


def _wanted(fault: Mapping[str, Any]) -> str:
    given = fault["input"]
    if fault["type"] in ("sequence_str", "list_type") and isinstance(given, str):
        return f"a list, as in [{given}]"
    if fault["type"] == "string_type" and isinstance(given, int | float):
        return "text: a number, yes or no needs quotes"
    return fault["msg"].removeprefix("Input should be ")


def check_estimator(estimator: Any) -> None:
    """Check the parameters of one of our estimators or samplers."""
    for cls in type(estimator).__mro__:
        if cls.__name__ in SCHEMAS:
            check_values(estimator.get_params(deep=False), SCHEMAS[cls.__name__])
            return

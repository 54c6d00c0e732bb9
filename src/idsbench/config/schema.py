"""The types that settings declare, and their check. It imports nothing heavy.

The command line and an estimator's `fit` check against the same declarations.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Annotated, Any, TypeVar, dataclass_transform

from pydantic import Field, TypeAdapter, ValidationError

from idsbench._runtime.errors import UserError, with_null_hint

Schema = dict[str, Any]
"""Key to type, for one estimator, sampler or config group."""

Count = Annotated[int, Field(ge=1)]
TwoOrMore = Annotated[int, Field(ge=2)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
NonNegative = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Probability = Annotated[float, Field(ge=0, le=1)]
Share = Annotated[float, Field(gt=0, le=1)]
ProperShare = Annotated[float, Field(gt=0, lt=1)]

Class = TypeVar("Class", bound=type)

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


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(field,))
def parameters(cls: Class) -> Class:
    """Makes an estimator's annotated attributes its keyword arguments, and its schema."""
    made: Any = dataclass(cls, kw_only=True, eq=False, repr=False)
    made._schema = {declared.name: declared.type for declared in fields(made)}
    return made


def check_estimator(estimator: Any, prefix: str = "") -> None:
    """Check the parameters that an estimator's or sampler's class declares, or inherits."""
    check_values(estimator.get_params(deep=False), getattr(estimator, "_schema", {}), prefix)

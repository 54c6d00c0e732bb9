"""Which columns of two datasets measure the same thing."""

from collections import defaultdict

from idsbench._runtime.errors import UserError
from idsbench.datasets.dataset import UNSURE, Column, Dataset
from idsbench.datasets.units import UNITS, Clock, powers, usual_unit


def shared_columns(
    train: Dataset, test: Dataset
) -> tuple[dict[str, tuple[Column, Column]], list[str]]:
    """Both sides' columns under the training side's names, and notes on the features left out."""
    if train.meter and test.meter and train.meter != test.meter:
        raise UserError(
            f"{train.name} and {test.name} can share only names, and no features: one is measured "
            f"by {train.meter}, and the other by {test.meter}. eval=cross needs two datasets of "
            "one kind, such as two of the nf_ ones, two of the CIC ones, or ton_iot and iot23."
        )
    by_own_name = {column.name: column for column in test.columns}
    by_train_name = {train.column_named(column.name): column for column in test.columns}
    in_other_units = _in_other_units(train, test)
    pairs, left_out = {}, defaultdict(list)
    for column in train.columns:
        name = column.name
        other = by_own_name.get(test.column_named(name) or name) or by_train_name.get(name)
        if other is None:
            reason: str | None = f"{test.name} lacks them"
        else:
            reason = in_other_units.get(name) or _difference(train, column, test, other)
        if other and not reason:
            pairs[name] = column, other
        elif not column.identifier:
            left_out[reason].append(name)
    notes = [f"Left out, as {why}: {', '.join(names)}." for why, names in left_out.items()]
    if all(column.identifier for column, _ in pairs.values()):
        raise UserError(f"{train.name} and {test.name} share no features. {' '.join(notes)}")
    return pairs, notes


def _difference(train: Dataset, column: Column, test: Dataset, other: Column) -> str | None:
    own, theirs = train.meanings.get(column.name), test.meanings.get(other.name)
    if own != theirs or own == UNSURE:
        side, meaning = (train, own) if own else (test, theirs)
        return f"in {side.name} ({side.edition}) each is {meaning}"
    if column.identifier != other.identifier:
        return f"they are identifiers in {(train if column.identifier else test).name}"
    if (column.categories is None) != (other.categories is None):
        return "they are numbers on one side and categories on the other"
    return None


def _in_other_units(train: Dataset, test: Dataset) -> dict[str, str]:
    """Two versions of one meter may write seconds and microseconds under the same header."""
    own, theirs = Clock.of(train.columns), Clock.of(test.columns)
    if not (own and theirs):
        return {}
    first, second = (
        usual_unit(powers(next(side.blocks(clock.evidence))))
        for side, clock in ((train, own), (test, theirs))
    )
    if first is None or second is None or first == second:
        return {}
    reason = f"{train.name} has them in {UNITS[first]} and {test.name} in {UNITS[second]}"
    return dict.fromkeys(own.times, reason)

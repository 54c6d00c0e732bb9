"""Which rows of a preset's table are best, and whether their lead is more than chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from idsbench.reports.measure import Measure
from idsbench.reports.paper_cells import is_count
from idsbench.reports.paper_rows import Row
from idsbench.reports.series import Series
from idsbench.reports.statistics import ALPHA, ROUNDING, holm, paired_p_value


@dataclass(frozen=True)
class Contest:
    """Rows that differ only in their method, and were scored leak-free on the same test rows."""

    winners: list[int]
    """Positions among the table's rows. Several if they tie, but never all."""
    significant: bool | None
    """Against every other row. None if the seeds allow no test."""


def contests(rows: Sequence[Row], source: str, metric: str) -> Iterator[Contest]:
    if is_count(metric):
        return
    sign = Measure(metric).merit(1)
    groups: dict[tuple[str, ...], dict[int, Series]] = {}
    for at, row in enumerate(rows):
        match = row.found.get(source)
        if match and match.series.leak_free and row.scores(source, metric):
            task = tuple(label for key, label in row.labels.items() if not _of_method(key))
            groups.setdefault(task, {})[at] = match.series
    for group in groups.values():
        runs = list(group.values())
        if len(runs) < 2 or not all(a.has_test_rows_of(b) for a in runs for b in runs):
            continue
        scores = {at: rows[at].scores(source, metric) for at in group}
        means = {at: sign * fmean(own.values()) for at, own in scores.items()}
        winners = [at for at, mean in means.items() if max(means.values()) - mean < ROUNDING]
        if len(winners) == len(group):
            continue
        best = scores.pop(winners[0])
        gaps = [
            [sign * (best[seed] - own[seed]) for seed in own if seed in best]
            for own in scores.values()
        ]
        yield Contest(winners, _significant(gaps))


def lead(rows: Sequence[Row], held: Sequence[Contest], metric: str) -> str:
    if not held:
        return ""
    wins = Counter(_method(rows[at]) for contest in held for at in contest.winners)
    tested = [contest.significant for contest in held if contest.significant is not None]
    if len(held) == 1:
        who = " and ".join(wins)
        verdict = "Its lead is significant" if any(tested) else "Its lead is not significant"
        if len(wins) > 1:
            return f"Leak-free, {who} tie for the best {metric}."
        found = f"Leak-free, {who} has the best {metric}."
    else:
        who = "; ".join(f"{name} in {count}" for name, count in wins.most_common())
        verdict = f"Significant leads: {sum(tested)} of the {len(tested)} that can be tested"
        found = f"Of {len(held)} leak-free comparisons of {metric}, the best is {who}."
    return f"{found} {verdict if tested else 'A test of significance needs seeds that vary'}."


def _significant(gaps: list[list[float]]) -> bool | None:
    p_values = [p for own in gaps if (p := paired_p_value(own)) is not None]
    if len(p_values) < len(gaps):
        return None
    return max(holm(p_values)) < ALPHA and min(map(fmean, gaps)) > 0


def _of_method(key: str) -> bool:
    return key.partition(".")[0] in ("model", "balancing")


def _method(row: Row) -> str:
    return ", ".join(label for key, label in row.labels.items() if _of_method(key))

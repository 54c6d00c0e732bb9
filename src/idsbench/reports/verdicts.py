"""What the seeds say of each method against the best."""

from collections.abc import Sequence
from statistics import fmean

from idsbench.reports.measure import Measure
from idsbench.reports.series import Series
from idsbench.reports.statistics import ALPHA, ROUNDING, holm, paired_p_value
from idsbench.reports.table import listed

BEST, TIED, WORSE, LEAKS = "best", "tied with the best", "worse", "not ranked (leaks)"


def verdicts(ranked: Sequence[Series], measure: Measure) -> list[str]:
    best = ranked[0]
    ahead = best.scores(measure.key)
    said: dict[int, str] = {}
    tested: dict[int, tuple[float, str]] = {}
    for at, other in enumerate(ranked):
        scores = other.scores(measure.key)
        gaps = [measure.merit(ahead[seed] - scores[seed]) for seed in scores if seed in ahead]
        if not scores:
            said[at] = "not ranked (lacks the metric)"
        elif not other.leak_free:
            said[at] = LEAKS
        elif other is best:
            said[at] = BEST
        elif not other.has_test_rows_of(best):
            said[at] = "not comparable (other test rows)"
        elif abs(fmean(ahead.values()) - fmean(scores.values())) < ROUNDING:
            said[at] = TIED
        elif len(gaps) < 2:
            said[at] = f"inconclusive ({'one' if gaps else 'no'} shared seed)"
        elif (p := paired_p_value(gaps)) is None:
            said[at] = "inconclusive (seeds do not vary)"
        else:
            # With unequal seeds, the best mean can lose on the shared ones.
            tested[at] = p, WORSE if fmean(gaps) > 0 else "better on shared seeds"
    adjusted = holm([p for p, _ in tested.values()])
    for (at, (_, side)), p in zip(tested.items(), adjusted, strict=True):
        said[at] = f"{side if p < ALPHA else 'inconclusive'} (p = {p:.2g})"
    return [said[at] for at in range(len(ranked))]


def lead(names: Sequence[str], said: Sequence[str], measure: Measure, score: str) -> str:
    """Names the best, and says over whom its lead is significant."""
    if said[0] != BEST:
        return "No method is leak-free, so none is called the best."

    def those(*starts: str) -> list[str]:
        return [name for name, v in zip(names, said, strict=True) if v.startswith(starts)]

    first, beaten = those(BEST, TIED), those(WORSE)
    doubtful, untested = those("inconclusive (p", "better"), those("inconclusive", "not comp")
    untested = [name for name in untested if name not in doubtful]
    if not (beaten or doubtful or untested or first[1:]):
        return f"{names[0]} is the only method to rank, with {measure.title} {score}."
    which = "lowest" if measure.lower_is_better else "highest"
    has, its = ("share", "Their") if first[1:] else ("has", "Its")
    parts = [
        f"{words} {listed(others)}"
        for words, others in (
            ("is significant over", beaten),
            ("is not significant over", doubtful),
            ("cannot be tested against", untested),
        )
        if others
    ]
    claim = f"{listed(first)} {has} the {which} {measure.title}, {score}."
    return claim + f" {its} lead {'; it '.join(parts)}." * bool(parts)

"""A run's pictures of attack against benign: at every threshold, on new attacks and over time."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from idsbench.evaluation import canvas
from idsbench.evaluation.canvas import BLUE, GREEN, GREY, ORANGE
from idsbench.evaluation.result import HEADLINE, Result

SHARES = (0, 0.5, 1)


def attack_curve(result: Result, caption: str) -> Axes:
    """In steps, since a line between two thresholds would promise what neither gives."""
    assert result.thresholds
    curve = result.thresholds.curve()
    attacks, benign = len(result.thresholds.attack), len(result.thresholds.benign)
    found, alarms = result.metrics["detection_rate"], result.metrics["false_alarm_rate"]
    if rates := result.left_out_rates:  # the curve has only these attacks
        found = sum(rate * result.by_class[k]["support"] for k, rate in rates.items()) / attacks
    title = f"{'All left-out rows' if rates else 'Attack'} against benign, at every threshold"
    first = canvas.frame(title, caption, (7.9, 3.4), 0.7, 0.55)
    first.set_position(first.get_position().shrunk(0.45, 1))
    second = canvas.part(first, 1.25, 0, 1.1, 1)
    detection = np.r_[0, curve["detection_rate"]]
    precision = np.r_[curve["precision"][0], curve["precision"]]
    first.plot(detection, precision, drawstyle="steps-pre", color=BLUE)
    alerts = found * attacks + alarms * benign
    first.plot(found, found * attacks / alerts if alerts else np.nan, "o", color=ORANGE)
    first.set(xlabel="recall", ylabel="precision", xticks=SHARES, xlim=(-0.03, 1.03))

    # Zero gets the first place on the log axis, below what one benign row gives.
    decades = math.floor(math.log10(benign)) + 1
    x = np.log10(np.r_[alarms, 0, curve["false_alarm_rate"]].clip(min=10.0 ** -(decades + 0.5)))
    second.plot(x[1:], detection, drawstyle="steps-post", color=BLUE)
    label = f"the model's own answers: detection {found:.4f}, false alarms {alarms:.4f}"
    own = second.plot(x[0], found, "o", color=ORANGE, label=label)
    powers = range(1 - decades, 1)
    names = [f"{10.0**power:g}" if power > -4 else f"1e{power}" for power in powers]
    second.set_xticks([x[1], *powers], ["0", *names])
    second.set(xlabel="false alarm rate (log scale)", ylabel="detection rate")
    for axes in (first, second):
        axes.set(yticks=SHARES, ylim=(-0.03, 1.03))
    canvas.legend_above(first, own)
    return first


def unseen_attacks(result: Result, caption: str) -> Axes:
    rates = result.left_out_rates
    names = sorted(rates, key=lambda name: -rates[name])
    title = "Detection of each attack when it is left out of training"
    axes = canvas.bar_frame(title, caption, names, "share of its test rows called any attack")
    axes.barh(range(len(names)), [rates[name] for name in names], color=BLUE)
    at = axes.get_yaxis_transform()
    for row, name in enumerate(names):
        axes.text(1.02, row, f"{rates[name]:.3f}", transform=at, va="center", size=9)
    for key, color in (("unseen_detection_macro", GREY), ("false_alarm_rate", ORANGE)):
        if (rate := result.metrics.get(key)) is not None:
            label = f"mean {HEADLINE[key]} {rate:.4f}"
            axes.axvline(rate, color=color, lw=2, label=label, clip_on=False, zorder=3)
    axes.set_xlim(0, 1)
    canvas.legend_above(axes)
    return axes


def scores_over_time(windows: Sequence[Mapping[str, float]], caption: str) -> Axes:
    """False alarms have a scale of their own, since the scores' would hide them."""
    starts = [str(np.datetime64(int(w["start"]), "s")).replace("T", " ") for w in windows]
    upper = canvas.frame("Scores over time", caption, (6.4, 2.8), 1.1, 1.6)
    for key, color, marker in (
        ("f1_macro", BLUE, "o"),
        ("accuracy", GREY, "."),
        ("detection_rate", GREEN, "x"),
    ):
        if not np.isnan(scores := [window[key] for window in windows]).all():
            upper.plot(scores, marker=marker, color=color, label=HEADLINE[key])
    upper.set(xticks=[], xlim=(-0.5, len(windows) - 0.5), yticks=SHARES, ylim=(-0.05, 1.05))
    canvas.legend_above(upper)
    lowest = upper
    if not np.isnan(alarms := [window["false_alarm_rate"] for window in windows]).all():
        lowest = canvas.part(upper, 0, 0, 1, 0.3)
        box = upper.get_position()
        upper.set_position(box.shrunk(1, 0.62).anchored("N", box))
        lowest.plot(alarms, marker="o", color=ORANGE, clip_on=False)
        lowest.set(ylabel="false alarms", ylim=(0, np.nanmax(alarms) or 1))
    canvas.name_columns(lowest, starts)
    lowest.set_xlabel(
        "start of each window; the windows have equal shares of the test rows", labelpad=88
    )
    return upper

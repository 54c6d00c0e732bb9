"""What the pictures show, and that every word in them can be read."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.legend import Legend
from tables import flows

import idsbench
from idsbench.evaluation import canvas, detection_pictures, pictures
from idsbench.evaluation.metrics import Confusion


def assert_legible(axes):
    """Every text lies within the picture, and no upright one touches another."""
    canvas.png(axes)
    figure = axes.figure
    texts = [text for legend in figure.findobj(Legend) for text in legend.texts]
    texts += figure.texts
    for own in figure.axes:
        texts += [*own.texts, own.xaxis.label, own.yaxis.label]
    boxes = [(t, t.get_window_extent()) for t in texts if t.get_text()]
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), text
    upright = [(text, box) for text, box in boxes if text.get_rotation() != 45]
    assert [
        (a, b) for (a, one), (b, other) in combinations(upright, 2) if one.overlaps(other)
    ] == []


def names(count, stem="Web Attack Brute Force"):
    return tuple(f"{stem} {number}" for number in range(count))


@pytest.mark.parametrize("count", [1, 16, 38, 200])
@pytest.mark.parametrize("spread", [0, 0.02, 1])
def test_each_class_has_a_number_of_its_own_against_support(count, spread):
    rng = np.random.default_rng(count)
    by_class = {
        name: {"support": int(1500 ** (1 - spread * rng.random())), "f1": 1 - spread * rng.random()}
        for name in names(count)
    }
    axes = pictures.f1_against_support(by_class, "")
    assert_legible(axes)
    numbers = {text.get_text(): text for text in axes.texts if text.get_text().isdigit()}
    key = [text.get_text().split("  ") for text in axes.texts if "  " in text.get_text()]
    assert len(key) == len(numbers) == count
    leads = {tuple(end): start for start, end in axes.collections[0].get_segments()}
    for number, name in key:
        spot = (axes.transAxes - axes.transData).transform(leads[numbers[number].get_position()])
        assert spot == pytest.approx([by_class[name]["support"], by_class[name]["f1"]])


@pytest.mark.parametrize(("count", "stem"), [(2, "a"), (5, "x" * 60), (16, "DoS Hulk"), (28, "b")])
def test_a_confusion_matrix_fits_mlflows_pane(count, stem):
    counts = np.diag(np.full(count, 123_456)) + np.eye(count, k=1, dtype=int) * 9999
    confusion = Confusion(counts, names(count, stem), None, np.arange(count) + 1)
    axes = pictures.confusion_matrix(confusion, "Title", "")
    assert_legible(axes)
    width, height = axes.figure.bbox.size
    assert height * min(1, 880 / width) <= 561  # the pane's pixels, under a name of two lines


def test_an_unknown_attack_has_a_column_and_a_colour_but_no_row():
    counts = np.array([[5, 4, 1], [0, 0, 0], [0, 1, 9]])
    confusion = Confusion(counts, ("dos", "Unknown attack", "ok"), "ok", np.arange(3) + 1)
    axes = pictures.confusion_matrix(confusion, "", "")
    assert [text.get_text() for text in axes.texts] == [
        *("5", "1", "4", "9", "1"),
        *("dos", "ok"),
        *("dos", "ok", "Unknown attack"),
    ]
    axes = pictures.attack_outcomes(confusion, "")
    assert_legible(axes)
    assert {bars.get_label(): bars[0].get_width() for bars in axes.containers} == pytest.approx(
        {"correct": 0.5, "benign": 0.1, "another attack": 0, "unknown attack": 0.4}
    )


@pytest.fixture
def drawn(bench, tmp_path, monkeypatch):
    """Runs a job, and gives its result and the axes of its pictures by title."""

    def run(*overrides):
        frame = flows(sizes=(400, 200, 100)).assign(seen=lambda f: 1.5e9 + 60 * f.index)
        frame[list("abcd")] += np.random.default_rng(0).normal(0, 2, (len(frame), 4))
        frame.to_csv(tmp_path / "f.csv", index=False)
        found, png = {}, canvas.png
        monkeypatch.setattr(
            canvas, "png", lambda axes: png(found.setdefault(axes.figure.texts[0].get_text(), axes))
        )
        result = idsbench.run(
            *("dataset=custom", f"dataset.path='{tmp_path / 'f.csv'}'", "dataset.label=label"),
            *("dataset.benign=ok", "dataset.time=seen", "model=naive_bayes", *overrides),
            f"output_dir='{bench.output_dir}'",
        )
        for axes in [*found.values()]:
            assert_legible(axes)
        return result, found

    return run


def own_point(axes):
    (recall, precision), (alarms, found) = (a.lines[1].get_xydata()[0] for a in axes.figure.axes)
    assert recall == found
    return found, precision, 10**alarms


def test_the_curve_marks_the_models_own_answers_and_the_windows_their_times(drawn):
    result, found = drawn("eval=temporal")
    table = result.predictions
    attack, alert = table.true != "ok", table.predicted != "ok"
    expected = alert[attack].mean(), attack[alert].mean(), alert[~attack].mean()
    assert own_point(found["Attack against benign, at every threshold"]) == pytest.approx(expected)
    upper, lower = found["Scores over time"].figure.axes
    assert upper.lines[1].get_ydata().mean() == pytest.approx(result.metrics["accuracy"])
    assert lower.texts[0].get_text() == "2017-07-14 10:50:00"  # row 490 of 700


def test_left_out_attacks_are_drawn_on_their_own_rows(drawn):
    result, found = drawn("eval=unseen")
    assert "Confusion matrix: each test row 2 times, once a fit" in found
    rates = {name: result.metrics[f"unseen_detection_rate/{name}"] for name in ("scan", "flood")}
    axes = found["Detection of each attack when it is left out of training"]
    bars = zip(axes.texts, axes.containers[0], strict=False)
    assert {text.get_text(): bar.get_width() for text, bar in bars} == rates
    assert axes.lines[1].get_xdata()[0] == result.metrics["false_alarm_rate"]
    detection, _, _ = own_point(found["All left-out rows against benign, at every threshold"])
    assert detection == pytest.approx((2 * rates["scan"] + rates["flood"]) / 3)


@pytest.mark.parametrize("alarms", [np.nan, 0, 0.003])
def test_windows_may_lack_attacks_or_benign_rows(alarms):
    scores = {"f1_macro": 1, "accuracy": 1, "detection_rate": np.nan, "false_alarm_rate": alarms}
    axes = detection_pictures.scores_over_time([scores | {"start": t} for t in (-5, 0, 9e9)], "")
    assert_legible(axes)
    assert [line.get_label() for line in axes.lines] == ["macro-F1", "accuracy"]
    assert len(axes.figure.axes) == (1 if np.isnan(alarms) else 2)

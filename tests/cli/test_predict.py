import io
import shutil

import mlflow.pyfunc
import numpy as np
import pandas as pd
import pytest
from tables import custom, flows

from idsbench._runtime.errors import UserError
from idsbench.persistence.predictor import Predictor
from idsbench.persistence.saved_model import SavedModel


@pytest.fixture
def trained(bench, tmp_path):
    return bench.run(*custom(tmp_path / "train.csv"), "model=random_forest", "model.n_estimators=9")


def answers(done):
    return pd.read_csv(io.StringIO(done.out))


def test_one_row_per_flow_in_order_with_or_without_labels(bench, trained, tmp_path):
    frame = pd.concat([flows()] * 2, ignore_index=True)
    frame.loc[5, "a"], frame.loc[6, "proto"], frame.loc[7, "label"] = float("inf"), "gre", None
    frame.to_csv(tmp_path / "labelled.csv", index=False)
    frame.drop(columns="label").iloc[:, ::-1].to_csv(tmp_path / "bare.csv", sep=";", decimal=",")
    labelled = bench.ok("predict", "last", tmp_path / "labelled.csv")
    bare = bench.ok("predict", trained.info.run_id[:6], tmp_path / "bare.csv")
    assert labelled.out == bare.out
    scored = pd.read_csv(io.StringIO(bare.out))
    assert scored.confidence.between(1 / 3, 1).all()
    accuracy = (scored["class"] == frame.label)[frame.label.notna()].mean()
    assert accuracy > 0.9
    assert f", accuracy {accuracy:.4f}" in labelled.err and "accuracy" not in bare.err


def test_a_category_in_another_case_is_the_same_and_a_new_one_is_named(bench, tmp_path):
    frame = flows().assign(proto=lambda f: f.label.map({"ok": "tcp", "scan": "udp", "flood": "ip"}))
    frame[list("abcd")] = np.random.default_rng(0).normal(size=(len(frame), 4))
    bench.run(*custom(tmp_path / "f.csv", frame), "model=cart")
    frame.assign(proto=frame.proto.str.upper()).to_csv(tmp_path / "upper.csv", index=False)
    upper = bench.ok("predict", "last", tmp_path / "upper.csv")
    assert ", accuracy 1.0000" in upper.err and "never saw" not in upper.err
    frame.replace({"tcp": "6"}).to_csv(tmp_path / "codes.csv", index=False)
    coded = bench.ok("predict", "last", tmp_path / "codes.csv")
    assert "Values of proto that training never saw: 6." in coded.err


def test_a_missing_feature_is_named_and_nothing_is_written(bench, trained, tmp_path):
    flows().drop(columns="proto").to_csv(tmp_path / "new.csv")
    done = bench("predict", "last", tmp_path / "new.csv", "--out", tmp_path / "p.csv")
    done.fails_with("proto")
    assert not list(tmp_path.glob("*p.csv*"))


def test_no_file_is_overwritten_unasked_and_the_input_never(bench, trained, tmp_path):
    source, target = tmp_path / "train.csv", tmp_path / "mine.csv"
    target.write_text("precious")
    bench("predict", "last", source, "--out", target).fails_with("--overwrite")
    assert target.read_text() == "precious"
    bench("predict", "last", source, "--out", source, "--overwrite").fails_with("input file")
    bench.ok("predict", "last", source, "--out", target, "--overwrite")
    assert len(pd.read_csv(target)) == 410


@pytest.mark.parametrize("name", ["arrays.npz", "model.json"])
def test_a_damaged_model_is_refused(bench, trained, tmp_path, name):
    path = bench.files(trained) / "model" / name
    whole = path.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole.replace(b"o", b"p", 9), b""):
        path.write_bytes(damaged)
        bench("predict", "last", tmp_path / "train.csv").fails_with("damaged")


def test_a_moved_folder_still_predicts_and_takes_new_runs(bench, trained, tmp_path):
    before = bench.ok("predict", "last", tmp_path / "train.csv").out
    bench.output_dir = shutil.move(bench.output_dir, tmp_path / "from the cluster")
    assert bench.ok("predict", "last", tmp_path / "train.csv").out == before
    assert (bench.files(bench.run("dataset.rows=900", "model=cart")) / "model").is_dir()


def test_an_unknown_run_and_a_damaged_store_are_named(bench, tmp_path):
    bench("predict", "abc", tmp_path).fails_with("no finished run 'abc'")
    (bench.output_dir / "mlflow.db").write_text("not a database" * 99)
    bench("predict", "last", tmp_path).fails_with("mlflow.db")


def test_addresses_that_were_brought_back_are_read_the_same_way(bench, tmp_path):
    frame = flows().assign(
        src_ip=lambda f: "10.0.0." + f.label.str.len().astype(str), a=0, b=0, c=0
    )
    run = bench.run(*custom(tmp_path / "f.csv", frame), "model=cart", "eval.keep_columns=[src_ip]")
    assert run.data.tags["leak_free"] == "false"
    assert ", accuracy 1.0000" in bench.ok("predict", "last", tmp_path / "f.csv").err


def test_a_model_holds_the_spec_file_that_it_was_trained_with(bench, tmp_path):
    spec, data = tmp_path / "mine.yaml", custom(tmp_path / "f.csv")[:2]
    columns = ", ".join(flows().columns)
    spec.write_text(f"{{layouts: {{mine: [{columns}]}}, text: [proto], label: [label]}}")
    bench.run(*data, f"dataset.spec='{spec}'", "model=cart")
    before = bench.ok("predict", "last", tmp_path / "f.csv")
    spec.unlink()
    assert bench.ok("predict", "last", tmp_path / "f.csv") == before
    assert "On its 410 labelled flows" in before.err


def test_a_new_file_may_be_saved_otherwise_than_the_training_file(bench, tmp_path):
    frame = flows().rename(columns={"a": "durée"})
    frame.to_csv(tmp_path / "old.csv", index=False, encoding="cp1252", sep=";", decimal=",")
    old = "dataset=custom", f"dataset.path='{tmp_path / 'old.csv'}'", "dataset.label=label"
    bench.run(*old, "dataset.encoding=cp1252", "dataset.decimal=','", "model=cart")
    frame.assign(label=frame.label.str.upper()).to_csv(tmp_path / "new.csv", index=False)
    new = "predict", "last", tmp_path / "new.csv", "--trust=x", "dataset.decimal=."
    bench(*new).fails_with("durée", "read as cp1252")
    assert bench.ok(*new, "dataset.encoding=utf-8") == bench.ok(*new[:2], tmp_path / "old.csv")
    bench(*new, "second.csv").fails_with("one file")


def test_a_row_of_dashes_is_no_flow(bench, trained, tmp_path):
    header, rows = (tmp_path / "train.csv").read_text().split("\n", 1)
    (tmp_path / "units.csv").write_text(f"{header}\n-,-,-,-,,\n{rows}")
    done = bench.ok("predict", "last", tmp_path / "units.csv")
    plain = answers(bench.ok("predict", "last", tmp_path / "train.csv"))
    pd.testing.assert_frame_equal(answers(done), plain.assign(row=plain.row + 1))
    assert "1 empty row" in done.err


def test_a_blend_trained_on_one_thread_predicts_on_all(bench):
    run = bench.run("dataset.rows=900", "model=blend", "model.n_estimators=3", "threads=1")
    mixture = Predictor(SavedModel.load(bench.files(run) / "model")).model.estimator.estimator_
    assert [member.n_jobs for member in (mixture.forest_, *mixture.boosters_)] == [-1, -1, -1]


def test_each_answer_names_its_row_and_among_several_its_file(bench, trained, tmp_path):
    frame, folder = flows().head(20).astype(object), tmp_path / "new"
    folder.mkdir()
    whole = answers(bench.ok("predict", "last", tmp_path / "train.csv"))
    frame.head(5).to_csv(folder / "=a.csv", index=False)
    frame.iloc[3] = None
    frame.to_csv(folder / "b.csv", index=False)
    scored = answers(bench.ok("predict", "last", folder))
    assert list(whole) == ["class", "confidence", "row"]
    assert list(scored.file) == ["'=a.csv"] * 5 + ["b.csv"] * 19
    assert list(scored.row) == [1, 2, 3, 4, 5, 1, 2, 3, *range(5, 21)]
    assert list(scored.confidence) == list(whole.confidence[scored.row - 1])


def test_a_file_unlike_training_is_refused_unless_forced(bench, trained, tmp_path):
    flows().assign(b=None).to_csv(tmp_path / "new.csv", index=False)
    command = "predict", "last", tmp_path / "new.csv"
    refused = bench(*command)
    refused.fails_with("In new.csv, b is empty.", "--force")
    bench(*command, "--out", tmp_path / "p.csv").fails_with("b is empty")
    assert not refused.out and not list(tmp_path.glob("*p.csv*"))
    forced = bench.ok(*command, "--force")
    assert len(answers(forced)) == 410 and "b is empty" in forced.err


def test_pyfunc_refuses_too_and_keeps_the_frames_rows(bench, trained):
    folder = str(bench.files(trained) / "model")
    model, frame = mlflow.pyfunc.load_model(folder), flows().head(20).set_axis([7, 3] * 10)
    expected = model.predict(frame)
    frame.iloc[4] = expected.iloc[4] = None
    pd.testing.assert_frame_equal(model.predict(frame), expected)
    assert expected.index.equals(frame.index) and expected["class"].count() == 19
    assert len(model.predict(frame.iloc[[4]])) == 1 and model.predict(frame.head(0)).empty
    with pytest.raises(UserError, match=r"c is mostly near.*model_config"):
        model.predict(frame.assign(c=1e6))
    forced = mlflow.pyfunc.load_model(folder, model_config={"force": True})
    with pytest.warns(UserWarning, match="c is mostly near"):
        assert forced.predict(frame.assign(c=1e6))["class"].count() == 20


def test_a_model_in_memory_takes_raw_flows_and_keeps_its_threads(bench, trained):
    model = SavedModel.load(bench.files(trained) / "model")
    model.estimator.set_params(n_jobs=1)
    assert (Predictor(model).predict(flows())["class"] == flows().label).mean() > 0.9
    assert model.estimator.n_jobs == 1


def test_text_among_a_frames_numbers_changes_no_other_answer(bench, tmp_path):
    data = custom(tmp_path / "f.csv")
    flows().to_csv(tmp_path / "f.csv", index=False, sep=";", decimal=",")
    run = bench.run(*data, "dataset.decimal=','", "model=lda")
    model, frame = Predictor(SavedModel.load(bench.files(run) / "model")), flows().head(20)
    frame.loc[0, "a"] = np.inf
    mixed = frame.astype({"a": object}).replace({np.inf: "Infinity"})
    pd.testing.assert_frame_equal(model.predict(mixed), model.predict(frame))

import shutil
from dataclasses import replace

import pytest
from datasets.generated import classes, flows, save

from idsbench._runtime.errors import UserError
from idsbench.datasets.spec import Kind
from idsbench.datasets.spec_file import SPEC_DIR, load_spec

NSL = "extends: nsl_kdd\n"


def test_a_users_spec_gives_the_classes(load, folder):
    spec = folder / "mine.yaml"
    spec.write_text(NSL + "classes: {Normal: {Normal: []}, Worm: {worm: []}}")
    path = save(flows("nsl_kdd", "txt", ["worm"]), folder / "a.csv")
    assert classes(load("nsl_kdd", path, spec=str(spec)), "category") == ["Worm"]


@pytest.mark.parametrize("name", sorted(path.stem for path in SPEC_DIR.glob("*.yaml")))
def test_a_copy_of_a_shipped_spec_passes_the_checks_on_users_files(name, tmp_path):
    assert load_spec(shutil.copy(SPEC_DIR / f"{name}.yaml", tmp_path)) == load_spec(name)


def test_a_further_identifier_leaves_the_parents_out_of_the_features(tmp_path):
    (tmp_path / "base.yaml").write_text(NSL + "identifiers: [duration]")
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\nidentifiers: [hot]")
    kinds = load_spec(str(tmp_path / "mine.yaml")).kinds
    named = {column for column, kind in kinds.items() if kind == Kind.IDENTIFIER}
    assert named == {"difficulty", "duration", "hot"}


def own_spec(load, folder, keys, labels, encoding="utf-8"):
    rows = "".join(f"{row},{label}\n" for row, label in enumerate(labels))
    (folder / "a.csv").write_text(f"size,verdict\n{rows}", encoding)
    spec = folder.parent / "mine.yaml"
    spec.write_text(f"layouts: {{a: [size, verdict]}}\nlabel: [verdict]\n{keys}", "utf-8")
    return load("custom", folder / "a.csv", spec=str(spec))


@pytest.mark.parametrize(("good", "bad"), [("1", "-1"), ("正常", "攻击"), ("A", "A+")])
def test_a_specs_labels_stay_apart(load, folder, good, bad):
    keys = f"benign: Good\nclasses: {{Good: {{Good: ['{good}']}}, Bad: {{Bad: ['{bad}']}}}}"
    dataset = own_spec(load, folder, keys, [good, bad, good])
    assert classes(dataset, "binary") == ["Good", "Attack", "Good"]


@pytest.mark.parametrize("known", ["", "classes: {Ok: {Ok: []}, DoS: {syn: []}}"])
def test_benign_in_another_letter_case(load, folder, known):
    dataset = own_spec(load, folder, f"benign: ok\n{known}", ["OK", "syn", "Ok"])
    assert classes(dataset, "binary") == ["ok", "Attack", "ok"]


def test_labels_in_another_encoding_are_not_merged(load, folder):
    with pytest.raises(UserError, match="encoding"):
        own_spec(load, folder, "", ["норма", "атака"], "cp1251")
    dataset = own_spec(load, folder, "encoding: cp1251", ["норма", "атака"], "cp1251")
    assert classes(dataset, "attack") == ["норма", "атака"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spec_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "nsl_kdd.yaml").write_text(NSL + "source: café\n", encoding, newline="\r\n")
    assert load_spec(str(tmp_path / "nsl_kdd.yaml")) == replace(load_spec("nsl_kdd"), source="café")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (NSL + "identifiers: [Duration]", "'Duration' is under `identifiers`"),
        (NSL + "ignored: [hott]", "'hott' is under `ignored`"),
        (NSL + "flag: attack", "'attack' is under `flag`"),
        (NSL + "identifiers: [hot]\nidentifiers: [land]", "identifiers is set twice .* line 3"),
        (NSL + "identifiers: hot", r"a list, as in \[hot\]"),
        (NSL + "benign: no", "needs quotes"),
        (NSL + "lable: [x]", "unknown key lable"),
        (NSL + "text: 3", "text=3"),
        (NSL + "editions: {a: {layouts: [csv]}}", "name csv, which is not under `layouts`"),
        (NSL + "editions: {a: {layouts: [txt], rows: 5}}", "editions.a.rows"),
        (NSL + "parts: {train: {name: train}}", "parts.train.rows"),
        (NSL + "parts: {train: {rows: 5, name: '*train*'}}", "parts.train.name"),
        ("extends: mine.yaml", "circle"),
        ("extends: other.yaml", "No such file"),
        ("[", "not valid YAML"),
        ("text: []", "needs `layouts` and `label`"),
        ("", "needs `layouts` and `label`"),
    ],
)
def test_a_slip_is_named(tmp_path, content, words):
    (tmp_path / "mine.yaml").write_text(content)
    with pytest.raises(UserError, match=f"cannot be used.*{words}"):
        load_spec(str(tmp_path / "mine.yaml"))

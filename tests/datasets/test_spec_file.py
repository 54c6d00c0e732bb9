import shutil
from dataclasses import replace

import pytest
from datasets.generated import classes, flows, save

from idsbench.datasets.spec import Kind
from idsbench.datasets.spec_file import SPEC_DIR, load_spec
from idsbench.errors import UserError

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
        ("", "needs `layouts` and `label`"),
    ],
)
def test_a_slip_is_named(tmp_path, content, words):
    (tmp_path / "mine.yaml").write_text(content)
    with pytest.raises(UserError, match=f"cannot be used.*{words}"):
        load_spec(str(tmp_path / "mine.yaml"))

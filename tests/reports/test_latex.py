import re
import shutil
import subprocess

import pytest
from reports.test_formats import NAMES, report

from idsbench.reports import charts
from idsbench.reports.formats import latex
from idsbench.reports.table import Cell, Picture, Report, Table, figure

compiles = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs pdflatex, pdftotext"
)


def typeset(folder, name):
    """The text of a paper that inputs the file. All of it must fit the pages."""
    paper = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    (folder / "paper.tex").write_text(rf"{paper}\input{{{name}}}\end{{document}}", "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Float too large" not in done.stdout
    return subprocess.check_output(["pdftotext", "paper.pdf", "-"], cwd=folder, encoding="utf-8")


@compiles
def test_any_name_and_any_size_compiles(tmp_path):
    chart = charts.bars(NAMES[2], NAMES[1], NAMES * 14, {"F1": [figure(0.5, 0.1, 2)] * 70})
    letters = Table("Letters", ["all"], [[Cell("".join(map(chr, range(32, 0x180))))]])
    rows = [[Cell(f"row{n}x"), *[figure(-0.5, 0.1, 4)] * 12] for n in range(50)]
    large = Table("Large", ["name", *(f"column{n}x" for n in range(12))], rows)
    small = [Table("Same", ["a"], [[Cell("b")]])] * 60
    (odd,) = report(lambda: [chart, Picture("plain", chart.png)]).tables
    text, files = latex.with_figures(Report("r", NAMES, [odd, letters, large, *small]), "é 5%")
    assert [content[:4] for content in files.values()] == [b"%PDF", b"\x89PNG"]
    labels = re.findall(r"\\label{(tab:.*?)}", text)
    assert len(set(labels)) == len(labels) == 63
    for name, content in (files | {"tables.tex": text.encode()}).items():
        (tmp_path / name).write_bytes(content)
    shown = typeset(tmp_path, "tables")
    assert all(word in shown for word in ("row0x", "row49x", "column0x", "column11x"))


@compiles
def test_a_study_goes_into_a_paper(bench, tmp_path):
    bench.ok("run", "-m", "dataset.rows=600", "model=cart,naive_bayes", "eval.train_share=0.5,1")
    (folder := tmp_path / "tables").mkdir()
    bench.ok("report", "--out", folder / "study.tex")
    text = (folder / "study.tex").read_text("utf-8")
    assert (
        r"\textbf{0." in text and r"\label{tab:study-demo-rows-600-attack-level-eval-auto}" in text
    )
    assert not any(run.info.run_id[:8] in text for run in bench.runs())
    shown = typeset(tmp_path, "tables/study")
    assert all(words in shown for words in ("highest Macro-F1", "False-alarm rate", "µs a flow"))

    own, *others = sorted(folder.glob("*.pdf"), reverse=True)
    assert len(others) == 4
    for file in folder.iterdir():
        file.unlink()
    own.write_text("the user's")
    bench("report", "--out", folder / "study.tex").fails_with("--overwrite")
    assert list(folder.iterdir()) == [own] and own.read_text() == "the user's"
    bench.ok("report", "--out", folder / "study.tex", "--overwrite")
    assert own.read_bytes().startswith(b"%PDF")

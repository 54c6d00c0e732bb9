"""`idsbench report`: a leaderboard of the store, or a paper's table."""

from collections.abc import Sequence
from pathlib import Path

from idsbench._runtime.errors import UserError
from idsbench.cli.output import opened_output, require_free
from idsbench.reports.across import across_report
from idsbench.reports.by_class import class_report
from idsbench.reports.formats import BY_SUFFIX, WRITERS, latex
from idsbench.reports.leaderboard import leaderboard
from idsbench.reports.matching import Matcher
from idsbench.reports.measure import require_logged
from idsbench.reports.paper_table import paper_table
from idsbench.reports.preset_file import read_preset
from idsbench.reports.series import filtered, pooled
from idsbench.tracking.location import store_exists
from idsbench.tracking.store import open_store


def main(
    experiment: str | None,
    format: str | None,
    out: Path | None,
    overwrite: bool,
    output_dir: Path,
    by_class: bool,
    across: bool,
    metric: str | None,
    where: Sequence[str],
    config_dir: Sequence[Path],
) -> None:
    given = {"--by-class": by_class, "--across": across, "--metric": metric is not None}
    options = [option for option, used in given.items() if used]
    if experiment and options:
        raise UserError(f"{options[0]} is for the leaderboard. A preset has metrics of its own.")
    if by_class and options[1:]:
        raise UserError(f"--by-class ranks by F1 within each task, and takes no {options[1]}.")
    format = format or BY_SUFFIX.get(out.suffix.lower() if out else "", "markdown")
    with opened_output(out, overwrite) as stream:
        if experiment is None:
            series = pooled(filtered(open_store(output_dir).finished_runs(), where))
            if metric is not None:
                require_logged(metric, series)
            if by_class:
                report = class_report(series)
            else:
                report = (across_report if across else leaderboard)(series, metric)
        else:
            preset = read_preset(experiment, config_dir)
            runs = open_store(output_dir).finished_runs() if store_exists(output_dir) else []
            matcher = Matcher(pooled(filtered(runs, where)), config_dir)
            report = paper_table(experiment, preset, matcher)
        if format == "latex" and out is not None:
            text, figures = latex.with_figures(report, out.stem)
            _write_beside(out, figures, overwrite)
        else:
            text = WRITERS[format](report)
        stream.write(text.encode())


def _write_beside(out: Path, files: dict[str, bytes], overwrite: bool) -> None:
    """All of them or none."""
    for name in files:
        require_free(out.with_name(name), overwrite)
    for name, content in files.items():
        with opened_output(out.with_name(name), overwrite) as stream:
            stream.write(content)

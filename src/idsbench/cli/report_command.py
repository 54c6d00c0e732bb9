"""`idsbench report`: a leaderboard of the store, or a paper's table."""

from collections.abc import Sequence
from pathlib import Path

from idsbench._runtime.errors import UserError
from idsbench.cli.output import opened_output
from idsbench.reports.by_class import class_report
from idsbench.reports.formats import BY_SUFFIX, WRITERS
from idsbench.reports.leaderboard import leaderboard
from idsbench.reports.matching import Matcher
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
    where: Sequence[str],
    config_dir: Sequence[Path],
) -> None:
    if by_class and experiment:
        raise UserError("--by-class is for the leaderboard. A preset has metrics of its own.")
    write = WRITERS[format or BY_SUFFIX.get(out.suffix.lower() if out else "", "markdown")]
    with opened_output(out, overwrite) as stream:
        if experiment is None:
            store = open_store(output_dir)
            series = pooled(filtered(store.finished_runs(), where))
            report = class_report(series) if by_class else leaderboard(series, store)
        else:
            preset = read_preset(experiment, config_dir)
            runs = open_store(output_dir).finished_runs() if store_exists(output_dir) else []
            matcher = Matcher(pooled(filtered(runs, where)), config_dir)
            report = paper_table(experiment, preset, matcher)
        stream.write(write(report).encode())

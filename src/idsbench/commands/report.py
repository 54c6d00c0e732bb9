"""`idsbench report`: a leaderboard of the store, or a paper's table."""

from collections.abc import Sequence
from pathlib import Path

from idsbench.commands.output import opened_output
from idsbench.reports.formats import BY_SUFFIX, WRITERS
from idsbench.reports.leaderboard import leaderboard
from idsbench.reports.matching import Matcher
from idsbench.reports.paper_table import paper_table
from idsbench.reports.preset_file import read_preset
from idsbench.reports.series import pooled
from idsbench.tracking.location import store_exists
from idsbench.tracking.store import open_store


def main(
    experiment: str | None,
    format: str | None,
    out: Path | None,
    overwrite: bool,
    output_dir: Path,
    config_dir: Sequence[Path] = (),
) -> None:
    write = WRITERS[format or BY_SUFFIX.get(out.suffix.lower() if out else "", "markdown")]
    with opened_output(out, overwrite) as stream:
        if experiment is None:
            report = leaderboard(open_store(output_dir))
        else:
            preset = read_preset(experiment, config_dir)
            runs = open_store(output_dir).finished_runs() if store_exists(output_dir) else []
            matcher = Matcher(pooled(runs), config_dir)
            report = paper_table(experiment, preset, matcher)
        stream.write(write(report).encode())

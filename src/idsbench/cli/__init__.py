"""The `idsbench` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from idsbench.cli.collector import relax_collector
from idsbench.cli.failures import describe
from idsbench.cli.list_command import GROUPS


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    relax_collector()
    try:
        if arguments and arguments[0] == "run":  # everything after it is Hydra's
            return import_module("idsbench.cli.run_command").main(arguments[1:])
        options = vars(_parse(arguments or ["--help"]))
        verb = options.pop("verb")
        import_module(f"idsbench.cli.{verb}_command").main(**options)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `idsbench list | head`
        return 141
    except Exception as error:
        print(f"Error: {describe(error)}", file=sys.stderr)
        return 1
    return 0


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    if options.verb == "predict" and not any(word.startswith("-") for word in rest):
        options.settings += rest  # argparse finds none after an option
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="idsbench",
        description="Leak-free experiments on imbalanced network-intrusion datasets.",
    )
    parser.add_argument("--version", action="version", version=f"idsbench {version('idsbench')}")
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="COMMAND")
    verbs.add_parser("run", help="train and log to MLflow; see `idsbench run --help`")
    listing = verbs.add_parser("list", help="show the datasets, samplers, models and presets")
    listing.add_argument("group", nargs="?", choices=GROUPS, help="only this one")

    report = verbs.add_parser("report", help="print a leaderboard, or a paper's table")
    report.add_argument("experiment", nargs="?", help="a preset, such as treehive_table6")
    report.add_argument("--format", choices=("markdown", "latex", "csv", "html"))
    report.add_argument(
        "--metric", metavar="NAME", help="rank by this logged metric (default: f1_macro)"
    )
    report.add_argument(
        "--across", action="store_true", help="methods by datasets, with ranks and a test"
    )
    report.add_argument("--by-class", action="store_true", help="rank within each class")
    report.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="KEY=VALUES",
        help="only the runs with this setting, such as dataset=nsl_kdd or model=cart,id3",
    )

    predict = verbs.add_parser("predict", help="score a file with a run's model")
    predict.add_argument("run", help="an MLflow run id, its unique prefix, or `last`")
    predict.add_argument("file", type=Path, help="flows in any layout of the run's dataset")
    predict.add_argument(
        "settings",
        nargs="*",
        metavar="KEY=VALUE",
        help="dataset.encoding or dataset.decimal, where they are not those of training",
    )
    predict.add_argument(
        "--force", action="store_true", help="score a file that is unlike the training data"
    )
    predict.add_argument(
        "--trust",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="let a plugged-in model load classes from this package",
    )

    ui = verbs.add_parser("ui", help="open the MLflow UI on this machine")
    ui.add_argument("--port", type=int, default=5000)

    for verb in (listing, report):
        verb.add_argument(
            "--config-dir", type=Path, action="append", default=[], help="your own configs' folder"
        )
    for writer in (report, predict):
        writer.add_argument("--out", type=Path, help="the file to write (default: print)")
        writer.add_argument("--overwrite", action="store_true", help="replace an existing file")
    for reader in (report, predict, ui):
        reader.add_argument(
            "--output-dir", type=Path, default=Path("outputs"), help="where the runs are"
        )
    return parser

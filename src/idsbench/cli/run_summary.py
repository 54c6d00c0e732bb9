"""What a single run prints when it ends."""

import shlex
from collections.abc import Mapping

from idsbench._runtime.plain_text import terminal_text
from idsbench.cli.terminal import out, print_table
from idsbench.config.job import Job
from idsbench.evaluation.result import HEADLINE, MOST_FILES, Result
from idsbench.tracking.location import named_uri

CHECKS = ("random_column_rank", "stability")


def print_summary(name: str, run_id: str, result: Result) -> None:
    metrics = result.metrics
    out.print(terminal_text(name), style="bold")
    if result.split.dataset.synthetic:
        out.print("The data is synthetic: these scores say nothing about real traffic.")
    out.print()
    shown = [key for key in HEADLINE if key in metrics]
    print_table([HEADLINE[key] for key in shown], [[f"{metrics[key]:.4f}" for key in shown]])
    out.print()
    if rates := result.left_out_rates:
        print_table(
            ["left out of training", "detected", "test rows"],
            [[k, f"{rate:.4f}", f"{result.by_class[k]['support']:,}"] for k, rate in rates.items()],
        )
        out.print()
    print_table(
        ["class", "precision", "recall", "F1", "ROC AUC", "test rows"],
        [
            [label, *(f"{v:,}" if key == "support" else f"{v:.4f}" for key, v in scores.items())]
            for label, scores in result.by_class.items()
        ],
    )
    out.print()
    for label, text in _facts(result.job, run_id, result):
        out.print(terminal_text(f"{label:9}{text}"))


def _facts(job: Job, run_id: str, result: Result) -> list[tuple[str, str]]:
    metrics, audit, read = result.metrics, result.split.audit, result.split.dataset.audit
    dropped = ", ".join(f"{count:,} {reason}" for reason, count in result.dropped.items())
    facts = [
        ("Files", _some(read.files_used)),
        ("Not used", _some(read.files_passed_over)),
        ("Rows", f"{metrics['rows_read']:,} read; dropped: {dropped or 'none'}"),
        ("Split", audit.description),
        (
            "Trained",
            f"on {metrics['train_rows']:,} rows ({metrics['fit_rows']:,} after balancing) of "
            f"{metrics['features']} features, in {metrics['fit_seconds']:.1f} s",
        ),
        (
            "Tested",
            f"on {metrics['test_rows']:,} rows, {audit.test_rows_in_train:,} also in training",
        ),
    ]
    if "new_rows/f1_macro" in metrics:
        f1, accuracy = metrics["new_rows/f1_macro"], metrics["new_rows/accuracy"]
        facts.append(("", f"on the others: macro-F1 {f1:.4f}, accuracy {accuracy:.4f}"))
    if "unseen_attack_rows" in metrics and not result.left_out_rates:
        rows, recall = metrics["unseen_attack_rows"], metrics["unseen_attack_recall"]
        flagged = metrics.get("unseen_attack_detection_rate")
        found = f"recall {recall:.4f}" + ("" if flagged is None else f", detection {flagged:.4f}")
        facts.append(("Unseen", f"{found} on {rows:,.0f} rows of new attack types"))
    if isinstance(job.config["model"].get("features"), int):
        facts.append(("Features", ", ".join(audit.features)))
    facts.append(("Leaks", "none found" if audit.leak_free else "this run is NOT leak-free:"))
    facts += [("", f"- {leak}") for leak in audit.leaks]
    facts += [("Note", note) for note in result.notes]
    facts += [("Warning", warning) for warning in result.warnings]
    for method in dict.fromkeys(job.protocol.explain):
        if f"explain/{method}_stability" not in metrics:
            continue
        rank, stability = (metrics[f"explain/{method}_{check}"] for check in CHECKS)
        checks = (
            f"a random column ranks {rank} of {metrics['features'] + 1}; stability {stability:.2f}"
        )
        facts.append((method.upper(), f"{checks}; see explain/{method}_* among the artifacts"))
    if named_uri() is None:
        facts.append(("Saved", f"in {job.output_dir / 'artifacts' / run_id / 'artifacts'}"))
    where = (
        ""
        if str(job.output_dir) == "outputs"
        else f" --output-dir {shlex.quote(str(job.output_dir))}"
    )
    facts.append(("Run", f"{run_id}; open it with: idsbench ui{where}"))
    return [(label, text) for label, text in facts if text]


def _some(files: Mapping[str, str]) -> str:
    names = list(files)
    more = f" and {len(names) - MOST_FILES} more (see audit.json)" if names[MOST_FILES:] else ""
    return ", ".join(names[:MOST_FILES]) + more

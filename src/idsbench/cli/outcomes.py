"""How each job of a sweep ended. Jobs may run in other processes, so each leaves a file."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from idsbench._runtime.plain_text import terminal_text
from idsbench.cli.terminal import out, print_table
from idsbench.config.job import Job
from idsbench.tracking.findings import each_kind_once, sentences

if TYPE_CHECKING:
    from idsbench.experiment.tracked_job import Tracked

SHOWN = {
    "unseen_detection_macro": "unseen detection",
    "f1_macro": "macro-F1",
    "accuracy": "accuracy",
    "false_alarm_rate": "false alarms",
}


@dataclass(frozen=True)
class Outcome:
    name: str
    status: str
    """`finished`, `skipped` or `failed`."""
    run_id: str
    scores: dict[str, float]
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    dataset: str = ""
    protocol: str = ""
    findings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, job: Job, tracked: "Tracked") -> "Outcome":
        run = tracked.run
        metrics, tags = run.data.metrics, run.data.tags
        found = sentences(tags, "findings")
        if leaks := sentences(tags, "leaks"):
            found.insert(0, f"NOT leak-free: {' '.join(leaks)}")
        path = job.config["dataset"].get("path")
        return cls(
            run.info.run_name,
            "finished" if tracked.result else "skipped",
            run.info.run_id,
            {key: metrics[key] for key in SHOWN if key in metrics},
            warnings=sentences(tags, "warnings"),
            dataset=job.choices["dataset"] + (f" ({path})" if path else ""),
            protocol=job.choices["eval"],
            findings=found,
        )

    def record(self, job_dir: Path) -> None:
        detail = self.error or next(f"{SHOWN[k]} {v:.4f}" for k, v in self.scores.items())
        out.print(terminal_text(f"{self.status:8}  {self.name}: {detail}"))
        for warning in self.warnings:
            out.print(terminal_text(f"{'':8}  {warning}"))
        (job_dir / "outcome.json").write_text(json.dumps(asdict(self)), "utf-8")


def recorded_outcomes(sweep_dir: Path) -> list[Outcome]:
    files = sorted(sweep_dir.glob("*/outcome.json"), key=lambda path: path.parent.name.zfill(9))
    return [Outcome(**json.loads(path.read_text("utf-8"))) for path in files]


def _findings(outcomes: list[Outcome]) -> list[str]:
    """Each once, with its protocols if it does not hold under all of them."""
    own: dict[str, list[str]] = {}
    for outcome in outcomes:
        own[outcome.protocol] = each_kind_once([*own.get(outcome.protocol, []), *outcome.findings])
    under = {
        text: [name for name, found in own.items() if text in found]
        for texts in own.values()
        for text in texts
    }
    return [
        text if len(names) == len(own) else f"{text} (eval={','.join(names)})"
        for text, names in under.items()
    ]


def print_outcomes(outcomes: list[Outcome]) -> None:
    for dataset in dict.fromkeys(o.dataset for o in outcomes if o.findings):
        found = _findings([o for o in outcomes if o.dataset == dataset])
        out.print(terminal_text("\n- ".join([f"\nThe audit of {dataset}:", *found])))
    shown = [key for key in SHOWN if any(key in o.scores for o in outcomes)]
    rows = [
        [
            o.name,
            o.status,
            *(f"{o.scores[k]:.4f}" if k in o.scores else "" for k in shown),
            o.run_id[:8],
        ]
        for o in outcomes
    ]
    out.print()
    print_table(["job", "status", *(SHOWN[key] for key in shown), "run"], rows)
    statuses = [outcome.status for outcome in outcomes]
    out.print(
        f"{statuses.count('finished')} finished, {statuses.count('skipped')} skipped as already "
        f"done, {statuses.count('failed')} failed."
    )

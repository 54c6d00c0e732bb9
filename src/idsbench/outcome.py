"""How each job of a sweep ended. Jobs may run in other processes, so each leaves a file."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from idsbench.console import out, print_table
from idsbench.plain_text import terminal_text

SHOWN = {"f1_macro": "macro-F1", "accuracy": "accuracy", "false_alarm_rate": "false alarms"}


@dataclass(frozen=True)
class Outcome:
    name: str
    status: str
    """`finished`, `skipped` or `failed`."""
    run_id: str
    scores: dict[str, float]
    error: str = ""

    @classmethod
    def of(cls, name: str, status: str, run_id: str, metrics: Mapping[str, float]) -> "Outcome":
        return cls(name, status, run_id, {key: metrics[key] for key in SHOWN if key in metrics})

    def record(self, job_dir: Path) -> None:
        detail = self.error or f"macro-F1 {self.scores['f1_macro']:.4f}"
        out.print(terminal_text(f"{self.status:8}  {self.name}: {detail}"))
        (job_dir / "outcome.json").write_text(json.dumps(asdict(self)), "utf-8")


def recorded_outcomes(sweep_dir: Path) -> list[Outcome]:
    files = sorted(sweep_dir.glob("*/outcome.json"), key=lambda path: path.parent.name.zfill(9))
    return [Outcome(**json.loads(path.read_text("utf-8"))) for path in files]


def print_outcomes(outcomes: list[Outcome]) -> None:
    rows = [
        [
            o.name,
            o.status,
            *(f"{o.scores[k]:.4f}" if k in o.scores else "" for k in SHOWN),
            o.run_id[:8],
        ]
        for o in outcomes
    ]
    out.print()
    print_table(["job", "status", *SHOWN.values(), "run"], rows)
    statuses = [outcome.status for outcome in outcomes]
    out.print(
        f"{statuses.count('finished')} finished, {statuses.count('skipped')} skipped as already "
        f"done, {statuses.count('failed')} failed."
    )

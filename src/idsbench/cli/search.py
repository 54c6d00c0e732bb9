"""Sweepers that choose jobs by their scores. They see validation rows only, and maximise."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from hydra.core.override_parser.overrides_parser import OverridesParser
from omegaconf import DictConfig

from idsbench._runtime.errors import UserError
from idsbench._runtime.plain_text import terminal_text
from idsbench.cli.terminal import out
from idsbench.config.job import Job
from idsbench.config.protocol import Protocol

WORST_SCORE = 0.0
"""A failed trial's. The search goes on, and learns to avoid such settings."""


def is_search(hydra: Any) -> bool:
    return not hydra.sweeper._target_.endswith(".BasicSweeper")


def sweeper_overrides(config: DictConfig) -> list[str]:
    """Optuna would minimise, and draw other trials each time."""
    sweeper = config.hydra.sweeper
    if not sweeper._target_.endswith(".OptunaSweeper"):
        return []
    if sweeper.storage:
        raise UserError(
            "Leave hydra.sweeper.storage unset: this Optuna cannot use SQLAlchemy 2. "
            "To resume a search, repeat its command."
        )
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    unseeded = "seed" in sweeper.sampler and sweeper.sampler.seed is None
    seed = [f"hydra.sweeper.sampler.seed={config.seed}"] if unseeded else []
    return ["hydra.sweeper.direction=maximize", *seed]


def refuse_sight_of_test_rows(config: DictConfig) -> None:
    hydra = config.hydra
    in_file = [f"{key}={values}" for key, values in (hydra.sweeper.get("params") or {}).items()]
    parsed = OverridesParser.create().parse_overrides([*in_file, *hydra.overrides.task])
    for key, override in {override.key_or_group: override for override in parsed}.items():
        if override.is_sweep_override() and key.partition(".")[0] in ("dataset", "eval", "seed"):
            raise UserError(
                f"A search cannot vary {key}: one trial would score on another's test rows. "
                "Give it one value, and search once for each."
            )
    # Checked in each job too: a sweep's own config lacks what `sweeper.params` sets.
    _require_training_side(config.eval)


def _require_training_side(settings: Mapping[str, Any] | DictConfig) -> None:
    moves_test_rows = settings.get("train_on_test_plus") or settings.get("select_before_split")
    if settings.get("split", "auto") not in ("auto", "official", "validation") or moves_test_rows:
        raise UserError(
            "A search must not see test rows, and can keep clear only of those of eval=auto and "
            "eval=official. Search under eval=auto, which is a holdout where the files have no "
            "official split."
        )


def on_validation_rows(job: Job) -> Job:
    """The job, scored on rows held out of its protocol's training side."""
    protocol, settings = job.protocol, job.config["eval"]
    _require_training_side(settings)
    if protocol.split == "validation":
        return job
    # The very keys of eval=validation, so that reports rank these runs beside its own.
    settings = {key: v for key, v in settings.items() if (key, v) != ("test", Protocol.test)}
    shares = {key: getattr(protocol, key) for key in ("test_share", "validation_share")}
    config = job.config | {"eval": settings | shares | {"split": "validation"}}
    return replace(job, config=config, choices=job.choices | {"eval": "validation"})


def record_trial(config: DictConfig, hydra: Any, score: float) -> None:
    """Leaves the score, and the overrides that run the same job on its test rows."""
    overrides = list(hydra.overrides.task)
    if config.eval.split == "validation":
        own = ("eval.split", "eval.validation_share")
        overrides = [o for o in overrides if o.lstrip("+").partition("=")[0] not in own]
        if hydra.runtime.choices.eval == "validation":
            overrides = [*(o for o in overrides if not o.startswith("eval=")), "eval=auto"]
        else:
            overrides += ["eval.split=auto", "++eval.validation_share=0", "~eval.validation_share"]
    if hydra.runtime.choices.get("experiment"):
        overrides.append("hydra.mode=RUN")  # or its file would start the search again
    trial = {"score": score, "number": hydra.job.num, "overrides": overrides}
    (Path(hydra.runtime.output_dir) / "trial.json").write_text(json.dumps(trial), "utf-8")


def print_winner(sweep_dir: Path, flags: Sequence[str]) -> None:
    trials = [json.loads(path.read_text("utf-8")) for path in sweep_dir.glob("*/trial.json")]
    if not trials:
        raise UserError(f"The search has no winner: no finished trial is in {sweep_dir}.")
    best = max(trials, key=lambda trial: (trial["score"], -int(trial["number"])))
    out.print(
        f"\nThe best of {len(trials)} finished trials has macro-F1 {best['score']:.4f} on "
        "validation rows, which the choice flatters. For the score to report, test it once:"
    )
    out.print(terminal_text(f"  {shlex.join(['idsbench', 'run', *flags, *best['overrides']])}"))

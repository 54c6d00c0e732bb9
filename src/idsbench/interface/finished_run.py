"""What `idsbench.run` and `split.score` give back."""

from dataclasses import dataclass
from html import escape

import pandas as pd

from idsbench._runtime.plain_text import terminal_text
from idsbench.evaluation.result import HEADLINE
from idsbench.experiment.tracked_job import Tracked
from idsbench.persistence.predictor import Predictor
from idsbench.tracking.logbook import saved_model


@dataclass(frozen=True, repr=False, eq=False)
class FinishedRun:
    """One logged run.

    Attributes
    ----------
    metrics
        By their names in MLflow.
    per_class
        Precision, recall, F1, ROC AUC and support of each class in the test rows.
    predictions
        One row for each test row, indexed as `idsbench.load` is.
    model
        Its `predict` takes a frame of raw flows. None for a model that was trained outside.
    leak_free, notes
        The audit's verdict, and its sentences with the run's warnings.
    """

    run_id: str
    name: str
    metrics: dict[str, float]
    per_class: pd.DataFrame
    predictions: pd.DataFrame
    model: Predictor | None
    leak_free: bool
    notes: list[str]

    @classmethod
    def of(cls, tracked: Tracked) -> "FinishedRun":
        run, result = tracked
        assert result is not None
        audit = result.split.audit
        return cls(
            run.info.run_id,
            run.info.run_name,
            dict(sorted(run.data.metrics.items())),
            pd.DataFrame.from_dict(result.by_class, orient="index").rename_axis("class"),
            result.predictions.table(result.split).to_pandas().set_index("row"),
            Predictor(saved_model(result)) if result.trained else None,
            audit.leak_free,
            [*audit.leaks, *result.warnings, *result.findings],
        )

    def __repr__(self) -> str:
        tables = (table.to_string(float_format="{:.4f}".format) for table in self._tables())
        return terminal_text("\n\n".join([self._title(), *tables, "\n".join(self.notes)]).strip())

    def _repr_html_(self) -> str:
        tables = "".join(table.to_html(float_format="{:.4f}".format) for table in self._tables())
        notes = "".join(f"<li>{escape(note)}</li>" for note in self.notes)
        return f"<p><b>{escape(self._title())}</b></p>{tables}<ul>{notes}</ul>"

    def _title(self) -> str:
        verdict = "no leaks found" if self.leak_free else "NOT leak-free"
        return f"{self.name} (run {self.run_id[:8]}, {verdict})"

    def _tables(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        scores = {name: self.metrics[key] for key, name in HEADLINE.items() if key in self.metrics}
        return pd.DataFrame(scores, [""]), self.per_class.rename_axis(None)

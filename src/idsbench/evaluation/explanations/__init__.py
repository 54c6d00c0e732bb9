"""Global and local explanations by SHAP and LIME, with two checks on them."""

import numpy as np

from idsbench._runtime.progress import stage
from idsbench.config.job import Job
from idsbench.evaluation.explanations import checks, files
from idsbench.evaluation.explanations.explained_rows import Sample, explained_rows
from idsbench.evaluation.explanations.explainers import EXPLAINERS
from idsbench.evaluation.predictions import Predictions, answer_names
from idsbench.features.training_set import TrainingSet
from idsbench.models.base import Classifier, Diagnostics
from idsbench.splits.split import Split


def explain(
    job: Job,
    fitted: Classifier,
    data: TrainingSet,
    split: Split,
    predictions: Predictions,
) -> Diagnostics:
    """Explains why each sampled test row got the class that it got."""
    rng = np.random.default_rng([job.seed, 3])
    among = explained_rows(job.protocol, split, split.fold(split.fold_count))
    sample = Sample.draw(split, data.features, predictions, among, job.protocol.explain_rows, rng)
    known = answer_names(fitted, data, split)
    classes = np.array([known.index(name) for name in sample.predicted])
    with stage("Refitting with a random column"):
        trial = checks.RandomColumn.fit(fitted, data, sample.X, rng)
    found = Diagnostics()
    for method in dict.fromkeys(job.protocol.explain):
        with stage(f"Explaining with {method}"):
            explainer = EXPLAINERS[method](fitted, data)
            on_every_class = explainer.towards(sample.X, list(range(len(known))), job.seed)
            effects = on_every_class[np.arange(len(classes)), :, classes]
            stability = checks.stability(explainer, sample.X, classes, effects, job.seed)
            importance = trial.importance(EXPLAINERS[method], job.seed)
        scores = {"stability": stability} | checks.random_column_scores(importance)
        made = files.of_all_rows(sample, effects, explainer.unit, job.name)
        made |= files.of_each_row(sample, effects, explainer.unit)
        made |= files.of_every_class(sample, known, on_every_class, explainer.unit)
        made |= files.of_random_column(sample.features, importance, explainer.unit, job.name)
        found.metrics |= {f"explain/{method}_{name}": score for name, score in scores.items()}
        found.files |= {f"explain/{method}_{name}": content for name, content in made.items()}
    return found

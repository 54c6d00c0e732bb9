"""Builds a job's sampler and model from its config, before any data is read."""

import inspect
import sys
from pathlib import Path
from typing import Any

from hydra.errors import InstantiationException
from hydra.utils import get_object, instantiate
from sklearn.base import is_classifier

from idsbench._runtime.cloning import clone
from idsbench._runtime.errors import UserError
from idsbench.balancing.balancer import Balancer
from idsbench.balancing.sampler import Sampler
from idsbench.config.job import EVERY_MODEL, Job, unknown_key
from idsbench.config.schema import check_estimator
from idsbench.models.base import Classifier
from idsbench.models.detector import Detector
from idsbench.models.wrappers.budget import BudgetedClassifier
from idsbench.models.wrappers.decision_weights import DecisionWeightedClassifier
from idsbench.models.wrappers.external import ExternalClassifier
from idsbench.models.wrappers.external_detector import ExternalDetector, is_detector
from idsbench.models.wrappers.own_validation import refuse_validation_on_added_rows


def build(job: Job) -> tuple[Balancer | None, Classifier]:
    balancer = build_balancer(job)
    return balancer, _build_model(job, balancer)


def build_balancer(job: Job) -> Balancer | None:
    if job.config["balancing"]["_target_"] is None:
        return None
    sampler = _build(job, "balancing", job.config["balancing"])
    if not hasattr(sampler, "fit_resample"):
        raise UserError(f"{type(sampler).__name__} is not an imbalanced-learn sampler.")
    shrink = not job.protocol.select_before_split
    return Balancer(sampler, job.cache_dir, shrink, afresh=job.config["rerun"])


def _build_model(job: Job, balancer: Balancer | None) -> Classifier:
    config = job.config["model"]
    model = _build(job, "model", {k: v for k, v in config.items() if k not in EVERY_MODEL})
    if not isinstance(model, Classifier):
        model = _adapted(job, model, config.get("scale", True))
    elif "scale" in config:
        raise UserError("model.scale is for other libraries' classes; ours scale for themselves.")
    model = _with_decision_rule(job, model)
    if balancer is not None and balancer.gives_weights and not model.takes_weights:
        raise UserError(
            f"model={job.choices['model']} takes no sample weights, so balancing="
            f"{job.choices['balancing']} would do nothing. Choose a balancing that resamples."
        )
    refuse_validation_on_added_rows(model, balancer and balancer.sampler)
    return model


def _adapted(job: Job, model: Any, scale: bool) -> Classifier:
    if is_detector(model):
        return ExternalDetector(model, scale=scale, random_state=job.seed, n_jobs=job.threads)
    if not hasattr(model, "__sklearn_tags__") or not is_classifier(model):
        raise UserError(
            f"{type(model).__name__} is not a scikit-learn classifier, nor an outlier detector."
        )
    return ExternalClassifier(model, scale=scale)


def _with_decision_rule(job: Job, model: Classifier) -> Classifier:
    config = job.config["model"]
    ceiling, budget = config["max_false_alarm_rate"], config["false_alarm_budget"]
    weighted = config["decision_weights"] or ceiling is not None
    has_budget = isinstance(model, Detector | BudgetedClassifier)
    if has_budget and weighted:
        raise UserError(
            f"model={job.choices['model']} decides by model.false_alarm_budget, and takes neither "
            "model.decision_weights nor model.max_false_alarm_rate."
        )
    if budget is not None and ceiling is not None:
        raise UserError("Set model.false_alarm_budget or model.max_false_alarm_rate, not both.")
    if isinstance(model, DecisionWeightedClassifier):
        model.set_params(max_false_alarm_rate=ceiling)
    elif weighted:
        model = DecisionWeightedClassifier(
            model, max_false_alarm_rate=ceiling, random_state=job.seed
        )
    if budget is None:
        return model
    return (model if has_budget else BudgetedClassifier(model)).set_params(
        false_alarm_budget=budget
    )


def _instantiate(group: str, config: dict[str, Any]) -> Any:
    # `_target_` may name a module in the working folder; last, so that it shadows nothing.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        accepted = inspect.signature(get_object(config["_target_"])).parameters
        if all(parameter.kind != parameter.VAR_KEYWORD for parameter in accepted.values()):
            for key in config:
                if key not in accepted and not key.startswith("_"):
                    raise unknown_key(f"{group}.{key}", list(accepted))
        return instantiate(config, _convert_="all")
    except (ImportError, InstantiationException) as error:
        raise UserError(
            f"{config['_target_']} cannot be built: {error.__cause__ or error}"
        ) from error


def _build(job: Job, group: str, config: dict[str, Any]) -> Any:
    built = clone(job.objects[group]) if group in job.objects else _instantiate(group, config)
    if isinstance(built, Classifier | Sampler):
        check_estimator(built, f"{group}.")
    elif hasattr(built, "_parameter_constraints"):
        built._validate_params()  # scikit-learn would wait until `fit`, after the data is read
    if hasattr(built, "get_params"):
        # A nested estimator needs its seed as much as the outer one.
        supplied = {"random_state": job.seed, "n_jobs": job.threads}
        deprecated_threads = type(built).__name__ == "LogisticRegression"
        built.set_params(
            **{
                key: supplied[name]
                for key, value in built.get_params().items()
                if (name := key.rpartition("__")[2]) in supplied
                and value is None
                and not (name == "n_jobs" and deprecated_threads)
            }
        )
    return built

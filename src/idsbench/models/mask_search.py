"""EGA-PSO over feature masks: Algorithm 1 of the HNIDS paper (Sensors 22(16), 2022)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from idsbench._runtime.progress import stage
from idsbench._runtime.threads import thread_map
from idsbench.config.schema import (
    Count,
    NonNegative,
    Positive,
    Probability,
    ProperShare,
    TwoOrMore,
    parameters,
)

Masks = NDArray[np.bool_]
Scores = NDArray[np.float64]


@parameters
class SearchRules:
    """How the search moves.

    Parameters
    ----------
    population, generations, selected_share
        The masks at a time, the rounds, and the share of the fittest that stays in each.
    crossover_rate, mutation_rate
        The chance that parents are crossed, and the mean chance that a feature is switched.
    inertia, attraction, max_velocity
        Of the swarm of rejected masks.
    """

    population: TwoOrMore = 50
    generations: Count = 30
    selected_share: ProperShare = 0.264
    crossover_rate: Probability = 0.9
    mutation_rate: Probability = 0.05
    inertia: NonNegative = 0.9
    attraction: NonNegative = 2.0
    max_velocity: Positive = 4.0


@dataclass(frozen=True)
class SearchResult:
    mask: Masks
    best: list[float]
    mean: list[float]
    """The population's fitness, at the start and after each generation."""
    evaluations: int


def search_masks(
    fitness: Callable[[Masks], float],
    merit: Scores,
    rules: SearchRules,
    rng: np.random.Generator,
    n_jobs: int | None = None,
) -> SearchResult:
    """The fittest mask found. `merit`, from 0 to 1 per feature, guides mutation.

    Fitness is not negative, and is never asked for the same mask twice.
    """
    known: dict[bytes, float] = {}

    def evaluate(masks: Masks) -> Scores:
        masks[~masks.any(axis=1), merit.argmax()] = True  # a forest needs a feature
        new = {mask.tobytes(): mask for mask in masks if mask.tobytes() not in known}
        known.update(zip(new, thread_map(fitness, new.values(), n_jobs), strict=True))
        return np.array([known[mask.tobytes()] for mask in masks])

    # Step 1: a random population and its fitness.
    masks = rng.random((rules.population, len(merit))) < 0.5
    scores = evaluate(masks)
    velocity = np.zeros(masks.shape)
    own_best, own_score = masks.copy(), scores.copy()
    best, mean = [float(scores.max())], [float(scores.mean())]
    n_selected = min(max(round(rules.selected_share * len(masks)), 1), len(masks) - 1)

    with stage("Searching features", rules.generations) as advance:
        for _ in range(rules.generations):
            # Step 2: the fittest are selected, and stay.
            selected, rejected = np.split(np.argsort(-scores, kind="stable"), [n_selected])

            # Steps 3 and 4: their offspring.
            children = _cross(masks[selected], scores[selected], len(rejected), rules, rng)
            children = _mutate(children, merit, rules.mutation_rate, rng)

            # Step 5: the rejected fly towards their own best mask and the leader's.
            targets = own_best[rejected], masks[selected[0]]
            flown, speed = _fly(masks[rejected], velocity[rejected], targets, rules, rng)

            # Step 6: the best of the offspring and the swarm take the places of the rejected.
            rivals = np.concatenate([children, flown])
            rival_scores = evaluate(rivals)
            winners = np.argsort(-rival_scores, kind="stable")[: len(rejected)]
            masks[rejected], scores[rejected] = rivals[winners], rival_scores[winners]
            velocity[rejected] = np.concatenate([np.zeros_like(speed), speed])[winners]
            past = np.concatenate([rivals[: len(children)], own_best[rejected]])
            past_scores = np.concatenate([rival_scores[: len(children)], own_score[rejected]])
            own_best[rejected], own_score[rejected] = past[winners], past_scores[winners]
            improved = scores > own_score
            own_best[improved], own_score[improved] = masks[improved], scores[improved]

            best.append(float(scores.max()))
            mean.append(float(scores.mean()))
            advance(1)
    return SearchResult(masks[scores.argmax()].copy(), best, mean, len(known))


def _cross(
    parents: Masks, scores: Scores, count: int, rules: SearchRules, rng: np.random.Generator
) -> Masks:
    """Single-point crossover of parents drawn in proportion to their fitness (Equation 7)."""
    chances = scores / scores.sum() if scores.any() else None
    first, second = parents[rng.choice(len(parents), (2, count), p=chances)]
    width = parents.shape[1]
    site = rng.integers(1, max(width, 2), count)
    site[rng.random(count) >= rules.crossover_rate] = width
    return np.where(np.arange(width) < site[:, None], first, second)


def _mutate(masks: Masks, merit: Scores, rate: float, rng: np.random.Generator) -> Masks:
    """The greater a feature's merit, the likelier it is switched on and the less likely off."""
    return masks ^ (rng.random(masks.shape) < 2 * rate * np.where(masks, 1 - merit, merit))


def _fly(
    masks: Masks,
    velocity: Scores,
    targets: tuple[Masks, Masks],
    rules: SearchRules,
    rng: np.random.Generator,
) -> tuple[Masks, Scores]:
    """One step of Kennedy and Eberhart's binary PSO."""
    velocity = rules.inertia * velocity
    for target in targets:
        velocity += rules.attraction * rng.random(masks.shape) * (target.astype(float) - masks)
    velocity = velocity.clip(-rules.max_velocity, rules.max_velocity)
    return rng.random(masks.shape) < expit(velocity), velocity

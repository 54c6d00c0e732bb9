"""Our recommendation where attacks may be new."""

import numpy as np
from numpy.typing import NDArray

from idsbench.config.schema import Count, parameters
from idsbench.features.training_set import TrainingSet
from idsbench.models.alarm import Alarm, hold_benign_out
from idsbench.models.attack_score import attack_scores
from idsbench.models.detector import Detector
from idsbench.models.neighbourhood import Floats, Neighbourhood
from idsbench.models.random_forest import RandomForestClassifier
from idsbench.splits import stratify

SIDE_TREES = 0.4
"""The trees of each further forest, as a share of the first one's."""
GAP_BENIGN_ROWS, GAP_ATTACK_ROWS = 20_000, 5000
FAR_SHARE = 0.1
"""Of the budget: the share of benign rows whose distance itself counts as evidence."""


@parameters
class SentinelClassifier(Detector):
    """A `Detector` that adds up the evidence of three forests, and names the attacks it knows.

    One forest knows the classes. One also takes benign flows with scrambled columns for attacks.
    One sees only a flow's gaps to its nearest benign flow, which attacks of all kinds have.

    Parameters
    ----------
    n_estimators
        The trees of the first forest.
    max_rows
        The most benign rows, and the most attacks, for the other two.

    References
    ----------
    docs/unseen.md, "`sentinel`".
    """

    n_estimators: Count = 100
    max_rows: Count = 50_000

    def _train(self, data: TrainingSet) -> None:
        budget = self.false_alarm_budget
        fit, held = hold_benign_out(data, budget)
        self._grow(fit)
        votes = self._votes(held)[1]
        self.benign_votes_ = np.sort(votes[:-1])
        self.far_ = float(np.quantile(votes[-1], 1 - FAR_SHARE * budget)) or 1.0
        self.alarm_ = Alarm.within(budget, self._evidence(votes, new=False))

    def _grow(self, data: TrainingSet) -> None:
        rng, is_benign = np.random.default_rng(self._seed()), data.y == data.benign
        benign = data.X[self._drawn(np.flatnonzero(is_benign), self.max_rows)]
        sizes = np.bincount(data.y, ~is_benign).astype(np.int64)

        def attacks(most: int) -> Floats:
            return data.X[stratify.sample(data.y, stratify.fair_quotas(sizes, most), rng)]

        scrambled = _scrambled(benign, rng)
        examples = attacks(GAP_ATTACK_ROWS) if sizes.any() else scrambled[:GAP_ATTACK_ROWS]
        self.neighbourhood_ = Neighbourhood.of(benign, data.categorical, ranked=True)
        self.forests_ = [
            self._forest(1).train(data),
            self._telling_apart(benign, np.vstack([attacks(self.max_rows), scrambled])),
            self._telling_apart(
                # A benign row's nearest is itself.
                self._gaps(benign[:GAP_BENIGN_ROWS], neighbour=2),
                self._gaps(examples),
            ),
        ]

    def _forest(self, share: float) -> RandomForestClassifier:
        trees = max(1, round(share * self.n_estimators))
        return RandomForestClassifier(
            n_estimators=trees, random_state=self._seed(), n_jobs=self.n_jobs
        )

    def _telling_apart(self, benign: Floats, attacks: Floats) -> RandomForestClassifier:
        y = np.repeat([0, 1], [len(benign), len(attacks)])
        return self._forest(SIDE_TREES).fit(np.vstack([benign, attacks]), y)

    def _gaps(self, X: Floats, neighbour: int = 1) -> Floats:
        """By feature, and last the whole distance."""
        gaps = self.neighbourhood_.gaps(X, self.n_jobs, neighbour)
        return np.c_[gaps, np.linalg.norm(gaps, axis=1)]

    def _votes(self, X: Floats) -> tuple[NDArray[np.floating], NDArray[np.float64]]:
        """The first forest's by class; each forest's for any attack, and then the distance."""
        assert self.benign_ is not None
        naming, scrambling, comparing = self.forests_
        named, gaps = naming.predict_proba(X), self._gaps(X)
        return named, np.array(
            [
                attack_scores(named, self.benign_),
                scrambling.predict_proba(X)[:, 1],
                comparing.predict_proba(gaps)[:, 1],
                gaps[:, -1],
            ]
        )

    def _evidence(self, votes: NDArray[np.float64], new: bool) -> NDArray[np.float64]:
        """Fisher's sum of p-values' logarithms. The votes order the rows that outrank all."""
        votes, distance = votes[:-1], votes[-1]
        count = self.benign_votes_.shape[1]
        below = np.array(list(map(np.searchsorted, self.benign_votes_, votes)))
        # A held-out row has already counted itself.
        surprise = -np.log((count - below + new) / (count + new)).sum(axis=0)
        # Trees cannot extrapolate. Twice as far out as benign rows go is as sure as all three.
        beyond = np.maximum(distance / self.far_ - 1, 0) * len(votes) * np.log(count)
        return surprise + beyond + votes.mean(axis=0)

    def _probabilities(self, X: Floats) -> NDArray[np.floating]:
        named, votes = self._votes(X)
        benign, attack = self.alarm_.sides(self._evidence(votes, new=True))
        # Of a suspect flow, the votes for benign say that it fits no known attack.
        shares = np.c_[named, named[:, self.benign_]].astype(np.float64)
        shares *= (attack / named.sum(axis=1, dtype=np.float64))[:, None]
        shares[:, self.benign_] = benign
        return shares


def _scrambled(benign: Floats, rng: np.random.Generator) -> Floats:
    """Half as many rows, each with about half of its values taken from other rows."""
    rows = benign[: (len(benign) + 1) // 2]
    others = np.take_along_axis(benign, rng.integers(len(benign), size=rows.shape), axis=0)
    return np.where(rng.random(rows.shape) < 0.5, others, rows)

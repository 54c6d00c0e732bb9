"""Which epoch to keep, and when to stop."""

import math


class EarlyStopping:
    """Keeps the best validation macro-F1, with the loss breaking ties.

    Training goes on while either improves: macro-F1 can stay flat for epochs before a rare class
    is first found, and after balancing the loss on real rows can rise while macro-F1 does too.
    """

    def __init__(self, patience: int) -> None:
        self._patience = patience
        self._best = (-math.inf, -math.inf)
        self._lowest_loss = math.inf
        self._idle_epochs = 0

    def is_best(self, loss: float, f1_macro: float = 0.0) -> bool:
        """Record an epoch. Without macro-F1, the loss alone decides."""
        best = (f1_macro, -loss) > self._best
        self._idle_epochs = 0 if best or loss < self._lowest_loss else self._idle_epochs + 1
        self._best = max(self._best, (f1_macro, -loss))
        self._lowest_loss = min(self._lowest_loss, loss)
        return best

    @property
    def exhausted(self) -> bool:
        return self._idle_epochs >= self._patience

"""What a split did to the rows, and whether its scores can be trusted."""

from dataclasses import dataclass, field

UNSAMPLED, UNUSED = SET_ASIDE = "not in the sample", "not used by this protocol"
"""Reasons for dropping a row that say nothing against the data."""


@dataclass
class SplitAudit:
    description: str = ""
    features: list[str] = field(default_factory=list)
    columns_left_out: dict[str, str] = field(default_factory=dict)
    dropped: dict[str, int] = field(default_factory=dict)
    """Rows by reason."""
    published: bool = True
    untouched: bool = False
    """Whether the sides came as files, and not from a split of ours."""
    repeats_are_natural: bool = False
    """Whether a test row that training has too is only traffic that came again."""
    left_out: list[str] = field(default_factory=list)
    """Per fold, the class that was taken out of its training rows."""
    sampled: bool = False
    conflicts: int = 0
    """Feature vectors that had several classes."""
    test_rows_in_train: int = 0
    leaks: list[str] = field(default_factory=list)
    """One sentence for each evaluation rule that the split broke in fact."""
    notes: list[str] = field(default_factory=list)
    train_fingerprint: str = ""
    test_fingerprint: str = ""

    def drop(self, reason: str, rows: int) -> None:
        if rows:
            self.dropped[reason] = self.dropped.get(reason, 0) + rows

    @property
    def leak_free(self) -> bool:
        return not self.leaks

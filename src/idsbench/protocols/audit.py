"""What a split did to the rows, and whether its scores can be trusted."""

from dataclasses import dataclass, field


@dataclass
class SplitAudit:
    description: str = ""
    features: list[str] = field(default_factory=list)
    columns_left_out: dict[str, str] = field(default_factory=dict)
    dropped: dict[str, int] = field(default_factory=dict)
    """Rows by reason."""
    test_rows_in_train: int = 0
    leaks: list[str] = field(default_factory=list)
    """One sentence for each evaluation rule that the split broke in fact."""
    notes: list[str] = field(default_factory=list)
    train_fingerprint: str = ""
    test_fingerprint: str = ""

    @property
    def leak_free(self) -> bool:
        return not self.leaks

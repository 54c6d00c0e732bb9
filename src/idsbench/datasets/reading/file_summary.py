"""What the cache knows about a file without reading its rows."""

from dataclasses import dataclass

LABEL = "\x1flabel"
"""The cache's one column for all label columns."""
LABEL_JOIN = "\x1f"
PLACE = "\x1fplace"
"""The column of flows to predict that numbers them as their file does."""
MAX_DISTINCT_TEXTS = 100_000
CUT_LINE = "cut last line"


def file_columns(cached: list[str]) -> list[str]:
    """The cache's columns without those that it adds, which come last."""
    return cached[: cached.index(LABEL)]


@dataclass(frozen=True)
class Summary:
    layout: str
    columns: list[str]
    unknown_columns: list[str]
    vocabularies: dict[str, list[str]]
    """The values that each text column's codes index."""
    labels: dict[str, int]
    """Rows by label, in the order of their codes. LABEL_JOIN parts the label columns."""
    open_label: str | None
    """The last row's label, if the file ends with it and may have been cut there."""
    dropped: dict[str, int]
    first_row: dict[str, float]
    row_sum: int
    """The rows' hashes added up: the same in any order, and additive over files."""
    digest: str

    @property
    def rows(self) -> int:
        return sum(self.labels.values())

"""What a matrix remembers of the data that it was made from."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pycore.exact import Exact


class ScoreTable(NamedTuple):
    """Every case's scores, grouped by its actual class."""

    # The score columns' names or, with `per_class`, the class that each column scores.
    columns: tuple[str, ...]
    # For each actual class, one sequence per column. Position n in each is the same case.
    by_class: Mapping[str, tuple[Sequence[float], ...]]
    per_class: bool = False
    # For each actual class, its cases' weights or frequencies; None when each counts once.
    weights: Mapping[str, Sequence[Exact]] | None = None
    # A case is predicted positive from this score up; None when a column held the predictions.
    threshold: float | None = None


class Origin(NamedTuple):
    # What was assumed or left out, as sentences.
    notes: tuple[str, ...] = ()
    # The number of rows left out.
    skipped: int = 0
    scores: ScoreTable | None = None

    @property
    def threshold(self) -> float | None:
        """None unless the predictions were made by cutting scores."""
        return self.scores.threshold if self.scores else None


UNKNOWN = Origin()

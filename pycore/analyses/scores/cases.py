"""A table of scores made ready for arithmetic: every weight a whole number above 0."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from math import lcm
from operator import mul
from typing import NamedTuple, TypeVar

from pycore.exact import Exact
from pycore.origin import ScoreTable
from pycore.work import Work, between, in_turn, steps

Term = TypeVar("Term", int, float)


class Cases(NamedTuple):
    """Scores in the order of the file."""

    scores: Sequence[float] = ()
    # None when each case counts once.
    weights: Sequence[int] | None = None

    def weighted(self, terms: Iterable[Term], part: slice) -> Iterable[Term]:
        """One term for each case in a part, times that case's weight."""
        return terms if self.weights is None else map(mul, terms, self.weights[part])


class ScoredCases(NamedTuple):
    table: ScoreTable
    # As in the table, but without the cases and classes that have no weight.
    by_class: Mapping[str, Sequence[Sequence[float]]]
    weights: Mapping[str, Sequence[int]] | None
    # What a weight of 1 became when all were made whole.
    unit: int = 1

    def of(self, label: str, column: int) -> Cases:
        if label not in self.by_class:
            return Cases()
        return Cases(self.by_class[label][column], self.weights[label] if self.weights else None)

    def other_than(self, label: str, column: int) -> Cases:
        others = [other for other in self.by_class if other != label]
        if len(others) == 1:
            return self.of(others[0], column)
        scores = array("d")
        weights: list[int] = []
        for other in others:
            scores.extend(self.by_class[other][column])
            weights += self.weights[other] if self.weights else ()
        return Cases(scores, weights or None)


def preparing(table: ScoreTable) -> Work[ScoredCases]:
    """Fractions are far too slow to add by the million, so weights are scaled to integers."""
    by_class = {label: columns for label, columns in table.by_class.items() if len(columns[0])}
    if table.weights is None:
        return ScoredCases(table, by_class, None)
    given = [table.weights[label] for label in by_class]
    unit = lcm(*(yield from between(0, 0.3, in_turn([_finding_unit(part) for part in given]))))
    scaled = yield from between(0.3, 1, in_turn([_scaling(part, unit) for part in given]))
    weights = dict(zip(by_class, scaled, strict=True))
    for label in [label for label in weights if 0 in weights[label]]:
        by_class[label] = tuple(
            array("d", compress(column, weights[label])) for column in by_class[label]
        )
        weights[label] = list(filter(None, weights[label]))
    kept = {label: by_class[label] for label in weights if weights[label]}
    return ScoredCases(table, kept, weights, unit)


def _finding_unit(weights: Sequence[Exact]) -> Work[int]:
    unit = 1
    for part, done in steps(len(weights)):
        unit = lcm(unit, *{weight.denominator for weight in weights[part]})
        yield done
    return unit


def _scaling(weights: Sequence[Exact], unit: int) -> Work[list[int]]:
    scaled: list[int] = []
    for part, done in steps(len(weights)):
        scaled += [weight.numerator * (unit // weight.denominator) for weight in weights[part]]
        yield done
    return scaled

"""ROC and precision-recall curves, with no more points than a figure can show."""

from itertools import pairwise
from typing import NamedTuple

from pycore.analyses.scores.ranking import Split

Point = tuple[float, float]

# A class with more distinct scores than this is sampled, which moves a curve by less than this
# share of an axis. Each point that is kept is exact.
_PARTS = 200


class Curves(NamedTuple):
    # (false positive rate, recall); empty unless both classes have cases.
    roc: tuple[Point, ...]
    # (recall, precision), in the steps that average precision sums; empty without positives.
    precision_recall: tuple[Point, ...]


def trace(split: Split) -> Curves:
    counts = _counts(split)
    positives, negatives = split.positives.total, split.negatives.total
    if not positives:
        return Curves((), ())
    roc = [(fp / negatives, tp / positives) for tp, fp in _corners(counts)] if negatives else []
    return Curves(tuple(roc), tuple(_stairs(counts, positives)))


def _counts(split: Split) -> list[tuple[int, int]]:
    """True and false positives just above and at each kept score, from the highest."""
    positives, negatives = split
    scores = {*positives.quantiles(_PARTS), *negatives.quantiles(_PARTS)}
    above = {(positives.above(score), negatives.above(score)) for score in scores}
    at_least = {(positives.at_least(score), negatives.at_least(score)) for score in scores}
    ordered = sorted(above | at_least)
    return _without_near_repeats(ordered, positives.total, negatives.total)


def _without_near_repeats(
    counts: list[tuple[int, int]], positives: int, negatives: int
) -> list[tuple[int, int]]:
    """Among many cases, the points just above and at a score cannot be told apart."""
    kept = counts[:2]
    for tp, fp in counts[2:-1]:
        last_tp, last_fp = kept[-1]
        if (tp - last_tp) * 10 * _PARTS > positives or (fp - last_fp) * 10 * _PARTS > negatives:
            kept.append((tp, fp))
    return kept + counts[2:][-1:]


def _corners(counts: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Without the points in the middle of a level or upright stretch."""
    turns = [
        point
        for before, point, after in zip(counts, counts[1:], counts[2:], strict=False)
        if before[0] != after[0] and before[1] != after[1]
    ]
    return [counts[0], *turns, counts[-1]]


def _stairs(counts: list[tuple[int, int]], positives: int) -> list[Point]:
    """Each precision holds back to the recall before it, so that every threshold is on the line."""
    points: list[Point] = []
    for (before, _), (tp, fp) in pairwise(counts):
        recall, precision = tp / positives, tp / (tp + fp)
        if tp > before:
            points.append((before / positives, precision))
        elif len(points) > 1 and points[-2][0] == recall:
            points.pop()
        points.append((recall, precision))
    return points

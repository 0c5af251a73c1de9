"""The threshold that does best on these cases. Of several that do equally well, the highest.

Only a positive case's score need be tried: any other threshold can rise to the next such score,
losing no true positive. For cost there is one more, above every score.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import floor, inf, nextafter

from pycore.analyses.scores.ranking import Split, meetings
from pycore.exact import Exact
from pycore.work import Work

# Given the true and false positives at many thresholds: the greatest merit, and its last position.
Judge = Callable[[list[int], list[int]], tuple[Exact, int]]


def best_for_f1(split: Split) -> Work[float]:
    positives = split.positives.total

    def judge(tps: list[int], fps: list[int]) -> tuple[Exact, int]:
        # Rounding keeps order, so the exact best is among those that are best as floats.
        halves = [tp / (tp + fp + positives) for tp, fp in zip(tps, fps, strict=True)]
        return max(
            (Fraction(tps[index], tps[index] + fps[index] + positives), index)
            for index in _positions_of(max(halves), halves)
        )

    return (yield from _searching(split, judge))[1]


def best_for_youden(split: Split) -> Work[float]:
    judge = _net_gain(per_tp=split.negatives.total, per_fp=split.positives.total)
    return (yield from _searching(split, judge))[1]


def best_for_cost(split: Split, *, per_fp: Exact, per_fn: Exact) -> Work[float]:
    """Merit is what is saved against predicting no case positive."""
    judge = _net_gain(
        per_tp=per_fn.numerator * per_fp.denominator, per_fp=per_fp.numerator * per_fn.denominator
    )
    saving, threshold = yield from _searching(split, judge)
    highest = split.highest
    return threshold if saving > 0 else max(floor(highest) + 1.0, nextafter(highest, inf))


def _net_gain(*, per_tp: int, per_fp: int) -> Judge:
    def judge(tps: list[int], fps: list[int]) -> tuple[Exact, int]:
        gains = [per_tp * tp - per_fp * fp for tp, fp in zip(tps, fps, strict=True)]
        best = max(gains)
        return best, max(_positions_of(best, gains))

    return judge


def _positions_of(wanted: float, values: list[int] | list[float]) -> Iterator[int]:
    return (index for index, value in enumerate(values) if value == wanted)


def _searching(split: Split, judge: Judge) -> Work[tuple[Exact | float, float]]:
    positives, negatives = split.positives.total, split.negatives.total
    best: tuple[Exact | float, float] = -inf, -inf
    for part, beaten, _, done in meetings(*split):
        tps = [positives - missed for missed in split.positives.below[part]]
        merit, index = judge(tps, [negatives - cleared for cleared in beaten])
        best = max(best, (merit, split.positives.scores[part.start + index]))
        yield done
    return best

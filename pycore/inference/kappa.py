"""The variance of plain and weighted kappa, by Fleiss, Cohen and Everitt (1969)."""

from collections.abc import Sequence
from operator import mul

from pycore.formula import terms
from pycore.formula.counts import Counts, reach
from pycore.formula.off_diagonal import dot


def kappa_variance(counts: Counts, power: int) -> float:
    """For the disagreement d = |i − j| ** power between two unlike classes; 0 gives plain kappa.

    With O the observed disagreement and E that of every actual class paired with every prediction,
    a case in cell (i, j) moves kappa in proportion to E·d − O·(uᵢ + vⱼ). Here u and v are a row's
    and a column's share of E. The square of that is summed in integers, so that no digit is lost.
    """
    total, actual, predicted = counts.total, counts.actual, counts.predicted
    if power:
        u, v = reach(predicted, power), reach(actual, power)
        observed, squares, mixed = _weighted_moments(counts, power, u, v)
    else:
        u, v = [total - count for count in predicted], [total - count for count in actual]
        observed = squares = total - sum(counts.diagonal)
        mixed = dot(u, counts[terms.FN]) + dot(v, counts[terms.FP])
    expected = dot(u, actual)
    crossed = counts.errors.crossed(u, v) + dot(counts.diagonal, map(mul, u, v))
    shares = dot(actual, map(mul, u, u)) + dot(predicted, map(mul, v, v)) + 2 * crossed
    spread = expected**2 * squares - 2 * expected * observed * mixed + observed**2 * shares
    return total * (total * spread - (observed * expected) ** 2) / expected**4


def _weighted_moments(
    counts: Counts, power: int, u: Sequence[int], v: Sequence[int]
) -> tuple[int, int, int]:
    """The sums over the cases of d, of d² and of d·(uᵢ + vⱼ)."""
    weights = [distance**power for distance in counts[terms.DISTANCE]]
    costs = list(map(mul, weights, counts[terms.AT_DISTANCE]))
    ramp = [*reversed(weights), 0, *weights]
    mixed = 0
    for index, (row, pick) in enumerate(counts.errors.rows):
        row_costs = list(map(mul, row, pick(ramp[len(weights) - index :])))
        mixed += u[index] * sum(row_costs) + dot(row_costs, pick(v))
    return sum(costs), dot(costs, weights), mixed

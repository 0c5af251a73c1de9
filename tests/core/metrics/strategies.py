"""Made-up matrices, with many zeros and counts of very unlike size."""

from fractions import Fraction

from hypothesis import strategies as st

from pycore import ConfusionMatrix
from pycore.metrics import OVERALL, PER_CLASS
from pycore.metrics.averages import KINDS

small = st.just(0) | st.integers(0, 60)
whole = small | small | st.integers(0, 10**18)
weights = small | st.builds(
    lambda n, e: Fraction(n, 10**e), st.integers(0, 10**4), st.integers(0, 12)
)


def tables(cells=whole, largest=5):
    def square(size):
        row = st.lists(cells, min_size=size, max_size=size)
        return st.lists(row, min_size=size, max_size=size)

    return st.integers(2, largest).flatmap(square).filter(lambda rows: any(map(any, rows)))


matrices = st.builds(ConfusionMatrix, tables(small) | tables(whole) | tables(weights))


def every_value(evaluation, classes=None):
    yield from map(evaluation.overall, OVERALL)
    for id, metric in PER_CLASS.items():
        for index in classes or range(evaluation.matrix.size):
            yield evaluation.per_class(id, index)
        if metric.averageable:
            yield from (evaluation.average(kind, id) for kind in KINDS)

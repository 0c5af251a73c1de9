"""The same counts give the same result, or the same doubt, in every form that they can take."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import InputError
from pycore.data.questions import QuestionError
from pycore.matrix import ConfusionMatrix, CountedMatrix
from pycore.reading import Choices, read_text

CLASSES = [("ash", "elm"), ("0", "1"), ("no", "yes"), ("1", "2", "3"), ("cat", "dog", "fox")]
ODD_LABELS = ["NA", "NULL", "None", "<NA>", "(blank)", "unknown", "error", "-100", "255", "oak"]
RESPELT = {"ash": "Ash", "0": "0.0", "no": "NO", "1": "1.0", "cat": "Cat"}


def forms(table, mark=","):
    """A matrix, one row for each pair of classes, and one row for each case."""
    actual, predicted = (list(dict.fromkeys(side)) for side in zip(*table, strict=True))
    square = [[a, *(table.get((a, p), 0) for p in predicted)] for a in actual]
    long = [[*pair, count] for pair, count in table.items()]
    yield written([["actual", *predicted], *square], mark)
    yield written([["actual", "predicted", "n"], *long], mark)
    yield written([["actual", "predicted"], *Counter(table).elements()], mark)


def written(rows, mark):
    return "\n".join(mark.join(map(str, row)) for row in rows)


def outcome(text, choices=None):
    """The counts by pair of classes, or else what comes of each answer to the question."""
    choices = choices or Choices()
    try:
        data = read_text(text, choices).data
    except QuestionError as question:
        assert question.answers  # noqa: PT017
        return [outcome(text, choices.answered(answer.choices)) for answer in question.answers]
    matrix = data if isinstance(data, ConfusionMatrix) else CountedMatrix(data)
    return {(matrix.labels[a], matrix.labels[p]): count for a, p, count in matrix.cells()}


@st.composite
def tables(draw):
    names = draw(st.sampled_from(CLASSES))
    odd = draw(st.sampled_from([*ODD_LABELS, RESPELT[names[0]]]))
    table = {(a, p): draw(st.integers(1, 9)) + 20 * (a == p) for a in names for p in names}
    pairs = [(names[1], odd), (odd, names[1]), (odd, odd)]
    return table | dict.fromkeys(draw(st.sampled_from([pairs[:1], pairs[:2], pairs])), 2)


@given(tables())
def test_an_odd_label_is_judged_alike(table):
    matrix, long, cases = map(outcome, forms(table))
    assert matrix == long == cases


@given(st.sampled_from(CLASSES), st.data())
def test_totals_are_dropped_alike(names, data):
    table = {(a, p): data.draw(st.integers(1, 40)) for a in names for p in names}
    totals = Counter()
    for (a, p), count in table.items():
        totals.update({(a, "Total"): count, ("Total", p): count, ("Total", "Total"): count})
    matrix, long, _ = forms(table | totals)
    assert outcome(matrix) == outcome(long) == table


@pytest.mark.parametrize(("count", "value"), [("1,200", 1200), ("1 200", 1200), ("1.200", None)])
def test_a_count_is_spelt_alike(count, value):
    table = {("a", "a"): count, ("a", "b"): 15, ("b", "a"): 5, ("b", "b"): 35}
    texts = forms(table, "\t")
    for text in (next(texts), next(texts)):
        if value:
            assert outcome(text) == table | {("a", "a"): value}
        else:
            with pytest.raises(InputError, match="can be read two ways"):
                read_text(text)

"""Cases as consoles print them, through the same door as any other text."""

import pytest

from pycore import InputError
from pycore.reading import Choices, read_text
from tests.core.cases.helpers import notes

FRAMED = """\
+-----+----------+
|label|prediction|
+-----+----------+
|  cat|       cat|
|  cat|       dog|
|  dog|       dog|
+-----+----------+
"""
POLARS = """\
shape: (3, 2)
┌────────┬────────┐
│ y_true ┆ y_pred │
│ ---    ┆ ---    │
│ cat    ┆ cat    │
╞════════╪════════╡
│ cat    ┆ cat    │
│ cat    ┆ dog    │
│ dog    ┆ dog    │
└────────┴────────┘
"""
STATA = """\
     +--------------------+
     | actual   predicted |
     |--------------------|
  1. |    cat         cat |
  2. |    cat         dog |
  3. |    dog         dog |
     +--------------------+
"""
TIBBLE = """\
# A tibble: 3 × 2
  truth estimate
  <fct> <fct>
1 cat   cat
2 cat   dog
3 dog   dog
"""


@pytest.mark.parametrize("kind", [None, "cases"])
@pytest.mark.parametrize("text", [FRAMED, POLARS, STATA, TIBBLE], ids=lambda text: text[:9])
def test_rules_and_types_are_not_cases(text, kind):
    matrix = read_text(text, Choices(kind=kind)).matrix
    assert (matrix.counts, matrix.origin.skipped) == ([[1, 1], [0, 1]], 0)


@pytest.mark.parametrize(
    "text",
    [
        FRAMED + "only showing top 3 rows\n",
        TIBBLE + "# ℹ 497 more rows\n",
        "  y_true y_pred\n0 a a\n1 a b\n.. ... ...\n98 b b\n99 b b\n\n[100 rows x 2 columns]",
    ],
)
def test_a_shortened_printout_is_refused(text):
    with pytest.raises(InputError, match="shortened"):
        read_text(text)


def test_a_column_that_may_hold_counts_is_offered():
    reading = read_text("actual,predicted,patients\na,a,45\na,b,15\nb,a,5\nb,b,35")
    assert "“patients” was not used" in notes(reading)


def test_counts_of_an_empty_class_are_left_out():
    matrix = read_text("actual,predicted,n\na,a,45\na,b,15\nb,a,5\nb,b,35\n,a,2").matrix
    assert (matrix.counts, matrix.origin.skipped) == ([[45, 15], [5, 35]], 1)


def test_a_small_matrix_under_its_class_numbers_is_not_four_cases():
    matrix = read_text("1,2,3\n3,1,0\n0,2,1\n1,0,3").matrix
    assert matrix.counts == [[3, 1, 0], [0, 2, 1], [1, 0, 3]]

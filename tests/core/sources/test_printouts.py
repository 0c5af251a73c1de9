"""Cases as consoles print them, through the same door as any other text."""

import pandas as pd
import pytest

from pycore import InputError
from pycore.reading import Choices, read_text
from tests.core.sources.helpers import cells, matrix_of, read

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
PSQL = """\
 actual | predicted
--------+-----------
 cat    | cat
 cat    | dog
 dog    | dog
(3 rows)
"""
DUCKDB = """\
┌─────────┬─────────┐
│ y_true  │ y_pred  │
│ varchar │ varchar │
├─────────┼─────────┤
│ cat     │ cat     │
│ cat     │ dog     │
│ dog     │ dog     │
└─────────┴─────────┘
"""
WEKA = """\
=== Predictions on test data ===

    inst#     actual  predicted error prediction
        1      1:cat      1:cat       0.967
        2      1:cat      2:dog   +   0.8
        1      2:dog      2:dog       1
"""
WEKA_CSV = """\
inst#,actual,predicted,error,distribution,
1,1:cat,1:cat,,*0.9,0.1
2,1:cat,2:dog,+,0.2,*0.8
3,2:dog,2:dog,,0,*1
"""


@pytest.mark.parametrize("kind", [None, "cases"])
@pytest.mark.parametrize(
    "text", [FRAMED, POLARS, STATA, TIBBLE, PSQL, DUCKDB, WEKA, WEKA_CSV], ids=lambda text: text[:9]
)
def test_rules_and_types_are_not_cases(text, kind):
    matrix = matrix_of(read_text(text, Choices(kind=kind)))
    assert (matrix.labels, matrix.counts) == (("cat", "dog"), [[1, 1], [0, 1]])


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


def test_a_tibble_of_counts_is_no_matrix():
    text = "# A tibble: 4 × 3\n  actual predicted     n\n  <fct>  <fct>     <int>\n" + "".join(
        f"{row + 1} {row // 2}      {row % 2}         {count:>5}\n"
        for row, count in enumerate([21, 6, 3, 12])
    )
    assert matrix_of(read(text)).counts == [[21, 6], [3, 12]]


def test_weka_classes_that_were_cut_to_one_name_stay_apart():
    text = WEKA.replace("cat", "Iris-v").replace("dog", "Iris-v")
    assert matrix_of(read(text)).labels == ("1:Iris-v", "2:Iris-v")


def test_weka_predictions_for_two_sets_are_not_pooled():
    with pytest.raises(InputError, match="split"):
        read(WEKA.replace("test data", "training set") + WEKA)


@pytest.mark.parametrize("classes", [(0, 1), ("sea lion", "wolf")])
@pytest.mark.parametrize(
    "printed",
    [
        lambda frame: str(frame.value_counts()),
        lambda frame: str(frame.value_counts().sort_index()),
        lambda frame: frame.value_counts().to_string(),
        lambda frame: str(frame.groupby(["y_true", "y_pred"]).size()),
        lambda frame: str(frame.value_counts().reset_index()),
    ],
)
def test_counts_that_pandas_printed(printed, classes):
    first, second = classes
    wanted = {(first, first): 45, (first, second): 15, (second, first): 5, (second, second): 35}
    pairs = [pair for pair, count in wanted.items() for _ in range(count)]
    found = cells(read(printed(pd.DataFrame(pairs, columns=["y_true", "y_pred"]))))
    assert found == {(str(a), str(p)): count for (a, p), count in wanted.items()}


@pytest.mark.parametrize(
    "write", [str, pd.DataFrame.to_csv, pd.DataFrame.to_json, lambda f: f.T.to_csv()]
)
@pytest.mark.parametrize("labels", [[0, 1, 1], ["a", "b", "b"]])
def test_a_summary_from_describe_is_refused(write, labels):
    with pytest.raises(InputError, match="describe"):
        read(write(pd.DataFrame({"y_true": labels, "y_pred": labels[::-1]}).describe()))


@pytest.mark.parametrize("shape", [pd.Series.copy, pd.Series.to_frame])
def test_json_with_a_multiindex_is_counted_once_its_direction_is_given(shape):
    frame = pd.DataFrame({"y_true": [0, 1, 1, 1], "y_pred": [0, 1, 0, 0]})
    text = shape(frame.value_counts()).to_json()
    with pytest.raises(InputError, match="rows"):
        read(text)
    assert cells(read(text, rows="actual")) == {("0", "0"): 1, ("1", "0"): 2, ("1", "1"): 1}


@pytest.mark.parametrize(
    "text",
    [
        "   a b    a b\na 5 1  a 4 2\nb 2 7  b 1 8",
        "     cat dog      cat dog\ncat   50  10  cat  40  20\ndog    2   7  dog  11  18",
        "train           test\ncat 50 10   cat 40 20\ndog  2  7   dog 11 18",
    ],
)
def test_matrices_side_by_side_are_refused(text):
    with pytest.raises(InputError, match="side by side"):
        read(text)


@pytest.mark.parametrize("names", [("true", "pred"), ("Actual class", "Predicted class")], ids=str)
@pytest.mark.parametrize(
    "classes",
    [("Grade 1", "Grade 2"), ("Iris setosa", "Iris virginica"), ("cat", "guinea pig")],
    ids=str,
)
@pytest.mark.parametrize(
    "printed",
    [
        lambda frame: frame.to_string(),
        lambda frame: frame.to_string(index=False),
        lambda frame: frame.assign(when=pd.Timestamp("2024-01-01 10:00")).to_string(),
        lambda frame: str(frame.value_counts()),
        lambda frame: str(frame.value_counts().sort_index().to_frame()),
    ],
)
def test_printed_names_may_hold_spaces(printed, classes, names):
    first, second = classes
    wanted = {(first, first): 4, (first, second): 2, (second, first): 1, (second, second): 5}
    pairs = [pair for pair, count in wanted.items() for _ in range(count)]
    assert cells(read(printed(pd.DataFrame(pairs, columns=names)))) == wanted


def test_printed_cells_that_ran_together_lose_no_row():
    rows = "".join(f"{number:<2}  Water  Urban\n" for number in range(80))
    with pytest.raises(InputError, match="Line 82"):
        read(f"     true   pred\n{rows}80  Bare soil Bare soil\n")


def test_printed_cells_that_ran_together_are_no_sentence():
    table = "true  pred\n" + "Colitis  Colitis\nIBS: type C  Colitis\n" * 40
    with pytest.raises(InputError, match="Line 82"):
        read(f"{table}IBS: type C IBS: type C\n")
    assert read(f"{table}Half of them were right.\n").data.origin.skipped == 1

"""A matrix with more than one sensible reading gets a question, and each answer settles it."""

import pandas as pd
import pytest

from pycore import InputError
from pycore.data.questions import QuestionError
from pycore.reading import Choices, read_text

TWO, TURNED = [[45, 15], [5, 35]], [[45, 5], [15, 35]]
FRAME = pd.DataFrame(TWO, ["cat", "dog"], ["cat", "dog"])
UNSURE = ",Sick,Healthy\nPositive,45,5\nNegative,15,35\nIndeterminate,4,6"
WITH_UNSURE = [[45, 15, 4], [5, 35, 6], [0, 0, 0]]

# The text, and the counts that come of each answer in turn.
QUESTIONS = {
    "pandas json": (FRAME.to_json(), TURNED, TWO),
    "json by rows": (FRAME.to_json(orient="index"), TWO, TURNED),
    "json without zeros": (
        '{"a": {"b": 4}, "b": {"a": 5, "b": 3}}',
        [[0, 4], [5, 3]],
        [[3, 4], [5, 0]],
    ),
    "python dict": ("{0: {0: 45, 1: 15}, 1: {0: np.int64(5), 1: 35}}", TWO, TURNED),
    "series by pair": (FRAME.stack().to_json(), TWO, TURNED),
    "split series by pair": (FRAME.stack().to_json(orient="split"), TWO, TURNED),
    "a level over the columns": (pd.concat({"n": FRAME}, axis=1).to_json(), TURNED, TWO),
    "titles at odds": (",Actual,\nActual,a,b\na,45,15\nb,5,35", TWO, TURNED),
    "a margin at odds": ("actual,a,b,Precision\na,45,15,0.75\nb,5,35,0.875", TWO, TURNED),
    "two matrices": ("Train\n9 1\n1 9\n\nTest\n45 15\n5 35", TWO, [[9, 1], [1, 9]]),
    "two in json": (
        '{"train": [[9, 1], [1, 9]], "test": [[45, 15], [5, 35]]}',
        TWO,
        [[9, 1], [1, 9]],
    ),
    "a grid that ends in sums": (
        "45, 15, 60\n5, 35, 40\n50, 50, 100",
        TWO,
        [[45, 15, 60], [5, 35, 40], [50, 50, 100]],
    ),
    "class numbers around the counts": (
        "0 1 2\n1 45 15\n2 5 35",
        TWO,
        [[0, 1, 2], [1, 45, 15], [2, 5, 35]],
    ),
    "class numbers from 0": ("0,0,1\n0,45,15\n1,5,35", TWO, [[0, 0, 1], [0, 45, 15], [1, 5, 35]]),
    "sums with a slip": (
        "45 15 60\n5 35 41\n50 50 100",
        TWO,
        [[45, 15, 60], [5, 35, 41], [50, 50, 100]],
    ),
    "sums of few cases": (
        "3 1 4\n1 4 5\n4 5 9",
        [[3, 1], [1, 4]],
        [[3, 1, 4], [1, 4, 5], [4, 5, 9]],
    ),
    "an indeterminate row": (UNSURE, TWO, WITH_UNSURE),
    "an equivocal test": (
        ",Disease +,Disease -,Total\nTest +,45,5,50\nTest equivocal,4,6,10\nTest -,15,35,50\n"
        "Total,64,46,110",
        TWO,
        WITH_UNSURE,
    ),
    "abstentions": ("actual,a,b,abstain\na,45,15,4\nb,5,35,6", TWO, WITH_UNSURE),
    "failed calls": ("actual,a,b,error\na,45,15,4\nb,5,35,6", TWO, WITH_UNSURE),
    "a code for no data": (",1,2,255\n1,45,15,4\n2,5,35,6\n255,0,0,0", TWO, WITH_UNSURE),
    "class codes with gaps": (
        "0,10,20\n10,45,15\n20,5,35",
        TWO,
        [[0, 10, 20], [10, 45, 15], [20, 5, 35]],
    ),
    "NA among names": (",EU,US,NA\nEU,45,15,4\nUS,5,35,6\nNA,0,0,0", TWO, WITH_UNSURE),
    "padding": (
        "label,0,1\n0,45,15\n1,5,35\n-100,7,8",
        TWO,
        [[45, 15, 0], [5, 35, 0], [7, 8, 0]],
    ),
    "an unknown margin": (
        "actual,a,b,Pinta-ala\na,45,15,900\nb,5,35,100",
        TWO,
        [[45, 15, 900], [5, 35, 100], [0, 0, 0]],
    ),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_answer_settles_the_question(name):
    text, *expected = QUESTIONS[name]
    with pytest.raises(QuestionError) as question:
        read_text(text)
    answers = (Choices().answered(answer.choices) for answer in question.value.answers)
    assert [read_text(text, choices).data.counts for choices in answers] == expected


@pytest.mark.parametrize("line", ["Site Oslo", "Baseline CNN", "Cat Dog"])
def test_capitalised_words_over_bare_counts_may_be_a_caption(line):
    text = f"{line}\n45 15\n5 35"
    with pytest.raises(QuestionError, match="a caption") as question:
        read_text(text)
    answers = (Choices().answered(answer.choices) for answer in question.value.answers)
    labels = [list(read_text(text, choices).data.labels) for choices in answers]
    assert labels == [["Class 1", "Class 2"], line.split()]


def test_an_excluded_label_leaves_its_cases_by_actual_class():
    matrix = read_text(UNSURE, Choices(exclude=["indeterminate"])).data
    assert (matrix.labels, matrix.positive) == (("Sick", "Healthy"), "Sick")
    assert matrix.origin.excluded == {"Indeterminate": {"Sick": 4, "Healthy": 6}}


def test_any_class_can_be_excluded():
    matrix = read_text("actual,0,1,9\n0,5,1,2\n1,1,6,0\n9,3,1,7", Choices(exclude=["9"])).data
    assert (matrix.counts, matrix.positive) == ([[5, 1], [1, 6]], "1")
    assert matrix.origin.excluded == {"9": {"0": 2, "9": 11}}


@pytest.mark.parametrize(("label", "ordered"), [("4", True), ("2", False)])
def test_excluding_the_middle_of_a_scale_leaves_no_order(label, ordered):
    text = ",1,2,3,4\n1,9,1,0,0\n2,1,9,1,0\n3,0,1,9,1\n4,0,0,1,9"
    assert read_text(text, Choices(exclude=[label])).data.ordered == ordered


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "      pred\ntruth  a  b <NA>\n a    45 15    2\n b     5 35    0\n <NA>  0  0    0",
            "<NA>",
        ),
        ("actual\ta\tb\t(blank)\na\t45\t15\t2\nb\t5\t35\t", "(blank)"),
        ("actual,no,yes,NULL\nno,45,15,2\nyes,5,35,0", "NULL"),
    ],
)
def test_a_missing_value_is_no_class(text, label):
    matrix = read_text(text).data
    assert matrix.counts == TWO
    assert matrix.origin.excluded == {label: {matrix.labels[0]: 2}}


def test_a_pivot_table_may_leave_its_diagonal_empty():
    matrix = read_text("actual\ta\tb\tc\na\t\t2\t1\nb\t\t9\t\nc\t1\t\t7").data
    assert matrix.counts == [[0, 2, 1], [0, 9, 0], [1, 0, 7]]


@pytest.mark.parametrize("text", ["45 15\n5 35", ",a,b\na,45,15\nb,5,35", "TP=4 FP=1 FN=2 TN=3"])
@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("by", ["site"], "“by” needs one row per case"),
        ("where", {"split": ["test"]}, "“where” needs one row per case"),
        ("cluster", "patient", "“cluster” needs one row per case"),
        ("sheet", "test", "“sheet” needs a workbook"),
        ("table", "2", "no table “2”"),
        ("ignore", ["age"], "no row or column “age”"),
        ("exclude", ["zebra"], "no class “zebra”"),
    ],
)
def test_a_choice_that_does_not_apply_is_refused_by_name(text, field, value, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_text(text, Choices(kind="matrix", **{field: value}))
    assert refusal.value.field == field


def test_margins_that_stand_on_both_sides_are_no_class():
    text = """        predicted
true     cat dog -err.-
  cat     45  15     15
  dog      5  35      5
  -err.-   5  15     20"""
    matrix = read_text(text).data
    assert (matrix.labels, matrix.counts) == (("cat", "dog"), TWO)

"""Layouts beyond the sample files, and what is said about them."""

from fractions import Fraction
from unittest.mock import patch

import pytest

from pycore import InputError
from pycore.reading import Choices, read_text
from pycore.reading.matrix.documents import is_plainly_matrix
from pycore.reading.matrix.tables.page import Page
from tests.core.reading.layouts import BARE, FOUR_COUNTS, NAMED, TWO
from tests.core.reading.printouts import CAPTIONS, DIRECTIONS

LAYOUTS = BARE | NAMED | DIRECTIONS | CAPTIONS


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name):
    text, labels, counts, rows = LAYOUTS[name]
    reading = read_text(text)
    assert reading.data.counts == [[Fraction(str(count)) for count in row] for row in counts]
    assert (list(reading.data.labels) if reading.named else None) == labels
    assert reading.rows == (rows or "actual")
    is_noted = any("ows were taken as" in note for note in reading.data.origin.notes)
    assert (rows and reading.rows_known) or (is_noted and not reading.rows_known)


@pytest.mark.parametrize("text", FOUR_COUNTS)
def test_four_named_counts(text):
    matrix = read_text(text).data
    assert (matrix.counts, matrix.positive) == (TWO, "positive")


def test_the_line_under_the_box():
    text = "predicted,a,b,c,All\na,5,1,0,6\nb,1,6,2,9\nc,0,1,7,8"
    assert (
        read_text(text).data.origin.understood == "3 classes; rows were predictions; totals dropped"
    )
    assert read_text("5 1\n2 7").data.origin.understood == "2 classes; rows taken as actual classes"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("actual,a,b,c\na,5,1,0\nb,1,6,2", "“c” only predicted"),
        ("actual,a,b\na,5,1\nb,1,6\nc,2,2", "“c” never predicted"),
        (",a,b,Recall\na,3,1,0.75\nb,1,9,0.9", "“Recall” left out"),
        (",a,b\na,75%,25%\nb,10%,90%", "percentages, not counts"),
    ],
)
def test_doubts_are_shown(text, doubt):
    reading = read_text(text)
    assert doubt in reading.data.origin.understood
    assert reading.data.origin.notes


def test_an_unclear_direction_is_not_passed_off_as_known():
    reading = read_text("predicted a b\na 5 1\nb 2 7")
    assert (reading.rows, reading.rows_known) == ("predicted", False)
    assert "going by “predicted”" in reading.data.origin.notes[0]


def test_choices_override_the_text():
    text = "predicted,a,b\na,5,1\nb,2,7\n'Positive' Class : a"
    assert read_text(text).data.positive == "a"
    reading = read_text(text, Choices(rows="actual", positive="b", order=["b", "a"]))
    assert (reading.data.counts, reading.data.positive) == ([[7, 2], [1, 5]], "b")
    assert (reading.rows, reading.rows_known) == ("actual", True)


def test_paired_names_give_the_positive_class():
    assert read_text(NAMED["diagnostic table"][0]).data.positive == "Disease"


@pytest.mark.parametrize(
    ("names", "ordered"),
    [
        ("low,mid,high", True),
        ("high,low,mid", False),
        ("apple,Banana,cherry", False),
        ("Äcker,Gewässer,Wälder", False),
        ("c1,c2,c10", False),
        ("1,2,3", True),
        ("3,2,1", True),
        ("1,2,10", False),
        ("2,1,3", False),
        ("1,10,2", False),
        ("a,b", True),
    ],
)
def test_only_an_order_that_someone_chose_counts(names, ordered):
    labels = names.split(",")
    rows = [",".join([label, *["7"] * len(labels)]) for label in labels]
    text = "\n".join([f",{names}", *rows])
    assert read_text(text).data.ordered == ordered
    assert read_text(text, Choices(order=labels)).data.ordered


def test_an_accent_is_the_same_however_it_is_stored():
    text = ",e\u0301meu,cat\ne\u0301meu,5,1\ncat,2,7"
    assert read_text(text, Choices(positive="\xe9meu")).data.labels == ("\xe9meu", "cat")


def test_a_bare_matrix_is_in_order():
    assert read_text("5 1 0\n1 6 2\n0 1 7").data.ordered


def test_columns_are_matched_by_name_and_not_by_position():
    matrix = read_text(",b,a\na,1,9\nb,8,2").data
    assert Fraction(sum(matrix.diagonal), matrix.total) == Fraction(85, 100)


def test_a_bare_two_by_two_names_no_positive_class():
    reading = read_text("[[35  5]\n [15 45]]")
    assert (reading.data.positive, reading.named) == (None, False)


def test_no_digit_of_a_large_count_is_lost():
    assert read_text("[[2,4],[1,4000000000000001]]").data.counts[1][1] == 4 * 10**15 + 1


@pytest.mark.parametrize("text", ["0.75 0.25\n0.1 0.9", "75% 25%\n10% 90%"])
def test_shares_of_a_row_are_not_taken_for_cases(text):
    matrix = read_text(text).data
    assert matrix.row_normalised
    assert not matrix.whole_cases


def test_cases_do_not_pass_for_a_header_and_its_rows():
    text = "id,age,Histology,Prediction\n1,61,pos,pos\n2,61,neg,neg\n3,23,pos,pos\n4,82,neg,neg\n"
    assert not is_plainly_matrix(text + "5,71,neg,neg\n6,63,pos,pos\n7,42,neg,neg")


def test_a_list_of_names_and_numbers_takes_work_in_proportion_to_its_length():
    def cells_read(lines):
        text = "".join(f"img{line}.png,0.{line}\n" for line in range(lines))
        spy = patch.object(Page, "cell", autospec=True, side_effect=Page.cell)
        with spy as cell, pytest.raises(InputError):
            read_text(text, choices=Choices(kind="matrix"))
        return cell.call_count

    assert cells_read(400) < 2.5 * cells_read(200)

"""No row vanishes or shifts: each is read rightly, left out with a reason, or refused by line."""

import json

import pandas as pd
import pytest

from pycore import InputError
from tests.core.sources.helpers import cells, counts, matrix_of, notes, read

# Rows before and after the odd one: few, more than a sample, and more than a block.
each_length = pytest.mark.parametrize("length", [2, 400, 12_000])


def total(found):
    return matrix_of(found).total


@each_length
@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize("between", [0, 1, 5])
@pytest.mark.parametrize("quote", ['"', '"so'])
def test_quotes_as_tokens_swallow_no_rows(length, mark, between, quote):
    plain = ["Kim,PER,PER", "is,O,O"] * (length // 2)
    rows = ["token,gold,pred", *plain, f"{quote},O,O", *["Oslo,O,PER"] * between, '",O,O', *plain]
    found = cells(read("\n".join(rows).replace(",", mark)))
    expected = {("PER", "PER"): length, ("O", "O"): length + 2, ("O", "PER"): between}
    assert found == {pair: count for pair, count in expected.items() if count}


def test_a_quote_in_the_last_column_swallows_no_rows():
    text = 'y_true,y_pred,text\n1,1,fine\n0,0,ok\n1,0,"he said\n0,0,and left"\n1,1,end\n'
    assert total(read(text)) == 5


def test_a_quote_over_rows_of_several_widths_is_refused():
    text = 'text,y_true,y_pred\nfine,1,1\nok,0,0\n"he said,1,0\nwell, no,0,0\nyes,1,1\nend",0,0\n'
    with pytest.raises(InputError, match="line 4"):
        read(text)


@each_length
def test_quoted_text_may_hold_lines_and_separators(length):
    rows = '"Hi, you, there\nplease",pos,neg\n"a ""b"", c",neg,neg\nplain,pos,pos\n' * length
    assert counts(read("text,label,pred\n" + rows)) == [[length, 0], [length, length]]


@each_length
@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        ("id,y_pred,y_true,fold", "header"),
        ("y_true,y_pred", "header"),
        ("row,actual,predicted,fold", "header"),
        ("7,0,1", "3 cells"),
        ("7,0,1,1,0", "5 cells"),
        ("...,...,...,...", "shortened"),
    ],
)
def test_an_odd_row_is_refused_by_its_line(length, odd, cause):
    rows = "5,1,1,0\n6,0,0,1\n" * (length // 2)
    with pytest.raises(InputError, match=f"Line {length + 3:,}, .*{cause}"):
        read(f"Results\nid,y_true,y_pred,fold\n{rows}{odd}\n{rows}")


@each_length
@pytest.mark.parametrize(
    ("odd", "used", "left_out"),
    [
        ("text,y_true,y_pred,comment", 0, 1),
        (",,,", 0, 0),
        ("", 0, 0),
        ("Note: avoid,0,1,x", 1, 0),
        ("total,0,1,", 1, 0),
        ("# of items,0,1,", 1, 0),
        ("short,0,1", 1, 0),
        ("shorter,0", 0, 1),
        ("Source: made up", 0, 1),
    ],
)
@pytest.mark.parametrize("is_last", [True, False])
def test_a_row_is_data_if_it_can_be(length, odd, used, left_out, is_last):
    rows = "good,1,1,seen\nbad,0,0,\n" * (length // 2)
    found = read(f"text,y_true,y_pred,comment\n{rows}{odd}\n{rows * (not is_last)}")
    assert (total(found), found.data.origin.skipped) == (length * (2 - is_last) + used, left_out)


@pytest.mark.parametrize(
    "first", ["(none),(none)", "[cat],[fox]", "-,-", "--,--", "<unk>,<unk>", "date,date"]
)
def test_a_first_row_is_no_underline_if_it_can_be_data(first):
    text = f"y_true,y_pred\n{first}\ncat,dog\ndog,dog\ncat,cat\n"
    assert total(read(text, multilabel="no", keep=["-", "--"])) == 4


def test_a_class_called_total_is_no_totals_row():
    rows = "partial,0.2\n" * 400 + "total,0.9\n" * 3
    assert total(read("actual,prob_total\n" + rows)) == 403


@each_length
def test_a_bare_na_is_missing_where_labels_are_quoted(length):
    rows = '1,"NA","NA"\n2,"EU","NA"\n' * (length // 2)
    found = read(f'"id","truth","pred"\n{rows}3,NA,"EU"\n{rows}')
    assert cells(found) == {("NA", "NA"): length, ("EU", "NA"): length}
    assert found.data.origin.skipped == 1


@each_length
@pytest.mark.parametrize(
    "wrap", ["\n".join, lambda r: f"[{','.join(r)}]", lambda r: f'{{"r":[{",".join(r)}]}}']
)
def test_a_key_that_first_appears_late_is_a_column(length, wrap):
    early = [json.dumps({"y_true": n % 2, "y_pred": n % 2}) for n in range(length // 2 + 2)]
    late = json.dumps({"y_true": 0, "y_pred": 1, "site": "B"})
    assert "“site”" in notes(read(wrap([*early, late])))


@each_length
def test_rows_of_empty_cells_are_told_from_blank_lines(length):
    rows = "a,a\nb,a\n" * (length // 2)
    assert read(f'y_true,y_pred\n{rows},\n\n"",""\n{rows},\n\n').source.empty_rows == 3


@each_length
@pytest.mark.parametrize("header", ["actual,predicted", "Y_PRED,Y_TRUE", "pred,label"])
def test_a_second_header_in_other_words_is_no_class(length, header):
    rows = "cat,cat\ndog,cat\n" * (length // 2)
    with pytest.raises(InputError, match=f"Line {length + 2:,}, .*header"):
        read(f"y_true,y_pred\n{rows}{header}\n{rows}")


def test_a_row_of_means_is_left_out():
    found = read("name,y_true,y_pred\nAl,1,1\nBo,0,0\nCy,1,0\nMean,0.67,0.33\n")
    assert (total(found), found.data.origin.skipped) == (3, 1)


@pytest.mark.parametrize(
    ("write", "second"),
    [
        (lambda a, b: a.to_html() + b.to_html(), "Table 2"),
        (lambda a, b: json.dumps({"train": a.to_dict("list"), "test": b.to_dict("list")}), "test"),
        (lambda a, b: json.dumps({"a": a.to_dict("records"), "b": b.to_dict("list")}), "b"),
        (
            lambda a, b: (
                f'{{"a": {a.to_json(orient="records")}, "b": {b.to_json(orient="records")}}}'
            ),
            "b",
        ),
    ],
)
def test_several_tables_of_cases_are_a_question(write, second):
    frame = pd.DataFrame({"y_true": list("aabb"), "y_pred": list("abba")})
    text = write(frame, frame[:3])
    with pytest.raises(InputError, match="Which one"):
        read(text)
    assert total(read(text, sheet=second)) == 3


def test_classes_that_are_letters_are_no_second_header():
    rows = "a,b\nb,b\na,a\n" * 200
    assert total(read(f"y_true,y_pred\n{rows}p,y\np,p\ny,y\n{rows}")) == 1203

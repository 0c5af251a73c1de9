"""Input that cannot be read is refused with its cause."""

import io
from unittest.mock import patch

import pytest

import pycore
from pycore import InputError
from pycore.reading import Choices, read_text

MATRIX = Choices(kind="matrix")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n ", "empty"),
        ("hello", "No matrix"),
        ("5", "No matrix"),
        ("  a  b  c\n  3  3  1\n  0  2  1\n  0  0  oops", "2 rows and 3 columns"),
        ("  a b\na 7 1\nb 1 8\nc 0 1\n\n  c\na 2\nb ?x\nc 9", "Row 2 (“b”) has 2 values"),
        (",a,b,c,All\na,5,2,2,9\nb,3,1,9,\nc,3,0,4,7\nAll,11,7,7,25", "add up to"),
        ("4,1\n1,7,3", "Row 2 has 3 values"),
        ("    cat dog\ncat  45  15\ndog  <5  35", "“dog <5” starts with a class's name"),
        ("a b c\na 7 1 0\nb 1 8 2\nc 3 1 O", "“c 3 1 O” starts with a class's name"),
        ("actual,b,Total\nb,8,8\nTotal,8,8", "at least two classes"),
        (",a,b\na,5,1\nb,x,x", "“x” is not a number"),
        ("   a  b\na  5  1\n   2  7", "Row 2 (“2”) has 1 value"),
        ("cat:\n  cat: 50\n  dog: 13\ndog:\n  cat: 4\n  dog: 40", "No matrix"),
        (",a,b,,,a,b\na,5,1,,a,4,2\nb,2,7,,b,1,8", "side by side"),
        ("5, 3", "1 row and 2 columns"),
        ("5, 3\n2", "Row 2 has 1 value"),
        ("5\n3, 2\n1, 7", "Row 1 has 1 value"),
        ("5, 3\n2, 7\n4", "Row 3 has 1 value"),
        ("5, 3, 1\n2, 7\n4, 1", "Row 1 has 3 values"),
        ("5, 3\n2, ", "Row 2, column 2: The cell is empty"),
        ("5, 3\n2, x", "“x” is not a number"),
        ("4O, 3\n2, 7", "“4O” is not a number"),
        ("5 3 1\n2 x 1\n1 1 9", "“x” is not a number"),
        ("5 3 1\nx 7 1\n1 1 9", "“x” is not a number"),
        ("5, 3\n2, 1e999999999", "exponent"),
        ("5, 3\n2, 1e-99", "Row 2, column 2: The exponent"),
        ("5, 3\n2, 1000000000000000001", "Row 2, column 2: A count can be at most"),
        ("5, 3\n2, " + "1" * 5000, "40 characters"),
        ("[[5, 3], [2, 7]", "do not close"),
        ("[[5, 3, 1], [2, 7, 1], [1, 1", "do not close"),
        ("[[[5, 3], [2, 7]], [[1, 2], [3, 4]]]", "several matrices"),
        ("1.234\t56\n7\t2.345", "“1.234” can be read two ways"),
        (";a;b\na;1,234;56\nb;7;8", "“1,234” can be read two ways"),
        ("1,5\t2.5\n3\t4", "different ways"),
        (",a,b\na,75%,25%\nb,3,9", "mixes percentages"),
        ("1.0e+03 *\n\n 1.2345 0.0020\n 0.0035 0.9000", "mat2str"),
        (",cat,dgo\ncat,5,3\ndog,2,7", "only the rows have “dog”"),
        (",x,y\ncat,5,3\ndog,2,7", "names do not match"),
        (",1,2,3\n0,9,1,1\n1,1,9,1\n2,1,1,9", "names do not match"),
        (",0,1\nyes,5,3\nno,2,7", "names do not match"),
        (",a,b\na,5,3\nb,2", "Row 2 (“b”) has 1 value"),
        (",a,b\na,5,3,1\nb,2,7", "Row 1 (“a”) has 3 values"),
        (",a,b\na,5,3,1\nb,2,7,1", "Row 1 (“a”) has 3 values"),
        (",a,b,c\na,5,3,1\n,2,7,1\nc,1,1,9", "Row 2 has counts but no class name"),
        (",a,b,Total\na,5,3,8\nb,2,7,10", "row “b” is 10, but its cells add up to 9"),
        (",a,b,All\na,5,3,9\nb,2,7,10\nAll,8,11,19", "add up to"),
        ("  a b error\na 5 7 3 0.4\nb 2 7 0.2", "Row 2 (“b”) has 3 values"),
        (",0,1\ncat,5,3\ndog,x,7", "“x” is not a number"),
        (",a,b\na,NaN,3\nb,2,7", "“NaN” is not a count"),
        (",a,b\na,0.5,0.5\nb,nan,nan", "“nan” is not a count"),
        (f",{'x' * 201},b\n{'x' * 201},5,3\nb,2,7", "200 characters"),
        (",y_true,a,b\na,1,5,3\nb,7,2,7", "“y_true” stands where a class would"),
        ("TP,20,15\nFP,5,6\nFN,6,5\nTN,15,20", "several sets"),
        (",a,b,c\na,,0,1\nb,0,40,2\nc,3,0,50", "on the diagonal: The cell is empty"),
        ("\ta\tb\na\t5\t3\nb\t2\t", "Row “b”, column “b”, on the diagonal"),
        ("  a b c\na - 1 2\nb 3 - 1\nc 1 1 -", "on the diagonal"),
        ("5\t0\t1\n2\t\t1\n1\t1\t9", "Row 2, column 2, on the diagonal"),
        (",a,b\na,5,#REF!\nb,2,7", "“#REF!” is not a count"),
        (
            'Class,"a","b"\nACC,0.8,0.8\nAUCI,Good,Good\nFN,1,2\nFP,2,1\nTN,6,5\nTP,5,6',
            "statistics",
        ),
        (",a,b,c,d\ncount,9,9,9,9\nmean,1,2,3,4\nmin,0,1,1,2\nmax,3,4,5,6", "describe()"),
        ("""{"a": {"('x', 'a')": 1, "('y', 'a')": 2}, "b": {"('x', 'a')": 3}}""", "MultiIndex"),
        ("TP=45 FP=5 FN=15", "Give TN too"),
        ("TP=45 FP=-5 FN=15 TN=35", "FP: A count cannot be negative"),
        ("TP=45 FP=5 FN=15 TN=35\nTP=40 FP=9 FN=20 TN=31", "one count for each"),
        ("TP,FP,FN,TN\n1,2,3,4\n5,6,7,8\n1,3,5,7\n2,4,6,9", "several sets"),
        ('{"labels": ["a", "b", "c"], "matrix": [[5, 3], [2, 7]]}', "3 names"),
        ('{"a": {"a": 5, "b": 3}, "a": {"a": 2, "b": 7}}', "given twice"),
        ('{"matrix": [[5, 3], [2, 7]], "labels": ["a"', "cut short"),
        ("<table><tr><td>5<td>3<tr><td>2<td>7", "cut short"),
        ("<table><tr><![x[", "damaged"),
    ],
    ids=lambda value: value[:40],
)
def test_text(text, cause):
    with pytest.raises(InputError) as refusal:
        read_text(text, MATRIX)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"GIF89a", "image"),
        (b'<?xml version="1.0"?>\n<svg width="1">', "SVG"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"\x80\x04\x95", "pickle"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\x7fELF\0\0", "not text"),
        (b"\xff\xfe1\0\x00\xd8", "not text"),
    ],
)
def test_other_kinds_of_file_are_named(start, kind):
    with pytest.raises(InputError, match=kind):
        pycore.read(io.BytesIO(start))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "[" * 100_000, "20 levels"),
        (lambda: '{"a":' * 100_000, "20 levels"),
        (lambda: '{"a":' * 21 + "1" + "}" * 21, "20 levels"),
        (lambda: "<table><tr><td>" * 21, "20 levels"),
        (lambda: ("Words upon words. " * 1000 + "\n") * 500, "5 million letters"),
        (lambda: "1," * 600_000, "1 MB"),
        (lambda: "1,2,3\n" * 100_001, "100,000 lines"),
        (lambda: ("1," * 5000 + "1\n") * 2, "5,000"),
        (lambda: "<table><tr>" + "<td colspan=9999>" * 9, "5,000"),
        (lambda: "<html>" + "<p>" * 300_000, "200,000 tags"),
        (lambda: "1 & 2 \\\\\n" + "\\textbf{x}\n" * 100_000, "1 MB"),
        (lambda: "1 & 2 \\\\\n" + "\\begin{array}" * 100_001, "100,000 lines"),
    ],
)
def test_limits(make, limit):
    with pytest.raises(InputError, match=limit):
        read_text(make(), MATRIX)


def test_running_out_of_memory_is_a_refusal():
    exhausted = patch("pycore.reading.matrix.documents.matrix_in_text", side_effect=MemoryError)
    with exhausted, pytest.raises(InputError, match="more memory"):
        read_text(",a,b\na,5,1\nb,2,7")


def test_files_that_cannot_be_opened(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        pycore.read(tmp_path / "missing.csv")
    with pytest.raises(InputError, match="cannot be read"):
        pycore.read(tmp_path)
    with pytest.raises(InputError, match="opened as text"):
        pycore.read(io.StringIO("5 3\n2 7"))


def test_rows_must_be_actual_or_predicted():
    with pytest.raises(InputError, match="actual or predicted") as refusal:
        read_text("5 3\n2 7", Choices(rows="columns"))
    assert refusal.value.field == "rows"

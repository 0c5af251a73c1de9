"""CSV and xlsx, read back without our own readers."""

import csv
import tempfile
from io import BytesIO, StringIO
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pytest

from pycore.report.writers import write, xlsx
from tests.core.exports.samples import (
    BINARY,
    CAUSE,
    FOREIGN_NAMES,
    MARKUP_NAMES,
    banded,
    named,
    report_of,
)

SHEET = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def csv_rows(report):
    return list(csv.reader(StringIO(write(report, "csv").decode("utf-8-sig"), newline="")))


def row_of(rows, heading):
    return next(row for row in rows if row and row[0] == heading)


def test_csv_has_a_byte_order_mark_and_the_matrix_with_totals():
    assert write(report_of(BINARY), "csv").startswith(b"\xef\xbb\xbfConfusion Matrix Calculator,")
    assert csv_rows(report_of(BINARY))[1:10] == [
        ["Format version", "1"],
        ["Positive class", "sick"],
        ["Classes are in order", "yes"],
        ["Counts are weights", "no"],
        [],
        ["Actual \\ Predicted", "sick", "well", "Total"],
        ["sick", "45", "15", "60"],
        ["well", "5", "35", "40"],
        ["Total", "50", "50", "100"],
    ]


def test_csv_values_are_unrounded_numbers_or_have_a_cause():
    rows = csv_rows(report_of(BINARY))
    assert row_of(rows, "Recall")[1:6] == [repr(2 / 3), "0.5512345678901234", "0.75", "40", "60"]
    assert row_of(rows, "Precision")[1:] == ["Not defined", "", "", "", "", CAUSE]
    assert row_of(rows, "Kappa")[1:4] == ["-0.25", "", ""]
    assert row_of(rows, "Kappa")[-1] == "Over 2 of 3. No interval. The estimated variance is 0."


def test_a_table_in_csv_has_columns_for_intervals_and_notes():
    rows = csv_rows(report_of(BINARY))
    header = row_of(rows, "Class")
    sick = dict(zip(header, rows[rows.index(header) + 1], strict=True))
    assert (sick["Recall, 95% high"], sick["Change"]) == ("0.75", "-3")
    assert f"Precision: {CAUSE}" in sick["Note"]


@pytest.mark.parametrize(
    "name",
    [
        "=SUM(A1)",
        "+a",
        "-a",
        "@a",
        "＝a",
        "1.0",
        "007",
        "1/2",
        "1e5",
        "50%",
        "true",
        "SEPT2",
        "#N/A",
    ],
)
def test_csv_guards_what_a_spreadsheet_would_run_or_convert(name):
    fields = {field for row in csv_rows(named([name, "b"])) for field in row}
    assert f"'{name}" in fields
    assert name not in fields


@pytest.mark.parametrize("name", ["\t=a", "\r=a", " =a", "a;=b", "a\n=b"])
def test_no_formula_hides_behind_a_separator(name):
    text = write(named([name, "b"]), "csv").decode()
    assert not any(f"{separator}=" in text for separator in ',;\t\r\n"')


def test_csv_leaves_ordinary_names_alone():
    names = ["Class 1", "0", "-1", "12", "May", 'a, "b"', "5 stars", *FOREIGN_NAMES]
    assert row_of(csv_rows(named(names)), "Actual \\ Predicted")[1:-1] == names


def test_a_large_sparse_matrix_is_listed_cell_by_cell():
    rows = csv_rows(report_of(banded(300)))
    start = rows.index(["Actual", "Predicted", "Count"])
    assert rows[start + 1 : start + 3] == [
        ["Class 1", "Class 1", "10"],
        ["Class 1", "Class 2", "1"],
    ]
    assert rows[start + 601] == []


def test_xlsx_holds_real_numbers_in_the_report_s_formats():
    workbook = openpyxl.load_workbook(BytesIO(write(report_of(BINARY), "xlsx")))
    assert workbook.sheetnames == ["Summary", "Classes"]
    rows = {row[0].value: row for row in workbook["Summary"].iter_rows()}
    assert [cell.value for cell in rows["sick"][:4]] == ["sick", 45, 15, 60]
    recall, kappa = rows["Recall"][1], rows["Kappa"][1]
    assert (recall.value, recall.number_format) == (pytest.approx(2 / 3, rel=1e-15), "0.00%")
    assert (kappa.value, kappa.number_format) == (-0.25, "0.0000")
    assert rows["Precision"][6].value == CAUSE
    assert workbook["Summary"].column_dimensions["A"].width > len("Confusion Matrix Calculator")


def test_a_cancelled_workbook_leaves_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    work = xlsx.writing(report_of(BINARY))
    next(work)
    assert list(tmp_path.iterdir())
    work.close()
    assert not list(tmp_path.iterdir())


def test_names_in_xlsx_are_never_formulas_or_errors():
    names = [*MARKUP_NAMES, *FOREIGN_NAMES, "#N/A", "1.0", "TRUE"]
    archive = ZipFile(BytesIO(write(named([*names, "a\x00\x1b"]), "xlsx")))
    parts = [
        ElementTree.fromstring(archive.read(name))
        for name in archive.namelist()
        if name.endswith(".xml")
    ]
    cells = [cell for part in parts for cell in part.iter(f"{SHEET}c")]
    assert {cell.get("t") for cell in cells} == {"n", "inlineStr"}
    assert not any(cell.find(f"{SHEET}f") is not None for cell in cells)
    assert {"".join(cell.itertext()) for cell in cells} >= {*names, "'a\\u0000\\u001b"}

import re
import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from pycore.report.model import Paragraph, Section, ValueList
from pycore.report.writers import UndrawableTextError, write
from tests.core.exports.samples import BINARY, CAUSE, MARKUP_NAMES, banded, named, report_of, values


def opened(report):
    return PdfReader(BytesIO(write(report, "pdf")))


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def test_the_text_can_be_selected_and_the_font_is_embedded():
    pdf = opened(report_of(BINARY))
    text = " ".join(texts(pdf))
    for expected in ["It finds “sick”.", "sick 45 15 60", "55.12% to 75.00%", "−0.2500", CAUSE]:
        assert expected in text
    assert pdf.metadata.title == "A made-up report"
    assert [entry.title for entry in pdf.outline][:3] == ["Key results", "Notes", "Matrix"]
    for font in pdf.pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_names_are_drawn_as_they_are():
    names = [*MARKUP_NAMES, "Ελληνικά", "Кошка", "Tiếng Việt", "≥5", "**b**"]
    text = "".join(texts(opened(named([*names, "cafe\u0301"])))).replace(" ", "")
    assert all(name.replace(" ", "") in text for name in [*names, "café"])


@pytest.mark.parametrize("name", ["猫", "שלום", "قطة", "बिल्ली", "🙂", "q\u0301"])
def test_a_name_that_cannot_be_drawn_is_refused(name):
    with pytest.raises(UndrawableTextError, match=f"{name}.*HTML"):
        write(named([name, "b"]), "pdf")


def test_other_text_that_cannot_be_drawn_is_refused_too():
    with pytest.raises(UndrawableTextError, match="列"):
        write(report_of(BINARY)._replace(notes=["The column 列 was not used."]), "pdf")


def test_wide_and_long_tables_are_split_over_numbered_pages():
    pdf = opened(report_of(banded(40)))
    pages = texts(pdf)
    for number, text in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in text
    by_class = [text for text in pages if re.search(r"Class \d+ 66.67%", text)]
    assert len(by_class) > 1
    assert all("Class Recall Precision Kappa Change" in text for text in by_class)
    totals = re.findall(r"Total ((?:[\d,]+ )+)", " ".join(pages))
    assert len(totals) > 1
    assert "".join(totals).split() == [*map(str, range(11, 51)), "1,220"]
    assert not any(page.images for page in pdf.pages), "figures are vectors"


def test_nothing_runs_off_the_page():
    pdf = opened(named([f"{'W' * 190}{number}" for number in range(7)]))
    places = [
        (float(x), float(y))
        for page in pdf.pages
        for x, y in re.findall(rb"BT (\S+) (\S+) Td", page.get_contents().get_data())
    ]
    assert places
    assert all(40 < x < 550 and 30 < y < 800 for x, y in places)


def test_a_large_heatmap_needs_no_pillow():
    code = (
        "import sys; sys.modules['PIL'] = sys.modules['numpy'] = None\n"
        "from pycore.report.writers import write\n"
        "from tests.core.exports.samples import banded, report_of\n"
        "sys.stdout.buffer.write(write(report_of(banded(70)), 'pdf'))"
    )
    content = subprocess.check_output([sys.executable, "-W", "ignore", "-c", code])
    assert "Counts, on a log scale" in " ".join(texts(PdfReader(BytesIO(content))))


def test_a_heading_and_its_opening_words_stay_with_their_table():
    section = Section("last", "Last", [Paragraph("It follows."), ValueList("Here", values())])
    for lines in range(10, 24, 2):
        report = report_of(BINARY)._replace(notes=["A note."] * lines, sections=[section])
        assert any("Last It follows. Here Measure" in text for text in texts(opened(report)))

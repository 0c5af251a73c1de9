"""Text, Markdown, LaTeX, HTML and JSON, and what holds for every format."""

import json
import re
import subprocess
import sys
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.display import Display
from pycore.errors import InputError
from pycore.report.writers import FORMATS, write, writing
from pycore.report.writers.fitting import wrapped
from tests.core.exports.samples import (
    BINARY,
    CAUSE,
    FOREIGN_NAMES,
    MARKUP_NAMES,
    banded,
    named,
    report_of,
)

DOCUMENTS = ["text", "md", "tex", "html"]


def written(report, format):
    return write(report, format).decode()


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.rows, self.in_cell = set(), set(), [], False
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell = self.in_cell and tag not in ("td", "th")

    def handle_data(self, data):
        if self.in_cell:
            self.rows[-1][-1] += data


def markdown_rows(text):
    """Cells as GitHub reads them: split at each bare bar, then backslashes and entities undone."""
    return [
        [unescape(re.sub(r"\\(\W|_)", r"\1", cell.strip())) for cell in cells[1:-1]]
        for line in text.splitlines()
        if line.startswith("|") and (cells := re.split(r"(?<!\\)\|", line))
    ]


@pytest.mark.parametrize("format", DOCUMENTS)
def test_a_document_holds_the_whole_report(format):
    text = written(report_of(BINARY), format).replace("\\%", "%")
    for expected in [
        "A made-up report",
        "It finds “sick”.",
        "Direction: Rows are actual.",
        "66.67%",
        "55.12% to 75.00%",
        "95% interval",
        "40 of 60",
        "Not defined",
        CAUSE,
        "Over 2 of 3.",
        "No interval",
        "The estimated variance is 0.",
        "Two rows were left out.",
        "Intervals are by the Wilson method.",
    ]:
        assert expected in text
    assert "0.2500 to" not in text, "a single point is no interval"


@pytest.mark.parametrize("format", DOCUMENTS)
def test_a_document_follows_the_display_and_the_level(format):
    report = report_of(BINARY)._replace(display=Display(1, "proportion"), confidence=0.999)
    text = written(report, format).replace("\\%", "%")
    assert "0.6 to 0.8" in text
    assert "99.9% interval" in text


@pytest.mark.parametrize("format", DOCUMENTS)
def test_a_document_never_holds_a_control_character_or_a_huge_matrix(format):
    text = written(named(["a\x1b[2Jb", "c\x07\x9b\u202e", "d\r\ne", "\ud800"]), format)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text)
    assert "too large to print" in written(report_of(banded(61)), format)


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_is_written_in_steps(format):
    shares = list(writing(report_of(banded(5)), format))
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] <= 1


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="Choose from text, json"):
        write(report_of(BINARY), "docx")


def test_drawing_a_figure_loads_no_other_writer():
    code = "import sys, pycore.report.writers.svg; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"jinja2", "openpyxl", "fpdf", "csv", "pycore.report.writers.outline"} & {*loaded}


def test_text_lines_up_wide_characters():
    lines = written(named(["猫猫", "dog"]), "text").splitlines()
    start = next(index for index, line in enumerate(lines) if line.startswith("Actual"))
    assert lines[start : start + 6] == [
        "Actual \\ Predicted  猫猫  dog  Total",
        "------------------  ----  ---  -----",
        "猫猫                  10    1     11",
        "dog                    1   11     12",
        "------------------  ----  ---  -----",
        "Total                 11   12     23",
    ]


def test_text_keeps_the_numbers_after_a_right_to_left_name_in_order():
    assert re.search("שלום\u200e +10 +1 +11\n", written(named(["שלום", "b"]), "text"))


def test_a_wide_matrix_is_split_and_loses_no_column():
    text = written(report_of(banded(40)), "text")
    headers = [line for line in text.splitlines() if line.startswith("Actual")]
    assert re.findall(r"\d+", "".join(headers)) == [str(n) for n in range(1, 41)]
    assert max(map(len, text.splitlines())) <= 100


def test_many_long_names_head_their_columns_by_number():
    names = [f"newsgroup.{letter}" for letter in "abcdefghij"]
    rows = markdown_rows(written(named(names), "md"))
    start = rows.index(["Actual \\ Predicted", *map(str, range(1, 11)), "Total"])
    assert rows[start + 3][:4] == ["2. newsgroup.b", "0", "11", "1"]


def test_a_long_name_breaks_after_its_punctuation():
    assert wrapped("comp.sys.mac.hardware", 20, len) == ["comp.sys.mac.", "hardware"]


@given(st.text("ab. ", max_size=40), st.integers(1, 12))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrapped(text, width, len)
    assert max(map(len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_names_in_markdown_are_text():
    names = [*MARKUP_NAMES, *FOREIGN_NAMES, "a\\|b", "`$x$`", "&lt;"]
    text = written(named(names), "md")
    assert {row[0] for row in markdown_rows(text)} >= {*names}
    assert not re.search(r"<|(?<!\\)[\[*_`$]", text)


@pytest.mark.parametrize(
    ("name", "paragraph"),
    [("1. a", "1\\. a"), ("---", "\\---"), ("# a", "\\# a"), ("www.a.bc", "www\\.a.bc")],
)
def test_a_paragraph_of_markdown_starts_no_list_heading_or_link(name, paragraph):
    assert paragraph in written(named([name, "b"]), "md").splitlines()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("50%_&\\", r"50\%\_\&\textbackslash{}"),
        ("\\input{x}", r"\textbackslash{}input\{x\}"),
        ("[1cm]", "{[}1cm]"),
        ("$a^2$#~", r"\$a\textasciicircum{}2\$\#\textasciitilde{}"),
        ("a--b", "a-{}-b"),
        ("é猫", "é猫"),
    ],
)
def test_names_in_latex_are_text(name, source):
    assert f"\n{source} & 10 & 1 & 11 \\\\\n" in written(named([name, "b"]), "tex")


def test_latex_uses_booktabs_and_stands_in_for_what_its_font_lacks():
    text = written(named(["é猫", "β"]), "tex")
    assert re.findall(r"\\standin\{(\w+)\}", text) == ["03B2", "732B"]
    assert text.count("\\toprule") == text.count("\\bottomrule") == text.count("\\end{longtable}")
    assert text.endswith("\\end{document}\n")


def test_a_latex_table_knows_its_widths_on_the_first_run():
    assert "\nTotal & 45 & 15 & 100 \\kill\n" in written(report_of(BINARY), "tex")


def test_html_is_self_contained_and_names_are_text():
    names = [MARKUP_NAMES[1], "</svg><script>a</script>", *FOREIGN_NAMES]
    markup = written(named(names), "html")
    page = Page(markup)
    assert ["Actual \\ Predicted", *names, "Total"] in page.rows
    assert not page.tags & {"script", "img", "link", "a", "these"}
    assert not page.attributes & {"src", "href", "onerror"}
    assert page.tags >= {"svg", "math"}
    assert "Divide &lt;these&gt;" in markup


def test_html_splits_a_matrix_that_is_too_wide_for_paper():
    rows = Page(written(report_of(banded(40)), "html")).rows
    totals = [row[1:] for row in rows if row[0] == "Total"]
    assert max(map(len, totals)) < 25
    assert [cell for part in totals for cell in part] == [*map(str, range(11, 51)), "1,220"]


def test_json_reads_back_and_is_safe_on_a_terminal():
    report = named(["猫", 'a"\x1b\x9b', "\ud800"])
    text = written(report, "json")
    assert json.loads(text) == report.data()
    assert "猫" in text
    assert "\n    [10, 1, 0],\n" in text
    assert text.replace("\n", "").isprintable()

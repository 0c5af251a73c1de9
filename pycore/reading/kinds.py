"""Tell a matrix from one row per case."""

import re
from collections.abc import Sequence

from pycore import limits
from pycore.errors import InputError, quoted
from pycore.reading.model import Choices

# Enough text to tell what a file is.
HEAD = 64 * 1024
# A matrix this short may have too few rows to be told from cases by its shape.
_TINY = 4_000
_TELLING_ROWS = 4
_NARROW = 8
# Room for a caption or a query above a table.
_PREAMBLE = 500


def head_of(start: bytes) -> bytes:
    """The first 64 KB, or as much more as holds a few of a wide table's lines."""
    lines = re.match(rb"(?:[^\n]*+\n){1,%d}" % _TELLING_ROWS, start[: limits.LINE_BYTES])
    return start[: max(HEAD, lines.end() if lines else 0)]


def _has_wide_rows_of_numbers(head: str) -> bool:
    """Cases come as two or three long lists, or as many short ones."""
    rows = re.split(r"\]" if "[" in head else r"\n", head, maxsplit=_TELLING_ROWS)[:-1]
    widths = {len(re.findall(r"[\d.e+-]++", row)) for row in rows}
    is_plain = re.fullmatch(r"[\[\d.,;e+\s-]*+", "".join(rows))
    return (
        len(rows) == _TELLING_ROWS and bool(is_plain) and len(widths) == 1 and min(widths) > _NARROW
    )


def chosen_kind(choices: Choices) -> str | None:
    """The kind of input that the user's choices imply, once they are known to be valid."""
    if choices.rows not in (None, "actual", "predicted"):
        raise InputError(
            f"Rows can be actual or predicted, not {quoted(choices.rows)}.", field="rows"
        )
    columns = (
        choices.actual,
        choices.predicted,
        choices.weight,
        choices.score,
        choices.predicted_b,
        choices.score_b,
    )
    return choices.kind or ("cases" if any(columns) else None)


def text_is_cases(head: str, choices: Choices) -> bool:
    from pycore.reading.exports import export_delimiter, is_json_export

    if export_delimiter(head) or is_json_export(head) or not head.strip():
        return False
    if is_html(head) or is_printout(head):
        return False
    if kind := chosen_kind(choices):
        return kind == "cases"
    from pycore.reading.cases import looks_like_cases

    if _has_wide_rows_of_numbers(head) or not looks_like_cases(head):
        return False
    if len(head) > _TINY:
        return True
    from pycore.reading.documents import is_labelled_matrix

    return not is_labelled_matrix(head)


def rows_are_cases(rows: Sequence[Sequence[str]], choices: Choices) -> bool:
    if kind := chosen_kind(choices):
        return kind == "cases"
    from pycore.reading.cases import rows_look_like_cases

    return rows_look_like_cases(rows)


def is_printout(text: str) -> bool:
    """Whether it is a kind of table that is only split whole, be it a matrix or cases."""
    latex, frame = r"\\begin\{(?:tabular|longtable)", r"\+[-=+]{3,}+(?<=\+)\s*?$|[┌╒╭]"
    python = r"\[\s*+(?:\{\s*+'|\()|\{\s*+(?:'[^']*+'|\d++):\s*+\{|\{'index'"
    return bool(re.search(rf"(?m)\A\s*+(?:{python})|^ *+(?:{latex}|{frame})", text[:_PREAMBLE]))


def is_html(text: str) -> bool:
    """Markup may also be a class's name, or the text of a case, but then the file is no page."""
    head = text[:HEAD].lower().lstrip()
    has_table = "<table" in head and ("<tr>" in head or "<tr " in head)
    return head.startswith(("<html", "<!doctype html")) or (head.startswith("<") and has_table)

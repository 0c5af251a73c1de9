"""Tell a matrix from one row per case."""

from collections.abc import Sequence

from pycore.errors import InputError, quoted
from pycore.reading.model import Choices

# Enough text to tell what a file is.
HEAD = 64 * 1024
# A matrix this short may have too few rows to be told from cases by its shape.
_TINY = 4_000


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

    if export_delimiter(head) or is_json_export(head) or not head.strip() or is_html(head):
        return False
    if kind := chosen_kind(choices):
        return kind == "cases"
    from pycore.reading.cases import looks_like_cases

    if not looks_like_cases(head):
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


def is_html(text: str) -> bool:
    """Markup may also be a class's name, or the text of a case, but then the file is no page."""
    head = text[:HEAD].lower().lstrip()
    has_table = "<table" in head and ("<tr>" in head or "<tr " in head)
    return head.startswith(("<html", "<!doctype html")) or (head.startswith("<") and has_table)

"""Open the calculator's own exports as the matrix that they were made from."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pycore import limits
from pycore.data.roles import Choices
from pycore.errors import InputError
from pycore.export_layout import SIGNATURE, read_export
from pycore.export_version import check_version
from pycore.matrix import ConfusionMatrix
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.model import Rows
from pycore.reading.model import Reading
from pycore.terms import MACHINE_LEARNING


class NoMatrixError(InputError):
    """A JSON export of results that are not one matrix's. The page and the command show them."""

    def __init__(self, export: Mapping[str, Any]) -> None:
        super().__init__(
            "This export holds saved results, but no single confusion matrix. "
            "Open it on the page or with cmcalc report, or load it as JSON."
        )
        self.export = export


def export_delimiter(head: str) -> str | None:
    """What separates the fields of a CSV export, which a spreadsheet may have saved again."""
    found = re.match(rf'"?{SIGNATURE}"?([,;\t])', head)
    return found[1] if found else None


def is_export(head: str) -> bool:
    is_json = head.lstrip().startswith("{") and '"format_version"' in head
    return is_json or export_delimiter(head) is not None


def export_rows() -> Rows:
    """A sparse matrix is exported one cell to a row, so an export may fill a whole sheet."""
    return Rows(str, most=limits.SHEET_ROWS)


def read_table_export(rows: Sequence[Sequence[str]], choices: Choices) -> Reading:
    matrix, terms, had_design = read_export(rows)
    saved = {
        "labels": list(matrix.labels),
        "positive": matrix.positive,
        "weighted": matrix.weighted,
        "display": {"terms": terms},
    }
    export = saved if had_design or terms != MACHINE_LEARNING else None
    return _reading(matrix, choices, had_design, export=export)


def read_json_export(export: dict[str, Any], choices: Choices) -> Reading:
    check_version(export["format_version"])
    if "counts" not in export or "labels" not in export:
        raise NoMatrixError(export)
    counts, labels = export["counts"], export["labels"]
    if not (isinstance(counts, list) and isinstance(labels, list)):
        raise InputError("This export has been changed: its counts and labels must be lists.")
    matrix = ConfusionMatrix(
        counts,
        labels,
        positive=export.get("positive"),
        ordered=export.get("ordered") is not False,
        weighted=export.get("weighted") is True or "design" in export,
    )
    design, skipped = export.get("design"), export.get("skipped")
    had_design = isinstance(design, dict) and bool(design.get("clusters") or design.get("strata"))
    skipped = skipped if isinstance(skipped, int) else 0
    return _reading(matrix, choices, had_design, skipped=skipped, export=export)


def _reading(matrix: ConfusionMatrix, choices: Choices, had_design: bool, **saved: Any) -> Reading:
    account = Account(choices)
    account.suggest_rows("actual", known=True)
    account.tell("an export of this calculator")
    turned = matrix.transposed() if account.rows == "predicted" else matrix
    # Without the rows, intervals cannot allow for a design, and so there must be none.
    turned = turned.replace(weighted=True) if had_design else turned
    reading = account.reading(turned, positive=matrix.positive)
    assert isinstance(reading.data, ConfusionMatrix)
    origin = reading.data.origin._replace(lost_design=had_design, **saved)
    return reading._replace(data=reading.data.replace(origin=origin))

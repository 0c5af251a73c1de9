"""One table as the HTML and the text that a word processor and a spreadsheet paste as a table."""

from html import escape
from typing import NamedTuple

from pycore.display import Display
from pycore.matrix import ConfusionMatrix
from pycore.report.model import Table, ValueList
from pycore.report.writers.outline import Grid, block_grid, matrix_grid
from pycore.work import finish

# Word and Docs drop style sheets, and so each cell carries its own rules.
_RULE = "1px solid #000"


class Clipping(NamedTuple):
    html: str
    text: str


def clipping(
    block: Table | ValueList | ConfusionMatrix, display: Display, confidence: float = 0.95
) -> Clipping:
    """A proportion comes with its n/N, and a value with its interval."""
    if isinstance(block, ConfusionMatrix):
        grid = matrix_grid(block, display)
    else:
        grid = finish(block_grid(block, display, confidence))
    return Clipping(_html(grid), _text(grid))


def _html(grid: Grid) -> str:
    def row(cells: "list[str]", tag: str, rules: str) -> str:
        styles = (f"text-align:{'right' if is_number else 'left'}" for is_number in grid.numeric)
        texts = (escape(cell).replace("\n", " ") for cell in cells)
        inner = (
            f'<{tag} style="padding:2pt 6pt;vertical-align:top;{style}{rules}">{text}</{tag}>'
            for style, text in zip(styles, texts, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    above, below = f";border-top:{_RULE}", f";border-bottom:{_RULE}"
    body = (
        row(list(cells), "td", below * (number == len(grid.rows)))
        for number, cells in enumerate(grid.rows, 1)
    )
    return "".join(
        [
            '<meta charset="utf-8"><table style="border-collapse:collapse">',
            f"<thead>{row(list(grid.columns), 'th', above + below)}</thead>",
            f"<tbody>{''.join(body)}</tbody></table>",
            *(f"<p>{escape(footnote)}</p>" for footnote in grid.footnotes),
        ]
    )


def _text(grid: Grid) -> str:
    lines = ("\t".join(map(_field, row)) for row in (grid.columns, *grid.rows))
    return "\n".join([*lines, *grid.footnotes]) + "\n"


def _field(cell: str) -> str:
    """A spreadsheet must not take a name for a formula, nor its quote for the start of a field."""
    text = cell.replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@", '"')) else text

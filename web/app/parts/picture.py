"""The heatmap as a picture, with the value of the cell under the pointer or the arrow keys."""

from pycore.display import Display
from pycore.matrix import ConfusionMatrix
from pycore.report.contents.wording import by_weight, cases
from pycore.report.figures import heatmap


class Picture:
    def __init__(
        self, matrix: ConfusionMatrix, order: tuple[int, ...], shading: str, display: Display
    ) -> None:
        self.look = (matrix, order, shading, display)
        self.display = display
        is_as_given = order == tuple(range(matrix.size))
        self.matrix = matrix if is_as_given else matrix.reordered(matrix.labels[i] for i in order)
        figure = heatmap.heatmap(self.matrix, shading, display)
        self.drawing = figure.draw()
        self.figure = figure._replace(draw=lambda: self.drawing)
        self.cell = (0, 0)
        self._markup = ""

    def markup(self) -> str:
        from pycore.report.writers.svg import svg_markup

        self._markup = self._markup or svg_markup(self.figure, inline=True)
        return self._markup

    def point_at(self, across: float, down: float) -> None:
        """Choose the cell at these shares of the picture's width and height."""
        x, y = across * self.drawing.width, down * self.drawing.height
        self.cell = heatmap.cell_at(self.matrix, x, y) or self.cell

    def move(self, rows: int, columns: int) -> None:
        last = self.matrix.size - 1
        row, column = self.cell
        self.cell = (min(max(row + rows, 0), last), min(max(column + columns, 0), last))

    def readout(self) -> str:
        row, column = self.cell
        actual, predicted = self.matrix.labels[row], self.matrix.labels[column]
        count, display = self.matrix.rows[row].get(column, 0), self.display
        amount = (
            f"a weight of {display.count(count)}"
            if by_weight(self.matrix)
            else cases(count, display)
        )
        share = heatmap.cell_share(self.matrix, row, column, "row")
        of_row = "" if share is None else f", {display.rate(share)} of the row"
        return f"Actual “{actual}”, predicted “{predicted}”: {amount}{of_row}"

    def marker_style(self) -> str:
        box = heatmap.cell_box(self.matrix, *self.cell)
        width, height = self.drawing.width, self.drawing.height
        return (
            f"left:{box.x / width:.3%};top:{box.y / height:.3%};"
            f"width:{box.width / width:.3%};height:{box.height / height:.3%}"
        )

"""A PDF with selectable text and vector figures."""

from pycore.report.figures.lettering import visible
from pycore.report.model import Report
from pycore.report.writers.outline import outline
from pycore.report.writers.pdf_canvas import Canvas
from pycore.report.writers.pdf_pages import HEIGHT, WIDTH, Pages
from pycore.work import Work, between


def writing(report: Report) -> Work[bytes]:
    yield 0
    title = visible(report.title)
    canvas = Canvas(WIDTH, HEIGHT, title)
    # Refuse before any work is done.
    for label in report.matrix.labels if report.matrix else ():
        canvas.drawable(label)
    parts = yield from between(0.05, 0.3, outline(report, figures=True))
    pages = yield from between(0.3, 0.5, Pages(canvas.width_of).set(title, parts))
    for done, page in enumerate(pages):
        canvas.add_page(page.bookmarks)
        for placed in page.contents:
            for _ in canvas.draw(*placed):
                yield 0.5 + 0.45 * done / len(pages)
    return canvas.finished()

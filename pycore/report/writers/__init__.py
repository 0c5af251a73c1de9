"""One writer per format. Each is imported on first use, and none computes anything."""

from collections.abc import Callable
from typing import NamedTuple

from pycore.errors import InputError, quoted
from pycore.report.model import Report
from pycore.work import Work, finish


class Format(NamedTuple):
    title: str
    extension: str
    media_type: str


FORMATS = {
    "text": Format("Plain text", "txt", "text/plain"),
    "json": Format("JSON", "json", "application/json"),
    "csv": Format("CSV", "csv", "text/csv"),
    "md": Format("Markdown", "md", "text/markdown"),
    "tex": Format("LaTeX", "tex", "application/x-tex"),
    "html": Format("HTML", "html", "text/html"),
    "svg": Format("SVG", "svg", "image/svg+xml"),
    "xlsx": Format(
        "Excel", "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    ),
    "pdf": Format("PDF", "pdf", "application/pdf"),
}


class UndrawableTextError(InputError):
    """The report holds text that the PDF's font cannot draw. A browser can print it."""


def write(report: Report, format: str) -> bytes:
    return finish(writing(report, format))


def writing(report: Report, format: str) -> Work[bytes]:
    """The file, made in short steps."""
    from importlib import import_module

    if format not in FORMATS:
        raise InputError(
            f"There is no format {quoted(format)}. Choose from {', '.join(FORMATS)}.",
            field="format",
        )
    # Each format's module is named by its id.
    writer: Callable[[Report], Work[bytes]] = import_module(f"{__name__}.{format}").writing
    return writer(report)

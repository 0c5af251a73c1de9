"""GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable, Iterator

from pycore.report.figures.lettering import visible
from pycore.report.model import Paragraph, Report
from pycore.report.writers.outline import Bullets, Grid, Heading, Part, outline
from pycore.work import Work, between, each

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "}
    | {mark: f"\\{mark}" for mark in "\\`*_[]|~$#@"}
)
_BARE_ADDRESS = re.compile(r":(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?=[- ]|$)")


def writing(report: Report) -> Work[bytes]:
    parts = yield from between(0, 0.7, outline(report))
    texts = yield from between(0.7, 1, each(lambda part: "\n\n".join(_blocks(part)), parts))
    return ("\n\n".join([f"# {_escaped(visible(report.title))}", *texts]) + "\n").encode()


def _blocks(part: Part) -> Iterator[str]:
    if isinstance(part, Heading):
        yield f"## {_escaped(part.text)}"
    elif isinstance(part, Paragraph):
        yield _prose(part.text)
    elif isinstance(part, Bullets):
        yield "\n".join(f"- {_prose(item)}" for item in part.items)
    elif isinstance(part, Grid):
        if part.title:
            yield f"### {_escaped(part.title)}"
        header = _row(map(_escaped, part.columns))
        alignment = _row("--:" if numeric else ":--" for numeric in part.numeric)
        yield "\n".join([header, alignment, *(_row(map(_escaped, row)) for row in part.rows)])
        yield from map(_prose, part.footnotes)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _prose(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _escaped(text.strip()))


def _escaped(text: str) -> str:
    return _BARE_ADDRESS.sub(lambda match: f"\\{match[0]}", text.translate(_ESCAPES))

"""JSON at full precision, with a line for each metric and each row of counts."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pycore.report.model import Report
from pycore.work import Work, between, each

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
# The encoder leaves these as they are, but a terminal would obey the first and UTF-8 has no second.
_UNSAFE = re.compile("[\x80-\x9f\ud800-\udfff]")


def writing(report: Report) -> Work[bytes]:
    data = (yield from between(0, 0.7, report.gathering())) if report.gathering else report.data()
    pieces = list(_pieces(data, "", ""))
    yield 0.7
    file = BytesIO()
    yield from between(0.7, 1, each(lambda piece: file.write(_text(piece).encode()), pieces))
    file.write(b"\n")
    return file.getvalue()


def _pieces(value: Any, before: str, indent: str) -> Iterator[str | tuple[str, Any]]:
    """Punctuation, and each value that goes on one line with the text that precedes it."""
    if isinstance(value, dict) and value:
        brackets, members = "{}", [(f"{_encode(key)}: ", item) for key, item in value.items()]
    elif isinstance(value, list) and value and len(indent) <= 2 and isinstance(value[0], list):
        brackets, members = "[]", [("", item) for item in value]
    else:
        yield before, value
        return
    yield before + brackets[0]
    for position, (key, item) in enumerate(members):
        yield from _pieces(item, f"{',' if position else ''}\n{indent}  {key}", indent + "  ")
    yield f"\n{indent}{brackets[1]}"


def _text(piece: str | tuple[str, Any]) -> str:
    text = piece if isinstance(piece, str) else piece[0] + _encode(piece[1])
    return text if text.isascii() else _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)

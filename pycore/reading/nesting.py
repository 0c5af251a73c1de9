"""Guards for the parsers that recurse. In a browser, running out of stack ends Python for good."""

import re

from pycore import limits
from pycore.errors import InputError

_AS_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_MARKS = bytes(set(range(256)) - set(b'[]{}"'))


def too_deep() -> InputError:
    return InputError(
        f"The brackets are nested deeper than the limit of {limits.NESTING} levels. "
        "Give only the matrix or the cases."
    )


def check_json_depth(text: str) -> None:
    """The text need not be whole, nor valid."""
    if "\\" in text:
        text = text.replace("\\\\", "").replace('\\"', "")
    marks = text.encode(errors="replace").translate(_AS_SQUARE, _NOT_MARKS).replace(b'""', b"")
    brackets = re.sub(b'"[^"]*+"?', b"", marks)
    for _ in range(limits.NESTING):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or b"[" * (limits.NESTING + 1) in brackets:
        raise too_deep()

"""JSON and Python's literals, as the one syntax that both a table of cases and a matrix read."""

import json
import re
from functools import lru_cache
from io import StringIO

from pycore.reading.nesting import check_json_depth

QUOTED = r"""(?<!\\)(?:'[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+")"""
# Comments, a code fence or an assignment may come first.
BEFORE_JSON = r"(?:\s++|(?://|#|```)[^\n]*+\n)*+(?:\w++ ?= ?)?"
# NumPy 2 prints the items of a list as np.int64(1) or np.str_('cat').
_TYPE = r"\b(?:np\.(?:u?int|float|str|bool)\w*|tensor)"
_SCALAR = rf"{_TYPE}\(({QUOTED}|[^()\[\]\n]*)\)|\bnp\.(True|False)_"
_KEY = r"(?:\([^()\n]{1,500}+\)|\b(?:True|False|None|nan)|(?<![\w.])-?[\d.]++):"
_TOKEN = rf"{QUOTED}|{_KEY}|\b(?:True|False|None|nan)\b|[()]|,(?=\s*+[)\]}}])"
_IN_JSON = {"True": "true", "False": "false", "None": "null", "nan": "NaN"}
_IN_JSON |= {"(": "[", ")": "]", ",": ""}
_CHARACTERS_TO_TELL = 2**16


def as_json(text: str) -> str:
    """Text that starts with a bracket, and is then safe to parse. JSON Lines become an array."""
    if any(token[0] != '"' for token in re.findall(_TOKEN, text[:_CHARACTERS_TO_TELL])):
        text = _rewritten(without_scalar_types(text))
    check_json_depth(text)
    is_by_line = re.match(r"\{.*+\n\{", text)
    return "[" + text.replace("}\n{", "},{") + "]" if is_by_line else text


def without_scalar_types(text: str) -> str:
    return re.sub(_SCALAR, r"\1\2", text) if "np." in text or "tensor(" in text else text


def unescaped(quoted: str) -> str:
    return re.sub(r"\\(['\"\\])", r"\1", quoted[1:-1])


def _rewritten(text: str) -> str:
    """`re.sub` would hold each token as a string of its own, in twenty times the room."""
    written, end = StringIO(), 0
    for found in re.finditer(_TOKEN, text):
        written.write(text[end : found.start()] + _json_token(found[0]))
        end = found.end()
    return written.getvalue() + text[end:]


@lru_cache(2**10)
def _json_token(token: str) -> str:
    if token[0] == "'":
        return json.dumps(unescaped(token))
    return f"{json.dumps(token[:-1])}:" if token[-1] == ":" else _IN_JSON.get(token, token)

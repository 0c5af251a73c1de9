"""Parse JSON a block at a time, without making objects of all its values at once."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from pycore.work import Work, finish

BLOCK = 64 * 1024
# An array or object with more items than this stays text until it is needed.
_MOST_HELD = 1_000
_BETWEEN = re.compile(r"(?:[\s,]++|//[^\n]*+\n)*+")
_KEY = r'("(?:[^"\\]++|\\.)*+")\s*+:\s*+'

_decode = json.JSONDecoder().raw_decode


class Long:
    """A long array or object, as the places in the text of some of its items at a time."""

    def __init__(self, text: str, brackets: str) -> None:
        self._text, self._brackets = text, brackets
        self.is_object = brackets == "{}"
        self.starts: list[int] = []
        self.length = 0

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        """Each part, as a list or a dict."""
        return (finish(some_items(self._text, at, self._brackets))[0] for at in self.starts)


def parts_of(container: Any) -> Iterator[Any]:
    return iter(container if isinstance(container, Long) else [container])


def values_of(part: Any) -> list[Any]:
    return list(part.values()) if isinstance(part, dict) else part


def walking(container: Any, take: Callable[[list[Any]], None]) -> Work[None]:
    done = 0
    for part in parts_of(container):
        take(values_of(part))
        done += len(part)
        yield done / max(len(container), 1)


def parsing(text: str, start: int) -> Work[tuple[Any, int]]:
    """The value at `start`, and where it ends. Raises ValueError if there is none."""
    brackets = {"[": "[]", "{": "{}"}.get(text[start : start + 1])
    if brackets is None:
        return _decode(text, start)
    with suppress(ValueError):
        value, length = _decode(text[start : start + BLOCK])
        return value, start + length
    long, held, at = Long(text, brackets), [], _next_item(text, start + 1)
    while not text.startswith(brackets[1], at):
        long.starts.append(at)
        part, at = yield from some_items(text, at, brackets)
        if not part:
            raise ValueError(at)
        long.length += len(part)
        held += [part] * (long.length <= _MOST_HELD)
        yield at / len(text)
    if long.length > _MOST_HELD:
        return long, at + 1
    if long.is_object:
        return {key: value for part in held for key, value in part.items()}, at + 1
    return [value for part in held for value in part], at + 1


def some_items(text: str, start: int, brackets: str = "[]") -> Work[tuple[Any, int]]:
    """About a block of an array's or object's items, and the place of whatever follows them.

    They stop before an item that is not valid. JSON Lines are read as the items of an array.
    """
    start = _next_item(text, start)
    if cut := _likely_end(text, start, brackets):
        with suppress(ValueError):
            # One parse of them all is twice as fast as one of each.
            block = text[start:cut].replace("}\n{", "},{")
            part, length = _decode(brackets[0] + block + brackets[1])
            return part, _next_item(text, start + length - 2)
    items, members, at = [], {}, start
    with suppress(ValueError):
        while at < start + BLOCK:
            if key := brackets == "{}" and re.compile(_KEY).match(text, at):
                members[json.loads(key[1])], end = yield from parsing(text, key.end())
            else:
                item, end = _decode(text, at)
                items.append(item)
            at = _next_item(text, end)
    if items and brackets == "{}":
        raise ValueError(at)
    return members or items, at


def _likely_end(text: str, start: int, brackets: str) -> int:
    """A place, a block further on, before which an item seems to end; or 0."""
    key = _KEY if brackets == "{}" else ""
    first = re.compile(rf'{key}([\[{{"]?)').match(text, start)
    like_it = rf"[,\n]\s*+{key}{re.escape(first.groups()[-1] if first else '')}"
    found = re.compile(like_it).search(text, start + BLOCK, start + 2 * BLOCK)
    return found.start() if found else 0


def _next_item(text: str, start: int) -> int:
    gap = _BETWEEN.match(text, start)
    return gap.end() if gap else start

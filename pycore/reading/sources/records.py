"""JSON records or rows, which come a few at a time and are never all held."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from pycore import limits
from pycore.data.cells import text_of
from pycore.data.source import Batch, Column
from pycore.errors import InputError, quoted
from pycore.reading.nesting import check_json_depth, too_deep
from pycore.reading.sources.headers import find_header
from pycore.reading.sources.literals import BEFORE_JSON
from pycore.reading.sources.long_json import BLOCK, some_items
from pycore.reading.sources.samples import distinct_names, sample_size
from pycore.reading.text import Pieces, Text
from pycore.work import Work

# Hands over all the records, in lists.
Walk = Callable[[Callable[[list[Any]], None]], Work[None]]
# The keys that lead to a value. In a row, it is the value's position.
Path = tuple[Any, ...]

_MOST_COLUMNS = 4 * limits.CLASSES
# With more keys than this, counting each one costs as much as parsing.
_MOST_COUNTED = 16


class RecordsSource:
    """Objects, whose nested keys become output.label; or arrays, perhaps under a row of titles."""

    def __init__(self, walk: Walk, first: list[Any], titles: Sequence[str] | None = None) -> None:
        self._walk = walk
        self._kind = type(first[0])
        self._paths: dict[Path, None] = {}
        self._rows_above = 0
        first = [record for record in first if type(record) is self._kind]
        if self._kind is list:
            if titles is None:
                header = find_header([list(map(text_of, row)) for row in first[:30]])
                self._rows_above = int(header.start == 1 and not header.passed_over)
                titles = header.titles if self._rows_above else [""] * len(first[0])
            self._paths = {(place,): None for place in range(len(titles))}
            first = [row for row in first[self._rows_above :] if len(row) == len(titles)]
        self._titles = titles
        self._sample = first[: sample_size(len(first[0]) if first else 1)]
        self.note_keys(self._sample)
        self.notes: Sequence[str] = ()
        self.left_out: Sequence[str] = ()

    def note_keys(self, records: list[Any]) -> None:
        """Make a column for each key that has none."""
        known = len(self._paths)
        if self._kind is dict:
            self._paths |= dict.fromkeys(_paths_in(records, ()))
        if len(self._paths) > _MOST_COLUMNS:
            raise InputError(
                f"The records have more than the limit of {_MOST_COLUMNS:,} different keys. "
                "Keep only those that are needed."
            )
        if len(self._paths) > known or records is self._sample:
            titles = self._titles or [".".join(path) for path in self._paths]
            self.columns = [
                Column(name, _values(self._sample, path), titled=bool(title), typed=True)
                for name, title, path in zip(
                    distinct_names(titles), titles, self._paths, strict=True
                )
            ]

    def noting_keys(self) -> Work[None]:
        if self._kind is dict:
            yield from self._walk(self.note_keys)

    def has_only_known_keys(self, text: str) -> bool:
        """A quick test of flat records' text. It may say no when they have, but never yes."""
        if len(self._paths) > _MOST_COUNTED or any(len(path) > 1 for path in self._paths):
            return False
        known = sum(text.count(f'"{path[0]}":') for path in self._paths)
        return known == text.count('":') and not re.search(r":(?:(?<=\s:)| ?\{)", text)

    def scan(
        self, columns: Sequence[int], take: Callable[[Batch], None], *, merged: bool = False
    ) -> Work[None]:
        paths = list(self._paths)
        done = 0

        def take_records(records: list[Any]) -> None:
            nonlocal done
            self._check(records, done)
            cases = records if done else records[self._rows_above :]
            done += len(records)
            if cases:
                take(Batch([_values(cases, paths[place]) for place in columns]))

        return self._walk(take_records)

    def _check(self, records: list[Any], before: int) -> None:
        width = len(self._paths)
        if set(map(type, records)) <= {self._kind} and (
            self._kind is dict or set(map(len, records)) <= {width}
        ):
            return
        for number, record in enumerate(records, before + 1):
            if type(record) is not self._kind:
                raise InputError(f"Record {number:,} is not like the first. Correct or remove it.")
            if self._kind is list and len(record) != width:
                raise InputError(
                    f"Row {number:,} has {len(record)} values, but there are {width} columns. "
                    "Give every row the same number."
                )


def records_in(text: Text) -> Work[RecordsSource | None]:
    """JSON Lines, or an array of records or of rows. None for any other text."""
    start = re.match(rf"{BEFORE_JSON}(?:(\[)\s*+(?=[{{\[])|(?=\{{))", text.head)
    if start is None:
        return None
    head = text.head[: start.end() + limits.LINE_BYTES]
    check_json_depth(head)
    first: list[Any] = []
    end = start.end()
    while len(first) < sample_size(1):
        records, end = yield from some_items(head, end)
        if not records:
            break
        first += records
    # One object alone is a document.
    if not first or not (start[1] or len(first) > 1 or head.startswith("{", end)):
        return None
    source = RecordsSource(partial(_streaming, text, start.end(), bool(start[1])), first)
    pieces, rest = Pieces(text.file), ""
    while isinstance(first[0], dict) and not pieces.are_done:
        whole, _, rest = (rest + (yield from pieces.next())).rpartition("}")
        if len(rest) > limits.LINE_BYTES or not source.has_only_known_keys(whole):
            yield from source.noting_keys()
            break
        yield pieces.share
    return source


def _streaming(
    text: Text, start: int, is_array: bool, take: Callable[[list[Any]], None]
) -> Work[None]:
    pieces, rest, count = Pieces(text.file), "", 0
    while not pieces.are_done:
        rest += yield from pieces.next()
        rest, start = rest[start:], max(start - len(rest), 0)
        check_json_depth(rest)
        # The last records may be cut short, so they wait for the next piece.
        while pieces.are_done or len(rest) - start > 2 * BLOCK:
            records, start = yield from some_items(rest, start)
            if not records:
                break
            take(records)
            count += len(records)
            yield pieces.share
        if len(rest) - start > limits.LINE_BYTES + BLOCK:
            raise _invalid(rest[start:], count + 1)
    rest = rest[start:].strip(" \t\n`;,")
    if is_array and not rest:
        raise InputError("The JSON ends before its closing “]”. Use the whole file.")
    if rest != "]" * is_array:
        raise _invalid(rest, count + 1)


def _invalid(text: str, number: int) -> InputError:
    shown = quoted(text.lstrip(" \t\n,")[:80].partition("\n")[0], longest=60)
    return InputError(
        f"Record {number:,} is not valid JSON, or is longer than the limit of "
        f"{limits.LINE_BYTES // 10**6} MB: {shown}. Correct it or remove it."
    )


def _paths_in(records: Sequence[Any], above: Path) -> list[Path]:
    if len(above) >= limits.NESTING:
        raise too_deep()
    records = [record for record in records if type(record) is dict]
    is_flat = dict not in set(map(type, chain.from_iterable(map(dict.values, records))))
    paths = []
    for key in dict.fromkeys(chain.from_iterable(records)):
        inner = [] if is_flat else _paths_in([r[key] for r in records if key in r], (*above, key))
        paths += inner or [(*above, key)]
    return paths


def _values(records: Sequence[Any], path: Path) -> list[Any]:
    key = path[0]
    try:
        values = list(map(itemgetter(key), records))
    except KeyError:
        values = [record.get(key) for record in records]
    for key in path[1:]:
        values = [value.get(key) if isinstance(value, dict) else None for value in values]
    return values

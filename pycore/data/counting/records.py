"""The cells of the columns in use, packed as they are scanned and interpreted only at the end."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, compress
from math import prod
from operator import and_, mul
from typing import Any

from pycore.data.cells import text_of
from pycore.data.counting.numbers import ScoreReader, WeightReader
from pycore.data.counting.rows import Cells, Codes, Rows
from pycore.data.design import Item, totals
from pycore.data.source import Column
from pycore.work import Work

# Records are merged again whenever there are this many times as many as there can be kinds.
_REDUNDANCY = 4


class Records:
    """Columns by name, each with an item for each record. A record is one row or several alike."""

    def __init__(self, rows: Rows) -> None:
        self.source, self.columns = rows.source, rows.columns
        # The texts that each column has, and each record's position among them.
        self.texts: dict[str, list[str]] = {}
        self.codes: dict[str, Any] = {}
        self.scores: dict[str, Any] = {}
        # Numbers that a record has besides: "repeats", "weight" and the like.
        self.extra: dict[Any, Any] = {}
        self.weight_unit = 1
        # The first cell of each column of scores that is not a number.
        self.faults: dict[str, str] = {}
        self.left_out: Counter[str] = Counter()
        self.notes: list[str] = []

    def __len__(self) -> int:
        return len(next(iter(self.codes.values())))

    def rows(self) -> int:
        """The number of the input's rows in these records."""
        return sum(self.extra.get("rows") or self.extra.get("repeats") or [len(self)])

    def amounts(self) -> Sequence[int]:
        """The number of cases in each record, or their share where the counts are fractions."""
        repeats, counts = self.extra.get("repeats"), self.extra.get("count")
        if repeats and counts:
            return list(map(mul, repeats, counts))
        return counts or repeats or [1] * len(self)

    def distinct(self, names: Iterable[str]) -> set[str]:
        return set().union(*map(self.texts.__getitem__, names))

    def mapped(self, name: str, meaning: Callable[[str], Item]) -> list[Item]:
        """What each record's cell stands for."""
        return list(map(list(map(meaning, self.texts[name])).__getitem__, self.codes[name]))

    def lacking(self, names: Iterable[str], is_unwanted: Callable[[str], object]) -> bytes:
        """For each record, whether it has no such cell in these columns."""
        mask = b"\1" * len(self)
        for name in names:
            if any(map(is_unwanted, self.texts[name])):
                own = self.mapped(name, lambda text: not is_unwanted(text))
                mask = bytes(map(and_, mask, own) if 0 in mask else own)
        return mask

    def drop(self, names: Iterable[str], is_unwanted: Callable[[str], object], reason: str) -> None:
        self.keep(self.lacking(names, is_unwanted), reason)

    def keep(self, mask: bytes, reason: str) -> None:
        """Leave out the other records, for this reason."""
        if 0 in mask:
            before = self.rows()
            self.select(lambda column: compress(column, mask))
            self.left_out[reason] += before - self.rows()

    def select(self, pick: Callable[[Sequence[Any]], Iterable[Any]]) -> None:
        """`pick` gives the new records' items from any column."""
        for columns in (self.codes, self.scores, self.extra):
            for name, old in columns.items():
                new = pick(old)
                columns[name] = array(old.typecode, new) if isinstance(old, array) else list(new)
        for name in self.codes:
            self.put(name, self.texts[name], self.codes[name])

    def put(self, name: str, texts: Sequence[str], codes: Iterable[int]) -> None:
        """Set a column. It keeps only the texts that some record has."""
        codes, is_used = array("i", codes), bytearray(len(texts))
        for code in set(codes) if 100 * len(texts) < len(codes) else codes:
            is_used[code] = True
        if 0 in is_used:
            codes = array("i", map(array("i", accumulate(is_used, initial=0)).__getitem__, codes))
        self.texts[name], self.codes[name] = list(compress(texts, is_used)), codes

    def put_cells(self, name: str, cells: Sequence[str]) -> None:
        places = {text: place for place, text in enumerate(dict.fromkeys(cells))}
        self.put(name, list(places), map(places.__getitem__, cells))

    def rewrite(self, names: Iterable[str], change: Callable[[str], str]) -> None:
        for name in names:
            self.texts[name] = list(map(change, self.texts[name]))

    def add_empty(self, rows: int) -> None:
        """Rows whose every cell is empty, which have no position as a scan passes over them."""
        for name, texts in self.texts.items():
            self.put(name, [*texts, ""], self.codes[name] + array("i", [len(texts)]) * rows)
        for key, column in self.extra.items():
            column.extend([1 if key == "repeats" else -1] * rows)

    def merge(self) -> None:
        """Make one record of those that are alike, where that is sure to save room."""
        kinds = prod(map(len, self.texts.values()))
        if self.extra.keys() == {"repeats"} and len(self) > _REDUNDANCY * kinds:
            merged = totals(zip(*self.codes.values(), strict=True), self.extra["repeats"])
            for name, codes in zip(self.texts, zip(*merged, strict=True), strict=True):
                self.codes[name] = array("i", codes)
            self.extra["repeats"] = array("q", merged.values())


def recording(
    rows: Rows,
    names: Iterable[str],
    scores: Iterable[str] = (),
    weight: str | None = None,
    *,
    singly: bool = False,
    watch: Callable[[Records], None] = lambda records: None,
) -> Work[Records]:
    """With `singly`, each record is one row, and has that row's position.

    `watch` is called after each batch, and may refuse what has come so far or drop a column.
    """
    records, known = Records(rows), {name: Codes() for name in names}
    readers = {name: ScoreReader(rows.columns[name]) for name in scores}
    weights = WeightReader(rows.columns[weight]) if weight else None
    # To merge rows is time lost where nearly every weight differs.
    merged = not (singly or readers or (weight and _is_varied(rows.columns[weight])))
    numbered = ["repeats"] * merged + ["position"] * singly
    records.texts = {name: codes.texts for name, codes in known.items()}
    records.codes = {name: array("i") for name in known}
    records.scores = {name: array("d") for name in readers}
    records.extra = {key: array("q") for key in numbered}

    def take(cells: Cells, numbers: Sequence[int]) -> None:
        for name, codes in records.codes.items():
            codes.fromlist(known[name].of(cells[name]))
        for name, reader in readers.items():
            records.scores[name] += reader.read(cells[name])
        if weights:
            before = records.extra.setdefault("weight", [])
            before += weights.read(cells[weights.name], before)
        for key in numbered:
            records.extra[key].extend(numbers)
        watch(records)
        records.merge()

    yield from rows.scanning([*known, *readers, *filter(None, [weight])], take, merged=merged)
    # The source may hold on to `take`, and a million ids fill much room.
    known.clear()
    records.left_out = rows.left_out
    records.faults = {name: reader.fault for name, reader in readers.items() if reader.fault}
    records.weight_unit = 10**weights.places if weights else 1
    return records


def _is_varied(column: Column) -> bool:
    return 2 * len(set(map(text_of, column.sample))) > len(column.sample)

"""What one cell holds: a count as people and programs write it, or something else."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pycore.data.cells import (
    ELLIPSES,
    NUMBER,
    decimal_mark,
    exact_number,
    has_decimal_comma,
    is_filled,
)
from pycore.errors import InputError
from pycore.exact import Exact
from pycore.reading.matrix.memo import Memo
from pycore.reading.matrix.outcome import Account
from pycore.reading.matrix.tables.model import ABSENT

ZERO_MARKS = frozenset(("", "-", "–", "—", "−", ".", "·", "--"))
_INFINITE = frozenset(("inf", "-inf", "infinity", "#div/0!"))
_LONGEST = 100


class Written(NamedTuple):
    digits: str
    percent: bool = False


@lru_cache(2**12)
def written(cell: str) -> Written | None:
    """The number in 45, 75% or 45*, and the count in "45 (75%)" or "0.75 (n=45)"."""
    if cell.replace(".", "", 1).isdecimal():
        return Written(cell)
    if len(cell) > _LONGEST:
        return None
    match = re.fullmatch(
        rf"(?:n ?= ?)?({NUMBER})(\s?%)?\**"
        rf"(?:\s*[(\[](?:n ?= ?)?({NUMBER})(\s?%)?[)\]]|\s+{NUMBER}\s?%)?",
        cell,
    )
    if not match:
        return None
    outer, percent, inner, inner_percent = match.groups()
    if inner and not inner_percent and (percent or ("." in outer and inner.isdecimal())):
        return Written(inner)
    return Written(outer, bool(percent))


def is_number(cell: str) -> bool:
    return cell.isdecimal() or written(cell) is not None


def is_value(cell: str) -> bool:
    """Whether a cell holds a number, or what a program prints in place of one."""
    lower = cell.lower()
    return is_number(cell) or lower == "nan" or lower in _INFINITE or cell in ELLIPSES


def is_missing(cell: str) -> bool:
    return cell not in ZERO_MARKS and not is_filled(cell)


def is_text(cell: str) -> bool:
    return cell not in ZERO_MARKS and cell != ABSENT and not is_value(cell)


def has_percent(cells: Iterable[str]) -> bool:
    return any(found.percent for cell in cells if "%" in cell and (found := written(cell)))


class Notation:
    """One table's way with points and commas: 1,234 is 1.234 if it stands beside 0,5."""

    def __init__(self, cells: Iterable[str], doubtful_marks: str, account: Account) -> None:
        # A percentage needs no thousands separator, but may show the decimal mark.
        found = filter(None, map(written, cells))
        numbers = {digits for digits, percent in found if not percent or decimal_mark(digits)}
        # A program that prints three decimals prints them for every number.
        if all(number[-4:-3] == "." for number in numbers if number.strip("0")):
            doubtful_marks = ""
        self._decimal_comma, note = has_decimal_comma(numbers, doubtful_marks)
        account.tell(note=note)
        self.values = Memo(self._value)

    def are_counts(self, cells: Sequence[str]) -> bool:
        """Whether no cell holds a fraction or a percentage."""
        return not has_percent(cells) and {int}.issuperset(map(type, self.values.of(cells)))

    def number(self, found: Written) -> Exact:
        return exact_number(found.digits, decimal_comma=self._decimal_comma and not found.percent)

    def _value(self, cell: str) -> Exact:
        """A cell's number, and 0 for anything else."""
        found = written(cell)
        try:
            return self.number(found) if found else 0
        except InputError:
            return 0

    def rounding(self, cell: str) -> Fraction:
        """How far a cell may be from the number that was rounded to make it."""
        found = written(cell)
        mark = "," if self._decimal_comma else r"\."
        decimals = re.search(rf"{mark}(\d+)(?:[eE]([-+]?\d\d?)$)?", found.digits if found else "")
        places = len(decimals[1]) - int(decimals[2] or 0) if decimals else 0
        return Fraction(10) ** -places / 2

"""Columns of scores, weights and counts, read many cells at a time."""

import re
from array import array
from collections.abc import Collection, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from math import isfinite, nan

from pycore.data.cells import (
    decimal_mark,
    exact_number,
    has_decimal_comma,
    is_filled,
    is_number,
    text_of,
)
from pycore.data.source import Cell, Column
from pycore.errors import InputError, quoted
from pycore.exact import Exact, checked_count, exact_text

NO_WEIGHT = -1

_PLAIN_WEIGHT = re.compile(r"[0-9]{1,18}+(?:\.[0-9]{0,21}+)?+")
_PLAIN_WEIGHTS = rf"(?:{_PLAIN_WEIGHT.pattern}\n)*+"


def has_number(text: str) -> bool:
    return is_filled(text) and text not in ("None", "-")


class _Numbers:
    """The column's first rows show whether its commas are decimal marks."""

    def __init__(self, column: Column) -> None:
        self.name = column.name
        texts = [text_of(cell) for cell in column.sample if isinstance(cell, str)]
        self._marks = {decimal_mark(text.rstrip("% ")) for text in texts if is_number(text)}

    def _exact(self, text: str) -> Exact:
        digits = text.removesuffix("%").strip()
        # With no sign in the first rows, the comma in 1,234 could be either.
        comma = "," in self._marks if any(self._marks) else has_decimal_comma([digits], ",")[0]
        number = exact_number(digits, decimal_comma=comma)
        return Fraction(number, 100) if digits != text else number


class ScoreReader(_Numbers):
    """NaN stands for a cell without a usable score."""

    # The first cell that is neither a number nor missing.
    fault = ""

    def read(self, cells: Sequence[Cell]) -> "array[float]":
        with suppress(ValueError, TypeError, OverflowError, AttributeError):
            plain = map(_with_point, cells) if "," in self._marks else cells
            scores = array("d", list(map(float, plain)))
            if isfinite(sum(scores)):
                return scores
        return array("d", map(self._score, cells))

    def _score(self, cell: Cell) -> float:
        with suppress(ValueError, TypeError, OverflowError, AttributeError):
            if isfinite(score := float(_with_point(cell) if "," in self._marks else cell)):
                return score
        text = text_of(cell)
        try:
            return float(self._exact(text)) if has_number(text) else nan
        except InputError as error:
            self.fault = self.fault or str(error)
            return nan


class WeightReader(_Numbers):
    """Whole multiples of 10 ** -places, which add up exactly and far faster than fractions."""

    places = 0

    def read(self, cells: Sequence[Cell], before: list[int]) -> list[int]:
        """`before` holds the weights so far. They are rescaled if these have more decimals."""
        texts = cells if set(map(type, cells)) == {str} else list(map(_weight_text, cells))
        lines = "\n".join(texts) + "\n"
        are_plain = re.fullmatch(_PLAIN_WEIGHTS, lines) and lines.count("\n") == len(texts)
        if not are_plain or "," in self._marks:
            texts = list(map({text: self._plain(text) for text in set(texts)}.__getitem__, texts))
        parts = list(map(str.partition, texts, repeat(".")))
        places = max([self.places, *{len(decimals) for _, _, decimals in parts}])
        if places > self.places:
            scale = 10 ** (places - self.places)
            before[:] = [NO_WEIGHT if weight < 0 else weight * scale for weight in before]
            self.places = places
        return [
            int(whole + decimals.ljust(places, "0")) if whole else NO_WEIGHT
            for whole, _, decimals in parts
        ]

    def _plain(self, text: str) -> str:
        """Digits with at most a point, or nothing for a missing weight."""
        if _PLAIN_WEIGHT.fullmatch(text) and "," not in self._marks:
            return text
        if not has_number(text := text_of(text)):
            return ""
        try:
            return f"{Decimal(exact_text(checked_count(self._exact(text)))):f}"
        except InputError as error:
            raise InputError(f"Column {quoted(self.name)}: {error}", field="weight") from None


def _weight_text(cell: Cell) -> str:
    return repr(cell) if type(cell) is float else text_of(cell)


def _with_point(text: str) -> str:
    """A point among decimal commas is left to the careful reader."""
    return text.replace(".", " ").replace(",", ".")


def counts_in(texts: Collection[str], name: str, field: str) -> tuple[dict[str, Exact], str]:
    """The numbers in a column of counts or sizes, and a note if that took an assumption."""
    digits = {text: text.rstrip("% ") for text in texts}
    try:
        comma, note = has_decimal_comma(digits.values(), doubtful=".")
        counts = {text: exact_number(digits[text], decimal_comma=comma) for text in texts}
        return {text: checked_count(count) for text, count in counts.items()}, note
    except InputError as error:
        raise InputError(f"Column {quoted(name)}: {error}", field=field) from None

"""Turning typed text into values, and keeping each problem with its field."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from pycore.errors import InputError
from pycore.exact import Exact, exact_text, parse_decimal, parse_typed_count, simplest

# A list as Python, NumPy, pandas, R or MATLAB prints it, and one item of it.
_PRINTED = re.compile(
    r"(?:[\w.]+\()?[\[{](.*)[\]}](?:,[^\[\]]*)?\)|[\[{](.*)[\]}]|c?\((.*)\)", re.S
)
_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s,]+)""")


class Form:
    """Reads every field before giving up, so that all bad ones are marked at once."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        self.fields = fields
        self.problems: dict[str, str] = {}

    def number(self, name: str, parse: Callable[[str], Exact]) -> Exact:
        """The field's value; a bad field counts as 0 until `check` is called."""
        try:
            return parse(self.fields.get(name, ""))
        except InputError as error:
            self.problems[name] = str(error)
            return 0

    def optional(self, name: str, parse: Callable[[str], Exact]) -> Exact | None:
        if not self.fields.get(name, "").strip():
            return None
        number = self.number(name, parse)
        return None if name in self.problems else number

    def series(self, prefix: str, size: int, missing: str) -> tuple[Exact, ...] | None:
        """One count for each class, or None unless all are given and good."""
        names = [f"{prefix}-{index}" for index in range(size)]
        numbers = [self.optional(name, parse_typed_count) for name in names]
        given = tuple(number for number in numbers if number is not None)
        if given:
            for name, number in zip(names, numbers, strict=True):
                if number is None:
                    self.problems.setdefault(name, missing)
        return given if len(given) == size else None

    def check(self) -> None:
        for name, problem in self.problems.items():
            raise InputError(problem, field=name)


def parse_percent(text: str) -> Exact:
    """A percentage, as a proportion."""
    percent = parse_decimal(text.strip().removesuffix("%"))
    if not 0 <= percent <= 100:
        raise InputError("Enter a percentage from 0 to 100.")
    return simplest(Fraction(percent) / 100)


def parse_rate(text: str) -> Exact:
    """A percentage that is seldom 1 or less, so that 0.9 may well stand for 90%."""
    share = parse_percent(text)
    if 0 < share * 100 <= 1 and "%" not in text:
        typed, meant = text.strip(), exact_text(simplest(Fraction(share) * 100**2))
        raise InputError(f"Is “{typed}” {meant}% or {typed}%? Write {meant} or {typed}%.")
    return share


def parse_inner_percent(text: str) -> Exact:
    share = parse_percent(text)
    if share in (0, 1):
        raise InputError("Enter a percentage above 0 and below 100.")
    return share


def parse_margin(text: str) -> Exact:
    margin = parse_inner_percent(text)
    return parse_rate(text) if margin * 100 < 1 else margin


def percent_text(share: Exact) -> str:
    """Enough digits that nothing shown later depends on the rounding."""
    return exact_text(Fraction(f"{float(share * 100):.12g}"))


def rate_text(share: Exact) -> str:
    return percent_text(share) + "%" * (0 < share * 100 <= 1)


def printed_list(text: str) -> list[str]:
    """The items of a list in brackets, such as ['a', 'b']; none for any other text."""
    if not (found := _PRINTED.fullmatch(text.strip())):
        return []
    inside = found[found.lastindex or 0]
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", inside)
    if set(unquoted) & set("[]{}();"):
        return []
    if unquoted == inside and "," in inside:
        return [item.strip() for item in inside.split(",") if item.strip()]
    items = ["".join(groups) for groups in _ITEM.findall(inside)]
    return items if items[1:] else []


def split_names(text: str) -> list[str]:
    """Names between commas, tabs or new lines; quotes keep a comma inside a name."""
    if listed := printed_list(text):
        return listed
    lines = [line for line in text.replace("\t", ",").splitlines() if line.strip()]
    try:
        rows = list(csv.reader(lines, skipinitialspace=True))
    except csv.Error:
        raise InputError("A class name is far too long.", field="labels") from None
    return [name.strip() for row in rows for name in row if name.strip()]


def join_names(names: Iterable[str]) -> str:
    return ", ".join(map(_csv_field, names))


def _csv_field(name: str) -> str:
    text = io.StringIO()
    csv.writer(text).writerow([name])
    return text.getvalue().rstrip("\r\n")

"""Exact numbers: reading them from text, and writing them back without loss."""

import re
from fractions import Fraction
from numbers import Rational

from pycore import limits
from pycore.errors import InputError, quoted

Exact = int | Fraction
Number = int | Fraction | float

_DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE]([+-]?\d+))?")
_GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}"
    r"(?:([,' ’\u00a0\u202f])\d{3}(?:\1\d{3})*(?:\.\d*)?|(?:,\d\d)+,\d{3})"
)
_DECIMAL_COMMA = re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:[. \u00a0\u202f]\d{3})+),\d*")
_GROUP_MARKS = str.maketrans("", "", ",' ’\u00a0\u202f")
_GROUP_OR_DECIMAL = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3}|\.000)")


def simplest(number: Exact) -> Exact:
    """Whole numbers as `int`, which is many times faster than `Fraction`."""
    return number.numerator if number.denominator == 1 else number


def parse_number(text: str, *, exponent: int = limits.EXPONENT) -> Exact:
    """The exact value of a number as people write it: 1,234 is a thousand and more; 1,5 is 1.5."""
    text = text.strip()
    if not text:
        raise InputError("Enter a number.")
    if len(text) > limits.NUMBER_CHARACTERS:
        raise InputError(f"A number can have at most {limits.NUMBER_CHARACTERS} characters.")
    if text.isdecimal():
        return int(text)
    plain = _without_separators(text.replace("−", "-"))
    match = _DECIMAL.fullmatch(plain)
    if not match:
        raise InputError(f"{quoted(text)} is not a number. Use digits.")
    if match[1] and abs(int(match[1])) > exponent:
        raise InputError(
            f"The exponent of {quoted(text)} must be between −{exponent} and {exponent}."
        )
    return simplest(Fraction(plain))


def _without_separators(text: str) -> str:
    if _GROUPED.fullmatch(text):
        return text.translate(_GROUP_MARKS)
    if _DECIMAL_COMMA.fullmatch(text):
        whole, _, decimals = text.partition(",")
        return f"{whole.replace('.', '').translate(_GROUP_MARKS)}.{decimals}"
    return text


def parse_decimal(text: str, *, exponent: int = limits.EXPONENT) -> Exact:
    """A measured value or a rate, where 1,234 could as well be 1.234."""
    if "," in text:
        _refuse_if_ambiguous(text)
    return parse_number(text, exponent=exponent)


def parse_count(text: str) -> Exact:
    """A count of cases, or a weight."""
    if not text.strip():
        raise InputError("Enter a count; use 0 for none.")
    return checked_count(parse_number(text))


def parse_typed_count(text: str) -> Exact:
    """A count or weight with no table around it to tell whether 1.000 is one or a thousand."""
    if "." in text:
        _refuse_if_ambiguous(text)
    return parse_count(text)


def parse_whole(text: str) -> int:
    """A typed number of cases."""
    if not isinstance(count := parse_typed_count(text), int):
        raise InputError(f"{quoted(text.strip())} is not whole. Enter a whole number of cases.")
    return count


def is_ambiguous(text: str) -> bool:
    """Whether its one mark could group thousands or start decimals, as in 1,234 and 1.000."""
    return bool(_GROUP_OR_DECIMAL.fullmatch(text.strip()))


def _refuse_if_ambiguous(text: str) -> None:
    if is_ambiguous(text):
        text = text.strip()
        grouped = text.replace(",", "").replace(".", "")
        decimal = exact_text(parse_number(text.replace(",", ".")))
        raise InputError(f"{quoted(text)} can be read two ways. Write {grouped} or {decimal}.")


def as_exact(value: object, *, exponent: int = limits.EXPONENT) -> Exact:
    """Any Python or NumPy number. A float counts as the decimal that it prints as."""
    if type(value) is Fraction:
        return simplest(value)
    if isinstance(value, Rational):
        return simplest(Fraction(int(value.numerator), int(value.denominator)))
    return parse_number(str(value), exponent=exponent)


def checked_count(count: Exact) -> Exact:
    if count < 0:
        raise InputError(f"A count cannot be negative ({exact_text(count)}). Enter 0 or more.")
    if count > limits.COUNT:
        raise InputError("A count can be at most 10^18.")
    return count


def exact_text(number: Exact) -> str:
    """Plain digits that read back as the same number; 17 of them if its decimals never end."""
    if number.denominator == 1:
        return str(number.numerator)
    most_places = number.denominator.bit_length()
    scaled, remainder = divmod(abs(number.numerator) * 10**most_places, number.denominator)
    if remainder:
        return repr(float(number))
    digits = str(scaled).zfill(most_places + 1)
    sign = "-" if number < 0 else ""
    text = f"{sign}{digits[:-most_places]}.{digits[-most_places:].rstrip('0')}"
    return text if len(text) <= limits.NUMBER_CHARACTERS else repr(float(number))


def readable_text(number: Exact) -> str:
    """As `exact_text`, with an exponent in place of a long run of zeros: 6.022e23."""
    if not number or Fraction(1, 10**6) <= abs(Fraction(number)) < 10**12:
        return exact_text(number)
    from decimal import Context

    digits = Context(prec=limits.NUMBER_CHARACTERS - 8)
    decimal = digits.divide(number.numerator, number.denominator).normalize(digits)
    return f"{decimal:e}".replace("e+", "e")

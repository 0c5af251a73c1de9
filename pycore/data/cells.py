"""What a cell says, whichever way it is spelt: a number, a total, a missing value or a name."""

import re
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from unicodedata import normalize

from pycore.data.source import Cell
from pycore.errors import InputError, quoted
from pycore.exact import Exact, exact_text, parse_number

# Below this many rows, a column of classes may well have no repeat.
ROWS_TO_TELL = 20
# With fewer cases than this, sums agree by chance too often to prove anything.
CONVINCING_TOTAL = 20
BOOLEANS = {"false": "0", "true": "1"}
# What a shortened printout has in place of its middle.
ELLIPSES = frozenset({"...", "…", "..", "⋮", "⋯", "⋱"})
# A number as people and programs write it: 12, −0.5, 1e-3, 1,234.5, 1.234,5 or 1 234.
NUMBER = (
    r"[-+−]?(?:\d++(?:(?:,\d\d)++,\d{3}|(?:[.,'’ \u00a0\u202f\u2009]\d{3}(?!\d))*+)"
    r"(?:\.\d*+|,\d++)?|[.,]\d++)(?:[eE][-+]?\d++)?"
)


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Missing values among numbers and booleans, but perhaps names among words: NA may be a region.
_NOT_AVAILABLE = vocabulary(
    "na nan n/a n.a. nat null (null) <null> [null] (missing) <missing> nil <nil> undefined ? ."
)
# What pandas, databases and spreadsheets write for nothing, and nobody calls a class.
_NOTHING = vocabulary(
    r"<na> \n #n/a #div/0! #value! #ref! #name? #num! #null! "
    "(blank) (empty) (leer) (vide) (vuoto) (leeg) (vazio)"
) | {"", "(en blanco)"}
_UNFILLED = _NOTHING | _NOT_AVAILABLE
# What a test or a model gives for a case that it cannot place.
NO_ANSWER = vocabulary(
    "unknown missing invalid abstain abstained abstention unclassified indeterminate undetermined "
    "inconclusive equivocal uninterpretable nondiagnostic unevaluable notevaluable nonevaluable "
    "nodata noresult noanswer"
)
_MISSING_TYPES = vocabulary("NoneType NAType NaTType MaskedConstant")
_TOTALS = vocabulary(
    "total totals sum sums subtotal all overall σ ς tot gesamt summe insgesamt "
    "gesamtergebnis somme totaux totale totaal totali suma soma razem итого всего сумма 合计 总计 "
    "合計 総計 總計 計 합계 총계"
)
_WITH_TOTALS = vocabulary(
    "grand row rows column columns col cases count n class général general of "
    "actual true truth reference observed predicted pred classified"
)

# Narrower than NUMBER: a class named 1,234 or 1e5 is a code, to be kept as it is written.
_NUMERIC_LABEL = re.compile(r"[+-]?(?:\d{1,40}(?:[.,]\d{0,40})?|\.\d{1,40})(?:[eE][+-]\d\d?)?")
# Terminal colour codes, control characters and spaces of no width.
_INVISIBLE = r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]"
_SPACES = str.maketrans("", "", " \u00a0\u202f\u2009")


def tidy(cell: str) -> str:
    """The text without stray spaces, quotes or invisible characters."""
    if not cell.isprintable():
        cell = re.sub(_INVISIBLE, "", cell)
    elif " " not in cell and '"' not in cell and cell.isascii():
        return cell
    text = " ".join(cell.split())
    if text[:1] == '"' == text[-1:] and text.count('"') == 2:
        text = text[1:-1].strip()
    return text if text.isascii() else normalize("NFC", text)


def text_of(cell: Cell) -> str:
    """Any cell as tidy text. A null or NaN is empty, and a list is written as Python does."""
    if type(cell) is str:
        return tidy(cell)
    if isinstance(cell, Enum):
        return cell.name
    if isinstance(cell, str):
        return tidy(str(cell))
    if type(cell).__name__ in _MISSING_TYPES:
        return ""
    if isinstance(cell, list | tuple):
        return str(list(map(text_of, cell)))
    if isinstance(cell, set | frozenset):
        return str(sorted(map(text_of, cell)))
    if isinstance(cell, bytes):
        return tidy(cell.decode(errors="backslashreplace"))
    if isinstance(cell, Fraction):
        return exact_text(cell)
    if hasattr(cell, "tolist") and not hasattr(plain := cell.tolist(), "tolist"):
        return text_of(plain)
    return "" if cell != cell else str(cell)


def is_empty(text: str) -> bool:
    """Whether a cell is missing wherever it stands."""
    return text.lower() in _NOTHING


def is_not_available(text: str) -> bool:
    """Whether a cell is NA, NULL or the like, which is missing among numbers."""
    return text.lower() in _NOT_AVAILABLE


def is_filled(text: str) -> bool:
    return text.lower() not in _UNFILLED


def parts_of(name: str) -> list[str]:
    """The lower-case words and numbers of a name, be it y_pred_1, yPred1 or Y.PRED.1."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:500])
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def words_of(name: str) -> list[str]:
    return [part for part in parts_of(name) if not part.isdecimal()]


def is_total(name: str) -> bool:
    """Whether a name is that of a margin: Total, All, Row sums, Gesamt."""
    words = set(words_of(name.replace("∑", " sum "))) - _WITH_TOTALS
    return bool(words) and words <= _TOTALS


def is_number(text: str) -> bool:
    """Whether a cell is a number or a percentage."""
    return text.isdecimal() or bool(re.fullmatch(rf"{NUMBER}\s?%?", text))


def decimal_mark(number: str) -> str:
    """The mark that starts decimals where this number is written; none if it could be either."""
    if re.fullmatch(r"[^.,]*|[-+−]?[1-9]\d{0,2}[.,]\d{3}", number):
        return ""
    last = "," if number.rfind(",") > number.rfind(".") else "."
    return last if number.count(last) == 1 else {",": ".", ".": ","}[last]


def has_decimal_comma(numbers: Iterable[str], doubtful: str) -> tuple[bool, str]:
    """Whether commas start the decimals of numbers that stand together, and what was assumed.

    1,234 is 1.234 beside 0,5. With no such sign a comma groups thousands and a point starts
    decimals, but a number with one of the `doubtful` marks is refused.
    """
    marked = sorted(number for number in numbers if re.search("[.,]", number) and is_number(number))
    examples = {decimal_mark(number): number for number in reversed(marked)}
    if "," in examples and "." in examples:
        raise InputError(
            f"{quoted(examples[','])} and {quoted(examples['.'])} use points and commas in "
            "different ways. Write every decimal with a point, and leave out thousands separators."
        )
    if not marked or any(examples):
        return "," in examples, ""
    example, mark = marked[0], marked[0][-4]
    if mark in doubtful or any(number[-4] != mark for number in marked):
        raise InputError(
            f"{quoted(example)} can be read two ways. Leave out thousands separators "
            f"({example.replace(mark, '')}), or write a fourth decimal ({example}0)."
        )
    return False, f"Commas were read as thousands separators, as in {example}." * (mark == ",")


def exact_number(number: str, *, decimal_comma: bool = False) -> Exact:
    digits = number.translate(_SPACES)
    if decimal_comma and decimal_mark(digits) != ".":
        digits = digits.replace(".", "").replace(",", ".")
    return parse_number(digits)


def number_in(text: str) -> Decimal | None:
    """The value of a label that is a number. A comma in it is a decimal mark."""
    text = text.replace("−", "-")
    if not _NUMERIC_LABEL.fullmatch(text) or text[-4:-3] == ",":
        return None
    return Decimal(text.replace(",", "."))


def is_fractional(text: str) -> bool:
    number = number_in(text)
    return number is not None and number != int(number)


def identity(text: str) -> str:
    """Equal for spellings that are always one class: 1 and 1.0, True and TRUE."""
    if text.lower() in BOOLEANS:
        return text.lower()
    number = number_in(text)
    is_padded_code = text[:1] == "0" and text[1:2].isdigit()
    if number is None or number != int(number) or is_padded_code:
        return text
    return str(int(number))


def likeness(text: str) -> str:
    """Equal for spellings that are probably one class: Cat and cat., 01 and 1, a_b and a b."""
    plain = normalize("NFKC", text).casefold()
    plain = plain.rstrip(".!,;:。").strip("'“”‘’*`") or plain
    if (number := number_in(plain)) is None:
        return re.sub(r"(?<=[^\W_])[ _-](?=[^\W_])", " ", plain)
    return str(int(number)) if number == int(number) else f"{number:f}".rstrip("0")


def value_of(text: str) -> str:
    """As `likeness`, and True is 1: a form in which to compare the cells of two columns."""
    alike = likeness(text)
    return BOOLEANS.get(alike, alike)


def natural_key(text: str) -> tuple[object, ...]:
    """Sorts numbers by value, then names with 2 before 10."""
    number = number_in(text)
    if number is not None:
        return 0, number, text
    parts = re.split(r"([0-9]{1,99})", text.casefold())
    return 1, [int(part) if place % 2 else part for place, part in enumerate(parts)], text

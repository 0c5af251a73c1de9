"""Four counts that are called TP, FP, FN and TN, in any order or layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pycore.data.roles import Choices
from pycore.errors import InputError
from pycore.exact import Exact, parse_count
from pycore.matrix import ConfusionMatrix
from pycore.reading.matrix.outcome import Account
from pycore.reading.model import Reading

_NAMES = ("TP", "FN", "FP", "TN")
_NAME = (
    r"(?i)(?<![^\W_])(?:(?:n|num|count|total)_?)??"
    r"(?:([tf])([pn])s?|(true|false)[ _-]?(pos|neg)(?:itive|ative)?s?)"
    r"(?:[ _-]?(?:count|cnt|total|num|n)s?)?(?![^\W\d])"
)
# With a comma, only a number that could be no two numbers: 1,234 but not 45,5 or 45,150,5.
_NUMBER = r"-?(?:(?<![\d,])\d{1,3}(?:,\d{3})++(?!,?\d)|\d++)(?:\.\d++|,\d\d?(?![\d,]))?+\w*+%?"
_FILLER = r"[ \t\"'*|,;)(]*+"


def four_counts(text: str) -> dict[str, str]:
    """Each name's number; nothing unless each of the four names has just one."""
    text = _with_short_names(text)
    if len(set(re.findall("<(..)>", text))) < len(_NAMES):
        return {}
    whole = (set(pairs) for pairs in _layouts(text))
    return next(
        (dict(found) for found in whole if sorted(n for n, _ in found) == sorted(_NAMES)), {}
    )


def read_named_counts(text: str, choices: Choices) -> Reading | None:
    if not (found := four_counts(text)):
        return None
    tp, fn, fp, tn = (_count(name, found[name]) for name in _NAMES)
    account = Account(choices)
    account.tell("read from TP, FP, FN and TN")
    matrix = ConfusionMatrix([[tp, fn], [fp, tn]], ("positive", "negative"))
    return account.reading(matrix, has_rows=False)


def named_counts_problem(text: str) -> str:
    """What is amiss in text that names most of the four counts; else nothing."""
    named = set(re.findall("<(..)>", _with_short_names(text)))
    if len(named) == len(_NAMES):
        return "Give one count for each of TP, FP, FN and TN, as in TP=45 FP=5 FN=15 TN=35."
    missing = " and ".join(name for name in _NAMES if name not in named)
    return f"Give {missing} too, as in TP=45 FP=5 FN=15 TN=35." if len(named) > 1 else ""


def _with_short_names(text: str) -> str:
    def short(name: re.Match[str]) -> str:
        return f"<{(name[1] or name[3])[0]}{(name[2] or name[4])[0]}>".upper()

    text = re.sub(_NAME, short, text.replace("<", " "))
    text = re.sub(r"(?i)<..>[ _-]?(?:rate|ratio|pct|percent)", "rate", text)
    # "True positives (TP)" is one name.
    return re.sub(r"(<..>) ?\((?:\1|[a-d]|[A-Za-z][A-Za-z ]{3,30})\)", r"\1", text)


def _layouts(text: str) -> Iterator[Sequence[tuple[str, str]]]:
    yield _in_tuples(text)
    yield re.findall(rf"<(..)>{_FILLER}[=:]\s*+[\"'*]*+({_NUMBER})", text)
    yield _in_columns(text)
    # "TP,20,15" has two numbers, and no decimal comma.
    only_number = rf"(?!,\d++,\d){_FILLER}({_NUMBER})(?!{_FILLER}\d++(?![\d.]*+ ?%))"
    after = re.findall(rf"<(..)>{only_number}", text)
    before = re.findall(rf"(?<![\w.])({_NUMBER}){_FILLER}<(..)>", text)
    # In "45 TP 5 FP 15 FN 35 TN 100" there is no telling.
    if len(after) != len(before):
        yield max(after, [(name, number) for number, name in before], key=len)


def _in_tuples(text: str) -> list[tuple[str, str]]:
    """As in "tn, fp, fn, tp = 35, 5, 15, 45"."""
    found = re.search(r"((?:<..>[ ,/)]*+){4})[=:](.*)", text)
    numbers = re.findall(r"[^\s,/()\[\]]++", found[2]) if found else []
    if not found or len(numbers) != len(_NAMES):
        return []
    return list(zip(re.findall("<(..)>", found[1]), numbers, strict=True))


def _in_columns(text: str) -> list[tuple[str, str]]:
    """Names on one line and their counts on the next, where a third would be another model's."""
    lines = [line for line in text.split("\n") if re.search(r"\w", line)]
    pairs: list[tuple[str, str]] = []
    for index, (upper, lower) in enumerate(pairwise(lines)):
        separator = next((mark for mark in "\t|;," if mark in upper), None)
        names, cells = upper.split(separator), lower.split(separator)
        # A data frame prints its row number first.
        cells = cells[1:] if len(cells) == len(names) + 1 and separator is None else cells
        further = "".join(lines[index + 2 : index + 3])
        is_only_row = "<" in further or len(re.findall(r"\d++", further)) < len(_NAMES)
        if len(names) == len(cells) and "<" not in lower and is_only_row:
            columns = zip(names, cells, strict=True)
            pairs += [
                (found[1], cell.strip(" \"'"))
                for name, cell in columns
                if (found := re.fullmatch(r"\W*?<(..)>\W*+", name))
            ]
    return pairs


def _count(name: str, text: str) -> Exact:
    try:
        return parse_count(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None

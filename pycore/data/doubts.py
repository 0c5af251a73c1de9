"""Which labels are missing values, and which could be either a class or a mistake."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, product

from pycore.data.cells import NO_ANSWER, is_empty, is_not_available, number_in, value_of, vocabulary
from pycore.data.design import totals
from pycore.data.questions import Answer, QuestionError
from pycore.errors import quoted
from pycore.labels import TELLING_PAIRS
from pycore.wording import listed

# A label, why it may be no class, and whether it is likelier to be one.
Doubt = tuple[str, str, bool]

_PAIRS = (*TELLING_PAIRS, ("n", "y"), ("f", "t"), ("neg", "pos"))
_DASHES = vocabulary("- -- – —")
_FAILURES = vocabulary(
    "notavailable error unlabeled unlabelled skip skipped timeout failed refused declined inf -inf"
)
# What programs and surveys write for a case with no label.
_SENTINELS = frozenset(
    {-32768, -9999, -999, -128, -100, -99, -88, -9, -1}
    | {9, 88, 98, 99, 255, 888, 998, 999, 9999, 65535}
)
# The usual third classes beside yes and no, or 0 and 1.
_BESIDE_A_PAIR = r"-?\d(?:\.0|\+)?$|neutral|maybe|mixed|partial"
# Among more classes than this, names that are nearly alike are to be expected.
_FEW_CLASSES = 50
_FEW = 5


class Labels:
    """Labels that the user named, in any spelling."""

    def __init__(self, labels: Iterable[object]) -> None:
        self._values = {value_of(str(label).strip()) for label in labels}

    def __contains__(self, text: str) -> bool:
        return bool(self._values) and value_of(text) in self._values


def missing_labels(
    texts: Collection[str], keep: Labels, exclude: Labels, *, typed: Collection[str]
) -> set[str]:
    """NA, NULL and the like, where they cannot be classes. Where they can, that is a question.

    `typed` holds the texts that the input marks as real ones.
    """
    open_texts = {text for text in texts if text not in exclude and not is_empty(text)}
    doubtful = {text for text in open_texts if is_not_available(text) or text == "None"}
    others = {text for text in open_texts - doubtful if not _is_no_answer(text)}
    doubtful = {text for text in doubtful if text not in keep}
    if others and _is_closed(others):
        return doubtful
    # A "nan" is what a missing value becomes when a column is turned into text.
    for text in sorted(doubtful - {"None"} - (set(typed) - {"nan"})):
        raise class_or_not(text, "may be a class or a missing value")
    return set()


def check_codes(names: Sequence[str], columns: Sequence[set[str]], keep: Labels) -> None:
    """Ask about a label that stands out, or that only some columns have and that looks wrong.

    `columns` holds each one's classes, the actual column's first.
    """
    doubts = chain(_codings(names, columns), _marks(columns), _strays(columns))
    for label, doubt, is_likely in doubts:
        if label not in keep:
            raise class_or_not(label, doubt, is_likely_class=is_likely)


def check_counts(labels: Sequence[str], pairs: Mapping[tuple[int, int], int], keep: Labels) -> None:
    """Ask about what only the numbers of cases show: a class under another name, or a rare −1."""
    actual, predicted = (totals(side, pairs.values()) for side in zip(*pairs, strict=True))
    # One odd row among many is likelier a header or a summary than two rare classes.
    is_many = sum(pairs.values()) >= 10 * max(len(actual), 3)
    is_only = is_many and len(actual.keys() ^ predicted.keys()) == 2
    for (own, other), count in pairs.items() if actual.keys() & predicted.keys() else ():
        is_swap = own not in predicted and other not in actual and 2 * count > actual[own]
        if is_swap and (is_only or count >= _FEW) and labels[other] not in keep:
            raise class_or_not(labels[other], _stands_for(labels[own]), is_likely_class=count > 1)
    if list(map(_number, labels)) == [-1, 0, 1] and labels[0] not in keep:
        lowest, *others = (actual.get(place, 0) + predicted.get(place, 0) for place in range(3))
        if _FEW * lowest < min(others):
            raise class_or_not(labels[0], "is rare, and a usual code for a case with no label")


def class_or_not(label: str, doubt: str, *, is_likely_class: bool = False) -> QuestionError:
    answers = [
        Answer(f"Leave out the cases with {quoted(label)}", {"exclude": [label]}),
        Answer(f"{quoted(label)} is a class", {"keep": [label]}),
    ]
    return QuestionError(
        f"{quoted(label)} {doubt}. Is it a class?",
        field="keep" if is_likely_class else "exclude",
        answers=answers[::-1] if is_likely_class else answers,
    )


def _is_no_answer(label: str) -> bool:
    word = value_of(label).replace(" ", "")
    return word in NO_ANSWER or word in _FAILURES or word in _DASHES


def _is_closed(texts: Collection[str]) -> bool:
    """Whether these are numbers, or a pair such as yes and no, among which a word stands out."""
    values = set(map(value_of, texts))
    is_pair = any(values <= set(pair) for pair in _PAIRS)
    return is_pair or all(number_in(value) is not None for value in values)


def _number(label: str) -> float | None:
    number = number_in(value_of(label))
    return None if number is None else float(number)


def _marks(columns: Sequence[set[str]]) -> Iterator[Doubt]:
    """The words and numbers that stand for no label, wherever they are."""
    labels = set.union(*columns)
    rest = {label for label in labels if not _is_no_answer(label)}
    for label in sorted(labels - rest) if len(rest) > 1 else ():
        # A dash is a class beside a plus, and "unknown" is one if actual cases have it.
        is_class = any("+" in other for other in rest) if label in _DASHES else label in columns[0]
        if _is_closed(rest) or not is_class:
            yield label, f"may mark a case with no label, among {_some(rest)}", False
    numbers = {number: label for label in labels if (number := _number(label)) is not None}
    for number in sorted(numbers.keys() & _SENTINELS):
        label, others = numbers[number], numbers.keys() - {number}
        # From −1 to 1 may be a scale, if every column has it.
        is_scale = number == -1 and others == {0, 1} and all(label in own for own in columns)
        if (_stands_apart(number, others) if others else len(labels) > 2) and not is_scale:
            yield label, "is a usual code for a case with no label", False


def _stands_apart(number: float, others: set[float]) -> bool:
    if number < 0 <= min(others):
        return number < -1 or len(others) > 1
    gap = max(min(others) - number, number - max(others))
    return others in ({0, 1}, {1, 2}) or (number != 9 and gap > max(5, max(others) - min(others)))


def _codings(names: Sequence[str], columns: Sequence[set[str]]) -> Iterator[Doubt]:
    """0 and 1 against −1 and 1, or classes counted from 0 against classes counted from 1."""
    if any(_number(label) is None for label in set.union(*columns)):
        return
    actual, *others = ({_number(label) or 0: label for label in own} for own in columns)
    for name, column in zip(names[1:], others, strict=True):
        low, high = sorted((actual, column), key=min)
        shifted = {number + 1 for number in low}
        is_shifted = (min(low), min(high)) == (0, 1) and max(high) == max(shifted) > 1
        is_shifted &= shifted <= high.keys() or shifted >= high.keys()
        if is_shifted or (low.keys() == {-1, 1} and min(high) == 0):
            doubt = (
                f"may belong to another coding, which must be changed to match: {quoted(names[0])} "
                f"holds {_some(actual.values())}, but {quoted(name)} holds {_some(column.values())}"
            )
            yield high[max(high)] if is_shifted else low[-1], doubt, True


def _strays(columns: Sequence[set[str]]) -> Iterator[Doubt]:
    """A label that some column lacks, if it is nearly another or is unlike all the shared ones."""
    labels, shared = set.union(*columns), set.intersection(*columns)
    if len(labels) > _FEW_CLASSES:
        return
    for label, other in product(sorted(labels - shared), sorted(labels)):
        if _number(label) is None and _may_mean(label, other, shared, label in columns[0]):
            yield label, _stands_for(other), True
    # Beside 0 and 1, a word stands out even if both sides have it.
    usual = {label for label in shared if value_of(label) in ("0", "1")}
    usual = usual if len(usual) == 2 and len(labels) == 3 else shared
    odd = [label for label in sorted(labels - usual) if len(usual) > 1 and _is_unlike(label, usual)]
    for label in odd if len(odd) <= 2 else ():
        yield label, f"stands out beside {_some(usual)}", False


def _is_unlike(label: str, usual: set[str]) -> bool:
    """A number among words, a word among numbers, or most things beside yes and no."""
    numbers = sum(_number(other) is not None for other in usual)
    if _number(label) is not None and not numbers:
        return True
    if set(map(value_of, usual)) in map(set, _PAIRS):
        return not re.match(_BESIDE_A_PAIR, value_of(label))
    return numbers > max(1, len(usual) - 2) and not re.search(r"\d", label)


def _stands_for(label: str) -> str:
    return f"may stand for {quoted(label)}, and then should be spelt like it"


def _may_mean(word: str, other: str, shared: Collection[str], is_actual: bool) -> bool:
    values = {value_of(word), value_of(other)}
    if len(values) == 2 and any(values <= set(side) for side in zip(*_PAIRS, strict=True)):
        return not other.isdecimal() and other not in ("+", "-")
    # A language model may wrap its answer: "Label: spam". But "very high" is a name.
    wraps = not (is_actual or re.fullmatch(r"\w+ \w+", word)) and len(shared) > 1 and len(other) > 2
    wraps = wraps and other.lower() in re.split(r"[^\w-]+", word.lower())
    return other in shared and (wraps or _is_slip(word, other))


def _is_slip(word: str, other: str) -> bool:
    """Whether a word was cut short, or two letters were swapped, or one was dropped or added."""
    short, long = sorted((word.lower(), other.lower()), key=len)
    if word[1:].islower() and other.startswith(word) and other[len(word)].isalpha():
        return True
    is_word = long.replace("-", "").isalpha()
    if not (len(short) > 2 and is_word and short[0] == long[0] and short != long):
        return False
    places = range(1, len(long))
    swapped = (long[:n] + long[n : n + 2][::-1] + long[n + 2 :] for n in places)
    return short in swapped or short in (long[:n] + long[n + 1 :] for n in places)


def _some(labels: Iterable[str]) -> str:
    return listed(sorted(labels, key=lambda label: (number_in(label) or 0, label)))

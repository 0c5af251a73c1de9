"""Which labels are missing values, and which could be either a class or a mistake."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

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
    "notavailable error unlabeled unlabelled skip skipped timeout failed inf -inf"
)
# What programs and surveys write for a case with no label.
_SENTINELS = frozenset(
    {-32768, -9999, -999, -128, -100, -99, -88, -9, 88, 98, 99, 255, 888, 998, 999, 9999, 65535}
)
# Among more classes than this, names that are nearly alike are to be expected.
_FEW_CLASSES = 50
_FEWEST_RENAMED = 5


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
    """Ask about a label that stands out from the others. `columns` holds each one's classes."""
    for label, doubt, is_likely_class in _doubts(names, columns):
        if label not in keep:
            raise class_or_not(label, doubt, is_likely_class=is_likely_class)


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


def _doubts(names: Sequence[str], columns: Sequence[set[str]]) -> Iterator[Doubt]:
    labels, shared = set.union(*columns), set.intersection(*columns)
    numbers = {label: float(n) for label in labels if (n := number_in(value_of(label))) is not None}
    words = sorted(labels - numbers.keys())
    yield from _no_answers(labels, columns[0])
    for label, number in sorted(numbers.items()):
        if _is_code(number, set(numbers.values()) - {number}, among_words=len(words) > 1):
            yield label, "is a usual code for a case with no label", False
    if not words:
        yield from _other_codings(names, [{numbers[label]: label for label in c} for c in columns])
    if len(labels) > _FEW_CLASSES:
        return
    for label in sorted(labels - shared):
        is_given = label in columns[0]
        twins = (other for other in sorted(labels) if _may_mean(label, other, shared, is_given))
        if label in words and (twin := next(twins, "")):
            yield label, _stands_for(twin), True
        if label in words and len(numbers) > 1 >= len(words) - 1 and not re.search(r"\d", label):
            yield label, "is a word among numbers", False
        if len(numbers) == 1 < len(shared) and label in numbers:
            yield label, "is a number among words", False
    yield from _beside_a_pair(labels, shared)


def _is_code(number: float, others: set[float], *, among_words: bool) -> bool:
    if not others:
        return among_words and number in _SENTINELS
    gap = max(min(others) - number, number - max(others))
    stands_apart = gap > max(5, max(others) - min(others)) or number < 0 <= min(others)
    return others in ({0, 1}, {1, 2}) if number == 9 else stands_apart and number in _SENTINELS


def _beside_a_pair(labels: set[str], shared: set[str]) -> Iterator[Doubt]:
    """Yes and no leave little room for a third class, and 0 and 1 only for the next numbers."""
    by_value = {value_of(label): label for label in shared}
    for pair in (pair for pair in _PAIRS if by_value.keys() >= set(pair)):
        own = {by_value[value] for value in pair}
        is_coded = pair[0].isdecimal()
        others = sorted(labels - own)
        for label in others if len(others) <= 2 and not (shared - own and others[1:]) else ():
            is_usual = re.match(r"-?\d(?:\.0|\+)?$|neutral|maybe|mixed|partial", value_of(label))
            if not is_usual and (label not in shared or (is_coded and not label.isdecimal())):
                yield label, f"stands out beside {_some(own)}", False


def check_renamed(
    labels: Sequence[str], pairs: Mapping[tuple[int, int], int], keep: Labels
) -> None:
    """Ask about a class that only the predictions have, if it takes the place of an actual one."""
    actual, predicted = (totals(side, pairs.values()) for side in zip(*pairs, strict=True))
    # One odd row among many is likelier a header or a summary than two rare classes.
    is_many = sum(pairs.values()) >= 10 * max(len(actual), 3)
    is_only = is_many and len(actual.keys() ^ predicted.keys()) == 2
    for (own, other), count in pairs.items():
        is_swap = own not in predicted and other not in actual and 2 * count > actual[own]
        if is_swap and (is_only or count >= _FEWEST_RENAMED) and labels[other] not in keep:
            raise class_or_not(labels[other], _stands_for(labels[own]), is_likely_class=count > 1)


def _stands_for(label: str) -> str:
    return f"may stand for {quoted(label)}, and then should be spelt like it"


def _no_answers(labels: set[str], actual: set[str]) -> Iterator[Doubt]:
    found = sorted(label for label in labels if _is_no_answer(label))
    rest = labels.difference(found)
    for label in found if len(rest) > 1 else ():
        is_dash = label in _DASHES and not any("+" in other for other in rest)
        if _is_closed(rest) or is_dash or (label not in actual and label not in _DASHES):
            yield label, f"may mark a case with no label, among {_some(rest)}", False


def _may_mean(word: str, other: str, shared: Collection[str], is_actual: bool) -> bool:
    values = {value_of(word), value_of(other)}
    if len(values) == 2 and any(values <= set(side) for side in zip(*_PAIRS, strict=True)):
        return not other.isdecimal() and other not in ("+", "-")
    # A language model may wrap its answer: "Label: spam". But "very high" is a name.
    wraps = not (is_actual or re.fullmatch(r"\w+ \w+", word)) and len(shared) > 1 and len(other) > 2
    wraps = wraps and other.lower() in re.split(r"[^\w-]+", word.lower())
    return other in shared and (wraps or _is_slip(word.lower(), other.lower()))


def _other_codings(names: Sequence[str], columns: Sequence[dict[float, str]]) -> Iterator[Doubt]:
    """0 and 1 against −1 and 1, or classes counted from 0 against classes counted from 1."""
    for name, column in zip(names[1:], columns[1:], strict=True):
        low, high = sorted((columns[0], column), key=min)
        both = (
            f"{quoted(names[0])} holds {_some(columns[0].values())}, "
            f"but {quoted(name)} holds {_some(column.values())}"
        )
        recode = f"may belong to another coding, which must be changed to match: {both}"
        if set(low) == {-1, 1} and min(high) == 0:
            yield low[-1], recode, True
        elif min(low) == -1 and min(high) >= 0 and len(high) > 1:
            yield low[-1], f"may mark a case with no label: {both}", False
        elif (min(low), min(high)) == (0, 1) and max(high) == max(low) + 1 > 1:
            shifted = {number + 1 for number in low}
            if shifted <= high.keys() or shifted >= high.keys():
                yield high[max(high)], recode, True


def _is_slip(word: str, other: str) -> bool:
    """Whether two letters were swapped, or one was dropped or added, after the first."""
    short, long = sorted((word, other), key=len)
    if not (len(short) > 2 and long.isalpha() and word[0] == other[0] and word != other):
        return False
    places = range(1, len(long))
    swapped = (long[:n] + long[n : n + 2][::-1] + long[n + 2 :] for n in places)
    return short in swapped or short in (long[:n] + long[n + 1 :] for n in places)


def _some(labels: Iterable[str]) -> str:
    return listed(sorted(labels, key=lambda label: (number_in(label) or 0, label)))

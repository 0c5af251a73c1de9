"""Ways to go through millions of cells quickly, and in short steps."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from pycore.errors import InputError
from pycore.work import Result, Work

Item = TypeVar("Item")

_ITEMS_PER_STEP = 8


class Memo(dict[str, Result]):
    """A function's result for each text. Counts repeat so much that most cells cost a look-up."""

    def __init__(self, function: Callable[[str], Result]) -> None:
        self._function = function

    def __missing__(self, text: str) -> Result:
        result = self[text] = self._function(text)
        return result

    def of(self, texts: Iterable[str]) -> list[Result]:
        return list(map(self.__getitem__, texts))


def each(function: Callable[[Item], Result], items: list[Item]) -> Work[list[Result]]:
    """`map`, with a pause every few items."""
    results: list[Result] = []
    for start in range(0, len(items), _ITEMS_PER_STEP):
        yield start / len(items)
        results += map(function, items[start : start + _ITEMS_PER_STEP])
    return results


def instead_of(refusal: InputError, work: Work[Result]) -> Work[Result]:
    """Another way to read what was refused. If it fails too, the first refusal stands."""
    try:
        return (yield from work)
    except InputError:
        raise refusal from None


def between(low: float, high: float, work: Work[Result]) -> Work[Result]:
    """One part of a longer job. Its progress runs from `low` to `high`, and never back."""
    done = 0.0
    while True:
        try:
            done = max(done, next(work))
        except StopIteration as stop:
            result: Result = stop.value
            return result
        yield low + done * (high - low)

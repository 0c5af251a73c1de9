"""Small parts for building a writer's job out of steps."""

from collections.abc import Callable, Sequence
from time import monotonic
from typing import TypeVar

from pycore.work import Result, Work

Item = TypeVar("Item")


def each(items: Sequence[Item], make: Callable[[Item], Result]) -> Work[list[Result]]:
    made = []
    for done, item in enumerate(items, 1):
        made.append(make(item))
        yield done / len(items)
    return made


def portion(work: Work[Result], start: float, end: float, *, every: float = 0) -> Work[Result]:
    """A job as the part of a larger one from `start` to `end`, pausing `every` so many seconds."""
    due = monotonic() + every
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        if monotonic() >= due:
            yield min(end, start + share * (end - start))
            due = monotonic() + every

"""Long jobs as generators, so that a page can paint and cancel between their steps."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")

# Yields the share done so far, from 0 to 1, and returns the result.
Work = Generator[float, None, Result]


def finish(work: Work[Result]) -> Result:
    """Run a job to its end without pausing."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result

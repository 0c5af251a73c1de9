"""Joining small jobs into one, with a single measure of progress."""

from collections.abc import Iterator, Sequence

from pycore.work import Result, Work

# Cases handled between pauses. So few also stay in the processor's cache, which speeds up sorting.
STEP = 1 << 15


def spanning(start: float, end: float, work: Work[Result]) -> Work[Result]:
    """A job whose progress fills only the part from `start` to `end` of a larger job's."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def in_turn(jobs: Sequence[Work[Result]]) -> Work[list[Result]]:
    """Each job's result; they take equal parts of the progress."""
    results = []
    for done, job in enumerate(jobs):
        results.append((yield from spanning(done / len(jobs), (done + 1) / len(jobs), job)))
    return results


def steps(length: int, size: int = STEP) -> Iterator[tuple[slice, float]]:
    """The slices that cover `length` items, each with the share done after it."""
    for start in range(0, length, size):
        stop = min(start + size, length)
        yield slice(start, stop), stop / length

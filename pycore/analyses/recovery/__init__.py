"""The 2×2 matrices behind the rounded values that a paper reports."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pycore.analyses.recovery.reported import TOTAL, Reported, is_total, recoverable, reported
from pycore.analyses.recovery.search import Finder
from pycore.errors import InputError
from pycore.exact import parse_whole
from pycore.export_version import FORMAT_VERSION
from pycore.matrix import BinaryCounts
from pycore.settings import Settings
from pycore.work import Work, between, in_turn

__all__ = ["MOST_LISTED", "Recovery", "recoverable", "recovering"]

MOST_LISTED = 1_000
_MOST_CASES = 10**7


class Recovery(NamedTuple):
    total: int
    values: Sequence[Reported]
    # Every matrix that fits; None when there are more than `MOST_LISTED`.
    solutions: Sequence[BinaryCounts] | None
    # The lowest and highest TP, FP, FN and TN among them.
    ranges: Sequence[tuple[int, int]] = ()
    # When none fits: values that cannot all be true, though any fewer of them can.
    clash: Sequence[Reported] = ()

    def to_dict(self) -> dict[str, Any]:
        solutions = self.solutions
        return {
            "format_version": FORMAT_VERSION,
            "total": self.total,
            "reported": [value.text for value in self.values],
            "solutions": None if solutions is None else [one._asdict() for one in solutions],
            "ranges": dict(zip(BinaryCounts._fields, map(list, self.ranges), strict=False)),
            "clash": [value.text for value in self.clash],
        }


def recovering(typed: Iterable[tuple[str, str]], settings: Settings) -> Work[Recovery]:
    """`typed` holds names with their values as printed. An error's `field` is such a name."""
    total, values = _parsed(list(typed))
    finder = Finder(total, settings)
    fit = finder.fit(values)
    found = yield from between(0, 0.3, finder.finding(fit, MOST_LISTED + 1))
    if not found:
        clash = yield from between(0.3, 1, finder.clashing(values))
        return Recovery(total, values, [], clash=clash)
    ranges = [(min(counts), max(counts)) for counts in zip(*found, strict=True)]
    if len(found) <= MOST_LISTED:
        return Recovery(total, values, [BinaryCounts(*one) for one in sorted(found)], ranges)
    jobs = [
        finder.furthest(fit, place, sign, known)
        for place, span in enumerate(ranges)
        for sign, known in zip((-1, 1), span, strict=True)
    ]
    ends = yield from between(0.3, 1, in_turn(jobs))
    return Recovery(total, values, None, list(zip(ends[::2], ends[1::2], strict=True)))


def _parsed(typed: Sequence[tuple[str, str]]) -> tuple[int, list[Reported]]:
    values = [reported(name, text) for name, text in typed if not is_total(name)]
    totals = {_total(name, text) for name, text in typed if is_total(name)}
    sizes = {value.metric.id: int(value.low) for value in values}
    if not totals and {"support", "actual_negatives"} <= sizes.keys():
        totals = {sizes["support"] + sizes["actual_negatives"]}
    if len(totals) != 1:
        raise InputError(
            "How many cases were there? Give one total, or the numbers of positives and negatives.",
            field=TOTAL,
        )
    if not 0 < (total := totals.pop()) <= _MOST_CASES:
        raise InputError(f"The total must be from 1 to {_MOST_CASES:,}.", field=TOTAL)
    return total, values


def _total(name: str, text: str) -> int:
    try:
        return parse_whole(text)
    except InputError as error:
        raise InputError(str(error), field=name) from None

"""Families of columns that are named after classes: prob_cat and prob_dog, P(0) and P(1)."""

import re
from collections.abc import Collection, Iterator, Sequence

from pycore import limits
from pycore.data.cells import value_of

_PART = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+|(?<![^\W_])-\d+|\d+(?:\.\d+)?"
# The most words that may stand before or after the class.
_AROUND = 4


def splits(name: str) -> Iterator[tuple[str, str, str]]:
    """Each way to read a name as a prefix, a class and a suffix, the longest class first."""
    parts = list(re.finditer(_PART, name[: 2 * limits.LABEL_CHARACTERS]))
    starts = sorted({0, *(part.start() for part in parts[: _AROUND + 1])})
    ends = sorted({len(name), *(part.end() for part in parts[-_AROUND - 1 :])}, reverse=True)
    for start in starts:
        for end in ends:
            if start < end:
                yield name[:start], name[start:end], name[end:]


def members(names: Sequence[str], labels: Collection[str] = ()) -> list[str]:
    """What is left of each name without the prefix and suffix that all of them have.

    Labels such as class_a and class_b show how much of that belongs to them.
    """
    known = set(map(value_of, labels))
    readings = [
        [name[len(before) : len(name) - len(after)] for name in names]
        for before, _, after in splits(names[0])
        if all(name.startswith(before) and name.endswith(after) for name in names)
    ]
    return max(
        (reading for reading in readings if all(reading)),
        key=lambda reading: (len(known & set(map(value_of, reading))), -len(reading[0])),
        default=list(names),
    )

"""The fast way to count a block of delimited rows: one pattern finds each row's label cells."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from pycore.reading.cases.tally import Tally

# A row's label cells: one string if they are side by side, which hashes faster.
Span = str | tuple[str, ...]

_MOST_WAITING = 30_000
_MOST_UNROLLED = 40


class SpanCounter:
    def __init__(self, tally: Tally, delimiter: str) -> None:
        self._tally = tally
        self._delimiter = delimiter
        self._width = tally.plan.table.width
        self._places = sorted({column.index for column in tally.plan.labels})
        self._spans: Counter[Span] = Counter()

    def count(self, text: str, *, is_plain: bool) -> bool:
        """Count whole lines, or return False and count nothing if they need the CSV parser.

        Lines that are `is_plain` are known to have no quotes and the right number of cells.
        """
        if is_plain:
            found = self._plain_pattern.findall("\n" + text, 0, len(text))
        else:
            found = self._checking_pattern.findall(text)
        before = len(self._spans)
        self._spans.update(found)
        new = islice(reversed(self._spans), len(self._spans) - before)
        # Empty labels may be a blank row, which is no case, or text that the pattern refused.
        if not all("".join(span).strip(f' \t"{self._delimiter}') for span in new):
            self._spans -= Counter(found)
            return False
        if len(self._spans) > _MOST_WAITING:
            self.hand_over()
        return True

    def hand_over(self) -> None:
        if not self._spans:
            return
        join = self._delimiter.join
        text = join(span if isinstance(span, str) else join(span) for span in self._spans)
        cells = text.replace('"', "").split(self._delimiter)
        labels = [
            cells[self._places.index(column.index) :: len(self._places)]
            for column in self._tally.plan.labels
        ]
        self._tally.add_counted(labels, self._spans.values())
        self._spans.clear()

    @cached_property
    def _plain_pattern(self) -> re.Pattern[str]:
        cell = f"[^{self._delimiter}]*+"
        labels = [".*+" if place == self._width - 1 else cell for place in self._places]
        if self._are_adjacent and self._places[-1] == self._width - 1:
            return re.compile(rf"\n{self._passed(cell, self._places[0])}(.*+)")
        return re.compile(r"\n" + self._up_to_last_label(cell, labels))

    @cached_property
    def _checking_pattern(self) -> re.Pattern[str]:
        """Matches a whole row; failing that, all the rest of the text, with empty labels."""
        bare = rf'[^{self._delimiter}"\n]*+'
        cell = f'(?:(?:"[^"]*+")++|{bare})'
        start = self._up_to_last_label(cell, [f'(?:"{bare}"|{bare})'] * len(self._places))
        after = self._width - 1 - self._places[-1]
        rest = f"(?:{re.escape(self._delimiter)}{cell}){{{after}}}" if after else ""
        return re.compile(rf"{start}{rest}\n|(?s:.+)")

    @property
    def _are_adjacent(self) -> bool:
        return self._places[-1] - self._places[0] < len(self._places)

    def _passed(self, cell: str, cells: int) -> str:
        one = cell + re.escape(self._delimiter)
        return one * cells if cells <= _MOST_UNROLLED else f"(?:{one}){{{cells}}}"

    def _up_to_last_label(self, cell: str, labels: Sequence[str]) -> str:
        join = re.escape(self._delimiter).join
        if self._are_adjacent:
            return f"{self._passed(cell, self._places[0])}({join(labels)})"
        return join(
            f"{self._passed(cell, place - before - 1)}({label})"
            for before, place, label in zip([-1, *self._places], self._places, labels, strict=False)
        )

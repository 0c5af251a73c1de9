"""The one way in which a column of classes is found: by its whole name, or else by its cells.

One candidate is taken. Several that differ, or none, raise a question.
"""

from collections.abc import Callable, Sequence

from pycore.data.cells import parts_of
from pycore.data.questions import Answer, QuestionError
from pycore.reading.axis_words import ACTUAL, PREDICTED
from pycore.reading.roles.names import SCORE
from pycore.reading.roles.sample import Columns, Sampled, are_twins
from pycore.reading.roles.table import Table
from pycore.wording import listed
from pycore.work import Item, Work

_MOST_ANSWERS = 12
# These may mean something else, but so seldom that they need not agree with the other side.
_USUAL_WORDS = frozenset({"y", "label", "labels", "target", "targets"})


def candidates(table: Table, named: Columns, columns: Columns, others: Columns) -> Work[Columns]:
    """Of `columns`, those `named` for the role; or those that hold the `others`' classes."""
    fitting = [column for column in columns if column.fits_any(others)]
    partners = [column for column in fitting if any(map(column.is_partner_of, others))]
    # The first rows may not show that a poor model's classes fit, as its rivals' do.
    borne_out = [c for c in named if c in fitting or _is_marked_and_overlaps(c, others)]
    sure = [column for column in named if column.meaning.sure or not fitting]
    named = borne_out or preferring(sure, lambda column: not column.meaning.mark)
    if not named:
        return columns if len(columns) == 1 else fitting if fitting[1:] else partners
    named = sorted(named, key=lambda column: (not column.meaning.sure, column.place))
    if not any(c in fitting and (_is_trusted(c) or any(map(c.agrees_with, others))) for c in named):
        # A name such as "Class" may be a feature's, if another column agrees and it does not.
        named = [*(c for c in partners if any(map(c.agrees_with, others))), *named]
    return (yield from _distinct(table, named))


def may_hold_classes(column: Sampled, others: Columns = ()) -> bool:
    """Whether nothing in its name gives a column another job."""
    if column.role == SCORE:
        return not column.is_continuous and len(column.values) > 2
    is_vague = not column.meaning.sure and column.fits_any(others)
    return column.role in (None, ACTUAL, PREDICTED) or is_vague


def preferring(items: Sequence[Item], test: Callable[[Item], bool]) -> Sequence[Item]:
    return list(filter(test, items)) or items


def which_column(
    what: str, field: str, answers: Sequence[Answer], among: Sequence[str]
) -> QuestionError:
    choice = f": {listed(among, 'or')}" if among else ""
    message = f"Choose which column holds {what}{choice}."
    return QuestionError(message, field=field, answers=answers[:_MOST_ANSWERS])


def _is_marked_and_overlaps(column: Sampled, others: Columns) -> bool:
    overlaps = any(column.values & other.values for other in others)
    return column.meaning.sure and bool(column.meaning.mark) and overlaps


def _is_trusted(column: Sampled) -> bool:
    return column.meaning.sure or not _USUAL_WORDS.isdisjoint(parts_of(column.name))


def _distinct(table: Table, columns: Columns) -> Work[Columns]:
    """Of columns that say the same in every row, the one with names, or else the surest."""
    kept: list[Sampled] = []
    for column in sorted(columns, key=lambda c: (c.is_numeric, not c.meaning.sure)):
        alike = [other for other in kept if other.meaning.mark == column.meaning.mark]
        twin = next(filter(column.says_the_same, alike), None)
        if not (twin and are_twins((yield from table.distinct([twin, column])))):
            kept.append(column)
    return sorted(kept, key=columns.index)

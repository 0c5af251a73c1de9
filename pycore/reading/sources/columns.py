"""Lists that a file holds side by side, as the columns of a table."""

from collections.abc import Mapping, Sequence, Sized
from typing import TypeVar

from pycore.data.source import Cell, Source
from pycore.reading.axis_words import ACTUAL
from pycore.reading.roles.names import SIDES, role_of
from pycore.reading.sources.headers import is_named
from pycore.reading.sources.samples import distinct_names

Values = TypeVar("Values", bound=Sized)


def columns_source(
    titles: Sequence[str], columns: Sequence[Sequence[Cell]], *, typed: bool
) -> Source:
    """A column without a name has an empty title."""
    from pycore.data.columns import ColumnsSource

    names = distinct_names(titles)
    untitled = {name for name, title in zip(names, titles, strict=True) if not title}
    source = ColumnsSource(dict(zip(names, columns, strict=True)))
    source.columns = [
        column._replace(titled=column.name not in untitled, typed=typed)
        for column in source.columns
    ]
    return source


def of_one_length(lists: Mapping[str, Values]) -> dict[str, Values]:
    """The lists that have a value for each case, and any of a model's that ought to."""
    named = {name: role for name in lists if (role := role_of(name)) in SIDES}
    length = max((len(lists[name]) for name in named or lists), default=0)
    kept = {name for name, values in lists.items() if len(values) == length}
    if is_named(list(named)):
        # Beside y_true and y_pred, a short list called "labels" names the classes.
        has_actual = any(named.get(name) == ACTUAL for name in kept)
        kept |= {name for name, role in named.items() if not (role == ACTUAL and has_actual)}
    return {name: values for name, values in lists.items() if name in kept}

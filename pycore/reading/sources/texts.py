"""Find the table of cases in a text, by how the text starts."""

import re

from pycore.data.source import Source
from pycore.errors import InputError, quoted
from pycore.reading.sources import listings
from pycore.reading.sources.lists import lists_in
from pycore.reading.sources.literals import BEFORE_JSON
from pycore.reading.sources.samples import TOP_ROWS
from pycore.reading.text import Text
from pycore.work import Work


def table_in(text: Text, sheet: str | None) -> Work[Source | None]:
    """None if it has no form that cases come in."""
    brackets = re.match(rf"{BEFORE_JSON}(?:(?:\[\s*+)?\{{|\[\s*+[(\[])", text.head)
    # A dict of NumPy arrays is no JSON.
    may_be_lists = not brackets or brackets[0].endswith("[") or "array(" in text.head[:200]
    if may_be_lists and (lists := (yield from lists_in(text))):
        return lists
    if brackets:
        from pycore.reading.sources.documents import document_in
        from pycore.reading.sources.records import records_in

        return (yield from records_in(text)) or (yield from document_in(text, sheet))
    if sheet is not None:
        raise InputError(f"There is no sheet {quoted(sheet)}: this is a text.", field="sheet")
    if listing := listings.reader_of(text.head):
        from pycore.reading.sources.rows import RowsSource

        rows = listing((yield from text.whole()))
        return RowsSource(lambda: rows, rows[:TOP_ROWS])
    from pycore.reading.sources.delimited import DelimitedSource

    return DelimitedSource(text)

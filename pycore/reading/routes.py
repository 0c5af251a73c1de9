"""The way from each format to a reading. Each finds a table, decides once, and never goes back."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any

from pycore import limits
from pycore.data.cells import text_of
from pycore.data.roles import Choices
from pycore.data.source import Batch, File, Source
from pycore.errors import InputError, quoted
from pycore.matrix import ConfusionMatrix
from pycore.reading.choosing import chosen_kind
from pycore.reading.files import check_size, content_of
from pycore.reading.kinds import is_cases
from pycore.reading.matrix.bare import read_bare
from pycore.reading.matrix.exports import is_export
from pycore.reading.model import Reading
from pycore.reading.signatures import format_of, wrong_kind
from pycore.reading.sources.headers import is_named
from pycore.reading.sources.rows import RowsSource
from pycore.reading.sources.samples import HEAD_ROWS, TOP_ROWS
from pycore.reading.sources.sheets import chosen_sheet
from pycore.reading.sources.spread import spread
from pycore.reading.sources.texts import table_in
from pycore.reading.text import text_in
from pycore.work import Work, between, in_turn

_SIGNATURE_BYTES = 512
# Markup may also be a class's name, but then it starts no line.
_HTML = r"(?im)\A\s*+<(?:html|!doctype html|[\s\S]*?<table[\s>])|^[ \t]*+<table[\s>]"
_LATEX = r"(?m)^ *+\\begin\{(?:tabular|longtable)"
# Room for a caption or a preamble above a table.
_TOP = 20_000
# Room for a few rows of the widest matrix.
_LONGEST_HEAD = 300_000


def reading_file(file: File, choices: Choices) -> Work[Reading]:
    # A browser has no pyarrow, so its files bring a decoder of their own.
    parquet = getattr(file, "opening_parquet", None)
    check_size(file)
    form = format_of((yield from file.read(0, _SIGNATURE_BYTES)))
    if form == "gzip":
        from pycore.reading.gzipped import unpacking

        file = yield from unpacking(file)
        form = format_of((yield from file.read(0, _SIGNATURE_BYTES)))
    if form == "gzip":
        raise wrong_kind("an archive inside an archive", "Unpack it, and give the file inside.")
    if form == "parquet":
        return (yield from _reading_parquet(file, choices, parquet))
    if form == "text":
        return (yield from _reading_text(file, choices))
    content = yield from content_of(file)
    if form == "npy":
        return (yield from _reading_arrays({"": content}, choices))
    from pycore.reading.archives import arrays_in

    arrays = arrays_in(content)
    return (
        yield from _reading_arrays(arrays, choices)
        if arrays
        else _reading_workbook(content, choices)
    )


def reading_frame(frame: Any, choices: Choices) -> Work[Reading]:
    from pycore.reading.sources.frames import FrameSource

    source = FrameSource(frame)
    if is_cases(source, choices, lambda: _starts_with_matrix(islice(source.cells(), HEAD_ROWS))):
        return reading_as_cases(source, choices)
    return _reading_as_matrix(source.cells(), choices)


def reading_as_cases(source: Source, choices: Choices) -> Work[Reading]:
    from pycore.reading.roles import reading_cases

    source = spread(source)
    roles, cases = yield from reading_cases(source, choices)
    return Reading(cases, source, roles)


def _reading_as_matrix(rows: Iterable[list[str]], choices: Choices, **how: bool) -> Work[Reading]:
    from pycore.reading.matrix.sheets import matrix_in_sheet

    return matrix_in_sheet(rows, choices, **how)


def _starts_with_matrix(head: str | Iterable[list[str]]) -> bool:
    from pycore.reading.matrix.documents import is_plainly_matrix
    from pycore.reading.matrix.sheets import sheet_is_plainly_matrix

    if not isinstance(head, str):
        return sheet_is_plainly_matrix(list(head))
    is_long = len(head) > _LONGEST_HEAD
    return is_plainly_matrix(head[:_LONGEST_HEAD].rpartition("\n")[0] if is_long else head)


def _reading_text(file: File, choices: Choices) -> Work[Reading]:
    text = yield from text_in(file)
    kind = chosen_kind(choices)
    if kind != "cases" and text.is_whole and (bare := read_bare(text.head, choices)):
        return bare
    if re.search(_HTML, top := text.head[:_TOP]) or re.search(_LATEX, top):
        return (yield from _reading_markup((yield from text.whole()), choices))
    if kind != "matrix" and text.head.strip() and not is_export(text.head):
        source = yield from between(0, 0.1, table_in(text, choices.sheet))
        if source and is_cases(source, choices, partial(_starts_with_matrix, text.head)):
            return (yield from between(0.1, 1, reading_as_cases(source, choices)))
        del source
    from pycore.reading.matrix.documents import matrix_in_text

    whole = yield from between(0.1, 0.15, text.whole())
    return (yield from between(0.15, 1, matrix_in_text(whole, choices)))


def _reading_markup(text: str, choices: Choices) -> Work[Reading]:
    """A page may have many tables. Those of cases are known by their header."""
    from pycore.reading.matrix.formats.html_tables import html_sheets
    from pycore.reading.matrix.formats.latex import latex_sheets
    from pycore.reading.matrix.sheets import read_sheets

    split = html_sheets if re.search(_HTML, text[:_TOP]) else latex_sheets
    sheets = yield from between(0, 0.6, split(text))
    tables = {
        f"Table {number}": source
        for number, rows in enumerate((sheet.rows for sheet in sheets), 1)
        if rows[1:] and (len(sheets) == 1 or is_named(rows[0]))
        if (source := _cases_in(partial(iter, rows), rows[:TOP_ROWS], choices))
    }
    if tables:
        source = tables[chosen_sheet(list(tables), choices.sheet, "table")]
        return (yield from between(0.6, 1, reading_as_cases(source, choices)))
    return (yield from between(0.6, 1, read_sheets(sheets, choices)))


def _cases_in(
    rows: Callable[[], Iterable[list[str]]], head: list[list[str]], choices: Choices
) -> RowsSource | None:
    source = RowsSource(rows, head)
    return source if is_cases(source, choices, partial(_starts_with_matrix, head)) else None


def _reading_parquet(
    file: File, choices: Choices, opening: Callable[[File], Work[Source]] | None
) -> Work[Reading]:
    if opening is None:
        from pycore.reading.sources.parquet import opening_parquet

        opening = opening_parquet
    source = yield from between(0, 0.05, opening(file))
    rows = [[column.name * column.titled for column in source.columns]]
    head = [*rows, *_as_text(column.sample for column in source.columns)]
    if is_cases(source, choices, partial(_starts_with_matrix, head)):
        return (yield from between(0.05, 1, reading_as_cases(source, choices)))

    def take(batch: Batch) -> None:
        if len(rows) + len(batch.columns[0]) > 2 * limits.CLASSES:
            raise InputError(
                "This has too many rows for a matrix. If it has one row per case, name the "
                "columns actual and predicted, or say which they are."
            )
        rows.extend(_as_text(batch.columns))

    yield from between(0.05, 0.5, source.scan(range(len(source.columns)), take))
    return (yield from between(0.5, 1, _reading_as_matrix(rows, choices)))


def _as_text(columns: Iterable[Iterable[Any]]) -> list[list[str]]:
    return [list(map(text_of, row)) for row in zip(*columns, strict=True)]


def _reading_arrays(contents: Mapping[str, bytes], choices: Choices) -> Work[Reading]:
    from pycore.reading.sources.arrays import arrays_source, matrix_rows, reading_array

    jobs = [reading_array(content, alone=len(contents) == 1) for content in contents.values()]
    arrays = dict(zip(contents, (yield from between(0, 0.3, in_turn(jobs))), strict=True))
    if chosen_kind(choices) != "cases" and (rows := matrix_rows(arrays)):
        return (yield from between(0.3, 1, _reading_as_matrix(rows, choices)))
    return (yield from between(0.3, 1, reading_as_cases(arrays_source(arrays), choices)))


def _reading_workbook(content: bytes, choices: Choices) -> Work[Reading]:
    from pycore.export_layout import is_export
    from pycore.reading.matrix.sheets import sheet_may_be_matrix
    from pycore.reading.sources.workbook import Workbook

    book = Workbook(content)
    heads = yield from between(0, 0.1, book.reading_heads())

    def cases_on(name: str, choices: Choices) -> RowsSource | None:
        rows = partial(book.rows, name, need_results=True)
        return None if name in exports else _cases_in(rows, heads[name], choices)

    names = list(heads)
    # The other sheets of an export hold its results.
    exports = [name for name in names if is_export(heads[name])]
    if choices.sheet is None and len(names) > 1:
        usable = (n for n in names if sheet_may_be_matrix(heads[n]) or cases_on(n, Choices()))
        names = exports or list(usable) or names
    name = chosen_sheet(names, choices.sheet)
    if source := cases_on(name, choices):
        source.notes += [f"Read from the sheet {quoted(name)}."] * (len(heads) > 1)
        return (yield from between(0.1, 1, reading_as_cases(source, choices)))
    rows, is_pointed = book.rows(name), name in book.pointed
    work = _reading_as_matrix(rows, choices._replace(sheet=None), points_in_text=is_pointed)
    found = yield from between(0.1, 1, work)
    return found if len(heads) == 1 or exports else _naming_sheet(found, name)


def _naming_sheet(found: Reading, name: str) -> Reading:
    assert isinstance(found.data, ConfusionMatrix)
    origin = found.data.origin
    origin = origin._replace(understood=f"{origin.understood}; from the sheet {quoted(name)}")
    return found._replace(data=found.data.replace(origin=origin))

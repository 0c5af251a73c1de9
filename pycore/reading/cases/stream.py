"""Takes a file's bytes in chunks, and passes them to the reader of their format."""

from collections.abc import Callable
from typing import Protocol

from pycore import limits
from pycore.errors import InputError
from pycore.reading.cases import lists
from pycore.reading.cases.columns import read_columns
from pycore.reading.cases.delimited import DelimitedStream
from pycore.reading.cases.detect import holds_lists, may_be_json
from pycore.reading.cases.dialect import with_plain_line_ends
from pycore.reading.model import Choices, Reading
from pycore.work import Work


class _Stream(Protocol):
    def feed(self, chunk: bytes) -> None: ...

    def finish(self) -> Work[Reading]: ...


class CaseStream:
    """Reads one row per case from bytes in an encoding that extends ASCII.

    `head` is the start of the text; `feed` takes all the bytes, from the first.
    """

    def __init__(self, choices: Choices, head: str, decode: Callable[[bytes], str]) -> None:
        self._stream = _stream_for(with_plain_line_ends(head), choices, decode)
        self._size = 0

    def feed(self, chunk: bytes) -> None:
        self._size += len(chunk)
        if self._size > limits.CASE_FILE_BYTES:
            raise InputError(
                f"The file is larger than the limit of {limits.CASE_FILE_BYTES // 10**9} GB. "
                "Keep only the columns of classes, or count each pair of classes first."
            )
        self._stream.feed(chunk)

    def finish(self) -> Work[Reading]:
        return self._stream.finish()


class _Document:
    """Text that can only be read once all of it has come."""

    def __init__(
        self,
        read: Callable[[str, Choices], Work[Reading]],
        choices: Choices,
        decode: Callable[[bytes], str],
    ) -> None:
        self._read, self._choices, self._decode = read, choices, decode
        self._buffer = bytearray()

    def feed(self, chunk: bytes) -> None:
        self._buffer += chunk
        if len(self._buffer) > limits.DOCUMENT_BYTES:
            raise InputError(
                f"Lists and JSON documents are limited to {limits.DOCUMENT_BYTES // 10**6} MB. "
                "Save the cases as CSV or JSON Lines."
            )

    def finish(self) -> Work[Reading]:
        text = with_plain_line_ends(self._decode(bytes(self._buffer)))
        self._buffer.clear()
        yield 0.0
        return (yield from self._read(text, self._choices))


def _stream_for(head: str, choices: Choices, decode: Callable[[bytes], str]) -> _Stream:
    if holds_lists(head):
        return _Document(_read_lists, choices, decode)
    if not may_be_json(head):
        return DelimitedStream(choices, decode)
    from pycore.reading.cases.json_cases import RecordStream, starts_as_records

    if starts_as_records(head):
        return RecordStream(choices, decode)
    return _Document(_read_json, choices, decode)


def _read_lists(text: str, choices: Choices) -> Work[Reading]:
    found = lists.find_lists(text)
    if found is None or len(found.bodies) < 2:
        raise InputError("Give two lists: each case's actual class, and then its prediction.")
    columns = []
    for body in found.bodies:
        yield 0.0
        columns.append(lists.items_of(body))
    return (yield from read_columns(found.names, columns, choices, lists.cells_of))


def _read_json(text: str, choices: Choices) -> Work[Reading]:
    from pycore.reading.cases.json_cases import cells_of, columns_in, parse_document

    document = parse_document(text)
    yield 0.0
    titles, columns = columns_in(document)
    if not columns:
        raise InputError(
            "The JSON holds no table of cases. Give a list of records, or one list for each column."
        )
    return (yield from read_columns(titles, columns, choices, cells_of))

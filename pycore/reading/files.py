"""Read a file on disk, or an open one."""

import os
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import BinaryIO, Protocol, runtime_checkable

from pycore.errors import InputError, quoted
from pycore.matrix import ConfusionMatrix
from pycore.reading.model import Choices, Reading
from pycore.reading.reader import Reader
from pycore.work import between, finish


@runtime_checkable
class Frame(Protocol):
    def to_csv(self) -> str: ...


Source = str | os.PathLike[str] | BinaryIO | Frame

_CHUNK = 2**20


def read(
    source: Source,
    *,
    rows: str | None = None,
    actual: str | None = None,
    predicted: str | None = None,
    weight: str | None = None,
    score: str | None = None,
    positive: object = None,
    threshold: float | None = None,
    order: Iterable[object] | None = None,
) -> ConfusionMatrix:
    """The matrix in a file, which may hold the matrix itself or one row per case.

    `source` is a path, a binary file or a pandas DataFrame. `rows` says what a matrix's rows are:
    "actual" or "predicted". `actual`, `predicted`, `weight` and `score` name columns of per-case
    data. What was assumed is in the result's `origin.notes`.
    """
    choices = Choices(
        rows=rows,
        actual=actual,
        predicted=predicted,
        weight=weight,
        score=score,
        positive=None if positive is None else str(positive),
        threshold=threshold,
        order=None if order is None else tuple(map(str, order)),
    )
    return read_file(source, choices).matrix


def read_file(
    source: Source, choices: Choices, progress: Callable[[float], None] | None = None
) -> Reading:
    """Read a path or a binary file, such as standard input. `progress` gets shares from 0 to 1."""
    report = progress or (lambda share: None)
    if isinstance(source, Frame):
        source = BytesIO(source.to_csv().encode())
    if not isinstance(source, str | os.PathLike):
        return _read_stream(source, Reader(choices), 0, report)
    name = quoted(os.fspath(source), longest=200)
    try:
        with open(source, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            return _read_stream(file, Reader(choices, name=name, size=size), size, report)
    except FileNotFoundError:
        raise InputError(f"There is no file {name}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from None


def _read_stream(
    file: BinaryIO, reader: Reader, size: int, report: Callable[[float], None]
) -> Reading:
    done = 0
    while chunk := file.read(_CHUNK):
        if isinstance(chunk, str):
            raise InputError('The file was opened as text. Open it with "rb", or give its path.')
        reader.feed(chunk)
        done += len(chunk)
        if size:
            report(reader.feeding_share * min(done / size, 1))
    return finish(between(reader.feeding_share, 1, reader.finish()), report)

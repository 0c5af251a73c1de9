"""Long work, cut into steps between which the page can paint and cancel."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple

from pycore.work import Result, Work

if TYPE_CHECKING:
    from pycore.reading.model import Choices, Reading

# Text longer than this is read like a file, since a text box chokes on it.
LONGEST_TYPED = 200_000
CHUNK_BYTES = 2**20

# Told the share done; lets the browser run if it has waited long enough.
Pace = Callable[[float], Awaitable[None]]


class Job(NamedTuple):
    title: str
    run: Callable[[Pace], Awaitable[None]]


class Upload(NamedTuple):
    """A file, or pasted text, that can be read again with other choices."""

    name: str
    size: int
    chunks: Callable[[], AsyncIterator[bytes]]

    @property
    def task(self) -> str:
        return f"Reading {self.name or 'the pasted text'}"


def text_upload(text: str) -> Upload:
    content = text.encode(errors="replace")

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(content), CHUNK_BYTES):
            yield content[start : start + CHUNK_BYTES]

    return Upload("", len(content), chunks)


def part(pace: Pace, start: float, stop: float) -> Pace:
    """The pace of a step that takes the progress bar from `start` to `stop`."""
    return lambda share: pace(start + share * (stop - start))


async def drive(work: Work[Result], pace: Pace) -> Result:
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        await pace(share)


async def read_upload(upload: Upload, choices: "Choices", pace: Pace) -> "Reading":
    from pycore.reading import Reader

    reader = Reader(choices, name=upload.name, size=upload.size)
    done = 0
    async for chunk in upload.chunks():
        reader.feed(chunk)
        done += len(chunk)
        await pace(reader.feeding_share * done / upload.size)
    return await drive(reader.finish(), part(pace, reader.feeding_share, 1))

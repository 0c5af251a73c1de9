"""The front door: takes a file piece by piece, and hands it to the reader for its kind."""

from pycore import limits
from pycore.errors import InputError
from pycore.reading.bare import read_bare
from pycore.reading.decoding import Decoder, Transcoder
from pycore.reading.destinations import Destination, Whole
from pycore.reading.kinds import chosen_kind, head_of, text_is_cases
from pycore.reading.model import Choices, Reading
from pycore.reading.signatures import ZIP, check_is_text
from pycore.work import Work, finish, instead_of

_NO_CHOICES = Choices()
# Input up to this many bytes is cheap enough to read twice.
_SHORT = 20_000


class Reader:
    """Call `feed` with each piece of a file, and then run `finish`.

    A file with one row per case is counted as it comes, and not held. Given its `size`,
    a file that is too large is refused at once; `name` is for that message.
    """

    def __init__(
        self, choices: Choices = _NO_CHOICES, *, name: str = "", size: int | None = None
    ) -> None:
        chosen_kind(choices)
        self._choices = choices
        self._name = name or "The file"
        self._stated_size = size or 0
        self._size = 0
        self._limit = limits.CASE_FILE_BYTES
        self._head = bytearray()
        self._transcoder = Transcoder(b"")
        self._destination: Destination | None = None
        self._has_guessed_cases = False
        self._check_size()

    @property
    def feeding_share(self) -> float:
        """About how much of the whole work is done in `feed`, for a progress bar."""
        return 0.9 if self._destination and not isinstance(self._destination, Whole) else 0.1

    def feed(self, chunk: bytes) -> None:
        self._size += len(chunk)
        self._check_size()
        if self._destination is not None:
            self._destination.feed(self._transcoder.convert(chunk))
            return
        self._head += chunk
        if len(self._head) > limits.LINE_BYTES:
            self._begin(whole=False)

    def finish(self) -> Work[Reading]:
        is_short = self._destination is None and len(self._head) <= _SHORT
        data = bytes(self._head)
        try:
            return (yield from self._finish())
        except MemoryError:
            pass  # The refusal waits until the traceback has let go of what was read.
        except InputError as refusal:
            if not (is_short and self._has_guessed_cases):
                raise
            return (yield from instead_of(refusal, self._as_matrix(data)))
        raise InputError(
            f"{self._name} needs more memory than there is. Give only the matrix, "
            "or save the cases as CSV with only the columns that are needed."
        )

    def _as_matrix(self, data: bytes) -> Work[Reading]:
        """A short printout can look like a few cases, until they turn out to make no sense."""
        reader = Reader(self._choices._replace(kind="matrix"))
        reader.feed(data)
        return (yield from reader.finish())

    def _finish(self) -> Work[Reading]:
        destination = self._destination or self._begin(whole=True)
        self._transcoder.convert(b"", last=True)
        return (yield from destination.finish())

    def _begin(self, *, whole: bool) -> Destination:
        start, self._head = bytes(self._head), bytearray()
        self._transcoder = Transcoder(start)
        start = self._transcoder.convert(start)
        head = head_of(start)
        self._destination = self._destination_for(head, whole and head == start)
        if isinstance(self._destination, Whole):
            self._limit = limits.DOCUMENT_BYTES
            self._check_size()
        self._destination.feed(start)
        return self._destination

    def _destination_for(self, head: bytes, whole: bool) -> Destination:
        choices = self._choices
        if head.startswith(ZIP):
            return Whole(lambda data: _read_workbook(data, choices))
        check_is_text(head)
        decoder = Decoder()
        text = decoder.decode(head, whole=whole)
        is_open = chosen_kind(choices) is None
        if (is_open and whole and read_bare(text, _NO_CHOICES)) or not text_is_cases(text, choices):
            return Whole(lambda data: _read_document(decoder.decode(data), choices))
        from pycore.reading.cases import case_stream

        self._has_guessed_cases = is_open
        return case_stream(choices, text, decoder.decode)

    def _check_size(self) -> None:
        if max(self._size, self._stated_size) > self._limit:
            raise _too_large(self._name, self._limit)


def _read_workbook(data: bytes, choices: Choices) -> Work[Reading]:
    from pycore.reading.archives import check_is_workbook

    check_is_workbook(data)
    from pycore.reading.workbook import read_workbook

    return read_workbook(data, choices)


def _read_document(text: str, choices: Choices) -> Work[Reading]:
    if reading := read_bare(text, choices):
        return reading
    from pycore.reading.documents import read_document

    try:
        return (yield from read_document(text, choices))
    except InputError as error:
        if chosen_kind(choices) or len(text) < _SHORT:
            raise
        refusal = error.with_traceback(None)
    from pycore.reading.cases.stream import read_json_instead

    return (yield from read_json_instead(refusal, text, choices))


def _too_large(name: str, limit: int) -> InputError:
    if limit == limits.CASE_FILE_BYTES:
        return InputError(
            f"{name} is larger than the limit of {limit // 10**9} GB. "
            "Keep only the columns that are needed, or count the pairs of classes first."
        )
    return InputError(
        f"{name} is larger than the limit of {limit // 10**6} MB for a matrix, lists, JSON, "
        "HTML or a workbook. Save one row per case as CSV, with columns named actual and predicted."
    )


def read_text(text: str, choices: Choices = _NO_CHOICES) -> Reading:
    """Read pasted text: a matrix, or one row per case."""
    if chosen_kind(choices) != "cases" and (reading := read_bare(text, choices)):
        return reading
    reader = Reader(choices, name="The text")
    reader.feed(text.encode(errors="replace"))
    return finish(reader.finish())

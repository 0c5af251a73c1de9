"""Bytes as text: UTF-8, UTF-16 or Windows-1252, which is what spreadsheets save."""

import codecs

from pycore.errors import InputError

# Left to choose among all that it knows, the library garbles short Windows-1252 files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLE = 64 * 1024


def encoding_of(data: bytes) -> str:
    """The encoding of bytes that are not UTF-8."""
    from charset_normalizer import from_bytes

    # A table of numbers is not prose, so no text counts as too odd.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    if match is None:
        raise not_text()
    return match.encoding


def not_text() -> InputError:
    return InputError(
        "This is not text in UTF-8, UTF-16 or Windows-1252. Save it as “CSV UTF-8” or as xlsx."
    )


class Decoder:
    """Decodes the pieces of one file, whose first byte that is not UTF-8 may come at any point."""

    def __init__(self) -> None:
        self._encoding = "utf_8"

    def decode(self, data: bytes, *, whole: bool = True) -> str:
        """A piece as text. Unless it is `whole`, it may end in the middle of a character."""
        try:
            return codecs.getincrementaldecoder(self._encoding)().decode(data, whole)
        except UnicodeDecodeError as error:
            if self._encoding != "utf_8":
                raise not_text() from None
            self._encoding = encoding_of(data[max(0, error.start - _SAMPLE) : error.end + _SAMPLE])
        return self.decode(data, whole=whole)


class Transcoder:
    """Makes a stream of bytes one in which ASCII is itself: UTF-16 becomes UTF-8, BOMs go."""

    def __init__(self, start: bytes) -> None:
        self._to_skip = len(codecs.BOM_UTF8) * start.startswith(codecs.BOM_UTF8)
        is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self._wide = codecs.getincrementaldecoder("utf_16")() if is_wide else None

    def convert(self, chunk: bytes, *, last: bool = False) -> bytes:
        chunk, self._to_skip = chunk[self._to_skip :], 0
        try:
            return self._wide.decode(chunk, last).encode() if self._wide else chunk
        except UnicodeError:
            raise not_text() from None

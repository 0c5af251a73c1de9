"""A file that was chosen, dropped or pasted, read a piece at a time."""

from collections.abc import AsyncIterator

from pyodide.ffi import JsException

from pycore.errors import InputError
from web.app.browser.dom import Js
from web.app.jobs import CHUNK_BYTES, Upload


def file_upload(file: Js) -> Upload:
    async def chunks() -> AsyncIterator[bytes]:
        coming = file.slice(0, CHUNK_BYTES).arrayBuffer()
        for end in range(CHUNK_BYTES, file.size + CHUNK_BYTES, CHUNK_BYTES):
            try:
                buffer = await coming
            except JsException:
                raise InputError(
                    f"“{file.name}” cannot be read. If it has changed or moved, choose it again."
                ) from None
            # The browser fetches the next piece while this one is counted.
            coming = file.slice(end, end + CHUNK_BYTES).arrayBuffer()
            yield buffer.to_bytes()

    return Upload(file.name, file.size, chunks)

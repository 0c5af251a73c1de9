"""Compile sources with Pyodide's Python. Only files that changed are compiled again."""

import marshal
from io import BytesIO
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from web.bundler import sources
from web.bundler.cache import digest, write_whole
from web.bundler.interpreter import pack, run_in_pyodide
from web.bundler.paths import BUNDLER, CACHE, PYODIDE

COMPILER = BUNDLER / "guest/compile.py"


class Compiled(NamedTuple):
    pyc: bytes
    imports_at_once: list[str]
    imports: list[str]


def stored_zip(files: dict[str, bytes]) -> bytes:
    """An archive without dates or compression: the same every time, and quick to read."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            archive.writestr(ZipInfo(path), data)
    return buffer.getvalue()


class Compiler:
    def __init__(self) -> None:
        self._library = (PYODIDE / "python_stdlib.zip").read_bytes()
        self._version = digest(self._library, COMPILER.read_bytes()).encode()
        self.standard = self.compile("standard", sources.standard_library())
        # From here on Pyodide starts from bytecode, in a third of the time.
        self._library = stored_zip({f"{path}c": file.pyc for path, file in self.standard.items()})

    def compile(self, group: str, files: dict[str, bytes]) -> dict[str, Compiled]:
        store = CACHE / f"{group}.bytecode"
        known = marshal.loads(store.read_bytes()) if store.exists() else {}
        keys = {
            path: digest(self._version, path.encode(), source)
            for path, source in files.items()
            if path.endswith(".py")
        }
        if changed := {path: files[path] for path, key in keys.items() if key not in known}:
            fresh = run_in_pyodide(COMPILER, changed, self._library)
            known |= {keys[path]: result for path, result in fresh.items()}
            write_whole(store, pack({key: known[key] for key in keys.values()}))
        return {path: Compiled(*known[key]) for path, key in keys.items()}

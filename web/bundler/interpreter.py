"""Run Python inside the Pyodide that ships, under Node.js."""

import marshal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from web.bundler.paths import BUNDLER
from web.bundler.tools import node_program, run


def pack(value: Any) -> bytes:
    """Marshal in a format that any Python reads, and that is the same from run to run."""
    return marshal.dumps(value, 2)


def run_in_pyodide(script: Path, argument: object, library: bytes) -> Any:
    """What the script's `main(argument)` returns, given a zip archive as standard library."""
    with TemporaryDirectory() as folder:
        given, result, archive = (Path(folder, name) for name in ("argument", "result", "library"))
        given.write_bytes(pack(argument))
        archive.write_bytes(library)
        run(node_program("node"), BUNDLER / "node/pyodide.js", script, given, result, archive)
        return marshal.loads(result.read_bytes())

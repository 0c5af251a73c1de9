"""Write bundles in the form that guest/sitecustomize.py reads."""

from collections.abc import Iterable, Mapping

import zstandard

from web.bundler.bytecode import stored_zip
from web.bundler.cache import cached, digest
from web.bundler.interpreter import pack
from web.bundler.modules import Module

# Python reads these from a zip archive, before our own importer is there.
BEFORE_IMPORTER = frozenset({"encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize"})
_PYC_HEADER = 16


def contents(
    modules: Mapping[str, Module],
    names: Iterable[str],
    files: Mapping[str, bytes] | None = None,
    later: Mapping[str, str] | None = None,
) -> bytes:
    code = {
        name: (modules[name].is_package, modules[name].compiled.pyc[_PYC_HEADER:])
        for name in sorted(set(names) - BEFORE_IMPORTER)
    }
    return pack((code, files or {}, later or {}))


def compressed(name: str, data: bytes) -> bytes:
    """Zstandard leaves a quarter less than gzip does, and Pyodide has it built in."""
    return cached(f"{name}.zst", digest(data), lambda: zstandard.compress(data, 19))


def standard_library(modules: Mapping[str, Module], boot: bytes) -> bytes:
    """The archive that Pyodide starts from: our importer, and the first bundle."""
    archive = {"boot": boot}
    for name in sorted(BEFORE_IMPORTER):
        stem = f"{name}.__init__" if modules[name].is_package else name
        archive[f"{stem.replace('.', '/')}.pyc"] = modules[name].compiled.pyc
    return stored_zip(archive)

"""The graph of modules and their imports."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import NamedTuple

from web.bundler.bytecode import Compiled


class Module(NamedTuple):
    is_package: bool
    compiled: Compiled


def modules_in(files: Mapping[str, Compiled]) -> dict[str, Module]:
    """Modules by their dotted names."""
    return {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): Module(
            path.endswith("/__init__.py"), compiled
        )
        for path, compiled in files.items()
    }


def lineage(name: str) -> Iterator[str]:
    """a.b.c, a.b, a"""
    while name:
        yield name
        name = name.rpartition(".")[0]


def within(names: Iterable[str], *patterns: str) -> set[str]:
    """The names that match a pattern, or lie in a package that does."""
    return {
        name
        for name in names
        if any(fnmatchcase(part, pattern) for part in lineage(name) for pattern in patterns)
    }


def closure(
    modules: Mapping[str, Module], roots: Iterable[str], *, at_once: bool = False
) -> set[str]:
    """The roots and all that they may import: anywhere, or only outside their functions."""
    found: set[str] = set()
    pending = list(roots)
    while pending:
        for name in lineage(pending.pop()):
            if name in modules and name not in found:
                found.add(name)
                compiled = modules[name].compiled
                pending += compiled.imports_at_once if at_once else compiled.imports
    return found

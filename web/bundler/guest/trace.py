"""Find the modules that the first results need, by producing those results."""

from importlib import import_module

import sitecustomize


def main(imported_by_the_page: list[str]) -> tuple[list[str], list[str]]:
    """What Pyodide imports to start at all, and what has been imported by the end."""
    to_boot = sorted(sitecustomize.imported)
    for name in imported_by_the_page:
        import_module(name)
    sitecustomize.rehearse()
    return to_boot, sorted(sitecustomize.imported)

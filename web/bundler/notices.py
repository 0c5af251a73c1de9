"""The notices of the third-party code and fonts that the page includes."""

import json
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from web.bundler.paths import BUNDLER, FONTS
from web.bundler.sources import LIBRARIES

_INTRODUCTION = """\
Third-party notices

The Confusion Matrix Calculator includes the code and fonts below, each under its own licence.
Python code is included as bytecode, and JavaScript is minified. PyScript and polyscript are
built from their published source with the changes listed in web/bundler/node/scripts.js.
The source of each package is published on npm or PyPI under the name and version given."""


def notices(npm_packages: Iterable[Path]) -> str:
    entries = [
        *map(_npm_notice, npm_packages),
        *_inside_pyodide(),
        *map(_python_notice, LIBRARIES),
        ("Fonts in PDF files", _texts(FONTS.glob("LICENSE.txt"))),
    ]
    sections = (f"{'=' * 72}\n{title}\n\n{text}" for title, text in entries)
    return "\n\n".join([_INTRODUCTION, *sections]) + "\n"


def _npm_notice(folder: Path) -> tuple[str, str]:
    package = json.loads((folder / "package.json").read_text(encoding="utf-8"))
    text = _texts(folder.glob("LICEN[CS]E*")) or f"By {package.get('author', 'its authors')}."
    return f"{package['name']} {package['version']} ({package['license']})", text


def _inside_pyodide() -> Iterator[tuple[str, str]]:
    """Pyodide's npm package comes without licence texts. Each file's first line is its title."""
    for path in sorted((BUNDLER / "licences").glob("*.txt")):
        title, _, text = _texts([path]).partition("\n")
        yield title, text.strip()


def _python_notice(name: str) -> tuple[str, str]:
    library = metadata.distribution(name)
    files = (Path(file.locate()) for file in library.files or () if "LICEN" in file.name)
    return f"{name} {library.version}", _texts(files)


def _texts(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text(encoding="utf-8").strip() for path in sorted(paths))

"""Share the Python modules out among bundles: one to start with, the others for first use."""

import marshal
from collections.abc import Iterable

from web.bundler import sources
from web.bundler.bytecode import Compiler, stored_zip
from web.bundler.cache import cached, digest
from web.bundler.interpreter import pack, run_in_pyodide
from web.bundler.modules import Module, closure, modules_in, within
from web.bundler.paths import BUNDLER, FONTS, ROOT

# Each is fetched when one of these modules is first imported, along with `rest`.
ON_FIRST_USE = {
    "pdf": ("fpdf", "fontTools.ttLib.tables", "pycore.*.pdf*"),
    "workbooks": ("openpyxl",),
    "charsets": ("charset_normalizer",),
}

# Imported by C code or by a computed name, where no scan of the bytecode can see it.
HIDDEN_IMPORTS = ("encodings", "_strptime", "_pylong", "_sysconfigdata_*", "copyreg", "pyodide")

# Asking for a codec that is still on its way would be remembered as "no such codec".
EARLY_CODECS = ("encodings.ascii", "encodings.latin_1", "encodings.cp1252", "encodings.utf_*")

# Reached only from self-tests, debuggers and command lines.
NEVER_NEEDED = (
    *("_pyrepl", "doctest", "pdb", "pydoc", "unittest", "multiprocessing", "webbrowser"),
    *("pyodide.console", "http.server", "ftplib", "tarfile"),
)

# Python reads these from a zip archive, before our own importer is there.
_BOOT = ("encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize")
_PYC_HEADER = 16


def python_bundles() -> dict[str, bytes]:
    """`start`, which Pyodide takes as its standard library, and the bundles to mount later."""
    compiler, libraries, project = Compiler(), sources.libraries(), sources.project()
    templates = sources.templates()
    ours = compiler.compile("project", project | templates)
    files = {f"{path}c": ours.pop(path).pyc for path in templates}
    files |= {path: data for path, data in (libraries | project).items() if path[-3:] != ".py"}
    modules = modules_in(compiler.standard | compiler.compile("libraries", libraries) | ours)
    for name in within(modules, *NEVER_NEEDED):
        del modules[name]

    for_pdf = ("fpdf/", FONTS.relative_to(ROOT).as_posix())
    pdf_files = {path: files.pop(path) for path in list(files) if path.startswith(for_pdf)}
    start = _needed_at_start(modules, files)
    later = _share_out(modules, start)
    index = {name: bundle for bundle, names in later.items() for name in sorted(names)}
    return {"start": _library(modules, start, files, index)} | {
        bundle: _bundle(modules, names, pdf_files if bundle == "pdf" else {})
        for bundle, names in later.items()
    }


def _needed_at_start(modules: dict[str, Module], files: dict[str, bytes]) -> set[str]:
    """What rendering the default results imports, and what binds them to the browser."""
    page = {name: modules[name] for name in within(modules, "web", "pyscript")}
    binding = closure(page, ["pyscript", "web.app.main"], shallow=set(page))
    imported = {name for module in binding for name in page[module].compiled.imports_at_once}
    wanted = sorted((imported & modules.keys()) - page.keys())
    script, everything = BUNDLER / "guest/trace.py", _library(modules, modules, files, {})
    traced = cached(
        "traced",
        digest(script.read_bytes(), everything),
        lambda: pack(run_in_pyodide(script, wanted, everything)),
    )
    return binding | within(modules, *EARLY_CODECS) | (modules.keys() & marshal.loads(traced))


def _share_out(modules: dict[str, Module], start: set[str]) -> dict[str, set[str]]:
    """Put every other module that can be reached in the one bundle that needs it, or in `rest`."""
    roots = {bundle: within(modules, *patterns) for bundle, patterns in ON_FIRST_USE.items()}
    heavy = set().union(*roots.values())
    light = {name: module for name, module in modules.items() if name not in heavy}
    rest = closure(light, start | within(light, "pycore", "web", *HIDDEN_IMPORTS), set()) - start
    unplaced = {name: modules[name] for name in modules.keys() - start - rest}
    bundles = {bundle: closure(unplaced, names, set()) for bundle, names in roots.items()}
    for bundle, names in bundles.items():
        rest |= {name for other in bundles.keys() - {bundle} for name in names & bundles[other]}
    return {"rest": rest} | {bundle: names - rest for bundle, names in bundles.items()}


def _bundle(modules: dict[str, Module], names: Iterable[str], files: dict[str, bytes]) -> bytes:
    code = {
        name: (modules[name].is_package, modules[name].compiled.pyc[_PYC_HEADER:])
        for name in sorted(names)
    }
    return pack((code, files))


def _library(
    modules: dict[str, Module], names: Iterable[str], files: dict[str, bytes], index: dict[str, str]
) -> bytes:
    archive = {"start": _bundle(modules, set(names) - set(_BOOT), files), "index": pack(index)}
    for name in _BOOT:
        stem = f"{name}.__init__" if modules[name].is_package else name
        archive[f"{stem.replace('.', '/')}.pyc"] = modules[name].compiled.pyc
    return stored_zip(archive)

"""Turn sources into bytecode with the very interpreter that ships, and list what each imports."""

import _imp
import ast
import dis
import marshal
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from modulefinder import ModuleFinder
from types import CodeType

IMPORT = dis.opmap["IMPORT_NAME"]


def main(sources: dict[str, bytes]) -> dict[str, tuple[bytes, list[str], list[str]]]:
    """For each path: a .pyc file, the modules it imports at once, and all that it may import."""
    return {path: _compile(path, source) for path, source in sources.items()}


def _compile(path: str, source: bytes) -> tuple[bytes, list[str], list[str]]:
    runnable = _without_type_checking(source) if b"TYPE_CHECKING" in source else source
    code = compile(runnable, path, "exec", dont_inherit=True, optimize=2)
    package = path.rpartition("/")[0].replace("/", ".")
    anywhere = {name for inner in _walk(code) for name in _imports(inner, package)}
    # A module that is frozen into the interpreter is never read from a file.
    body = b"" if _imp.is_frozen(path[:-3].replace("/", ".")) else marshal.dumps(code)
    return MAGIC_NUMBER + bytes(12) + body, sorted(_imports(code, package)), sorted(anywhere)


def _without_type_checking(source: bytes) -> ast.Module:
    """Imports that are only for the type checker must not pull modules into a bundle."""
    tree = ast.parse(source)
    for statement in tree.body:
        match statement:
            case ast.If(test=ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
                statement.test = ast.copy_location(ast.Constant(False), statement.test)
    return tree


def _walk(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _walk(constant)


def _imports(code: CodeType, package: str) -> Iterator[str]:
    """Names that may be modules: `from a import b` gives both a and a.b."""
    if IMPORT not in code.co_code[::2]:
        return
    for kind, details in ModuleFinder().scan_opcodes(code):
        if kind == "store":
            continue
        *level, members, name = details
        module = resolve_name("." * sum(level) + name, package)
        yield module
        yield from (f"{module}.{member}" for member in members or ())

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
    # Pyodide reads its own annotations, to bind JavaScript functions.
    is_typed = (b") -> " in source or b"TYPE_CHECKING" in source) and "pyodide/" not in path
    runnable = _without_types(source) if is_typed else source
    code = compile(runnable, path, "exec", dont_inherit=True, optimize=2)
    package = path.rpartition("/")[0].replace("/", ".")
    anywhere = {name for inner in _walk(code) for name in _imports(inner, package)}
    # A module that is frozen into the interpreter is never read from a file.
    body = b"" if _imp.is_frozen(path[:-3].replace("/", ".")) else marshal.dumps(code)
    return MAGIC_NUMBER + bytes(12) + body, sorted(_imports(code, package)), sorted(anywhere)


def _without_types(source: bytes) -> ast.Module:
    """Drop what only a type checker reads: it would cost bytes, time and needless imports."""
    tree = ast.parse(source)
    pending = list(tree.body)
    while pending:
        match statement := pending.pop():
            case ast.If(test=ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
                statement.test = ast.copy_location(ast.Constant(False), statement.test)
            case ast.FunctionDef() | ast.AsyncFunctionDef() if not _reads_annotations(statement):
                statement.returns = None
                for parameter in ast.iter_child_nodes(statement.args):
                    if isinstance(parameter, ast.arg):
                        parameter.annotation = None
        pending += getattr(statement, "body", ())
    return tree


def _reads_annotations(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Any decorator might, as `singledispatch` does, but these do not."""
    plain = ("property", "cached_property", "staticmethod", "classmethod", "overload")
    return any(getattr(decorator, "id", "") not in plain for decorator in function.decorator_list)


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

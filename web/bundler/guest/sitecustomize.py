"""Import modules from bundles of bytecode. Pyodide's Python runs this as it starts.

A bundle is a marshalled pair: {module name: (is it a package, bytecode)} and {path: contents}
for other files. Modules stay in memory, which is several times quicker than a zip archive on
the emulated disk. Each still has the `__file__` that it would have had, beside its data files.
"""

import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import SourcelessFileLoader

TYPE_CHECKING = False  # Until the finder below is there, only frozen modules can be imported.
if TYPE_CHECKING:
    from types import CodeType

    from pyodide.ffi import JsBuffer

HOME = "/app"

_mounted: dict[str, tuple[bool, bytes]] = {}
_bundle_of: dict[str, str] = {}


class BundleLoader(SourcelessFileLoader):
    def get_code(self, fullname: str) -> "CodeType":
        code: CodeType = marshal.loads(_mounted[fullname][1])
        return code


class BundleFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in _mounted:
            return _spec(name, is_package=_mounted[name][0])
        if name in _bundle_of:
            # Under the module's bare name, `from package import module` would swallow the error.
            raise ModuleNotFoundError(f"{name} has not been fetched yet", name=f"{name}.pyc")
        return None


def _spec(name: str, *, is_package: bool) -> ModuleSpec:
    stem = f"{HOME}/{name.replace('.', '/')}"
    path = f"{stem}/__init__.py" if is_package else f"{stem}.py"
    spec = ModuleSpec(name, BundleLoader(name, path), origin=path)
    spec.has_location = True
    spec.submodule_search_locations = [stem] if is_package else None
    return spec


def bundle_of(name: str) -> str | None:
    """The bundle, fetched on first use, that holds a module."""
    return _bundle_of.get(name)


def mount(bundle: "JsBuffer") -> None:
    _mount(bundle.to_bytes())


def _mount(bundle: bytes) -> None:
    modules, files = marshal.loads(bundle)
    _mounted.update(modules)
    for path, contents in files.items():
        os.makedirs(os.path.dirname(f"{HOME}/{path}"), exist_ok=True)
        with open(f"{HOME}/{path}", "wb") as file:
            file.write(contents)


def finish_starting() -> None:
    import warnings

    warnings.filterwarnings("ignore", "Pillow")  # fpdf2 misses it, but only pictures need it.
    gc.freeze()  # Collect garbage from now on, but never look through the modules for it.
    gc.enable()


def _start() -> None:
    gc.disable()
    archive = os.path.dirname(__file__)
    read = __spec__.loader.get_data  # type: ignore[union-attr]
    _mount(read(f"{archive}/start"))
    _bundle_of.update(marshal.loads(read(f"{archive}/index")))
    sys.meta_path.insert(-1, BundleFinder)  # After built-in and frozen modules, before the disk.


_start()

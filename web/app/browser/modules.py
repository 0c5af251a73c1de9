"""Code that the first results do not need is fetched when something first imports it."""

from js import cmcalc
from pyodide.ffi import JsException

from pycore.errors import InputError

_fetched: set[str] = set()


async def fetch_missing(error: ModuleNotFoundError) -> None:
    name = str(error.name)
    if name in _fetched:
        raise error
    try:
        await cmcalc.loadModule(name)
    except JsException:
        raise InputError(
            "A part of the calculator could not be fetched. Check the connection and try again."
        ) from None
    _fetched.add(name)

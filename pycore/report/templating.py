"""The one way in which this project sets up Jinja."""

import sys
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, ModuleLoader, StrictUndefined


@cache
def environment(folder: Path) -> Environment:
    """The templates in a folder. Values are escaped, and a misspelt name is an error.

    In the browser the folder holds what the build compiled from them, so nothing is parsed there.
    """
    in_browser = sys.platform == "emscripten"
    return Environment(
        loader=ModuleLoader(folder) if in_browser else FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )

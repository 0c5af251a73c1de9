"""The `cmcalc` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from io import FileIO, TextIOWrapper

from pycore.cli.options import parse, settling_advice
from pycore.errors import InputError

_REFUSED = 2
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    _replace_closed_streams()
    if arguments is None:
        _collect_garbage_seldom()
    command = None
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        if command := options.command:
            from pycore.cli.commands import run

            run(options)
        else:
            from pycore.serving import serve_installed_site

            serve_installed_site(options.port, open_browser=not options.no_browser)
    except InputError as error:
        return _refuse(f"{error} {settling_advice(error, command)}")
    except KeyboardInterrupt:
        return _refuse("Stopped.")
    except MemoryError:
        return _refuse("There is not enough memory for this file. Free some, or use fewer rows.")
    return 0


def _collect_garbage_seldom() -> None:
    """Nearly all that the command makes lives until it exits, so searching it is time lost."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _replace_closed_streams() -> None:
    """Python leaves a standard stream as None if the process began without it."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, TextIOWrapper(FileIO(os.devnull, "r+"), "utf-8"))


def _refuse(message: str) -> int:
    from pycore.report.figures.lettering import visible

    print(f"cmcalc: {visible(message).strip()}", file=sys.stderr)
    return _REFUSED

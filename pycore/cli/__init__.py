"""The `cmcalc` command."""

import sys
from collections.abc import Sequence

from pycore.cli.options import parse, settling_advice
from pycore.errors import InputError

_REFUSED = 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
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


def _refuse(message: str) -> int:
    from pycore.report.figures.lettering import visible

    print(f"cmcalc: {visible(message).strip()}", file=sys.stderr)
    return _REFUSED

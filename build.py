"""Build, serve, test or benchmark the calculator. Needs only Python 3.11+ and Node.js 20+."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from web.bundler.paths import ROOT
from web.bundler.tools import PYTHON, inside_venv, install_python_packages, run

# The folders whose requirements.txt each command needs.
NEEDS = {
    "build": ["web"],
    "serve": ["web"],
    "test": ["web", "tests"],
    "bench": ["web", "tests", "tests/benchmarks"],
}


def parse_arguments() -> Namespace:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", choices=NEEDS, default="build")
    parser.add_argument("names", nargs="*", help="the benchmarks to run (default: all)")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="default: dist")
    parser.add_argument("--port", type=int, help="where to serve (default: a free port)")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    install_python_packages([ROOT / name / "requirements.txt" for name in NEEDS[arguments.command]])
    if inside_venv():
        from web.bundler import commands

        getattr(commands, arguments.command)(arguments)
    else:
        run(PYTHON, __file__, *sys.argv[1:], folder=Path.cwd())


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()

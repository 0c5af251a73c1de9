"""Install the pinned Python and npm packages. This runs before any of them is there."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from web.bundler.cache import digest
from web.bundler.paths import NODE_MODULES, ROOT, WEB

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path, folder: Path = ROOT) -> None:
    """Run a program, and stop here if it fails: it has already said why."""
    if status := subprocess.call(command, cwd=folder):
        raise SystemExit(status)


def node_program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise SystemExit(f"The build needs Node.js 20 or later, but `{name}` is not on the PATH.")
    return found


def install_python_packages(requirements: list[Path]) -> None:
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    for pins in requirements:
        stamp = VENV / f".installed-{pins.parent.name}"
        _install_once(pins, stamp, PYTHON, "-m", "pip", "install", "--quiet", "-r", pins)


def install_npm_packages() -> None:
    options = ("--ignore-scripts", "--no-audit", "--no-fund", "--include=dev")
    stamp = NODE_MODULES / ".installed"
    _install_once(WEB / "package-lock.json", stamp, node_program("npm"), "ci", *options)


def inside_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def _install_once(pins: Path, stamp: Path, *command: str | Path) -> None:
    wanted = digest(pins.read_bytes())
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing what {pins.relative_to(ROOT)} lists", flush=True)
        run(*command, folder=WEB)
        stamp.write_text(wanted)

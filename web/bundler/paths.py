"""Where things are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
STATIC = WEB / "static"
BUNDLER = WEB / "bundler"
NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
CACHE = NODE_MODULES / ".cache"  # Emptied by npm whenever the pinned runtime changes.
FONTS = ROOT / "pycore" / "report" / "fonts"

OFFLINE_FILE = "confusion-matrix-calculator.html"

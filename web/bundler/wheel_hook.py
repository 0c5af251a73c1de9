"""Put the built site in the wheel, so that `cmcalc` can serve it where there is no Node.js."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        """The pinned libraries that go in the page."""
        lines = Path(self.root, "web/requirements.txt").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if not line.startswith("#")]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from web.bundler import site

        self._output = TemporaryDirectory()  # Removed when the wheel is written and Python exits.
        site.build(Path(self._output.name))
        build_data["force_include"][str(Path(self._output.name, "site"))] = "pycore/site"

"""Keeps the address in step with the inputs, and the inputs with the address.

The fragment holds the open calculator. The history entry, which stays on this device, also holds
the other calculators and any pasted text, so that a reload loses none of them.
"""

import json
from functools import cache
from time import perf_counter
from typing import Any

from js import history, location

from pycore.errors import InputError
from web.app.browser.dom import Timer
from web.app.jobs import Job
from web.app.options import DEFAULTS
from web.app.workspace import Workspace

# Browsers refuse a page that rewrites its address more than about ten times a second.
_SECONDS_BETWEEN_SAVES = 0.15


class Address:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        # By calculator: its fragment and its drafts.
        self._kept: dict[str, tuple[str, dict[str, Any]]] = {}
        self._shown = workspace.active
        self._saved_at = 0.0
        self.timer = Timer(self._save)

    def save_soon(self) -> None:
        if not self.timer.running:
            self.timer.start(max(0, self._saved_at + _SECONDS_BETWEEN_SAVES - perf_counter()))

    def _save(self) -> None:
        calculator = self.workspace.active
        if calculator is self._shown and _calculator_id() not in (calculator.id, ""):
            return  # The user has just gone elsewhere, and `follow` is about to hear of it.
        fragment, drafts = self.workspace.fragment(calculator), calculator.drafts()
        if fragment == _untouched(calculator.id):
            fragment = calculator.id
        self._kept[calculator.id] = (fragment, drafts)
        # Typing rewrites the entry; only a hand-over to another calculator adds one.
        write = history.replaceState if calculator is self._shown else history.pushState
        write(json.dumps(self._kept), "", f"#{fragment}")
        self._shown, self._saved_at = calculator, perf_counter()

    def link(self) -> str:
        page = location.href.partition("#")[0]
        return f"{page}#{self.workspace.fragment(self.workspace.active)}"

    def restore_others(self) -> list[str]:
        """After a reload: take back every calculator, and name those that have drafts."""
        for calculator, (fragment, drafts) in json.loads(history.state or "{}").items():
            # The address has the last word on the calculator that it names.
            kept = "" if calculator == _calculator_id() else fragment
            self._take(calculator, kept)
            self._kept[calculator] = (kept, drafts)
        self.workspace.options = dict(DEFAULTS)
        return [calculator for calculator, (_, drafts) in self._kept.items() if drafts]

    def restore_drafts(self, calculator: str) -> Job | None:
        return self.workspace.calculators[calculator].restore_drafts(self._kept[calculator][1])

    def follow(self) -> None:
        """Open what the address names."""
        self.timer.stop()
        named = _calculator_id()
        calculator = named if named in self.workspace.calculators else "binary"
        self._shown = self.workspace.open(calculator)
        # Only Back and Forward come with a state, and they must not swap rows for their counts.
        if not (history.state and self._shown.outgrows_link):
            self._take(calculator, location.hash[1:])

    def _take(self, calculator_id: str, fragment: str) -> None:
        calculator = self.workspace.calculators[calculator_id]
        as_left, _ = self._kept.get(calculator_id, ("", {}))
        # The calculator as it was left holds more than its link does, such as pasted rows.
        if "?" not in fragment or fragment == as_left:
            return
        try:
            self.workspace.follow(fragment)
        except InputError as error:
            calculator.refusal = str(error)


def _calculator_id() -> str:
    return str(location.hash[1:].partition("?")[0])


@cache
def _untouched(calculator: str) -> str:
    workspace = Workspace()
    return workspace.fragment(workspace.calculators[calculator])

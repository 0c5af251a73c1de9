"""The one loop: a change to the workspace, then the open calculator drawn again."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

from js import cmcalc, document

from pycore.errors import InputError
from web.app.browser.address import Address
from web.app.browser.dom import Timer, by_id, js_object, painted, root
from web.app.browser.modules import fetch_missing
from web.app.browser.runner import Runner, show_busy
from web.app.calculators.base import Calculator
from web.app.jobs import Job
from web.app.rendering import render
from web.app.workspace import Workspace

Change = Callable[[], Job | None]

_PAUSE_SECONDS = 0.8
_NOTICE_SECONDS = 7


class Page:
    def __init__(self) -> None:
        self.workspace = Workspace()
        self.address = Address(self.workspace)
        self.runner = Runner()
        # Changes wait here, in order, while code is fetched or a busy sign is painted.
        self._changes: deque[Change] = deque()
        self._wait: asyncio.Future[None] | None = None
        self._announcer = Timer(self._announce_result)
        self._notice_timer = Timer(lambda: self.notify(""))

    @property
    def is_current(self) -> bool:
        """Whether the results on screen are those of the inputs on screen."""
        return not (root.hasAttribute("data-busy") or root.hasAttribute("data-outdated"))

    def change(self, *changes: Change) -> None:
        self._changes.extend(changes)
        if self._wait:
            return
        if self.workspace.active.is_heavy:
            self._wait_for(painted())
        else:
            self._work()

    def _work(self) -> None:
        try:
            started_job = self._apply_changes()
            # A job draws when it ends; until then the fields stay as the user set them.
            if not started_job:
                self._draw()
        except ModuleNotFoundError as error:
            self._wait_for(fetch_missing(error))
        except Exception:
            self._give_up("Something went wrong, so the results shown are out of date.")
            raise
        finally:
            root.toggleAttribute("data-busy", bool(self._wait) or self.runner.running)

    def _apply_changes(self) -> bool:
        started_job = False
        while self._changes:
            if job := self._changes[0]():
                self._start(job, self.workspace.active)
                started_job = True
            self._changes.popleft()
        return started_job

    def _start(self, job: Job, calculator: Calculator) -> None:
        def ended(refusal: str) -> None:
            calculator.refusal = refusal or calculator.refusal
            self.change()

        self.runner.start(job, ended)

    def _wait_for(self, step: Awaitable[None]) -> None:
        async def wait() -> None:
            try:
                await step
            except InputError as error:
                self._give_up(str(error))
                return
            finally:
                self._wait = None
                root.toggleAttribute("data-busy", self.runner.running)
            self._work()

        if not self.runner.running:
            show_busy("Working", can_cancel=False)
        self._wait = asyncio.ensure_future(wait())

    def _give_up(self, message: str) -> None:
        self._changes.clear()
        root.toggleAttribute("data-outdated", True)
        self.notify(message)

    def _draw(self) -> None:
        calculator = self.workspace.active
        focused = document.activeElement
        live = by_id(f"{calculator.id}-live")
        cmcalc.morph(live, render(calculator))
        # Morphing leaves panels as the user set them, but an example or a link may open one.
        while panel := live.querySelector("[data-wanted]:not([open])"):
            panel.open = True
        if root.getAttribute("data-calculator") != calculator.id:
            root.setAttribute("data-calculator", calculator.id)
            by_id(f"{calculator.id}-title").focus()
        elif not focused.isConnected or focused.matches(":disabled"):
            # The control that was used is gone or off; a keyboard user carries on from the top.
            by_id(f"{calculator.id}-title").focus(js_object(preventScroll=True))
        root.removeAttribute("data-outdated")
        self.address.save_soon()
        if notice := self.workspace.notice:
            self.workspace.notice = ""
            self.notify(notice)
        else:
            self._announcer.start(_PAUSE_SECONDS)

    def notify(self, message: str) -> None:
        by_id("notice").textContent = message
        if message:
            self._announcer.stop()
            announce(message)
            self._notice_timer.start(_NOTICE_SECONDS)

    def _announce_result(self) -> None:
        calculator = self.workspace.active
        problem = calculator.refusal or calculator.first_problem()
        announce(problem or calculator.announcement())


def announce(message: str) -> None:
    announcer = by_id("announcer")
    if announcer.textContent != message:
        announcer.textContent = message

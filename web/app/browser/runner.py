"""Runs each calculator's job, with a progress bar and a way to cancel."""

import asyncio
from collections.abc import Callable
from time import perf_counter

from pycore.errors import InputError
from web.app.browser.dom import by_id, root
from web.app.browser.modules import fetch_missing
from web.app.calculators.base import Calculator
from web.app.jobs import Job

_SECONDS_BETWEEN_PAUSES = 0.04


def show_busy(title: str, *, can_cancel: bool) -> None:
    by_id("busy-title").textContent = f"{title}…"
    by_id("busy-progress").removeAttribute("value")
    by_id("busy-cancel").hidden = not can_cancel
    root.toggleAttribute("data-busy", True)


class Runner:
    def __init__(self) -> None:
        self._tasks: dict[Calculator, asyncio.Future[None]] = {}
        self._paused_at = 0.0

    @property
    def running(self) -> bool:
        return bool(self._tasks)

    def is_busy_with(self, calculator: Calculator | None) -> bool:
        return calculator in self._tasks

    def start(self, job: Job, owner: Calculator, ended: Callable[[], None]) -> None:
        """A refusal is left with the owner. `ended` is not called for a cancelled job."""
        show_busy(job.title, can_cancel=True)
        self._tasks[owner] = asyncio.ensure_future(self._run(job, owner, ended))

    def cancel(self) -> None:
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    async def _run(self, job: Job, owner: Calculator, ended: Callable[[], None]) -> None:
        refusal = "Something went wrong, and that could not be finished."
        try:
            await self._attempt(job)
            refusal = ""
        except InputError as error:
            refusal = str(error)
        finally:
            if self._tasks.get(owner) is asyncio.current_task():
                del self._tasks[owner]
                owner.refusal = refusal or owner.refusal
                ended()

    async def _attempt(self, job: Job) -> None:
        while True:
            self._paused_at = perf_counter()
            try:
                return await job.run(self._pace)
            except ModuleNotFoundError as error:
                await fetch_missing(error)

    async def _pace(self, share: float) -> None:
        if perf_counter() - self._paused_at > _SECONDS_BETWEEN_PAUSES:
            by_id("busy-progress").value = share
            await asyncio.sleep(0)
            self._paused_at = perf_counter()

"""Where PyScript starts."""

from web.app.browser.events import Events
from web.app.browser.page import Page


def start() -> None:
    Events(Page()).start()

"""Drive an ordinary Firefox over WebDriver BiDi. Playwright drives only its own build."""

import json
import subprocess
import threading
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.browser.harness import PATIENCE_MS
from web.bundler.browsers import firefox

_UNTIL = """async (selector, text) => {
  const shown = () => document.querySelector(selector)?.textContent.trim();
  const isThere = () => (text === null ? shown() !== undefined : shown() === text);
  for (const end = Date.now() + 20_000; Date.now() < end && !isThere(); ) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return shown();
}"""
_ENTER = "\ue006"


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.errors = []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_MS / 1000))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        """In a new tab: Firefox takes the app's last rewrite of its address for an arrival."""
        self._context = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.navigate", context=self._context, url=url, wait="interactive")

    def call(self, function, *arguments):
        outcome = self._send(
            "script.evaluate",
            expression=f"({function})(...{json.dumps(arguments)})",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"].get("value")

    def text(self, selector, *, expected=None):
        """An element's text, after giving it time to appear, or to become what is expected."""
        return self.call(_UNTIL, selector, expected)

    def type(self, text):
        """Press the keys, in whichever field has the focus."""
        presses = [
            {"type": move, "value": key}
            for key in text.replace("\n", _ENTER)
            for move in ("keyDown", "keyUp")
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        self._send("input.performActions", context=self._context, actions=[keyboard])


@contextmanager
def launch_firefox(profile):
    command = [firefox(), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            line = next(line for line in process.stderr if "BiDi listening on" in line)
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{line.split()[-1]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()

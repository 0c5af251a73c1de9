"""Getting a browser on a machine that has none."""

import pytest

from tests.browser.harness import Host
from web.bundler import browsers


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """What would be run as root, where Playwright's download is refused."""
    asked = []
    monkeypatch.setattr(browsers, "run", lambda *command: asked.append(command))
    monkeypatch.setattr(browsers, "_may_use_apt", lambda: True)
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with Host(tmp_path) as empty:
        monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", empty.origin)
        yield asked
        assert empty.requests


def test_apt_is_tried_when_the_download_fails(commands):
    with pytest.raises(SystemExit, match="Install it"):
        browsers._browser("firefox", ("no-such-browser",), debian_package="no-such-browser")
    assert commands[-1][-3:] == ("install", "-qqy", "no-such-browser")

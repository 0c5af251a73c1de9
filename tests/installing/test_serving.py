import pytest

from pycore import serving
from pycore.errors import InputError


def test_listens_on_loopback_only(tmp_path):
    with serving.listen(tmp_path, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_is_refused(tmp_path):
    with (
        serving.listen(tmp_path, 0) as first,
        pytest.raises(InputError, match=f"Port {first.server_port} is in use"),
    ):
        serving.listen(tmp_path, first.server_port)


def test_moves_to_a_free_port_when_none_was_asked_for(tmp_path, monkeypatch):
    with serving.listen(tmp_path, 0) as first:
        monkeypatch.setattr(serving, "USUAL_PORT", first.server_port)
        with serving.listen(tmp_path, None) as second:
            assert second.server_port != first.server_port


@pytest.mark.parametrize("port", [-1, 65536])
def test_an_impossible_port_is_refused(tmp_path, port):
    with pytest.raises(InputError, match="There is no port"):
        serving.listen(tmp_path, port)


def test_a_checkout_says_how_to_serve(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "INSTALLED_SITE", tmp_path / "site")
    with pytest.raises(InputError, match=r"build\.py serve"):
        serving.serve_installed_site(None, open_browser=False)

"""Serve the built site to this computer only."""

import errno
import os
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from pycore.errors import InputError

INSTALLED_SITE = Path(__file__).parent / "site"
LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # The same address each time keeps bookmarks and the browser's caches.


class SiteHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    # Windows would look these up in the registry, which is often wrong about them.
    extensions_map: ClassVar = {  # type: ignore[misc]
        ".html": "text/html",
        ".js": "text/javascript",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab was closed in the middle of a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the address."""


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # There it would mean sharing a port that is in use.
    request_queue_size = 64


def serve_installed_site(port: int | None, *, open_browser: bool) -> None:
    """Serve the site that came with this package, until interrupted."""
    if not INSTALLED_SITE.is_dir():
        raise InputError("This copy has no built site. In a checkout, run `python build.py serve`.")
    serve(INSTALLED_SITE, port, open_browser=open_browser)


def serve(site: Path, port: int | None, *, open_browser: bool) -> None:
    """Serve a folder until interrupted. With no port given, any free one will do."""
    with listen(site, port) as server, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"The calculator is at {address} (Ctrl+C stops it)", flush=True)
        if open_browser:
            webbrowser.open(address)
        server.serve_forever()


def listen(site: Path, port: int | None) -> SiteServer:
    if port is None:
        with suppress(InputError):
            return listen(site, USUAL_PORT)
        return listen(site, 0)
    if not 0 <= port <= 65535:
        raise InputError(f"There is no port {port}. Choose one from 1024 to 65535.", field="port")
    try:
        return SiteServer((LOOPBACK, port), partial(SiteHandler, directory=site))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this program"
        fix = "Choose another with --port, or leave it out to get a free one."
        raise InputError(f"Port {port} {cause}. {fix}", field="port") from error

"""One build, one host and one browser for every browser test."""

import pytest

from tests.browser.harness import Host, launch_chromium, offline_url, wait_until_ready, watch
from web.bundler import site


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """A fresh build: a folder with site/ and the offline file."""
    output = tmp_path_factory.mktemp("dist")
    site.build(output)
    return output


@pytest.fixture(scope="session")
def host(dist):
    with Host(dist / "site") as server:
        yield server


@pytest.fixture
def own_host(dist):
    """A host that a test may slow down or break."""
    with Host(dist / "site") as host:
        yield host


@pytest.fixture(scope="session")
def urls(dist, host):
    return {"site": host.url, "offline": offline_url(dist)}


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def reported():
    return []


@pytest.fixture
def problems(browser, reported):
    """Console errors, page errors and outside requests. Any that a test leaves here fail it."""
    yield reported
    left = reported.copy()
    reported.clear()
    assert left == []


@pytest.fixture(scope="session")
def new_page(browser, reported):
    """Make a watched page, in a context of its own, for an address that it has yet to open."""

    def make(url, **context_options):
        defaults = {
            "offline": url.startswith("file:"),
            "permissions": ["clipboard-read", "clipboard-write"],
            "accept_downloads": True,
        }
        context = browser.new_context(**defaults | context_options)
        watch(context, url, reported)
        return context.new_page()

    return make


@pytest.fixture(scope="session")
def booted(new_page, urls):
    pages = {}

    def page_of(build):
        if build not in pages:
            page = new_page(urls[build])
            page.goto(urls[build])
            wait_until_ready(page)
            pages[build] = page
        return pages[build]

    return page_of


@pytest.fixture(params=["site", "offline"])
def app(request, problems, booted):
    """Each build in turn, ready. The page is shared: it is as the last test left it."""
    return booted(request.param)


@pytest.fixture
def site_app(problems, booted):
    return booted("site")


@pytest.fixture
def open_app(problems, new_page, urls):
    """Open the app in a fresh context, at a fragment given with or without its "#".

    `url` is another host's address, and `before` a script to run ahead of the page's own.
    """
    pages = []

    def open_page(fragment="", *, build="site", ready=True, url=None, before=None, **options):
        url = url or urls[build]
        page = new_page(url, **options)
        pages.append(page)
        if before:
            page.add_init_script(before)
        address = f"{url}#{fragment.removeprefix('#')}" if fragment else url
        # The load event waits for the runtime, which a test may be holding back.
        page.goto(address, wait_until="domcontentloaded")
        if ready:
            wait_until_ready(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()

"""One build of the full edition, and one Chromium, for all the tests of its pages."""

import pytest
from playwright.sync_api import sync_playwright
from support.sites import built_site, served
from support.workbench import BROWSERS, FOR_TESTS

NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="module")  # a thread can hold only one Playwright, and other folders' tests start their own
def browser(system_program):
    path = system_program(*BROWSERS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*FOR_TESTS, NO_OTHER_HOSTS])


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return built_site(tmp_path_factory.mktemp("full"))


@pytest.fixture(scope="session")
def address(site):
    with served(site) as url:
        yield url


@pytest.fixture(scope="session")
def every_page(site):
    """Those that MkDocs made from Markdown."""
    pages = [path for path in site.rglob("*.html") if b"<article" in path.read_bytes() and path.name != "404.html"]
    return sorted(path.relative_to(site).as_posix() for path in pages)


def visitor(browser, root):
    """Opens a page. The test fails on any console error, or any request for what is not the site's own."""
    problems, contexts = [], []

    def note_if_foreign(request):
        if not request.url.startswith((root, "blob:", "data:")):
            problems.append(request.url)

    def open_page(path, **options):
        while contexts:
            contexts.pop().close()
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("request", note_if_foreign)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(root + path)
        return page

    yield open_page
    while contexts:
        contexts.pop().close()
    assert problems == []


@pytest.fixture
def visit(browser, address):
    yield from visitor(browser, address)


@pytest.fixture
def visit_on_disk(browser, site):
    yield from visitor(browser, site.as_uri() + "/")

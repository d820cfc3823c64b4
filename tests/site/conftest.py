"""One build of each edition, for all the tests of its pages."""

from contextlib import ExitStack
from functools import partial

import pytest
from support.player_page import with_only_player
from support.sites import built_site, served
from support.sweeping import IS_SWEEP, many
from support.workbench import IDLE_WORKERS, MOTION, popup_of

from flowdeck.course import catalog


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    figures = catalog.built_in().find_assignment("blackjack").helper("figures.py")
    with pytest.MonkeyPatch.context() as patch:  # shuffling all the decks for one plot takes seconds
        patch.setattr(figures, "simulate", partial(figures.simulate, many(100, figures.DECKS)))
        return built_site(tmp_path_factory.mktemp("full"))


@pytest.fixture(scope="session")
def student_site(tmp_path_factory):
    return built_site(tmp_path_factory.mktemp("student"), student=True)


@pytest.fixture(scope="session")
def address(site):
    with served(site) as url:
        yield url


@pytest.fixture(scope="session")
def every_page(site):
    """Those that MkDocs made from Markdown."""
    pages = [path for path in site.rglob("*.html") if b"<article" in path.read_bytes() and path.name != "404.html"]
    return sorted(path.relative_to(site).as_posix() for path in pages)


@pytest.fixture(scope="session")
def opener(browser, address):
    with browser.new_context(reduced_motion=MOTION) as context:
        page = context.new_page()
        page.goto(f"{address}workbench/licences/index.html")
        yield page


def visitor(browser, root, opener=None):
    """Opens a page, or a blank tab. The test fails on any console error, or a request that leaves the site.

    Workers are for the search and for Python. They are a third of a page's work, so run only when asked for.
    Pages that differ only in their size share the opener's context, which is quicker, unless `is_apart`.
    """
    problems, opened = [], ExitStack()

    def note_if_foreign(request):
        if not request.url.startswith((root, "blob:", "data:")):
            problems.append(request.url)

    def open_page(path, with_workers=False, is_apart=False, **options):
        opened.close()
        if opener and not is_apart and options.keys() <= {"viewport"}:
            page = opened.enter_context(popup_of(opener))
            if options:
                page.set_viewport_size(options["viewport"])
        else:
            page = opened.enter_context(browser.new_context(reduced_motion=MOTION, **options)).new_page()
        if not with_workers:
            page.add_init_script(IDLE_WORKERS)
        page.on("request", note_if_foreign)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        if path:
            page.goto(root + path)
        return page

    yield open_page
    opened.close()
    assert problems == []


@pytest.fixture
def visit(browser, address, opener):
    yield from visitor(browser, address, opener)


@pytest.fixture
def visit_player(visit, site, address):
    """Like `visit`, but the player is all of the article, unless this is a sweep. The rest is most of a page's work."""

    def answer(page, pattern, body, kind):
        page.route(pattern, lambda route: route.fulfill(body=body, content_type=kind))

    def open_page(path, scripts=None, with_clock=False, **options):
        """`scripts` stand in for those whose addresses match their patterns."""
        page, html = visit(None, is_apart=with_clock, **options), (site / path).read_text("utf-8")
        if with_clock:  # for the whole context; and first, since it can't cancel the timers that came before it
            page.clock.install(time=0)
        answer(page, address + path, html if IS_SWEEP else with_only_player(html), "text/html")
        for pattern, script in (scripts or {}).items():
            answer(page, pattern, script, "text/javascript")
        page.goto(address + path)
        return page

    return open_page


@pytest.fixture
def visit_on_disk(browser, site):
    yield from visitor(browser, site.as_uri() + "/")

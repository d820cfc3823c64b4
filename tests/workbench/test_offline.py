"""The real page, with its service worker: after one visit it needs no server, and a new site replaces the old."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from support.sites import served
from support.sweeping import IS_SWEEP
from support.workbench import NO_EARLY_RUNNER, built_workbench

SLOW = 120_000
# The page stores itself once Python has started. These say at once that it has, and do no more.
READY_WORKERS = """window.Worker = class {
    postMessage({ id }) { if (id === 0) setTimeout(() => this.onmessage({ data: { id } })) } }"""
STORED = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys()))).flat().map(({ url }) => url);
}"""


@pytest.fixture
def site(workbench_site, tmp_path):
    shutil.copytree(workbench_site, tmp_path / "course")
    (tmp_path / "course/index.html").write_text("<!doctype html><title>Home</title>")
    return tmp_path / "course"


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        context.set_default_timeout(SLOW)
        if not IS_SWEEP:
            context.add_init_script(NO_EARLY_RUNNER)
        yield context


def visited(context, address):
    page = context.new_page()
    if not IS_SWEEP:
        page.add_init_script(READY_WORKERS)
    page.goto(address + "workbench.html")
    page.wait_for_function("navigator.serviceWorker.controller")
    return page


def assert_charts_what_is_typed(page, address):
    page.goto(address + "workbench.html#new=pseudocode")
    page.locator("#editor .cm-content").click()
    page.keyboard.insert_text('Display "far from home"')
    expect(page.locator("#charts")).to_contain_text("far from home", timeout=SLOW)


def test_after_one_visit_it_works_with_the_server_gone_and_leaves_other_pages_alone(context, site):
    with served(site) as address:
        page = visited(context, address)
        home = context.new_page()
        home.goto(address + "index.html")
        assert home.evaluate("navigator.serviceWorker.controller") is None
        assert not any("typst" in url for url in home.evaluate(STORED))
        page.get_by_role("button", name="Download").click()
        page.get_by_role("button", name="Fetch the PDF maker").click()
        expect(page.get_by_text("PDFs can be made offline too")).to_be_visible(timeout=SLOW)
        page.close()
    context.new_cdp_session(home).send("Network.clearBrowserCache")
    page = context.new_page()
    assert_charts_what_is_typed(page, address)
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Flowchart as PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    page.goto(address + "workbench.html#solution=card-sums/part1")
    expect(page.locator("#charts")).to_contain_text("read_card", timeout=SLOW)


def test_a_new_site_is_announced_and_wholly_replaces_the_stored_one(context, site):
    """Here the full edition gives way to the student's, so no solution may stay behind."""
    with ExitStack() as server:
        address = server.enter_context(served(site))
        page = visited(context, address)
        old = set(page.evaluate(STORED))
        shutil.rmtree(site)
        built_workbench(site, student=True)
        page.evaluate("navigator.serviceWorker.ready.then((registration) => void registration.update())")
        expect(page.get_by_text("This site has been updated")).to_be_visible(timeout=SLOW)
        new = set(page.evaluate(STORED))
        assert any("solutions" in url for url in old) and not any("solutions" in url for url in new)
        assert all((site / url.removeprefix(address)).is_file() for url in new)
        context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.close()
    page = context.new_page()
    assert_charts_what_is_typed(page, address)
    assert '"hasSolution":true' not in page.content()


@pytest.mark.some(0)
def test_the_first_visit_after_publishing_gets_the_new_site(context, site):
    with served(site) as address:
        visited(context, address).close()
        shutil.rmtree(site)
        built_workbench(site, student=True)
        page = context.new_page()
        assert_charts_what_is_typed(page, address)
        assert '"hasSolution":true' not in page.content() and '"hasSolution":false' in page.content()

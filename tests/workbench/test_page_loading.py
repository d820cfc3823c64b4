"""How the page starts: before its engine, without it, from disk, on a phone, and inside another page."""

import time

from playwright.sync_api import expect
from support.workbench import IDLE_WORKERS
from support.workbench_page import PACKS, PHONE, workbench_tabs

KEPT_CHARTS = """async () => {
    const requests = await (await caches.open("flowdeck workbench /site/")).keys();
    return requests.filter(({ url }) => url.includes("analyses")).length;
}"""


def test_an_example_is_charted_while_the_engine_loads(blank_tab):
    tab = blank_tab.open()
    expect(tab.symbol("Input age")).to_be_visible()
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.go("#example=while_loop", "While loop")
    expect(tab.charts.locator('[data-kind="decision"]')).to_be_visible()
    tab.type("Display 0\n")
    expect(tab.page.locator("#out-of-date")).to_contain_text("when the workbench has loaded")


def test_a_failed_download_can_be_tried_again_and_the_pdf_engine_and_cpps_grammar_wait_to_be_asked_for(
    browser, address
):
    with workbench_tabs(browser, address) as new_tab:
        tab, fetched = new_tab(), []
        tab.page.on("request", lambda request: fetched.append(request.url))
        tab.page.route(PACKS, lambda route: route.abort())
        tab.open("#new=pseudocode").type('Display "Typed meanwhile"')
        expect(tab.notices).to_contain_text("The download failed")
        tab.page.unroute(PACKS)
        tab.press("Try again")
        expect(tab.symbol("Typed meanwhile")).to_be_visible()
        expect(tab.notices).to_be_empty()

        assert not [url for url in fetched if "typst" in url or "/cpp-" in url]
        tab.page.route(PACKS, lambda route: route.abort())
        tab.press("Download")
        tab.press("Flowchart as PDF")
        expect(tab.page.locator("#made")).to_contain_text("The download failed")
        assert [url for url in fetched if "typst" in url]
        expect(tab.button("Try again")).to_be_visible()


def test_a_drafts_chart_is_kept_for_the_next_visit_and_only_for_the_same_text(browser, address):
    def wait_until_kept(count):
        while tab.page.evaluate(KEPT_CHARTS) != count:
            assert time.monotonic() < deadline

    deadline = time.monotonic() + 120
    with workbench_tabs(browser, address) as new_tab:
        tab = new_tab().open("#new=pseudocode")
        tab.paste('Display "From last time"')
        expect(tab.symbol("From last time")).to_be_visible()
        wait_until_kept(1)
        tab.page.add_init_script(IDLE_WORKERS)  # Python never starts again
        expect(tab.open().symbol("From last time")).to_be_visible()
        expect(tab.page.locator("#out-of-date")).to_be_hidden()
        tab.paste('Display "Changed"')
        tab.open().press("Open")
        tab.page.evaluate(KEPT_CHARTS)  # which is answered after the page's own look
        expect(tab.charts).to_be_empty()
        for button in ("Delete My program", "Delete"):
            tab.press(button)
        wait_until_kept(0)


def test_a_click_before_the_program_has_come_still_lets_it_be_typed_in(blank_tab):
    tab, held = blank_tab, []
    tab.page.route("**/solutions/**", lambda route: held.append(route))
    tab.page.goto(tab.address + "#solution=part1")
    tab.page.locator("#editor:has(.cm-editor)").click()
    held[0].continue_()
    expect(tab.editor).to_contain_text("def ")
    tab.page.keyboard.type("#mine")
    expect(tab.editor).to_contain_text("#mine")


def test_from_disk_it_says_how_to_serve_the_folder(browser, workbench_site):
    folder = f"{workbench_site.as_uri()}/"
    with workbench_tabs(browser, folder) as new_tab:
        tab = new_tab()
        tab.page.goto(tab.address)
        expect(tab.page.get_by_text("python3 -m http.server")).to_be_visible()
        expect(tab.button("Run")).to_be_hidden()


def test_a_phone_shows_one_pane_at_a_time(browser, address):
    with workbench_tabs(browser, address, with_engine=False, **PHONE) as new_tab:
        tab = new_tab().open()
        expect(tab.charts).to_be_hidden()
        tab.button("Flowchart").tap()
        expect(tab.editor).to_be_hidden()
        expect(tab.symbol("Start")).to_be_in_viewport(ratio=1)
        expect(tab.symbol("$5")).to_be_in_viewport(ratio=0.5)  # its text stays readable, so the chart scrolls


def test_dark_mode_follows_the_system_until_it_is_chosen(browser, address):
    with workbench_tabs(browser, address, with_engine=False, color_scheme="dark") as new_tab:
        tab = new_tab().open()
        expect(tab.page.locator("body")).to_have_css("color-scheme", "dark")
        tab.press("Switch to light mode")
        expect(tab.open().page.locator("body")).to_have_css("color-scheme", "light")


def test_a_solution_can_be_played_inside_another_page(browser, address):
    with workbench_tabs(browser, address) as new_tab:
        page = new_tab().page
        frame = '<iframe src="workbench.html#solution=part1&embed" width="600" height="400"></iframe>'
        page.route("**/outer.html", lambda route: route.fulfill(content_type="text/html", body=frame))
        page.goto(f"{address}outer.html")
        inner = page.frame_locator("iframe")
        for card in ("10", "11"):
            inner.get_by_label("Your entry").click()
            page.keyboard.type(f"{card}\n")
        expect(inner.get_by_role("log")).to_contain_text("Sum: 21 *")
        expect(inner.locator("#editor")).to_be_hidden()
        expect(inner.get_by_role("link", name="Open in the workbench")).to_have_attribute("href", "#solution=part1")
        assert page.evaluate("localStorage.length") == 0

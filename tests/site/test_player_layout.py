"""The player and the pages' charts fit a small laptop and a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.player_page import LAPTOP, PHONE, PlayerPage, page_of
from support.sweeping import some

FAULTS = (Path(__file__).parent / "player_faults.js").read_text("utf-8")
HAS_ALL_IN_VIEW = """root => {
    const { top, bottom } = root.getBoundingClientRect();
    return top >= document.querySelector(".md-header").getBoundingClientRect().bottom && bottom <= innerHeight;
}"""
windows = pytest.mark.parametrize("window", [LAPTOP, PHONE], ids=["laptop", "phone"])


@windows
@pytest.mark.parametrize("name", ["part3", "blackjack", "chicken-foot"])
@pytest.mark.some(1)
def test_whatever_is_lit_is_in_view_and_nothing_moves(name, window, visit_player):
    player = PlayerPage.opened(visit_player, name, window)
    last = int(player.slider.get_attribute("max"))
    # Every step of a short run; of a long one, its end and a spread of the rest.
    positions = list(range(last + 1)) if last < 200 else [*range(0, last, last // 40), *range(last - 40, last + 1)]
    tabs = {"Chart": 1, "Code": 2, "Variables": 0} if window is PHONE else {"All": 3}
    for tab, lit_panes in tabs.items():
        player.press(tab)
        found = player.root.evaluate(FAULTS, positions)
        assert found["faults"] == []
        assert found["seen"] > len(positions) * (lit_panes + 0.1) * 0.8
        assert len(found["textSizes"]) == (tab in ("Chart", "All")) and min(found["textSizes"], default=11) >= 11


def test_on_a_phone_the_panes_take_turns_and_the_controls_can_be_tapped(visit_player):
    player = PlayerPage.opened(visit_player, "part1", PHONE)
    sizes = player.root.locator("button:visible, select:visible, input:visible").evaluate_all(
        "controls => controls.map(control => Math.min(control.offsetWidth, control.offsetHeight))"
    )
    assert len(sizes) > 15 and min(sizes) >= 44
    player.button("Next input or output").tap()
    expect(player.root.locator(".player-line.lit")).to_contain_text('print("Welcome')
    expect(player.button("Console")).to_have_class("news")
    for tab, panes in {"Code": ["pseudocode", "python"], "Variables": ["variables"], "Console": ["console"]}.items():
        player.button(tab).tap()
        shown = player.root.locator(".pane:visible")
        assert [pane.get_attribute("data-pane") for pane in shown.all()] == panes
        assert shown.first.bounding_box()["width"] > 350


def test_the_status_and_the_controls_fit_windows_of_other_sizes(visit_player):
    player = PlayerPage.opened(visit_player, "part1")
    for width, height in some([(320, 568), (667, 375), (768, 900), (930, 600), (1024, 700), (1920, 1000)], 3):
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        player.root.evaluate("root => root.scrollIntoView()")
        assert player.root.evaluate(FAULTS, list(range(12)))["faults"] == [], (width, height)


def test_a_step_brings_a_half_hidden_player_into_the_window(visit_player):
    player = PlayerPage.opened(visit_player, "part1")
    player.page.evaluate("scrollBy(0, 250)")
    player.press("Forward")
    assert player.root.evaluate(FAULTS, [1])["faults"] == []


@windows
@pytest.mark.some(1)
def test_the_console_cuts_no_words_and_keeps_the_shape_of_the_field(window, visit_player):
    player = PlayerPage.opened(visit_player, "chicken-foot", window)
    player.key("End")
    if window is PHONE:
        player.press("Console")
    lines = (
        player.pane("console")
        .locator(".printed")
        .evaluate_all(
            """lines => lines.map(line => {
            const words = document.createRange();
            words.selectNodeContents(line);
            const pane = line.closest(".pane-body").getBoundingClientRect();
            const rows = Math.round(line.offsetHeight / parseFloat(getComputedStyle(line).lineHeight));
            return { text: line.textContent, rows, isCut: words.getBoundingClientRect().right > pane.right + 7 };
        })"""
        )
    )
    field = [line for line in lines if line["text"].lstrip().startswith(("+--", "\\--", "|"))]
    assert len(field) >= 4 and {line["rows"] for line in field} == {1}
    may_scroll = field if window is PHONE else []
    assert [line for line in lines if line["isCut"] and line not in may_scroll] == []


@windows
@pytest.mark.some(1)
def test_the_players_zoom_and_lines_keep_the_symbol_in_view(window, visit_player):
    player = PlayerPage.opened(visit_player, "part3", window)
    player.run_to("main", "Goodbye")
    lit, picked = player.root.locator(".node.lit"), player.root.locator(".node.picked")
    width = lit.bounding_box()["width"]
    player.press("Zoom in", "Zoom in")
    assert lit.bounding_box()["width"] == pytest.approx(width * 1.25**2, abs=2)
    expect(lit).to_be_in_viewport(ratio=0.95)
    player.press("Zoom out", "Zoom out")
    for _ in range(6):
        player.press("Lines of the next symbol")
        expect(picked).to_be_in_viewport(ratio=0.95)


def is_uncovered(symbol):
    return symbol.evaluate(
        """symbol => {
            const { left, right, top, bottom } = symbol.getBoundingClientRect();
            const view = symbol.closest(".chart-view");
            return [top + 1, bottom - 1].every(y => view.contains(document.elementFromPoint((left + right) / 2, y)));
        }"""
    )


@windows
@pytest.mark.some(1)
def test_a_pages_chart_shows_a_symbols_lines_without_losing_or_covering_it(window, visit_on_disk):
    page = visit_on_disk(page_of("part3"), **window)
    chart = page.locator(".charts .chart", has_text="Goodbye")
    panel, picked = chart.locator(".picked-lines"), chart.locator(".node.picked")
    for _ in range(chart.locator(".chart-view .node[data-line]").count()):
        chart.get_by_role("button", name="Lines of the next symbol").click()
        assert is_uncovered(picked)
    expect(panel).to_contain_text("The source has no line for this symbol")
    chart.locator(".chart-view .node", has_text="Goodbye").click()
    assert [text.strip() for text in panel.locator(".line").all_text_contents()] == [
        *('Display "Goodbye!"', 'print("Goodbye!")')
    ]
    width = picked.bounding_box()["width"]
    for _ in range(3):
        chart.get_by_role("button", name="Zoom in").click()
        assert is_uncovered(picked)
    assert picked.bounding_box()["width"] == pytest.approx(width * 1.25**3, abs=2)
    panel.get_by_role("button", name="Close").click()
    expect(panel).to_be_hidden()
    chart.get_by_role("button", name="Lines of the next symbol").press("Enter")
    expect(panel).to_be_visible()
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()


@pytest.mark.parametrize(
    ("window", "links"), [({"viewport": {"width": 1366, "height": 768}}, ".md-sidebar"), (PHONE, ".jumps")]
)
@pytest.mark.some(1)
def test_the_link_and_the_slider_each_bring_all_of_the_player_into_the_window(window, links, visit):
    player = PlayerPage(visit(page_of("blackjack"), **window))
    player.page.locator(links).get_by_role("link", name="Step through it").click()
    player.expect_step(1)
    expect(player.root).to_be_focused()
    assert player.root.evaluate(HAS_ALL_IN_VIEW)
    player.page.evaluate("scrollBy(0, -40)")  # which hides only the buttons
    player.slider.click()
    assert player.root.evaluate(HAS_ALL_IN_VIEW)
    expect(player.root.get_by_role("button", name="Skip shuffle")).to_be_in_viewport(ratio=1)


@windows
@pytest.mark.some(1)
def test_zooming_out_leaves_the_chart_in_view_and_the_button_where_it_was(window, visit):
    page = visit(page_of("blackjack"), **window)
    chart = page.locator("#blackjack-play_game")
    box, zoom_out = chart.locator(".chart-view"), chart.get_by_role("button", name="Zoom out")
    box.evaluate("box => box.scrollIntoView({block: 'end'})")
    place, height = zoom_out.bounding_box(), box.locator("svg").bounding_box()["height"]
    for _ in range(4):
        page.mouse.click(place["x"] + 5, place["y"] + 5)
        assert zoom_out.bounding_box() == pytest.approx(place, abs=2)
        expect(box.locator("svg")).to_be_in_viewport(ratio=0.4)
        assert box.bounding_box()["height"] < box.locator("svg").bounding_box()["height"] + 40
    assert box.locator("svg").bounding_box()["height"] == pytest.approx(height / 1.25**4, abs=2)

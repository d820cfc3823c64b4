"""The built site's pages, in real Chromium."""

import pytest
from playwright.sync_api import expect
from support.accessibility import Audit
from support.sweeping import many

from flowdeck.course import catalog
from flowdeck.flowchart import render

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 375, "height": 667}
SMALLEST_TEXT_IN_A_CHART = """Math.min(...[...document.querySelectorAll("article svg text")]
    .filter(text => text.getClientRects().length)
    .map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


@pytest.mark.parametrize(("window", "share"), [(LAPTOP, 1), (PHONE, 0.4)])
def test_the_home_pages_first_screen_has_a_flowchart_and_the_way_in(window, share, visit):
    page = visit("index.html", viewport=window)
    expect(page.locator("svg.flowchart")).to_be_in_viewport(ratio=share)
    expect(page.get_by_role("link", name="Open the workbench")).to_be_in_viewport(ratio=1)


def test_what_changed_is_marked_by_more_than_colour(visit):
    page = visit("assignments/card-sums/part3.html")
    changed = page.locator('.line[data-mark="~"]').all_inner_texts()
    assert [text.strip() for text in changed] == ["Set value = read_ace()", "value = read_ace()"]
    assert page.locator(".node.changed .number").text_content().startswith("~")
    assert page.locator('.line[data-mark="+"]', has_text="While answer").count() == 2


def test_a_charts_words_fit_their_symbols_in_any_font(browser):
    svg = render.picture(catalog.find_program("part1").target.charts.chart("read_card")).svg
    page = browser.new_page()
    page.set_content(f"<style>text {{ font: bold 24px serif }}</style>{svg}")
    spare = page.locator(".node .label").evaluate_all(
        "labels => labels.map(label => label.parentNode.querySelector('.outline').getBBox().width"
        " - label.getBBox().width)"
    )
    page.close()
    assert len(spare) > 10 and min(spare) > 10


def test_without_javascript_everything_still_shows(visit):
    page = visit("assignments/card-sums/part3.html", java_script_enabled=False)
    assert page.locator(".charts svg").count() == page.locator(".charts details ul").count() == 6
    for words in ("If total == 21 Then", "if total == 21:", "Sum: 21 *"):
        expect(page.locator("pre", has_text=words).first).to_be_visible()


@pytest.mark.parametrize(
    ("path", "entry"),
    [
        ("assignments/chicken-foot/chicken-foot.html", "yard.py"),
        ("assignments/chicken-foot/classes.html", "Scoreboard"),
        ("assignments/blackjack/walkthrough.html", "hand_total"),
    ],
)
@pytest.mark.some(1)
def test_a_long_page_keeps_its_contents_in_view(path, entry, visit):
    page = visit(path, viewport=LAPTOP)
    page.locator(".md-sidebar").get_by_role("link", name=entry, exact=True).click()
    expect(page.locator("article").get_by_role("heading", name=entry).first).to_be_in_viewport()
    expect(page.locator(".md-sidebar").get_by_role("link", name=entry, exact=True)).to_be_in_viewport()


@pytest.mark.parametrize(
    ("path", "name", "arrives_at", "words"),
    [
        ("blackjack/walkthrough.html", "card_points", "walkthrough.html", "Integer card_points("),
        ("blackjack/index.html", "play_dealer", "walkthrough.html", "play_dealer("),
        ("card-sums/index.html", "card_value", "part2.html", "Integer card_value("),
        ("chicken-foot/index.html", "Game.take_turn", "chicken-foot.html", "take_turn("),
        ("chicken-foot/index.html", "Player.score_round", "chicken-foot.html", "score_round("),
        ("chicken-foot/index.html", "main", "chicken-foot-deal.html", "Start"),
        ("chicken-foot/design.html", "Scoreboard", "classes.html", "Class Scoreboard"),
    ],
)
@pytest.mark.some(1)
def test_a_name_in_a_diagram_or_a_requirement_leads_to_its_code(path, name, arrives_at, words, visit):
    page = visit(f"assignments/{path}", viewport=LAPTOP)
    page.locator("article").get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_url(f"**/{arrives_at}#*")
    expect(page.locator(":target")).to_contain_text(words)
    expect(page.locator(":target")).to_be_in_viewport()


def test_in_words_numbers_each_step_as_its_symbol_is_numbered(visit):
    charts = visit("assignments/blackjack/blackjack.html", java_script_enabled=False).locator(".charts .chart")
    pairs = charts.evaluate_all(
        "charts => charts.map(chart => ['.chart-view .number', 'details li'].map("
        "kind => [...chart.querySelectorAll(kind)].map(part => parseInt(part.textContent))))"
    )
    assert len(pairs) > 15 and all(drawn and drawn == told for drawn, told in pairs)


@pytest.mark.parametrize("path", ["guides/pseudocode.html", "assignments/chicken-foot/design.html"])
@pytest.mark.some(1)
def test_on_a_phone_no_table_scrolls_sideways_or_squeezes_a_sentence(path, visit):
    page = visit(path, viewport=PHONE)
    cells = page.locator("article td").evaluate_all(
        "cells => cells.map(cell => [cell.textContent, cell.getBoundingClientRect().toJSON()])"
    )
    assert len(cells) > 30 and max(box["right"] for _, box in cells) <= PHONE["width"]
    assert [words for words, box in cells if len(words) > 60 and box["width"] < 250] == []


def test_a_hand_in_file_downloads(visit):
    page = visit("assignments/card-sums/part1.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="part1-flowchart.pdf").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
@pytest.mark.some(1)
def test_every_page_is_accessible_and_fits_across(scheme, width, visit, address, every_page):
    page = visit(None, color_scheme=scheme, viewport={"width": width, "height": 800})
    audit, found = Audit(page), {}
    for path in many(["assignments/card-sums/part1.html", "guides/symbols.html"], every_page):
        page.goto(address + path)
        if page.locator(".player").count():
            page.locator(".player").scroll_into_view_if_needed()
            expect(page.locator(".player-status")).to_contain_text("Step 1 of")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        if (size := page.evaluate(SMALLEST_TEXT_IN_A_CHART)) < 9.9:
            found[path, "small text"] = size
        # The long listings repeat one pattern, and axe takes minutes over them.
        repeats = page.locator(".line:nth-child(n+40):not(.lit), .chart-place:nth-child(n+4)")
        repeats.evaluate_all("parts => parts.forEach(part => part.remove())")
        found |= {(path, rule): html for rule, html in audit.serious_faults().items()}
    assert found == {}


def test_the_audit_finds_a_faint_word_among_many_that_are_not(visit):
    page = visit("guides/handing-in.html")
    audit = Audit(page)
    assert audit.serious_faults() == {}
    page.locator("article p").last.evaluate("last => { last.style.background = '#333'; last.append(new Image()) }")
    assert set(audit.serious_faults()) == {"color-contrast", "image-alt"}

"""What the player shows, and its controls, in real Chromium."""

import colorsys
import re

import pytest
from playwright.sync_api import expect
from support.player_page import LAPTOP, PlayerPage, page_of

from flowdeck.course import catalog
from flowdeck.player.recorder import Recorder
from flowdeck.publishing.site.program_page import as_script
from flowdeck.runner import runs


@pytest.fixture
def playing(visit_player, target):
    """Puts any program's run in a page's player."""

    def play(source, name="program.py", entries=()):
        recorder = Recorder(target(source, name))
        program, run = as_script(recorder.program), as_script(recorder.record(entries).run)
        player = PlayerPage(visit_player(page_of("part1"), {"**/*.program.js": program, "**/*.run1.js": run}))
        player.root.scroll_into_view_if_needed()
        expect(player.root).to_have_attribute("data-state", "ready")
        return player

    return play


@pytest.mark.parametrize(
    ("name", "chart", "symbol", "pseudocode", "python"),
    [
        ("part1", "show_sum", "total == 21?", "If total == 21 Then", "if total == 21:"),
        ("part2", "card_value", "Set value = 10", "Set value = 10", "value = 10"),
        ("part3", "read_ace", "Input answer", "Input answer", 'answer = input("Ace worth 1 or 11? ").strip()'),
        ("blackjack", "make_deck", "More items in SUITS?", "For Each suit In SUITS", "for suit in SUITS:"),
        ("chicken-foot", "Player.Player", "Set score = 0", "Set score = 0", "self._score = 0"),
    ],
)
@pytest.mark.some(1)
def test_from_disk_the_forms_light_up_together_and_the_run_is_the_real_one(
    name, chart, symbol, pseudocode, python, visit_on_disk
):
    player = PlayerPage.opened(visit_on_disk, name)
    assert player.lit()[0].startswith("Start") and player.lit()[2].startswith("def main(")
    player.run_to(chart, symbol)
    assert player.lit() == (symbol, pseudocode, python)
    assert player.root.locator(".edge.lit").count() >= 1
    program = catalog.find_program(name)
    for count, example in enumerate(program.examples):
        player.examples.select_option(index=count)
        player.expect_step(1)
        player.key("End")
        run = runs.Inputs(tuple(example.input), tuple(example.options), example.seed)
        printed = re.sub(r"(?m)^> ", "", runs.of_python(program.target.script, run).text)
        assert player.pane("console").locator(".printout").inner_text().split() == printed.split()


def test_a_step_with_no_python_lights_none_and_says_so(visit_player):
    player = PlayerPage.opened(visit_player, "part3")
    player.run_to("show_sum", "Declare")
    assert player.lit() == ("Declare Integer total", "Declare Integer total", "")
    player.run_to("show_sum", "Return")
    assert player.lit() == ("Return", "End Module", "")
    expect(player.pane("python")).to_contain_text("No line for this step")
    player.press("Back")
    assert player.lit()[2] == 'print("Sum:", total, "*")'
    expect(player.pane("python")).not_to_contain_text("No line")


def test_a_hand_is_the_same_in_every_call_that_has_it(visit_player):
    player = PlayerPage.opened(visit_player, "blackjack")
    player.run_to("play_player", "You take the")
    hands = player.variable("player").all_text_contents()
    assert len(hands) == 3 and set(hands) == {"player = [3 items]"}
    player.key("Home")
    player.run_to("play_player", "Set choice")
    assert set(player.variable("player").all_text_contents()) == {"player = [2 items]"}


def test_an_example_that_fails_to_load_stays_an_error_until_it_is_tried_again(visit_player):
    player = PlayerPage.opened(visit_player, "part1")
    waiting = []
    player.page.route("**/*.run2.js", lambda route: waiting.append(route))
    with player.page.expect_request("**/*.run2.js"):
        player.examples.select_option(index=1)
    notice = player.root.locator(".player-notice")
    expect(notice).to_contain_text("Loading “Mistakes")
    expect(player.pane("chart")).to_be_hidden()
    waiting[0].fulfill(body="", content_type="text/javascript")
    expect(notice).to_contain_text("could not be loaded")
    player.button("Forward").click(force=True)
    player.key("ArrowRight", "Space", "End")
    expect(player.status).to_contain_text("could not be loaded")
    expect(player.pane("chart")).to_be_hidden()
    player.page.unroute("**/*.run2.js")
    player.press("Try again")
    player.expect_step(1)
    player.key("End")
    typed = player.pane("console").locator("kbd").all_text_contents()
    assert typed == catalog.find_program("part1").examples[1].input


def test_a_slow_example_does_not_replace_one_that_was_chosen_after_it(visit_player):
    player = PlayerPage.opened(visit_player, "part1")
    first, waiting = player.status.inner_text(), []
    player.page.route("**/*.run2.js", lambda route: waiting.append(route))
    with player.page.expect_request("**/*.run2.js"):
        player.examples.select_option(index=1)
    player.examples.select_option(index=0)
    expect(player.status).to_have_text(first)
    waiting[0].continue_()
    expect(player.page.locator('script[src*="run2"]')).to_have_count(0)
    expect(player.status).to_have_text(first)


def test_stepping_over_out_and_to_the_next_input_or_output(visit_player):
    player = PlayerPage.opened(visit_player, "blackjack")
    expect(player.button("Step out")).to_be_disabled()
    player.press("Next input or output")
    assert player.lit()[1].startswith('Display "Welcome')
    player.run_to("shuffle", "Module shuffle")
    start = player.step
    player.press("Step out")
    assert player.lit()[1].startswith("Call shuffle") and player.step > start + 3000
    end = player.step
    player.slider.fill(str(start - 2))
    player.press("Step over")
    assert player.step == end
    for _ in range(5):
        player.key("i")
    assert player.lit()[1].startswith(("Input", "Display"))
    player.press("Restart")
    player.expect_step(1)


def test_running_to_a_symbol_says_when_it_cannot(visit_player):
    player = PlayerPage.opened(visit_player, "part1")
    player.press("Run to symbol")
    expect(player.status).to_contain_text("Choose a symbol first")
    player.run_to("show_sum", "total == 21?")
    assert "total = 15" in player.variables()
    player.root.locator(".node", has_text="total == 21?").dblclick()
    assert "total = 21" in player.variables()
    player.key("r")
    expect(player.status).to_contain_text("doesn't come to that symbol again")
    player.choose("main", "Goodbye")
    picked = [text.strip() for text in player.root.locator(".line.picked").all_text_contents()]
    assert picked == ['Display "Goodbye!"', 'print("Goodbye!")']


def test_space_plays_after_a_click_and_play_has_a_speed(visit_player):
    player = PlayerPage.opened(visit_player, "part3", LAPTOP | {"with_clock": True})
    clock = player.page.clock
    clock.pause_at(1000)
    player.press("Forward")
    player.page.keyboard.press("Space")
    clock.run_for(5000)
    assert player.step == 2 + 8
    player.page.keyboard.press("Space")
    player.page.get_by_label("Speed of Play").select_option("5")
    player.press("Play")
    clock.run_for(5000)
    player.press("Pause")
    clock.run_for(5000)
    assert player.step == 10 + 5 * 8


def test_back_in_the_browser_returns_to_the_same_step(visit):
    player = PlayerPage.opened(visit, "part1")
    player.examples.select_option(index=1)
    player.expect_step(1)
    player.press("Forward", "Forward", "Forward")
    status = player.status.inner_text()
    player.page.evaluate("location.assign('part2.html')")
    player.page.wait_for_url("**/part2.html")
    player.page.go_back()
    expect(player.status).to_have_text(status)
    assert player.examples.evaluate("menu => menu.selectedIndex") == 1


SHOP = """\
class Item:
    def __init__(self, name, price):
        self.name = name
        self.price = price
class Shop:
    def __init__(self):
        self.stock = [Item("thing", n) for n in range(25)]
        self.till = 0
shop = Shop()
print("open")
shop.stock[21].price = 99
print("sale")
shop.till = 5
"""


def test_variables_are_a_tree_that_keeps_its_folds_and_shows_a_change_inside_them(playing):
    player = playing(SHOP)
    player.key("i")
    player.variable("shop").click()
    assert player.variables()[1:] == ["shop = Shop(stock: [25 items], till: 0)"]
    player.variable("shop").click()
    player.variable("stock").click()
    groups = ["[0 to 9]", "[10 to 19]", "[20 to 24]"]
    assert player.variables()[1:] == ["shop = Shop", "stock = [25 items]", *groups, "till = 0"]
    player.page.keyboard.press("ArrowRight")
    assert player.pane("variables").locator(".fresh").all_text_contents() == ["[21].price = 99"]
    expect(player.variable("[20 to 24]")).to_have_attribute("aria-expanded", "false")
    player.variable("[20 to 24]").click()
    assert player.pane("variables").locator(".fresh").all_text_contents() == ['[21] = Item(name: "thing", price: 99)']
    player.key("Home", "i")
    assert '[21] = Item(name: "thing", price: 21)' in player.variables()


def test_the_variables_stay_where_the_reader_scrolled_them_until_one_changes(playing):
    player = playing(SHOP)
    player.key("i", "ArrowRight")
    for name in ("stock", "[0 to 9]", "[10 to 19]"):
        player.variable(name).click()
    row = player.variable("[7]")
    row.evaluate("row => row.parentNode.scrollTop = row.offsetTop")
    before = row.bounding_box()
    player.key("ArrowRight")
    assert row.bounding_box() == before
    expect(player.variable("till")).not_to_be_in_viewport()
    player.key("ArrowRight")
    expect(player.variable("till")).to_be_in_viewport(ratio=0.9)


def test_pseudocode_has_no_python_pane_and_its_text_stays_text(playing):
    source = 'DECLARE marks : ARRAY[1:2] OF STRING\nmarks[1] <- "<b>x</b>"\nOUTPUT marks[1]\nOUTPUT 1 / 0\n'
    player = playing(source, "program.pseudo")
    player.key("End")
    expect(player.pane("python")).to_be_hidden()
    expect(player.status).to_contain_text("The run fails here")
    expect(player.pane("console").locator(".ending")).to_have_text(re.compile("program.pseudo, line 4: .* zero"))
    expect(player.pane("console").locator(".printout")).to_have_text("<b>x</b>")
    player.variable("marks").click()
    assert '[1st] = "<b>x</b>"' in player.variables()


def test_a_list_that_holds_itself_and_a_deep_recursion_can_be_shown(playing):
    down = "def down(n, ring):\n    if n:\n        down(n - 1, ring)\n    else:\n        print()\n"
    player = playing(down + "r = []\nr.append(r)\ndown(99, r)\n")
    player.key("i")
    rows = player.variables()
    assert rows[:3] == ["down", "n = 0", "ring = [1 item]"] and rows[-1] == "71 earlier calls not shown"


def test_keys_stay_in_the_player_and_a_menu_keeps_its_own(visit_player):
    player = PlayerPage.opened(visit_player, "part1", LAPTOP | {"with_workers": True})  # the search wants F, S and /
    page, address = player.page, player.page.url
    player.press("Forward")
    page.keyboard.type("n.,f/pp")
    assert player.button("Forward").evaluate("button => button === document.activeElement")
    page.keyboard.press("p")
    expect(player.button("Pause")).to_be_visible()
    page.keyboard.press("Home")

    speed = page.get_by_label("Speed of Play")
    speed.focus()
    page.keyboard.press("Space")
    assert speed.evaluate("menu => menu.matches(':open')") and player.button("Play").is_visible()
    page.keyboard.press("Escape")
    page.get_by_label("Chart shown").focus()
    page.keyboard.type("show_sum")  # S, O and U are the player's keys elsewhere
    expect(player.pane("chart")).to_contain_text("total == 21?")
    assert player.step == 1
    page.keyboard.press("ArrowRight")
    assert (player.step, page.url) == (2, address)


def test_a_long_call_that_shows_nothing_can_be_skipped(playing):
    player = playing(
        "def inner():\n    for n in range(30):\n        total = n\n"
        "def mix():\n    inner()\n    inner()\n"
        "def talk():\n    for n in range(30):\n        print(n)\n"
        "mix()\ntalk()\n"
    )
    skip = player.root.locator(".skip")
    expect(skip).to_be_hidden()
    player.key("ArrowRight")
    expect(skip).to_contain_text("Skip mix")
    player.key(*["ArrowRight"] * 6)
    expect(player.status).to_contain_text("in inner")
    promised, before = int(skip.locator("small").inner_text().split()[0]), player.step
    skip.click()
    expect(player.status).to_contain_text("Line 10 in main, back from a call")
    assert player.step == before + promised
    for _ in range(4):
        player.page.keyboard.press("ArrowRight")  # the focus has not gone with the button
        expect(skip).to_be_hidden()
    expect(player.status).to_contain_text("in talk")


def test_in_the_dark_no_unlit_symbol_has_the_colour_of_a_lit_one(visit_player):
    player = PlayerPage.opened(visit_player, "part1", {"color_scheme": "dark"})
    player.run_to("show_sum", "total == 21?")
    player.press("Back")

    def hue(outline):
        fill = outline.evaluate("outline => getComputedStyle(outline).fill")
        return 360 * colorsys.rgb_to_hls(*map(int, re.findall(r"\d+", fill)))[0]

    lit = hue(player.root.locator(".node.lit .outline").first)
    unlit = player.root.locator(".node:not(.lit, [data-kind=junction]) .outline").all()
    assert len(unlit) > 3 and min(abs(hue(outline) - lit) for outline in unlit) > 60

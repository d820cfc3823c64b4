"""Building a program by pointing at its chart: by mouse, by touch, and by keyboard alone."""

import base64
import re
import zlib
from random import Random

import pytest
from playwright.sync_api import expect
from support.chart_hands import ChartHands
from support.pdfs import pdf_text
from support.sweeping import some
from support.workbench_page import LAPTOP, PHONE, solution_text, workbench_tabs

from flowdeck.flowchart.chart import FONT_SIZE

STEPS = "".join(f"Display {number}\n" for number in range(1, 4))
NOTED = "// By me\nInput n  // ask\nif n>1 then print  n\nWhile n > 0\n\tSet n = n - 1\nEnd While\n\n"
HAS_A_SYMBOL_IN_VIEW = """(view) => [...view.querySelectorAll(".node")].some((symbol) => {
    const [own, box] = [symbol.getBoundingClientRect(), view.getBoundingClientRect()];
    return own.right > box.left && own.left < box.right && own.bottom > box.top && own.top < box.bottom;
})"""


@pytest.fixture(scope="module")
def touch_tab(browser, address):
    with workbench_tabs(browser, address, has_touch=True) as new_tab:
        yield new_tab()


@pytest.fixture
def tab(touch_tab):
    return touch_tab.reset()


@pytest.fixture
def hands(tab):
    return ChartHands(tab)


def edit(hands, text, last_words):
    hands.tab.paste(text)
    expect(hands.tab.symbol(last_words).last).to_be_visible()
    if hands.tab.button("Edit").get_attribute("aria-pressed") == "false":
        hands.tab.press("Edit")


@pytest.mark.some(0)
def test_part_1_is_built_through_the_chart_alone_passes_and_is_downloaded(tab, hands):
    tab.go("#part=part1", "Part 1: numbers")
    expect(tab.charts).to_contain_text("to add your first step")
    hands.begin("after Start", "Output")
    hands.fill("Welcome to Card Sums!")
    tab.page.keyboard.press("Enter")
    hands.choose("Put in quotes")
    hands.settled()
    tab.press("Add a function")
    hands.fill("readCard", "", "card")
    hands.choose("Add")
    hands.settled()
    hands.add("after Function readCard", "Do loop", "card < 0 OR card > 11")
    hands.add("at the top of the loop", "Input", "Card, or 0 to quit?", "card")
    hands.add('after Display "Welcome', "Step", "first = readCard()")
    hands.add("after Set first", "Step", "second = readCard()")
    hands.add("after Set second", "While loop", "first != 0 OR second != 0")
    hands.change("Set first", "Copy")
    tab.press("Take the next too")
    hands.handle("Put it on the Yes arrow of first").click()
    hands.settled()
    hands.add("on the Yes arrow of first", "Step", "total = first + second")
    hands.add("after Set total", "Decision", "total == 21")
    hands.add("on the Yes arrow of total", "Output", '"Sum: ", total, " *"')
    hands.add("on the No arrow of total", "Output", '"Sum: ", total')
    hands.add("on the No arrow of first", "Output", '"Goodbye!"')
    assert hands.focused() == 'Change Display "Goodbye!"'

    tab.press("Check my work")
    expect(tab.page.locator(".verdict")).to_have_text("Every check is met")
    tab.press("Download")
    tab.page.get_by_label("Your name").fill("Ada Student")
    for button, words in (("Flowchart as PDF", "total == 21?"), ("Pseudocode as PDF", "If total == 21 Then")):
        text = pdf_text(tab.download(button).path())
        assert "Ada Student" in text and words in text


def test_a_program_is_named_built_and_run_by_keys_alone_from_page_load(touch_tab):
    tab, hands = touch_tab, ChartHands(touch_tab)

    def press(*keys):
        for key in keys:
            tab.page.keyboard.press(key)

    def enter(words):
        tab.page.keyboard.type(words)
        press("Enter")

    def tab_to(name):
        for _ in range(30):
            press("Escape", "Tab")  # the editor would otherwise take it as indentation
            if hands.focused() == name:
                return
        pytest.fail(f"Tab never reaches {name}")

    tab.page.set_viewport_size(LAPTOP["viewport"])
    tab.open("#new=pseudocode")
    expect(hands.handle("Add after Start")).to_be_visible()
    tab_to("Name of this program")
    tab.page.keyboard.type("Ages")
    tab_to("Add after Start")
    expect(tab.page).to_have_title(re.compile("^Ages - "))
    press("Enter", "Enter")
    enter("Age?")  # and on to the blank that is still empty
    enter("age")
    hands.settled()
    assert hands.focused() == "Change Input age"
    press("ArrowDown", "Enter", "d", "Enter")
    enter("age > 1")
    hands.settled()
    press("Enter")
    enter("7")
    hands.settled()
    assert hands.focused() == "Change age > 17?"
    press("Home", "ArrowDown", "ControlOrMeta+c", "ArrowDown", "ArrowDown", "ArrowDown")
    assert hands.focused() == "Put it on the Yes arrow of age > 17?"
    press("Enter")
    hands.settled()
    press("Home", "ArrowDown", "Delete")
    hands.settled()
    assert hands.focused() == "Add after Start"
    press("Enter", "Escape")
    assert hands.focused() == "Add after Start"
    press("End", "Enter", "w", "Enter")
    enter("until age > 20")
    hands.settled()
    press("ArrowDown", "Enter", "s", "Enter")
    enter("age = age + 1")
    hands.settled()
    press("End", "Enter", "o", "Enter")
    tab.page.keyboard.type("age")
    press("ControlOrMeta+Enter")
    expect(tab.console.get_by_label("Your entry")).to_be_focused()
    enter("18")
    expect(tab.console.get_by_role("log")).to_have_text("18 Age? 21")


def test_undo_and_redo_keep_the_focus_in_a_program_that_was_only_drawn(tab, hands):
    for number in "123":
        hands.add("after Start", "Output", number)
    for key, count in [("z", 2), ("z", 1), ("z", 0), ("y", 1), ("Shift+z", 2)]:
        tab.page.keyboard.press(f"ControlOrMeta+{key}")
        expect(tab.symbol("Display")).to_have_count(count)
        expect(tab.charts.locator(".handles :focus")).to_be_visible()


def test_it_works_by_touch_on_a_phone(tab):
    hands = ChartHands(tab, by_touch=True)
    tab.page.set_viewport_size(PHONE["viewport"])
    tab.page.locator("#show-chart").tap()
    hands.add("after Start", "Input", "", "n")
    hands.begin("after Input n", "Decision")
    for key in ("n", "<", "n"):
        hands.choose(key)
    box = hands.card.bounding_box()
    assert 0 <= box["x"] and box["x"] + box["width"] <= 375 and 0 <= box["y"] and box["y"] + box["height"] <= 667
    assert tab.serious_findings() == []
    hands.choose("Add")
    hands.settled()
    hands.change("n < n?", "Add Else If")
    hands.fill("n > 5")
    hands.choose("Add")
    hands.settled()
    hands.carry("Input n", "Move", "on the No arrow of n > 5?")
    expect(tab.button("Zoom in")).to_be_in_viewport(ratio=1)
    for name, count in (("Undo", 0), ("Redo", 1)):
        tab.button(name).tap()
        expect(hands.handle("Add on the No arrow of n > 5?")).to_be_visible()
        expect(tab.editor.locator(".cm-line", has_text=re.compile("^Else$"))).to_have_count(count)
    tab.page.locator("#show-text").tap()
    assert tab.text() == "If n < n Then\nElse If n > 5 Then\nElse\n    Input n\nEnd If\n"


@pytest.mark.some(0)
def test_undo_restores_the_same_bytes_after_random_gestures(tab, hands):
    edit(hands, NOTED, "n - 1")
    chance, texts = Random(1), [NOTED]
    for number, action in enumerate(["Decision", "Copy", "Output", "Delete", "For loop", "Move", "Call", "Delete"]):
        if action in ("Copy", "Move", "Delete"):
            chance.choice(tab.charts.locator(".over:not(.terminal)").all()).click()
            hands.choose(action)
        if action != "Delete":
            chance.choice(tab.charts.locator(".plus:not([inert])").all()).click()
        if action not in ("Copy", "Move", "Delete"):
            hands.card.get_by_text(action, exact=True).click()
            tab.page.keyboard.type("greet" if action == "Call" else f"n + {number}")
            hands.choose("Add")
        hands.settled()
        texts.append(tab.text())
    assert len(set(texts)) == len(texts)
    for text in reversed(texts[:-1]):
        tab.charts.press("ControlOrMeta+z")
        assert tab.text() == text


def test_a_symbol_is_dragged_to_an_arrow(tab, hands):
    edit(hands, STEPS, "Display 3")
    hands.handle("Change Display 1").drag_to(hands.handle("after Display 3"), steps=4)
    expect(tab.editor).to_have_text("Display 2Display 3Display 1")
    hands.settled()
    assert hands.focused() == "Change Display 1"


def test_a_drag_scrolls_while_it_rests_at_the_edge_and_ctrl_makes_it_a_copy(tab, hands):
    edit(hands, "Display 0\n" + STEPS * 6 + "Display 4\n", "Display 4")
    mouse, view, last = tab.page.mouse, tab.charts.bounding_box(), hands.handle("after Display 4")
    hands.handle("Change Display 0").hover()
    expect(last).not_to_be_in_viewport()
    mouse.down()
    mouse.move(view["x"] + 100, view["y"] + view["height"] - 2, steps=3)
    tab.page.wait_for_function("() => charts.scrollTop + charts.clientHeight >= charts.scrollHeight - 1")
    box = last.bounding_box()
    mouse.move(box["x"] + 20, box["y"] + 10)
    tab.page.keyboard.down("Control")
    mouse.up()
    tab.page.keyboard.up("Control")
    hands.settled()
    assert tab.text() == "Display 0\n" + STEPS * 6 + "Display 4\nDisplay 0\n"


def test_words_that_are_not_yet_confirmed_are_run_checked_shared_and_downloaded(tab, hands):
    tab.go("#part=part1", "Part 1: numbers")
    edit(hands, solution_text("part1"), "Goodbye")
    hands.retype("Set total", "Set total = first - second")
    tab.press("Check my work")
    expect(tab.page.locator(".verdict")).to_contain_text("not met")

    tab.start_new()
    edit(hands, STEPS, "Display 3")
    hands.retype("Display 1", '"Hello there"')
    tab.press("Run")
    expect(tab.console).to_contain_text("Hello there")
    hands.retype("Display 2", "6 * 7")
    tab.page.keyboard.press("ControlOrMeta+Enter")
    expect(tab.console).to_contain_text("42")
    hands.begin("after Display 3", "Output")
    hands.fill("4")
    tab.press("Share")
    expect(tab.page.locator("#sharing")).to_be_visible()
    shared = tab.page.get_by_label("Link").input_value().partition("#share=1.")[2]
    assert "Display 3\\nDisplay 4" in zlib.decompress(base64.urlsafe_b64decode(shared + "==")).decode()
    tab.page.keyboard.press("Escape")
    hands.retype("Display 4", "55")
    tab.press("Download")
    assert "Display 55" in tab.download("Flowchart as SVG").path().read_text("utf-8")


def test_words_that_are_not_yet_confirmed_survive_the_forms_other_buttons(tab, hands):
    edit(hands, "If 1 < 2 Then\nEnd If\nDisplay 1\n", "Display 1")
    hands.change("1 < 2?", "Add Else If", "1 < 3")
    expect(hands.card).to_have_attribute("aria-label", "Else If")
    hands.fill("1 < 4")
    hands.choose("Add")
    hands.settled()
    for old, new, button, where in (("1", "2", "Move", "after Start"), ("2", "3", "Copy", "on the Yes arrow of 1 < 4")):
        hands.change(f"Display {old}", button, new)
        hands.handle(f"Put it {where}").click()
        hands.settled()
    hands.retype("1 < 4?", "1 < 5")
    tab.page.keyboard.press("Escape")
    assert tab.text() == "Display 3\nIf 1 < 3 Then\nElse If 1 < 4 Then\n    Display 3\nEnd If\n"


def test_words_that_are_refused_hold_everything_else_back(tab, hands):
    edit(hands, STEPS, "Display 3")
    hands.retype("Display 2", 'Display "two')
    blank = hands.card.get_by_role("textbox")
    presses = [tab.button(name).click for name in ("Run", "Check my work", "Download", "Share", "New", "Undo", "Move")]
    presses = some([*presses, tab.editor.click, lambda: blank.press("ControlOrMeta+Enter")], 3)
    for press in presses:
        blank.press("End")
        blank.press("o")
        expect(hands.card).not_to_contain_text("aren't in the program yet")
        press()
        expect(hands.card).to_contain_text(re.compile("no closing quote.*aren't in the program yet"))
        expect(blank).to_be_focused()
    expect(tab.page.locator("#run-pane:visible, #check-pane:visible, dialog[open], #carrying:visible")).to_have_count(0)
    expect(tab.editor).to_have_text(STEPS.replace("\n", ""))
    tab.go("#example=countdown", "Countdown")  # as Back does, which can't be held
    expect(tab.notices).to_contain_text('They were: Display "two' + "o" * len(presses))


def test_the_zoom_is_readable_tells_the_truth_and_always_leaves_something_in_view(tab):
    def sizes():
        """Of the words, in pixels, and of the chart as the button gives it."""
        scale = tab.charts.locator("svg").first.evaluate("(svg) => svg.getScreenCTM().a")
        return FONT_SIZE * scale, int(tab.page.locator("#zoom-reset").inner_text().rstrip("%"))

    tab.paste(STEPS)
    expect(tab.symbol("Display 3")).to_be_visible()
    full_size, percent = sizes()
    assert percent == 100
    tab.page.set_viewport_size(PHONE["viewport"])
    cases = "".join(f'If n == {number} Then\nDisplay "{"wide " * 8}"\nElse\n' for number in range(4))
    tab.paste(f"Input n\n{cases}Display 4\n" + "End If\n" * 4 + "Module f()\n" + STEPS * 9 + "End Module\n")
    tab.page.locator("#show-chart").tap()
    expect(tab.symbol("Display 4")).to_be_attached()
    expect(tab.symbol("Start")).to_be_in_viewport()
    assert sizes()[0] >= 11
    for _ in range(5):
        tab.press("Zoom in")
    tab.charts.evaluate("(view) => view.scrollTo(view.scrollWidth, view.scrollHeight * 0.8)")
    for _ in range(9):
        tab.press("Zoom out")
        size, percent = sizes()
        assert size == pytest.approx(full_size * percent / 100, rel=0.01)
        assert tab.charts.evaluate(HAS_A_SYMBOL_IN_VIEW)


def test_the_view_stays_put(tab, hands):
    edit(hands, STEPS * 6 + "Display 4\n" + STEPS * 6, "Display 4")
    symbol = tab.symbol("Display 4").locator(".outline")
    symbol.evaluate("(symbol) => symbol.scrollIntoView({block: 'start'}) || charts.scrollBy(0, -60)")
    before = symbol.bounding_box()
    hands.add("after Display 4", "Decision", "1 < 2")
    hands.add("on the Yes arrow of 1 < 2", "Output", '"wider"')
    assert symbol.bounding_box() == pytest.approx(before, abs=1)


def test_a_refusal_keeps_the_words_and_a_press_elsewhere_keeps_good_ones(tab, hands):
    edit(hands, STEPS, "Display 3")
    hands.change("Display 2", "Done", 'Display "<b>two')
    expect(hands.card).to_contain_text("no closing quote")
    expect(hands.card.get_by_role("textbox")).to_have_value('Display "<b>two')
    hands.fill('Display "<b>two"')
    tab.page.locator("#chart-heading").click()
    hands.settled()
    assert tab.text() == STEPS.replace("2", '"<b>two"')


def test_a_press_on_another_symbol_or_a_plus_puts_the_words_in_and_then_opens_it(tab, hands):
    edit(hands, STEPS, "Display 3")
    blank = hands.card.get_by_role("textbox")
    hands.retype("Display 1", "11")
    hands.handle("Change Display 3").click(delay=400)  # long enough for a redraw
    expect(blank).to_have_value("Display 3")
    tab.page.keyboard.type("3")
    hands.begin("after Display 11", "Output")
    hands.fill("2")  # a twin of the next symbol, which it also moves down
    hands.handle("Change Display 2").click()
    expect(hands.card).to_have_attribute("aria-label", "Change line 3")
    tab.page.keyboard.type("2")
    hands.begin("after Display 2", "Output")  # whose own words change
    hands.fill("4")
    hands.choose("Add")
    hands.settled()
    assert tab.text() == "".join(f"Display {number}\n" for number in (11, 2, 22, 4, 33))

    for _ in range(4):
        tab.press("Zoom out")
    expect(tab.page.locator("#zoom-reset")).to_have_text("40%")
    hands.handle("Change Display 22").click(timeout=5000)  # in its middle
    expect(blank).to_have_value("Display 22")
    tab.page.keyboard.press("Escape")
    hands.handle("Add after Display 22").click()
    expect(hands.card).to_have_attribute("aria-label", "Add here")
    tab.page.locator("#zoom-reset").click()


def test_a_function_is_added_renamed_and_removed(tab, hands):
    edit(hands, STEPS, "Display 3")
    tab.press("Add a function")
    hands.fill("twice", "n", "n * 2")
    hands.choose("Add")
    hands.settled()
    assert hands.focused() == "Change Function twice(n)"
    hands.add("after Start", "Output", "twice(4)")
    hands.change("Function twice", "Done", "double")
    hands.settled()
    hands.change("Function double", "Delete")
    expect(hands.card).to_contain_text("double is still used on line 1")
    assert tab.serious_findings() == []
    hands.choose("Cancel")
    for words in ("Display double(4)", "Function double"):
        hands.change(words, "Delete")
        hands.settled()
    assert tab.text() == STEPS


def test_a_variable_is_renamed_everywhere_in_one_step(tab, hands):
    text = 'Input a\nInput b\nDisplay "b is ", a + b  // b\n'
    edit(hands, text, "a + b")
    hands.change('Display "b is', "Rename a variable")
    expect(hands.card.get_by_label("New name")).to_be_focused()
    for key in ("Shift+Tab", "ArrowDown", "Tab", "A", "Enter"):
        tab.page.keyboard.press(key)
    expect(hands.card).to_contain_text("a is already the name of something else")
    assert tab.serious_findings() == []
    hands.fill("second")
    hands.choose("Rename")
    hands.settled()
    assert tab.text() == 'Input a\nInput second\nDisplay "b is ", a + second  // b\n'
    tab.press("Undo")
    assert tab.text() == text


def test_a_python_chart_is_read_only_and_says_so(tab):
    tab.go("#new=python", "My program")
    tab.paste('print("hi")\n')
    expect(tab.symbol("hi")).to_be_visible()
    tab.press("Read-only")
    expect(tab.notices).to_contain_text("A Python or C++ program's chart is read-only")
    expect(tab.charts.get_by_role("button")).to_have_count(0)

"""Work is never lost. None of this needs the engine, so it is not loaded."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.workbench_page import share_fragment, workbench_tabs

KEPT = Path(__file__).with_name("format1")
PART_1, PART_2 = "Part 1: numbers", "Part 2: picture cards"

FILL_STORAGE = """() => {
    for (let size = 1 << 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`ballast${count++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
SWITCH_STORAGE_OFF = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); } })"""


@pytest.fixture
def new_tab(browser, address):
    with workbench_tabs(browser, address, with_engine=False) as make:
        yield make


@pytest.fixture
def tab(blank_tab):
    return blank_tab


def open_from_library(tab, name):
    tab.press("Open")
    tab.page.get_by_role("link", name=name).first.click()


def test_each_part_has_its_own_draft_which_survives_a_reload(tab):
    tab.open("#assignment=card-sums").type("Display 1")
    open_from_library(tab, PART_2)
    expect(tab.page.locator("#title")).to_have_value(PART_2)
    tab.type("Display 2")
    tab.page.reload()
    assert tab.text() == "Display 2"
    assert tab.open("#part=card-sums/part1").text() == "Display 1"
    assert tab.open().text() == "Display 1"  # with no fragment, the last that was open


@pytest.mark.parametrize("fragment", ["#example=basics", "#solution=part1", share_fragment("Display 9"), "#new=python"])
@pytest.mark.some(1)
def test_changing_an_example_or_a_link_leaves_the_draft_alone(tab, fragment):
    tab.open("#part=part1").type("Display 1")
    tab.open(fragment).type("changed")
    changed = tab.text()
    tab.page.reload()
    assert "changed" in changed and tab.text() == changed
    assert tab.open("#part=part1").text() == "Display 1"


def test_back_returns_to_the_work_that_a_link_replaced(tab):
    tab.open("#new=pseudocode").type("Display 1")
    tab.go(share_fragment("Display 9"), "Shared")
    tab.page.go_back()
    expect(tab.editor).to_have_text("Display 1")


def test_two_tabs_on_one_draft_follow_each_other(new_tab):
    first, second = new_tab().open("#part=part1"), new_tab().open("#part=part1")
    first.type("Display 1")
    expect(second.editor).to_have_text("Display 1")
    second.editor.press("End")
    second.type("2")
    expect(first.editor).to_have_text("Display 12")


def test_a_tab_that_missed_a_change_keeps_both_versions(new_tab):
    awake, asleep = new_tab().open("#part=part1"), new_tab()
    asleep.page.add_init_script(
        """for (const type of ["storage", "visibilitychange"])
            addEventListener(type, (event) => event.stopImmediatePropagation(), true)"""
    )
    asleep.open("#part=part1")
    awake.type("Display 1")
    asleep.page.wait_for_function("Object.values(localStorage).some((value) => value.includes('Display 1'))")
    asleep.type("Display 2")
    expect(awake.editor).to_have_text("Display 2")
    asleep.press("Open it")
    expect(asleep.editor).to_have_text("Display 1")


def test_a_part_starts_from_the_one_before(tab):
    tab.open("#part=part1").type("Display 1")
    tab.go("#part=part2", PART_2)
    tab.press("Start from my Part 1")
    assert tab.text() == "Display 1"
    tab.type("2")
    assert tab.open("#part=part1").text() == "Display 1"


@pytest.mark.parametrize("reading", ["pseudocode", "cambridge", "python"])
@pytest.mark.some(1)
def test_a_chosen_language_is_kept_with_the_draft_and_with_the_part_that_starts_from_it(tab, reading):
    tab.open("#part=part1").type("print(1)")
    tab.page.get_by_label("Language or notation").select_option(reading)
    tab.open("#part=part2").press("Start from my Part 1")
    tab.page.reload()
    expect(tab.page.get_by_label("Language or notation")).to_have_value(reading)
    draft = tab.page.evaluate("localStorage['flowdeck-draft:/site/:part/card-sums/part2']")
    assert json.loads(draft)["isLanguageChosen"]


def test_undo_and_redo_survive_a_reload_but_not_a_change_made_elsewhere(new_tab):
    tab = new_tab().open("#part=part1")
    tab.type("Display 1")
    tab.paste("oops")
    for keys, text in (("z", "Display 1"), ("y", "oops")):
        tab.page.reload()
        tab.editor.press(f"Control+{keys}")
        expect(tab.editor).to_have_text(text)
    tab.page.goto("about:blank")
    new_tab().open("#part=part1").paste("Display 2")
    expect(tab.open("#part=part1").button("Undo")).to_have_attribute("aria-disabled", "true")
    assert tab.text() == "Display 2"


@pytest.mark.parametrize("is_granted", [True, False])
@pytest.mark.some(1)
def test_persistent_storage_is_asked_for_and_a_refusal_is_told_once(tab, is_granted):
    answer = json.dumps(is_granted)
    tab.page.add_init_script(
        f"""if (navigator.storage) navigator.storage.persisted = async () => false;
        if (navigator.storage) navigator.storage.persist = async () => (window.asked = true, {answer})"""
    )
    for notices in (0 if is_granted else 1, 0):
        tab.open("#part=part1").type("1")
        tab.page.wait_for_function("window.asked")
        expect(tab.notices.get_by_text("not promised to keep your drafts")).to_have_count(notices)
    tab.press("Open")
    expect(tab.page.get_by_text("not promised to keep your drafts")).to_have_count(0 if is_granted else 1)


def test_taking_another_program_as_a_part_keeps_the_earlier_draft(tab):
    tab.open("#part=part1").type("Display 1")
    tab.go(share_fragment("Display 9", part="card-sums/part1"), "Shared")
    tab.press("Download")
    expect(tab.page.get_by_text("Use the open program")).to_have_count(3)
    tab.press("Use the open program as Part 1")
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator("#title")).to_have_value(PART_1)
    open_from_library(tab, "(earlier draft)")
    expect(tab.editor).to_have_text("Display 1")


def test_full_storage_is_reported_and_the_text_is_saved_when_there_is_room(tab):
    tab.open("#new=pseudocode").paste("// old\n" * 200)
    tab.go("#part=part1", PART_1)
    tab.page.evaluate(FILL_STORAGE)
    tab.type("Display 1")
    expect(tab.notices).to_contain_text("storage is full")
    expect(tab.page.locator("#saved")).to_have_text("Not saved")
    assert tab.download("Download my text").path().read_text() == "Display 1"

    for button in ("Open", "Delete My program", "Delete"):
        tab.press(button)
    expect(tab.notices).to_be_empty()
    tab.page.reload()
    assert tab.text() == "Display 1"


def test_with_storage_full_neither_of_two_tabs_on_one_draft_loses_its_text(new_tab):
    longer, shorter = new_tab().open("#part=part1"), new_tab().open("#part=part1")
    longer.type("Display 0000")
    expect(shorter.editor).to_have_text("Display 0000")
    longer.page.evaluate(FILL_STORAGE)
    longer.type(" + 1" * 5)
    expect(longer.page.locator("#saved")).to_have_text("Not saved")
    shorter.paste("Display 2")  # which fits where the old text was
    longer.paste("Display 1")  # and so would this
    longer.page.on("dialog", lambda warning: warning.accept())
    longer.page.reload()  # as a phone does to a tab in the background, with no warning
    assert (longer.text(), shorter.text()) == ("Display 1", "Display 2")

    shorter.page.evaluate("localStorage.removeItem('ballast0')")
    expect(shorter.editor).to_have_text("Display 1")
    open_from_library(shorter, "(from another tab)")
    expect(shorter.editor).to_have_text("Display 2")


def test_with_storage_off_it_says_so_keeps_work_for_the_visit_and_warns_on_leaving(tab):
    tab.page.add_init_script(SWITCH_STORAGE_OFF)
    tab.open("#part=part1")
    expect(tab.notices).to_contain_text("storage is switched off")
    tab.editor.click()
    tab.type("Display 1")
    tab.go("#example=basics", "Basics")
    tab.go("#part=part1", PART_1)
    assert tab.text() == "Display 1"
    with tab.page.expect_event("dialog") as warning:
        tab.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.accept()


def test_a_share_link_opens_in_another_browser(browser, address, tab):
    text = 'Display "naïve ← 🂡 & #1"\n\tDisplay 2\n'
    tab.open("#new=pseudocode").paste(text)
    tab.type_over("Name of this program", "Mine")
    tab.press("Share")
    expect(tab.page.get_by_label("Link", exact=True)).to_be_visible()
    path, _, fragment = tab.page.get_by_label("Link", exact=True).input_value().partition("#")
    assert path == tab.address
    with workbench_tabs(browser, address, with_engine=False) as elsewhere:
        friend = elsewhere().open(f"#{fragment}")
        assert (friend.page.input_value("#title"), friend.text()) == ("Mine", text)


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        (share_fragment("Display 1")[:-6], "cut short"),
        ("#share=2.abc", "newer workbench"),
        ("#example=nothing", "an example that this site doesn't have"),
        ("#solution=constructor", "a solution that this site doesn't have"),
        ("#draft=own/1", "isn't in this browser"),
    ],
    ids=["cut", "newer", "example", "solution", "draft"],
)
@pytest.mark.some(1)
def test_a_bad_link_says_why_and_shows_the_last_draft(tab, fragment, message):
    tab.open("#part=part1").type("Display 1")
    tab.open(fragment)
    expect(tab.notices).to_contain_text(message)
    assert tab.text() == "Display 1"


def test_drafts_of_format_1_still_open(tab):
    tab.open()
    kept = json.loads((KEPT / "drafts.json").read_text("utf-8"))
    tab.page.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    assert tab.open("#part=card-sums/part2").text() == 'OUTPUT "café"\ntotal ← 0\n'
    expect(tab.page.get_by_label("Language or notation")).to_have_value("cambridge")
    open_from_library(tab, "Two files")
    expect(tab.editor).to_have_text("import helper")
    tab.page.get_by_label("File", exact=True).select_option("helper.py")
    expect(tab.editor).to_have_text("print(1)")
    open_from_library(tab, "From the old address")
    expect(tab.editor).to_have_text("Display 3")


def test_links_of_format_1_still_open(tab):
    tab.open((KEPT / "link.txt").read_text().strip())
    assert (tab.page.input_value("#title"), tab.text()) == (
        "Card sums, Part 2: picture cards",
        'OUTPUT "café"\ntotal ← 0\n',
    )
    expect(tab.page.get_by_label("Language or notation")).to_have_value("cambridge")
    expect(tab.page.locator("#against")).to_have_value("card-sums/part2")


def test_a_draft_of_a_later_format_is_not_written_over(tab):
    later = '{"version": 2, "anything": "Display 2"}'
    tab.open().page.evaluate("(value) => localStorage['flowdeck-draft:/site/:part/card-sums/part1'] = value", later)
    tab.open("#part=part1").type("Display 1")
    assert later in tab.page.evaluate("Object.values(localStorage)")

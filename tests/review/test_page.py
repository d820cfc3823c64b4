"""`flowdeck review` in Chromium, by real keys."""

import zipfile
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.reviewing import gradebook, reviewing
from support.small_class import NO_MINUS, RIGHT, marked

from flowdeck.marking.records import Decision
from flowdeck.marking.store import Store

PATIENCE = 30_000
SCRIPT = "<img src=x onerror=alert(1)><script>alert(1)</script>"
HOLD_BACK = """(start) => {
  const send = fetch;
  window.fetch = async (address, options) => {
    if (address.startsWith(start)) await window.held?.promise;
    return send(address, options);
  };
}"""


@pytest.fixture(autouse=True)
def patience():
    expect.set_options(timeout=PATIENCE)
    yield
    expect.set_options(timeout=None)


@contextmanager
def page_of(browser, address):
    """A script's error, an alert, or a request to another host fails."""
    faults = []
    with browser.new_context(viewport={"width": 1366, "height": 650}) as context:
        own = (address.rsplit("/", 2)[0], "data:", "blob:")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        context.on("dialog", lambda dialog: (dialog.type == "alert" and faults.append("an alert"), dialog.accept()))
        page = context.new_page()
        page.goto(address)
        yield page
    assert faults == []


def decisions(folder):
    return {own.student.id: (own.mark, own.decision.comment) for own in Store.open(folder).records()}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_from_the_first_student_to_the_gradebook(browser, marks, tmp_path):
    with reviewing(marks) as server, page_of(browser, server.address) as page:
        status, proposal = page.get_by_role("status").first, page.locator("#proposal h2")
        page.get_by_role("link", name="Mark one by one").click()
        expect(page.locator("#files")).to_contain_text("Twice that is")
        press(page, "Enter", "c")  # with no wait, so the comment is begun before Student 02 shows
        page.keyboard.type("0 is not under 5, x")
        expect(page.locator("#who")).to_have_value("s02")
        press(page, "Escape", "3", "p")
        expect(page.locator("#player")).to_contain_text("abs(n)")
        press(page, "End")
        expect(page.locator('#player [data-pane="console"]')).to_contain_text("Twice that is 8")
        press(page, "Escape", "Enter")
        expect(page.locator("#who")).to_have_value("s03")
        press(page, "Enter")
        expect(status).to_contain_text("needs your eyes")
        expect(page.get_by_alt_text("part2.png")).to_have_js_property("naturalWidth", 128)
        assert Axe().run(page).response["violations"] == []
        press(page, "r")
        expect(page.get_by_role("dialog")).to_contain_text("0 is not under 5")
        press(page, "1", "Shift+Enter")
        expect(page.locator("#who")).to_have_value("s04")
        press(page, "0", "n", "u")
        expect(status).to_contain_text("Undone")
        expect(page.locator("#who")).to_have_value("s04")
        expect(proposal).to_have_text("Proposed: at most 4")

        page.get_by_role("link", name="Groups").click()
        expect(page.get_by_role("button", name="Apply to 1 student")).to_be_visible()
        page.keyboard.type("cMinus!")
        press(page, "Escape", "Enter")
        expect(status).to_contain_text("Saved for 1 student")

        (tmp_path / "g.csv").write_bytes(gradebook([1, 2, 3, 4, 5, 6]))
        page.get_by_role("link", name="Gradebook").click()
        page.get_by_label("The exported gradebook").set_input_files(tmp_path / "g.csv")
        expect(page.locator("#grades-view")).to_contain_text("Handed in nothing")
        saved = []
        for name in ("the filled gradebook", "the feedback zip"):
            with page.expect_download() as download:
                page.get_by_role("link", name=name).click()
            saved.append(download.value.path())
        rows = saved[0].read_text("utf-8-sig").splitlines()[1:]
        assert [row.split(",")[3] for row in rows] == ['"5"', '"3"', '"4"', '""', '""', '""']
        assert len(zipfile.ZipFile(saved[1]).namelist()) == 3
        server.kill()
    comment = "0 is not under 5, x"
    expected = {"s01": (5, ""), "s02": (3, comment), "s03": (4, comment), "s04": (None, "Minus!"), "s05": (None, "")}
    assert decisions(marks) == expected


def test_no_key_marks_a_student_who_is_not_yet_shown(browser, marks):
    ways = [
        (lambda: press(page, "3", "ArrowRight"), "s02"),
        (lambda: press(page, "Enter"), "s03"),
        (lambda: press(page, "u"), "s02"),
        (lambda: page.evaluate("new Promise((done) => (onhashchange = () => done(), history.back()))"), "s03"),
        (lambda: press(page, "n"), "s04"),
        (lambda: page.locator("#who").select_option("s05"), "s05"),
    ]
    with reviewing(marks) as server, page_of(browser, server.address + "#student=s01") as page:
        expect(page.locator("#who")).to_have_value("s01")
        page.evaluate(HOLD_BACK, "api/student")
        for move, student in ways:
            page.evaluate("void (held = Promise.withResolvers())")
            move()
            assert not page.locator("#proposal h2").is_visible() and not page.locator(".file").first.is_visible()
            press(page, "2", "Shift+Enter", "x", "c", student[-1], "Escape", "ArrowRight")
            page.evaluate("held.resolve()")
            expect(page.locator("#who")).to_have_value(student)
            expect(page.locator("#status")).to_contain_text("A key came before the page had changed")
        page.wait_for_function("() => !localStorage.length")
    expected = {"s01": (3, ""), "s02": (None, "2\n2"), "s03": (None, "3\n3"), "s04": (None, "4"), "s05": (None, "5")}
    assert decisions(marks) == expected


def test_enter_goes_on_from_the_students_tab_and_a_guess_is_taken_at_once(browser, tmp_path):
    marked(tmp_path, {1: {"part1.py": RIGHT, "part2.py": RIGHT}, 2: {"part1.py": RIGHT, "other.py": NO_MINUS}})
    with reviewing(tmp_path / "marks") as server, page_of(browser, server.address) as page:
        page.get_by_role("link", name="Students").click()
        expect(page.locator("#who")).to_have_value("s01")
        press(page, "Enter")
        expect(page.locator("#who")).to_have_value("s02")
        expect(page.locator(".question option:checked")).to_have_text("Guess: part2: source")
        page.get_by_role("button", name="Settle").click()
        expect(page.locator("#proposal h2")).to_have_text("Proposed: 4")
        page.keyboard.type("cMind the minus")
        press(page, "Escape", "5")
        expect(page.locator("#status.doubt")).to_contain_text("still fits: Student 02 (s02), “Mind the minus”")


@pytest.mark.some(0)
def test_a_link_that_is_clicked_during_a_save_is_followed(browser, marks):
    with reviewing(marks) as server, page_of(browser, server.address + "#student=s01") as page:
        expect(page.locator("#proposal h2")).to_have_text("Proposed: 5")
        page.evaluate(HOLD_BACK, "api/decide")
        page.evaluate("void (held = Promise.withResolvers())")
        press(page, "Enter")
        page.get_by_role("link", name="Class").click()
        page.evaluate("held.resolve()")
        expect(page.locator("#progress")).to_contain_text("1 of 5")
        expect(page.locator("#class-view")).to_be_visible()


@pytest.mark.some(0)
def test_a_comment_outlasts_the_server_and_another_tab(browser, marks):
    with reviewing(marks) as server, page_of(browser, server.address + "#student=s02") as page:
        other = page.context.new_page()
        other.goto(page.url)
        for tab in (page, other):
            expect(tab.locator("#proposal h2")).to_have_text("Proposed: 4")
        page.keyboard.type("2cOne tab's")
        expect(page.locator("#proposal h2")).to_contain_text("Mark: 2 out of 5")
        page.wait_for_function("() => !localStorage.length")
        other.keyboard.type("cAnother's")
        expect(other.locator("#comment")).to_have_value("One tab's\nAnother's")
        other.wait_for_function("() => !localStorage.length")
        press(other, "Escape", "5")
        expect(other.locator("#status")).to_contain_text("Not saved")
        expect(other.locator("#proposal h2")).to_contain_text("Mark: 2 out of 5")
        page.close()
        server.kill()
        server.wait()
        other.keyboard.type("c, unsent")
        expect(other.get_by_role("alert")).to_contain_text("Another's, unsent")
        other.goto(server.address + "#student=s01")
        expect(other.locator("#status")).to_contain_text("has stopped")
        press(other, "Escape", "5")
        other.wait_for_timeout(200)
        expect(other.locator("#status")).to_contain_text("has stopped")
        with reviewing(marks) as again:
            other.goto(again.address + "#student=s02")
            expect(other.locator("#comment")).to_have_value("One tab's\nAnother's, unsent")
    assert decisions(marks)["s02"] == (2, "One tab's\nAnother's, unsent")


@pytest.mark.some(0)
def test_the_button_says_what_points_give_and_an_old_comment_waits_to_be_kept(browser, marks_by_points):
    Store.open(marks_by_points).decide({"s02": Decision(3, "No minus", out_of=10, work="earlier files")})
    with reviewing(marks_by_points) as server, page_of(browser, server.address + "#student") as page:
        expect(page.locator("#proposal h2")).to_have_text("Proposed: at most 10")
        take = page.locator("#take")
        page.keyboard.type("21")
        expect(take).to_have_text("Give 9 Enter")
        page.keyboard.type("7")
        expect(take).to_have_text("Type 0 to 2")
        press(page, "Backspace", "Escape")
        expect(take).to_have_text("Give 10 ⇧Enter")
        press(page, "Enter")
        expect(page.locator("#status")).to_contain_text("needs your eyes")  # so Esc gave no mark
        press(page, "2", "Enter")
        expect(page.locator("#proposal h2")).to_contain_text("Mark: 10 out of 10")
        page.keyboard.type("21.005")
        expect(take).to_have_text("Give 9.01 Enter")
        press(page, "Escape")
        page.keyboard.type("21.5")
        expect(take).to_have_text("Give 9.5 Enter")
        take.click(delay=100)
        expect(page.locator("#who")).to_have_value("s02")
        expect(page.get_by_label("It works")).to_have_value("4")
        expect(page.locator("#proposal .warning")).to_contain_text("Shift+Enter gives 5")  # half of each row
        expect(page.locator("#old-comment")).to_contain_text("No minus")
        expect(page.locator("#comment")).to_have_value("")
        press(page, "1", "5", "Enter", "k")
        expect(page.locator("#comment")).to_have_value("No minus")
        expect(page.locator("#old-comment")).to_be_hidden()
    assert decisions(marks_by_points) == {"s01": (9.5, ""), "s02": (6, "No minus")}


@pytest.mark.some(0)
def test_a_key_gives_only_the_mark_that_it_spells_or_shows(browser, tmp_path):
    rubric = "".join(f'[[rubric.levels]]\nmark = {mark}\ntext = "Fair"\n' for mark in (10, 7.5, 7, 5, 3, 0))
    marked(tmp_path, {1: {"part1.py": NO_MINUS, "part2.py": RIGHT}}, rubric)
    with reviewing(tmp_path / "marks") as server, page_of(browser, server.address + "#student") as page:
        proposal = page.locator("#proposal h2")
        expect(page.locator("#rubric kbd")).to_have_text(["T", "Q", "7", "5", "3", "0"])
        for keys, mark in (("5", 5), ("t", 10), ("53", 3), ("10", 10), ("7.5", 7.5), ("0", 0), ("q", 7.5)):
            press(page, "Escape", *keys)
            expect(proposal).to_contain_text(f"Mark: {mark} out of")
        press(page, "2", "0")
        expect(page.locator("#status")).to_contain_text("20 is not a level. The levels are 10 (press T), 7.5")
        page.get_by_role("link", name="Groups").click()
        expect(page.locator(".ruling .row kbd")).to_have_count(6)
        for keys, shown in (("3", "3 3"), ("10", "10 T")):
            press(page, *keys)
            expect(page.locator('.ruling [aria-pressed="true"]')).to_have_text(shown)
    assert decisions(tmp_path / "marks") == {"s01": (7.5, "")}


def test_nothing_of_a_student_s_runs_as_script(browser, tmp_path):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"/>'
    program = RIGHT.replace("Twice that is", SCRIPT).replace("n * 2", "n")
    marked(tmp_path, {1: {"a.html": f"Words{SCRIPT}", "b.svg": drawing, "part1.py": program, "c&lt;'.bin": b"\0"}})
    with reviewing(tmp_path / "marks") as server, page_of(browser, server.address + "#student") as page:
        expect(page.get_by_alt_text("b.svg")).to_have_js_property("naturalWidth", 9)
        expect(page.locator(".document")).to_have_text("Words")
        for part in (".listing", "#proposal", ".report"):
            expect(page.locator(part)).to_contain_text(SCRIPT)
        unshown = page.locator(".file", has_text="c&lt;'.bin")
        expect(unshown).to_contain_text("can't be shown")
        with page.expect_download() as download:
            unshown.get_by_role("link").click()
        assert download.value.path().read_bytes() == b"\0"
        answer = page.request.get(page.get_by_alt_text("b.svg").evaluate("image => image.src"))
        assert "attachment" in answer.headers["content-disposition"]
        assert answer.headers["content-security-policy"].startswith("sandbox;")

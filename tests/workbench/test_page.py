"""Writing, running, checking and downloading, in one page whose engine starts once."""

import re
import zipfile
from pathlib import Path

import docx
import pytest
import typst
from playwright.sync_api import expect
from support.flowgorithm import fprg, output
from support.pdfs import pdf_text
from support.printing import chart_pdf
from support.workbench_page import LAPTOP, PHONE, share_fragment, solution_text

DOUBLING = 'Display "Number?"\nInput number\nSet twice = number * 2\nDisplay "Twice is ", twice\n'
UNTRANSLATABLE = 'import fractions\ntop = int(input("Top? "))\nprint(fractions.Fraction(top, 6))\n'
PART_2_CHANGES = {
    "Goodbye!": 'Display "So long!"',
    "0123456789": 'Return contains("0123456789JQKA", entry)',
    "stringToInteger": "Return card_value(entry)",
}
WRONG_CARD_VALUE = """Function Integer card_value(String entry)
If entry == "A" Then
Return 1
Else If contains("JQK", entry) Then
Return 10
End If
Return stringToInteger(entry)
End Function"""
MARKUP = "<img src=x onerror=window.hacked=1></svg>"


def wait_for_player(tab):
    expect(tab.page.locator("#player")).to_have_attribute("data-state", "ready")
    return tab.page.locator("#player")


# Writing


def test_typing_is_indented_coloured_and_charted(tab):
    tab.type('Input age\nIf age < 12 Then\nDisplay "Child"\nElse\nDisplay "Adult"\nEnd If')
    assert tab.text() == 'Input age\nIf age < 12 Then\n    Display "Child"\nElse\n    Display "Adult"\nEnd If'
    expect(tab.line("age < 12").locator(".keyword")).to_have_text(["If", "Then"])
    expect(tab.line("Child").locator(".string")).to_have_text('"Child"')
    expect(tab.symbol("age < 12")).to_have_attribute("data-kind", "decision")
    expect(tab.symbol("Adult")).to_be_visible()
    tab.editor.press("ControlOrMeta+Home")
    expect(tab.charts.locator(".lit .label")).to_have_text(["Input age"])


@pytest.mark.parametrize(
    "text",
    [
        "Do\n    Input n\nWhile n < 0\nDisplay n",
        "Select n\n    Case 1:\n        Display 1\n    Default:\n        Display 2\nEnd Select",
        "Module main()\n    For i = 1 To 3\n        Display i\n    End For\nEnd Module",
        "for i = 1 to 3\n    next = i\n    print next\nnext i\nprint 0",
        "REPEAT\n    INPUT n\nUNTIL n > 0\nendless = 1",
        "If n > 0 Then\n    end = 1\n    While n > 0\n        Input n\n    End While\nEnd If",
    ],
    ids=["do", "select", "nested", "next", "repeat", "name"],
)
@pytest.mark.some(1)
def test_blocks_indent_themselves(tab, text):
    tab.type(re.sub(r"(?m)^ +", "", text))
    assert tab.text() == text


def test_pasted_python_is_read_as_python_and_has_its_pseudocode_a_tab_away(tab):
    tab.paste('import math; total = 0\nfor n in range(3):\n    total += n\nprint("Total", total)\n')
    expect(tab.page.get_by_role("tab", selected=True)).to_have_text("Python")
    expect(tab.symbol("Display").locator(".number")).to_have_text("4")
    in_words = tab.charts.locator(".chart-words li", has_text="Display").last
    expect(in_words).to_have_text('4: Display "Total ", total.')
    tab.page.get_by_role("tab", name="As pseudocode").click()
    expect(tab.page.locator("#other-text")).to_contain_text("For n = 0 To 2")
    lines = tab.page.locator("#other-text .cm-line").all_inner_texts()
    number = lines.index('Display "Total ", total') + 1
    expect(tab.symbol("Display").locator(".number")).to_have_text(str(number))
    expect(in_words).to_contain_text(f"{number}: Display")


def test_typed_python_is_noticed(tab):
    tab.type("print(input())")
    tab.press("Read it as Python")
    tab.type("\nif True:\nprint(1)")
    assert tab.text() == "print(input())\nif True:\n    print(1)"


@pytest.mark.parametrize(("language", "printed"), [("Python", "22"), ("Pseudocode", "4")])
@pytest.mark.some(1)
def test_a_text_that_is_valid_in_both_languages_is_asked_about_once(tab, language, printed):
    tab.paste('a = input("First? ")\nprint(a + a)')
    expect(tab.page.locator("#suggestion")).to_contain_text("This looks like Python")
    tab.press("Run")
    tab.press(f"It is {language}")
    for _ in range(2):
        tab.enter("2")
        expect(tab.page.get_by_role("log").locator("span").last).to_have_text(printed)
        tab.press("Run again")
    expect(tab.page.get_by_role("tab", selected=True)).to_have_text(language)
    expect(tab.page.locator("#suggestion")).to_be_hidden()


def test_pseudocode_with_print_and_input_stays_pseudocode(tab):
    tab.paste('n = input("Age?")\nif n > 1\n    print(n MOD 4)\n')
    expect(tab.symbol("n MOD 4")).to_be_visible()
    tab.press("Run")
    tab.enter("7")
    expect(tab.page.get_by_role("log").locator("span").last).to_have_text("3")


def test_what_can_only_be_python_is_run_as_python_unless_pseudocode_was_chosen(tab):
    tab.page.keyboard.insert_text("import math\nprint(math.floor(42.5))")  # as typed, and not pasted
    tab.page.keyboard.press("Control+Enter")
    expect(tab.page.get_by_role("log")).to_have_text("42")
    tab.page.get_by_label("Language or notation").select_option("pseudocode")
    tab.paste("import math\nprint(48)")
    expect(tab.button("Read it as Python")).to_be_visible()
    tab.press("Run")
    expect(tab.console).to_contain_text("plain English")


def test_a_python_program_can_be_given_a_second_file(tab):
    tab.paste("from cards import deal\nprint(deal())\n")
    tab.press("Run")
    expect(tab.console).to_contain_text("the program has no file cards.py")
    for name in ("spare", "my cards"):
        tab.press("Add a file")
        tab.page.keyboard.type(f"{name}\n")
    expect(tab.page.locator("#new-file-name:invalid")).to_be_visible()
    tab.press("Cancel")
    tab.press("Remove")
    tab.press("Add a file")
    tab.page.keyboard.type("cards\ndef deal():\nreturn 6 * 7")
    expect(tab.page.locator("#file option")).to_have_text(["program.py", "cards.py"])
    expect(tab.button("Remove")).to_be_hidden()
    tab.press("Run")
    expect(tab.console).to_contain_text("42")
    tab.symbol("Display deal()").click()
    expect(tab.editor.locator(".cm-activeLine")).to_have_text("print(deal())")


def test_pseudocode_is_shown_as_python_to_copy_and_as_cpp(tab):
    tab.paste('Display "Hello"')
    tab.page.get_by_role("tab", name="As Python").click()
    tab.press("Edit a copy")
    expect(tab.editor).to_contain_text('print("Hello")')
    tab.page.go_back()
    expect(tab.editor).to_have_text('Display "Hello"')

    shown = tab.page.locator("#other")
    tab.page.get_by_role("tab", name="As C++").click()
    expect(shown).to_contain_text('std::cout << "Hello" << std::endl;')
    tab.page.get_by_role("tab", name="Pseudocode").click()
    tab.editor.press("ControlOrMeta+End")
    tab.type("\nWork out the rest")
    tab.page.get_by_role("tab", name="As C++").click()
    expect(shown).to_contain_text("cannot be written as C++")
    expect(tab.button("Edit a copy")).to_be_hidden()


def test_broken_text_is_marked_on_its_line_and_the_last_chart_stays(tab):
    tab.start_new('print("one")\nprint("two")', "python")
    expect(tab.symbol("two")).to_be_visible()
    tab.type("\nprint(3 +")
    expect(tab.page.locator("#out-of-date")).to_contain_text("Out of date. Fix line 3")
    expect(tab.editor.locator(".cm-line:has(.cm-lintRange-error)")).to_have_text("print(3 +")
    expect(tab.symbol("two")).to_be_visible()
    tab.editor.press("ControlOrMeta+Home")
    tab.press("Line 3")
    expect(tab.editor.locator(".cm-activeLine")).to_have_text("print(3 +")

    tab.editor.press("End")
    tab.type(" 4)")
    expect(tab.symbol("3 + 4")).to_be_visible()
    expect(tab.page.locator("#out-of-date")).to_be_hidden()
    expect(tab.page.locator("#problem-count")).to_have_text("No problems")


def test_a_warning_is_on_its_line(tab):
    tab.go("#example=stuck_countdown", "Stuck countdown")
    expect(tab.editor.locator(".cm-line:has(.cm-lintRange-warning)")).to_contain_text("While")


def test_the_cursor_and_the_symbols_point_at_each_other(tab):
    tab.paste(solution_text("part1"))
    expect(tab.symbol("Goodbye!")).to_be_attached()
    tab.line("Set total =").click()
    expect(tab.charts.locator(".lit")).to_contain_text("Set total = first + second")
    expect(tab.charts.locator(".lit")).to_be_in_viewport()
    tab.symbol("Goodbye!").click()
    expect(tab.editor.locator(".cm-activeLine")).to_contain_text('Display "Goodbye!"')
    expect(tab.editor).to_be_focused()


def test_an_edit_keeps_the_scroll_and_the_zoom(tab):
    tab.paste(solution_text("part1"))
    tab.symbol("Welcome").click()
    for _ in range(3):
        tab.press("Zoom in")
    tab.charts.evaluate("(view) => view.scrollTo(60, 900)")
    before = tab.symbol("Goodbye!").bounding_box()
    tab.editor.press("End")
    for _ in range(2):
        tab.editor.press("ArrowLeft")
    tab.editor.press("Backspace")
    tab.type("z")
    expect(tab.symbol("Sumz!")).to_be_attached()
    assert tab.charts.evaluate("(view) => [view.scrollLeft, view.scrollTop]") == [60, 900]
    assert tab.symbol("Goodbye!").bounding_box() == before
    tab.press("200%")


def test_a_chart_that_was_redrawn_key_by_key_is_the_chart_of_the_whole_text(tab):
    def picture():
        expect(tab.charts.locator(".chart-words li", has_text="Display 9").last).to_be_attached()
        tab.editor.press("ControlOrMeta+Home")
        return tab.charts.locator("figure > *").evaluate_all("(parts) => parts.map((part) => part.innerHTML)")

    tab.paste('Input n\nWhile n > 0\n    Input n\nEnd While\nDisplay "Wide enough to set the width"')
    tab.symbol("Wide").click()
    for _ in range(3):
        tab.page.keyboard.press("Shift+ArrowUp")
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.press("Shift+End")
    for typed, shown in (("Display 1", "Display 1"), ("\nDisplay 9", "Display 9")):
        tab.page.keyboard.type(typed)
        expect(tab.symbol(shown)).to_be_visible()
    redrawn = picture()
    tab.start_new("Input n\nDisplay 1\nDisplay 9")
    assert picture() == redrawn


def test_a_word_file_opens_and_a_picture_is_refused(tab, tmp_path):
    document = docx.Document()
    document.add_paragraph('Display "From Word"')
    document.save(tmp_path / "mine.docx")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    for name in ("mine.docx", "photo.png"):
        tab.open_file(tmp_path / name)
        expect(tab.symbol("From Word")).to_be_visible()
    expect(tab.notices).to_contain_text("Could not open photo.png")
    tab.press("Close this message")


def test_a_pdf_is_read_by_a_library_fetched_for_it_and_its_part_is_chosen(tab, tmp_path):
    source = 'Ada Byron\n\n= Part 1\n`Display "first"`\n\n= Part 2\n`Display "second"`'
    (tmp_path / "mine.pdf").write_bytes(typst.compile(source.encode(), ignore_system_fonts=True))
    (tmp_path / "mine.rtf").write_text(r'{\rtf1 Display "rich"\par}')
    (tmp_path / "mine.md").write_text('# Lab\n```\nDisplay "marked"\n```')
    tab.open_file(tmp_path / "mine.pdf")
    tab.notices.get_by_role("button", name="Part 2").click(timeout=120_000)
    expect(tab.symbol("second")).to_be_visible()
    expect(tab.notices).to_contain_text("is taken as the pseudocode")
    (tmp_path / "mine.fprg").write_text(fprg(output('"shaped" & 4 / 2')))
    (tmp_path / "mine chart.pdf").write_bytes(chart_pdf('Display "attached"\n'))
    shown = {"mine chart.pdf": "attached", "mine.fprg": "shaped", "mine.rtf": "rich", "mine.md": "marked"}
    for name, words in shown.items():
        tab.open_file(tmp_path / name)
        expect(tab.symbol(words)).to_be_visible(timeout=120_000)
    tab.press("Close this message")


def test_a_drawing_is_shown_with_its_faults_and_run_as_drawn_until_it_is_tidied(tab):
    tab.open_file(Path(__file__).parents[1] / "drawings" / "samples" / "wrong-shape.drawio")
    expect(tab.charts.locator(".fault")).to_contain_text("`Get rain` belongs in a parallelogram", timeout=120_000)
    expect(tab.page.get_by_text("ault 1:").first).to_be_visible()
    assert "While rain != -1" in tab.text()
    tab.press("Run")
    tab.enter("30", "12", "-1")
    expect(tab.console).to_contain_text("42")
    tab.press("Step through")
    player = wait_for_player(tab)
    tab.page.keyboard.press("ArrowRight")
    expect(player.locator(".node.lit")).to_contain_text("Set total = 0Set days = 0")  # one box, as it was drawn
    tab.press("Close")
    tab.press("Tidy it")
    expect(tab.symbol("rain != -1?")).to_be_visible()
    expect(tab.charts.locator(".fault")).to_have_count(0)
    expect(tab.button("Tidy it")).to_be_hidden()


# Running


def test_a_run_takes_entries_and_can_be_stepped_through_with_its_table(tab):
    tab.paste(DOUBLING)
    tab.press("Run")
    tab.enter("21")
    expect(tab.console).to_contain_text("Twice is 42")
    expect(tab.console).to_contain_text("The program has finished.")
    tab.press("Step through")
    player = wait_for_player(tab)
    for _ in range(3):
        tab.page.keyboard.press("ArrowRight")
    expect(player.locator(".node.lit")).to_contain_text("twice = number * 2")
    player.get_by_role("button", name="Table").click()
    expect(player.get_by_role("columnheader", name="twice")).to_be_visible()
    expect(player.get_by_role("cell", name="42", exact=True)).to_be_visible()
    caution = tab.page.get_by_text("This is your earlier program")
    expect(caution).to_be_hidden()
    tab.press("Close")
    tab.page.wait_for_function("!history.state")
    tab.paste("Display 1\n")
    tab.press("Step through")
    expect(caution).to_be_in_viewport()


def test_an_entry_typed_in_the_player_carries_on_the_run(tab):
    tab.paste(DOUBLING)
    tab.press("Run")
    tab.press("Step through")
    player = wait_for_player(tab)
    player.get_by_role("button", name="All", exact=True).click()
    player.get_by_role("slider").press("End")
    player.get_by_role("textbox").click()
    tab.page.keyboard.type("4\n")
    expect(player).to_contain_text("Twice is 8")
    tab.press("Close")
    expect(tab.console).to_contain_text("Twice is 8")


def test_back_leaves_the_player_and_does_no_more(tab):
    tab.go("#example=countdown", "Countdown")
    tab.go("#new=pseudocode", "My program")
    tab.paste(DOUBLING)
    tab.press("Run")
    for leave in (tab.page.go_back, lambda: tab.press("Close")):
        tab.press("Step through")
        player = wait_for_player(tab)
        leave()
        expect(player).to_be_hidden()
        tab.page.wait_for_function("!history.state")
        assert tab.text() == DOUBLING
    tab.page.go_back()
    expect(tab.page.locator("#title")).to_have_value("Countdown")


def test_on_a_phone_a_finished_run_is_still_there_after_a_look_at_the_text(tab):
    tab.page.set_viewport_size(PHONE["viewport"])
    tab.paste(DOUBLING)
    tab.press("Run")
    tab.enter("21")
    expect(tab.console).to_contain_text("finished")
    for button in ("Write", "Run"):
        tab.press(button)
    expect(tab.console).to_contain_text("Twice is 42")
    tab.press("Write")
    tab.paste("Display 7 * 7")
    tab.press("Run")
    expect(tab.page.get_by_role("log")).to_have_text("49")


def test_an_error_in_a_run_is_lit_on_the_chart_and_leads_to_its_line(tab):
    tab.paste("Input n\nDisplay 6 / n\nDisplay n")
    tab.press("Run")
    tab.enter("0")
    expect(tab.charts.locator(".lit .label")).to_have_text(["Display 6 / n"])
    tab.editor.press("ControlOrMeta+Home")
    tab.console.get_by_role("button", name="Line 2").click()
    expect(tab.editor.locator(".cm-activeLine")).to_have_text("Display 6 / n")


def test_a_link_runs_nothing_and_real_python_needs_its_own_click(tab):
    tab.go(share_fragment(UNTRANSLATABLE, "sixths.py") + "&run&embed", "Shared")
    expect(tab.symbol("Fraction")).to_be_visible()
    expect(tab.console).to_be_hidden()
    tab.press("Run")
    expect(tab.console).to_contain_text("only for a program that you wrote or trust")
    expect(tab.page.get_by_role("log")).to_be_empty()
    tab.press("Run it in real Python")
    tab.enter("4")
    expect(tab.page.get_by_role("log")).to_contain_text("2/3")
    tab.press("Run again")
    expect(tab.button("Run it in real Python")).to_be_visible()


def test_a_solution_starts_from_its_link(tab):
    tab.go("#solution=part2&run", "Card sums, Part 2: picture cards (solution)")
    tab.enter("K", "A")
    expect(tab.console).to_contain_text("Sum: 21 *")


def test_a_file_that_a_run_writes_can_be_downloaded(tab):
    tab.paste('with open("out.txt", "w") as file:\n    file.write("seven\\n")\nprint("done")\n')
    expect(tab.page.get_by_role("tab", selected=True)).to_have_text("Python")
    tab.press("Run")
    tab.console.get_by_text("It wrote out.txt").click()
    with tab.page.expect_download() as download:
        tab.console.get_by_role("button", name="Download").click()
    assert download.value.path().read_text() == "seven\n"


# Checking and downloading


@pytest.mark.some(0)
def test_a_wrong_part_2_fails_is_fixed_and_is_handed_in_as_six_pdfs(tab):
    for part, title in (("part1", "Part 1: numbers"), ("part3", "Part 3: choose the ace")):
        tab.go(f"#part={part}", title)
        tab.paste(solution_text(part))
    tab.go("#part=part2", "Part 2: picture cards")
    tab.press("Start from my Part 1")
    for symbol, line in PART_2_CHANGES.items():
        tab.symbol(symbol).click()
        tab.editor.press("Shift+End")
        tab.type(line)
    tab.editor.press("ControlOrMeta+End")
    tab.type(WRONG_CARD_VALUE)
    tab.press("Check my work")
    failed = tab.page.locator(".checks .error").first
    expect(failed).to_contain_text("It takes A as 11")

    failed.get_by_role("button", name="Step through this run").click()
    player = wait_for_player(tab)
    player.get_by_role("button", name="All", exact=True).click()
    player.get_by_role("slider").press("End")
    expect(player.locator('[data-pane="console"]')).to_contain_text("Sum: 6")  # an ace and a 5
    tab.press("Close")

    tab.charts.get_by_text("Return 1", exact=True).click()
    tab.editor.press("End")
    tab.type("1")
    expect(tab.page.get_by_text("changed the program since this check")).to_be_visible()
    tab.press("Check again")
    expect(tab.page.locator(".verdict")).to_have_text("Every check is met")

    tab.press("Download")
    tab.type_over("Your name", "Ada Student")
    tab.type_over("Course", "CS 101")
    tab.press("Make the files")
    downloads = []
    tab.page.on("download", lambda download: downloads.append(download))
    with tab.page.expect_download(lambda _: len(downloads) == 6):
        tab.press("Download 6 files")
    texts = {download.suggested_filename: pdf_text(download.path()) for download in downloads}
    assert set(texts) == {f"part{number}-{kind}.pdf" for number in "123" for kind in ("flowchart", "pseudocode")}
    for name, text in texts.items():
        assert "Ada Student" in text and "CS 101" in text
        assert ("So long!" in text) == name.startswith("part2")
    assert sorted(zipfile.ZipFile(tab.download("Download as one zip").path()).namelist()) == sorted(texts)
    tab.page.get_by_label("Flowcharts as").select_option(label="Flowgorithm")
    tab.press("Make the files")
    assert "part2-flowchart.fprg" in zipfile.ZipFile(tab.download("Download as one zip").path()).namelist()
    tab.page.get_by_label("Flowcharts as").select_option(label="PDF")  # the next test has this page


def test_python_that_has_no_pseudocode_is_checked_after_a_click_for_real_python(tab):
    tab.go("#solution=part1", "Card sums, Part 1: numbers (solution)")
    tab.paste("import fractions\n" + tab.text().replace("first + second", "int(fractions.Fraction(first) + second)"))
    tab.press("Check my work")
    expect(tab.page.locator(".verdict")).to_contain_text("not checked")
    tab.press("Check it in real Python")
    expect(tab.page.locator(".verdict")).to_have_text("Every check is met")


def write_parts(tab, *texts):
    titles = ("Part 1: numbers", "Part 2: picture cards", "Part 3: choose the ace")
    for number, (title, text) in enumerate(zip(titles, texts, strict=False), 1):
        tab.go(f"#part=part{number}", title)
        tab.paste(text)


def test_a_hand_in_names_the_part_that_is_missing(tab):
    write_parts(tab, DOUBLING)
    tab.press("Download")
    tab.press("Make the files")
    expect(tab.page.locator("#made")).to_contain_text("You haven't started Part 2")


def test_a_hand_in_shows_what_it_holds_asks_about_the_open_program_and_names_an_error(tab, tmp_path):
    made = tab.page.locator("#made")
    write_parts(tab, 'Display "Old"', "Input a\nDisplay a +\n", "Display 3")
    tab.go("#part=part1", "Part 1: numbers")
    (tmp_path / "newer.txt").write_text('Display "New"')
    tab.open_file(tmp_path / "newer.txt")
    expect(tab.symbol("New")).to_be_visible()
    tab.press("Download")
    tab.page.get_by_text("Its files will hold: Input a").click()
    expect(tab.page.locator("#hand-in-parts pre:visible")).to_have_text("Input a\nDisplay a +")
    tab.press("Make the files")
    expect(made).to_contain_text("The open program, “newer”, is not in this hand-in")
    tab.press("Leave it out")
    with tab.page.expect_download() as single:
        tab.press("Flowchart as PDF")  # while the hand-in is being made
    assert "New" in pdf_text(single.value.path())
    expect(made).to_contain_text("Part 1: numbers. These files don't hold “newer”")
    expect(made).to_contain_text("Part 2: picture cards. It can't be run, because of an error on line 2: the line ends")
    assert "Old" in pdf_text(tab.download("part1-pseudocode.pdf").path())
    tab.press("Make the files")
    tab.press("Use it as Part 1")
    assert "New" in pdf_text(tab.download("part1-pseudocode.pdf").path())
    expect(made).not_to_contain_text("newer")
    expect(tab.page.locator("#hand-in-kept")).to_contain_text("(earlier draft)")


def test_a_check_of_a_program_with_an_error_leads_to_its_line(tab):
    write_parts(tab, "Input a\nDisplay a +\nDisplay 3")
    tab.press("Check my work")
    expect(tab.page.locator(".verdict")).to_have_text("It can't be run until this is fixed")
    tab.page.locator("#report").get_by_role("button", name="Line 2").click()
    expect(tab.editor.locator(".cm-activeLine")).to_have_text("Display a +")


def test_any_program_can_be_checked_and_kept_as_a_part(tab):
    tab.paste(solution_text("part1"))
    tab.press("Check my work")
    tab.page.get_by_label("Against").select_option(label="Card sums, Part 1: numbers")
    tab.press("Keep this as my Part 1")
    tab.page.get_by_role("link", name="Go on to Part 2").click()
    expect(tab.button("Start from my Part 1")).to_be_visible()


def test_the_chart_and_the_pseudocode_download_in_each_format_under_the_programs_name(tab):
    def downloaded(button, ending):
        download = tab.download(button)
        assert download.suggested_filename == f"Twice-over{ending}"
        return download.path()

    tab.paste(DOUBLING)
    tab.type_over("Name of this program", "Twice/over!")
    tab.press("Download")
    tab.type_over("Your name", "王小明 Ada")
    for what in ("Flowchart", "Pseudocode"):
        text = pdf_text(downloaded(f"{what} as PDF", f"-{what.lower()}.pdf"))
        assert "王小明 Ada" in text and "number * 2" in text
    for button, ending in (("Flowchart as SVG", "-flowchart.svg"), ("Pseudocode as Text", "-pseudocode.txt")):
        text = downloaded(button, ending).read_text("utf-8")
        assert "王小明 Ada" in text and "number * 2" in text
    assert downloaded("Flowchart as PNG", "-flowchart.png").read_bytes().startswith(b"\x89PNG")
    for tool, ending in (("draw.io", "-flowchart.drawio"), ("Flowgorithm", "-flowchart.fprg")):
        assert "number * 2" in downloaded(f"To edit as {tool}", ending).read_text("utf-8")
    assert downloaded("What I typed as File", ".pseudo").read_text() == DOUBLING
    tab.page.mouse.click(5, 5)  # on the backdrop
    expect(tab.page.get_by_role("dialog")).to_be_hidden()


# Everyone


def test_markup_stays_text_wherever_it_is_shown(tab):
    text = f'Input entry\nDisplay entry\nDisplay "{MARKUP}"\n'
    tab.go(share_fragment(text, "<img src=x>.pseudo", MARKUP), MARKUP)
    expect(tab.charts).to_contain_text("<img")
    tab.press("Run")
    tab.enter(MARKUP)
    expect(tab.page.get_by_role("log")).to_have_text(f"{MARKUP}\n" * 3)
    tab.press("Step through")
    expect(wait_for_player(tab)).to_contain_text("<img")
    tab.press("Close")
    tab.press("Check my work")
    tab.page.get_by_label("Against").select_option("card-sums/part1")
    expect(tab.page.locator("#report")).to_contain_text("<img")
    tab.editor.press("ControlOrMeta+End")
    tab.type("Display <img>")
    tab.press("Open")
    expect(tab.page.locator("#draft-shelf")).to_contain_text(MARKUP)
    assert tab.page.evaluate("[document.querySelectorAll('img[src]').length, window.hacked]") == [0, None]


def test_the_keyboard_alone_writes_runs_and_steps(tab):
    keyboard = tab.page.keyboard

    def tab_to(locator, key="Tab"):
        for _ in range(30):
            keyboard.press(key)
            if locator.evaluate("(element) => element === document.activeElement"):
                return keyboard.press("Enter")
        pytest.fail(f"the keyboard never came to {locator}")

    keyboard.insert_text(DOUBLING.removesuffix("twice\n"))
    keyboard.type("twice\n")
    keyboard.press("Escape")
    tab_to(tab.button("In words"))
    expect(tab.charts.get_by_role("listitem").filter(has_text="number * 2")).to_be_visible()
    keyboard.press("Enter")
    keyboard.press("Control+Enter")
    expect(tab.console.get_by_label("Your entry")).to_be_focused()
    keyboard.type("4\n")
    expect(tab.console).to_contain_text("Twice is 8")
    tab_to(tab.button("Step through"), "Shift+Tab")
    wait_for_player(tab)
    keyboard.press("Escape")
    expect(tab.button("Step through")).to_be_focused()


@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop-light", "phone-dark"])
@pytest.mark.some(1)
def test_each_view_fits_and_has_no_serious_axe_finding(tab, size, scheme):
    def inspect():
        assert tab.serious_findings() == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size["viewport"]["width"]

    tab.page.set_viewport_size(size["viewport"])
    tab.page.emulate_media(color_scheme=scheme)
    tab.paste(DOUBLING + "End While\n")
    expect(tab.page.locator("#problems .error")).to_be_visible()
    inspect()
    tab.paste(DOUBLING)
    if size is PHONE:
        tab.press("Flowchart")
    expect(tab.symbol("Twice is")).to_be_visible()
    inspect()
    tab.press("Run")
    tab.enter("2")
    expect(tab.console).to_contain_text("finished")
    inspect()
    tab.press("Check my work")
    tab.page.get_by_label("Against").select_option("card-sums/part1")
    expect(tab.page.locator(".verdict")).to_be_visible()
    inspect()
    tab.button("Step through this run").first.click()
    wait_for_player(tab)
    inspect()
    tab.press("Close")
    for dialog in ("Open", "Download", "Share"):
        tab.press(dialog)
        expect(tab.page.get_by_role("dialog", name=dialog)).to_be_visible()
        inspect()
        tab.press("Close")


# Stopping. It ends a worker, which any later test would have to start again.


def test_the_chart_follows_during_an_endless_loop_which_stop_ends(tab):
    tab.paste("import fractions\nwhile fractions.Fraction(1):\n    pass\n")
    expect(tab.page.get_by_role("tab", selected=True)).to_have_text("Python")
    tab.press("Run")
    tab.press("Run it in real Python")  # which has no limit to end it
    tab.editor.press("ControlOrMeta+Home")
    tab.type('print("still here")\n')
    expect(tab.symbol("still here")).to_be_visible()
    tab.press("Stop")
    expect(tab.console).to_have_text("Stopped.", use_inner_text=True)


def test_stop_ends_our_runner_and_the_next_run_works(tab):
    tab.paste("Input n\nDisplay n * 111\nWhile n > 0\n    Set n = n + 1\nEnd While")
    tab.press("Run")
    tab.enter("7")
    expect(tab.console).to_contain_text("777")
    tab.press("Stop")
    expect(tab.console).to_contain_text(re.compile("777.*Stopped.", re.DOTALL))
    tab.press("Run again")
    tab.enter("-5")
    expect(tab.console).to_contain_text("The program has finished.")

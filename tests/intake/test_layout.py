"""A Word file is read as its page looks: where each line starts, and which lines stand out."""

import pytest
from support.answers import zipped
from support.running import outputs

from flowdeck.algorithm.errors import Ambiguity, FlowdeckError
from flowdeck.intake.texts import DISK
from flowdeck.languages.finding.contents import contents_of

BOLD, LARGE, COURIER = "<b/>", '<sz val="36"/>', '<rFonts ascii="Courier New"/><sz val="20"/>'
CENTRED = '<jc val="center"/>'


def p(text, layout="", look=""):
    text = text.replace("\t", "</t><tab/><t>").replace("\n", "</t><br/><t>")
    return f"<p><pPr>{layout}</pPr><r><rPr>{look}</rPr><t>{text}</t></r></p>"


def word(*paragraphs, **parts):
    body = "".join(own if own.startswith("<") else p(own) for own in paragraphs)
    parts["document"] = f"<body>{body}</body>"
    return zipped({f"word/{name}.xml": f"<root>{xml}</root>" for name, xml in parts.items()})


def taken(program):
    return [line for line in program.extract.text.splitlines() if line.strip()]


HALF_INCH = '<ind left="720"/>'
NORMAL = '<style type="paragraph" default="1" styleId="N"><pPr><ind firstLine="720"/></pPr></style>'
LEVELS = {
    "tab, indent and spaces": (word("If a", "\tb = 1", p("c = 1", HALF_INCH), " " * 15 + "d = 1", "e = 1"), "01110"),
    "a few spaces are less than a tab": (word("If a", "      If b", "\tc = 1", "      d = 1"), "0121"),
    "spaces before a tab": (word("If a", "\tb = 1", "     \tc = 1"), "011"),
    "wide spaces": (word("If a", "\tb = 1", p("      c = 1", look=COURIER)), "011"),
    "a stop": (word("If a", p("\tb = 1", '<tabs><tab val="left" pos="1440"/></tabs>'), "\t\tc = 1"), "011"),
    "narrow tabs": (word("If a", "\t\tb = 1", p("c = 1", HALF_INCH), settings='<defaultTabStop val="360"/>'), "011"),
    "the usual style": (word(p("If a", '<ind firstLine="0"/>'), "b = 1", styles=NORMAL), "01"),
    "a break": (word("If a", p("b = 1\nc = 1", '<ind firstLine="720"/>')), "010"),
    "hanging": (word(p("If a\nb = 1", '<ind left="720" hanging="720"/>'), "c = 1"), "010"),
    "in the margin": (word(p("If a", '<ind left="-720"/>'), "b = 1"), "01"),
    "a ragged Else": (
        word("If a", "   b = 1", "    If c", "         d = 1", "  Else", "         e = 1", "f = 1"),
        "0112120",
    ),
    "stray spaces": (word("If a", " b = 1", " If c", " d = 1", "If e", "f = 1", " End If"), "0000000"),
}


@pytest.mark.parametrize("name", LEVELS)
def test_indentation_is_as_it_looks(name, target):
    data, levels = LEVELS[name]
    indents = [len(line) - len(line.lstrip()) for line in taken(target(data, "a.docx"))]
    assert "".join(str(sorted(set(indents)).index(own)) for own in indents) == levels


def test_a_list_counts_on_unless_it_is_told_where_to_start(target):
    numbering = """<abstractNum abstractNumId="0"><lvl ilvl="0"><start val="1"/><lvlText val="%1."/></lvl></abstractNum>
        <num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/></num>
        <num numId="3"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride></num>"""
    items = [p("Display 1", f'<numPr><numId val="{name}"/></numPr>') for name in "11233"]
    assert [line[0] for line in taken(target(word(*items, numbering=numbering), "a.docx"))] == list("12378")


ONE, OTHER = (
    ["Get the name", "Open the file", "Add the name to it", "Display 1"],
    ["Input n", "n = 2", "n = 3", "Display n"],
)


@pytest.mark.parametrize(
    "title",
    [
        p("Sorting", look=BOLD),
        p("2. Sort the names", look=LARGE),
        p("Sorting", CENTRED),
        p("Sort the Names", CENTRED),
        " " * 60 + "Sorting",
    ],
)
def test_a_line_that_stands_out_heads_a_program(title, target):
    contents = target(word(p("Adding", look=BOLD), *ONE, title, *OTHER), "a.docx")
    with pytest.raises(FlowdeckError, match=r"holds 2 programs: 1 \(Adding\) and 2 \(Sort"):
        _ = contents.extract
    assert [taken(contents.read_with(part=part)) for part in "12"] == [ONE, OTHER]


def test_stages_are_one_program_but_versions_are_two(target):
    stages = target(word(*ONE, p("Finishing Off", look=BOLD), *OTHER, "the end of it"), "a.docx")
    assert taken(stages) == [*ONE, *OTHER, "the end of it"] and "carrying on" in stages.extract.remarks[1].message
    shared = ["Open the course file", "Read each line in it"]
    versions = word("Input n", *shared, "Display 1", p("With A Tree", look=BOLD), *shared, "Display n", "Display 2")
    assert taken(target(versions, "b.docx").read_with(part="2"))[-1] == "Display 2"


@pytest.mark.parametrize("line", ["Main", "Otherwise", "Display the total", "Input:"])
def test_a_bold_line_of_the_program_stays(line, target):
    assert taken(target(word(*ONE, p(line, look=BOLD), *OTHER), "a.docx")) == [*ONE, line, *OTHER]


def test_a_phrase_that_is_a_few_tabs_in_is_no_title(target):
    lines = [*ONE, "Check it:", "\t\tNothing Happens", " Input n", *OTHER]
    assert "    Nothing Happens" in taken(target(word(*lines), "a.docx"))


def bold(text):
    return p(text, look=BOLD)


SHORT = ["Open the file", "Read a line"]


@pytest.mark.parametrize(
    ("paragraphs", "charts", "warned"),
    [
        (
            [bold("Load Data"), *SHORT, bold("Print List:"), *SHORT, bold("Menu"), *SHORT],
            "Load_Data Print_List Menu",
            3,
        ),
        ([*SHORT, bold("Shows all the courses, show(courses&amp;):"), "Display 1"], "show", 0),
        ([*SHORT, "", "Course Objects:", *SHORT, "Search and Sort:", *SHORT], "", 2),
        ([*SHORT, bold("Sorting function"), *SHORT, bold("Finishing"), *SHORT], "Sorting", 1),
        ([bold("Sorting function"), *SHORT], "", 0),
        ([*SHORT, bold("Add function (a form (id, name))"), *SHORT], "Add", 0),
        (["walk(Node* node)", *SHORT, "int find(List&lt;Course> all, int n)", *SHORT], "walk find", 0),
        (["print(Course list)", *SHORT, "Option 1 (Load Bids)", *SHORT], "", 0),
        ([p("Function Signatures", '<pStyle val="H"/>'), "void show() {", *SHORT, "}"], "show", 0),
    ],
)
def test_sections_are_functions_only_where_the_program_is_made_of_them(paragraphs, charts, warned, target):
    program = target(word(*paragraphs, styles=HEADING), "a.docx")
    assert [own.name for own in program.reading.listing.program.routines] == charts.split()
    assert (
        sum("under this heading" in own.message for own in (*program.extract.remarks, *program.extract.doubts))
        == warned
    )
    assert sum(line.strip() in SHORT for line in taken(program)) == sum(own in SHORT for own in paragraphs)


def test_a_guessed_function_is_not_run_but_code_that_shares_its_variables_is_one_flow(target):
    guessed = target(word(*SHORT, bold("Menu"), *SHORT), "a.docx")
    assert [own.place.line for own in guessed.problems if isinstance(own, Ambiguity)] == [3]
    assert outputs(target(word("n = 2", bold("Menu"), "Display n"), "b.docx")).output == "2\n"


def test_a_function_that_is_defined_again_under_a_heading_starts_another_version(target):
    load = ["void load() {", *SHORT, "}"]
    assert taken(target(word(bold("Vector"), *load, bold("Tree"), *load), "a.docx").read_with(part="2")) == load


LOAD = ["Function load()", "\tOpen the file"]


@pytest.mark.parametrize(
    ("paragraphs", "programs"),
    [
        (["Pseudocode for moving", *LOAD, *ONE, "Pseudocode for finding", *OTHER], 2),
        (["Pseudocode for loading", *LOAD, "Pseudocode for finding", *OTHER], 1),
        (["// Vector pseudocode", *LOAD, *ONE, "// Tree pseudocode", *LOAD, *OTHER], 2),
        (["// Pseudocode for the name", *ONE, "// Pseudocode for the number", *OTHER], 1),
        ([*LOAD, "Pseudocode for the rest", *OTHER], 1),
    ],
)
def test_programs_that_each_have_a_flow_are_parted_and_no_step_is_lost(paragraphs, programs, target):
    program = target(word(*paragraphs), "a.docx")
    assert len(contents_of(program.path, DISK).programs) == programs
    steps = [own.strip() for own in paragraphs if "seudocode" not in own]
    assert [own.strip() for own in taken(program.read_with(part="all")) if "seudocode" not in own] == steps


def test_what_may_head_a_function_among_others_is_warned_of(target):
    marks = target(word(*LOAD, "showAll()", *SHORT, "", "load()", "", "Insert{", "}"), "a.docx").draft.marks
    assert sorted(marks) == [3, 9]


def test_a_paragraph_among_english_steps_is_warned_of(target):
    prose = "Among the three of them the vector is the simplest one. It is slow to search, though."
    assert [own.place.line for own in target(word(*SHORT, prose, *SHORT), "a.docx").extract.remarks[1:]] == [3]


def test_a_line_that_may_be_a_heading_stays_with_a_warning(target):
    program = target(word(*SHORT, "Print Course List:", *SHORT), "a.docx")
    assert "Print Course List:" in taken(program) and [own.place.line for own in program.extract.remarks[1:]] == [3]


@pytest.mark.parametrize(
    "paragraphs",
    [[*ONE, "", "Retry:", "Input n", "Go to Retry"], [*ONE, *OTHER, *map(bold, ["Input m", "Its colour", "Input k"])]],
)
def test_a_label_and_a_run_of_bold_steps_head_nothing(paragraphs, target):
    assert len(taken(target(word(*paragraphs), "a.docx"))) == len(list(filter(None, paragraphs)))


def test_costs_and_ruled_lines_are_left_out(target):
    costed = ["Input n\t1", "n = 2….n", "&lt;>&lt;>&lt;>&lt;>", "n = 3\tn^2", "2n + 1", "Display n\tO(n)"]
    assert taken(target(word(*costed), "a.docx")) == OTHER
    assert taken(target(word("Input n", "Display\tn"), "b.docx")) == ["Input n", "Display\tn"]


def row(*cells):
    return "<tr>" + "".join(f"<tc>{p(cell)}</tc>" for cell in cells) + "</tr>"


HEADING = '<style styleId="H"><name val="heading 2"/></style><style styleId="T"><name val="toc 1"/></style>'
JAVA = ["import java.util.Scanner;", "class Main {", "int n = 1;", "}"]
ASKED = "1. Write a program that finds the smallest of three numbers, and that will then go on to"


@pytest.mark.parametrize(
    "paragraphs",
    [
        [*OTHER, f"<tbl>{row('Code', 'Line Cost')}{row('n = 2', '1')}{row('Total', '1')}</tbl>"],
        [p("Display Menu\t3", '<pStyle val="T"/>'), *OTHER],
        [*OTHER, *JAVA],
        [*OTHER, "Vector Run Time Analysis", "Open the file"],
        ["Main.CPP", *OTHER],
        [ASKED, "show it on the screen.", *OTHER],
    ],
)
def test_costs_contents_java_and_the_question_are_left_out(paragraphs, target):
    assert taken(target(word(*paragraphs, styles=HEADING), "a.docx")) == OTHER


def test_steps_that_only_look_like_something_else_are_taken(target):
    steps = ["String userName;", "DEFINE an empty list", *OTHER]
    assert taken(target(word(steps[0], p(steps[1], '<pStyle val="H"/>'), *OTHER, styles=HEADING), "a.docx")) == steps
    routine = ["Course find(string name) {", *OTHER, "}"]
    assert taken(target(word(p(routine[0], '<pStyle val="H"/>'), *routine[1:], styles=HEADING), "c.docx")) == routine
    assert taken(target(word("ANS: START", *OTHER, "END"), "b.docx")) == ["START", *OTHER, "END"]


def test_a_step_broken_at_the_margin_is_joined(target):
    step = "Explain that the player must collect all five items before going into the"
    assert taken(target(word(step, "last room", *ONE), "a.docx")) == [f"{step} last room", *ONE]
    assert taken(target(word("If n is greater than", "0", *ONE), "b.docx"))[0] == "If n is greater than 0"


def test_a_text_broken_between_its_quotes_is_joined(target):
    assert taken(target(word("Print “try again or", "give up”", *ONE), "a.docx"))[0] == "Print “try again or give up”"


@pytest.mark.parametrize("second", [["Start", "Keep it as n", "Display n", "End"], ["Ask for a number n", "Display n"]])
def test_a_part_that_gets_its_own_values_is_not_doubted(second, target):
    parts = target(word("Part 1", "Start", *OTHER, "End", "Part 2", *second), "a.docx")
    assert parts.read_with(part="2").extract.is_sure


def test_steps_that_give_way_to_others_are_named(target):
    program = target(word("Algorithm", *ONE, "Pseudocode", *OTHER), "a.docx")
    assert program.extract.remarks[0].message.endswith("left out: the lines under `Algorithm`")


def test_a_function_with_no_step_that_we_know_is_not_left_out_silently(target):
    first = [p("Makes a course, Course(num)", look=BOLD), "\tCourse number equals num"]
    remarks = target(
        word("Pseudocode", *first, "", p("Loads it, load(path)", look=BOLD), *SHORT), "a.docx"
    ).extract.remarks
    assert 2 in [own.place.line for own in remarks if own.place]


def styled(text):
    return p(text, '<pStyle val="H"/>')


def test_a_heading_is_told_from_code_by_what_is_under_it(target):
    lines = [styled("Func EditAccounts"), "\tDisplay 1", styled("Display Basket"), *LOAD]
    assert taken(target(word(*lines, styles=HEADING), "a.docx"))[::2] == ["Func EditAccounts", LOAD[0]]


@pytest.mark.parametrize(
    "lines",
    [
        [bold("Step 1: Start"), *SHORT, "", bold("Step 2: Read User Choice"), *SHORT, bold("Step 3: Stop")],
        [*ONE, "", "Delete Old Records"],
        ["Start", "If n is even, say so", "Or else it is an odd number."],
    ],
)
def test_steps_that_look_like_titles_or_prose_are_kept(lines, target):
    assert len(taken(target(word(*lines), "a.docx"))) == len(list(filter(None, lines)))


def test_a_title_over_prose_is_no_step_and_backslashes_start_a_comment(target):
    lines = [r"\\ the input", *OTHER, "Changes", "I made the window larger."]
    assert taken(target(word(*lines), "a.docx")) == lines[:-2]


@pytest.mark.parametrize("name", ["a.docx", "a.rtf"])
def test_a_text_that_was_only_renamed_is_read(name, target):
    assert outputs(target("n = 2\nDisplay n\n", name)).output == "2\n"


def test_double_spacing_sets_nothing_apart(target):
    lines = ["middle is by the door", *ONE, *OTHER]
    spaced = target(word(*(own for line in lines for own in (line, ""))), "a.docx")
    assert spaced.extract.text.splitlines() == lines


@pytest.mark.parametrize(
    "lines",
    [
        ["var", "n, m : integer", "Begin", *OTHER, "End"],
        [
            "1. The player sees the game.",
            "2. A list appears.",
            "It has all the recipes on it.",
            "3. Display the list",
            "4. Display 1",
        ],
        [*SHORT, "I need to shuffle them next", *SHORT],
        [*ONE, "paper beats rock"],
    ],
)
def test_steps_at_either_end_and_those_told_as_a_plan_are_kept(lines, target):
    about = ["For my project I used a loop from the book.", "Pseudocode"]
    program = target(word(*about, *lines, "", "I found it hard."), "a.docx")
    assert taken(program) == lines and len(program.extract.remarks) == 1


def test_a_dated_label_is_no_step(target):
    assert taken(target(word(*ONE, "", "Last updated: 8/22/16 4:40pm"), "a.docx")) == ONE


@pytest.mark.parametrize("top", [["Pat Park", "Water bill"], ["Pat Park (s123)", "Period 4", "Sum of two numbers"]])
def test_a_name_and_a_title_need_no_gap_over_code(top, target):
    program = target(word(*top, "n = 2", "Display n"), "a.docx")
    assert outputs(program).output == "2\n" and program.extract.is_sure


@pytest.mark.parametrize("line", ["Total is 5", "Greet the user", "String name", "Course myCourse", "Variables"])
def test_a_first_step_in_few_words_is_no_title(line, target):
    assert taken(target(word("Pat Park", "Water bill", line, *OTHER), "a.docx")) == [line, *OTHER]

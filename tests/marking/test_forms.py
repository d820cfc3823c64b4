"""What is found for each form of a part, and the marker's answers to what was left open."""

import io
from pathlib import Path
from urllib.parse import quote

import pypdf
import pytest
from support import flowgorithm
from support.answers import NO_ASTERISK, PART1, PART2, PARTS, PSEUDOCODE, written, zipped
from support.printing import chart_pdf, edited, pseudocode_pdf, with_attachment_of
from support.sketches import png_with

from flowdeck.checking.indentation import indentation_faults
from flowdeck.course import catalog
from flowdeck.course.own_work import own_work
from flowdeck.course.part_names import PartNames
from flowdeck.documents import formats
from flowdeck.documents.heading import Heading
from flowdeck.intake.texts import Files
from flowdeck.marking.marker import Marker
from flowdeck.marking.online_text import text_of_html
from flowdeck.marking.proposal import propose
from flowdeck.marking.roster import read_roster
from flowdeck.marking.settlements import NO_ONE, Settlements
from flowdeck.target import Target, checked_reading

DRAWINGS = Path(__file__).parents[1] / "drawings" / "samples"
RELEASED = Path(__file__).with_name("released")
WRONG = PSEUDOCODE.replace(', " *"', "")
FLAT = "".join(line.lstrip(" ") for line in PSEUDOCODE.splitlines(keepends=True))
EYES = "needs eyes"


@pytest.fixture
def mark(tmp_path):
    def marked(files, settlements=None, folder="ann/"):
        written(tmp_path, {f"c/{folder}{name}": data for name, data in files.items()})
        assignment, settlements = catalog.find_assignment("card-sums"), settlements or Settlements()
        student = read_roster(tmp_path / "c", tmp_path / "out", PartNames(assignment), settlements).students[0]
        return Marker(assignment, False, settlements)(student, {}, lambda step: None).result

    return marked


def presences(result):
    """Of each part's flowchart and pseudocode."""
    return [tuple(form.presence for form in part.forms if form.is_required) for part in result.parts]


def settled(result, kind, label):
    [question] = [own for own in result.questions if own.kind == kind]
    settlements = Settlements()
    settlements.settle(question, next(choice.value for choice in question.choices if choice.label == label))
    return settlements


def test_python_files_are_neither_flowcharts_nor_pseudocode(mark):
    result = mark(PARTS)
    assert presences(result) == [("missing", "missing")] * 3 and result.mark == 100


def test_a_picture_needs_eyes_only_for_what_its_name_allows(mark):
    result = mark({"part1 flowchart.jpg": "x", "part1.txt": PSEUDOCODE, "part2.heic": "x", "p3 pseudocode.docx": "no"})
    assert presences(result) == [(EYES, "present"), (EYES, EYES), ("missing", EYES)]
    assert result.parts[0].forms[0].key == "part1 flowchart.jpg"


def test_a_flowgorithm_file_is_a_flowchart_that_is_checked_whatever_its_name(mark):
    wrong, right = (
        flowgorithm.written(flowgorithm.in_memory("a.pseudo", own), "fprg")[1] for own in (WRONG, PSEUDOCODE)
    )
    result = mark({"part1.fprg": wrong, "part1.txt": PSEUDOCODE, "part2.fprg": wrong[:-40], "part3.fprg": "x"})
    assert presences(result) == [("present", "present"), (EYES, "missing"), (EYES, "missing")]
    assert [[fault.requirement for fault in form.faults] for form in result.parts[0].forms] == [["S3"], []]
    [chart, _] = mark({"part1.txt": right}, folder="a/").parts[0].forms
    assert (chart.presence, chart.faults) == ("present", [])


def test_a_drawing_is_checked_and_its_faults_are_for_a_person_to_confirm(mark):
    right = (DRAWINGS / "loose.drawio").read_text("utf-8")
    headless = right.replace("edgeStyle=", "endArrow=none;edgeStyle=", 1)
    result = mark({"part1.png": png_with(quote(headless)), "part2.drawio": "<mxfile/>", "part3.txt": right})
    assert presences(result) == [("present", "missing"), (EYES, EYES), ("present", "missing")]
    chart = result.parts[0].forms[0]
    assert chart.faults == [] and result.parts[2].forms[0].faults
    assert [("no arrowhead" in own.text, own.needs_eyes) for own in chart.standard_faults] == [(True, True)]


def test_pseudocode_that_reads_as_python_is_not_called_missing(mark):
    assert presences(mark({"part1.txt": PART1}))[0] == ("missing", EYES)


def test_each_form_is_checked_and_a_fault_in_one_is_a_disagreement(mark):
    files = {"part1-flowchart.pdf": chart_pdf(WRONG), "part1-pseudocode.pdf": pseudocode_pdf(PSEUDOCODE)}
    result = mark(files | {"part2 chart.pdf": chart_pdf(PART2, "a.py"), "part2.pdf": pseudocode_pdf(PART2, "a.py")})
    first, second, _ = result.parts
    assert presences(result) == [("present", "present")] * 2 + [("missing", "missing")]
    assert [[fault.requirement for fault in form.faults] for form in first.forms] == [["S3"], []]
    assert (first.status, first.file) == ("not met", "part1-flowchart.pdf")
    assert "the pseudocode meets" in first.disagreement and "the flowchart does not" in first.disagreement
    assert (second.status, second.disagreement) == ("met", "")


@pytest.mark.parametrize(
    ("old", "new", "differs"), [("Hello there", "Hi, 2 cards", False), ("Display a + b\n", "Display a * b\n", True)]
)
def test_forms_that_meet_the_same_checks_disagree_only_in_what_they_do(mark, old, new, differs):
    chart = PSEUDOCODE.replace(old, new).replace("Display a + b\n", "Display a + b + 100\n")
    text = PSEUDOCODE.replace("Display a + b\n", "Display a + b + 100\n")
    said = mark({"p1.pdf": chart_pdf(chart), "p1.txt": text}).parts[0].disagreement
    assert ("the flowchart printed" in said, bool(said)) == (differs, differs)


def test_forms_may_differ_on_entries_that_the_assignment_leaves_open(mark):
    chart = PSEUDOCODE.replace("Integer", "Real").replace("<= 11", "<= 10")  # it takes 5.5, and refuses 11
    result = mark({"p1.pdf": chart_pdf(chart), "p1.txt": PSEUDOCODE})
    assert (result.parts[0].status, result.parts[0].disagreement) == ("met", "")


def test_a_renamed_pdf_is_the_part_that_its_page_is_headed(mark):
    draft, heading = Target(Path("a.pseudo"), Files({"a.pseudo": WRONG})), Heading("Card sums, Part 2: faces")
    chart = formats.flowchart(draft.charts, draft.charts.names, "pdf", heading, print)
    result = mark({"scan.pdf": chart, "doc.pdf": formats.pseudocode(draft.draft, "pdf", heading, print)})
    assert [form.file for form in result.parts[1].forms] == ["scan.pdf", "doc.pdf"]  # though they answer Part 1
    assert all(question.answer for question in result.questions)


def test_an_attachment_that_is_not_on_the_page_is_not_marked(mark):
    chart = with_attachment_of(chart_pdf(PSEUDOCODE), chart_pdf(WRONG))
    text = with_attachment_of(pseudocode_pdf(PSEUDOCODE), pseudocode_pdf(WRONG))
    result = mark({"part1-flowchart.pdf": chart, "part1-pseudocode.pdf": text})
    drawn, typed = result.parts[0].forms
    assert drawn.presence == EYES and "not the one on its pages" in drawn.reason
    assert "the pages' text is read" in " ".join(result.notes) and result.parts[0].mark is None
    assert [own.requirement for own in typed.results if own.verdict != "met"][:1] == ["S3"]
    assert any("this failed, but the pseudocode attached" in own.reason for own in typed.results)


def test_a_pdf_that_draw_io_saved_is_not_the_pseudocode(mark):
    diagram = '<mxfile><diagram><mxGraphModel><root><mxCell id="0"/></root></mxGraphModel></diagram></mxfile>'
    data = edited(pseudocode_pdf(PSEUDOCODE), lambda writer: writer.add_metadata({"/Subject": quote(diagram)}))
    assert presences(mark({"part1.pdf": data}))[0] == (EYES, EYES)


def test_a_chart_shares_the_result_of_its_pseudocode_only_if_its_page_shows_the_same(mark):
    chart = with_attachment_of(chart_pdf(PSEUDOCODE), chart_pdf(WRONG))
    assert presences(mark({"part1-flowchart.pdf": chart, "part1.txt": PSEUDOCODE}))[0] == (EYES, "present")


def test_a_form_is_not_missing_if_it_may_be_a_stray_behind_a_link_or_beside_a_chart(mark):
    files = {"ann/part1.txt": PSEUDOCODE, "ann/part2.txt": f"// Mine is at https://example.org\n{PSEUDOCODE}"}
    files |= {"ann/part3 flowchart.docx": "x", "bo/part1.py": PART1, "part1.png": "x"}
    assert presences(mark(files, folder="")) == [(EYES, "present"), (EYES, "present"), (EYES, EYES)]


def test_the_first_releases_pdfs(mark):
    files = {path.name: path.read_bytes() for path in RELEASED.glob("*.pdf")}
    assert not any(pypdf.PdfReader(io.BytesIO(data)).attachments for data in files.values())
    result = mark(files)
    assert presences(result) == [(EYES, "present"), ("missing", "present"), ("missing", "missing")]
    assert [part.status for part in result.parts[:2]] == ["not met", "met"]  # part 1 has no asterisk
    assert [fault.requirement for fault in result.parts[0].faults] == ["S3"]
    assert not any(form.standard_faults for part in result.parts for form in part.forms)


def test_a_later_picture_may_replace_an_earlier_chart(mark):
    start = "Lab_ann_attempt_2026-09-1{}-21-05-33_part1 flowchart.{}"
    result = mark({start.format(1, "pdf"): chart_pdf(WRONG), start.format(2, "jpg"): "x"}, folder="")
    assert "may have been replaced" in result.parts[0].forms[0].reason and result.parts[0].mark is None


def test_the_marker_says_which_of_two_files_counts(mark):
    files = {"part1.txt": WRONG, "part1 (1).txt": PSEUDOCODE}
    undecided = mark(files)
    assert presences(undecided)[0] == ("missing", EYES)
    for name, status in (("part1.txt", "not met"), ("part1 (1).txt", "met")):
        result = mark(files, settled(undecided, "which file", name))
        assert (result.parts[0].status, result.questions[-1].answer) == (status, name)


def test_the_marker_says_which_part_a_file_is(mark):
    files = {"part1.txt": PSEUDOCODE, "IMG_7.jpg": "x"}
    undecided = mark(files)
    assert presences(undecided) == [(EYES, "present"), (EYES, EYES), (EYES, EYES)]
    result = mark(files, settled(undecided, "which part", "Part 1: numbers: flowchart"))
    assert presences(result) == [(EYES, "present")] + [("missing", "missing")] * 2
    assert presences(mark(files, settled(undecided, "which part", "No part of the work")))[0] == ("missing", "present")


def test_the_marker_may_move_a_file_that_the_checks_placed(mark):
    files = {"cards.py": PART1}
    undecided = mark(files)
    assert [part.file for part in undecided.parts] == ["cards.py", "", ""] and not undecided.questions[0].answer
    result = mark(files, settled(undecided, "which part", "Part 2: picture cards: source"))
    assert [part.status for part in result.parts] == ["missing", "not met", "missing"]


def test_the_marker_says_whose_a_stray_is(mark, tmp_path):
    files = {"ann/part2.py": PART2, "bo/part2.py": PART2, "part1.py": NO_ASTERISK}
    assert mark(files, folder="").parts[0].status == "not seen"
    [question] = read_roster(tmp_path / "c", tmp_path / "o", PartNames(catalog.find_assignment("card-sums"))).questions
    for value, status in (("ann", "not met"), ("bo", "missing"), (NO_ONE, "missing")):
        settlements = Settlements()
        settlements.settle(question, value)
        assert mark({}, settlements).parts[0].status == status


def test_a_stray_may_be_only_theirs_whom_it_names_most_fully(tmp_path):
    people = ["Ann Lee", "Ann Wu", "Bo Lee", "Cy Ray"]
    files = {f"{name}_{number}_assignsubmission_file/a.py": "" for number, name in enumerate(people, 1)}
    written(tmp_path / "c", files | {"Ann Lee part1.py": "", "Ann part2.py": "", "Ann Wu and Cy part3.py": ""})
    roster = read_roster(tmp_path / "c", tmp_path / "o", PartNames(catalog.find_assignment("card-sums")))
    assert [student.parts_in_strays for student in roster.students] == [[1, 2], [2, 3], [], [3]]


def test_an_empty_file_is_no_part_of_the_work(mark):
    cards, result = catalog.find_assignment("card-sums"), mark({"homework.txt": " \r\n", "part2.jpg": ""})
    assert (str(propose(cards, result)), result.questions) == ("0: nothing was handed in but empty files", [])
    result = mark({"part1.txt": PSEUDOCODE})
    assert propose(cards, result).shown == "1" and "part2.jpg is empty." in result.notes


def test_a_web_page_is_read_unless_it_is_a_chart(mark):
    page = as_html(PSEUDOCODE.replace('"Hello there"', "“Hello there”")).encode("cp1252")
    result = mark({"part1.html": page, "part2 flowchart.htm": page})
    assert (result.parts[0].status, result.parts[1].status) == ("met", "not seen")


def test_photos_are_named_together_and_a_zip_is_noted(mark):
    result = mark({"Ann_13_assignsubmission_file/all.zip": zipped({f"{n}.jpg": "x" for n in "abcde"})}, folder="")
    assert result.parts[0].forms[0].reason == "it may be in all.zip/a.jpg, all.zip/b.jpg, all.zip/c.jpg or 2 others"
    assert result.notes == ["all.zip is a zip, but the assignment asks for separate files."]


def test_a_misspelt_name_is_a_fault_in_what_submit_makes_of_it(mark):
    cards, text = catalog.find_assignment("card-sums"), PART1.replace("first + second)", "frist + second)")
    work = own_work(cards, [Target(Path("a.py"), Files({"a.py": text}))] * 3, print)["part1"]
    [_, form] = mark({"part1.pdf": formats.pseudocode(work.target.draft, "pdf", Heading(), print)}).parts[0].forms
    assert "`frist` is used before" in form.faults[0].happened


def as_html(text):
    lines = (line.replace("<", "&lt;").replace("    ", "&nbsp; &nbsp; ") for line in text.splitlines())
    return "".join(f'<p dir="ltr">{line}</p>\n' for line in lines)


@pytest.mark.parametrize(
    ("name", "around"),
    [
        ("Ann_13_assignsubmission_onlinetext/onlinetext.html", "<!DOCTYPE html><html><body>{}</body></html>"),
        ("ann_13_text.html", "<html><head><title>Lab: Ann</title></head><body><h1>Lab: Ann</h1><div>{}</div>"),
        ("Lab_ann_attempt_2026-09-14-21-05-33.txt", "Name: Ann (ann)\r\nSubmission Field:\r\n{}\r\nComments:\r\n"),
    ],
)
def test_an_answer_typed_into_the_course_system(mark, name, around):
    result = mark({name: around.format(as_html(f"Part 1\n{PSEUDOCODE}Part 2\n{PSEUDOCODE}"))}, folder="")
    assert [part.status for part in result.parts] == ["met", "not met", "not seen"]
    assert not result.parts[0].forms[1].standard_faults


def test_a_remark_typed_there_is_no_program(mark):
    start = "Ann_13_assignsubmission_"
    result = mark(
        {f"{start}onlinetext/onlinetext.html": "<p>Sorry it is late</p>", f"{start}file/p1.py": PART1}, folder=""
    )
    assert [(own.file, own.trouble) for own in result.unchecked] == [("onlinetext.html", "not seen")]


def test_html_is_read_as_it_is_shown():
    html = (
        '<style>p{}</style><p>If a &lt;\n 2<br>  <b>x</b> = 1<p style="padding-left: 40px">y<pre>a\n  b</pre><ul><li>c'
    )
    assert text_of_html(html) == "If a < 2\nx = 1\n    y\na\n  b\n    c\n"


TIDY = [
    PSEUDOCODE,
    PSEUDOCODE.replace("    ", " "),
    PSEUDOCODE.replace("    ", "\t"),
    "Start\nInput a\nIf a > 1 Then Display a\nStop\n",
    "BEGIN\n  Input a\n  Display a\nEND\n",
    "Start\n    Declarations\n        num a\n    input a\n    output a\nStop\n",
    "Input a\nSelect a\nCase 1:\n  Display 1\nDefault:\n  Display 2\nEnd Select\n",
    "Input a\nIf a > 1 AND\na < 5 Then\n// why\n    Display a\n     Display a\n    End If\nDisplay 1\n",
    "Input a\nif (a > 1) {\n  Display a\n} else if (a < 0) {\n  Display 0\n} else {\n  Display 1\n}\n",
    "Greet the user\n    Display 1\nWork out the sum\n    Display 2\n",
]


@pytest.mark.parametrize("text", TIDY)
def test_any_steady_indentation_will_do(text):
    assert indentation_faults(checked_reading(text, "a"), is_exact=True) == []


@pytest.mark.parametrize(
    ("text", "words", "needs_eyes"),
    [
        (
            "Input a\nWhile a > 0\n    If a > 5 Then\n    Display a\n    End If\n    Input a\nEnd While\n",
            "line 4 is inside the If on line 3",
            False,
        ),
        (
            "Input a\nIf a > 5 Then\n    Display a\nElse\nDisplay 0\nEnd If\n",
            "line 5 is inside the Else on line 4",
            False,
        ),
        ("Input a\nIf a > 5 Then\n    Display a\nEnd If\n    Display 0\n", "line 5 is not level with line 2", True),
        ("Module main()\nDisplay 1\nEnd Module\n", "line 2 is inside the Module", True),
        ("1. Input a\n2. If a > 5 Then\n3. Display a\n4. End If\n", "line 3 is inside", True),
    ],
)
def test_indentation_that_hides_a_block(text, words, needs_eyes):
    [fault] = indentation_faults(checked_reading(text, "a"), is_exact=True)
    assert (words in fault.text, fault.needs_eyes) == (True, needs_eyes)


def test_indentation_is_certain_only_where_we_see_what_its_author_saw(mark):
    mixed = PSEUDOCODE.replace("        Input a", "\tInput a")
    result = mark({"part1.txt": FLAT, "part2.txt": mixed, "part3.txt": PSEUDOCODE})
    assert [[own.needs_eyes for own in part.forms[1].standard_faults] for part in result.parts] == [[False], [True], []]

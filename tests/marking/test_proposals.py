"""Rubrics, and the marks that are proposed on them."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from support.answers import IN_ENGLISH, NO_ASTERISK, PART1, written
from support.running import ROOT

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import Verdict
from flowdeck.course.answers import check_answer
from flowdeck.course.assignment import read_assignment
from flowdeck.course.catalog import find_assignment
from flowdeck.course.checks_file import written_checks
from flowdeck.course.hand_ins import hand_in_files
from flowdeck.course.own_work import own_work
from flowdeck.course.rubric import as_number, rounded
from flowdeck.documents.heading import Heading
from flowdeck.intake.texts import Files
from flowdeck.marking.marker import Marker
from flowdeck.marking.platforms import SentFile, Student
from flowdeck.marking.proposal import propose
from flowdeck.marking.rows import (
    CheckOutcome,
    Form,
    FormResult,
    PartResult,
    PartStatus,
    Presence,
    Standard,
    StandardFault,
    StudentResult,
    shown_mark,
)
from flowdeck.marking.settlements import Question, QuestionKind
from flowdeck.publishing.package import assignment_files
from flowdeck.publishing.site.assignment_pages import AssignmentPages
from flowdeck.target import Target

DERIVED = ROOT / "tests/checking/answers/derived"
CARDS = find_assignment("card-sums")
SUBTRACTS = PART1.replace('", first + second)', '", first - second)')
FLAT = [StandardFault(Standard.INDENTATION, "line 7 is not indented")]
MISSING, PHOTO = {"presence": Presence.MISSING}, {"presence": Presence.NEEDS_EYES, "reason": "it is a photo"}


@cache
def checked(text, name="a.py"):
    return outcomes(text, name, CARDS.programs[0])


def outcomes(text, name, program):
    report = check_answer(Target(Path(name), Files({name: text})), program)
    return list(map(CheckOutcome.of, report.results))


def part(chart=(), **text):
    """Both forms are there, and have no fault, but for what is said of each."""
    there = {"presence": Presence.PRESENT}
    forms = [FormResult(Form.FLOWCHART, **there | dict(chart)), FormResult(Form.PSEUDOCODE, **there | text)]
    is_absent = all(form.presence is Presence.MISSING for form in forms)
    return PartResult(PartStatus.MISSING if is_absent else PartStatus.MET, forms=forms)


def proposed(*parts, assignment=CARDS):
    return propose(assignment, StudentResult([*parts, *[part()] * (len(assignment.programs) - len(parts))]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PART1, "5: every file"),
        (PART1.replace("== 21", ">= 21"), "4: .*asterisk.*with 11, 11, it printed “Total 22 \\*”$"),
        (SUBTRACTS, r"at most 4: [^;]*sum of two cards” on (\d+) of \1 runs[^;]*; judge whether"),
        (PART1.replace("== 21", "!= 21"), "4: [^;]*asterisk[^;]* on [4-6] of 6 runs[^;]*$"),
        (
            PART1.replace("first + second != 0", "first != 0 and second != 0"),
            "4: [^;]*Two zeros[^;]* on [3-8] of 8 runs[^;]*$",
        ),
        (NO_ASTERISK.replace('print("Hello there")', "").replace("Cheerio", ""), "at most 4: .*only slightly wrong"),
        (PART1.replace("def read_card():", "def read_card()"), "2: .*line 1"),
        ('print("hi")', "2: "),
    ],
    ids=[
        "right",
        "one fault",
        "no sum is right",
        "a detail",
        "no result at stake",
        "three faults",
        "not Python",
        "no attempt",
    ],
)
def test_a_programs_level_follows_from_its_checks(text, expected):
    assert re.match(expected, str(proposed(part(results=checked(text)))))


def test_our_own_hand_in_tops_the_scale(tmp_path):
    written(tmp_path, files := hand_in_files(CARDS, Heading(), print))
    student = Student("us", files=[SentFile([name], str(tmp_path / name)) for name in files])
    marked = Marker(CARDS, run_python=False)(student, {}, lambda step: None)
    assert str(propose(CARDS, marked.result)) == "5: every file is there, and every check is met"


def test_the_lowest_level_counts_and_its_evidence_comes_first():
    wrong = {"results": checked(NO_ASTERISK)}
    assert str(proposed(part(**wrong), part(MISSING))).startswith("1: Part 2's flowchart is missing; Part 1's")
    assert str(proposed(part(**wrong, standard_faults=FLAT))).startswith("3: in Part 1's pseudocode, line 7")
    assert proposed(part(**wrong), part(results=checked('print("hi")'))).shown == "2"
    assert str(proposed(*[part(MISSING, **MISSING)] * 3)) == "0: nothing was handed in"


def test_a_fault_in_every_part_and_form_is_one_fault():
    wrong = {"results": checked(NO_ASTERISK)}
    proposal = proposed(*[part(wrong, **wrong)] * 3)
    assert (proposal.shown, [own.parts for own in proposal.evidence]) == ("4", [[1, 2, 3]])
    assert proposal.reasons.startswith("Part 1's flowchart and pseudocode fail “")
    assert str(proposed(*[part(MISSING)] * 3)) == "1: Part 1's flowchart is missing (also in Part 2 and Part 3)"


def test_different_faults_of_drawing_are_not_said_to_be_the_same():
    texts = ("line 2: a test is in a box", "line 5: a test is in a box", "there is no End")
    proposal = proposed(*(part({"standard_faults": [StandardFault(Standard.DRAWING, own, True)]}) for own in texts))
    assert proposal.reasons.endswith("a test is in a box (also in Part 2) (something else in Part 3)")


def test_what_needs_eyes_lowers_no_mark_and_makes_it_an_upper_bound():
    doubted = {"standard_faults": [StandardFault(Standard.DRAWING, "a test is in a box", needs_eyes=True)]}
    for own in (part(PHOTO), part(doubted), part(results=checked(IN_ENGLISH, "a.txt"))):
        assert proposed(own).shown == "at most 5"
    assert proposed(part(**PHOTO, results=checked(NO_ASTERISK))).shown == "at most 5"
    assert proposed(part(PHOTO, results=checked(NO_ASTERISK))).shown == "at most 4"


def test_a_disagreement_or_an_open_question_needs_eyes():
    assert str(proposed(replace(part(), disagreement="They differ."))) == "at most 5: They differ"
    for answer, shown in (("", "at most 5"), ("1", "5")):
        question = Question(QuestionKind.PLACE, "x.txt", "Which part is x.txt?", [], answer=answer)
        assert propose(CARDS, StudentResult([part()] * 3, questions=[question])).shown == shown


def test_a_question_that_could_move_a_judged_file_is_not_hidden_by_a_photo():
    question = Question(QuestionKind.PLACE, "x.txt", "Which part is x.txt?", [])
    result = StudentResult([part(PHOTO, key="x.txt"), part(), part()], questions=[question])
    assert [own.topic for own in propose(CARDS, result).evidence] == ["A flowchart to look at", "A question to settle"]


@pytest.mark.parametrize(
    ("failed", "topic"), [(4, "A fault may be more than a slip"), (30, "A program gets little right")]
)
def test_several_faults_are_little_right_only_if_most_runs_fail(failed, topic):
    faults = [
        CheckOutcome("", text, Verdict.NOT_MET, entries=["0"], failed_runs=failed, run_count=40) for text in "abc"
    ]
    doubt = proposed(part({"results": faults}, results=faults)).evidence[-1]
    assert doubt.topic == topic and "Part 1's flowchart and pseudocode are only slightly wrong" in doubt.text


def test_a_mark_that_can_go_no_lower_is_clear_cut():
    lacking, differing = part(MISSING), replace(part(), disagreement="They differ.")
    assert proposed(lacking, differing, part(PHOTO)).shown == "1"
    assert proposed(*[part(MISSING, **PHOTO)] * 3).shown == "at most 1"  # the photos may be of nothing
    question = Question(QuestionKind.PLACE, "x.txt", "Which part is x.txt?", [])
    assert propose(CARDS, StudentResult([lacking] * 3, questions=[question])).shown == "at most 1"


def test_requirements_that_no_check_covers_need_eyes():
    assert str(proposed(assignment=find_assignment("blackjack"))).startswith("at most 5: no check covers B2, B3")
    assert str(proposed(assignment=find_assignment("chicken-foot"))).startswith("at most 5: no check covers C3, C4")


@pytest.mark.parametrize(
    ("folder", "text", "expected"),
    [
        ("grade", (DERIVED / "grade/wrong_04.txt").read_text("utf-8"), "4: "),
        ("leap", 'year = int(input("Year? "))\nprint("Not a leap year")', r"at most 4: .* on (\d+) of \1 runs:"),
    ],
    ids=["a boundary", "a fixed answer"],
)
def test_an_answer_in_words_that_is_often_wrong_is_more_than_a_slip(folder, text, expected):
    assignment = read_assignment(DERIVED / folder / "assignment.toml")
    results = outcomes(text, "a.py" if folder == "leap" else "a.txt", assignment.programs[0])
    assert re.match(expected, str(proposed(part(results=results), assignment=assignment)))


TWO_PARTS = """title = "T"
hand_in = [{ kind = "flowchart", programs = ["a", "b"] }, { kind = "pseudocode", programs = ["a", "b"] }]
programs = [{ name = "a", source = "a.py" }, { name = "b", source = "a.py" }]
"""
CHECKS = """checks = [
    { id = "one", text = "one", runs = [{ enter = "1", shows = 1 }] },
    { id = "two", text = "two", runs = [{ enter = "2", shows = 2 }] },
    { id = "secret", text = "secret", hidden = true, programs = ["b"], runs = [{ enter = "3", shows = 3 }] },
]"""
POINTS = """
[[rubric.points]]
points = 8
text = "Usual | entries"
checks = ["one", "two"]

[[rubric.points]]
points = 3
text = "Other entries"
checks = ["secret"]

[[rubric.points]]
points = 1.5
text = "Tidy"
unless = ["off standard"]
"""
LEVELS = """
[[rubric.levels]]
mark = 10
text = "Good"

[[rubric.levels]]
mark = 0
text = "Bad"
when = ["logic error"]
"""


def with_rubric(folder, rubric):
    written(folder, {"assignment.toml": TWO_PARTS + rubric, "checks.toml": CHECKS, "a.py": "print(input())\n"})
    assignment = read_assignment(folder / "assignment.toml")
    written_checks(assignment)
    return assignment


def failing(*texts, skipped="", entry=""):
    verdicts = dict.fromkeys(["one", "two", "secret"], Verdict.MET) | dict.fromkeys(texts, Verdict.NOT_MET)
    verdicts |= {skipped: Verdict.NOT_CHECKED} if skipped else {}
    return [CheckOutcome("", own, verdicts[own], entries=[entry or own], is_skipped=own == skipped) for own in verdicts]


def test_a_rows_points_are_shared_among_its_parts_and_then_its_checks(tmp_path):
    assignment, right = with_rubric(tmp_path, POINTS), part(results=failing())
    for parts, points, shown in (
        ([right, right], [8, 3, 1.5], "12.5"),
        ([part({"results": failing("one")}, results=failing("one")), right], [6, 3, 1.5], "10.5"),
        ([right, part(results=failing("secret"), standard_faults=FLAT)], [8, 0, 0.75], "8.75"),
        ([part(MISSING, **MISSING), right], [4, 3, 0.75], "7.75"),
        ([part(results=failing("one", skipped="two")), right], [6, 3, 1.5], "at most 10.5"),
        ([part(results=failing("one", "two")), part(results=failing("one", "two", "secret"))], [0, 0, 1.5], "1.5"),
        ([part(results=failing("one", "two", entry="1")), right], [6, 3, 1.5], "at most 10.5"),
        ([part(MISSING, results=failing()), right], [8, 3, 1.5], "at most 12.5"),  # no row says what that costs
    ):
        proposal = proposed(*parts, assignment=assignment)
        assert (proposal.points, proposal.shown) == (points, shown)


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("<= 0", "< 0", "7.33"),
        ("while weight", "if weight", "7.33"),
        ("* 2\n", "* 2 + wieght\n", "at most 7.33"),
        ("{cost:.2f}", "{cost + 1:.2f}", "at most 7.33"),
    ],
)
def test_one_slip_costs_one_of_the_derived_checks(old, new, shown):
    """Each of its three checks is worth a third of 8 points."""
    assignment = read_assignment(DERIVED / "shipping/assignment.toml")
    text = (assignment.folder / "solution.py").read_text("utf-8").replace(old, new)
    assert proposed(part(results=outcomes(text, "a.py", assignment.programs[0])), assignment=assignment).shown == shown


@pytest.mark.parametrize(
    ("checks", "failed_runs", "run_count", "shown"),
    [("all", 3, 9, "10.5"), ("all", 4, 9, "at most 10.5"), ("all", 0, 0, "at most 10.5"), ("one", 8, 8, "8.5")],
    ids=["a third", "more", "never counted", "with points of its own"],
)
def test_a_check_that_fails_widely_needs_eyes_unless_it_is_priced(checks, failed_runs, run_count, shown, tmp_path):
    assignment = with_rubric(tmp_path, POINTS.replace('"one", "two"', f'"{checks}"'))
    one, two, _ = failing("one")
    wrong = part(results=[replace(one, failed_runs=failed_runs, run_count=run_count), two])
    assert proposed(wrong, part(results=failing()), assignment=assignment).shown == shown


IN_PYTHON, IN_PSEUDOCODE = "n = int(input())\nprint(n * 2)\n", "Declare Integer n\nInput n\nDisplay n * 2\n"
ANY_LANGUAGE = """title = "T"
hand_in = [{ kind = "program", programs = ["twice"] }]
programs = [{ name = "twice", source = "a.py" }]
"""
TWICE = 'checks = [{ text = "It doubles", runs = [{ enter = "4", shows = 8 }, { enter = "7", shows = 14 }] }]'


def test_a_program_may_be_handed_in_as_source_or_as_pseudocode(tmp_path):
    written(tmp_path, {"assignment.toml": ANY_LANGUAGE, "checks.toml": TWICE, "a.py": IN_PYTHON})
    assignment = read_assignment(tmp_path / "assignment.toml")
    assert "The Python, C++ or pseudocode of" in AssignmentPages(assignment, student=True).snippet("hand-in")

    def submitted(name, text):
        work = own_work(assignment, [Target(Path(name), Files({name: text}))], print)
        return hand_in_files(assignment, Heading(), print, pseudocode_format="txt", work=work)

    source, pseudocode = submitted("mine.py", IN_PYTHON), submitted("mine.pseudo", IN_PSEUDOCODE)
    assert (source, list(pseudocode)) == ({"mine.py": IN_PYTHON.encode()}, ["twice-pseudocode.txt"])
    for files, expected in (
        (source, "5: "),
        (pseudocode, "5: "),
        (pseudocode | {"mine.py": IN_PYTHON.replace("2", "3")}, "5: "),
        (source | {"mine.pseudo": IN_PSEUDOCODE.replace("2", "3")}, "5: "),
        ({"mine.py": IN_PYTHON.replace("2", "3"), "mine.png": b"a photo"}, "at most 4: the source fails"),
        ({"mine.png": b"a photo"}, "at most 5: look at the program"),
    ):
        written(tmp_path / "ann", files)
        student = Student("ann", files=[SentFile([name], str(tmp_path / "ann" / name)) for name in files])
        marked = Marker(assignment, run_python=False)(student, {}, lambda step: None)
        assert str(propose(assignment, marked.result)).startswith(expected)


def test_entries_in_the_evidence_are_worded_as_in_a_report():
    fault = CheckOutcome("", "It greets", Verdict.NOT_MET, happened="it ended", entries=["Ann Lee", "", "7"])
    assert "with “Ann Lee”, “”, 7, it ended" in proposed(part(results=[fault])).reasons


@pytest.mark.parametrize(("mark", "shown"), [(7.125, "7.13"), (2.675, "2.68"), (0.7 + 0.105, "0.81"), (7.1249, "7.12")])
def test_a_half_is_rounded_up(mark, shown):
    assert (as_number(mark), rounded(mark), shown_mark(62.5)) == (shown, float(shown), "63")


def test_a_part_that_is_not_to_be_handed_in_costs_no_points(tmp_path):
    assignment = with_rubric(tmp_path, POINTS)
    assignment.hand_in = [replace(own, programs=["b"]) for own in assignment.hand_in]
    assert proposed(PartResult(PartStatus.MISSING), part(results=failing()), assignment=assignment).shown == "12.5"


def test_what_a_rubric_does_not_settle_is_left_to_the_marker(tmp_path):
    by_eye = with_rubric(tmp_path / "points", POINTS.replace('unless = ["off standard"]', ""))
    assert str(proposed(assignment=by_eye)) == "at most 12.5: “Tidy” is for you to judge"
    levels = with_rubric(tmp_path / "levels", LEVELS)
    assert proposed(part(standard_faults=FLAT), assignment=levels).shown == "at most 10"
    assert proposed(part(results=checked('print("hi")')), assignment=levels).shown == "0"
    assert proposed(*[part(MISSING, **MISSING)] * 2, assignment=levels).shown == "0"


@pytest.mark.parametrize(
    ("rubric", "message"),
    [
        (POINTS + LEVELS, "`rubric` needs either `levels` or `points`"),
        (POINTS.replace('"two"', '"twoo"'), ":8: `rubric.points[1].checks` names `twoo`, which is not"),
        (POINTS.replace("= 3", "= -3"), ":11: `rubric.points[2].points` should be more than 0"),
        (POINTS + 'programs = ["c"]', ":19: `rubric.points[3].programs` names `c`"),
        (LEVELS.replace("= 10", "= 0"), ":10: `rubric.levels[2].mark` is 0, as an earlier level's is"),
        (LEVELS.replace("logic error", "bug"), ":12: `rubric.levels[2].when[1]` should be one of nothing handed in,"),
        (LEVELS.replace('"Good"', '"Good"\nwhen = ["logic error"]'), "has `logic error`, as an earlier level does"),
    ],
    ids=range(7),
)
def test_a_mistake_in_a_rubric_names_its_key_and_line(rubric, message, tmp_path):
    with pytest.raises(FlowdeckError, match=re.escape(message)):
        with_rubric(tmp_path, rubric)


def test_students_see_the_rubric_but_not_its_hidden_checks(tmp_path):
    assignment = with_rubric(tmp_path / "own", POINTS)
    table = AssignmentPages(assignment, student=True).snippet("rubric")
    assert "| 8 | Usual \\| entries |\n| 3 | Other entries |\n| 1.5 | Tidy |\n| **12.5** |" in table
    files = assignment_files(assignment, with_solution=False)
    assert "secret" not in table + str(files)
    assert tomllib.loads(files["assignment.toml"].decode())["rubric"]["points"][0]["checks"] == ["one", "two"]
    assert "| 1 | A part or a file missing |" in AssignmentPages(CARDS, student=True).snippet("rubric")

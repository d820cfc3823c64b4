"""What is in doubt costs nothing, and is told to the marker and the student each in fitting words."""

import pytest
from support.answers import PART1, PART2, PART3, PSEUDOCODE, written
from support.derived import with_solution
from support.small_class import CHECKS, NO_MINUS, RIGHT, assignment_in, mark, picture

from flowdeck.course import catalog
from flowdeck.marking import pages
from flowdeck.marking.grade import grades_of
from flowdeck.marking.store import Store

CPP = """\
#include <iostream>
int main() {
    int n;
    // Part 1
    std::cin >> n;
    // Part 2
    std::cout << n * 3;
}
"""


def marked_alone(folder, files, assignment=None):
    assignment = assignment or assignment_in(folder)
    mark(assignment, written(folder / "class", {f"ann/{name}": data for name, data in files.items()}), folder / "marks")
    store = Store.open(folder / "marks")
    return assignment, grades_of(assignment, store.records())[0], store.sections("ann")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lab4.py", f"# Part 1\n{NO_MINUS}a = 1\nb = 2\nc = 3\n# Part 2\n{RIGHT}"),
        ("part2.py", f"# Part 1\n{NO_MINUS}# Part 2\n{RIGHT}"),
        ("part1.cpp", CPP),
    ],
    ids=["titled", "after an earlier part", "C++"],
)
def test_faults_in_source_that_may_hold_another_part_count_for_nothing(tmp_path, name, text):
    assignment, grade, sections = marked_alone(
        tmp_path, {name: text} | ({"part1.py": RIGHT} if name == "part2.py" else {})
    )
    assert grade.proposal.shown == "at most 5" and f"{name} may hold several parts" in grade.proposal.reasons
    assert not any(own.is_a_check for own in grade.proposal.evidence)  # so they are in no fault's group
    assert "Not met" in sections[-1]  # for the marker
    assert "not met" not in pages.feedback(assignment, grade, sections).decode().lower()
    assert "did not meet" not in (tmp_path / "marks/summary.html").read_text("utf-8")


def test_a_fault_counts_in_source_that_only_mentions_an_earlier_part(tmp_path):
    assignment, grade, sections = marked_alone(
        tmp_path, {"part1.py": RIGHT, "part2.py": f"# Part 2, as Part 1\n{NO_MINUS}"}
    )
    assert grade.proposal.shown == "4" and b"Not met" in pages.feedback(assignment, grade, sections)


def test_feedback_with_a_mark_has_nothing_provisional(tmp_path):
    files = {"part1.py": RIGHT, "part1 final.py": NO_MINUS, "part2.png": picture()}
    assignment, grade, sections = marked_alone(tmp_path, files)
    assert "left to the marker" in pages.feedback_text(assignment, grade)
    grade = grade._replace(mark=5)
    for told in (pages.feedback_text(assignment, grade), pages.feedback(assignment, grade, sections).decode()):
        assert "judged by your marker" in told and "part2.png: it is a drawing or a picture." in told
        assert not any(words in told for words in ("no mark", "a person", "left to the marker", "not seen", "Not met"))


def test_text_that_is_only_named_as_a_chart_is_said_to_be(tmp_path):
    files = {"part1 flowchart.txt": PSEUDOCODE, "part1 pseudocode.txt": PSEUDOCODE}
    _, grade, _ = marked_alone(tmp_path, files, catalog.find_assignment("card-sums"))
    chart, pseudocode = grade.row.result.parts[0].forms
    assert "flowchart.txt is named as a chart, but is an exact copy of part1 pseudocode.txt" in chart.reason
    assert pseudocode.file == "part1 pseudocode.txt"


@pytest.mark.parametrize(("text", "part"), [(NO_MINUS, "not met"), (NO_MINUS.replace("abs(n)", "4"), "not seen")])
def test_a_part_with_one_check_takes_a_file_that_is_right_on_most_runs(tmp_path, text, part):
    assignment = assignment_in(tmp_path, checks=CHECKS.partition("\n\n")[2])
    _, grade, _ = marked_alone(tmp_path, {"part1.py": RIGHT, "other.py": text}, assignment)
    assert grade.row.result.parts[1].status == part


def test_the_guess_for_swapped_files_is_the_part_that_each_passes_as(tmp_path):
    files = {"part1.py": PART1, "part2.py": PART3, "part3.py": PART2}
    _, grade, _ = marked_alone(tmp_path, files, catalog.find_assignment("card-sums"))
    guesses = {own.subject: (own.guess, own.answer) for own in grade.row.result.questions}
    assert guesses == {"part2.py": ("3 source", ""), "part3.py": ("2 source", "")}


def test_work_that_only_the_examples_could_check_needs_eyes(tmp_path):
    program = with_solution(tmp_path, "import operator\nprint(operator.mul(int(input()), 2))\n", ("4", ["8"]))
    _, grade, _ = marked_alone(tmp_path, {"it.py": "n = int(input())\nprint(8)\n"}, program.assignment)
    assert [(own.needs_eyes, "worked examples" in own.text) for own in grade.proposal.evidence] == [(True, True)]

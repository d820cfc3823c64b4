"""Files that may be another part than their names say."""

import re

import pytest
from support.answers import written

from flowdeck.course.assignment import read_assignment
from flowdeck.marking import submission
from flowdeck.marking.marker import Marker
from flowdeck.marking.platforms import SentFile, Student
from flowdeck.marking.proposal import propose
from flowdeck.marking.settlements import NO_ONE, Settlements

ASSIGNMENT = """\
title = "Times"
programs = [
  { name = "part1", source = "a.py" }, { name = "part2", source = "b.py" }, { name = "part3", source = "__main__.py" }
]
hand_in = [{ kind = "source", programs = ["part1", "part2", "part3"] }]
"""
CHECK = '[[checks]]\ntext = "{}"\nprograms = {}\nruns = [{}]\n'


def program(part, slip=""):
    """Each part adds 1, but 7 gives a hundred times the part's number."""
    return f"n = int(input())\nif n == 7:\n    print({part}00)\nelse:\n    print({slip or 'n'} + 1)\n"


def check(text, parts, runs):
    listed = ", ".join(f'{{ enter = "{entry}", shows = {shown} }}' for entry, shown in runs)
    return CHECK.format(text, [f"part{part}" for part in parts], listed)


ONE, TWO, THREE = map(program, (1, 2, 3))
CHECKS = check("It adds", (1, 2, 3), [(-5, -4), (2, 3), (4, 5)]) + "".join(
    check(f"Seven gives {part}00", [part], [(7, part * 100), (2, 3), (4, 5)]) for part in (1, 2, 3)
)


@pytest.fixture
def mark(tmp_path):
    """Gives the proposal, each part's file, and the files that are asked about."""
    solutions = {"a.py": ONE, "b.py": TWO, "__main__.py": THREE}
    written(tmp_path / "times", solutions | {"assignment.toml": ASSIGNMENT, "checks.toml": CHECKS})
    assignment = read_assignment(tmp_path / "times/assignment.toml")

    def marked(files, **answers):
        folder = written(tmp_path / "ann", files)
        student = Student("ann", files=[SentFile(name.split("/"), str(folder / name)) for name in files])
        settlements = Settlements({"ann": {f"which part: {name}.py": value for name, value in answers.items()}})
        result = Marker(assignment, False, settlements)(student, {}, lambda step: None).result
        asked = [own.subject for own in result.questions if own.kind == "which part" and not own.answer]
        return str(propose(assignment, result)), [part.file for part in result.parts], sorted(asked)

    return marked


def test_files_named_for_one_part_are_spread_by_the_checks(mark):
    files = {"P2_aces.py": THREE, "P2_faces.py": TWO, "P2_numbers.py": ONE}
    proposal, placed, asked = mark(files)
    assert proposal.startswith("at most 5") and (placed, asked) == (list(files)[::-1], ["P2_aces.py", "P2_numbers.py"])
    assert mark(files, P2_aces="3 source", P2_numbers="1 source")[0].startswith("5: ")


def test_a_spare_file_may_be_the_missing_part_until_the_marker_says(mark):
    files = {"part1.py": ONE, "part2.py": TWO, "part2_b.py": TWO + "# again\n"}
    proposal, _, asked = mark(files)
    assert proposal.startswith("at most 5: look at part3's source") and asked == ["part2.py", "part2_b.py"]
    assert mark(files, part2_b=NO_ONE)[0].startswith("1: ")
    assert mark(files, part2_b="3 source")[1] == list(files)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"part2.py": TWO, "part2 (1).py": TWO}, "1: "),
        ({"part2.py": TWO, "part2 notes.txt": "Hard"}, "1: "),
        ({"part2.jpg": "x"}, "at most 1: part3's source is missing"),
        ({"part2.jpg": "x", "part2 b.jpg": "y"}, "at most 5"),
        ({"part2.py": THREE}, "at most 5: look at part2's source: part2.py may be part3"),
        ({"part2.py": TWO, "part3.py": "# Mine\n" + TWO}, "at most 4: .*part3's source is the same program as part2's"),
        ({"part2.py": program(4), "part3.py": program(5)}, "4: "),
        ({"part2.py": program(3, "abs(n)"), "part3.py": program(2, "abs(n)")}, "at most 5"),
        ({"part2.py": THREE, "part3.py": program(4)}, "4: "),
        ({"part2.py": TWO, "game/__main__.py": THREE}, "5: "),
    ],
)
def test_what_is_certain_beside_a_right_first_part(mark, files, expected):
    assert re.match(expected, mark({"part1.py": ONE} | files)[0])


def test_swapped_names_are_put_right_by_the_marker(mark):
    files = {"part1.py": ONE, "part2.py": THREE, "part3.py": TWO}
    proposal, _, asked = mark(files)
    assert proposal.startswith("at most 5") and asked == ["part2.py", "part3.py"]
    assert mark(files, part2="3 source", part3="2 source")[0].startswith("5: ")
    assert mark(files, part2="2 source", part3="3 source")[0].startswith("4: ")


@pytest.mark.parametrize("slip", ["", "abs(n)"])
def test_right_work_and_one_slip_throughout_are_checked_only_once(mark, monkeypatch, slip):
    checked, check_answer = [], submission.check_answer
    monkeypatch.setattr(submission, "check_answer", lambda *a, **k: checked.append(a) or check_answer(*a, **k))
    proposal, _, _ = mark({f"part{part}.py": program(part, slip) for part in (1, 2, 3)})
    assert (proposal[:2], len(checked)) == ("4:" if slip else "5:", 3)

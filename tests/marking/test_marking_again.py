"""The marking folder, over several runs of `mark` and several releases."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.answers import written
from support.running import flowdeck
from support.small_class import CHECKS, NO_MINUS, POINTS, RIGHT, assignment_in, mark, marked

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.assignment import read_assignment
from flowdeck.marking import whole_class
from flowdeck.marking.grade import grades_of
from flowdeck.marking.proposal import propose
from flowdeck.marking.store import DATABASE, Store
from flowdeck.review.deciding import Decisions
from flowdeck.review.standing import Standings

FORMAT1 = Path(__file__).with_name("format1")
WHOLE, WRONG = {"part1.py": RIGHT, "part2.py": RIGHT}, {"part1.py": NO_MINUS, "part2.py": RIGHT}


def give(folder, student, level):
    standings = Standings(Store.open(folder))
    Decisions(standings).give_level(student, standings.of(student).version, level)


def marks_in(records):
    return {own.student.id: (own.mark, own.decision.mark) for own in records}


def test_late_work_is_all_that_is_checked_and_loses_no_decision(tmp_path):
    assert sorted(marked(tmp_path, {1: WHOLE, 2: WRONG, 3: WRONG}).marked) == ["s01", "s02", "s03"]
    for student in ("s01", "s02", "s03"):
        give(tmp_path / "marks", student, 3)
    assert marked(tmp_path, {3: WRONG, 2: WRONG, 1: WHOLE}).marked == []
    late = marked(tmp_path, {2: WHOLE, 3: WRONG, 4: WHOLE})
    assert sorted(late.marked) == ["s02", "s04"]
    assert marks_in(late.records) == {"s01": (3, 3), "s02": (None, 3), "s03": (3, 3), "s04": (None, None)}
    assert "files have changed" in late.records[1].doubt


def test_a_stray_concerns_a_student_who_lacks_one_form_of_a_part(tmp_path):
    both = '[{ kind = "pseudocode", programs = ["part2"] }, {'
    assignment_in(tmp_path)
    toml = tmp_path / "twice/assignment.toml"
    toml.write_text(toml.read_text().replace("hand_in = [{", f"hand_in = {both}"))
    assignment, shown = read_assignment(toml), []
    for files in ({f"{who}/{name}": RIGHT for who in ("ann", "bo") for name in WHOLE}, {"part2.png": "x"}):
        written(tmp_path / "class", files)
        ann, _ = mark(assignment, tmp_path / "class", tmp_path / "marks").records
        shown.append(propose(assignment, ann.row.result).shown)
    assert shown == ["1", "at most 5"]


@pytest.mark.some(0)
def test_other_checks_or_another_flowdeck_check_again_and_another_scale_needs_confirming(tmp_path, monkeypatch):
    marked(tmp_path, {1: WRONG})
    give(tmp_path / "marks", "s01", 4)
    monkeypatch.setattr(whole_class, "_code_digest", lambda: "a later release")
    assert whole_class.update(Store.open(tmp_path / "marks")) == ["s01"]
    lenient = assignment_in(tmp_path / "course", POINTS, CHECKS.replace('"-4", shows = -8', '"5", shows = 10'))
    [record] = mark(lenient, tmp_path / "download.zip", tmp_path / "marks").records
    assert record.row.result.parts[0].faults == [] and marks_in([record]) == {"s01": (None, 4)}


def test_a_late_file_by_itself_joins_its_student_s_others(tmp_path):
    marked(tmp_path, {1: {"part1.py": RIGHT}})
    assignment = assignment_in(tmp_path)
    late = mark(assignment, written(tmp_path / "late", {"s01/part2.py": NO_MINUS}), tmp_path / "marks")
    assert [own.id for own in late.arrived] == ["s01"]
    [record] = marked(tmp_path, {1: {"part1.py": RIGHT}}).records  # the first download again
    assert (record.student.name, propose(assignment, record.row.result).shown) == ("Student 01", "4")


@pytest.mark.some(0)
def test_another_assignment_can_t_take_a_folder_with_marks(tmp_path):
    marked(tmp_path, {1: WHOLE})
    give(tmp_path / "marks", "s01", 5)
    result = flowdeck("mark", "card-sums", "download.zip", "--out", "marks", cwd=tmp_path)
    assert result.returncode == 2 and "another assignment" in result.stderr


@pytest.fixture
def format1(tmp_path):
    folder = shutil.copytree(FORMAT1, tmp_path / "marks")
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript((FORMAT1 / "marking.sql").read_text("utf-8"))
    return folder


def test_a_folder_of_format_1_opens_whole(format1):
    whole_class.update(store := Store.open(format1))
    standings = Standings(store).all()
    records = [own.record for own in standings.values()]
    assert marks_in(records) == {"s01": (5, 5), "s02": (None, 4), "s03": (None, None), "s04": (4, 4)}
    assert [own.decision.comment for own in records] == ["Très bien", "", "Mind the minus.", ""]
    assert standings["s03"].proposal.shown == "at most 3"  # by a ruling on a group
    assert [part.file for part in records[3].row.result.parts] == [
        "part1 final.py",
        "Student 04 part2.py",
    ]  # as settled


def test_a_newer_or_a_damaged_folder_is_refused(format1):
    Store.open(format1).set_fact("format", "2")
    for attempt in (Store.open, Store.create):
        with pytest.raises(FlowdeckError, match="is in format 2"):
            attempt(format1)
    (format1 / DATABASE).write_text("Not a database, though it is long enough to be one.")
    with pytest.raises(FlowdeckError, match="cannot use"):
        Store.open(format1)


@pytest.mark.some(0)
def test_the_first_release_s_folder_is_to_be_marked_again(tmp_path):
    result = flowdeck("review", written(tmp_path, {"marks.csv": "", "summary.html": ""}), "--no-browser")
    assert result.returncode == 1 and f"--out {tmp_path}` again" in result.stderr


def standing_of(folder, student):
    standings = Standings(Store.open(folder))
    return Decisions(standings), standings.of(student)


def settle(folder, student, value):
    store = Store.open(folder)
    [question] = store.records(student)[0].row.result.questions
    store.answer(question, next(own.value for own in question.choices if own.value.endswith(value)))
    whole_class.update(store)


def test_a_proposal_that_was_taken_must_be_confirmed_again_if_it_changes(tmp_path):
    marked(tmp_path, {1: WRONG, 2: WRONG, 3: WHOLE})
    for student, level in (("s01", 4), ("s02", 3), ("s03", 5)):
        give(tmp_path / "marks", student, level)
    mended = assignment_in(tmp_path / "course", checks=CHECKS.partition("\n\n")[0])
    records = mark(mended, tmp_path / "download.zip", tmp_path / "marks").records
    assert marks_in(records) == {"s01": (None, 4), "s02": (3, 3), "s03": (5, 5)}
    give(tmp_path / "marks", "s01", 4)
    assert Store.open(tmp_path / "marks").records("s01")[0].mark == 4


def test_an_accepted_proposal_counts_a_ruling_on_a_group(tmp_path):
    marked(tmp_path, {1: WRONG | {"part2 final.py": NO_MINUS}})
    decisions, standing = standing_of(tmp_path / "marks", "s01")
    decisions.rule("fault: It keeps the minus", {"s01": standing.version}, 3, "")
    settle(tmp_path / "marks", "s01", "part2.py")
    store = Store.open(tmp_path / "marks")
    [grade] = grades_of(store.assignment, store.records(), accept_proposed=True)
    assert grade.mark == 3 and "keeps the minus" in grade.comment and "you gave" not in grade.comment


@pytest.mark.some(1)
@pytest.mark.parametrize(
    ("files", "value", "later"),
    [
        ({"part1.py": "x", "part1 final.py": NO_MINUS, "part2.py": RIGHT}, "final.py", {"part1.py": RIGHT}),
        ({"part1.py": RIGHT, "work.py": "print(1)"}, "-", {"work.py": RIGHT}),
    ],
)
def test_an_answer_about_a_file_lapses_when_the_file_changes(tmp_path, files, value, later):
    marked(tmp_path, {1: files})
    settle(tmp_path / "marks", "s01", value)
    assert not standing_of(tmp_path / "marks", "s01")[1].proposal.needs_eyes
    marked(tmp_path, {1: files | later})
    assert standing_of(tmp_path / "marks", "s01")[1].proposal.needs_eyes

"""Who is who, when one marking folder takes several downloads. The files are taken in, and not checked."""

import shutil

import pytest
from support.answers import written
from support.running import flowdeck
from support.small_class import NO_MINUS, RIGHT, assignment_in, mark

from flowdeck.algorithm.errors import Problems, UsageError
from flowdeck.marking import whole_class
from flowdeck.marking.identities import Identities
from flowdeck.marking.merging import roster_of
from flowdeck.marking.records import Decision
from flowdeck.marking.store import Store

SAME, OTHERS = Identities(are_same=True), Identities(are_same=False)
MONDAY = {"ann/p1.py": "a", "bo/p1.py": "b", "cy/p1.py": "c"}
TUESDAY = {"ann/p1.py": "x", "di/p1.py": "d"}


def blackboard(user, name, file, text, title="Sums", day=14):
    start = f"{title}_{user}_attempt_2026-09-{day}-21-05-33"
    return {f"{start}.txt": f"Name: {name} ({user})\n", f"{start}_{file}": text}


def moodle(number, name, text):
    return {f"{name}_{number}_assignsubmission_file/p1.py": text}


def brightspace(number, folder, name, file, text):
    return {f"{number}-{folder} - {name} - Oct 10, 2025 1022 AM/{file}": text}


LEE, ROY = blackboard("s07", "Ann Lee", "p1.py", "a"), blackboard("s08", "Ann Roy", "p1.py", "r")
CANVAS = {"leeann_71_901_p1.py": "a", "raybo_72_902_p1.py": "b", "wucy_73_903_p1.py": "c"}


@pytest.fixture
def take(tmp_path, monkeypatch):
    """Gives the texts of each student's files, but for those that are dropped."""
    assignment = assignment_in(tmp_path)
    monkeypatch.setattr(whole_class, "_mark_outdated", lambda *_, **__: [])
    monkeypatch.setattr(whole_class, "write_pages", lambda *_: [])

    def take(name, files, said=None):
        shutil.rmtree(tmp_path / name, ignore_errors=True)
        mark(assignment, written(tmp_path / name, files), tmp_path / "marks", said)
        students = roster_of(Store.open(tmp_path / "marks")).students
        return {own.id: "".join(file.upload.read(99).decode() for file in own.current_files) for own in students}

    return take


@pytest.mark.some(3)
@pytest.mark.parametrize(
    ("first", "name", "second", "question", "if_same", "if_others"),
    [
        (MONDAY, "two", TUESDAY, "ann may be the ann of", {"ann": "x"}, {"ann": "a", "two/ann": "x"}),
        (
            MONDAY,
            "one",
            TUESDAY | {"di/p1.py": "a"},
            "ann may be the ann of",
            {"ann": "x"},
            {"ann": "a", "one/ann": "x"},
        ),
        (MONDAY, "two", {"Ann late/p2.py": "x"}, "Ann late may be the ann of", {"ann": "ax"}, {"Ann late": "x"}),
        (MONDAY, "one", {"alee/p1.py": "a", "bo/p1.py": "b"}, "alee may be the ann of", {"ann": "a"}, {"alee": "a"}),
        (LEE, "two", {"Lee, Ann/p2.py": "x"}, "Ann Lee (s07)", {"s07": "ax"}, {"s07": "a", "Lee, Ann": "x"}),
        (CANVAS, "two", {"Ann Lee/p2.py": "x"}, "leeann (71)", {"71": "ax"}, {"71": "a", "Ann Lee": "x"}),
        (MONDAY, "two", blackboard("s07", "Ann Lee", "p2.py", "x"), "may be the ann of", {"ann": "ax"}, {"s07": "x"}),
        (blackboard("ann", "Ann Lee", "p1.py", "a"), "two", TUESDAY, "(ann)", {"ann": "x"}, {"two/ann": "x"}),
        (moodle(11, "Al Wu", "a"), "one", moodle(52, "Al Wu", "x"), "Al Wu (11)", {"11": "x"}, {"11": "a", "52": "x"}),
        (moodle(11, "Al Wu", "a"), "one", moodle(11, "Di Ng", "x"), "Al Wu (11)", {"11": "x"}, {"one/11": "x"}),
        (LEE, "one", blackboard("s07", "Ann Lee", "p2.py", "x", "Extra", 15), "another assignment", {"s07": "ax"}, {}),
        (
            brightspace(7, 90, "Al Wu", "p1.py", "a"),
            "one",
            brightspace(7, 91, "Al Wu", "p2.py", "x"),
            "another assignment",
            {"7": "ax"},
            {},
        ),
        (CANVAS, "one", {"leeann_71_951_p2.py": "x"}, "another assignment", {"71": "ax"}, {}),
        (CANVAS, "one", {name.replace("_90", "_95"): "x" for name in CANVAS}, "another assignment", {"71": "x"}, {}),
    ],
)
def test_a_doubt_changes_nothing_until_it_is_answered(
    take, tmp_path, first, name, second, question, if_same, if_others
):
    def contents():
        return {path: path.read_bytes() for path in (tmp_path / "marks").rglob("*") if path.is_file()}

    take("one", first)
    before = contents()
    with pytest.raises(Problems) as refusal:
        take(name, second)
    assert question in refusal.value.message and contents() == before
    shutil.copytree(tmp_path / "marks", tmp_path / "spare")
    for said, expected in ((SAME, if_same), (OTHERS, if_others))[: 1 + bool(if_others)]:
        shutil.copytree(tmp_path / "spare", tmp_path / "marks", dirs_exist_ok=True)
        found = take(name, second, said)
        assert found.items() >= expected.items()
        assert take(name, second) == take(name, second, said) == found  # the answer is remembered


@pytest.mark.some(4)
@pytest.mark.parametrize(
    ("first", "name", "second", "expected"),
    [
        (MONDAY, "one", {"ann/p2.py": "x", "bo/p1.py": "y", "cy/p1.py": "z"}, {"ann": "x", "bo": "y", "cy": "z"}),
        (MONDAY, "moved", {"ann/p2.py": "x", "bo/p1.py": "b", "cy/p1.py": "c"}, {"ann": "x", "bo": "b", "cy": "c"}),
        (MONDAY, "copy", {"ann/p1.py": "a"}, {"ann": "a", "bo": "b", "cy": "c"}),
        (MONDAY, "two", {"ann2/p1.py": "x"}, {"ann": "a", "ann2": "x", "bo": "b", "cy": "c"}),
        (LEE | ROY, "late", {"s07/p2.py": "a", "di/p1.py": "d"}, {"s07": "aa", "s08": "r", "di": "d"}),
        (LEE, "two", blackboard("s09", "Ann Lee", "p1.py", "x", "Sums B"), {"s07": "a", "s09": "x"}),
        (LEE, "two", blackboard("s07", "Ann Lee", "p2.py", "x", day=15), {"s07": "ax"}),
        (LEE, "older", blackboard("s07", "Ann Lee", "p1.py", "x", day=13), {"s07": "xa"}),
        (CANVAS, "two", {"leeann_81_951_p1.py": "x"}, {"71": "a", "72": "b", "73": "c", "81": "x"}),
        (CANVAS, "two", {"leeann_LATE_71_951_p1.py": "x"}, {"71": "x", "72": "b", "73": "c"}),
        (CANVAS, "two", moodle(71, "Di Ng", "x"), {"71": "a", "72": "b", "73": "c", "two/71": "x"}),
        (moodle(11, "Al Wu", "a"), "two", moodle(11, "Al Wu", "x") | moodle(12, "Al Wu", "y"), {"11": "x", "12": "y"}),
    ],
)
def test_nothing_is_asked_where_there_is_no_doubt(take, first, name, second, expected):
    take("one", first)
    assert take(name, second) == expected


def test_a_name_that_fits_two_students_needs_a_match(take):
    take("one", LEE | ROY)
    with pytest.raises(Problems, match=r"ann may be the Ann Lee \(s07\) or the Ann Roy \(s08\)"):
        take("late", {"ann/p2.py": "x"}, SAME)
    assert take("late", {"ann/p2.py": "x"}, Identities(matches={"ann": "s08"})) == {"s07": "a", "s08": "rx"}
    assert take("late", {"ann/p2.py": "x"}, Identities(matches={"ann": "s07"})) == {"s07": "ax", "s08": "r"}
    with pytest.raises(UsageError, match="place of their own"):
        take("one", LEE | ROY, Identities(matches={"s07": "s08"}))


def test_a_wrong_answer_can_be_put_right_and_the_first_student_keeps_their_id(take):
    take("one", MONDAY)
    take("two", TUESDAY, SAME)
    assert take("one", MONDAY, OTHERS)["ann"] == "x"
    apart = take("two", TUESDAY, OTHERS)
    assert (apart["ann"], apart["two/ann"]) == ("a", "x")
    with pytest.raises(Problems, match="ann may be the ann or the two/ann"):
        take("one", MONDAY | {"ann/p1.py": "x"})
    with pytest.raises(Problems, match="ann may be the ann or the two/ann"):
        take("late", {"ann/p2.py": "y"}, SAME)


def test_late_work_can_be_moved_to_another_student_and_its_folder_used_again(take):
    take("one", LEE | ROY)
    take("late", {"s07/p2.py": "x"})
    assert take("late", {"s08/p2.py": "x"}) == {"s07": "a", "s08": "rx"}
    assert take("late", {"s08/p3.py": "y"}) == {"s07": "a", "s08": "rxy"}
    assert take("late", {"s08/p3.py": "z"}) == {"s07": "a", "s08": "rxz"}


def test_a_late_folder_used_again_for_a_namesake_is_asked_about_and_loses_nothing(take):
    take("one", LEE | ROY)
    take("late", {"ann/p1.py": "x"}, Identities(matches={"ann": "s07"}))
    with pytest.raises(Problems, match=r"ann may be the Ann Lee \(s07\) or the Ann Roy"):
        take("late", {"ann/p1.py": "y"})
    assert take("late", {"ann/p1.py": "y"}, Identities(matches={"ann": "s08"})) == {"s07": "x", "s08": "y"}


@pytest.mark.parametrize(("match", "ann", "late"), [("ann", "y", "x"), ("late/ann", "a", "y")])
def test_one_who_came_only_by_email_loses_nothing_to_a_namesakes_late_work(take, match, ann, late):
    take("one", MONDAY)
    take("late", {"ann/p1.py": "x"}, OTHERS)
    with pytest.raises(Problems, match="ann may be the ann or the late/ann"):
        take("late", {"ann/p1.py": "y"})
    found = take("late", {"ann/p1.py": "y"}, Identities(matches={"ann": match}))
    assert (found["ann"], found["late/ann"]) == (ann, late) and take("late", {"ann/p1.py": "y"}) == found


def test_a_later_file_counts_in_whichever_order_two_assignments_were_marked(take):
    take("one", {"leeann_71_951_p1.py": "x", "leeann_71_952_p3.py": "z"})
    assert take("two", {"leeann_71_901_p1.py": "a", "leeann_71_902_p2.py": "b"}, SAME) == {"71": "xbz"}
    take("three", blackboard("s07", "Bo Ray", "p1.py", "y", "Extra", 15))
    assert take("four", blackboard("s07", "Bo Ray", "p1.py", "c"), SAME)["s07"] == "cy"


def test_an_old_file_never_takes_the_place_of_a_later_one(take):
    take("one", moodle(11, "Al Wu", "a"))
    take("two", moodle(11, "Al Wu", "b"))
    assert take("one", moodle(11, "Al Wu", "a")) == {"11": "b"}
    assert take("late", {"11/p1.py": "c"}) == {"11": "c"}
    assert take("three", moodle(11, "Al Wu", "b") | {"Al Wu_11_assignsubmission_file/p2.py": "d"}) == {"11": "cd"}


@pytest.mark.some(0)
def test_two_sections_from_the_command_to_the_gradebook(tmp_path):
    def run(*arguments):
        return flowdeck(*arguments, cwd=tmp_path)

    written(tmp_path, {"mon/ann/p1.py": RIGHT, "mon/bo/p1.py": "", "tue/ann/p1.py": NO_MINUS, "tue/di/p1.py": ""})
    run("mark", "card-sums", "mon", "--out", "marks")
    store = Store.open(tmp_path / "marks")
    store.decide({"ann": Decision(5, "Good", out_of=5, work=store.records("ann")[0].work)})
    refused = run("mark", "card-sums", "tue", "--out", "marks")
    assert refused.returncode == 1 and "--same-students" in refused.stderr and "--other-students" in refused.stderr
    assert "ann is tue/ann" in run("mark", "card-sums", "tue", "--out", "marks", "--other-students").stderr
    assert {own.student.id: own.mark for own in store.records()} == {"ann": 5, "bo": None, "di": None, "tue/ann": None}
    written(tmp_path, {"tue.csv": "Username,Card sums [Total Pts: 5 Score] |7\nann,\ndi,\n"})
    assert "Filled in 0 marks" in run("grades", "marks", "--gradebook", "tue.csv", "--out", "up.csv").stderr

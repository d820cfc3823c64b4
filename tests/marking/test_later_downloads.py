"""A student's work in several downloads, where a later one may lack what an earlier one had."""

import random

import pytest
from support.answers import written, zipped
from support.small_class import NO_MINUS, RIGHT, assignment_in, dated, mark

from flowdeck.marking import pages, whole_class, workers
from flowdeck.marking.copies import contents_id
from flowdeck.marking.grade import grades_of
from flowdeck.marking.identities import Identities
from flowdeck.marking.merging import roster_of
from flowdeck.marking.proposal import propose
from flowdeck.marking.records import Decision
from flowdeck.marking.settlements import NO_ONE
from flowdeck.marking.store import Store

NAMES = {  # of a student's file in an attempt, where each of their uploads has a number
    "Blackboard": "Sums_s{who}_attempt_2026-09-1{attempt}-21-05-33_{file}",
    "Brightspace": "{who}-90 - Al Wu{who} - Oct 1{attempt}, 2025 1022 AM/{file}",
    "Canvas": "wual{who}_7{who}_9{attempt}{number}{who}_{file}",
    "Moodle": "Al Wu{who}_7{who}_assignsubmission_file/{file}",
    "folders": "student{who}/{file}",
}
DATED = ("Blackboard", "Brightspace")


def download(system, attempts):
    """With two classmates, whose work never changes."""
    work = [(1, *own) for own in attempts.items()] + [(who, 0, {"part1.py": "", "part2.py": ""}) for who in (2, 3)]
    return {
        NAMES[system].format(who=who, attempt=attempt, number=number, file=file): data
        for who, attempt, files in work
        for number, (file, data) in enumerate(files.items())
    }


@pytest.fixture
def take(tmp_path, monkeypatch):
    """Marks each download in turn, in this process, and gives the store."""
    assignment = assignment_in(tmp_path)
    monkeypatch.setattr(workers, "run_all", lambda job, due, _: ((own, job(own, {}, lambda _: None)) for own in due))
    monkeypatch.setattr(whole_class, "write_pages", lambda *_: [])

    def take(out, system, *downloads):
        for attempts in downloads:
            folder = written(tmp_path / f"download {list(attempts)}", download(system, attempts))
            mark(assignment, dated(folder, max(attempts)), tmp_path / out)
        return Store.open(tmp_path / out)

    return take


def proposed(store):
    return propose(store.assignment, store.records()[0].row.result).shown


def answer(store, value):
    store.answer(store.records()[0].row.result.questions[0], value)
    whole_class.update(store)
    return proposed(store)


def level_of(files):
    """By the default scale."""
    return "1" if len(files) < 2 else "4" if NO_MINUS in files.values() else "5"


def random_attempts(chance):
    names = [["part1.py"], ["part2.py"], ["part1.py", "part2.py"]]
    return {
        attempt: {name: chance.choice([RIGHT, NO_MINUS]) for name in chance.choice(names)} for attempt in range(1, 4)
    }


@pytest.mark.some(2)
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("system", DATED)
def test_attempts_in_any_downloads_and_any_order_are_as_if_they_came_in_one(take, monkeypatch, system, seed):
    def work(store):
        student = roster_of(store).students[0]
        files = [(file.attempt, file.path, contents_id(file), file.is_dropped) for file in student.files]
        return student.attempts, student.folder, files

    monkeypatch.setattr(whole_class, "_mark_outdated", lambda *_, **__: [])
    chance = random.Random(seed)
    attempts = random_attempts(chance)
    groups = [{own, chance.choice([own, *attempts])} for own in attempts]
    downloads = [{own: attempts[own] for own in sorted(group)} for group in chance.sample(groups * 2, 6)]
    assert work(take("apart", system, *downloads)) == work(take("together", system, attempts))


@pytest.mark.some(3)
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", NAMES)
def test_a_clear_cut_mark_never_rests_on_whether_a_file_was_withdrawn(take, system, seed):
    chance = random.Random(seed)
    first, last, _ = random_attempts(chance).values()
    downloads = [{1: first}, {2: last}]
    chance.shuffle(downloads)
    store = take("marks", system, *downloads)
    if system in DATED or first.keys() <= last.keys():
        assert proposed(store) == level_of(first | last)
    else:
        assert proposed(store) == f"at most {4 if NO_MINUS in last.values() else 5}"
        assert (answer(store, "yes"), answer(store, NO_ONE)) == (level_of(first | last), "1")


@pytest.mark.some(1)
@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ({"work.zip": zipped({"part2.py": RIGHT})}, "at most 5"),
        ({"p1 mended.py": RIGHT, "p2 mended.py": RIGHT + "\n"}, "5"),
    ],
    ids=["a zip of the same name has less", "every part has a new name"],
)
def test_it_is_parts_that_are_missed_and_not_names(take, last, expected):
    first = {"work.zip": zipped({"part1.py": NO_MINUS, "part2.py": NO_MINUS})}
    assert proposed(take("marks", "Moodle", {1: first}, {2: last})) == expected


@pytest.mark.some(0)
def test_a_file_by_email_takes_no_other_part_away_with_its_namesake(take, tmp_path):
    store = take("marks", "Moodle", {1: {"work.zip": zipped({"part1.py": NO_MINUS})}})
    late = written(tmp_path / "late", {"71/work.zip": zipped({"part2.py": RIGHT})})
    mark(store.assignment, late, store.folder, Identities(are_same=True))
    assert (proposed(store), answer(store, "yes")) == ("at most 5", "4")


def test_feedback_names_a_dropped_file_in_words_and_leaves_what_was_printed_alone(take):
    wrong = RIGHT.replace('"Twice that is", n * 2', '"earlier download/ or earlier/", n')
    store = take("marks", "Moodle", {1: {"part1.py": wrong}}, {2: {"part2.py": RIGHT}})
    answer(store, "yes")
    grade = grades_of(store.assignment, store.records())[0]
    page = pages.feedback(store.assignment, grade, store.sections("71")).decode()
    for told in (page, pages.feedback_text(store.assignment, grade)):
        assert "Source (the earlier part1.py)" in told and "“earlier download/ or earlier/ 21”" in told


@pytest.mark.some(0)
def test_a_mark_must_be_confirmed_again_when_a_file_is_dropped(take):
    store = take("marks", "Moodle", {1: {"part1.py": RIGHT, "part2.py": RIGHT}})
    store.decide({"71": Decision(5, out_of=5, work=store.records()[0].work)})
    assert "files have changed" in take("marks", "Moodle", {2: {"part1.py": RIGHT}}).records()[0].doubt


@pytest.mark.some(0)
@pytest.mark.parametrize("system", ["Blackboard", "Moodle"])
def test_a_program_is_not_failed_for_a_module_that_came_earlier(tmp_path, system):
    assignment, program = assignment_in(tmp_path), "import twice\ntwice.run()\n"
    first = {"part1.py": program, "twice.py": f"def run():\n    exec({RIGHT!r})\n"}
    for number, files in enumerate([first, {"part1.py": program + "\n", "part2.py": RIGHT}]):
        source = written(tmp_path / str(number), download(system, {number: files}))
        roster = whole_class.find_students(assignment, source, tmp_path / "marks")
        whole_class.mark_class(assignment, roster, source, tmp_path / "marks", run_python=True)
    assert proposed(Store.open(tmp_path / "marks")) == "at most 5"


def test_a_mark_that_was_stopped_before_its_pages_leaves_none_out_of_date(tmp_path, monkeypatch):
    assignment, out = assignment_in(tmp_path), tmp_path / "marks"
    mark(assignment, written(tmp_path / "work", {"ann/part1.py": NO_MINUS, "ann/part2.py": RIGHT}), out)
    assert "Not met" in (out / "feedback/ann.html").read_text()
    written(tmp_path / "work", {"ann/part1.py": RIGHT})
    with monkeypatch.context() as stopped:
        stopped.setattr(whole_class, "write_pages", lambda *_: [])
        mark(assignment, tmp_path / "work", out)
    mark(assignment, tmp_path / "work", out)
    assert "Not met" not in (out / "feedback/ann.html").read_text()

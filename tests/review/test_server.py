"""What the marking page asks of the server. Student 04 has no part 2, which is in a stray file."""

import csv
from base64 import b64encode
from contextlib import contextmanager

import pytest
from support.answers import written
from support.reviewing import gradebook
from support.small_class import ASSIGNMENT, CHECKS, NO_MINUS, RIGHT, assignment_in, mark, marked

from flowdeck.course.assignment import read_assignment
from flowdeck.marking import whole_class
from flowdeck.marking.grade import grades_of
from flowdeck.marking.store import Store
from flowdeck.review.app import make_app
from flowdeck.review.programs import program_text
from flowdeck.review.session import Session
from flowdeck.review.views import level_keys

HOME = "http://127.0.0.1:5000"
MINUS = "fault: It keeps the minus"


class Tab:
    def __init__(self, client):
        self.client = client

    def get(self, name, **query):
        return self.client.get(f"/token/api/{name}", base_url=HOME, query_string=query)

    def post(self, name, **body):
        return self.client.post(f"/token/api/{name}", base_url=HOME, json=body)

    def column(self, name):
        return {own["id"]: own[name] for own in self.get("class").json["students"]}

    def student(self, student):
        return self.get("student", student=student).json

    def decide(self, action, student, **body):
        return self.post(f"decide/{action}", student=student, version=self.column("version")[student], **body)

    def comment(self, student, text, was="", work=None):
        return self.post("comment", student=student, work=work or self.student(student)["work"], was=was, text=text)

    def rule(self, group, students, value, comment=""):
        versions = {student: self.column("version")[student] for student in students}
        return self.post("decide/ruling", group=group, versions=versions, value=value, comment=comment)

    def settle(self, question, label):
        [value] = [choice["value"] for choice in question["choices"] if label in choice["label"]]
        about = {"student": question.get("student", ""), "question": question["id"], "was": question.get("answer", "")}
        return self.post("decide/answer", **about, value=value)


@contextmanager
def opened(folder):
    with Session(Store.open(folder), False, pytest.fail) as session:
        yield Tab(make_app(session, folder, "token", 5000).test_client())


@pytest.fixture
def tab(marks):
    with opened(marks) as tab:
        yield tab


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/token/api/class", {}, 200),
        ("/token/api/class", {"Host": "localhost:5000", "Origin": "http://localhost:5000"}, 200),
        ("/api/class", {}, 403),
        ("/tokén/api/class", {}, 403),
        ("/", {}, 403),
        ("/token/api/class", {"Host": "marks.example:5000"}, 403),
        ("/token/api/class", {"Origin": "http://127.0.0.1:5001"}, 403),
        ("/token/api/class", {"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(first_marked, path, headers, status):
    with opened(first_marked) as tab:
        response = tab.client.get(path, headers={"Host": "127.0.0.1:5000"} | headers)
    assert (response.status_code, "Student 01" in response.text) == (status, status == 200)
    assert "script-src 'self';" in response.headers["Content-Security-Policy"]


def test_accepting_takes_only_clear_cut_proposals_and_can_be_undone(marks):
    with opened(marks) as tab:
        tab.decide("level", "s01", mark=3)
        done = tab.post("decide/clear-cut", versions=tab.column("version")).json
        assert tab.column("mark") == {"s01": "3", "s02": "4", "s03": "", "s04": "", "s05": ""}
        tab.comment("s02", "Typed since")
        tab.post("decide/undo", action=done["action"])
        assert (tab.student("s02")["mark"], tab.student("s02")["comment"]) == ("", "Typed since")
    rows = csv.DictReader((marks / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["mark"] for row in rows] == ["3", "", "", "", ""]


def test_a_second_tab_overwrites_nothing(tab):
    seen = tab.column("version")
    first = tab.decide("level", "s02", mark=3).json
    assert tab.post("decide/level", student="s02", version=seen["s02"], mark=5).status_code == 409
    assert tab.post("decide/ruling", group=MINUS, versions={"s02": seen["s02"]}, value=2, comment="").status_code == 409
    tab.post("decide/clear-cut", versions={"s02": seen["s02"]})
    assert tab.column("mark")["s02"] == "3"
    tab.decide("level", "s02", mark=2)
    assert "Left alone" in tab.post("decide/undo", action=first["action"]).json["message"]
    assert tab.column("mark")["s02"] == "2"
    tab.comment("s02", "One tab's")
    assert tab.comment("s02", "Another's").json["text"] == "One tab's\nAnother's"


@pytest.mark.parametrize("body", [{"mark": 6}, {"mark": 4.5}, {"mark": "4"}, {"mark": True}, {"mark": float("nan")}])
def test_a_mark_off_the_rubric_is_refused(tab, body):
    assert (tab.decide("level", "s01", **body).status_code, tab.column("mark")["s01"]) == (400, "")


def test_a_group_s_level_leaves_each_member_s_other_faults_counting(tab):
    tab.settle(tab.get("overview").json["strays"][0]["question"], "No student")
    members = ["s02", "s03", "s04"]
    assert [own["id"] for own in tab.get("group", group=MINUS).json["members"]] == members
    tab.rule(MINUS, members, 5, "Mind the minus.")
    assert [tab.column("mark")[own] for own in members] == ["5", "", "1"]  # one has a picture, and one lacks a part
    assert {tab.student(own)["comment"] for own in members} == {"Mind the minus."}
    assert tab.student("s01")["reusable"] == ["Mind the minus."]
    [pictured] = [
        own["id"]
        for own in tab.get("groups").json
        if own["needsEyes"] and "s03" in str(tab.get("group", group=own["id"]).json)
    ]
    tab.rule(pictured, ["s03"], 3)
    assert tab.column("mark")["s03"] == "3"
    tab.decide("level", "s02", mark=2)
    tab.rule(MINUS, ["s02"], 4, "Mind the minus.")
    assert (tab.column("mark")["s02"], tab.student("s02")["comment"]) == ("2", "Mind the minus.")


def test_the_marker_is_told_of_a_comment_that_a_higher_mark_may_not_fit(tab):
    tab.rule(MINUS, ["s02"], 3, "Mind the minus.")
    told = ["Mind the minus." in tab.decide("level", "s02", mark=mark).json["warning"] for mark in (2, 4, 4, 5)]
    assert told == [False, True, False, True]
    assert tab.decide("level", "s01", mark=5).json["warning"] == ""
    tab.decide("level", "s01", mark=None)
    tab.comment("s01", "Mind the minus.")
    assert "Student 01" in tab.post("decide/clear-cut", versions=tab.column("version")).json["warning"]


@pytest.mark.some(0)
def test_a_group_lets_off_no_fault_that_kept_other_checks_from_being_tried(tmp_path):
    marked(tmp_path, {1: {"part1.py": RIGHT + "print(", "part2.py": RIGHT}})
    with opened(tmp_path / "marks") as tab:
        tab.rule("fault: Python can read it", ["s01"], 5)
        assert tab.column("mark") == {"s01": "2"}


def test_points_are_added_up_and_a_group_can_lose_more(marks_by_points):
    with opened(marks_by_points) as tab:
        assert tab.decide("points", "s01", points=[8, 2.5]).status_code == 400
        tab.decide("points", "s01", points=[8, 1.5])
        assert tab.column("mark") == {"s01": "9.5", "s02": ""}
        tab.rule("doubt: To judge: The names are well chosen", ["s01"], 1)
        assert tab.column("mark")["s01"] == "8.5"
        tab.decide("points", "s01", points=[7, 1.5])
        assert tab.column("mark")["s01"] == "7.5"
        tab.decide("points", "s01", points=[7, 1.125])
        assert tab.column("mark")["s01"] == "7.13"
        assert tab.post("total", student="s01", points=[7, 1.125]).json["total"] == tab.student("s01")["total"] == 7.13


def test_a_ruling_that_lapses_with_its_check_s_name_is_shown_and_changes_no_mark(tmp_path):
    marked(tmp_path, {own: {"part1.py": NO_MINUS, "part2.py": RIGHT} for own in (1, 2, 3)})
    with opened(tmp_path / "marks") as tab:
        tab.rule(MINUS, ["s01", "s02"], 3)
        tab.rule(MINUS, ["s03"], 4)
        renamed = assignment_in(tmp_path / "later", checks=CHECKS.replace("keeps the minus", "keeps the sign"))
        mark(renamed, tmp_path / "download.zip", tmp_path / "marks")
        assert tab.column("state") == {"s01": "changed", "s02": "changed", "s03": "marked"}  # 4 is proposed anyway
        assert tab.column("proposal")["s01"] == "at most 4"
        assert "you gave 3 for “It keeps the minus”" in tab.student("s01")["evidence"][0]["text"]  # before the fault
        tab.rule("fault: It keeps the sign", ["s01"], 3)
        tab.decide("level", "s02", mark=2)
        assert set(tab.column("state").values()) == {"marked"}
        assert (tab.column("mark")["s01"], tab.column("proposal")["s02"]) == ("3", "4")


def test_a_missing_program_is_not_called_source(tmp_path):
    assignment_in(tmp_path)
    (path := tmp_path / "twice/assignment.toml").write_text(ASSIGNMENT.replace('kind = "source"', 'kind = "program"'))
    assignment = read_assignment(path)
    mark(assignment, written(tmp_path / "class", {"ann/part1.py": RIGHT, "bo/part1.py": ""}), tmp_path / "marks")
    with opened(tmp_path / "marks") as tab:
        assert [form["title"].split()[-1] for form in tab.student("ann")["forms"]] == ["source", "program"]
    assert "Program: missing" in (tmp_path / "marks/feedback/ann.html").read_text("utf-8")


def test_settling_marks_again_those_concerned_with_no_download_or_course(tab):
    assert [tab.column("proposal")[own] for own in ("s04", "s05")] == ["at most 4", "at most 5"]
    [stray] = tab.get("overview").json["strays"]
    assert "# late" in tab.get("file", student="", file=stray["file"]["id"]).text
    assert "1 student again" in tab.settle(stray["question"], "Student 04").json["message"]  # the one whom it names
    assert tab.settle(stray["question"], "Student 01").status_code == 409
    [question] = [own for own in tab.student("s05")["questions"] if own["kind"] == "which file"]
    tab.settle(question, "final")
    assert [tab.column("proposal")[own] for own in ("s04", "s05")] == ["4", "4"]


@pytest.mark.some(0)
def test_the_class_view_has_the_spread_and_both_sides_of_a_pair(tmp_path):
    long = RIGHT + "".join(f"if n > {n}00:\n    print('Over {n}00')\n" for n in range(1, 8))
    renamed = long.replace("n = ", "m = ").replace("n * ", "m * ").replace("if n", "if m")
    marked(tmp_path, {1: {"part1.py": long}, 2: {"part1.py": renamed}, 3: {"part1.py": RIGHT, "part2.py": RIGHT}})
    with opened(tmp_path / "marks") as tab:
        tab.decide("level", "s01", mark=3)
        overview = tab.get("overview").json
        [[pair]] = overview["rings"]
        texts = [tab.post("program", student=side["id"], **side["place"]).json["text"] for side in pair["sides"]]
    spread = [(band["marked"], band["proposed"]) for band in overview["spread"]]
    assert (texts, spread) == ([long, renamed], [(0, 1), (0, 0), (1, 0), (0, 0), (0, 1), (0, 0)])


def test_pseudocode_is_compared_as_it_was_written(tmp_path):
    flat = "input n\nif n > 0 then\ndisplay n * 2\nend if"
    [record] = marked(tmp_path, {1: {"part1.txt": flat}}).records
    [form] = [own for own in record.row.result.parts[0].forms if own.results]
    assert program_text(assignment_in(tmp_path), record.student, form) == flat


def test_a_digit_is_the_key_only_of_the_mark_that_it_spells():
    assert level_keys([10, 8, 7.5, 5.0, 0]) == ["T", "8", "Q", "5", "0"]
    assert level_keys([100, 85, 70]) == ["T", "Q", "W"] and level_keys([5, 4]) == ["5", "4"]


def test_a_lost_copy_is_named_and_marks_no_one_down(tab, marks):
    for copy in (marks / "copies/work").iterdir():
        copy.unlink()
    [file, *_] = tab.student("s01")["files"]
    assert "lost its copy of part1.py" in tab.get("preview", student="s01", file=file["id"]).json["message"]
    assert (
        "lost its copy" in tab.settle(tab.get("overview").json["strays"][0]["question"], "Student 04").json["message"]
    )
    assert tab.column("proposal")["s04"] == "at most 4"


@pytest.mark.some(0)
def test_the_gradebook_counts_late_work_that_a_stopped_mark_had_not_checked(tab, tmp_path, monkeypatch):
    tab.decide("level", "s01", mark=5)
    with monkeypatch.context() as stopped:
        stopped.setattr(whole_class, "_mark_outdated", lambda *_, **__: [])
        marked(tmp_path, {1: {"part1.py": RIGHT}})
    choices = {"column": "", "accept_proposed": False, "overwrite": False, "matches": {}}
    assert (
        "Filled in 0 marks" in tab.post("gradebook", data=b64encode(gradebook([1])).decode(), **choices).json["summary"]
    )


def test_what_needs_eyes_counts_again_when_the_lowest_fault_is_let_off(tmp_path):
    marked(tmp_path, {2: {"part1.py": "import cards\n"}})
    with opened(tmp_path / "marks") as tab:
        assert tab.column("proposal")["s02"] == "1"
        tab.rule("fault: The source is missing", ["s02"], 5)
        assert (tab.column("proposal")["s02"], tab.column("mark")["s02"]) == ("at most 5", "")


def test_a_group_has_each_student_once_and_a_failed_check_reads_as_a_fault(tmp_path):
    unplaced = {"part1.py": NO_MINUS, "part2.py": RIGHT, "a.py": "print(1)", "b.py": "print(2)"}
    twice = {"part1.py": NO_MINUS, "part2.py": "print(1)"}  # as a slip in one part, and with all else in the other
    marked(tmp_path, {1: unplaced, 2: twice})
    with opened(tmp_path / "marks") as tab:
        sizes = {own["title"]: own["size"] for own in tab.get("groups").json}
        assert (sizes["A question to settle"], sizes["Fails “It keeps the minus”"]) == (1, 2)
        assert tab.get("overview").json["faults"][0]["title"] == "Fails “It keeps the minus”"
        [member] = tab.get("group", group="doubt: A question to settle").json["members"]
        assert member["evidence"] == "Which part is a.py? Which part is b.py?"


def test_a_comment_on_earlier_files_goes_out_only_if_it_is_kept(tab, marks):
    def told():
        grades = grades_of(store.assignment, store.records("s02"))
        return [(grade.mark, grade.comment, grade.old_comment) for grade in grades][0]

    def change_files(work):
        with store.transaction() as database:
            database.execute("UPDATE results SET work = ? WHERE id = 's02'", [work])

    store, first = Store.open(marks), tab.student("s02")["work"]
    tab.comment("s02", "No minus")  # with no mark yet
    change_files("second")
    tab.comment("s02", "No minus here", was="No minus", work=first)  # from a page that has not seen the change
    tab.decide("level", "s02", mark=None)
    tab.decide("level", "s02", mark=5)
    assert told() == (5, "", "No minus here")
    tab.comment("s02", "Better")
    kept = tab.decide("old-comment", "s02").json["action"]
    assert told() == (5, "Better\nNo minus here", "")
    tab.post("decide/undo", action=kept)
    assert told() == (5, "Better", "No minus here")
    change_files("third")
    tab.rule(MINUS, ["s02"], 3, "Still")
    assert tab.student("s02")["comment"] == "Still" and told()[2] == "No minus here\nBetter"

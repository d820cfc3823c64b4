"""Whose a file is, and which part, going by names alone."""

import pytest
from support.answers import written, zipped

from flowdeck.algorithm.errors import FlowdeckError, Problems
from flowdeck.course.catalog import find_assignment
from flowdeck.course.part_names import PartNames
from flowdeck.intake import uploads
from flowdeck.marking.roster import read_roster

NAMES = PartNames(find_assignment("card-sums"))
DATE, LATER = "2026-09-14-21-05-33", "2026-09-15-08-00-01"


@pytest.mark.parametrize(
    ("path", "part"),
    [
        ("part1.py", 1),
        ("p2.txt", 2),
        ("Part_3.docx", 3),
        ("part two.txt", 2),
        ("PartThree.txt", 3),
        ("partone.py", 1),
        ("cardspart2.py", 2),
        ("Part II.txt", 2),
        ("part-c.py", 3),
        ("pt3.py", 3),
        ("Program1_Part2.py", 2),
        ("hw1p3.py", 3),
        ("part1 (2).py", 1),
        ("part1-1.py", 1),
        ("part02.py", 2),
        ("Part 2/main.py", 2),
        ("parts 1 and 2.zip/part2.py", 2),
        ("Part 2/part3.py", 3),
        ("parts 1 and 2.txt", None),
        ("part1_part2.txt", None),
        ("Blackjack Part 1-3.pdf", None),
        ("Part 1, 2 and 3.txt", None),
        ("Part I, II.txt", None),
        ("part1_v2.txt", 1),
        ("part 2 of 3.txt", 2),
        ("part1b.py", 1),
        ("part4.py", None),
        ("part12.py", None),
        ("lab1.py", None),
        ("loop2.py", None),
        ("party.py", None),
    ],
)
def test_the_part_that_a_name_gives(path, part):
    assert NAMES.part_of(path.split("/")) == part


@pytest.mark.parametrize(
    ("path", "parts"),
    [
        ("part2.pdf", {2}),
        ("Part 2/scan.png", {2}),
        ("Part 1 & 2.pdf", {1, 2}),
        ("Blackjack Part 1-3.pdf", {1, 2, 3}),
        ("Part 1 to Part 3.pdf", {1, 2, 3}),
        ("part123.pdf", {1, 2, 3}),
        ("part 1 and the rest.pdf", {1, 2, 3}),
        ("Program 1.pdf", {1, 2, 3}),
        ("part7.pdf", {1, 2, 3}),
    ],
)
def test_the_parts_that_a_file_could_hold(path, parts):
    assert NAMES.could_hold(path.split("/")) == parts


def test_a_program_may_be_named_by_a_word_of_its_own():
    names = PartNames(find_assignment("chicken-foot"))
    assert [names.part_of(["chicken_foot", name]) for name in ("deal.py", "main.py", "program2.py")] == [1, None, 2]


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def roster(request, tmp_path):
    def read(files):
        files = files if isinstance(files, dict) else dict.fromkeys(files, "x")
        if request.param == "folder":
            source = written(tmp_path / "class", files)
        else:
            wrapper = "class/" * (request.param == "wrapped zip")
            source = tmp_path / "class.zip"
            source.write_bytes(zipped({wrapper + name: data for name, data in files.items()}))
        return read_roster(source, tmp_path / "out", NAMES)

    return read


def files_of(roster):
    return {s.id: sorted("/".join(sent.upload.parts) for sent in s.files) for s in roster.students}


def receipt(name, user, typed="", comment=""):
    return (
        f"Name: {name} ({user})\r\nAssignment: Lab_1\r\n\r\nSubmission Field:\r\n"
        f"{typed or 'There is no student submission text data for this assignment.'}\r\n\r\n"
        f"Comments:\r\n{comment or 'There are no student comments for this assignment.'}\r\n\r\nFiles:\r\n"
    )


def test_blackboard(roster):
    found = roster(
        {
            f"Lab_1_a_lee_attempt_{DATE}.txt": receipt("Ann Lée", "a_lee", comment="Sorry,\r\nlate"),
            f"Lab_1_a_lee_attempt_{DATE}_part_1.txt": "x",
            f"Lab_1_a_lee_attempt_{LATER}_part_2.txt": "x",
            f"Lab_1_a_roy_attempt_{DATE}_cards.py": "x",
            f"Lab_1_a_wu_attempt_{DATE}.txt": receipt("Al Wu", "a_wu", typed="Display 1"),
            "labels.tsv": "x",
        }
    )
    assert files_of(found) == {
        "a_lee": ["part_1.txt", "part_2.txt"],
        "a_roy": ["cards.py"],
        "a_wu": ["submission field.txt"],
    }
    _, wu, lee = found.students
    assert (lee.name, lee.attempts, lee.comments) == ("Ann Lée", [DATE, LATER], ["Sorry, late"])
    assert (wu.comments, found.strays) == ([], ["labels.tsv"])


def test_blackboard_without_receipts(roster):
    found = roster([f"Lab_1_{user}_attempt_{DATE}_p1.py" for user in ("ann_lee", "bo_lee")])
    assert files_of(found) == {"ann_lee": ["p1.py"], "bo_lee": ["p1.py"]}


def test_files_that_only_a_receipt_names(roster):
    def listing(*names):
        return "".join(f"\tOriginal filename: my {name}\r\n\tFilename: {name}\r\n\r\n" for name in names)

    receipts = {
        f"Lab_ann_attempt_{DATE}.txt": receipt("Ann", "ann")
        + listing("a1.py", "a2.py", "a3.zip", "both.py", "lost.py"),
        f"Lab_bo_attempt_{DATE}.txt": receipt("Bo", "bo", comment="Filename: a1.py") + listing("b1.py", "both.py"),
    }
    found = roster(receipts | dict.fromkeys(["a1.py", "a2.py", "a3.zip", "b1.py", "both.py"], "x"))
    assert files_of(found) == {"ann": ["my a1.py", "my a2.py", "my a3.zip"], "bo": ["my b1.py"]}
    assert found.strays == ["both.py"]


def test_brightspace(roster):
    early, late = (f"4711-902 - Ann Lee-Ng - Oct 10, 2025 {time}" for time in ("1222 AM", "905 PM"))
    flat, foreign = "35-902 - Bo Wu- 9 October, 2025 2359 - p2 - final.py", "36-902 - Cy Li - 9 okt 2025 1{}00/p1.py"
    found = roster([f"{late}/p1.py", f"{early}/src/p1.py", flat, foreign.format(1), foreign.format(2), "index.html"])
    assert files_of(found) == {"4711": ["p1.py", "src/p1.py"], "35": ["p2 - final.py"], "36": ["p1.py", "p1.py"]}
    ann, bo, cy = found.students
    assert (ann.name, ann.folder, ann.platform, found.strays) == ("Ann Lee-Ng", late, "Brightspace", [])
    assert [ann.attempts, bo.attempts, cy.attempts] == [
        ["2025-10-10-00-22", "2025-10-10-21-05"],
        ["2025-10-09-23-59"],
        [],
    ]


def test_canvas_quiz_uploads(roster):
    found = roster(
        ["leeann101_question_77_9001_part_1.py", "leeann101_question_78_9002_p2.py", "wual7_question_77_9_a.py"]
    )
    assert files_of(found) == {"101": ["p2.py", "part_1.py"], "7": ["a.py"]}
    assert [(student.name, student.platform) for student in found.students] == [
        ("leeann", "Canvas"),
        ("wual", "Canvas"),
    ]


def test_canvas(roster):
    found = roster(
        [
            "leeann_101_9001_part_1_2.py",
            "leeann_101_9002_helper-1.py",
            "leeann_101_9003_part-3.py",
            "leeann_LATE_102_9004_cards-1.py",
            "leeann_LATE_102_9005_cards-2.py",
            "wual_103_text.html",
            "LATE_anon_x7Yq2_9006_p1.py",
        ]
    )
    assert files_of(found) == {
        "101": ["helper.py", "part-3.py", "part_1_2.py"],
        "102": ["cards-1.py", "cards-2.py"],
        "103": ["text.html"],
        "x7Yq2": ["p1.py"],
    }
    facts = [(student.name, student.is_late) for student in found.students]
    assert facts == [("leeann", False), ("leeann", True), ("wual", False), ("", True)]


def test_names_that_only_look_like_canvass(roster):
    assert len(roster(["ann_2026_09_part1.py", "bo_2026_09_part1.py"]).students) == 2


def test_moodle(roster):
    found = roster(
        [
            "Zoë Ng_11_assignsubmission_file_/sub/p1.py",
            "Zoë Ng_11_assignsubmission_onlinetext_/onlinetext.html",
            "Zoë Ng_12_assignsubmission_file/p2.py",
            "Al Wu_13_assignsubmission_file_p_3.py",
        ]
    )
    assert files_of(found) == {"11": ["onlinetext.html", "sub/p1.py"], "12": ["p2.py"], "13": ["p_3.py"]}
    assert [student.name for student in found.students] == ["Al Wu", "Zoë Ng", "Zoë Ng"]


def test_a_folder_or_zip_for_each_student(roster):
    clutter = ["__MACOSX/ann/._a.py", "ann/.DS_Store", "ann/venv/lib/x.py", "ann/~$art1.docx"]
    found = roster(["ann/a_1_2_b.py", "bo/src/p1.py", "cy.zip", "di_part1.py", "solution.py", *clutter])
    assert files_of(found) == {"ann": ["a_1_2_b.py"], "bo": ["src/p1.py"], "cy": ["cy.zip"], "di": ["di_part1.py"]}
    assert found.strays == ["solution.py"]


def test_loose_files_named_for_their_students(roster):
    found = roster(["s01_part3.py", "s01_Part1_flowchart.pdf", "Ann-Lee p2.txt", "labels.tsv"])
    assert files_of(found) == {"s01": ["s01_Part1_flowchart.pdf", "s01_part3.py"], "Ann-Lee": ["Ann-Lee p2.txt"]}


@pytest.mark.parametrize("files", [["part1.py", "part2-pseudocode.txt"], ["Part 1/main.py", "Part 2/main.py"]])
def test_one_students_folder_is_one_student(roster, files):
    assert [len(student.files) for student in roster(files).students] == [2]


@pytest.mark.some(6)
@pytest.mark.parametrize(
    "files",
    [
        ["game.py", "cards.py"],
        ["part1.py", "part2.py", "cards.py"],
        {"play.py": "import os, deck", "deck.py": "from hand import total", "hand.py": "", "README.txt": ""},
        {"play.py": "from deck.deal import hand", "deck/deal.py": ""},
        {"al/play.cpp": '#include "deck.h"', "al/deck.h": "", "al/deck.cpp": '#include "deck.h"'},
        ["ann/cards.py", "ann/dice.py"],
    ],
)
def test_files_that_use_each_other_or_are_named_for_the_work_are_one_students(roster, files):
    found = roster(files)
    assert ([len(student.files) for student in found.students], found.strays) == ([len(files)], [])


def test_loose_files_are_students_whatever_their_names_also_mean(roster):
    found = roster({"ann.py": "import os", "os.py": "", "cards.py": "", "bo.py": ""})
    assert list(files_of(found)) == ["ann", "bo", "cards", "os"]


ANN_AND_BO = {"ann/p1.py": "x", "bo/p1.py": "x"}


@pytest.mark.parametrize(
    "files",
    [
        ["SectionA/ann/part1.py", "SectionA/bo/part1.py", "SectionB/cy/a.py", "SectionB/di/b.py"],
        ["ann/part1.py", "bo/part1.py", "late/cy/part1.py", "late/di/part2.py"],
        ["ann/part1.py", "bo/part1.py", "cy/part1.py", "Late work/di.py"],
        ["CS101 Tue/ann_part1.py", "CS101 Tue/bo_part1.py", "lab 2/late/cy.zip", "lab 2/di/src/main.py"],
        {"Section 1.zip": zipped(ANN_AND_BO), "Section 2.zip": zipped({"cy/p1.py": "x", "di.zip": zipped({"a": ""})})},
        [f"Part {part}/{who}/main.py" for part in (1, 2) for who in ("ann", "bo", "cy", "di")],
        [f"{who}_part{part}/main.py" for part in (1, 2) for who in ("ann", "bo", "cy", "di")],
        ["ann_part1.py", "Ann_part2_final.py", "bo_part1.py", "bo_part1 (1).py", "cy p1.py", "di_part3_v2.py"],
        ["section Dr Patel/ann.py", "section Dr Patel/bo.py", "1 day late/cy/a.py", "emailed/di part2.py"],
        [f"ann/{name}/main.py" for name in ("numbers", "picture cards", "aces")] + ["bo/a.py", "cy/a.py", "di/a.py"],
        [f"ann/source/repos/PythonApplication{n}/a.py" for n in (1, 2)] + ["bo/a.py", "cy/a.py", "di/a.py"],
        ["ann/old/part1.py", "ann/final/part1.py", "bo/1/a.py", "bo/2/a.py", "cy/src/a.py", "cy/docs/a.pdf", "di/a.py"],
        ["ann/main.py", "ann/game/a.py", "ann/deck/b.py", "bo/venv/part1.py", "cy/cy_p1.py", "cy/p1.py", "di/a.py"],
    ],
)
def test_students_are_found_whatever_folders_they_are_in(roster, files):
    found = roster(files)
    assert ([student.id.lower() for student in found.students], found.strays) == (["ann", "bo", "cy", "di"], [])


def test_a_folder_added_to_a_download_by_hand_is_a_students(roster):
    found = roster(["Al Wu_13_assignsubmission_file/p1.py", "Pat Poe/p2.py"])
    assert files_of(found) == {"13": ["p1.py"], "Pat Poe": ["p2.py"]}


def test_a_download_for_each_section(roster):
    found = roster(["Red/ann_1_5_p1.py", "Red/bo_2_6_p1.py", "Blue/ann_3_7_p1.py", "Blue/di_4_8_p1.py"])
    assert files_of(found) == {user: ["p1.py"] for user in "1234"}


@pytest.mark.parametrize(
    ("files", "named"),
    [
        (["Red/ann/part1.py", "Red/bo/part2.py", "cy/part1.py"], "Red has ann, bo"),
        (["Red/ann_part1.py", "Red/bo_part1.py", "cy/part1.py"], "Red has ann_part1.py, bo_part1.py"),
        (["Red/work/1001/a.py", "Red/work/1002/a.py", "cy/part1.py"], "Red has work/1001, work/1002"),
        (["ann/part1.py", "ann/bo/part1.py", "cy/part1.py"], "ann has bo, part1.py"),
        (["late/ann.py", "late/bo.py", "cy/part1.py"], "late has ann.py, bo.py"),
        ({"Red.zip": zipped(ANN_AND_BO), "cy/p1.py": "x"}, "Red has Red.zip/ann, Red.zip/bo"),
        (["ann/part1.py", "bo/part1.py", "late/ann/part2.py"], "late/ann and ann may be the same"),
        (["Red/Wei Zhang part1.py", "Red/Zoe Hart part2.py", "cy/a.py"], "Red has Wei Zhang part1.py, Zoe"),
        (["Red/tbrooks_cardsums.py", "Red/mhughes_cardsums.py", "cy/a.py"], "Red has mhughes_cardsums.py, t"),
        (["Red/20231001.py", "Red/20231002.py", "cy/a.py"], "Red has 20231001.py, 2"),
        (["Red/Emma Jones.py", "Red/Noah Brown.py", "cy/a.py"], "Red has Emma Jones.py, Noah"),
        (["Red/Part 1/tom.py", "Red/Part 1/sue.py", "cy/a.py"], "Red has Part 1/sue.py, Part 1/tom.py"),
        (["Ada King/part1.py", "resubmissions/King, Ada/part2.py"], "may be the same"),
        (["HW3 Leo Marsh part 1.py", "LeoMarsh_part2.py"], "may be the same"),
        (["Al Wu_13_assignsubmission_file/p1.py", "Al Wu/p2.py"], "may be the same"),
        (["cards.py", "dice.py"], "may not each be a student's"),
        ({"ann.py": "import deck", "bo.py": "import deck", "deck.py": ""}, "ann.py, bo.py, deck.py, which may not"),
        (["ann/part1.py", "ann (2)/part2.py"], "may be the same"),
        (["ann_part1_sums.py", "ann_part2_faces.py", "bo_part1.py"], "ann_part1_sums.py and ann_part2_faces.py"),
    ],
)
def test_folders_that_leave_a_doubt_are_named(roster, files, named):
    with pytest.raises(Problems) as refusal:
        roster(files)
    assert named in refusal.value.errors[0].message


def test_a_stray_file_may_be_the_part_of_anyone_that_it_does_not_rule_out(roster):
    found = roster(["ann/p1.py", "bo/p1.py", "part2.pdf", "ann and cy.pdf", "di.py"])
    assert [student.parts_in_strays for student in found.students] == [[1, 2, 3], [2]]


def test_a_folder_that_holds_only_the_download(tmp_path):
    written(tmp_path, {"all.zip": zipped({"ann_1_5_p1.py": "x", "bo_2_6_p1.py": "x"})})
    assert files_of(read_roster(tmp_path, tmp_path / "out", NAMES)) == {"1": ["p1.py"], "2": ["p1.py"]}


def test_names_in_utf8_that_the_zip_does_not_declare(tmp_path):
    written(tmp_path, {"all.zip": zipped({"Zo@@/p1.py": "x", "Al/p1.py": "x"}).replace(b"Zo@@", "Zoë".encode())})
    assert set(files_of(read_roster(tmp_path / "all.zip", tmp_path / "out", NAMES))) == {"Zoë", "Al"}


def test_too_many_files(roster, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    with pytest.raises(FlowdeckError, match="too many files"):
        roster(["a/p1.py", "b/p1.py", "c/p1.py"])

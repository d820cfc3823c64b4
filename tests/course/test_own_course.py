"""A course is a folder: its names, its mistakes, and its two editions."""

import re
import shutil
from pathlib import Path

import pdfplumber
import pytest
from support.courses import edit, new_course
from support.leaks import leaks, squeezed
from support.running import flowdeck

from flowdeck.course.catalog import Course
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.package import package_files

PARKING_LINE, TABLE_LINE = squeezed("Set fee = hours * HOURLY_RATE"), squeezed("For row = 1 To lastRow")


@pytest.fixture
def course(tmp_path):
    return new_course(tmp_path / "cs101")


@pytest.fixture
def with_card_sums(course):
    shutil.copy(Path(__file__).parent / "format1/course.toml", course)
    return course


def pages(course, *options):
    result = flowdeck("site", "--pages-only", *options, cwd=course)
    return result, course / "build" / ("student" if options else "full") / "docs"


def test_new_replaces_nothing(course):
    (course / "course.toml").write_text('name = "Mine"')
    result = flowdeck("new", course)
    assert result.returncode == 1 and "is there already" in result.stderr
    assert (course / "course.toml").read_text() == 'name = "Mine"'


def test_below_the_folder_commands_use_the_course_and_elsewhere_the_built_in_one(course):
    assert "Fee: 20" in flowdeck("run", "fee", stdin="7\n", cwd=course / "assignments/parking").stdout
    assert "card-sums" not in flowdeck("list", cwd=course).stdout
    assert "card-sums" in flowdeck("list", cwd=course.parent).stdout


def test_a_name_that_two_assignments_have_needs_its_assignment(with_card_sums):
    unclear = flowdeck("run", "part1", cwd=with_card_sums)
    assert unclear.returncode == 1 and "card-sums/part1 or times-table/part1" in unclear.stderr
    assert "3 x 2 = 6" in flowdeck("run", "times-table/part1", stdin="2\n", cwd=with_card_sums).stdout
    assert "Sum: 5" in flowdeck("run", "part3", stdin="2\n3\n0\n0\n", cwd=with_card_sums).stdout


def test_a_hand_in_has_the_courses_name_and_paper(with_card_sums):
    flowdeck("submit", "times-table", "--out", "out", cwd=with_card_sums)
    with pdfplumber.open(with_card_sums / "out/part2-flowchart.pdf") as pdf:
        assert round(pdf.pages[0].height) == 842
        assert "CS 101" in pdf.pages[0].extract_text() and "Times table, part2" in pdf.pages[0].extract_text()


def test_the_class_notation_reaches_mark_and_the_students_copy(with_card_sums):
    course = with_card_sums
    (course / "in").mkdir()
    answer = 'two ← [2, 0, 9]\nINPUT a\nINPUT b\nOUTPUT "Sum: ", (a + b) * two[1] DIV 2\n'
    (course / "in/ann_part1.txt").write_text(answer, "utf-8")
    unsure = flowdeck("check", "in/ann_part1.txt", "--against", "card-sums/part1", cwd=course).stdout
    assert "counted from 0, or from 1" in unsure and not re.search(r"(?im)^\W*not met", unsure)
    edit(course / "course.toml", "format = 1", 'format = 1\nnotation = "cambridge"')
    edit(course / "course.toml", "CS 101", "CS\u00a0101")
    assert flowdeck("run", "in/ann_part1.txt", stdin="2\n3\n", cwd=course).stdout.endswith("Sum: 5\n")
    flowdeck("mark", "card-sums", "in", "--out", "marks", cwd=course)
    pages = "".join(page.read_text("utf-8") for page in (course / "marks").rglob("*.html"))
    assert "read as Cambridge" in pages and "counted from 0" not in pages
    packaged = package_files(Edition(Course(course / "course.toml"), True))
    assert b'notation = "cambridge"' in packaged["flowdeck/solutions/built_in_course.toml"]


def test_diagrams_are_kept_by_assignment_and_found_stale(course):
    assert flowdeck("diagrams", cwd=course).returncode == flowdeck("verify", cwd=course).returncode == 0
    edit(course / "assignments/parking/fee.pseudo", "How many hours?", "Hours?")
    assert "diagrams/parking/fee/main.dot is stale" in flowdeck("verify", "parking", cwd=course).stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("assignment.toml", "source =", "sorce =", "assignment.toml:6: `programs[1].sorce`"),
        ("fee.pseudo", "Set fee = hours", "Set fee = huors", "fee.pseudo:8:"),
        ("fee.pseudo", "DAILY_LIMIT = 20", "DAILY_LIMIT = 25", "parking/fee fails “A long stay”"),
        ("pages/index.md", "parking/contents", "parking/contnets", "index.md:5: there is nothing to include"),
    ],
)
@pytest.mark.some(0)
def test_a_mistake_in_one_assignment_leaves_the_others(course, file, old, new, message):
    edit(course / "assignments/parking" / file, old, new)
    assert flowdeck("verify", "times-table", cwd=course).returncode == 0
    result, docs = pages(course, "--student")
    assert result.returncode == 1 and message in result.stderr
    assert (docs / "assignments/times-table/index.md").exists() and not (docs / "assignments/parking/index.md").exists()


def test_a_public_page_cannot_include_another_assignments_solution(course):
    edit(course / "course.toml", "released = []", 'released = ["parking"]')
    edit(course / "assignments/parking/pages/index.md", "assignment/parking/contents", "program/part1/hierarchy")
    result, _ = pages(course, "--student")
    assert result.returncode == 1 and "index.md:5: a public page may not" in result.stderr


@pytest.mark.some(0)
def test_solutions_are_released_one_at_a_time_and_taken_back(course):
    folder = course / "assignments/times_table/pages"
    (folder / "shown.png").write_text("a picture")
    (folder / "answer.png").write_text("For row = 1 To lastRow")
    edit(folder / "index.md", "# Times table\n", "# Times table\n\n![](shown.png) [The answer](part2.md)\n")
    edit(course / "course.toml", "released = []", 'released = ["parking"]')
    result, docs = pages(course, "--student")
    assert result.stderr == "" and leaks(docs.parent, {PARKING_LINE, TABLE_LINE}).keys() == {PARKING_LINE}
    assert (docs / "assignments/times-table/shown.png").exists()
    assert "![](shown.png) The answer\n" in (docs / "assignments/times-table/index.md").read_text()
    edit(course / "course.toml", '["parking"]', "[]")
    pages(course, "--student")
    assert leaks(docs.parent, {PARKING_LINE, TABLE_LINE}) == {}


def test_the_site_goes_by_the_courses_name_which_stays_text(built_course):
    home = (built_course / "site-student/index.html").read_text("utf-8")
    assert "<u>" not in home and "<em>x" not in home and "<title>R&amp;D &lt;u&gt;" in home
    assert "<strong>Mondays</strong>" in home


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "needs a newer flowdeck"),
        ('paper = "letter"', 'paper = "A5"', "course.toml:8: `paper` should be one of letter, a4"),
        ('notation = ""', 'notation = "aqua"', "`notation` should be one of textbook"),
        ("include = []", 'include = ["cards"]', "names `cards`, which is not one of"),
        ("released = []", 'released = ["parkng"]', "did you mean `parking`?"),
    ],
)
def test_a_mistake_in_course_toml_is_named(course, old, new, message):
    edit(course / "course.toml", old, new)
    result = flowdeck("list", cwd=course)
    assert result.returncode == 1 and message in result.stderr


@pytest.mark.parametrize(("name", "message"), [("check.toml", "must be called checks.toml"), ("checks.toml", ":1: ")])
def test_list_reports_a_mistake_in_the_checks(course, name, message):
    (course / "assignments/parking" / name).write_text("checks = 3")
    result = flowdeck("list", cwd=course)
    assert result.returncode == 1 and message in result.stderr and "times-table" in result.stdout

"""flowdeck replaces or removes only what it wrote, and nobody has changed since."""

import io
import os
import shutil
import zipfile

import pytest
from support.answers import NO_ASTERISK, PARTS, PSEUDOCODE, written
from support.courses import edit, new_course
from support.running import flowdeck

from flowdeck.saving import RECORD, OutputFolder, clean

WRITES_A_FILE = 'with open("log.txt", "w") as log:\n    log.write("one")\n'
WORK = {"a.txt": PSEUDOCODE, "log.py": WRITES_A_FILE, **{f"class/ann/{name}": text for name, text in PARTS.items()}}
OWN = " ".join(f"--from class/ann/{name}" for name in PARTS)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(words, cwd):
    result = flowdeck(*words.split(), cwd=cwd)
    assert result.returncode == 0, result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("chart a.txt --out", "main.svg"),
        ("pseudocode a.txt --out", "a-pseudocode.txt"),
        ("python a.txt --out", "a-python.py"),
        ("check class/ann/part1.py --against part1 --out", "part1-check.html"),
        ("run log.py --as pseudocode --save-files", "log.txt"),
        ("mark card-sums class --out", "marks.csv"),
        ("mark card-sums class --out", "feedback/ann.html"),
    ],
)
@pytest.mark.some(3)
def test_a_changed_file_is_kept_and_named(tmp_path, command, name):
    out = written(tmp_path, WORK) / "out"
    run(f"{command} out", tmp_path)
    first = contents(out)
    written(out, {name: first[name] + b"Well done"})
    said = run(f"{command} out", tmp_path)
    copy = name.replace(".", ".kept-1.")
    assert contents(out) == first | {copy: first[name] + b"Well done"} and f"kept as out/{copy}" in said


def test_its_own_files_are_replaced_with_no_litter_even_after_a_move(tmp_path):
    run("mark card-sums class --out out", written(tmp_path, WORK))
    before = contents((tmp_path / "out").rename(tmp_path / "moved"))
    run("mark card-sums class --out moved", written(tmp_path, {"class/ann/part1.py": NO_ASTERISK}))
    after = contents(tmp_path / "moved")
    new = [name for name in after.keys() ^ before.keys() if not name.startswith("copies/work/")]
    assert not new and after["marks.csv"] != before["marks.csv"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (f"submit card-sums {OWN}", "submit card-sums"),
        ("worksheet part1 --kind mistake --seed 1", "worksheet part1 --kind mistake --seed 2"),
        ("chart a.txt", "chart log.py"),
    ],
)
@pytest.mark.some(1)
def test_what_was_made_from_something_else_is_kept_once(tmp_path, first, second):
    run(f"{first} --out out", written(tmp_path, WORK))
    made = contents(tmp_path / "out")
    for command in (second, first, second):
        run(f"{command} --out out", tmp_path)
    now = contents(tmp_path / "out")
    assert all(now[name.replace(".", ".kept-1.")] == data != now[name] for name, data in made.items())
    assert not any(".kept-3" in name or (".kept-2" in name and "submit" in first) for name in now)


def test_a_word_file_that_differs_only_in_its_dates_is_not_kept(tmp_path):
    def word_file(year, text):
        saved = io.BytesIO()
        with zipfile.ZipFile(saved, "w") as archive:
            archive.writestr(zipfile.ZipInfo("word/document.xml", (year, 1, 1, 0, 0, 0)), text)
        return saved.getvalue()

    written(tmp_path, {"same.docx": word_file(2020, "a"), "other.docx": word_file(2020, "b")})
    OutputFolder(tmp_path).write(dict.fromkeys(["same.docx", "other.docx"], word_file(2021, "a")))
    assert contents(tmp_path).keys() == {"same.docx", "other.docx", "other.kept-1.docx"}


def test_a_kept_chart_is_no_part_of_its_folders_program(tmp_path):
    written(tmp_path, {"a.txt": "Display 1\n", "b.txt": "Display 2\n"})
    for name in ("a.txt", "b.txt"):
        run(f"chart {name} --format dot --out out", tmp_path)
    assert flowdeck("run", "out", cwd=tmp_path).stdout == "2\n"


def test_cleaning_leaves_what_is_a_users_and_obeys_no_record_that_leads_outside(tmp_path):
    out = tmp_path / "out"
    with OutputFolder(out, out / RECORD) as output:
        output.write({"a/same": b"1", "changed": b"1", "../outside": b"1"})
    with OutputFolder(out, out / RECORD, "a student's program") as output:
        output.write({"theirs": b"1"})
    clean(written(out, {"changed": "2", "added": "1"}), out / RECORD)
    assert contents(tmp_path).keys() == {"outside", "out/changed", "out/added", "out/theirs", f"out/{RECORD}"}


def as_released(folder, *last):
    """It kept no record, and wrote `last` after the rest."""
    for path in folder.rglob("*"):
        time = 1_000_000_000 + (path.relative_to(folder).as_posix() in last)
        path.unlink() if path.name == RECORD else os.utime(path, (time, time))


def test_marks_from_the_first_release(tmp_path):
    run("mark card-sums class --out out", written(tmp_path, WORK | {"class/bo/part1.py": NO_ASTERISK}))
    before = contents(tmp_path / "out")
    as_released(tmp_path / "out", "marks.csv", "summary.html")
    written(tmp_path, {"out/feedback/bo.html": "See me", "class/ann/part1.py": NO_ASTERISK})
    said = run("mark card-sums class --out out", tmp_path)
    assert contents(tmp_path / "out").keys() == {*before, "feedback/bo.kept-1.html"}
    put_away = said.partition("is kept in ")[2].split("\n")[0]
    assert contents(tmp_path / put_away)["marks.kept-1.csv"] == before["marks.csv"]


@pytest.mark.parametrize("is_released", [False, True])
def test_diagrams_leaves_an_instructors_own_files(tmp_path, is_released):
    course = new_course(tmp_path / "cs101")
    run("diagrams", course)
    own = {"diagrams/lecture/w1.dot": (course / "diagrams/parking/fee/main.dot").read_bytes()}
    written(course, own := own | {"docs/pseudocode/week1.pseudo": b"Display 1\n"})
    before = contents(course)
    if is_released:
        as_released(course)
    edit(course / "assignments/parking/fee.pseudo", "How many hours?", "Hours?")
    run("diagrams", course)
    assert contents(course).keys() == before.keys() and own.items() <= contents(course).items()
    run("verify", course)


@pytest.mark.parametrize("is_released", [False, True])
@pytest.mark.some(1)
def test_a_site_keeps_an_instructors_files_and_loses_a_withdrawn_solution(built_course, tmp_path, is_released):
    course = shutil.copytree(built_course, tmp_path / "cs101")
    site, page = course / "site-student", "assignments/parking/fee.html"
    if is_released:
        as_released(course, "site-student/search/search_index.js")
    changed = (site / page).read_bytes() + b"A remark"
    written(course, {"course.toml": 'name = "CS"\n', f"site-student/{page}": changed})
    assert "kept as" in run("site --student", course)
    assert contents(course / "kept") == {"site-student/assignments/parking/fee.kept-1.html": changed}
    assert (site / "syllabus.html").read_text() == "Mine"
    assert not any(b"HOURLY_RATE" in data for data in contents(site).values())

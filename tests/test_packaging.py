"""The wheels work by themselves, away from the checkout: the instructor's, and the one that a site gives students."""

import csv
import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from email import message_from_bytes
from urllib.request import ProxyHandler, build_opener

import pytest
from support.courses import HOW_TO, follow_the_manual
from support.leaks import leaks, squeezed
from support.reviewing import reviewing
from support.running import ROOT

RIGHT = "INPUT n\nFOR i = 1 TO 3\n  PRINT n * i\nNEXT i\n"
WRONG = RIGHT.replace("n * i", "n + i")


class Installed:
    """A wheel in an environment of its own, which borrows only its dependencies from this one."""

    def __init__(self, wheel, folder):
        self.folder = folder
        venv.create(folder)
        install = [
            sys.executable,
            "-m",
            "pip",
            "--python",
            folder,
            "install",
            "--no-index",
            "--no-deps",
            "--no-compile",
        ]
        self.environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        subprocess.run([*install, wheel], check=True, capture_output=True, env=self.environment)
        [self.package] = folder.rglob("site-packages/flowdeck")
        (self.package.parent / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
        [self.command] = [*folder.glob("bin/flowdeck"), *folder.glob("Scripts/flowdeck.exe")]

    def __call__(self, words, cwd, stdin=""):
        command, environment = [self.command, *words.split()], self.environment | {"PATH": ""}
        return subprocess.run(command, cwd=cwd, env=environment, input=stdin, capture_output=True, encoding="utf-8")

    def files(self):
        return {path for path in self.package.rglob("*") if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def instructor(wheel):
    return Installed(wheel, wheel.parent / "environment")


def needs_of(wheel):
    archive = zipfile.ZipFile(wheel)
    [metadata] = [name for name in archive.namelist() if name.endswith(".dist-info/METADATA")]
    return {need for need in message_from_bytes(archive.read(metadata)).get_all("Requires-Dist") if "extra" not in need}


def test_the_wheel_runs_and_hands_in_with_an_empty_path_and_stays_as_installed(instructor, tmp_path):
    as_installed = instructor.files()
    ran = instructor("run part3 --as flowchart", tmp_path, stdin="A\n11\nK\n0\n0\n")
    handed_in = instructor("submit --all --out out", tmp_path)
    assert "Sum: 21 *" in ran.stdout and ran.stderr + handed_in.stderr == ""
    assert len(list((tmp_path / "out" / "card-sums").iterdir())) == 6
    assert "needs a checkout" in instructor("diagrams", tmp_path).stderr  # so it was the wheel's code that ran
    assert instructor.files() == as_installed


@pytest.mark.some(0)
def test_from_an_empty_folder_to_a_marked_class(instructor, wheel, tmp_path):
    as_installed = instructor.files()
    assert instructor("new cs101", tmp_path).returncode == 0
    course = tmp_path / "cs101"
    follow_the_manual(course)
    for command in re.findall(r"(?m)^flowdeck (.*)", HOW_TO):
        result = instructor(command, course)
        assert (result.returncode, result.stderr) == (0, ""), command
    assert sorted(path.name for path in (course / "submission").iterdir()) == [
        "part1-flowchart.pdf",
        "part2-flowchart.pdf",
    ]
    answers = {
        squeezed(line) for line in ('print(row, "x", number, "=",', "For row = 1 To lastRow", "hours * HOURLY_RATE")
    }
    assert leaks(course / "site/assignments", answers).keys() == answers
    assert leaks(course / "site-student", answers) == {}
    assert "Chicken Foot" not in (course / "site/index.html").read_text("utf-8")
    assert instructor.files() == as_installed

    [offered] = course.glob("site-student/assignments/*.whl")
    left_out = {re.split(r"[<>~]", need)[0] for need in needs_of(offered) ^ needs_of(wheel)}
    assert left_out == {"flask", "mammoth", "nh3", "pi-heif", "pillow", "pypdfium2", "waitress"}
    student, home = Installed(offered, tmp_path / "student"), tmp_path / "class/ann"
    home.mkdir(parents=True)
    (home / "part1.txt").write_text(WRONG)
    checked = student("check part1.txt --against part1", home)
    assert checked.returncode == 1 and "NOT MET      It shows the right rows" in checked.stdout
    assert "card-sums" not in student("list", home).stdout
    for command in ("submit times-table --name Ann", "run part1", "pseudocode part2", "chart fee", "new mine"):
        refused = student(command, home)
        assert (refused.returncode, refused.stdout) == (1, "") and "Traceback" not in refused.stderr, command
    assert [path.name for path in home.iterdir()] == ["part1.txt"]

    (tmp_path / "class/bo").mkdir()
    (tmp_path / "class/bo/part1.txt").write_text(RIGHT)
    assert instructor("mark times-table ../class --out marks", course).returncode == 0
    with (course / "marks/marks.csv").open(encoding="utf-8-sig") as marks:
        ann, bo = list(csv.reader(marks))[1:]
    assert "not met" in ann and "met" in bo and "not met" not in bo
    with reviewing(course / "marks", [instructor.command], instructor.environment | {"PATH": ""}) as server:
        fetch = build_opener(ProxyHandler({})).open
        assert b"clear-cut" in fetch(server.address + "review.js").read()
        assert [own["id"] for own in json.load(fetch(server.address + "api/class"))["students"]] == ["ann", "bo"]


def test_a_build_needs_no_test_tool_and_both_locks_agree():
    build, dev = (set((ROOT / f"requirements{end}.lock").read_text().splitlines()) for end in ("", "-dev"))
    assert build < dev
    assert {line.partition("==")[0] for line in build}.isdisjoint({"cryptography", "pytest", "playwright", "mypy"})

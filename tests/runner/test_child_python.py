"""A user's Python runs in a child process, whose limits stop one that runs away."""

import sys

import pytest

from flowdeck.runner import child_python
from flowdeck.runner.child_python import Limits
from flowdeck.runner.console import FAILED, WAITING, Inputs

SMALL = Limits(seconds=1, memory=300_000_000, output=1000, file_bytes=100_000)
STUBBORN = "while True:\n    try:\n        {}\n    except:\n        pass"


@pytest.fixture
def run(target):
    return lambda source, **given: child_python.run(target(source).script, Inputs(**given), SMALL)


def test_entries_seed_options_and_status(run):
    source = "import random, sys\nprint(input('Name?'), random.random(), sys.argv[1])\nsys.exit(3)"
    run = run(source, entries=("Zoë",), seed=1, options=("-x",))
    assert run.text == "Name?\n> Zoë\nZoë 0.13436424411240122 -x\n(stopped: 3)"


def test_files_are_copies_in_a_scratch_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = run("left_open = open('out', 'w')\nleft_open.write(open('data/in').read() * 2)", files={"data/in": b"a"})
    assert run.files == {"data/in": b"a", "out": b"aa"}
    assert [path.name for path in tmp_path.iterdir()] == ["program.py"]


def test_an_error_names_its_line(run):
    run = run("print(1)\nint('x')")
    assert (run.text, run.hit_limit) == (f"1\n{FAILED}", False)
    assert "program.py:2: ValueError" in run.error


def test_a_bare_except_cannot_catch_the_end_of_the_entries(run):
    assert run(STUBBORN.format("input()"), entries=("a",)).text == f"> a\n{WAITING}"


def test_sleep_does_not_pause(run):
    assert run("import time\ntime.sleep(100)\nprint('up')").text == "up\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has every limit")
@pytest.mark.parametrize(
    "source, reason",
    [
        (STUBBORN.format("pass"), "still running after"),
        ("import threading\nthreading.Event().wait()", "still running after 3 s"),
        (STUBBORN.format("print('x')"), "printed more than 1,000 characters"),
        ("text = 'x' * 400_000_000", "more than 300 MB of memory"),
        ("file = open('big', 'w')\n" + STUBBORN.format("file.write('x' * 999)"), "more than 100,000 bytes"),
        ("for name in 'abc':\n    open(name, 'w').write('x' * 60_000)", "more than 100,000 bytes"),
        ("import os\nos._exit(7)", "status 7"),
    ],
)
def test_limits(source, reason, run):
    run = run(source)
    assert run.hit_limit
    assert reason in run.error

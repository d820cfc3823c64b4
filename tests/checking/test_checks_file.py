import re
import shutil
from pathlib import Path

import pytest
from support.running import ROOT

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import Verdict
from flowdeck.course.answers import check_answer
from flowdeck.course.assignment import read_assignment
from flowdeck.course.settings import SOLUTIONS
from flowdeck.target import Target
from flowdeck.verification.reference import Verification

MANUAL = "".join((ROOT / f"docs/manual/{page}.md").read_text("utf-8") for page in ("adding-an-assignment", "checks"))
FILES = dict(re.findall(r'```\w+ title=".+?/times_table/([\w.]+)"\n(.*?)```', MANUAL, re.DOTALL))
OWN_WORDS = 'n = int(input("Table of? "))\nfor k in range(1, 4):\n    print(f"{n} times {k} makes", n * k)\n'


def times_table(folder, checks=FILES["checks.toml"]):
    for name, text in (FILES | {"checks.toml": checks}).items():
        if text:
            (folder / name).write_text(text)
    return read_assignment(folder / "assignment.toml", set()).programs[0]


@pytest.mark.parametrize("checks", [FILES["checks.toml"], ""], ids=["the manual's", "from the examples"])
def test_other_wording_passes_and_other_numbers_fail(checks, tmp_path, target):
    program = times_table(tmp_path, checks)
    assert check_answer(target(OWN_WORDS), program).passed
    assert check_answer(target(OWN_WORDS.replace("n * k", "n + k")), program).verdict is Verdict.NOT_MET
    assert check_answer(target(OWN_WORDS.replace("1, 4", "1, 3")), program).verdict is Verdict.NOT_MET


def test_verify_fails_if_the_reference_misses_a_check(tmp_path):
    program = times_table(tmp_path, FILES["checks.toml"].replace("36", "37"))
    [failure] = Verification(program).report().failures
    assert "not met by the reference" in failure and "37" in failure


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hint", "hnt", ":3: `checks[1].hnt` is not a known key, did you mean `hint`?"),
        ("shows = 14", "shows = true", ":4: `checks[1].runs[1].shows` should be a whole number or"),
        ('"ends"', '"stops"', "`checks[1].runs[2].then` should be one of waits, ends"),
        ('"12"', '"\'12"', "`checks[1].runs[3].enter` has a quote that is never closed"),
        ("runs =", 'needs = ["sum"]\nruns =', ":4: `checks[1].needs` names `sum`"),
        ("runs =", "record = 3\nruns =", ":1: `checks[1]` needs just one of"),
        ("shows = 36", "shows = 36, marked = true", "needs `shows` beside it, and `mark`"),
    ],
)
def test_a_mistake_names_its_key_and_line(old, new, message, tmp_path, target):
    program = times_table(tmp_path, FILES["checks.toml"].replace(old, new))
    with pytest.raises(FlowdeckError, match=re.escape(message)):
        check_answer(target(OWN_WORDS), program)


@pytest.mark.parametrize("kept", sorted(Path(__file__).parent.glob("format1/*.toml")), ids=lambda path: path.stem)
def test_checks_of_the_first_format_still_work(kept, tmp_path):
    folder = shutil.copytree(SOLUTIONS / kept.stem, tmp_path / kept.stem)
    shutil.copy(kept, folder / "checks.toml")
    program = read_assignment(folder / "assignment.toml", set()).programs[-1]
    assert check_answer(Target(program.target.path), program).passed


def test_a_slow_answer_is_not_taken_for_an_endless_one(tmp_path, target):
    dawdling = "count = 0\nwhile count < 40_000:\n    count += 1\n" + OWN_WORDS
    assert check_answer(target(dawdling), times_table(tmp_path)).passed

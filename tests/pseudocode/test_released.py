"""Files that version 0.1.0 ran or wrote keep their meaning. All of released/ came from running that version."""

import re
from pathlib import Path

import pytest
from support.running import PROGRAMS, outputs
from support.typed import cases, typed

from flowdeck.runner import runs
from flowdeck.target import Target

RELEASED = Path(__file__).with_name("released")
CORNERS = cases(RELEASED / "corners.txt")
CORNERS["a Real keeps the Integer that it is given"][2][3] = "3"  # round(2.5), which CHANGELOG.md lists
STACKED = "lines that go on, and marks inside texts"  # its empty cases need the step that CHANGELOG.md gives
AS_STORED = CORNERS[STACKED][0]
CORNERS[STACKED] = (re.sub(r"Case [12]:", r"\g<0>\nDo Nothing", AS_STORED), *CORNERS[STACKED][1:])


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("title", CORNERS)
def test_what_other_notations_would_read_differently(title, strict, tmp_path):
    source, entries, printed = CORNERS[title]
    result = outputs(typed(tmp_path, source, strict=strict), *entries)
    assert (result.output.split(), result.error) == (printed, "")


def test_stacked_cases_open_whole_and_ask_what_is_meant(tmp_path):
    target = typed(tmp_path, AS_STORED)
    assert [problem.place.line for problem in target.problems] == [8]
    assert (len(target.draft.program.top[-1].arms), target.charts.names) == (3, ["main"])


@pytest.mark.parametrize(
    "path", sorted(set(RELEASED.iterdir()) - {RELEASED / "corners.txt"}), ids=lambda path: path.name
)
def test_its_pseudocode_and_charts_still_run_as_their_python_does(path):
    run = runs.Inputs(tuple((PROGRAMS / f"{path.stem}.in").read_text().splitlines()))
    target = Target(path)
    expected = runs.of_python(PROGRAMS / f"{path.stem}.py", run)
    assert runs.of_runnable(target.runnable(target.language.name), run).text == expected.text

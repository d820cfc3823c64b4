"""The three forms agree, and the check that says so can fail."""

import re
import shutil

import pytest
from support.running import ROOT, flowdeck
from support.sweeping import some

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.languages.pseudocode import reader
from flowdeck.runner import runs, tree_walker
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.saving import RECORD, OutputFolder
from flowdeck.target import read_charts
from flowdeck.verification import committed
from flowdeck.verification.reference import Verification, runs_of, unmet

PART3 = catalog.find_program("part3")


@pytest.mark.parametrize("name", [program.name for program in catalog.current().programs])
@pytest.mark.some(1)
def test_every_program_verifies(name):
    result = flowdeck("verify", name)
    assert result.returncode == 0, result.stdout + result.stderr
    if catalog.find_program(name).all_paths:
        assert re.match(r".*ok, \d+ runs agree; (\d+) of \1 arrows and (\d+) of \2 lines .*\n", result.stdout)


def test_no_committed_file_is_an_orphan():
    assert committed.orphans(ROOT) == []


@pytest.fixture
def checkout(tmp_path):
    for folder in (committed.DIAGRAMS, committed.PSEUDOCODE):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def test_stale_missing_and_orphaned_files_are_found_and_mended(checkout):
    with OutputFolder(checkout, checkout / RECORD) as output:
        output.write({"diagrams/part3/old.dot": b"", "diagrams/gone/main.dot": b""})
    (checkout / "docs/pseudocode/part3.pseudo").write_text("Display 1\n")
    (checkout / "diagrams/part3/main.dot").unlink()
    assert [problem.split(" ", 1)[1] for problem in committed.problems(checkout, PART3)] == [
        *("belongs to no function", "is missing", "is stale")
    ]
    assert committed.orphans(checkout) == ["diagrams/gone/main.dot belongs to no program"]
    committed.update(checkout)
    assert not (checkout / "diagrams/gone").exists()
    assert committed.problems(checkout, PART3) + committed.orphans(checkout) == []


def test_a_disagreement_shows_a_shortest_input_and_the_first_difference(checkout):
    chart = checkout / "diagrams/part3/show_sum.dot"
    chart.write_text(chart.read_text("utf-8").replace("== 21", "== 20"), "utf-8")
    disagreement, stale = Verification(PART3, checkout).report().failures
    assert re.search(r"shortest input: '\w+', '\w+'  with", disagreement)
    assert re.search(r"Python: +Sum: 2\d.*\n +flowchart: +Sum: 2\d", disagreement)
    assert "is stale" in stale


def test_agreeing_on_the_wrong_answer_is_a_failure():
    run = runs.Inputs(("10", "11", "0", "0"), expect=("Sum: 21",))
    assert "but got ['Sum: 21 *']" in unmet(PART3, run, runs.of_python(PART3.target.script, run))


def test_a_path_never_taken_is_a_failure(monkeypatch):
    monkeypatch.setattr("flowdeck.verification.reference.runs_of", lambda program: [runs.Inputs(("0", "0"))])
    assert any("never took show_sum.dot" in failure for failure in Verification(PART3).report().failures)


SWAPS = {"==": ["!=", "<=", ">="], "!=": ["==", "<", ">"], "AND": ["OR"], "OR": ["AND"], "NOT": [""], "+": ["-"]}
EQUIVALENT = {
    # No card is below 0.
    *("first > 0", "second > 0", "first <= 0", "second <= 0"),
    # Of the valid entries only J, K and Q sort at or after these, and all three are worth 10.
    *('entry >= "J"', 'entry >= "Q"', 'entry >= "K"'),
}


def spoilings(code):
    """Each way to change one comparison, connective or constant of a statement."""
    for match in re.finditer(r'"[^"]*"|\b\d+\b|[=!]=|\+|\b(?:AND|OR|NOT)\b', code):
        old = match[0]
        if old[0] == '"':
            dropped = [old[:at] + old[at + 1 :] for at in range(1, len(old) - 1)] if " " not in old else []
            news = [f'{old[:-1]}X"', *dropped]
        else:
            news = [str(int(old) + 1), str(int(old) - 1)] if old.isdigit() else SWAPS[old]
        yield from (code[: match.start()] + new + code[match.end() :] for new in news)


def spoiled_pseudocode():
    lines = (ROOT / "docs/pseudocode/part3.pseudo").read_text("utf-8").split("\n")
    for number, line in enumerate(lines):
        if not line.strip().startswith("//"):
            negated = re.sub(r"^( *(?:Else If|If|While)) (.*?)( Then)?$", r"\1 NOT (\2)\3", line)
            for spoiled in sorted({negated, *spoilings(line)} - {line}):
                text = "\n".join([*lines[:number], spoiled, *lines[number + 1 :]])
                yield spoiled, lambda text=text: tree_walker.prepare(reader.read(text, "spoiled").program)


def spoiled_charts():
    files = read_charts(ROOT / "diagrams/part3")
    for path, text in files.items():
        changes = []
        for label in re.finditer(r'\[label="((?:[^"\\]|\\.)*)" shape|height="\d+">(.*?)</td>', text):
            code = label[label.lastindex].replace("\\n", " ").replace("<br/>", " ").replace('\\"', '"')
            for spoiled in spoilings(code):
                written = spoiled.replace('"', '\\"') if label[1] else spoiled
                changes.append(
                    (spoiled, text[: label.start(label.lastindex)] + written + text[label.end(label.lastindex) :])
                )
        for decision in re.findall(r'(\w+) -> \w+ \[label="Yes"', text):
            exits = rf'(?m)(^    {decision} -> \w+ \[label=")(Yes|No)'
            changes.append((decision, re.sub(exits, lambda m: m[1] + ("No" if m[2] == "Yes" else "Yes"), text)))
        for what, changed in changes:
            yield what, lambda changed=files | {path: changed}: ChartProgram(changed)


def is_equivalent(spoiling):
    return any(known in spoiling for known in EQUIVALENT)


@pytest.mark.parametrize("spoiled", [spoiled_pseudocode, spoiled_charts])
@pytest.mark.some(1)
def test_each_spoiled_decision_comparison_and_constant_is_caught(spoiled):
    expected = [(run, runs.of_python(PART3.target.script, run).text) for run in runs_of(PART3)]
    survivors, every = [], list(spoiled())
    tried = some(every, 30)
    for what, prepare in tried:
        try:
            runnable = prepare()
        except FlowdeckError as error:
            pytest.fail(f"{what} should be wrong, not unreadable: {error}")
        if all(runs.of_runnable(runnable, run, max_steps=5000).text == text for run, text in expected):
            survivors.append(what)
    assert len(every) > 100 and sum(map(is_equivalent, dict(every))) == len(EQUIVALENT)
    assert survivors == [what for what, _ in tried if is_equivalent(what)]

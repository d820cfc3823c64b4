"""The Python that is written for pseudocode does what the runner does, and reads as a teacher's would."""

import ast
import builtins
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import oracle
from support.beginners import beginner_program
from support.converted import AGREED, SKIPPED, Script, compare, python_for
from support.random_pseudocode import random_pseudocode
from support.running import ROOT, flowdeck
from support.sweeping import many
from support.typed import cases

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.operations import OPERATIONS
from flowdeck.languages.python.writing import spellings
from flowdeck.languages.python.writing.code import Code
from flowdeck.languages.python.writing.helpers import PROVIDED

TYPED = ROOT / "tests" / "pseudocode"
CASES = cases(TYPED / "classroom.txt") | cases(TYPED / "cambridge.txt") | cases(TYPED / "released" / "corners.txt")
del CASES["lines that go on, and marks inside texts"]  # its stacked cases have two readings
CASES |= cases(TYPED / "by_value.txt")
TRAPS = cases(Path(__file__).with_name("writing_traps.txt"))
SAMPLES = sorted((TYPED / "samples" / "run").glob("*.pseudo"))
ENTRIES = [str(number % 7 - 1) for number in range(0, 900, 3)]
PLAYED = {
    "part1": "10 11 x 12 3 4 0 5 0 0",
    "part2": "a k q 9 z 2 3 0 0",
    "part3": "a 5 11 k a 1 a 11 0 0",
    "blackjack": "x h s y q y s n n n",
    "chicken-foot-deal": "",
    "chicken-foot": "x " + "1 " * 400,
}


def written_cases():
    """Each has a title after ===, its pseudocode, and its Python after ---."""
    found = {}
    for case in Path(__file__).with_name("written.txt").read_text("utf-8").split("=== ")[1:]:
        title, _, rest = case.partition("\n")
        found[title] = rest.split("---\n")
    return found


WRITTEN = written_cases()


@pytest.mark.parametrize("title", WRITTEN)
def test_it_is_written_as_a_teacher_would(title):
    pseudocode, python = WRITTEN[title]
    assert python_for(pseudocode).endswith(python)
    assert compare(pseudocode, ENTRIES) != SKIPPED


@pytest.mark.parametrize("title", CASES)
@pytest.mark.some(25)
def test_every_notation_runs_alike(title):
    source, entries, _ = CASES[title]
    assert compare(source, entries) == AGREED or title == "a subscript below the bound"


@pytest.mark.parametrize("title", TRAPS)
def test_the_plainer_python_is_not_written_where_it_would_differ(title):
    source, _, printed = TRAPS[title]
    assert oracle.run_in_cpython(Script(python_for(source))).transcript.split() == printed
    assert compare(source) == AGREED


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_gives_its_result(path):
    given = path.with_suffix(".in")
    assert compare(path.read_text("utf-8"), given.read_text().splitlines() if given.exists() else ()) == AGREED


@pytest.mark.parametrize("path", sorted((ROOT / "docs" / "pseudocode").glob("*.pseudo")), ids=lambda path: path.stem)
def test_the_solutions_come_back_from_their_pseudocode(path, monkeypatch):
    monkeypatch.setattr(oracle, "MAX_PYTHON_LINES", 10**7)
    monkeypatch.setattr(oracle, "MAX_STEPS", 10**7)
    monkeypatch.setattr(sys, "argv", ["program.py"])
    assert compare(path.read_text("utf-8"), PLAYED[path.stem].split()) == AGREED


@pytest.mark.parametrize("notation", ["textbook", "cambridge"])
def test_random_pseudocode_runs_alike(notation):
    seeds = range(many(10, 50))
    outcomes = Counter(compare(random_pseudocode(seed, notation), ENTRIES, notation=notation) for seed in seeds)
    assert outcomes[AGREED] >= 0.7 * len(seeds)


def test_the_pseudocode_of_random_python_runs_alike(target):
    outcomes = Counter()
    for sample in map(beginner_program, [*range(many(10, 40)), 116]):
        program = target(sample.source)
        try:
            program.as_pseudocode()
        except FlowdeckError:
            continue
        outcomes[compare(program.listing.text, sample.entries, sample.files)] += 1
    assert outcomes[AGREED] >= many(5, 25)


@pytest.mark.parametrize(
    "steps",
    [
        "DECLARE A : ARRAY[1:4] OF INTEGER\nOUTPUT A[0]",
        "DECLARE A : ARRAY[1:4] OF INTEGER\nFOR I ← 1 TO 4\nA[I] ← A[I - 1]\nNEXT I",
        "DECLARE A : ARRAY[1:2, 1:2] OF INTEGER\nFOR I ← 2 TO 0 STEP -1\nA[1, I] ← 5\nNEXT I",
        "Declare Integer a[3]\nDisplay a[-1]",
        "a ← [1, 2]\nDISPLAY(a[0])",
    ],
)
def test_a_subscript_that_is_plainly_too_low_is_not_taken_from_the_end(steps):
    assert oracle.run_in_cpython(Script(python_for(steps))).error == "IndexError"


def test_every_operation_has_a_spelling():
    for name, operation in OPERATIONS.items():
        for count in filter(operation.accepts, range(5)):
            python = spellings.template(name, count).format(*[Code("x")] * count)
            named = {node.id for node in ast.walk(ast.parse(python)) if isinstance(node, ast.Name)}
            assert named <= {"x", *PROVIDED, *dir(builtins)}, name


def test_the_command_writes_a_program_that_stands_alone(tmp_path):
    (tmp_path / "mine.txt").write_text("INPUT n\nPRINT n * 2\nWork out the rest\nPRINT 0\n")
    shown = flowdeck("python", "mine.txt", cwd=tmp_path)
    assert "plain English" in shown.stderr
    assert flowdeck("python", "mine.txt", "--out", ".", cwd=tmp_path).stdout == "mine-python.py\n"
    assert (tmp_path / "mine-python.py").read_text() == shown.stdout
    command = [sys.executable, "-I", "-S", tmp_path / "mine-python.py"]
    ran = subprocess.run(command, input="21\n", capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "42\n", "Not written yet: Work out the rest\n")


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("mine.py", "print(1)", "is Python already"),
        ("mine.txt", "Module main()\nCall missing(1)\nEnd Module", "mine.txt:2: there is no module"),
        ("mine.txt", "While True\n" * 25 + "Display 1\n" + "End While\n" * 25, "cannot be written as Python"),
    ],
)
def test_what_cannot_be_written_is_refused(name, text, message, tmp_path):
    (tmp_path / name).write_text(text)
    result = flowdeck("python", name, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "") and message in result.stderr

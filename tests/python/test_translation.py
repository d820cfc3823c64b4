"""Translated programs print what CPython prints, or are refused before they print anything."""

import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.random_programs import random_program
from support.running import PROGRAMS, assert_runs_as_python_does, flowdeck, outputs
from support.sweeping import many

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.target import Target

HERE = Path(__file__).parent


def cases(file):
    return dict(case.split("\n", 1) for case in (HERE / file).read_text("utf-8").split("### ")[1:])


CASES = cases("first_year.txt") | cases("traps.txt")


@pytest.mark.parametrize("name", CASES)
def test_first_year_python(name, target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, _, entries = CASES[name].partition("\n---")
    expected = assert_runs_as_python_does(target(source), *entries.strip().split(","))
    assert bool(expected.error) == (name in ("finally on every way out", "an error ends the run at the same point"))


@pytest.mark.parametrize(
    "path", sorted(set(PROGRAMS.glob("*.py")) - {PROGRAMS / "with_block.py"}), ids=lambda p: p.stem
)
def test_beginner_programs(path):
    entries = path.with_suffix(".in").read_text("utf-8").splitlines()
    printed = assert_runs_as_python_does(Target(path), *entries).output
    assert printed.replace("\n", "") == path.with_suffix(".out").read_text("utf-8").replace("\n", "")


REJECTED_BY_PYTHON = ("field_vs_method_name", "import_missing", "range_float_any")


@pytest.mark.parametrize("path", sorted(HERE.glob("samples/*.py")), ids=lambda path: path.stem)
def test_samples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    given = path.with_suffix(".in")
    entries = given.read_text("utf-8").splitlines() if given.exists() else []
    if path.stem in REJECTED_BY_PYTHON:
        with pytest.raises(FlowdeckError, match="cannot be run faithfully"):
            Target(path).runnable("flowchart")
    else:
        assert not assert_runs_as_python_does(Target(path), *entries).error


@pytest.mark.parametrize(
    ("sample", "lines"),
    [
        ("reads_combine", ["Declare Integer bet, total", "Input bet", "Set total = total + bet"]),
        ("reads_constant", ["Declare Real r, A"]),
        ("reads_counter", ["For i = 0 To 2"]),
        ("reads_integer_holds_real", ["Module halve(Real Ref xs[])", "Declare Real marks[], x"]),
        ("reads_percent_mod", ['Display format(2.5, ".2f")']),
        ("files_with", ['Open sink "scores.txt"', "Write sink score", "While NOT eof(source)", "Read source line"]),
        ("gaddis_private_inherit", ["Private Integer doors"]),
    ],
)
def test_samples_read_as_a_teacher_would_write_them(sample, lines):
    written = [line.strip() for line in Target(HERE / "samples" / f"{sample}.py").listing.lines]
    assert [line for line in written if line in lines] == lines


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("v = [1, 2]\nv[0], v[1] = v[1], v[0]", ["Set held = v[1]", "Set v[1] = v[0]", "Set v[0] = held"]),
        ("a, b = 1, 2\na, b = b, a", ["Set held = b", "Set b = a", "Set a = held"]),
        ("line = 'a'\nline += f' {len(line)}'", ['Set line = line & " " & length(line)']),
    ],
)
def test_pythons_idioms_become_the_textbooks(source, lines, target):
    assert target(source).listing.lines[-len(lines) :] == lines


@settings(max_examples=many(8, 40))
@given(seed=st.integers(0, 10**6))
def test_random_programs(seed, tmp_path_factory):
    chance, path = Random(seed), tmp_path_factory.mktemp("random") / "program.py"
    path.write_text(random_program(chance, depth=2))
    assert_runs_as_python_does(Target(path), *(str(chance.randint(0, 5)) for _ in range(2000)))


REFUSED = {
    "a library": "import os\nprint(os.getcwd())",
    "a binary file": "x = 1\nopen('f', 'wb')",
    "a lambda": "x = 1\nf = lambda n: n",
    "a closure": "def f(n):\n    def g(): return n\n    return g()\nf(1)",
    "a generator": "def f():\n    yield 1\nprint(f())",
    "a lazy generator": "x = 1\ng = (print(n) for n in [1])",
    "a function as a value": "def f(): pass\ng = f",
    "a function defined twice": "x = 1\ndef f(): print(1)\nf()\ndef f(): print(2)",
    "a call before its definition": "def g(): f()\ng()\ndef f(): pass",
    "a decorator": "x = 1\n@print\ndef f(): pass",
    "any number of arguments": "x = 1\ndef f(*args): pass",
    "an operator method": "class A:\n    def __add__(self, other): return 1",
    "two parents": "class A: pass\nclass B(A, dict): pass",
    "the internals of a value": "x = 1\nprint(x.__doc__)",
    "identity of numbers": "x = 1000\nprint(x is 1000)",
    "a name that nothing defines": "x = 1\nprint(totl)",
    "too many arguments": "def f(): pass\nf(1)",
    "a starred argument": "x = 1\nprint(max(*[1, 2]))",
    "a structured pattern": "match [1]:\n    case [x]: pass",
    "appending to a text": "s = 'a'\ns.append('b')",
    "a hidden attribute": "class A: __x = 1\nprint(A().__x)",
    "a module never imported": "x = 1\nprint(math.sqrt(4))",
    "a module imported too late": "x = 1\nprint(math.pi)\nimport math",
    "a name that the module lacks": "x = 1\nfrom math import sqaure",
    "a fraction for range": "n = 2.5\nfor i in range(n): pass",
    "a field that hides a method": "class A:\n    def __init__(self): self.f = 1\n    def f(self): pass",
    "an error's name after its handler": "e = 1\ndef f(): return e\ntry: 1 / 0\nexcept Exception as e: pass\nf()",
    "a frozen dataclass changed": (
        "import dataclasses\ndef f(p): p.x += 2\n@dataclasses.dataclass(frozen=True)\nclass P: x: int\nf(P(1))"
    ),
    "a keyword-only argument by position": "def f(*, n): pass\nf(1)",
    "a key that reads the list being sorted": "v = [1]\nv.sort(key=lambda n: v.count(n))",
    "a sum of entries that are texts": "x = 1\nprint(sum(input() for i in range(3)))",
    "a list changed while % shows it": "a = [1]\nprint('%s %s' % (a, a.pop()))",
    "an ending that is no text": "x = 1\nprint(1, end=x)",
    "printing elsewhere": "import sys\nprint(1, file=sys.stderr)",
}


@pytest.mark.parametrize("name", REFUSED)
@pytest.mark.parametrize("form", ["pseudocode", "flowchart"])
def test_what_cannot_run_faithfully_is_refused_with_its_line(name, form, target):
    program = target("print('first')\n" + REFUSED[name])
    assert program.charts.files()
    with pytest.raises(FlowdeckError) as refusal:
        program.runnable(form)
    assert refusal.value.place.file.endswith("program.py")
    assert refusal.value.place.line == 3 + (name == "a decorator")


def test_a_refusal_comes_before_any_output():
    result = flowdeck("run", PROGRAMS / "with_block.py", "--as", "flowchart", stdin="milk\n")
    assert (result.returncode, result.stdout) == (1, "")
    assert "with_block.py:3: " in result.stderr


def test_python_with_no_form_is_shown_as_written_with_one_warning(target):
    program = target("import turtle\n\nturtle.forward( 10*int(2) )\nturtle.left(int(input('Angle? ')))\n")
    assert [warning.place.line for warning in program.warnings] == [3, 4]
    assert "`turtle.forward( 10*int(2) )`" in program.listing.lines
    assert program.listing.lines[-2:] == ["Input entry", "`turtle.left(int(entry))`"]


def test_it_reads_as_a_teacher_would_write_it(target):
    source = '''
LIMIT = 3

def mean(marks):
    """Averages the marks."""
    total = 0
    for position in range(len(marks)):  # add them up
        total += marks[position]
    return total / len(marks)

def main():
    while True:
        mark = int(input("Mark? "))
        print(f"Mean: {mean([mark, LIMIT])}")
        if mark == 0:
            break

main()
'''
    assert (
        target(source).listing.text
        == """Constant Integer LIMIT = 3

Module main()
    Declare Integer mark
    Do
        Display "Mark? "
        Input mark
        Display "Mean: ", mean([mark, LIMIT])
    Until mark == 0
End Module

// Averages the marks.
Function Real mean(Integer marks[])
    Declare Integer total, position
    Set total = 0

    // add them up
    For position = 0 To length(marks) - 1
        Set total = total + marks[position]
    End For
    Return total / length(marks)
End Function
"""
    )


def test_a_method_that_is_never_called_leaves_the_types_alone(target):
    source = """
class Pet:
    def __init__(self, name):
        self.__name = name
        self.__age = 0
    def set_name(self, name):
        self.__name = name
    def grow(self, years):
        self.__age += years
Pet("Rex")
"""
    lines = {line.strip() for line in target(source).listing.lines}
    assert {"Private String name", "Private Integer age", "Public Module set_name(String name)"} <= lines


def test_a_package_shares_one_set_of_names(tmp_path):
    package = tmp_path / "my shop é"
    package.mkdir()
    (package / "__init__.py").write_text("")
    (package / "prices.py").write_text(
        "RATE = 2\ncount = 7\nprint('loading')\ndef show(n):\n    print(n * RATE, count)\n"
    )
    (package / "unused.py").write_text("print('never')\n")
    (package / "__main__.py").write_text(
        "from . import prices\nfrom .prices import RATE as rate\ncount = 1\n"
        "def show():\n    print(count, rate)\nshow()\nprices.show(prices.count)\n"
    )
    program = Target(package)
    assert assert_runs_as_python_does(program).output == "loading\n1 2\n14 7\n"
    assert ["unused.py" in str(warning) for warning in program.warnings] == [True]


@pytest.mark.parametrize(
    "data",
    [
        "if True:\r\n\tprint('café €')\r\n".encode("utf-8-sig"),
        "# -*- coding: cp1252 -*-\nprint('café €')\n".encode("cp1252"),
        "print('café €')\r".encode("cp1252"),
        "print('café €')\r\n".encode("utf-16"),
    ],
)
def test_files_as_they_are_saved(data, target):
    assert outputs(target(data, "my café.py")).output == "café €\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nif x = 1:\n    pass\n", r"program.py:2: invalid syntax"),
        ("x = 1\n\nbreak\n", r"program.py:3: 'break' outside loop"),
        ("x = " + "+".join(["1"] * 600), r"program.py:1: .*nested too deeply"),
        ("x = " + "+".join(["1"] * 90_000), r"nested too deeply"),
        ("x = 1\n" * 200_001, r"too long"),
        (b"\x89PNG\x00\x00\x81", r"not a text file"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_gets_a_reason(source, message, target):
    with pytest.raises(FlowdeckError) as failure:
        _ = target(source).listing
    assert re.search(message, str(failure.value))


def test_a_function_keeps_its_name_unless_the_program_uses_the_operation_too(target):
    program = target(
        "def factorial(n):\n    return 7 if n < 2 else n * factorial(n - 1)\n"
        "def largest(a):\n    return -a\n"
        "print(factorial(3), largest(1), max([1, 2]))\n"
    )
    assert 'Display factorial(3), " ", largest_(1), " ", largest([1, 2])' in program.listing.lines
    assert_runs_as_python_does(program)

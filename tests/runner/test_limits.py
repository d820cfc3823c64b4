"""An instructor can run any student's pseudocode or charts."""

import ast

import pytest
from support.running import ROOT, flowdeck

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.runner.machine import Machine

FOREVER = "Declare Any x = {}\nWhile True\nSet x = {}\nEnd While"
RUNAWAYS = {
    "an endless loop": (FOREVER.format(1, "x"), "steps"),
    "a loop with nothing in it": ("While True\nContinue While\nEnd While", "steps"),
    "a limit inside Try": ("While True\nTry\nDisplay 9 ^ 9 ^ 9\nCatch\nEnd Try\nEnd While", "too large"),
    "recursion": ("Module f()\nCall f()\nEnd Module\nCall f()", "unfinished calls"),
    "doubling text": (FOREVER.format('"a"', "x + x"), "too large"),
    "squaring": (FOREVER.format(3, "x * x"), "too large"),
    "a doubling list": ("Declare Any x = [1]\nWhile True\nCall appendAll(x, x)\nEnd While", "too large"),
    "nested tuples": (FOREVER.format(1, "(x, x)"), "too large"),
    "shared parts": ("Declare Any x = 1, i\nFor i = 1 To 99\nSet x = [x, x]\nEnd For\nDisplay x", "too large"),
    "a list fed by itself": ("Declare Any x = [1]\nWhile True\nCall appendAll(x, numbered(x))\nEnd While", "too large"),
    "a record inside itself": (
        "Record R\nDeclare Any r\nEnd Record\nDeclare R x = New R(1)\nSet x.r = x\nDisplay toSet([x])",
        "contains itself",
    ),
    "a toString that needs itself": (
        'Class A\nFunction String toString()\nReturn "" & this\nEnd Function\nEnd Class\nDisplay New A()',
        "unfinished calls",
    ),
    "a huge array": ("Declare Integer a[100000][100000]", "too large"),
    **{
        call: (f"Display {call}", "too large")
        for call in (
            *('"a" * 10 ^ 12', 'padLeft("a", 10 ^ 12)', 'format(1, "999999999999")', '"%999999999999d" MOD 1'),
            *("sum(numbers(10 ^ 15))", "factorial(10 ^ 9)", "shiftLeft(1, 10 ^ 12)"),
            *('replace("a" * 99999, "a", "b" * 99999)', 'join("a" * 99999, ["b"] * 99999)'),
        )
    },
}


@pytest.mark.parametrize("form", ["pseudocode", "flowchart"])
@pytest.mark.parametrize("name", RUNAWAYS)
@pytest.mark.some(7)
def test_a_runaway_stops_and_names_its_line(name, form, target):
    source, message = RUNAWAYS[name]
    runnable = target(source, "program.pseudo").runnable(form)
    with pytest.raises(FlowdeckError, match=rf"program.pseudo:\d+: .*{message}"):
        runnable.run(Machine(input, len, max_steps=20_000))


def test_many_large_values_stop_too(tmp_path):
    source = 'Declare Any all = []\nWhile True\nCall append(all, "a" * 4000000)\nEnd While'
    (tmp_path / "hoard.pseudo").write_text(source)
    assert "values grew too large" in flowdeck("run", tmp_path / "hoard.pseudo").stderr


def test_max_steps_sets_the_limit(tmp_path):
    (tmp_path / "count.pseudo").write_text("Declare Integer i\nFor i = 1 To 100\nEnd For\nDisplay i")
    assert flowdeck("run", tmp_path / "count.pseudo", "--max-steps", 100).returncode == 1
    assert flowdeck("run", tmp_path / "count.pseudo", "--max-steps", 300).stdout == "101\n"


def test_waiting_for_input_is_not_work(target, monkeypatch):
    clock = [0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])

    def slow_typist():
        clock[0] += 3600
        return "7"

    printed = []
    runnable = target("Declare Integer n\nInput n\nDisplay n", "program.pseudo").runnable("pseudocode")
    assert runnable.run(Machine(slow_typist, printed.append)) == 0
    assert "".join(printed) == "7\n"


@pytest.mark.parametrize(
    "line", ['Display "a".__class__', 'Display "a".encode()', 'Call open("f")', 'Display eval("1")', "`print(1)`"]
)
def test_python_is_out_of_reach(line, target):
    with pytest.raises(FlowdeckError):
        target(line, "program.pseudo").runnable("pseudocode")


def test_a_field_never_reaches_into_a_host_value(target):
    source = 'Record R\nDeclare Any __class__\nEnd Record\nDisplay "a".__class__'
    with pytest.raises(FlowdeckError, match="has no `"):
        target(source, "program.pseudo").runnable("pseudocode").run(Machine(input, len))


def test_only_the_python_runner_executes_code():
    def executes(path):
        text = path.read_text("utf-8")
        nodes = ast.walk(ast.parse(text)) if "eval" in text or "exec" in text else ()
        return any(getattr(node, "id", "") in ("eval", "exec") for node in nodes)

    # node.py makes constructors out of its own classes' fields, as `dataclasses` does.
    assert {path.name for path in (ROOT / "src").rglob("*.py") if executes(path)} == {"cpython.py", "node.py"}


COUNTS_FOR_EVER = "Declare Integer n = 0\nWhile True\nSet n = n + 1\nDisplay n MOD 10\nEnd While"


@pytest.mark.parametrize("form", ["pseudocode", "flowchart"])
def test_a_run_stops_when_its_time_is_up(form, target, monkeypatch):
    printed = []
    for clock in ("monotonic", "process_time"):  # each line printed takes a second
        monkeypatch.setattr(f"time.{clock}", lambda: len(printed))
    runnable = target(COUNTS_FOR_EVER, "program.pseudo").runnable(form)
    with pytest.raises(FlowdeckError, match=r"program.pseudo:\d: stopped here after 7 seconds of work"):
        runnable.run(Machine(input, printed.append, seconds=7))
    assert len(printed) == 8


@pytest.mark.parametrize("form", ["pseudocode", "flowchart"])
def test_a_run_stops_when_it_has_printed_too_much(form, target, monkeypatch):
    monkeypatch.setattr("flowdeck.runner.machine.MAX_OUTPUT", 10)
    printed = []
    runnable = target(COUNTS_FOR_EVER, "program.pseudo").runnable(form)
    with pytest.raises(FlowdeckError, match="program.pseudo:4: stopped here after 12 characters of output"):
        runnable.run(Machine(input, printed.append))
    assert "".join(printed) == "1\n2\n3\n4\n5\n"

"""Warnings about what costs marks: given where they are due, and never to a right program."""

import pytest
from support.running import ROOT, flowdeck, outputs

from flowdeck.course import catalog
from flowdeck.target import Target

INPUT = "Declare Integer n, v\nInput n\n"
MISTAKES = [
    ('Function Integer f(String c)\nIf c == "A" Then\nReturn 11\nEnd If\nEnd Function', 1, "a path with no Return"),
    (f"{INPUT}If n == 5 Then\nSet v = 1\nEnd If\nDisplay v", 6, "`v` has no value on some path"),
    (f"{INPUT}While n > 0\nSet v = v + n\nInput n\nEnd While", 4, "`v` has no value on some path"),
    (f"{INPUT}Display v", 3, "`v` is used here before it has a value"),
    (f"{INPUT}While n != 0\nSet v = n\nInput n\nEnd While\nDisplay v", 7, "`v` has no value"),
    (f"{INPUT}Select n\nCase 1:\nSet v = 1\nEnd Select\nDisplay v", 7, "`v` has no value"),
    (f"{INPUT}Try\nInput v\nCatch\nDisplay 0\nEnd Try\nDisplay v", 8, "`v` has no value"),
    ("Declare Integer g\nModule main()\nDisplay g\nEnd Module", 3, "`g` is used here before"),
    (f'{INPUT}While n != 0\nDisplay "Invalid"\nInput v\nEnd While', 3, "nothing in this loop changes `n`"),
    (f"{INPUT}Do\nCall show(n)\nUntil n > 9\nModule show(Integer n)\nSet n = 10\nEnd Module", 5, "changes `n`"),
    ("While True\nDisplay 1\nEnd While", 1, "no way out"),
    ('Declare String c\nInput c\nIf c == "J" OR "Q" OR "K" Then\nEnd If\n// notation: python', 3, "stands alone"),
    (f"{INPUT}If n == 1 OR 11 Then\nEnd If\n// notation: python", 3, "`11` stands alone"),
    ("Declare String c\nInput c\nIf c == 5 Then\nEnd If", 3, "a text is compared with a number"),
    (f'{INPUT}Select n\nCase "1":\nEnd Select', 4, "a text is compared with a number"),
    (f"{INPUT}While n != 1 OR n != 11\nInput n\nEnd While", 3, "always true"),
    (f"Constant Integer TOP = 9\n{INPUT}If n < 1 AND n > TOP Then\nEnd If", 4, "always false"),
    (f"{INPUT}If n > 1 AND n < 2 Then\nEnd If", 3, "always false"),
    (f"{INPUT}If n == n Then\nEnd If", 3, "always true"),
    (f"{INPUT}If n >= 60 Then\nElse If n >= 90 Then\nEnd If", 4, "always false here"),
    ("Function Integer f()\nReturn 1\nDisplay 2\nEnd Function", 3, "never reached"),
    ("Module m(Integer a[])\nSet a[0] = 9\nEnd Module", 1, "not marked `Ref`"),
    ("Module m(Integer a[])\nCall s(a[0])\nEnd Module\nModule s(Integer Ref x)\nSet x = 1\nEnd Module", 1, "`Ref`"),
    ("Declare Integer x\nFor x = 1 To 3 Step 0.5\nEnd For", 2, "loses the fraction"),
    (
        'INPUT count\ntotal = 0\nFOR i = 1 TO count\nINPUT mark\ntotl = total + mark\nNEXT i\nOUTPUT "Total: ", total',
        5,
        "`totl` is set but never used, did you mean `total`?",
    ),
    ("INPUT mark\nbest = 0\nIF mark > best THEN\nbets = mark\nENDIF\nOUTPUT best", 4, "did you mean `best`?"),
]
PYTHON_MISTAKES = [
    ("def f(c):\n    if c == 'A':\n        return 11\nprint(f(input()))", 1, "a path with no Return"),
    ("if input() == 'y':\n    v = 1\nprint(v)", 3, "`v` has no value on some path"),
    ("n = int(input())\nwhile n != 0:\n    print('Invalid')", 2, "nothing in this loop changes `n`"),
    ("c = input()\nif c == 'J' or 'Q':\n    print(10)", 2, "stands alone"),
    ("if input() == 5:\n    print('five')", 1, "a text is compared with a number"),
    ("a = input()\nwhile a != 'y' or a != 'n':\n    a = input()", 2, "always true"),
    ("def f():\n    return 1\n    print('done')\nf()", 3, "never reached"),
    ("def add(total, mark):\n    totl = total + mark\n    return total\nprint(add(1, 2))", 2, "did you mean `total`?"),
]
RIGHT = [
    f"{INPUT}If n < 0 Then\nSet v = 1\nElse If n >= 0 Then\nSet v = 2\nEnd If\nDisplay v",
    f"{INPUT}If n == 1 Then\nSet v = 1\nEnd If\nIf n == 1 Then\nDisplay v\nEnd If",
    f"{INPUT}Call get(v)\nDisplay v\nModule get(Integer Ref x)\nInput x\nEnd Module",
    f"{INPUT}While n < 0\nCall get(n)\nEnd While\nModule get(Integer Ref x)\nInput x\nEnd Module",
    f"{INPUT}While n < 0\nCall get()\nEnd While\nModule get()\nInput n\nEnd Module",
    f"{INPUT}Declare Boolean found = False\nIf n > 0 Then\nSet found = True\nSet v = n\nEnd If\n"
    "If found Then\nDisplay v\nEnd If",
    'Declare String again = "y"\nDeclare Integer v\nWhile again == "y"\nInput v\nInput again\nEnd While\nDisplay v',
    "Declare Integer i, v\nFor i = 1 To 3\nInput v\nEnd For\nDisplay v",
    f"{INPUT}Do\nInput v\nUntil v > 0\nDisplay v",
    "Declare Real x\nInput x\nIf x > 1 AND x < 2 Then\nEnd If",
    "Constant Integer SIZE = 0\nIf SIZE > 0 Then\nEnd If",
    "Function Integer f(Integer a, Integer b)\nIf a < b Then\nReturn a\n"
    "Else If b <= a Then\nReturn b\nEnd If\nEnd Function",
    "Function Integer f()\nDeclare Integer n\nWhile True\nInput n\nIf n > 0 Then\n"
    "Return n\nEnd If\nEnd While\nEnd Function",
    "Declare Integer a[] = [1], b[] = a\nWhile NOT isEmpty(a)\nCall takeOut(b)\nEnd While",
    "While random(1, 6) != 6 OR random(1, 6) != 5\nEnd While",
    'Declare String s\nInput s\nDisplay s OR "nobody"',
    "Module m(Integer a[])\nDisplay a[0]\nEnd Module",
    "INPUT cost\ncast = cost * 2\nOUTPUT cast",
    "INPUT card1\nINPUT card2\nOUTPUT card1",
    "INPUT mask\nINPUT mark\nOUTPUT mark",
    "INPUT cost\ncast = cost * 2\nSend the cast to the office",
    "Declare Integer cost = 1, cast\nSet cast = cost",
]
RIGHT_PYTHON = [
    "while True:\n    try:\n        n = int(input())\n        break\n    except ValueError:\n"
    "        print('no')\nprint(n)",
    "ok = False\nwhile not ok:\n    try:\n        n = int(input())\n        ok = True\n    except ValueError:\n"
    "        pass\nprint(n)",
    "try:\n    while True:\n        print(input())\nexcept EOFError:\n    pass",
    "import sys\ndef leave():\n    sys.exit()\nwhile True:\n    leave()",
    "def show():\n    print(1)\nprint(show())",
    "def main():\n    print(1)",
    "while input() != 'q':\n    break",
    "def grow(items):\n    items.append(1)\n    items = []\ngrow([])",
]


@pytest.mark.parametrize(("source", "line", "message"), MISTAKES + PYTHON_MISTAKES)
def test_a_mistake_gets_a_warning_on_its_line(source, line, message, target):
    program = target(source, "p.py" if (source, line, message) in PYTHON_MISTAKES else "p.pseudo")
    assert {(warning.place.line, message in warning.message) for warning in program.advice} == {(line, True)}
    assert program.charts.files()


@pytest.mark.parametrize("source", RIGHT + RIGHT_PYTHON)
def test_a_right_program_gets_none(source, target):
    assert list(map(str, target(source, "p.py" if source in RIGHT_PYTHON else "p.pseudo").advice)) == []


def test_our_solutions_and_the_guides_right_examples_get_none():
    examples = [*(ROOT / "docs/examples").glob("*.py"), *(ROOT / "docs/examples").glob("*.pseudo")]
    programs = [*map(Target, [*examples, *(ROOT / "docs/pseudocode").iterdir()])]
    programs += [program.target for program in catalog.current().programs]
    assert {program.name for program in programs if program.advice} == {"stuck_countdown", "no_adult_price"}


def test_the_command_charts_it_and_gives_the_warning_with_what_to_do(tmp_path):
    (tmp_path / "p.pseudo").write_text(f"{INPUT}Display v")
    result = flowdeck("chart", "p.pseudo", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (0, "main.svg\n")
    assert (
        result.stderr == "p.pseudo:3: warning: `v` is used here before it has a value. Give it a first value above.\n"
    )


ENDLESS = [
    ("Declare Integer n = 1\nWhile n != 0\nDisplay n\nEnd While", 2),
    ("Declare Integer n = 1, k\nDo\nFor Each k In [1, 2]\nSet n = -n * k / 2\nEnd For\nDisplay n\nUntil n > 5", 7),
    ("Declare Boolean on = True\nDeclare Integer a[1]\nWhile a[0] == 0\nSet on = NOT on\nDisplay on\nEnd While", 3),
    ("Declare Integer x\nFor x = 1 To 3 Step 0.5\nDisplay x\nEnd For", 2),
    (
        'Declare File f\nOpen f "a" For Writing\nWrite f 1\nClose f\nOpen f "a" For Reading\n'
        "While NOT eof(f)\nEnd While",
        6,
    ),
]
ENDING = [
    "Declare Integer a[1]\nWhile a[0] < 500\nSet a[0] = a[0] + 1\nEnd While",
    "While random(1, 300) != 1\nEnd While",
    "Declare String s\nDo\nInput s\nUntil s == 'q'",
    "Declare Integer k\nFor Each k In repeat([0], 500)\nEnd For",
    "Declare Any z = numbered(repeat([0], 500)), p\nDeclare Boolean more = True\nWhile more\nSet more = False\n"
    "For Each p In z\nSet p = 0\nSet more = True\nExit For\nEnd For\nEnd While",
    "Module count(Integer Ref n)\nWhile n < 500\nSet n = n + 1\nEnd While\nEnd Module\nDeclare Integer n = 0\n"
    "Module main()\nDeclare Integer own = 0\nCall count(own)\nEnd Module",
    'Declare File f\nDeclare String s\nOpen f "a" For Writing\nWrite f repeat("a" & NEWLINE, 500)\nClose f\n'
    'Open f "a" For Reading\nWhile NOT eof(f)\nRead f s\nEnd While',
]


@pytest.mark.parametrize(("source", "line"), ENDLESS)
def test_a_run_that_repeats_its_state_stops_at_once(source, line, target):
    run = outputs(target(source, "p.pseudo"))
    assert f"p.pseudo:{line}: stopped here, since this loop repeats" in run.error
    assert run.output.count("\n") < 30


@pytest.mark.parametrize("source", ENDING)
def test_a_loop_whose_progress_is_out_of_sight_goes_on(source, target):
    assert outputs(target(source, "p.pseudo"), *["a"] * 500, "q").error == ""

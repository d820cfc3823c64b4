"""A written .fprg file runs as its program does, or else the line that it has no form for is named."""

import re
from random import Random
from xml.etree import ElementTree

import pytest
from support.flowgorithm import SAMPLES, in_memory, run_read_back, written
from support.random_programs import Writer
from support.running import PROGRAMS, flowdeck, outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.languages.flowgorithm.words import RESERVED
from flowdeck.runner import runs
from flowdeck.runner.console import Inputs
from flowdeck.target import Target


def assert_runs_as_python_does(folder, source, entries=()):
    (path := folder / "program.py").write_text(source, "utf-8")
    expected, run = runs.of_python(path, Inputs(tuple(entries), seed=1)), run_read_back(Target(path), "fprg", entries)
    assert (run.text, run.error) == (expected.text, expected.error), source


class WithinFlowgorithm(Writer):
    def pick(self, *options):
        return super().pick(
            *(own for own in options if not re.match(r"try|raise|len\(|\[a|.* or 2\)$|.* in \[", str(own)))
        )


@pytest.mark.some(12)
@pytest.mark.parametrize("seed", range(150))
def test_random_programs_with_jumps(seed, tmp_path):
    body = [line for _ in range(2) for line in WithinFlowgorithm(Random(seed), jumps=True).block(3, False)]
    lines = ["def noisy(n):", "    print('noisy', n)", "    return n + 1", "def work(a, b, c):", *body]
    source = "\n".join([*lines, "    print(a, b, c)", "    return a", "print(work(1, 2, 3))\n"])
    assert_runs_as_python_does(tmp_path, source, ["4", "-3", "0"] * 300)


def test_the_functions_that_flowgorithm_lacks(tmp_path):
    source = """
import math, random
WIDTH = 3 * 4
def show(text, times=2):
    print(text.upper(), text.lower(), f"[{text.strip():>6}|{text:6}]", "b" in text, text.isdigit(), text * times, WIDTH)
for a in range(-7, 8, 7):
    for b in range(-2, 4, 5):
        print(a % b, a // b, a % b == 0, max(a, b, 0), min(a, b), round(a / 2), math.floor(a / b), math.ceil(a / b))
print(f"{1234567.891:,.2f} {-123456:,} {-7.5 % 2} {12:4d}|", random.randint(3, 900), 'a "b"\\t<&>')
show(" aBb ")
show("120", 1)
print(float(WIDTH + 1) / 2, float("1.5"))
marks = [3, 1, 4]
for mark in marks:
    print(mark, marks[-1], mark in [1, 2], end="")
"""
    assert_runs_as_python_does(tmp_path, source)


def test_pseudocode_with_no_declarations_and_every_kind_of_block():
    text = """
FUNCTION half_of(n)
    RETURN n / 2
END FUNCTION
// Ask first
size = int(input("Size?"))
REPEAT
    INPUT my_price
    myprice = half_of(my_price) + size
UNTIL myprice > 3
SELECT size
    CASE 1, 2: PRINT "small ", myprice
    DEFAULT: PRINT "large"
END SELECT
PRINT currencyFormat(-myprice * 1000), isInteger(" -4 "), isInteger("4.5"), round(2.5)
"""
    target, warnings = in_memory("mine.txt", text), []
    shown = run_read_back(target, "fprg", ["2", "1", "4.5"]).text
    assert shown == outputs(target, "2", "1", "4.5").text
    assert shown.endswith("small 4.25\n-$4,250.00 True False 3\n")
    root = ElementTree.fromstring(written(target, "fprg", warnings.append)[1])
    main = root.find("function/body")
    assert [(own.get("name"), own.get("type")) for own in main.iter("declare")] == [
        ("size2", "Integer"),
        ("myPrice2, myprice", "Real"),
    ]
    assert [own.get("text") for own in main.iter("comment")] == ["Ask first"]
    assert ["5.0 as 5" in warning for warning in warnings] == [True]


def test_a_counter_keeps_its_value_after_an_exit():
    text = "Declare Integer n\nFor n = 1 To 9\nIf n * n > 10 Then\nExit For\nEnd If\nEnd For\nDisplay n\n"
    assert run_read_back(in_memory("mine.pseudo", text), "fprg").text == "4\n"


def test_an_array_starts_with_blanks_since_flowgorithms_has_no_values():
    target = in_memory("mine.pseudo", "Declare Integer row[4] = 7\nDisplay row[3]\n")
    [loop] = ElementTree.fromstring(written(target, "fprg")[1]).iter("for")
    assert (loop.get("start"), loop.get("end"), loop[0].get("expression")) == ("1", "Size(row) - 1", "0")


@pytest.mark.parametrize("part", [1, 2, 3])
def test_card_sums(part):
    target = catalog.built_in().find_target(f"card-sums/part{part}")
    entries = ("x", " 10 ", "11", "k", "a", "5", "11", "2", "0", "0", "0", "0")
    expected = runs.of_python(target.script, Inputs(entries))
    assert "Sum: 21 *" in expected.text
    assert run_read_back(target, "fprg", entries).text == expected.text
    names = [own.get("name") for own in ElementTree.fromstring(written(target, "fprg")[1]).iterfind(".//*[@type]")]
    assert all(name.isalnum() and name.lower() not in RESERVED for own in names[1:] for name in own.split(", "))


@pytest.mark.some(4)
@pytest.mark.parametrize(
    "path", [*sorted(PROGRAMS.glob("*.py")), *sorted(SAMPLES.glob("*.fprg"))], ids=lambda p: p.name
)
def test_a_sample_runs_the_same_or_names_a_line(path):
    target, entries = Target(path), path.with_suffix(".in").read_text("utf-8").splitlines()
    try:
        run = run_read_back(target, "fprg", entries)
    except FlowdeckError as error:
        assert (path.suffix, error.place.file) == (".py", str(path))
        assert error.message.startswith("Flowgorithm has no form for ")
    else:
        assert run.text == outputs(target, *entries).text


@pytest.mark.parametrize(
    ("text", "line", "what"),
    [
        ("x = 1\nitems = []\nitems.append(x)\n", 3, "`append(items, x)`"),
        ("x = 1\ntry:\n    x = int(input())\nexcept ValueError:\n    x = 2\n", 2, "a Try"),
        ("x = 1\nclass Card:\n    pass\nprint(Card())\n", 2, "a class"),
        ("x = 1\ndef add():\n    global x\n    x += 1\nadd()\n", 4, "a global variable, as `x` is"),
        ("a = [1]\nb = a\nb[0] = 2\nprint(a[0])\n", 2, "`b`"),
        ("for i in range(2):\n    a = [i]\n    print(a[0])\n", 2, "making the array `a` a second time"),
        ("x = 1\nif input():\n    x = 'one'\nprint(x)\n", 1, "`x`"),
        ("import turtle\nturtle.forward(1)\n", 2, "turtle.forward(1)"),
        ("Display 1\nShuffle the cards well\n", 2, "`Shuffle the cards well`"),
        ("Display 1\nModule add(Integer Ref n)\n    Set n = n + 1\nEnd Module\n", 2, "a Ref parameter"),
        ("Display 1\nDeclare Integer grid[2][2]\n", 2, "one fixed row"),
    ],
)
def test_what_it_has_no_form_for(text, line, what):
    with pytest.raises(FlowdeckError, match=f"has no form for .*{re.escape(what)}") as raised:
        written(in_memory("mine.pseudo" if text.startswith("Display") else "mine.py", text), "fprg")
    assert raised.value.place.line == line


def test_a_hand_in_is_made_and_checked(tmp_path):
    made = flowdeck(
        "submit", "card-sums", "--flowchart-format", "fprg", "--pseudocode-format", "txt", "--out", tmp_path
    )
    [chart] = tmp_path.rglob("part1-flowchart.fprg")
    assert made.returncode == flowdeck("check", chart, "--against", "card-sums/part1").returncode == 0
    assert flowdeck("check", chart, "--against", "card-sums/part3").returncode == 1

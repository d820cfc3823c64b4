"""The requirements and rulings of card sums, on the files as a student would run them."""

import ast
import re
import shutil
import subprocess
import sys
from itertools import product

import pytest

from flowdeck.course.settings import SOLUTIONS
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_python

PARTS = ["part1", "part2", "part3"]
each_part = pytest.mark.parametrize("part", PARTS)


def path_of(part):
    return SOLUTIONS / "card_sums" / f"{part}.py"


def play(part, *entries):
    run = of_python(path_of(part), Inputs((*map(str, entries), "0", "0")))
    assert len(run.typed) == len(entries) + 2
    return run.output


def sums(part, *entries):
    return re.findall("Sum: (.*)", play(part, *entries))


@each_part
def test_s1_one_greeting_and_one_goodbye(part):
    lines = play(part, 1, 2, 3, 4).splitlines()
    assert [n for n, line in enumerate(lines) if "Welcome" in line] == [0]
    assert [n for n, line in enumerate(lines) if "Goodbye" in line] == [len(lines) - 1]


@each_part
def test_s2_s3_every_pair_is_summed_and_only_21_is_starred(part):
    pairs = list(product(range(1, 12), repeat=2))
    expected = [f"{a + b}{' *' if a + b == 21 else ''}" for a, b in pairs]
    assert sums(part, *(card for pair in pairs for card in pair)) == expected


@each_part
@pytest.mark.parametrize("wrong", ["", "12", "-3", "5.5", "1_0", "²", "٥", "9" * 5000, "JQ"], ids=range(9))
def test_s2_a_wrong_entry_gets_a_reason_and_the_same_card_again(part, wrong):
    output = play(part, wrong, " 4 ", wrong, 9)
    assert re.findall("First|Second|1 to 11|Sum: 13", output)[:7] == [
        *("First", "1 to 11", "First", "Second", "1 to 11", "Second", "Sum: 13")
    ]


@each_part
def test_s4_only_two_zeros_end_it(part):
    assert sums(part, 0, 5, 5, 0, 2, 2) == ["4"]
    assert play(part, 0, 5).count("not a card") == 1


def test_s5_letters_count_from_part_2_on():
    assert sums("part1", "J", "A", 1, 2) == ["3"]
    assert sums("part2", "J", "q", " K ", "a", "A", "A") == ["20", "21 *", "22"]


def test_s6_each_ace_is_asked_about_as_it_comes():
    assert sums("part3", "A", 1, "A", 11, "a", "", 5, 0, 11, "K", "A", 11, "A", 11) == ["12", "21 *", "22"]


@each_part
def test_it_runs_alone_and_ends_plainly_when_input_does(part, tmp_path):
    copy = shutil.copy(path_of(part), tmp_path)
    result = subprocess.run([sys.executable, "-I", "-S", copy], input="10\n11\n3\n", capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Sum: 21 *\n" in result.stdout and result.stdout.endswith("\nStopped early. Goodbye!\n")


@each_part
def test_the_algorithm_needs_no_jumps_or_exceptions(part):
    functions = [node for node in ast.parse(path_of(part).read_text()).body if isinstance(node, ast.FunctionDef)]
    assert not [
        n for f in functions for n in ast.walk(f) if isinstance(n, ast.Break | ast.Continue | ast.Try | ast.Raise)
    ]

"""A sheet of several answers: where each begins, and which of an answer's sections is its pseudocode."""

import pytest

from flowdeck.intake.texts import DISK
from flowdeck.languages.finding.contents import contents_of

AREA = "1. Ask for a radius\n2. Set area to 3 * radius\n3. Display area\n"
LEAP = "1. Ask for a year\n2. Display year\n"
SHEETS = {
    "numbered afresh": (f"1. Find an area.\n\n{AREA}\n4. Check a year.\n\n{LEAP}", {"1": (3, 5), "4": (9, 10)}),
    "with no End": ("2. Primes:\nStart\nRead a\n3. Sort an array\nStart\nRead b\n", {"2": (2, 3), "3": (5, 6)}),
    "the next number": (
        f"1. Write a program for an area\n{AREA}\n2. Leap years\nin the calendar.\n\n{LEAP}",
        {"1": (2, 4), "2": (7, 10)},
    ),
    "stages": (f"Name: Ada\n\n1. Work it out\n\n{AREA}\n2. Show it\n\n1. Display area\n2. Stop\n", {"1": (3, 12)}),
    "an outline": ("Name: Ada\n1. Get a\n    1. Read a\n\n2. Get b\n    1. Read b\n", {"1": (2, 6)}),
    "only the first steps are numbered": (
        "Name: Ada\n\n1. Get the height of it\nSet a = 1\nSet a = 2\nPrint a\n\n"
        "2. Get the width of it\nSet b = 1\nSet b = 2\nPrint b\n",
        {"1": (3, 6), "2": (8, 11)},
    ),
    "a colon before the number": (f"Task : 1\n{AREA}Task : 3\n{LEAP}", {"1": (2, 4), "3": (6, 7)}),
    "numbered algorithms": (f"Algorithm 1\n{AREA}Algorithm 2\n{LEAP}", {"1": (2, 4), "2": (6, 7)}),
    "a problem over each": ("1. Start\n2. Read a\nProblem: Show b\n1. Start\n2. Read b\n", {"1": (1, 2), "2": (4, 5)}),
    "Q for Question": (f"Question 1\n{AREA}Q 2\n{LEAP}", {"1": (2, 4), "2": (6, 7)}),
    "prose under a numbered step": (
        "Name: Ada\nStep 1: Start\nStep 2: Read a\nThis program then has its size.\nStep 3: Print a\nStep 4: Stop\n",
        {"1": (2, 6)},
    ),
    "code that is quoted below the End": (
        "Name: Ada\nStart\nRead a\nPrint a\nStop\nI checked the line below.\nSet a = a + 1\n",
        {"1": (2, 5)},
    ),
    "a named Begin": ("Name: Ada\nBegin Word Game\n    Draw a tile\nEnd Word Game\n", {"1": (2, 4)}),
    "misspelt topics over the parts": (
        f"Psuedo codes\nLab Work\nTask 1\n{AREA}Task 2\n{LEAP}Algortithms\nLab Work\nTask 1\n{LEAP}Task 2\n{AREA}",
        {"1": (4, 6), "2": (8, 9)},
    ),
    "a session under the same parts": (
        f"Part 1 Pseudocode\n{AREA}Part 2 Pseudocode\n{LEAP}Part 1\nn = 1\nPart 2\n>>> print(n)\n",
        {"1": (2, 4), "2": (6, 7)},
    ),
}


@pytest.mark.parametrize("name", SHEETS)
def test_each_answer_is_a_program_and_keeps_its_number(name, tmp_path):
    text, spans = SHEETS[name]
    (tmp_path / "work.txt").write_text(text)
    programs = contents_of(tmp_path / "work.txt", DISK).programs
    worded = {key: [entry.number for entry in own if entry.words] for key, own in programs.items()}
    assert {key: (numbers[0], numbers[-1]) for key, numbers in worded.items()} == spans


def test_signatures_over_begin_are_the_functions_of_one_program(target):
    text = "Pseudocode\none(n)\nBegin\nPrint n\nEnd\n\nPseudocode\ntwo(m)\nBegin\nPrint m\nEnd\n"
    assert [own.name for own in target(text, "a.txt").reading.listing.program.routines] == ["one", "two"]


def test_what_a_function_takes_and_gives_is_not_among_its_steps(target):
    about = "Purpose: To show it\nInput:\n- n: a number\nOutput: nothing\nPseudocode:\n"
    one, two = (f"Function {name}(n)\n    Display n\nEnd Function\n" for name in ("one", "two"))
    assert target(f"one(n)\n{about}{one}two(n)\n{about}{two}", "a.txt").extract.text.split() == (one + two).split()

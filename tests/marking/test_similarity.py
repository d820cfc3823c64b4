"""Programs that are the same but for names and layout."""

import re
from functools import cache
from pathlib import Path

import pytest
from support.answers import PART2, PSEUDOCODE
from support.running import ROOT

from flowdeck.course.catalog import find_assignment
from flowdeck.intake.texts import Files
from flowdeck.marking.fingerprint import fingerprint_of
from flowdeck.marking.rows import Form, FormResult, MarkRow, PartResult, PartStatus, Presence, StudentResult
from flowdeck.marking.similarity import look_alikes
from flowdeck.target import Target

CARDS = find_assignment("card-sums")
CLASS = [path.read_text() for path in sorted((ROOT / "tests/checking/answers/class").glob("*.py"))]
TWO_FUNCTIONS = "def f(x):\n    return x + 1\n\n", "def g(x):\n    return x * 2\n\n"


@cache
def fingerprint(text):
    name = "a.py" if "print(" in text else "a.txt"
    return fingerprint_of(Target(Path(name), Files({name: text})).draft.program)


def rings_among(*texts):
    rows = []
    for number, text in enumerate(texts):
        form = FormResult(Form.SOURCE, Presence.PRESENT, fingerprint=fingerprint(text))
        parts = [PartResult(PartStatus.MET, forms=forms) for forms in ([], [form], [])]
        rows.append(MarkRow(str(number), "", False, 1, [], "", StudentResult(parts)))
    return [(*ring.students, list(ring.forms)) for ring in look_alikes(CARDS, rows)]


def disguised(text):
    renamed = re.sub(r"\b(card|first|second|read_card)\b(?!:? ?\")", lambda found: f"my_{found[0][::-1]}", text)
    return "# All my own work\n" + renamed.replace("    ", "\t").replace(" + ", "+").replace("Hello", "HELLO ")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PART2, disguised(PART2)),
        (PSEUDOCODE, "// Mine\n" + re.sub(r"\ba\b", "left", PSEUDOCODE).replace("    ", "  ").upper()),
        (
            "".join(TWO_FUNCTIONS) + "print(f(g(1)))",
            TWO_FUNCTIONS[1].replace("x", "y") + TWO_FUNCTIONS[0] + "print(f(g(1)))",
        ),
    ],
    ids=["Python", "pseudocode", "functions"],
)
def test_names_and_layout_leave_no_trace(one, other):
    assert one != other and fingerprint(one) == fingerprint(other)


def test_any_other_change_does():
    changes = [
        ("== 21", ">= 21"),
        ("return 10", "return 9"),
        ("Cheerio", "Bye"),
        ("first + second !=", "first + first !="),
    ]
    assert len({fingerprint(PART2.replace(*change)).whole for change in [*changes, ("", "")]}) == 5


def test_a_copy_is_paired_with_its_source_and_no_one_else_is():
    assert rings_among(PART2, *CLASS, disguised(PART2)) == [("0", str(len(CLASS) + 1), [2])]


def test_what_any_two_would_write_alike_is_not_flagged():
    solution = CARDS.programs[1].target
    reworded = [PART2.replace("Cheerio", word) for word in ("Bye", "So long")]
    assert rings_among(*["print(int(input()) + 1)"] * 2) == []
    assert rings_among(*[solution.path.read_text()] * 2, *[solution.listing.text] * 2) == []
    assert rings_among(PART2, PART2, *reworded) == []
    assert rings_among(*[PART2] * 5) == []
    assert rings_among(*[PART2] * 4) == [("0", "1", "2", "3", [2])]

"""Pseudocode as students type it."""

import re
from pathlib import Path

import pytest
from support.running import PROGRAMS, outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.languages.pseudocode import reader, writer
from flowdeck.languages.pseudocode.wording import KEYWORDS
from flowdeck.target import Target

CLEAN = Path(__file__).with_name("textbook.pseudo").read_text()
# By hand: the ends swap; 5 + 3 + 1 halves to 4; count goes -1, 0, 3, 6, then 2, -2; (4 + 1) / 2 is 2.
PRINTED = "What's the price - and the word?\n3\n8\n7\n1\n9\ntwo\nHEL\t5\n$1,250.25 4 -2 3 8\nRex says woof\n"


def keywords(change):
    words = "|".join(word.title() for word in KEYWORDS | {"integer", "real", "string"}) + "|AND|OR|NOT|MOD"
    return re.sub(rf"\b({words})\b", lambda match: change(match[0]), CLEAN)


FROM_WORD = re.sub(r'"([^"]*)"', r"“\1”", CLEAN).replace("'", "’").replace(" - ", " – ").replace("    ", "\u00a0" * 4)
SAVED_AS = {
    "clean": CLEAN.encode(),
    "lower case": keywords(str.lower).encode(),
    "upper case": keywords(str.upper).encode(),
    "no indentation": re.sub(r"(?m)^ +", "", CLEAN).encode(),
    "tabs and blank lines": CLEAN.replace("    ", "\t").replace("\n", " \n\n").encode(),
    "CRLF and a BOM": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "from Word": FROM_WORD.encode(),
    "from Word in Windows-1252": FROM_WORD.encode("cp1252"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_textbook_program_runs_however_it_was_saved(how, target):
    assert outputs(target(SAVED_AS[how], "program.txt"), "2500.5", "hello", " 8 ").output == PRINTED


def test_statements_outside_any_module(target):
    source = "Declare Integer n\nInput n\nCall twice()\nDisplay n + 1\nModule twice()\nSet n = n * 2\nEnd Module\n"
    assert outputs(target(source, "program.pseudo"), "20").output == "41\n"


def test_a_listing_keeps_the_authors_line_numbers(target):
    listing = target("\n// hi\nIf True Then\nDisplay 1 // one\nEnd If\n", "program.pseudo").listing
    assert listing.lines == ["", "// hi", "If True Then", "    Display 1  // one", "End If"]


MISTAKES = [
    ("Declare Integer n\n\n\nIf n > 1 Then\nDisplay n\nDisplay 2", 4, "the `If` on line 4 has no `End If`"),
    ("Module main()\nWhile True\nIf True Then\nEnd While\nEnd Module", 3, "the `If` on line 3 has no `End If`"),
    ("Module main()\nDisplay 1\nEnd If\nEnd Module", 3, "`End If` has no `If`"),
    ("Do\nDisplay 1", 1, "has no `While` or `Until`"),
    ("Declare Integer total\nSet totl = 1", 2, "`totl` is not declared, did you mean `total`?"),
    ("Dispaly 1", 1, "did you mean `Display`?"),
    ("Declare Intger n", 1, "did you mean `Integer`?"),
    ("If 1 < 2 > 3 Then\nEnd If", 1, "each comparison needs both its sides"),
    ('Display "hello', 1, "no closing quote"),
    ("Display (1 + 2", 1, "don't pair up"),
    ("Constant Integer N = 1\nSet N = 2", 2, "`N` is a constant"),
    ('Declare Integer n\nSet n = "5"', 2, "`n` is of type Integer, but the value is of type String"),
    ("Module m(Integer a)\nEnd Module\nCall m()", 3, "takes 1 argument (a), but is given 0"),
    ("Module m(Integer Ref a)\nEnd Module\nCall m(1)", 3, "is not a variable"),
    ("Module m()\nEnd Module\nDisplay m()", 3, "gives no value"),
    ("Display lenght(1)", 1, "did you mean `length`?"),
    ("Exit While", 1, "belongs inside a loop"),
    ("Do\nWhile True\nDo\nWhile True\nEnd While\nWhile True", 2, "could end the `Do` or start a new loop"),
]


@pytest.mark.parametrize(("source", "line", "message"), MISTAKES, ids=[message for _, _, message in MISTAKES])
def test_a_mistake_gets_its_line_and_an_explanation(source, line, message, target):
    with pytest.raises(FlowdeckError) as mistake:
        _ = target(source, "program.pseudo").listing
    assert (mistake.value.place.line, message in mistake.value.message) == (line, True), mistake.value


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Declare Integer n\nInput n", ":2: 'abc' is not a whole number"),
        ("Declare Integer n\nDisplay n", ":2: `n` is used before it has been given a value"),
        ("Declare Integer a[3]\nDisplay a[-1]", "outside the array, which runs from 0 to 2"),
        ("Declare Integer a[1] = 1, 2", "too many values"),
        ("Display 1\nDisplay 1 / 0", ":2: division by zero"),
        ("Function Integer f()\nEnd Function\nDisplay f()", "ended without a value"),
    ],
)
def test_a_mistake_that_shows_only_in_a_run(source, message, target):
    assert message in outputs(target(source, "program.pseudo"), "abc").error


TARGETS = [*map(Target, sorted(PROGRAMS.glob("*.py"))), *(program.target for program in catalog.current().programs)]


@pytest.mark.parametrize("program", TARGETS, ids=lambda program: program.name)
def test_written_pseudocode_reads_back_as_the_same_text(program):
    def code(lines):
        return [line for line in lines if line.strip() and not line.strip().startswith("//")]

    listing = program.listing
    again = reader.read(listing.text, "again")
    assert again.lines == listing.lines
    assert code(writer.write(again.program, "again").lines) == code(listing.lines)

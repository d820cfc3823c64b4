"""No verdict on a text rests on a guess at its layout, or on a line that was left out."""

from textwrap import indent
from xml.sax.saxutils import escape

import pytest
from support.answers import zipped

from flowdeck.algorithm.errors import Ambiguity
from flowdeck.course.answers import check_answer
from flowdeck.course.catalog import find_program

TAB = "\t"
HELLO, BYE = 'Display "Hello there"\n', 'Display "Cheerio"\n'
CARD = 'Display "Card, please"\nInput #\nWhile # < 0 OR # > 11\n\tDisplay "No good"\n\tInput #\nEnd While\n'
SUM = 'If a + b == 21 Then\n\tDisplay a + b, " *"\nElse\n\tDisplay a + b\nEnd If\n'
AGAIN = "While a == 0\n\tInput c\nEnd While\n"  # after which part 1 would never end


def answer(hello=HELLO, card=CARD, total=SUM, bye=BYE):
    cards = card.replace("#", "a") + card.replace("#", "b")
    return f"{hello}{cards}While a != 0 OR b != 0\n{indent(total + cards, TAB)}End While\n{bye}"


def saved(text, suffix):
    """A line that starts with a star is bold, in a Word file."""
    if suffix == "txt":
        return text.replace("\n*", "\n").removeprefix("*")
    body = ""
    for line in escape(text).splitlines():
        look, tabs, words = "<b/>" * line.startswith("*"), "<tab/>" * line.count("\t"), line.strip("*\t")
        body += f"<p><r><rPr>{look}</rPr>{tabs}<t>{words}</t></r></p>"
    return zipped({"word/document.xml": f"<root><body>{body}</body></root>"})


CLEAR = {
    "When and Otherwise": answer(total='When a + b == 21\n\tDisplay a + b, " *"\nOtherwise\n\tDisplay a + b\n'),
    "an If in mid-sentence": answer(total='Display a + b, " *" if a + b == 21, otherwise display a + b\n'),
    "an Until in mid-sentence": answer(card="Input # until # >= 0 AND # <= 11\n"),
}
TWO_READINGS = {
    "a paragraph that defines": f"Create a function that greets\n{HELLO}\n{answer(hello='')}",
    "a stage called a module": answer(bye=f"\nClosing module:\n\t{BYE}"),
    "a stage with brackets": answer(hello=f"showWelcome()\n\t{HELLO}"),
    "a loop on one line": answer(card='Input #\nWhile # < 0 OR # > 11, display "No good"\nInput #\n'),
    "steps out of their function": f"Function show(a, b)\n\tSet t = 0\n{SUM}\n" + answer(total="Call show(a, b)\n"),
    "a step back in its function": f"Function main()\n\t{answer(hello=HELLO + TAB, bye=TAB + BYE)}",
}
RIGHT = TWO_READINGS | {
    "a function with no end": f"Function show(a, b)\n{SUM}\n" + answer(total="Call show(a, b)\n"),
    "a joined name": answer(bye=f"\nsayGoodbye\n\t{BYE}"),
    "a bold function": answer(bye=f"*Goodbye Function\n{BYE}"),
    "a bold stage beside a main": "*Main\n" + answer(bye=f"*Farewell\n{BYE}"),
    "a bold step": answer(hello="*Welcome Player\n"),
    "a ruled title": answer(bye=f"\nEnding\n------\n{BYE}"),
    "a numbered title": answer(bye=f"\nExample 2: saying goodbye to the player at the end\n{BYE}"),
    "two Starts": f"Start\n{HELLO}End\n\nStart\n{answer(hello='')}End\n",
    "a step above Start": f"Greet the user\nStart\n{answer(hello='')}End\n",
    "code after End": f"Start\n{answer(bye='')}End\n{BYE}",
    "English after End": f"Start\n{answer(bye='')}End\nSay goodbye to the player\n",
    "a greeting in prose": answer(hello="This program first welcomes the user.\n"),
    "a farewell in prose": answer(bye="\nThank you for playing\n"),
}
WRONG = {
    "above the heading": f"{HELLO}Stop\n\nPseudocode\n{answer()}",
    "under Notes": answer(bye=f"{BYE}\nNotes\n{AGAIN}"),
    "under a worded heading": answer(bye=f"{BYE}\nInput Module\n{indent(AGAIN, TAB)}"),
    "under a bold heading": answer(bye=f"{BYE}*Again Function\n{AGAIN}"),
    "code after End": f"Start\n{answer()}End\n{AGAIN}",
    "English after End": f"Start\n{answer()}End\nAsk for two more cards\n",
    "above Start": f"Exit the program at once\nStart\n{answer()}End\n",
}


@pytest.fixture(params=["txt", "docx"])
def verdict(request, target):
    suffix = request.param
    return lambda text: check_answer(target(saved(text, suffix), f"a.{suffix}"), find_program("part1")).verdict


@pytest.mark.some(2)
@pytest.mark.parametrize("name", CLEAR)
def test_a_right_answer_with_one_reading_is_met(name, verdict):
    assert verdict(CLEAR[name]) == "met"


def test_a_wrong_answer_with_no_guess_in_it_is_not_met(verdict):
    assert verdict(answer(total="Display a + b\n")) == "not met"


@pytest.mark.some(8)
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_answer_is_not_failed_for_its_layout(name, verdict):
    assert verdict(RIGHT[name]) != "not met"


@pytest.mark.some(4)
@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_is_not_passed_for_a_line_that_was_left_out(name, verdict):
    assert verdict(WRONG[name]) != "met"


@pytest.mark.parametrize("name", TWO_READINGS)
def test_a_layout_with_two_readings_is_not_run(name, target):
    assert Ambiguity in map(type, target(TWO_READINGS[name], "a.txt").problems)

"""What stands round the steps, and has to keep its meaning when they move: comments, numbers and titles."""

import pytest
from support.gestures import Drawing, Refused

from flowdeck.editing.outline import TextOutline
from flowdeck.editing.revision import Misread, Revision
from flowdeck.editing.rows import TextRow

IF = "If a Then\n    Print 1\n{}End If\n"


@pytest.mark.parametrize(
    ("otherwise", "after_deleting", "after_moving", "moved"),
    [
        ("Else  // small\n    Print 2\n", "Else  // small\n", "Else  // small\n", "Print 2\n"),
        ("// small\nElse\n    Print 2\n", "// small\nElse\n", "// small\nElse\n", "Print 2\n"),
        ("Else\n    // two\n    Print 2\n", "Else\n    // two\n", "", "// two\nPrint 2\n"),
        ("Else\n    Print 2  // two\n", "Else\n    // two\n", "", "Print 2  // two\n"),
        ("Else\n    Print 2\n    // to do\n", "Else\n    // to do\n", "Else\n    // to do\n", "Print 2\n"),
    ],
)
def test_the_comments_of_an_else_never_end_up_under_then(otherwise, after_deleting, after_moving, moved):
    chart = Drawing(IF.format(otherwise))
    assert chart.make("delete", "Print 2").text == IF.format(after_deleting)
    assert chart.make("move", "Print 2", "after Start").text == moved + IF.format(after_moving)


@pytest.mark.parametrize(
    ("heading", "own"),
    [
        ("", "// Ask the first question\n"),
        ("", "// the age, in years\n"),
        ("", "/* one\n   two */\n"),
        ("// Name: Ada\n", "// ask\n"),
        ("// Card Sums\n// by me\n", ""),
        ("// This program adds up\n", ""),
        ("// ------\n// adds up\n// ------\n", ""),
        ("/* Card Sums\n   adds up */\n", ""),
        ("// adds up\n\n", ""),
    ],
)
def test_a_comment_on_line_1_follows_its_step_unless_it_is_a_heading(heading, own):
    chart = Drawing(f"{heading}{own}Input a\nPrint 1\n")
    expected = f"{heading}Print 1\n{own}Input a\n"
    assert chart.make("move", "Input a", "after Print 1").text == expected
    assert chart.make("move", "Print 1", "after Start").text == expected


def test_an_edit_that_would_lose_a_comment_is_refused():
    """No gesture should come to this, so the edit is made by hand."""
    revision = Revision(TextOutline("Input a  // ask\n"))
    revision.put_rows(range(1), [TextRow("", "Input a")])
    with pytest.raises(Misread, match="lose a comment"):
        revision.verified()


@pytest.mark.parametrize("title", ["Making tea\n", "Make a cup of tea\n", "Tea Maker\nAda Lovelace\n"])
def test_a_title_above_numbered_steps_stays_a_title(title):
    chart = Drawing(f"{title}1. Boil the water\n2. Pour it\n")
    assert chart.labels() == ["Start", "Boil the water", "Pour it"]
    chart = chart.make("move", "Pour it", "after Start").add("after Start", "step", words="Find a cup")
    assert chart.text == f"{title}1. Find a cup\n2. Pour it\n3. Boil the water\n"


@pytest.mark.parametrize(
    "text",
    [
        "Ask for the size\n1. Boil it\n2. Pour it\n",
        "   Fill it up\n1. Boil it\n2. Pour it\n",
        "Make the tea\n  1. Boil it\n  2. Pour it\nDrink it\n",
    ],
)
def test_a_step_above_numbered_ones_stays_a_step(text):
    assert Drawing(text).labels()[1] == text.splitlines()[0].strip()


TEA = "1. Boil it\n2. Taste it\n3. Add sugar\n4. {}\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Go to step 2", "Go to step 3"),
        ("If it is bitter, go back to step 1.", "If it is bitter, go back to step 2."),
        ("Repeat steps 1, 2 and 3", "Repeat steps 2, 3 and 4"),
        ("Repeat step 2-3", "Repeat step 3-4"),
        ('Print "step 2"', 'Print "step 2"'),
        ("Read line 1 of the label", "Read line 1 of the label"),
        ("For i = 1 To 3 Step 2: Print i", "For i = 1 To 3 Step 2: Print i"),
    ],
)
def test_steps_keep_their_numbers_and_words_that_name_one_follow_it(old, new):
    chart = Drawing(TEA.format(old)).make("copy", "Add sugar", "after Start")
    assert chart.text == f"1. Add sugar\n2. Boil it\n3. Taste it\n4. Add sugar\n5. {new}\n"


def test_a_named_step_may_be_moved_or_reworded_but_not_lost():
    chart = Drawing(TEA.format("Go to step 2")).make("reword", "Taste it", words="Sip it")
    assert chart.make("move", "Sip it", "after Start").text == "1. Sip it\n2. Boil it\n3. Add sugar\n4. Go to step 1\n"
    with pytest.raises(Refused, match="`step 2` could then name the wrong step"):
        chart.make("delete", "Sip it")
    with pytest.raises(Refused, match="`steps 2 to 3`"):
        Drawing(TEA.format("Repeat steps 2 to 3")).make("move", "Add sugar", "after Start")


@pytest.mark.parametrize(
    "last", ["Go to step 2", "If it is bitter, go to step 2", "Repeat steps 2 to 3 until it is ok"]
)
def test_a_loop_back_to_a_step_can_be_edited(last):
    chart = Drawing(TEA.format(last) + "5. Drink it\n" * ("it is" in last))
    assert not any("step 2" in label for label in chart.labels())
    assert "2. Sip it\n" in chart.make("reword", "Taste it", words="Sip it").text
    texts = [chart.make("copy", "Boil it", gap).text for gap in chart.of_kind("gap")]
    assert len(set(texts)) >= 3 and all(text.count("Boil it") == 2 for text in texts)

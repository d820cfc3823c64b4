"""Whatever has arrows is either read or said to be left out."""

import pytest
from support.sketches import BOX, DIAMOND, SLANTED, Sketch, drawn, faults

from flowdeck.checking.standards import standards_of
from flowdeck.checking.text_report import standards_as_text


def whole():
    sketch = Sketch()
    sketch.chain("Start", "Display 1", "End")
    return sketch


def column(sketch, *steps):
    return sketch.chain(*(sketch.shape(own, at=(600, 120 * row)) for row, own in enumerate(steps)))


def with_a_pair():
    sketch = whole()
    column(sketch, "Author", "Book")
    return [sketch]


def with_a_key():
    sketch = whole()
    sketch.shape("", BOX, (580, -20), (600, 400))
    column(sketch, "Start", "Process")
    for x in (800, 1000):
        sketch.shape("Some other symbol", SLANTED, (x, 0))
    return [sketch]


def with_a_page():
    page = Sketch("Shapes")
    page.chain("Start", "Display 2", "End")
    return [whole(), page]


@pytest.mark.parametrize(
    ("sketches", "note"),
    [
        (with_a_pair, "`Author` (with 1 more) was left out, since no arrow joins it to a chart"),
        (with_a_key, "`Start` (with 1 more) was left out, as a key to the symbols"),
        (with_a_page, "the page `Shapes` was left out, because of its name"),
    ],
)
def test_what_is_left_out_is_named_and_the_drawing_is_not_called_faultless(sketches, note):
    target = drawn(*sketches())
    report = standards_as_text(standards_of(target))
    assert [own.message for own in target.warnings] == [note]
    assert note in report and "Part of the drawing was left out" in report and "No faults" not in report


def test_an_unfinished_chart_in_a_frame_is_no_key():
    sketch = whole()
    sketch.shape("", BOX, (580, -20), (600, 600))
    column(sketch, "Start", "Input n", "n = n + 1", "Display n")
    for x in (800, 1000):
        sketch.shape("Later", at=(x, 0))
    assert [[own.kind for own in part.faults] for part in drawn(sketch).drawing.programs] == [[], ["no-end"]]


def test_a_far_diamond_with_an_answer_is_part_of_the_chart():
    sketch = whole()
    sketch.line(sketch.shape("Is it raining?", DIAMOND, (0, 700)), (60, 900), "True")
    assert sorted(faults(drawn(sketch))) == ["loose-arrow", "missing-branch", "unreachable"]

"""Lines with no heads go the way that makes a whole chart, and stop a run where either way would."""

import pytest
from support.sketches import HEXAGON, OVAL, Sketch, drawn, printed

HEADLESS = "endArrow=none"


def faults_that_stop(sketch):
    return {(fault.kind, fault.stops_a_run) for fault in drawn(sketch).drawn.faults}


def arrows(sketch):
    return {(own.source.shape.words, own.target.shape.words) for own in drawn(sketch).drawing.charts[0].arrows}


def plain(sketch, *points, label="", is_backwards=False):
    first, *via, last = points[::-1] if is_backwards else points
    sketch.line(first, last, label, HEADLESS, via)


def counting_loop(is_backwards, labels=("Yes", "No")):
    """No line is glued, and none has a head."""
    sketch = Sketch()
    for words in ("Start", "n = 0", "n < 2?", "n = n + 1"):
        sketch.shape(words)
    sketch.shape("Display n", at=(240, 240))
    sketch.shape("End", at=(240, 360))
    for x, y, label in ((60, 60, ""), (60, 180, ""), (60, 300, labels[0]), (300, 300, "")):
        plain(sketch, (x, y), (x, y + 60), label=label, is_backwards=is_backwards)
    plain(sketch, (120, 270), (240, 270), label=labels[1], is_backwards=is_backwards)
    plain(sketch, (60, 420), (60, 450), (-60, 450), (-60, 210), (60, 210), is_backwards=is_backwards)
    return sketch


@pytest.mark.parametrize("is_backwards", [False, True])
def test_a_loop_with_no_heads_runs_however_its_lines_were_dragged(is_backwards):
    sketch = counting_loop(is_backwards)
    assert (printed(drawn(sketch)), faults_that_stop(sketch)) == (["2"], {("no-arrowhead", False)})


def test_a_loop_that_no_head_or_label_directs_stops_a_run():
    assert ("no-arrowhead", True) in faults_that_stop(counting_loop(False, ("", "No")))


def test_a_connector_beside_a_line_leads_into_it():
    sketch = Sketch()
    sketch.chain("Start", "n = 0")
    sketch.chain("n = n + 1", sketch.shape("A", OVAL, (40, 360), (40, 40)))
    sketch.shape("A", OVAL, (160, 190), (40, 40))
    plain(sketch, (60, 180), (60, 240))
    plain(sketch, (60, 210), (160, 210))
    assert arrows(sketch) == {("Start", "n = 0"), ("n = 0", "n = n + 1"), ("n = n + 1", "A"), ("A", "n = n + 1")}


def test_a_hexagon_may_have_two_ways_out_whatever_it_says():
    sketch = Sketch()
    _, head, body = sketch.chain(sketch.shape("Start"), sketch.shape("each node", HEXAGON), "Display 1")
    sketch.line(body, head, via=[(-60, 270), (-60, 150)])
    last, _ = sketch.chain(sketch.shape("Display 2", at=(240, 120)), sketch.shape("End", at=(240, 240)))
    sketch.line(body, last)
    sketch.line(head, last, style=HEADLESS)
    assert ("each node", "Display 2") in arrows(sketch)
    assert ("no-arrowhead", False) in faults_that_stop(sketch)

"""Lines that run behind symbols, double back or curve, and shapes that stand for lines, are read as they look."""

import pytest
from support.sketches import BOX, DIAMOND, Sketch, decision, drawn, faults, file_of, printed

from flowdeck.intake import drawio

HEADLESS = "endArrow=none"


def ways(sketch):
    (chart,) = drawn(sketch).drawn.charts.values()
    return {(own.source.shape.words, own.target and own.target.shape.words) for own in chart.arrows}


def test_an_arrow_that_comes_out_from_behind_a_diamond_is_its_branch():
    sketch = Sketch()
    start, step, shown = sketch.shape("Start"), sketch.shape("n = 1"), sketch.shape("Display 1", at=(0, 360))
    sketch.line(step, shown)
    sketch.chain(start, step, diamond := sketch.shape("n > 0?"))
    sketch.line(diamond, end := sketch.shape("End", at=(240, 240)), "No")
    sketch.line(shown, end)
    assert {("n = 1", "n > 0?"), ("n > 0?", "Display 1")} <= ways(sketch)
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], ["unlabelled-branch"])


def test_an_arrow_that_goes_up_behind_a_column_shows_as_a_plain_line():
    sketch = Sketch()
    start, first, third = sketch.shape("Start"), sketch.shape("n = 1"), sketch.shape("Display n", at=(0, 360))
    sketch.line(third, first)
    sketch.chain(start, first, sketch.shape("n = 2"))
    sketch.chain(third, sketch.shape("End", at=(0, 480)))
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["2"], ["no-arrowhead"])


def test_an_arrow_that_first_goes_back_to_a_symbol_joins_that():
    sketch = Sketch()
    sketch.chain("Start", "n = 1")
    shown, end = sketch.shape("Display n"), sketch.shape("End")
    sketch.line(shown, end, via=[(60, 180)])
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], ["no-arrowhead"])


def test_a_stub_on_the_way_in_is_no_branch():
    sketch, diamond, below, _ = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, (60, 250), via=[(60, 220)])
    assert ("n > 0?", "n > 0?") not in ways(sketch)


@pytest.mark.parametrize("at", [0, 2])
def test_an_arrow_back_to_the_start_or_from_the_end_is_a_second_head(at):
    sketch = Sketch()
    shapes = sketch.chain("Start", "2 > 1?")
    below, end = sketch.chain("Display 1", "End")
    sketch.line(shapes[1], below, "Yes")
    sketch.line(shapes[1], end, "No", via=[(200, 150), (200, 390)])
    sketch.line(*[*shapes, below, end][at : at + 2][::-1])
    assert faults(drawn(sketch)) == ["no-arrowhead"]


@pytest.mark.parametrize(("gap", "target"), [(80, "End"), (100, None)])
def test_an_arrow_may_stop_well_short_of_what_it_points_at(gap, target):
    sketch = Sketch()
    _, shown = sketch.chain("Start", "Display 1")
    sketch.shape("End", at=(0, 400))
    sketch.line(shown, (60, 400 - gap))
    assert ("Display 1", target) in ways(sketch)


def test_a_curve_passes_midway_to_its_bend():
    sketch = Sketch()
    sketch.line((0, 0), (0, 200), style="curved=1", via=[(200, 100)])
    (line,) = drawio.read(file_of(sketch).encode(), "")[0].lines
    assert (line.points[0], max(line.points), line.points[-1]) == ((0, 0), (100, 100), (0, 200))


@pytest.mark.parametrize("has_an_arc", [True, False])
def test_an_arc_is_a_hop(has_an_arc):
    sketch = Sketch()
    start, step = sketch.shape("Start", at=(0, 0)), sketch.shape("n = 1", at=(0, 300))
    shown, end = sketch.shape("Display n", at=(240, 150)), sketch.shape("End", at=(-240, 150))
    sketch.line(step, shown, via=[(300, 330)])
    sketch.line(shown, end, style="")
    if has_an_arc:
        sketch.line(start, (60, 160), style=HEADLESS)
        sketch.shape("", "shape=mxgraph.basic.arc;startAngle=0.5;endAngle=0", (40, 160), (40, 40))
    sketch.line((60, 200) if has_an_arc else start, step, style="")
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], ["crossing-lines"] * (not has_an_arc))


def test_lines_that_cross_behind_a_symbol_are_not_seen_to():
    sketch = Sketch()
    places = {"Start": (0, 0), "n = 1": (0, 300), "Display n": (240, 150), "End": (-240, 150)}
    start, step, shown, end = (sketch.shape(words, at=at) for words, at in places.items())
    sketch.line(start, step, style="")
    sketch.line(shown, end, style="")
    sketch.chain(step, sketch.shape("n = 2", at=(50, 170)), shown)
    assert "crossing-lines" not in faults(drawn(sketch))


def test_a_box_behind_a_diamond_is_its_two_branches():
    sketch = Sketch()
    sketch.shape("", BOX, (-140, 150), (400, 200))
    sketch.chain("Start", "2 > 1?")
    sketch.shape("Display 1", at=(-200, 220))
    sketch.shape("Display 2", at=(200, 220))
    sketch.line((60, 350), sketch.shape("End", at=(0, 420)))
    shown = {"Display 1", "Display 2"}
    assert ways(sketch) == {("Start", "2 > 1?"), *(("2 > 1?", own) for own in shown), *((own, "End") for own in shown)}


def test_a_plain_line_that_rings_a_diamond_is_unclear():
    sketch = Sketch()
    sketch.chain("Start", sketch.shape("n > 0?", DIAMOND, (0, 120)), sketch.shape("End", at=(0, 400)))
    sketch.line((0, 150), (120, 150), style=HEADLESS, via=[(-80, 150), (-80, 300), (200, 300), (200, 150)])
    assert faults(drawn(sketch)) == ["unclear"]

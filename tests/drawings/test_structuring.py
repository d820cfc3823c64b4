"""Any graph runs as its arrows say, and so do the pseudocode and the chart that are made from it."""

import random

import pytest
from support.sketches import DIAMOND, HEXAGON, OVAL, Sketch, drawn, printed, random_graph

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.dot_reader import read_chart
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable


def sketch_of(graph):
    sketch = Sketch()
    start, nodes = sketch.shape("Start"), []
    for node, ways in enumerate(graph):
        nodes.append(sketch.chain(f"Display {node}", *["Input way", "way = 1?"] * (len(ways) > 1)))
    nodes.append([sketch.shape("End")])
    sketch.line(start, nodes[0][0])
    for own, ways in zip(nodes, graph, strict=False):
        for label, way in zip(("Yes", "No") if ways[1:] else ("",), ways, strict=True):
            sketch.line(own[-1], nodes[way][0], label)
    return sketch


def random_walk(graph, chance):
    node, shown, entries = 0, [], []
    while node < len(graph):
        shown.append(str(node))
        way = chance.randrange(len(graph[node]))
        entries += [str(way + 1)] * (len(graph[node]) > 1)
        node = graph[node][way]
    return shown, entries


@pytest.mark.some(12)
@pytest.mark.parametrize("seed", range(300))
def test_a_random_graph_keeps_its_paths(seed):
    chance = random.Random(seed)
    graph = random_graph(chance)
    target = drawn(sketch_of(graph))
    tidied = {"main.dot": read_chart(target.charts.chart("main"), "main.dot"), **target.charts.file_beside()}
    forms = [target.as_charts(), ChartProgram(tidied), *([] if target.drawn.obstacles else [target.as_pseudocode()])]
    for _ in range(8):
        shown, entries = random_walk(graph, chance)
        for form in forms:
            assert of_runnable(form, Inputs(tuple(entries))).output.split() == shown, target.extract.text


def test_an_arrow_into_the_middle_of_a_loop_is_named_and_drawn_as_connectors():
    target = drawn(sketch_of([[1, 2], [2], [1, 3]]))
    assert printed(target, 2, 1, 2) == ["0", "2", "1", "2"]
    with pytest.raises(
        FlowdeckError, match="the No arrow from `way = 1.` to `Display 2` goes into the middle of a loop"
    ):
        target.as_pseudocode()
    assert [own.figure.kind for own in target.charts.chart("main").symbols].count(SymbolKind.CONNECTOR) == 2


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        ([[1, 2], [3], [3], [4]], "If way = 1 Then|Else|End If"),
        ([[1, 2], [4], [3, 4], [4], [5]], "If way = 1 Then|Else|If way = 1 Then|End If|End If"),
        ([[0, 1]], "Do|While way = 1"),
        ([[1, 0]], "Do|Until way = 1"),
        ([[2, 1], [0], [3]], "While True|If way = 1 Then|Exit While|End If|End While"),
    ],
)
def test_a_structured_chart_gets_the_textbooks_blocks(graph, expected):
    lines = [line.strip() for line in drawn(sketch_of(graph)).listing.lines[1:-1]]
    assert "|".join(line for line in lines if not line.startswith(("Display", "Input"))) == expected


@pytest.mark.parametrize(
    ("words", "style", "labels", "heading"),
    [
        ("i = 1 to 3", HEXAGON, ("Next", "Done"), "For i = 1 to 3"),
        ("For i = 1 To 3", HEXAGON, ("", ""), "For i = 1 To 3"),
        ("for (i = 1; i <= 3; i++)", DIAMOND, ("true", "false"), "While i <= 3"),
        ("For Each i In [1, 2, 3]", HEXAGON, ("", "done"), "For Each i In [1, 2, 3]"),
    ],
)
def test_a_loop_in_one_symbol_starts_afresh_each_time_that_it_is_entered(words, style, labels, heading):
    sketch = Sketch()
    start, outer, inner = sketch.shape("Start"), sketch.shape("k = 1 to 2", HEXAGON), sketch.shape(words, style)
    body, end = sketch.shape("Display i * k"), sketch.shape("End")
    sketch.chain(start, outer, inner)
    sketch.line(outer, end)
    sketch.line(inner, outer, labels[1])
    sketch.line(inner, body, labels[0])
    sketch.line(body, inner)
    target = drawn(sketch)
    assert not target.drawn.faults
    assert printed(target) == printed(target, form="pseudocode") == ["1", "2", "3", "2", "4", "6"]
    assert heading in target.listing.text


def test_a_long_ladder_is_written_with_else_if():
    sketch = Sketch()
    last, end, label = sketch.chain("Start", "Input n")[-1], sketch.shape("End"), ""
    for case in range(8):
        test = sketch.shape(f"n = {case}?")
        sketch.line(last, test, label)
        sketch.line(test, sketch.chain(f"Display {case}", end)[0], "Yes")
        last, label = test, "No"
    sketch.line(last, end, label)
    assert drawn(sketch).listing.text.count("Else If") == 7


def test_a_counted_loop_may_end_at_a_circle():
    sketch = Sketch()
    head, circle = sketch.shape("i = 1, 3", HEXAGON, (0, 400)), sketch.shape("", OVAL, (300, 400), (40, 40))
    *_, test = sketch.chain("Start", head, "i != 2?")
    sketch.line(test, sketch.chain("Display i", circle, "End")[0], "Yes")
    sketch.line(test, circle, "No")
    sketch.line(circle, head)
    assert printed(drawn(sketch)) == ["1", "3"]


@pytest.mark.parametrize(
    ("words", "labels", "entries"),
    [
        ("n?", ("< 0", "= 0", "> 0"), (-4, 0, 4)),
        ("Check the sign", ("n < 0", "n = 0", "n > 0"), (-4, 0, 4)),
        ("switch n", ("case 1", "2, 3", "default"), (1, 3, 9)),
        ("n", ("1", "2", "3"), (1, 2, 3)),
    ],
)
def test_a_diamond_may_have_an_arrow_for_each_case(words, labels, entries):
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", sketch.shape(words, DIAMOND, (300, 0)))
    end = sketch.shape("End")
    for number, label in enumerate(labels):
        sketch.line(diamond, sketch.chain(f"Display {number}", end)[0], label)
    target = drawn(sketch)
    for form in ("flowchart", "pseudocode"):
        assert [printed(target, entry, form=form) for entry in entries] == [["0"], ["1"], ["2"]]
    if words == "n":
        assert "no arrow is marked" in of_runnable(target.as_charts(), Inputs(("7",))).error

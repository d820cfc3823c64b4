"""A drawing's pseudocode, and the chart that is redrawn from that, keep its words, its shapes and its paths."""

import random
import re

import pytest
from support.sketches import BOX, DIAMOND, OVAL, SLANTED, Sketch, decision, drawn, printed, random_graph

from flowdeck.drawings import redrawing
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.labels import unwrap

KEYBOARD, PRINTOUT = "shape=manualInput", "shape=document"
# As bare pseudocode, most would be a comment, a title, several steps, a decision, a loop or a jump.
STEPS = """Pick the # on card @|2. Fold @|Step 3: Mix @|Weigh @, and if it is heavy, add a stamp|@ = 1; @ < 9; @ ++
Show {{@}} to all|Wash @ and go to step 1|Add @ +|+$@|Say "@|Print a label for each @|Escribe(@)|Input @; more; @ again
@|Mix @ // slowly|Close @ then stop|Roll @ until it is a six"""
TESTS = """@ = 0; @ < 9|What do you tell @|(@ is red|is @ red then blue|# @ is odd|@ < 3 &&|Ready: @ is there|@ > 0"""


def label_of(symbol):
    return " ".join(unwrap(symbol.figure.lines))


def labels(target):
    return [label_of(own) for name in target.charts.names for own in target.charts.chart(name).symbols]


def words_in(text):
    return set(re.findall(r"\w+", text.casefold()))


def number_of(symbol):
    found = re.search(r"\bw(\d+)\b", label_of(symbol))
    return found and int(found[1])


def ways_out(chart, symbol):
    """For each arrow's label, the number of the next symbol with words, or None for an end."""
    exits = {own.name: [arrow for arrow in chart.arrows if arrow.source is own] for own in chart.symbols}
    circles = (own for own in chart.symbols if own.figure.kind is SymbolKind.CONNECTOR)
    landings = {label_of(own): exits[own.name] for own in circles if exits[own.name]}
    found = {}
    for arrow in exits[symbol.name]:
        target = arrow.target
        while target.figure.kind in (SymbolKind.JUNCTION, SymbolKind.CONNECTOR):
            target = (exits[target.name] or landings[label_of(target)])[0].target
        found["".join(arrow.label)] = number_of(target)
    return found


@pytest.mark.some(15)
@pytest.mark.parametrize("seed", range(200))
def test_a_random_chart_in_awkward_words_is_redrawn_whole(seed):
    chance, sketch = random.Random(seed), Sketch()
    graph = [[0], *random_graph(chance)]
    graph = [[way + 1 for way in ways] for ways in graph]  # a step comes first, where a title could be
    texts = [chance.choice(re.split(r"[|\n]", TESTS if ways[1:] else STEPS)) for ways in graph]
    texts = [text.replace("@", f"w{node}") for node, text in enumerate(texts)]
    styles = [DIAMOND if ways[1:] else chance.choice([BOX, SLANTED, KEYBOARD, PRINTOUT]) for ways in graph]
    start, *shapes = sketch.shape("Start"), *map(sketch.shape, texts, styles), sketch.shape("End")
    sketch.line(start, shapes[0])
    for shape, ways in zip(shapes, graph, strict=False):
        for label, way in zip(("Yes", "No") if ways[1:] else ("",), ways, strict=True):
            sketch.line(shape, shapes[way], label, via=[(200 + 40 * len(label), 120 * way)] * bool(label))
    target, reached = drawn(sketch), {0}
    chart = target.charts.chart("main")
    for node in [*range(len(graph))] * len(graph):
        reached |= set(graph[node]) if node in reached else set()
    for node, text in enumerate(texts):
        copies = [own for own in chart.symbols if number_of(own) == node and "flow goes on" not in label_of(own)]
        assert copies and words_in(text) - {"is"} <= words_in(target.extract.text), target.extract.text
        for copy in copies:
            assert words_in(text) - {"is"} <= words_in(label_of(copy))
            assert copy.figure.kind is SymbolKind.IO or styles[node] in (BOX, DIAMOND)
            is_negated = label_of(copy).startswith("NOT (") or "<= 0" in label_of(copy)
            answers = ("",) if not graph[node][1:] else ("No", "Yes") if is_negated else ("Yes", "No")
            wanted = {label: way if way < len(graph) else None for label, way in zip(answers, graph[node], strict=True)}
            assert node not in reached or ways_out(chart, copy) == wanted, target.extract.text


def test_ends_that_differ_are_outcomes():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 0?")
    for x, answer, outcome in ((0, "Yes", "Leap"), (200, "No", "Other")):
        sketch.line(diamond, sketch.shape(outcome, OVAL, (x, 400)), answer)
    assert {"Leap", "Other"} <= set(labels(drawn(sketch)))


def test_words_that_no_statement_has_are_comments_and_notes_and_stop_no_run():
    sketch = Sketch()
    *_, diamond = sketch.chain(sketch.shape("Leap Year", OVAL), "Input n", "n > 0?")
    _, end = sketch.chain(shown := sketch.shape("Display n"), sketch.shape("bitri", OVAL))
    sketch.line(diamond, shown, "Yes")
    sketch.line(diamond, end, "too small", via=[(200, 270), (200, 510)])
    target = drawn(sketch)
    assert re.findall("// (.*)", target.extract.text) == ["Leap Year", "No: too small", "bitri"]
    assert {"Start [note: Leap Year]", "n > 0? [note: No: too small]", "Stop [note: bitri]"} <= set(labels(target))
    assert printed(target, 3) == printed(target, 3, form="pseudocode") == ["3"]


def test_what_is_never_reached_is_kept_and_is_not_run():
    sketch, diamond, below, _ = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, below, "No", via=[(-80, 270), (-80, 390)])
    target = drawn(sketch)
    assert {"(never reached)", "Display 2"} <= set(labels(target))
    assert printed(target, 0) == printed(target, 0, form="pseudocode") == ["1"]


@pytest.mark.parametrize(("words", "style"), [("var n", KEYBOARD), ("int n", SLANTED)])
def test_a_declaration_in_an_inputs_shape_reads_its_variable(words, style):
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape(words, style), "Display n + 1", "End")
    assert printed(drawn(sketch), 4) == ["5"]


def test_a_variable_that_is_named_like_a_type_declares_nothing():
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape("array<br>kept", f"{SLANTED};html=1"), "kept = array[0]", "End")
    assert "Input or output step: array kept" in labels(drawn(sketch))


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ([("x = 2 / 3", SLANTED)], "`x = 2 / 3` is redrawn in another shape"),
        ([("return 1", BOX), ("Display 2", SLANTED)], "the arrow from `return 1` to `Display 2` is never taken"),
        ([("Pick the # on a card", BOX)], "`Pick the # on a card` may not be redrawn as you drew it"),
    ],
)
def test_what_is_redrawn_otherwise_is_said_at_its_line(steps, said, monkeypatch):
    monkeypatch.setattr(redrawing, "MOST_WRITINGS", 1)
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), *(sketch.shape(*own) for own in steps), "End")
    assert any(own.message.startswith(said) and own.place.line == 2 for own in drawn(sketch).warnings)


def test_code_beside_prose_is_left_as_code():
    sketch, steps = Sketch(), ["Declare Integer a", "Declare Integer b", "Input a", "Think it over"]
    sketch.chain("Start", *steps, "End")
    assert drawn(sketch).extract.text.splitlines() == ["Start", *steps, "Stop"]


def test_a_label_stays_with_its_branch_when_a_test_is_written_as_its_opposite():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 5?")
    shown, end = sketch.chain("Display n", "End")
    sketch.line(diamond, shown, "Too small")
    sketch.line(diamond, end, "Yes", via=[(200, 270), (200, 510)])
    assert "// Yes: Too small\nIf n <= 5 Then\n" in drawn(sketch).drawn.text


def test_words_beside_the_chart_and_on_its_arrows_are_kept_as_comments():
    sketch = Sketch()
    _, shown = sketch.chain("Start", "Display 1")
    sketch.line(shown, sketch.shape("End"), "all done")
    sketch.shape("Part 2 by Pat", "text", (150, 0))
    target = drawn(sketch)
    kept = set(target.drawn.text.partition("Stop\n\n")[2].splitlines())
    assert kept == {"// Also in the drawing: all done", "// Also in the drawing: Part 2 by Pat"}
    assert printed(target) == ["1"]

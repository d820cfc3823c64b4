"""Random gestures on programs in every notation. What each did is judged from the charts, not from the edit."""

import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from support.geometry import faults
from support.gestures import Drawing, RandomHand, Refused, unmarked
from support.running import ROOT
from support.typed import cases

from flowdeck.flowchart.svg import ChartDrawing

SAMPLES = Path(__file__).parents[1] / "pseudocode"
PROGRAMS = {
    title: case[0] for file in ("classroom", "cambridge") for title, case in cases(SAMPLES / f"{file}.txt").items()
}
PROGRAMS |= {
    name: (SAMPLES / name).read_text("utf-8") for name in ("textbook.pseudo", "released/try_else_finally.pseudo")
}
PROGRAMS |= {f"from nothing {number}": "" for number in range(6)}
GESTURES = 5
ODDLY_LAID_OUT = {  # they are read rightly, but any gesture may be left for the user to make in the text
    "other words for the ways through a decision",
    "cases further out than their Switch",
    "a dash after a case, and an If with its condition below",
}

# Only these may be refused. Any other refusal is a gesture that ought to have worked.
FAIR_REFUSALS = "is still used|only holds a place|wrong step|inside a loop|nearest loop|would then be read in|`break`"
FILLERS = {"do nothing", "pass", "Do Nothing", "DO NOTHING"}
# A chart adds these itself, or names them by what else the program has.
DERIVED = re.compile(r"\b(limit|count|selected|error|result)\d*\b|^End Try|^Declare \w+$|main\(\)")


def with_comments(text, chance):
    lines = text.splitlines()
    for number in chance.sample(range(len(lines)), min(2, len(lines))):
        if not re.search(r"/\*|\*/|^'", lines[number]):
            lines[number] += f"  // note {number}."
    return "".join(f"{line}\n" for line in lines)


def typed_labels(drawing):
    """A counted loop's steps have Set only while the program is all in the textbook's notation."""
    labels = {label.removeprefix("Set ") for label in drawing.labels() if label and label not in FILLERS}
    return {label for label in labels if not DERIVED.search(label)}


def pictures(drawing):
    return {ChartDrawing(drawing.charts.chart(name)).as_file() for name in drawing.charts.names}


def paths(drawing, name, skipping=()):
    """From each label by each way out to the next label, past dots, connectors and the labels that are skipped."""
    chart = drawing.charts.chart(name)
    onward = {arrow.source.name: arrow.target for arrow in chart.arrows}
    landings = {own.figure.lines: own for own in chart.symbols if own.figure.kind == "connector" and own.name in onward}

    def words(symbol):
        shown = [] if symbol.figure.kind == "connector" else unmarked(symbol.figure.lines)
        return [re.sub(r"(?<=error)\d+", "", own) for own in shown if own and own not in (*skipping, *FILLERS)]

    def reached(symbol):
        for _ in chart.symbols:
            if words(symbol):
                return words(symbol)[0]
            symbol = onward.get(symbol.name) or landings[symbol.figure.lines]
        return "round and round"

    found = {(words(own.source)[-1], own.label, reached(own.target)) for own in chart.arrows if words(own.source)}
    return found | {(first, (), second) for own in chart.symbols for first, second in pairwise(words(own))}, reached


def arrow_under(drawing, gap):
    def passes(start, end):
        return all(min(a, b) <= own <= max(a, b) for a, b, own in zip(start, end, (gap["x"], gap["y"]), strict=True))

    arrows = drawing.charts.chart(gap["chart"]).arrows
    (arrow,) = [arrow for arrow in arrows if any(passes(*stretch) for stretch in pairwise(arrow.points))]
    return arrow


def check_a_step_lands_on_its_arrow(before, gap):
    after = before.add(gap, "output", items='"here"')
    new, arrow = after.focus["words"], arrow_under(before, gap)
    (old_paths, reached), (new_paths, _) = paths(before, gap["chart"]), paths(after, gap["chart"])
    assert paths(after, gap["chart"], skipping=[new])[0] == old_paths
    assert (new, (), reached(arrow.target)) in new_paths
    if arrow.source.figure.kind not in ("junction", "connector") and (
        source := unmarked(arrow.source.figure.lines)[-1]
    ):
        assert source in FILLERS or DERIVED.search(source) or (source, arrow.label, new) in new_paths


def check_labels(action, symbol, before, after):
    old, new = typed_labels(before), typed_labels(after)
    if action in ("move", "copy"):
        assert new == old
    elif action == "delete":
        assert new <= old
        if (words := symbol["words"]) in before.labels() and words not in FILLERS and not DERIVED.search(words):
            assert after.labels().count(words) < before.labels().count(words)
    elif action == "reword":
        assert len(old - new) <= 3 or symbol["is"] == "function"  # a counted loop has three symbols
    else:
        assert old <= new and "zq" in after.focus["words"]


@pytest.mark.parametrize("title", PROGRAMS)
@pytest.mark.some(6)
def test_the_text_reads_back_and_the_chart_stays_clean(title):
    chance = Random(title)
    hand, drawing = RandomHand(chance), Drawing(with_comments(PROGRAMS[title], chance))
    notes = re.findall(r"// note \d+\.", drawing.text)
    for _ in range(GESTURES):
        action, answers, pointed = hand.gesture(drawing)
        print(drawing.text, action, answers, [own["words"] for own in pointed.values() if isinstance(own, dict)])
        try:
            before, drawing = drawing, drawing.make(action, **pointed, **answers)
        except Refused as refusal:
            assert title in ODDLY_LAID_OUT or re.search(FAIR_REFUSALS, str(refusal))
            continue
        assert drawing.reading.blocks_are_clear and not drawing.reading.typed.faults
        assert all(note in drawing.text for note in notes)
        check_labels(action, pointed.get("symbol"), before, drawing)
        for picture in pictures(drawing) - pictures(before):
            assert faults(picture) == []
    print(drawing.text)
    with suppress(*[Refused] * (title in ODDLY_LAID_OUT)):
        check_a_step_lands_on_its_arrow(drawing, chance.choice(drawing.of_kind("gap")))


@pytest.mark.parametrize("file", ["errors", "select_case", "for_each"])
def test_every_arrow_of_the_rarer_blocks_takes_a_step_where_it_is(file):
    drawing = Drawing((ROOT / f"docs/examples/{file}.pseudo").read_text("utf-8"))
    assert len(drawing.of_kind("gap")) > 3
    for gap in drawing.of_kind("gap"):
        check_a_step_lands_on_its_arrow(drawing, gap)


TIDY = {
    "textbook": 'Declare Integer n  // count\n\n// Ask.\nInput n\nIf n > 1 Then\n    Display "big"\nEnd If\n',
    "windows": "Input n\r\nWhile n > 1\r\n\tSet n = n - 1\r\nEnd While\r\n\r\n",
    "cambridge": "DECLARE N : INTEGER\nFOR N ← 1 TO 3\n  OUTPUT N\nNEXT N",
    "ap": "n ← INPUT()\nIF (n > 1)\n{\n  DISPLAY(n)\n}\n",
    "braces": "n = 1;\nif (n > 1) {\n    print n;\n}\n",
    "indentation": "n = 1\nif n > 1:\n    print(n)\nprint(2)\n",
    "numbered": "1. Read n\n2. If n > 1\n2.1 Print n\n3. Print 2\n",
    "nothing": "",
}


@pytest.mark.parametrize("notation", TIDY)
@pytest.mark.some(2)
def test_deleting_what_was_added_restores_the_same_bytes(notation):
    chance = Random(notation)
    hand, drawing = RandomHand(chance), Drawing(TIDY[notation])
    for number in range(12):
        kind, answers = hand.addition(f"zq{number}")
        if kind == "call" or "Stir" in answers.get("words", ""):
            continue  # these may bring a function or a Start, which stays
        added = drawing.add(chance.choice(drawing.of_kind("gap")), kind, **answers)
        assert added.text != drawing.text == added.make("delete", added.focus).text
        drawing = added

"""Writes a chart as a .dot file with every position pinned, so that any Graphviz draws it alike."""

import math
import re
from functools import lru_cache

from flowdeck.flowchart.chart import FONT_SIZE, SLANT, Arrow, Chart, Point, Symbol

FONT = "DejaVu Sans Mono,monospace"
ARROWHEAD = 7
CALL_BAR = 7
SHAPES = {
    "terminal": 'shape=box style="rounded,filled" fillcolor="#e3f1e3"',
    "io": 'shape=polygon sides=4 fillcolor="#e4eefa"',
    "step": "shape=box",
    "decision": 'shape=diamond fillcolor="#fdf3d5"',
    "junction": "shape=point fillcolor=black",
    "connector": "shape=circle",
    "offpage": "shape=invhouse",
    "note": 'shape=plaintext style=""',
}


def quoted(*lines: str) -> str:
    """Graphviz reads both backslashes and HTML entities in a plain label."""
    escaped = (re.sub(r"&(?=#?\w+;)", "&amp;", line).replace("\\", "\\\\").replace('"', '\\"') for line in lines)
    return '"' + "\\n".join(escaped) + '"'


def in_html(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\\", "\\\\")


@lru_cache(maxsize=64)
def position(point: Point) -> str:
    return f"{point[0] + 0.0:.1f},{0.0 - point[1]:.1f}".replace(".0", "")


def opening(name: str) -> list[str]:
    return [
        f"digraph {quoted(name)} {{",
        "    layout=nop2 pad=0.06",
        f'    node [fontname="{FONT}" fontsize={FONT_SIZE} fixedsize=shape style=filled fillcolor=white margin=0]',
        f'    edge [fontname="{FONT}" fontsize={FONT_SIZE} arrowsize=0.7]',
    ]


def write(chart: Chart) -> str:
    order = {symbol.name: count for count, symbol in enumerate(chart.symbols)}
    arrows = sorted(chart.arrows, key=lambda arrow: order[arrow.source.name])
    return "\n".join([*opening(chart.name), "", *map(_node, chart.symbols), "", *map(_edge, arrows), "}\n"])


def _node(symbol: Symbol) -> str:
    kind, lines, width, height, line = symbol.figure
    if kind == "call":
        bar = f'<td width="{CALL_BAR}"></td>'
        cell = f'<td width="{width - 2 * CALL_BAR:g}" height="{height:g}">{"<br/>".join(map(in_html, lines))}</td>'
        table = f'<table border="0" cellborder="1" cellspacing="0" cellpadding="0"><tr>{bar}{cell}{bar}</tr></table>'
        looks = f"label=<{table}> shape=plain fixedsize=false"
    else:
        looks = f"label={quoted(*lines)} {SHAPES[kind]} width={width / 72:.4f} height={height / 72:.4f}"
    if kind == "io":
        # Graphviz's skew is a share of the width; this one leans every parallelogram the same distance.
        lean = 2 * SLANT / (width - SLANT)
        looks += f" skew={lean / math.sqrt(1 - lean**2):.3f}"
    number = f' xlabel={line} xlp="{position(symbol.number_position)}"' if line else ""
    return f'    {symbol.name} [{looks} pos="{position((symbol.x, symbol.y))}"{number}]'


def _towards(start: Point, goal: Point, distance: float) -> Point:
    x, y = (start[axis] + distance * ((goal[axis] > start[axis]) - (goal[axis] < start[axis])) for axis in (0, 1))
    return x, y


def _on_outline(symbol: Symbol, neighbour: Point) -> Point:
    figure = symbol.figure
    if neighbour[1] == symbol.y:
        distance = (figure.width - SLANT * (figure.kind == "io")) / 2
    else:  # a pentagon doesn't fill the top of its box
        distance = figure.height * (0.404 if figure.kind == "offpage" and neighbour[1] < symbol.y else 0.5)
    return _towards((symbol.x, symbol.y), neighbour, distance)


def spline(points: list[Point]) -> str:
    """Straight lines, in the only form that Graphviz takes: curves."""
    texts = [position(point) for point in points]
    return " ".join([texts[0], *(f"{start} {end} {end}" for start, end in zip(texts, texts[1:], strict=False))])


def _edge(arrow: Arrow) -> str:
    points = arrow.points
    tip = _on_outline(arrow.target, points[-2])
    path = [_on_outline(arrow.source, points[1]), *points[1:-1], _towards(tip, points[-2], ARROWHEAD)]
    label = f'label={quoted(*arrow.label)} lp="{position(arrow.label_position)}" ' if arrow.label else ""
    style = "style=dashed " * arrow.dashed
    return f'    {arrow.source.name} -> {arrow.target.name} [{label}{style}pos="e,{position(tip)} {spline(path)}"]'

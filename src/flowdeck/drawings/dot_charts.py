"""Charts in .dot files, which may be our own or typed by hand."""

from collections.abc import Mapping
from typing import Any

from flowdeck.algorithm.errors import Place
from flowdeck.drawings import words
from flowdeck.flowchart import dot_reader, graphviz_library, labels, phrases
from flowdeck.flowchart.chart import SLANT, SymbolKind
from flowdeck.flowchart.charts import DECLARATIONS_FILE
from flowdeck.flowchart.dot_reader import ReadSymbol
from flowdeck.intake.drawing import Line, Outline, Page, Point, Shape
from flowdeck.languages.pseudocode.notation import CLASSROOM

OUTLINES = {
    SymbolKind.TERMINAL: Outline.OVAL,
    SymbolKind.IO: Outline.PARALLELOGRAM,
    SymbolKind.STEP: Outline.RECTANGLE,
    SymbolKind.CALL: Outline.DOUBLE_SIDED,
    SymbolKind.DECISION: Outline.DIAMOND,
    SymbolKind.JUNCTION: Outline.DOT,
    SymbolKind.CONNECTOR: Outline.OVAL,
    SymbolKind.OFFPAGE: Outline.PENTAGON,
    SymbolKind.NOTE: Outline.NOTE,
}
PIXELS_PER_POINT, PIXELS_PER_INCH = 4 / 3, 96
LONGEST_LINE = 44  # characters


def in_our_words(files: Mapping[str, str]) -> dict[str, str | dict[str, ReadSymbol]]:
    """`START`, `True` and `Is n > 0?` become what our own charts say. Those that name a notation are ours."""
    beside = next((path for path in files if path.endswith(DECLARATIONS_FILE)), DECLARATIONS_FILE)
    if any(map(phrases.NOTATION.read, files.get(beside, "").splitlines())):
        return dict(files)
    charts = {path: dot_reader.read(text, path) for path, text in files.items() if path != beside}
    reworded = {path: {name: _reworded(own) for name, own in symbols.items()} for path, symbols in charts.items()}
    notation = f"\n{phrases.NOTATION.write(name=CLASSROOM.key)}" * (reworded != charts)
    return {**reworded, beside: files.get(beside, "") + notation}


def _reworded(symbol: ReadSymbol) -> ReadSymbol:
    text = words.joined(symbol.lines)
    if symbol.kind is SymbolKind.TERMINAL and text != "Stop":
        ours = phrases.START if words.START.fullmatch(text) else phrases.END if words.END.fullmatch(text) else None
        return symbol._replace(lines=[ours.write()]) if ours else symbol
    if symbol.kind is not SymbolKind.DECISION:
        return symbol
    exits = [way._replace(label=words.answer_of(way.label) or way.label) for way in symbol.exits]
    test = words.condition_of(text)
    is_reworded = test != text.removesuffix("?") and words.test_of(test)
    return symbol._replace(exits=exits, lines=[test] if is_reworded else symbol.lines)


def page_of(text: str, file: str) -> Page:
    """For its faults. Graphviz places the symbols of one that has no positions."""
    graph = graphviz_library.parse(text, file)
    is_placed = all(own.attr.get("pos") for own in (*graph.nodes(), *graph.edges()))
    symbols = {node: dot_reader.symbol_of(node, Place(file, 1)) for node in graph.nodes()}
    if not is_placed:
        graphviz_library.lay_out(graph)
    shapes = [_shape(node, symbol) for node, symbol in symbols.items()]
    edges = [edge for edge in graph.edges() if "invis" not in (edge.attr.get("style") or "")]
    return Page(
        file, shapes, [_line(str(number), edge, graph.is_directed(), is_placed) for number, edge in enumerate(edges)]
    )


def _point(position: str) -> Point:
    x, y = map(float, position.strip("es,!").split(",")[:2])
    return x * PIXELS_PER_POINT, -y * PIXELS_PER_POINT


def _shape(node: Any, symbol: ReadSymbol) -> Shape:
    lines = () if symbol.kind is SymbolKind.JUNCTION else tuple(filter(None, symbol.lines))
    fitted = labels.figure(SymbolKind.CALL, lines or ("",), LONGEST_LINE)  # a call's size is in its label
    width, height = (
        float(node.attr.get(name) or 0) * PIXELS_PER_INCH or own * PIXELS_PER_POINT
        for name, own in (("width", fitted.width), ("height", fitted.height))
    )
    x, y = _point(node.attr["pos"])
    return Shape(symbol.name, OUTLINES[symbol.kind], lines, x - width / 2, y - height / 2, width, height, SLANT)


def _line(name: str, edge: Any, is_directed: bool, is_exact: bool) -> Line:
    """Of each curve it keeps the ends."""
    positions = edge.attr["pos"].replace("\\\n", "").split()
    starts, ends = ([own for own in positions if own.startswith(mark)] for mark in "se")
    points = tuple(map(_point, [*starts, *positions[len(starts + ends) :: 3], *ends]))
    direction = edge.attr.get("dir") or ("forward" if is_directed else "none")
    words = dot_reader.label_of(edge)
    label = Shape(name, Outline.NONE, (words,), *points[0], 0, 0)
    heads = direction in ("back", "both"), direction in ("forward", "both")
    is_dashed = "dashed" in (edge.attr.get("style") or "")
    return Line(name, points, (str(edge[0]), str(edge[1])), heads, (label,) * bool(words), is_dashed, is_exact)

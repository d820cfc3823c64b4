"""Reads draw.io's XML into pages of shapes and lines, placed as draw.io shows them."""

import cmath
import html
import math
import re
import zlib
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake.document import too_large
from flowdeck.intake.drawing import Line, Outline, Page, Point, Shape, along, length
from flowdeck.intake.drawio_routes import End, curved, route
from flowdeck.intake.embedded_diagram import MAX_XML_BYTES, unpacked

MOST_TAGS, MOST_CELLS, DEEPEST_GROUP = 100_000, 10_000, 50
LONGEST_LABEL, MOST_BENDS, FARTHEST = 4000, 100, 1_000_000
OUTLINE_NAMES = {
    Outline.NONE: "text edgelabel group",
    Outline.RECTANGLE: "rect rectangle label process2 ext",
    Outline.OVAL: "ellipse doubleellipse terminator start start_1 start_2 on-page_reference startstate endstate",
    Outline.PARALLELOGRAM: "parallelogram data",
    Outline.DIAMOND: "rhombus decision diamond isorectangle",
    Outline.HEXAGON: "hexagon preparation",
    Outline.LOOP_LIMIT: "loop_limit looplimit",
    Outline.STORE: "database cylinder cylinder2 cylinder3 datastore datastorage stored_data direct_data",
    Outline.DOUBLE_SIDED: "predefined_process",
    Outline.KEYBOARD: "manualinput manual_input",
    Outline.PRINTOUT: "document document2 multi-document display",
    Outline.PENTAGON: "offpageconnector off-page_reference",
    Outline.DOT: "waypoint or orellipse sumellipse summing_function",
    Outline.OTHER: "triangle",
    Outline.NOTE: "note note2 callout cloud annotation_1 annotation_2 curlybracket image swimlane table tablerow "
    "partialrectangle",
}
OUTLINES = {name: outline for outline, names in OUTLINE_NAMES.items() for name in names.split()}
LINE_END = re.compile(r"<(?:br|/?div|/?p|/?li|/?tr|/?h\d|/?pre)\b[^<>]*>", re.IGNORECASE)
TAG = re.compile(r"</?[a-zA-Z][\w:-]*(?:\s[^<>]*|/)?>|<!--[^<>]*>")
# Pasting a shape while a label is edited leaves its XML there, in letters of no size.
UNSEEN = re.compile(r"(<\w+ (?=[^<>]*font-size: ?0px)[^<>]*>)[^<]+|%3CmxGraphModel%3E[^\s<]*")
UNWRITTEN_WORDS = {"startState": ("Start",), "endState": ("End",)}
LETTER_WIDTH, LINE_HEIGHT = 0.55, 1.2  # as shares of the font's size
BLOCK_ARROWS: dict[str, tuple[Point, ...]] = {  # from the tail to the tip, as shares of the box
    **dict.fromkeys(
        ("line", "singleArrow", "mxgraph.arrows2.arrow", "mxgraph.arrows.arrow_right"), ((0, 0.5), (1, 0.5))
    ),
    "mxgraph.arrows.arrow_left": ((1, 0.5), (0, 0.5)),
    "mxgraph.arrows.arrow_down": ((0.5, 0), (0.5, 1)),
    "mxgraph.arrows.arrow_up": ((0.5, 1), (0.5, 0)),
}
BENT_ARROW = "mxgraph.arrows2.bendArrow"
SIDES: dict[str, tuple[Point, ...]] = {
    "top": ((0, 0), (1, 0)),
    "right": ((1, 0), (1, 1)),
    "bottom": ((0, 1), (1, 1)),
    "left": ((0, 0), (0, 1)),
}
QUARTER_TURNS = {"south": 1, "west": 2, "north": 3}


class Cell(NamedTuple):
    id: str
    value: str
    style: dict[str, str]
    element: Element
    geometry: Element


def read(xml: bytes, file: str) -> list[Page]:
    try:
        pages = [_Page(model).page(name) for name, model in _models(xml, file)]
    except DefusedXmlException:
        raise FlowdeckError(f"{file} defines XML entities, which no draw.io file does") from None
    except (ElementTree.ParseError, ValueError, LookupError, zlib.error):
        hint = "Open it in draw.io, and save it again."
        raise FlowdeckError(f"{file} is not a draw.io file that can be read", hint=hint) from None
    return pages


def _models(xml: bytes, file: str) -> list[tuple[str, Element]]:
    """The limits are on all the pages together."""
    size = tags = 0

    def parsed(text: bytes) -> Element:
        nonlocal size, tags
        size, tags = size + len(text), tags + text.count(b"<")
        if tags > MOST_TAGS:
            raise too_large(file, f"{MOST_TAGS:,} tags")
        element: Element = ElementTree.fromstring(text.strip())
        return element

    root, models = parsed(xml), []
    for diagram in root.findall("diagram"):
        model = diagram.find("mxGraphModel")
        if model is None and (packed := (diagram.text or "").strip()):
            model = parsed(unpacked(packed, file, max(1, MAX_XML_BYTES - size)))
        models += [] if model is None else [(diagram.get("name", ""), model)]
    if sum(len(model.findall("root/*")) for _, model in models or [("", root)]) > MOST_CELLS:
        raise too_large(file, f"{MOST_CELLS:,} shapes and lines")
    return models or [("", root)]


def _cell(element: Element) -> Cell:
    """One that has a link or data of its own is wrapped in an element with its id and its words."""
    inner = element if element.tag == "mxCell" else next(element.iter("mxCell"), element)
    settings = (setting.partition("=") for setting in inner.get("style", "").split(";"))
    style = {key.strip(): value for key, _, value in settings}
    geometry = next(inner.iter("mxGeometry"), Element("mxGeometry"))
    return Cell(element.get("id", ""), element.get("value") or element.get("label", ""), style, inner, geometry)


def _number(text: str | None, otherwise: float = 0) -> float:
    with suppress(ValueError):
        if abs(number := float(text or "")) < FARTHEST:
            return number
    return otherwise


def _point(element: Element | None, origin: Point = (0, 0)) -> Point:
    if element is None:
        return origin
    return origin[0] + _number(element.get("x")), origin[1] + _number(element.get("y"))


def _lines(cell: Cell) -> tuple[str, ...]:
    text = UNSEEN.sub(r"\1", cell.value)
    lines = text.split("\n")
    if cell.style.get("html") == "1":
        text = re.sub(r"(?i)<sup\b[^<>]*>([^<>]+)</sup>", _power, text)
        lines = html.unescape(TAG.sub("", LINE_END.sub("\n", text))).split("\n")
    plain = "\n".join(line.replace("\xa0", " ").replace("\u200b", "").strip() for line in lines)
    if len(plain) > LONGEST_LABEL:
        plain = f"{plain[:LONGEST_LABEL]}…"
    return tuple(filter(None, plain.split("\n"))) or UNWRITTEN_WORDS.get(_name(cell), ())


def _power(raised: re.Match[str]) -> str:
    if raised[1] in ("st", "nd", "rd", "th"):
        return raised[1]
    return f"^{raised[1]}" if raised[1].isalnum() else f"^({raised[1]})"


def _name(cell: Cell) -> str:
    """Of its shape."""
    bare = (key for key, value in cell.style.items() if not value and (key.lower() in OUTLINES or key in BLOCK_ARROWS))
    return cell.style.get("shape") or next(bare, "")


def _strokes(cell: Cell, is_glued: bool) -> list[tuple[Point, ...]]:
    """Of a wordless shape that is only lines: an arc, some sides of a box, or a bracket that heads no remark."""
    name, style = _name(cell).rpartition(".")[2], cell.style
    if name == "arc" and not _lines(cell):  # a hop, drawn by hand
        turns = (_number(style.get(key), usual) for key, usual in (("startAngle", 0.25), ("endAngle", 0.75)))
        return [tuple((0.5 + math.sin(own * math.tau) / 2, 0.5 - math.cos(own * math.tau) / 2) for own in turns)]
    if name not in ("partialRectangle", "annotation_1", "annotation_2", "curlyBracket") or _lines(cell):
        return []
    if name == "partialRectangle":
        sides = [side for key, side in SIDES.items() if style.get(key) != "0"]
        return sides if len(sides) < len(SIDES) and style.get("connectable") != "0" else []  # as a table's cell has
    if name == "annotation_1":
        return [] if is_glued else [((1, 0), (0, 0), (0, 1), (1, 1))]
    is_on_its_side = _turned(style, 0.5, 0)[1] == 0.5
    return [((1, 0), (0.5, 0), (0.5, 1), (1, 1)), ((0, 0.5), (0.5, 0.5))] if is_on_its_side else []


def _outline(cell: Cell, width: float, height: float) -> Outline:
    style, name = cell.style, _name(cell)
    if name == "process":
        return Outline.DOUBLE_SIDED
    if "arrow" in name.lower():
        return Outline.ARROW
    name = "ellipse" if style.get("perimeter") == "ellipsePerimeter" and "bpmn" in name else name
    name = name.rpartition(".")[2].lower()
    outline = Outline.RECTANGLE if name in ("", "process") else OUTLINES.get(name, Outline.OTHER)
    is_unpainted = style.get("strokeColor") == "none" and style.get("fillColor") == "none"
    if outline is Outline.NONE and style.get("strokeColor", "none") != "none" and name == "text":
        outline = Outline.RECTANGLE
    if outline is Outline.RECTANGLE and style.get("rounded") == "1":
        corner = _number(style.get("arcSize"), 15) / 100
        if style.get("absoluteArcSize") == "1":
            corner *= 50 / (min(width, height) or 1)
        outline = Outline.OVAL if corner > 0.4 else Outline.ROUNDED
    return Outline.NONE if is_unpainted else outline


def _turned(style: dict[str, str], across: float, down: float) -> Point:
    """Where a point of a shape is, as shares of its box, once that is flipped and turned."""
    across, down = 1 - across if style.get("flipH") == "1" else across, 1 - down if style.get("flipV") == "1" else down
    for _ in range((QUARTER_TURNS.get(style.get("direction", ""), 0) + round(_number(style.get("rotation")) / 90)) % 4):
        across, down = 1 - down, across
    return across, down


def _course(cell: Cell) -> tuple[Point, ...]:
    """Of a shape that looks like an arrow, before it is turned. A bent one goes up and then right."""
    style = cell.style
    if style.get("shape") != BENT_ARROW:
        return BLOCK_ARROWS.get(_name(cell), ())
    if style.get("direction") in ("north", "south") and "1" in (style.get("flipH"), style.get("flipV")):
        return ()  # which way it then points depends on the order of the two
    sides = ("height", "width") if style.get("direction") in ("north", "south") else ("width", "height")
    width, height = (_number(cell.geometry.get(side)) or 1 for side in sides)
    x, y = min(1, _number(style.get("dy"), 15) / width), min(1, _number(style.get("arrowHead"), 40) / 2 / height)
    return (x, 1), (x, y), (1, y)


class _Page:
    def __init__(self, model: Element) -> None:
        self.cells = {cell.id: cell for cell in map(_cell, model.findall("root/*"))}
        self.layers = {name: layer for layer, name in enumerate(self.cells)}
        self.shapes: dict[str, Shape] = {}
        self.lines: dict[str, Line] = {}
        self.labels: dict[str, list[Cell]] = {}  # by the id of their line
        self.origins = {cell.id: origin for cell in self.cells.values() if (origin := self._origin(cell))}

    def page(self, name: str) -> Page:
        shown = [cell for cell in self.cells.values() if cell.id in self.origins]
        edges = {cell.id: cell for cell in shown if cell.element.get("edge") == "1"}
        glued = {cell.element.get(end) for cell in edges.values() for end in ("source", "target")}
        for cell in shown:
            if cell.element.get("parent") in edges:
                self.labels.setdefault(cell.element.get("parent", ""), []).append(cell)
            elif course := _course(cell):
                self.lines[cell.id] = self._shape_as_a_line(cell, course, _name(cell) != "line")
            elif strokes := _strokes(cell, cell.id in glued):
                hops = _name(cell).endswith(".arc")
                for key, stroke in ((f"{cell.id} {number}", own) for number, own in enumerate(strokes)):
                    self.lines[key] = self._shape_as_a_line(cell, stroke, False)._replace(id=key, hops=hops)
            elif cell.element.get("vertex") == "1":
                self.shapes[cell.id] = self._shape(cell)
        for cell in sorted(edges.values(), key=self._hangs_on_a_line):
            if line := self._line(cell):
                self.lines[cell.id] = line
        shapes = [own if own.id in glued else _as_it_shows(own, self.cells[own.id]) for own in self.shapes.values()]
        return Page(name, shapes, list(self.lines.values()))

    def _hangs_on_a_line(self, cell: Cell) -> bool:
        return any(glued and glued not in self.shapes for glued in map(cell.element.get, ("source", "target")))

    def _origin(self, cell: Cell) -> Point | None:
        """What its position is measured from, unless it or its layer is hidden."""
        origin: Point = (0, 0)
        for _ in range(DEEPEST_GROUP):
            if cell.element.get("visible") == "0":
                return None
            if (parent := self.cells.get(cell.element.get("parent", ""))) is None:
                return origin
            origin, cell = _point(parent.geometry, origin), parent
        raise ValueError("groups hold each other")

    def _shape(self, cell: Cell) -> Shape:
        geometry, origin, style = cell.geometry, self.origins[cell.id], cell.style
        width, height = abs(_number(geometry.get("width"))), abs(_number(geometry.get("height")))
        left, top = _point(geometry, origin)
        if geometry.get("relative") == "1" and (parent := self.shapes.get(cell.element.get("parent", ""))):
            left, top = _point(geometry.find("mxPoint"), parent.at(*_point(geometry)))
        if round(_number(style.get("rotation")) / 90) % 2:
            left, top, width, height = left + (width - height) / 2, top + (height - width) / 2, height, width
        is_fixed = style.get("fixedSize") == "1"
        slant = _number(style.get("size"), 20) if is_fixed else width * _number(style.get("size"), 0.2)
        is_filled = style.get("fillColor") != "none" and style.keys().isdisjoint(("text", "opacity", "fillOpacity"))
        outline, layer = _outline(cell, width, height), self.layers[cell.id]
        return Shape(cell.id, outline, _lines(cell), left, top, width, height, slant, is_filled, layer)

    def _shape_as_a_line(self, cell: Cell, course: tuple[Point, ...], has_head: bool) -> Line:
        shape = self._shape(cell)
        rotation, middle = _number(cell.style.get("rotation")), complex(*shape.middle)
        askew = cmath.rect(1, math.radians(rotation - 90 * round(rotation / 90)))
        square = (complex(*shape.at(*_turned(cell.style, *point))) for point in course)
        points = tuple((own.real, own.imag) for own in (middle + (point - middle) * askew for point in square))
        return Line(cell.id, points, ("", ""), (False, has_head), (shape,) * bool(shape.lines))

    def _line(self, cell: Cell) -> Line | None:
        style, origin = cell.style, self.origins[cell.id]
        start, end = self._end(cell, "source", "exit"), self._end(cell, "target", "entry")
        if not start or not end or style.get("strokeColor") == "none":
            return None
        bends = [_point(bend, origin) for bend in cell.geometry.findall("Array/mxPoint")[:MOST_BENDS]]
        routing = "" if style.get("noEdgeStyle") == "1" else style.get("edgeStyle", "")
        is_upright = style.get("elbow") == "vertical" or routing == "topToBottomEdgeStyle"
        points, is_exact = route(start, bends, end, routing, is_upright)
        is_curved = style.get("curved") == "1"
        has_head = style.get("endArrow") != "none" and style.get("shape") != "link"
        return Line(
            cell.id,
            curved(points) if is_curved else points,
            (cell.element.get("source", ""), cell.element.get("target", "")),
            (style.get("startArrow", "none") not in ("none", "oval", ""), has_head),
            tuple(_label(own, points) for own in (cell, *self.labels.get(cell.id, ())) if _lines(own)),
            is_dashed=style.get("dashed") == "1",
            is_exact=is_exact and not is_curved,
            hops=style.get("jumpStyle", "none") != "none",
            layer=self.layers[cell.id],
        )

    def _end(self, cell: Cell, end: str, port: str) -> End | None:
        glued = cell.element.get(end, "")
        if shape := self.shapes.get(glued):
            return End(shape, self._port(shape, cell.style, port))
        if line := self.lines.get(self.cells[glued].element.get("parent", "") if glued in self.cells else ""):
            return End(None, _label(self.cells[glued], line.points).middle)
        if glued in self.origins and (_strokes(self.cells[glued], True) or _course(self.cells[glued])):
            box = self._shape(self.cells[glued])
            return End(None, self._port(box, cell.style, port) or box.middle)
        if line := self.lines.get(glued):
            return End(None, along(line.points, length(line.points) / 2))
        point = cell.geometry.find(f"mxPoint[@as='{end}Point']")
        return None if point is None else End(None, _point(point, self.origins[cell.id]))

    def _port(self, shape: Shape, style: dict[str, str], port: str) -> Point | None:
        if f"{port}X" not in style or f"{port}Y" not in style:
            return None
        x, y = shape.at(*_turned(self.cells[shape.id].style, _number(style[f"{port}X"]), _number(style[f"{port}Y"])))
        point = x + _number(style.get(f"{port}Dx")), y + _number(style.get(f"{port}Dy"))
        return shape.entered_at(point, shape.middle) or point


def _as_it_shows(shape: Shape, cell: Cell) -> Shape:
    """Of loose words, only the words show, and they may be in a corner of a large box."""
    if shape.outline is not Outline.NONE or not shape.lines:
        return shape
    size, is_text = _number(cell.style.get("fontSize"), 12), "text" in cell.style
    widths = [len(line) * size * LETTER_WIDTH for line in shape.lines]
    rows = sum(math.ceil(own / (shape.width or own or 1)) for own in widths)
    width, height = min(shape.width, max(widths)), min(shape.height, rows * size * LINE_HEIGHT)
    across = {"left": 0, "right": 1}.get(cell.style.get("align", "left" if is_text else ""), 0.5)
    down = {"top": 0, "bottom": 1}.get(cell.style.get("verticalAlign", "top" if is_text else ""), 0.5)
    x, y = _point(cell.geometry.find("mxPoint[@as='offset']"), shape.at(across, down))
    return shape._replace(left=x - across * width, top=y - down * height, width=width, height=height)


def _label(cell: Cell, points: tuple[Point, ...]) -> Shape:
    """Its x runs from -1 at the line's start to 1 at its end, and its y is how far it stands to the line's left."""
    share, aside = _point(cell.geometry)
    distance = (min(1, max(-1, share)) + 1) / 2 * length(points)
    (x, y), behind, ahead = (along(points, distance + step) for step in (0, -0.5, 0.5))
    aside /= math.dist(behind, ahead) or 1
    beside = x + aside * (ahead[1] - behind[1]), y - aside * (ahead[0] - behind[0])
    x, y = _point(cell.geometry.find("mxPoint[@as='offset']"), beside)
    return Shape(cell.id, Outline.NONE, _lines(cell), x, y, 0, 0)

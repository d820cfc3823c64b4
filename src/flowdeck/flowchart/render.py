"""Pictures: of a chart, which we draw, and of any .dot text, which Graphviz draws."""

from collections.abc import Sequence
from pathlib import Path

from flowdeck.algorithm.node import Node
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.svg import ChartDrawing, TextLine

FONT_FILE = Path(__file__).parent / "fonts" / "DejaVuSansMono.ttf"


class Picture(Node):
    name: str
    svg: str
    width: float
    height: float
    loose_text: Sequence[TextLine] = ()  # not in the SVG; a typesetter is to lay it on top


def picture(chart: Chart) -> Picture:
    drawing = ChartDrawing(chart)
    return Picture(chart.name, drawing.as_file(), drawing.width, drawing.height)


def picture_for_print(chart: Chart) -> Picture:
    """Its text is loose, because Typst holds the outline of every letter of an SVG in memory."""
    drawing = ChartDrawing(chart)
    return Picture(chart.name, drawing.without_text(), drawing.width, drawing.height, drawing.text_lines())


def draw(name: str, dot_text: str, engine: str | None = None) -> Picture:
    """With no engine named, the positions in the text are used as they are."""
    from xml.etree import ElementTree

    from flowdeck.flowchart import graphviz_library

    drawn = graphviz_library.svg_of(dot_text, f"{name}.dot", engine, FONT_FILE)
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    svg = ElementTree.fromstring(drawn)  # which leaves out the comments, and the document type on another host
    width, height = (int(svg.attrib[side].removesuffix("pt")) for side in ("width", "height"))
    return Picture(name, ElementTree.tostring(svg, encoding="unicode") + "\n", width, height)

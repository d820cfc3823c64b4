"""Draws .dot text as SVG with the Graphviz that comes inside pygraphviz."""

import os
import re
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygraphviz

from flowdeck.flowchart import dot
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.graphviz_messages import caught_messages

FONT_FILE = Path(__file__).parent / "fonts" / "DejaVuSansMono.ttf"


class Picture(NamedTuple):
    name: str
    svg: str
    width: float
    height: float


@cache
def _font_settings() -> tempfile.TemporaryDirectory[str]:
    """Graphviz measures text with our font alone: the same on every machine, and quick to start."""
    folder = tempfile.TemporaryDirectory(prefix="flowdeck-", ignore_cleanup_errors=True)
    fonts, scratch = (dot.in_html(Path(path).as_posix()) for path in (FONT_FILE.parent, folder.name))
    settings = f"<fontconfig><dir>{fonts}</dir><cachedir>{scratch}</cachedir></fontconfig>"
    Path(folder.name, "fonts.conf").write_text(settings, encoding="utf-8")
    return folder


def draw(name: str, dot_text: str, engine: str | None = None) -> Picture:
    """With no engine named, the positions in the text are used as they are."""
    graph = pygraphviz.AGraph().from_string(dot_text)
    graph.has_layout = True
    previous = os.environ.pop("FONTCONFIG_FILE", None)
    os.environ["FONTCONFIG_FILE"] = os.path.join(_font_settings().name, "fonts.conf")
    try:
        # What it says is about the machine's font settings, and fonts that the viewer will supply.
        with caught_messages():
            svg = graph.draw(format="svg", prog=engine).decode()
    finally:
        del os.environ["FONTCONFIG_FILE"]
        os.environ.update({"FONTCONFIG_FILE": previous} if previous else {})
    svg = re.sub(r"<!--.*?-->\n", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    size = re.search(r'width="(\d+)pt" height="(\d+)pt"', svg)
    assert size
    return Picture(name, svg, int(size[1]), int(size[2]))


def picture(chart: Chart) -> Picture:
    return draw(chart.name, dot.write(chart))

"""The HTML for a picture: its SVG, its caption, and the same in words."""

from collections.abc import Iterable, Mapping
from html import escape
from xml.etree import ElementTree

from flowdeck.flowchart import pages
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.in_words import in_words
from flowdeck.flowchart.render import Picture
from flowdeck.flowchart.svg import ChartDrawing, SymbolMark
from flowdeck.publishing.site.markup import NOT_SEARCHED, SIGNS, LineChange, attributes, each_in

SHEET_HEIGHT = 830  # the tallest chart that a browser prints on Letter paper with its text at 8 pt

Changes = Mapping[int, LineChange]  # by the line of pseudocode


def flowchart(chart: Chart, caption: str, program: str = "", changes: Changes | None = None, anchor: str = "") -> str:
    """A chart too tall for a sheet comes again in parts, which are printed in its place."""
    parts = pages.split(chart, SHEET_HEIGHT, 1)
    sheets = [chart_svg(part, changes) for part in parts] if len(parts) > 1 else []
    return figure(chart_svg(chart, changes), caption, in_words(chart), program, anchor, sheets)


def figure(
    svg: str, caption: str, words: Iterable[str], program: str = "", anchor: str = "", sheets: Iterable[str] = ()
) -> str:
    """If it names its program, a symbol can be clicked to show its lines."""
    bar = f'<div class="chart-bar" {NOT_SEARCHED}><b>{escape(caption)}</b></div>'
    details = attributes(tabindex="0", role="group", aria_label=caption)
    view = f'<div class="chart-view"{details} {NOT_SEARCHED}>{svg}</div>'
    printed = "".join(
        f'<div class="chart-sheet" {NOT_SEARCHED}><p>p.{number}</p>{sheet}</div>'
        for number, sheet in enumerate(sheets, 1)
    )
    folded = (
        f"<details {NOT_SEARCHED}><summary>In words</summary><ul>{each_in('li', map(escape, words))}</ul></details>"
    )
    return f'<div class="chart"{attributes(id=anchor, data_program=program)}>{bar}{view}{printed}{folded}</div>'


def chart_svg(chart: Chart, changes: Changes | None = None) -> str:
    marks = {line: SymbolMark(change, SIGNS[change]) for line, change in (changes or {}).items()}
    return ChartDrawing(chart).for_web_page(f"Flowchart of {chart.name}", marks)


def graphviz_svg(picture: Picture, label: str, links: Mapping[str, str] | None = None) -> str:
    """A picture that Graphviz drew, on one line and without its ids, tooltips or white paper.

    A box becomes a link if `links` has an address for its name.
    """
    svg = ElementTree.fromstring(picture.svg)
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]  # HTML needs no namespace
        element.attrib.pop("id", None)
        element.tail = None
        if element.tag != "text":
            element.text = None
    for group in svg.findall(".//g"):
        paper = group.findall("polygon") if group.get("class") == "graph" else []
        for unwanted in group.findall("title") + paper:
            group.remove(unwanted)
        name = group.findtext("text", "").removesuffix(" …")
        if links and group.get("class") == "node" and name in links:
            group.tag = "a"
            group.attrib |= {"href": links[name], "aria-label": name}
    size = {"style": f"--width:{picture.width}px", "viewBox": svg.attrib["viewBox"]}
    svg.attrib = {"role": "group" if links else "img", "aria-label": label} | size
    return ElementTree.tostring(svg, encoding="unicode")

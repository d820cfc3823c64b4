"""An OpenDocument text, as LibreOffice and Google Docs save it.

The work is in following styles to indents, numbers and struck text. odfpy leaves that to its caller, and odfdo needs
the compiled lxml, which the workbench lacks.
"""

import re
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element

from flowdeck.intake import document as d
from flowdeck.intake.document import Document, Font, Layout, Line, Look, Run
from flowdeck.intake.office import numeral, part, setting, whole

POINTS = {"in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pt": 1, "pc": 12}
LIST_STEP, DEEPEST_STYLE = 36, 9
CHARACTERS = {"tab": "\t", "line-break": "\n"}
SHAPES = ("custom-shape", "connector", "line", "rect", "ellipse", "polygon", "path", "g")
NOT_TEXT = ("note", "annotation", "tracked-changes", "table-of-content", "frame", *SHAPES)


def read(data: bytes, file: str) -> Document:
    content, styles = part(data, "content.xml", file), part(data, "styles.xml", file)
    body = content.find("body/text")
    if body is None:
        raise ValueError("it is some other zip")
    if sum(own.tag in ("p", "h", "s", "line-break") for own in body.iter()) > 2 * d.MOST_LINES:
        raise d.too_large(file, f"{d.MOST_LINES:,} lines")
    shapes = sum(own.tag in SHAPES for own in body.iter())
    reader = _Reader([styles, content], has_a_chart=shapes > 1)
    lines = reader.lines(body)
    has_a_picture = body.find(".//image") is not None
    return reader.text_boxes.settled(Document(lines, reader.has_a_drawing, has_a_picture, reader.has_struck_text))


def _points(length: str) -> float:
    found = re.fullmatch(r"(-?\d{0,6}\.?\d{1,20})(in|cm|mm|pt|pc)", length)
    return float(found[1]) * POINTS[found[2]] if found else 0


def _outermost(holder: Element, *tags: str) -> Iterator[Element]:
    for child in holder:
        if child.tag in tags:
            yield child
        elif child.tag not in NOT_TEXT:
            yield from _outermost(child, *tags)


class _Reader:
    def __init__(self, parts: list[Element], has_a_chart: bool) -> None:
        self.styles = {style.get("name"): style for own in parts for style in own.iter("style")}
        self.defaults = [own for root in parts for own in root.iterfind(".//default-style[@family='paragraph']")][:1]
        self.lists = {style.get("name"): list(style) for own in parts for style in own.iter("list-style")}
        self.counts: dict[tuple[str, int], int] = {}
        self.tables = count()
        self.text_boxes = d.TextBoxes(has_a_chart)
        self.has_a_drawing = has_a_chart
        self.has_struck_text = False

    def lines(self, holder: Element, list_style: str = "", depth: int = 0, marker: str = "") -> list[Line]:
        lines: list[Line] = []
        for block in _outermost(holder, "p", "h", "list", "table"):
            if block.tag == "table":
                rows = [list(map(self.lines, row.findall("table-cell"))) for row in _outermost(block, "table-row")]
                lines += d.table(rows, next(self.tables))
            elif block.tag == "list":
                lines += self.listed(block, block.get("style-name", list_style), depth + 1)
            else:
                lines += self.paragraph(block, self.level(list_style, depth), depth, marker) + self.boxes(block)
                marker = " " * len(marker)
        return lines

    def boxes(self, paragraph: Element) -> list[Line]:
        drawn = _outermost(paragraph, "frame", *SHAPES)
        boxes = [self.lines(own) for own in drawn if own.tag != "g"]
        kept = list(filter(None, map(self.text_boxes.lines, boxes)))
        self.has_a_drawing |= sum(any(line.text for line in box) for box in boxes) > len(kept)
        return [line for box in kept for line in box]

    def level(self, list_style: str, depth: int) -> Element | None:
        return next(iter(self.lists.get(list_style, [])[depth - 1 : depth]), None)

    def listed(self, block: Element, style: str, depth: int) -> list[Line]:
        level = self.level(style, depth)
        form = "" if level is None else level.get("num-format", "").lower()
        if not (block.get("continue-numbering") or block.get("continue-list")):
            self.counts[style, depth] = 0
        lines = []
        for item in block:
            self.counts[style, depth] = number = self.counts.get((style, depth), 0) + (item.find("p") is not None)
            lines += self.lines(item, style, depth, f"{numeral(number, form)}. " if form else "• ")
        return lines

    def paragraph(self, paragraph: Element, level: Element | None, depth: int, marker: str) -> list[Line]:
        styles = self.based_on(paragraph.get("style-name")) + self.defaults
        own = self.properties(styles, "paragraph-properties")
        listed = _points(setting(level, ".//list-level-label-alignment", "margin-left")) or LIST_STEP * depth
        left, first, tab = (_points(own.get(name, "")) for name in ("margin-left", "text-indent", "tab-stop-distance"))
        stops = tuple(left + _points(stop.get("position", "")) for style in styles for stop in style.iter("tab-stop"))
        layout = Layout(left or listed, 0 if depth else first, stops, tab, own.get("text-align") == "center")
        runs = list(self.runs(paragraph, styles))
        self.has_struck_text |= d.has_struck_text(runs)
        is_heading = paragraph.tag == "h" or any(own.get("name") in ("Title", "Subtitle", "Heading") for own in styles)
        return d.paragraph(runs, layout, marker, is_heading)

    def runs(self, holder: Element, styles: list[Element]) -> Iterator[Run]:
        look, font = self.look(styles), self.font(styles)
        yield Run(re.sub(r"[ \t\r\n]+", " ", holder.text or ""), look, font)
        for element in holder:
            if element.tag == "s":
                yield Run(" " * min(d.MOST_COLUMNS, whole(element.get("c", "1"))), look)
            elif element.tag in CHARACTERS:
                yield Run(CHARACTERS[element.tag], look)
            elif element.tag == "frame" and element.get("anchor-type") == "as-char" and element.findall("object"):
                yield Run(d.UNREAD, Look.EQUATION)
            elif element.tag not in NOT_TEXT:
                yield from self.runs(element, self.based_on(element.get("style-name")) + styles)
            yield Run(re.sub(r"[ \t\r\n]+", " ", element.tail or ""), look, font)

    def look(self, styles: list[Element]) -> Look:
        looks = self.properties(styles, "text-properties")
        if looks.get("text-line-through-style", "none") != "none" or looks.get("display") == "none":
            return Look.STRUCK
        height = looks.get("text-position", "0")
        if height.startswith(("sub", "-")):
            return Look.SUBSCRIPT
        return Look.PLAIN if height.startswith("0") else Look.SUPERSCRIPT

    def font(self, styles: list[Element]) -> Font:
        looks = self.properties(styles, "text-properties")
        is_stressed = looks.get("font-weight") == "bold" or looks.get("text-underline-style", "none") != "none"
        return Font(looks.get("font-name", ""), _points(looks.get("font-size", "")) or Font().size, is_stressed)

    def properties(self, styles: list[Element], tag: str) -> dict[str, str]:
        return {key: value for style in styles[::-1] for own in style.findall(tag) for key, value in own.items()}

    def based_on(self, name: str | None) -> list[Element]:
        """A style, and then those that it takes after."""
        styles: list[Element] = []
        while name and name in self.styles and len(styles) < DEEPEST_STYLE:
            styles.append(self.styles[name])
            name = styles[-1].get("parent-style-name")
        return styles

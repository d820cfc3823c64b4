"""A Word file: a line for each paragraph, with its indentation and its automatic number."""

import re
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element

from flowdeck.intake import document as d
from flowdeck.intake import equations
from flowdeck.intake.document import Document, Line, Look, Run
from flowdeck.intake.office import numeral, part, setting, whole

TWIPS_PER_POINT = 20
LEVELS = 9
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
DRAWN = ("drawing", "pict", "AlternateContent")
NOT_TEXT = ("pPr", "rPr", "del", "moveFrom", *DRAWN)
PICTURES = ("blip", "imagedata", "object", "relIds", "contentPart")  # the last two are SmartArt and ink
CHART_SHAPE = re.compile(r"flowChart|diamond|parallelogram|\w+Connector|\w+Arrow|#_x0000_t(4|7|32|34|1[01]\d)$")
PLACES = {"superscript": Look.SUPERSCRIPT, "subscript": Look.SUBSCRIPT}


def read(data: bytes, file: str) -> Document:
    links = [
        own.get("Target", "") for own in part(data, "_rels/.rels", file) if own.get("Type", "").endswith("Document")
    ]
    main = links[0].lstrip("/") if links else "word/document.xml"  # Word for the web may call it document2.xml
    body, styles, numbering = (part(data, name, file) for name in (main, "word/styles.xml", "word/numbering.xml"))
    if body.tag == "missing":
        raise ValueError("it is some other zip")
    if sum(1 for _ in body.iter("p")) > d.MOST_LINES:
        raise d.too_large(file, f"{d.MOST_LINES:,} lines")
    has_a_chart = any(CHART_SHAPE.match(own.get("prst") or own.get("type", "")) for own in body.iter())
    reader = _Reader(styles, numbering, has_a_chart)
    lines = reader.lines(body)
    has_a_picture = any(element.tag in PICTURES for element in body.iter())
    return reader.text_boxes.settled(Document(lines, reader.has_a_drawing, has_a_picture, reader.has_struck_text))


def _outermost(holder: Element, *tags: str) -> Iterator[Element]:
    """A text box is stored twice, the second time as a fallback."""
    for child in holder:
        if child.tag in tags:
            yield child
        elif child.tag not in ("Fallback", "del", "moveFrom"):
            yield from _outermost(child, *tags)


class _Reader:
    def __init__(self, styles: Element, numbering: Element, has_a_chart: bool) -> None:
        self.styles = {style.get("styleId"): style for style in styles.iter("style")}
        kinds = {own.get("abstractNumId"): own for own in numbering.iter("abstractNum")}
        self.lists = {own.get("numId"): kinds.get(setting(own, "abstractNumId")) for own in numbering.iter("num")}
        self.counts: dict[str, list[int]] = {}
        self.tables = count()
        self.text_boxes = d.TextBoxes(has_a_chart)
        self.has_a_drawing = has_a_chart
        self.has_struck_text = False

    def lines(self, holder: Element) -> list[Line]:
        lines: list[Line] = []
        for block in _outermost(holder, "p", "tbl"):
            if block.tag == "tbl":
                rows = [list(map(self.lines, _outermost(row, "tc"))) for row in _outermost(block, "tr")]
                lines += d.table(rows, next(self.tables))
                continue
            lines += self.paragraph(block)
            for box in map(self.lines, _outermost(block, "txbxContent")):
                if kept := self.text_boxes.lines(box):
                    lines += kept
                else:
                    self.has_a_drawing |= any(line.text for line in box)
        return lines

    def paragraph(self, paragraph: Element) -> list[Line]:
        styles = self.based_on(setting(paragraph, "pPr/pStyle"))
        sources = [paragraph, *styles]
        list_id = next(filter(None, (setting(source, "pPr/numPr/numId") for source in sources)), "")
        depth = whole(next(filter(None, (setting(source, "pPr/numPr/ilvl") for source in sources)), ""))
        kind = self.lists.get(list_id)
        levels = [] if kind is None else kind.findall("lvl")[:LEVELS]
        marker = ""
        if 0 <= depth < len(levels):
            sources.insert(1, levels[depth])
            marker = self.marker(list_id, depth, levels)
        runs = list(self.runs(paragraph, styles, Look.PLAIN))
        self.has_struck_text |= d.has_struck_text(runs)
        is_heading = any(re.match(r"(?i)heading|(sub)?title|caption", setting(style, "name")) for style in styles)
        margin = d.margin_of(self.indent(sources, bool(marker)) / TWIPS_PER_POINT)
        return d.paragraph(runs, margin, marker, is_heading)

    def runs(self, holder: Element, styles: list[Element], look: Look) -> Iterator[Run]:
        for element in holder:
            if element.tag == "t":
                yield Run(element.text or "", look)
            elif element.tag == "sym":
                symbol = chr(int(element.get("char", "FFFD"), 16) | 0xF000).translate(d.SYMBOLS)
                yield Run(symbol if symbol.isprintable() else d.UNREAD, look)
            elif element.tag in CHARACTERS:
                yield Run(CHARACTERS[element.tag], look)
            elif element.tag == "oMath":
                text = equations.typed(element)
                is_struck = any(self.look(run, styles) is Look.STRUCK for run in element.iter("r"))
                yield Run(text, Look.EQUATION if d.UNREAD in text or is_struck else Look.PLAIN)
            elif element.tag == "object":
                if setting(element, "OLEObject", "ProgID").startswith("Equation"):
                    yield Run(d.UNREAD, Look.EQUATION)
            elif element.tag not in NOT_TEXT:
                yield from self.runs(element, styles, self.look(element, styles) if element.tag == "r" else look)

    def look(self, run: Element, styles: list[Element]) -> Look:
        sources = [run, *self.based_on(setting(run, "rPr/rStyle")), *styles]
        looks = {own.tag: own.get("val", "") for source in sources[::-1] for own in source.iterfind("rPr/*")}
        if any(looks.get(tag, "0") not in ("0", "false", "off") for tag in ("strike", "dstrike", "vanish")):
            return Look.STRUCK
        return PLACES.get(looks.get("vertAlign", ""), Look.PLAIN)

    def based_on(self, name: str) -> list[Element]:
        """A style, and then those that it takes after."""
        styles: list[Element] = []
        while name in self.styles and len(styles) < LEVELS:
            styles.append(self.styles[name])
            name = setting(styles[-1], "basedOn")
        return styles

    def indent(self, sources: list[Element], is_listed: bool) -> int:
        def nearest(*names: str) -> int:
            for source in sources:
                if found := next(filter(None, (setting(source, "pPr/ind", name) for name in names)), ""):
                    return whole(found)
            return 0

        return nearest("left", "start") + (0 if is_listed else nearest("firstLine") - nearest("hanging"))

    def marker(self, list_id: str, depth: int, levels: list[Element]) -> str:
        counts = self.counts.setdefault(list_id, [0] * LEVELS)
        counts[depth:] = [counts[depth] + 1] + [0] * (LEVELS - depth - 1)
        form, pattern = setting(levels[depth], "numFmt"), setting(levels[depth], "lvlText")
        if form in ("bullet", "none"):
            return "• "
        shown = [n for n in range(depth + 1) if f"%{n + 1}" in pattern]
        numbers = [max(1, counts[n]) + whole(setting(levels[n], "start") or "1") - 1 for n in shown or [depth]]
        if len(numbers) > 1:
            return ".".join(map(str, numbers)) + ". "
        label = re.match(r"(?i)(part|question|task|problem|exercise) |", pattern)
        number = numeral(numbers[0], "a" if form.endswith("Letter") else "i" if form.endswith("Roman") else "1")
        return f"{label[0] if label else ''}{number}. "

"""A Word file: a line for each paragraph, with its indentation and its automatic number."""

import re
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element

from flowdeck.intake import document as d
from flowdeck.intake import equations
from flowdeck.intake.document import Document, Font, Layout, Line, Look, Run
from flowdeck.intake.office import numeral, part, setting, whole

LEVELS = 9
OFF = ("0", "false", "off", "none")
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
    body = part(data, main, file)
    if body.tag == "missing":
        raise ValueError("it is some other zip")
    if sum(1 for _ in body.iter("p")) > d.MOST_LINES:
        raise d.too_large(file, f"{d.MOST_LINES:,} lines")
    has_a_chart = any(CHART_SHAPE.match(own.get("prst") or own.get("type", "")) for own in body.iter())
    styles, numbering, settings = (part(data, f"word/{name}.xml", file) for name in ("styles", "numbering", "settings"))
    reader = _Reader(styles, _Lists(numbering), _points(setting(settings, "defaultTabStop")), has_a_chart)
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


def _points(twips: str) -> float:
    """Google Docs writes fractions."""
    return whole(twips.partition(".")[0]) / d.TWIPS_PER_POINT


def _nearest(sources: list[Element], path: str, *names: str) -> str:
    """The setting of the first that has one."""
    return next(filter(None, (setting(source, path, name) for source in sources for name in names or ["val"])), "")


class _Lists:
    """Those of one kind count on from each other, unless they say where to start."""

    def __init__(self, numbering: Element) -> None:
        self.kinds = {own.get("abstractNumId", ""): own for own in numbering.iter("abstractNum")}
        self.lists = {own.get("numId"): own for own in numbering.iter("num")}
        self.counts: dict[str, list[int]] = {}
        self.begun: set[tuple[str, int]] = set()

    def level(self, name: str, depth: int) -> Element | None:
        if name not in self.lists or not 0 <= depth < LEVELS:
            return None
        kind = self.kinds.get(setting(self.lists[name], "abstractNumId"), Element("missing"))
        overridden = self.lists[name].find(f"lvlOverride[@ilvl='{depth}']/lvl")
        return kind.find(f"lvl[@ilvl='{depth}']") if overridden is None else overridden

    def marker(self, name: str, depth: int) -> str:
        """Of the next item."""
        counts = self.count(name, depth)
        level = self.level(name, depth)
        form, pattern = setting(level, "numFmt"), setting(level, "lvlText")
        if form in ("bullet", "none"):
            return "• "
        shown = [counts[n] for n in range(depth + 1) if f"%{n + 1}" in pattern]
        if len(shown) > 1:
            return ".".join(map(str, shown)) + ". "
        label = re.match(r"(?i)(part|question|task|problem|exercise) |", pattern)
        number = numeral(counts[depth], "a" if form.endswith("Letter") else "i" if form.endswith("Roman") else "1")
        return f"{label[0] if label else ''}{number}. "

    def count(self, name: str, depth: int) -> list[int]:
        """The next item's number at each level down to its own."""
        counts = self.counts.setdefault(setting(self.lists[name], "abstractNumId"), [])
        restart = setting(self.lists[name], f"lvlOverride[@ilvl='{depth}']/startOverride")
        del counts[depth + 1 :]
        if len(counts) > depth:
            counts[depth] += 1
        counts += [whole(setting(self.level(name, n), "start") or "1") for n in range(len(counts), depth + 1)]
        if restart and (name, depth) not in self.begun:
            counts[depth] = whole(restart)
        self.begun.add((name, depth))
        return counts


class _Reader:
    def __init__(self, styles: Element, lists: _Lists, tab: float, has_a_chart: bool) -> None:
        self.styles = {style.get("styleId"): style for style in styles.iter("style")}
        self.usual_style = setting(styles, "style[@type='paragraph'][@default='1']", "styleId")
        self.defaults = styles.findall("docDefaults/*")
        self.lists, self.tab = lists, tab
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
        styles = self.based_on(setting(paragraph, "pPr/pStyle") or self.usual_style) + self.defaults
        sources = [paragraph, *styles]
        name, depth = _nearest(sources, "pPr/numPr/numId"), whole(_nearest(sources, "pPr/numPr/ilvl"))
        marker = ""
        if (level := self.lists.level(name, depth)) is not None:
            sources.insert(1, level)
            marker = self.lists.marker(name, depth)
        runs = list(self.runs(paragraph, styles, Run("")))
        self.has_struck_text |= d.has_struck_text(runs)
        if re.match(r"(?i)toc \d|table of figures", setting(styles[0] if styles else None, "name")):
            return [Line("")]
        is_heading = any(re.match(r"(?i)heading|(sub)?title|caption", setting(style, "name")) for style in styles)
        return d.paragraph(runs, self.layout(sources), marker, is_heading)

    def layout(self, sources: list[Element]) -> Layout:
        left = _points(_nearest(sources, "pPr/ind", "left", "start"))
        with_first = [own for own in sources if _nearest([own], "pPr/ind", "hanging", "firstLine")][:1]
        hanging, first = (_points(_nearest(with_first, "pPr/ind", name)) for name in ("hanging", "firstLine"))
        stops = {tab.get("pos", ""): tab.get("val") for own in sources[::-1] for tab in own.iterfind("pPr/tabs/tab")}
        kept = tuple(_points(position) for position, kind in stops.items() if kind != "clear")
        return Layout(left, -hanging or first, kept, self.tab, _nearest(sources, "pPr/jc") == "center")

    def runs(self, holder: Element, styles: list[Element], like: Run) -> Iterator[Run]:
        for element in holder:
            if element.tag == "t":
                yield like._replace(text=element.text or "")
            elif element.tag == "sym":
                symbol = chr(int(element.get("char", "FFFD"), 16) | 0xF000).translate(d.SYMBOLS)
                yield like._replace(text=symbol if symbol.isprintable() else d.UNREAD)
            elif element.tag in CHARACTERS:
                yield like._replace(text=CHARACTERS[element.tag])
            elif element.tag == "oMath":
                text = equations.typed(element)
                is_struck = any(self.formatted(run, styles).look is Look.STRUCK for run in element.iter("r"))
                yield Run(text, Look.EQUATION if d.UNREAD in text or is_struck else Look.PLAIN)
            elif element.tag == "object":
                if setting(element, "OLEObject", "ProgID").startswith("Equation"):
                    yield Run(d.UNREAD, Look.EQUATION)
            elif element.tag not in NOT_TEXT:
                yield from self.runs(element, styles, self.formatted(element, styles) if element.tag == "r" else like)

    def formatted(self, run: Element, styles: list[Element]) -> Run:
        """Without its text."""
        sources = [run, *self.based_on(setting(run, "rPr/rStyle")), *styles]
        settings = [own for source in sources[::-1] for holder in source.findall("rPr") for own in holder]
        looks = {own.tag: own.get("val", "") for own in settings}
        names = [
            own.get("ascii", "")
            for own in settings
            if own.tag == "rFonts" and own.attrib.keys() & {"ascii", "asciiTheme"}
        ]
        on = {tag for tag, value in looks.items() if value not in OFF}
        size = whole(looks.get("sz", "")) / 2 or Font().size
        font = Font("".join(names[-1:]), size, bool(on & {"b", "u"}))
        look = Look.STRUCK if on & {"strike", "dstrike", "vanish"} else PLACES.get(looks.get("vertAlign", ""))
        return Run("", look or Look.PLAIN, font)

    def based_on(self, name: str) -> list[Element]:
        """A style, and then those that it takes after."""
        styles: list[Element] = []
        while name in self.styles and len(styles) < LEVELS:
            styles.append(self.styles[name])
            name = setting(styles[-1], "basedOn")
        return styles

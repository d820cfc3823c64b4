"""An RTF file, as WordPad and TextEdit save it.

striprtf gives the words but drops the layout, so the control words that matter are first written into the text.
"""

import re
from itertools import count

from striprtf.striprtf import rtf_to_text

from flowdeck.intake import document as d
from flowdeck.intake.document import Document, Font, Layout, Line, Look, Run

MAX_TEXT_BYTES = 1_000_000  # without its pictures
MOST_GROUPS = 100_000
LIST_STEP = 36
LAYOUT = ("li", "fi", "intbl", "outlinelevel", "ilvl", "qc")  # which `pard` resets
LOOKS = ("strike", "striked", "v", "deleted", "super", "sub", "nosupersub", "b", "ul", "fs")  # which `plain` resets
KEPT = (*LAYOUT, *LOOKS, "pard", "plain", "ulnone", "tx", "deftab", "cell", "row", "listtext", "pntext")
TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,9})? ?|\\.|[{}]", re.DOTALL)
MARK = re.compile("\x01([a-z]+)(-?\\d*)\x02|(\n)")
FONT = re.compile(r"\\f(\d{1,6})[^;{}]{0,80}?\\fcharset(\d{1,3})")
FONT_NAME = re.compile(r"\\f(\d{1,6})\\[^;]{0,120}?[ }]([A-Za-z][\w -]{0,40});")


def read(data: bytes, file: str) -> Document:
    source = re.sub(r"[0-9a-fA-F]{60}[0-9a-fA-F\r\n]*|[\x00-\x02]", "", data.decode("latin-1")).strip()
    if not source.startswith("{\\rtf"):
        raise ValueError("it is not RTF")
    if len(source) > MAX_TEXT_BYTES or source.count("{") > MOST_GROUPS:
        raise d.too_large(file, f"{MAX_TEXT_BYTES // 1_000_000} MB of text and formatting")
    # The library's search of an odd table of fonts can take hours, so it is given a plain one.
    fonts = "".join(rf"\f{number}\fcharset{charset} f;" for number, charset in FONT.findall(source))
    marked = f"{{{{\\fonttbl{fonts}}}{TOKEN.sub(_marked, source[1:])}"
    text = rtf_to_text(marked, errors="replace")  # type: ignore[no-untyped-call]
    if text.count("\n") > d.MOST_LINES:
        raise d.too_large(file, f"{d.MOST_LINES:,} lines")
    reader = _Reader({int(number): name for number, name in FONT_NAME.findall(source)})
    reader.read(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    has_a_drawing = bool(re.search(r"\\(shptxt|dptxbxtext)\b", source))
    return Document(reader.lines, has_a_drawing, bool(re.search(r"\\(pict|NeXTGraphic)\b", source)), reader.has_struck)


def _marked(found: re.Match[str]) -> str:
    """A group's marks go outside it, since the library drops some groups whole."""
    token, word = found[0], found[1]
    if token in "{}":
        return "{}\x01open\x02{" if token == "{" else "}\x01close\x02"
    if word in KEPT:
        return f"{{}}\x01{word}{found[2] or ''}\x02"
    if word == "f":  # which the library needs too
        return f"{{}}\x01f{found[2] or ''}\x02{token}"
    if word == "mmath":
        return "{}\x01equation\x02\\*"
    if word in ("fonttbl", "shp", "do"):
        return "\\*"
    return "{}\x01line\x02" if word == "line" else "\\par " if token in ("\\\n", "\\\r") else token


class _Reader:
    def __init__(self, fonts: dict[int, str]) -> None:
        self.fonts = fonts
        self.tab_stops: list[float] = []
        self.lines: list[Line] = []
        self.has_struck = False
        self.groups: list[dict[str, int]] = [{}]  # the settings of each open group
        self.runs: list[Run] = []
        self.marker = ""
        self.rows: list[list[list[Line]]] = [[[]]]  # of the table that is open; the last row and cell are unfinished
        self.tables = count()

    def read(self, text: str) -> None:
        position = 0
        for found in MARK.finditer(text):
            self.add(text[position : found.start()])
            self.obey(found[1] or "par", int(found[2] or 1))
            position = found.end()
        self.add(text[position:])
        self.groups[-1].pop("intbl", None)
        self.end_paragraph()

    def add(self, text: str) -> None:
        state = self.groups[-1]
        if state.get("listtext") or state.get("pntext"):
            self.marker += text
        elif any(state.get(word) for word in ("strike", "striked", "v", "deleted")):
            self.runs.append(Run(text, Look.STRUCK))
        else:
            look = Look.SUPERSCRIPT if state.get("super") else Look.SUBSCRIPT if state.get("sub") else Look.PLAIN
            is_stressed = bool(state.get("b") or state.get("ul"))
            font = Font(self.fonts.get(state.get("f", 0), ""), state.get("fs", 24) / 2, is_stressed)
            self.runs.append(Run(text.replace("\u2028", "\n"), look, font))

    def obey(self, word: str, value: int) -> None:
        state = self.groups[-1]
        resets = {"pard": LAYOUT, "plain": LOOKS, "nosupersub": ("super", "sub"), "ulnone": ("ul",)}
        if word == "open":
            self.groups.append(dict(state))
        elif word == "close":
            del self.groups[max(1, len(self.groups) - 1) :]
        elif word in resets:
            self.groups[-1] = {key: own for key, own in state.items() if key not in resets[word]}
            self.tab_stops *= word != "pard"
        elif word == "tx":
            self.tab_stops[d.MOST_TAB_STOPS :] = [value / d.TWIPS_PER_POINT]
        elif word in ("line", "equation"):
            self.runs.append(Run("\n") if word == "line" else Run(d.UNREAD, Look.EQUATION))
        elif word == "par":
            self.end_paragraph()
        elif word == "cell":
            state["intbl"] = 1
            self.end_paragraph()
            self.rows[-1].append([])
        elif word == "row":
            self.rows.append([[]])
        else:
            state[word] = value

    def end_paragraph(self) -> None:
        state, marker = self.groups[-1], self.marker.strip()
        marker = marker and (f"{marker.rstrip('.)')}. " if re.fullmatch(r"(?!o$)[\w.]+\)?", marker, re.ASCII) else "• ")
        left, first, tab = (state.get(word, 0) / d.TWIPS_PER_POINT for word in ("li", "fi", "deftab"))
        left = left or LIST_STEP * state.get("ilvl", 0) * bool(marker)
        layout = Layout(left, first, tuple(self.tab_stops), tab, bool(state.get("qc")))
        is_heading = state.get("outlinelevel", 9) < 9
        lines = d.paragraph(self.runs, layout, marker, is_heading)
        self.has_struck |= d.has_struck_text(self.runs)
        self.runs, self.marker = [], ""
        if state.get("intbl"):
            self.rows[-1][-1] += lines
        else:
            self.lines += d.table(self.rows, next(self.tables)) + lines
            self.rows = [[[]]]

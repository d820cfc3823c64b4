"""The text of a Word file: a line for each paragraph, with its indentation and its automatic number."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from flowdeck.algorithm.errors import FlowdeckError

MAX_FILE_BYTES = 20_000_000  # pictures and all
MAX_PART_BYTES = 20_000_000  # of its XML, unpacked
TWIPS_PER_COLUMN = 180  # so that Word's usual half inch is four spaces
MOST_COLUMNS = 400
LEVELS = 9
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SYMBOLS = {"F0DF": "←", "F0AC": "←", "F0E7": "←", "F0A3": "≤", "F0B3": "≥", "F0B9": "≠", "F0B4": "×", "F0B8": "÷"}
NOT_TEXT = ("pPr", "rPr", "del", "moveFrom", "drawing", "pict", "AlternateContent")
ROMAN = ((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def text_of(data: bytes, file: str) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            body, styles, numbering = (_part(archive, name, file) for name in ("document", "styles", "numbering"))
    except (
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        EOFError,
        RuntimeError,
        ValueError,
        LookupError,
        OSError,
    ):
        body = None
    if body is None:
        raise FlowdeckError(
            f"{file} is not a Word file that can be read", hint="Save it again as .docx, with no password."
        )
    layout = _Layout(styles, numbering)
    return "".join(f"{layout.line(paragraph)}\n" for paragraph in _paragraphs(body))


def _part(archive: zipfile.ZipFile, name: str, file: str) -> Element | None:
    if f"word/{name}.xml" not in archive.namelist():
        return None
    with archive.open(f"word/{name}.xml") as part:
        data = part.read(MAX_PART_BYTES + 1)
    if len(data) > MAX_PART_BYTES:
        raise FlowdeckError(f"{file} is too large (over {MAX_PART_BYTES // 1_000_000} MB of text and formatting)")
    if b"<!DOCTYPE" in data.replace(b"\0", b""):  # Word writes none, and its entities could swell without limit
        return None
    root = ElementTree.fromstring(data)
    for element in root.iter():  # the two editions of the format differ only in their namespaces
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    return root


def _paragraphs(body: Element) -> Iterator[Element]:
    """In order, those in tables and text boxes too. A text box is stored twice, the second time as a fallback."""
    pending = [body]
    while pending:
        element = pending.pop()
        if element.tag == "p":
            yield element
        if element.tag != "Fallback":
            pending += reversed(element)


def _text(paragraph: Element) -> str:
    pieces, pending = [], list(reversed(paragraph))
    while pending:
        element = pending.pop()
        if element.tag == "t":
            pieces.append(element.text or "")
        elif element.tag == "sym":
            pieces.append(SYMBOLS.get(element.get("char", "").upper(), "\ufffd"))
        elif element.tag in CHARACTERS:
            pieces.append("" if element.get("type") == "page" else CHARACTERS[element.tag])
        elif element.tag not in NOT_TEXT:
            pending += reversed(element)
    return "".join(pieces)


def _setting(holder: Element | None, path: str, name: str = "val") -> str:
    found = None if holder is None else holder.find(path)
    return "" if found is None else found.get(name, "")


def _whole(text: str) -> int:
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 9 else 0


def _numeral(count: int, form: str) -> str:
    if form.endswith("Letter"):
        return chr(ord("a") + (count - 1) % 26)
    if not form.endswith("Roman") or count >= 40:
        return str(count)
    numeral = ""
    for worth, letters in ROMAN:
        times, count = divmod(max(0, count), worth)
        numeral += letters * times
    return numeral


class _Layout:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self.styles = {} if styles is None else {style.get("styleId"): style for style in styles.iter("style")}
        kinds = {} if numbering is None else {own.get("abstractNumId"): own for own in numbering.iter("abstractNum")}
        lists = [] if numbering is None else numbering.iter("num")
        self.lists = {own.get("numId"): kinds.get(_setting(own, "abstractNumId")) for own in lists}
        self.counts: dict[str, list[int]] = {}

    def line(self, paragraph: Element) -> str:
        sources = self.with_styles(paragraph)
        list_id = next(filter(None, (_setting(source, "pPr/numPr/numId") for source in sources)), "")
        depth = _whole(next(filter(None, (_setting(source, "pPr/numPr/ilvl") for source in sources)), ""))
        kind = self.lists.get(list_id)
        levels = [] if kind is None else kind.findall("lvl")[:LEVELS]
        marker = ""
        if 0 <= depth < len(levels):
            sources.insert(1, levels[depth])
            marker = self.marker(list_id, depth, levels)
        margin = " " * min(MOST_COLUMNS, max(0, round(self.indent(sources, bool(marker)) / TWIPS_PER_COLUMN)))
        return margin + marker + _text(paragraph).replace("\n", f"\n{margin}{' ' * len(marker)}")

    def with_styles(self, paragraph: Element) -> list[Element]:
        """What can set its layout, the nearest first."""
        sources, name = [paragraph], _setting(paragraph, "pPr/pStyle")
        while name in self.styles and self.styles[name] not in sources and len(sources) < LEVELS:
            sources.append(self.styles[name])
            name = _setting(sources[-1], "basedOn")
        return sources

    def indent(self, sources: list[Element], is_listed: bool) -> int:
        def nearest(*names: str) -> int:
            for source in sources:
                if found := next(filter(None, (_setting(source, "pPr/ind", name) for name in names)), ""):
                    return _whole(found)
            return 0

        return nearest("left", "start") + (0 if is_listed else nearest("firstLine") - nearest("hanging"))

    def marker(self, list_id: str, depth: int, levels: list[Element]) -> str:
        counts = self.counts.setdefault(list_id, [0] * LEVELS)
        counts[depth:] = [counts[depth] + 1] + [0] * (LEVELS - depth - 1)
        forms = [_setting(level, "numFmt") for level in levels]
        if forms[depth] in ("bullet", "none"):
            return "• "
        shown = [n for n in range(depth + 1) if f"%{n + 1}" in _setting(levels[depth], "lvlText")]
        starts = [_whole(_setting(level, "start") or "1") for level in levels]
        numbers = [max(1, counts[n]) + starts[n] - 1 for n in shown or [depth]]
        if len(numbers) == 1:
            return f"{_numeral(numbers[0], forms[depth])}. "
        return ".".join(map(str, numbers)) + ". "

"""Word and OpenDocument files are both zips of XML."""

import io
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from flowdeck.intake.document import too_large
from flowdeck.intake.uploads import BOUNDED_COMPRESSION

MAX_PART_BYTES, MOST_TAGS, DEEPEST = 20_000_000, 600_000, 100  # of one part, unpacked


def part(data: bytes, name: str, file: str) -> Element:
    """Without namespaces, which is all that the editions of a format differ in. One that isn't there is empty."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if name not in archive.namelist():
            return Element("missing")
        if archive.getinfo(name).compress_type not in BOUNDED_COMPRESSION:
            raise ValueError("no word processor packs it so")
        with archive.open(name) as member:
            xml = member.read(MAX_PART_BYTES + 1)
    if len(xml) > MAX_PART_BYTES or xml.count(b"<") + xml.count(b"\n") > MOST_TAGS:
        raise too_large(file, f"{MAX_PART_BYTES // 1_000_000} MB or {MOST_TAGS:,} tags of text and formatting")
    if b"<!DOCTYPE" in xml.replace(b"\0", b""):
        raise ValueError("its entities could swell without limit")
    root = ElementTree.fromstring(xml)
    level = [root]
    for _ in range(DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
        level = [child for element in level for child in element]
    if level:
        raise ValueError("it is nested too deeply to walk")
    return root


def setting(holder: Element | None, path: str, name: str = "val") -> str:
    found = None if holder is None else holder.find(path)
    return "" if found is None else found.get(name, "")


def whole(text: str) -> int:
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 9 else 0


def numeral(count: int, form: str) -> str:
    """`form` is 1, a or i."""
    if form == "a":
        return chr(ord("a") + (count - 1) % 26)
    if form != "i" or not 0 < count < 40:
        return str(count)
    return "x" * (count // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[count % 10]

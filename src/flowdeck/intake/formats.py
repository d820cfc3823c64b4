"""The kinds of document, and the module that reads each. A reader is imported only for a file of its kind."""

import re
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake.document import MOST_LINES, Document, too_large
from flowdeck.intake.indentation import indented

MAX_DOCUMENT_BYTES = 20_000_000  # pictures and all
LONGEST_SAMPLE = 4096  # bytes
# A line with a word in Markdown's bold, before any quote.
BOLD = re.compile(rb'(?m)^[^"\xe2\n]*?(?<!\S)\*\*[A-Za-z][^*\n]{0,60}(?<! )\*\*(?![\w*])')
FEWEST_BOLD = 3  # lines


class Format(NamedTuple):
    module: str
    title: str
    signature: bytes = b"(?!)"  # how its first bytes look


FORMATS = {
    ".odt": Format("open_document", "an OpenDocument text", rb"PK\x03\x04.{26}mimetype"),
    ".docx": Format("word", "a Word file", rb"PK\x03\x04"),
    ".pdf": Format("pdf", "a PDF", rb"%PDF-"),
    ".rtf": Format("rich_text", "an RTF file", rb"\{\\rtf"),
    ".md": Format("markdown", "a Markdown file"),
}


def format_of(data: bytes, file: str) -> Format | None:
    """Nothing, for plain text. The contents count for more than the name: TextEdit saves RTF under any name."""
    suffix, sample = PurePath(file).suffix.lower(), data[:LONGEST_SAMPLE]
    if signed := [kind for kind in FORMATS.values() if re.match(kind.signature, data, re.DOTALL)]:
        return FORMATS[suffix] if FORMATS.get(suffix) in signed else signed[0]
    if suffix in (".txt", "") and b"**" in sample and len(BOLD.findall(sample)) >= FEWEST_BOLD:
        return FORMATS[".md"]
    is_renamed = suffix in (".rtf", ".docx") and b"\n" in sample.strip() and not re.search(rb"[\0-\x08]|^\s*<", sample)
    return None if is_renamed else FORMATS.get(suffix)


def read(data: bytes, file: str, kind: Format) -> Document:
    reader = import_module(f"flowdeck.intake.{kind.module}")
    try:
        document: Document = reader.read(data, file)
    except FlowdeckError:
        raise
    except Exception:  # zips, XML and PDFs have many ways to be damaged, and their libraries as many errors
        hint = "Save it again, with no password."
        raise FlowdeckError(f"{file} is not {kind.title} that can be read", hint=hint) from None
    if len(document.lines) > MOST_LINES:
        raise too_large(file, f"{MOST_LINES:,} lines")
    return document._replace(lines=indented(document.lines))

"""Pseudocode as a Word document."""

import io
from typing import Any

from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from flowdeck.documents.heading import PAPER_SIZES, Heading
from flowdeck.pseudocode import highlight
from flowdeck.pseudocode.listing import Listing

GREY = RGBColor(90, 90, 90)
CELL = 5.4  # Courier New at 9 pt


def document(heading: Heading, listing: Listing) -> bytes:
    word: Any = Document()
    word.core_properties.title, word.core_properties.author = heading.title[:255], heading.byline[:255]
    word.core_properties.comments = ""
    style = word.styles["Normal"]
    style.font.name, style.font.size = "Courier New", Pt(9)
    style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(0), Pt(12)
    section = word.sections[0]
    section.page_width, section.page_height = map(Pt, PAPER_SIZES[heading.paper])
    section.left_margin = section.right_margin = Pt(45)
    title = section.header.paragraphs[0].add_run(heading.title)
    title.bold, title.font.size = True, Pt(12)
    section.header.add_paragraph(heading.byline)
    footer = section.footer.paragraphs[0]
    footer.text, footer.alignment = "Page ", WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    digits = len(str(len(listing.lines)))
    for lines in listing.paragraphs():
        for number, line in lines:
            paragraph = word.add_paragraph()
            hang = Pt(CELL * min(50, digits + 10 + len(line) - len(line.lstrip())))
            layout = paragraph.paragraph_format
            layout.left_indent, layout.first_line_indent = hang, -hang
            layout.keep_with_next = number != lines[-1][0] and len(lines) <= 45
            paragraph.add_run(f"{number:>{digits}}  ").font.color.rgb = GREY
            for kind, text in highlight.pieces(line):
                run = paragraph.add_run(text)
                run.bold = kind == "keyword"
                run.font.color.rgb = GREY if kind == "comment" else None
    saved = io.BytesIO()
    word.save(saved)
    return saved.getvalue()

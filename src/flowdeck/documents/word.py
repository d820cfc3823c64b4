"""Pseudocode as a Word document."""

import io
from html import escape
from typing import Any

from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt

from flowdeck.documents.heading import PAPER_SIZES, Heading
from flowdeck.languages.pseudocode import highlight
from flowdeck.languages.pseudocode.listing import Listing

CELL = 5.4  # Courier New at 9 pt
LONGEST_PROPERTY = 255
LINES_ON_A_PAGE = 45
HANG, DEEPEST_HANG = 10, 50  # characters, by which the rest of a long line stands further in
GREY = '<w:rPr><w:color w:val="5A5A5A"/></w:rPr>'
RUN_LOOKS = {"number": GREY, "comment": GREY, "keyword": "<w:rPr><w:b/></w:rPr>"}


def document(heading: Heading, listing: Listing) -> bytes:
    word = _blank_document(heading)
    page_settings = word.element.body.sectPr  # which must stay last
    digits = len(str(len(listing.lines)))
    for lines in listing.paragraphs():
        last_number = lines[-1][0]
        for number, line in lines:
            keep_with_next = number != last_number and len(lines) <= LINES_ON_A_PAGE
            page_settings.addprevious(parse_xml(_paragraph(f"{number:>{digits}}", line, keep_with_next)))
    saved = io.BytesIO()
    word.save(saved)
    return saved.getvalue()


def _blank_document(heading: Heading) -> Any:
    word: Any = Document()
    word.core_properties.title = heading.title[:LONGEST_PROPERTY]
    word.core_properties.author = heading.byline[:LONGEST_PROPERTY]
    word.core_properties.comments = ""

    style = word.styles["Normal"]
    style.font.name = "Courier New"
    style.font.size = Pt(9)
    style.paragraph_format.space_after = Pt(0)
    style.paragraph_format.line_spacing = Pt(12)

    section = word.sections[0]
    section.page_width, section.page_height = map(Pt, PAPER_SIZES[heading.paper])
    section.left_margin = section.right_margin = Pt(45)

    title = section.header.paragraphs[0].add_run(heading.title)
    title.bold = True
    title.font.size = Pt(12)
    section.header.add_paragraph(heading.byline)

    footer = section.footer.paragraphs[0]
    footer.text = "Page "
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return word


def _paragraph(number: str, line: str, keep_with_next: bool) -> str:
    """As Word's XML, since building a long listing from python-docx's objects is many times slower."""
    indent = len(line) - len(line.lstrip())
    hang = Pt(CELL * min(DEEPEST_HANG, len(number) + indent + HANG)).twips
    keep = "<w:keepNext/>" if keep_with_next else ""
    layout = f'<w:pPr>{keep}<w:ind w:left="{hang}" w:hanging="{hang}"/></w:pPr>'
    runs = [_run(style, text) for style, text in [("number", f"{number}  "), *highlight.pieces(line)]]
    return f"<w:p {nsdecls('w')}>{layout}{''.join(runs)}</w:p>"


def _run(style: str, text: str) -> str:
    opening = '<w:t xml:space="preserve">'
    with_tabs = escape(text).replace("\t", f"</w:t><w:tab/>{opening}")
    return f"<w:r>{RUN_LOOKS.get(style, '')}{opening}{with_tabs}</w:t></w:r>"

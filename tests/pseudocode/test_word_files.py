import io
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.shared import Inches
from support.running import flowdeck, outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake import word as word_file

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def zipped(**parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(f"word/{name}.xml", text)
    return data.getvalue()


def test_a_paragraphs_indentation_marks_its_block(target):
    document = docx.Document()
    document.add_heading("Ada’s homework")
    for inches, line in [(0, "n = 1"), (0, "if n = 2"), (0.5, "print “two”"), (0, "print “it’s done”")]:
        document.add_paragraph(line).paragraph_format.left_indent = Inches(inches)
    assert outputs(target(saved(document), "work.docx")).output == "it's done\n"


def test_automatic_numbers_are_kept_and_their_levels_nest(target):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="%{depth + 1}."/>'
        f'<w:pPr><w:ind w:left="{720 * (depth + 1)}" w:hanging="360"/></w:pPr></w:lvl>'
        for depth, form in enumerate(("decimal", "lowerLetter", "lowerRoman"))
    )
    numbering = f'<w:numbering {W}><w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num></w:numbering>'
    lines = [(0, "For i = 1 to 2"), (1, "Print i"), (1, "If i = 2"), (2, "Print 9"), (0, "Print 0")]
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
        f"<w:r><w:t>{line}</w:t></w:r></w:p>"
        for depth, line in lines
    )
    program = target(
        zipped(document=f"<w:document {W}><w:body>{body}</w:body></w:document>", numbering=numbering), "a.docx"
    )
    assert [line.split()[0] for line in program.listing.lines] == ["1.", "a.", "b.", "i.", "2."]
    assert outputs(program).output.split() == ["1", "2", "9", "0"]


def test_list_styles_tables_breaks_symbols_and_tracked_changes(target):
    document = docx.Document()
    first = document.add_paragraph("n ", style="List Number")
    first._p.append(parse_xml(f'<w:r {W}><w:sym w:font="Wingdings" w:char="F0DF"/><w:t> 4</w:t></w:r>'))
    first._p.append(parse_xml(f"<w:del {W}><w:r><w:delText>99</w:delText></w:r></w:del>"))
    document.add_table(1, 1).cell(0, 0).text = "Print n\nPrint n + 1"
    program = target(saved(document), "work.docx")
    assert (program.listing.lines[0].strip(), outputs(program).output) == ("1. n ← 4", "4\n5\n")


def test_our_own_word_file_reads_back(tmp_path):
    textbook = Path(__file__).with_name("textbook.pseudo")
    flowdeck("pseudocode", textbook, "--format", "docx", "--name", "Ada", "--out", tmp_path)
    before, after = (
        flowdeck("run", path, stdin="2\nhello\n8\n") for path in (textbook, tmp_path / "textbook-pseudocode.docx")
    )
    assert (after.returncode, after.stdout) == (0, before.stdout)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is not a Word file"),
        (b"Display 1", "is not a Word file"),
        (zipped(styles="<a/>"), "is not a Word file"),
        (zipped(document="<a>"), "is not a Word file"),
        (zipped(document='<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "is not a Word file"),
        (zipped(document="<a>" + " " * word_file.MAX_PART_BYTES + "</a>"), "is too large"),
        (saved(docx.Document()), "is empty"),
    ],
    ids=["no bytes", "text", "no document", "broken XML", "entities", "huge", "no words"],
)
def test_a_file_that_cannot_be_read(data, message, target):
    with pytest.raises(FlowdeckError, match=message):
        _ = target(data, "work.docx").listing

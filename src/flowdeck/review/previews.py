"""A student's file as the page shows it: pages, a picture, cleaned HTML, or lines of text. This runs in a helper."""

import io
import math
import tokenize
from base64 import b64encode
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from typing import Any

import mammoth
import nh3
import pi_heif
import pypdfium2
from PIL import Image, ImageOps

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.standards import standards_of
from flowdeck.drawings.picture import whole_page
from flowdeck.intake import drawio, formats
from flowdeck.intake.embedded_diagram import diagram_in
from flowdeck.intake.texts import Files, decode
from flowdeck.languages.language import Language, Pieces
from flowdeck.languages.registry import CPP, FLOWGORITHM, PYTHON, is_flowgorithm
from flowdeck.marking.platforms import TYPED_IN_RECEIPT, Student, typed_in_receipt
from flowdeck.marking.rows import HandedFile, Holds
from flowdeck.marking.unpacking import DRAWINGS, data_of, is_drawio
from flowdeck.target import Target

Json = dict[str, Any]

PAGE_WIDTH, LONGEST_SIDE = 1300, 2400  # in pixels, of a page and of a photo
MOST_PAGE_PIXELS, MOST_PHOTO_PIXELS = 12_000_000, 120_000_000
MOST_PAGES, MOST_LINES, LONGEST_LINE, TEXT_BYTES = 60, 3000, 2000, 5_000_000
PICTURE_FORMATS = ("JPEG", "PNG", "HEIF", "GIF", "BMP", "TIFF", "WEBP")  # Pillow would give others to other programs
TWIPS_A_SPACE = 180
LEFT_OUT = "It has a drawing or a picture that can't be shown here, so download it to see that."

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MOST_PHOTO_PIXELS // 2  # it warns at this, and refuses twice as many


def preview(student: Student, file: HandedFile) -> Json:
    """Its contents count for more than its name. web/review/types.js describes the result."""
    data = data_of(student, file)
    if not is_drawio(data):
        return _as_it_looks(file, data)
    is_exported = data.startswith((b"%PDF-", b"\x89PNG")) or file.name.lower().endswith(".svg")
    read = _as_read(data)
    if is_exported:
        return _as_it_looks(file, data) | read
    return (_as_drawn(data) if "note" in read else {"kind": "none"}) | read


def _as_read(data: bytes) -> Json:
    """A drawing's charts as they were recovered, with their faults."""
    try:
        standards = standards_of(Target(Path("it"), Files({"it": data})))
    except FlowdeckError as error:
        return {"note": error.message}
    drawing = {"faults": standards.sentences, "pictures": [own.svg() for own in standards.pictures]}
    return {"drawing": drawing} | ({"note": "; ".join(standards.notes)} if standards.notes else {})


def _as_drawn(data: bytes) -> Json:
    """A drawing's pages whole, for the diagrams that were not read."""
    with suppress(FlowdeckError):
        pages = drawio.read(diagram_in(data, "it") or b"", "it")
        pictures = "".join(whole_page(page).svg() for page in pages[:MOST_PAGES] if page.shapes)
        return {"kind": "html", "html": f'<p>All of it, in simplified shapes:</p><div class="as-read">{pictures}</div>'}
    return {"kind": "none"}


def _as_it_looks(file: HandedFile, data: bytes) -> Json:
    suffix = PurePosixPath(file.name).suffix.lower()
    kind = None if suffix in DRAWINGS else formats.format_of(data, file.name)
    if data.startswith(b"%PDF-"):
        return _pages(data)
    if _opened_picture(data):
        return {"kind": "photo"}
    if is_flowgorithm(data):  # whose XML names its author's computer
        text = FLOWGORITHM.text_of(Path("it"), Files({"it": data}))
        return {"note": "These are its Flowgorithm shapes, as pseudocode."} | _lines(text)
    if suffix == ".svg":
        return {"kind": "svg"}
    if PurePosixPath(file.name).name == TYPED_IN_RECEIPT:
        return {"kind": "html", "html": _cleaned(typed_in_receipt(decode(data, "it")))}
    if suffix in (".html", ".htm"):
        return {"kind": "html", "html": _cleaned(decode(data, "it"))}
    if kind is formats.FORMATS[".docx"]:
        return _word(data)
    if kind and suffix != ".md":
        document = formats.read(data, "it", kind)
        note = LEFT_OUT if document.has_a_picture or document.has_a_drawing else ""
        return {"note": note} | _lines("\n".join(line.text for line in document.lines))
    if suffix in DRAWINGS or len(data) > TEXT_BYTES:
        raise FlowdeckError("it needs a program of its own")
    return _lines(decode(data, "it"), {Holds.PYTHON: PYTHON, Holds.CPP: CPP}.get(file.holds))


def picture_of(student: Student, file: HandedFile, page: int) -> bytes:
    """A JPEG of one page of a PDF, or of a photo."""
    data = data_of(student, file)
    if not data.startswith(b"%PDF-"):
        return _photo(data)
    with closing(_opened_pdf(data)) as pdf:
        if not 0 <= page < len(pdf):
            raise FlowdeckError("it has no such page")
        width, height = pdf.get_page_size(page)
        scale = min(PAGE_WIDTH / width, math.sqrt(MOST_PAGE_PIXELS / (width * height)), 60_000 / height)
        return _as_jpeg(pdf[page].render(scale, rev_byteorder=True).to_pil())


def _opened_pdf(data: bytes) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError:
        raise FlowdeckError("it is damaged, or has a password") from None


def _pages(data: bytes) -> Json:
    with closing(_opened_pdf(data)) as pdf:
        sizes = [pdf.get_page_size(page) for page in range(min(len(pdf), MOST_PAGES))]
        note = f"These are the first {MOST_PAGES} of its {len(pdf):,} pages." if len(pdf) > MOST_PAGES else ""
    return {"kind": "pages", "sizes": sizes, "note": note}


def _opened_picture(data: bytes) -> Image.Image | None:
    try:
        return Image.open(io.BytesIO(data), formats=PICTURE_FORMATS)
    except Image.DecompressionBombError:
        raise FlowdeckError(f"it has over {MOST_PHOTO_PIXELS // 1_000_000} million pixels") from None
    except (OSError, ValueError):
        return None


def _photo(data: bytes) -> bytes:
    """The way up that its camera recorded, and on white if it is transparent."""
    picture = _opened_picture(data)
    with suppress(OSError, ValueError, EOFError, RuntimeError):  # each is some decoder's word for damage
        if picture:
            picture.draft("RGB", (LONGEST_SIDE // 2, LONGEST_SIDE // 2))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
            scale = math.sqrt(LONGEST_SIDE**2 / (upright.width * upright.height))  # by area, for a long narrow chart
            upright.thumbnail((min(upright.width * scale, 60_000), min(upright.height * scale, 60_000)))
            return _as_jpeg(Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright))
    raise FlowdeckError("it is not a picture that can be read")


def _as_jpeg(picture: Image.Image) -> bytes:
    """A PNG takes five times as long to make."""
    saved = io.BytesIO()
    picture.convert("RGB").save(saved, "JPEG", quality=90)
    return saved.getvalue()


def _word(data: bytes) -> Json:
    is_incomplete = formats.read(data, "it", formats.FORMATS[".docx"]).has_a_drawing

    def picture(image: Any) -> dict[str, str]:
        nonlocal is_incomplete
        with suppress(FlowdeckError, KeyError, mammoth.docx.files.InvalidFileReferenceError), image.open() as file:
            return {"src": f"data:image/jpeg;base64,{b64encode(_photo(file.read())).decode()}", "alt": "A picture"}
        is_incomplete = True
        return {"alt": "[A picture that can't be shown]"}

    converted = mammoth.convert_to_html(
        io.BytesIO(data),
        convert_image=mammoth.images.img_element(picture),
        transform_document=mammoth.transforms.paragraph(_with_indent_as_spaces),
        ignore_empty_paragraphs=False,
        include_embedded_style_map=False,
    )
    return {"kind": "html", "html": _cleaned(converted.value), "note": LEFT_OUT if is_incomplete else ""}


def _with_indent_as_spaces(paragraph: Any) -> Any:
    """Mammoth drops a paragraph's indent, which in pseudocode is marked."""
    indent = paragraph.indent
    amounts = [int(own) if (own or "").isdecimal() else 0 for own in (indent.start, indent.first_line, indent.hanging)]
    spaces = 0 if paragraph.numbering else min(80, (amounts[0] + amounts[1] - amounts[2]) // TWIPS_A_SPACE)
    return paragraph.copy(children=[mammoth.documents.text(" " * spaces), *paragraph.children])


def _cleaned(html: str) -> str:
    """With no script, link, name or class, and of styles only indentation."""

    def own_pictures_only(tag: str, attribute: str, value: str) -> str | None:
        return None if attribute == "src" and not value.startswith("data:image/") else value

    return nh3.clean(
        html,
        attributes={"img": {"src", "alt"}, "td": {"colspan", "rowspan"}, "p": {"style"}, "div": {"style"}},
        attribute_filter=own_pictures_only,
        filter_style_properties={"margin-left", "padding-left"},
        url_schemes={"data"},
    )


def _lines(text: str, language: Language | None = None) -> Json:
    whole = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    shown = [line[:LONGEST_LINE] for line in whole[:MOST_LINES]]
    lines: list[Pieces] = [[("plain", line)] for line in shown]
    if language:
        with suppress(tokenize.TokenError, SyntaxError):
            lines = language.highlighted("\n".join(shown) + "\n")
    return {"kind": "text", "lines": lines} | ({} if shown == whole else {"note": "It is too long to show whole."})

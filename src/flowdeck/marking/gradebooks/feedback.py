"""Feedback in a zip, under the names by which each system gives it back to its student."""

import io
import textwrap
from collections.abc import Callable
from pathlib import PurePosixPath

from flowdeck.documents.typesetter import typeset
from flowdeck.files import zipped
from flowdeck.marking.grade import Grade
from flowdeck.marking.platforms import Platform

PAGE = "feedback.html"
COLUMNS = 80
TYPST = """#let data = json(bytes(sys.inputs.data))
#set document(title: "Feedback", date: none)
#set page(margin: 2cm, height: if data.is_one_picture { auto } else { 27.94cm }, fill: white)
#show raw: set text(size: 9.5pt)
#raw(data.lines.join("\\n"), block: true)
"""


class NoWayBack(Exception):
    """It says why the system can't take this student's feedback."""


def feedback_file(grade: Grade, page: Callable[[], bytes], text: str) -> tuple[str, bytes]:
    """Its name in the zip, and its bytes. Blackboard takes no zip, so its pages are named to be sent one by one."""
    student = grade.student
    if student.platform is Platform.CANVAS:
        return _for_canvas(grade, page, text)
    if student.folder:
        return f"{student.folder}/{PAGE}", page()
    return PurePosixPath(grade.row.page).name, page()


def _for_canvas(grade: Grade, page: Callable[[], bytes], text: str) -> tuple[str, bytes]:
    """Canvas renames it to the student's own file, so it must be of the same type as one of those."""
    lines = [own for line in text.splitlines() for own in _wrapped(line)]
    plain = "\r\n".join(lines).encode(errors="replace")
    writers: dict[str, Callable[[], bytes]] = {  # the best first
        ".html .htm": page,
        ".pdf": lambda: _typeset(lines, "pdf"),
        ".docx": lambda: _word(text),
        ".txt .md .pseudo": lambda: plain,
        ".zip": lambda: zipped({PAGE: page()}),
        ".png": lambda: _typeset(lines, "png"),
        ".jpg .jpeg": lambda: _jpeg(_typeset(lines, "png")),
        ".py": lambda: b"# " + plain.replace(b"\n", b"\n# "),
        ".cpp .cc .h": lambda: b"// " + plain.replace(b"\n", b"\n// "),
    }
    names = [file.original[0] for file in grade.student.current_files if file.attachment_id]
    names = [name for name in names if f"{grade.student.download_id}_question_" not in name]
    for suffixes, write in writers.items():
        for name in names:
            if PurePosixPath(name).suffix.lower() in suffixes.split():
                return name, write()
    if names:
        raise NoWayBack("Canvas would give it back as one of their own files, and flowdeck writes none of those types")
    raise NoWayBack("Canvas takes feedback only for a file that was uploaded to an assignment")


def _wrapped(line: str) -> list[str]:
    indent = line[: len(line) - len(line.lstrip())]
    return textwrap.wrap(line, COLUMNS, subsequent_indent=indent) or [""]


def _typeset(lines: list[str], form: str) -> bytes:
    return typeset(TYPST.encode(), {"lines": lines, "is_one_picture": form == "png"}, format=form)


def _jpeg(png: bytes) -> bytes:
    from PIL import Image

    Image.open(io.BytesIO(png)).convert("RGB").save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()


def _word(text: str) -> bytes:
    import docx

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(saved := io.BytesIO())
    return saved.getvalue()

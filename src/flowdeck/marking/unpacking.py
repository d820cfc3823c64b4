"""Reads one student's programs into memory, opens their zips, and sorts their files by kind."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, islice
from pathlib import Path, PurePosixPath

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.part_names import says_chart, says_prose
from flowdeck.intake import uploads
from flowdeck.intake.formats import FORMATS, MAX_DOCUMENT_BYTES
from flowdeck.intake.texts import Files, decode
from flowdeck.intake.uploads import Upload
from flowdeck.languages.finding.pasted_python import as_python
from flowdeck.languages.python.source import compiled
from flowdeck.languages.registry import CPP, SIGN_OF_CPP, diagram_of, is_flowgorithm
from flowdeck.marking.online_text import text_of_html
from flowdeck.marking.platforms import ONLINE_TEXTS, TYPED_IN_RECEIPT, Student, typed_in_receipt
from flowdeck.marking.rows import Form, FormResult, HandedFile, Holds
from flowdeck.target import Target

PYTHON = (".py", ".pyw")
SOURCE = (*PYTHON, *CPP.suffixes)
PLAIN_TEXT = (".txt", ".pseudo", ".pseudocode", ".psc", ".text", "")
WEB_PAGES = (".html", ".htm")
PROGRAMS = (*SOURCE, *PLAIN_TEXT, *FORMATS)
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".webp", ".svg")
DRAWINGS = (".drawio", ".vsd", ".vsdx", ".fprg", ".rap", ".dot", ".ppt", ".pptx")
ARCHIVES = (".zip", ".rar", ".7z", ".gz", ".tgz", ".tar")

DROPPED = "earlier"  # the folder that dropped files are put in
MOST_FILES, DEEPEST_ZIP = 500, 3
TEXT_BYTES, ALL_BYTES = 200_000, 200_000_000
FORMS = {
    Holds.PYTHON: Form.SOURCE,
    Holds.CPP: Form.SOURCE,
    Holds.PSEUDOCODE: Form.PSEUDOCODE,
    Holds.FLOWCHART: Form.FLOWCHART,
}


@dataclass(eq=False)
class WorkFile:
    parts: tuple[str, ...]
    holds: Holds
    attempt: str = ""
    path: Path = Path()  # of a program, among the student's files
    reason: str = ""  # why it is unread
    has_a_picture: bool = False  # or a drawing, beside its text
    is_empty: bool = False  # so that it can be no part of the work
    part: int = 0  # which of its file's headed parts it is, if that has several
    key: str = ""
    digest: str = ""
    settled_form: Form | None = None  # by the marker
    may_be_withdrawn: bool = False  # it is dropped, and the marker has not said that it counts
    recency: tuple[bool, str] = (True, "")  # its SentFile's

    @property
    def is_dropped(self) -> bool:
        return not self.recency[0]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def shown(self) -> str:
        """To the student as well as the marker."""
        return f"the earlier {'/'.join(self.parts[1:])}" if self.is_dropped else "/".join(self.parts)

    @property
    def is_a_program(self) -> bool:
        return self.holds in FORMS

    @property
    def form(self) -> Form:
        """Of a program."""
        return self.settled_form or FORMS[self.holds]

    @property
    def is_typed_online(self) -> bool:
        return self.name in ONLINE_TEXTS

    @property
    def is_html(self) -> bool:
        return self.is_typed_online or self.name.lower().endswith(WEB_PAGES)


class Unpacker:
    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}  # of the programs
        self.files: list[WorkFile] = []
        self.handed: list[HandedFile] = []
        self.bytes_left = ALL_BYTES
        self.taken: set[str] = set()
        self.zip_numbers = count(1)

    def unpack(self, student: Student) -> list[WorkFile]:
        attempts = student.attempts
        for position, sent in sorted(enumerate(student.files), key=lambda own: own[1].recency, reverse=True):
            folder = (
                (f"attempt {attempts.index(sent.attempt) + 1}",) if len(attempts) > 1 and not sent.is_dropped else ()
            )
            path = (*folder, *[DROPPED] * sent.is_dropped, *sent.path)
            for upload in self._opened(sent.upload._replace(parts=path), 0):
                if len(self.files) == MOST_FILES:
                    reason = f"there are over {MOST_FILES} files"
                    return [*self.files, WorkFile(("the rest",), Holds.UNREAD, reason=reason)]
                file = WorkFile(self._unique(tuple(map(uploads.shortened, upload.parts))), Holds.UNREAD, sent.attempt)
                file.recency = sent.recency
                file.key = "/".join(filter(None, (sent.attempt, *file.parts[len(folder) :])))
                file.digest, inside = self._take(upload, file), list(upload.members[len(sent.members) :])
                self.files.append(file)
                handed = HandedFile(file.key, file.shown, file.holds, file.digest, sent.attempt, position, inside)
                self.handed.append(handed)
        return self.files

    def _opened(self, upload: Upload, depth: int) -> Iterator[Upload]:
        """The file, or what is in it if it is a zip."""
        if not upload.name.lower().endswith(".zip"):
            yield upload
            return
        try:
            if depth >= DEEPEST_ZIP or next(self.zip_numbers) > MOST_FILES:
                raise FlowdeckError("there are too many zips inside zips")
            self._read(upload, uploads.ZIP_BYTES)  # to count it
            if not (members := list(islice(uploads.in_zip(upload.home, upload.members), MOST_FILES + 1))):
                raise FlowdeckError("it is empty")
        except FlowdeckError as error:
            yield upload._replace(refusal=str(error))
            return
        for member in members:
            yield from self._opened(member._replace(parts=(*upload.parts, *member.parts)), depth + 1)

    def _take(self, upload: Upload, file: WorkFile) -> str:
        """Says what the file holds, and gives its digest."""
        suffix, data = PurePosixPath(file.name).suffix.lower(), None
        is_a_text = suffix in (*SOURCE, *PLAIN_TEXT) or file.is_html
        try:
            data = self._read(upload, TEXT_BYTES if is_a_text else MAX_DOCUMENT_BYTES)
        except FlowdeckError as error:
            file.reason = str(error)
        file.is_empty = data is not None and not data.removeprefix(BOM_UTF8).strip() and file.name != "__init__.py"
        is_a_chart = (
            suffix in (*FORMATS, *WEB_PAGES) and says_chart(file.name) and b"/EmbeddedFile" not in (data or b"")
        )
        if data and is_flowgorithm(data):
            path = file.parts if suffix == ".fprg" else self._unique((*file.parts[:-1], f"{file.name}.fprg"))
            file.holds, file.path, self.contents["/".join(path)] = Holds.FLOWCHART, Path(*path), data
        elif data and suffix not in PYTHON and is_drawio(data):
            file.holds, file.path, self.contents["/".join(file.parts)] = Holds.FLOWCHART, Path(*file.parts), data
        elif suffix in (*PICTURES, *DRAWINGS) or is_a_chart:
            file.holds, file.reason = Holds.PICTURE, ""
        elif suffix not in SOURCE and says_prose(file.name):
            file.holds, file.reason = Holds.PROSE, ""
        elif data is not None and (suffix in PROGRAMS or file.is_html):
            self._add_program(file, suffix, data)
        elif not file.reason:
            kinds = ".py, .cpp, .h, .txt, .pseudo, .docx, .odt, .rtf, .md, .html, .pdf, .drawio, .fprg and .zip"
            file.reason = f"only {kinds} files are read"
        return "" if data is None else sha256(data).hexdigest()

    def _read(self, upload: Upload, limit: int) -> bytes:
        if self.bytes_left <= 0:
            raise FlowdeckError(f"the student's files come to over {ALL_BYTES // 1_000_000} MB")
        self.bytes_left -= 0 if upload.refusal else limit  # what proves too large has been unpacked this far
        data = upload.read(limit)
        self.bytes_left += limit - len(data)
        return data

    def _add_program(self, file: WorkFile, suffix: str, data: bytes) -> None:
        if file.is_html:
            try:
                html = decode(data, "it")
            except FlowdeckError as error:
                file.reason = error.message
                return
            html = typed_in_receipt(html) if file.name == TYPED_IN_RECEIPT else html
            data, file.has_a_picture = text_of_html(html).encode(), bool(re.search("(?i)<(img|svg)", html))
        folders, file.path = file.parts[:-1], Path(*file.parts)
        if (suffix in PLAIN_TEXT or file.is_html) and _is_python(data):
            file.path = Path(*self._unique((*folders, f"{file.name}.py")))
        elif (suffix in PLAIN_TEXT or file.is_html) and re.search(SIGN_OF_CPP, data.decode(errors="replace")):
            file.path = Path(*self._unique((*folders, f"{file.name}.cpp")))
        elif suffix not in (*SOURCE, ".txt", ".pseudo", *FORMATS):
            file.path = Path(*self._unique((*folders, f"{file.name}.txt")))
        self.contents[file.path.as_posix()] = data
        suffix = file.path.suffix.lower()
        file.holds = Holds.PYTHON if suffix in PYTHON else Holds.CPP if suffix in SOURCE else Holds.PSEUDOCODE

    def _unique(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        """A zip may hold a name twice, and some systems don't tell capitals apart."""
        path, copies = PurePosixPath(*parts), count(2)
        free = path
        while str(free).casefold() in self.taken:
            free = path.with_stem(f"{path.stem} ({next(copies)})")
        self.taken.add(str(free).casefold())
        return free.parts


def data_of(student: Student, file: HandedFile) -> bytes:
    upload = student.files[file.sent].upload
    return upload._replace(members=(*upload.members, *file.inside)).read(uploads.ZIP_BYTES)


def target_of(student: Student, form: FormResult) -> Target:
    """The program that was checked, among its student's other files."""
    unpacker = Unpacker()
    file = next(file for file in unpacker.unpack(student) if file.key == form.key)
    return Target(file.path, Files(unpacker.contents), part=str(form.heading or ""), stops_at_undefined=True)


def is_drawio(data: bytes) -> bool:
    try:
        return bool(diagram_of(Path("it"), Files({"it": data})))
    except FlowdeckError:  # it is too large, which opening it will say
        return True


def _is_python(data: bytes) -> bool:
    """Students save Python as .txt where a site takes no .py."""
    try:
        text = decode(data, "")
        compiled(text, "")
    except (FlowdeckError, ValueError):
        return False
    return as_python(text, is_retyped=False) is not None

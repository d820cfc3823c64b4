"""Reads one student's programs into memory, opens their zips, and sorts their files by kind."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import count, islice
from pathlib import Path, PurePosixPath

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.part_names import says_chart, says_prose
from flowdeck.intake import uploads
from flowdeck.intake.formats import FORMATS, MAX_DOCUMENT_BYTES
from flowdeck.intake.texts import decode
from flowdeck.intake.uploads import Upload
from flowdeck.languages.finding.pasted_python import as_python
from flowdeck.languages.python.source import compiled
from flowdeck.marking.platforms import Student

PYTHON = (".py", ".pyw")
PLAIN_TEXT = (".txt", ".pseudo", ".pseudocode", ".psc", ".text", "")
PROGRAMS = (*PYTHON, *PLAIN_TEXT, *FORMATS)
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".webp", ".svg")
DRAWINGS = (".drawio", ".vsd", ".vsdx", ".fprg", ".rap", ".dot", ".ppt", ".pptx")
ARCHIVES = (".zip", ".rar", ".7z", ".gz", ".tgz", ".tar")

MOST_FILES, DEEPEST_ZIP = 500, 3
TEXT_BYTES, ALL_BYTES = 200_000, 200_000_000


class Holds(Enum):
    PYTHON = auto()
    PSEUDOCODE = auto()
    PICTURE = auto()  # which only a person can mark
    PROSE = auto()
    UNREAD = auto()


@dataclass(eq=False)
class WorkFile:
    parts: tuple[str, ...]
    holds: Holds
    attempt: str = ""
    path: Path = Path()  # of a program, among the student's files
    reason: str = ""  # why it is unread
    has_a_picture: bool = False  # or a drawing, beside its text
    part: int = 0  # which of its file's headed parts it is, if that has several

    @property
    def shown(self) -> str:
        return "/".join(self.parts)


class Unpacker:
    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}  # of the programs
        self.files: list[WorkFile] = []
        self.bytes_left = ALL_BYTES
        self.taken: set[str] = set()
        self.zip_numbers = count(1)

    def unpack(self, student: Student) -> list[WorkFile]:
        attempts = sorted(student.attempts)
        for upload, attempt in sorted(student.files, key=lambda sent: sent.attempt, reverse=True):
            folder = (f"attempt {attempts.index(attempt) + 1}",) if len(attempts) > 1 else ()
            self._add(upload._replace(parts=(*folder, *upload.parts)), attempt, 0)
        if len(self.files) > MOST_FILES:
            self.files[MOST_FILES:] = [
                WorkFile(("the rest",), Holds.UNREAD, reason=f"there are over {MOST_FILES} files")
            ]
        return self.files

    def _add(self, upload: Upload, attempt: str, depth: int) -> None:
        if len(self.files) > MOST_FILES:
            return
        suffix = PurePosixPath(upload.name).suffix.lower()
        try:
            if suffix == ".zip":
                self._add_zip(upload, attempt, depth + 1)
            elif suffix in (*PICTURES, *DRAWINGS) or (suffix in FORMATS and says_chart(upload.name)):
                self.files.append(WorkFile(upload.parts, Holds.PICTURE, attempt))
            elif suffix not in PYTHON and says_prose(upload.name):
                self.files.append(WorkFile(upload.parts, Holds.PROSE, attempt))
            elif suffix in PROGRAMS:
                self._add_program(upload, suffix, attempt)
            else:
                raise FlowdeckError("only .py, .txt, .pseudo, .docx, .odt, .rtf, .md, .pdf and .zip files are read")
        except FlowdeckError as error:
            self.files.append(WorkFile(upload.parts, Holds.UNREAD, attempt, reason=str(error)))

    def _read(self, upload: Upload, limit: int) -> bytes:
        if self.bytes_left <= 0:
            raise FlowdeckError(f"the student's files come to over {ALL_BYTES // 1_000_000} MB")
        self.bytes_left -= limit  # what proves too large has been unpacked this far
        data = upload.read(limit)
        self.bytes_left += limit - len(data)
        return data

    def _add_zip(self, upload: Upload, attempt: str, depth: int) -> None:
        number = next(self.zip_numbers)
        if depth > DEEPEST_ZIP or number > MOST_FILES:
            raise FlowdeckError("there are too many zips inside zips")
        self._read(upload, uploads.ZIP_BYTES)  # to count it
        members = list(islice(uploads.in_zip(upload.home, upload.members), MOST_FILES + 1))
        for member in members:
            self._add(member._replace(parts=(*upload.parts, *member.parts)), attempt, depth)
        if not members:
            raise FlowdeckError("it is empty")

    def _add_program(self, upload: Upload, suffix: str, attempt: str) -> None:
        data = self._read(upload, MAX_DOCUMENT_BYTES if suffix in FORMATS else TEXT_BYTES)
        parts = self._unique(tuple(map(uploads.shortened, upload.parts)))
        copy = Path(*parts)
        if suffix in PLAIN_TEXT and _is_python(data):
            copy = Path(*self._unique((*parts[:-1], f"{parts[-1]}.py")))
        elif suffix not in (*PYTHON, ".txt", ".pseudo", *FORMATS):
            copy = Path(*self._unique((*parts[:-1], f"{parts[-1]}.txt")))
        self.contents[copy.as_posix()] = data
        holds = Holds.PYTHON if copy.suffix.lower() in PYTHON else Holds.PSEUDOCODE
        self.files.append(WorkFile(parts, holds, attempt, copy))

    def _unique(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        """A zip may hold a name twice, and some systems don't tell capitals apart."""
        path, copies = PurePosixPath(*parts), count(2)
        free = path
        while str(free).casefold() in self.taken:
            free = path.with_stem(f"{path.stem} ({next(copies)})")
        self.taken.add(str(free).casefold())
        return free.parts


def _is_python(data: bytes) -> bool:
    """Students save Python as .txt where a site takes no .py."""
    try:
        text = decode(data, "")
        compiled(text, "")
    except (FlowdeckError, ValueError):
        return False
    return as_python(text, is_retyped=False) is not None

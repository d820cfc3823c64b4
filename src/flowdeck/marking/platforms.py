"""How each course system names the files in a class's download. docs/manual/marking-files.md has the sources."""

import html
import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.part_names import labelled_numbers
from flowdeck.intake.texts import decode
from flowdeck.intake.uploads import Upload, safe_name

# The word before the date is "attempt" in English. A name with no file of the student's after it is the receipt.
BLACKBOARD = re.compile(r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<date>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
RECEIPT_FILE = re.compile(r"^(?:[ \t]*Original filename:(.*)\n)?[ \t]*Filename:(.+)$", re.MULTILINE)
CANVAS = re.compile(
    r"(?P<name>\w*?)_??(?P<late>(?:LATE|late)_)?(?:anon_(?P<anonymous>[^\W_]+)|(?<=_)(?P<id>\d+))"
    r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
CANVAS_QUIZ = re.compile(r"(?P<name>.*?)(?P<id>\d+)_question_\d+_\d+_(?P<file>.+)")
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<date>[^-]*?\d{4}[^-]*?)(?: - (?P<file>.+))?")
BRIGHTSPACE_DATES = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
BRIGHTSPACE_INDEX = "index.html"
TYPED_IN_RECEIPT = "submission field.txt"
ONLINE_TEXTS = ("onlinetext.html", "text.html", TYPED_IN_RECEIPT)  # Moodle's, Canvas's and Blackboard's
RECEIPT_BYTES, LONGEST_COMMENT = 200_000, 500


class Platform(StrEnum):
    BLACKBOARD = "Blackboard"
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BRIGHTSPACE = "Brightspace"
    NONE = "none"  # a folder or a name for each student


@dataclass
class SentFile:
    """One upload. To use a copy of it, make `home` the copy's path and `members` empty."""

    path: list[str]  # its folders, and the name that the student gave it
    home: str  # the file itself, or the zip that holds it
    members: list[int] = field(default_factory=list)  # its place in that zip, or in a zip within it
    attempt: str = ""  # its date, where there can be several
    original: list[str] = field(default_factory=list)  # its folders and name as the platform wrote them
    attachment_id: str = ""  # Canvas's
    refusal: str = ""  # why no copy could be made
    arrival: int = 0  # higher for one that came to the marking folder later
    is_dropped: bool = False  # a later download lacks it, or has another by its name, so it may have been withdrawn

    @classmethod
    def of(cls, upload: Upload, path: Sequence[str] = (), attempt: str = "", attachment_id: str = "") -> "SentFile":
        parts = list(upload.parts)
        return cls(list(path) or parts, str(upload.home), list(upload.members), attempt, parts, attachment_id)

    @property
    def recency(self) -> tuple[bool, str]:
        """Higher for one that counts before another."""
        return not self.is_dropped, self.attempt

    @property
    def upload(self) -> Upload:
        return Upload(tuple(self.path), Path(self.home), tuple(self.members), self.refusal)


@dataclass
class Origin:
    """Of a whole download. Its times are in seconds, or 0 if it has none."""

    folder: str = ""  # stands for its path; nothing for a zip
    first: float = 0.0  # of the times on its files
    last: float = 0.0
    date: float = 0.0  # the latest of those that came with a file, and are not just when it was copied here


@dataclass
class Version:
    """One state of a student's work."""

    files: list[SentFile] = field(default_factory=list)  # each `home` is only the name of the copy
    origin: Origin = field(default_factory=Origin)


@dataclass
class Student:
    id: str  # Blackboard's username, Canvas's or Brightspace's user id, Moodle's participant number, or a folder's name
    name: str = ""
    platform: Platform = Platform.NONE
    folder: str = ""  # for feedback: Moodle's `Name_N_assignsubmission_file`, or that of Brightspace's last upload
    files: list[SentFile] = field(default_factory=list)
    attempts: list[str] = field(default_factory=list)  # their dates, in order
    is_late: bool = False
    comments: list[str] = field(default_factory=list)
    parts_in_strays: list[int] = field(default_factory=list)  # that a file with no clear owner could hold
    given_id: str = ""  # the download's, if the marking folder knows them by another
    is_joined: bool = False  # to a student whom the marking folder had already
    origin: Origin = field(default_factory=Origin)
    rivals: list[Version] = field(default_factory=list)  # that may be later than the files that count
    may_be_older: bool = False  # than their files in another download, which these replace

    @property
    def download_id(self) -> str:
        return self.given_id or self.id

    @property
    def current_files(self) -> list[SentFile]:
        return [file for file in self.files if not file.is_dropped]

    @property
    def has_a_systems_id(self) -> bool:
        """An old Moodle's download has only names."""
        is_only_a_name = self.platform is Platform.MOODLE and self.download_id == self.name
        return self.platform is not Platform.NONE and not is_only_a_name

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.name != self.id else self.id


def _renamed(upload: Upload, own_name: str | None, folder: str = "") -> list[str]:
    return list(filter(None, (folder, own_name, *upload.parts[1:])))


def from_blackboard(uploads: list[Upload]) -> list[Student]:
    named = [(upload, found) for upload in uploads if (found := BLACKBOARD.fullmatch(upload.parts[0]))]
    receipts = {upload: _receipt(upload) for upload, found in named if not found["file"]}
    users = _users({found["owner"] for _, found in named}, list(receipts.values()))
    titles = {owner: owner.removesuffix(f"_{user}") for owner, user in users.items()}
    has_several_titles = len(set(titles.values())) > 1
    students = {user: Student(user, platform=Platform.BLACKBOARD) for user in users.values()}
    unprefixed = _named_in_receipts(uploads, receipts)
    for upload, found in named:
        student = students[users[found["owner"]]]
        student.attempts = sorted({*student.attempts, found["date"]})
        if found["file"]:
            folder = titles[found["owner"]] if has_several_titles else ""
            student.files.append(SentFile.of(upload, _renamed(upload, found["file"], folder), found["date"]))
        else:
            _take_receipt(student, receipts[upload])
            own = unprefixed[upload] + [(upload, TYPED_IN_RECEIPT)] * bool(typed_in_receipt(receipts[upload]))
            student.files += [SentFile.of(file, [name], found["date"]) for file, name in own]
    return list(students.values())


def _receipt(upload: Upload) -> str:
    with suppress(FlowdeckError):  # it only adds to what the files' names say
        return decode(upload.read(RECEIPT_BYTES), upload.name).replace("\r\n", "\n")
    return ""


def _name_and_user(receipt: str) -> tuple[str, str]:
    found = re.match(r"[^:\n]*: *(.*) \((.+)\) *$", receipt[:500], re.MULTILINE)
    return (found[1], found[2]) if found else ("", "")


def _users(owners: set[str], receipts: list[str]) -> dict[str, str]:
    """The user in each TITLE_USER. Either may have underscores, so the receipts are asked first."""
    known = {_name_and_user(receipt)[1] for receipt in receipts}
    titles = set()
    for owner in owners:
        title = next((owner[:cut] for cut, sign in enumerate(owner) if sign == "_" and owner[cut + 1 :] in known), "")
        titles |= {title} - {""}
    titles = titles or {os.path.commonprefix(sorted(owners)).rpartition("_")[0]}
    users = {}
    for owner in owners:
        fitting = [title for title in titles if title and owner.startswith(f"{title}_")]
        users[owner] = owner[len(max(fitting, key=len)) + 1 :] if fitting else owner.rpartition("_")[2]
    return users


def _take_receipt(student: Student, receipt: str) -> None:
    student.name = _name_and_user(receipt)[0] or student.name
    if comment := _field(receipt, "Comments", "Files"):
        student.comments.append(" ".join(comment.split())[:LONGEST_COMMENT])


def typed_in_receipt(receipt: str) -> str:
    """As HTML."""
    text = _field(receipt.replace("\r\n", "\n"), "Submission Field", "Comments")
    return text if re.search(r"(?i)<(p|div|br|pre|li)\b", text) else f"<pre>{html.escape(text)}</pre>" * bool(text)


def _named_in_receipts(uploads: list[Upload], receipts: dict[Upload, str]) -> dict[Upload, list[tuple[Upload, str]]]:
    """Each receipt's files that lack the usual prefix, with their own names. One that two receipts name is no one's."""
    loose = {
        upload.name: upload for upload in uploads if len(upload.parts) == 1 and not BLACKBOARD.fullmatch(upload.name)
    }
    claims: dict[str, list[tuple[Upload, str]]] = defaultdict(list)
    for upload, receipt in receipts.items():
        for original, name in RECEIPT_FILE.findall(receipt.rpartition("\nFiles:")[2]):
            claims[safe_name(name.strip())].append((upload, safe_name(original.strip() or name.strip())))
    named: dict[Upload, list[tuple[Upload, str]]] = defaultdict(list)
    for name, [(claimant, original), *rivals] in claims.items():
        if name in loose and not rivals:
            named[claimant].append((loose[name], original))
    return named


def _field(receipt: str, label: str, next_label: str) -> str:
    text = receipt.partition(f"\n{label}:")[2].partition(f"\n{next_label}:")[0].strip()
    return "" if re.match(r"There (is|are) no student", text) else text


def from_canvas(uploads: list[Upload]) -> list[Student]:
    students: dict[str, Student] = {}
    for upload in uploads:
        if match := CANVAS_QUIZ.fullmatch(upload.parts[0]) or CANVAS.fullmatch(upload.parts[0]):
            found = defaultdict(str, match.groupdict(""))
            user = found["id"] or found["anonymous"]
            student = students.setdefault(user, Student(user, found["name"], Platform.CANVAS))
            if student.name != found["name"]:
                return []  # two people have one id, so these only look like Canvas's names
            student.is_late |= bool(found["late"])
            path = _renamed(upload, found["file"] or found["typed"])
            student.files.append(SentFile.of(upload, path, attachment_id=found["attachment"]))
    for student in students.values():
        student.files = _as_first_named(student.files)
    return list(students.values())


def _as_first_named(files: list[SentFile]) -> list[SentFile]:
    """A second upload of cards.py may be named cards-1.py, which no import would find."""

    def first_name(name: str) -> str:
        plain = re.sub(r"-\d+(\.(py|cpp|h|hpp))$", r"\1", name)
        return plain if labelled_numbers(plain) == labelled_numbers(name) else name

    counts = Counter(first_name(sent.upload.name) for sent in files)
    renamed = []
    for sent in files:
        name = first_name(sent.upload.name)
        is_clear = counts[name] == 1 and len(sent.upload.parts) == 1
        renamed.append(replace(sent, path=[name]) if is_clear else sent)
    return renamed


def from_moodle(uploads: list[Upload]) -> list[Student]:
    students: dict[str, Student] = {}
    for upload in uploads:
        if found := MOODLE.fullmatch(upload.parts[0]):
            user = found["id"] or found["name"]
            folder = "_".join(filter(None, (found["name"], found["id"], "assignsubmission_file")))
            student = students.setdefault(user, Student(user, found["name"], Platform.MOODLE, folder))
            student.files.append(SentFile.of(upload, _renamed(upload, found["file"])))
    return list(students.values())


def from_brightspace(uploads: list[Upload]) -> list[Student]:
    """Each upload is an attempt. If a student's dates can't be read, nothing says which is the latest."""
    by_user = defaultdict(list)
    for upload in uploads:
        if found := BRIGHTSPACE.fullmatch(upload.parts[0]):
            by_user[found["id"]].append((_sortable_date(found["date"]), upload, found))
    students = []
    for user, own in by_user.items():
        *_, (_, _, last) = own = sorted(own, key=lambda dated: dated[0])
        student = Student(user, last["name"], Platform.BRIGHTSPACE, last.string[: last.end("date")])
        is_dated = all(date for date, _, _ in own)
        student.attempts = sorted({date for date, _, _ in own if is_dated})
        for date, upload, found in own:
            student.files.append(SentFile.of(upload, _renamed(upload, found["file"]), date * is_dated))
        students.append(student)
    return students


def _sortable_date(date: str) -> str:
    """Of `Oct 10, 2025 1022 AM`, where the time has lost its colon."""
    if found := re.fullmatch(r"(.+ \d{4}) (\d{1,2})[_:]?(\d\d) ?([AP]M)?", date.replace(",", ""), re.IGNORECASE):
        hour = int(found[2]) % 12 + 12 * (found[4].upper() == "PM") if found[4] else int(found[2])
        for form in BRIGHTSPACE_DATES:
            with suppress(ValueError):
                return f"{datetime.strptime(found[1], form):%Y-%m-%d}-{hour:02}-{found[3]}"
    return ""


def students_in(uploads: list[Upload]) -> tuple[list[Student], list[Upload]]:
    """And the other files. Half of the names must be one platform's, so that one odd name doesn't decide."""
    tops = {upload.parts[0] for upload in uploads}
    for read in (from_blackboard, from_moodle, from_brightspace, from_canvas):
        students = read(uploads)
        fitting = {file.original[0] for student in students for file in student.files}
        if read is from_blackboard:
            fitting |= set(filter(BLACKBOARD.fullmatch, tops))  # the receipts too
        elif read is from_brightspace:
            fitting |= tops & {BRIGHTSPACE_INDEX}
        if students and 2 * len(fitting) >= len(tops):
            return students, [upload for upload in uploads if upload.parts[0] not in fitting]
    return [], uploads

"""Works out whose each file is, or says which folders leave that in doubt."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from os.path import splitext
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError, Problems
from flowdeck.course.part_names import PartNames, run_together, words_of
from flowdeck.intake import uploads as reading
from flowdeck.intake.uploads import Upload
from flowdeck.marking.loose_files import LooseFiles
from flowdeck.marking.owners import Owners, Parts, core_of, is_archive, is_program, is_work, says_group
from flowdeck.marking.platforms import SentFile, Student, students_in
from flowdeck.marking.settlements import NO_ONE, Choice, Question, QuestionKind, Settlements
from flowdeck.marking.unpacking import MOST_FILES

BY_FOLDER = "a folder, zip or file name for each student"
DEEPEST_GROUP = 4
SEVERAL = (
    "If they are, put `section` before its name, or move them up beside the other students. "
    "If it is all one student's, put their files directly in it, named only for their parts."
)
LOOSE = "Put each student's files in a folder of their own, inside that one."
SAME = "If they are, put all their files in one folder. If not, give them names that differ more."


class Roster(NamedTuple):
    layout: str  # how the files were named
    students: list[Student]
    strays: list[str]  # files that are no student's
    questions: list[Question] = []  # whose each stray is
    stray_files: dict[str, SentFile] = {}  # by Question.subject


def read_roster(source: Path, out: Path, names: PartNames, settlements: Settlements | None = None) -> Roster:
    finder = _Finder(names)
    finder.add(reading.in_download(source, out), (), reading.safe_name(source.resolve().stem))
    reading.close_zips()
    if doubts := [*finder.doubts, *finder.namesakes()]:
        raise Problems([*doubts, FlowdeckError("Nothing was marked.")])
    students = [student for student, _ in finder.found]
    if not students:
        raise FlowdeckError(
            f"{source} holds no student's work", hint="Give a folder with a folder for each student, or a download."
        )
    strays = {"/".join(path): SentFile.of(upload, [upload.name]) for path, upload in finder.strays.items()}
    return settled_roster(" and ".join(dict.fromkeys(finder.layouts)), students, strays, names, settlements)


def settled_roster(
    layout: str, students: list[Student], strays: dict[str, SentFile], names: PartNames, settlements: Settlements | None
) -> Roster:
    """Gives each stray to the student that the marker named."""
    students.sort(key=lambda student: ((student.name or student.id).casefold(), student.id))
    questions = [(settlements or Settlements()).answered(_whose(path, students)) for path in strays]
    by_id = {student.id: student for student in students}
    for question in questions:
        if owner := by_id.get(question.answer):
            owner.files.append(replace(strays[question.subject], attempt=max(owner.attempts, default="")))
    unsettled = [question.subject for question in questions if not question.answer]
    _share_strays([tuple(path.split("/")) for path in unsettled], students, names)
    for student in students:
        student.files.sort(key=_in_order)
    return Roster(layout, students, unsettled, questions, strays)


def _in_order(sent: SentFile) -> tuple[str, list[tuple[str, str]]]:
    """The same however they were zipped, with `part1.py` before `part1 (1).py`."""
    return sent.attempt, [splitext(name) for name in sent.path]


def _whose(stray: str, students: list[Student]) -> Question:
    choices = [Choice(student.id, student.who) for student in students]
    return Question(QuestionKind.OWNER, stray, f"Whose is {stray}?", [*choices, Choice(NO_ONE, "No student's")])


class _Finder:
    def __init__(self, names: PartNames) -> None:
        self.names, self.owners = names, Owners(names)
        self.found: list[tuple[Student, Parts]] = []  # each with the folder that they were found in
        self.layouts: list[str] = []
        self.strays: dict[Parts, Upload] = {}
        self.doubts: list[FlowdeckError] = []

    def add(self, uploads: list[Upload], place: Parts, folder_name: str, depth: int = 0) -> None:
        """The students of the class, or of a group within it, such as a section."""
        students, rest = students_in(uploads)
        layout = f"{students[0].platform}'s names" if students else BY_FOLDER
        tops: dict[str, list[Upload]] = defaultdict(list)
        for upload in rest:
            tops[upload.parts[0]].append(upload)
        with_work = [top for top, under in tops.items() if any(is_work(upload.name) for upload in under)]
        rest = []
        for top, under in tops.items():
            name, inside = PurePosixPath(top).stem if is_archive(top) else top, _inside(under)
            is_alone = with_work == [top] and not students
            if depth < DEEPEST_GROUP and self._is_a_group(name, inside, is_alone):
                self.add(inside, place if is_alone else (*place, top), name, depth + 1)
            else:
                rest += under
        if students:  # a folder may have been added by hand, but a loose file may be one of these students'
            self.strays |= {(*place, *upload.parts): upload for upload in rest if not self._folder_of(upload.parts)[0]}
            rest = [upload for upload in rest if self._folder_of(upload.parts)[0]]
        students += self._by_folder(rest, place, folder_name, is_inner=depth > 0)
        self.found += [(student, place) for student in students]
        self.layouts += [layout] if students else []

    def _is_a_group(self, name: str, inside: list[Upload], is_alone: bool) -> bool:
        """A download is one. So is a folder with a group's name and a student in it, or a lone one with several."""
        students, paths = students_in(inside)[0], [upload.parts for upload in inside]
        if students and (is_alone or says_group(name) or len({own.name or own.id for own in students}) > 1):
            return True
        if says_group(name) and self.owners.has_a_student(name, paths):
            return True
        return is_alone and (self.owners.has_several_students(name, paths) or self._wraps_a_group(inside))

    def _wraps_a_group(self, inside: list[Upload]) -> bool:
        tops = {upload.parts[0] for upload in inside}
        return len(tops) == 1 < len(inside[0].parts) and self._is_a_group(min(tops), _inside(inside), is_alone=True)

    def _by_folder(self, uploads: list[Upload], place: Parts, folder_name: str, is_inner: bool) -> list[Student]:
        """With no student's folder or name in sight, such as part1.py and part2.py, it is all one student's."""
        students: dict[str, Student] = {}
        loose = []
        for upload in uploads:
            owner, parts = self._folder_of(upload.parts)
            if owner:
                students.setdefault(owner, Student(owner)).files.append(SentFile.of(upload, parts))
            else:
                loose.append(upload)
        spellings = {run_together(owner): owner for owner in students}
        is_among_folders = bool(students)
        for upload in loose:
            owner = self._owner_of_loose(upload.name, folder_name, is_among_folders, spellings.keys())
            if owner:
                owner = spellings.setdefault(run_together(owner), owner)
                students.setdefault(owner, Student(owner)).files.append(SentFile.of(upload))
            else:
                self.strays[*place, *upload.parts] = upload
        if owner := self._sole_owner(students, loose if is_among_folders else None, folder_name, is_inner):
            self.strays = {path: own for path, own in self.strays.items() if own not in loose}
            return [Student(owner, files=list(map(SentFile.of, uploads)))]
        for student in students.values():
            self._doubt_several(student, place)
        self._doubt_descriptions(loose)
        return list(students.values())

    def _sole_owner(
        self, students: dict[str, Student], beside_folders: list[Upload] | None, folder: str, is_inner: bool
    ) -> str:
        """Of files such as game.py and cards.py, or game.py and its package. An inner folder may be a student's."""
        owned = {
            owner: [sent.upload._replace(parts=tuple(sent.original)) for sent in student.files]
            for owner, student in students.items()
        }
        if beside_folders is not None:
            files = LooseFiles(owned | {"": beside_folders}, folder, self.names)
            return folder if files.uses[""] and not files.people else ""
        files = LooseFiles(owned, folder, self.names)
        if files.are_one_students or (files.are_mostly_unnamed and is_inner and not says_group(folder)):
            named = (own for own in files.people if says_group(folder) or self.names.mentioned(owned[own][0].name))
            return next(named, folder)
        if files.modules or files.are_mostly_unnamed:
            names = _listed([own[0].name for own in owned.values()])
            self.doubts.append(FlowdeckError(f"{folder} has {names}, which may not each be a student's", hint=LOOSE))
        return ""

    def _folder_of(self, parts: Parts) -> tuple[str, Parts]:
        """The student whose folder it is in, and its path without that folder, unless that names a part."""
        for depth, folder in enumerate(parts[:-1]):
            if owner := self.owners.of_folder(folder):
                return owner, parts if owner != folder else (*parts[:depth], *parts[depth + 1 :])
        return "", parts

    def _owner_of_loose(self, name: str, folder_name: str, is_among_folders: bool, known: Iterable[str]) -> str:
        stem, names_a_part = PurePosixPath(name).stem, bool(self.names.mentioned(name))
        if is_archive(name) and not names_a_part:
            return stem
        owner = self.owners.in_name(stem)
        if not is_work(name):
            return ""
        if is_among_folders:
            return owner if names_a_part or run_together(owner) in known else ""
        return owner or folder_name

    def _doubt_several(self, student: Student, place: Parts) -> None:
        paths = [path for sent in student.files for path in _with_zips_opened(sent.upload)]
        names = self.owners.several_in(paths[:MOST_FILES], [student.id])
        if not names and says_group(student.id):
            stems = {path[0]: PurePosixPath(path[0]).stem for path in paths if is_program(path[0])}
            names = [name for name, stem in stems.items() if self.owners.person_in(stem)]
        if len(names) > 1:
            words = f"{'/'.join((*place, student.id))} has {_listed(names)}, which may be different students'"
            self.doubts.append(FlowdeckError(words, hint=SEVERAL))

    def _doubt_descriptions(self, loose: list[Upload]) -> None:
        """In ann_part1_sums.py and ann_part2_faces.py, what follows the part may not be a person."""
        series: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name in (upload.name for upload in loose if is_work(upload.name) and self.names.mentioned(upload.name)):
            before, _ = self.owners.around_label(PurePosixPath(name).stem)
            if person := self.owners.person_in(before):
                series[person][words_of(self.owners.in_name(PurePosixPath(name).stem))].append(name)
        for person, owners in series.items():
            parts = [part for names in owners.values() for part in set(map(self.names.part_in, names))]
            if len(owners) > 1 and (person in owners or len(parts) == len(set(parts))):
                self.doubts.append(_may_be_the_same(names[0] for names in owners.values()))

    def namesakes(self) -> list[FlowdeckError]:
        """Such as ann and late/ann, or ann and ann (2). Ann and ann, side by side, are two people."""
        by_name: dict[str, list[tuple[Student, Parts]]] = defaultdict(list)
        for student, place in self.found:
            for name in {core_of(student.id), core_of(student.name)} - {""}:
                by_name[name].append((student, place))
        doubts = {}
        for (one, here), (other, there) in (pair for same in by_name.values() for pair in combinations(same, 2)):
            have_own_ids = one.name and other.name and one.id != other.id
            if not have_own_ids and (here != there or one.id.casefold() != other.id.casefold()):
                paths = "/".join((*here, one.name or one.id)), "/".join((*there, other.name or other.id))
                doubts[paths] = _may_be_the_same(paths)
        return list(doubts.values())


def _share_strays(strays: list[Parts], students: list[Student], names: PartNames) -> None:
    """A stray file may be a student's if it names no one, or names them and no one else more fully."""
    owners = Owners(names)
    words = [(student, set(words_of(f"{student.id} {student.name}").split())) for student in students]
    for path in strays:
        if is_work(path[-1]):
            people = [owners.person_in(PurePosixPath(name).stem) for name in path if not says_group(name)]
            named, parts = set(words_of(" ".join(people)).split()), names.could_hold(path)
            matches = {frozenset(named & theirs) for _, theirs in words}
            fullest = {match for match in matches if match and not any(match < other for other in matches)}
            for student, theirs in words:
                if not named or named & theirs in fullest:
                    student.parts_in_strays = sorted({*student.parts_in_strays, *parts})


def _listed(names: list[str]) -> str:
    return ", ".join(names[:5]) + (" and more" if names[5:] else "")


def _may_be_the_same(names: Iterable[str]) -> FlowdeckError:
    return FlowdeckError(f"{' and '.join(names)} may be the same student's", hint=SAME)


def _inside(uploads: list[Upload]) -> list[Upload]:
    """What one folder or zip holds."""
    if len(uploads[0].parts) == 1:
        return uploads[0].contents()
    return [upload._replace(parts=upload.parts[1:] or upload.parts) for upload in uploads]


def _with_zips_opened(upload: Upload) -> list[Parts]:
    inside = [(*upload.parts, *member.parts) for member in upload.contents()]
    return inside or [upload.parts]

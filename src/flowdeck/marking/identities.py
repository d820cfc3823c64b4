"""Says which of a download's students a marking folder has already, or asks: late work looks like a namesake's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count, permutations

from flowdeck.algorithm.errors import FlowdeckError, Problems, UsageError
from flowdeck.course.part_names import run_together
from flowdeck.marking.copies import work_digest
from flowdeck.marking.downloads import attachment_ids
from flowdeck.marking.layering import shares_a_file
from flowdeck.marking.owners import core_of, name_words
from flowdeck.marking.platforms import Platform, Student
from flowdeck.marking.store import Entry

MOST_NAMED, LONGEST_NAME = 20, 4  # students; words
SAME = "If they are the same students, as with late work, add --same-students, and these files join their others."
OTHERS = "If they are other people, as in another section, add --other-students."
ANOTHER_ASSIGNMENT = "If this is another assignment's download, give --out another folder."


@dataclass
class Identities:
    """What the instructor says of those who may be in the folder already."""

    are_same: bool | None = None
    matches: Mapping[str, str] = field(default_factory=dict)  # from an id in the download to one in the folder, or none


def identified(
    students: Sequence[Student], entries: Sequence[Entry], replaced: Collection[str], said: Identities, label: str
) -> list[tuple[Student, Entry | None]]:
    """Each student, under their id in the folder, with what they replace of those sources that are `replaced`."""
    _require_matches(students, entries, said.matches)
    finder = _Finder(students, entries, replaced)
    found = {own.id: finder.who_is(own, said) for own in students}
    claims = Counter(ids[0] for ids, _ in found.values() if len(ids) == 1)
    doubts = {new: ids for new, (ids, is_sure) in found.items() if ids and not (is_sure and len(ids) == 1)}
    doubts |= {new: ids for new, (ids, _) in found.items() if ids and claims[ids[0]] > 1}
    if doubts:
        raise finder.question(doubts, claims)
    taken = {entry.student.id for entry in entries}
    ids = {new: own[0] if own else _free_id(new, label, taken) for new, (own, _) in found.items()}
    return [
        (replace(own, id=ids[own.id], given_id=own.id * (ids[own.id] != own.id)), finder.last.get(own.id))
        for own in students
    ]


def _free_id(own: str, label: str, taken: Collection[str]) -> str:
    """A second `ann` is `tuesday/ann`."""
    others = (f"{label}{f' {number}' if number > 1 else ''}/{own}" for number in count(1))
    return next(name for name in chain([own], others) if name not in taken)


def _require_matches(students: Sequence[Student], entries: Sequence[Entry], matches: Mapping[str, str]) -> None:
    for new, old in matches.items():
        if new not in {own.id for own in students}:
            raise UsageError(f"no student in this download has the id {new}")
        if old and old not in {entry.student.id for entry in entries}:
            raise UsageError(f"no student who has been marked has the id {old}")


class _Finder:
    def __init__(self, students: Sequence[Student], entries: Sequence[Entry], replaced: Collection[str]) -> None:
        self.students, self.entries, self.replaced = {own.id: own for own in students}, entries, replaced
        by_id: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            by_id[entry.student.download_id].append(entry)
        self.last = {own.id: last for own in students if (last := self._last_state(own, by_id[own.id]))}
        taken = {(source, own.id) for source, own in self.last.values()}
        self.others = [(own, _Name(own)) for source, own in entries if (source, own.id) not in taken]
        gone = [own for source, own in entries if source in replaced and own.download_id not in self.students]
        self.renamed = {work_digest(own): own.id for own in gone if not (own.is_joined or own.has_a_systems_id)}

    def _last_state(self, student: Student, entries: list[Entry]) -> Entry | None:
        """Of entries with their id. A folder that is made of two sections' may have either's `ann`."""
        entries = [own for own in entries if own.student.platform is student.platform]
        twins = {own.id for _, own in entries if work_digest(own) == work_digest(student)}
        fitting = [
            Entry(source, own)
            for source, own in entries
            if source in self.replaced and _is_named_alike(student, own) and (own.id in twins or not twins)
        ]
        return fitting[-1] if len({own.id for _, own in fitting}) == 1 else None

    def who_is(self, student: Student, said: Identities) -> tuple[list[str], bool]:
        """The ids of those whom they may be, and whether that needs no asking."""
        last = self.last[student.id].student if student.id in self.last else None
        match = said.matches.get(student.id)
        if last and not last.is_joined:
            return self._in_own_place(student, last, match), True
        if match is not None or said.are_same is False:
            return [match] if match else [], True
        if last:
            return self._joined_again(student, last), True
        return self._as_newcomer(student, bool(said.are_same))

    def _in_own_place(self, student: Student, last: Student, match: str | None) -> list[str]:
        """The decisions are theirs, so they stay who they were, unless their folder may now be a namesake's."""
        if namesakes := self._rivals_for_folder(student, last):
            return sorted({last.id, *namesakes}) if match is None else [match] * bool(match)
        if match not in (None, last.id, ""):
            words = f"{student.who} has a place of their own in this folder, so can't be joined to {match}"
            raise UsageError(words, hint="Mark into a new folder.")
        return [last.id]

    def _joined_again(self, student: Student, last: Student) -> list[str]:
        """If the answer was about other files, these may be a namesake's."""
        is_answered = student.has_a_systems_id or work_digest(student) == work_digest(last)
        return [last.id] if is_answered else sorted({last.id, *self._namesakes(student)})

    def _as_newcomer(self, student: Student, are_same: bool) -> tuple[list[str], bool]:
        others, renamed = [known for known, _ in self._candidates(student)], self.renamed.get(work_digest(student))
        by_id = [known for known in others if _is_the_same_id(student, known)]
        if by_id and all(self._is_named_by_id(student, known) for known in by_id):
            return sorted({known.id for known in by_id}), True
        by_file = {known.id for known in others if attachment_ids(student) & attachment_ids(known)}  # once anonymous
        by_file |= {known.id for known in others if known.id == renamed}
        return sorted(by_file or {known.id for known in by_id} | self._namesakes(student)), are_same

    def _namesakes(self, student: Student) -> set[str]:
        name, others = _Name(student), self._candidates(student)
        alike = {known.id for known, theirs in others if name.spellings & theirs.spellings}
        return alike or {known.id for known, theirs in others if name.is_nested_with(theirs)}

    def _rivals_for_folder(self, student: Student, last: Student) -> set[str]:
        """With only new files, and no classmate to show that it is the same folder, it may now be a namesake's."""
        if student.has_a_systems_id or len(self.last) > 1 or shares_a_file(student, last):
            return set()
        spellings = _Name(student).spellings
        return {known.id for known, theirs in self.others if spellings & theirs.spellings} - {last.id}

    def _candidates(self, student: Student) -> list[tuple[Student, "_Name"]]:
        """All but those to whom their course system gave another id. Moodle's last for only one assignment."""
        apart = {
            known.id
            for source, known in self.entries
            if known.platform is student.platform
            and known.has_a_systems_id
            and known.download_id != student.id
            and (source in self.replaced or student.platform is not Platform.MOODLE)
            and not attachment_ids(student) & attachment_ids(known)
        }
        return [(known, name) for known, name in self.others if known.id not in apart]

    def _is_named_by_id(self, student: Student, known: Student) -> bool:
        """One is a folder, and has the id that a system gave the other. `ann` and `7` may be so by chance."""
        if student.has_a_systems_id == known.has_a_systems_id:
            return False
        is_plain = student.id.casefold() in name_words(student.name or known.name) or len(student.id) < 3
        ids = {own.download_id.casefold() for _, own in self.entries if own.has_a_systems_id}
        return not is_plain or ids.issuperset(map(str.casefold, self.students))

    def question(self, doubts: Mapping[str, list[str]], claims: Counter[str]) -> Problems:
        who = {known.id: known.who for _, known in sorted(self.entries, key=lambda entry: bool(entry.student.name))}
        lines, is_elsewhere = [], False
        for new, ids in doubts.items():
            student = self.students[new]
            if any(_is_the_same_account(student, known) for known, _ in self.others):
                is_elsewhere = True
                lines.append(f"{student.who} is here already, with work for another assignment on {student.platform}")
            else:
                lines.append(
                    f"{student.who} may be the {' or the '.join(who[own] for own in ids)} of an earlier download"
                )
        unclear = [new for new, ids in doubts.items() if len(ids) > 1 or claims[ids[0]] > 1]
        first = (unclear or list(doubts))[0]
        one = f'To say who one is, add --match "{first}={doubts[first][0]}", or --match "{first}=" for someone new.'
        hints = [SAME] * (len(unclear) < len(doubts)) + [OTHERS, one] * (not is_elsewhere) + [ANOTHER_ASSIGNMENT]
        hints += ["If two of them are one student, put their files in one folder."] * (max([0, *claims.values()]) > 1)
        lines[MOST_NAMED:] = [f"and {len(lines) - MOST_NAMED} more"] * (len(lines) > MOST_NAMED)
        return Problems([*map(FlowdeckError, lines), FlowdeckError("\n".join(["Nothing was changed.", *hints]))])


class _Name:
    """`Lee, Ann`, `AnnLee late` and Canvas's `leeann` have a spelling in common."""

    def __init__(self, student: Student) -> None:
        name = student.name if student.has_a_systems_id else student.download_id
        words = name_words(core_of(name))
        orders = permutations(words) if len(words) <= LONGEST_NAME else [words]
        self.spellings = {*map("".join, orders), *name_words(run_together(name))} - {""}
        self.words = set() if any(map(str.isdigit, words)) else set(words)

    def is_nested_with(self, other: "_Name") -> bool:
        """As `ann` is with `Ann Lee`."""
        return bool(self.words and other.words) and (self.words <= other.words or other.words <= self.words)


def _are_from_two_systems(one: Student, other: Student) -> bool:
    return one.has_a_systems_id and other.has_a_systems_id and one.platform is not other.platform


def _is_the_same_id(new: Student, known: Student) -> bool:
    ids = known.id.casefold(), known.download_id.casefold()
    return new.id.casefold() in ids and not _are_from_two_systems(new, known)


def _is_the_same_account(new: Student, known: Student) -> bool:
    is_same_id = new.has_a_systems_id and (new.platform, new.id) == (known.platform, known.download_id)
    return is_same_id and _is_named_alike(new, known)


def _is_named_alike(new: Student, known: Student) -> bool:
    """Two sites may give two people one id. A name may also be changed, or be hidden for a time."""
    names = {name_words(own.name) for own in (new, known) if own.name}
    return len(names) < 2 or work_digest(new) == work_digest(known)

"""Finds each student's row in a gradebook: for certain, or not at all."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flowdeck.algorithm.errors import UsageError
from flowdeck.marking.gradebooks.systems import Entry, Gradebook
from flowdeck.marking.owners import name_words
from flowdeck.marking.platforms import Platform, Student

MOST_SUGGESTED = 4
ONE_IN = 10  # of a class, who may have a namesake in another
FEW_IN = 4  # a download with under one in this many in a gradebook is another section's
WITH_LOGINS = (Platform.NONE, Platform.BLACKBOARD)  # the others' ids are numbers that mean nothing elsewhere


@dataclass
class Unmatched:
    student: str  # their id
    who: str
    reason: str
    candidates: list[Entry]  # the `key` of one settles it
    is_elsewhere: bool = False  # plainly of another section, so there is nothing to settle


@dataclass
class History:
    """What the marking folder knows of who is in which section."""

    downloads: Sequence[set[str]]  # the ids of those who came in each
    rows: Mapping[str, list[str]]  # by a student's id, the `keys` of the row that last took their mark


def entries_called(gradebook: Gradebook, key: str) -> list[Entry]:
    wanted = key.strip().removeprefix("#").casefold()
    return [entry for entry in gradebook.entries if wanted in map(str.casefold, (entry.key, *entry.logins))]


def require_matches(gradebook: Gradebook, students: Sequence[Student], matches: Mapping[str, str]) -> None:
    """That the instructor's matches are of real students and rows. An empty one forgets an earlier match."""
    for student, key in matches.items():
        if student not in {own.id for own in students}:
            raise UsageError(f"no student in the download has the id {student}")
        if key and (count := len(entries_called(gradebook, key))) != 1:
            raise UsageError(f"{count or 'no'} rows of the gradebook have the id, username or email address {key}")


def match(
    gradebook: Gradebook, students: Sequence[Student], settled: Mapping[str, str], history: History
) -> tuple[dict[str, Entry], list[Unmatched]]:
    """Gives the rows by students' ids, and those who have none. `settled` has the keys that the instructor gave."""
    named: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in gradebook.entries:
        named[name_words(entry.name)].append(entry)
    found = {own.id: _rows_for(own, gradebook, named, settled.get(own.id, "")) for own in students}
    by_name = {own.id for own in students if not (settled.get(own.id) or _shares_ids(own, gradebook))}
    with_rows = {student for student, rows in found.items() if rows}
    from_systems = {own.id for own in students if own.platform not in WITH_LOGINS}
    doubts = _of_wider_classes([own & from_systems for own in history.downloads], with_rows)
    doubts |= _of_other_classes(history.downloads, with_rows)
    doubts |= _given_other_rows(found, history.rows)
    by_chance = {student: reason for student, reason in doubts.items() if student in by_name}
    by_chance |= {
        own.id: "the row with their number has another name"
        for own in students
        if not settled.get(own.id) and any(_is_of_another_site(own, entry) for entry in found[own.id])
    }
    claims = Counter((entry.row, bool(settled.get(student))) for student, rows in found.items() for entry in rows)

    def is_certain(student: str) -> bool:
        """The instructor's word comes before any other claim to a row."""
        rows = [entry.row for entry in found[student]]
        return len(rows) == 1 and claims[rows[0], True] + claims[rows[0], False] * (not settled.get(student)) == 1

    certain = {student: rows[0] for student, rows in found.items() if is_certain(student) and student not in by_chance}
    taken = {entry.row for entry in certain.values()}
    free = [entry for entry in gradebook.entries if entry.row not in taken]
    elsewhere = _of_other_sections(history, with_rows) if certain else set()
    unmatched = []
    for student in (own for own in students if own.id not in certain):
        unmatched.append(own := _unmatched(student, found[student.id], free, by_chance.get(student.id, "")))
        is_named_alike = student.platform is gradebook.platform and bool(student.name)  # so a row would have been found
        own.is_elsewhere = student.id in elsewhere and (is_named_alike or not own.candidates)
    return certain, unmatched


def _of_other_sections(history: History, with_rows: set[str]) -> set[str]:
    """Those with no row, like nearly all of their download, or whose mark has gone to another gradebook."""
    downloads = [own for own in history.downloads if len(own) > 1 and len(own) > FEW_IN * len(own & with_rows)]
    return set(history.rows).union(*downloads) - with_rows


def _of_wider_classes(downloads: Sequence[set[str]], with_rows: set[str]) -> dict[str, str]:
    """A system spells a name alike in both files, so many with no row are another section, as a namesake may be."""
    reason = "their download has other sections too, so export one gradebook of them all, or download each by itself"
    wider = (own for own in downloads if len(own - with_rows) > max(1, len(own) // ONE_IN))
    return {student: reason for own in wider for student in own}


def _of_other_classes(downloads: Sequence[set[str]], with_rows: set[str]) -> dict[str, str]:
    """Those of a download that has hardly anyone in this gradebook: a row with their name may be a namesake's."""
    others: set[str] = set()
    for own in downloads:
        is_telling = len(own) >= (2 if len(downloads) > 1 else ONE_IN)
        others |= own if is_telling and len(own & with_rows) <= max(1, len(own) // ONE_IN) else set()
    alone = [student for own in downloads if others and len(own) == 1 for student in own]
    doubts = dict.fromkeys(alone, "they came alone, so may be of another section")
    return doubts | dict.fromkeys(others, "hardly anyone else of their download is in this gradebook")


def _given_other_rows(found: Mapping[str, list[Entry]], earlier: Mapping[str, list[str]]) -> dict[str, str]:
    """Two sections' gradebooks may each have a row with their name, and only one is theirs."""
    return {
        student: f"their mark went to {keys[0]} in an earlier gradebook, and one of the two may be a namesake"
        for student, keys in earlier.items()
        if keys and any(entry.keys and set(keys).isdisjoint(entry.keys) for entry in found.get(student, []))
    }


def _rows_for(
    student: Student, gradebook: Gradebook, named: Mapping[tuple[str, ...], list[Entry]], key: str
) -> list[Entry]:
    """A name is used only where the two files have no id in common."""
    if key:
        return entries_called(gradebook, key)
    own_id = student.download_id
    if _shares_ids(student, gradebook):
        return [entry for entry in gradebook.entries if entry.id.casefold() == own_id.casefold()]
    words = name_words(student.name or own_id)
    by_name = named.get(words, []) if len(words) > 1 else []
    if student.platform not in WITH_LOGINS:
        return by_name
    rows = entries_called(gradebook, own_id)
    by_login = [own for own in rows if gradebook.platform in WITH_LOGINS or own.id != own_id]
    return by_login or by_name


def _is_of_another_site(student: Student, entry: Entry) -> bool:
    """Two Moodle sites may give two people one number. An anonymous participant's name is one word."""
    ours, theirs = set(name_words(student.name)), set(name_words(entry.name))
    return student.platform is Platform.MOODLE and min(len(ours), len(theirs)) > 1 and ours.isdisjoint(theirs)


def _shares_ids(student: Student, gradebook: Gradebook) -> bool:
    is_same_system = student.platform is gradebook.platform and student.has_a_systems_id
    return is_same_system and any(entry.id for entry in gradebook.entries)


def _unmatched(student: Student, rows: list[Entry], free: list[Entry], doubt: str) -> Unmatched:
    if rows:
        reason = f"{len(rows)} rows could be theirs" if len(rows) > 1 else "another student could have the same row"
        return Unmatched(student.id, student.who, doubt or reason, [entry for entry in rows if entry in free])
    words = {*name_words(student.name), *name_words(student.download_id.lstrip("0"))}
    shared = {
        own.row: len(words & {*name_words(own.name), *(key.split("@")[0] for key in (own.key, *own.logins))})
        for own in free
    }
    likely = sorted((own for own in free if shared[own.row]), key=lambda own: -shared[own.row])
    return Unmatched(student.id, student.who, "no row is certainly theirs", likely[:MOST_SUGGESTED])

"""Tells which of the downloads that a marking folder has had are earlier states of a new one."""

from collections import defaultdict
from collections.abc import Sequence

from flowdeck.marking.copies import work_digest
from flowdeck.marking.platforms import BLACKBOARD, Platform, Student
from flowdeck.marking.store import Entry

FEW = 2  # students who may all have handed in again


def replaced_sources(
    students: Sequence[Student], entries: Sequence[Entry], from_here: set[str], are_others: bool
) -> set[str]:
    """`from_here` were last read from the same path, which proves little: another section may be unzipped there."""
    by_source: dict[tuple[str, Platform], list[Student]] = defaultdict(list)
    for source, student in entries:
        by_source[source, student.platform].append(student)
    by_ids, by_names = set[str](), set[str]()
    for (source, platform), before in by_source.items():
        now = [own for own in students if own.platform is platform]
        if now and _is_later_state(now, before, source in from_here and not are_others):
            (by_ids if now[0].has_a_systems_id else by_names).add(source)
    return by_ids | (by_names & from_here if are_others else by_names & from_here or by_names)


def _is_later_state(now: Sequence[Student], before: Sequence[Student], is_same_path: bool) -> bool:
    earlier = {own.download_id: own for own in before}
    pairs = [(own, earlier[own.id]) for own in now if own.id in earlier]
    unchanged = sum(work_digest(new) == work_digest(old) for new, old in pairs)
    if 2 * unchanged > len(before) or unchanged == len(now):  # it is a copy
        return True
    if not now[0].has_a_systems_id:
        works = set(map(work_digest, before))
        is_mostly_known = 2 * sum(work_digest(own) in works for own in now) > len(now)  # under any name
        return is_same_path and (is_mostly_known or len(pairs) == len(before))
    if any(_assignments(new) & _assignments(old) for new, old in pairs):
        return True
    return now[0].platform is Platform.CANVAS and 0 < len(pairs) <= FEW and all(_is_resent(*pair) for pair in pairs)


def _assignments(student: Student) -> set[str]:
    """What only a download of the same assignment on their course system would have."""
    if student.platform is Platform.BLACKBOARD:  # its title
        return {found["owner"] for file in student.files if (found := BLACKBOARD.fullmatch(file.original[0]))}
    if student.platform is Platform.BRIGHTSPACE:  # its folder's id
        return {file.original[0].partition(" ")[0] for file in student.files}
    if student.platform is Platform.MOODLE:  # a participant has another number in each
        return {student.folder}
    return attachment_ids(student)


def attachment_ids(student: Student) -> set[str]:
    return {file.attachment_id for file in student.files} - {""}


def _is_resent(new: Student, old: Student) -> bool:
    return {file.path[-1] for file in old.current_files} <= {file.path[-1] for file in new.files}


def are_numbered(one: Student, other: Student) -> bool:
    """Whether their course system's dates, or Canvas's numbers, put two states in order."""
    return bool((one.attempts and other.attempts) or (attachment_ids(one) and attachment_ids(other)))


def is_outdated(student: Student, known: Student, is_as_last_time: bool) -> bool:
    """Marking an old download again mustn't undo a newer one."""
    return _is_older(student, known) or (is_as_last_time and work_digest(student) != work_digest(known))


def _is_older(one: Student, other: Student) -> bool:
    """As far as their course system's dates, or Canvas's numbers, say."""
    if one.attempts and other.attempts:
        return max(one.attempts) < max(other.attempts)
    first, second = (max(map(int, attachment_ids(own)), default=0) for own in (one, other))
    return 0 < first < second

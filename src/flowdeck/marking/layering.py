"""Which of a student's files count, when several downloads have some."""

from collections.abc import Sequence
from dataclasses import replace

from flowdeck.course.part_names import labelled_numbers
from flowdeck.marking.copies import contents_id
from flowdeck.marking.platforms import Platform, SentFile, Student


def laid_over(later: Student, earlier: Student) -> Student:
    """Of two states of one download. A dated attempt is never taken back, though a download may have only the last."""
    attempts = sorted({*later.attempts, *earlier.attempts}) if later.attempts else []
    lacking = set(attempts) - set(later.attempts)
    files = [file if file.attempt in lacking else replace(file, is_dropped=True) for file in earlier.files]
    files = sorted([*later.files, *files], key=lambda file: file.attempt)
    comments = [comment for comment in earlier.comments if comment not in later.comments] + later.comments
    return replace(later, name=later.name or earlier.name, files=_tidied(files), attempts=attempts, comments=comments)


def merged(entries: list[Student]) -> Student:
    """A file takes the place of one that came earlier, in another download. A course system's details are kept."""
    known = max(
        reversed(entries), key=lambda own: (own.platform is not Platform.NONE, own.name > "", not own.is_joined)
    )
    attempts = sorted({attempt for own in entries for attempt in own.attempts})
    rivals = [(file, number) for number, own in enumerate(entries) for file in own.current_files if len(entries) > 1]
    files = []
    for number, own in enumerate(entries):
        for file in own.files:
            is_dropped = file.is_dropped or any(
                its != number and _replaces(other, file, (other.arrival, its) > (file.arrival, number))
                for other, its in rivals
            )
            attempt = file.attempt or max(attempts, default="")
            files.append(replace(file, attempt=attempt, arrival=0, is_dropped=is_dropped))
    return replace(known, files=_tidied(files), attempts=attempts)


def _replaces(one: SentFile, other: SentFile, came_later: bool) -> bool:
    """Two attempts both stay, and Canvas's numbers outweigh the order in which downloads were marked."""
    if (one.attempt and other.attempt and one.attempt != other.attempt) or not _is_a_version(one, other):
        return False
    if one.attachment_id and other.attachment_id and one.attachment_id != other.attachment_id:
        return int(one.attachment_id) > int(other.attachment_id)
    return came_later


def _tidied(files: list[SentFile]) -> list[SentFile]:
    """Without the dropped files that only repeat another, and with the rest of those in one order."""
    kept = [file for file in files if not file.is_dropped]
    for file in sorted((own for own in files if own.is_dropped), key=lambda own: (own.path, contents_id(own))):
        if not any(contents_id(own) == contents_id(file) and _is_a_version(own, file) for own in kept):
            kept.append(file)
    return kept


def _is_a_version(one: SentFile, other: SentFile) -> bool:
    """It has the same name, or the same contents and no name that makes it another part."""
    if one.path == other.path or contents_id(one) != contents_id(other) or one.refusal:
        return one.path == other.path
    parts = [labelled_numbers("/".join(file.path)) for file in (one, other)]
    return parts[0] == parts[1] or not parts[1]


def with_arrivals(student: Student, known: Sequence[SentFile], arrival: int) -> Student:
    arrivals = {(*file.path, file.attempt, contents_id(file)): file.arrival for file in known}
    files = [
        replace(file, arrival=arrivals.get((*file.path, file.attempt, contents_id(file)), arrival))
        for file in student.files
    ]
    return replace(student, files=files)


def is_more_late_work(student: Student, known: Student) -> bool:
    """A folder for late work may be emptied, and used again."""
    is_new = not any(_is_a_version(file, other) for file in student.files for other in known.current_files)
    return known.is_joined and known.platform is Platform.NONE and is_new


def shares_a_file(one: Student, other: Student) -> bool:
    return not set(map(contents_id, one.current_files)).isdisjoint(map(contents_id, other.current_files))

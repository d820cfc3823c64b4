"""Which of a student's files count, when several downloads have some."""

from collections.abc import Sequence
from dataclasses import replace

from flowdeck.course.part_names import labelled_numbers
from flowdeck.marking.copies import contents_id
from flowdeck.marking.platforms import Platform, SentFile, Student


def merged(entries: list[Student]) -> Student:
    """A file takes the place of one that came earlier, in another download. A course system's details are kept."""
    known = max(
        reversed(entries), key=lambda own: (own.platform is not Platform.NONE, own.name > "", not own.is_joined)
    )
    attempts = sorted({attempt for own in entries for attempt in own.attempts})
    files = [(file, number) for number, own in enumerate(entries) for file in own.files]
    rivals = files if len(entries) > 1 else []
    kept = [
        replace(file, attempt=file.attempt or max(attempts, default=""), arrival=0)
        for file, number in files
        if not any(
            its != number and (other.arrival, its) > (file.arrival, number) and _is_a_version(other, file)
            for other, its in rivals
        )
    ]
    return replace(known, files=kept, attempts=attempts)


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
    is_new = not any(_is_a_version(file, other) for file in student.files for other in known.files)
    return known.is_joined and known.platform is Platform.NONE and is_new


def shares_a_file(one: Student, other: Student) -> bool:
    return not set(map(contents_id, one.files)).isdisjoint(map(contents_id, other.files))

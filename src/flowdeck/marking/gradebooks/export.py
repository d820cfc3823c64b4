"""From a marking folder and a gradebook's file, to the files to upload. The command and the page both use this."""

import json
from functools import partial
from typing import NamedTuple

from flowdeck.course.rubric import DEFAULT_IS_USED
from flowdeck.files import zipped
from flowdeck.marking import pages
from flowdeck.marking.grade import grades_of, without_others_names
from flowdeck.marking.gradebooks.feedback import NoWayBack, feedback_file
from flowdeck.marking.gradebooks.filling import Choices, Report, fill
from flowdeck.marking.gradebooks.matching import History, match, require_matches
from flowdeck.marking.gradebooks.systems import read_gradebook
from flowdeck.marking.merging import downloads_of
from flowdeck.marking.platforms import Platform, Student
from flowdeck.marking.store import Store

BY_HAND = "The feedback has a page for each student, to send one by one, since no system takes it back as a zip."


class Export(NamedTuple):
    gradebook: bytes
    feedback: bytes  # a zip; nothing if no student has any
    report: Report


def export(store: Store, data: bytes, choices: Choices) -> Export:
    """It writes no file, but the store remembers matches and rows. Raises ChoiceNeeded where it would have to guess."""
    assignment, gradebook = store.assignment, read_gradebook(data)
    grades = grades_of(assignment, store.records(), choices.accept_proposed)
    students = [grade.student for grade in grades]
    require_matches(gradebook, students, choices.matches)
    with store.transaction():
        fact = f"matches in {gradebook.platform}"
        matches = json.loads(store.fact(fact) or "{}") | dict(choices.matches)
        store.set_fact(fact, json.dumps(matches))
    fact = f"rows in {gradebook.platform}"
    rows = json.loads(store.fact(fact) or "{}")
    entries, unmatched = match(gradebook, students, matches, History(downloads_of(store), rows))
    own_names = {student: entry.name for student, entry in entries.items()}
    grades = without_others_names(grades, own_names, [entry.name for entry in gradebook.entries])
    report = fill(gradebook, assignment, grades, choices, entries, unmatched)
    store.set_fact(fact, json.dumps(rows | report.rows))
    # Anyone else may be of another section, where the same name or number is another person's.
    recipients = {*report.filled, *(grade.student.id for grade in grades if _is_anonymous(grade.student))}
    if any(own.student not in recipients for own in report.unmatched):
        report.notes.append("Those who were not matched to a row have no feedback in the zip.")
    files = {}
    for grade in grades:
        if grade.mark is not None and grade.student.id in recipients - report.kept.keys():  # or two marks would differ
            page = partial(pages.feedback, assignment, grade, store.sections(grade.student.id))
            try:
                name, files[name] = feedback_file(grade, page, pages.feedback_text(assignment, grade))
            except NoWayBack as reason:
                report.no_feedback[grade.student.id] = f"{grade.student.who}: {reason}"
    if files and all(grade.student.platform in (Platform.BLACKBOARD, Platform.NONE) for grade in grades):
        report.notes.append(BY_HAND)
    if assignment.rubric is None:
        report.notes.append(DEFAULT_IS_USED)
    return Export(bytes(gradebook.table), zipped(files) if files else b"", report)


def _is_anonymous(student: Student) -> bool:
    """No gradebook has their id, but Canvas takes their feedback."""
    return student.platform is Platform.CANVAS and not student.name

"""From a marking folder and a gradebook's file, to the files to upload. The command and the page both use this."""

import json
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from flowdeck.course.rubric import DEFAULT_IS_USED
from flowdeck.files import zipped
from flowdeck.marking import pages
from flowdeck.marking.grade import grades_of
from flowdeck.marking.gradebooks.feedback import NoWayBack, feedback_file
from flowdeck.marking.gradebooks.filling import Choices, Report, fill
from flowdeck.marking.gradebooks.matching import require_matches
from flowdeck.marking.gradebooks.systems import read_gradebook
from flowdeck.marking.merging import downloads_of
from flowdeck.marking.platforms import Platform
from flowdeck.marking.store import Store

BY_HAND = "The feedback has a page for each student, to send one by one, since no system takes it back as a zip."


class Export(NamedTuple):
    gradebook: bytes
    feedback: bytes  # a zip; nothing if no student has any
    report: Report


def export(store: Store, data: bytes, choices: Choices) -> Export:
    """It writes no file, but the store remembers the matches. Raises ChoiceNeeded where it would have to guess."""
    assignment, gradebook = store.assignment, read_gradebook(data)
    grades = grades_of(assignment, store.records(), choices.accept_proposed)
    require_matches(gradebook, [grade.student for grade in grades], choices.matches)
    with store.transaction():
        fact = f"matches in {gradebook.platform}"
        matches = json.loads(store.fact(fact) or "{}") | dict(choices.matches)
        store.set_fact(fact, json.dumps(matches))
    report = fill(gradebook, assignment, grades, replace(choices, matches=matches), downloads_of(store))
    files = {}
    for grade in grades:
        if grade.mark is not None and grade.student.id not in report.kept:  # or the two marks would differ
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

"""What a student is told: a mark that a person stands behind, and a comment."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from flowdeck.course.assignment import Assignment
from flowdeck.course.rubric import as_number
from flowdeck.marking.platforms import Student
from flowdeck.marking.proposal import Proposal
from flowdeck.marking.records import Record
from flowdeck.marking.rows import MarkRow
from flowdeck.marking.rulings import with_rulings


class Grade(NamedTuple):
    student: Student
    row: MarkRow
    proposal: Proposal  # for the marker's eyes only
    mark: float | None = None
    comment: str = ""
    points: Sequence[float] = ()  # for each row of a rubric of points
    why_none: str = ""
    why_no_comment: str = ""  # though the marker wrote one
    old_comment: str = ""  # on files that have changed since, and for the marker's eyes only


def grades_of(assignment: Assignment, records: Sequence[Record], accept_proposed: bool = False) -> list[Grade]:
    """A comment that is used again may still have the full name of the student whom it was written for."""
    names = {
        _spaced(own.student.name): own.student.name for own in records if len(_spaced(own.student.name).split()) > 1
    }
    grades = []
    for record in records:
        grade, own_name = _grade_of(assignment, record, accept_proposed), _spaced(record.student.name)
        comment = _spaced(grade.comment).replace(own_name, " ")
        other = next((name for spaced, name in names.items() if spaced in comment), "")
        if other:
            grade = grade._replace(comment="", why_no_comment=f"it names {other}")
        elif grade.mark is not None and grade.old_comment and not grade.comment:
            grade = grade._replace(why_no_comment="it is about their earlier files")
        grades.append(grade)
    return grades


def _spaced(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "


def _grade_of(assignment: Assignment, record: Record, accept_proposed: bool) -> Grade:
    """A proposal never takes the place of a decision, even one that must be confirmed again."""
    decision, found = record.decision, record.found
    proposal = with_rulings(record, assignment.scale)
    grade = Grade(record.student, record.row, proposal, old_comment=decision.old_comment)
    if record.mark is not None:
        return grade._replace(mark=record.mark, comment=decision.comment.strip(), points=decision.points)
    if decision.mark is not None:
        return grade._replace(why_none=f"you gave {as_number(decision.mark)}, but {record.doubt}")
    if proposal.needs_eyes or not accept_proposed:
        return grade._replace(why_none=f"{proposal.shown} is proposed")
    faults = " ".join(f"{own.text[0].upper()}{own.text[1:]}." for own in found.evidence if not own.needs_eyes)
    return grade._replace(mark=proposal.mark, comment=decision.comment.strip() or faults, points=proposal.points)

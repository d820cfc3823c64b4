"""What a student is told: a mark that a person stands behind, and a comment."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from flowdeck.course.assignment import Assignment
from flowdeck.course.rubric import as_number
from flowdeck.marking.naming import other_name_in, spellings, spellings_of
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
    return without_others_names([_grade_of(assignment, record, accept_proposed) for record in records], {})


def without_others_names(
    grades: Sequence[Grade], own_names: Mapping[str, str], more_names: Iterable[str] = ()
) -> list[Grade]:
    """A comment that is used again may still have the full name of the student whom it was written for.

    A gradebook knows `more_names`, and which are students' `own_names`, by their ids.
    """
    everyone = set[str]().union(*(spellings_of(grade.student) for grade in grades), *map(spellings, more_names))

    def screened(grade: Grade) -> Grade:
        own = spellings_of(grade.student) | spellings(own_names.get(grade.student.id, ""))
        other = other_name_in(grade.comment, own, everyone)
        return grade._replace(comment="", why_no_comment=f"it names {other}") if other else grade

    return [screened(grade) if grade.comment else grade for grade in grades]


def _grade_of(assignment: Assignment, record: Record, accept_proposed: bool) -> Grade:
    """A proposal never takes the place of a decision, even one that must be confirmed again."""
    decision, found = record.decision, record.found
    proposal = with_rulings(record, assignment.scale)
    grade = Grade(record.student, record.row, proposal, old_comment=decision.old_comment)
    if record.mark is not None:
        return _marked(grade, record.mark, decision.comment.strip(), decision.points)
    if decision.mark is not None:
        return grade._replace(why_none=f"you gave {as_number(decision.mark)}, but {record.doubt}")
    if proposal.needs_eyes or not accept_proposed:
        return grade._replace(why_none=f"{proposal.shown} is proposed")
    faults = " ".join(f"{own.text[0].upper()}{own.text[1:]}." for own in found.evidence if not own.needs_eyes)
    return _marked(grade, proposal.mark, decision.comment.strip() or faults, proposal.points)


def _marked(grade: Grade, mark: float, comment: str, points: Sequence[float]) -> Grade:
    why = "it is about their earlier files" if grade.old_comment and not comment else ""
    return grade._replace(mark=mark, comment=comment, points=points, why_no_comment=why)

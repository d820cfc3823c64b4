"""Proposes a mark on the assignment's rubric, with the evidence for it."""

from dataclasses import dataclass, field, replace

from flowdeck.checking.vocabulary import Check
from flowdeck.course.assignment import Assignment
from flowdeck.course.checks_file import written_checks
from flowdeck.course.rubric import Fault, Rubric, as_number, rounded
from flowdeck.marking.evidence import Evidence, evidence_in, judged_forms
from flowdeck.marking.points import PointsRow
from flowdeck.marking.rows import StudentResult
from flowdeck.marking.settlements import QuestionKind


@dataclass
class Proposal:
    """Plain data, as a StudentResult is. The evidence that decides the mark comes first."""

    mark: float
    evidence: list[Evidence] = field(default_factory=list)
    points: list[float] = field(default_factory=list)  # for each row of a rubric of points
    is_lowest: bool = False  # so that nothing which is still to be looked at could change it

    @property
    def needs_eyes(self) -> bool:
        """Then the mark is only the most that the work can earn. Otherwise it is clear-cut."""
        return not self.is_lowest and any(own.needs_eyes for own in self.evidence)

    @property
    def shown(self) -> str:
        """`4`, or `at most 4`."""
        return f"{'at most ' * self.needs_eyes}{as_number(self.mark)}"

    @property
    def reasons(self) -> str:
        return "; ".join(own.text for own in self.evidence) or "every file is there, and every check is met"

    def __str__(self) -> str:
        return f"{self.shown}: {self.reasons}"


def propose(assignment: Assignment, result: StudentResult) -> Proposal:
    if len(result.parts) != len(assignment.programs):  # `mark` has yet to get to them
        text = "the assignment's parts have changed since they were checked"
        return _undecided(assignment.scale, "Not yet checked again", text)
    if any(own.kind is QuestionKind.ORDER and not own.answer for own in result.questions):
        text = "their downloads differ, and the one that was checked may not be the latest"
        return _undecided(assignment.scale, "Which download is the latest", text)
    evidence, rubric = evidence_in(assignment, result), assignment.scale
    checks = [check for check in written_checks(assignment).checks if not check.advice]
    if rubric.points:
        proposal = _by_points(assignment, checks, result, evidence)
    else:
        proposal = by_levels(rubric, evidence)
    if proposal.mark and (names := _by_eye(assignment, checks)):
        text = f"no check covers {', '.join(names)}"
        proposal.evidence.append(Evidence("Requirements that no check covers", text, needs_eyes=True))
    proposal.evidence.sort(key=lambda own: own.needs_eyes)
    proposal.is_lowest = _is_lowest(proposal.mark, rubric, result)
    return proposal


def _undecided(rubric: Rubric, topic: str, why: str) -> Proposal:
    return Proposal(rubric.top, [Evidence(topic, why, needs_eyes=True)], [row.points for row in rubric.points])


def _is_lowest(mark: float, rubric: Rubric, result: StudentResult) -> bool:
    """For work that is certainly not nothing. A file whose part is still in question may be the one that is missing."""
    has_work = any(judged_forms(part) for part in result.parts)
    is_placed = all(own.answer or own.kind is QuestionKind.COUNTS for own in result.questions)
    lowest = min((level.mark for level in rubric.levels if level.when != [Fault.NOTHING]), default=0)
    return has_work and is_placed and mark <= lowest


def _by_eye(assignment: Assignment, checks: list[Check]) -> list[str]:
    rubric, covered = assignment.scale, {check.requirement for check in checks}
    if rubric.by_eye is not None:
        return rubric.by_eye
    named = {name for row in rubric.points for name in row.checks}
    return [row.id for row in assignment.requirements if row.id not in covered and (rubric.levels or row.id in named)]


def _unpriced(evidence: Evidence) -> Evidence:
    return replace(evidence, text=f"{evidence.text}, and the rubric doesn't say what that costs", needs_eyes=True)


def by_levels(rubric: Rubric, evidence: list[Evidence]) -> Proposal:
    """The lowest level that a certain fault calls for."""
    marks: dict[Fault | None, float] = {fault: level.mark for level in rubric.levels for fault in level.when}
    marks.setdefault(Fault.NOTHING, 0)
    if Fault.LOGIC in marks:
        marks.setdefault(Fault.BROKEN, marks[Fault.LOGIC])
    evidence = [own if own.needs_eyes or own.fault in marks else _unpriced(own) for own in evidence]
    evidence.sort(key=lambda own: marks.get(own.fault, rubric.top))
    certain = [marks[own.fault] for own in evidence if not own.needs_eyes]
    return Proposal(float(min(certain, default=rubric.top)), evidence)


def _by_points(
    assignment: Assignment, checks: list[Check], result: StudentResult, evidence: list[Evidence]
) -> Proposal:
    rows = [PointsRow(criterion, assignment, checks, result) for criterion in assignment.scale.points]
    points = [row.earned(evidence) for row in rows]
    doubts = [doubt for row, earned in zip(rows, points, strict=True) if earned and (doubt := row.doubt())]
    at_stake = [own.row for own, earned in zip(rows, points, strict=True) if earned]
    if not any(row.checks or Fault.BROKEN in row.unless for row in at_stake):  # being far out would cost no more
        evidence = [own for own in evidence if not (own.needs_eyes and own.fault is Fault.BROKEN)]

    def is_priced(own: Evidence) -> bool:
        return all(any(row.prices(own, part) for row in rows) for part in own.parts)

    evidence = [own if own.needs_eyes or is_priced(own) else _unpriced(own) for own in evidence]
    return Proposal(rounded(sum(points)), evidence + doubts, points)

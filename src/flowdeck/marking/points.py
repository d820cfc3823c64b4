"""What one student earns for one row of a rubric of points."""

from flowdeck.checking.results import Verdict
from flowdeck.checking.vocabulary import Check
from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.course.rubric import ALL_CHECKS, Criterion, Fault, rounded
from flowdeck.marking.evidence import Evidence, is_broken, judged_forms
from flowdeck.marking.rows import CheckOutcome, PartResult, PartStatus, Presence, StudentResult


class PointsRow:
    """Its points are shared equally among its parts, and a part's share among its checks."""

    def __init__(self, row: Criterion, assignment: Assignment, written: list[Check], result: StudentResult) -> None:
        self.row = row
        self.checks = [check for check in written if {check.id, check.requirement} & set(row.checks)]
        self.written = {check.text for check in written}
        self.has_all = ALL_CHECKS in row.checks
        parts = enumerate(zip(assignment.programs, result.parts, strict=True), 1)
        self.parts = {number: part for number, (program, part) in parts if self._is_about(program)}

    def earned(self, evidence: list[Evidence]) -> float:
        shares = [self._share(number, evidence) for number in self.parts] or [1]
        return rounded(self.row.points * sum(shares) / len(shares))

    def doubt(self) -> Evidence | None:
        """Why they may have earned less."""
        text = self.row.text
        if not (self.parts and (self.has_all or self.checks or self.row.unless)):
            return Evidence(f"To judge: {text}", f"“{text}” is for you to judge", needs_eyes=True)
        running = [part for part in self.parts.values() if not self._is_void(part)]
        if any(own.is_skipped for part in running for own in self._outcomes(part)):
            why = f"some checks for “{text}” could not be tried after a fault, and are counted as met"
            return Evidence(f"Not tried: {text}", why, needs_eyes=True)
        if any(self._fewest_slips(part) < len(self._failed(part)) for part in running):
            why = f"one slip may be why several checks for “{text}” fail, so they are counted as one"
            return Evidence(f"One slip or several: {text}", why, needs_eyes=True)
        return None

    def prices(self, evidence: Evidence, number: int) -> bool:
        """Whether that fault, in that part, costs some of its points."""
        if (part := self.parts.get(number)) is None:
            return False
        is_its_check = any(own.text == evidence.topic for own in self._outcomes(part))
        return is_its_check or self._is_lost_for(evidence) or self._is_void(part)

    def _is_about(self, program: CourseProgram) -> bool:
        name = program.name
        is_handed_in = bool(program.hand_in_kinds) or not program.assignment.hand_in
        has_a_check = self.has_all or not self.checks or any(name in (own.programs or [name]) for own in self.checks)
        return is_handed_in and has_a_check and name in (self.row.programs or [name])

    def _share(self, number: int, evidence: list[Evidence]) -> float:
        """From 0 to 1."""
        part = self.parts[number]
        if self._is_void(part) or any(self._is_lost_for(own) for own in evidence if number in own.parts):
            return 0
        texts = {own.text for own in self._outcomes(part)}
        return 1 - self._fewest_slips(part) / len(texts) if texts else 1

    def _failed(self, part: PartResult) -> list[CheckOutcome]:
        """A check that fails in two forms is there once."""
        return list({own.text: own for own in self._outcomes(part) if own.verdict is Verdict.NOT_MET}.values())

    def _fewest_slips(self, part: PartResult) -> int:
        """One may explain the checks that fail on the same entries; or all the derived ones, which share their runs."""
        failed = self._failed(part)
        written = [own for own in failed if own.text in self.written]
        return len({tuple(own.entries) or own.text for own in written}) + (len(written) < len(failed))

    def _outcomes(self, part: PartResult) -> list[CheckOutcome]:
        named = {(check.requirement, check.text) for check in self.checks}
        found = [own for form in judged_forms(part) for own in form.results]
        return [own for own in found if self.has_all or (own.requirement, own.text) in named]

    def _is_void(self, part: PartResult) -> bool:
        """There is no file for it, or no program to put the row's checks to."""
        if not part.forms:
            return part.status is PartStatus.MISSING
        is_absent = all(form.presence is Presence.MISSING for form in part.forms)
        return is_absent or (bool(self.row.checks) and any(map(is_broken, judged_forms(part))))

    def _is_lost_for(self, evidence: Evidence) -> bool:
        faults = {Fault.BROKEN, Fault.LOGIC} if evidence.fault is Fault.BROKEN else {evidence.fault}
        return not evidence.needs_eyes and not faults.isdisjoint(self.row.unless)

"""Where each student stands: their proposal, as the marker's rulings on groups have changed it, and their mark."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.rubric import Rubric, rounded
from flowdeck.marking.evidence import Evidence
from flowdeck.marking.proposal import Proposal
from flowdeck.marking.records import Record
from flowdeck.marking.rows import HandedFile
from flowdeck.marking.rulings import ruling_key, short_digest, with_rulings
from flowdeck.marking.store import Store


class Standing(NamedTuple):
    record: Record
    rubric: Rubric

    @property
    def found(self) -> Proposal:
        return self.record.found

    @property
    def id(self) -> str:
        return self.record.student.id

    @property
    def is_clear_cut(self) -> bool:
        """And waiting to be accepted."""
        return self.record.decision.mark is None and not self.proposal.needs_eyes

    @property
    def mark_so_far(self) -> float:
        return self.proposal.mark if self.record.decision.mark is None else self.record.decision.mark

    def total_of(self, points: Sequence[float]) -> float:
        """Any points that a ruling took off stay off."""
        return max(0, rounded(sum(points) - (self.found.mark - self.proposal.mark)))

    @property
    def version(self) -> str:
        """A page sends it back with a decision, to show that it had the latest of all that the decision rests on."""
        record, given = self.record, self.record.decision
        return short_digest(given.mark, given.points, given.rulings, record.doubt, record.work, self.found, self.rubric)

    def file_id(self, file: HandedFile) -> str:
        """Another if its contents change, so that a browser may keep what it has of it."""
        return short_digest(self.record.work, file.key, file.digest)

    def with_ruling(self, evidence: Evidence, value: float) -> "Standing":
        old, key = self.record.decision, ruling_key(self.record, self.rubric, evidence)
        new = replace(old, rulings=old.rulings | {key: value}, ruled_topics=old.ruled_topics | {key: evidence.topic})
        return self._replace(record=self.record._replace(decision=new))

    @property
    def proposal(self) -> Proposal:
        return with_rulings(self.record, self.rubric)


class Standings:
    """Reads the store afresh each time, since `mark` may be run meanwhile."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def all(self, only: str | None = None) -> dict[str, Standing]:
        """By id, in order of name."""
        with self.store.transaction(writes=False):
            assignment, records = self.store.assignment, self.store.records(only)
        return {record.student.id: Standing(record, assignment.scale) for record in records}

    def of(self, student: str) -> Standing:
        if standing := self.all(only=student).get(student):
            return standing
        raise FlowdeckError(f"there is no student {student}")

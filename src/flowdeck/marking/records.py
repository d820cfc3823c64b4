"""What is known of one student: their results, and what the marker decided."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from flowdeck.marking.platforms import Student
from flowdeck.marking.proposal import Proposal
from flowdeck.marking.rows import MarkRow


@dataclass
class Decision:
    mark: int | float | None = None
    comment: str = ""
    points: list[int | float] = field(default_factory=list)  # for each row of a rubric of points
    out_of: int | float = 0  # the rubric's top mark, when the mark was given
    work: str = ""  # the digest of the files that it was given for
    rulings: dict[str, int | float] = field(default_factory=dict)  # what was decided for each group that they are in
    ruled_topics: dict[str, str] = field(default_factory=dict)  # of the rulings, whose keys are only digests
    proposed: int | float | None = None  # by flowdeck, if the mark was given as proposed
    comment_work: str = ""  # the digest of the files that the comment is about; if none, `work`
    old_comment: str = ""  # about files that have changed since, so the student is not told it

    def for_work(self, work: str) -> "Decision":
        """With a comment on any other files set aside."""
        if (self.comment_work or self.work) in ("", work):
            return replace(self, comment_work=work)
        return replace(self, comment="", comment_work=work, old_comment=joined(self.old_comment, self.comment.strip()))


def joined(comment: str, more: str) -> str:
    is_there = not more or f"\n{more}\n" in f"\n{comment}\n"
    return comment if is_there else f"{comment.rstrip()}\n{more}".lstrip("\n")


class Record(NamedTuple):
    student: Student
    row: MarkRow
    work: str  # a digest of their files
    decision: Decision
    found: Proposal  # by flowdeck alone, before any ruling
    doubt: str = ""  # why the decision's mark must be confirmed again

    @property
    def mark(self) -> float | None:
        """The confirmed mark."""
        return None if self.doubt else self.decision.mark

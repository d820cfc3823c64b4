"""What the marker can do. Each change is checked against what their page showed, so two tabs can't undo each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.rubric import Rubric, as_number, rounded
from flowdeck.marking.evidence import Evidence
from flowdeck.marking.pages import counted
from flowdeck.marking.records import Decision, joined
from flowdeck.marking.rulings import lapsed_rulings
from flowdeck.review.groups import groups_of
from flowdeck.review.standing import Standing, Standings

LONGEST_COMMENT = 20_000
MOST_QUOTED, QUOTED = 3, 50  # comments, and characters of each


class OutOfDate(FlowdeckError):
    """The page has not seen another tab's change, or another run of `mark`."""


class Done(NamedTuple):
    message: str
    action: int = 0  # to undo it by
    student: str = ""  # to show, if it concerns only one
    warning: str = ""


class Decisions:
    def __init__(self, standings: Standings) -> None:
        self.standings, self.store = standings, standings.store

    def give_level(self, student: str, version: str, mark: float | None) -> Done:
        """No mark takes the mark away, and any rulings with it."""
        with self.store.transaction():
            standing = self._as_shown(student, version)
            if mark is None:
                cleared = _with_comments(Decision(), standing.record.decision)
                return Done(f"{standing.record.row.who} has no mark now.", self.store.decide({student: cleared}))
            _require_level(standing.rubric, mark)
            return self._give(standing, mark)

    def give_points(self, student: str, version: str, points: Sequence[float]) -> Done:
        with self.store.transaction():
            standing = self._as_shown(student, version)
            if not points or len(points) != len(standing.rubric.points):
                raise FlowdeckError("give a number for each row of the rubric")
            for given, row in zip(points, standing.rubric.points, strict=True):
                if not 0 <= given <= row.points:
                    raise FlowdeckError(f"“{row.text}” takes from 0 to {as_number(row.points)} points")
            return self._give(standing, standing.total_of(points), points)

    def take_proposal(self, student: str, version: str) -> Done:
        with self.store.transaction():
            standing = self._as_shown(student, version)
            return self._give(standing, standing.proposal.mark, standing.proposal.points)

    def accept_clear_cut(self, versions: Mapping[str, str]) -> Done:
        with self.store.transaction():
            shown = [own for own in self.standings.all().values() if versions.get(own.id) == own.version]
            marks = {own.id: _marked(own, own.proposal.mark, own.proposal.points) for own in shown if own.is_clear_cut}
            left = f" {len(versions) - len(marks)} had changed meanwhile." if len(marks) < len(versions) else ""
            action = self.store.decide(marks) if marks else 0
        warning = _comment_warning([(own, own.proposal.mark) for own in shown if own.id in marks])
        return Done(f"Accepted {counted(len(marks), 'proposal')}.{left}", action, warning=warning)

    def rule(self, group_id: str, versions: Mapping[str, str], value: float | None, comment: str) -> Done:
        """For the chosen members of a group. With no value, they only get the comment."""
        _require_short(comment)
        with self.store.transaction():
            group = groups_of(self.standings.all().values()).get(group_id)
            members = [(own, found) for own, found in (group.members if group else ()) if own.id in versions]
            if {own.id: own.version for own, _ in members} != versions:
                raise OutOfDate("some of these students have changed meanwhile, so nothing was saved; look again")
            if not members or (value is None and not comment.strip()):
                raise FlowdeckError("choose some students, and a mark or a comment for them")
            decisions = {}
            for standing, evidence in members:
                decision = (
                    standing.record.decision if value is None else ruled(standing, evidence, value).record.decision
                )
                decisions[standing.id] = replace(decision, comment=joined(decision.comment, comment.strip()))
            action = self.store.decide(decisions)
            waiting = sum(own.record.mark is None for own in self.standings.all().values() if own.id in decisions)
        left = f" Still to be looked at: {waiting}." if waiting and value is not None else ""
        return Done(f"Saved for {counted(len(decisions), 'student')}.{left}", action)

    def comment(self, student: str, work: str, was: str, text: str) -> str:
        """Gives the comment as saved. If it is no longer what the page began from, both texts are kept."""
        _require_short(text)
        with self.store.transaction():
            record = self.standings.of(student).record
            decision, saved = record.decision, text
            if work != record.work:  # the page still shows the earlier files
                decision = replace(
                    decision, old_comment=joined(decision.old_comment.removesuffix(was.strip()), text.strip()).strip()
                )
            else:
                if decision.comment != was and decision.comment not in text:
                    saved = joined(decision.comment, text)
                decision = replace(decision, comment=saved)
            self.store.decide({student: decision}, is_logged=False)
        return saved

    def keep_old_comment(self, student: str, version: str) -> Done:
        with self.store.transaction():
            record = self._as_shown(student, version).record
            comment = joined(record.decision.comment, record.decision.old_comment)
            _require_short(comment)
            action = self.store.decide({student: replace(record.decision, comment=comment, old_comment="")})
        return Done(f"{record.row.who} will get the earlier comment.", action)

    def undo(self, action: int) -> Done:
        """What has been changed again since stays as it is."""
        with self.store.transaction():
            changes, restored, kept = self.store.changes_of(action), {}, 0
            for student, (before, after) in changes.items():
                now = self.store.decision(student)
                if now != _with_comments(after, now):
                    kept += 1
                else:
                    restored[student] = before if now == after else _with_comments(before, now)
            self.store.decide(restored)
        left = f" Left alone: {counted(kept, 'student')} whose mark has been changed since." if kept else ""
        only = next(iter(changes)) if len(changes) == 1 else ""
        return Done(f"Undone for {counted(len(restored), 'student')}.{left}", student=only)

    def _as_shown(self, student: str, version: str) -> Standing:
        standing = self.standings.of(student)
        if standing.version != version:
            raise OutOfDate(
                f"not saved: {standing.record.row.who} was changed meanwhile, in another tab or by `flowdeck mark`. "
                "This is how they stand now"
            )
        return standing

    def _give(self, standing: Standing, mark: float, points: Sequence[float] = ()) -> Done:
        action = self.store.decide({standing.id: _marked(standing, mark, points)})
        warning = _comment_warning([(standing, mark)])
        return Done(f"{standing.record.row.who} has {as_number(mark)}.", action, warning=warning)


def _comment_warning(given: list[tuple[Standing, float]]) -> str:
    """A comment may be about a fault, such as a group's, that a higher mark or the top one says isn't there."""
    kept = [
        f"{own.record.row.who}, “{shorten(own.record.decision.comment, QUOTED, placeholder='…')}”"
        for own, mark in given
        if own.record.decision.comment.strip() and (mark == own.rubric.top or mark > own.mark_so_far)
    ]
    more = f"; and {len(kept) - MOST_QUOTED} more" * (len(kept) > MOST_QUOTED)
    return f"Check that the comment still fits: {'; '.join(kept[:MOST_QUOTED])}{more}." * bool(kept)


def ruled(standing: Standing, evidence: Evidence, value: float) -> Standing:
    """The member's other faults still count, and they get no mark while anything else of theirs needs eyes.

    A mark that they have already may go down but never up, since the marker may have seen more than flowdeck did.
    """
    if standing.rubric.levels:
        _require_level(standing.rubric, value)
    elif not 0 <= value <= standing.rubric.top:
        raise FlowdeckError(f"take off from 0 to {as_number(standing.rubric.top)} points")
    after = standing.with_ruling(evidence, value)
    proposal, decision = after.proposal, after.record.decision
    if (given := standing.record.mark) is not None:
        further = max(0, standing.proposal.mark - proposal.mark)
        mark = min(given, value) if standing.rubric.levels else max(0, rounded(given - further))
        decision = replace(decision, mark=mark)
    elif after.is_clear_cut:
        decision = _marked(after, proposal.mark, proposal.points)
    return after._replace(record=after.record._replace(decision=decision))


def _marked(standing: Standing, mark: float, points: Sequence[float]) -> Decision:
    record, proposed = standing.record, standing.found.mark if mark == standing.proposal.mark else None
    given = replace(record.decision, mark=mark, points=list(points), proposed=proposed)
    lapsed = lapsed_rulings(record, standing.rubric)  # which the marker has now seen
    rulings = {key: value for key, value in given.rulings.items() if key not in lapsed}
    topics = {key: topic for key, topic in given.ruled_topics.items() if key not in lapsed}
    return replace(given, out_of=standing.rubric.top, work=record.work, rulings=rulings, ruled_topics=topics)


def _require_level(rubric: Rubric, mark: float) -> None:
    if mark not in [level.mark for level in rubric.levels]:
        raise FlowdeckError(f"the rubric has no level {as_number(mark)}")


def _require_short(comment: str) -> None:
    if len(comment) > LONGEST_COMMENT:
        raise FlowdeckError(f"a comment may have up to {LONGEST_COMMENT:,} characters")


def _with_comments(decision: Decision, of: Decision) -> Decision:
    return replace(decision, comment=of.comment, comment_work=of.comment_work, old_comment=of.old_comment)

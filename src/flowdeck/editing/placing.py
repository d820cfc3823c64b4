"""Makes room for statements in a gap, and takes statements out, leaving every block well formed."""

from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.editing.habits import NewLine, marking_of
from flowdeck.editing.outline import Entry, SpotKind, Suite, TextOutline, TextSpot, TypedPhrase
from flowdeck.editing.revision import Revision, just_before
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import BlockKind

OTHERWISE = (SectionKind.ELSE, SectionKind.DEFAULT)


class Room(NamedTuple):
    """Where new statements go."""

    row: int
    position: int
    margin: str


def room_at(revision: Revision, gap: TextSpot) -> Room:
    outline = revision.outline
    if gap.kind is SpotKind.NEW_ELSE:
        return new_section(revision, outline.phrases[gap.position].entry.suites[-1], "")
    suite = outline.suite_at(gap.position)
    revision.require_break(gap.position)
    if is_only_filled(suite):
        (filler,) = suite.steps
        _cut(revision, filler.positions)
        return Room(filler.head.rows.start, filler.head.position, margin_of(outline, filler.head))
    before = next((entry for entry in suite.steps if entry.positions.stop == gap.position), None)
    after = next((entry for entry in suite.steps if entry.head.position == gap.position), None)
    if before and not (after and _has_start_between(outline, before, after)):
        revision.require_break(before.head.position)
        return Room(before.end.rows.stop, gap.position, margin_of(outline, before.head))
    if after:
        return Room(first_row(outline, after), gap.position, margin_of(outline, after.head))
    if suite.head:
        return Room(suite.head.rows.stop, gap.position, _margin_under(outline, suite.head))
    return _room_in_nothing(outline)


def _has_start_between(outline: TextOutline, before: Entry, after: Entry) -> bool:
    return any(before.end.rows.stop <= row < after.head.rows.start for row in outline.start_rows)


def _room_in_nothing(outline: TextOutline) -> Room:
    rows = outline.rows.all
    row = outline.start_rows[-1] + 1 if outline.start_rows else next(iter(outline.end_rows), len(rows))
    position = sum(phrase.rows.stop <= row for phrase in outline.phrases)
    return Room(row, position, rows[row - 1].margin if outline.start_rows else "")


def margin_of(outline: TextOutline, phrase: TypedPhrase) -> str:
    return outline.rows.all[phrase.rows.start].margin


def _margin_of_then(outline: TextOutline, head: TypedPhrase) -> str:
    """A Then on a row of its own may stand further in than its If. The Else is level with it."""
    then = outline.rows.scanned[head.tokens[-1].line - 1]
    return outline.rows.all[then.number - 1].margin if then.code.lower() == "then" else margin_of(outline, head)


def _margin_under(outline: TextOutline, head: TypedPhrase) -> str:
    return outline.rows.deeper(_margin_of_then(outline, head))


def first_row(outline: TextOutline, entry: Entry) -> int:
    """With the comments above it."""
    position = entry.head.position
    least = outline.phrases[position - 1].rows.stop if position else 0
    return outline.rows.with_comments_above(entry.head.rows.start, least)


def is_only_filled(suite: Suite) -> bool:
    """Whether all that it has is a Do Nothing, which the first real step replaces."""
    return len(suite.steps) == 1 and isinstance(suite.steps[0].head.statement, t.Pass)


def needs_a_step(revision: Revision, suite: Suite) -> bool:
    """Indentation can't show an empty block, and an empty case may share the next one's steps.

    A program of functions alone has no chart to add a step to.
    """
    if not suite.head:
        routines = revision.outline.reading.listing.program.functions
        return revision.is_cautious or (bool(routines) and all(routine.name != "main" for routine in routines))
    return revision.is_cautious or suite.is_a_case or not suite.head.entry.end.tokens


def new_section(revision: Revision, after: Suite, test: str) -> Room:
    """An Else If or a Case with that test or, with none, an Else or a Default."""
    assert after.head
    outline, habits, head = revision.outline, revision.habits, after.head.entry.head
    following = outline.phrases[after.stop]
    for position in (head.position, head.position + 1, after.start, after.stop):
        revision.require_break(position)
    if head.role is BlockKind.SELECT:
        margin, lines = margin_of(outline, after.head), [_case_line(revision, after.head, test)]
    else:
        margin, marking = _margin_of_then(outline, head), marking_of(after.head)
        words = habits.test(habits.else_if, test) if test else habits.word("Else")
        lines = habits.section(words, SectionKind.ELSE_IF if test else SectionKind.ELSE, marking)
    row = following.rows.start if following.keys[:1] in (["}"], ["end"]) else outline.phrases[after.stop - 1].rows.stop
    revision.focus_on(revision.write(row, after.stop, margin, lines)[0])
    inner = margin_of(outline, after.entries[0].head) if after.entries else outline.rows.deeper(margin)
    return Room(row, after.stop, inner)


def _case_line(revision: Revision, model: TypedPhrase, values: str) -> NewLine:
    word, has_keyword = revision.habits.word, model.keys[0] in ("case", "when")
    if not values:
        return NewLine(word("Default:" if has_keyword else "Otherwise"), SectionKind.DEFAULT)
    return NewLine(f"{model.tokens[0].text} {values}:" if has_keyword else f"{values} :", SectionKind.CASE)


def _cut(revision: Revision, positions: range, keeps_comments: bool = True) -> None:
    revision.require_break(positions.start)
    revision.require_break(positions.stop)
    rows = revision.outline.rows_of(positions)
    revision.put_rows(rows, revision.rows.comments_in(rows) if keeps_comments else [])
    revision.expect(positions, [])


def take_out(revision: Revision, entries: list[Entry], keeps_comments: bool) -> None:
    """Neighbours in one suite. Comments that aren't kept here are the caller's to put elsewhere."""
    outline, first, suite = revision.outline, entries[0], entries[0].suite
    _cut(revision, range(first.head.position, entries[-1].positions.stop), keeps_comments)
    if not keeps_comments:
        revision.put_rows(range(first_row(outline, first), first.head.rows.start), [])
    revision.focus_on(first.head.position)
    left = [entry for entry in suite.steps if entry not in entries]
    if any(suite.head or not isinstance(entry.head.statement, t.Declare) for entry in left):
        return
    if suite.head and _is_needless_when_empty(outline, suite, keeps_comments) and not revision.is_cautious:
        _cut(revision, range(suite.head.position, suite.start))
    elif needs_a_step(revision, suite):
        revision.write(
            first.head.rows.start, first.head.position, margin_of(outline, first.head), [revision.habits.nothing()]
        )


def _is_needless_when_empty(outline: TextOutline, suite: Suite, keeps_comments: bool) -> bool:
    """An Else is, unless it has comments. Without it they would seem to be about the steps before."""
    assert suite.head
    if suite.head.role not in OTHERWISE:
        return False
    last, after = outline.phrases[suite.stop - 1], outline.phrases[suite.stop]
    whole = range(outline.phrases[suite.head.position - 1].rows.stop, after.rows.start)
    leaving = () if keeps_comments else range(first_row(outline, suite.entries[0]), last.rows.stop)
    return not any(outline.rows.scanned[row].comment for row in whole if row not in leaving)


def take_out_section(revision: Revision, suite: Suite) -> None:
    assert suite.head
    _cut(revision, range(suite.head.position, suite.with_the_steps.stop))
    revision.focus_on(suite.head.position)


def take_out_definition(revision: Revision, entry: Entry) -> None:
    """With the blank row that set it apart."""
    _cut(revision, entry.positions)
    rows, own = revision.rows.all, revision.outline.rows_of(entry.positions)
    beside = [row for row in (own.start - 1, own.stop) if 0 <= row < len(rows) and not rows[row].text.strip()]
    revision.put_rows(range(beside[0], beside[0] + 1) if beside else just_before(0), [])

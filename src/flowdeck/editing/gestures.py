"""Each gesture, from the outline that it is made on to the one that it leaves."""

from collections.abc import Callable
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.editing import functions, palette, placing, rewording, variables
from flowdeck.editing.blanks import FormBlank, blanks_in_text
from flowdeck.editing.habits import Habits
from flowdeck.editing.outline import END, FOOT, Entry, SpotKind, TextOutline, TextSpot, TypedPhrase
from flowdeck.editing.palette import Answers, filled_in
from flowdeck.editing.revision import Edited, Misread, Revision, SharedRow, just_before, phrase_meaning
from flowdeck.editing.typed_words import decision_condition
from flowdeck.editing.unfolding import unfolded
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import ROUTINES, BlockKind

Plan = Callable[[Revision], None]
NOT_THERE = "the chart has changed, and that part of it is no longer there"


class Gesture(NamedTuple):
    action: str  # a key of ACTIONS
    symbol: int = -1  # the key of its TextSpot
    statements: int = 1  # how many it is about, from that one on
    gap: int = -1
    kind: str = ""  # of what is added
    answers: Answers = {}


def perform(outline: TextOutline, gesture: Gesture) -> Edited:
    """Raises FlowdeckError, with the reason, if the gesture can't be made without changing something else."""
    if not outline.reading.blocks_are_clear:
        raise FlowdeckError("the chart can't be changed until the text is put right")
    return ACTIONS[gesture.action](outline, gesture)


def _revised(outline: TextOutline, plan: Plan) -> Edited:
    """Unfolds any row that is in the way."""
    unfoldings = 0
    while True:
        try:
            return _carried_out(outline, plan)
        except SharedRow as shared:
            unfoldings += 1
            if unfoldings > len(outline.phrases):
                raise FlowdeckError(f"first give each statement on line {shared.row + 1} a line of its own") from None
            outline = unfolded(outline, shared.row)


def _carried_out(outline: TextOutline, plan: Plan) -> Edited:
    """It is cautious only if the plain edit is misread."""
    misreadings = []
    for is_cautious in (False, True):
        revision = Revision(outline, is_cautious)
        try:
            plan(revision)
            return revision.verified()
        except Misread as misread:
            misreadings.append(misread)
    raise misreadings[0]


# What a gesture points at


def _phrase(outline: TextOutline, gesture: Gesture) -> TypedPhrase:
    position, kind = TextSpot.of(gesture.symbol)
    if kind is not SpotKind.PHRASE or not 0 <= position < len(outline.phrases) or outline.phrases[position].role is END:
        raise FlowdeckError(NOT_THERE)
    return outline.phrases[position]


def _entries(outline: TextOutline, gesture: Gesture) -> list[Entry]:
    first = _phrase(outline, gesture).entry
    start = first.suite.entries.index(first)
    entries = first.suite.entries[start : start + gesture.statements]
    if not entries or any(entry.is_definition for entry in entries):
        raise FlowdeckError("a function can't be put on an arrow", hint="Add a Call there.")
    return entries


def _phrases(outline: TextOutline, gesture: Gesture) -> list[TypedPhrase]:
    """There are several where declarations share a symbol."""
    if gesture.statements > 1:
        return [entry.head for entry in _entries(outline, gesture)]
    return [_phrase(outline, gesture)]


def _gap(outline: TextOutline, gesture: Gesture) -> TextSpot:
    gap = TextSpot.of(gesture.gap)
    if gap.kind is SpotKind.NEW_ELSE and 0 <= gap.position < len(outline.phrases):
        if else_gap(outline.phrases[gap.position].entry) == gap:
            return gap
    if gap.kind is SpotKind.GAP and 0 <= gap.position <= len(outline.phrases):
        return gap
    raise FlowdeckError(NOT_THERE)


def else_gap(entry: Entry) -> TextSpot | None:
    """Where the last No of a decision leads, whether or not it has an Else."""
    if entry.head.role not in (BlockKind.IF, BlockKind.SELECT):
        return None
    last = entry.suites[-1]
    has_else = last.head and last.head.role in placing.OTHERWISE
    return TextSpot(last.start, SpotKind.GAP) if has_else else TextSpot(entry.end.position, SpotKind.NEW_ELSE)


def is_a_further_test(phrase: TypedPhrase) -> bool:
    """An Else If, or a Case or Catch that isn't the only one. It can be deleted alone."""
    alike = {suite.with_the_steps for suite in phrase.entry.suites if suite.head and suite.head.role is phrase.role}
    return phrase.role is SectionKind.ELSE_IF or (isinstance(phrase.role, SectionKind) and len(alike) > 1)


def blanks_of(phrases: list[TypedPhrase]) -> tuple[FormBlank, ...]:
    if phrases[0].role in ROUTINES:
        return functions.blanks_of(phrases[0])
    return tuple(own.blank for own in blanks_in_text(phrases))


def branch_blank(phrase: TypedPhrase) -> FormBlank:
    if phrase.role is SectionKind.CASE:
        return FormBlank("condition", "Case", example="3")
    return palette.condition_blank("Else If", "age >= 13")


# The gestures


def _add(outline: TextOutline, gesture: Gesture) -> Edited:
    gap, addition = _gap(outline, gesture), palette.additions(Habits(outline))[gesture.kind]
    answers = filled_in(addition.blanks, gesture.answers)

    def plan(revision: Revision) -> None:
        lines = addition.lines(revision.habits, answers)
        if revision.is_cautious and lines[-1].role in (END, FOOT) and not any(line.level for line in lines):
            lines.insert(-1, revision.habits.nothing(1))
        meanings = revision.write(*placing.room_at(revision, gap), lines)
        revision.focus_on(meanings[0] if meanings[-1].role is END else meanings[-1])

    edited = _revised(outline, plan)
    return _with_called_function(edited) if gesture.kind == "call" else edited


def _with_called_function(edited: Edited) -> Edited:
    """A call of a function that there isn't yet brings an empty one, with a parameter for each argument."""
    outline, (position, _), written = edited
    step = outline.phrases[position].statement
    if not (isinstance(step, t.Perform) and isinstance(call := step.call, t.Call)):
        return edited
    if functions.why_not_named(outline, call.name):
        return edited
    names: list[str] = []
    for count, given in enumerate(call.arguments, 1):
        names.append(given.name if isinstance(given, t.Name) and given.name not in names else f"value{count}")
    added = _add_function(outline, Gesture("", answers={"name": call.name, "parameters": ", ".join(names)}))

    def moved_on(own: int) -> int:
        return own + len(added.written) * (added.focus.position <= own)

    focus = TextSpot(moved_on(position), SpotKind.PHRASE)
    return Edited(added.outline, focus, [*map(moved_on, written), *added.written])


def _add_function(outline: TextOutline, gesture: Gesture) -> Edited:
    answers = filled_in(functions.NEW_FUNCTION, gesture.answers)
    return _revised(outline, lambda revision: functions.add(revision, answers))


def _add_branch(outline: TextOutline, gesture: Gesture) -> Edited:
    """An Else If or a Case, straight after the one that is chosen."""
    phrase = _phrase(outline, gesture)
    if phrase.role not in (BlockKind.IF, SectionKind.ELSE_IF, SectionKind.CASE):
        raise FlowdeckError(NOT_THERE)
    test = decision_condition(filled_in((branch_blank(phrase),), gesture.answers)["condition"])

    def plan(revision: Revision) -> None:
        suite = revision.outline.suite_at(phrase.position + 1).with_the_steps
        room = placing.new_section(revision, suite, test)
        if placing.needs_a_step(revision, suite):
            revision.write(*room, [revision.habits.nothing()])

    return _revised(outline, plan)


def _reword(outline: TextOutline, gesture: Gesture) -> Edited:
    phrases = _phrases(outline, gesture)
    answers = filled_in(blanks_of(phrases), gesture.answers)
    if phrases[0].role in ROUTINES:
        return _reword_heading(outline, phrases[0], answers)
    revision = Revision(outline)
    rewording.reword(revision, phrases, answers)
    return revision.verified()._replace(focus=TextSpot.of(gesture.symbol))


def _reword_heading(outline: TextOutline, heading: TypedPhrase, answers: Answers) -> Edited:
    old, position = {blank.name: blank.value for blank in functions.blanks_of(heading)}, heading.position
    if answers.get("name") != old.get("name"):
        outline = functions.renamed(outline, heading, answers["name"])
    if answers["parameters"] == old["parameters"]:
        return Edited(outline, TextSpot(position, SpotKind.PHRASE), [position])
    revision = Revision(outline)
    functions.set_parameters(revision, outline.phrases[position], answers["parameters"])
    return revision.verified()


def _rename(outline: TextOutline, gesture: Gesture) -> Edited:
    phrases = _phrases(outline, gesture)
    blanks = variables.blanks_of(phrases, {name.lower() for name in functions.variable_names(outline)})
    if not blanks:
        raise FlowdeckError(NOT_THERE)
    answers = filled_in(blanks, gesture.answers)
    edited = variables.renamed(outline, phrases, answers["variable"], answers["name"])
    return edited._replace(focus=TextSpot.of(gesture.symbol))


def _delete(outline: TextOutline, gesture: Gesture) -> Edited:
    def plan(revision: Revision) -> None:
        phrase = _phrase(revision.outline, gesture)
        if phrase.role in ROUTINES:
            functions.remove(revision, phrase)
        elif is_a_further_test(phrase):
            placing.take_out_section(revision, revision.outline.suite_at(phrase.position + 1))
        else:
            placing.take_out(revision, _entries(revision.outline, gesture), keeps_comments=True)

    edited = _revised(outline, plan)
    if edited.outline.text == outline.text:
        raise FlowdeckError("this only holds a place", hint="It goes when you add a step beside it.")
    return edited


def _move_or_copy(outline: TextOutline, gesture: Gesture) -> Edited:
    gap, is_move = _gap(outline, gesture), gesture.action == "move"
    entries = _entries(outline, gesture)
    positions = range(entries[0].head.position, entries[-1].positions.stop)
    if is_move and gap.key in keys_within(positions):
        raise FlowdeckError("it can't be moved into itself, or to where it already is")

    def plan(revision: Revision) -> None:
        outline, own = revision.outline, _entries(revision.outline, gesture)
        revision.require_break(positions.start)
        revision.require_break(positions.stop)
        room = placing.room_at(revision, gap)
        if is_move:
            placing.take_out(revision, own, keeps_comments=False)
        rows = range(placing.first_row(outline, own[0]), outline.rows_of(positions).stop)
        meanings = [phrase_meaning(outline.phrases[position]) for position in positions]
        shifted = revision.rows.shifted(rows, own[0].head.rows.start, room.margin)
        revision.put_rows(just_before(room.row), shifted if is_move else [row._replace(number="") for row in shifted])
        revision.expect(just_before(room.position), meanings)
        revision.focus_on(meanings[TextSpot.of(gesture.symbol).position - positions.start])

    return _revised(outline, plan)


def keys_within(positions: range) -> range:
    """Those of the phrases, of the gaps among them, and of the gap at each end."""
    return range(TextSpot(positions.start, SpotKind.GAP).key, TextSpot(positions.stop, SpotKind.GAP).key + 1)


ACTIONS: dict[str, Callable[[TextOutline, Gesture], Edited]] = {
    "add": _add,
    "add_branch": _add_branch,
    "add_function": _add_function,
    "reword": _reword,
    "rename": _rename,
    "delete": _delete,
    "move": _move_or_copy,
    "copy": _move_or_copy,
}

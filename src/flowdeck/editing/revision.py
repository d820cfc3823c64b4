"""An edit under way: the rows that change, and how the new text must read if nothing else has changed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.editing.habits import Habits, NewLine
from flowdeck.editing.numbering import renumbered, with_references_followed
from flowdeck.editing.outline import END, Role, SpotKind, TextOutline, TextSpot, TypedPhrase
from flowdeck.editing.rows import TextRow
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.notation import CLASSROOM, NOTATIONS, TEXTBOOK
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import BlockKind

T = TypeVar("T")
IN_THE_TEXT = "Make this change in the text."


class Misread(FlowdeckError):
    """The new text would not mean what the gesture asked for."""


class SharedRow(Exception):
    """The edit needs a row to end between two statements that are on this one."""

    def __init__(self, row: int) -> None:
        self.row = row


class PhraseMeaning(NamedTuple):
    role: Role
    meaning: object = None  # that of new words is not known


class Edited(NamedTuple):
    outline: TextOutline
    focus: TextSpot
    written: list[int]  # the positions of the phrases that have new words


def meaning_of(value: object, renamed: Mapping[str, str] = {}) -> object:
    """A node without its places, so that it is the same wherever it stands. `renamed` is for routines."""
    if isinstance(value, tuple):
        return tuple(meaning_of(item, renamed) for item in value)
    if not isinstance(value, t.Node):
        return value
    fields = {name: own for name, own in vars(value).items() if not isinstance(own, Place) and name != "as_step"}
    if isinstance(value, t.Call) or (isinstance(value, t.Routine) and not value.owner):
        fields["name"] = renamed.get(value.name, value.name)
    return type(value), meaning_of(tuple(fields.values()), renamed)


def phrase_meaning(phrase: TypedPhrase) -> PhraseMeaning:
    part = phrase.line.part
    if isinstance(part, p.Testing):
        return PhraseMeaning(phrase.role, meaning_of((part.test, part.is_until)))
    return PhraseMeaning(phrase.role, () if phrase.role is END else meaning_of(part))


def _spliced(old: list[T], changes: Iterable[tuple[range, list[T]]]) -> list[T]:
    new: list[T] = []
    done = 0
    for span, items in sorted(changes, key=lambda change: (change[0].start, change[0].stop)):
        new += [*old[done : span.start], *items]
        done = max(done, span.stop)
    return new + old[done:]


def just_before(index: int) -> range:
    return range(index, index)


class Revision:
    def __init__(self, outline: TextOutline, is_cautious: bool = False) -> None:
        """A cautious one leaves no block empty and takes no Else away, since either can make nesting unclear."""
        self.outline = outline
        self.rows = outline.rows
        self.habits = Habits(outline)
        self.is_cautious = is_cautious
        self._row_changes: list[tuple[range, list[TextRow]]] = []
        self._meaning_changes: list[tuple[range, list[PhraseMeaning]]] = []
        self._focus: PhraseMeaning | int = 0  # a phrase that is new, or the old position of a gap

    def put_rows(self, old: range, rows: list[TextRow]) -> None:
        self._row_changes.append((old, rows))

    def expect(self, old: range, meanings: list[PhraseMeaning]) -> None:
        self._meaning_changes.append((old, meanings))

    def focus_on(self, focus: PhraseMeaning | int) -> None:
        self._focus = focus

    def write(self, row: int, position: int, margin: str, lines: list[NewLine]) -> list[PhraseMeaning]:
        rows = [TextRow(self.rows.deeper(margin, line.level), line.words) for line in lines if line.words]
        meanings = [PhraseMeaning(line.role) for line in lines if line.role]
        self.put_rows(just_before(row), rows)
        self.expect(just_before(position), meanings)
        return meanings

    def require_break(self, position: int) -> None:
        """That the phrase there does not begin on the row where the one before it ends."""
        phrases = self.outline.phrases
        after = next((phrase for phrase in phrases[position:] if phrase.tokens), None)
        if after and position and after.rows.start < phrases[position - 1].rows.stop:
            raise SharedRow(after.rows.start)

    def verified(self) -> Edited:
        expected = _spliced(list(map(phrase_meaning, self.outline.phrases)), self._meaning_changes)
        rows = renumbered(_spliced(self.rows.all, self._row_changes), self.rows.all)
        new = self._outline_of(rows)
        _require_no_new_fault(self.outline, new)
        _require_a_way_out(self.outline, new)
        _require_meanings(new, expected)
        _require_same_surroundings(self.outline, new)
        if (followed := with_references_followed(rows, self.rows.all)) != rows:
            new = self._outline_of(followed)
        written = [position for position, phrase in enumerate(expected) if phrase.meaning is None]
        return Edited(new, self._focus_among(expected), written)

    def _outline_of(self, rows: list[TextRow]) -> TextOutline:
        new, titles = self.outline.with_text(self.rows.joined(rows)), _remarks(self.outline)
        return _framed(new, titles) if _remarks(new) != titles and not new.start_rows else new

    def _focus_among(self, expected: list[PhraseMeaning]) -> TextSpot:
        if isinstance(self._focus, PhraseMeaning):
            return TextSpot(next(at for at, phrase in enumerate(expected) if phrase is self._focus), SpotKind.PHRASE)
        earlier = [(old, new) for old, new in self._meaning_changes if old.stop <= self._focus]
        return TextSpot(self._focus + sum(len(new) - len(old) for old, new in earlier), SpotKind.GAP)


def _remarks(outline: TextOutline) -> list[str]:
    """The lines that are taken as a title, or as no part of the program."""
    return [outline.reading.typed.scanned[at.line - 1].code for at in outline.reading.left_out]


def _framed(outline: TextOutline, titles: list[str]) -> TextOutline:
    """English at the top is taken as a title, unless a Start comes before it."""
    rows, word = outline.rows, Habits(outline).word
    coded = [line.number - 1 for line in rows.scanned if line.tokens and line.code not in titles]
    definitions = [outline.rows_of(entry.positions) for entry in outline.top.entries if entry.is_definition]
    steps = [row for row in coded if not any(row in definition for definition in definitions)]
    if not steps:
        return outline
    margin = rows.all[steps[0]].margin
    changes = [(just_before(steps[0]), [TextRow(margin, word("Start"))])]
    if not outline.end_rows:
        changes.append((just_before(rows.after_comment(steps[-1] + 1)), [TextRow(margin, word("End"))]))
    framed = renumbered(_spliced(rows.all, changes), rows.all)
    return outline.with_text(rows.joined(with_references_followed(framed, rows.all)))


def _require_no_new_fault(old: TextOutline, new: TextOutline) -> None:
    def faults(outline: TextOutline) -> dict[str, FlowdeckError]:
        scanned = outline.reading.typed.scanned
        return {scanned[fault.place.line - 1].code: fault for fault in outline.reading.typed.faults if fault.place}

    known = faults(old)
    for code, fault in faults(new).items():
        if code not in known:
            raise Misread(fault.message, hint=fault.hint)


def _require_a_way_out(old: TextOutline, new: TextOutline) -> None:
    """A Repeat with no test at its foot is a whole loop only for as long as a step leaves it."""
    if new.reading.blocks_are_clear:
        return
    testless = [own for own in old.phrases if own.role is BlockKind.DO and not own.entry.end.tokens]
    faulted = {new.rows.scanned[problem.place.line - 1].code for problem in new.reading.problems if problem.place}
    if any(old.rows.scanned[head.rows.start].code in faulted for head in testless):
        hint = "Add another way out first, or give the loop an `Until` in the text."
        raise Misread("that would leave a loop with no test and no `break`", hint=hint)


def _require_meanings(new: TextOutline, expected: list[PhraseMeaning]) -> None:
    found = list(map(phrase_meaning, new.phrases))
    is_as_expected = len(found) == len(expected) and all(map(_fits, found, expected))
    if not (new.reading.blocks_are_clear and is_as_expected):
        hint = f"A step can't start with a word like `If`, `Repeat` or `End`, or finish with a sign. {IN_THE_TEXT}"
        has_new_words = any(phrase.meaning is None for phrase in expected)
        raise Misread("that would change how the lines round it are read", hint=hint if has_new_words else IN_THE_TEXT)


def _fits(found: PhraseMeaning, expected: PhraseMeaning) -> bool:
    roles = {found.role, expected.role}
    has_its_role = len(roles) == 1 or roles == {SectionKind.ELSE, SectionKind.DEFAULT}
    return has_its_role and expected.meaning in (None, found.meaning)


def _stray_jumps(outline: TextOutline) -> list[TypedPhrase]:
    jumps = [phrase for phrase in outline.phrases if isinstance(phrase.line.part, p.Jumping)]
    problems = {problem.place for problem in outline.reading.problems}
    return [jump for jump in jumps if jump.line.at in problems]


def _early_ends(outline: TextOutline) -> int:
    """An End of the program that has steps after it is a Stop, though it is no phrase."""
    stops = [step for step in outline.reading.listing.program.top if isinstance(step, t.Leave)]
    return sum(not outline.phrase_at(stop.at) for stop in stops)


def _require_same_surroundings(old: TextOutline, new: TextOutline) -> None:
    if _early_ends(new) > _early_ends(old):
        raise Misread("an `End` would then be read as the end of the whole program", hint=IN_THE_TEXT)
    comments = "\n".join(line.comment for line in new.reading.typed.scanned)
    if any(line.comment not in comments for line in old.reading.typed.scanned):
        raise Misread("that would lose a comment", hint=IN_THE_TEXT)
    if _remarks(new) != _remarks(old):
        raise Misread("that would turn a step into a title, or a title into a step", hint=IN_THE_TEXT)
    if len(stray := _stray_jumps(new)) > len(_stray_jumps(old)):
        fault = next(problem for problem in new.reading.problems if problem.place == stray[-1].line.at)
        raise Misread(fault.message, hint=fault.hint)
    _require_same_notation(old, new)


def _require_same_notation(old: TextOutline, new: TextOutline) -> None:
    """A notation is known by a few of its lines, so an edit can tip it. That matters only if the meaning differs."""
    before, after = (NOTATIONS.get(own.reading.listing.notation, TEXTBOOK) for own in (old, new))
    if before is after or {before.key, after.key} == {TEXTBOOK.key, CLASSROOM.key}:
        return
    if set(map(phrase_meaning, old.phrases)).isdisjoint(map(phrase_meaning, new.phrases)):
        return  # nothing is left of it
    as_before = TextOutline(new.text, before.key if before is not TEXTBOOK else CLASSROOM.key)
    if meaning_of(as_before.reading.listing.program) != meaning_of(new.reading.listing.program):
        message = f"the rest of the program would then be read in {after.title}, not {before.title}"
        raise Misread(message, hint=f"They differ in meaning. {IN_THE_TEXT}")

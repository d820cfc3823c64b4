"""The programs that one file holds, and what to tell its author about how they were found."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from flowdeck.algorithm import remedies
from flowdeck.algorithm.errors import Ambiguity, FlowdeckError, Note, Place
from flowdeck.intake import formats
from flowdeck.intake.document import COLUMN_INDENT, IN_COLUMNS, MOST_LINES, UNREAD, Document, Line
from flowdeck.intake.texts import Files
from flowdeck.languages.finding.annotations import without_annotations
from flowdeck.languages.finding.kinds import DEFINITION, QUOTED, START, Entry, Kind
from flowdeck.languages.finding.levels import evened
from flowdeck.languages.finding.misgivings import (
    joined,
    left_out,
    may_go_on,
    taken_in_doubt,
    unlike_columns,
    unused_sections,
)
from flowdeck.languages.finding.outline import entries, uncommented
from flowdeck.languages.finding.passages import programs_in, text_of
from flowdeck.languages.finding.pasted_cpp import lines_of_cpp
from flowdeck.languages.finding.pasted_python import as_python, syntax_error
from flowdeck.languages.finding.programs import Passage, stand_alone
from flowdeck.languages.finding.routines import guessed_routines, with_routines
from flowdeck.languages.finding.tables import without_side_columns
from flowdeck.languages.finding.wrapping import single_spaced, unwrapped
from flowdeck.languages.language import ALL, Extract
from flowdeck.languages.pseudocode.scanner import split_lines
from flowdeck.languages.pseudocode.wording import printable

FEWEST_BESIDE_A_DRAWING = 3  # steps
MOST_LISTED, LONGEST_QUOTE = 6, 40


class NoProgram(FlowdeckError):
    """The file, or the part, has only prose or pictures."""


def contents_of(path: Path, files: Files) -> "Contents":
    data = files.stored(path, formats.MAX_DOCUMENT_BYTES)
    if isinstance(data, bytes) and (kind := formats.format_of(data, path.name)):
        return _of_document(data, str(path), kind)
    is_exact = isinstance(data, str) or path.suffix.lower() == ".pseudo"
    return _of_text(files.text(path), str(path), is_exact, isinstance(data, str))


@lru_cache(maxsize=8)
def _of_document(data: bytes, file: str, kind: formats.Format) -> "Contents":
    document = formats.read(data, file, kind)
    if not document.attached:
        return Contents(document, file)
    lines = list(map(Line, split_lines(document.attached)[:MOST_LINES]))
    return Contents(document._replace(lines=lines), file, document.attached, is_exact=True)


@lru_cache(maxsize=8)
def _of_text(text: str, file: str, is_exact: bool, is_in_editor: bool) -> "Contents":
    """Nothing is left out of a .pseudo file, or of what is being edited, but its other parts."""
    lines = split_lines(text)
    if len(lines) > MOST_LINES:
        lines = []  # the reader will refuse it
    return Contents(Document(list(map(Line, lines))), file, text, is_exact, is_in_editor)


class Contents:
    def __init__(
        self,
        document: Document,
        file: str,
        typed: str | None = None,
        is_exact: bool = False,
        is_in_editor: bool = False,
    ) -> None:
        """`typed` is all of a plain text."""
        self.cpp = set() if is_exact else lines_of_cpp([line.text for line in document.lines])
        if self.cpp:
            lines = [Line("") if number in self.cpp else line for number, line in enumerate(document.lines, 1)]
            document, typed = document._replace(lines=lines), typed and "\n".join(line.text for line in lines)
        is_plain = typed is not None
        lines = document.lines if is_plain else single_spaced(without_annotations(document.lines))
        every = entries(lines if is_exact else unwrapped(lines), is_plain)
        plan = None if is_exact else uncommented(every)
        self.is_uncommented = bool(plan)
        if plan:
            every, typed = plan, typed and text_of(plan)
        self.document, self.file, self.typed, self.is_exact = document, file, typed, is_exact
        self.entries = without_side_columns(every)
        self.has_side_columns = sum(bool(own.words) for own in every) > sum(bool(own.words) for own in self.entries)
        python = None if typed is None or is_exact else as_python(typed, is_retyped=False)
        self.headed = {} if python or document.printed_chart else _by_part(self.entries, Kind.HEADING)
        self.is_whole = bool(python) or (typed is not None and (is_exact or not _is_a_hand_in(self.entries)))
        self.programs: dict[str, Passage] = {}  # by what `--part` calls them
        for number, own in (self.headed or {0: self.entries}).items():
            found = [own] if self.is_whole and not self.headed else programs_in(own)
            found = list(filter(self._is_a_program, found))
            for count, passage in enumerate(found, 1):
                self.programs[str(number or count) + f".{count}" * (number > 0 and len(found) > 1)] = passage
        self.all_taken = sorted(entry for own in self.programs.values() for entry in own)
        self.asks_which = len(self.programs) > 1 and not is_in_editor
        is_undivided = not (python or self.headed) and self.programs.keys() == {"1"}
        self.stages = _by_part(self.all_taken, Kind.COMMENT) if is_undivided else {}
        self.commented = self.stages if _are_programs(self.stages, self.all_taken) else {}
        if self.commented:
            self.programs = {str(number): own for number, own in self.commented.items()}
        self.stand_alone = len(self.programs) < 2 or stand_alone(list(self.programs.values()))
        self.is_whole &= not self.headed or is_in_editor

    def _is_a_program(self, passage: Passage) -> bool:
        """Beside a drawing, a few loose words are its captions."""
        steps, worded = sum(entry.is_step for entry in passage), sum(bool(entry.words) for entry in passage)
        return steps >= (max(FEWEST_BESIDE_A_DRAWING, worded / 3) if self.document.has_a_drawing else 1)

    @property
    def parts(self) -> list[int]:
        """Those that it has headings for, or comments."""
        return list(self.headed or self.commented)

    @property
    def choices(self) -> dict[str, str]:
        """The title of each program, if there are several."""
        titles = {key: self._title(key) for key in self.programs} if self.asks_which or self.parts else {}
        return titles if len(set(titles.values())) == len(titles) else {key: f"{key}: {titles[key]}" for key in titles}

    @property
    def text(self) -> str:
        """All of it."""
        return text_of(self.entries) if self.typed is None else self.typed

    def take(self, part: str = "") -> Extract:
        """`part` is a key of `choices`, or ALL."""
        if self.document.printed_chart:
            return Extract(self.text, printed_chart=self.document.printed_chart)
        if self.cpp and not self.programs:
            raise NoProgram(f"{self.file} has C++, and no pseudocode", hint="Save the C++ as a .cpp file.")
        extract = self._take(part)
        if self.cpp:
            note = Note(f"the C++ from line {min(self.cpp)} is left out; to use it, save it as a .cpp file")
            extract = extract._replace(remarks=(*extract.remarks, note))
        warnings = [self.document.warning]
        warnings += ["its steps are all in comments, so those are read as the pseudocode"] * self.is_uncommented
        remarks = tuple(map(FlowdeckError, filter(None, warnings)))
        return extract._replace(remarks=remarks + extract.remarks, is_sure=False) if remarks else extract

    def _take(self, part: str) -> Extract:
        if part not in ("", ALL):
            if self.parts or len(self.programs) > 1:
                return self._extract(self._chosen(part), part)._replace(is_commented_part=bool(self.commented))
            self._must_be_part(part)
        whole = self._whole(part)
        return whole._replace(is_sure=False, is_merged=True) if (self.parts or self.stages) and part != ALL else whole

    def _must_be_part(self, part: str) -> None:
        """A lone program is part 1, unless it says that it is another."""
        if self.stages:
            hint = "Give no --part, or put each part in a file of its own."
            raise FlowdeckError(f"the parts of {self.file} depend on each other, so they are one program", hint=hint)
        if self.programs and part not in ({str(entry.part[1]) for entry in self.entries if entry.part} or {"1"}):
            raise NoProgram(f"{self.file} has no part {part}", hint="Only one program was found in it.")

    def _whole(self, part: str) -> Extract:
        if self.asks_which and not part:
            raise self._which(self.file, list(self.programs))
        if self.is_whole or (self.typed is not None and not self.programs):
            return self._as_typed(warns=not part)
        if not self.programs:
            raise self._nothing_in(self.file)
        together = self._extract(self.all_taken, "")
        more = self._together() * (not part)
        return together._replace(remarks=together.remarks + more, is_sure=together.is_sure and not more)

    def _chosen(self, part: str) -> Passage:
        if part in self.programs:
            return self.programs[part]
        if within := [key for key in self.programs if key.startswith(f"{part}.")]:
            raise self._which(f"part {part} of {self.file}", within)
        if part in map(str, self.parts):
            raise self._nothing_in(f"part {part} of {self.file}")
        raise NoProgram(f"{self.file} has no part {part}", hint=f"It has {_listed(list(self.programs) or ['none'])}.")

    def _which(self, holder: str, keys: list[str]) -> FlowdeckError:
        listed = _listed([f"{key} ({self._title(key)})" for key in keys])
        return FlowdeckError(f"{holder} holds {len(keys)} programs: {listed}", hint=remedies.CHOOSE_PART(keys[0]))

    def _nothing_in(self, holder: str) -> FlowdeckError:
        if self.document.warning:
            return NoProgram(f"{holder} can't be read: {self.document.warning}", hint="Make it again from its program.")
        if self.document.has_a_drawing or self.document.has_a_picture:
            what = "a drawing" if self.document.has_a_drawing else "a picture"
            hint = "A chart, a scan or a screenshot can't be read. Give the typed pseudocode."
            return NoProgram(f"{holder} has {what}, and no pseudocode as text", hint=hint)
        is_empty = not any(entry.words for entry in self.entries)
        return NoProgram(f"{holder} is empty" if is_empty else f"{holder} has no lines that look like pseudocode")

    def _title(self, key: str) -> str:
        passage = self.programs[key]
        if key.isdecimal() and (own := (self.headed or self.commented).get(int(key))) and own[0].part:
            return _quoted(own[0].words.strip("/#*=- "))
        if heading := self._heading_over(passage):
            return _quoted(heading.words.rstrip(":"))
        first = next(entry for entry in passage if entry.is_step)
        return f"line {first.number}, {_quoted(first.words)}"

    def _heading_over(self, passage: Passage) -> Entry | None:
        """Unless others say the same."""
        start = next(entry.number for entry in passage if entry.words)
        above = [entry for entry in self.entries[: start - 1] if entry.words][-1:]
        is_a_heading = above and above[0].is_a_heading
        return above[0] if is_a_heading and sum(own.words == above[0].words for own in self.entries) == 1 else None

    def _together(self) -> tuple[FlowdeckError, ...]:
        if len(self.programs) < 2 or not self.parts:
            return ()
        message = f"parts {_listed(list(map(str, self.parts)))} are read as one program"
        return (FlowdeckError(message, hint=remedies.CHOOSE_PART(self.parts[0])),)

    def _as_typed(self, warns: bool) -> Extract:
        text = self.typed or ""
        if python := None if self.is_exact else as_python(text, is_retyped=False):
            return Extract(python, is_python=True, remarks=(Note("the text is Python, and is read as that"),))
        return Extract(text, remarks=self._together() * warns)

    def _extract(self, passage: Passage, part: str) -> Extract:
        taken = {entry.number for entry in passage}
        around = (self.headed or self.commented).get(int(part.partition(".")[0] or 0), self.entries)
        span = [entry for entry in self.entries if min(taken) <= entry.number <= max(taken)]
        python = None if self.is_exact else as_python(text_of(span), is_retyped=self.typed is None)
        if python:
            passage = span
        elif self.typed is None:
            passage = with_routines(passage, self.entries)
        taken = {entry.number for entry in passage}
        notation = [
            own for own in self.entries if own.kind is Kind.COMMENT and re.search(r"(?i)\bnotation\b", own.words)
        ]
        passage = passage if python or self.typed is not None else evened(passage)
        text = python or text_of([own for own in notation[:1] if own.number < min(taken)] + passage)
        elsewhere = {entry.number for own in self.programs.values() for entry in own} | taken
        remarks: list[FlowdeckError] = [Note(self._account(passage, "Python" if python else "the pseudocode"))]
        found = list(left_out([*self._preamble(), *around], elsewhere))
        has_every_step = not any(entry.is_step for entry, _ in found)
        found += [] if python else [*joined(span, taken), *taken_in_doubt(passage)]
        remarks += [FlowdeckError(message, Place(self.file, entry.number)) for entry, message in found]
        for words in self.document.boxed_steps[:1]:
            message = f"a text box with `{_quoted(words)}` was left out; if that is a step, type it among the others"
            remarks.append(FlowdeckError(message))
        if part and not self.stand_alone:
            message = "the parts use each other's names, so they may be one program"
            remarks.append(FlowdeckError(message, hint=remedies.CHOOSE_PART(part)))
        doubts = self._doubts(passage, bool(python))
        if python and self.typed is None and not doubts and (error := syntax_error(python, self.file)):
            doubts.append(FlowdeckError(error.message, error.place, "Give the .py file itself."))
        is_sure = len(remarks) == 1 and len(self.programs) >= len(self.headed)
        is_sure &= not any(entry.kind is Kind.SENTENCE and entry.number not in taken for entry in span)
        is_sure &= not may_go_on(self.entries, taken, self.programs.values() if part else ())
        return Extract(text, bool(python), tuple(remarks), tuple(doubts), is_sure, has_every_step)

    def _preamble(self) -> list[Entry]:
        first = min((own[0].number for own in (self.headed or self.commented).values()), default=0)
        return [entry for entry in self.entries if entry.number < first]

    def _doubts(self, passage: Passage, is_python: bool) -> list[FlowdeckError]:
        """One about the layout is told once, at its first line."""
        doubts: dict[str | int, FlowdeckError] = {}
        for entry in passage:
            if doubt := self._doubt(entry, is_python):
                error = Ambiguity(doubt, Place(self.file, entry.number), "Type it as plain text.")
                doubts.setdefault(doubt if doubt in (IN_COLUMNS, COLUMN_INDENT) else entry.number, error)
        for entry in unlike_columns(passage):
            message = "the column that starts here may be more steps, or remarks on those beside it"
            doubts[entry.number] = Ambiguity(message, Place(self.file, entry.number), "Type it in one column.")
        for entry in guessed_routines(passage, self.entries):
            message = "the steps under this heading are drawn as a function, but they may carry on from those above"
            hint = "Start the heading with Function, or make it a comment."
            doubts[entry.number] = Ambiguity(message, Place(self.file, entry.number), hint)
        return list(doubts.values())

    def _doubt(self, entry: Entry, is_python: bool) -> str:
        if entry.line.doubt == IN_COLUMNS:  # even a comment may have a step beside it
            return IN_COLUMNS
        if entry.kind is Kind.COMMENT or self.typed is not None:
            return ""
        bare = QUOTED.sub("", entry.words)
        if is_python and "^" in bare:
            return "in Python a power is written with **, and this may be one"
        return entry.line.doubt or "this line has a symbol that can't be read" * (UNREAD in bare)

    def _account(self, passage: Passage, what: str) -> str:
        """A word processor shows no line numbers, so the first and last lines are quoted."""
        taken = {entry.number for entry in passage}
        worded = [entry for entry in self.entries if entry.words]
        runs = [list(run) for is_taken, run in groupby(worded, key=lambda entry: entry.number in taken) if is_taken]
        spans = [f"{run[0].number} to {run[-1].number}" if run[1:] else str(run[0].number) for run in runs]
        first, last = runs[0][0], runs[-1][-1]
        ends = f"from `{_quoted(first.words)}` to `{_quoted(last.words)}`"
        account = (
            f"line {spans[0]} is taken as {what}"
            if first is last
            else f"lines {_listed(spans)} are taken as {what}, {ends}"
        )
        extras = {
            "struck-through text": self.document.has_struck_text,
            "the words in a drawing": self.document.has_a_drawing,
            "a picture": self.document.has_a_picture,
            "other cells of a table": self.has_side_columns,
        }
        omitted = [name for name, is_there in extras.items() if is_there]
        unused = unused_sections(self.entries, {entry.number for entry in self.all_taken})
        omitted += [f"the lines under `{_quoted(heading.words)}`" for heading in unused]
        return f"{account}; left out: {_listed(omitted)}" if omitted else account


def _by_part(found: list[Entry], kind: Kind) -> dict[int, list[Entry]]:
    """Nothing, unless there are two. Steps above a first heading that says Part 2 are part 1."""
    headings = [entry.part for entry in found if entry.part and entry.kind is kind]
    labels = sorted(dict.fromkeys(label for label, _ in headings), key=lambda label: label != "part")
    for label in labels:
        parts: dict[int, list[Entry]] = defaultdict(list)
        number = -1
        for entry in found:
            number = entry.part[1] if entry.part and entry.kind is kind and entry.part[0] == label else number
            parts[number].append(entry)
        above = parts.pop(-1, [])
        if next(iter(parts)) == 2 and 1 not in parts and sum(entry.kind is Kind.CODE for entry in above) > 1:
            parts[1] = above
        if len(parts) > 1 and 0 not in parts:
            return dict(sorted(parts.items()))
    return {}


def _are_programs(parts: dict[int, Passage], program: Passage) -> bool:
    """Of the parts that comments head. Those that divide one program into stages are not."""
    steps = [sum(entry.is_step for entry in own) for own in parts.values()]
    are_whole = all(steps) and sum(steps) == sum(entry.is_step for entry in program)
    return are_whole and stand_alone(list(parts.values()))


def _is_a_hand_in(found: list[Entry]) -> bool:
    """Of a plain text. Otherwise every line is the reader's to judge."""
    asides = (Kind.HEADING, Kind.TITLE, Kind.PROSE, Kind.LABEL, Kind.NAME)
    starts = sum(bool(START.match(entry.words)) and not entry.indent for entry in found)
    has_routines = any(DEFINITION.match(entry.words) for entry in found)  # each may have a Begin of its own
    return any(entry.kind in asides and not entry.indent for entry in found) or (starts > 1 and not has_routines)


def _quoted(words: str) -> str:
    return printable(words if len(words) <= LONGEST_QUOTE else f"{words[: LONGEST_QUOTE - 1]}…")


def _listed(items: list[str]) -> str:
    shown = items if len(items) <= MOST_LISTED else [*items[: MOST_LISTED - 1], f"{len(items) - MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))

"""The programs that one drawing holds. A chart that begins with a heading is a routine, and any other is a part."""

import re
from collections import Counter
from functools import lru_cache

from flowdeck.algorithm import remedies
from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.drawings import words
from flowdeck.drawings.chart import DrawnChart, Role
from flowdeck.drawings.program import DrawnProgram
from flowdeck.drawings.recovery import recover
from flowdeck.intake import drawio
from flowdeck.intake.drawing import Outline, Page
from flowdeck.languages.finding.contents import NoProgram
from flowdeck.languages.pseudocode import reader, wording

PART = re.compile(r"(?i)\b(?:part|question|problem|task|exercise|program)\W*(\d{1,2})\b")
CALL = re.compile(r"(\w+) ?\(")
DECLARATIONS = re.compile(r"(Declare|Constant|Class|Record) |// (notation:|full text \d|Start is)")


@lru_cache(maxsize=8)
def read(xml: bytes, file: str) -> "Drawing":
    return Drawing(drawio.read(xml, file), file)


class Drawing:
    def __init__(self, pages: list[Page], file: str) -> None:
        self.file = file
        self.charts, self.notes = recover(pages)
        if not self.charts:
            raise NoProgram(f"{file} is a drawing with no flowchart in it")
        self._declarations = _declarations_in(pages)
        self._texts = [
            " ".join(own.shape.words for own in chart.symbols if own is not chart.first) for chart in self.charts
        ]
        self._routines = {number: heading for number in range(len(self.charts)) if (heading := self._heading(number))}
        mains = [number for number in range(len(self.charts)) if number not in self._routines]
        named = [_part_named_in(self.charts[number]) for number in mains]
        self.names_its_parts = None not in named and len(set(named)) == len(named)
        keys = named if self.names_its_parts else range(1, len(mains) + 1)
        self._mains = dict(zip(map(str, keys), mains, strict=True))
        self._programs: dict[str, DrawnProgram] = {}

    def _heading(self, number: int) -> tuple[str, t.Routine] | None:
        """A bare name is a heading only if another chart calls it."""
        first = self.charts[number].first
        text = words.joined(first.shape.lines)
        if first.role is not Role.START or words.START.fullmatch(text):
            return None
        found = words.heading_of(text)
        if not found and (call := CALL.search(text)) and self._is_called(call[1]):  # its parameters are no names
            return words.heading_of(f"Function {call[1]}()")
        if not found or (found[1].name.lower() == "main" and not found[1].owner and not self._is_called("main")):
            return None
        is_a_routine = words.ROUTINE_WORD.match(text) or found[1].parameters or self._is_called(found[1].name)
        return found if is_a_routine else None

    def _is_called(self, name: str, by: int | None = None) -> bool:
        call = re.compile(rf"(?i)\b{re.escape(name)} ?\(|\bcall {re.escape(name)}\b")
        return len(self.charts) > 1 and any(map(call.search, self._texts if by is None else [self._texts[by]]))

    @property
    def parts(self) -> list[int]:
        return list(map(int, self._mains)) if len(self._mains) > 1 else []

    @property
    def choices(self) -> dict[str, str]:
        """The title of each program, if there are several."""
        titles = {key: self.charts[number].page for key, number in self._mains.items()} if self.parts else {}
        return {
            key: title if PART.search(title) else f"Chart {key}, on {title or 'its page'}"
            for key, title in titles.items()
        }

    @property
    def programs(self) -> list[DrawnProgram]:
        """Routines that no part calls are one more."""
        parts = [self.take(key) for key in self._mains or [""]]
        taken = {chart for part in parts for chart in part.charts.values()}
        left = self._by_name([number for number in self._routines if self.charts[number] not in taken])
        return [*parts, DrawnProgram(self.file, left, [])] if left else parts

    def take(self, part: str = "") -> DrawnProgram:
        keys = list(self._mains) or ["1"]
        if keys[1:] and not part.isdecimal():
            listed = ", ".join(f"{key} ({title})" for key, title in self.choices.items())
            raise FlowdeckError(f"{self.file} holds {len(keys)} programs: {listed}", hint=remedies.CHOOSE_PART(keys[0]))
        if part.isdecimal() and part not in keys:
            raise NoProgram(f"{self.file} has no part {part}", hint=f"It has {', '.join(keys)}.")
        key = part if part in keys else keys[0]
        if key not in self._programs:
            self._programs[key] = self._program(self._mains.get(key))
        return self._programs[key]

    def _program(self, main: int | None) -> DrawnProgram:
        """With several parts, each has the routines that it calls; of two with one heading, the nearer."""
        taken: dict[object, int] = {}
        nearest_first = sorted(self._routines, key=lambda number: abs(number - (main or 0) - 0.25))
        callers = [main] if self.parts else [None]
        for caller in callers:
            for number in nearest_first:
                routine = self._routines[number][1]
                key = (routine.full_name, wording.parameters(routine)) if self.parts else number
                if key not in taken and (caller is None or self._is_called(routine.name, caller)):
                    taken[key] = number
                    callers += [number] * bool(self.parts)
        routines = self._by_name(sorted(taken.values()))
        charts = {} if main is None else {"program" if "main" in routines else "main": (self.charts[main], "")}
        return DrawnProgram(self.file, charts | routines, self._declarations)

    def _by_name(self, routines: list[int]) -> dict[str, tuple[DrawnChart, str]]:
        """Each with its heading. One that overloads another's name is numbered."""
        found: dict[str, tuple[DrawnChart, str]] = {}
        uses: Counter[str] = Counter()
        for number in routines:
            heading, routine = self._routines[number]
            uses[name := routine.full_name] += 1
            found[name if uses[name] == 1 else f"{name}_{uses[name]}"] = self.charts[number], heading
        return found


def _part_named_in(chart: DrawnChart) -> int | None:
    return next((int(found[1]) for text in chart.titles if (found := PART.search(text))), None)


def _declarations_in(pages: list[Page]) -> list[str]:
    """What no chart shows, which our own drawings have in a note: constants, globals and the fields of classes."""
    found: list[str] = []
    for shape in (shape for page in pages for shape in page.shapes if shape.outline is Outline.NOTE):
        found += shape.lines if DECLARATIONS.match(shape.words) and _are_declarations(shape.lines) else ()
    return found


def _are_declarations(lines: tuple[str, ...]) -> bool:
    try:
        program = reader.read_as_written("\n".join(lines), "")
    except FlowdeckError:
        return False
    return not program.is_script

"""All the charts of a program, and the declarations that go beside them."""

import copy
from collections.abc import Mapping
from functools import cached_property, partial
from typing import NamedTuple, Self

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place, did_you_mean
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import ANY
from flowdeck.algorithm.walk import called_names, entry_routine, falls_through, rewrite, walk
from flowdeck.files import WINDOWS_DEVICES
from flowdeck.flowchart import phrases
from flowdeck.flowchart.chart import Chart, SymbolKind
from flowdeck.flowchart.flow import TERMINAL, Flow, FlowBuilder, Part, Step
from flowdeck.flowchart.labels import unwrap
from flowdeck.flowchart.layout import every_layout, lay_out
from flowdeck.languages.language import FROM_CPP, follows_cpp
from flowdeck.languages.pseudocode.listing import Listing
from flowdeck.languages.pseudocode.notation import NOTATIONS, TEXTBOOK

DECLARATIONS_FILE = "declarations.pseudo"


class Spot(NamedTuple):
    """One statement or question in a chart. A For line has three, and a rectangle of declarations has several."""

    chart: str
    line: int
    kind: SymbolKind
    words: str


def _spots(chart: str, step: Step) -> list[Spot]:
    return [Spot(chart, step.line, step.kind, words) for words in step.statements]


def _outline(owner: t.Class) -> t.Class:
    """The class without what its charts show."""
    abstract = tuple(replace(method, notes=()) for method in owner.methods if method.access == "Abstract")
    return replace(owner, notes=(), methods=abstract)


def _is_notable(routine: t.Routine | None) -> bool:
    if routine is None or not routine.owner:
        return True
    return any(isinstance(node, (t.If, t.Select, t.Try, t.Loop)) for node in walk(routine))


class Charts:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.notation = notation = NOTATIONS.get(listing.notation, TEXTBOOK)
        self._names_notation = bool(listing.notation) or follows_cpp(listing.program)
        self.program = program = listing.program
        self._builder = FlowBuilder(program, notation, listing.marks)
        self._flows: dict[str, Flow] = {}
        self._taken = set(WINDOWS_DEVICES)
        self._laid_out: dict[str, Chart] = {}
        self.routines: dict[str, t.Routine] = {}
        main = entry_routine(program)
        # Start can't be called again, and gives no value, so such a main needs a chart that calls it.
        main_is_called = bool(main and (main.result or "main" in called_names(main)))
        self._has_top_chart = program.is_script or not program.routines or main_is_called
        if self._has_top_chart:
            self._add_top(main, len(listing.lines))
        for routine in sorted(program.routines, key=lambda routine: routine is not main):
            if routine.access != "Abstract":
                self._add_routine(routine, is_start=routine is main and not self._has_top_chart)

    def _add_top(self, main: t.Routine | None, last_line: int) -> None:
        top = self.program.top
        if main and falls_through(top):
            top += (t.Perform(Place(main.at.file, main.at.line), t.Call("main")),)
        lines = [node.at.line for node in top if not isinstance(node, t.Comment)] or [1]
        is_last = all(routine.at.line < lines[-1] for routine in self.program.routines)
        ending = Step(TERMINAL, (phrases.END.write(),), max(1, last_line) if is_last else lines[-1], falls=False)
        name = "program" if any(function.name == "main" for function in self.program.functions) else "main"
        self._flows[self._unique(name)] = self._builder.routine(phrases.START.write(), lines[0], top, ending)

    def _add_routine(self, routine: t.Routine, is_start: bool) -> None:
        heading, ending = self.notation.heading(routine), phrases.RETURN
        if is_start:
            start = phrases.START_WITH if routine.parameters else phrases.START
            heading, ending = start.write(parameters=self.notation.parameters(routine)), phrases.END
        self._builder.result_type = routine.result or ANY
        name = self._unique(routine.full_name)
        last = Step(TERMINAL, (ending.write(),), routine.end.line, falls=False)
        self.routines[name] = routine
        heading = self._builder.marked(heading, routine.at.line)
        self._flows[name] = self._builder.routine(heading, routine.at.line, routine.body, last)

    def _unique(self, name: str) -> str:
        """Names become file names, and some systems don't tell capitals apart."""
        while name.lower() in self._taken:
            name += "_"
        self._taken.add(name.lower())
        return name

    @property
    def names(self) -> list[str]:
        return list(self._flows)

    @property
    def notable(self) -> list[str]:
        """The charts worth printing: all but those of methods that neither decide nor loop."""
        return [name for name in self._flows if _is_notable(self.routines.get(name))]

    def named(self, name: str) -> list[str]:
        """The charts that `--function` asks for. A method may go without its class."""
        found = [own for own in self._flows if own == name]
        found = found or [own for own in self._flows if name in (own.rstrip("_"), own.rpartition(".")[2])]
        if not found:
            hint = f"Its functions are: {', '.join(self.names[:20])}"
            raise FlowdeckError(f"there is no function `{name}`{did_you_mean(name, self.names)}", hint=hint)
        return found

    def chart(self, name: str) -> Chart:
        if name not in self._laid_out:
            self._laid_out[name] = lay_out(name, self._flows[name])
        return self._laid_out[name]

    def layouts(self, name: str) -> list[Chart]:
        return every_layout(name, self._flows[name])

    def spots(self, name: str) -> list[Spot]:
        """From the top down."""
        return [spot for part in walk(*self._flows[name]) if isinstance(part, Step) for spot in _spots(name, part)]

    def relabelled(self, new_words: Mapping[Spot, str]) -> Self:
        """A copy with other words in some symbols, laid out afresh. Its `program` is still the original."""

        def reworded(name: str, part: Part) -> Part:
            if not isinstance(part, Step):
                return part
            return replace(part, statements=tuple(new_words.get(spot, spot.words) for spot in _spots(name, part)))

        changed = {spot.chart for spot in new_words}
        other = copy.copy(self)
        other._flows = dict(self._flows)
        for name in changed:
            other._flows[name] = [rewrite(part, partial(reworded, name)) for part in self._flows[name]]
        other._laid_out = {name: self.chart(name) for name in self.names if name not in changed}
        return other

    @cached_property
    def declarations(self) -> list[str]:
        """What no chart shows: constants, globals and the fields of classes."""
        outlines = tuple(map(_outline, self.program.classes))
        top = () if self._has_top_chart else tuple(s for s in self.program.top if isinstance(s, t.Declare))
        return self.notation.outline(t.Program(top, outlines), DECLARATIONS_FILE)

    def full_texts(self, names: list[str]) -> list[str]:
        """In full, each label of those charts that was shortened."""
        symbols = [symbol for name in names for symbol in self.chart(name).symbols]
        labels = {label for symbol in symbols for label in unwrap(symbol.figure.lines)}
        numbered = enumerate(self._builder.full_texts, 1)
        return [
            f"[full text {number}] {text}" for number, text in numbered if phrases.shortened(text, number) in labels
        ]

    def files(self, names: list[str] | None = None) -> dict[str, str]:
        from flowdeck.flowchart import dot

        return {f"{name}.dot": dot.write(self.chart(name)) for name in names or self.names} | self.file_beside()

    def file_beside(self) -> dict[str, str]:
        """The file of what a run needs and no chart shows, if there is any such thing."""
        numbered = enumerate(self._builder.full_texts, 1)
        lines = self.declarations + [phrases.FULL_TEXT.write(number=number, text=text) for number, text in numbered]
        if follows_cpp(self.program):
            lines.insert(0, phrases.NOTATION.write(name=FROM_CPP))
        elif self._names_notation:
            lines.append(phrases.NOTATION.write(name=self.notation.key))
        if self._names_notation:
            lines += [] if self._has_top_chart else [phrases.START_IS_MAIN.write()]
        return {DECLARATIONS_FILE: "".join(f"{line}\n" for line in lines)} if lines else {}

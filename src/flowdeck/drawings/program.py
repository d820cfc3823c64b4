"""One program of a drawing, in all its forms: its faults, its pictures, its pseudocode and its run."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, FlowdeckError, Note, Place, Problems
from flowdeck.drawings import borrowed_code, redrawing, variables, words
from flowdeck.drawings.chart import Arrow, DrawnChart, Role, Symbol
from flowdeck.drawings.doubts import with_doubts
from flowdeck.drawings.faults import Fault, Kind, faults_of
from flowdeck.drawings.logic import ERROR, Node, NodeKind, graph_of
from flowdeck.drawings.picture import Picture
from flowdeck.drawings.pseudocode import Writer
from flowdeck.drawings.running import chart_program
from flowdeck.drawings.structuring import structured
from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.labels import masked
from flowdeck.languages.pseudocode import wording
from flowdeck.languages.pseudocode.reader import Reading
from flowdeck.runner.chart_meaning import LabelReader
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.machine import ArrowKey


class DrawnProgram:
    def __init__(self, file: str, charts: dict[str, tuple[DrawnChart, str]], declarations: list[str]) -> None:
        """`charts` has each by its name, with its heading if it is a routine's."""
        self.file, self.declarations = file, declarations
        self.charts = {name: chart for name, (chart, _) in charts.items()}
        graphs = {name: graph_of(*own) for name, own in charts.items()}
        self._graphs = {name: own.nodes for name, own in graphs.items()}
        self._strays = {name: own.strays for name, own in graphs.items()}
        labels = LabelReader("\n".join(declarations), [])
        for node in (node for nodes in self._graphs.values() for node in nodes):
            with suppress(FlowdeckError):  # a run will say so
                node.words = labels.in_full(node.words, Place(file, 1))
        variables.settle(list(self._graphs.values()), declarations)
        self._words = [line for chart in self.charts.values() for own in chart.symbols for line in own.shape.lines]
        for nodes in self._graphs.values() if borrowed_code.is_borrowed(self._words) else ():
            for node in (own for own in nodes if "%" in masked(own.words)):
                node.words = _with_borrowed_remainders(node)
        self._nodes = [node for own in graphs.values() for part in (own.nodes, *own.strays) for node in part]
        redrawing.give_lead_ins(self._nodes, {name.rpartition(".")[2] for name in charts})

    @cached_property
    def _written(self) -> tuple[Writer, list[Node]]:
        routines = [
            (nodes[0], structured(nodes[0]), [structured(own[0]) for own in self._strays[name]])
            for name, nodes in self._graphs.items()
        ]
        writer, misread = redrawing.written(self.declarations, routines, self._nodes)
        asides = (own.lines for chart in self.charts.values() for own in chart.asides)
        writer.add_asides([words.joined(own) for own in asides if own[0] not in self.declarations])
        return writer, misread

    @property
    def _writer(self) -> Writer:
        return self._written[0]

    def with_remarks(self, charts: Charts) -> Charts:
        """Those that are drawn from its pseudocode."""
        return redrawing.with_remarks(charts, self._writer) if self._writer.remarks else charts

    @property
    def titles(self) -> list[str]:
        return next(iter(self.charts.values())).titles

    @property
    def text(self) -> str:
        """Its pseudocode."""
        return "".join(f"{row.text}\n" for row in self._writer.rows)

    @cached_property
    def _lines(self) -> dict[Node, int]:
        numbered = list(enumerate(self._writer.rows, 1))
        lines = {row.node: number for number, row in reversed(numbered) if row.node}
        for nodes in self._graphs.values():
            last = max(lines.get(node, 0) for node in nodes)
            for node in nodes:
                lines.setdefault(node, lines.get(node.implied_by or node, last if node.kind is NodeKind.END else 0))
        return lines

    @cached_property
    def _symbols_lines(self) -> dict[Symbol, int]:
        found: dict[Symbol, int] = {}
        for node, line in sorted(self._lines.items(), key=lambda own: own[1]):
            if line:
                found.setdefault(node.symbol, line)
        return found

    @cached_property
    def _faults(self) -> dict[str, list[Fault]]:
        def placed(fault: Fault) -> Fault:
            symbol = fault.nearest_symbol
            return fault._replace(line=self._symbols_lines.get(symbol, 0) if symbol else 0)

        return {name: list(map(placed, with_doubts(chart, faults_of(chart)))) for name, chart in self.charts.items()}

    @property
    def faults(self) -> list[Fault]:
        return [fault for own in self._faults.values() for fault in own]

    def as_error(self, fault: Fault) -> FlowdeckError:
        return FlowdeckError(fault.message, Place(self.file, fault.line) if fault.line else None)

    @property
    def problems(self) -> list[FlowdeckError]:
        """The faults that leave its flow in doubt, and the words that leave its results so."""
        faults = (self.as_error(fault) for fault in self.faults if fault.stops_a_run)
        return [*faults, *self._doubtful_headings(), *self._doubtful_arithmetic]

    def _doubtful_headings(self) -> Iterator[FlowdeckError]:
        named: set[str] = set()
        for start in (nodes[0] for nodes in self._graphs.values()):
            if heading := "(" in start.words and words.heading_of(start.words):
                at = Place(self.file, self._lines[start])
                if not words.heading_of(words.joined(start.symbol.shape.lines)):
                    yield FlowdeckError(f"the parameters of {start.symbol} could not be read", at, "Give each a name.")
                if heading[1].full_name in named:
                    yield FlowdeckError(f"two charts are headed `{heading[1].name}`", at, "Rename one of them.")
                named.add(heading[1].full_name)

    @cached_property
    def _doubtful_arithmetic(self) -> list[FlowdeckError]:
        language, found = "the language of this chart's input or output", []
        may_drop = borrowed_code.may_divide_whole_numbers(self._words)
        for node, line in self._lines.items() if borrowed_code.is_borrowed(self._words) else ():
            if may_drop and borrowed_code.has_a_doubtful_division(node.words):
                message = f"`/` keeps the fraction in pseudocode, but may drop it in {language}"
                found.append((message, line, "Write `a DIV b` to drop it, or `1.0 * a / b` to keep it."))
            if "%" in masked(node.heading or node.words) and (node.heading or words.is_code(node.words)):
                message = f"`%` of a negative number differs between pseudocode and {language}"
                found.append((message, line, "Work out the remainder in a step of its own."))
        return [Ambiguity(message, Place(self.file, line), hint) for message, line, hint in found]

    @property
    def warnings(self) -> list[FlowdeckError]:
        return [*(self.as_error(fault) for fault in self.faults if not fault.stops_a_run), *self._changes()]

    def _changes(self) -> Iterator[FlowdeckError]:
        """Where the redrawn chart differs from the drawing, and no fault says so."""

        def at(symbol: Symbol) -> Place:
            return Place(self.file, self._symbols_lines.get(symbol, 1))

        for node in self._written[1]:
            yield Note(f"{node.symbol} may not be redrawn as you drew it", at(node.symbol))
        misshapen = {fault.symbol for fault in self.faults if fault.kind is Kind.WRONG_SHAPE}
        for symbol in (own for own in redrawing.reshaped(self._nodes) if own not in misshapen):
            why = "its words neither read nor show a value"
            yield Note(f"{symbol} is redrawn in another shape, since {why}", at(symbol))
        going_on = {node.symbol for node in self._nodes if node.arrows or node.is_ours}
        for symbol in dict.fromkeys(own.symbol for own in self._nodes if own.kind is NodeKind.END):
            for arrow in symbol.exits if symbol not in going_on else ():
                if arrow.target and arrow.target.role is not Role.END:
                    yield Note(f"{arrow} is never taken, and is not redrawn", at(symbol))

    @cached_property
    def obstacles(self) -> list[FlowdeckError]:
        """The arrows that keep it from being pseudocode, though it can still be run and charted."""
        found = [(own.arrow, own.why) for own in self._writer.go_tos]
        found += [(own.arrows[ERROR], "is taken on an error") for own in self._lines if ERROR in own.arrows]
        return [self._obstacle(arrow, why) for arrow, why in found]

    def _obstacle(self, arrow: Arrow | None, why: str) -> FlowdeckError:
        line = self._symbols_lines.get(arrow.source, 0) if arrow and arrow.source else 0
        message = f"{arrow or 'an arrow'} {why}, which no loops and decisions can express"
        return FlowdeckError(message, Place(self.file, line) if line else None, "It can still be run and charted.")

    @cached_property
    def pictures(self) -> list[Picture]:
        numbers = {symbol.name: line for symbol, line in self._symbols_lines.items()}
        pictures, count = [], 1
        for name, chart in self.charts.items():
            pictures.append(Picture(name, chart, numbers, list(enumerate(self._faults[name], count))))
            count += len(self._faults[name])
        return pictures

    def arrows_not_taken(self, taken: set[ArrowKey]) -> list[str]:
        """In words. Those that only follow from another are left out."""
        ways = {(source, target) for _, source, _, target in taken}
        reached = {name for way in ways for name in way}
        return [
            f"{name}: {arrow}"
            for name, chart in self.charts.items()
            for arrow in chart.arrows
            if arrow.source and arrow.target and arrow.source.name in reached
            if (arrow.source.name, arrow.target.name) not in ways
        ]

    def runnable(self, reading: Reading) -> ChartProgram:
        """It follows the arrows. The `reading` of its pseudocode gives the notation, and finds ambiguous words."""
        if problems := [*self.problems, *(own for own in reading.problems if isinstance(own, Ambiguity))]:
            raise Problems(problems)
        places = {node: Place(self.file, line) for node, line in self._lines.items()}
        program = chart_program(self._graphs, places, self.declarations, reading.listing)
        if not program.main:
            raise FlowdeckError(f"no chart in {self.file} begins with Start")
        return program


def _with_borrowed_remainders(node: Node) -> str:
    """Its words stay as they are unless they can be written again with nothing else changed."""
    if node.kind is NodeKind.TEST:
        test = words.test_of(node.words)
        return wording.bare(borrowed_code.with_its_remainders(test)) if test else node.words
    steps = words.meaning_of(node.words) if words.is_code(node.words) else ()
    if len(steps) != 1:
        return node.words
    is_a_list = "," in masked(node.words)
    may_add_spaces = isinstance(steps[0], t.Display) and is_a_list and not node.words.startswith("Display ")
    return node.words if may_add_spaces else wording.simple(borrowed_code.with_its_remainders(steps[0]))

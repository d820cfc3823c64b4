"""What can be pointed at on a chart: the gap in the text that each arrow stands for, and each symbol's statement."""

from itertools import pairwise
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.editing import functions
from flowdeck.editing.gestures import else_gap
from flowdeck.editing.outline import END, FOOT, STEP, SpotKind, TextOutline, TextSpot, TypedPhrase
from flowdeck.flowchart.chart import ARROWHEAD, Arrow, Chart, Point, Symbol, SymbolKind, towards
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import LOOPS, BlockKind

TESTS = (BlockKind.IF, SectionKind.ELSE_IF, SectionKind.CASE)
NEAR, SHORTEST = 5.5, 12  # how far along an arrow its handle is, and the least stretch that has room for one
JUMP_SIZE = 14


class GapHandle(NamedTuple):
    spot: TextSpot
    arrow: Arrow
    point: Point


class SymbolHandle(NamedTuple):
    phrases: list[TypedPhrase]
    symbol: Symbol | None  # an Exit or a Continue is only an arrow
    point: Point

    @property
    def spot(self) -> TextSpot:
        return TextSpot(self.phrases[0].position, SpotKind.PHRASE)


def _before(position: int) -> TextSpot:
    return TextSpot(position, SpotKind.GAP)


class ChartHandles:
    def __init__(self, outline: TextOutline, chart: Chart, routine: t.Routine | None) -> None:
        self.outline = outline
        self.chart = chart
        self.heading = outline.phrase_at(routine.at) if routine else None
        self._arriving = {arrow.target.name: arrow for arrow in chart.arrows}
        self._shown = {symbol.name: self._phrases_of(symbol) for symbol in chart.symbols}

    def _phrases_of(self, symbol: Symbol) -> list[TypedPhrase]:
        found = (self.outline.phrase_at(at) for at in symbol.figure.places)
        return list(dict.fromkeys(phrase for phrase in found if phrase and phrase.role is not END))

    def symbols(self) -> list[SymbolHandle]:
        start, *others = self.chart.symbols
        handles = []
        if (heading := self.heading) and functions.name_token(heading):
            if functions.routine_of(heading).name.lower() != "main":
                handles.append(SymbolHandle([heading], start, (start.x, start.y)))
        for symbol in others:
            phrases = self._shown[symbol.name]
            if phrases and symbol.figure.kind is not SymbolKind.JUNCTION and not phrases[0].entry.is_definition:
                handles += self._of_symbol(symbol, phrases)
        for arrow in self.chart.arrows:
            if arrow.jump and (jump := self.outline.phrase_at(arrow.jump)):
                handles.append(SymbolHandle([jump], None, _beside(arrow)))
        drawn = {phrase for handle in handles for phrase in handle.phrases}
        for symbol in others:  # a loop with no test has only its dot
            phrases = self._shown[symbol.name]
            is_a_dot = symbol.figure.kind is SymbolKind.JUNCTION
            if is_a_dot and phrases and drawn.isdisjoint((*phrases, phrases[0].entry.end)):
                handles.append(SymbolHandle(phrases, symbol, (symbol.x, symbol.y)))
        return handles

    def _of_symbol(self, symbol: Symbol, phrases: list[TypedPhrase]) -> list[SymbolHandle]:
        """Declarations share a symbol even across a function that stands between them in the text."""
        are_neighbours = phrases[-1].position - phrases[0].position == len(phrases) - 1
        return [SymbolHandle(phrases if are_neighbours else phrases[:1], symbol, (symbol.x, symbol.y))]

    def gaps(self) -> list[GapHandle]:
        found = [(self._gap_after_source(arrow), arrow) for arrow in self.chart.arrows]
        taken = {spot for spot, _ in found}
        handles = []
        for spot, arrow in found:
            if not spot and (first := self._gap_before_target(arrow)) not in taken:
                spot = first
                taken.add(first)
            if spot:
                handles.append(GapHandle(spot, arrow, _near_start(arrow)))
        return handles

    def _gap_after_source(self, arrow: Arrow) -> TextSpot | None:
        if arrow.source is self.chart.symbols[0]:
            return _before(self.heading.position + 1 if self.heading else self.outline.top.start)
        if arrow.comes_out_of and (left := self.outline.phrase_at(arrow.comes_out_of)):
            return _before(left.entry.positions.stop)
        phrases = self._shown[arrow.source.name]
        if not phrases:
            return None
        phrase, inside = phrases[-1], _before(phrases[-1].position + 1)
        if phrase.role is STEP:
            goes_back = arrow.source.figure.kind is SymbolKind.DECISION and arrow.target.y < arrow.source.y
            return None if goes_back or isinstance(phrase.statement, t.Leave) else inside
        if phrase.role is FOOT:  # round an empty loop; otherwise a step here would not be run only on this arrow
            return None if phrase.entry.suites[0].entries else _before(phrase.position)
        if phrase.role in TESTS and arrow.source.figure.kind is SymbolKind.DECISION:
            suite = self.outline.suite_at(inside.position).with_the_steps
            if arrow.label == ("Yes",):
                return _before(suite.start)
            return None if self.outline.phrases[suite.stop].role in TESTS else else_gap(phrase.entry)
        return inside if phrase.role in LOOPS and self._enters_body(arrow, phrase) else None

    def _enters_body(self, arrow: Arrow, head: TypedPhrase) -> bool:
        if arrow.source.figure.kind is SymbolKind.JUNCTION:
            return self._shown[arrow.target.name] != [head]
        if isinstance(head.statement, t.ForEach):  # its body begins after the step that takes an item
            earlier = self._arriving.get(arrow.source.name)
            return bool(earlier and earlier.label == ("Yes",) and self._shown[earlier.source.name] == [head])
        return arrow.label == ("Yes",)

    def _gap_before_target(self, arrow: Arrow) -> TextSpot | None:
        """For the first step under a Try or a Catch."""
        phrases = self._shown[arrow.target.name]
        if not phrases or phrases[0].entry.suite.start != phrases[0].position:
            return None
        is_first_symbol = self._shown[arrow.source.name] != phrases and arrow.target.figure.kind != SymbolKind.JUNCTION
        return _before(phrases[0].position) if is_first_symbol else None


def _stretches(arrow: Arrow) -> list[tuple[Point, Point]]:
    shaft, tip = arrow.shaft_and_tip()
    return list(pairwise([*shaft[:-1], tip]))


def _length(stretch: tuple[Point, Point]) -> float:
    (x, y), (to_x, to_y) = stretch
    return abs(to_x - x) + abs(to_y - y)


def _near_start(arrow: Arrow) -> Point:
    """Where a new symbol would appear: on the first stretch that goes down, and for a loop's way out, below it."""
    stretches = _stretches(arrow)
    downward = [(start, end) for start, end in stretches if end[1] - start[1] >= SHORTEST]
    under_source = [stretch for stretch in downward if stretch[0][0] == arrow.source.x]
    if not arrow.label:
        start, end = stretches[0]
    elif under_source or downward:
        start, end = (under_source or downward)[0]
    else:
        start, end = stretches[0]
        return towards(start, end, min(_length(stretches[0]) - ARROWHEAD - NEAR, 6 * NEAR))
    is_beside = arrow.label and not under_source
    return towards(start, end, min(_length((start, end)) / 2, 3 * NEAR if is_beside else NEAR))


def _beside(arrow: Arrow) -> Point:
    """Clear of the line, which has its own handle: under its first level stretch, or else to its right."""
    stretches = _stretches(arrow)
    (x, y), (to_x, to_y) = next((own for own in stretches if own[0][1] == own[1][1]), stretches[0])
    return ((x + to_x) / 2, y + JUMP_SIZE + 2) if y == to_y else (x + 3 * JUMP_SIZE, (y + to_y) / 2)

"""Splits a tall chart over pages. Each line that is cut gets a matching pair of off-page connectors."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from flowdeck.flowchart.canvas import corners
from flowdeck.flowchart.chart import Arrow, Chart, Figure, Point, Symbol, SymbolKind, letter

WIDTH, HEIGHT = 36, 44  # of a connector
STEM = 18  # between a connector and the rest of its page
ROW = HEIGHT + 6  # connectors too close to stand side by side take turns in two rows
MARGIN = STEM + 2 * ROW  # at a cut, for the connectors
NUMBER_ROOM = 8
PAGE_COST, LINE_COST, AWKWARD_COST = 600, 110, 60


class Level(NamedTuple):
    """A height at which symbols stand or lines turn, and how far they reach. Cuts fall between levels."""

    middle: float
    top: float
    bottom: float


def split(chart: Chart, page_height: float, first_page: int) -> list[Chart]:
    """A line that would only pass over a page skips it."""
    if chart.bounds.height <= page_height:
        return [chart]
    levels = _levels(chart)
    cuts = CutChooser(chart, levels, page_height).cheapest_cuts()
    return PageDealer(chart, levels, cuts, first_page).deal()


def _levels(chart: Chart) -> list[Level]:
    """From top to bottom."""
    half_heights: dict[float, float] = {}
    for arrow in chart.arrows:
        for _, y in arrow.points[1:-1]:
            half_heights[y] = 0
    for symbol in chart.symbols:
        half_heights[symbol.y] = max(half_heights.get(symbol.y, 0), symbol.figure.height / 2)
    return [Level(y, y - half - (NUMBER_ROOM if half else 0), y + half) for y, half in sorted(half_heights.items())]


def _segments(chart: Chart) -> list[tuple[Point, Point]]:
    return [segment for arrow in chart.arrows for segment in pairwise(arrow.points)]


class Paging(NamedTuple):
    """A way to put the levels from some level onward on pages."""

    cost: float
    next_page_starts: int  # at this level


class CutChooser:
    """Finds the cheapest way to cut: few pages, few lines cut, and a prompt kept with its Input."""

    def __init__(self, chart: Chart, levels: list[Level], page_height: float) -> None:
        self.levels = levels
        self.page_height = page_height
        segments = _segments(chart)
        self.segment_tops = sorted(min(start[1], end[1]) for start, end in segments)
        self.segment_bottoms = sorted(max(start[1], end[1]) for start, end in segments)
        self.prompts = {arrow.source.y for arrow in chart.arrows if _is_input(arrow.target)}
        self.best_from = {len(levels): Paging(0, len(levels))}

    def cheapest_cuts(self) -> list[float]:
        """Works from the bottom up, so that the best way on from each later level is already known."""
        for first in reversed(range(len(self.levels))):
            self.best_from[first] = min(self._pagings_from(first))
        cuts = []
        level = self.best_from[0].next_page_starts
        while level < len(self.levels):
            cuts.append(self._cut_above(level))
            level = self.best_from[level].next_page_starts
        return cuts

    def _pagings_from(self, first: int) -> list[Paging]:
        """One for each place where a page that starts at this level could end. There is always at least one."""
        _, top, bottom = self.levels[first]
        height = self.page_height - (MARGIN if first else 0)
        pagings: list[Paging] = []
        for end in range(first + 1, len(self.levels) + 1):
            last = self.levels[end - 1]
            top, bottom = min(top, last.top), max(bottom, last.bottom)
            room = height - (bottom - top + NUMBER_ROOM)
            if room < 0 and pagings:
                break
            if end == len(self.levels):
                is_nearly_empty = end - first < 4
                pagings.append(Paging(AWKWARD_COST if is_nearly_empty else 0, end))
            elif room >= MARGIN or not pagings:
                pagings.append(Paging(self._page_cost(end, bottom, room) + self.best_from[end].cost, end))
        return pagings

    def _page_cost(self, end: int, bottom: float, room: float) -> float:
        cut = self._cut_above(end)
        lines_cut = bisect_left(self.segment_tops, cut) - bisect_left(self.segment_bottoms, cut)
        parts_a_prompt = self.levels[end - 1].middle in self.prompts
        parts_neighbours = self.levels[end].top < bottom
        waste = (room / self.page_height) ** 2 * AWKWARD_COST
        return PAGE_COST + LINE_COST * lines_cut + AWKWARD_COST * (parts_a_prompt + parts_neighbours) + waste

    def _cut_above(self, level: int) -> float:
        return (self.levels[level - 1].middle + self.levels[level].middle) / 2


def _is_input(symbol: Symbol) -> bool:
    return "".join(symbol.figure.lines).startswith("Input")


class PageEdge:
    """The top or bottom of what a page holds, and where lines cross it."""

    def __init__(self, y: float, outward: int, crossings: list[float]) -> None:
        self.y = y
        self.outward = outward  # -1 for up, 1 for down
        self.crossings = sorted(crossings)

    def connector_y(self, x: float) -> float:
        is_crowded = any(right - left < WIDTH + 4 for left, right in pairwise(self.crossings))
        row = self.crossings.index(x) % 2 if is_crowded else 0
        return self.y + self.outward * (STEM + HEIGHT / 2 + ROW * row)


class PageDealer:
    """Deals a chart's symbols and arrows out to the pages between the cuts. Pages count from 0."""

    def __init__(self, chart: Chart, levels: list[Level], cuts: list[float], first_page: int) -> None:
        self.chart = chart
        self.cuts = cuts
        self.first_page = first_page
        self.pages = [Chart(chart.name, [], []) for _ in range(len(cuts) + 1)]
        self.tops, self.bottoms = self._edges(levels)
        circles = [symbol.figure for symbol in chart.symbols if symbol.figure.kind is SymbolKind.CONNECTOR]
        self.letters_used = len({circle.lines for circle in circles})

    def deal(self) -> list[Chart]:
        for symbol in self.chart.symbols:
            self.pages[self._page_at(symbol.y)].symbols.append(symbol)
        for arrow in self.chart.arrows:
            self._deal_arrow(arrow)
        return self.pages

    def _page_at(self, y: float) -> int:
        return bisect_left(self.cuts, y)

    def _edges(self, levels: list[Level]) -> tuple[list[PageEdge], list[PageEdge]]:
        levels_on: dict[int, list[Level]] = defaultdict(list)
        for level in levels:
            levels_on[self._page_at(level.middle)].append(level)
        through_top: dict[int, list[float]] = defaultdict(list)
        through_bottom: dict[int, list[float]] = defaultdict(list)
        for (x, y), (_, next_y) in _segments(self.chart):
            upper, lower = sorted((self._page_at(y), self._page_at(next_y)))
            if upper != lower:
                through_bottom[upper].append(x)
                through_top[lower].append(x)
        tops, bottoms = [], []
        for page, held in levels_on.items():
            tops.append(PageEdge(min(level.top for level in held), -1, through_top[page]))
            bottoms.append(PageEdge(max(level.bottom for level in held), 1, through_bottom[page]))
        return tops, bottoms

    def _deal_arrow(self, arrow: Arrow) -> None:
        """Follows the arrow. Where it changes page, one piece ends at a connector and the next starts at another."""
        page, source, path = self._page_at(arrow.source.y), arrow.source, [arrow.points[0]]
        for x, y in arrow.points[1:]:
            next_page = self._page_at(y)
            if next_page != page:
                name = letter(self.letters_used)
                self.letters_used += 1
                leaving = self._add_connector(name, x, page, next_page)
                self.pages[page].arrows.append(_piece(arrow, source, path, leaving))
                source = self._add_connector(name, x, next_page, page)
                page, path = next_page, [(source.x, source.y)]
            path.append((x, y))
        self.pages[page].arrows.append(_piece(arrow, source, path, arrow.target))

    def _add_connector(self, name: str, x: float, page: int, partners_page: int) -> Symbol:
        edge = self.bottoms[page] if partners_page > page else self.tops[page]
        figure = Figure(SymbolKind.OFFPAGE, (f"p.{self.first_page + partners_page}", name), WIDTH, HEIGHT)
        symbol = Symbol(f"page_{name}", figure, x, edge.connector_y(x))
        self.pages[page].symbols.append(symbol)
        return symbol


def _piece(arrow: Arrow, source: Symbol, path: list[Point], target: Symbol) -> Arrow:
    label = arrow.label if source is arrow.source else ()
    return Arrow(source, target, corners([*path, (target.x, target.y)]), label, arrow.label_position, arrow.dashed)

"""Splits a tall chart over pages. Each line that is cut gets a matching pair of off-page connectors."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from flowdeck.flowchart.canvas import corners
from flowdeck.flowchart.chart import Arrow, Chart, Figure, Point, Symbol, letter

WIDTH, HEIGHT = 36, 44
STEM = 18
ROW = HEIGHT + 6  # connectors too close to stand side by side take turns in two rows
MARGIN = STEM + 2 * ROW  # at a cut, for the connectors
PAGE_COST, LINE_COST, AWKWARD_COST = 600, 110, 60

Level = tuple[float, float, float]  # the middle, top and bottom of a symbol, or of a turn in a line


def split(chart: Chart, page_height: float, first_page: int) -> list[Chart]:
    """A line that would only pass over a page skips it."""
    _, top, _, bottom = chart.bounds
    if bottom - top <= page_height:
        return [chart]
    levels = _levels(chart)
    cuts = _cuts(chart, levels, page_height)
    pages = [Chart(chart.name, [], []) for _ in range(len(cuts) + 1)]
    for symbol in chart.symbols:
        pages[bisect_left(cuts, symbol.y)].symbols.append(symbol)
    edges: dict[tuple[int, bool], float] = {}  # how far each page's contents reach, up and down
    for middle, top, bottom in levels:
        page = bisect_left(cuts, middle)
        edges[page, False] = min(edges.get((page, False), top), top)
        edges[page, True] = max(edges.get((page, True), bottom), bottom)
    crossings: dict[tuple[int, bool], list[float]] = defaultdict(list)
    for (x, y), (_, next_y) in (segment for arrow in chart.arrows for segment in pairwise(arrow.points)):
        upper, lower = sorted((bisect_left(cuts, y), bisect_left(cuts, next_y)))
        if upper != lower:
            crossings[upper, True].append(x)
            crossings[lower, False].append(x)

    def connector(name: str, x: float, page: int, partner: int) -> Symbol:
        is_below = partner > page
        xs = sorted(crossings[page, is_below])
        crowded = any(right - left < WIDTH + 4 for left, right in pairwise(xs))
        distance = STEM + HEIGHT / 2 + ROW * (crowded and xs.index(x) % 2)
        figure = Figure("offpage", (f"p.{first_page + partner}", name), WIDTH, HEIGHT)
        symbol = Symbol(f"page_{name}", figure, x, edges[page, is_below] + (distance if is_below else -distance))
        pages[page].symbols.append(symbol)
        return symbol

    letters_used = len({symbol.figure.lines for symbol in chart.symbols if symbol.figure.kind == "connector"})
    for arrow in chart.arrows:
        page, source, path = bisect_left(cuts, arrow.source.y), arrow.source, [arrow.points[0]]
        for x, y in arrow.points[1:]:
            if page != (onward := bisect_left(cuts, y)):
                name, letters_used = letter(letters_used), letters_used + 1
                pages[page].arrows.append(_piece(arrow, source, connector(name, x, page, onward), path))
                page, source = onward, connector(name, x, onward, page)
                path = [(source.x, source.y)]
            path.append((x, y))
        pages[page].arrows.append(_piece(arrow, source, arrow.target, path))
    return pages


def _piece(arrow: Arrow, source: Symbol, target: Symbol, path: list[Point]) -> Arrow:
    label = arrow.label if source is arrow.source else ()
    return Arrow(source, target, corners([*path, (target.x, target.y)]), label, arrow.label_position, arrow.dashed)


def _levels(chart: Chart) -> list[Level]:
    """Top to bottom, one for each height at which something stands."""
    reach: dict[float, float] = {y: 0 for arrow in chart.arrows for _, y in arrow.points[1:-1]}
    for symbol in chart.symbols:
        reach[symbol.y] = max(reach.get(symbol.y, 0), symbol.figure.height / 2)
    return [(y, y - half - 8 * bool(half), y + half) for y, half in sorted(reach.items())]


def _cuts(chart: Chart, levels: list[Level], page_height: float) -> list[float]:
    """The cheapest way to cut: few pages, few lines cut, and a prompt kept with its Input."""
    spans = [sorted((start[1], end[1])) for arrow in chart.arrows for start, end in pairwise(arrow.points)]
    starts, ends = sorted(start for start, _ in spans), sorted(end for _, end in spans)
    prompts = {arrow.source.y for arrow in chart.arrows if "".join(arrow.target.figure.lines).startswith("Input")}
    cuts = [0, *((above[0] + below[0]) / 2 for above, below in pairwise(levels))]  # each is above its level
    best: dict[int, tuple[float, int]] = {len(levels): (0, 0)}  # from a level on: the cost, and where its page ends
    for first in reversed(range(len(levels))):
        _, top, bottom = levels[first]
        options: list[tuple[float, int]] = []
        for end in range(first + 1, len(levels) + 1):
            top, bottom = min(top, levels[end - 1][1]), max(bottom, levels[end - 1][2])
            room = page_height - MARGIN * bool(first) - (bottom - top + 8)
            if room < 0 and options:
                break
            if end == len(levels):
                options.append((AWKWARD_COST * (end - first < 4), end))
            elif room >= MARGIN or not options:
                lines = bisect_left(starts, cuts[end]) - bisect_left(ends, cuts[end])
                awkward = (levels[end - 1][0] in prompts) + (levels[end][1] < bottom)
                unused = (room / page_height) ** 2 * AWKWARD_COST
                options.append((PAGE_COST + LINE_COST * lines + AWKWARD_COST * awkward + unused + best[end][0], end))
        best[first] = min(options)
    chosen, level = [], best[0][1]
    while level < len(levels):
        chosen.append(cuts[level])
        level = best[level][1]
    return chosen

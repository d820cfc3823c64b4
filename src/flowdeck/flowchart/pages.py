"""Splits a tall chart over pages. Each line that is cut gets a matching pair of off-page connectors."""

from bisect import bisect_left

from flowdeck.flowchart.canvas import corners
from flowdeck.flowchart.chart import Arrow, Chart, Figure, Point, Symbol, letter

WIDTH, HEIGHT = 36, 44
ROW = HEIGHT + 6  # connectors too close to stand side by side take turns in two rows
MARGIN = 18 + 2 * ROW  # at a cut, for the connectors


def split(chart: Chart, page_height: float, first_page: int) -> list[Chart]:
    _, top, _, bottom = chart.bounds
    if bottom - top <= page_height:
        return [chart]
    cuts = _cuts(chart, page_height)
    pages = [Chart(chart.name, [], []) for _ in range(len(cuts) + 1)]
    for symbol in chart.symbols:
        pages[bisect_left(cuts, symbol.y)].symbols.append(symbol)
    spans = _spans(chart, cuts)
    crossings = [sorted(x for arrow in chart.arrows for x in _crossings(arrow, cut)) for cut in cuts]
    lettered = len({symbol.figure.lines for symbol in chart.symbols if symbol.figure.kind == "connector"})
    letters: dict[tuple[int, float], str] = {}
    for index, xs in enumerate(crossings):
        for x in xs:
            letters[index, x] = letter(lettered + len(letters))

    def connector(cut: int, x: float, page: int) -> Symbol:
        xs, is_above = crossings[cut], page == cut
        crowded = any(b - a < WIDTH + 4 for a, b in zip(xs, xs[1:], strict=False))
        distance = 18 + HEIGHT / 2 + ROW * (crowded and xs.index(x) % 2)
        lines = (f"p.{first_page + (cut + 1 if is_above else cut)}", letters[cut, x])
        y = spans[page][1] + distance if is_above else spans[page][0] - distance
        symbol = Symbol(f"page_{letters[cut, x]}", Figure("offpage", lines, WIDTH, HEIGHT), x, y)
        pages[page].symbols.append(symbol)
        return symbol

    for arrow in chart.arrows:
        page, source, path = bisect_left(cuts, arrow.source.y), arrow.source, [arrow.points[0]]
        for x, y in arrow.points[1:]:
            while page != (goal := bisect_left(cuts, y)):
                onward = page + (1 if goal > page else -1)
                leaving = connector(min(page, onward), x, page)
                pages[page].arrows.append(_piece(arrow, source, leaving, path))
                page, source = onward, connector(min(page, onward), x, onward)
                path = [(source.x, source.y)]
            path.append((x, y))
        pages[page].arrows.append(_piece(arrow, source, arrow.target, path))
    return pages


def _piece(arrow: Arrow, source: Symbol, target: Symbol, path: list[Point]) -> Arrow:
    label = arrow.label if source is arrow.source else ()
    return Arrow(source, target, corners([*path, (target.x, target.y)]), label, arrow.label_position, arrow.dashed)


def _crossings(arrow: Arrow, cut: float) -> list[float]:
    pairs = zip(arrow.points, arrow.points[1:], strict=False)
    return [x for (x, y), (_, next_y) in pairs if (y < cut) != (next_y < cut)]


def _levels(chart: Chart) -> list[tuple[float, float, float]]:
    """The middle, top and bottom of each symbol and each turn of a line."""
    levels = {(s.y, s.y - s.figure.height / 2 - 8, s.y + s.figure.height / 2) for s in chart.symbols}
    return sorted(levels | {(y, y, y) for arrow in chart.arrows for _, y in arrow.points[1:-1]})


def _spans(chart: Chart, cuts: list[float]) -> list[tuple[float, float]]:
    spans = [(float("inf"), -float("inf"))] * (len(cuts) + 1)
    for middle, top, bottom in _levels(chart):
        page = bisect_left(cuts, middle)
        spans[page] = (min(spans[page][0], top), max(spans[page][1], bottom))
    return spans


def _cuts(chart: Chart, page_height: float) -> list[float]:
    """Fills each page well, but gives up some of it to cut through fewer lines."""
    levels = _levels(chart)
    verticals = [sorted((a[1], b[1])) for w in chart.arrows for a, b in zip(w.points, w.points[1:], strict=False)]
    starts, ends = sorted(low for low, _ in verticals), sorted(high for _, high in verticals)
    prompts = {
        a.source.y for a in chart.arrows if a.target.figure.lines[:1] and a.target.figure.lines[0].startswith("Input")
    }
    cuts: list[float] = []
    first = 0
    while True:
        room = page_height - (MARGIN if cuts else 0)
        top, bottom = min(level[1] for level in levels[first : first + 20]) - 8, levels[first][2]
        options: list[tuple[float, int, float]] = []
        for index in range(first, len(levels)):
            bottom = max(bottom, levels[index][2])
            if bottom - top > room and options:
                break
            if index + 1 == len(levels):
                return cuts
            if levels[index + 1][0] > levels[index][0] and (bottom - top <= room - MARGIN or not options):
                cut = (levels[index][0] + levels[index + 1][0]) / 2
                lines = bisect_left(starts, cut) - bisect_left(ends, cut)
                awkward = levels[index][0] in prompts or levels[index + 1][1] < bottom or len(levels) - index < 4
                options.append((110 * lines + 60 * awkward - (bottom - top), index + 1, cut))
        _, first, cut = min(options)
        cuts.append(cut)

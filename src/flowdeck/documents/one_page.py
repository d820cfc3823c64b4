"""Looks for a way to put all of a short program's charts on one page: narrower, or in two columns."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from flowdeck.documents.printed_chart import CONTINUED
from flowdeck.documents.sheets import CAPTION, SCALES, Sheet, pack
from flowdeck.flowchart import pages, render
from flowdeck.flowchart.canvas import CONNECTOR_SIZE
from flowdeck.flowchart.chart import Chart, Figure, Symbol, SymbolKind
from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.render import Picture

MOST_CHARTS, MOST_SYMBOLS = 4, 70  # with more, there is no hope of one page
MOST_TRIALS = 3000
SMALLEST = SCALES[-1]

Columns = list[Picture]  # one chart, whole or in two parts


def may_fit(charts: Sequence[Chart]) -> bool:
    return len(charts) <= MOST_CHARTS and sum(len(chart.symbols) for chart in charts) <= MOST_SYMBOLS


def packed(
    charts: Charts, names: Sequence[str], extras: Sequence[Picture], width: float, height: float, first_page: int = 1
) -> list[Sheet]:
    usual = list(map(charts.chart, names))
    sheets = pack([*usual, *extras], width, height, first_page)
    sheet = len(sheets) > 1 and may_fit(usual) and arrange(list(map(charts.layouts, names)), extras, width, height)
    return [sheet] if sheet else sheets


def arrange(layouts: Sequence[Sequence[Chart]], extras: Sequence[Picture], width: float, height: float) -> Sheet | None:
    """`layouts` has the ways to draw each chart, the best first. A chart is cut only if no whole one will do."""
    whole = [[[render.picture_for_print(chart)] for chart in ways] for ways in layouts]
    choices = [_that_fit(ways, width, height) for ways in whole]
    if sheet := _first_fit(choices, extras, width, height):
        return sheet
    tallest = max(range(len(layouts)), key=lambda index: layouts[index][0].bounds.height)
    choices[tallest] = _that_fit(in_two_columns(layouts[tallest], height), width, height)
    return _first_fit(choices, extras, width, height)


def _that_fit(ways: list[Columns], width: float, height: float) -> list[Columns]:
    return [columns for columns in ways if _with(Sheet(width, height), columns)]


def _first_fit(choices: list[list[Columns]], extras: Sequence[Picture], width: float, height: float) -> Sheet | None:
    """The first chart stays first; the others may change places."""
    first, *others = choices
    for order in permutations(others):
        trials = _fillings(Sheet(width, height), [first, *order, [list(extras)]])
        if sheet := next(filter(None, islice(trials, MOST_TRIALS)), None):
            return sheet
    return None


def _fillings(sheet: Sheet | None, choices: list[list[Columns]]) -> Iterator[Sheet | None]:
    """The sheet with one of each choice, in every way, and None wherever a way runs out of room."""
    if not sheet or not choices:
        yield sheet
        return
    for columns in choices[0]:
        yield from _fillings(_with(sheet, columns), choices[1:])


def _with(sheet: Sheet, pictures: Columns) -> Sheet | None:
    fuller = Sheet(sheet.width, sheet.height, list(sheet.pictures))
    all_fit = all(fuller.add(picture, SMALLEST) for picture in pictures)
    return fuller if all_fit and (fuller.width, fuller.height) == (sheet.width, sheet.height) else None


def in_two_columns(ways: Sequence[Chart], sheet_height: float) -> list[Columns]:
    tallest = (sheet_height - CAPTION) / SMALLEST + pages.ROW  # circles take less room than pentagons
    found = []
    for chart in ways:
        even = chart.bounds.height / 2 + pages.MARGIN
        for column_height in (even + pages.ROW, even + 3 * pages.ROW, tallest):
            parts = pages.split(chart, column_height, 1)
            if len(parts) == 2:
                parts[1] = parts[1]._replace(name=f"{chart.name}{CONTINUED}")
                found.append([render.picture_for_print(_with_circles(part)) for part in parts])
    return found


def _with_circles(part: Chart) -> Chart:
    """A pentagon leads to another page. Within a page, the connector is a circle."""

    def on_page(symbol: Symbol) -> Symbol:
        if symbol.figure.kind is not SymbolKind.OFFPAGE:
            return symbol
        letter = symbol.figure.lines[-1:]
        return symbol._replace(figure=Figure(SymbolKind.CONNECTOR, letter, CONNECTOR_SIZE, CONNECTOR_SIZE))

    arrows = [arrow._replace(source=on_page(arrow.source), target=on_page(arrow.target)) for arrow in part.arrows]
    return Chart(part.name, [on_page(symbol) for symbol in part.symbols], arrows)

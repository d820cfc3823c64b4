"""Numbers a chart for the author of its source. A symbol's own number is a line of pseudocode, which may be ours."""

from collections.abc import Mapping

from flowdeck.algorithm.errors import Place
from flowdeck.flowchart.chart import Chart, Symbol

Origins = Mapping[int, Place]  # by the line of pseudocode


def symbol_by_source(symbol: Symbol, origins: Origins) -> Symbol:
    at = origins.get(symbol.figure.line)
    return symbol._replace(figure=symbol.figure._replace(line=at.line if at else 0))


def chart_by_source(chart: Chart, origins: Origins) -> Chart:
    symbols = {symbol.name: symbol_by_source(symbol, origins) for symbol in chart.symbols}
    arrows = [own._replace(source=symbols[own.source.name], target=symbols[own.target.name]) for own in chart.arrows]
    return Chart(chart.name, list(symbols.values()), arrows)

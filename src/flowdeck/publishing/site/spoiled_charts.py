"""Charts with the mistakes that cost marks, made by spoiling a good one."""

from collections.abc import Callable

from flowdeck.flowchart import dot, render
from flowdeck.flowchart.chart import Chart, Figure, Symbol, SymbolKind
from flowdeck.flowchart.in_words import in_words, label_of
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.publishing.site.chart_markup import figure, graphviz_svg

LABEL = "A flowchart with a mistake"
SCATTER_ACROSS, SCATTER_DOWN = 130, 44
NOT_RECTANGLES = (SymbolKind.IO, SymbolKind.DECISION)


def spoiled_figure(chart: Chart, mistake: str, caption: str) -> str:
    """In words, it says what can be seen to be wrong, and then goes through the steps as they are drawn."""
    match mistake:
        case "no-labels":
            fault = "No arrow is marked Yes or No."
            chart = chart._replace(arrows=[arrow._replace(label=()) for arrow in chart.arrows])
        case "dead-end":
            fault = "The arrow that should lead back up to the loop's test is missing."
            chart = chart._replace(arrows=[arrow for arrow in chart.arrows if arrow.target.y >= arrow.source.y])
        case "wrong-shapes":
            misdrawn = [f"“{label_of(symbol)}”" for symbol in chart.symbols if symbol.figure.kind in NOT_RECTANGLES]
            fault = f"These are in rectangles, not in parallelograms or diamonds: {', '.join(misdrawn)}."
            chart = _with_rectangles(chart)
        case "spaghetti":
            fault = "The symbols are out of order in two columns, and the lines curve up, down and across between them."
            chart = _with_figures(chart, lambda drawn: drawn._replace(line=0))
            svg = graphviz_svg(render.draw(chart.name, _tangled(chart)), LABEL)
            return figure(svg, caption, [fault, *in_words(chart)])
        case _:
            raise KeyError(mistake)
    return figure(ChartDrawing(chart).for_web_page(LABEL), caption, [fault, *in_words(chart)])


def _with_rectangles(chart: Chart) -> Chart:
    return _with_figures(
        chart, lambda drawn: drawn._replace(kind=SymbolKind.STEP) if drawn.kind in NOT_RECTANGLES else drawn
    )


def _with_figures(chart: Chart, change: Callable[[Figure], Figure]) -> Chart:
    def changed(symbol: Symbol) -> Symbol:
        return symbol._replace(figure=change(symbol.figure))

    arrows = [arrow._replace(source=changed(arrow.source), target=changed(arrow.target)) for arrow in chart.arrows]
    return Chart(chart.name, [changed(symbol) for symbol in chart.symbols], arrows)


def _tangled(chart: Chart) -> str:
    """As .dot text: the symbols shuffled into two columns, and the lines left for Graphviz to curve round them."""
    in_order = list(range(len(chart.symbols)))
    rows = in_order[0::3] + in_order[1::3][::-1] + in_order[2::3]
    lines = [*dot.opening(chart.name), "splines=true"]
    for symbol, row in zip(chart.symbols, rows, strict=True):
        lines.append(dot.node(Symbol(symbol.name, symbol.figure, row % 2 * SCATTER_ACROSS, row * SCATTER_DOWN)))
    for arrow in chart.arrows:
        lines.append(f"{arrow.source.name} -> {arrow.target.name} [label={dot.quoted(*arrow.label)}]")
    return "\n".join([*lines, "}"])

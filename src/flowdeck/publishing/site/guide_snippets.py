"""What the guides include: views of the programs in docs/examples, and tables made from the code."""

import tomllib
from html import escape
from pathlib import Path

from flowdeck.algorithm import operations
from flowdeck.flowchart import graphviz_library, labels, render
from flowdeck.flowchart.canvas import CONNECTOR_SIZE, JUNCTION
from flowdeck.flowchart.chart import Chart, Figure, Symbol, SymbolKind
from flowdeck.flowchart.pages import HEIGHT, WIDTH
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.intake.texts import Files, read_text
from flowdeck.languages.python.library import PYTHON_SPELLINGS
from flowdeck.languages.registry import PYTHON
from flowdeck.publishing.site import chart_markup, markup, workbench_links
from flowdeck.publishing.site.spoiled_charts import spoiled_figure
from flowdeck.runner import runs
from flowdeck.runner.console import Inputs
from flowdeck.runner.student_table import student_table
from flowdeck.runner.trace import Tracer
from flowdeck.target import Target

SYMBOLS = {  # each kind's name and meaning
    SymbolKind.TERMINAL: ("Rounded ends", "Where a chart starts or ends: Start, End, a function's heading, or Return."),
    SymbolKind.IO: ("Parallelogram", "Reading from the user, or showing them something."),
    SymbolKind.STEP: ("Rectangle", "A step: declaring variables, or working out a value and storing it."),
    SymbolKind.CALL: ("Doubled sides", "A step that calls a module or function with a chart of its own."),
    SymbolKind.DECISION: ("Diamond", "A question. One arrow out is marked Yes, and the other No."),
    SymbolKind.JUNCTION: ("Dot", "Paths meet here and go on as one."),
    SymbolKind.CONNECTOR: ("Circle", "The line goes on at the circle with the same letter, and so avoids a crossing."),
    SymbolKind.OFFPAGE: ("Pentagon", "The line goes on at, or comes from, the same letter on that page."),
}
SAMPLE_FIGURES = (
    labels.figure(SymbolKind.TERMINAL, ("Start",), 30),
    labels.figure(SymbolKind.IO, ("Input age",), 30),
    labels.figure(SymbolKind.STEP, ("Set total = 0",), 30),
    labels.figure(SymbolKind.CALL, ("Call greet()",), 30),
    labels.figure(SymbolKind.DECISION, ("age >= 18?",), 30),
    JUNCTION,
    Figure(SymbolKind.CONNECTOR, ("A",), CONNECTOR_SIZE, CONNECTOR_SIZE),
    Figure(SymbolKind.OFFPAGE, ("p.2", "B"), WIDTH, HEIGHT),
)
WRONG, RIGHT = "✗ Wrong", "✓ Right"


def example_target(folder: Path, name: str) -> Target:
    return Target(next(folder.glob(f"{name}.*"), folder / f"{name}.pseudo"))


def example_run(folder: Path, name: str) -> Inputs:
    examples = tomllib.loads(read_text(folder / "examples.toml"))
    return Inputs(tuple(examples[name].get("input", ())))


def translations(folder: Path) -> dict[str, str]:
    """Each piece of Python, by its title."""
    sources = {}
    for section in read_text(folder / "translations.txt").split("### ")[1:]:
        title, _, source = section.partition("\n")
        sources[title] = source
    return sources


def example(folder: Path, name: str, view: str, top: str) -> str:
    """Views joined by + stand side by side: the first on the left, and the rest on the right.

    `top` leads from the page to the top of the site.
    """
    if "+" in view:
        first, *rest = [example(folder, name, part, top) for part in view.split("+")]
        return markup.beside(first, "".join(rest))
    target, run = example_target(folder, name), example_run(folder, name)
    chart, lines = target.charts.chart(target.charts.names[0]), target.listing.lines
    match view:
        case "chart":
            return chart_markup.flowchart(chart, "Flowchart")
        case "pseudocode":
            return _pseudocode(lines, "Pseudocode", _address_of_pseudocode(target, top))
        case "python":
            python = PYTHON.highlighted(read_text(target.script))
            return markup.numbered(python, "Python", workbench_links.of_example(top, name))
        case "run":
            return markup.console(runs.of_runnable(target.as_pseudocode(), run), name.replace("_", " "))
        case "trace" | "blank-trace":
            return _trace(target, run, blank=view == "blank-trace")
        case "unindented":
            right = _pseudocode(lines, RIGHT, _address_of_pseudocode(target, top))
            return markup.beside(_pseudocode([line.strip() for line in lines], WRONG), right)
    if view.startswith("against-"):
        return _against(example_target(folder, view.removeprefix("against-")), chart, top)
    return markup.beside(spoiled_figure(chart, view, WRONG), chart_markup.flowchart(chart, RIGHT))


def _pseudocode(lines: list[str], title: str, workbench: str = "") -> str:
    return markup.numbered(markup.pseudocode_lines(lines), title, workbench)


def _address_of_pseudocode(target: Target, top: str) -> str:
    """The workbench has an example only in the language that it was written in."""
    if not target.language.is_translated:
        return workbench_links.of_example(top, target.name)
    title = target.name.replace("_", " ").capitalize()
    return workbench_links.of_text(top, title, f"{target.name}.pseudo", target.listing.text)


def _against(wrong: Target, right: Chart, top: str) -> str:
    charts = chart_markup.flowchart(wrong.charts.chart(right.name), WRONG), chart_markup.flowchart(right, RIGHT)
    link = f"[Run the wrong one in the workbench]({_address_of_pseudocode(wrong, top)}), and mend it."
    return f"{markup.beside(*charts)}\n\n{link}\n{{ .on-screen }}"


def _trace(target: Target, run: Inputs, blank: bool) -> str:
    """A blank table has just its first row filled in."""
    tracer = Tracer(iter(run.entries).__next__, run.seed)
    target.as_charts().run(tracer.machine)
    table = student_table(tracer.rows, target.listing.program)
    rows = [["" if blank and count else escape(cell) for cell in row] for count, row in enumerate(table.cells())]
    return markup.table(map(escape, table.headings), rows, "trace blank" if blank else "trace")


def _symbols() -> str:
    rows = []
    for figure in SAMPLE_FIGURES:
        name, meaning = SYMBOLS[figure.kind]
        alone = Chart(figure.kind, [Symbol("symbol", figure, 0, 0)], [])
        rows.append([ChartDrawing(alone).for_web_page(name), f"<b>{name}.</b> {meaning}"])
    return markup.table(["Symbol", "What it means"], rows, "symbols")


def _functions(rows: tuple[operations.Operation, ...]) -> str:
    lines = ["| Function | Gives or does | In Python |", "|---|---|---|"]
    for row in rows:
        python = f"`{PYTHON_SPELLINGS[row.name]}`" if row.name in PYTHON_SPELLINGS else ""
        lines.append(f"| `{row.name}({', '.join(row.parameters.split())})` | {row.summary} | {python} |")
    return "\n".join(lines)


def _translations(folder: Path) -> str:
    rows = []
    for title, source in translations(folder).items():
        target = Target(Path("example.py"), Files({"example.py": source}))
        rows.append([markup.numbered(PYTHON.highlighted(source), title), _pseudocode(target.listing.lines, "becomes")])
    return markup.table(["Python", "Pseudocode"], rows, "translations")


def _diagram(file: Path) -> str:
    """A Graphviz file, which Graphviz lays out."""
    text, title = read_text(file), file.stem.capitalize()
    words = [f"{source} leads to {goal}." for source, goal in graphviz_library.parse(text, str(file)).edges()]
    return chart_markup.figure(chart_markup.graphviz_svg(render.draw(file.stem, text, "dot"), title), title, words)


def reference(folder: Path, name: str) -> str:
    match name:
        case "symbols":
            return _symbols()
        case "textbook-functions" | "extra-functions":
            return _functions(operations.TEXTBOOK if name == "textbook-functions" else operations.EXTENSIONS)
        case "translations":
            return _translations(folder)
    return _diagram(folder / f"{name}.gv")

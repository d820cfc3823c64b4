"""A report as a page that needs no other file: the results, and the student's own chart with each fault's path."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from flowdeck.checking.partner import Exchange
from flowdeck.checking.results import CheckReport, CheckResult, Verdict
from flowdeck.checking.text_report import details
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.runner.chart_walker import ArrowKey

SIGNS = {Verdict.MET: "✓", Verdict.NOT_MET: "✗", Verdict.NOT_CHECKED: "?"}
MOST_PATHS, MOST_SCREENS, MOST_LINES = 3, 12, 12


def _text(words: str) -> str:
    return escape(printable(words))


def page(title: str, sections: Iterable[str]) -> str:
    style = Path(__file__).with_name("report.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(title)}</title>\n<style>\n{style}</style>\n"
        f"<main>\n<h1>{_text(title)}</h1>\n{''.join(sections)}</main>\n</html>\n"
    )


def section(report: CheckReport) -> str:
    failures = [result for result in report.results if result.exchange and result.exchange.arrows]
    parts = [
        f"<h2>{_text(report.title)}</h2>",
        f'<p class="summary {report.verdict.name.lower()}">{_text(Path(report.file).name)}: {report.summary}.</p>',
        f'<ul class="results">{"".join(map(_result, report.results))}</ul>',
        *(_failing_run(result, report.charts) for result in failures[:MOST_PATHS]),
        _listed("Worth a look", report.warnings),
        _whole_chart(report),
        _listed("Left to the marker", report.left_to_marker),
    ]
    return "<section>\n" + "\n".join(filter(None, parts)) + "\n</section>\n"


def _result(result: CheckResult) -> str:
    rows = "".join(f"<dt>{label}</dt><dd>{_text(words)}</dd>" for label, words in details(result))
    verdict = f"<b>{SIGNS[result.verdict]} {result.verdict.capitalize()}</b>"
    heading = f"<p>{verdict} <span>{_text(result.text)} <small>{_text(result.requirement)}</small></span></p>"
    return f'<li class="{result.verdict.name.lower()}">{heading}{f"<dl>{rows}</dl>" if rows else ""}</li>'


def _listed(title: str, items: list[str]) -> str:
    rows = "".join(f"<li>{_text(item)}</li>" for item in items)
    return f"<h3>{title}</h3><ul>{rows}</ul>" if items else ""


def _failing_run(result: CheckResult, charts: list[Chart]) -> str:
    assert result.exchange
    run, last = result.exchange, result.exchange.last_step
    visited = {chart for chart, *_ in run.arrows}
    figures = []
    for chart in (chart for chart in charts if chart.name in visited):
        on_path = _ways(chart, run.arrows)
        ends_here = {last.symbol: "last"} if last and last.chart == chart.name else {}
        figures.append(_figure(chart, dict.fromkeys(on_path, "path"), ends_here))
    key = "The heavy red arrows are the way that it went. The red symbol is where it was at the end."
    return f"<h3>The run for “{_text(result.text)}”</h3>{_console(run)}<p>{key}</p>{_gallery(figures)}"


def _whole_chart(report: CheckReport) -> str:
    if not report.charts:
        return ""
    figures = []
    for chart in report.charts:
        every_way = {(arrow.source.name, arrow.target.name) for arrow in chart.arrows}
        untaken = every_way - _ways(chart, report.arrows_taken) if report.arrows_taken else set()
        figures.append(_figure(chart, dict.fromkeys(untaken, "untaken"), {}))
    rows = "".join(f"<li>{_text(words)}</li>" for words in report.arrows_not_taken)
    key = f"<p>No check took the dotted orange arrows, so try those yourself:</p><ul>{rows}</ul>" if rows else ""
    key = key or ("<p>The checks took every arrow.</p>" if report.arrows_taken else "")
    return f"<h3>Your chart</h3>{key}{_gallery(figures)}"


def _ways(chart: Chart, arrows: frozenset[ArrowKey]) -> set[tuple[str, str]]:
    return {(source, target) for name, source, _, target in arrows if name == chart.name}


def _figure(chart: Chart, arrows: dict[tuple[str, str], str], symbols: dict[str, str]) -> str:
    drawing = ChartDrawing(chart).with_classes(f"Flowchart of {chart.name}", symbols, arrows)
    return f'<figure tabindex="0"><figcaption>{_text(chart.name)}</figcaption>{drawing}</figure>'


def _gallery(figures: list[str]) -> str:
    return f'<div class="charts">{"".join(figures)}</div>'


def _console(run: Exchange) -> str:
    """The end of the run, with each entry on a line of its own."""
    rows = ["…"] if len(run.screens) > MOST_SCREENS else []
    for screen, entry in list(zip(run.screens, (*run.entries, None), strict=True))[-MOST_SCREENS:]:
        lines = screen.removesuffix("\n").split("\n") if screen else []
        rows += [_text(line[:200]) for line in lines[:MOST_LINES]] + ["…"] * (len(lines) > MOST_LINES)
        rows += [] if entry is None else [f"<kbd>{_text(entry) or ' '}</kbd>"]
    return '<pre tabindex="0">' + "\n".join(rows) + "</pre>"

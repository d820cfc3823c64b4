"""A report as a page that needs no other file: the results, and the student's own chart with each fault's path."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup

from flowdeck.checking.results import CheckReport, Verdict
from flowdeck.checking.text_report import details
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.runner.console import Run
from flowdeck.runner.machine import ArrowKey

if TYPE_CHECKING:
    from flowdeck.checking.standards import Standards
    from flowdeck.drawings.picture import Picture

SIGNS = {Verdict.MET: "✓", Verdict.NOT_MET: "✗", Verdict.NOT_CHECKED: "?"}


@cache
def _templates() -> jinja2.Environment:
    """A template is named by its path in the package."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, **values: Any) -> Markup:
    return Markup(_templates().get_template(template).render(values))


def page(title: str, sections: list[str]) -> str:
    return render("checking/templates/page.html", title=title, sections=sections)


def section(report: CheckReport) -> Markup:
    helpers = {"signs": SIGNS, "details": details, "with_path": _with_path, "with_untaken": _with_untaken}
    charts = report.standards.pictures if report.standards else list(map(ChartDrawing, report.charts))
    faults = report.standards and _faults(report.standards, with_pictures=False)
    return render(
        "checking/templates/report.html",
        report=report,
        charts=charts,
        faults=faults,
        file=Path(report.file).name,
        **helpers,
    )


def standards_section(standards: Standards) -> Markup:
    return Markup("<section>{}</section>").format(_faults(standards, with_pictures=True))


def _faults(standards: Standards, with_pictures: bool) -> Markup:
    pictures = [(own.name, Markup(own.svg())) for own in standards.pictures if with_pictures]
    return render("checking/templates/standards.html", standards=standards, pictures=pictures)


def _with_path(chart: ChartDrawing | Picture, run: Run) -> Markup | None:
    on_path, last = _ways(chart, frozenset(run.coverage.arrows)), run.coverage.machine.site
    ends_here = {last.symbol: "last"} if last.chart == chart.name else {}
    return _drawn(chart, ends_here, dict.fromkeys(on_path, "path")) if on_path else None


def _with_untaken(chart: ChartDrawing | Picture, taken: frozenset[ArrowKey]) -> Markup:
    return _drawn(chart, {}, dict.fromkeys(chart.ways - _ways(chart, taken) if taken else (), "untaken"))


def _ways(chart: ChartDrawing | Picture, arrows: frozenset[ArrowKey]) -> set[tuple[str, str]]:
    return {(source, target) for name, source, _, target in arrows if name == chart.name}


def _drawn(chart: ChartDrawing | Picture, symbols: dict[str, str], arrows: dict[tuple[str, str], str]) -> Markup:
    if not isinstance(chart, ChartDrawing):
        return Markup(chart.svg(symbols, arrows))
    return Markup(chart.with_classes(f"Flowchart of {chart.name}", symbols, arrows))

"""What follows the text as it is typed: its problems, its charts, and its other form."""

import re
from collections.abc import Mapping
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError, Place, in_line_order
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.in_words import in_words
from flowdeck.flowchart.numbering import chart_by_source
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.pseudocode.listing import Listing
from flowdeck.python.source import compiled
from flowdeck.target import Target
from flowdeck.workbench.drawing import for_editing
from flowdeck.workbench.messages import MOST_PROBLEMS, file_name, problem, problems_of
from flowdeck.workbench.programs import PYTHON_SUFFIXES, Json, opened

SIGN_OF_PYTHON = re.compile(r"^\s*(def \w+\(|import \w|from \S+ import |elif |print\()|\b(input|range)\(", re.MULTILINE)
SIGN_OF_PSEUDOCODE = re.compile(
    r"^\s*(display|declare|set|input|output|print|read|get|call|module|procedure) +[^\s=(]"
    r"|^\s*end ?(if|while|for|module|function)\b|\bthen\s*$|←",
    re.MULTILINE | re.IGNORECASE,
)


def analyse(program: Json) -> Json:
    is_python = Path(program["main"]).suffix.lower() in PYTHON_SUFFIXES
    answer: Json = {"charts": None, "origins": {}, "notation": "python" if is_python else "textbook"}
    answer["looksLike"] = looks_like(program["files"][program["main"]])
    with opened(program) as workspace:
        try:
            target = workspace.target
            answer["problems"] = _problems(target)
            if is_python:
                answer |= _drawn(target, target.draft, target.charts)
            elif (reading := target.reading).blocks_are_clear or reading.is_empty:
                charts = Charts(reading.listing)  # with no steps, it is a Start and an End to build on
                answer |= _drawn(target, reading.listing, charts) | {"editing": for_editing(program, reading, charts)}
        except FlowdeckError as error:
            answer["problems"] = problems_of(error)
    return answer


def looks_like(text: str) -> str:
    """The language that the text plainly is, or "" if it could be either or neither."""
    has_python, has_pseudocode = SIGN_OF_PYTHON.search(text), SIGN_OF_PSEUDOCODE.search(text)
    if not has_python and not has_pseudocode:
        return ""
    try:
        compiled(text, "")
    except (FlowdeckError, ValueError):
        return "" if has_python and has_pseudocode else "python" if has_python else "pseudocode"
    return "python" if has_python else ""


def _problems(target: Target) -> list[Json]:
    errors = target.problems
    found = in_line_order([*target.warnings, *errors, *target.advice])[:MOST_PROBLEMS]
    return [problem(own, "error" if own in errors else "warning") for own in found]


def _drawn(target: Target, listing: Listing, charts: Charts) -> Json:
    origins = {line: {"file": file_name(at.file), "line": at.line} for line, at in listing.origins.items()}
    shown = [_chart(target, charts.chart(name), listing.origins) for name in charts.names]
    drawn: Json = {"charts": shown, "origins": origins}
    return drawn if target.form == "python" else drawn | {"notation": listing.notation or "textbook"}


def _chart(target: Target, chart: Chart, origins: Mapping[int, Place]) -> Json:
    places = [origins[symbol.figure.line] for symbol in chart.symbols if symbol.figure.line in origins]
    first = places[0] if places else Place(str(target.path), 1)
    lines = [at.line for at in places if at.file == first.file] or [1]
    is_python = target.form == "python"
    return {
        "name": chart.name,
        "svg": ChartDrawing(chart).for_web_page(f"Flowchart of {chart.name}"),
        "words": in_words(chart_by_source(chart, origins) if is_python else chart),
        "wordsByPseudocode": in_words(chart) if is_python else None,
        "file": file_name(first.file),
        "firstLine": min(lines),
        "lastLine": max(lines),
    }


def other_form(program: Json) -> Json:
    with opened(program) as workspace:
        target = workspace.target
        if target.form == "python":
            return {"name": f"{target.name}.pseudo", "text": target.draft.text, "problems": _problems(target)}
        return {"name": f"{target.name}.py", "text": target.in_python, "problems": _problems(target)}

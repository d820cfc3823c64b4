"""What follows the text as it is typed: its problems, its charts, and its other form."""

from collections.abc import Mapping

from flowdeck.algorithm.errors import FlowdeckError, Note, Place, in_line_order
from flowdeck.conversions import to_cpp, to_python
from flowdeck.flowchart.chart import Chart, chart_by_source
from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.in_words import in_words
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.languages.pseudocode.listing import Listing
from flowdeck.languages.registry import by_suffix
from flowdeck.target import Target
from flowdeck.workbench.drawing import for_editing
from flowdeck.workbench.language import Doubt, language_doubt
from flowdeck.workbench.missing_files import missing_files
from flowdeck.workbench.programs import (
    MOST_PROBLEMS,
    Json,
    file_name,
    opened,
    problem,
    problems_of,
    require_plain_names,
)


def analyse(program: Json, is_quick: bool = False) -> Json:
    """A quick one has only what the charts need. A full one of the same program then need not read it again."""
    require_plain_names(program["files"])
    language = by_suffix(program["main"])
    notation = language.name if language and language.is_translated else "textbook"
    doubt = Doubt.NONE if is_quick else language_doubt(program)
    answer: Json = {"charts": None, "origins": {}, "notation": notation, "doubt": doubt}
    try:
        target = opened(program)
        answer["problems"] = list(map(problem, target.problems)) if is_quick else _problems(target)
        if target.is_drawn:
            answer |= _as_drawn(target)
        elif target.language.is_translated:
            answer |= _drawn(target, target.draft, target.charts, is_quick)
        elif (reading := target.reading).can_be_charted or reading.is_empty:
            charts = Charts(reading.listing)  # with no steps, it is a Start and an End to build on
            answer |= _drawn(target, reading.listing, charts, is_quick)
            if not is_quick and (reading.blocks_are_clear or reading.is_empty):
                answer["editing"] = for_editing(program, reading, charts)
    except FlowdeckError as error:
        answer["problems"] = problems_of(error)
    return answer


def _problems(target: Target) -> list[Json]:
    errors = missing_files(target) or target.problems
    found = in_line_order([*target.warnings, *errors, *target.advice])[:MOST_PROBLEMS]
    return [problem(own, "error" if own in errors else "warning") for own in found]


def _drawn(target: Target, listing: Listing, charts: Charts, is_quick: bool) -> Json:
    names = {file: file_name(file) for file in {at.file for at in listing.origins.values()}}
    origins = {line: {"file": names[at.file], "line": at.line} for line, at in listing.origins.items()}
    shown = [
        _chart(target, chart, listing.origins) | ({} if is_quick else _in_words(target, chart, listing.origins))
        for chart in map(charts.chart, charts.names)
    ]
    drawn: Json = {"charts": shown, "origins": origins}
    return drawn if target.language.is_translated else drawn | {"notation": listing.notation or "textbook"}


def _as_drawn(target: Target) -> Json:
    """The student's own drawing, with its faults numbered as they are on it."""
    file, drawn, reading = file_name(str(target.path)), target.drawn, target.reading
    faults = [
        problem(drawn.as_error(own), "error" if own.stops_a_run else "warning")
        | {"message": f"{'place' if own.kind == 'unclear' else 'fault'} {number}: {own.message}"}
        for number, own in enumerate(drawn.faults, 1)
    ]
    others = [problem(own, "warning") for own in drawn.obstacles] + list(map(problem, reading.problems))
    said = [own for own in target.extract.remarks if not isinstance(own, Note)]
    others += [problem(own, "warning") for own in (*reading.warnings, *target.advice) if own not in said]
    charts = [
        {"name": own.name, "svg": own.svg(), "words": own.in_words(), "file": file}
        | {"firstLine": min(own.lines), "lastLine": max(own.lines)}
        for own in drawn.pictures
    ]
    origins = {line: {"file": file, "line": line} for line in reading.listing.origins}
    notation = reading.listing.notation or "textbook"
    problems = [*faults, *others][:MOST_PROBLEMS]
    return {"charts": charts, "origins": origins, "problems": problems, "notation": notation, "isDrawn": True}


def _in_words(target: Target, chart: Chart, origins: Mapping[int, Place]) -> Json:
    if not target.language.is_translated:
        return {"words": in_words(chart), "wordsByPseudocode": None}
    return {"words": in_words(chart_by_source(chart, origins)), "wordsByPseudocode": in_words(chart)}


def _chart(target: Target, chart: Chart, origins: Mapping[int, Place]) -> Json:
    places = [origins[symbol.figure.line] for symbol in chart.symbols if symbol.figure.line in origins]
    first = places[0] if places else Place(str(target.path), 1)
    lines = [at.line for at in places if at.file == first.file] or [1]
    return {
        "name": chart.name,
        "svg": ChartDrawing(chart).for_web_page(f"Flowchart of {chart.name}"),
        "file": file_name(first.file),
        "firstLine": min(lines),
        "lastLine": max(lines),
    }


def other_form(program: Json, language: str = "") -> Json:
    """Without a `language`, pseudocode as Python, and any other as pseudocode."""
    target = opened(program)
    if language == "cpp":
        return {"name": f"{target.name}.cpp", "text": to_cpp(target).as_one_file(), "problems": _problems(target)}
    if target.language.is_translated:
        return {"name": f"{target.name}.pseudo", "text": target.draft.text, "problems": _problems(target)}
    return {"name": f"{target.name}.py", "text": to_python(target), "problems": _problems(target)}

"""Turns a program, and a run of it, into the player's data. web/player/types.js describes that data."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.text_files import Disk
from flowdeck.algorithm.values import Halt
from flowdeck.algorithm.walk import variables_of, walk
from flowdeck.flowchart.labels import unwrap
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.languages.pseudocode import highlight
from flowdeck.player.memory_tracer import MemoryNews, MemoryTracer
from flowdeck.runner.machine import Site
from flowdeck.runner.trace import MAX_TRACE_STEPS, Row, python_line
from flowdeck.target import Target

Json = dict[str, Any]


class EntryWanted(Halt):
    """The run has used up its entries, and more may be typed yet."""


class Recording(NamedTuple):
    run: Json
    rows: list[Row]  # one for each step
    error: FlowdeckError | None


class Recorder:
    def __init__(self, target: Target, by_pseudocode: bool = False) -> None:
        """Symbols and steps are numbered by the source, unless Python is to go `by_pseudocode`, as in a hand-in."""
        self._target = target
        self._charts = target.laid_out_charts
        listing = target.draft
        self._counterparts = target.counterparts
        self._files = list(map(str, target.translated_texts))
        self._by_python = bool(self._files) and not by_pseudocode
        self._end_lines = {routine.end.line for routine in listing.program.routines}
        self._declaration_lines = sorted(node.at.line for node in walk(listing.program) if isinstance(node, t.Declare))
        declared = () if listing.program.is_script else variables_of(listing.program.top)
        self._global_names = {variable.name for variable in declared}

    @cached_property
    def program(self) -> Json:
        texts, highlighted = self._target.translated_texts, self._target.language.highlighted
        return {
            "charts": [{"name": name, "svg": svg} for name, svg in self._pictures().items()],
            "pseudocode": [highlight.pieces(line) for line in self._target.draft.lines],
            "python": [{"name": path.name, "lines": highlighted(text)} for path, text in texts.items()],
            "language": self._target.language.title,
            "counterparts": {line: self._file_and_line(place) for line, place in self._counterparts.items()},
            "countsFromZero": self._charts.counts_from_zero,
        }

    def _pictures(self) -> dict[str, str]:
        if self._target.is_drawn:
            return {own.name: own._replace(faults=()).svg() for own in self._target.drawn.pictures}
        return {name: self._svg(name) for name in self._target.charts.names}

    def _svg(self, name: str) -> str:
        origins = self._target.listing.origins if self._by_python else None
        return ChartDrawing(self._target.charts.chart(name)).for_web_page(f"Flowchart of {name}", origins=origins)

    def record(
        self,
        entries: Iterable[str],
        seed: int | None = None,
        options: Sequence[str] = (),
        max_steps: int = MAX_TRACE_STEPS,
        disk: Disk | None = None,
        input_ends: bool = False,
        for_table: bool = True,
    ) -> Recording:
        """When the entries run out the run waits for more, or with `input_ends` it meets the end of its input.

        The rows say what each step changed only `for_table`, since wording that is half of the work.
        """
        waiting = iter(entries)

        def read() -> str:
            for entry in waiting:
                return entry
            raise EOFError if input_ends else EntryWanted("waiting for an entry")

        by_element = self._charts.counts_from_zero
        tracer = MemoryTracer(read, seed, max_steps, disk, by_element, self._global_names, for_table)
        ending, error = self._carry_out(tracer, options)
        # A run that is cut short ends at the step where that happened, and not back in each caller in turn.
        rows = tracer.rows[: tracer.rows_before_unwinding]
        stops: dict[tuple[Any, ...], int] = {}
        described: list[Json] = []
        steps = []
        for position, row in enumerate(rows):
            key = (row.site, row.resumed, row.decision, *row.arrows)
            if key not in stops:
                stops[key] = len(described)
                described.append(self._stop(row))
            steps.append(_step(row, stops[key], tracer.news.get(position)))
        run = {
            "stops": described,
            "steps": steps,
            "firstEntries": tracer.first_entries,
            "globals": tracer.global_scope.number,
            "ending": ending,
        }
        return Recording(run, rows, error)

    def _carry_out(self, tracer: MemoryTracer, options: Sequence[str]) -> tuple[Json, FlowdeckError | None]:
        try:
            status = self._charts.run(tracer.machine, options)
        except FlowdeckError as error:
            if isinstance(error.__cause__, EntryWanted):
                return _ending("waiting"), None
            kind = "stopped" if isinstance(error.__cause__, Halt) else "failed"
            at = error.place
            place = f"{PurePath(at.file).name}, line {at.line}" if at and at.line else ""
            return _ending(kind, error.message, error.hint, place), error
        return _ending("finished", status if isinstance(status, str) else ""), None

    def _file_and_line(self, place: Place) -> tuple[int, int]:
        return self._files.index(place.file), place.line

    def _lines_sharing(self, site: Site) -> list[int]:
        """Neighbouring declarations share a symbol, which has the number of the first."""
        if self._target.is_drawn or site.is_marker or site.line not in self._declaration_lines:
            return []
        symbol = next(own for own in self._target.charts.chart(site.chart).symbols if own.name == site.symbol)
        later = [line for line in self._declaration_lines if line > site.line]
        return later[: len(unwrap(symbol.figure.lines)) - 1]

    def _line_in_words(self, line: int, python: Place | None) -> str:
        if not self._by_python:
            return f"{'Pseudocode line' if self._files else 'Line'} {line}" if line else ""
        if not python:
            return ""
        return f"Line {python.line} of {PurePath(python.file).name}" if self._files[1:] else f"Line {python.line}"

    def _stop(self, row: Row) -> Json:
        """All that a step has in common with other passes through its symbol."""
        site = row.site
        python = python_line(site, self._counterparts)
        line = site.line if not site.is_marker or site.line in self._end_lines else 0
        return {
            "chart": site.chart,
            "symbol": site.symbol,
            "line": line,
            "lineInWords": self._line_in_words(line, python),
            "moreLines": self._lines_sharing(site),
            "python": python and self._file_and_line(python),
            "arrows": [f"{source}->{target}" for source, target in row.arrows],
            "decision": row.decision,
            "resumed": row.resumed,
        }


def _ending(kind: str, message: str = "", hint: str = "", place: str = "") -> Json:
    return {"kind": kind, "message": message, "hint": hint, "place": place}


def _step(row: Row, stop: int, news: MemoryNews | None) -> Json:
    """Runs are long, so a step leaves out what is empty."""
    optional = {"output": row.output} | (vars(news) if news else {})
    step = {"stop": stop, "depth": row.depth} | {key: value for key, value in optional.items() if value}
    if row.entry is not None:  # an empty entry is still an entry
        step["entry"] = row.entry
    return step

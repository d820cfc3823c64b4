"""A trace for the author of the source, who wrote neither our pseudocode's lines nor the variables that it adds."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import variables_of
from flowdeck.flowchart.chart import Origins
from flowdeck.flowchart.charts import Charts
from flowdeck.runner.shown_values import Changes
from flowdeck.runner.student_table import StudentTable, student_table
from flowdeck.runner.trace import Row


def line_names(origins: Origins) -> dict[int, str]:
    """What to call each line of pseudocode: `12`, or `yard.py:12` if the source is several files."""
    is_one_file = len({at.file for at in origins.values()}) == 1

    def name(at: Place) -> str:
        return str(at.line) if is_one_file else f"{PurePath(at.file).name}:{at.line}"

    return {line: name(at) for line, at in origins.items()}


def table_by_source(rows: Iterable[Row], charts: Charts, origins: Origins) -> StudentTable:
    return student_table(without_added_variables(rows, charts), charts.program, line_names(origins))


def without_added_variables(rows: Iterable[Row], charts: Charts) -> Iterator[Row]:
    added = {name: _added_in(routine.body) for name, routine in charts.routines.items()}
    # A run of the charts keeps the first chart's variables among the globals.
    added_globals = _added_in(charts.program.top) | added.get(charts.names[0], set())
    for row in rows:
        own = _without(row.changed, added.get(row.site.chart, set()))
        yield replace(row, changed=own, changed_globals=_without(row.changed_globals, added_globals))


def _added_in(block: t.Block) -> set[str]:
    return {variable.name for variable in variables_of(block) if isinstance(variable, t.AddedVariable)}


def _without(changes: Changes, names: set[str]) -> Changes:
    return {key: text for key, text in changes.items() if key.partition("[")[0] not in names}

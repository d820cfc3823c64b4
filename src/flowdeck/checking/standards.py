"""Judges a chart or pseudocode by the standards alone: shapes, arrows and paths, or blocks and indentation."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from flowdeck.algorithm.errors import Ambiguity, FlowdeckError, NeverReached
from flowdeck.checking.indentation import has_mixed_margins, indentation_faults
from flowdeck.drawings import dot_charts
from flowdeck.drawings.chart import Role
from flowdeck.drawings.faults import Fault, Kind
from flowdeck.drawings.picture import Picture
from flowdeck.drawings.program import DrawnProgram
from flowdeck.drawings.reader import Drawing
from flowdeck.flowchart.chart import Chart, SymbolKind
from flowdeck.intake.texts import MAX_ANY_BYTES, Files
from flowdeck.languages.registry import CHARTS
from flowdeck.target import Target

NOT_SYMBOLS = (SymbolKind.JUNCTION, SymbolKind.NOTE)


class Standards(NamedTuple):
    file: str
    symbols: int
    decisions: int
    arrows: int
    faults: list[Fault]
    pictures: Sequence[Picture] = ()  # of a drawing, with each fault's number
    notes: Sequence[str] = ()  # on what was left out of a drawing

    @property
    def passed(self) -> bool:
        return not self.faults

    @property
    def real_faults(self) -> list[Fault]:
        """Without the places that could not be read."""
        return [fault for fault in self.faults if fault.kind is not Kind.UNCLEAR]

    @property
    def summary(self) -> str:
        counts = {"symbol": self.symbols, "decision": self.decisions, "arrow": self.arrows}
        symbols, decisions, arrows = (_counted(count, name) for name, count in counts.items())
        unread = "" if self.real_faults == self.faults else ", but not all of it could be read"
        size = f"{symbols}, {decisions} and {arrows}{unread}"
        if self.notes and not self.real_faults:
            return f"part of the drawing was left out; nothing wrong was found in the rest, which has {size}"
        return f"{_counted(len(self.real_faults), 'fault')} in {size}"

    @property
    def sentences(self) -> list[str]:
        return [fault.message for fault in self.faults]

    def as_data(self) -> dict[str, Any]:
        chart = {"symbols": self.symbols, "decisions": self.decisions, "arrows": self.arrows}
        faults = [
            {"kind": own.kind.value, "message": own.message, "line": own.line or None} for own in self.real_faults
        ]
        unclear = [own.message for own in self.faults if own.kind is Kind.UNCLEAR]
        data = {"file": self.file, "passed": self.passed, "chart": chart, "faults": faults, "unclear": unclear}
        return data | {"notes": list(self.notes)}


def _counted(count: int, name: str) -> str:
    return f"{count or 'no'} {name}{'s' * (count != 1)}"


def standards_of(target: Target) -> Standards:
    """Of all its parts, unless one was chosen."""
    if target.language is CHARTS:
        return of_dot_files(target.path, target.files.matching(target.path, "*.dot"), target.files)
    if target.is_drawn:
        is_one = target.options.part.isdecimal()
        standards = _of_drawn(str(target.path), [target.drawn] if is_one else target.drawing.programs)
        return standards._replace(notes=target.drawing.notes)
    if target.options.part or not target.parts:
        return _of_pseudocode(target)
    parts = [_of_pseudocode(target.as_part(number)) for number in target.parts]
    symbols, decisions, arrows = (sum(own) for own in zip(*(part[1:4] for part in parts), strict=True))
    return Standards(str(target.path), symbols, decisions, arrows, [own for part in parts for own in part.faults])


def of_dot_files(name: Path, paths: list[Path], files: Files) -> Standards:
    pages = [dot_charts.page_of(files.text(path, MAX_ANY_BYTES), str(path)) for path in paths]
    return _of_drawn(str(name), Drawing(pages, str(name)).programs)


def _of_drawn(file: str, programs: list[DrawnProgram]) -> Standards:
    pictures: dict[str, Picture] = {}  # by its first symbol, since several parts may call one routine
    faults: list[Fault] = []
    for number, program in enumerate(programs, 1):
        for picture in program.pictures:
            if picture.chart.first.name not in pictures:
                own = [fault for _, fault in picture.faults]
                name = f"{picture.name}, of chart {number}" if programs[1:] else picture.name
                pictures[picture.chart.first.name] = picture._replace(
                    name=name, faults=list(enumerate(own, len(faults) + 1))
                )
                faults += own
    symbols = [symbol for picture in pictures.values() for symbol in picture.chart.symbols]
    arrows = sum(len(picture.chart.arrows) for picture in pictures.values())
    decisions = sum(symbol.role is Role.DECISION for symbol in symbols)
    return Standards(file, len(symbols), decisions, arrows, faults, list(pictures.values()))


def _of_pseudocode(target: Target) -> Standards:
    reading = target.reading
    if reading.is_empty:
        raise reading.problems[0]
    charts: list[Chart] = list(map(target.charts.chart, target.charts.names)) if reading.can_be_charted else []
    found: list[tuple[Kind, FlowdeckError]] = [
        (Kind.BAD_LINE, own) for own in reading.problems if not isinstance(own, Ambiguity)
    ]
    found += [(Kind.UNREACHABLE, own) for own in target.advice if isinstance(own, NeverReached)]
    faults = [
        Fault(kind, f"line {own.place.line}: {own.message}", line=own.place.line)
        if own.place
        else Fault(kind, own.message)
        for kind, own in found
    ]
    misindented = indentation_faults(reading, not has_mixed_margins(target.extract.text) and target.extract.is_sure)
    faults += [Fault(Kind.BAD_INDENTATION, own.text, line=own.line) for own in misindented if not own.needs_eyes]
    kinds = [
        symbol.figure.kind for chart in charts for symbol in chart.symbols if symbol.figure.kind not in NOT_SYMBOLS
    ]
    arrows = sum(arrow.source.figure.kind not in NOT_SYMBOLS for chart in charts for arrow in chart.arrows)
    return Standards(
        str(target.path), len(kinds), kinds.count(SymbolKind.DECISION), arrows, sorted(faults, key=lambda own: own.line)
    )

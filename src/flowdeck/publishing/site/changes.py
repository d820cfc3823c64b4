"""What one program adds to the one before it, worked out from the two programs."""

from difflib import SequenceMatcher
from typing import NamedTuple

from flowdeck.languages.language import Pieces
from flowdeck.publishing.site import chart_markup, markup
from flowdeck.publishing.site.markup import LineChange, Numbered
from flowdeck.publishing.site.program_views import ProgramViews

KEY = "**+** marks an added line, **~** a changed one and **−** what it replaced. Their symbols have heavy outlines."


class ComparedLine(NamedTuple):
    number: int  # 0 if it was removed
    pieces: Pieces
    change: LineChange | None


def changes(before: ProgramViews, after: ProgramViews) -> str:
    parts = [KEY]
    for name in after.charts.names:
        parts += _routine_changes(name, before, after)
    parts += [f"`{name}` is gone." for name in before.charts.routines if name not in after.charts.routines]
    return "\n\n".join(parts)


def _routine_changes(name: str, before: ProgramViews, after: ProgramViews) -> list[str]:
    """A heading and the marked chart and listings, or nothing if the routine is the same."""
    (old_pseudocode, old_python), (new_pseudocode, new_python) = _lines_of(name, before), _lines_of(name, after)
    pseudocode = _compare(old_pseudocode, new_pseudocode)
    python = _compare(old_python, new_python) if before.python and after.python else []
    if not any(line.change for line in pseudocode + python):
        return []
    by_line = {line.number: line.change for line in pseudocode if line.number and line.change}
    figure = chart_markup.flowchart(after.charts.chart(name), name, after.name, by_line)
    listings = _listing(pseudocode, "Pseudocode") + (_listing(python, "Python") if python else "")
    return [f"### `{name}` {'has changed' if old_pseudocode else 'is new'}", markup.beside(figure, listings)]


def _lines_of(chart: str, views: ProgramViews) -> tuple[Numbered, Numbered]:
    """The pseudocode and the Python behind a chart. That of a script has the lines outside every function and class."""
    if chart not in views.charts.names:
        return [], []
    if routine := views.charts.routines.get(chart):
        return views.pseudocode_of(routine), views.python_of(routine)
    parts = views.parts.values()
    pseudocode = _without(views.pseudocode, [views.pseudocode_of(part) for part in parts])
    if not views.python:
        return pseudocode, []
    script = views.program.target.script.name
    in_script = [part for part in parts if views.file_of(part) == script]
    return pseudocode, _without(views.python[script], [views.python_of(part) for part in in_script])


def _without(lines: list[Pieces], parts: list[Numbered]) -> Numbered:
    """Blank lines go too, since those between the parts would pile up."""
    taken = {number for part in parts for number, _ in part}
    kept = [(number, pieces) for number, pieces in enumerate(lines, 1) if number not in taken]
    return [(number, pieces) for number, pieces in kept if markup.plain_text(pieces).strip()]


def _compare(before: Numbered, after: Numbered) -> list[ComparedLine]:
    """Every line of both. A new line that takes the place of an old one is changed; any more are added."""
    matcher = SequenceMatcher(None, _texts(before), _texts(after), autojunk=False)
    lines = []
    for what, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old, new = before[old_start:old_end], after[new_start:new_end]
        if what == "equal":
            lines += [ComparedLine(number, pieces, None) for number, pieces in new]
        else:
            lines += [ComparedLine(0, pieces, LineChange.REMOVED) for _, pieces in old]
            lines += [ComparedLine(number, pieces, LineChange.CHANGED) for number, pieces in new[: len(old)]]
            lines += [ComparedLine(number, pieces, LineChange.ADDED) for number, pieces in new[len(old) :]]
    return lines


def _texts(lines: Numbered) -> list[str]:
    return [markup.plain_text(pieces) for _, pieces in lines]


def _listing(lines: list[ComparedLine], title: str) -> str:
    return markup.listing([markup.line(line.number, line.pieces, line.change) for line in lines], title)

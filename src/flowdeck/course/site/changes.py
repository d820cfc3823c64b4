"""What one program adds to the one before it, worked out from the two programs."""

from difflib import SequenceMatcher

from flowdeck.course.site import markup
from flowdeck.course.site.markup import Pieces
from flowdeck.course.site.program_views import ProgramViews

Numbered = list[tuple[int, Pieces]]


def compare(before: Numbered, after: Numbered) -> list[tuple[int, Pieces, str]]:
    """Every line of both, marked as added, changed or removed, or not at all."""
    texts = [["".join(text for _, text in pieces) for _, pieces in side] for side in (before, after)]
    lines = []
    for what, old_start, old_end, start, end in SequenceMatcher(None, texts[0], texts[1], False).get_opcodes():
        if what != "equal":
            lines += [(0, pieces, "removed") for _, pieces in before[old_start:old_end]]
        for count, (number, pieces) in enumerate(after[start:end]):
            lines.append(
                (number, pieces, "" if what == "equal" else "changed" if count < old_end - old_start else "added")
            )
    return lines


def changes(before: ProgramViews, after: ProgramViews) -> str:
    parts = []
    for name, routine in after.charts.routines.items():
        earlier = before.charts.routines.get(name)
        pseudocode = compare(before.pseudocode_of(earlier) if earlier else [], after.pseudocode_of(routine))
        python = compare(before.python_of(earlier) if earlier else [], after.python_of(routine))
        if any(mark for _, _, mark in pseudocode + python):
            marks = {number: mark for number, _, mark in pseudocode if number}
            listings = [
                markup.listing((markup.line(*line) for line in lines), title)
                for title, lines in (("Pseudocode", pseudocode), ("Python", python))
            ]
            parts.append(f"### `{name}` {'has changed' if earlier else 'is new'}")
            parts.append(
                markup.beside(markup.chart_figure(after.charts.chart(name), after.name, marks), "".join(listings))
            )
    parts += [f"`{name}` is gone." for name in before.charts.routines if name not in after.charts.routines]
    key = (
        "**+** marks an added line, **~** a changed one and **−** what it replaced. Their symbols have heavy outlines."
    )
    return "\n\n".join([key, *parts])

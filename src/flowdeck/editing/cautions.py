"""What to say about words that were just written, while there is still a form open to change them in."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Note, Undeclared
from flowdeck.algorithm.walk import walk
from flowdeck.editing.functions import variable_names
from flowdeck.editing.gestures import Gesture
from flowdeck.editing.habits import Habits
from flowdeck.editing.outline import END, TextOutline, TextSpot
from flowdeck.editing.palette import quoted, without_keyword
from flowdeck.editing.revision import Edited
from flowdeck.editing.typed_words import NAME, is_code
from flowdeck.target import checked_reading


def caution_about(edited: Edited) -> FlowdeckError | None:
    """Neither kind stops the edit: a plan may be in English, and a chart may be built in any order."""
    outline = edited.outline
    written = [outline.phrases[position] for position in edited.written if outline.phrases[position].role is not END]
    if not written:
        return None
    reading = checked_reading(outline.text, "", outline.notation, class_notation=outline.reading.class_notation)
    rows = {row for phrase in written for row in phrase.rows}
    for problem in reading.problems:
        if problem.place and problem.place.line - 1 in rows:
            if isinstance(problem, Undeclared):
                return FlowdeckError(f"`{problem.name}` has no value yet{problem.guess}")
            return problem
    statements = [node for node in walk(reading.listing.program) if isinstance(node, t.Statement)]
    steps = [node for node in statements if isinstance(node, t.EnglishStep) and node.at.line - 1 in rows]
    tests = [node for node in walk(*(phrase.line.part for phrase in written)) if isinstance(node, t.EnglishTest)]
    return Note("this is plain English. It is drawn, but a run stops when it gets here") if steps or tests else None


def as_a_message(outline: TextOutline, gesture: Gesture) -> dict[str, str]:
    """An output's answers in quotes, if they look like words to be shown as they are."""
    position = TextSpot.of(gesture.symbol).position
    chosen = outline.phrases[position : position + 1] if gesture.action == "reword" else []
    is_reworded = any(isinstance(phrase.statement, t.Display) for phrase in chosen)
    typed = gesture.answers.get("words" if is_reworded else "items", "").strip()
    words = without_keyword(typed, "display", "print", "output")
    names = set(re.findall(rf"({NAME})(?![\w(])", words))
    is_another_step = is_reworded and words == typed and is_code(typed)
    if is_another_step or '"' in words or not names or names <= set(variable_names(outline)):
        return {}
    return {"words": Habits(outline).showing(quoted(words))} if is_reworded else {"items": quoted(words)}

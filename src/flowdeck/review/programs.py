"""A student's program, for the player and for comparing. This runs in a helper."""

from collections.abc import Sequence
from typing import Any

from flowdeck.course.assignment import Assignment
from flowdeck.marking.platforms import Student
from flowdeck.marking.rows import FormResult
from flowdeck.marking.unpacking import target_of
from flowdeck.player.recorder import Recorder
from flowdeck.target import Target


def _as_checked(assignment: Assignment, student: Student, form: FormResult) -> Target:
    return target_of(student, form).read_with(class_notation=assignment.class_notation)


def recording(
    assignment: Assignment, student: Student, form: FormResult, entries: Sequence[str], seed: int
) -> dict[str, Any]:
    recorder = Recorder(_as_checked(assignment, student, form))
    return {"program": recorder.program, "run": recorder.record(entries, seed).run}


def program_text(assignment: Assignment, student: Student, form: FormResult) -> str:
    """As it was written, with its own layout."""
    target = _as_checked(assignment, student, form)
    return "\n".join(target.translated_texts.values()) or target.extract.text.strip("\n")

"""Where a part that was not found may yet be, and the questions that ask the marker about such files."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from flowdeck.course.assignment import Assignment
from flowdeck.course.part_names import PartNames, says_chart, says_pseudocode
from flowdeck.marking.owners import is_archive
from flowdeck.marking.placing import Grounds, Placement
from flowdeck.marking.rows import Form, Holds, Trouble, Unchecked, alternative_forms, required_forms
from flowdeck.marking.settlements import NO_ONE, Choice, Question, QuestionKind
from flowdeck.marking.unpacking import DRAWINGS, PICTURES, PLAIN_TEXT, SOURCE, WorkFile

EVERY = "every"
MAY_BE_A_CHART = re.compile(r"flow ?chart|https?://", re.IGNORECASE)  # typed in characters, or kept on a website


class Lead(NamedTuple):
    """A file that only a person can judge, or that may be more than it was taken for."""

    file: WorkFile | None
    parts: list[int]
    forms: list[Form]
    reason: str  # a whole clause

    def may_hold(self, part: int, form: Form) -> bool:
        return part in self.parts and form in self.forms


def unchecked_of(file: WorkFile, names: PartNames) -> Unchecked:
    """Of a file that is no program, or of the picture in one."""
    if file.is_empty:
        return Unchecked(file.shown, Trouble.NOT_READ, "it is empty", [], [], file.key)
    parts = names.every if file.part or is_archive(file.name) else names.could_hold(file.parts)
    what = "a drawing or a picture" if file.holds is Holds.PICTURE else "notes, by its name"
    reason = "it has a picture or a drawing in it" if file.is_a_program else f"it is {what}"
    trouble = Trouble.NOT_READ if file.holds is Holds.UNREAD else Trouble.NOT_SEEN
    return Unchecked(file.shown, trouble, file.reason or reason, sorted(parts), _forms_by_name(file), file.key)


def _forms_by_name(file: WorkFile) -> list[Form]:
    suffix = PurePosixPath(file.name).suffix.lower()
    if suffix in SOURCE:
        return [Form.SOURCE]
    if file.is_a_program or is_archive(file.name):
        return list(Form)
    if suffix in DRAWINGS or says_chart(file.name):
        return [Form.FLOWCHART]
    if says_pseudocode(file.name) and not re.search("(?i)chart|diagram|algorithm", file.name):
        return [Form.PSEUDOCODE]
    is_text = suffix in PLAIN_TEXT or (file.is_typed_online and not file.has_a_picture)
    return [Form.PSEUDOCODE, Form.SOURCE] if is_text else list(Form)


def leads_beside_a_chart(file: WorkFile, unchecked: Unchecked) -> list[Lead]:
    """A document that is named as a chart may have the pseudocode in it too."""
    if unchecked.forms != [Form.FLOWCHART] or file.name.lower().endswith((*PICTURES, ".fprg")):
        return []
    return [Lead(None, unchecked.parts, [Form.PSEUDOCODE], f"it may be beside the chart in {file.shown}")]


def leads_in_a_program(
    file: WorkFile, placement: Placement, texts: dict[WorkFile, str], names: PartNames
) -> list[Lead]:
    """What else a file that was checked may be. The `texts` are of all the student's programs."""
    if placement.grounds is Grounds.MARKER:
        return []
    parts = sorted(names.headed_in(texts[file]) if placement.grounds is Grounds.NAME else names.every)
    leads = [Lead(None, parts, [file.form], f"it may be in {file.shown}")]
    if file.holds is Holds.PYTHON and ".py" not in file.name.lower():
        reason = f"{file.shown} reads as Python, but may be meant as pseudocode"
        leads.append(Lead(file, [placement.part], [Form.PSEUDOCODE, Form.SOURCE], reason))
    if file.holds is Holds.PSEUDOCODE and (says_chart(file.name) or MAY_BE_A_CHART.search(texts[file])):
        reason = f"{file.shown} {_sign_of_a_chart(file, texts)}"
        leads.append(Lead(None, sorted({placement.part, *parts}), [Form.FLOWCHART], reason))
    return leads


def _sign_of_a_chart(file: WorkFile, texts: dict[WorkFile, str]) -> str:
    if file.has_a_picture:
        return "has a picture in it"
    if MAY_BE_A_CHART.search(texts[file]):
        return "mentions a chart or a link"
    twin = next((own for own in texts if own.digest == file.digest and not says_chart(own.name)), None)
    what = f"is an exact copy of {twin.shown}" if twin else "reads as pseudocode"
    return f"is named as a chart, but {what}, so the chart may be missing"


def place_question(assignment: Assignment, student: str, file: WorkFile) -> Question:
    """Only a file that can't be checked may be given to every part."""
    numbers = range(1, len(assignment.programs) + 1)
    required = {form for own in assignment.programs for form in (*required_forms(own), *alternative_forms(own))}
    forms = [form for form in Form if form in required or (file.is_a_program and form is file.form)]
    forms = [Form.SOURCE] if file.name.lower().endswith(SOURCE) else forms
    choices = [
        Choice(place_value(number, form), f"{program.heading or program.name}: {form}")
        for number, program in zip(numbers, assignment.programs, strict=True)
        for form in forms
    ]
    if not file.is_a_program:
        choices += [Choice(f"{EVERY} {form}", f"Every part: {form}") for form in forms if len(numbers) > 1]
    choices.append(Choice(NO_ONE, "No part of the work"))
    text = f"Which part is {file.shown}?"
    return Question(QuestionKind.PLACE, file.key, text, choices, student, [file.key], contents=file.digest)


def dropped_question(student: str, files: list[WorkFile]) -> Question:
    text = "Their latest download lacks work that an earlier one had. Does that still count?"
    choices = [Choice("yes", "Yes, wherever the latest has nothing"), Choice(NO_ONE, "No, it was withdrawn")]
    keys, contents = [file.key for file in files], " ".join(sorted(file.digest for file in files))
    return Question(QuestionKind.DROPPED, "dropped files", text, choices, student, keys, contents=contents)


def place_value(part: int, form: Form) -> str:
    return f"{part} {form}"


def answered_place(answer: str, names: PartNames) -> tuple[list[int], Form]:
    part, form = answer.split()
    return sorted(names.every) if part == EVERY else [int(part)], Form(form)

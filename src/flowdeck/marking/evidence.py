"""What a student's results say for or against a mark, whatever the rubric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from flowdeck.checking.examiner import VALID_CODE
from flowdeck.checking.results import Verdict
from flowdeck.checking.screens import joined_entries
from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.course.checks_file import RUNS_TO_AN_END, written_checks
from flowdeck.course.rubric import Fault
from flowdeck.marking.rows import (
    CheckOutcome,
    FormResult,
    PartResult,
    PartStatus,
    Presence,
    StudentResult,
)

MANY_FAULTS = 3  # in one program, which may then be more than slightly wrong
SMALL_SHARE = 1 / 3  # of a check's runs: the most that a slip is taken to spoil


@dataclass
class Evidence:
    """A fault, or something that a person must look at. One that several parts or forms share is one."""

    topic: str  # the same words for every student who has it, such as a check's text
    text: str  # such as "Part 2's flowchart is missing"
    fault: Fault | None = None
    needs_eyes: bool = False  # then it lowers no mark until a person confirms it
    parts: list[int] = field(default_factory=list)
    detail: str = ""  # of a topic that has many kinds: what another part must have too, to share it
    is_a_check: bool = False  # then its topic says what should have happened

    @property
    def title(self) -> str:
        return f"Fails “{self.topic}”" if self.is_a_check else self.topic

    @property
    def kind(self) -> tuple[str, str]:
        return self.topic, re.sub(r"line \d+", "", self.detail)


def evidence_in(assignment: Assignment, result: StudentResult) -> list[Evidence]:
    empty = [own for own in result.unchecked if not own.parts]
    is_all_missing = all(part.status is PartStatus.MISSING for part in result.parts)
    if is_all_missing and len(empty) == len(result.files) == len(result.unchecked):
        text = f"nothing was handed in{' but empty files' * bool(empty)}"
        return [Evidence("Nothing was handed in", text, Fault.NOTHING)]
    found: dict[tuple[str, Fault | None, bool], Evidence] = {}
    alike: set[tuple[tuple[str, str], int]] = set()
    for number, (program, part) in enumerate(zip(assignment.programs, result.parts, strict=True), 1):
        for own in _in_part(program, part):
            first = found.setdefault((own.topic, own.fault, own.needs_eyes), own)
            first.parts = sorted({*first.parts, number})
            alike.add((own.kind, number))
    for own in found.values():
        for is_alike, words in ((True, "also in"), (False, "something else in")):
            others = [number for number in own.parts[1:] if ((own.kind, number) in alike) == is_alike]
            if names := " and ".join(part_name(assignment.programs[number - 1]) for number in others):
                own.text += f" ({words} {names})"
    if any(own.needs_eyes for own in found.values()):  # an open question is then part of what is to be looked at
        return list(found.values())
    questions = " ".join(own.text for own in result.questions if not own.answer).rstrip(".")
    return [*found.values(), *[Evidence("A question to settle", questions, needs_eyes=True)] * bool(questions)]


def part_name(program: CourseProgram) -> str:
    """`Part 2`, of `Part 2: picture cards`."""
    return program.heading.partition(":")[0]


def judged_forms(part: PartResult) -> list[FormResult]:
    """Those whose checks count: a form that nobody asked for counts only if it stands in for all that were."""
    asked = [form for form in part.forms if form.is_required and form.presence is not Presence.MISSING]
    return [form for form in asked or part.forms if form.presence is Presence.PRESENT]


def is_broken(form: FormResult) -> bool:
    """It is not valid code, or it fails every check that can be tried, and before it has taken an entry."""
    if any(own.text in VALID_CODE.values() for own in form.faults):
        return True
    tried = [own for own in form.results if not own.is_skipped]
    return len(tried) > 1 and all(own.verdict is Verdict.NOT_MET and not own.entries for own in tried)


def _in_part(program: CourseProgram, part: PartResult) -> Iterator[Evidence]:
    name = part_name(program)
    if not part.forms and part.status is not PartStatus.MISSING:
        yield Evidence("A part was not checked", f"{name or 'the program'} was not checked", needs_eyes=True)
    elif not (part.forms or program.assignment.hand_in):
        yield Evidence(f"{name or 'The program'} is missing", f"{name or 'the program'} is missing", Fault.MISSING)
    judged = judged_forms(part)
    for form in part.forms:
        subject = _subject(program, [form])
        if form.presence is Presence.MISSING and form.is_required:
            yield Evidence(f"The {form.name_in(program)} is missing", f"{subject} is missing", Fault.MISSING)
        elif form.presence is Presence.NEEDS_EYES and (form.is_required or not judged):
            yield Evidence(
                f"A {form.name_in(program)} to look at", f"look at {subject}: {form.reason}", needs_eyes=True
            )
        elif form in judged:
            yield from _failures(program, form, judged)
            yield from _doubts(program, subject, form)
        for fault in form.standard_faults if form.is_required else ():
            is_unsure = fault.needs_eyes or form.presence is not Presence.PRESENT
            topic = f"The {fault.standard} is off standard"
            yield Evidence(topic, f"in {subject}, {fault.text}", Fault.OFF_STANDARD, is_unsure, detail=fault.text)
    if part.disagreement and not any(form.faults for form in judged):
        yield Evidence("Two forms of a part disagree", part.disagreement.rstrip("."), needs_eyes=True)


def _subject(program: CourseProgram, forms: list[FormResult]) -> str:
    """`Part 2's flowchart and pseudocode`."""
    name, what = part_name(program), " and ".join(form.name_in(program) for form in forms)
    return f"{name}'s {what}" if name else f"the {what}"


def _failures(program: CourseProgram, form: FormResult, judged: list[FormResult]) -> Iterator[Evidence]:
    kind = Fault.BROKEN if is_broken(form) else Fault.LOGIC
    for fault in form.faults:
        failing = [own for own in judged if any(other.text == fault.text for other in own.faults)]
        fails = f"{_subject(program, failing)} {'fail' if failing[1:] else 'fails'}"
        extent = f" on {fault.failed_runs} of {fault.run_count} runs" * (fault.run_count > 1)
        yield Evidence(fault.text, f"{fails} “{fault.text}”{extent}: {_what_happened(fault)}", kind, is_a_check=True)


def _doubts(program: CourseProgram, subject: str, form: FormResult) -> Iterator[Evidence]:
    for own in form.results:
        if own.verdict is Verdict.NOT_CHECKED and not own.is_skipped:
            is_alone = sum(other.reason == own.reason for other in form.results) == 1
            topic = f"Not checked: {own.text}" if is_alone else "The checks could not be made"
            what = f"“{own.text}” was not checked in {subject}" if is_alone else f"{subject} was not fully checked"
            yield Evidence(topic, f"{what}: {own.reason}", needs_eyes=True, detail=own.reason)
    if form.faults and not is_broken(form) and (why := _may_be_far_out(program, form)):
        text = f"judge whether {subject} is only slightly wrong, since {why}"
        yield Evidence("A program gets little right", text, Fault.BROKEN, needs_eyes=True)
    if [own.text for own in form.results] == [RUNS_TO_AN_END] and not form.faults:
        text = f"the only check on {subject} is that it runs to an end"
        yield Evidence("Its results were not checked", text, needs_eyes=True)


def _may_be_far_out(program: CourseProgram, form: FormResult) -> str:
    """Why its faults are not shown to be small slips, or nothing if they are."""
    is_mostly_untried = 2 * sum(own.is_skipped for own in form.results) > len(form.results)
    meets_none = Verdict.MET not in [own.verdict for own in form.results]
    if len(form.faults) >= MANY_FAULTS or (len(form.faults) > 1 and (is_mostly_untried or meets_none)):
        return "it gets little right"
    exempt = _may_fail_throughout(program)
    for fault in (own for own in form.faults if own.text not in exempt):
        if fault.run_count < 2:
            return "we can't tell how widely it fails"
        if fault.failed_runs / fault.run_count > SMALL_SHARE:
            return f"it goes wrong on {fault.failed_runs} of {fault.run_count} runs"
    return ""


def _may_fail_throughout(program: CourseProgram) -> set[str]:
    """The written checks that have points of their own, or are of a detail, such as the goodbye or the ace.

    A check of results is of a detail only if it needs another such check, and has under half of all their runs.
    """
    written = [own for own in written_checks(program.assignment).checks if not own.advice]
    checks = [own for own in written if program.name in (own.programs or [program.name])]
    named = {name for row in program.assignment.scale.points for name in row.checks}
    requirements = [own.requirement for own in checks]
    priced = (named - set(requirements)) | {name for name in named if requirements.count(name) == 1}
    of_results, run_count = {own.id for own in checks if own.is_about_results}, sum(len(own.runs) for own in checks)
    return {
        own.text
        for own in checks
        if priced & {own.id, own.requirement}
        or not own.is_about_results
        or (of_results.intersection(own.needs) and 2 * len(own.runs) < run_count)
    }


def _what_happened(fault: CheckOutcome) -> str:
    if not fault.entries or fault.happened.startswith("with "):
        return fault.happened
    return f"with {joined_entries(fault.entries)}, {fault.happened}"

"""What a student's results say for or against a mark, whatever the rubric."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from flowdeck.checking.deriving.checks import WORKED_EXAMPLE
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
from flowdeck.marking.settlements import Question, QuestionKind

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
        for own in (*_in_part(program, part), *_repeats(assignment, result, number)):
            first = found.setdefault((own.topic, own.fault, own.needs_eyes), own)
            first.parts = sorted({*first.parts, number})
            alike.add((own.kind, number))
    for own in found.values():
        for is_alike, words in ((True, "also in"), (False, "something else in")):
            others = [number for number in own.parts[1:] if ((own.kind, number) in alike) == is_alike]
            if names := " and ".join(part_name(assignment.programs[number - 1]) for number in others):
                own.text += f" ({words} {names})"
    questions = " ".join(own.text for own in _still_to_ask(result, list(found.values()))).rstrip(".")
    return [*found.values(), *[Evidence("A question to settle", questions, needs_eyes=True)] * bool(questions)]


def _still_to_ask(result: StudentResult, evidence: list[Evidence]) -> list[Question]:
    """An open question may be part of what is to be looked at, but not if it could move a file that was judged."""
    is_to_be_seen = any(own.needs_eyes and not own.fault for own in evidence)
    judged = {form.key for part in result.parts for form in part.forms if form.presence is Presence.PRESENT}
    return [
        own
        for own in result.questions
        if not own.answer and (not is_to_be_seen or (own.kind is QuestionKind.PLACE and own.subject in judged))
    ]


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
            yield from _doubts(program, form, judged)
        for fault in form.standard_faults if form.is_required else ():
            is_unsure = fault.needs_eyes or form.presence is not Presence.PRESENT
            topic = f"The {fault.standard} is off standard"
            yield Evidence(topic, f"in {subject}, {fault.text}", Fault.OFF_STANDARD, is_unsure, detail=fault.text)
    yield from _more_than_slips(program, judged)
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


def _doubts(program: CourseProgram, form: FormResult, judged: list[FormResult]) -> Iterator[Evidence]:
    for own in _undecided(form):
        alike = [other for other in judged if any(its.text == own.text for its in _undecided(other))]
        subject, is_alone = _subject(program, alike), sum(other.reason == own.reason for other in form.results) == 1
        topic = f"Not checked: {own.text}" if is_alone else "The checks could not be made"
        in_part = f"{subject} {'were' if alike[1:] else 'was'} not fully checked"
        what = f"“{own.text}” was not checked in {subject}" if is_alone else in_part
        yield Evidence(topic, f"{what}: {own.reason}", needs_eyes=True, detail=own.reason)
    if [own.text for own in form.results] == [RUNS_TO_AN_END] and not form.faults:
        text = f"the only check on {_subject(program, [form])} is that it runs to an end"
        yield Evidence("Its results were not checked", text, needs_eyes=True)
    elif not form.faults and not _undecided(form) and any(own.text.startswith(WORKED_EXAMPLE) for own in form.results):
        text = f"some results of {_subject(program, [form])} could be checked only on the worked examples"
        yield Evidence("Its results were checked only on the examples", text, needs_eyes=True)


def _undecided(form: FormResult) -> list[CheckOutcome]:
    return [own for own in form.results if own.verdict is Verdict.NOT_CHECKED and not own.is_skipped]


def _repeats(assignment: Assignment, result: StudentResult, number: int) -> Iterator[Evidence]:
    """Another part's program, which fails this part in a way that it doesn't fail that one."""
    program, judged = assignment.programs[number - 1], judged_forms(result.parts[number - 1])
    for other, part in zip(assignment.programs, result.parts, strict=True):
        twins = part.forms if other is not program else []
        if copies := [form for form in judged if any(_is_a_worse_copy(form, twin) for twin in twins)]:
            text = (
                f"{_subject(program, copies)} {'are' if copies[1:] else 'is'} the same program as "
                f"{part_name(other)}'s, so {part_name(program)} may be missing, or the wrong file"
            )
            yield Evidence("One program is handed in for two parts", text, Fault.MISSING, needs_eyes=True)


def _is_a_worse_copy(form: FormResult, twin: FormResult) -> bool:
    faults, its_faults = ({(fault.text, fault.expected) for fault in own.faults} for own in (form, twin))
    return form.fingerprint is not None and form.fingerprint == twin.fingerprint and not faults <= its_faults


def _more_than_slips(program: CourseProgram, judged: list[FormResult]) -> Iterator[Evidence]:
    doubted = [form for form in judged if form.faults and not is_broken(form) and _may_be_far_out(program, form)]
    if doubted:
        worst = max(doubted, key=lambda form: (_gets_little_right(form), len(form.faults)))
        why = _may_be_far_out(program, worst)
        is_shared = all(_may_be_far_out(program, form) == why for form in doubted)
        which = "it" if len(doubted) == 1 else "each" if is_shared else f"the {worst.name_in(program)}"
        subject = f"{_subject(program, doubted)} {'are' if doubted[1:] else 'is'}"
        topic = "A program gets little right" if _gets_little_right(worst) else "A fault may be more than a slip"
        text = f"judge whether {subject} only slightly wrong, since {which} {why}"
        yield Evidence(topic, text, Fault.BROKEN, needs_eyes=True)


def _gets_little_right(form: FormResult) -> bool:
    """It meets under half of its checks, and fails several on most of their runs."""
    met = sum(own.verdict is Verdict.MET for own in form.results)
    failed, tried = sum(own.failed_runs or 1 for own in form.faults), sum(own.run_count or 1 for own in form.faults)
    return len(form.faults) > 1 and 2 * met < len(form.results) and 2 * failed > tried


def _may_be_far_out(program: CourseProgram, form: FormResult) -> str:
    """Why its faults are not shown to be small slips, or nothing if they are."""
    is_mostly_untried = 2 * sum(own.is_skipped for own in form.results) > len(form.results)
    meets_none = Verdict.MET not in [own.verdict for own in form.results]
    if len(form.faults) >= MANY_FAULTS or (len(form.faults) > 1 and (is_mostly_untried or meets_none)):
        several = f"fails {len(form.faults)} checks, though one slip may explain that"
        return "gets little right" if _gets_little_right(form) else several
    exempt = _may_fail_throughout(program)
    for fault in (own for own in form.faults if own.text not in exempt):
        if fault.run_count < 2:
            return "fails a check that has too few runs to show how widely"
        if fault.failed_runs / fault.run_count > SMALL_SHARE:
            return f"goes wrong on {fault.failed_runs} of {fault.run_count} runs"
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

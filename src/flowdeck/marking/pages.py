"""A student's feedback page, and the summary of the class."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from flowdeck.checking.html_report import render
from flowdeck.checking.results import Verdict
from flowdeck.checking.screens import joined_entries
from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.course.rubric import DEFAULT_IS_USED, Fault, as_number, rounded
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.marking.grade import Grade
from flowdeck.marking.roster import Roster
from flowdeck.marking.rows import FormResult, MarkRow, PartStatus, Presence, Trouble, shown_mark

NO_PROGRAM = {PartStatus.MISSING: "No file was handed in.", PartStatus.NOT_SEEN: "No program for it could be checked."}
NO_MARK = "Parts with no logic %, since a check could not be made"
Case = tuple[MarkRow | None, str]  # whose it is, and what to say


def feedback(assignment: Assignment, grade: Grade, sections: list[str]) -> bytes:
    """For the student, so it names no other student, and shows no proposal, nor any fault that is in doubt."""
    sections = [own for place, own in enumerate(sections) if place not in grade.row.result.doubted_sections]
    values = {"result": grade.row.result, "comment": grade.comment.splitlines(), "no_program": NO_PROGRAM}
    title = f"feedback for {grade.row.who}"
    values |= {"mark": _mark_lines(assignment, grade), "off_standard": partial(_off_standard, assignment, grade)}
    values |= {"form_line": partial(_form_line, grade), "judged": _judged(grade), "unchecked": _unchecked(grade)}
    return _page("feedback", assignment, title, sections=sections, **values).encode(errors="replace")


def feedback_text(assignment: Assignment, grade: Grade) -> str:
    """For a system that can't give back a page. It has the faults, but not their charts."""
    blocks = [[f"{assignment.title}: feedback"], _mark_lines(assignment, grade), grade.comment.splitlines()]
    result = grade.row.result
    for program, part in zip(assignment.programs, result.parts, strict=True):
        lines = [program.heading or assignment.title]
        if not part.forms and part.status in NO_PROGRAM:
            lines.append(f"  {NO_PROGRAM[part.status]}")
        for form in part.forms:
            lines.append(f"  {_form_line(grade, program, form)}")
            lines += [f"    {line}" for line in (*_off_standard(assignment, grade, form), *_unmet_checks(form))]
        blocks.append(lines)
    lists = {"How your files were read": result.notes, "Files that were not checked automatically": _unchecked(grade)}
    for heading, items in lists.items():
        blocks.append([heading, *(f"  {item}" for item in items)] if items else [])
    return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks if lines)


def _judged(grade: Grade) -> str:
    """What is said of work that the checks didn't decide, once its mark is given. The lowest may need no look."""
    return "judged by your marker" * (grade.mark is not None and not grade.proposal.is_lowest)


def _unchecked(grade: Grade) -> list[str]:
    """A stray, which has no key, may not be theirs."""
    own = [file for file in grade.row.result.unchecked if file.key or file.trouble is not Trouble.NOT_SEEN]
    return [f"{file.file}: {file.reason}." for file in own]


def _off_standard(assignment: Assignment, grade: Grade, form: FormResult) -> list[str]:
    """A fault that may have been misread is told only once it may have cost something."""
    has_lost_marks = grade.mark is not None and grade.mark < assignment.scale.top
    faults = [fault for fault in form.standard_faults if has_lost_marks or not fault.needs_eyes]
    return [f"{'Possible fault' if own.needs_eyes else 'Fault'} of {own.standard}: {own.text}" for own in faults]


def _unmet_checks(form: FormResult) -> Iterator[str]:
    if form.presence is not Presence.PRESENT:
        return
    for fault in form.faults:
        found = [("Entries", joined_entries(fault.entries) if fault.entries else ""), ("Expected", fault.expected)]
        found += [("Happened", fault.happened), ("Hint", fault.hint)]
        yield f"Not met: {fault.text}"
        yield from (f"  {label}: {words}" for label, words in found if words)
    undecided = [own for own in form.results if own.verdict is Verdict.NOT_CHECKED]
    for reason in dict.fromkeys(own.reason for own in undecided):
        yield from (f"Not checked: {own.text}" for own in undecided if own.reason == reason)
        yield f"  Why: {reason}"


def _mark_lines(assignment: Assignment, grade: Grade) -> list[str]:
    """The mark, and then what the rubric says of it."""
    if grade.mark is None:
        return []
    rubric = assignment.scale
    lines = [f"Mark: {as_number(grade.mark)} out of {as_number(rubric.top)}", rubric.text_of(grade.mark)]
    if len(grade.points) == len(rubric.points) and rounded(sum(grade.points)) == grade.mark:
        earned = zip(grade.points, rubric.points, strict=True)
        lines += [f"{as_number(points)} of {as_number(row.points)}: {row.text}" for points, row in earned]
    return list(filter(None, lines))


def _form_line(grade: Grade, program: CourseProgram, form: FormResult) -> str:
    standing = _standing(form, _judged(grade) or "left to the marker")
    return f"{form.name_in(program).capitalize()}{f' ({form.file})' if form.file else ''}: {standing}"


def _standing(form: FormResult, by_hand: str) -> str:
    if form.presence is not Presence.PRESENT:
        return "missing" if form.presence is Presence.MISSING else by_hand
    verdicts = [own.verdict for own in form.results]
    met, undecided = verdicts.count(Verdict.MET), verdicts.count(Verdict.NOT_CHECKED)
    if undecided == len(verdicts):
        return f"{by_hand}, since it could not be checked automatically"
    more = f", and {undecided} more could not be made automatically" * bool(undecided)
    return f"{met} of {counted(len(verdicts) - undecided, 'check')} met{more}"


def summary(assignment: Assignment, roster: Roster, grades: list[Grade]) -> bytes:
    rows = [grade.row for grade in grades]
    lists = {"faults": _commonest_faults(assignment, grades), "for_a_person": _for_a_person(rows, roster.strays)}
    helpers = {"statuses": list(PartStatus), "counted": counted, "shown_mark": shown_mark, "as_number": as_number}
    marks = {"grades": grades, "top": assignment.scale.top, "about_scale": "" if assignment.rubric else DEFAULT_IS_USED}
    values = {"rows": rows, "layout": roster.layout} | lists | helpers | marks
    return _page("summary", assignment, "the class", sections=[], **values).encode(errors="replace")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _commonest_faults(assignment: Assignment, grades: list[Grade]) -> list[tuple[str, dict[str, Case]]]:
    """A check that several parts share is one fault, and a student counts once for it."""
    cases: dict[str, dict[str, Case]] = defaultdict(dict)  # for each fault, each student's first case
    for grade in grades:
        row = grade.row
        for program, part in zip(assignment.programs, row.result.parts, strict=True):
            for fault in () if part.is_in_doubt else part.faults:
                check = f"{fault.requirement} {fault.text}".strip()
                cases[f" did not meet: {check}"].setdefault(row.page, (row, f"{program.name}: {fault.happened}"))
        for own in grade.proposal.evidence:
            if own.fault in (Fault.MISSING, Fault.OFF_STANDARD) and not own.needs_eyes:
                cases[f": {own.topic}"].setdefault(row.page, (row, own.text))
    return sorted(cases.items(), key=lambda item: -len(item[1]))


def _for_a_person(rows: list[MarkRow], strays: list[str]) -> dict[str, list[Case]]:
    lists: dict[str, list[Case]] = {f"Files {trouble}": [] for trouble in reversed(Trouble)}
    lists |= {NO_MARK: [], "Notes on how files were read": [], "Students' comments": []}
    for row in rows:
        for file in row.result.unchecked:
            lists[f"Files {file.trouble}"].append((row, f"{file.file}: {file.reason}"))
        for part in row.result.parts:
            if part.count(Verdict.NOT_CHECKED):
                lists[NO_MARK].append((row, f"{part.file}: {part.why_not_checked}"))
        lists["Notes on how files were read"] += [(row, note) for note in row.result.notes]
        lists["Students' comments"] += [(row, comment) for comment in row.comments]
    return lists | {"Files that are no student's": [(None, stray) for stray in strays]}


def _page(template: str, assignment: Assignment, title: str, **values: Any) -> str:
    values |= {"title": f"{assignment.title}: {title}", "programs": assignment.programs}
    return render(f"marking/templates/{template}.html", **values)

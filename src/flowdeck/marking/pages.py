"""A student's feedback page, and the summary of the class."""

from collections import defaultdict
from typing import Any

from flowdeck.checking.html_report import render
from flowdeck.checking.results import Verdict
from flowdeck.course.assignment import Assignment
from flowdeck.marking.roster import Roster
from flowdeck.marking.rows import MarkRow, PartStatus, Trouble, shown_mark

NO_PROGRAM = {PartStatus.MISSING: "No file was handed in.", PartStatus.NOT_SEEN: "No program for it could be checked."}
NO_MARK = "Parts with no mark, since a check could not be made"
Case = tuple[MarkRow | None, str]  # whose it is, and what to say


def feedback(assignment: Assignment, row: MarkRow, sections: list[str]) -> bytes:
    """For the student, so it names no other student, and leaves the mark to the marker."""
    title = f"feedback for {row.who}"
    return _page("feedback", assignment, title, sections=sections, result=row.result, no_program=NO_PROGRAM)


def summary(assignment: Assignment, roster: Roster, rows: list[MarkRow]) -> bytes:
    lists = {"faults": _commonest_faults(assignment, rows), "for_a_person": _for_a_person(rows, roster.strays)}
    helpers = {"statuses": list(PartStatus), "counted": counted, "shown_mark": shown_mark}
    return _page("summary", assignment, "the class", sections=[], rows=rows, layout=roster.layout, **lists, **helpers)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _commonest_faults(assignment: Assignment, rows: list[MarkRow]) -> list[tuple[str, dict[str, Case]]]:
    """A check that several parts share is one fault, and a student counts once for it."""
    cases: dict[str, dict[str, Case]] = defaultdict(dict)  # for each check, each student's first case
    for row in rows:
        for program, part in zip(assignment.programs, row.result.parts, strict=True):
            for fault in part.faults:
                case = row, f"{program.name}: {fault.happened}"
                cases[f"{fault.requirement} {fault.text}".strip()].setdefault(row.page, case)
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


def _page(template: str, assignment: Assignment, title: str, **values: Any) -> bytes:
    values |= {"title": f"{assignment.title}: {title}", "programs": assignment.programs}
    return render(f"marking/templates/{template}.html", **values).encode(errors="replace")

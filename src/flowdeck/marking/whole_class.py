"""Marks every student, and writes the results."""

import re
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import UsageError
from flowdeck.course import catalog
from flowdeck.course.assignment import Assignment
from flowdeck.course.checks_file import derived_checks
from flowdeck.course.part_names import PartNames
from flowdeck.files import KEPT, files_in
from flowdeck.intake.uploads import safe_name, shortened
from flowdeck.marking import pages, spreadsheet, workers
from flowdeck.marking.marker import Marked, Marker
from flowdeck.marking.platforms import Student
from flowdeck.marking.roster import Roster, read_roster
from flowdeck.marking.rows import MarkRow, PartResult, PartStatus, StudentResult, Trouble, Unchecked
from flowdeck.saving import RECORD, OutputFolder

SECONDS_A_FILE, SECONDS_A_FILE_WITH_PYTHON = 30, 120
WRITTEN_TOGETHER = 0.02  # seconds
MARKS, SUMMARY, FEEDBACK = "marks.csv", "summary.html", "feedback"


class ClassResults(NamedTuple):
    rows: list[MarkRow]
    replaced: list[Path]
    left_over: list[Path]  # feedback pages of an earlier run, for students who are not in this one


def find_students(assignment: Assignment, source: Path, out: Path) -> Roster:
    if out.resolve() == source.resolve():
        raise UsageError("the results need a folder of their own", hint="Give --out another folder.")
    if catalog.current().file.is_relative_to(source.resolve()) and not catalog.current().is_built_in:
        hint = "Keep the class's work in a folder of its own, and run the command from your course's folder."
        raise UsageError(f"{catalog.current().file} is among the work to be marked, so may be a student's", hint=hint)
    return read_roster(source, out, PartNames(assignment))


def mark_class(
    assignment: Assignment, roster: Roster, out: Path, run_python: bool, on_marked: Callable[[], None]
) -> ClassResults:
    """Each page is written as it is made, so that a large class needs no more memory than a small one."""
    for program in assignment.programs:
        derived_checks(program)  # once, for every worker
    page_of = _page_names(roster.students)
    rows: dict[str, MarkRow] = {}
    seconds = SECONDS_A_FILE_WITH_PYTHON if run_python else SECONDS_A_FILE
    with OutputFolder(out, out / RECORD, assignment.name, earlier=_as_last_marked(out)) as output:
        with closing(workers.run_all(Marker(assignment, run_python), roster.students, seconds)) as outcomes:
            for student, outcome in outcomes:
                result, sections = outcome if isinstance(outcome, Marked) else _unmarked(assignment, outcome.reason)
                attempts, page = max(1, len(student.attempts)), page_of[student.id]
                row = MarkRow(student.id, student.name, student.is_late, attempts, student.comments, page, result)
                output.write({page: pages.feedback(assignment, row, sections)})
                rows[student.id] = row
                on_marked()
        in_order = [rows[student.id] for student in roster.students]
        table, summary = spreadsheet.as_csv(assignment, in_order), pages.summary(assignment, roster, in_order)
        output.write({MARKS: table, SUMMARY: summary})
    left_over = {page for page in (out / FEEDBACK).glob("*.html") if KEPT not in page.name}
    return ClassResults(in_order, output.replaced[::-1], sorted(left_over - {out / page for page in page_of.values()}))


def _as_last_marked(out: Path) -> set[str]:
    """The results that are no newer than the last run's end, when the table and the summary were written together."""
    times = {name: path.stat().st_mtime for name, path in files_in(out).items()}
    if MARKS not in times or SUMMARY not in times:
        return set()
    end = min(times[MARKS], times[SUMMARY])
    if times[SUMMARY] - end < WRITTEN_TOGETHER:  # the summary came a moment after the table
        end = times[SUMMARY]
    ours = [name for name in times if name in (MARKS, SUMMARY) or name.startswith(f"{FEEDBACK}/")]
    return {name for name in ours if times[name] <= end}


def _unmarked(assignment: Assignment, reason: str) -> Marked:
    parts = [PartResult(PartStatus.NOT_SEEN) for _ in assignment.programs]
    return Marked(StudentResult(parts, [Unchecked("the submission", Trouble.NOT_READ, reason)]), [])


def _page_names(students: list[Student]) -> dict[str, str]:
    """Each is different, even on a system that doesn't tell capitals apart."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for student in students:
        words = re.findall(r"\w+", " ".join(dict.fromkeys([student.name, student.id])))
        name = stem = safe_name(shortened("-".join(words) or "student"))
        copies = count(2)
        while name.casefold() in taken:
            name = f"{stem}-{next(copies)}"
        taken.add(name.casefold())
        names[student.id] = f"{FEEDBACK}/{name}.html"
    return names

"""Takes a download into a marking folder, marks the students whose results are out of date, and writes the pages."""

import json
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import UsageError
from flowdeck.course import catalog
from flowdeck.course.answers import require_fair_checks
from flowdeck.course.assignment import Assignment
from flowdeck.course.checks_file import derived_checks, written_checks
from flowdeck.course.part_names import PartNames
from flowdeck.course.schema import as_plain
from flowdeck.files import files_in
from flowdeck.marking import copies, pages, spreadsheet, workers
from flowdeck.marking.grade import grades_of
from flowdeck.marking.identities import Identities
from flowdeck.marking.marker import Marker
from flowdeck.marking.merging import FEEDBACK, add_download, copied, roster_of
from flowdeck.marking.platforms import Student
from flowdeck.marking.records import Record
from flowdeck.marking.roster import Roster, read_roster
from flowdeck.marking.rows import PartResult, PartStatus, StudentResult, Trouble, Unchecked
from flowdeck.marking.settlements import Settlements
from flowdeck.marking.store import PackedResult, ResultKey, Store
from flowdeck.saving import RECORD, OutputFolder

SECONDS_A_FILE, SECONDS_A_FILE_WITH_PYTHON = 30, 120
WRITTEN_TOGETHER = 0.02  # seconds
MARKS, SUMMARY = "marks.csv", "summary.html"
CHARTS_ONLY, WITH_PYTHON, CUT_SHORT = "charts only", "with Python", "cut short"  # the ways that a result is reached

# Given how many students are to be marked, it gives what to call after each.
Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]


def unreported(total: int) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


class ClassResults(NamedTuple):
    records: list[Record]
    strays: list[str]
    marked: list[str]  # the ids of those who were checked this time
    arrived: list[Student]  # as the download has them, under their ids in the folder
    replaced: list[Path]


def find_students(assignment: Assignment, source: Path, out: Path) -> Roster:
    if out.resolve() == source.resolve():
        raise UsageError("the results need a folder of their own", hint="Give --out another folder.")
    if catalog.current().file.is_relative_to(source.resolve()) and not catalog.current().is_built_in:
        hint = "Keep the class's work in a folder of its own, and run the command from your course's folder."
        raise UsageError(f"{catalog.current().file} is among the work to be marked, so may be a student's", hint=hint)
    return read_roster(source, out, PartNames(assignment))


def mark_class(
    assignment: Assignment,
    roster: Roster,
    source: Path,
    out: Path,
    run_python: bool,
    progress: Progress = unreported,
    said: Identities | None = None,
) -> ClassResults:
    """Students who are in the folder already, and not in this download, stay."""
    written_checks(assignment)  # so that a mistake is reported in the instructor's own file, and not in the copy
    for program in assignment.programs:
        derived_checks(program)
        if not assignment.is_withheld:
            require_fair_checks(program, with_hidden=True)
    earlier = _as_last_marked(out)
    store = Store.create(out)
    is_another = Path(store.fact("assignment")).name not in ("", assignment.folder.name)
    if is_another and store.has_decisions:
        raise UsageError(f"{out} has your marks for another assignment", hint="Give --out another folder.")
    place = copies.copy_assignment(assignment, out, leave_out=[source, out])
    with copied(roster, source, store.folder) as download, store.transaction():
        if is_another:
            store.forget_work()
        for name, value in (("assignment", place), ("notation", assignment.notation), ("layout", roster.layout)):
            store.set_fact(name, value)
        arrived = add_download(store, download, source, said or Identities())
    marked = _mark_outdated(store, assignment, run_python, progress, is_thorough=True)
    replaced = write_pages(store, out, earlier)
    return ClassResults(store.records(), roster_of(store).strays, marked, arrived, replaced)


def update(store: Store, run_python: bool = False, progress: Progress = unreported) -> list[str]:
    """Marks again, from the folder's copies, those whom an answer or another flowdeck affects. Gives their ids."""
    marked = _mark_outdated(store, store.assignment, run_python, progress, is_thorough=False)
    if marked:
        write_pages(store)
    return marked


@dataclass
class _Job:
    """Also tells whether a step was given up, as may not happen on a less busy machine."""

    marker: Marker

    def __call__(
        self, student: Student, failed: workers.FailedSteps, announce: workers.Announce
    ) -> tuple[PackedResult, bool]:
        return PackedResult.of(*self.marker(student, failed, announce)), bool(failed)


def _mark_outdated(
    store: Store, assignment: Assignment, run_python: bool, progress: Progress, is_thorough: bool
) -> list[str]:
    """Each result is saved as it is made, so that a large class needs no more memory than a small one."""
    settlements, known = store.settlements(), store.result_keys()
    run, seconds = (WITH_PYTHON, SECONDS_A_FILE_WITH_PYTHON) if run_python else (CHARTS_ONLY, SECONDS_A_FILE)
    students, basis = roster_of(store).students, [store.fact("assignment"), store.fact("notation"), _code_digest()]

    def is_due(student: Student) -> bool:
        key = known.get(student.id, ResultKey("", ""))
        digests = [_result_digest(student, settlements, basis, is_whole) for is_whole in (False, True)]
        return key.digest not in digests or (is_thorough and key.run != run)

    due = list(filter(is_due, students))
    if not due:
        return []
    for student in due:
        copies.require_copies(student, student.files)
    for program in assignment.programs:
        derived_checks(program)  # once, for every worker
    job = _Job(Marker(assignment, run_python, settlements))
    with progress(len(due)) as on_marked, closing(workers.run_all(job, due, seconds)) as outcomes:
        for student, outcome in outcomes:
            if isinstance(outcome, workers.GivenUp):
                outcome = PackedResult.of(_unmarked(assignment, outcome.reason), []), True
            result, is_cut_short = outcome
            digest = _result_digest(student, settlements, basis, result.is_whole)
            key = ResultKey(digest, CUT_SHORT if is_cut_short else run)
            store.save_result(student, copies.work_digest(student), key, result)
            on_marked()
    return [student.id for student in due]


def _result_digest(student: Student, settlements: Settlements, basis: list[str], is_whole: bool) -> str:
    """Stray files don't affect a student whose work is whole, so settling one needn't mark the whole class again."""
    student = replace(student, parts_in_strays=[]) if is_whole else student
    anywhere = replace(student, files=[replace(file, home=copies.contents_id(file)) for file in student.files])
    answers = sorted(settlements.answers.get(student.id, {}).items())
    return sha256(json.dumps([as_plain(anywhere), answers, basis, is_whole]).encode()).hexdigest()


@cache
def _code_digest() -> str:
    """Of all that could change a result or a page."""
    package = Path(__file__).parents[1]
    folders = [path for path in package.iterdir() if path.name not in ("bundled", "solutions", "review", "publishing")]
    paths = [*package.glob("*.py"), *(path for folder in folders for path in files_in(folder).values())]
    return copies.digest_of({path.relative_to(package).as_posix(): path.read_bytes() for path in paths})


def write_pages(store: Store, out: Path | None = None, earlier: Collection[str] = ()) -> list[Path]:
    """The table, the summary, and the feedback that is changed or lost. Gives the files that this replaced."""
    assignment, out = store.assignment, out or store.folder
    with store.transaction(writes=False):
        records, versions = store.records(), store.result_checksums()
    grades, on_pages = grades_of(assignment, records), json.loads(store.fact("on pages") or "{}")
    told = {own.student.id: [versions[own.student.id], own.mark, own.comment, list(own.points)] for own in grades}
    with OutputFolder(out, out / RECORD, assignment.name, earlier=earlier) as output:
        for grade in grades:
            student, page = grade.student.id, grade.row.page
            if told[student] != on_pages.get(student) or not output.is_ours(page):
                output.write({page: pages.feedback(assignment, grade, store.sections(student))})
        table, summary = spreadsheet.as_csv(assignment, grades), pages.summary(assignment, roster_of(store), grades)
        store.set_fact("on pages", json.dumps(told))
        output.write({MARKS: table, SUMMARY: summary})
    return output.replaced[::-1]


def _as_last_marked(out: Path) -> set[str]:
    """The results that are no newer than the last run's end, when the table and the summary were written together."""
    if (out / RECORD).exists():
        return set()
    times = {name: path.stat().st_mtime for name, path in files_in(out).items()}
    if MARKS not in times or SUMMARY not in times:
        return set()
    end = min(times[MARKS], times[SUMMARY])
    if times[SUMMARY] - end < WRITTEN_TOGETHER:  # the summary came a moment after the table
        end = times[SUMMARY]
    ours = [name for name in times if name in (MARKS, SUMMARY) or name.startswith(f"{FEEDBACK}/")]
    return {name for name in ours if times[name] <= end}


def _unmarked(assignment: Assignment, reason: str) -> StudentResult:
    parts = [PartResult(PartStatus.NOT_SEEN) for _ in assignment.programs]
    return StudentResult(parts, [Unchecked("the submission", Trouble.NOT_READ, reason)])

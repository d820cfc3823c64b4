"""An assignment's checks: those of its checks.toml, and those that are derived from its solutions."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.operations import CHANCE, OPERATIONS
from flowdeck.algorithm.walk import called_names, foreign_parts
from flowdeck.checking.deriving.checks import UnknownEntry, WorkedExample, derive, of_example
from flowdeck.checking.examiner import Checklist
from flowdeck.checking.vocabulary import Check, ChecksFile, Plays, Says, Trial, scripts_of
from flowdeck.course.assignment import ASSIGNMENT_FILE, Assignment, CourseProgram
from flowdeck.course.rubric import ALL_CHECKS
from flowdeck.course.schema import Mistake, as_plain, build, located, read_toml, require_among

CHECKS_FILE = "checks.toml"
RUNS_TO_AN_END = "It runs to an end"  # all that is derived where there are no examples, or chance


def checklist_for(program: CourseProgram, with_hidden: bool = False) -> Checklist:
    assignment = program.assignment
    covered = {check.requirement for check in written_checks(assignment).checks if with_hidden or not check.hidden}
    left = [f"{row.id} {row.text}" for row in assignment.requirements if row.id not in covered]
    if program.checks is None:
        program.checks = [*derived_checks(program), *_written_for(program)]
    return Checklist(program.full_title, [check for check in program.checks if with_hidden or not check.hidden], left)


def every_check(assignment: Assignment, with_hidden: bool) -> list[Check]:
    """The derived ones too, so that a copy of the assignment needs no solution to derive them from."""
    checks = [
        replace(own, programs=[program.name]) for program in assignment.programs for own in derived_checks(program)
    ]
    return checks + [check for check in written_checks(assignment).checks if with_hidden or not check.hidden]


def written_checks(assignment: Assignment) -> ChecksFile:
    file = assignment.folder / CHECKS_FILE
    if not file.exists():
        for other in assignment.folder.glob("[Cc]heck*.toml*"):
            raise FlowdeckError(f"{other} is not read, since the checks' file must be called {CHECKS_FILE}")
    names = tuple(program.name for program in assignment.programs)
    written = _read(file, names, tuple(row.id for row in assignment.requirements)) if file.exists() else ChecksFile()
    _check_rubric(assignment, written.checks)
    return written


def _check_rubric(assignment: Assignment, checks: list[Check]) -> None:
    names = {name for check in checks if not check.advice for name in (check.id, check.requirement)}
    known = [ALL_CHECKS, *sorted(names - {""}), *(row.id for row in assignment.requirements)]
    what = f"`{ALL_CHECKS}`, a requirement or the id of a check in {CHECKS_FILE}"
    try:
        for count, row in enumerate(assignment.scale.points, 1):
            require_among(row.checks, known, f"rubric.points[{count}].checks", what)
    except Mistake as mistake:
        raise located(mistake, assignment.folder / ASSIGNMENT_FILE) from None


def _written_for(program: CourseProgram) -> list[Check]:
    name, checks = program.name, written_checks(program.assignment).checks

    def own(trials: list[Trial]) -> list[Trial]:
        return [trial for trial in trials if name in (trial.programs or [name])]

    return [
        replace(check, runs=own(check.runs), reserve=own(check.reserve))
        for check in checks
        if name in (check.programs or [name])
    ]


def derived_checks(program: CourseProgram) -> list[Check]:
    """If the file asks for them, or has no check that runs the program for a student."""
    wanted = written_checks(program.assignment).derived
    is_run = any(not (own.hidden or own.advice or own.is_about_structure) for own in _written_for(program))
    if program.assignment.is_withheld or (is_run and wanted is not True and program.name not in (wanted or ())):
        return []
    if program.derived is None:
        program.derived = _derived(program)
    return program.derived


def _derived(program: CourseProgram) -> list[Check]:
    examples = [example for example in program.examples if not example.options]
    tree = program.target.listing.program if examples else None
    by_chance = {"rand", *(name for name, operation in OPERATIONS.items() if CHANCE in operation.traits)}  # with C++'s
    if not tree or not by_chance.isdisjoint(called_names(tree)):
        return [Check(RUNS_TO_AN_END, plays=Plays.TO_AN_END)]
    worked = [WorkedExample(example.title, example.input, example.expect) for example in examples]
    if foreign_parts(tree):
        return list(map(of_example, worked))
    source = repr((program.target.listing.text, worked, program.ranges))
    file = program.assignment.folder / "__pycache__" / f"{program.name}.checks.json"
    try:
        return _cached(file, source, lambda: derive(tree, worked, program.ranges))
    except UnknownEntry as unknown:
        key = f"programs[{program.assignment.programs.index(program) + 1}].ranges"
        problem = f"names `{unknown}`, which is no variable that the solution reads, and is in no prompt"
        raise located(Mistake(key, problem), program.assignment.folder / ASSIGNMENT_FILE) from None


def _cached(file: Path, source: str, make: Callable[[], list[Check]]) -> list[Check]:
    """Kept until what they are made from changes, or flowdeck does."""
    code = sorted(Path(__file__).parents[1].glob("*/**/*.py"))
    key = sha256(repr((source, [path.stat().st_mtime_ns for path in code])).encode(errors="replace")).hexdigest()
    with suppress(OSError, ValueError, KeyError, TypeError, Mistake):
        return list(build(list[Check], json.loads(file.read_bytes())[key]))
    checks = make()
    with suppress(OSError):
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps({key: as_plain(checks)}))
    return checks


@cache
def _read(file: Path, programs: tuple[str, ...], requirements: tuple[str, ...]) -> ChecksFile:
    def validate(read: ChecksFile) -> None:
        earlier: list[Check] = []
        require_among(
            read.derived if isinstance(read.derived, list) else [], programs, "derived", "one of the programs"
        )
        for count, check in enumerate(read.checks, 1):
            key = f"checks[{count}]"
            require_among(check.programs, programs, f"{key}.programs", "one of the programs")
            require_among(check.needs, [own.id for own in earlier], f"{key}.needs", "the id of an earlier check")
            visible = [own.id for own in earlier if check.hidden or not own.hidden]
            require_among(check.needs, visible, f"{key}.needs", "one that students have, since it is hidden")
            if requirements and check.requirement:
                require_among([check.requirement], requirements, f"{key}.requirement", "one of the requirements")
            _require_one_job(check, key)
            for name, trials in (("runs", check.runs), ("reserve", check.reserve)):
                for number, trial in enumerate(trials, 1):
                    require_among(trial.programs, programs, f"{key}.{name}[{number}].programs", "one of the programs")
                    _validate_trial(trial, check, f"{key}.{name}[{number}]")
            earlier.append(check)

    return read_toml(file, ChecksFile, validate)


def _require_one_job(check: Check, key: str) -> None:
    if [bool(check.runs), bool(check.plays), check.is_about_structure].count(True) != 1:
        raise Mistake(key, "needs just one of: `runs`, `plays`, or what to look for in its structure")
    if len({trial.means for trial in check.runs} - {None}) == 1:
        raise Mistake(f"{key}.runs", "needs two runs with different `means`, since they are judged against each other")
    if check.reserve and (check.says or not check.runs):
        raise Mistake(f"{key}.reserve", "needs `runs` beside it, and no `says`")
    for word in ("repeats", "passes"):
        if any(getattr(trial, word) for trial in check.runs):
            raise Mistake(f"{key}.runs", f"has `{word}`, which is only for a run in `reserve`")
    needed = {Says.WELCOME: 1, Says.GOODBYE: 2}.get(check.says) if check.says else None
    if needed and len(check.runs) != needed:
        raise Mistake(f"{key}.says", f"needs exactly {needed} in `runs`")


def _validate_trial(trial: Trial, check: Check, key: str) -> None:
    try:
        scripts_of(trial.enter)
        scripts_of(trial.only_if.enter if trial.only_if else "")
    except ValueError:
        raise Mistake(f"{key}.enter", "has a quote that is never closed") from None
    if trial.label is not None and trial.shows is None:
        raise Mistake(f"{key}.label", "needs `shows` beside it")
    if check.label_of(trial) is not None and isinstance(trial.shows, list) and str in map(type, trial.shows):
        raise Mistake(f"{key}.shows", "may have only numbers as its alternatives, since it has a label")
    if [] in (trial.shows, trial.never):
        raise Mistake(key, "has a list of alternatives that is empty")
    if trial.marked is not None and (not check.mark or trial.shows is None):
        raise Mistake(f"{key}.marked", "needs `shows` beside it, and `mark` in its check")

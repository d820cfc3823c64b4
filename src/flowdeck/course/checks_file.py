"""An assignment's checks: those of its checks.toml, or else ones made from its worked examples."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.operations import CHANCE, OPERATIONS
from flowdeck.algorithm.walk import called_names
from flowdeck.checking.examiner import Checklist
from flowdeck.checking.vocabulary import Check, ChecksFile, Plays, Says, Then, Trial, as_enter, scripts_of
from flowdeck.course.assignment import Assignment, CourseProgram, Example
from flowdeck.course.schema import Mistake, read_toml

CHECKS_FILE = "checks.toml"


def checklist_for(program: CourseProgram) -> Checklist:
    assignment = program.assignment
    covered = {check.requirement for check in written_checks(assignment)}
    left = [f"{row.id} {row.text}" for row in assignment.requirements if row.id not in covered]
    return Checklist(program.full_title, _written_for(program) or _made_for(program), left)


def every_check(assignment: Assignment) -> list[Check]:
    """Those that are made too, so that a copy of the assignment needs no solution to make them from."""
    checks = list(written_checks(assignment))
    for program in assignment.programs:
        if not _written_for(program):
            checks += [replace(check, programs=[program.name]) for check in _made_for(program)]
    return checks


def written_checks(assignment: Assignment) -> list[Check]:
    file = assignment.folder / CHECKS_FILE
    if not file.exists():
        for other in assignment.folder.glob("[Cc]heck*.toml*"):
            raise FlowdeckError(f"{other} is not read, since the checks' file must be called {CHECKS_FILE}")
    names = tuple(program.name for program in assignment.programs)
    return _read(file, names, tuple(row.id for row in assignment.requirements)) if file.exists() else []


def _written_for(program: CourseProgram) -> list[Check]:
    name = program.name
    return [
        _for_program(check, name) for check in written_checks(program.assignment) if name in (check.programs or [name])
    ]


def _made_for(program: CourseProgram) -> list[Check]:
    from_examples = [_from_example(example) for example in program.examples if not example.options]
    calls = called_names(program.target.listing.program) if from_examples else []
    if from_examples and not any(name in OPERATIONS and CHANCE in OPERATIONS[name].traits for name in calls):
        return from_examples
    return [Check("It runs to an end", plays=Plays.TO_AN_END)]


def _for_program(check: Check, name: str) -> Check:
    return replace(check, runs=[trial for trial in check.runs if name in (trial.programs or [name])])


def _from_example(example: Example) -> Check:
    trial = Trial(as_enter(example.input), prints=example.expect, then=Then.ENDS)
    return Check(
        f"The worked example “{example.title}”", hint="Trace your program by hand with these entries.", runs=[trial]
    )


@cache
def _read(file: Path, programs: tuple[str, ...], requirements: tuple[str, ...]) -> list[Check]:
    def validate(read: ChecksFile) -> None:
        earlier: list[str] = []
        for count, check in enumerate(read.checks, 1):
            key = f"checks[{count}]"
            _require_among(check.programs, programs, f"{key}.programs", "one of the programs")
            _require_among(check.needs, earlier, f"{key}.needs", "the id of an earlier check")
            if requirements and check.requirement:
                _require_among([check.requirement], requirements, f"{key}.requirement", "one of the requirements")
            _require_one_job(check, key)
            for number, trial in enumerate(check.runs, 1):
                _require_among(trial.programs, programs, f"{key}.runs[{number}].programs", "one of the programs")
                _validate_trial(trial, check, f"{key}.runs[{number}]")
            earlier.append(check.id)

    return read_toml(file, ChecksFile, validate).checks


def _require_among(names: list[str], known: tuple[str, ...] | list[str], key: str, what: str) -> None:
    for name in names:
        if name not in known:
            raise Mistake(key, f"names `{name}`, which is not {what}")


def _require_one_job(check: Check, key: str) -> None:
    if [bool(check.runs), bool(check.plays), check.is_about_structure].count(True) != 1:
        raise Mistake(key, "needs just one of: `runs`, `plays`, or what to look for in its classes")
    needed = {Says.WELCOME: 1, Says.GOODBYE: 2}.get(check.says) if check.says else None
    if needed and len(check.runs) != needed:
        raise Mistake(f"{key}.says", f"needs exactly {needed} in `runs`")


def _validate_trial(trial: Trial, check: Check, key: str) -> None:
    try:
        scripts_of(trial.enter)
        scripts_of(trial.only_if.enter if trial.only_if else "")
    except ValueError:
        raise Mistake(f"{key}.enter", "has a quote that is never closed") from None
    if trial.marked is not None and (not check.mark or trial.shows is None):
        raise Mistake(f"{key}.marked", "needs `shows` beside it, and `mark` in its check")

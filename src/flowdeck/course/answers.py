"""Checks a student's answer against one of the course's programs."""

import textwrap
from itertools import islice

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.examiner import examine
from flowdeck.checking.results import CheckReport, CheckResult, Verdict
from flowdeck.checking.runners import Typist
from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.course.checks_file import checklist_for
from flowdeck.course.part_names import own_part
from flowdeck.languages.language import ALL
from flowdeck.runner import child_python
from flowdeck.runner.console import Inputs, Run
from flowdeck.target import Target

MOST_ENTRIES = 60
LIMITS = child_python.Limits(seconds=2)
NOT_WHOLE = "this failed, but the lines taken may not be the whole program; give it in a file of its own"
MERGED = "the file's parts were run together, and failed; give one part alone, or take out the Part comments"
STAGES = "this part fails alone, but the whole file passes; if it is one program, take out the Part comments"
EITHER_LANGUAGE = "the text may be pseudocode or Python, and this depends on which; save it as .pseudo or as .py"


def as_an_answer(target: Target, assignment: Assignment) -> Target:
    """As the checks read it. One that is read so already is kept, and with it all that has been worked out."""
    options = target.options._replace(
        stops_at_undefined=True, is_solution=assignment.is_solution, class_notation=assignment.class_notation
    )
    return target if options == target.options else target.read_with(**options._asdict())


def check_answer(
    target: Target, program: CourseProgram, run_python: bool = False, with_hidden: bool = False
) -> CheckReport:
    """Whatever is wrong with the answer's file is in the report."""
    as_checked = own_part(as_an_answer(target, program.assignment), program)
    checklist = checklist_for(program, with_hidden)
    report = examine(as_checked, checklist, PythonRunner if run_python else None)
    if (extract := as_checked.found_extract) is None:
        return report
    if (program.may_be_handed_in_as_source or not program.assignment.class_notation()) and (
        python := _as_python(as_checked)
    ):
        report = _agreed(report, examine(python, checklist))
    failed = [own for own in report.results if own.verdict is Verdict.NOT_MET]
    if failed and extract.is_merged:  # what is met may be another part's doing, too
        return _unsettled(report, report.results, MERGED)
    if failed and extract.is_commented_part:
        if examine(as_checked.read_with(part=ALL), checklist).verdict is Verdict.MET:
            return _unsettled(report, failed, STAGES)
    return report if extract.is_sure else _unsettled(report, failed, NOT_WHOLE)


def require_fair_checks(program: CourseProgram, with_hidden: bool = False) -> None:
    """A check that the solution fails would fail a student who is right."""
    for result in check_answer(program.target, program, with_hidden=with_hidden).results:
        if result.verdict is Verdict.NOT_MET:
            hint = f"`flowdeck verify {program.full_name}` has the details."
            raise FlowdeckError(f"the solution to {program.full_name} fails the check “{result.text}”", hint=hint)


def _as_python(target: Target) -> Target | None:
    """The other reading of a text that is both pseudocode and Python, if nothing says which."""
    from flowdeck.languages.finding.pasted_python import may_be_python

    is_settled = target.options.notation or target.options.strict or target.path.suffix.lower() == ".pseudo"
    if is_settled or target.extract.printed_chart:
        return None
    if target.extract.is_python or not may_be_python(target.extract.text):
        return None
    python = target.read_with()
    python.extract = target.extract._replace(text=textwrap.dedent(target.extract.text), is_python=True)
    return python


def _agreed(as_pseudocode: CheckReport, as_python: CheckReport) -> CheckReport:
    """A reading in which nothing can be run is no rival to one in which something can."""
    if not as_pseudocode.arrows_taken:
        return as_python if as_python.arrows_taken else as_pseudocode
    if not as_python.arrows_taken:
        failed = [own for own in as_pseudocode.results if own.verdict is Verdict.NOT_MET]
        return _unsettled(as_pseudocode, failed, EITHER_LANGUAGE)
    pairs = zip(as_pseudocode.results, as_python.results, strict=True)
    return _unsettled(as_pseudocode, [one for one, other in pairs if one.verdict is not other.verdict], EITHER_LANGUAGE)


def _unsettled(report: CheckReport, doubted: list[CheckResult], reason: str) -> CheckReport:
    """Those verdicts may come from how we read the file."""
    results = [
        own._replace(verdict=Verdict.NOT_CHECKED, reason=reason, hint="")
        if own in doubted and own.verdict is not Verdict.NOT_CHECKED
        else own
        for own in report.results
    ]
    return report._replace(results=results)


class PythonRunner:
    """Runs the student's own Python in a child process, afresh for each run."""

    def __init__(self, target: Target) -> None:
        self.script, self.files = target.script, target.files

    def carry_out(self, inputs: Inputs) -> Run:
        with self.files.on_disk() as folder:
            return child_python.run(folder / self.script, inputs, LIMITS)

    def run(self, typist: Typist, seed: int, max_steps: int, has_names: bool = False) -> Run:
        entries = tuple(islice(iter(lambda: typist(0), None), MOST_ENTRIES))
        run = self.carry_out(Inputs(entries, seed=seed))
        if run.hit_limit and not run.typed:  # it may not have lived to say what it had read
            return run._replace(output="", typed=[(0, entry) for entry in entries])
        return run

"""Checks a student's answer against one of the course's programs."""

from itertools import islice

from flowdeck.checking.examiner import examine
from flowdeck.checking.results import CheckReport, Verdict
from flowdeck.checking.runners import Typist
from flowdeck.course.assignment import CourseProgram
from flowdeck.course.checks_file import checklist_for
from flowdeck.course.part_names import own_part
from flowdeck.runner import child_python
from flowdeck.runner.console import Inputs, Run
from flowdeck.target import Target

MOST_ENTRIES = 60
LIMITS = child_python.Limits(seconds=2)


def check_answer(
    target: Target, program: CourseProgram, run_python: bool = False, with_hidden: bool = False
) -> CheckReport:
    """Whatever is wrong with the answer's file is in the report."""
    as_checked = own_part(target, program).read_with(
        stops_at_undefined=True,
        is_solution=program.assignment.is_solution,
        class_notation=program.assignment.class_notation,
    )
    report = examine(as_checked, checklist_for(program, with_hidden), PythonRunner if run_python else None)
    return report if as_checked.is_surely_whole else _without_blame(report)


def _without_blame(report: CheckReport) -> CheckReport:
    """The fault may lie in which lines we took."""
    reason = "this failed, but the lines taken may not be the whole program; give it in a file of its own"
    results = [
        own._replace(verdict=Verdict.NOT_CHECKED, reason=reason, hint="") if own.verdict is Verdict.NOT_MET else own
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

    def run(self, typist: Typist, seed: int, max_steps: int) -> Run:
        entries = tuple(islice(iter(lambda: typist(0), None), MOST_ENTRIES))
        run = self.carry_out(Inputs(entries, seed=seed))
        if run.hit_limit and not run.typed:  # it may not have lived to say what it had read
            return run._replace(output="", typed=[(0, entry) for entry in entries])
        return run

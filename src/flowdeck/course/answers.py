"""Checks a student's answer against one of the course's programs."""

import re

from flowdeck.algorithm.errors import Place
from flowdeck.checking.examiner import examine
from flowdeck.checking.partner import LONGEST_SCREEN, Exchange, Outcome, Typist
from flowdeck.checking.results import CheckReport
from flowdeck.course.catalog import CourseProgram
from flowdeck.course.checks_file import paper_for
from flowdeck.runner import child_python
from flowdeck.runner.console import Run, Transcript
from flowdeck.target import Target

MOST_ENTRIES = 60
LIMITS = child_python.Limits(seconds=2)


def check_answer(target: Target, program: CourseProgram, run_python: bool = False) -> CheckReport:
    """Whatever is wrong with the answer's file is in the report."""
    as_checked = target.read_with(stops_at_undefined=True, is_solution=program.assignment.is_solution)
    return examine(as_checked, paper_for(program), PythonPartner if run_python else None)


class PythonPartner:
    """Runs the student's own Python in a child process, afresh for each conversation."""

    def __init__(self, target: Target) -> None:
        self.script, self.files = target.script, target.files

    def carry_out(self, run: Run) -> Transcript:
        with self.files.on_disk() as folder:
            return child_python.run(folder / self.script, run, LIMITS)

    def converse(self, typist: Typist, seed: int, max_steps: int) -> Exchange:
        entries: list[str] = []
        while len(entries) < MOST_ENTRIES and (entry := typist(0)) is not None:
            entries.append(entry)
        run = self.carry_out(Run(tuple(entries), seed=seed))
        cuts = [0, *(position for position, _ in run.typed), len(run.output)]
        screens = tuple(run.output[start:end][:LONGEST_SCREEN] for start, end in zip(cuts, cuts[1:], strict=False))
        typed = tuple(entry for _, entry in run.typed)
        if not run.error:
            return Exchange(typed, screens, Outcome.WAITING if run.is_waiting else Outcome.ENDED)
        if run.hit_limit:  # then it may not have lived to say what it had read
            typed, screens = (typed, screens) if typed else (tuple(entries), ("",) * (len(entries) + 1))
            return Exchange(typed, screens, Outcome.STOPPED, run.error)
        located = re.match(r"(.+?):(\d+): (.*)", run.error, re.DOTALL)
        at = Place(located[1], int(located[2])) if located else None
        return Exchange(typed, screens, Outcome.FAILED, located[3] if located else run.error, at)

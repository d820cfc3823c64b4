"""Says how good a program's checks are, by making small faults in its solution and listing those that would pass."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.examiner import RunJudge
from flowdeck.checking.faults import PlantedFault, faults_in_turn, runnable
from flowdeck.checking.results import Verdict
from flowdeck.checking.runners import ChartRunner
from flowdeck.checking.vocabulary import Check
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.console import Inputs, Run
from flowdeck.runner.coverage import Coverage
from flowdeck.runner.guessing import Guesser
from flowdeck.runner.runs import of_runnable
from flowdeck.target import Target

MOST_FAULTS, MOST_CASES, STEPS = 30, 150, 20_000


class Strength(NamedTuple):
    caught: int
    missed: list[str]  # in words

    @property
    def summary(self) -> str:
        return f"the checks catch {self.caught} of {self.caught + len(self.missed)} small faults"


def strength(target: Target, checks: list[Check], cases: Sequence[Inputs]) -> Strength:
    """A fault that changes no run that we can find is not counted, since it may be no fault at all."""
    charts, program = target.laid_out_charts, target.listing.program
    known = [of_runnable(charts, inputs, Coverage(), STEPS) for inputs in cases[:MOST_CASES]]
    guesser = Guesser(charts, program, Inputs(), [run for run in known if run.is_finished])
    list(guesser.trials())
    runs = sorted(guesser.kept, key=lambda run: len(run.typed))
    steps = min(STEPS, max([1000, *(10 * run.coverage.steps for run in runs)]))
    caught, missed = 0, []
    for fault, faulty in islice(_faulty(target), MOST_FAULTS):
        judge = RunJudge(ChartRunner(faulty, program), program, checks, not target.language.is_translated, steps)
        verdicts = (judge.finding(check).verdict for check in checks if check.runs and not check.advice)
        if any(verdict is not Verdict.MET for verdict in verdicts):
            caught += 1
        elif run := next((run for run in runs if _exposes(run, fault, faulty)), None):
            at = target.listing.origins.get(fault.spot.line)
            change = f"`{fault.words}` for `{fault.spot.words}` on line {at.line if at else fault.spot.line}"
            missed.append(f"{change} would pass; it shows with {', '.join(run.entries) or 'no entries'}")
    return Strength(caught, missed)


def _faulty(target: Target) -> Iterator[tuple[PlantedFault, ChartProgram]]:
    for fault in faults_in_turn(target.charts, target.charts.names):
        with suppress(FlowdeckError):  # it makes no sense even before it is run
            yield fault, runnable(target.charts.relabelled({fault.spot: fault.words}))


def _exposes(run: Run, fault: PlantedFault, faulty: ChartProgram) -> bool:
    return (
        fault.spot.line in run.coverage.lines
        and of_runnable(faulty, run.inputs, max_steps=10 * run.coverage.steps).text != run.text
    )

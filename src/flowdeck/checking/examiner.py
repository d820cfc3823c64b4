"""Puts an assignment's checks to one answer."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from flowdeck.algorithm import remedies
from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, InvalidCode, Problems, in_line_order
from flowdeck.checking.coverage import arrows_not_taken
from flowdeck.checking.games import Player
from flowdeck.checking.greetings import judge_greeting
from flowdeck.checking.numbers import NumberJudge
from flowdeck.checking.reserves import with_reserves
from flowdeck.checking.results import CheckReport, CheckResult, Finding, Verdict, unknown
from flowdeck.checking.runners import ChartRunner, Runner
from flowdeck.checking.screens import joined_entries
from flowdeck.checking.session import Session
from flowdeck.checking.structure import judge_structure
from flowdeck.checking.trials import TrialJudge
from flowdeck.checking.vocabulary import Check, Plays
from flowdeck.flowchart.chart import chart_by_source
from flowdeck.languages.registry import CPP, PSEUDOCODE, PYTHON
from flowdeck.target import Target

MOST_CHARTS, MOST_STEPS = 60, 1_000_000
READERS = {PYTHON: "Python", CPP: "a C++ compiler"}
VALID_CODE = {
    PYTHON: "Python can read it",
    CPP: "A C++ compiler can read it",
}  # checks that are listed only if they fail


class Checklist(NamedTuple):
    """What an answer is checked against."""

    title: str
    checks: list[Check]
    left_to_marker: list[str]


def examine(target: Target, checklist: Checklist, run_python: Callable[[Target], Runner] | None = None) -> CheckReport:
    """`run_python` gives a runner for Python that can't be translated. Without it, that is not checked."""
    target = target if target.options.stops_at_undefined else target.read_with(stops_at_undefined=True)
    report = _report(target, checklist, run_python)
    if target.is_drawn:
        from flowdeck.checking.standards import standards_of  # a browser fetches this only for a drawing

        with suppress(FlowdeckError):  # the report says so
            standards = standards_of(target)
            told = {f"line {fault.line}: {fault.message}" for fault in standards.faults}
            told |= {*standards.sentences, *standards.notes}
            return report._replace(standards=standards, warnings=[own for own in report.warnings if own not in told])
    return report


def _report(target: Target, checklist: Checklist, run_python: Callable[[Target], Runner] | None) -> CheckReport:
    try:
        if invalid_code := [problem for problem in target.problems if isinstance(problem, InvalidCode)]:
            raise invalid_code[0]
        return _Examination(target, checklist, run_python).report()
    except InvalidCode as error:
        where = f"line {error.place.line}: " if error.place else ""
        language = CPP if target.language is CPP else PYTHON
        invalid = CheckResult(
            "", VALID_CODE[language], Verdict.NOT_MET, f"valid {language.title}", where + error.message
        )
        skipped = _all_unknown(checklist, f"{READERS[language]} can't read the file")
        results = [invalid, *(result._replace(is_skipped=True) for result in skipped)]
    except FlowdeckError as error:
        results = _all_unknown(checklist, _reason_for(error))
    except RecursionError:
        results = _all_unknown(checklist, "it is nested too deeply to read")
    return CheckReport(str(target.path), checklist.title, results, checklist.left_to_marker)


def _all_unknown(checklist: Checklist, reason: str) -> list[CheckResult]:
    return [
        CheckResult(check.requirement, check.text, *unknown(reason)) for check in checklist.checks if not check.advice
    ]


def _reason_for(error: FlowdeckError) -> str:
    more = len(error.errors) - 1 if isinstance(error, Problems) else 0
    return _with_line(error) + (f" (and {more} more like it)" if more else "")


def _with_line(error: FlowdeckError) -> str:
    return f"line {error.place.line}: {error.message}" if error.place else error.message


def _as_advice(result: CheckResult) -> str:
    return f"{result.text}: with {joined_entries(result.entries)}, {result.happened}. {result.hint}".strip()


class RunJudge:
    """Judges the checks that run a program."""

    def __init__(
        self, runner: Runner, program: t.Program, checks: list[Check], is_pseudocode: bool, most_steps: int = MOST_STEPS
    ) -> None:
        self.session = Session(runner, program, checks, most_steps)
        self.numbers = NumberJudge(self.session)
        self.is_pseudocode = is_pseudocode

    def finding(self, check: Check) -> Finding:
        if check.says:
            return judge_greeting(self.session, check)
        if check.plays:
            player = Player(self.session, self.is_pseudocode)
            return player.to_an_end() if check.plays is Plays.TO_AN_END else player.through_bad_entries()
        return TrialJudge(self.session, self.numbers, check, self.is_pseudocode).judge()


class _Examination:
    def __init__(self, target: Target, checklist: Checklist, run_python: Callable[[Target], Runner] | None) -> None:
        self.target = target
        self.program: t.Program = target.draft.program
        self.checklist = checklist = checklist._replace(checks=with_reserves(checklist.checks, self.program))
        self.verdicts: dict[str, CheckResult] = {}  # by each check's id
        self.why_not_run = ""
        self.runner = self._find_runner(run_python)
        self.judge = self.runner and RunJudge(
            self.runner, self.program, checklist.checks, not target.language.is_translated
        )

    def _find_runner(self, run_python: Callable[[Target], Runner] | None) -> Runner | None:
        try:
            return ChartRunner(self.target.laid_out_charts, self.program)
        except FlowdeckError as error:
            if self.target.is_pasted_python:
                advice = ". Save the code as a .py file, to have it checked as real Python"
            elif run_python and self.target.language is PYTHON:
                return run_python(self.target)
            else:
                advice = f". {remedies.CHECK_AS_PYTHON()}" if self.target.language is PYTHON else ""
            self.why_not_run = _reason_for(error) + advice
            return None

    def report(self) -> CheckReport:
        results = [self._result(check) for check in self.checklist.checks if not check.advice]
        advice = [self._result(check) for check in self.checklist.checks if check.advice]
        target, charts = self.target, self.target.charts
        warnings = list(map(_with_line, in_line_order([*target.warnings, *target.problems, *target.advice])))
        warnings += [_as_advice(result) for result in advice if result.verdict is Verdict.NOT_MET]
        drawn = list(map(charts.chart, charts.names[:MOST_CHARTS]))
        if target.language.is_translated:
            drawn = [chart_by_source(chart, target.draft.origins) for chart in drawn]
        report = CheckReport(
            str(target.path), self.checklist.title, results, self.checklist.left_to_marker, warnings, drawn
        )._replace(
            program=self.program,
            all_charts=charts,
            reading=target.reading if target.language is PSEUDOCODE else None,
            runs=self.judge.session.usual_runs if self.judge else {},
        )
        if not isinstance(self.runner, ChartRunner):
            return report
        taken = self.runner.arrows_taken
        return report._replace(arrows_taken=frozenset(taken), arrows_not_taken=arrows_not_taken(target, taken))

    def _result(self, check: Check) -> CheckResult:
        is_assumed = self.target.language is PSEUDOCODE and not self.target.reading.blocks_are_clear
        finding = unknown(self.why_not_run) if is_assumed else self._finding(check)
        if doubt := self._doubt_about(finding.verdict):
            finding = unknown(doubt)
        hint = check.hint if finding.verdict is Verdict.NOT_MET else ""
        needed = self._unmet_need(check)
        is_skipped = bool(needed and (needed.verdict is Verdict.NOT_MET or needed.is_skipped))
        is_skipped &= finding.verdict is Verdict.NOT_CHECKED
        result = self.verdicts[check.id] = CheckResult(check.requirement, check.text, *finding, hint, is_skipped)
        return result

    def _doubt_about(self, verdict: Verdict) -> str:
        """Why it may come from how we read a text, and not from what its author meant."""
        if verdict is Verdict.NOT_CHECKED or self.target.language is not PSEUDOCODE or not self.target.found_extract:
            return ""
        reading = self.target.reading
        if not (reading.has_every_step and self.target.extract.has_every_step):
            return "a line that reads like a step is outside the program; move it in, or make it a comment"
        if verdict is Verdict.NOT_MET and reading.listing.marks:
            return f"this failed, but line {min(reading.listing.marks)} may be misread; see its mark on the chart"
        return ""

    def _unmet_need(self, check: Check) -> CheckResult | None:
        needs = filter(None, map(self.verdicts.get, check.needs))
        return next((needed for needed in needs if needed.verdict is not Verdict.MET), None)

    def _finding(self, check: Check) -> Finding:
        if check.is_about_structure:
            return judge_structure(self.target, check)
        if not self.judge:
            return unknown(self.why_not_run)
        if needed := self._unmet_need(check):
            return unknown(needed.reason or f"first this must be met: {needed.text}")
        return self.judge.finding(check)

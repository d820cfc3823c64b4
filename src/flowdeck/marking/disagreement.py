"""Whether two forms of one part, such as its flowchart and its pseudocode, are the same algorithm."""

from collections.abc import Iterable
from itertools import chain, combinations

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import walk
from flowdeck.checking.results import CheckReport, Verdict
from flowdeck.checking.screens import in_words, numbers_in
from flowdeck.checking.vocabulary import Check, scripts_of
from flowdeck.marking.rows import Form
from flowdeck.runner.console import Run

MOST_ENTRIES = 12


def disagreement(reports: dict[Form, CheckReport], checks: Iterable[Check]) -> str:
    """A clause that says how they differ, or nothing. Their wording is free to differ."""
    pairs, asked = list(combinations(reports.items(), 2)), _asked_for(checks)
    in_checks = (_in_checks(*one, *other) for one, other in pairs)
    in_runs = (_in_runs(*one, *other, asked) for one, other in pairs)
    return next(filter(None, chain(in_checks, in_runs)), "")


def _asked_for(checks: Iterable[Check]) -> set[tuple[str, ...]]:
    """The entries that every answer must take: not those of advice, nor any that it may refuse or take otherwise."""
    trials = [trial for check in checks if not check.advice for trial in check.runs]
    scripts = [scripts_of(own.enter) for own in trials if not (own.only_if or own.may_refuse or own.doubtful)]
    return {tuple(chain(*script)) for script, *alternatives in scripts if not alternatives}


def _in_checks(form: Form, report: CheckReport, other_form: Form, other: CheckReport) -> str:
    verdicts = {result.text: result.verdict for result in other.results}
    for result in report.results:
        if {result.verdict, verdicts.get(result.text)} == {Verdict.MET, Verdict.NOT_MET}:
            right, wrong = (form, other_form) if result.verdict is Verdict.MET else (other_form, form)
            return f"the {right} meets “{result.text}”, and the {wrong} does not"
    return ""


def _in_runs(form: Form, report: CheckReport, other_form: Form, other: CheckReport, asked: set[tuple[str, ...]]) -> str:
    fixed = _fixed_numbers(report) | _fixed_numbers(other)
    for entries in sorted(asked & report.runs.keys() & other.runs.keys(), key=lambda entries: (len(entries), entries)):
        run, rival = report.runs[entries], other.runs[entries]
        if run.text != rival.text and not (run.hit_limit or rival.hit_limit) and _differ(run, rival, fixed):
            typed = " ".join(entry or "(nothing)" for entry in entries[:MOST_ENTRIES]) or "no entries"
            one, another = (in_words(own).removeprefix("it ") for own in (run, rival))
            return f"with {typed}, the {form} {one}, but the {other_form} {another}"
    return ""


def _fixed_numbers(report: CheckReport) -> set[float]:
    """Those in its messages, as in `from 1 to 11`."""
    literals = [node.value for node in walk(report.program) if isinstance(node, t.Literal)] if report.program else []
    return {number for text in literals if isinstance(text, str) for number in numbers_in(text)}


def _differ(run: Run, rival: Run, fixed: set[float]) -> bool:
    """One may show more numbers than the other, such as the entries again."""
    if (len(run.typed), run.is_waiting, bool(run.failure)) != (len(rival.typed), rival.is_waiting, bool(rival.failure)):
        return True
    if run.coverage.draws or rival.coverage.draws:
        return False
    one, other = (set(numbers_in(own.last_screen)) - fixed for own in (run, rival))
    return not (one <= other or other <= one)

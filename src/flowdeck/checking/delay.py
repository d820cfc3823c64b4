"""Allows for an answer that keeps each round's results, and lists them all at the end."""

from itertools import starmap

from flowdeck.checking.results import Finding, Verdict, unknown
from flowdeck.checking.screens import NUMBER, REFUSAL, numbers_in, shape_of
from flowdeck.checking.session import Case, Session
from flowdeck.checking.vocabulary import Then, Trial, scripts_of
from flowdeck.checking.words import WORD
from flowdeck.runner.console import Run

REASON = "it shows no result after each entry, but has a list at the end, which may be allowed"


def allowing_for_delay(
    session: Session, cases: list[Case], findings: list[tuple[Trial, Finding]]
) -> list[tuple[Trial, Finding]]:
    """The findings, but with a doubt for each failure to show something that may yet come."""
    waiting = [run for trial, run in cases if run.is_waiting and _wants_a_result(trial)]
    if any(starmap(_may_be_only_late, findings)) and _tell_nothing(waiting) and (listing := _longest_listing(session)):
        return [(trial, unknown(REASON, listing) if _may_be_only_late(trial, own) else own) for trial, own in findings]
    return findings


def _wants_a_result(trial: Trial) -> bool:
    return trial.shows is not None or bool(trial.rows or (trial.means and not REFUSAL.search(trial.means)))


def _may_be_only_late(trial: Trial, finding: Finding) -> bool:
    """A result that is missing while the program still asks, or a message that may be lost in the list."""
    if finding.verdict is not Verdict.NOT_MET or not finding.run:
        return False
    return trial.means == "" or (_wants_a_result(trial) and bool(finding.run.is_waiting or trial.means))


def _tell_nothing(runs: list[Run]) -> bool:
    """Whether they all end in the same words, with no number but those of a prompt, an echo or a count."""
    for run in runs:
        stock = {*numbers_in(" ".join([run.screens[0], *run.entries])), *range(len(run.entries) + 2)}
        if not stock.issuperset(numbers_in(run.last_screen)):
            return False
    return len({shape_of(run.last_screen) for run in runs}) == 1


def _longest_listing(session: Session) -> Run | None:
    """If what it prints at the end comes in several lengths, as a list does."""
    trials = [trial for check in session.checks for trial in check.runs if trial.then is Then.ENDS and not trial.passes]
    runs = [session.run(scripts_of(trial.enter)[0], trial.then) for trial in trials]
    by_length = {len(WORD.findall(NUMBER.sub(" n ", run.last_screen))): run for run in runs if run.is_finished}
    return by_length[max(by_length)] if len(by_length) > 2 else None

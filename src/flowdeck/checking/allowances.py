"""Ways in which a run can look wrong and yet be right, or be wrong only in what another check is for."""

import re

from flowdeck.checking.questions import NUMBER_WORDS
from flowdeck.checking.screens import REFUSAL, Sought, has, last_lines, lines_of, numbers_in, prompt_of, shape_of
from flowdeck.checking.session import Session
from flowdeck.checking.vocabulary import Check, Then, Trial
from flowdeck.checking.words import WORD
from flowdeck.runner.console import Failure, Run

NONE = re.compile(r"\b(no|none|zero|nothing)\b", re.IGNORECASE)
# Not `Invalid entries: 3`, which is a result.
ERROR = re.compile(r"\b(invalid|error|can ?not|can['’]t)\b(?![\w ]*[:=] *-?\d)", re.IGNORECASE)
ORDINALS = {1: ("first", "once"), 2: ("second", "twice")}
EVERY: list[Sought] = ["all", "both", "every", "everyone", "everybody"]


def says_none(session: Session, trial: Trial, run: Run) -> bool:
    """For 0, as in `There are no vowels`."""
    said = _said(session, run) if trial.shows == 0 else ""
    return bool(NONE.search(said)) and not (numbers_in(said) or REFUSAL.search(said))


def may_be_in_words(session: Session, check: Check, trial: Trial, run: Run) -> bool:
    """A count may be: `two dimes`, `on your first try`, `Everyone passed` for 3, or nothing at all for 0."""
    if trial.shows == 0 and check.label_of(trial) is None:
        return not (run.failure or run.unread or says_none(session, trial, run) or numbers_in(_said(session, run)))
    if not isinstance(trial.shows, int) or trial.shows <= 0 or not run.is_finished:
        return False
    words: list[Sought] = [*NUMBER_WORDS[trial.shows :][:1], *ORDINALS.get(trial.shows, ())]
    special = session.messages(run) if trial.shows <= len(run.typed) else []
    lines = [line for line in last_lines(run) if not (numbers_in(line) or REFUSAL.search(line))]
    return any(has(line, words) or (line in special and has(line, EVERY)) for line in lines)


def is_in_an_error(lines: list[str]) -> bool:
    """As the 0 of `Cannot divide by 0` is."""
    return bool(lines) and all(map(ERROR.search, lines))


def _said(session: Session, run: Run) -> str:
    """After the last entry, apart from its prompts."""
    prompts = {*session.stock_lines(run), *lines_of(run.screens[0])}
    return " ".join(line for line in last_lines(run) if line not in prompts)


def breaks_down_later(session: Session, check: Check, trial: Trial, run: Run) -> bool:
    """After this result, and before one that another check looks for. One slip is one fault."""
    if run.failure is not Failure.ERROR or trial.shows is None or not session.lines_showing(run, trial.shows):
        return False
    others = [own for other in session.checks if other is not check and not other.advice for own in other.runs]
    wanted = [own.shows for own in others if own.enter == trial.enter and own.shows is not None]
    return not all(has(run.last_screen, own) for own in wanted)


def starts_again(session: Session, run: Run) -> bool:
    """With its first question, in an assignment that has no loop to end."""
    if not run.is_waiting or not session.goes_round or any(check.is_about_going_on for check in session.checks):
        return False
    *asked, last = (shape_of(prompt_of(screen)) for screen in run.screens)
    return asked[:1] == [last] and len(set(asked)) == len(asked)


def may_be_a_tally(session: Session, trial: Trial, run: Run) -> bool:
    """Where results are bare numbers, a closing count of the rounds looks like one."""
    is_told_to_end = trial.refused and trial.then is Then.ENDS and run.is_finished and not run.unread
    return is_told_to_end and session.goes_round and not WORD.search(" ".join(session.usual_results))


def showed_it_early(sought: Sought | list[Sought], run: Run) -> bool:
    """As a running total does, where the last entry only ends the program."""
    if run.unread or not run.is_finished or len(run.entries) < 2:
        return False
    if any(numbers_in(line) or has(line, sought) for line in last_lines(run)):
        return False
    earlier = set(lines_of(run.screens[-2])) - set(lines_of(run.screens[0]))
    return any(has(line, sought) for line in earlier)

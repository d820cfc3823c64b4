"""A welcome is what comes before the first entry and not before later rounds. A goodbye is the reverse."""

import re

from flowdeck.checking.one_run import cannot_go_on
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown
from flowdeck.checking.screens import lines_of, quoted, shape_of
from flowdeck.checking.session import Session
from flowdeck.checking.vocabulary import Check, Says, scripts_of
from flowdeck.runner.console import Run

WELCOMING = re.compile(r"\b(welcome|hello|hi|hey|howdy|greetings)\b", re.IGNORECASE)
PARTING = re.compile(r"\b(good-? ?bye|bye|farewell|see you)\b", re.IGNORECASE)
ASKING = re.compile(r"[:?>]$|\b(enter|input|type|what|which|first|number|value)\b", re.IGNORECASE)


def judge_greeting(session: Session, check: Check) -> Finding:
    """The check's first run is a round or two. For a goodbye, its second is the same and then the way to end."""
    runs = [session.run(scripts_of(trial.enter)[0]) for trial in check.runs]
    for run in runs:
        if finding := cannot_go_on(run, f"it says its {check.says}"):
            return finding
    if check.says is Says.WELCOME:
        return _welcome(runs[0], len(session.style.lead_in))
    return _goodbye(runs[0], runs[1])


def _worded(*screens: str) -> list[str]:
    return [line for line in lines_of(*screens) if any(character.isalpha() for character in line)]


def _welcome(one_round: Run, lead_in: int) -> Finding:
    opening, later = _worded(*one_round.screens[: lead_in + 1]), _worded(*one_round.screens[lead_in + 1 :])
    later_shapes = set(map(shape_of, later))
    only_once = [line for line in opening if shape_of(line) not in later_shapes]
    repeated = [line for line in opening if line not in only_once and WELCOMING.search(line)]
    if repeated:
        happened = f"it printed {quoted(repeated[:1])} again after the first round"
        return Finding(Verdict.NOT_MET, "it greets the user only once", happened, one_round)
    # The last line before an entry is usually its prompt, which a later round may well word differently.
    if only_once and (only_once != opening[-1:] or WELCOMING.search(only_once[0])):
        return ALL_WELL
    has_prompts = all(map(_worded, one_round.screens[lead_in + 1 : -1]))
    if only_once and not has_prompts:
        return ALL_WELL
    if only_once and not ASKING.search(only_once[0]):
        return unknown(f"{quoted(only_once)} could be a greeting or a prompt")
    happened = f"all that it printed first was {quoted(opening)}" if opening else "it printed nothing first"
    happened += ", which it prints in every round" if opening and not only_once else ""
    return Finding(Verdict.NOT_MET, "it greets the user once, before it asks for anything", happened, one_round)


def _goodbye(one_round: Run, to_the_end: Run) -> Finding:
    in_a_round = _worded(*one_round.screens[1:])
    round_shapes = set(map(shape_of, in_a_round))
    closing = _worded(to_the_end.last_screen)
    too_early = [line for line in closing if shape_of(line) in round_shapes and PARTING.search(line)]
    if too_early:
        happened = f"it printed {quoted(too_early[:1])} after a round, and went on"
        return Finding(Verdict.NOT_MET, "it says goodbye only at the end", happened, one_round)
    if any(shape_of(line) not in round_shapes for line in closing):
        return ALL_WELL
    happened = (
        f"it printed only {quoted(closing)}, as it does after any round" if closing else "it ended without a word"
    )
    return Finding(Verdict.NOT_MET, "it says goodbye as it ends", happened, to_the_end)

"""Judges a check's runs: each by itself, in any of its ways, and then all of them together."""

import re
from collections.abc import Iterator
from itertools import chain, filterfalse

from flowdeck.checking.allowances import may_be_in_words
from flowdeck.checking.delay import allowing_for_delay
from flowdeck.checking.extent import with_its_extent
from flowdeck.checking.meanings import judge_meanings
from flowdeck.checking.numbers import NumberJudge
from flowdeck.checking.one_run import OneRunJudge, what_happened
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown, worst
from flowdeck.checking.screens import Sought, in_words, joined_entries, quoted
from flowdeck.checking.session import Session
from flowdeck.checking.tables import judge_rows
from flowdeck.checking.vocabulary import Check, Script, Trial, scripts_of
from flowdeck.checking.words import WORD
from flowdeck.runner.console import Failure

ARTICLE = re.compile(r"\ba(?= [a-z]{4})")  # as in `Enter a letter`, which offers no `a`


class TrialJudge:
    def __init__(self, session: Session, numbers: NumberJudge, check: Check, is_pseudocode: bool) -> None:
        self.numbers = numbers
        self.session = session
        self.check = check
        self.one_run = OneRunJudge(session, check, is_pseudocode)
        self._usual_way: int | None = None  # the first of a choice of ways that suited the program

    def judge(self) -> Finding:
        """First each run by itself, and then the runs together."""
        findings: list[tuple[Trial, Finding]] = []
        trials = self.session.own_trials(self.check)
        for trial in trials:
            if trial.only_if and not self._holds(trial.only_if.enter, trial.only_if.shows):
                continue
            if (finding := self._trial(trial)) is None:
                continue
            findings.append((trial, self._settled(trial, finding)))
            if (run := finding.run) and run.hit_limit:
                return worst(own for _, own in findings)  # the rest would each take as long
        if not findings:
            return unknown("it doesn't take the entries that would show this")
        runs = self.session.usable_runs(self.check)
        together = [*self.numbers.judge(self.check), *judge_meanings(self.session, runs)]
        together += [(trial, judge_rows(trial, run, self.session.checks)) for trial, run in runs if trial.rows]
        together = allowing_for_delay(self.session, runs, together)
        together = [(trial, self._settled(trial, finding)) for trial, finding in together]
        findings += together
        found = worst([*(own for _, own in findings), *self._silent_refusals(trials)])
        if found.verdict is Verdict.NOT_MET:
            return with_its_extent(found, findings, [own for _, own in together])
        if found.verdict is Verdict.MET and len(trials) < len(self.check.runs):
            return found._replace(reason="the runs in which it wrongly ends or goes on are left to the check for that")
        return found

    def _settled(self, trial: Trial, finding: Finding) -> Finding:
        """A run that stops short shows only the entries that were read, but what is expected is for them all."""
        if (run := finding.run) and run.unread and finding.verdict is Verdict.NOT_MET:
            ways = map(self.session.entries, scripts_of(trial.enter))
            entries = max(ways, key=lambda way: len(way) == len(run.typed) + run.unread)
            in_full = f"with {joined_entries(entries)}, {finding.expected}"
            expected = "it waits for another entry" if self.check.is_about_going_on else in_full
            finding = finding._replace(expected=expected, happened=what_happened(run))
        finding = self.session.allowing_for(trial, finding)
        if run and finding.verdict is Verdict.NOT_MET and may_be_in_words(self.session, self.check, trial, run):
            return unknown(f"with {joined_entries(run.entries)}, {in_words(run)}, which may mean {trial.shows}", run)
        return finding

    def _silent_refusals(self, trials: list[Trial]) -> Iterator[Finding]:
        """A bad entry that gets no message, where others do, may have slipped past the test that was meant for it."""
        refused = [own for own in trials if own.refused and own.means is None and not own.only_if]
        runs = [self.session.run(scripts_of(own.enter)[0], own.then) for own in refused]
        runs = [run for run in runs if run.is_waiting]
        if told := next(filter(self.session.messages, runs), None):
            message = quoted(self.session.messages(told)[:1])
            others = f"though with {joined_entries(told.entries)} it prints {message}, so it may miss that case"
            for run in filterfalse(self.session.messages, runs):
                yield unknown(f"with {joined_entries(run.entries)} it has no message, {others}", run)

    def _holds(self, enter: str, sought: Sought) -> bool:
        """Plain English hides the answer, so then the run itself is left to say that."""
        runs = [self.session.run(script) for script in scripts_of(enter)]
        hidden = (Failure.PLAIN_ENGLISH, Failure.TWO_READINGS)
        return any(self.session.lines_showing(run, sought) or run.failure in hidden for run in runs)

    def _trial(self, trial: Trial) -> Finding | None:
        """Any one of its ways will do. If none does, the way that suits this program best is the one to show."""
        self.session.find_answer(trial)
        scripts = scripts_of(trial.enter)
        findings: dict[int, Finding] = {}
        for way, script in enumerate(scripts):
            run = self.session.run(script, trial.then)
            if self.session.was_given_half_a_line(script, run):
                continue
            findings[way] = self.one_run.finding(trial, run)
            if findings[way].verdict is Verdict.MET:
                if scripts[1:] and self._usual_way is None:
                    self._usual_way = way
                return ALL_WELL
        if allowed := next(filter(None, (self._in_small_letters(trial, script) for script in scripts)), None):
            return allowed
        undecided = [finding for finding in findings.values() if finding.verdict is Verdict.NOT_CHECKED]
        if undecided or not findings:
            return next(iter(undecided), None)
        return findings.get(self._usual_way or 0, findings[max(findings)])

    def _in_small_letters(self, trial: Trial, script: Script) -> Finding | None:
        """A program may want `y` where the check has `Y`; but not if the check is of capitals, or they are its data."""
        capitals = {word for word in chain(*script) if word != word.lower()}
        words = set(map(str.lower, capitals))
        if capitals <= set(self.session.words) or words & self.session.required_entries:
            return None
        if trial.shows is None or self.check.label_of(trial) is not None:
            return None
        run = self.session.run(script, trial.then, in_small_letters=True)
        if self.one_run.finding(trial, run).verdict is not Verdict.MET:
            return None
        if words <= set(WORD.findall(ARTICLE.sub("", " ".join(run.screens[:-1])))):  # its prompts offer them
            return ALL_WELL
        if all(word in self.session.words or len(word) == 1 for word in words):
            return unknown(f"it takes {joined_entries(sorted(words))} only in small letters, which may be allowed", run)
        return None

"""Judges a check's runs: give some entries, then look at what was printed and whether the program goes on."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, filterfalse

from flowdeck.checking.delay import allowing_for_delay
from flowdeck.checking.meanings import judge_meanings
from flowdeck.checking.numbers import NumberJudge
from flowdeck.checking.printed import judge_printed
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown, worst
from flowdeck.checking.screens import (
    REFUSAL,
    Sought,
    has,
    in_words,
    joined_entries,
    last_lines,
    lines_of,
    numbers_in,
    quoted,
)
from flowdeck.checking.session import Session, goes_on_as
from flowdeck.checking.tables import judge_rows
from flowdeck.checking.vocabulary import Check, Script, Then, Trial, scripts_of
from flowdeck.checking.words import WORD
from flowdeck.runner.console import Failure, Run

MOST_OTHER_SLIPS = 3
ARTICLE = re.compile(r"\ba(?= [a-z]{4})")  # as in `Enter a letter`, which offers no `a`
NONE = re.compile(r"\b(no|none|zero|nothing)\b", re.IGNORECASE)


def cannot_go_on(run: Run, expected: str) -> Finding | None:
    """Plain English is no fault, but an error or an endless loop is."""
    if run.failure is Failure.PLAIN_ENGLISH:
        words = f": `{run.at.excerpt.words}`" if run.at and run.at.excerpt and run.at.excerpt.words else ""
        return unknown(f"line {run.at.line if run.at else '?'} is plain English, which can't be run{words}", run)
    if run.failure is Failure.TWO_READINGS:
        return unknown(run.message, run)
    if run.failure:
        return Finding(Verdict.NOT_MET, expected, in_words(run), run)
    return None


def _named(sought: Sought | list[Sought]) -> str:
    if isinstance(sought, list):
        return " or ".join(map(_named, sought))
    return f"“{sought}”" if isinstance(sought, str) else str(sought)


def _judge_text(text: str, run: Run) -> Finding | None:
    """A text that the program works out, such as a word reversed."""
    lines = lines_of(*run.screens[1:])
    if any(has(line, text) for line in lines):
        return None
    if any(has(re.sub(r"[^\w\s]", "", line), re.sub(r"\W", "", text).lower()) for line in lines):
        return unknown(f"it prints “{text}” with other punctuation or capitals, which may be allowed", run)
    return Finding(Verdict.NOT_MET, f"it shows “{text}”", in_words(run), run)


def _with_its_extent(failure: Finding, findings: list[tuple[Trial, Finding]], compared: list[Finding]) -> Finding:
    """A run that is in doubt counts neither way. `compared` are the findings from judging the runs together."""
    runs: dict[Verdict, set[str]] = {verdict: set() for verdict in Verdict}
    for trial, finding in findings:
        runs[finding.verdict] |= {trial.enter, *finding.failed_runs}
    failed, right = runs[Verdict.NOT_MET], runs[Verdict.MET] - runs[Verdict.NOT_CHECKED]
    others = _other_slips(failure, compared, right - failed) if compared else []
    also = f"; it also goes wrong with {', and with '.join(map(joined_entries, others))}" * bool(others)
    return failure._replace(
        happened=failure.happened + also, failed_runs=frozenset(failed), run_count=len(failed | right)
    )


def _other_slips(failure: Finding, findings: list[Finding], right: set[str]) -> list[tuple[str, ...]]:
    """The entries of a few more failures, which those to blame for the first don't explain."""
    cleared = {pair for enter in right for pair in enumerate([*chain(*scripts_of(enter)[0])][::-1])}

    def suspects(entries: tuple[str, ...]) -> set[str]:
        """Those that no right run has at the same place from its end."""
        return {entry for place, entry in enumerate(entries[::-1]) if (place, entry) not in cleared}

    failures = [own.run.entries for own in findings if own.run and own.verdict is Verdict.NOT_MET]
    blamed, others = suspects(failure.run.entries if failure.run else ()), []
    for entries in sorted(failures, key=len) if blamed else ():
        if blamed.isdisjoint(entries) and suspects(entries):
            blamed |= suspects(entries)
            others.append(entries)
    return others if len(others) <= MOST_OTHER_SLIPS else []  # so many are more likely one fault


class TrialJudge:
    """`is_pseudocode`: there Display always ends its line, so a mark alone on the next line counts as beside."""

    def __init__(self, session: Session, numbers: NumberJudge, check: Check, is_pseudocode: bool) -> None:
        self.numbers = numbers
        self.session = session
        self.check = check
        self.is_pseudocode = is_pseudocode
        self._usual_marks = sum(line.count(check.mark) for line in session.usual_results) if check.mark else 0
        self._has_marked_one = False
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
        together += [(trial, judge_rows(trial, run)) for trial, run in runs if trial.rows]
        together = allowing_for_delay(self.session, runs, together)
        together = [(trial, self._settled(trial, finding)) for trial, finding in together]
        findings += together
        found = worst([*(own for _, own in findings), *self._silent_refusals(trials)])
        if found.verdict is Verdict.NOT_MET:
            return _with_its_extent(found, findings, [own for _, own in together])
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
            finding = finding._replace(expected=expected, happened=self._what_happened(run))
        return self.session.allowing_for(trial, finding)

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
            findings[way] = self._finding(trial, run)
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
        if self._finding(trial, run).verdict is not Verdict.MET:
            return None
        if words <= set(WORD.findall(ARTICLE.sub("", " ".join(run.screens[:-1])))):  # its prompts offer them
            return ALL_WELL
        if all(word in self.session.words or len(word) == 1 for word in words):
            return unknown(f"it takes {joined_entries(sorted(words))} only in small letters, which may be allowed", run)
        return None

    def _finding(self, trial: Trial, run: Run) -> Finding:
        expected = self._expected(trial)
        is_plain = trial.shows is not None and self.check.label_of(trial) is None
        if self._breaks_down_later(trial, run):
            return unknown(f"it shows {_named(trial.shows or 0)}, and then has the error that fails another check", run)
        if finding := cannot_go_on(run, expected if is_plain else "it runs with no error"):
            return finding
        if trial.prints and (finding := judge_printed(trial.prints, run)):
            return finding
        if self.check.label_of(trial) is not None:
            if isinstance(trial.shows, str) and (finding := _judge_text(trial.shows, run)):
                return finding
            trial = trial if trial.marked is not None else replace(trial, shows=None)
        if trial.shows is not None and self._showed_it_early(trial.shows, run):
            return unknown(
                f"it shows {_named(trial.shows)} before the last entry and not after, which may be allowed", run
            )
        if trial.shows == 0 and not run.unread and not numbers_in(said := self._said(run)):
            if not NONE.search(said) or REFUSAL.search(said):
                return unknown(f"with {joined_entries(run.entries)}, {in_words(run)}, which may mean 0", run)
            trial = replace(trial, shows=None)
        problem = self._shown(trial, run) or self._not_shown(trial, run) or self._going_on(trial, run)
        if problem and self._may_be_a_tally(trial, run):
            return unknown(f"as it ends, {problem}, which may be a result or some other number", run)
        return Finding(Verdict.NOT_MET, expected, problem, run) if problem else ALL_WELL

    def _said(self, run: Run) -> str:
        """After the last entry, apart from its prompts."""
        prompts = {*self.session.stock_lines(run), *lines_of(run.screens[0])}
        return " ".join(line for line in last_lines(run) if line not in prompts)

    def _breaks_down_later(self, trial: Trial, run: Run) -> bool:
        """After this result, and before one that another check looks for. One slip is one fault."""
        if run.failure is not Failure.ERROR or trial.shows is None or not self.session.lines_showing(run, trial.shows):
            return False
        checks = [check for check in self.session.checks if check is not self.check]
        others = [own for check in checks if not check.advice for own in check.runs if own.enter == trial.enter]
        return any(own.shows is not None and not has(run.last_screen, own.shows) for own in others)

    def _may_be_a_tally(self, trial: Trial, run: Run) -> bool:
        """Where results are bare numbers, a closing count of the rounds looks like one."""
        is_told_to_end = trial.refused and trial.then is Then.ENDS and run.is_finished and not run.unread
        return is_told_to_end and self.session.goes_round and not WORD.search(" ".join(self.session.usual_results))

    def _showed_it_early(self, sought: Sought | list[Sought], run: Run) -> bool:
        """As a running total does, where the last entry only ends the program."""
        if run.unread or not run.is_finished or len(run.entries) < 2:
            return False
        if any(numbers_in(line) or has(line, sought) for line in last_lines(run)):
            return False
        earlier = set(lines_of(run.screens[-2])) - set(lines_of(run.screens[0]))
        return any(has(line, sought) for line in earlier)

    def _expected(self, trial: Trial) -> str:
        wishes = []
        if trial.shows is not None:
            beside = {
                None: "",
                True: f" with {self.check.mark} beside it",
                False: f" with no {self.check.mark} beside it",
            }
            wishes.append(f"shows {_named(trial.shows)}{beside[trial.marked]}")
        if trial.prints:
            wishes.append(f"prints something like {quoted(trial.prints)}")
        if trial.refused or trial.never is not None:
            wishes.append("gives no result for that" if trial.refused else f"never shows {_named(trial.never or 0)}")
        if trial.then:
            wishes.append("waits for another entry" if trial.then is Then.WAITS else "ends")
        return f"it {' and '.join(wishes or ['has no error'])}"

    def _shown(self, trial: Trial, run: Run) -> str:
        if trial.shows is None:
            return ""
        lines = self.session.lines_showing(run, trial.shows)
        if not lines:
            return self._what_happened(run)
        return "" if trial.marked is None else self._marking(trial.marked, lines, run)

    def _marking(self, should_be_marked: bool, lines: list[str], run: Run) -> str:
        """Marks that every result has are decoration, provided that the right one has more."""
        mark = self.check.mark
        count = sum(line.count(mark) for line in lines)
        if self.is_pseudocode:
            count += 0 if mark in self.session.stock_lines(run) else last_lines(run).count(mark)
        if should_be_marked:
            self._has_marked_one |= count > self._usual_marks
            like_others = f", just as it printed {quoted(self.session.usual_results)}" if count else ""
            return "" if count > self._usual_marks else f"it printed {quoted(lines)}{like_others}"
        is_decoration = count <= self._usual_marks and (self._has_marked_one or count != 1)
        return "" if is_decoration else f"it printed {quoted(lines)}"

    def _not_shown(self, trial: Trial, run: Run) -> str:
        if trial.never is None and not trial.refused:
            return ""
        stock = self.session.stock_lines(run)
        lines = [line for line in lines_of(*run.screens[1:]) if line not in stock]
        wrong = [line for line in lines if trial.never is not None and has(line, trial.never)]
        wrong += filter(self.session.looks_like_result, lines) if trial.refused else []
        return f"it printed {quoted(wrong[:1])}" if wrong else ""

    def _going_on(self, trial: Trial, run: Run) -> str:
        return self._what_happened(run) if trial.then and not goes_on_as(trial.then, run) else ""

    def _what_happened(self, run: Run) -> str:
        return in_words(run) + " instead of asking for another entry" * bool(run.unread and run.is_finished)

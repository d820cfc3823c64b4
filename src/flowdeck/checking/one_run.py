"""Judges one run by itself: what it shows, what it must not, and whether it goes on."""

from dataclasses import replace

from flowdeck.checking import allowances
from flowdeck.checking.printed import judge_printed
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown
from flowdeck.checking.screens import REFUSAL, Sought, has, in_words, last_lines, lines_of, numbers_in, quoted
from flowdeck.checking.session import Session, goes_on_as
from flowdeck.checking.texts import judge_text
from flowdeck.checking.vocabulary import Check, Then, Trial
from flowdeck.runner.console import Failure, Run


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


class OneRunJudge:
    """`is_pseudocode`: there Display always ends its line, so a mark alone on the next line counts as beside."""

    def __init__(self, session: Session, check: Check, is_pseudocode: bool) -> None:
        self.session, self.check, self.is_pseudocode = session, check, is_pseudocode
        self._usual_marks = sum(line.count(check.mark) for line in session.usual_results) if check.mark else 0
        self._has_marked_one = False

    def finding(self, trial: Trial, run: Run) -> Finding:
        session, expected, label = self.session, self._expected(trial), self.check.label_of(trial)
        if allowances.breaks_down_later(session, self.check, trial, run):
            return unknown(f"it shows {_named(trial.shows or 0)}, and then has the error that fails another check", run)
        is_plain = trial.shows is not None and label is None
        if finding := cannot_go_on(run, expected if is_plain else "it runs with no error"):
            return finding
        if trial.prints and (finding := judge_printed(trial.prints, run)):
            return finding
        if isinstance(trial.shows, str) and (finding := judge_text(trial.shows, label, run, session.own_words)):
            return finding
        if (label is not None and trial.marked is None) or allowances.says_none(session, trial, run):
            trial = replace(trial, shows=None)
        if trial.shows is not None and allowances.showed_it_early(trial.shows, run):
            early = f"it shows {_named(trial.shows)} before the last entry and not after"
            return unknown(f"{early}, which may be allowed", run)
        if isinstance(trial.shows, int) and allowances.is_in_an_error(lines := session.lines_showing(run, trial.shows)):
            return unknown(f"it has {trial.shows} only in {quoted(lines)}, which may be a refusal", run)
        if trial.refused and trial.means and not REFUSAL.search(trial.means):  # it is the solution that has no result
            if lines := [own for own in last_lines(run) if session.looks_like_result(own) and any(numbers_in(own))]:
                return unknown(f"it prints {quoted(lines[:1])}, where we look only for “{trial.means}”", run)
            trial = replace(trial, refused=False)
        problem = self._shown(trial, run) or self._not_shown(trial, run)
        if not problem and trial.then is Then.ENDS and allowances.starts_again(session, run):
            return unknown("it starts again where we look for it to end, which may be allowed", run)
        problem = problem or self._going_on(trial, run)
        if problem and allowances.may_be_a_tally(session, trial, run):
            return unknown(f"as it ends, {problem}, which may be a result or some other number", run)
        return Finding(Verdict.NOT_MET, expected, problem, run) if problem else ALL_WELL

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
            return what_happened(run)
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
        return what_happened(run) if trial.then and not goes_on_as(trial.then, run) else ""


def what_happened(run: Run) -> str:
    return in_words(run) + " instead of asking for another entry" * bool(run.unread and run.is_finished)

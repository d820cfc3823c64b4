"""Writes a check for each result of a solution, for its table, and for what it says in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.checking.deriving.choosing import choose
from flowdeck.checking.deriving.domains import Fairness, Numbers
from flowdeck.checking.deriving.exploring import Explorer
from flowdeck.checking.deriving.extremes import Extremes
from flowdeck.checking.deriving.facts import Facts, Result
from flowdeck.checking.deriving.fairness import Probe, Questions, Ranges
from flowdeck.checking.deriving.outputs import Outputs
from flowdeck.checking.deriving.solution import Observation, Question, Solution
from flowdeck.checking.examiner import RunJudge
from flowdeck.checking.meanings import A_REFUSAL
from flowdeck.checking.results import Verdict
from flowdeck.checking.runners import ANY_ENTRY, ChartRunner
from flowdeck.checking.screens import REFUSAL
from flowdeck.checking.vocabulary import Check, Then, Trial, as_enter
from flowdeck.runner.tree_walker import prepare

EXAMPLE_STEPS, MOST_PLACES = 200_000, 4
MOST_TRIALS, MOST_TABLES, MOST_OF_A_MEANING = 60, 24, 30
WORKED_EXAMPLE = "The worked example"
HINT = "Work it out by hand for these entries, and then follow them through your own steps."


class WorkedExample(NamedTuple):
    title: str
    entries: Sequence[str]
    expect: Sequence[str]


class UnknownEntry(Exception):
    """A range was given for it."""


def derive(program: t.Program, examples: Sequence[WorkedExample], ranges: Ranges) -> list[Check]:
    """Just the examples, if they don't run to their end, or expect nothing that depends on the entries."""
    solution = Solution(program)
    as_written = [solution.run_on(own.entries, EXAMPLE_STEPS, pauses=False) for own in examples]
    if not all(seen.run.is_finished for seen in as_written):
        return list(map(of_example, examples))
    for question in list(solution.sites):
        if solution.types.get(question.variable) == "String" and all(
            _only_echoes(solution, own, question) for own in as_written
        ):
            solution.pauses |= dict.fromkeys(solution.sites[question], ANY_ENTRY)
    cases = dict.fromkeys(_without_pauses(solution, seen) for seen in as_written)
    questions = Questions(solution, [solution.run_on(entries, EXAMPLE_STEPS) for entries in cases], ranges)
    explorer = Explorer(questions)
    tried = explorer.explore()
    probes, extremes = choose(questions, tried), Extremes(explorer)
    probes[len(cases) : len(cases)] = extremes.with_all_below_zero()  # early, since a check takes only so many
    taken = {own.seen.entries for own in probes}
    empty = [own for own in extremes.with_no_passes(tried) if own.seen.entries not in taken]
    more = [*extremes.with_many_passes(probes), *extremes.with_large_entries()]
    probes += [own for own in more if own.seen.entries not in taken]
    for name in ranges:
        if not any(questions.is_called(question, name) for question in solution.prompts):
            raise UnknownEntry(name)
    outputs = Outputs(solution, probes, [(seen, own.expect) for seen, own in zip(as_written, examples, strict=True)])
    checks = _Writer(questions, outputs).checks(empty)
    met = _met_by(program, checks)
    # What can't be made out even in the solution's own output is left to the examples.
    return met if met and met == checks else [*met, *map(of_example, examples)]


def _met_by(program: t.Program, checks: list[Check]) -> list[Check]:
    """The rest are tried again without one that is dropped, since a check may leave some of its runs to another."""
    judge = RunJudge(ChartRunner(prepare(program), program), program, checks, is_pseudocode=False)
    met = [check for check in checks if judge.finding(check).verdict is Verdict.MET]
    return met if met == checks else _met_by(program, met)


def of_example(example: WorkedExample) -> Check:
    trial = Trial(as_enter(example.entries), prints=list(example.expect), then=Then.ENDS)
    return Check(f"{WORKED_EXAMPLE} “{example.title}”", hint=HINT, runs=[trial])


def _without_pauses(solution: Solution, seen: Observation) -> tuple[str, ...]:
    read = zip(seen.run.coverage.reads, seen.entries, strict=True)
    return tuple(entry for site, entry in read if site.line not in solution.pauses)


def _only_echoes(solution: Solution, seen: Observation, question: Question) -> bool:
    """Whether it is a name that is handed to a function, and still only displayed. An answer need not ask for that."""
    typed = seen.plan.get(question, [])
    if len(typed) != 1 or len(seen.plan) == 1 or typed[0] not in seen.run.output:
        return False
    for name in (ANY_ENTRY, "Anna Anna"):
        entries = [name if own == question else entry for own, entry in seen.answers]
        again, renamed = solution.run_on(entries, EXAMPLE_STEPS, pauses=False), seen.run.output.replace(typed[0], name)
        if again.steps != seen.steps or again.run.output.split() != renamed.split():
            return False
    return True


class _Writer:
    def __init__(self, questions: Questions, outputs: Outputs) -> None:
        self.outputs, self.facts, self.example = outputs, Facts(outputs), questions.examples[0]
        self.probes = list(outputs.probes.values())
        self.asks_again = any(len(own.seen.plan) < len(own.seen.entries) for own in self.probes)
        # Entries may have a rule between them, as a triangle's sides do, that the solution takes on trust.
        numbers = [own for own in questions.domains.values() if isinstance(own, Numbers)]
        self.is_trusting = len(numbers) > 2 and not any(own.refusals for own in self.probes)

    def checks(self, empty: list[Probe]) -> list[Check]:
        """Of the `empty` runs, in which a loop makes no pass, all that is asked is that they end well."""
        checks = [*map(self._of_result, self.facts.results), *self._of_rows(), *self._of_words()]
        checks = [check for check in checks if not all(own.passes for own in check.runs)]
        if not checks:
            return []
        # From the first run of the first check, the checker learns how an answer takes its entries.
        asked = self.example.questions
        checks[0].asks = [
            own.words for at, own in takewhile(lambda own: own[1] not in asked[: own[0]], enumerate(asked))
        ]
        whole = [own for own in self.probes if len(own.seen.entries) not in own.refusals]
        ending = {as_enter(own.seen.entries) for own in (whole[:1] if self.asks_again else whole)}
        for trial in checks[0].runs:
            trial.then = Then.ENDS if trial.enter in ending else None
        if self.asks_again:
            runs = [self._trial(own, len(own.seen.entries), then=Then.ENDS) for own in whole]
            checks.append(Check("It goes on asking, and ends, when it should", hint=HINT, runs=_distinct(runs)))
        checks[-1 if self.asks_again else 0].runs += [
            self._trial(own, len(own.seen.entries), then=Then.ENDS) for own in empty
        ]
        for check in checks:
            check.reserve = [own for own in check.runs if own.passes]
            check.runs = [own for own in check.runs if not own.passes]
        return checks

    def _trial(self, probe: Probe, screen: int, doubtful: bool = False, **wanted: Any) -> Trial:
        # Ties and rounding build up in a long run, so all that is certain there is when it ends.
        doubtful = doubtful or probe.fairness is Fairness.DOUBTFUL or bool(probe.passes and "then" not in wanted)
        may_refuse = not doubtful and (probe.fairness is Fairness.UNUSUAL or (self.is_trusting and probe.cost >= 0))
        enter = as_enter(probe.seen.entries[:screen])
        return Trial(enter, may_refuse=may_refuse or probe.may_refuse, doubtful=doubtful, passes=probe.passes, **wanted)

    def _of_result(self, result: Result) -> Check:
        """One that is printed only once may be printed later than the solution does, so it gets all the entries."""
        is_once = not self.asks_again and max(Counter(line.seen for line, _ in result.values).values()) == 1
        shown_to = {0 if isinstance(own, str) else own.places for _, own in result.values}
        places = min(MOST_PLACES, max(shown_to | ({2} if len(shown_to) > 1 else set())))
        runs, last = [], {line.seen: line for line, _ in result.values}
        for line, found in sorted(result.values, key=lambda own: own[0].seen is not self.example):
            if self.outputs.probes[line.seen].passes and line is not last[line.seen]:
                continue
            value = found if isinstance(found, str) else round(found.value, places or None)
            screen = len(line.seen.entries) if is_once else line.screen
            runs.append(self._trial(self.outputs.probes[line.seen], screen, result.is_doubtful, shows=value))
        text = f"It shows the right result for “{result.label}”" if result.label else "It shows the right result"
        return Check(text, hint=HINT, label=result.label, places=places or None, runs=_distinct(runs))

    def _of_rows(self) -> Iterator[Check]:
        runs = []
        for (seen, screen), lines in self.outputs.screens.items():
            if (screen or not seen.entries) and (rows := self.facts.rows(lines)):
                runs.append(self._trial(self.outputs.probes[seen], screen, rows=rows))
        if runs:
            hint = "What are the first and last values of your counter, and what is worked out before each row?"
            yield Check("It shows the right rows, in order", hint=hint, runs=_distinct(runs, MOST_TABLES))

    def _of_words(self) -> Iterator[Check]:
        """What is said after one question is compared with what else is said after it."""
        said: dict[Question, list[tuple[list[str], Trial]]] = defaultdict(list)
        for probe in (own for own in self.probes if not (own.passes or own.may_refuse)):
            for screen in range(1, len(probe.seen.screens)):
                if saying := self._said(probe, screen):
                    said[saying[0]].append(saying[1:])
        for question, cases in said.items():
            always = set.intersection(*(set(messages) for messages, _ in cases))
            by_meaning: dict[str, list[Trial]] = defaultdict(list)
            for messages, trial in cases:
                trial.means = " / ".join(own for own in messages if own not in always)
                by_meaning[trial.means].append(trial)
            runs = [
                trial for trials in by_meaning.values() for trial in _distinct(_by_turns(trials), MOST_OF_A_MEANING)
            ]
            about = f" after “{question.words}”" if question.words and len(said) > 1 and self.asks_again else ""
            only_refuses = all(not means or REFUSAL.search(means) for means in by_meaning)
            text = "It has an error message when it should" if only_refuses else "It says the right thing for each case"
            if len(by_meaning) > 1:
                yield Check(
                    text + about, hint="Which way does each of your decisions go with these entries?", runs=runs
                )

    def _said(self, probe: Probe, screen: int) -> tuple[Question, list[str], Trial] | None:
        lines, question = self.outputs.screens.get((probe.seen, screen), []), probe.seen.questions[screen - 1]
        found = [(line, message) for line in lines if (message := self.facts.message(line)).text]
        trial = self._trial(probe, screen, any(message.is_doubtful for _, message in found))
        messages = [message.text for _, message in found]
        if screen not in probe.refusals:
            if self.facts.results and messages and not self.asks_again and screen == len(probe.seen.entries):
                trial.refused = all(line.seen is not probe.seen for line, _ in self.facts.results[0].values)
            return question, messages, trial
        if len(lines) < 2 and not any(REFUSAL.search(line.text) for line in lines):
            return None  # it just asks again
        if screen == len(probe.seen.entries) and not self.asks_again:
            trial.refused = self.facts.number_kinds.isdisjoint(map(self.outputs.kind, lines))
            if rest := self.example.entries[screen:]:  # an answer may read the others before it refuses this one
                trial.enter, question = as_enter([*probe.seen.entries, *rest]), self.example.questions[-1]
        is_expected = any(self.outputs.is_expected(self.outputs.kind(line)) for line, _ in found)
        return question, messages if is_expected else [A_REFUSAL], trial


def _by_turns(trials: list[Trial]) -> list[Trial]:
    """One for each last entry, before a second for any: a boundary must not be crowded out."""
    by_entry: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        by_entry[trial.enter.rpartition(" ")[2]].append(trial)
    return [trial for turn in zip_longest(*by_entry.values()) for trial in turn if trial]


def _distinct(trials: list[Trial], most: int = MOST_TRIALS) -> list[Trial]:
    """Of two with the same entries, the fairer. Those for the reserve are beyond `most`."""
    found: dict[str, Trial] = {}
    for trial in trials:
        known = found.setdefault(trial.enter, trial)
        if (trial.doubtful, trial.may_refuse) < (known.doubtful, known.may_refuse):
            found[trial.enter] = trial
    return [own for count, own in enumerate(found.values()) if count < most or own.passes]

"""One answer's runs, and what they have taught us about how it takes its entries."""

import re
from functools import cached_property, lru_cache
from itertools import chain

from flowdeck.algorithm import tree as t
from flowdeck.checking.questions import NO, YES, go_on_and_stop, meaning_of, menu_keys, wants_yes_or_no, yes_and_no
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown
from flowdeck.checking.runners import ANY_ENTRY, Runner
from flowdeck.checking.screens import (
    REFUSAL,
    STRONG_REFUSAL,
    Sought,
    has,
    joined_entries,
    last_lines,
    lines_of,
    prompt_of,
    shape_of,
)
from flowdeck.checking.styles import PLAIN, EntryStyle, StyleFinder
from flowdeck.checking.vocabulary import PLACEHOLDER, Check, Script, Then, Trial, scripts_of
from flowdeck.checking.words import label_words, words_of_program
from flowdeck.runner.console import Failure, Run
from flowdeck.runner.guessing import is_a_number, words_it_knows

USUAL_STEPS, FEWEST_STEPS = 50_000, 10_000
USUAL_ANSWERS = ("y", "n", "yes", "no", "2", "0")  # the numbers are for a menu
MOST_ANSWERS_TRIED, MOST_ASIDES = 25, 30
Case = tuple[Trial, Run]


def _asks_a_name(prompt: str) -> bool:
    return bool(re.search(r"\bname\W*$|\byour name\b|\bname of\b", prompt, re.I))


@lru_cache(maxsize=1024)
def _may_be_its_own(prompt: str) -> bool:
    """Whether it may be a question that the checks have no entry for, or have in other words."""
    return bool(yes_and_no(prompt) or go_on_and_stop(prompt) or _asks_a_name(prompt))


def goes_on_as(then: Then, run: Run) -> bool:
    return not run.unread and run.is_waiting == (then is Then.WAITS)


def _results_in(run: Run, sought: Sought | list[Sought], label: str) -> list[str]:
    """Of the new lines that have it, those that fit its label best."""
    earlier = set(lines_of(*run.screens[:-1]))
    lines = [line for line in last_lines(run) if has(line, sought) and line not in earlier]
    fit = {line: len(label_words(label) & label_words(line)) for line in lines}
    return [line for line in lines if fit[line] == max(fit.values())]


class Session:
    """The first run of the checks is the plainest. It finds the style, and shows what prompts and results look like."""

    def __init__(self, runner: Runner, program: t.Program, checks: list[Check], most_steps: int) -> None:
        self.runner, self.checks = runner, checks
        self.words, self.own_words = words_it_knows(program), words_of_program(program)
        self.style = PLAIN
        self.answers: dict[str, str] = {}  # what to type for each placeholder
        self.usual_results: list[str] = []
        trials = [trial for check in checks for trial in check.runs]
        typed = {word for trial in trials for script in scripts_of(trial.enter) for word in chain(*script)}
        self._choices: dict[str, list[str]] = {word[1:-1]: [] for word in sorted(typed) if PLACEHOLDER.fullmatch(word)}
        self._choices |= {name: words for check in checks for name, words in check.choices.items()}
        self._asks = next((check.asks for check in checks if check.asks), [])
        self._has_own_yes = any(word.lower() in (*YES, *NO) for word in typed)
        self._doubts: dict[str, str] = {}  # about a placeholder, or with "" about every run
        self._first: Run | None = None
        self._group_size = 0
        self._steps, self._most_steps = min(USUAL_STEPS, most_steps), most_steps
        self._has_had_longer = False
        self._runs: dict[tuple[tuple[str, ...], bool], tuple[Run, list[str]]] = {}
        self._first_results = [own.shows for own in trials if own.enter == trials[0].enter and own.shows]
        if trials:
            self._read_menu()
            self._learn_from(trials[0])

    @property
    def usual_runs(self) -> dict[tuple[str, ...], Run]:
        """Those so far, by their entries; but none if the program takes its entries in a way of its own."""
        runs = self._runs.items() if self.style == PLAIN else ()
        return {entries: run for (entries, has_names), (run, _) in runs if not has_names}

    @cached_property
    def required_entries(self) -> set[str]:
        """Those that some check says must be taken."""
        trials = [trial for check in self.checks if not check.advice for trial in check.runs]
        required = [own for own in trials if not (own.may_refuse or own.doubtful or own.only_if)]
        return {entry for trial in required for entry in chain(*scripts_of(trial.enter)[0])}

    @property
    def goes_round(self) -> bool:
        """Whether it asks for more after its first result."""
        return bool(self._first and self._first.is_waiting and self.usual_results)

    def _read_menu(self) -> None:
        """If the program opens with a menu of the choices, each is typed as its key there."""
        keys = menu_keys(self._run(())[0].output, self._choices) if self._choices else {}
        known = " ".join(self.words)
        self.answers |= {name: key for name, key in keys.items() if len(keys) > 1 and not has(known, name)}

    def _learn_from(self, trial: Trial) -> None:
        script = scripts_of(trial.enter)[0]

        def run_as(style: EntryStyle) -> Run:
            self.style = style
            return self.run(script, trial.then)

        finder = StyleFinder(run_as, script, self._asks, self._first_results)
        for run in map(run_as, finder.styles()):
            if finder.may_want_another_order:
                self._doubts[""] = "it may want its entries in another order, and its prompts don't say for certain"
            if trial.shows is not None:
                self.usual_results = _results_in(run, trial.shows, self.checks[0].label_of(trial) or "")
                # A decimal may be rounded otherwise, and a text worded otherwise.
                is_whole = run.is_finished and not run.unread
                fits = bool(self.usual_results) or (is_whole and not isinstance(trial.shows, int))
            else:
                fits = not (run.unread or run.failure or (trial.then is Then.ENDS and run.is_waiting))
            if fits:
                self._first, self._group_size = run, len(script[0]) if script else 0
                return
            if run.hit_limit:
                break
        *earlier_prompts, last = map(shape_of, map(prompt_of, (run := run_as(finder.usual)).screens))
        if trial.then is Then.ENDS and run.is_waiting and last not in earlier_prompts and not REFUSAL.search(last):
            self._doubts[""] = f"it asks “{prompt_of(run.last_screen)}”, for which the checks have no entry"
        elif run.failure is Failure.NOT_A_NUMBER and run.typed and run.entries[-1].isalpha() and not trial.refused:
            self._doubts[""] = f"it wants a number where the checks have “{run.entries[-1]}”"

    def entries(self, script: Script) -> list[str]:
        lines = [map(self._typed_for, line) for line in script] if self._choices else script
        entries = list(map(self.style.joiner.join, lines) if self.style.joiner else chain(*lines))
        if 0 < len(order := self.style.order) <= len(entries):
            entries[: len(order)] = [entries[place] for place in order]
        return [*self.style.lead_in, *entries]

    def _typed_for(self, word: str) -> str:
        placeholder = PLACEHOLDER.fullmatch(word)
        return self.answers.get(placeholder[1], placeholder[1]) if placeholder else word

    def run(self, script: Script, then: Then | None = None, in_small_letters: bool = False) -> Run:
        """A question of the program's own is answered on the side, and is not among the run's entries."""
        entries = [entry.lower() if in_small_letters else entry for entry in self.entries(script)]
        asides: list[int] = []
        run, prompts = self._run(tuple(entries))
        place = 0 if self.style.extra or any(map(_may_be_its_own, prompts)) else len(prompts)
        while place < len(run.typed) + run.is_waiting and len(asides) < MOST_ASIDES:
            prompt, entry = prompts[place], entries[place] if place < len(entries) else ""
            is_answered = not entry and place - 1 in asides  # once will do, after the last entry
            if not is_answered and (reply := self._aside(prompt, entry, then)) is not None:
                entries.insert(place, reply)
                asides.append(place)
                run, prompts = self._run(tuple(entries))
            elif entry.lower() in (*YES, *NO) and (offered := yes_and_no(prompt)):
                word = offered[entry.lower() in NO]
                entries[place] = word if word.isupper() or word != entry.lower() else entry
                run, prompts = self._run(tuple(entries))
            place += 1
        if not asides and len(entries) == len(run.typed):
            return run
        typed = [entry for place, entry in enumerate(run.typed) if place not in asides]
        return run._replace(typed=typed, unread=len(entries) - len(run.typed))

    def _aside(self, prompt: str, entry: str, then: Then | None) -> str | None:
        if (
            not self._has_own_yes
            and (replies := go_on_and_stop(prompt))
            and entry.lower() not in map(str.lower, replies)
        ):
            return replies[not entry and then is Then.ENDS]
        wants_a_name = _asks_a_name(prompt) and is_a_number(entry)
        return ANY_ENTRY if wants_a_name or (self.style.extra and shape_of(prompt) == self.style.extra) else None

    def _run(self, entries: tuple[str, ...]) -> tuple[Run, list[str]]:
        """With the prompt on each of its screens."""
        if (key := (entries, self.style.has_names)) not in self._runs:
            run = self._carry_out(entries, self._steps)
            if run.failure is Failure.OUT_OF_STEPS and not self._has_had_longer:
                # It may only be slow. If it is endless, the later runs need not wait so long to show that.
                self._has_had_longer = True
                run = self._carry_out(entries, self._most_steps)
                longest = max((own.coverage.steps for own, _ in self._runs.values() if not own.hit_limit), default=0)
                self._steps = max(FEWEST_STEPS, 20 * longest) if run.hit_limit else self._most_steps
            self._runs[key] = run, list(map(prompt_of, run.screens))
        return self._runs[key]

    def _carry_out(self, entries: tuple[str, ...], max_steps: int) -> Run:
        waiting = iter(entries)
        return self.runner.run(lambda line: next(waiting, None), 0, max_steps, self.style.has_names)

    def own_trials(self, check: Check) -> list[Trial]:
        """Without those on which it wrongly ends or goes on, if another check fails for that: one slip is one fault."""
        if check.is_about_going_on or not self._astray:
            return check.runs
        cases = [(trial, self.run(scripts_of(trial.enter)[0], trial.then)) for trial in check.runs]
        kept = [trial for trial, run in cases if run.entries not in self._astray]
        if {trial.means for trial in kept} == {trial.means for trial in check.runs}:
            return kept
        # A message that is never given is a fault of its own.
        return [trial for trial, run in cases if not (run.unread and run.entries in self._astray)] or check.runs

    @cached_property
    def _astray(self) -> set[tuple[str, ...]]:
        """The entries after which it wrongly ends or goes on; but none if it does so even in the plainest run."""
        checks = [check for check in self.checks if check.is_about_going_on and not check.advice]
        astray = set()
        for trial in (trial for check in checks for trial in check.runs):
            script, *other_ways = scripts_of(trial.enter)
            if trial.then and not (other_ways or trial.doubtful or trial.may_refuse):
                run = self.run(script, trial.then)
                if not run.failure and not goes_on_as(trial.then, run):
                    astray.add(run.entries)
        return astray if self._first and self._first.entries not in astray else set()

    def usable_runs(self, check: Check) -> list[Case]:
        """Those to be judged together: none that broke down, or that it refused and might."""
        cases = []
        for trial in self.own_trials(check):
            if trial.means is not None or trial.rows or check.label_of(trial) is not None:
                runs = [self.run(script, trial.then) for script in scripts_of(trial.enter)]
                run = max(runs, key=lambda run: trial.shows is not None and has(run.last_screen, trial.shows))
                if not run.failure and not self._refuses(trial, run):
                    cases.append((trial, run))
        return cases

    def _refuses(self, trial: Trial, run: Run) -> bool:
        """Whether it may refuse these entries, and does: it asks again, or has an error message and no result."""
        if not trial.may_refuse or not self._first or run.failure:
            return False
        if self.goes_round and not self._asks:  # then to go on with no result is a refusal, in any words
            return run.is_waiting and not any(map(self.looks_like_result, last_lines(run)))
        new = " ".join(self.messages(run))
        prompts = [shape_of(prompt_of(screen)) for screen in run.screens]
        asks_again = run.is_waiting and len(run.typed) == len(self._asks) == len(self._first.typed)
        if asks_again and self._first.is_finished and (new or len(set(prompts)) < len(prompts)):
            return True
        pattern = STRONG_REFUSAL if trial.means else REFUSAL
        has_result = (
            run.is_finished and len(run.typed) == len(self._asks) and any(map(self.looks_like_result, last_lines(run)))
        )
        return bool(pattern.search(new)) and not has_result and not REFUSAL.search(trial.means or "")

    def messages(self, run: Run) -> list[str]:
        """The lines after its first entry that are like none of the plainest run's."""
        usual = set(map(shape_of, lines_of(*self._first.screens))) if self._first else set()
        return [line for line in lines_of(*run.screens[1:]) if shape_of(line) not in usual]

    def allowing_for(self, trial: Trial, finding: Finding) -> Finding:
        """The finding, unless we can't be sure that the entries were fair, or were typed as the program meant."""
        run = finding.run
        if finding.verdict is Verdict.MET:
            if not self._doubts:
                return finding
            doubts = [self._doubts.get(name) for name in re.findall(r"\{(.+?)\}", trial.enter)]
            return next((unknown(doubt, self.run(scripts_of(trial.enter)[0])) for doubt in doubts if doubt), finding)
        if finding.verdict is Verdict.NOT_CHECKED or not run:
            return finding
        if self._refuses(trial, run):
            return ALL_WELL
        if trial.doubtful:
            entries = "" if finding.happened.startswith("with ") else f"with {joined_entries(run.entries)}, "
            wish = f"what we look for is that {finding.expected}, but the assignment may not ask for that"
            return unknown(f"{entries}{finding.happened}; {wish}", run)
        if self.style.order and len(run.typed) + run.unread != len(self.style.order):
            return unknown("it asks for its entries in an order of its own, which this run can't follow", run)
        for prompt, entry in zip(map(prompt_of, run.screens), run.entries, strict=False):
            if entry in self._choices and entry.isalpha() and not has(" ".join([*self.words, prompt]), entry):
                return unknown(f"we can't tell what it wants typed for “{entry}”", run)
            if not self._has_own_yes and wants_yes_or_no(prompt) and entry.lower() not in (*YES, *NO):
                return unknown(f"it asks “{prompt}”, for which the checks have no entry", run)
        return unknown(self._doubts[""], run) if "" in self._doubts else finding

    def was_given_half_a_line(self, script: Script, run: Run) -> bool:
        """Whether a program that reads a group on one line failed on a group of a size that it didn't ask for."""
        last = len(run.entries) - len(self.style.lead_in) - 1
        if not self.style.joiner or not run.failure or run.hit_limit or last < 0:
            return False
        return sum(map(bool, script[last])) != self._group_size and not any(map(PLACEHOLDER.fullmatch, script[last]))

    def stock_lines(self, run: Run) -> set[str]:
        """Those that the first run printed too, though its entries were different, and that had none of its results."""
        if not self._first or not self.usual_results:
            return set()
        earlier, closing = self._first_lines
        return earlier if run.entries == self._first.entries else earlier | closing

    @cached_property
    def _first_lines(self) -> tuple[set[str], set[str]]:
        """The stock lines of the first run: those before its last entry, and those after."""
        assert self._first
        *earlier, last = self._first.screens
        closing = {line for line in lines_of(last) if not any(has(line, result) for result in self._first_results)}
        return set(lines_of(*earlier)).difference(self.usual_results), closing.difference(self.usual_results)

    def lines_showing(self, run: Run, sought: Sought | list[Sought]) -> list[str]:
        """Those after the last entry that have it, and are not prompts that merely happen to."""
        if not (lines := [line for line in last_lines(run) if has(line, sought)]):
            return []
        opening = set(lines_of(run.screens[0])) if run.typed else set()
        is_a_prompt = not run.is_finished or isinstance(sought, (int, float))
        prompts = (self.stock_lines(run) if is_a_prompt else set()) | opening
        return [line for line in lines if line not in prompts]

    def looks_like_result(self, line: str) -> bool:
        return shape_of(line) in map(shape_of, self.usual_results)

    def find_answer(self, trial: Trial) -> None:
        """`{large}` is typed as it stands, unless the program wants its own word for that, such as `y` or `2`."""
        if "{" not in trial.enter:
            return
        scripts = scripts_of(trial.enter)
        names = {word[1:-1] for word in chain(*scripts[0]) if PLACEHOLDER.fullmatch(word)}
        if len(names) != 1 or trial.shows is None or names <= self.answers.keys():
            return
        name = names.pop()
        own_words = [word for word in self.words if not word.isdigit()][:MOST_ANSWERS_TRIED]
        offered, unexplained = [], []
        for answer in dict.fromkeys((name, *self._choices, *USUAL_ANSWERS, *own_words)):
            self.answers[name] = answer
            for script, run in ((script, self.run(script)) for script in scripts):
                place = list(chain(*script)).index(f"{{{name}}}") if f"{{{name}}}" in chain(*script) else 0
                question = "".join(run.screens[: place + len(self.style.lead_in) + 1][-1:])
                question = run.screens[-2] if self.style.joiner and run.typed else question
                meaning = meaning_of(answer, question, self._choices)
                offered += [answer] if meaning == name and has(question, answer) else []
                if self.lines_showing(run, trial.shows):
                    if meaning == name:
                        return
                    unexplained += [] if meaning else [(answer, prompt_of(question))]
            if run.hit_limit:
                break
        self.answers[name] = [*offered, *(answer for answer, _ in unexplained), name][0]
        if unexplained and not offered:
            answer, prompt = unexplained[0]
            self._doubts[name] = f"{answer} chooses {name}, but we can't tell whether “{prompt}” says that it should"

"""One answer's runs, and what they have taught us about how it likes to be talked to."""

from itertools import product
from typing import NamedTuple

from flowdeck.checking.menus import choice_named, may_stand_for
from flowdeck.checking.runners import ANY_ENTRY, Runner
from flowdeck.checking.screens import Sought, has, last_lines, lines_of, shape_of
from flowdeck.checking.vocabulary import PLACEHOLDER, Script, Trial, scripts_of
from flowdeck.runner.console import Failure, Run

USUAL_STEPS, MOST_STEPS = 50_000, 1_000_000
USUAL_ANSWERS = ("y", "n", "yes", "no", "2")  # 2 is for a menu
MOST_ANSWERS_TRIED = 25


class EntryStyle(NamedTuple):
    """How the entries are typed."""

    lead_in: tuple[str, ...] = ()  # for a question that comes first, such as the player's name
    joiner: str = ""  # between the entries of one line; with none, each has a line of its own


STYLES = [EntryStyle(lead_in, joiner) for lead_in, joiner in product([(), (ANY_ENTRY,)], ["", " ", ","])]


class Session:
    """`first` is the assignment's plainest run. It finds the style, and shows what a prompt and a result look like."""

    def __init__(self, runner: Runner, words: list[str], first: Trial | None, placeholders: set[str]) -> None:
        self.runner = runner
        self.words = words
        self.style = STYLES[0]
        self.answers: dict[str, str] = {}  # what to type for each placeholder
        self.usual_results: list[str] = []
        self._first: Run | None = None
        self._group_size = 0
        self._steps = USUAL_STEPS
        self._has_had_longer = False
        self._placeholders = placeholders
        self._runs: dict[tuple[str, ...], Run] = {}
        if first and first.shows is not None:
            self._learn_from(scripts_of(first.enter)[0], first.shows)

    def _learn_from(self, script: Script, sought: Sought) -> None:
        for style in STYLES:
            self.style = style
            run = self.run(script)
            earlier = set(lines_of(*run.screens[:-1]))
            self.usual_results = [line for line in last_lines(run) if has(line, sought) and line not in earlier]
            if self.usual_results:
                self._first, self._group_size = run, len(script[0]) if script else 0
                return
            if run.hit_limit:
                break
        self.style = STYLES[0]

    def entries(self, script: Script) -> tuple[str, ...]:
        entries = list(self.style.lead_in)
        for line in script:
            typed = list(map(self._typed_for, line))
            entries += [self.style.joiner.join(typed)] if self.style.joiner else typed
        return tuple(entries)

    def _typed_for(self, word: str) -> str:
        placeholder = PLACEHOLDER.fullmatch(word)
        return self.answers.get(placeholder[1], placeholder[1]) if placeholder else word

    def run(self, script: Script, in_small_letters: bool = False) -> Run:
        entries = tuple(entry.lower() if in_small_letters else entry for entry in self.entries(script))
        if entries not in self._runs:
            run = self._carry_out(entries, self._steps)
            if run.failure is Failure.OUT_OF_STEPS and not self._has_had_longer:
                # It may only be slow. If it is endless, the later runs need not wait so long to show that.
                self._has_had_longer = True
                run = self._carry_out(entries, MOST_STEPS)
                self._steps = USUAL_STEPS if run.hit_limit else MOST_STEPS
            self._runs[entries] = run._replace(unread=len(entries) - len(run.typed))
        return self._runs[entries]

    def _carry_out(self, entries: tuple[str, ...], max_steps: int) -> Run:
        waiting = iter(entries)
        return self.runner.run(lambda line: next(waiting, None), 0, max_steps)

    def was_given_half_a_line(self, script: Script, run: Run) -> bool:
        """Whether a program that reads a group on one line failed on a group of a size that it didn't ask for."""
        last = len(run.entries) - len(self.style.lead_in) - 1
        if not self.style.joiner or not run.failure or run.hit_limit or last < 0:
            return False
        return len(script[last]) != self._group_size and not any(map(PLACEHOLDER.fullmatch, script[last]))

    def stock_lines(self, run: Run) -> set[str]:
        """Those that the first run printed too, though its entries were different, and that were not its result."""
        if not self._first:
            return set()
        screens = self._first.screens
        return set(lines_of(*(screens[:-1] if run is self._first else screens))) - set(self.usual_results)

    def lines_showing(self, run: Run, sought: Sought) -> list[str]:
        """Those after the last entry that have it, and are not prompts that merely happen to."""
        opening = set(lines_of(run.screens[0])) if run.entries else set()
        prompts = self.stock_lines(run) | opening
        return [line for line in last_lines(run) if has(line, sought) and line not in prompts]

    def looks_like_result(self, line: str) -> bool:
        return shape_of(line) in map(shape_of, self.usual_results)

    def find_answer(self, trial: Trial) -> None:
        """`{11}` is typed as 11, unless the program wants its own word for that, such as `y` or `high`."""
        scripts = scripts_of(trial.enter)
        names = set(PLACEHOLDER.findall("\n".join(sum(scripts[0], ()))))
        if len(names) != 1 or trial.shows is None or names <= self.answers.keys():
            return
        name = names.pop()
        screens = [screen for script in scripts for screen in self.run(script).screens]
        meanings = {word: choice_named(word, self._placeholders, screens) for word in self.words}
        for answer in self._candidates(name, screens):
            if meanings.get(answer) not in (None, name):
                continue
            self.answers[name] = answer
            runs = [self.run(script) for script in scripts]
            if any(self.lines_showing(run, trial.shows) for run in runs):
                return
            if any(run.hit_limit for run in runs):
                break
        self.answers[name] = next((word for word, meaning in meanings.items() if meaning == name), name)

    def _candidates(self, name: str, screens: list[str]) -> list[str]:
        """Another placeholder's name is one only where a menu lists it, or swapping the two would pass."""
        listed = [key for key in sorted(self._placeholders) if any(may_stand_for(key, name, s) for s in screens)]
        own_words = [word for word in self.words if not word.isdigit()]
        others = [word for word in dict.fromkeys((*USUAL_ANSWERS, *own_words)) if word not in self._placeholders]
        return [name, *listed, *others[:MOST_ANSWERS_TRIED]]

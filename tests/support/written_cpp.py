"""Writes programs as C++, compiles many at once with g++, and compares what each prints with what a run prints."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.text_files import Disk
from flowdeck.conversions import to_cpp
from flowdeck.intake.texts import Files
from flowdeck.runner.console import Console
from flowdeck.runner.machine import Machine
from flowdeck.target import Target
from support.compiler import execute

STRICT = ("-Wall", "-Wextra", "-Werror", "-pedantic")
AGREED, STOPPED, LIMITED = "agreed", "agreed until the run's error", "stopped at a limit of the C++"
REFUSED, NOT_RUN, DIFFERED = "refused", "not a program that runs", "differed"
MAX_STEPS = 100_000
PRELUDE = """
#include <numeric>
#include <stdexcept>
#include <tuple>
extern "C" int rand() noexcept { static unsigned state = 1; state = state * 1103515245 + 12345; return state >> 16; }
"""


class Dice:
    """Gives a run the numbers that the prelude's `rand` gives the C++."""

    state = 1

    def getstate(self):
        return self.state

    def _next(self):
        self.state = (self.state * 1103515245 + 12345) % 2**32
        return self.state >> 16

    def randint(self, low, high):
        return low + self._next() % (high - low + 1)

    def randrange(self, *span):
        return self.choice(range(*span))

    def choice(self, items):
        return items[self.randint(0, len(items) - 1)]

    def shuffle(self, items):
        for last in range(len(items) - 1, 0, -1):
            other = self.randint(0, last)
            items[last], items[other] = items[other], items[last]

    def uniform(self, low, high):
        return low + (high - low) * self.random()

    def random(self):
        return self._next() / 2**31


class Verdict(NamedTuple):
    outcome: str
    detail: str = ""


def program(text, suffix=".pseudo", **options):
    path = Path(f"program{suffix}")
    return Target(path, Files({str(path): text}), **options)


def run_of(target, entries):
    console = Console(entries)
    machine = Machine(console.next_entry, console.write, 0, MAX_STEPS, disk=Disk({}))
    machine.chance = Dice()
    runnable = target.as_pseudocode()
    return console.record(lambda: runnable.run(machine))._replace(files=machine.disk.contents())


def _verdict(target, entries, done):
    run, got = run_of(target, entries), done.output
    assert "Dice" not in run.message
    screens = [*(screen for screen, _ in run.turns[0]), run.turns[1]]
    if target.language.is_translated:  # Python takes an entry on its prompt's line, where its pseudocode ends that line
        wanted = "\n?".join(re.escape(screen.removesuffix("\n")) for screen in screens[:-1]) + "\n?" * bool(run.typed)
        wanted += re.escape(screens[-1].removesuffix("\n" * run.is_waiting))
    else:
        wanted = re.escape(run.output)
    if run.failure or run.is_waiting:
        if re.match(wanted, got):
            return Verdict(STOPPED if run.failure else AGREED)
    elif re.fullmatch(wanted, got) and (done.files, bool(done.status)) == (run.files, bool(run.status)):
        return Verdict(AGREED)
    is_start = run.output.replace("\n", "").startswith(got.replace("\n", ""))
    if done.status and is_start and re.search("too large|negative power|plain English|plain number", done.errors):
        return Verdict(LIMITED, done.errors)
    return Verdict(DIFFERED, f"run: {run.output[-300:]!r} {run.error}\nC++: {got[-300:]!r} {done.status} {done.errors}")


def compare(gxx, programs):
    """`programs` has a Target and its entries under each name. Gives a Verdict for each."""
    verdicts, texts = {}, {}
    for name, (target, entries) in programs.items():
        try:
            run = run_of(target, entries)
        except FlowdeckError:
            run = None
        try:
            if run is None or run.hit_limit:
                verdicts[name] = Verdict(NOT_RUN)
            else:
                texts[name] = to_cpp(target).as_one_file()
        except FlowdeckError as error:
            assert error.place, error
            verdicts[name] = Verdict(REFUSED, str(error))
    bodies = (re.sub("(?m)^#include.*", "", text) for text in texts.values())
    source = "".join(f'namespace p{n} {{\n#line 1 "p{n}"\n{body}}}\n' for n, body in enumerate(bodies))
    starts = "".join(f"p{n}::main, " for n in range(len(texts)))
    source += f"int main(int, char** given) {{ int (*all[])() = {{{starts}nullptr}}; return all[atoi(given[1])](); }}"
    executable = gxx.build(PRELUDE + source, *STRICT)
    for n, (name, text) in enumerate(texts.items()):
        target, entries = programs[name]
        verdict = _verdict(target, entries, execute(executable, "".join(f"{entry}\n" for entry in entries), [n]))
        verdicts[name] = (
            verdict._replace(detail=f"{verdict.detail}\n{text}") if verdict.outcome == DIFFERED else verdict
        )
    return verdicts


def tally(verdicts):
    """How many had each outcome. None may have differed."""
    assert not {name: print(own.detail) for name, own in verdicts.items() if own.outcome == DIFFERED}
    return Counter(own.outcome for own in verdicts.values())

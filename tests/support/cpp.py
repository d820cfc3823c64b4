"""Compares runs of C++ with what g++ builds. Many programs share one compilation, each in a namespace of its own."""

import re
from pathlib import Path
from typing import NamedTuple

from flowdeck.intake.texts import Files
from flowdeck.runner import runs
from flowdeck.runner.console import Inputs
from flowdeck.target import Target
from support.compiler import HEADERS, execute

SAMPLES = Path(__file__).parents[1] / "cpp" / "samples"
PREAMBLE = "".join(f"#include <{name}>\n" for name in HEADERS) + "using namespace std;\n"
FIRST_LINE = PREAMBLE.count("\n") + 1


class Case(NamedTuple):
    """Its code ends with `main`, and has no includes."""

    code: str
    entries: tuple[str, ...] = ()

    @property
    def target(self):
        return target_of(PREAMBLE + self.code)


def target_of(text, name="program.cpp"):
    return Target(Path(name), Files({name: text}))


def cases_in(path):
    """Each starts with `### its name`. What follows a line of `---` is kept apart."""
    named = (case.split("\n", 1) for case in path.read_text("utf-8").split("### ")[1:])
    return {name: tuple(text.partition("\n---\n")[::2]) for name, text in named}


def run_of(target, entries=()):
    """What the pseudocode and the charts do, once they are seen to agree."""
    inputs = Inputs(tuple(entries), input_ends=True)
    first, second = (runs.of_runnable(form, inputs) for form in (target.as_pseudocode(), target.laid_out_charts))
    assert (first.text, first.files, first.message) == (second.text, second.files, second.message)
    return first


def built_together(gxx, cases):
    """Gives a function that runs the case with some number."""
    spaces = [
        f"namespace case{number} {{\n{re.sub(r'}$', 'return 0; }', case.code.rstrip())} }}\n"
        for number, case in enumerate(cases)
    ]
    mains = ", ".join(f"case{number}::main" for number in range(len(cases)))
    main = f"int main(int, char **words) {{ int (*mains[])() = {{{mains}}}; return mains[atoi(words[1])](); }}"
    executable = gxx.build(f"using namespace std;\n{''.join(spaces)}{main}", "-w")
    return lambda number: execute(executable, "".join(f"{entry}\n" for entry in cases[number].entries), [number])

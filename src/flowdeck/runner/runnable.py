"""A checked program, ready to be run any number of times."""

from collections.abc import Sequence
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, UsageError, did_you_mean
from flowdeck.algorithm.values import Halt
from flowdeck.runner.actions import READERS, Actions
from flowdeck.runner.machine import INPUT_ENDED, Machine, Site
from flowdeck.runner.objects import Callee, Definitions, Evaluate
from flowdeck.runner.scope import Outline, Scope

PLAIN_WORDS = {
    "'str'": "a String",
    "'int'": "an Integer",
    "'float'": "a Real",
    "'bool'": "a Boolean",
    "'NoneType'": "Nothing",
    "'list'": "a list",
    "'Array'": "an array",
}


class Runnable:
    """The walkers fill in each routine's body, and `start`."""

    def __init__(self, program: t.Program) -> None:
        self.outline = Outline(program)
        self.definitions = Definitions(self.outline)
        self.sites: list[Site] = []
        self.start: list[Evaluate] = []
        self.main: Callee | None = None
        outside = self.actions(None)
        for owner in program.classes:
            outside.at = owner.at
            fields = [(v.name, outside.first_value(v)) for v in self.outline.classes.fields(owner.name)]
            self.definitions.first_values[owner.name] = [(name, value) for name, value in fields if value]
        for callee in self.definitions.callees.values():
            outside.at = callee.routine.at
            callee.defaults = {p.name: outside.value(p.value) for p in callee.routine.parameters if p.value}
            callee.body = lambda machine, frame: None  # all that an abstract method does

    def actions(self, routine: t.Routine | None) -> Actions:
        return Actions(self.definitions, Scope(self.outline, routine))

    def options(self, words: Sequence[str]) -> dict[str, Any]:
        """`--players 3` gives main's parameter `players` the value 3."""
        parameters = {p.name: p for p in self.main.routine.parameters} if self.main else {}
        known = {f"--{name.replace('_', '-')}": name for name in parameters}
        pending = [part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word])][::-1]
        given = {}
        while pending:
            option = pending.pop()
            if option not in known:
                raise UsageError(f"the program has no option `{option}`{did_you_mean(option, known)}")
            kind = parameters[known[option]].type
            try:
                given[known[option]] = READERS.get(kind, str)(pending.pop())
            except (IndexError, ValueError):
                raise UsageError(f"`{option}` needs a value of type {kind.name}") from None
        for option, name in known.items():
            if name not in given and parameters[name].value is None:
                raise UsageError(f"the program needs the option `{option}`")
        return given

    def run(self, machine: Machine, options: Sequence[str] = ()) -> int | str:
        """Gives the exit status, or the message that the program stopped with."""
        given = self.options(options)
        self.definitions.machine = machine
        try:
            for part in self.start:
                part(machine, {})
            if self.main:
                self.main.call(machine, given)
        except SystemExit as stop:
            return stop.code or 0
        except Halt as halt:
            raise FlowdeckError(halt.args[0], machine.site.at, "".join(halt.args[1:])) from None
        except OSError:
            raise  # the output was closed, which is no fault of the program's
        except Exception as error:
            machine.note_failure(error)
            assert machine.failure
            raise FlowdeckError(explain(error), machine.failure[1].at) from None
        return 0


def explain(error: BaseException) -> str:
    """Python's message, or a plainer one for the mistakes that beginners make most."""
    text = str(error)[:300]
    plainer: dict[type, str] = {
        EOFError: INPUT_ENDED,
        ZeroDivisionError: "division by zero",
        KeyError: f"there is no key {text}",
        NameError: text,
        RecursionError: "the calls are nested too deeply",
        MemoryError: "the program's values grew too large",
    }
    if type(error) in plainer:
        return plainer[type(error)]
    if text.startswith(("invalid literal for int", "could not convert string")):
        return f"{text.partition(': ')[2]} is not {'a whole number' if text[0] == 'i' else 'a number'}"
    if text.startswith("list indices must be"):
        return "a subscript must be an Integer; store it in an Integer variable first, or divide with DIV"
    if text.startswith("'str' object does not support item assignment"):
        return "a String cannot be changed one character at a time; build a new one with substring"
    if text.startswith("can only concatenate str"):
        return "`+` cannot join a String to a number; in Display, put a comma between them"
    for python, plain in PLAIN_WORDS.items() if isinstance(error, TypeError | AttributeError) else ():
        text = text.replace(f"{python} object", plain).replace(python, plain)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def passes_through(error: BaseException) -> None:
    """The host running out of room is a limit, not an error for the program to catch."""
    if isinstance(error, RecursionError | MemoryError):
        raise Halt(explain(error))
    if isinstance(error, Halt | OSError) or not isinstance(error, Exception | SystemExit | KeyboardInterrupt):
        raise error

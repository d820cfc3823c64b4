"""The lines that CPython carries out, beside those that the player lights."""

import ast
import builtins
import io
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.languages.python.cpython import run_python


class Visit(NamedTuple):
    """A line, and the moment in the run: how many lines had been printed, and entries read."""

    file: str
    line: int
    printed: int
    entries: int


@cache
def statements_in(path):
    """For each line, the innermost statement, `except` or `case` that it belongs to, and that one's first line."""
    owners = {}
    for node in ast.walk(ast.parse(Path(path).read_bytes())):
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            first = min([node.lineno, *(mark.lineno for mark in getattr(node, "decorator_list", ()))])
            owners |= dict.fromkeys(range(first, node.end_lineno + 1), (node, node.lineno))
        elif isinstance(node, ast.match_case):
            owners |= dict.fromkeys(range(node.pattern.lineno, node.body[0].lineno + 1), (node, node.pattern.lineno))
    return owners


class Witness(io.StringIO):
    """CPython's console and its trace function. A line is visited again when a call, a print or an input ends."""

    def __init__(self, paths, entries):
        super().__init__()
        self.paths = {str(path) for path in paths}
        self.waiting = list(entries)
        self.printed = self.entries = 0
        self.visits = []
        self.begun = []  # the statement of each line event, its function, and its visit
        self.returning = {}  # each frame's latest `return`

    def visit(self, frame):
        while frame and frame.f_code.co_filename not in self.paths:
            frame = frame.f_back
        if frame and frame.f_lineno in (owners := statements_in(frame.f_code.co_filename)):
            statement, line = owners[frame.f_lineno]
            self.visits.append(Visit(Path(frame.f_code.co_filename).name, line, self.printed, self.entries))
            return statement
        return None

    def trace(self, frame, event, argument):
        if frame.f_code.co_filename not in self.paths:
            return None
        if event == "return":
            if returning := self.returning.pop(frame, None):  # it has waited for any `finally`
                self.visits.append(returning._replace(printed=self.printed, entries=self.entries))
            self.visit(frame.f_back)
        elif (statement := self.visit(frame)) and event == "line":
            self.begun.append((statement, frame.f_code.co_name, self.visits[-1]))
            if isinstance(statement, ast.Return):
                self.returning[frame] = self.visits[-1]
        return self.trace

    def write(self, text):
        self.printed += text.count("\n")
        self.visit(sys._getframe())
        return len(text)

    def ask(self, *prompt):
        self.write("".join(f"{words}\n" for words in prompt))  # pseudocode ends a prompt's line
        if not self.waiting:
            raise EOFError
        self.entries += 1
        self.visit(sys._getframe())
        return self.waiting.pop(0)


def seen_in_cpython(target, entries, options=(), seed=0):
    witness = Witness(list(target.translated_texts), entries)
    real_input, real_trace = builtins.input, sys.gettrace()
    builtins.input = witness.ask
    sys.settrace(witness.trace)
    try:
        with redirect_stdout(witness), suppress(FlowdeckError):
            run_python(target.script, options, seed)
    finally:
        sys.settrace(real_trace)
        builtins.input = real_input
    return witness


def lit_by_player(program, run):
    """Each step that lights a line of Python, and its visit."""
    printed, entries = 0, len(run["firstEntries"])
    for position, step in enumerate(run["steps"]):
        if place := run["stops"][step["stop"]]["python"]:
            yield position, Visit(program["python"][place[0]]["name"], place[1], printed, entries)
        printed += step.get("output", "").count("\n")
        entries += "entry" in step

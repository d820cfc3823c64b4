"""Judges one generated program: its pseudocode and charts do what CPython does, or it is refused before it runs.

CPython is run here, and not by flowdeck's own runner, so that the two can't share a mistake.
"""

import ast
import builtins
import contextlib
import gc
import io
import random
import re
import sys
import tempfile
import traceback
import warnings
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.languages.pseudocode import reader
from flowdeck.runner.machine import Machine
from flowdeck.target import Target
from support.declarations import DeclarationWatcher

try:
    from flowdeck.algorithm.text_files import Disk
except ImportError:  # the sweep can be aimed at a release that has no files
    Disk = None

AGREED, REFUSED, DIFFERED, SKIPPED = "agreed", "refused", "differed", "skipped"
FORMS = ("pseudocode", "flowchart")
FAILED = "(stopped with an error)"
SEED = 1
MAX_PYTHON_LINES, MAX_LENGTH, MAX_STEPS = 3000, 2000, 200_000


class Verdict(NamedTuple):
    outcome: str
    reason: str = ""  # the same for faults of the same kind
    detail: str = ""
    python_failed: bool = False


class Result(NamedTuple):
    transcript: str
    files: dict
    error: str = ""


class Runaway(BaseException):
    """The program is too long-running to be worth comparing."""


class Console(io.StringIO):
    def __init__(self, entries):
        super().__init__()
        self.entries = iter(entries)

    def read_entry(self):
        entry = next(self.entries, None)
        if entry is None:
            raise Runaway
        self.write(f"> {entry}\n")
        return entry

    def ask(self, *prompt):
        self.write("".join(f"{words}\n" for words in prompt))  # pseudocode ends a prompt's line
        return self.read_entry()


class Leash:
    """Traces CPython, and stops a program that goes on and on or whose values keep growing."""

    def __init__(self):
        self.lines_left = MAX_PYTHON_LINES

    def trace(self, frame, event, argument):
        if frame.f_code.co_filename != "<program>":
            return None
        self.lines_left -= 1
        if any(type(value) in (str, list) and len(value) > MAX_LENGTH for value in frame.f_locals.values()):
            self.lines_left = -1
        if self.lines_left < 0:
            raise Runaway
        return self.trace


class _BareExceptSparesRunaway(ast.NodeTransformer):
    def visit_ExceptHandler(self, handler):
        handler.type = handler.type or ast.parse("(Exception, SystemExit)", mode="eval").body
        return self.generic_visit(handler)


def _ending(status):
    return f"(stopped: {status})" if status else ""


def _execute(source, console):
    """Gives how the program ended, and its error."""
    namespace = {"__name__": "__main__", "__builtins__": vars(builtins) | {"input": console.ask}}
    leash, tracer = Leash(), sys.gettrace()
    random.seed(SEED)
    try:
        code = compile(_BareExceptSparesRunaway().visit(ast.parse(source)), "<program>", "exec")
        sys.settrace(leash.trace)
        exec(code, namespace)
        return "", ""
    except SystemExit as stop:
        return _ending(stop.code), ""
    except Exception as error:
        return FAILED, type(error).__name__
    finally:
        sys.settrace(tracer)
        namespace.clear()  # closes the files that were left open, as the end of a process does
        if leash.lines_left < 0:
            raise Runaway


def run_in_cpython(sample):
    console = Console(sample.entries)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.redirect_stdout(console):
        for name, data in sample.files:
            Path(name).write_bytes(data)
        ending, error = _execute(sample.source, console)
        if "open(" in sample.source:
            gc.collect(1)
        files = {path.name: path.read_bytes() for path in Path().iterdir()}
    return Result(console.getvalue() + ending, files, error)


def run_form(runnable, sample, watcher=None):
    console, error = Console(sample.entries), ""
    disk = {"disk": Disk(dict(sample.files))} if Disk else {}
    machine = Machine(console.read_entry, console.write, SEED, MAX_STEPS, **disk)
    if watcher:
        machine.watcher, watcher.machine = watcher, machine
    try:
        ending = _ending(runnable.run(machine))
    except FlowdeckError as failure:
        ending, error = FAILED, failure.message
    except Runaway:
        ending = "(read every entry)"
    return Result(console.getvalue() + ending, machine.disk.contents() if Disk else dict(sample.files), error)


def _in_general(message):
    return re.sub(r"`.*`|'[^']*'|\d+", "_", message)[:80]


def difference(form, expected, actual):
    """The reason and the detail, or nothing if the results are the same."""
    if actual.transcript == expected.transcript:
        if actual.files == expected.files:
            return None
        return f"{form} leaves other files", f"Python: {expected.files}\n{form}: {actual.files}"
    pairs = zip_longest(expected.transcript.split("\n"), actual.transcript.split("\n"))
    wanted, got = next(pair for pair in pairs if pair[0] != pair[1])
    detail = f"Python: {wanted!r} {expected.error}\n{form}: {got!r} {actual.error}"
    if got and got.endswith(FAILED):
        return f"{form} fails where Python doesn't: {_in_general(actual.error)}", detail
    if wanted and wanted.endswith(FAILED):
        return f"{form} goes on past Python's {expected.error}", detail
    return f"{form} prints something else", detail


def _refusal(sample, error):
    """The reason names the feature that wrote the refused line."""
    if not error.place or not 0 < error.place.line <= len(sample.lines):
        return Verdict(DIFFERED, "refused without a line of the program", str(error))
    line = sample.lines[error.place.line - 1]
    return Verdict(REFUSED, f"{_in_general(error.message)} [{line.feature}]", line.text)


def _compare(target, sample, expected, forms):
    try:
        listing = target.listing
    except FlowdeckError as error:
        if expected.error == "SyntaxError":
            return Verdict(REFUSED, "not valid Python", error.message)
        return Verdict(DIFFERED, f"valid Python gets no chart: {_in_general(error.message)}", str(error))
    if "flowchart" in forms:
        target.charts.files()
    try:
        runnables = {"pseudocode": target.as_pseudocode()}
    except FlowdeckError as error:
        return _refusal(sample, error)
    try:
        if "flowchart" in forms:
            runnables["flowchart"] = target.as_charts()
    except FlowdeckError as error:
        return Verdict(DIFFERED, f"only the flowchart is refused: {_in_general(error.message)}", str(error))
    watcher = DeclarationWatcher(reader.read(listing.text, "program.pseudo").program)
    for form, runnable in runnables.items():
        actual = run_form(runnable, sample, watcher if form == "pseudocode" else None)
        if found := difference(form, expected, actual):
            return Verdict(DIFFERED, *found)
    if watcher.fault:
        return Verdict(DIFFERED, f"declared {watcher.fault.partition(':')[0]}", watcher.fault)
    return Verdict(AGREED)


def judge(sample, forms=FORMS):
    with warnings.catch_warnings(), tempfile.TemporaryDirectory() as folder:
        warnings.simplefilter("ignore")  # CPython's, about doubtful syntax and files left open
        try:
            expected = run_in_cpython(sample)
        except Runaway:
            return Verdict(SKIPPED, "runs too long")
        if re.search(" at 0x", expected.transcript + str(expected.files), re.IGNORECASE):
            return Verdict(SKIPPED, "prints an address")
        path = Path(folder, "program.py")
        path.write_text(sample.source, "utf-8")
        try:
            verdict = _compare(Target(path), sample, expected, forms)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1].name
            verdict = Verdict(DIFFERED, f"traceback: {type(error).__name__} in {where}", traceback.format_exc(-3))
    return verdict._replace(python_failed=bool(expected.error))

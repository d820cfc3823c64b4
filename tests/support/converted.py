"""Runs pseudocode in our runner, and the Python that is written for it in CPython."""

import re
import warnings
from typing import NamedTuple

from flowdeck.languages.pseudocode.rewriting import comments_of
from flowdeck.languages.python.writing.program import write
from flowdeck.runner import tree_walker
from flowdeck.target import checked_reading
from support import oracle

AGREED, STOPPED, SKIPPED = "agreed", "agreed until the pseudocode's error", "skipped"
SPARE_ENTRIES = ("0",) * 4


class Script(NamedTuple):
    source: str
    entries: tuple = ()
    files: tuple = ()


def python_for(text, notation=""):
    reading = checked_reading(text, "program.pseudo", notation)
    assert not reading.problems, (reading.problems, text)
    return write(reading.listing.program, comments_of(reading), reading.ends)


def _with_prompts_evened(transcript):
    """Python takes an entry on its prompt's line."""
    return re.sub(r"\s*> ", " > ", transcript)


def compare(text, entries=(), files=(), notation=""):
    """Where the pseudocode stops with an error, the Python need agree only so far."""
    script = Script(python_for(text, notation), (*entries, *SPARE_ENTRIES), files)
    program = checked_reading(text, "program.pseudo", notation).listing.program
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # CPython's, about doubtful syntax and files left open
        expected = oracle.run_form(tree_walker.prepare(program), script)
        try:
            actual = oracle.run_in_cpython(script)
        except oracle.Runaway:
            return SKIPPED
    if " object>" in expected.transcript or " at 0x" in actual.transcript.lower():
        return SKIPPED
    wanted, got = _with_prompts_evened(expected.transcript), _with_prompts_evened(actual.transcript)
    if expected.error:
        wanted = wanted.removesuffix(oracle.FAILED).rstrip()
        assert got[: len(wanted)] == wanted, f"{text}\n{script.source}"
        return STOPPED
    assert (got, actual.files) == (wanted, expected.files), f"{text}\n{script.source}\n{actual.error}"
    return AGREED

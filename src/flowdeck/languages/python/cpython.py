"""Runs a program as the Python that it is. Unlike pseudocode, it can do whatever Python can."""

import random
import re
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from flowdeck.algorithm.errors import INPUT_ENDED, FlowdeckError, Place
from flowdeck.intake.texts import DISK
from flowdeck.languages.python.source import compiled, text_of


@contextmanager
def _as_if_started(script: Path, search: list[Path], options: Sequence[str]) -> Iterator[None]:
    before = sys.argv, sys.path[:], sys.dont_write_bytecode, set(sys.modules), sys.getrecursionlimit()
    sys.argv, sys.dont_write_bytecode = [str(script), *options], True
    sys.path[:0] = map(str, search)
    sys.setrecursionlimit(1100)
    try:
        yield
    finally:
        sys.argv, sys.path[:], sys.dont_write_bytecode, known, limit = before
        sys.setrecursionlimit(limit)
        for name in set(sys.modules) - known:
            if Path(getattr(sys.modules[name], "__file__", None) or "/").is_relative_to(search[0]):
                del sys.modules[name]


def is_in_package(text: str, folder: Path) -> bool:
    """Whether its imports work only if it is started as part of its folder."""
    names_its_package = rf"^\s*(from \.|(from|import) {re.escape(folder.name)}\b)"
    pattern = names_its_package if (folder / "__init__.py").exists() else r"^from \."
    return re.search(pattern, text, re.MULTILINE) is not None


def _last_own_place(error: Exception, folder: Path) -> Place | None:
    """The deepest line of the error's traceback that is in the program's own files."""
    at = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        is_in_folder = not file.startswith("<") and Path(file).resolve().is_relative_to(folder)
        if is_in_folder and "site-packages" not in file[len(str(folder)) :]:
            at = Place(file, line)
    return at


@lru_cache(maxsize=1)  # a solution is run hundreds of times in a row
def _code_of(text: str, file: str) -> Any:
    return compiled(text, file)


def run_python(script: Path, options: Sequence[str] = (), seed: int | None = None) -> int | str:
    """Gives the exit status, or the message that the program stopped with."""
    text, folder = text_of(script, DISK), script.resolve().parent
    code, in_package = _code_of(text, str(script)), is_in_package(text, folder)
    random.seed(seed)
    try:
        with _as_if_started(script, [folder, folder.parent] if in_package else [folder], options):
            if in_package:
                runpy.run_module(f"{folder.name}.{script.stem}", run_name="__main__")
            else:
                exec(code, {"__name__": "__main__", "__file__": str(script)})
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0 if stop.code is None else str(stop.code)
    except BrokenPipeError:
        raise
    except Exception as error:
        message = INPUT_ENDED if type(error) is EOFError else f"{type(error).__name__}: {error}"
        raise FlowdeckError(message, _last_own_place(error, folder)) from None
    return 0

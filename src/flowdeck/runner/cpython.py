"""Runs a program as the Python that it is. Unlike pseudocode, it can do whatever Python can."""

import random
import re
import runpy
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.python.source import compiled, read_text
from flowdeck.runner.machine import INPUT_ENDED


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


def run_python(script: Path, options: Sequence[str] = (), seed: int | None = None) -> int | str:
    """Gives the exit status, or the message that the program stopped with."""
    text, folder = read_text(script), script.resolve().parent
    in_package = (folder / "__init__.py").exists() and re.search(
        rf"^\s*(from \.|(from|import) {re.escape(folder.name)}\b)", text, re.M
    )
    in_package = in_package or re.search(r"^from \.", text, re.MULTILINE)
    code = compiled(text, str(script))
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
        at, frame = None, error.__traceback__
        while frame:
            file = frame.tb_frame.f_code.co_filename
            if (
                not file.startswith("<")
                and Path(file).resolve().is_relative_to(folder)
                and "site-packages" not in file[len(str(folder)) :]
            ):
                at = Place(file, frame.tb_lineno)
            frame = frame.tb_next
        raise FlowdeckError(
            INPUT_ENDED if type(error) is EOFError else f"{type(error).__name__}: {error}", at
        ) from None
    return 0

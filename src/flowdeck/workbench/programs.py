"""A program from the page, which is texts by name, as the files that the rest of flowdeck reads."""

import json
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.files import write_all
from flowdeck.pseudocode.notation import NOTATIONS
from flowdeck.target import Target

if TYPE_CHECKING:
    from flowdeck.player.recorder import Recorder
    from flowdeck.runner.runnable import Runnable

Json = dict[str, Any]
PYTHON_SUFFIXES = (".py", ".pyw")


def is_python(name: str) -> bool:
    return Path(name).suffix.lower() in PYTHON_SUFFIXES


def as_bytes(files: Mapping[str, str]) -> dict[str, bytes]:
    """A link can name anything, so each name must lead down from the program's folder."""
    for name in files:
        if {"", ".", ".."} & set(name.split("/")) or not name.isprintable() or "\\" in name or len(name) > 200:
            raise FlowdeckError(f"{name[:200]!r} cannot be the name of a file")
    return {name: text.encode(errors="replace") for name, text in files.items()}


def _is_solution(text: str) -> bool:
    from flowdeck.course import catalog  # few programs have launch code, and the rest chart sooner

    return catalog.is_solution(text)


def set_reading(target: Target, program: Json) -> Target:
    target.is_solution = _is_solution
    target.only_reachable = bool(program.get("onlyReachable"))
    target.notation = program["notation"] if program.get("notation") in NOTATIONS else ""
    return target


class Workspace:
    """A folder with one program in it. Its paths are from that folder, so use it only within `opened`."""

    def __init__(self, program: Json, as_checked: bool) -> None:
        self.program = program
        self.files = as_bytes(program["files"])
        self.folder = Path(tempfile.mkdtemp(prefix="flowdeck-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        write_all(self.folder, self.files)
        self._as_checked = as_checked

    @cached_property
    def target(self) -> Target:
        main = Path(self.program["main"])
        name = main.parent.name if main.stem == "__main__" else ""
        target = set_reading(Target(main, name), self.program)
        target.stops_at_undefined = self._as_checked
        return target

    @cached_property
    def runnable(self) -> "Runnable":
        return self.target.as_pseudocode()

    @cached_property
    def recorder(self) -> "Recorder":
        from flowdeck.player.recorder import Recorder

        return Recorder(self.target)


@lru_cache(maxsize=1)
def _workspace(program: str, as_checked: bool) -> Workspace:
    """A run starts again for each entry, and its program need not be read again."""
    return Workspace(json.loads(program), as_checked)


@contextmanager
def opened(program: Json, as_checked: bool = False) -> Iterator[Workspace]:
    """With `as_checked`, it is read as a check reads it."""
    workspace = _workspace(json.dumps(program), as_checked)
    with chdir(workspace.folder):
        yield workspace


@contextmanager
def scratch_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """The current folder for a while, with these files in it."""
    with tempfile.TemporaryDirectory(prefix="flowdeck-") as folder, chdir(folder):
        write_all(Path(), files)
        yield Path(folder)

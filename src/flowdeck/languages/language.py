"""What a language gives the rest of flowdeck."""

from collections.abc import Callable, Collection, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.intake.texts import Files

if TYPE_CHECKING:
    from flowdeck.intake.document import PrintedPage

ALL = "all"  # in place of a part's number
FROM_CPP = "cpp"  # the notation of pseudocode made from C++
CPP_NOTE = f"notation: {FROM_CPP}"
LONGEST_QUOTATION = 70
Pieces = list[tuple[str, str]]  # of a line: each piece's style, and its text


class ReadOptions(NamedTuple):
    notation: str = ""  # of pseudocode, if it is not to be recognised
    class_notation: Callable[[], str] = str  # asked only if a file leaves its own open
    strict: bool = False  # whether pseudocode must be in the textbook's notation
    part: str = ""  # of a file that holds several programs
    only_reachable: bool = False  # whether to leave out the functions that are never called
    stops_at_undefined: bool = False  # whether a program with a misspelt name is run as far as that name
    is_solution: Callable[[str], bool] = lambda text: False  # only such a file's launch code is left out


class Extract(NamedTuple):
    """One program from a text or a document. What was left out is blank, so that each line keeps its number."""

    text: str
    is_python: bool = False
    remarks: tuple[FlowdeckError, ...] = ()
    doubts: tuple[FlowdeckError, ...] = ()  # with any, it is not run
    is_sure: bool = True  # that it is the whole program, so that a fault in it is its author's
    has_every_step: bool = True  # and no line that reads like one was left out
    is_merged: bool = False  # from what may be several parts
    is_commented_part: bool = False  # which may be only a stage of one program
    printed_chart: "Sequence[PrintedPage]" = ()  # of a PDF, whose attachment this is; the two must agree


class Translation(t.Node):
    program: t.Program
    warnings: list[FlowdeckError]
    texts: dict[Path, str]  # of the files that it was read from
    problems: Sequence[FlowdeckError] = ()  # for which its compiler would reject it; it can still be charted


def follows_cpp(program: t.Program) -> bool:
    """Whether its steps mean what they do in C++. A runner spells that out."""
    return CPP_NOTE in program.notes


def shown_as_written(parts: list[t.Foreign], at: Place) -> FlowdeckError:
    def quoted(part: t.Foreign) -> str:
        text = part.text if len(part.text) < LONGEST_QUOTATION else part.text[: LONGEST_QUOTATION - 4] + "…"
        return f"`{text}` ({part.reason})" if part.reason else f"`{text}`"

    return FlowdeckError(f"no pseudocode form for {' and '.join(map(quoted, parts))}, so it is shown as written", at)


class Translator(Protocol):
    """The module `reader` in the folder of a language that is shown as pseudocode made from it."""

    def text_of(self, path: Path, files: Files) -> str: ...
    def translate(self, path: Path, files: Files, options: ReadOptions, keywords: Collection[str]) -> Translation: ...


class Converter(Protocol):
    """The module `reader` in the folder of a language whose files are not for people to read."""

    def extract(self, path: Path, files: Files) -> Extract: ...


class Language(NamedTuple):
    name: str  # of its folder too
    title: str
    suffixes: tuple[str, ...]  # a new file gets the first
    is_translated: bool = False  # then its folder has `reader.py` and `highlight.py`
    entry_files: tuple[str, ...] = ()  # in a folder, the first of these starts the program
    is_converted: bool = False  # then pseudocode stands for its file, as it does for a document

    @property
    def translator(self) -> Translator:
        return cast(Translator, import_module(f"flowdeck.languages.{self.name}.reader"))

    @property
    def converter(self) -> Converter:
        return cast(Converter, import_module(f"flowdeck.languages.{self.name}.reader"))

    def text_of(self, path: Path, files: Files) -> str:
        if self.is_converted:
            return self.converter.extract(path, files).text
        return self.translator.text_of(path, files) if self.is_translated else files.text(path)

    def highlighted(self, text: str) -> list[Pieces]:
        return cast(list[Pieces], import_module(f"flowdeck.languages.{self.name}.highlight").lines_of(text))

    def entry_file(self, path: Path, files: Files) -> Path | None:
        """The file that starts the program; a folder that is only a library has none."""
        if not files.is_folder(path):
            return path
        return next((path / name for name in self.entry_files if files.is_file(path / name)), None)

"""A program as the commands see it: Python, pseudocode or a folder of charts, and its other forms."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place, Problems, did_you_mean, in_line_order
from flowdeck.algorithm.walk import foreign_parts
from flowdeck.files import KEPT, decode, read_bytes
from flowdeck.flowchart.charts import DECLARATIONS_FILE, Charts
from flowdeck.pseudocode import writer
from flowdeck.pseudocode.listing import Listing
from flowdeck.pseudocode.notation import NOTATIONS, TEXTBOOK
from flowdeck.pseudocode.wording import KEYWORDS, printable
from flowdeck.python import reader as python_reader
from flowdeck.python import source as python_source
from flowdeck.semantics.advice import advise

if TYPE_CHECKING:
    from flowdeck.pseudocode.reader import Reading
    from flowdeck.runner.chart_walker import ChartProgram
    from flowdeck.runner.runnable import Runnable

PSEUDOCODE_SUFFIXES = (".pseudo", ".txt", ".docx")
MAX_CHART_BYTES = 100_000_000


def read_text(path: Path) -> str:
    return decode(read_bytes(path, MAX_CHART_BYTES), str(path))


def read_pseudocode(path: Path) -> str:
    if path.suffix.lower() != ".docx":
        return decode(read_bytes(path), str(path))
    from flowdeck.pseudocode import word_file

    return word_file.text_of(read_bytes(path, word_file.MAX_FILE_BYTES), str(path))


def checked_reading(text: str, name: str, notation: str = "", strict: bool = False) -> Reading:
    """Pseudocode with all its problems: those of its lines and blocks, and those of its names and types."""
    from flowdeck.pseudocode import reader
    from flowdeck.runner import tree_walker

    reading = reader.examine(text, name, notation, strict)
    program = reading.listing.program
    if reading.is_empty:
        empty = FlowdeckError(
            f"{name} is empty" if not text.strip() else f"{name} is empty of steps: it has only comments or a title"
        )
        return reading._replace(problems=[empty], blocks_are_clear=False)
    if not reading.blocks_are_clear or foreign_parts(program):
        return reading
    faulty = {problem.place.line for problem in reading.problems if problem.place}
    more = [found for found in tree_walker.problems(program) if not (found.place and found.place.line in faulty)]
    return reading._replace(problems=in_line_order([*reading.problems, *more]), blocks_are_clear=not (strict and more))


def read_charts(folder: Path) -> dict[str, str]:
    paths = [*sorted(folder.glob("*.dot")), *folder.glob(DECLARATIONS_FILE)]
    return {str(path): read_text(path) for path in paths if KEPT not in path.name}


def _form_of(path: Path) -> str:
    if path.is_dir():
        if python_reader.entry_file(path) or (any(path.glob("*.py")) and not any(path.glob("*.dot"))):
            return "python"
        if any(path.glob("*.dot")):
            return "flowchart"
        raise FlowdeckError(f"the folder {path} holds no Python files and no .dot charts")
    if not path.exists():
        neighbours = [other.name for other in path.parent.glob("*")] if path.parent.is_dir() else []
        raise FlowdeckError(f"there is no file {path}{did_you_mean(path.name, neighbours)}")
    if path.suffix.lower() == ".dot":
        raise FlowdeckError(f"{path} is one chart; to run charts, name the folder that holds them")
    if path.suffix.lower() not in (".py", ".pyw", *PSEUDOCODE_SUFFIXES):
        raise FlowdeckError(f"{path} is not a .py, .pseudo or .txt file, or a Word .docx")
    return "pseudocode" if path.suffix.lower() in PSEUDOCODE_SUFFIXES else "python"


class Target:
    def __init__(self, path: Path, name: str = "", title: str = "", only_reachable: bool = False) -> None:
        self.path = path
        self.form = _form_of(path)
        self.name = name or (path.resolve().name if path.is_dir() else path.stem)
        self.title = title or self.name
        self.only_reachable = only_reachable
        self.notation = ""  # of pseudocode, if it is not to be recognised
        self.strict = False  # whether pseudocode must be in the textbook's notation
        self.stops_at_undefined = False  # whether Python with a misspelt name is run as far as that name
        self.is_solution: python_source.IsSolution | None = None  # only such a file's launch code is left out
        self.check_options: Callable[[Sequence[str]], None] = lambda options: None

    @property
    def script(self) -> Path:
        """The Python file that starts the program."""
        if self.form != "python":
            raise FlowdeckError(f"{self.path} is not Python, so it cannot be run as Python")
        script = python_reader.entry_file(self.path)
        if script is None:
            raise FlowdeckError(f"the folder {self.path} has no __main__.py or main.py to start from")
        return script

    @cached_property
    def translation(self) -> python_reader.Translation:
        return python_reader.read(self.path, self.only_reachable, KEYWORDS, self.stops_at_undefined, self.is_solution)

    @cached_property
    def reading(self) -> Reading:
        return checked_reading(read_pseudocode(self.path), str(self.path), self.notation, self.strict)

    @property
    def warnings(self) -> list[FlowdeckError]:
        """Each Note among them is no fault, but says how the program was read."""
        if self.form == "pseudocode":
            return self.reading.warnings
        return self.translation.warnings if self.form == "python" else []

    @property
    def problems(self) -> list[FlowdeckError]:
        """What keeps pseudocode from being run."""
        return self.reading.problems if self.form == "pseudocode" else []

    @cached_property
    def advice(self) -> list[FlowdeckError]:
        """Warnings about the mistakes that cost marks."""
        if self.form == "python":
            return advise(self.translation.program, marks_arrays=False)
        if self.form != "pseudocode" or self.problems:
            return []
        return advise(
            self.listing.program, marks_arrays=not NOTATIONS.get(self.listing.notation, TEXTBOOK).copies_on_storing
        )

    @cached_property
    def draft(self) -> Listing:
        """The listing, even with problems, so long as its blocks are clear."""
        if self.form == "python":
            return writer.write(self.translation.program, f"{self.name}.pseudo")
        if self.form == "flowchart":
            raise FlowdeckError(f"{self.path} holds charts, which can only be run or traced")
        if not self.reading.blocks_are_clear:
            raise Problems(self.problems)
        return self.reading.listing

    @property
    def listing(self) -> Listing:
        if self.problems:
            raise Problems(self.problems)
        return self.draft

    @cached_property
    def in_textbook_notation(self) -> Listing:
        if self.form == "python":
            return self.listing
        from flowdeck.pseudocode.rewriting import in_textbook_notation

        return in_textbook_notation(self.listing, f"{self.name}.pseudo")

    @cached_property
    def in_python(self) -> str:
        """Of pseudocode."""
        from flowdeck.pseudocode.rewriting import comments_of
        from flowdeck.python.writing.program import write

        return write(self.listing.program, comments_of(self.reading), self.reading.ends)

    @cached_property
    def charts(self) -> Charts:
        return Charts(self.draft)

    def origin(self, at: Place) -> Place:
        return self.listing.origins.get(at.line, at)

    def runnable(self, form: str) -> Runnable:
        """The program by way of its written pseudocode or .dot text, as a reader would get it."""
        return self.as_charts() if form == "flowchart" else self.as_pseudocode()

    def as_pseudocode(self) -> Runnable:
        from flowdeck.pseudocode import reader

        return self._prepared(lambda listing: reader.read_as_written(listing.text, f"{self.name}.pseudo"))

    def _prepared(self, translated: Callable[[Listing], t.Program] = lambda listing: listing.program) -> Runnable:
        """Any reason to refuse is given with its line in the source."""
        from flowdeck.runner import tree_walker
        from flowdeck.runner.failures import refusal

        listing = self.listing
        if foreign := foreign_parts(listing.program):
            first = min(foreign, key=self.origin)
            raise refusal(foreign[first][0], self.origin(first))
        if self.form == "pseudocode":
            return tree_walker.prepare(listing.program)
        try:
            return tree_walker.prepare(translated(listing), self.origin)
        except FlowdeckError as error:
            raise FlowdeckError(error.message, error.place and self.origin(error.place), error.hint) from None

    def as_laid_out_charts(self) -> ChartProgram:
        """The charts as `as_charts` gives them, but with no need of Graphviz to read our own back."""
        from flowdeck.flowchart.dot_reader import read_chart
        from flowdeck.runner.chart_walker import ChartProgram

        if self.form == "flowchart":
            return self.as_charts()
        self._prepared()
        symbols = {f"{name}.dot": read_chart(self.charts.chart(name), f"{name}.dot") for name in self.charts.names}
        return ChartProgram({**symbols, **self.charts.file_beside()}, self.listing.origins)

    def as_charts(self) -> ChartProgram:
        from flowdeck.runner.chart_walker import ChartProgram

        if self.form != "flowchart":
            self._prepared()
            return ChartProgram(self.charts.files(), self.listing.origins)
        program = ChartProgram(read_charts(self.path))
        if not program.main:
            raise FlowdeckError(f"no chart in {self.path} begins with Start")
        return program


def _typed(path: Path) -> str:
    return read_pseudocode(path) if path.suffix.lower() == ".docx" else read_text(path)


def source_line(at: Place) -> str:
    """The line that an error points to, short enough to show."""
    from flowdeck.pseudocode.scanner import split_lines

    try:
        path = Path(at.file)
        line = python_source.read_text(path) if path.suffix == ".py" else _typed(path)
        line = printable(split_lines(line)[at.line - 1].strip())
    except (FlowdeckError, IndexError):
        return ""
    return line if len(line) <= 120 else f"{line[:119]}…"


def is_path(word: str) -> bool:
    return bool(re.search(r"[./\\]", word))

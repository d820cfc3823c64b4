"""A program as the commands see it: its files, in one of the languages, its pseudocode and its charts."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Note, Place, Problems, in_line_order
from flowdeck.algorithm.walk import foreign_parts
from flowdeck.files import KEPT
from flowdeck.flowchart.charts import DECLARATIONS_FILE, Charts
from flowdeck.intake.texts import DISK, MAX_ANY_BYTES, Files
from flowdeck.languages.language import Extract, Language, ReadOptions, Translation
from flowdeck.languages.pseudocode import writer
from flowdeck.languages.pseudocode.listing import Listing
from flowdeck.languages.pseudocode.meaning import shorthand
from flowdeck.languages.pseudocode.notation import NOTATIONS, TEXTBOOK
from flowdeck.languages.pseudocode.wording import KEYWORDS, printable
from flowdeck.languages.registry import CHARTS, CPP, DRAWING, PSEUDOCODE, PYTHON, diagram_of, language_of
from flowdeck.semantics.advice import advise

if TYPE_CHECKING:
    from flowdeck.drawings.program import DrawnProgram
    from flowdeck.drawings.reader import Drawing
    from flowdeck.languages.pseudocode.reader import Reading
    from flowdeck.runner.chart_walker import ChartProgram
    from flowdeck.runner.runnable import Runnable


def checked_reading(
    text: str, name: str, notation: str = "", strict: bool = False, class_notation: Callable[[], str] = str
) -> Reading:
    """Pseudocode with all its problems: those of its lines and blocks, and those of its names and types."""
    from flowdeck.languages.pseudocode import problems, reader
    from flowdeck.runner import tree_walker

    reading = reader.examine(text, name, notation, strict, class_notation)
    program = reading.listing.program
    if reading.is_empty:
        empty = FlowdeckError(
            f"{name} is empty" if not text.strip() else f"{name} is empty of steps: it has only comments or a title"
        )
        return reading._replace(problems=[empty], blocks_are_clear=False, can_be_charted=False)
    more = tree_walker.problems(program) if reading.blocks_are_clear and not foreign_parts(program) else []
    if strict and more:
        reading = reading._replace(blocks_are_clear=False, can_be_charted=False)
    found = problems.with_those_of_names(reading, more)
    return reading._replace(problems=found, warnings=problems.once_each(reading.warnings))


def read_charts(folder: Path, files: Files = DISK) -> dict[str, str]:
    paths = [*files.matching(folder, "*.dot"), *files.matching(folder, DECLARATIONS_FILE)]
    return {str(path): files.text(path, MAX_ANY_BYTES) for path in paths if KEPT not in path.name}


class Target:
    def __init__(self, path: Path, files: Files = DISK, name: str = "", title: str = "", **options: Any) -> None:
        """`path` names the program's file or folder among `files`. The options are those of `ReadOptions`."""
        self.path, self.files, self.options = path, files, ReadOptions(**options)
        self._language_by_name = language_of(path, files)
        if self._language_by_name.is_converted:  # it has a meaning of its own
            self.options = self.options._replace(notation="", strict=False)
        self.name = name or (files.resolved(path).name if files.is_folder(path) else path.stem)
        self.title = title or self.name
        self.check_options: Callable[[Sequence[str]], None] = lambda options: None
        self._printed_charts: Charts | None = None  # of a PDF, once they have been compared with its pages

    def read_with(self, **options: Any) -> Target:
        """The same program, to be read afresh with these options changed."""
        other = Target(self.path, self.files, self.name, self.title, **self.options._asdict() | options)
        other.check_options = self.check_options
        return other

    def as_part(self, number: int) -> Target:
        """If its file has headings for parts, and none has been chosen, the one with this number."""
        if self.options.part or not self.parts:
            return self
        return self.read_with(part=str(number))

    @cached_property
    def parts(self) -> list[int]:
        """Those that its file has headings for, or charts."""
        if self.is_drawn:
            with suppress(FlowdeckError):  # reading it will say so
                return self.drawing.parts
        if self._language_by_name is not PSEUDOCODE:
            return []
        from flowdeck.languages.finding.contents import contents_of

        with suppress(FlowdeckError):  # reading it will say so
            return contents_of(self.path, self.files).parts
        return []

    @property
    def is_drawn(self) -> bool:
        """Then its pseudocode is written from its charts, and it is those that run."""
        return self._language_by_name is DRAWING

    @cached_property
    def drawing(self) -> Drawing:
        from flowdeck.drawings import reader

        return reader.read(diagram_of(self.path, self.files) or b"", str(self.path))

    @property
    def drawn(self) -> DrawnProgram:
        return self.drawing.take(self.options.part)

    @cached_property
    def extract(self) -> Extract:
        """Of a text, a document or a drawing."""
        if self.is_drawn:
            drawn = self.drawn
            return Extract(drawn.text, remarks=(*drawn.warnings, *map(Note, self.drawing.notes)))
        from flowdeck.languages.finding.files import extract_of

        return extract_of(self.path, self.files, self.options.part)

    @cached_property
    def is_pasted_python(self) -> bool:
        """In a text or a document, which Python itself is never given to run."""
        if self._language_by_name is PSEUDOCODE and not (self.options.notation or self.options.strict):
            with suppress(FlowdeckError):
                return self.extract.is_python
        return False

    @property
    def found_extract(self) -> Extract | None:
        """If it is a text or a document, and a program was found in it."""
        with suppress(FlowdeckError):
            return self.extract if self._language_by_name is PSEUDOCODE else None
        return None

    @property
    def language(self) -> Language:
        if self._language_by_name.is_converted:
            return PSEUDOCODE
        return PYTHON if self.is_pasted_python else self._language_by_name

    @property
    def script(self) -> Path:
        """The Python file that starts the program."""
        if self.is_pasted_python:
            raise FlowdeckError(f"the Python in {self.path} must be saved as a .py file, to be run as Python")
        if self.language is not PYTHON:
            raise FlowdeckError(f"{self.path} is not Python, so it cannot be run as Python")
        script = PYTHON.entry_file(self.path, self.files)
        if script is None:
            raise FlowdeckError(f"the folder {self.path} has no __main__.py or main.py to start from")
        return script

    @cached_property
    def translation(self) -> Translation:
        if not self.is_pasted_python:
            return self.language.translator.translate(self.path, self.files, self.options, KEYWORDS)
        if self.extract.doubts:
            raise Problems(list(self.extract.doubts))
        files = self.files.with_text(self.path, self.extract.text)
        translation = PYTHON.translator.translate(self.path, files, self.options, KEYWORDS)
        translation.warnings[:0] = self.extract.remarks
        return translation

    @property
    def translated_texts(self) -> dict[Path, str]:
        """The files that its pseudocode was made from, if it was made."""
        return self.translation.texts if self.language.is_translated else {}

    @property
    def counterparts(self) -> dict[int, Place]:
        """For each line of the pseudocode that stands for a line of those files, that line."""
        return self.listing.counterparts() if self.language.is_translated else {}

    @cached_property
    def reading(self) -> Reading:
        """Of pseudocode."""
        extract, options = self.extract, self.options
        reading = checked_reading(
            extract.text, str(self.path), options.notation, options.strict, options.class_notation
        )
        if extract.printed_chart:
            self._printed_charts = self._as_printed(reading, extract)
        marks = {doubt.place.line: "may be misread" for doubt in extract.doubts if doubt.place}
        others = [own for own in reading.problems if not (own.place and own.place.line in marks)]
        return reading._replace(
            listing=reading.listing._replace(marks={**reading.listing.marks, **marks}),
            warnings=[*(() if extract.is_python else extract.remarks), *reading.warnings],
            problems=in_line_order([*extract.doubts, *others]),
        )

    def _as_printed(self, reading: Reading, extract: Extract) -> Charts:
        from flowdeck.documents.printed_chart import is_printed

        if reading.can_be_charted and is_printed(charts := Charts(reading.listing), extract.printed_chart):
            return charts
        message = f"the chart attached to {self.path.name} is not the one on its pages, so it is not used"
        raise FlowdeckError(message, hint="Make the PDF again from its program.")

    @property
    def warnings(self) -> list[FlowdeckError]:
        """Each Note among them is no fault, but says how the program was read."""
        if self.language is PSEUDOCODE:
            return self.reading.warnings
        return self.translation.warnings if self.language.is_translated else []

    @property
    def problems(self) -> list[FlowdeckError]:
        """What keeps pseudocode or C++ from being run."""
        if self.is_drawn:
            return [*self.drawn.problems, *self.drawn.obstacles, *self.reading.problems]
        if self.language is CPP:
            return list(self.translation.problems)
        return self.reading.problems if self.language is PSEUDOCODE else []

    @cached_property
    def advice(self) -> list[FlowdeckError]:
        """Warnings about the mistakes that cost marks."""
        if self.language.is_translated:
            return advise(self.translation.program, marks_arrays=False)
        if self.language is CHARTS or self.problems:
            return []
        return advise(
            self.listing.program, marks_arrays=not NOTATIONS.get(self.listing.notation, TEXTBOOK).copies_on_storing
        )

    @cached_property
    def draft(self) -> Listing:
        """The listing, even with problems, so long as its blocks are clear."""
        if self.language.is_translated:
            return writer.write(shorthand.with_its_notation(self.translation.program), f"{self.name}.pseudo")
        if self.language is CHARTS:
            raise FlowdeckError(f"{self.path} holds charts, which can only be run or traced")
        if not self.reading.can_be_charted:
            raise Problems(self.problems)
        return self.reading.listing

    @property
    def listing(self) -> Listing:
        if self.problems:
            raise Problems(self.problems)
        return self.draft

    @cached_property
    def charts(self) -> Charts:
        draft = self.draft
        try:
            charts = self._printed_charts or Charts(draft)
            return self.drawn.with_remarks(charts) if self.is_drawn else charts
        except FlowdeckError as error:  # at a limit
            raise self.at_origin(error) from None

    def origin(self, at: Place) -> Place:
        return self.draft.origins.get(at.line, at)

    def at_origin(self, error: FlowdeckError) -> FlowdeckError:
        return FlowdeckError(error.message, error.place and self.origin(error.place), error.hint)

    def runnable(self, form: str) -> Runnable:
        """The program by way of its written pseudocode or .dot text, as a reader would get it."""
        return self.as_charts() if form == "flowchart" else self.as_pseudocode()

    def as_pseudocode(self) -> Runnable:
        from flowdeck.languages.pseudocode import reader

        return self.prepared(lambda listing: reader.read_as_written(listing.text, f"{self.name}.pseudo"))

    def prepared(self, translated: Callable[[Listing], t.Program] = lambda listing: listing.program) -> Runnable:
        """Its tree, ready to run. Any reason to refuse is given with its line in the source."""
        from flowdeck.runner import tree_walker
        from flowdeck.runner.failures import refusal

        listing = self.listing
        if foreign := foreign_parts(listing.program):
            first = min(foreign, key=self.origin)
            raise refusal(foreign[first][0], self.origin(first), has_python=self._language_by_name is PYTHON)
        if self.language is PSEUDOCODE:
            return tree_walker.prepare(listing.program)
        try:
            return tree_walker.prepare(translated(listing), self.origin)
        except FlowdeckError as error:
            raise self.at_origin(error) from None

    @cached_property
    def laid_out_charts(self) -> ChartProgram:
        """The charts as `as_charts` gives them, but with no need of Graphviz to read our own back."""
        from flowdeck.flowchart.dot_reader import read_chart
        from flowdeck.runner.chart_walker import ChartProgram

        if self.language is CHARTS or self.is_drawn:
            return self.as_charts()
        if self.language is not PSEUDOCODE or foreign_parts(self.listing.program):  # or `problems` has done as much
            self.prepared()
        symbols = {f"{name}.dot": read_chart(self.charts.chart(name), f"{name}.dot") for name in self.charts.names}
        return ChartProgram({**symbols, **self.charts.file_beside()}, self.listing.origins)

    def as_charts(self) -> ChartProgram:
        from flowdeck.runner.chart_walker import ChartProgram

        if self.is_drawn:
            return self.drawn.runnable(self.reading)
        if self.language is not CHARTS:
            self.prepared()
            return ChartProgram(self.charts.files(), self.listing.origins)
        from flowdeck.drawings.dot_charts import in_our_words

        program = ChartProgram(in_our_words(read_charts(self.path, self.files)))
        if not program.main:
            raise FlowdeckError(f"no chart in {self.path} begins with Start")
        return program


def source_line(at: Place) -> str:
    """The line that an error points to, short enough to show."""
    from flowdeck.languages.finding.files import whole_text
    from flowdeck.languages.pseudocode.scanner import split_lines

    try:
        path = Path(at.file)
        text = Target(path).extract.text if diagram_of(path, DISK) else whole_text(path, DISK)
        line = printable(split_lines(text)[at.line - 1].strip())
    except (FlowdeckError, IndexError):
        return ""
    return line if len(line) <= 120 else f"{line[:119]}…"


def is_path(word: str) -> bool:
    return bool(re.search(r"[./\\]", word))

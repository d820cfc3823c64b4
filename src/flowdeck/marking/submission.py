"""One student's files, opened: which of them are programs, and how each does against a part."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import CheckReport
from flowdeck.course.answers import NOT_WHOLE, as_an_answer, check_answer
from flowdeck.course.assignment import Assignment
from flowdeck.course.part_names import PartNames, says_chart
from flowdeck.documents.printed_chart import is_printed
from flowdeck.intake.formats import MAX_DOCUMENT_BYTES
from flowdeck.intake.texts import Files
from flowdeck.languages.cpp.source import has_main
from flowdeck.languages.finding.contents import Contents, NoProgram, contents_of
from flowdeck.languages.finding.files import whole_text
from flowdeck.languages.finding.kinds import Kind
from flowdeck.marking.rows import Holds
from flowdeck.marking.unpacking import WorkFile
from flowdeck.marking.workers import Announce
from flowdeck.target import Target

IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +([\w., ]*)", re.MULTILINE)


class Submission:
    def __init__(
        self, assignment: Assignment, files: list[WorkFile], contents: Files, run_python: bool, announce: Announce
    ) -> None:
        self.assignment = assignment
        self.files = files
        self.contents = contents  # this student's alone, so that no import reaches further
        self.run_python = run_python
        self.announce = announce
        self.names = PartNames(assignment)
        self.texts: dict[WorkFile, str] = {}
        self.targets: dict[WorkFile, Target] = {}
        self.reports: dict[tuple[WorkFile, int], CheckReport] = {}

    def parts_of(self, file: WorkFile) -> list[WorkFile]:
        """A text or a document, as one file for each part that it has a heading for."""
        if file.holds is Holds.FLOWCHART:
            return self._charts_in(file)
        if file.holds is not Holds.PSEUDOCODE:
            return [file]
        self.announce(file.shown)
        try:
            contents = self.contents_of(file)
        except FlowdeckError:
            return [file]  # opening it will say why
        document = contents.document
        file.has_a_picture |= document.has_a_drawing or document.has_a_picture
        if document.printed_chart:
            file.holds = Holds.FLOWCHART
        elif file.path.suffix.lower() == ".pdf" and says_chart(file.name) and not document.attached:
            file.holds, file.reason = Holds.PICTURE, document.warning
            return [file]
        is_split = self.names.count > 1 and self.names.part_in(file.name) in (None, *contents.parts)
        return [replace(file, part=part) for part in contents.parts if is_split] or [file]

    def _charts_in(self, file: WorkFile) -> list[WorkFile]:
        """A drawing's charts are parts if they say so, or if there is one for each. Otherwise a person must choose."""
        self.announce(file.shown)
        with suppress(FlowdeckError):  # opening it will say why
            target = self.target(file)
            is_one_each = len(target.parts) == self.names.count and not self.names.part_in(file.name)
            if target.parts and (target.drawing.names_its_parts or is_one_each):
                return [replace(file, part=part) for part in target.parts]
        return [file]

    def contents_of(self, file: WorkFile) -> Contents:
        return contents_of(file.path, self.contents)

    def target(self, file: WorkFile) -> Target:
        if file not in self.targets:
            target = Target(file.path, self.contents, part=str(file.part or ""))
            self.targets[file] = as_an_answer(target, self.assignment)
        return self.targets[file]

    def programs(self, files: list[WorkFile]) -> list[WorkFile]:
        """Those that can be read, and are not just a module of another."""
        texts = self.texts
        for file in files:
            if file.is_a_program and file.name != "__init__.py":
                try:
                    texts[file] = self._open(file)
                except FlowdeckError as error:
                    is_a_picture = isinstance(error, NoProgram) and file.has_a_picture
                    is_a_picture |= file.holds is Holds.FLOWCHART and file.path.suffix != ".fprg"
                    file.holds = Holds.PICTURE if is_a_picture or file.path.suffix.lower() == ".pdf" else Holds.UNREAD
                    file.holds = Holds.PROSE if file.is_typed_online else file.holds
                    file.reason = error.message.replace(str(file.path), "it")
        self.announce("")
        imports = {file: _imported(file, text) for file, text in texts.items() if file.holds is Holds.PYTHON}
        starts = [file for file, text in texts.items() if file.holds is Holds.CPP and has_main(text)]

        def is_a_module(file: WorkFile) -> bool:
            if file.holds is Holds.CPP:
                return file not in starts and any(file.path.is_relative_to(own.path.parent) for own in starts)
            if file not in imports or (self.names.count > 1 and self.names.part_in(file.name)):
                return False
            importers = [other for other in imports if file.path in imports[other]]
            return any(other.path not in imports[file] for other in importers)

        return [file for file in texts if not is_a_module(file)]

    def module_left_behind(self, file: WorkFile) -> WorkFile | None:
        """One that it imports, but that came only with an earlier attempt or download."""
        names = {path.name for path in _imported(file, self.texts[file])} if file.holds is Holds.PYTHON else set()
        names -= {own.name for own in self.files if own.recency == file.recency}
        return next((own for own in self.files if own.name in names), None)

    def _open(self, file: WorkFile) -> str:
        """Gives its text, or raises the reason why it can't be read."""
        text = self.text_of(file)
        if not text.strip() and not file.has_a_picture:
            raise FlowdeckError("it has no text")
        if file.holds is Holds.PSEUDOCODE:
            file.holds = Holds.PYTHON if self.target(file).extract.is_python else file.holds
            is_coded = any(entry.kind is Kind.CODE for entry in self.contents_of(file).entries)
            if not is_coded and (file.is_html or not Path(file.name).suffix):
                what = "is a web page" if file.is_html else "has no suffix"
                what = "was typed into the course system" if file.is_typed_online else what
                raise FlowdeckError(f"it {what}, and has no lines of code")
        return text

    def text_of(self, file: WorkFile) -> str:
        self.announce(file.shown)
        if file.holds is Holds.FLOWCHART and self.target(file).is_drawn:  # its titles may say which part it is
            return "\n".join([*self.target(file).drawn.titles, self.target(file).extract.text])
        return whole_text(file.path, self.contents)

    def titled_text(self, file: WorkFile) -> str:
        """With the heading of a PDF's first page, which is no part of its program."""
        text = self.text_of(file)
        if file.path.suffix.lower() != ".pdf":
            return text
        import pypdf

        data = self.contents.stored(file.path, MAX_DOCUMENT_BYTES)
        assert isinstance(data, bytes)
        with suppress(pypdf.errors.PyPdfError, LookupError, TypeError, ValueError):  # then it has no heading to go by
            return "\n".join([*pypdf.PdfReader(io.BytesIO(data)).pages[0].extract_text().splitlines()[:1], text])
        return text

    def check(self, file: WorkFile, part: int) -> CheckReport:
        self.announce(file.shown)
        if (file, part) not in self.reports:
            program = self.assignment.programs[part - 1]
            is_printed_chart = file.holds is Holds.FLOWCHART and file.path.suffix.lower() == ".pdf"
            is_printed_chart = is_printed_chart and not self.target(file).is_drawn
            report = self._of_its_pseudocode(file, part) if is_printed_chart else None
            report = report or check_answer(self.target(file), program, self.run_python, with_hidden=True)
            self.reports[file, part] = self._with_its_warning(file, report)
        return self.reports[file, part]

    def _with_its_warning(self, file: WorkFile, report: CheckReport) -> CheckReport:
        """A failure in a document that was read with a warning is in doubt for that reason, and not for its layout."""
        if file.holds is not Holds.PSEUDOCODE or not (warning := self.contents_of(file).document.warning):
            return report
        reason = f"this failed, but {warning}"
        return report._replace(
            results=[own._replace(reason=reason) if own.reason == NOT_WHOLE else own for own in report.results]
        )

    def _of_its_pseudocode(self, chart: WorkFile, part: int) -> CheckReport | None:
        """It is pseudocode's chart that is checked, so a PDF that shows that very chart need not be checked again."""
        document = self.contents_of(chart).document
        steps = document.attached.splitlines()[:-1]  # the last may name the notation
        for (_, number), report in self.reports.items():
            if number == part and report.reading and report.all_charts:
                lines = report.reading.listing.lines
                is_numbered_alike = all(map(str.startswith, lines, steps)) and len(lines) >= len(steps)
                if is_numbered_alike and is_printed(report.all_charts, document.printed_chart):
                    return report
        return None


def _imported(file: WorkFile, text: str) -> set[Path]:
    """Where its imports may lead. They are found in the text, since that works even if it has a syntax error."""
    folder, found = file.path.parent, set()
    for source, names in IMPORT.findall(text):
        modules = [name.split()[0] for name in names.split(",") if name.strip()]
        for dotted in (source, *(f"{source}.{module}" for module in modules)):
            steps = [step for step in dotted.split(".") if step]
            found |= {Path(f"{start.joinpath(*steps)}.py") for start in (folder, folder.parent)}
    return found

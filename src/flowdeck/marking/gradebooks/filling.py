"""Puts marks and comments into a gradebook's own file."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flowdeck.algorithm.errors import FlowdeckError, UsageError
from flowdeck.course.assignment import Assignment
from flowdeck.course.rubric import as_number, rounded
from flowdeck.marking.grade import Grade
from flowdeck.marking.gradebooks.matching import Unmatched
from flowdeck.marking.gradebooks.systems import Column, Entry, Gradebook, number_in
from flowdeck.marking.gradebooks.table import EXCELS_ENCODING
from flowdeck.marking.owners import name_words
from flowdeck.marking.pages import counted
from flowdeck.marking.platforms import Platform

NO_MARK_YET = re.compile(r"(?i)('? ?-)?|needs (grading|marking)|in progress")
EXCUSED = re.compile(r"(?i)ex|exempt(ed)?|excused|n/a")
FORMULA = re.compile(r"(?:^|(?<=;))[\s\"=+\-@＝＋－＠]+")  # a spreadsheet may split a cell at a semicolon
NO_COMMENTS = {
    Platform.BLACKBOARD: "For comments, download this one column, with “Include comments for this column”.",
    Platform.MOODLE: "For comments in the file, turn on Feedback comments before you download it.",
}


@dataclass
class Choices:
    column: str = ""  # its title, heading or id
    accept_proposed: bool = False
    out_of: float | None = None  # what the rubric's top mark is written as
    overwrite: bool = False  # marks and comments that the gradebook has already
    matches: Mapping[str, str] = field(default_factory=dict)  # from a student's id to the key of their row


class ChoiceNeeded(UsageError):
    """`choice` is the field of Choices to set, and `values` are the likely ones."""

    def __init__(self, message: str, hint: str, choice: str, values: list[str]) -> None:
        super().__init__(message, hint=hint)
        self.choice, self.values = choice, values


@dataclass
class Report:
    """Each dictionary is from a student's id to a sentence that names them."""

    platform: Platform
    column: str
    filled: dict[str, str] = field(default_factory=dict)
    undecided: dict[str, str] = field(default_factory=dict)
    kept: dict[str, str] = field(default_factory=dict)  # the gradebook's own mark stays
    uncommented: dict[str, str] = field(default_factory=dict)  # the mark went in, but not the comment
    no_feedback: dict[str, str] = field(default_factory=dict)  # though they have a mark
    unmatched: list[Unmatched] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)  # in the gradebook, with nothing in the download
    notes: list[str] = field(default_factory=list)
    rows: dict[str, list[str]] = field(default_factory=dict)  # the `keys` of those that were filled

    @property
    def problems(self) -> dict[str, list[str]]:
        """All who got less than a mark, a comment and feedback, under headings."""
        unmatched = [
            f"{own.who}: {own.reason}" + "".join(f"; perhaps {entry.who}" for entry in own.candidates)
            for own in self.unmatched
        ]
        lists = {
            "Not matched to a row": unmatched,
            "No confirmed mark": list(self.undecided.values()),
            "The gradebook's own mark was kept": list(self.kept.values()),
            "The comment was left out": list(self.uncommented.values()),
            "No feedback in the zip": list(self.no_feedback.values()),
            "Handed in nothing, and left as they were": self.absent,
        }
        return {heading: lines for heading, lines in lists.items() if lines}


def fill(
    gradebook: Gradebook,
    assignment: Assignment,
    grades: Sequence[Grade],
    choices: Choices,
    entries: Mapping[str, Entry],
    unmatched: Sequence[Unmatched],
) -> Report:
    """Changes the gradebook's table. The last two are from `matching.match`."""
    column, top = _chosen_column(gradebook, assignment, choices.column), assignment.scale.top
    report = Report(gradebook.platform, column.heading, notes=[*gradebook.notes, *_signs_of_excel(gradebook)])
    out_of = _out_of(gradebook, column, top, choices.out_of)
    if out_of != top:
        report.notes.append(f"Marks are scaled: {as_number(top)} is written as {as_number(out_of)}.")
    elif column.points is None and choices.out_of is None:
        report.notes.append(f"The file doesn't say what the column is out of. Check that it is {as_number(top)}.")
    report.unmatched = [own for own in unmatched if not own.is_elsewhere]
    if elsewhere := {own.student for own in unmatched if own.is_elsewhere}:
        others = counted(len(elsewhere), "student")
        report.notes.append(f"Left out, with their feedback: {others} of another download, with no row here.")
        grades = [grade for grade in grades if grade.student.id not in elsewhere]
    cells = _Cells(gradebook, column, choices.overwrite)
    for grade in grades:
        student, entry = grade.student.id, entries.get(grade.student.id)
        who = entry.who if entry else grade.student.who
        if grade.mark is None:
            report.undecided[student] = f"{who}: {grade.why_none}"
        elif entry and (why := cells.put_mark(entry, grade.mark * out_of / top)):
            report.kept[student] = f"{who}: {why}"
        elif entry:
            report.rows[student] = entry.keys
            report.filled[student] = f"{who}: {gradebook.table.cell(entry.row, column.index)}"
            remains = cells.remove_comment(entry, grade.old_comment) if not grade.comment else ""
            if why := remains or grade.why_no_comment or cells.put_comment(entry, grade.comment):
                report.uncommented[student] = f"{who}: {why}"
    if column.comments is None and any(grade.comment for grade in grades if grade.student.id in report.filled):
        hint = NO_COMMENTS.get(gradebook.platform, "")
        report.notes.append(f"The file has no column for comments, so they are only in the feedback. {hint}".strip())
    present = {own.row for own in (*entries.values(), *(e for own in report.unmatched for e in own.candidates))}
    report.absent = [entry.who for entry in gradebook.entries if entry.row not in present]
    if report.absent and any(not own.candidates for own in report.unmatched):
        report.notes.append("A student who was not matched may be among those listed as having handed in nothing.")
    return report


def _chosen_column(gradebook: Gradebook, assignment: Assignment, name: str) -> Column:
    columns = gradebook.columns
    if not columns:
        hint = f"Make the assignment's column in {gradebook.platform}, and export it with that column, as points."
        raise FlowdeckError("the gradebook has no column that takes marks", hint=hint)
    if name:
        wanted = name.strip().casefold()
        found = [own for own in columns if wanted in (own.heading.casefold(), own.title.casefold(), own.id)]
        found = found or [own for own in columns if not own.title]  # Moodle's worksheet is of one assignment
    elif len(columns) > 1:
        title = name_words(assignment.title)
        found = [own for own in columns if name_words(own.title) == title]
        found = found or [own for own in columns if set(name_words(own.title.replace(":", " "))) >= set(title)]
    else:
        found = columns
    if len(found) != 1:
        words = f"{len(found) or 'no'} columns of the gradebook are called {name or assignment.title}"
        titles = [own.title for own in columns]
        values = [own.title if titles.count(own.title) == 1 else own.heading for own in found or columns]
        raise ChoiceNeeded(words, f"Give --column one of these: {'; '.join(values)}", "column", values)
    if not found[0].is_for_points:
        hint = f"Set it to show points in {gradebook.platform}, and export it again."
        raise FlowdeckError(f"the column {found[0].heading} does not hold points", hint=hint)
    return found[0]


def _out_of(gradebook: Gradebook, column: Column, top: float, asked: float | None) -> float:
    """Whether 4 of 5 is worth 80 of 100 is for the instructor to say."""
    points, ours = column.points, as_number(top)
    if asked is not None:
        if not 0 < asked < 1e6 or (points and asked > max(points, top)):
            raise UsageError(f"--out-of must be more than 0, and no more than the column's {as_number(points or 1e6)}")
        return asked
    if gradebook.never_gives_points:
        words = f"this file doesn't say what {column.title} is out of, and Moodle's default is 100"
        raise ChoiceNeeded(words, f"Give its maximum, as in --out-of {ours} or --out-of 100.", "out_of", [ours, "100"])
    if points is not None and as_number(points) != ours:
        words = (
            f"the column {column.title or column.heading} is out of {as_number(points)}, and the rubric out of {ours}"
        )
        scaled = f"--out-of {as_number(points)} to scale the marks, or " if points else ""
        values = [as_number(points), ours] if points else [ours]
        raise ChoiceNeeded(words, f"Give {scaled}--out-of {ours} to write them as they are.", "out_of", values)
    return top


def _signs_of_excel(gradebook: Gradebook) -> list[str]:
    table = gradebook.table
    has_semicolons = table.separator == ";" and gradebook.platform in (Platform.BLACKBOARD, Platform.BRIGHTSPACE)
    if not (has_semicolons or table.encoding == EXCELS_ENCODING):
        return []
    return [f"A spreadsheet seems to have saved this file. If {gradebook.platform} refuses it, use a fresh export."]


class _Cells:
    """Each method gives the reason why it wrote nothing, if there is one."""

    def __init__(self, gradebook: Gradebook, column: Column, overwrite: bool) -> None:
        self.table = table = gradebook.table
        self.column = column
        self.overwrite = overwrite
        nearby = [table.cell(row, index) for row in table.rows for index in (column.index, column.index + 1)]
        self.point = "," if any(re.fullmatch(r"\d+,(\d\d?|\d{5})", cell) for cell in nearby) else "."
        self.format = self.table.headings.index("Feedback Format") if "Feedback Format" in table.headings else None

    def put_mark(self, entry: Entry, mark: float) -> str:
        known, written = self.table.cell(entry.row, self.column.index), as_number(mark).replace(".", self.point)
        if number_in(known) == rounded(mark):
            return ""
        if entry.is_locked:
            return "their grade is locked"
        if EXCUSED.fullmatch(known):
            return f"it says {known}, which is never replaced; the mark here is {written}"
        if not (self.overwrite or NO_MARK_YET.fullmatch(known)):
            return f"it has {known}, and the mark here is {written}"
        self.table.set_cell(entry.row, self.column.index, written)
        return ""

    def remove_comment(self, entry: Entry, old_comment: str) -> str:
        """One that went up with an earlier mark would stand beside the new mark."""
        if self.column.comments is None:
            return ""
        known = " ".join(_words_of(self.table.cell(entry.row, self.column.comments)))
        if not known or f" {known} " not in f" {' '.join(old_comment.split())} ":
            return ""
        if not self.overwrite:
            return "the gradebook still has your comment on their earlier files"
        self.table.set_cell(entry.row, self.column.comments, "")
        return ""

    def put_comment(self, entry: Entry, comment: str) -> str:
        if self.column.comments is None or not comment:
            return ""
        known, written = self.table.cell(entry.row, self.column.comments), _as_html(comment)
        if known and not self.overwrite:
            return "" if _words_of(known) == _words_of(written) else "the gradebook has another"
        self.table.set_cell(entry.row, self.column.comments, written)
        if self.format is not None:
            self.table.set_cell(entry.row, self.format, "HTML")
        return ""


def _as_html(comment: str) -> str:
    """Blackboard and Moodle show a comment as HTML, in which a sign that starts a formula can be spelt another way."""
    lines = ("".join(own if own.isprintable() else " " for own in line) for line in comment.strip().splitlines())
    text = "<br>".join(html.escape(line, quote=False) for line in lines)
    return FORMULA.sub(lambda found: _spelt_out(found[0]), text)


def _spelt_out(signs: str) -> str:
    return "".join(f"&#{ord(sign)};" for sign in signs) if signs.strip(' "') else signs


def _words_of(markup: str) -> list[str]:
    return html.unescape(re.sub("<[^<>]*>", " ", markup)).split()

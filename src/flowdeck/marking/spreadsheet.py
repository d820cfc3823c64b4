"""marks.csv: a row for each student."""

import csv
import io
import re

from flowdeck.checking.results import Verdict
from flowdeck.course.assignment import Assignment
from flowdeck.course.rubric import as_number
from flowdeck.marking.grade import Grade
from flowdeck.marking.rows import MarkRow, PartResult, Trouble, shown_mark

PART_COLUMNS = ("result", "logic %", "met", "not met", "not checked", "faults", "file")
MARK_COLUMNS = ("mark", "out of", "proposed mark", "evidence", "marker's comment")
LONGEST_CELL = 5000
# Some spreadsheets split cells at a semicolon or a tab, so what follows one could start a formula too.
FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")


def as_csv(assignment: Assignment, grades: list[Grade]) -> bytes:
    """With a byte order mark, without which Excel misreads names with accents."""
    columns = ["student", "name", "logic %", "late", "attempts"]
    for program in assignment.programs:
        columns += [f"{program.name} {column}" for column in PART_COLUMNS]
    columns += [*Trouble, "notes", "student's comments", "feedback", *MARK_COLUMNS]
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    rows = ([*_cells(grade.row), *_mark_cells(grade, assignment.scale.top)] for grade in grades)
    for cells in (columns, *rows):
        table.writerow(map(_inert, cells))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cells(row: MarkRow) -> list[str]:
    cells = [row.student, row.name, shown_mark(row.result.mark), "late" if row.is_late else "", str(row.attempts)]
    for part in row.result.parts:
        cells += _part_cells(part)
    for trouble in Trouble:
        files = [file for file in row.result.unchecked if file.trouble is trouble]
        with_reasons = trouble is Trouble.NOT_READ
        cells.append(" | ".join(f"{file.file} ({file.reason})" if with_reasons else file.file for file in files))
    return [*cells, " ".join(row.result.notes), " | ".join(row.comments), row.page]


def _mark_cells(grade: Grade, top: float) -> list[str]:
    mark = "" if grade.mark is None else as_number(grade.mark)
    comment = f"(left out: {grade.why_no_comment})" if grade.why_no_comment else grade.comment
    return [mark, as_number(top), grade.proposal.shown, grade.proposal.reasons, comment]


def _part_cells(part: PartResult) -> list[str]:
    counts = [str(part.count(verdict)) if part.results else "" for verdict in Verdict]
    faults = " | ".join(f"{fault.requirement} {fault.text}".strip() for fault in part.faults)
    return [part.status, shown_mark(part.mark), *counts, faults, part.file]


def _inert(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    plain = cell[:LONGEST_CELL]
    if not plain.isprintable():
        plain = "".join(letter if letter.isprintable() else " " for letter in plain)
    return FORMULA.sub(r"\1'", plain)

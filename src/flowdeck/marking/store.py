"""A marking folder's database: the students, what was found in their work, and what the marker decided.

    store = Store.open(folder)
    for record in store.records():
        record.student, record.row.result, record.mark, record.decision.comment

Results can be worked out again from the folder's copies. Decisions and answers can't, so every release must read them.
"""

import json
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from markupsafe import Markup

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.assignment import ASSIGNMENT_FILE, Assignment, read_assignment
from flowdeck.course.schema import as_plain, build
from flowdeck.marking.platforms import SentFile, Student
from flowdeck.marking.proposal import Proposal, propose
from flowdeck.marking.records import Decision, Record
from flowdeck.marking.rows import MarkRow, StudentResult
from flowdeck.marking.rulings import lapsed_rulings, with_rulings
from flowdeck.marking.settlements import Question, Settlements
from flowdeck.saving import checksum

DATABASE, FORMAT = "marking.sqlite", 1
SECONDS_TO_WAIT = 30  # for another process that is writing
TABLES = (
    "facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "students (id TEXT, source TEXT, student TEXT NOT NULL, PRIMARY KEY (id, source))",  # as each download has them
    "pages (id TEXT PRIMARY KEY, page TEXT NOT NULL)",
    "strays (path TEXT PRIMARY KEY, file TEXT NOT NULL)",
    "answers (student TEXT, question TEXT, value TEXT NOT NULL, PRIMARY KEY (student, question))",
    "results (id TEXT PRIMARY KEY, key TEXT, run TEXT, work TEXT, student TEXT, result TEXT, sections BLOB)",
    "decisions (student TEXT PRIMARY KEY, decision TEXT NOT NULL)",
    "history (action INTEGER, student TEXT, before TEXT, after TEXT, at TEXT DEFAULT CURRENT_TIMESTAMP)",
)


class Entry(NamedTuple):
    """A student as one download has them."""

    source: str  # the same for each state of that download
    student: Student


class ResultKey(NamedTuple):
    """What a result was worked out from."""

    digest: str
    run: str  # how it was checked, which only `mark` may do again in another way


class PackedResult(NamedTuple):
    """As it is saved. A worker packs it, since it is then far quicker to send."""

    text: str
    sections: bytes
    is_whole: bool

    @classmethod
    def of(cls, result: StudentResult, sections: list[str]) -> Self:
        return cls(_as_json(result), zlib.compress(json.dumps(sections).encode(), 1), result.is_whole)


class _Result(NamedTuple):
    key: ResultKey
    assignment: Assignment
    student: Student
    row: MarkRow
    found: Proposal


class Store:
    """Each change is on disk when its method returns. Threads and processes may share the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._thread = threading.local()
        self._results: dict[str, _Result] = {}  # decoding and proposing are most of the time of a read

    @classmethod
    def open(cls, folder: Path) -> Self:
        store = cls(folder)
        if not (folder / DATABASE).is_file() or not store._format() or not store.fact("assignment"):
            hint = f"Run `flowdeck mark ASSIGNMENT DOWNLOAD --out {folder}`"
            if (folder / "marks.csv").is_file():
                words = f"{folder} has no {DATABASE}, so an earlier flowdeck may have written it"
                raise FlowdeckError(words, hint=f"{hint} again. Whatever you typed in its files is kept.")
            raise FlowdeckError(f"{folder} is not a folder that `flowdeck mark` wrote", hint=f"{hint} first.")
        return store

    @classmethod
    def create(cls, folder: Path) -> Self:
        """Or opens the one that is there."""
        store = cls(folder)
        if folder.is_file():
            raise FlowdeckError(f"cannot write to {folder}: a file has that name")
        folder.mkdir(parents=True, exist_ok=True)
        with store.transaction() as database:
            if not store._format():
                for table in TABLES:
                    database.execute(f"CREATE TABLE {table}")
                database.execute("INSERT INTO facts VALUES ('format', ?)", [FORMAT])
        return store

    def _format(self) -> int:
        found = int(self.fact("format") or 0) if self._read("SELECT 1 FROM sqlite_master WHERE name = 'facts'") else 0
        if found > FORMAT:
            words = f"{self.folder} is in format {found}, and this flowdeck reads up to format {FORMAT}"
            raise FlowdeckError(words, hint="Install a newer flowdeck. Nothing in the folder was changed.")
        return found

    @contextmanager
    def transaction(self, writes: bool = True) -> Iterator[sqlite3.Connection]:
        """All that is done within it is saved, or nothing is. One inside another is part of it."""
        if database := getattr(self._thread, "database", None):
            yield database
            return
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, SECONDS_TO_WAIT)) as database, database:
                database.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                self._thread.database = database
                yield database
        except sqlite3.Error as error:
            raise FlowdeckError(f"cannot use {self.folder / DATABASE}: {error}") from None
        finally:
            self._thread.database = None

    def _read(self, query: str, *values: object) -> list[Any]:
        with self.transaction(writes=False) as database:
            return database.execute(query, values).fetchall()

    def _put(self, table: str, *values: object) -> None:
        with self.transaction() as database:
            database.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})", values)

    def fact(self, name: str) -> str:
        return next((value for (value,) in self._read("SELECT value FROM facts WHERE name = ?", name)), "")

    def set_fact(self, name: str, value: str) -> None:
        if self.fact(name) != value:  # so that a run which finds nothing new leaves the file as it is
            self._put("facts", name, value)

    @property
    def assignment(self) -> Assignment:
        """The folder's own copy, as it was when `mark` last ran."""
        return _assignment_in(self.folder / self.fact("assignment"), self.fact("notation"))

    # What was handed in

    def forget_work(self) -> None:
        with self.transaction() as database:
            for table in ("students", "pages", "strays", "answers", "results"):
                database.execute(f"DELETE FROM {table}")
            database.execute("DELETE FROM facts WHERE name LIKE 'last at %'")

    def add_entry(self, entry: Entry) -> None:
        self._put("students", entry.student.id, entry.source, self._student_as_json(entry.student))

    def forget_entry(self, entry: Entry) -> None:
        with self.transaction() as database:
            database.execute("DELETE FROM students WHERE id = ? AND source = ?", [entry.student.id, entry.source])

    def entries(self) -> list[Entry]:
        """With the one that changed last at the end."""
        rows = self._read("SELECT source, student FROM students ORDER BY rowid")
        return [Entry(source, self._student_from(text)) for source, text in rows]

    def add_page(self, student: str, page: str) -> None:
        self._put("pages", student, page)

    def pages(self) -> dict[str, str]:
        return dict(self._read("SELECT id, page FROM pages"))

    def add_stray(self, path: str, file: SentFile) -> None:
        self._put("strays", path, _as_json(self._from_folder(file)))

    def forget_stray(self, path: str) -> None:
        with self.transaction() as database:
            database.execute("DELETE FROM strays WHERE path = ?", [path])

    def strays(self) -> dict[str, SentFile]:
        rows = self._read("SELECT path, file FROM strays ORDER BY path")
        return {path: self._in_full(build(SentFile, json.loads(text))) for path, text in rows}

    def _from_folder(self, file: SentFile) -> SentFile:
        """So that the folder can be moved."""
        inside = file.home.removeprefix(os.path.join(self.folder, ""))
        return file if inside == file.home else replace(file, home=inside.replace(os.sep, "/"))

    def _in_full(self, file: SentFile) -> SentFile:
        return replace(file, home=os.path.normpath(os.path.join(self.folder, file.home))) if file.home else file

    def _student_as_json(self, student: Student) -> str:
        return _as_json(replace(student, files=list(map(self._from_folder, student.files))))

    def _student_from(self, text: str) -> Student:
        student: Student = build(Student, json.loads(text))
        return replace(student, files=list(map(self._in_full, student.files)))

    # What was found

    def result_keys(self) -> dict[str, ResultKey]:
        return {student: ResultKey(*key) for student, *key in self._read("SELECT id, key, run FROM results")}

    def result_checksums(self) -> dict[str, str]:
        """To tell whether a page shows the latest."""
        rows = self._read("SELECT id, key, result FROM results")
        return {student: checksum(f"{key} {result}".encode()) for student, key, result in rows}

    def save_result(self, student: Student, work: str, key: ResultKey, result: PackedResult) -> None:
        self._put("results", student.id, *key, work, self._student_as_json(student), result.text, result.sections)

    def sections(self, student: str) -> list[str]:
        """The reports on their feedback page, as HTML."""
        [(packed,)] = self._read("SELECT sections FROM results WHERE id = ?", student)
        return list(map(Markup, json.loads(zlib.decompress(packed))))

    def records(self, only: str | None = None) -> list[Record]:
        """In order of name. `only` is a student's id."""
        with self.transaction(writes=False):
            rows = self._read(
                "SELECT id, key, run, work, decision FROM results "
                "LEFT JOIN decisions ON decisions.student = results.id WHERE coalesce(?, id) = id",
                only,
            )
            assignment, records = self.assignment, []
            for student, digest, run, work, text in rows:
                result = self._result(student, ResultKey(digest, run), assignment)
                record = Record(result.student, result.row, work, _decision_from(text).for_work(work), result.found)
                records.append(record._replace(doubt=_doubt(record, assignment)))
        return sorted(records, key=lambda own: ((own.student.name or own.student.id).casefold(), own.student.id))

    def _result(self, student_id: str, key: ResultKey, assignment: Assignment) -> _Result:
        last = self._results.get(student_id)
        if not last or last.key != key or last.assignment is not assignment:
            query = "SELECT student, result, page FROM results JOIN pages USING (id) WHERE id = ?"
            [(text, plain, page)] = self._read(query, student_id)
            student, result = self._student_from(text), build(StudentResult, json.loads(plain))
            row, found = _row_of(student, page, result), propose(assignment, result)
            last = self._results[student_id] = _Result(key, assignment, student, row, found)
        return last

    # What the marker said

    def settlements(self) -> Settlements:
        settlements = Settlements()
        for student, question, value in self._read("SELECT student, question, value FROM answers WHERE value != ''"):
            settlements.answers.setdefault(student, {})[question] = value
        return settlements

    def answer(self, question: Question, value: str) -> None:
        with self.transaction():
            for name, text in question.as_answered(value).items():
                self._put("answers", question.student, name, text)

    @property
    def has_decisions(self) -> bool:
        return bool(self._read("SELECT 1 FROM decisions LIMIT 1"))

    def decision(self, student: str) -> Decision:
        found = self._read("SELECT decision FROM decisions WHERE student = ?", student)
        decision = _decision_from(found[0][0] if found else None)
        works = self._read("SELECT work FROM results WHERE id = ?", student)
        return decision.for_work(works[0][0]) if works else decision

    def decide(self, decisions: Mapping[str, Decision], is_logged: bool = True) -> int:
        """Saves them as one action, and gives its number."""
        with self.transaction() as database:
            [(action,)] = self._read("SELECT coalesce(max(action), 0) + 1 FROM history")
            for student, decision in decisions.items():
                if is_logged:
                    change = action, student, _as_json(self.decision(student)), _as_json(decision)
                    database.execute("INSERT INTO history (action, student, before, after) VALUES (?, ?, ?, ?)", change)
                self._put("decisions", student, _as_json(decision))
        return int(action)

    def changes_of(self, action: int) -> dict[str, tuple[Decision, Decision]]:
        """Each student's decision before it, and after."""
        rows = self._read("SELECT student, before, after FROM history WHERE action = ?", action)
        return {student: (_decision_from(before), _decision_from(after)) for student, before, after in rows}


def _doubt(record: Record, assignment: Assignment) -> str:
    decision = record.decision
    if decision.mark is None:
        return ""
    if decision.work != record.work:
        return "their files have changed since the mark was given"
    if decision.out_of != assignment.scale.top:
        return "the rubric's top mark has changed since the mark was given"
    if lapsed_rulings(record, assignment.scale) and with_rulings(record, assignment.scale).mark != decision.mark:
        return "what you decided for one of their groups has lapsed"
    is_outdated = decision.proposed is not None and record.found.mark not in (decision.proposed, decision.mark)
    return "the proposal that you took has changed since" if is_outdated else ""


def _row_of(student: Student, page: str, result: StudentResult) -> MarkRow:
    attempts = max(1, len(student.attempts))
    return MarkRow(student.id, student.name, student.is_late, attempts, student.comments, page, result)


def _as_json(value: object) -> str:
    return json.dumps(as_plain(value))


def _decision_from(text: str | None) -> Decision:
    return Decision(**json.loads(text or "{}"))


@lru_cache(maxsize=4)
def _assignment_in(folder: Path, notation: str) -> Assignment:
    if not (folder / ASSIGNMENT_FILE).is_file():
        hint = "Run `flowdeck mark` again, into the same folder. Your decisions are kept."
        raise FlowdeckError(f"the copy of the assignment is missing from {folder}", hint=hint)
    assignment = read_assignment(folder / ASSIGNMENT_FILE)
    assignment.notation = notation
    return assignment

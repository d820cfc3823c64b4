"""A marking folder while it is open in `flowdeck review`."""

import threading
from collections.abc import Callable
from typing import Self

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.marking import whole_class
from flowdeck.marking.copies import contents_id, require_copies
from flowdeck.marking.merging import roster_of
from flowdeck.marking.pages import counted
from flowdeck.marking.platforms import Student
from flowdeck.marking.rows import FormResult, HandedFile, Holds
from flowdeck.marking.store import Store
from flowdeck.review.deciding import Decisions, Done, OutOfDate
from flowdeck.review.helpers import Helpers
from flowdeck.review.standing import Standings

QUIET_SECONDS = 10  # after the last decision, before the folder's pages are written again, which slows the server


class Session:
    """Use it in a `with`, which ends its helpers and leaves the folder's pages up to date."""

    def __init__(self, store: Store, run_python: bool, warn: Callable[[FlowdeckError], None]) -> None:
        self.store, self.run_python, self.warn = store, run_python, warn
        self.standings = Standings(store)
        self.decisions = Decisions(self.standings)
        self.helpers = Helpers()
        self._writing = threading.Lock()
        self._timer: threading.Timer | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._timer:
            self._timer.cancel()
            self._write_pages()
        self.helpers.stop()

    def write_pages_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(QUIET_SECONDS, self._write_pages)
        self._timer.daemon = True
        self._timer.start()

    def _write_pages(self) -> None:
        try:
            with self._writing:
                whole_class.write_pages(self.store)
        except FlowdeckError as error:  # as when a spreadsheet has the table open; the decisions are safe
            self.warn(error)

    def settle(self, student: str, question_id: str, was: str, value: str) -> Done:
        """A question about a stray has no student."""
        with self._writing:
            if student:
                questions = self.standings.of(student).record.row.result.questions
            else:
                questions = roster_of(self.store).questions
            question = next((own for own in questions if own.id == question_id and own.answer == was), None)
            if not question:
                raise OutOfDate("not saved: this question was changed meanwhile, in another tab or by `flowdeck mark`")
            if value not in ("", *(choice.value for choice in question.choices)):
                raise FlowdeckError("that is not one of the choices")
            self.store.answer(question, value)
            marked = whole_class.update(self.store, self.run_python)
        self.write_pages_soon()
        return Done(f"Saved, and checked {counted(len(marked), 'student')} again.")

    def catch_up(self) -> None:
        """With a `mark` that was stopped, or has not yet got to everyone."""
        with self._writing:
            whole_class.update(self.store, self.run_python)

    def file(self, student: str, file_id: str) -> tuple[Student, HandedFile]:
        """One of a student's or, with no student, a stray."""
        if student:
            standing = self.standings.of(student)
            files = standing.record.row.result.files
            found = [(standing.record.student, file) for file in files if standing.file_id(file) == file_id]
        else:
            strays = {path: sent for path, sent in self.store.strays().items() if contents_id(sent) == file_id}
            found = [(Student("", files=[sent]), HandedFile("", path, Holds.UNREAD)) for path, sent in strays.items()]
        if not (found and file_id):
            raise FlowdeckError("it could not be copied from the download")
        owner, file = found[0]
        require_copies(owner, owner.files[file.sent : file.sent + 1])
        return owner, file

    def form(self, student: str, part: int, form: int) -> tuple[Student, FormResult]:
        record = self.standings.of(student).record
        return record.student, record.row.result.parts[part].forms[form]

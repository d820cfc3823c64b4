"""Marks one student's work. This runs in a worker."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from flowdeck.course.assignment import Assignment, HandInKind
from flowdeck.intake.texts import Files
from flowdeck.marking.leads import (
    Lead,
    answered_place,
    dropped_question,
    leads_beside_a_chart,
    leads_in_a_program,
    place_question,
    place_value,
    unchecked_of,
)
from flowdeck.marking.mix_ups import MixUps
from flowdeck.marking.owners import is_archive
from flowdeck.marking.part_marker import PartMarker
from flowdeck.marking.placing import Grounds, Placement, Placer
from flowdeck.marking.platforms import Platform, Student
from flowdeck.marking.rows import Form, Holds, PartResult, Presence, StudentResult, Trouble, Unchecked
from flowdeck.marking.settlements import NO_ONE, Question, Settlements
from flowdeck.marking.submission import Submission
from flowdeck.marking.unpacking import Unpacker, WorkFile
from flowdeck.marking.versions import order_question
from flowdeck.marking.workers import Announce, FailedSteps

NOT_PLACED = "neither its name, its title nor the checks show that it is one of the parts"
A_STRAY = "a file with no owner"
WHY_STRAY = "its name doesn't say whose it is, and it may be a part that was not found"


class Marked(NamedTuple):
    result: StudentResult
    sections: list[str]  # of the feedback page


@dataclass
class Marker:
    assignment: Assignment
    run_python: bool
    settlements: Settlements = field(default_factory=Settlements)

    def __call__(self, student: Student, failed: FailedSteps, announce: Announce) -> Marked:
        unpacker = Unpacker()
        files = unpacker.unpack(student)
        for file in files:
            if file.shown in failed:
                file.holds, file.reason = Holds.UNREAD, failed[file.shown]
        submission = Submission(self.assignment, files, Files(unpacker.contents), self.run_python, announce)
        dropped = [file for file in files if file.is_dropped]
        files = [part for file in files if not file.is_dropped for part in submission.parts_of(file)]
        marked = _Sorter(student, submission, self.settlements, files).marked()
        if dropped and not marked.result.is_whole:  # or it would make no difference
            question = self.settlements.answered(dropped_question(student.id, dropped))
            for file in dropped:
                file.may_be_withdrawn = not question.answer
            every = [*files, *(part for file in dropped for part in submission.parts_of(file))]
            with_dropped = _Sorter(student, submission, self.settlements, every).marked()
            if _found(with_dropped.result) != _found(marked.result):
                if question.answer != NO_ONE:
                    marked, files = with_dropped, every
                marked.result.questions.insert(0, question)
        holds = {file.key: file.holds for file in files if not file.part or file.is_a_program}
        keys = {file.key for file in files}
        if student.rivals:
            marked.result.questions.insert(0, self.settlements.answered(order_question(student, unpacker.handed)))
            keys.update(marked.result.questions[0].files)
        shown = [own for own in unpacker.handed if own.key in keys]
        marked.result.files = [replace(own, holds=holds.get(own.key, own.holds)) for own in shown]
        return marked


def _found(result: StudentResult) -> list[object]:
    """Where each form that is asked for was found, or each part if none is."""
    return [
        [(form.presence, form.key) for form in part.forms if form.is_required] or (part.status, part.file)
        for part in result.parts
    ]


class _Sorter:
    """Sorts a student's files into those that answer a part, and those that a person must see."""

    def __init__(
        self, student: Student, submission: Submission, settlements: Settlements, files: list[WorkFile]
    ) -> None:
        self.student, self.submission, self.settlements = student, submission, settlements
        self.names = submission.names
        programs = submission.programs(files)
        self.questions: dict[WorkFile, Question] = {
            file: settlements.answered(place_question(submission.assignment, student.id, file))
            for file in files
            if file.key and not file.part
        }
        self.answers = {file: question.answer for file, question in self.questions.items() if question.answer}
        self.others = [file for file in files if not file.is_a_program and self.answers.get(file) != NO_ONE]
        self.programs = [file for file in programs if self.answers.get(file) != NO_ONE]
        self.placer = Placer(submission.assignment, submission.titled_text, submission.check)
        self.placed = self.placer.place(self.programs, self._settled())

    def _settled(self) -> dict[WorkFile, Placement]:
        settled = {}
        for file in filter(self.answers.__contains__, self.programs):
            [part], file.settled_form = answered_place(self.answers[file], self.names)
            settled[file] = Placement(part, Grounds.MARKER)
        return settled

    def marked(self) -> Marked:
        unchecked = self._unchecked()
        leads = self._leads(unchecked)
        marker, parts = self._mark_parts(leads, {})
        if moves := MixUps(self.submission, self.placed, leads, parts).moves(self.placer):
            self.placed |= moves
            leads = self._leads(unchecked)
            marker, parts = self._mark_parts(leads, {})
        suspected = MixUps(self.submission, self.placed, leads, parts).suspicions(self.answers)
        if suspected.leads or suspected.doubts:
            marker, parts = self._mark_parts(leads + suspected.leads, suspected.doubts)
        unfound = [
            (number, form.form)
            for number, part in enumerate(parts, 1)
            for form in part.forms
            if form.presence is Presence.NEEDS_EYES and not form.results
        ]
        vague = {
            lead.file
            for lead in leads
            if len(lead.parts) * len(lead.forms) > 1 and any(lead.may_hold(*slot) for slot in unfound)
        }
        questions = [
            own
            for file, own in self.questions.items()
            if file in suspected.files or self._is_worth_asking(file, file in vague)
        ]
        for file, (part, _) in self._guesses(suspected.doubts).items():
            if file in self.questions:
                self.questions[file].guess = place_value(part, file.form)
        listed = [own for _, own in unchecked]
        notes = [*self._notes_on_files(), *marker.all_notes()]
        result = StudentResult(parts, listed, notes, [], questions + marker.questions, marker.doubted_sections)
        return Marked(result, marker.sections)

    def _guesses(self, misnamed: Collection[WorkFile]) -> dict[WorkFile, Placement]:
        """Where the checks have put files, or would put those that may be misnamed."""
        guesses = {file: own for file, own in self.placed.items() if own.grounds is Grounds.CHECKS}
        for form in Form:
            taken = {own.part for file, own in self.placed.items() if file.form is form and file not in misnamed}
            files = [file for file in misnamed if file.form is form]
            guesses |= self.placer.by_checks(files, sorted(self.names.every - taken))
        return guesses

    def _leads(self, unchecked: list[tuple[WorkFile | None, Unchecked]]) -> list[Lead]:
        leads = [Lead(file, own.parts, own.forms, f"{own.file}: {own.reason}") for file, own in unchecked]
        leads.append(Lead(None, self.student.parts_in_strays, list(Form), f"it may be {A_STRAY}"))
        for file, own in unchecked:
            leads += leads_beside_a_chart(file, own) if file and file not in self.answers else []
        for file, placement in self.placed.items():
            leads += leads_in_a_program(file, placement, self.submission.texts, self.names)
        return leads

    def _mark_parts(self, leads: list[Lead], doubts: dict[WorkFile, str]) -> tuple[PartMarker, list[PartResult]]:
        marker = PartMarker(self.student, self.submission, self.settlements, self.placed, leads, doubts)
        return marker, [marker.mark(part) for part in sorted(self.names.every)]

    def _notes_on_files(self) -> list[str]:
        notes = [f"{file.shown} is empty." for file in self.others if file.is_empty]
        takes_a_zip = any(hand_in.kind is HandInKind.ZIP for hand_in in self.submission.assignment.hand_in)
        if self.submission.assignment.hand_in and not takes_a_zip and self.student.platform is not Platform.NONE:
            zips = dict.fromkeys(sent.path[-1] for sent in self.student.files if is_archive(sent.path[-1]))
            notes += [f"{name} is a zip, but the assignment asks for separate files." for name in zips]
        return notes

    def _unchecked(self) -> list[tuple[WorkFile | None, Unchecked]]:
        every = sorted(self.names.every)
        found: list[tuple[WorkFile | None, Unchecked]] = []
        for file in self.others:
            own = unchecked_of(file, self.names)
            if file in self.answers and not file.is_empty:
                own.parts, form = answered_place(self.answers[file], self.names)
                own.forms = [form]
            found.append((file, own))
        for file in self.programs:
            if file not in self.placed:
                found.append(
                    (file, Unchecked(file.shown, Trouble.NOT_PLACED, NOT_PLACED, every, [file.form], file.key))
                )
        pictured = {file.key: file for file in self.programs if file.has_a_picture}
        found += [(file, unchecked_of(file, self.names)) for file in pictured.values()]
        if lacking := set(self.student.parts_in_strays) - {placement.part for placement in self.placed.values()}:
            found.append((None, Unchecked(A_STRAY, Trouble.NOT_SEEN, WHY_STRAY, sorted(lacking))))
        return found

    def _is_worth_asking(self, file: WorkFile, is_vague: bool) -> bool:
        """A part that a title or a series gives is assumed."""
        placement = self.placed.get(file)
        if file in self.answers or (file in self.programs and not placement):
            return True
        if placement and placement.grounds in (Grounds.TITLE, Grounds.NUMBER):
            self.questions[file].answer = place_value(placement.part, file.form)
        return bool(placement and placement.grounds is not Grounds.NAME) or (is_vague and not file.has_a_picture)

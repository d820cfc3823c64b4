"""Files that may be another part than their names say. Only work with a fault or a gap is checked any further."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import starmap
from typing import NamedTuple

from flowdeck.checking.results import Verdict
from flowdeck.course.checks_file import written_checks
from flowdeck.marking.evidence import part_name
from flowdeck.marking.leads import Lead
from flowdeck.marking.part_marker import PREFERRED, listed
from flowdeck.marking.placing import Grounds, Placement, Placer, is_an_attempt
from flowdeck.marking.rows import Form, FormResult, Holds, PartResult, PartStatus, Presence, alternative_forms
from flowdeck.marking.submission import Submission
from flowdeck.marking.unpacking import WorkFile


class Suspicions(NamedTuple):
    files: set[WorkFile]  # to ask the marker about
    leads: list[Lead]  # to the parts that would be missing
    doubts: dict[WorkFile, str]  # why a file's faults may not be its part's


class MixUps:
    """`parts` are the results of taking the files as they are `placed`, and `leads` are to the other files."""

    def __init__(
        self, submission: Submission, placed: dict[WorkFile, Placement], leads: list[Lead], parts: list[PartResult]
    ) -> None:
        self.submission, self.placed, self.programs = submission, placed, submission.assignment.programs
        self.parts = dict(enumerate(parts, 1))
        self.unread = {  # each is named for one part, or the marker has placed it
            lead.file: lead
            for lead in leads
            if lead.file and lead.file.holds in (Holds.PICTURE, Holds.UNREAD) and len(lead.parts) == 1
        }
        self.gaps = {
            (number, form): presence
            for number in self.parts
            for form, presence in self._gaps_in(number)
            if not any(lead.may_hold(number, form) for lead in self.unread.values())
        }

    def _gaps_in(self, number: int) -> Iterator[tuple[Form, Presence]]:
        """The forms in which the part is wanted, and was not found."""
        part, program = self.parts[number], self.programs[number - 1]
        if not part.forms and not program.assignment.hand_in:
            presence = Presence.MISSING if part.status is PartStatus.MISSING else Presence.NEEDS_EYES
            yield from ((form, presence) for form in Form)
        for own in (own for own in part.forms if not own.results):
            alternatives = alternative_forms(program)
            yield from ((form, own.presence) for form in (alternatives if own.form in alternatives else [own.form]))

    def moves(self, placer: Placer) -> dict[WorkFile, Placement]:
        """Of several files for one part, those that the checks show to be a part that was not found."""
        moves: dict[WorkFile, Placement] = {}
        for part, crowd in self._crowds():
            files = [file for file in crowd if self.placed[file].grounds is Grounds.NAME]
            taken = {placement.part for file, placement in moves.items() if file.form is crowd[0].form}
            gaps = [number for number, form in self.gaps if form is crowd[0].form and number not in taken]
            for file, new in placer.by_checks(files, [part] * (files == crowd) + gaps).items() if gaps else ():
                if len(self._faults(file, new.part)) < len(self._faults(file, part)):
                    moves[file] = new
        return moves

    def _crowds(self) -> list[tuple[int, list[WorkFile]]]:
        """Different files that came together for one form of one part."""
        groups: dict[tuple[int, Form, object], dict[str, WorkFile]] = defaultdict(dict)
        for file, (part, _) in self.placed.items():
            groups[part, file.form, file.recency].setdefault(file.digest, file)
        return [(part, list(files.values())) for (part, _, _), files in groups.items() if len(files) > 1]

    def suspicions(self, settled: Collection[WorkFile]) -> Suspicions:
        """None falls on a file that the marker has `settled`."""
        found = Suspicions(set(), [], {})
        for part, surplus, forms in self._surpluses():
            files = [file for file in surplus if file not in settled]
            gaps = [(number, form) for number, form in self.gaps if number != part and form in forms]
            if files and gaps:
                names = listed([file.shown for file in files], "or")
                leads = self._leads_to(gaps, f"it may be {names}, since {self._name(part)} has a file to spare")
                found.leads.extend(leads)
                found.files.update(file for file in files if leads or file.is_a_program)
        for file, other in self._better_elsewhere():
            named = self._name(self.placed[file].part)
            found.files.add(file)
            found.doubts[file] = f"may be {self._name(other)}, whose checks it meets better than {named}'s"
            if (other, file.form) in self.gaps:
                reason = f"it may be {file.shown}, which meets its checks, and fails {named}'s"
                found.leads.extend(self._leads_to([(other, file.form)], reason))
        return found

    def _leads_to(self, gaps: list[tuple[int, Form]], reason: str) -> list[Lead]:
        return [Lead(None, [part], [form], reason) for part, form in gaps if self.gaps[part, form] is Presence.MISSING]

    def _surpluses(self) -> Iterator[tuple[int, list[WorkFile], set[Form]]]:
        """A part that has more files than it needs, those files, and the forms that they may be."""
        yield from ((part, crowd, {crowd[0].form}) for part, crowd in self._crowds())
        unread: dict[tuple[int, object], dict[WorkFile, list[Form]]] = defaultdict(dict)
        for file, lead in self.unread.items():
            unread[lead.parts[0], file.recency][file] = lead.forms
        for (part, recency), forms_of in unread.items():
            possible = {form for forms in forms_of.values() for form in forms}
            read = {file.form for file, own in self.placed.items() if (own.part, file.recency) == (part, recency)}
            needed = possible & {own.form for own in self.parts[part].forms if own.is_required} - read
            if len({file.digest or file.key for file in forms_of}) > max(len(needed), not self.parts[part].forms):
                yield part, list(forms_of), possible

    def _better_elsewhere(self) -> Iterator[tuple[WorkFile, int]]:
        """A file that fails its part, and another that it would fill, or whose file it could swap with."""
        failing = {
            (number, own.form): self._file_of(own)
            for form in PREFERRED  # a chart that is its pseudocode's then needn't be checked
            for number, part in self.parts.items()
            for own in part.forms
            if own.form is form and own.faults and own.presence is Presence.PRESENT
        }
        for (part, form), file in failing.items():
            if self.placed[file].grounds is Grounds.MARKER:
                continue
            for other in (number for number in self.parts if number != part):
                rival = failing.get((other, form))
                if rival and self.placed[rival].grounds is Grounds.MARKER:
                    continue
                moves = [(file, other, rival), (rival, part, file)] if rival else [(file, other, None)]
                is_open = rival or (other, form) in self.gaps
                if is_open and all(starmap(self._may_gain, moves)) and all(self._gains(*own[:2]) for own in moves):
                    yield file, other

    def _may_gain(self, file: WorkFile, other: int, rival: WorkFile | None) -> bool:
        """Going by the results so far, since checking it again takes time."""
        lasting, rivals_faults = self._lasting_faults(file, other), self._faults(rival, other) if rival else set()
        return lasting != self._faults(file, self.placed[file].part) and (not lasting or lasting < rivals_faults)

    def _gains(self, file: WorkFile, other: int) -> bool:
        """It passes as the other part, but for any slip that it has wherever it is."""
        is_attempt = is_an_attempt(self.submission.check(file, other))
        return is_attempt and self._faults(file, other) <= self._lasting_faults(file, other)

    def _lasting_faults(self, file: WorkFile, other: int) -> set[str]:
        part = self.placed[file].part
        return self._faults(file, part) & self._checks_of_both(part, other)

    def _checks_of_both(self, part: int, other: int) -> set[str]:
        names = {self.programs[number - 1].name for number in (part, other)}
        checks = written_checks(self.submission.assignment).checks
        return {check.text for check in checks if names <= set(check.programs or names)}

    def _file_of(self, form: FormResult) -> WorkFile:
        return next(file for file in self.placed if (file.key, file.part) == (form.key, form.heading))

    def _faults(self, file: WorkFile, part: int) -> set[str]:
        return {own.text for own in self.submission.check(file, part).results if own.verdict is Verdict.NOT_MET}

    def _name(self, part: int) -> str:
        return part_name(self.programs[part - 1]) or self.programs[part - 1].name

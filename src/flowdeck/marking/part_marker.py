"""Gives each form of a part its result, from the files that were placed there."""

import re
from collections import defaultdict

from flowdeck.checking import html_report
from flowdeck.checking.indentation import has_mixed_margins, indentation_faults
from flowdeck.checking.results import CheckReport, Verdict
from flowdeck.course.checks_file import checklist_for
from flowdeck.course.part_names import says_chart
from flowdeck.intake.formats import MAX_DOCUMENT_BYTES
from flowdeck.marking.disagreement import disagreement
from flowdeck.marking.fingerprint import fingerprint_of
from flowdeck.marking.leads import Lead
from flowdeck.marking.placing import Grounds, Placement, is_an_attempt
from flowdeck.marking.platforms import Student
from flowdeck.marking.rows import (
    CheckOutcome,
    Form,
    FormResult,
    Holds,
    PartResult,
    PartStatus,
    Presence,
    Standard,
    StandardFault,
    alternative_forms,
    required_forms,
)
from flowdeck.marking.settlements import Choice, Question, QuestionKind, Settlements
from flowdeck.marking.submission import Submission
from flowdeck.marking.unpacking import WorkFile

MOST_FILES_A_FORM, MOST_LEADS_NAMED = 4, 3
PREFERRED = (Form.PSEUDOCODE, Form.SOURCE, Form.FLOWCHART)  # to give the logic %, of those that do equally well
PART_HEADING = re.compile(r"(?im)^[^\w\n]*(part[ _]*\w+)")  # such as `# Part 2`


class PartMarker:
    def __init__(
        self,
        student: Student,
        submission: Submission,
        settlements: Settlements,
        placed: dict[WorkFile, Placement],
        leads: list[Lead],
        doubts: dict[WorkFile, str],
    ) -> None:
        self.student, self.submission, self.settlements = student, submission, settlements
        self.placed, self.leads, self.doubts = placed, leads, doubts
        self.sections: list[str] = []
        self.doubted_sections: list[int] = []
        self.failing_sections: dict[WorkFile, int] = {}
        self.notes: list[str] = []
        self.questions: list[Question] = []
        self.guesses: dict[tuple[str, Grounds], list[str]] = defaultdict(list)  # the parts that a file was taken to be
        self.from_earlier: dict[Form, list[str]] = defaultdict(list)  # the parts that the last attempt lacks

    def all_notes(self) -> list[str]:
        """Once every part is marked, so that what several share is said once."""
        notes = [f"{name} was taken to be {listed(own)}, going by {why}." for (name, why), own in self.guesses.items()]
        if lacking := [f"the {form} of {listed(parts)}" for form, parts in self.from_earlier.items()]:
            notes.append(f"The last attempt lacks {', and '.join(lacking)}, so an earlier attempt counts there.")
        return [*notes, *dict.fromkeys(self.notes)]

    def mark(self, part: int) -> PartResult:
        program = self.submission.assignment.programs[part - 1]
        required, forms, reports = required_forms(program), {}, {}
        for form in PREFERRED:
            files = [file for file in self.submission.texts if file.form is form and self._is_for(file, part)]
            if files:
                forms[form], reports[form] = self._checked(part, form, files)
                forms[form].is_required = form in required
            elif form in required:
                forms[form] = self._absent(part, form)
        if alternatives := alternative_forms(program):
            found = [forms[form] for form in alternatives if form in forms]
            best = min(found or [self._absent(part, form) for form in alternatives], key=_shortfall)
            best.is_required, forms[best.form] = True, best
            required.append(best.form)
        in_order = [forms[form] for form in Form if form in forms]
        if not reports:
            is_elsewhere = any(part in lead.parts for lead in self.leads)
            return PartResult(PartStatus.NOT_SEEN if is_elsewhere else PartStatus.MISSING, forms=in_order)
        lead = max((forms[form] for form in reports), key=_claim_to_count)
        for form in reports:
            if form is not lead.form and form not in required:
                self.notes.append(f"{forms[form].file} is also {program.name}: {reports[form].summary}.")
        is_in_doubt = lead.presence is Presence.NEEDS_EYES
        status = PartStatus.NOT_CHECKED if is_in_doubt else PartStatus(reports[lead.form].verdict.value)
        result = PartResult(status, lead.file, lead.results, is_in_doubt, in_order)
        present = {form: reports[form] for form in required if forms[form].presence is Presence.PRESENT}
        if len(present) > 1 and (how := disagreement(present, checklist_for(program, with_hidden=True).checks)):
            result.disagreement = f"The forms of {program.name} disagree: {how}."
            self.notes.append(result.disagreement)
        return result

    def _is_for(self, file: WorkFile, part: int) -> bool:
        return file in self.placed and self.placed[file].part == part

    def _absent(self, part: int, form: Form) -> FormResult:
        leads = sorted((lead for lead in self.leads if lead.may_hold(part, form)), key=_vagueness)
        if not leads:
            return FormResult(form, Presence.MISSING)
        likeliest = [lead for lead in leads if _vagueness(lead) == _vagueness(leads[0])]
        reason = "; ".join(dict.fromkeys(lead.reason for lead in likeliest[:MOST_LEADS_NAMED]))
        names = [lead.file.shown for lead in likeliest if lead.file]
        if len(set(names)) == len(likeliest) > 1:
            others = len(names) - MOST_LEADS_NAMED
            named = [*names[:MOST_LEADS_NAMED], f"{others} others"] if others > 1 else names
            reason = f"it may be in {listed(named, 'or')}"
        file = likeliest[0].file if len(likeliest) == 1 else None
        return FormResult(form, Presence.NEEDS_EYES, True, *((file.shown, file.key) if file else ("", "")), 0, reason)

    def _checked(self, part: int, form: Form, files: list[WorkFile]) -> tuple[FormResult, CheckReport]:
        """The latest attempt that has it counts."""
        label = self.submission.assignment.programs[part - 1].name
        is_current, attempt = latest = max(file.recency for file in files)
        if is_current and attempt != max(self.student.attempts, default=""):
            self.from_earlier[form].append(label)
        stored = self.submission.contents.stored  # one may be both loose and in a zip
        files = sorted(files, key=lambda file: form is Form.PSEUDOCODE and says_chart(file.name))
        copies = {stored(file.path, MAX_DOCUMENT_BYTES): file for file in reversed(files) if file.recency == latest}
        chosen, doubt = self._choose(part, form, list(copies.values())[::-1])
        report = self.submission.check(chosen, part)
        result = FormResult(form, Presence.PRESENT, file=chosen.shown, key=chosen.key, heading=chosen.part)
        result.results = list(map(CheckOutcome.of, report.results))
        result.fingerprint = fingerprint_of(report.program) if report.program else None
        result.standard_faults = self._standard_faults(chosen, report)
        if not doubt and (why := self._doubt_about(chosen, part, report)):
            doubt = f"{chosen.shown} {why}"
        if doubt:
            result.presence, result.reason = Presence.NEEDS_EYES, doubt
            self.notes.append(f"The checks don't decide {label}'s {form}, since {doubt}.")
            self.doubted_sections += [self.failing_sections[file] for file in files if file in self.failing_sections]
        return result, report

    def _choose(self, part: int, form: Form, files: list[WorkFile]) -> tuple[WorkFile, str]:
        """The file that counts, and any doubt about that."""
        label = self.submission.assignment.programs[part - 1].name
        text, keys = f"Which file counts as the {form} of {label}?", [file.key for file in files]
        choices = [Choice(file.key, file.shown) for file in files]
        question = Question(QuestionKind.COUNTS, f"{part} {form}", text, choices, self.student.id, keys)
        question.contents = " ".join(file.digest for file in sorted(files, key=lambda file: file.key))
        answer = self.settlements.answered(question).answer
        files = sorted(files, key=lambda file: file.key != answer)
        chosen, *others = reports = {file: self._report(file, label) for file in files[:MOST_FILES_A_FORM]}
        self.notes += [f"{file.shown} is also {label}: {reports[file].summary}." for file in others]
        self.notes += [f"{file.shown} was not checked: {label} has too many files." for file in files[len(reports) :]]
        outcomes = {(*_verdicts(own), bool(self._standard_faults(file, own))) for file, own in reports.items()}
        is_open = len(outcomes) > 1 or len(files) > len(reports)
        self.questions += [question] * is_open
        names = " and ".join(file.shown for file in reports)
        return chosen, f"{names} come out differently" * (is_open and not answer)

    def _report(self, file: WorkFile, label: str) -> CheckReport:
        part, grounds = self.placed[file]
        report = self.submission.check(file, part)
        name = f"{file.shown}, as {label}" if file.part else file.shown
        shown = report._replace(file=name, runs={})  # a template's values wait for the cycle collector
        if report.verdict is Verdict.NOT_MET:
            self.failing_sections[file] = len(self.sections)
        self.sections.append(html_report.section(shown))
        if grounds is not Grounds.NAME:
            self.guesses[file.shown, grounds].append(label)
        if file.holds is Holds.PSEUDOCODE and (warning := self.submission.contents_of(file).document.warning):
            self.notes.append(f"{file.shown}: {warning}.")
        return report

    def _standard_faults(self, file: WorkFile, report: CheckReport) -> list[StandardFault]:
        if report.standards:  # it may have been misread
            return [
                StandardFault(Standard.DRAWING, own.message, needs_eyes=True) for own in report.standards.real_faults
            ]
        if file.holds is not Holds.PSEUDOCODE or not report.reading:
            return []
        typed = self.submission.contents_of(file).typed
        is_exact = typed is not None and not file.is_html and not has_mixed_margins(typed)
        found = indentation_faults(report.reading, is_exact and self.submission.target(file).extract.is_sure)
        return [StandardFault(Standard.INDENTATION, own.text, own.needs_eyes) for own in found]

    def _doubt_about(self, file: WorkFile, part: int, report: CheckReport) -> str:
        """Why what the checks found may not be the student's answer."""
        if file.may_be_withdrawn:
            return "is not in their latest download"
        if file.holds is Holds.FLOWCHART and not report.program:
            return f"could not be checked, since {report.results[0].reason}"
        for lead in self.leads:
            later = lead.file if lead.file and lead.file.recency > file.recency else None
            if later and lead.may_hold(part, file.form) and (lead.forms == [file.form] or later.holds is Holds.UNREAD):
                return f"may have been replaced by {later.shown}"
        if report.verdict is not Verdict.NOT_MET:
            return ""
        return self.doubts.get(file) or self._may_hold_more(file, part, report)

    def _may_hold_more(self, file: WorkFile, part: int, report: CheckReport) -> str:
        """Why a fault in its text may be no fault of the student's."""
        names, target = self.submission.names, self.submission.target(file)
        if file.has_a_picture and not is_an_attempt(report):
            return "may have the program in its picture"
        if module := self.submission.module_left_behind(file):
            return f"imports {module.name}, and the only one is {module.shown}"
        is_named_for_another = file.part and names.part_in(file.name) not in (None, file.part)
        if is_named_for_another and target.extract.is_commented_part:
            return "may be one program, for the part that its name says"
        if file.holds is Holds.FLOWCHART or (file.part and part + 1 in target.parts):
            return ""
        text = self.submission.texts[file]
        headed = set() if file.part else names.headed_in("\n".join(PART_HEADING.findall(text))) & names.every
        return "may hold several parts" * ({part, part + 1} <= names.headed_in(text) or headed > {part})


def listed(names: list[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _claim_to_count(form: FormResult) -> tuple[bool, bool, int]:
    """A fault in either of two forms that are required is a fault in the part."""
    certain_faults = len(form.faults) if form.presence is Presence.PRESENT and form.is_required else 0
    return form.is_required and form.fingerprint is not None, form.is_required, certain_faults


def _shortfall(form: FormResult) -> tuple[bool, bool, bool, int, int]:
    """Of forms that are alternatives, the one that may earn the most counts."""
    is_present = form.presence is Presence.PRESENT
    met = sum(own.verdict is Verdict.MET for own in form.results)
    is_wrong = is_present and bool(form.faults)
    return form.presence is Presence.MISSING, is_wrong, not is_present, -met, len(form.standard_faults)


def _vagueness(lead: Lead) -> tuple[int, int]:
    return len(lead.parts), len(lead.forms)


def _verdicts(report: CheckReport) -> list[Verdict]:
    return [result.verdict for result in report.results]

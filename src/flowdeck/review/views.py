"""What the page shows, as the data that web/review/types.js describes."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, repeat
from typing import Any

from flowdeck.checking.results import Verdict
from flowdeck.course.assignment import Assignment
from flowdeck.course.rubric import DEFAULT_IS_USED, Rubric, as_number, rounded
from flowdeck.course.schema import as_plain
from flowdeck.marking.copies import contents_id
from flowdeck.marking.evidence import part_name
from flowdeck.marking.roster import Roster
from flowdeck.marking.rows import Form, FormResult, Presence, StudentResult
from flowdeck.marking.similarity import Ring, look_alikes
from flowdeck.review.deciding import ruled
from flowdeck.review.groups import Group, groups_of
from flowdeck.review.standing import Standing

Json = dict[str, Any]

MOST_COMMENTS, MOST_FAULTS, BANDS = 40, 10, 10
TOP_LETTER, LEVEL_LETTERS = "T", "QWEYSGHJLZVM"  # none is a command, or looks like a digit or a letter grade


def class_list(assignment: Assignment, standings: Collection[Standing]) -> Json:
    students = list(map(_entry, standings))
    return {"title": assignment.title, "rubric": _rubric(assignment), "students": students}


def _entry(standing: Standing) -> Json:
    record = standing.record
    state = "marked" if record.mark is not None else "clear-cut" if standing.is_clear_cut else "needs eyes"
    return {
        "id": standing.id,
        "who": record.row.who,
        "state": "changed" if record.doubt else state,
        "mark": _shown(record.decision.mark),
        "proposal": standing.proposal.shown,
        "version": standing.version,
    }


def _shown(mark: float | None) -> str:
    return "" if mark is None else as_number(mark)


def _rubric(assignment: Assignment) -> Json:
    rubric = assignment.scale
    levels = zip(rubric.best_first, level_keys([level.mark for level in rubric.best_first]), strict=True)
    rows = zip(rubric.points, chain("1234567890", repeat("")), strict=False)
    return {
        "top": as_number(rubric.top),
        "note": "" if assignment.rubric else DEFAULT_IS_USED,
        "levels": [{"mark": level.mark, "text": level.text, "key": key} for level, key in levels],
        "rows": [{"points": row.points, "text": row.text, "key": key} for row, key in rows],
    }


def level_keys(best_first: list[float]) -> list[str]:
    """A digit gives only the mark that it spells, so any other mark has a letter."""
    letters, marks = chain(LEVEL_LETTERS, repeat("")), map(as_number, best_first)
    return [mark if len(mark) == 1 else next(letters) if place else TOP_LETTER for place, mark in enumerate(marks)]


def student_view(
    assignment: Assignment, standing: Standing, everyone: Collection[Standing], sections: list[str]
) -> Json:
    record, proposal, result = standing.record, standing.proposal, standing.record.row.result
    flags = ["Late"] * record.row.is_late + [f"{record.row.attempts} attempts"] * (record.row.attempts > 1)
    has_points = record.mark is not None and len(record.decision.points) == len(proposal.points)
    points = record.decision.points if has_points else proposal.points
    evidence = sorted(proposal.evidence, key=lambda own: own.needs_eyes != proposal.needs_eyes)  # what decides it
    return _entry(standing) | {
        "flags": flags,
        "doubt": record.doubt,
        "level": record.decision.mark,
        "proposedLevel": proposal.mark,
        "points": points,
        "total": standing.total_of(points),
        "evidence": [{"text": own.text, "needsEyes": own.needs_eyes} for own in evidence],
        "work": record.work,
        "comment": record.decision.comment,
        "oldComment": record.decision.old_comment,
        "reusable": _reusable_comments(standing, everyone),
        "notes": [*(f"They wrote: {comment}" for comment in record.row.comments), *result.notes],
        "questions": [as_plain(question) | {"id": question.id} for question in result.questions],
        "files": _files(standing),
        "forms": list(_forms(assignment, result)),
        "reports": sections,
    }


def _reusable_comments(standing: Standing, everyone: Collection[Standing]) -> list[str]:
    """Lines given to students with a finding like this one's, then the commonest others, then their own faults."""
    topics = {own.topic for own in standing.found.evidence}
    uses: Counter[str] = Counter()
    fitting: set[str] = set()
    for other in everyone:
        if other.id != standing.id:
            lines = dict.fromkeys(filter(None, map(str.strip, other.record.decision.comment.splitlines())))
            uses.update(list(lines))
            theirs = {own.topic for own in other.found.evidence}
            if theirs & topics or theirs == topics:
                fitting.update(lines)
    written = sorted(uses, key=lambda line: (line not in fitting, -uses[line]))[:MOST_COMMENTS]
    faults = [f"{own.text[0].upper()}{own.text[1:]}." for own in standing.found.evidence if not own.needs_eyes]
    return list(dict.fromkeys([*written, *faults]))


def _files(standing: Standing) -> list[Json]:
    """Of each attempt, the latest first: those that only a person can judge, those with faults, and the rest."""
    result, sent = standing.record.row.result, standing.record.student.files
    reasons = {file.key: file.reason for file in result.unchecked}
    forms = [form for part in result.parts for form in part.forms]
    in_doubt = {form.key for form in forms if _is_in_doubt(form)} | reasons.keys()
    in_doubt |= {key for question in result.questions if not question.answer for key in question.files}
    faulty = {form.key for form in forms if form.faults or form.standard_faults}
    files = sorted(result.files, key=lambda file: (file.key not in in_doubt, file.key not in faulty))
    files.sort(key=lambda file: sent[file.sent].recency, reverse=True)
    return [
        {
            "name": file.name,
            "id": "" if sent[file.sent].refusal else standing.file_id(file),
            "tone": "doubt" if file.key in in_doubt else "fault" if file.key in faulty else "",
            "remark": reasons.get(file.key, ""),
        }
        for file in files
    ]


def _is_in_doubt(form: FormResult) -> bool:
    is_undecided = any(own.verdict is Verdict.NOT_CHECKED and not own.is_skipped for own in form.results)
    return is_undecided or form.presence is Presence.NEEDS_EYES


def _forms(assignment: Assignment, result: StudentResult) -> Iterator[Json]:
    for number, (program, part) in enumerate(zip(assignment.programs, result.parts, strict=True)):
        for place, form in enumerate(part.forms):
            tone, summary = _summary(form)
            runs = [own for own in form.results if own.verdict is not Verdict.MET and own.all_entries]
            yield {
                "title": f"{part_name(program)} {form.name_in(program)}".strip(),
                "tone": tone,
                "summary": summary,
                "place": {"part": number, "form": place} if form.results else None,
                "runs": [{"title": own.text, "entries": own.all_entries, "seed": own.seed} for own in runs],
            }


def _summary(form: FormResult) -> tuple[str, str]:
    if form.presence is not Presence.PRESENT:
        return "fault" if form.presence is Presence.MISSING else "doubt", form.presence
    counts = Counter(own.verdict for own in form.results)
    words = [f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict]]
    words += ["off standard"] * bool(form.standard_faults)
    is_doubted = counts[Verdict.NOT_CHECKED] or form.standard_faults
    return "fault" if form.faults else "doubt" if is_doubted else "met", ", ".join(words)


def group_list(standings: Collection[Standing]) -> list[Json]:
    return [_heading(group) for group in groups_of(standings).values()]


def _heading(group: Group) -> Json:
    unmarked = sum(standing.record.mark is None for standing, _ in group.members)
    return {
        "id": group.id,
        "title": group.title,
        "needsEyes": group.needs_eyes,
        "size": len(group.members),
        "unmarked": unmarked,
    }


def group_view(group: Group, value: float | None) -> Json:
    """With what each member would have, if `value` were decided for them."""
    members = []
    for standing, evidence in group.members:
        after = standing if value is None else ruled(standing, evidence, value)
        outcome = _shown(after.record.mark) or f"{after.proposal.shown}, to be looked at"
        others = list(dict.fromkeys(own.title for own in standing.found.evidence if own.topic != group.topic))
        details = {"evidence": evidence.text, "others": others, "outcome": "" if value is None else outcome}
        members.append(_entry(standing) | details)
    return _heading(group) | {"members": members}


def overview(assignment: Assignment, standings: dict[str, Standing], roster: Roster) -> Json:
    everyone = standings.values()
    marks = [own.record.mark for own in everyone if own.record.mark is not None]
    rings = look_alikes(assignment, [own.record.row for own in everyone])
    return {
        "mean": as_number(sum(marks) / len(marks)) if marks else "",
        "spread": _spread(assignment.scale, everyone),
        "faults": [heading for heading in group_list(everyone) if not heading["needsEyes"]][:MOST_FAULTS],
        "strays": [
            {
                "question": as_plain(question) | {"id": question.id},
                "file": {"name": question.subject, "id": contents_id(roster.stray_files[question.subject])},
            }
            for question in roster.questions
        ],
        "rings": [[_likeness(assignment, standings, ring, part) for part in ring.forms] for ring in rings],
    }


def _likeness(assignment: Assignment, standings: dict[str, Standing], ring: Ring, part: int) -> Json:
    forms = zip(ring.students, ring.forms[part], strict=True)
    sides = [_side(standings[student], part - 1, form) for student, form in forms]
    return {"title": part_name(assignment.programs[part - 1]), "sides": sides}


def _side(standing: Standing, part: int, form: FormResult) -> Json:
    place = {"part": part, "form": standing.record.row.result.parts[part].forms.index(form)}
    file = f"the steps of {form.file}" if form.form is Form.FLOWCHART else form.file
    return {"id": standing.id, "who": standing.record.row.who, "file": file, "place": place}


def _spread(rubric: Rubric, standings: Collection[Standing]) -> list[Json]:
    """By level, or by tenths of the points."""
    lows = [level.mark for level in rubric.best_first] or [rubric.top * n / BANDS for n in range(BANDS, -1, -1)]
    bands: list[Json] = [{"label": as_number(low), "marked": 0, "proposed": 0} for low in lows]
    for band in bands[1:] if rubric.points else ():
        band["label"] += "+"
    for standing in standings:
        given = standing.record.mark
        mark = standing.proposal.mark if given is None else given
        band = next((band for band, low in zip(bands, lows, strict=True) if mark >= rounded(low)), bands[-1])
        band["proposed" if given is None else "marked"] += 1
    return bands

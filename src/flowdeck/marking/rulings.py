"""A proposal, as the marker's rulings on groups have changed it.

A ruling is the level that one finding calls for, or the further points that it costs.
"""

from dataclasses import replace
from hashlib import sha256

from flowdeck.course.rubric import Rubric, as_number, rounded
from flowdeck.marking.evidence import Evidence
from flowdeck.marking.proposal import Proposal, by_levels
from flowdeck.marking.records import Record


def short_digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:16]


def ruling_key(record: Record, rubric: Rubric, evidence: Evidence) -> str:
    """A ruling lapses if the files or the scale change. It is stored, so must be the same in every release."""
    return short_digest(record.work, evidence.topic, evidence.needs_eyes, float(rubric.top), bool(rubric.levels))


def lapsed_rulings(record: Record, rubric: Rubric) -> dict[str, str]:
    """The topics, by key, of those on these very files whose finding has gone, as when its check is renamed."""
    topics = record.decision.ruled_topics
    in_force = {ruling_key(record, rubric, own) for own in record.found.evidence if topics}
    return {
        key: topic
        for key, topic in topics.items()
        if key not in in_force
        and key in (ruling_key(record, rubric, Evidence(topic, "", needs_eyes=eyes)) for eyes in (False, True))
    }


def with_rulings(record: Record, rubric: Rubric) -> Proposal:
    if not (rulings := record.decision.rulings):
        return record.found
    proposal = _with_those_in_force(record, rubric)
    for key, topic in lapsed_rulings(record, rubric).items():
        text = (
            f"you {_in_words(rubric, rulings[key])} for “{topic}”, which is no longer found under that name, "
            "so that doesn't count here; if it was renamed, decide its group again"
        )
        lapse = Evidence("A decision has lapsed", text, needs_eyes=True)
        proposal = replace(proposal, evidence=[*proposal.evidence, lapse], is_lowest=False)
    return proposal


def _with_those_in_force(record: Record, rubric: Rubric) -> Proposal:
    found, rulings = record.found, record.decision.rulings
    pairs = [(own, rulings.get(ruling_key(record, rubric, own))) for own in found.evidence]
    if not (ruled := [value for _, value in pairs if value is not None]):
        return found
    evidence = [own if value is None else _as_ruled(rubric, own, value) for own, value in pairs]
    if rubric.points:
        return replace(found, mark=max(0, rounded(found.mark - sum(ruled))), evidence=evidence)
    others = by_levels(rubric, [own for own, value in pairs if value is None]).mark
    mark = min(found.mark if _may_hide_faults(record) else others, *ruled)
    return Proposal(mark, evidence, is_lowest=found.is_lowest and mark <= found.mark)


def _may_hide_faults(record: Record) -> bool:
    """A fault that is let off may have kept other checks from being tried."""
    forms = [form for part in record.row.result.parts for form in part.forms]
    return any(outcome.is_skipped for form in forms for outcome in form.results)


def _as_ruled(rubric: Rubric, evidence: Evidence, value: float) -> Evidence:
    return replace(evidence, text=f"{evidence.text} (you {_in_words(rubric, value)} for this)", needs_eyes=False)


def _in_words(rubric: Rubric, value: float) -> str:
    return f"took off {as_number(value)} more" if rubric.points else f"gave {as_number(value)}"

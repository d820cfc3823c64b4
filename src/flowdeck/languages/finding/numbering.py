"""Tells the numbers of a sheet's exercises from the numbers of their steps."""

from itertools import pairwise

from flowdeck.languages.finding.kinds import DEFINITION, END, START, TASK, Entry, Kind, Topic, pattern
from flowdeck.languages.finding.programs import stand_alone

STEP, STARTS = pattern(r"\s*step[ -]?\d+\W+\w"), pattern(r"(start|begin)\b")


def with_exercises(found: list[Entry]) -> list[Entry]:
    """Numbered lines head parts if they count on from each other, and a program of its own begins under each."""
    heads = [] if any(entry.part for entry in found) else _heads(found)
    if len(heads) < 2 or any(START.match(entry.words) for entry in found[: heads[0].number]):
        return found
    answers = [found[head.number : after.number - 1] for head, after in pairwise(heads)] + [found[heads[-1].number :]]
    answered = [answer for answer in answers if any(entry.is_step for entry in answer)]
    if len(answered) < 2 or any(DEFINITION.match(entry.words) for entry in found) or not stand_alone(answered):
        return found
    marked = list(found)
    for head in heads:
        topic = head.topic if head.topic is Topic.PSEUDOCODE else Topic.UNKNOWN
        marked[head.number - 1] = head._replace(kind=Kind.HEADING, topic=topic, part=("number", head.ordinal))
    return marked


def numbered_steps(found: list[Entry]) -> dict[int, Entry]:
    """By line. From `Step 1: Start` on, each `Step` is one however it is typed, and so is each sentence under it."""
    steps: dict[int, Entry] = {}
    last: Entry | None = None
    for head in (entry for entry in found if STEP.match(entry.line.text)):
        goes_on = last and not END.match(last.words) and 0 <= head.ordinal - last.ordinal <= 1
        if last and goes_on:
            between = found[last.number : head.number - 1]
            told = (own for own in between if own.kind in (Kind.PROSE, Kind.SENTENCE) and not own.line.is_heading)
            for entry in (last, *told, head):
                kind = Kind.CODE if entry.kind is Kind.CODE else Kind.STEP
                steps[entry.number] = entry._replace(kind=kind, line=entry.line._replace(is_heading=False))
        last = head if goes_on or STARTS.match(head.words) else None
    return steps


def _heads(found: list[Entry]) -> list[Entry]:
    """Once there is one, so is the next number that doesn't count on from the step above it."""
    worded = [entry for entry in found if entry.words and entry.kind is not Kind.COMMENT]
    heads: list[Entry] = []
    step = 0
    for entry, after in pairwise(worded):
        names_a_topic = entry.topic is not Topic.UNKNOWN and entry.words.count(" ") < 2
        if not entry.ordinal or names_a_topic:
            continue
        last = heads[-1].ordinal if heads else 0
        is_set_apart = entry is worded[0] or not found[entry.number - 2].words
        counts_afresh = is_set_apart and after.ordinal == 1 and after.indent <= entry.indent + 1
        is_titled = after.topic in (Topic.PSEUDOCODE, Topic.ALGORITHM) and not after.is_listed
        begins = counts_afresh or is_titled or (START.match(after.words) and after.ordinal < 2)
        is_next = heads and is_set_apart and entry.ordinal == last + 1 != step + 1
        if (begins or is_next or TASK.match(entry.words)) and entry.ordinal > last and not entry.opens_a_block:
            heads, step = [*heads, entry], 0
        else:
            step = entry.ordinal
    return heads

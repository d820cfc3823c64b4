"""Tells the numbers of a sheet's exercises from the numbers of their steps."""

from itertools import pairwise

from flowdeck.languages.finding.kinds import DEFINITION, START, TASK, Entry, Kind, Topic
from flowdeck.languages.finding.programs import stand_alone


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

"""Picks the few runs that are worth a check, from the many that were tried."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product, zip_longest
from random import Random

from flowdeck.checking.deriving.domains import Fairness, Numbers
from flowdeck.checking.deriving.fairness import Probe, Questions, values_of
from flowdeck.checking.deriving.solution import DIVISIONS, ORDERINGS, Question

ENOUGH, AT_RANDOM, MOST_DOUBTFUL = 40, 6, 8
FEW_TESTS = 4  # in a run; then each boundary is tried on every way to it
FAR = 0.6  # a run that costs more is taken only to reach a line or a saying


def choose(questions: Questions, probes: list[Probe]) -> list[Probe]:
    """The examples, and then the fairest run for each thing that some run does."""
    probes = [own for own in probes if own.seen in questions.examples or not questions.is_fragile(own.seen)]
    probes.sort(key=lambda own: (own.fairness, own.cost))
    fair = [own for own in probes if own.fairness < Fairness.DOUBTFUL]
    chosen = {own.seen: own for own in probes if own.seen in questions.examples}
    lines = set[int]().union(*(own.seen.lines for own in fair))
    endings = [{line.site for line in own.seen.screens[-1]} for own in fair]
    for probe in probes:
        # The solution has a branch for it, so the assignment asks for one. One with no steps must end as usual.
        new = probe.seen.lines - lines
        if new and (max(new) > 0 or {line.site for line in probe.seen.screens[-1]} in endings):
            lines |= probe.seen.lines
            is_doubtful = probe.fairness is Fairness.DOUBTFUL or questions.is_a_guess(probe)
            chosen[probe.seen] = probe._replace(fairness=Fairness.DOUBTFUL if is_doubtful else Fairness.PLAIN)
    found = set[object]().union(*(seen.features for seen in chosen))
    for probe in fair:
        if not (probe.seen.features if probe.cost < FAR else probe.seen.lines | probe.seen.sayings) <= found:
            found |= probe.seen.features
            chosen[probe.seen] = probe
    chosen |= {own.seen: own for own in (*_nearest_boundaries(fair), *_each_that_matters(questions, fair))}
    least = len(chosen) + ENOUGH // 4
    for probe in _varied(questions, list(filter(questions.is_usual, fair))):
        if len(chosen) < max(ENOUGH, least):
            chosen[probe.seen] = probe
    doubtful = [own for own in probes if own.fairness is Fairness.DOUBTFUL and own.cost < 0.1]
    for probe in [*doubtful[:2], *doubtful[-2:], *islice(_nearest_boundaries(doubtful), MOST_DOUBTFUL)]:
        chosen.setdefault(probe.seen, probe)
    return list(chosen.values())


def _nearest_boundaries(probes: list[Probe]) -> Iterator[Probe]:
    """On each side of each comparison, the nearest of the runs that are about as fair as it takes to get both ways."""
    sides: dict[object, dict[bool, list[tuple[float, Probe]]]] = defaultdict(lambda: defaultdict(list))
    for probe in probes:
        events = probe.seen.events
        for count, event in enumerate(events):
            if event.operator in ORDERINGS and event.is_of_numbers and event.left != event.right:
                way_there = tuple(bool(own.result) for own in events[:count]) if len(events) <= FEW_TESTS else ()
                sides[event.key, way_there][event.left < event.right].append((abs(event.left - event.right), probe))
    for both in sides.values():
        most = max(0, *(min(probe.cost for _, probe in side) for side in both.values())) + 0.1
        for side in both.values():
            yield min((own for own in side if own[1].cost <= most), key=lambda own: own[0])[1]


def _each_that_matters(questions: Questions, probes: list[Probe]) -> Iterator[Probe]:
    """An example with each value of an entry that has few, if that changes the outcome: 31 in each month."""
    for example, (question, domain) in product(questions.examples, questions.domains.items()):
        if isinstance(domain, Numbers) and len(example.plan) > 1:
            plans = [example.plan | {question: [str(number)]} for number in domain.each()]
            found = [own for own in probes if own.seen.plan in plans]
            if len({tuple(line.site for line in own.seen.screens[-1]) for own in found}) > 1:
                yield from found


def _varied(questions: Questions, usual: list[Probe]) -> Iterator[Probe]:
    """For faults at no boundary of the solution's: one of each sort in turn."""
    sorts = [sort for question in questions.domains for sort in _sorts_for(questions, question, usual)]
    sorts.append(Random(0).sample(usual, min(AT_RANDOM, len(usual))))
    paths = {}
    for probe in reversed(usual):
        if len(probe.seen.plan) == len(probe.seen.entries):
            paths[frozenset((own.key, own.result) for own in probe.seen.events if own.operator not in DIVISIONS)] = (
                probe
            )
    return (probe for turn in zip_longest(*sorts, paths.values()) for probe in turn if probe)


def _sorts_for(questions: Questions, question: Question, usual: list[Probe]) -> Iterator[list[Probe]]:
    """Each choice; the lowest and the highest entries; and lists with their extremes in each place."""
    domain = questions.domain(question)
    asked = [own for own in reversed(usual) if question in own.seen.plan and not own.refusals]
    by_entry = {entry: own for own in asked for entry in own.seen.plan[question]}
    if not isinstance(domain, Numbers):
        yield list(by_entry.values())
        return
    yield [by_entry[str(number)] for number in domain.each() if str(number) in by_entry]
    lists = {
        own: [value for value in values_of(own.seen.plan[question]) if value not in domain.sentinels] for own in asked
    }
    lists = {own: values for own, values in lists.items() if values and all(map(domain.is_usual, values))}
    if lists:
        yield [min(lists, key=lambda own: max(lists[own])), max(lists, key=lambda own: min(lists[own]))]
        yield list({_shape(values): own for own, values in lists.items()}.values())


def _shape(values: list[float]) -> object:
    return min(len(values), 4), values[0] == max(values), values[-1] == max(values), values[-1] == min(values)

"""Students with the same fault, or the same thing to be looked at."""

from collections.abc import Iterable
from typing import NamedTuple

from flowdeck.marking.evidence import Evidence
from flowdeck.review.standing import Standing


class Group(NamedTuple):
    topic: str
    title: str
    needs_eyes: bool
    members: list[tuple[Standing, Evidence]]

    @property
    def id(self) -> str:
        return f"{'doubt' if self.needs_eyes else 'fault'}: {self.topic}"


def groups_of(standings: Iterable[Standing]) -> dict[str, Group]:
    """By id, the largest first. A student is in one for each topic of their findings, and is there once."""
    groups: dict[str, Group] = {}
    for standing in standings:
        for evidence in standing.found.evidence:
            group = Group(evidence.topic, evidence.title, evidence.needs_eyes, [])
            members = groups.setdefault(group.id, group).members
            if not members or members[-1][0] is not standing:
                members.append((standing, evidence))
    return dict(sorted(groups.items(), key=lambda item: (-len(item[1].members), item[0])))

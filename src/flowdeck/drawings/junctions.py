"""Makes a symbol of each place where one arrow forks, so that its fault and its label are each had once."""

from dataclasses import replace

from flowdeck.drawings.chart import MOST_COMPARED, Arrow, Role, Symbol
from flowdeck.drawings.geometry import nearest_on, part_of
from flowdeck.drawings.words import answer_of
from flowdeck.intake.drawing import Outline, Point, Shape, along, length

SIZE = 8  # pixels


def junction_at(point: Point, name: str) -> Symbol:
    return Symbol(Shape(name, Outline.DOT, (), point[0] - SIZE / 2, point[1] - SIZE / 2, SIZE, SIZE), Role.CONNECTOR)


def junctions_among(symbols: list[Symbol]) -> list[Symbol]:
    """A decision's arrows may set out together and then part. If their Yes is before that, they are one arrow."""
    found = []
    for decision in (own for own in symbols if own.role is Role.DECISION and len(own.exits) <= MOST_COMPARED):
        for arrow in list(decision.exits):
            if arrow in decision.exits and (branches := _under_its_label(arrow, decision.exits)):
                found.append(_junction(decision, arrow, branches))
    return found


def _under_its_label(arrow: Arrow, exits: list[Arrow]) -> list[Arrow]:
    """It and the others that its Yes or No stands for as well, if there are any."""
    if not (arrow.label and (answer := answer_of(arrow.words)) and arrow.target):
        return []
    distance = nearest_on(arrow.points, arrow.label.middle)[1]
    branches = [own for own in exits if own is arrow or (own.target and arrow.shared_with(own) > distance)]
    are_alike = all(answer_of(own.words) in ("", answer) for own in branches)
    has_another_way = len(branches) < len(exits) or all(own.label == arrow.label for own in branches)
    return branches if branches[1:] and are_alike and has_another_way else []


def _junction(decision: Symbol, labelled: Arrow, branches: list[Arrow]) -> Symbol:
    shared = min(labelled.shared_with(own) for own in branches if own is not labelled)
    junction = junction_at(along(labelled.points, shared), f"fork of {labelled.lines[0].id}")
    junction.exits = branches
    junction.entries = [replace(labelled, target=junction, points=part_of(labelled.points, 0, shared))]
    decision.exits = [*(own for own in decision.exits if own not in branches), *junction.entries]
    for arrow in branches:
        arrow.source, arrow.points = junction, part_of(arrow.points, shared, length(arrow.points))
        arrow.label = None if answer_of(arrow.words) else arrow.label
    return junction

"""Marks an array parameter `Ref` if its routine changes the array, as the textbook requires.

An array is shared with the caller either way. A Ref also follows the caller's variable, so it is safe only if the
routine never gives the parameter another array, and no call could put another in the place that it came from.
"""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.operations import has_effect
from flowdeck.algorithm.values import SPECIAL_METHODS
from flowdeck.algorithm.walk import assigned_names, walk
from flowdeck.languages.python.analysis.facts import BodyFacts, Facts
from flowdeck.languages.python.analysis.slots import collections_in
from flowdeck.semantics.resolver import Symbol


def mark_references(program: t.Program, facts: Facts) -> t.Program:
    if not any(routine.parameters for routine in program.routines):
        return program
    unsteady = _unsteady_parameters(program, facts)

    def marked(routine: t.Routine) -> t.Routine:
        here = BodyFacts(facts, routine)

        def is_reference(name: str) -> bool:
            symbol = here.flow.symbol(name)
            is_array = here.declared_type(t.Name(name)).name == "List" and symbol not in unsteady
            is_changed = is_array and symbol in facts.effects.own(here.flow).mutated
            return is_changed and name not in assigned_names(routine.body)

        if routine.name in ("main", *SPECIAL_METHODS.values()):  # these are handed values, not variables
            return routine
        parameters = tuple(replace(own, by_reference=is_reference(own.name)) for own in routine.parameters)
        return replace(routine, parameters=parameters)

    return program.with_routines(marked)


def _unsteady_parameters(program: t.Program, facts: Facts) -> set[Symbol]:
    """Those that are given an array from a place which could have another in it before the call is over."""
    found = set()
    for routine in (None, *program.routines):
        here = BodyFacts(facts, routine)
        for call in (node for node in walk(*(routine.body if routine else program.top)) if isinstance(node, t.Calling)):
            for callee, parameter, argument in here.flow.passed(call):
                if "List" in here.kinds(argument) and not _stays_put(argument, call, here):
                    found.add(facts.flow.symbol_of(callee, parameter))
    return found


def _stays_put(argument: t.Expr, call: t.Expr, here: BodyFacts) -> bool:
    match argument:
        case t.Name() | t.Field():
            return not has_effect(argument) and here.flow.symbol_at(argument) not in here.effect(call).stored
        case t.Index(base):
            return here.effect(call).changed.isdisjoint(collections_in(here.values(base)))
    return True

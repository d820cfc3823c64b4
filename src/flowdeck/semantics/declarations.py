"""Refuses definitions and declarations that leave a name with no meaning, or with two."""

from collections.abc import Iterable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.classes import Classes
from flowdeck.algorithm.errors import FlowdeckError, Place, did_you_mean
from flowdeck.algorithm.values import ERROR_KINDS
from flowdeck.semantics.resolver import Resolver, Scope


def check_definitions(resolver: Resolver) -> None:
    """All but what is inside the routines."""
    program, classes = resolver.program, resolver.classes
    _require_distinct(program.functions)
    _require_distinct(program.classes)
    for owner in program.classes:
        _require_distinct(owner.methods)
        root = classes.lineage(owner.name)[-1].parent
        if root in classes.by_name:
            raise FlowdeckError(f"`{owner.name}` extends itself", owner.at)
        if root and root not in ERROR_KINDS:
            raise FlowdeckError(f"there is no class `{root}`{did_you_mean(root, classes.by_name)}", owner.at)
        _check_variables(owner.fields, classes)
    _check_variables(resolver.top.statements, classes)


def check_routine(routine: t.Routine, scope: Scope) -> None:
    taken = _check_variables(scope.statements, scope.classes)
    for parameter in routine.parameters:
        _require_type(parameter.type, routine.at, scope.classes)
        if parameter.name in taken:
            message = f"`{parameter.name}` is a parameter, so it is declared already"
            raise FlowdeckError(message, routine.at, "Remove its second declaration.")
        taken.add(parameter.name)


def _require_distinct(definitions: Iterable[t.Routine | t.Class]) -> None:
    seen: dict[str, Place] = {}
    for definition in definitions:
        if seen.setdefault(definition.name, definition.at) != definition.at:
            message = f"`{definition.name}` is already defined on line {seen[definition.name].line}"
            raise FlowdeckError(message, definition.at, "Give one of them another name.")


def _check_variables(statements: Iterable[t.Statement], classes: Classes) -> set[str]:
    """Gives their names."""
    types: dict[str, ty.Type] = {}
    for line in (node for node in statements if isinstance(node, t.Declare)):
        for variable in line.variables:
            _require_type(variable.type, line.at, classes)
            if types.setdefault(variable.name, variable.type) != variable.type:
                raise FlowdeckError(f"`{variable.name}` is already declared with another type", line.at)
            if line.keyword == "Constant" and variable.value is None:
                raise FlowdeckError(f"the constant `{variable.name}` needs a value", line.at)
    return set(types)


def _require_type(kind: ty.Type, at: Place, classes: Classes) -> None:
    if ty.is_object(kind) and kind.name not in classes.by_name and kind.name not in ERROR_KINDS:
        guess = did_you_mean(kind.name, [*ty.TYPE_NAMES, *classes.by_name])
        raise FlowdeckError(f"`{kind.name}` is not a type{guess}", at, "Use Integer, Real, String or Boolean.")
    for part in kind.parts:
        _require_type(part, at, classes)

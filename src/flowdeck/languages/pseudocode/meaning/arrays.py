"""Subscripts that start at 1 or at a declared bound, and arrays and records that are copied, not shared."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.arguments import filled
from flowdeck.algorithm.errors import Note, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import ANY, REAL, STRING, item_of
from flowdeck.algorithm.walk import array_of, called_names, map_children, number_of, variables_of, walk
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.meaning.names import from_one
from flowdeck.languages.pseudocode.notation import Notation
from flowdeck.semantics.effects import EffectAnalysis
from flowdeck.semantics.resolver import Resolver, Scope, Storage, Symbol

Firsts = tuple[t.Expr, ...]  # the first subscript of each dimension
LIST_FUNCTIONS = ("append", "addlast", "insertat", "removeat", "length")


def with_round_subscripts(program: t.Program) -> t.Program:
    """`marks(i)` is an element, in a program that stores in one and has no such function."""
    elements = [node.target for node in walk(program) if type(node) is t.Set or type(node) is t.Input]
    names = {own.base.name for own in elements if type(own) is t.Index and isinstance(own.base, t.Name)}
    if not names:
        return program
    lists = {node.target for node in walk(program) if isinstance(node, t.Set)}  # which may start at 0 or at 1
    names = {name for name in names if t.Name(name) not in lists}

    def changed(scope: Scope, node: Any) -> Any:
        if type(node) is t.Call and node.name in names and len(node.arguments) == 1 and not scope.callees(node):
            return t.Index(t.Name(node.name), node.arguments[0])
        return node

    return Resolver(program).rewritten(changed) if names.intersection(called_names(program)) else program


def with_whole_halves(program: t.Program, findings: Findings) -> t.Program:
    """`mid = (low + high) / 2` drops its fraction if `mid` is a subscript, since no element is at a half."""
    nodes = walk(program)
    subscripts = {node.index for node in nodes if type(node) is t.Index}
    if not subscripts or not any(_is_a_half(node) for node in nodes if type(node) is t.Binary):
        return program

    def changed(scope: Scope, node: Any) -> Any:
        match node:
            case t.Index(_, half) if _is_a_half(half):
                return replace(node, index=replace(half, operator="DIV"))
            case t.Set(at, t.Name(name) as target, half) if target in subscripts and _is_a_half(half):
                if scope.variable_type(name) != REAL:
                    findings.warnings.append(Note(f"`{name}` is a subscript, so this drops any fraction", at))
                    return replace(node, value=replace(half, operator="DIV"))
        return node

    return Resolver(program).rewritten(changed)


def _is_a_half(node: t.Node) -> bool:
    return type(node) is t.Binary and node.operator == "/" and node.right == t.Literal(2)


class Subscripts:
    """An array keeps its bounds wherever it goes: into a parameter, a variable with no declaration, or a result."""

    def __init__(self, program: t.Program, notation: Notation, findings: Findings) -> None:
        self.resolver = Resolver(program)
        self.default = notation.first_subscript
        self.findings = findings
        self.declared: dict[Symbol, Firsts] = {}
        self.inherited: dict[Symbol, Firsts] = {}

    def counted_from_zero(self) -> t.Program:
        program = self.resolver.program
        if not self.default and not any(isinstance(node, t.Variable) and node.firsts for node in walk(program)):
            return program
        for scope in self.resolver.scopes:
            self.note_declarations(scope.statements, scope.symbol)
            self.declared |= {scope.symbol(name): own.firsts for name, own in scope.parameters.items() if own.firsts}
        for owner in program.classes:
            self.note_declarations(owner.fields, partial(Symbol, Storage.FIELD))
        flows = self.flows()
        while sum(self.inherit(*flow) for flow in flows):
            pass
        return self.resolver.rewritten(self.changed)

    def note_declarations(self, statements: Iterable[t.Statement], symbol: Callable[[str], Symbol]) -> None:
        for line in statements:
            for array in (variable for variable in variables_of([line]) if variable.sizes):
                self.declared[symbol(array.name)] = array.firsts or self.guessed(array, line.at)

    def guessed(self, array: t.Variable, at: Place) -> Firsts:
        """`Declare Integer marks[5]` is the textbook's, and starts at 0. `ARRAY[5]` could start at either."""
        has_array_word = at.excerpt and re.search(r"\barray ?\[", at.excerpt.words, re.IGNORECASE)
        first = self.default if has_array_word and not _has_a_subscript_of_zero(self.resolver.program) else 0
        if self.default:
            self.findings.warn(f"`{array.name}` is declared with no bounds, and is taken to start at {first}", at)
        return (t.Literal(first),) * len(array.sizes)

    def flows(self) -> list[tuple[Symbol, Scope, t.Expr, Place]]:
        """Each value that goes into a variable, a parameter or a result."""
        found = []
        for scope in self.resolver.scopes:
            at = Place("", 0)
            for node in walk(*scope.body):
                at = node.at if isinstance(node, t.Statement) else at
                if isinstance(node, t.Set) and isinstance(node.target, t.Name):
                    found.append((scope.symbol(node.target.name), scope, node.value, at))
                elif isinstance(node, t.Leave) and node.value:
                    found.append((_result_of(scope.name), scope, node.value, at))
                for callee in scope.declared_callees(node):
                    given = filled(callee.parameters, getattr(node, "arguments", ()))
                    found += [(self.resolver.symbol_of(callee, own), scope, value, at) for own, value in given]
        return found

    def inherit(self, symbol: Symbol, scope: Scope, value: t.Expr, at: Place) -> bool:
        firsts = self.firsts(scope, value)
        if not firsts or symbol in self.declared:
            return False
        is_new = symbol not in self.inherited
        if self.inherited.setdefault(symbol, firsts) != firsts:
            message = f"`{symbol.name.strip('#')}` is given arrays that start at different subscripts"
            self.findings.problem(message, at, "Declare them with the same lower bound.")
        return is_new

    def firsts(self, scope: Scope, array: t.Expr) -> Firsts:
        if isinstance(array, t.Index):
            return self.firsts(scope, array.base)[1:]
        results = [_result_of(callee.full_name) for callee in scope.declared_callees(array)]
        known = (self.declared.get(own) or self.inherited.get(own) for own in (scope.symbol_at(array), *results) if own)
        return next(filter(None, known), ())

    def changed(self, scope: Scope, node: Any) -> Any:
        if not isinstance(node, t.Index):
            return node
        if firsts := self.firsts(scope, node.base):
            return replace(node, first=firsts[0]) if number_of(firsts[0]) != 0 else node
        is_a_key = scope.type_of(node.base).name == "Dictionary" or scope.type_of(node.index) == STRING
        return replace(node, index=from_one(node.index)) if self.default and not is_a_key else node


def _result_of(routine: str) -> Symbol:
    return Symbol(Storage.LOCAL, "#result", routine)


def _has_a_subscript_of_zero(program: t.Program) -> bool:
    zeros: set[t.Expr] = {t.Literal(0)}
    for node in walk(program):
        match node:
            case t.Set(_, target, t.Literal(0)) | t.For(_, target, t.Literal(0)):
                zeros.add(target)
    return any(isinstance(node, t.Index) and node.index in zeros for node in walk(program))


class Copies:
    """A copy is made wherever it could be told from the original."""

    def __init__(self, program: t.Program, notation: Notation, findings: Findings) -> None:
        self.program = program
        self.notation = notation
        self.findings = findings
        self.used_as_lists: set[t.Expr] = set()
        for node in walk(program):
            match node:
                case t.Index(whole) | t.ForEach(items=whole):
                    self.used_as_lists.add(whole)
                case t.Call(name, (whole, *_)) if name.lower() in LIST_FUNCTIONS:
                    self.used_as_lists.add(whole)

    def made(self) -> t.Program:
        program = Resolver(self.program).rewritten(self.on_storing)
        if not self.notation.copies_arguments or not program.routines:
            return program
        resolver = Resolver(program)
        return resolver.rewritten(partial(self.on_passing, EffectAnalysis(resolver)))

    def on_storing(self, scope: Scope, node: Any) -> Any:
        """A result is copied too, unless it is the routine's own, since its caller may store it."""
        match node:
            case t.Set(_, target, value):
                return replace(node, value=self.copied(scope, value, target))
            case t.Call(name, (*others, item)) if others and name.lower() in LIST_FUNCTIONS and not scope.callees(node):
                return replace(node, arguments=(*others, self.copied(scope, item, item)))
            case t.Leave(_, "Return", t.Expr() as value):
                root = array_of(value)
                is_own = isinstance(root, t.Name) and root.name in scope.variables and root.name not in scope.parameters
                return node if is_own else replace(node, value=self.copied(scope, value, value))
        return node

    def on_passing(self, analysis: EffectAnalysis, scope: Scope, node: Any) -> Any:
        callees, copies = scope.declared_callees(node), {}
        for routine, parameter, given in scope.passed(node):
            copy = given if parameter.by_reference else self.copied(scope, given, t.Name(parameter.name))
            if copy is given or not _may_be_changed(given, node, scope, analysis):
                continue
            takers = (
                own for callee in callees for own, value in filled(callee.parameters, node.arguments) if value is given
            )
            if not any(own.by_reference for own in takers):
                copies[id(given)] = copy
            elif any(routine is callee for callee in callees):
                message = f"`{parameter.name}` is passed by value here, but by reference to another `{routine.name}`"
                self.findings.problem(message, routine.at, "Pass it in the same way to both, or rename one.")

        def swapped(argument: t.Expr) -> t.Expr:
            return (
                map_children(argument, swapped) if isinstance(argument, t.Named) else copies.get(id(argument), argument)
            )

        return replace(node, arguments=tuple(map(swapped, node.arguments))) if copies else node

    def copied(self, scope: Scope, value: t.Expr, target: t.Expr) -> t.Expr:
        """The value itself, unless it is an array or record that some variable holds. Objects are never copied."""
        if isinstance(value, t.Items) and value.kind == "List":
            return map_children(value, lambda item: self.copied(scope, item, item))
        kind = scope.type_of(value) if isinstance(value, (t.Name, t.Index, t.Field)) else STRING
        owner = scope.classes.by_name.get((item_of(kind) if kind.name == "List" else kind).name)
        if owner and not owner.is_record:
            return t.Call("shallowCopy", (value,)) if kind.name == "List" else value
        is_a_list = kind.name == "List" or (kind == ANY and not self.used_as_lists.isdisjoint((value, target)))
        return t.Call("deepCopy", (value,)) if owner or is_a_list else value


def _may_be_changed(given: t.Expr, call: t.Expr, scope: Scope, analysis: EffectAnalysis) -> bool:
    """Whether the call could change the argument in place: through its parameter, or by any other name for it."""
    holder, mutated = analysis.holder(scope, given), analysis.of(scope, [call]).mutated

    def could_be_any(symbol: Symbol | None) -> bool:
        return symbol is None or (symbol.is_local and scope.is_reference(symbol.name))

    return any(symbol == holder or could_be_any(symbol) or could_be_any(holder) for symbol in mutated)

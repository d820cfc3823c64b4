"""Settles what the names of routines, types and functions stand for."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Excerpt, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import ANY, REAL, UNSEEN, Type, layers
from flowdeck.algorithm.walk import assigned_names, offset, rewrite, walk
from flowdeck.languages.pseudocode import expressions
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.english import RETURNS
from flowdeck.languages.pseudocode.file_steps import NAMED_FILES
from flowdeck.languages.pseudocode.notation import NOTATIONS, Notation
from flowdeck.languages.pseudocode.scanner import scan_label
from flowdeck.languages.pseudocode.wording import expression
from flowdeck.semantics.resolver import Resolver, Scope

BASIC_PATTERN = re.compile(r"#*0\.(0+)")  # as in Format(price, "0.00")
CONVERSIONS = ("toInteger", "toReal", "toString")


def with_routines_settled(program: t.Program) -> t.Program:
    """Main is main, a method called New is the constructor, and a routine has a result if it returns one."""
    names = [function.name for function in program.functions]
    main = "main" if "main" in names else next((name for name in names if name.lower() == "main"), "main")
    has_new = any(routine.owner and routine.name.lower() == "new" for routine in program.routines)

    def settled(node: Any) -> Any:
        match node:
            case t.Leave(at, "Return") if id(node) in endings:  # as C's main ends
                return t.Leave(at, "Stop")
            case t.Routine():
                return _settled_routine(node, main)
            case t.Call(name, arguments) if name == main != "main":
                return t.Call("main", arguments)
            case t.MethodCall(t.Name(base), name, arguments) if has_new and base.lower() == "super":
                return t.Call("super", arguments) if name.lower() == "new" else replace(node, base=t.SUPER)
        return node

    endings = {id(node) for node in walk(*program.top) if type(node) is t.Leave and node.value == t.Literal(0)}
    return rewrite(program, settled)


def with_results_by_name(program: t.Program) -> t.Program:
    """In Basic and Pascal, a function gives what it has stored in its own name. The chart shows the Return."""

    def returning(routine: t.Routine) -> t.Routine:
        if routine.result is None or routine.owner or routine.name not in assigned_names(routine.body):
            return routine
        calls = [node for node in walk(program) if isinstance(node, t.Call) and node.name == routine.name]
        performed = [node.call for node in walk(program) if isinstance(node, t.Perform)]
        has_a_return = any(isinstance(node, t.Leave) and node.keyword == "Return" for node in walk(*routine.body))
        if has_a_return or all(call in performed for call in calls):
            return routine
        at = routine.end._replace(excerpt=Excerpt(f"Return {routine.name}"))
        return replace(routine, body=(*routine.body, t.Leave(at, "Return", t.Name(routine.name))))

    return program.with_routines(returning)


def _settled_routine(routine: t.Routine, main: str) -> t.Routine:
    name, result = routine.name, routine.result
    if routine.owner and name.lower() == "new":
        name = routine.owner
    elif not routine.owner and name == main:
        name = "main"
    if result in (UNSEEN, None):
        leaves = [node for node in walk(*routine.body) if isinstance(node, t.Leave)]
        worded = any(isinstance(node, t.EnglishStep) and RETURNS.match(node.text) for node in walk(*routine.body))
        result = ANY if worded or any(leave.keyword == "Return" and leave.value for leave in leaves) else None
    return routine if (name, result) == (routine.name, routine.result) else replace(routine, name=name, result=result)


def _with_types(program: t.Program, change: Callable[[Type], Type]) -> t.Program:
    def retyped(node: Any) -> Any:
        if isinstance(node, t.Variable) and (kind := change(node.type)) != node.type:
            return replace(node, type=kind)
        if isinstance(node, t.Routine) and node.result and (kind := change(node.result)) != node.result:
            return replace(node, result=ANY if kind == UNSEEN else kind)
        return node

    return rewrite(program, retyped)


def with_our_types(program: t.Program) -> t.Program:
    own = {owner.name.lower() for owner in program.classes}

    def ours(kind: Type, is_inside: bool = False) -> Type:
        name = kind.name if kind.name.lower() in own else s.TYPE_WORDS.get(kind.name.lower(), kind.name)
        if name == "Inferred":
            return REAL if is_inside else UNSEEN
        return Type(name, tuple(ours(part, is_inside=True) for part in kind.parts))

    return _with_types(program, ours)


def _spellings(names: Iterable[str]) -> Callable[[str], str]:
    first = {name.lower(): name for name in reversed(list(names))}
    return lambda name: first.get(name.lower(), name)


def with_one_spelling(program: t.Program) -> t.Program:
    """For a notation in which capitals don't tell names apart."""
    nodes = list(walk(program))
    named = t.Name | t.Variable | t.Field | t.Call | t.MethodCall | t.New | t.Routine | t.Class
    typed = {node.name for node in nodes if isinstance(node, named)}
    for node in nodes:
        if isinstance(node, t.Class):
            typed.add(node.parent)
        elif isinstance(node, (t.Variable, t.Routine)):
            kind = node.type if isinstance(node, t.Variable) else node.result or ANY
            typed.update(layer.name for layer in layers(kind))
    if len(typed) == len({name.lower() for name in typed}):
        return program
    declared = [node.name for node in nodes if isinstance(node, t.Variable)]
    variable = _spellings([*declared, *(node.name for node in nodes if isinstance(node, t.Name))])
    routine = _spellings(own.name for own in program.routines)
    owner = _spellings(own.name for own in program.classes)

    def respelt(node: Any) -> Any:
        if isinstance(node, (t.Name, t.Variable, t.Field)):
            return replace(node, name=variable(node.name))
        if isinstance(node, (t.Call, t.MethodCall)):
            return replace(node, name=routine(node.name))
        if isinstance(node, t.Class):
            return replace(node, parent=owner(node.parent))
        return replace(node, name=owner(node.name)) if isinstance(node, t.New) else node

    def retyped(kind: Type) -> Type:
        return Type(owner(kind.name), tuple(map(retyped, kind.parts)))

    return _with_types(rewrite(program, respelt), retyped)


@cache
def _parsed(text: str) -> t.Expr:
    return expressions.value(Cursor(scan_label(text), Place("", 0), Surroundings()))


def from_one(position: t.Expr) -> t.Expr:
    """The subscript for a position that is counted from 1. Less than 1 is an error, not a count from the end."""
    is_plain = isinstance(position, t.Literal) and type(position.value) is int and position.value > 0
    return offset(position, -1) if is_plain else t.Call("fromOne", (position,))


@cache
def _patterns(notation: str) -> dict[tuple[str, int], str]:
    """Its functions, by name and number of arguments."""
    calls = NOTATIONS[notation].functions
    return {(call.partition("(")[0], call.count(",") + ("()" not in call)): call for call in calls}


class Library:
    """Turns calls of a notation's own functions, and its own operators, into the textbook's."""

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.field_names: set[str] = set()
        self.has_named_files = self.has_bare_eof = False
        self.patterns = _patterns(notation.key)

    def applied_to(self, program: t.Program) -> t.Program:
        self.field_names = {node.name for node in walk(*program.classes) if isinstance(node, t.Variable)}
        resolver = Resolver(program)
        self.has_named_files = any(node == NAMED_FILES for node in resolver.nodes if type(node) is t.Name)
        eofs = [
            node for node in resolver.nodes if isinstance(node, (t.Name, t.Variable)) and node.name.lower() == "eof"
        ]
        self.has_bare_eof = bool(eofs) and not any(
            isinstance(node, t.Variable) or node.name in assigned_names(scope.body)
            for scope in resolver.scopes
            for node in set(eofs)
        )
        self.has_named_files &= not any(scope.is_declared(NAMED_FILES.name) for scope in resolver.scopes)
        program = resolver.rewritten(self.changed)
        if not self.has_named_files:
            return program
        files = t.Variable(NAMED_FILES.name, Type("Dictionary"), t.Items("Dictionary"))
        at = next(node.at for node in walk(program) if isinstance(node, t.Statement))
        return replace(program, top=(t.Declare(at.unwritten(), (files,)), *program.top))

    def changed(self, scope: Scope, node: Any) -> Any:
        match node:
            case t.Call(name, arguments) if name in scope.classes.by_name and not scope.callees(node):
                return t.New(name, arguments)
            case t.New() | t.Perform(_, t.MethodCall()) | t.MethodCall() if same := _on_a_collection(scope, node):
                return same
            case t.Name(name) if self.has_bare_eof and name.lower() == "eof":
                return t.EnglishTest(name)  # it doesn't say which file, or whether the end is reached or passed
            case t.Unary(_, t.EnglishTest()) | t.Binary(_, t.EnglishTest()) | t.Binary(_, _, t.EnglishTest()):
                return t.EnglishTest(expression(node))
            case t.Call() if not scope.callees(node):
                return self.call(node)
            case t.Binary(operator, left, right) if operator in self.notation.operators:
                return t.Call(self.notation.operators[operator], (left, right))
            case t.MethodCall(t.Name(base), name, arguments) if _is_a_library(base, name, scope):
                return self.call(t.Call("input" if name == "ReadLine" else name, arguments))
            case t.Field(base, name) if name not in self.field_names:
                return self.meaning_of(f".{name}", (base,)) or node
            case t.MethodCall(base, name, arguments) if not scope.callees(node):
                return self.meaning_of(f".{name}", (base, *arguments)) or node
            case t.Set():
                return _as_input(node)
            case t.EnglishStep(at, text) if (name := _called_by_name(text)) in scope.resolver.functions:
                return node if scope.resolver.functions[name].parameters else t.Perform(at, t.Call(name))
        return node

    def call(self, node: t.Call) -> t.Expr:
        name, arguments = node.name.lower(), node.arguments
        if name in s.ENTRY_FUNCTIONS and len(arguments) <= 1:
            return t.Call("numberOrText", (t.Call("nextEntry", arguments),))
        if name == "eof" and self.has_named_files and len(arguments) == 1:
            return t.Call("eof", (t.Index(NAMED_FILES, arguments[0]),))
        match name, arguments:
            case "format", (value, t.Literal(str(pattern))) if places := BASIC_PATTERN.fullmatch(pattern):
                return t.Call("toFixed", (value, t.Literal(len(places[1]))))
        if name in s.EXTREMES and arguments:
            return t.Call(s.EXTREMES[name], arguments)
        return self.meaning_of(name, arguments) or node

    def meaning_of(self, name: str, arguments: tuple[t.Expr, ...]) -> t.Expr | None:
        pattern = self.patterns.get((name.lower(), len(arguments)))
        if pattern is None:
            return None
        given = dict(zip("abc", arguments, strict=False))
        meaning = _parsed(self.notation.functions[pattern])
        return rewrite(meaning, lambda part: given.get(part.name, part) if isinstance(part, t.Name) else part)


def _is_a_library(base: str, method: str, scope: Scope) -> bool:
    return (base in ("math", "Math") or (base, method) == ("Console", "ReadLine")) and not scope.is_declared(base)


def _on_a_collection(scope: Scope, node: t.Node) -> t.Node | None:
    """The IB's stacks, queues and collections are lists. What `getNext` has yet to give is kept in another."""
    if isinstance(node, t.New):
        is_a_list = node.name.lower() in s.KINDS_OF_LIST and node.name not in scope.classes.by_name
        return t.Items("List") if is_a_list and not node.arguments else None
    match node.call if isinstance(node, t.Perform) else node:
        case t.MethodCall(t.Name() as items, "resetNext" | "hasNext" | "getNext" as name, ()) as call:
            rest = t.Name(f"{items.name}_still_to_come")
            if scope.callees(call) or t.MethodCall(items, "resetNext") not in scope.resolver.nodes:
                return None
            if name == "resetNext":
                return t.Set(node.at, rest, t.Call("copyOf", (items,))) if isinstance(node, t.Perform) else None
            is_empty = t.Call("isEmpty", (rest,))
            return t.Unary("NOT", is_empty) if name == "hasNext" else t.Call("takeOut", (rest, t.Literal(0)))
    return None


def _called_by_name(text: str) -> str:
    first, _, second = text.partition(" ")
    return second if first.lower() in ("do", "perform", "run") else text


def _as_input(node: t.Set) -> t.Statement | list[t.Statement]:
    """`age = int(input("Age?"))` as the steps that the textbook has for it."""
    value, conversion = node.value, ""
    if isinstance(value, t.Call) and value.name in CONVERSIONS and len(value.arguments) == 1:
        conversion, value = value.name, value.arguments[0]
    match value:
        case t.Call("numberOrText", [t.Call("nextEntry", prompt)]) if not isinstance(node.target, t.Items):
            asking: list[t.Statement] = [t.Display(node.at, prompt)] if prompt else []
            converting = [t.Set(node.at, node.target, t.Call(conversion, (node.target,)))] if conversion else []
            return [*asking, t.Input(node.at, node.target), *converting]
    return node

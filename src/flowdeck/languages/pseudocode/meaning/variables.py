"""Declares the variables that a program uses without declaring, and works out the types that it leaves out."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.errors import Excerpt, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import ANY, UNSEEN, Type, layers
from flowdeck.algorithm.values import ERROR_KINDS
from flowdeck.algorithm.walk import (
    assigned_names,
    called_names,
    rewrite,
    targets_of,
    walk,
)
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.meaning.entries import Entries
from flowdeck.languages.pseudocode.notation import AQA, OCR, Notation
from flowdeck.languages.pseudocode.scanner import scan_label
from flowdeck.semantics.resolver import Resolver, Scope, Symbol
from flowdeck.semantics.slips import MOST_COMPARED, is_a_slip

PLAIN_TYPES = (ty.INTEGER, ty.REAL, ty.STRING, ty.BOOLEAN)
NOT_VARIABLES = {"this", "super", *ERROR_KINDS}
NUMBER_WORDS = {"zero": t.Literal(0), "one": t.Literal(1)} | dict.fromkeys(("π", "pi", "Pi", "PI"), t.Call("pi"))
MOST_ROUNDS = 8


class Store(NamedTuple):
    name: str
    value: t.Expr | None  # nothing, if it could be of any type
    at: Place
    is_counter: bool = False

    @property
    def is_global(self) -> bool:
        return self.at.excerpt is not None and self.at.excerpt.words.lower().startswith("global ")

    @property
    def reads_itself(self) -> bool:
        return self.value is not None and t.Name(self.name) in walk(self.value)


def stores(scope: Scope) -> Iterator[Store]:
    """Each place where the scope gives a whole variable a value."""
    at = Place("", 0)
    for node in walk(*scope.body):
        at = node.at if isinstance(node, t.Statement) else at
        match node:
            case t.Set(_, t.Name(name), value):
                yield Store(name, value, at)
            case t.For(_, t.Name(name), first, _, step):
                yield Store(name, t.Binary("+", first, step), at, is_counter=True)
            case t.Declare(_, variables):
                yield from (Store(own.name, own.value, at) for own in variables if own.value is not None)
            case t.Set() | t.Input() | t.ForEach() | t.Catch() | t.Read() | t.Call() | t.MethodCall() | t.New():
                for target in targets_of(node) + scope.passed_by_reference(node):
                    if isinstance(target, t.Name):
                        yield Store(target.name, None, at, isinstance(node, t.ForEach))


def _mentions(scope: Scope) -> list[str]:
    """Every use of a variable's name, in order, whether to read it or to store in it."""
    return [node.name for node in walk(*scope.body) if isinstance(node, t.Name) and node.name not in NOT_VARIABLES]


def with_own_variables(program: t.Program, notation: Notation, findings: Findings) -> t.Program:
    """Settles whose a variable is, where a routine and the statements outside it both set one that neither declares.

    It goes by the order of the lines, which a chart doesn't keep, so the chart shows the declaration that it adds.
    """
    resolver = Resolver(program)
    outside = {store.name for store in stores(resolver.top)} - resolver.globals.keys()
    marked = {store.name for store in stores(resolver.top) if store.is_global}
    outside -= marked

    def is_own(first: Store, scope: Scope) -> bool:
        """A routine that reads it before setting it must mean the one outside."""
        if first.is_counter:
            return True
        if first.is_global or first.reads_itself or _is_read_before(first, scope):
            return False
        is_seen_outside = _is_read_after(scope.name, first.name, program.top)
        return bool(marked) or _seems_own(first, scope, is_seen_outside, notation, findings)

    def body_of(scope: Scope) -> t.Block:
        firsts = {store.name: store for store in reversed(list(stores(scope)))}
        shared = [store for name, store in firsts.items() if name in outside and not scope.is_declared(name)]
        own = [store.name for store in reversed(shared) if scope.routine and is_own(store, scope)]
        if not scope.routine or not own:
            return scope.body
        at = scope.routine.at._replace(excerpt=Excerpt(f"Declare {', '.join(own)}"))
        return (t.Declare(at, tuple(t.Variable(name, UNSEEN) for name in own)), *scope.body)

    return resolver.with_bodies(body_of)


def _seems_own(first: Store, scope: Scope, is_seen_outside: bool, notation: Notation, findings: Findings) -> bool:
    """A routine that never reads it must mean the one outside, though by OCR's rule that takes `global`."""
    is_read = _mentions(scope).count(first.name) > sum(store.name == first.name for store in stores(scope))
    if is_read and notation is AQA:  # whose rule it is
        return True
    if is_seen_outside and (is_read or notation is OCR):
        message = f"`{first.name}` could be `{scope.name}`'s own variable, or the one that is set outside it"
        hint = f"For its own, give it another name. To share it, add `Declare {first.name}` at the top."
        findings.ambiguous(message, first.at, hint)
        return True
    taken = f"`{scope.name}`'s own; give it another name to make that plain" if is_read else "the same variable"
    findings.warn(f"`{first.name}` is also set outside `{scope.name}`, and is taken here to be {taken}", first.at)
    return is_read


def _is_read_after(routine: str, name: str, top: t.Block) -> bool:
    """Whether the statements outside could see what a call of the routine had left in the variable."""
    variable, has_called = t.Name(name), False
    for statement in top:
        calls = routine in called_names(statement)
        if isinstance(statement, (t.Set, t.Input)) and statement.target == variable:
            if has_called and variable in walk(getattr(statement, "value", t.THIS)):
                return True
            has_called = False
        elif (has_called or (calls and isinstance(statement, (t.Loop, t.If)))) and variable in walk(statement):
            return name not in assigned_names([statement])
        else:
            has_called |= calls
    return False


def _is_read_before(first: Store, scope: Scope) -> bool:
    line = 0
    for node in walk(*scope.body):
        line = node.at.line if isinstance(node, t.Statement) else line
        if node == t.Name(first.name):
            return line < first.at.line
    return False


def with_output_parameters(program: t.Program) -> t.Program:
    """A routine that is handed a variable with no value, and stores in it, is there to give it one."""
    if all(own.name not in assigned_names(routine.body) for routine in program.functions for own in routine.parameters):
        return program
    scopes = Resolver(program).scopes
    has_none: dict[tuple[str, str], bool] = {}
    for scope in scopes:
        for routine, parameter, given in (own for node in walk(*scope.body) for own in scope.passed(node)):
            name = given.name if type(given) is t.Name and not scope.is_declared(given.name) else ""
            is_new = bool(name) and all(name not in assigned_names(own.body) for own in (scope, scopes[0]))
            key = routine.full_name, parameter.name
            has_none[key] = has_none.get(key, True) and is_new

    def changed(routine: t.Routine) -> t.Routine:
        outputs = {name for name in assigned_names(routine.body) if has_none.get((routine.full_name, name))}
        parameters = (replace(own, by_reference=True) if own.name in outputs else own for own in routine.parameters)
        return replace(routine, parameters=tuple(parameters)) if outputs else routine

    return program.with_routines(changed)


def _with_tables(program: t.Program) -> t.Program:
    """An undeclared array that is only ever used an element at a time needs no size: it can be a dictionary."""
    resolver = Resolver(program)
    targets = [node for node in walk(*program.top) if isinstance(node, (t.Set, t.Input))]
    filled_in = [node.target.base for node in targets if isinstance(node.target, t.Index)]
    names = [base.name for base in filled_in if isinstance(base, t.Name) and not resolver.top.is_declared(base.name)]
    if not names:
        return program
    uses = Counter(node for node in walk(program) if isinstance(node, t.Name))
    uses.subtract(node.base for node in walk(program) if isinstance(node, t.Index) and isinstance(node.base, t.Name))
    kind, at = Type("Dictionary", (UNSEEN, UNSEEN)), program.top[0].at.unwritten()
    tables = [t.Variable(name, kind, t.Items("Dictionary")) for name in dict.fromkeys(names) if not uses[t.Name(name)]]
    return replace(program, top=(*(t.Declare(at, (table,)) for table in tables), *program.top)) if tables else program


class _Uses(NamedTuple):
    stored: dict[str, list[Store]]
    spellings: dict[str, list[str]]  # of the stored names, by their small letters
    counts: Counter[str]  # of all mentions
    declared: list[str]


class Declarer:
    def __init__(self, program: t.Program, findings: Findings) -> None:
        self.program = program
        self.findings = findings
        english = [node for node in walk(program) if isinstance(node, (t.EnglishStep, t.EnglishTest))]
        self.english_words = set(re.findall(r"\w+", " ".join(node.text for node in english).lower()))
        self.has_english = bool(english) and not findings.problems

    def declared(self) -> t.Program:
        names = {node.name for node in walk(self.program) if type(node) is t.Name}
        has_number_words = not names.isdisjoint(NUMBER_WORDS)
        program = Resolver(self.program).rewritten(self.as_number) if has_number_words else self.program
        program = Resolver(program).rewritten(self.as_english) if self.has_english else program
        has_twins = len({name.lower() for name in names}) < len(names)
        program = _with_tables(Resolver(program).with_bodies(self.with_one_spelling) if has_twins else program)
        # What is set outside every routine is global, so those variables come first.
        program = Resolver(program).with_bodies(
            lambda scope: scope.body if scope.routine else self.with_declarations(scope)
        )
        return Resolver(program).with_bodies(
            lambda scope: self.with_declarations(scope) if scope.routine else scope.body
        )

    def with_one_spelling(self, scope: Scope) -> t.Block:
        """`Found` and `found` are one variable if both are set and neither is declared, unless a step has both.

        So are they if only one is ever given a value, or only one is ever read.
        """
        nodes = walk(*scope.body)
        names = {node.name for node in nodes if type(node) is t.Name}
        usual = {name: name[0].lower() + name[1:] for name in names if name[0].isupper() and not name.isupper()}
        usual = {name: twin for name, twin in usual.items() if twin in names}
        stored = {store.name: store.at for store in stores(scope) if not scope.is_declared(store.name)} if usual else {}
        times_stored = Counter(store.name for store in stores(scope))
        steps = [{*walk(node)} for node in nodes if type(node) in (t.Set, t.Display, t.Binary)]
        same: dict[t.Node, t.Node] = {}
        for name, twin in sorted(usual.items()):
            is_unread = any(nodes.count(t.Name(own)) == times_stored[own] for own in (name, twin))
            are_apart = not is_unread and any({t.Name(name), t.Name(twin)} <= step for step in steps)
            if {name, twin} <= stored.keys() and not are_apart:
                self.findings.warn(f"`{name}` is taken to be the same variable as `{twin}`", stored[name])
                same[t.Name(name)] = t.Name(twin)
        undeclared = sorted(name for name in names if not scope.is_declared(name) and len(name) > 1)
        for name in (name for name in undeclared if name not in self.given and t.Name(name) not in same.values()):
            twins = [t.Name(own) for own in undeclared if own.lower() == name.lower() and own in self.given]
            if len(twins) == 1 and not any({t.Name(name), *twins} <= step for step in steps):
                at = [step.at for step in scope.statements if t.Name(name) in walk(step)][-1]
                self.findings.warn(f"`{name}` is taken to be the same variable as `{twins[0].name}`", at)
                same[t.Name(name)] = same.get(twins[0], twins[0])

        def respelt(node: Any) -> Any:
            return same.get(node, node) if type(node) is t.Name else node

        return tuple(rewrite(step, respelt) for step in scope.body) if same else scope.body

    def as_number(self, scope: Scope, node: Any) -> Any:
        """As in `Set total to zero`, where no variable has that name."""
        is_a_number = isinstance(node, t.Name) and node.name in NUMBER_WORDS and not scope.is_declared(node.name)
        return NUMBER_WORDS[node.name] if is_a_number and node.name not in self.given else node

    def as_english(self, scope: Scope, node: Any) -> Any:
        """Among English, `Display goodbye` and `Add card to hand` are English too if nothing sets those names."""
        if isinstance(node, t.Foreign) and node.text.isidentifier():  # Markdown's way to show a name
            return t.Name(node.text)
        words = node.at.excerpt.words if isinstance(node, (t.Display, t.Set)) and node.at.excerpt else ""
        if not words or not all(token.key.isidentifier() for token in scan_label(words)):
            return node
        names = [part.name for part in walk(node) if isinstance(part, t.Name) and not scope.is_declared(part.name)]
        is_english = any(name not in self.given and name.lower() not in self.english_words for name in names)
        return t.EnglishStep(node.at, words, isinstance(node, t.Display)) if is_english else node

    @cached_property
    def given(self) -> set[str]:
        """The names that some step gives a first value."""
        names: set[str] = set()
        for scope in Resolver(self.program).scopes:
            names.update(store.name for store in stores(scope) if not store.reads_itself)
        return names

    def with_declarations(self, scope: Scope) -> t.Block:
        mentions = _mentions(scope)
        unknown = [name for name in dict.fromkeys(mentions) if not scope.is_declared(name)]
        if not unknown:
            return scope.body
        stored: dict[str, list[Store]] = {}
        for store in stores(scope):
            stored.setdefault(store.name, []).append(store)
        spellings: dict[str, list[str]] = {}
        for name in stored:
            spellings.setdefault(name.lower(), []).append(name)
        uses = _Uses(stored, spellings, Counter(mentions), scope.visible_names()[:MOST_COMPARED])
        wanted = [name for name in unknown if self.is_meant(name, uses)]
        at = (scope.routine.at if scope.routine else scope.body[0].at).unwritten()
        return (*(t.Declare(at, (t.Variable(name, UNSEEN),)) for name in wanted), *scope.body) if wanted else scope.body

    def is_meant(self, name: str, uses: _Uses) -> bool:
        """Any other name is left undeclared, which the checks before a run then report."""
        stored = uses.stored
        if name not in stored:
            is_allowed = self.has_english or name.lower() in self.english_words
            return is_allowed and not any(
                is_a_slip(name, known) for known in (*uses.declared, *islice(stored, MOST_COMPARED))
            )
        twins = [known for known in uses.spellings[name.lower()] if known < name]
        like = next((known for known in (*uses.declared, *twins) if is_a_slip(name, known)), None)
        if like and like not in twins and uses.counts[name] <= len(stored[name]):
            return False
        if like:
            self.findings.warn(f"`{name}` is taken to be a different variable from `{like}`", stored[name][0].at)
        return True


def with_types(program: t.Program) -> t.Program:
    """A variable is given a type only if everything stored in it evidently has that type."""
    if not any(isinstance(node, t.Variable) and UNSEEN in layers(node.type) for node in walk(program)):
        return program
    program = Entries(program).with_numbers_read()
    resolver = Resolver(program)
    types = _inferred(resolver)

    def typed(scope: Scope, node: Any) -> Any:
        if not isinstance(node, t.Declare) or all(variable.type != UNSEEN for variable in node.variables):
            return node
        found = [replace(own, type=types.get(scope.symbol(own.name), own.type)) for own in node.variables]
        return [replace(node, variables=(variable,)) for variable in found]

    def defaulted(node: Any) -> Any:
        return replace(node, type=_or_any(node.type)) if isinstance(node, t.Variable) else node

    return rewrite(resolver.rewritten(typed), defaulted)


def _or_any(kind: Type) -> Type:
    return ANY if kind == UNSEEN else Type(kind.name, tuple(map(_or_any, kind.parts)))


def _inferred(resolver: Resolver) -> dict[Symbol, Type]:
    untyped = [(scope, own) for scope in resolver.scopes for own in scope.variables.values() if own.type == UNSEEN]
    types = {scope.symbol(own.name): ANY if own.name in scope.parameters else UNSEEN for scope, own in untyped}
    flows = [(scope, scope.symbol(store.name), store.value) for scope in resolver.scopes for store in stores(scope)]
    for _ in range(MOST_ROUNDS):
        for scope, own in untyped:
            scope.variables[own.name] = replace(own, type=types[scope.symbol(own.name)])
        before = dict(types)
        for scope, symbol, value in flows:
            if symbol in types:
                types[symbol] = ty.join(types[symbol], _declarable(scope.type_of(value) if value else ANY))
        if types == before:
            return {symbol: _declarable(kind) for symbol, kind in types.items()}
    return dict.fromkeys(types, ANY)


def _declarable(kind: Type) -> Type:
    if kind.name == "List":
        return ty.list_of(ANY)  # its elements may yet be set to anything
    return kind if kind in (*PLAIN_TYPES, UNSEEN) else ANY

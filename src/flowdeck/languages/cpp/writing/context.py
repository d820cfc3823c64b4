"""All that is known about the program being written, and what it has been found to need."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Protocol

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.types import BOOLEAN, FILE, INTEGER, NUMBER, REAL, STRING, Type
from flowdeck.algorithm.walk import reachable, walk
from flowdeck.languages.comments import CommentPlacer
from flowdeck.languages.cpp.writing.code import Code, Unwritable, comment, listed
from flowdeck.languages.cpp.writing.helpers import HELPERS, MENTION, NON_ENGLISH_WARNING, OPERATOR, THROW, Helper
from flowdeck.languages.cpp.writing.inference import TypedProgram, TypedScope
from flowdeck.languages.cpp.writing.names import Names
from flowdeck.languages.cpp.writing.placing import Placing
from flowdeck.languages.cpp.writing.ranges import Ranges
from flowdeck.languages.cpp.writing.sharing import Sharing
from flowdeck.languages.cpp.writing.top_level import TopLevel
from flowdeck.semantics.effects import EffectAnalysis, Effects
from flowdeck.semantics.resolver import Storage

PLAIN_TYPES = {REAL: "double", STRING: "std::string", BOOLEAN: "bool", FILE: "std::fstream"}
TEMPLATES = {"List": "std::vector", "Tuple": "std::tuple"}


class NeedsNumbers(Exception):
    """The program shows whether some number is an Integer or a Real, so a `double` won't do for it."""


class Context:
    def __init__(
        self, typed: TypedProgram, comments: Mapping[int, str] | None, ends: Mapping[Place, Place], has_numbers: bool
    ) -> None:
        self.typed, self.has_numbers = typed, has_numbers
        self.comments, self.is_translation = CommentPlacer(typed, comments or {}, ends, comment), comments is None
        self.classes = typed.classes
        self.names = Names(typed)
        self.effects = EffectAnalysis(typed)
        self.ranges = Ranges(typed)
        self.integer = "long long" if self.ranges.is_wide else "int"
        self.problems: list[FlowdeckError] = []
        self.needs: dict[str, set[Type]] = {}  # for keys of HELPERS, the types that each is used with
        self.made_blank: set[str] = set()  # the classes whose objects must exist before they are constructed
        self.counts_letters = False  # whether some step would go wrong for a character that takes several bytes
        self.needs_operators = False  # of a Number, which is otherwise worked on by functions
        self.top_level = TopLevel(typed)
        self.placing = {
            scope: Placing(scope, () if scope.routine else self.top_level.globals, self.is_translation)
            for scope in typed.scopes
        }
        self.sharing = Sharing(typed, self.placing)

    def effects_of(self, scope: TypedScope, node: t.Expr) -> Effects:
        """A call that may end in Stop or Raise counts as observable."""
        effects = self.effects.of(scope, [node])
        steps = (step for name in effects.calls for step in self.typed.by_name[name].statements)
        effects.is_observable |= any(isinstance(step, t.Leave) and step.keyword != "Return" for step in steps)
        return effects

    def helper(self, key: str, kind: Type = ty.ANY) -> str:
        """Its name in this program, which is then given it. `kind` is the type of its first argument."""
        self.needs.setdefault(key, set()).add(kind)
        return self.names.helper(HELPERS[key].name)

    def helpers(self) -> list[Helper]:
        """Each as plain as this program allows."""

        def source_of(key: str) -> str:
            source = HELPERS[key].source if self.typed.tries else THROW.sub("stop", HELPERS[key].source)
            source = source if self.needs_operators else OPERATOR.sub("", source)
            return source if self.counts_letters else NON_ENGLISH_WARNING.sub("", source)

        def mentioned(key: str) -> set[str]:
            return {found[0] for found in MENTION.finditer(source_of(key))} & HELPERS.keys() - {key}

        keys = reachable(self.needs, mentioned)
        for key in keys:
            for other in mentioned(key):
                for kind in list(self.needs.get(key, [ty.ANY])):
                    self.helper(other, kind)
        fitted = (
            self._fitted(key, source_of(key), kind)
            for key in HELPERS
            if key in keys
            for kind in ([ty.ANY] if ty.ANY in self.needs[key] else sorted(self.needs[key], key=str))
        )
        return list(dict.fromkeys(fitted))

    def _fitted(self, key: str, source: str, kind: Type) -> Helper:
        """A template becomes an ordinary function for each type, which a beginner can read and a run can follow."""
        words = {"Integer": self.integer}
        source = MENTION.sub(lambda found: self.names.helper(found[0]), source)
        is_plain = "template <" in source and kind != ty.ANY
        if is_plain:
            source = re.sub(r"template <.*\n", "", source)
            words |= {"Items": self.type_name(kind), "T": self.type_name(kind.parts[0] if kind.parts else kind)}
        source = re.sub(r'//.*|"[^"\n]*"|\w+', lambda found: words.get(found[0], found[0]), source)
        return Helper(self.names.helper(HELPERS[key].name), source, is_plain and ty.is_object(ty.innermost(kind)))

    def type_name(self, kind: Type) -> str:
        if kind == NUMBER:
            return self.helper("Number") if self.has_numbers else "double"
        if kind.name in TEMPLATES and kind.parts:
            self.needs_operators |= NUMBER in kind.parts
            return f"{TEMPLATES[kind.name]}<{listed(map(self.type_name, kind.parts))}>"
        if kind.name in self.classes.by_name:
            return self.names.kind(kind.name)
        if kind == ty.UNSEEN:  # of what is never given a value
            return self.integer
        if kind != INTEGER and kind not in PLAIN_TYPES:
            raise Unwritable(
                f"there is no form for a {kind.name}" if kind.name in ty.COLLECTIONS else "a value here has no one type"
            )
        return PLAIN_TYPES.get(kind, self.integer)

    def variable_type(self, scope: TypedScope, place: t.Name | t.Field) -> str:
        kind = scope.type_of(place)
        if {ty.ANY, ty.NOTHING} & self.sharing.inside(kind):
            what = "the result" if place.name == "return" else f"`{place.name}`"
            raise Unwritable(
                f"{what} holds Nothing, or values of more than one type", "In C++ each variable has one type."
            )
        return self.type_name(kind)

    def note_blank(self, kind: Type) -> None:
        """C++ constructs an object where a run would leave a gap, so that must go unnoticed."""
        constructor = self.classes.constructor(kind.name)
        if constructor and constructor.accepts(0):
            effects = self.effects.of_call(constructor)
            if effects.is_observable or any(own.storage is Storage.GLOBAL for own in effects.stored | effects.mutated):
                hint = "Give the variable its object where it is declared."
                raise Unwritable(f"it would run the constructor of `{kind.name}` once too often", hint)
        self.made_blank.update(own.name for own in self.classes.lineage(kind.name))

    @cached_property
    def has_only_arrays(self) -> bool:
        """Whether every list was declared with a size."""
        sized = [own for own in self.typed.nodes if isinstance(own, t.Variable) and own.sizes]
        declared = set(map(id, walk(*sized)))
        return not any(
            (isinstance(node, t.Items) or scope.operation(node))
            and id(node) not in declared
            and isinstance(node, t.Expr)
            and scope.type_of(node).name == "List"
            for scope in self.typed.scopes
            for node in walk(*scope.body, *scope.parameters.values(), *scope.fields.values())
        )

    def is_gone_through(self, node: t.Expr) -> bool:
        """Whether all that is done with it is to take its items, one by one."""
        return any(
            own.items is node
            if isinstance(own, t.ForEach)
            else any(part is node for part in self.typed.top.arguments_of(own, "toList", "sum", "lastToFirst"))
            for own in self.typed.nodes
        )

    def may_be_caught(self, node: t.Node) -> bool:
        return id(node) in self._guarded

    @cached_property
    def _guarded(self) -> set[int]:
        """The nodes that may be reached inside a Try."""
        nodes = []
        for scope in self.typed.scopes:
            for step in (own for own in scope.statements if isinstance(own, t.Try)):
                called = self.effects.of(scope, step.body).calls
                nodes += walk(*step.body, *(line for name in called for line in self.typed.by_name[name].body))
        return set(map(id, nodes))

    def count_letters(self) -> None:
        """Notes a step that goes by a text's characters. A C++ string has bytes, of which é takes two."""
        self.counts_letters = True
        if self._foreign_text:
            raise Unwritable(f"a C++ string would miscount the characters of `{self._foreign_text[:30]}`")

    @cached_property
    def _foreign_text(self) -> str:
        displays = (node for node in self.typed.nodes if isinstance(node, t.Display))
        only_shown = {id(item) for node in displays for item in node.items}
        texts = (
            node.value
            for node in walk(self.typed.program)
            if isinstance(node, t.Literal) and id(node) not in only_shown
        )
        return next((text for text in texts if isinstance(text, str) and not text.isascii()), "")


class Writer(Protocol):
    """What the spelling of arithmetic, texts and operations needs of the ExpressionWriter that calls on it."""

    context: Context
    scope: TypedScope

    def type_of(self, node: t.Expr) -> Type: ...
    def value(self, node: t.Expr) -> Code: ...
    def string(self, node: t.Expr) -> Code: ...
    def real(self, node: t.Expr) -> Code: ...
    def whole(self, node: t.Expr) -> Code: ...
    def test(self, node: t.Expr) -> Code: ...
    def typed(self, node: t.Expr, kind: Type) -> Code: ...
    def hold(self, node: t.Expr, form: str = ...) -> None: ...
    def is_held(self, node: t.Expr) -> bool: ...
    def put_in_order(self, operands: Sequence[t.Expr], *, are_shown: bool = False) -> None: ...

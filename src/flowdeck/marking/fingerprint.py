"""What is left of a program without its names, comments, layout and letter case."""

import re
from dataclasses import dataclass
from hashlib import sha256

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import called_names, statements_in, walk

NAMES = (t.Name, t.Variable, t.Field, t.Named, t.Routine, t.Class)  # their `name` is the author's choice
WITH_NAMES = {"name", "owner", "parent", "text"}  # the fields of a node that may hold them
IGNORED = {"notes", "stem", "called", "is_authors", "is_implied", "reason", "uses", "type", "result"}
WORD_OR_SIGN = re.compile(r"\w+|[^\w\s]")
NO_STEPS = (t.Comment, t.Declare, t.Pass, t.Routine, t.Class, t.Arm)


@dataclass
class Fingerprint:
    whole: str
    shape: str  # with the texts that it displays left out too
    steps: int


def fingerprint_of(program: t.Program) -> Fingerprint:
    parts = [*program.top, *program.classes, *_in_order_of_use(program)]
    speller = _Speller(program)
    speller.spell(tuple(parts))
    shape = [token for token in speller.tokens if not token.startswith('"')]
    steps = sum(not isinstance(statement, NO_STEPS) for statement in statements_in(parts))
    return Fingerprint(_digest(speller.tokens), _digest(shape), steps)


def _digest(tokens: list[str]) -> str:
    return sha256(ascii(tokens).encode()).hexdigest()[:16]


def _in_order_of_use(program: t.Program) -> list[t.Routine]:
    """Where a function stands in the file is layout."""
    waiting = {function.name: function for function in program.functions}
    ordered = [waiting.pop(name) for name in [*called_names(*program.top), "main"] if name in waiting]
    for function in ordered:  # which grows
        ordered += [waiting.pop(name) for name in called_names(function) if name in waiting]
    return [*ordered, *waiting.values()]


class _Speller:
    """Spells a tree out, with each of the author's names as a number, in order of first use."""

    def __init__(self, program: t.Program) -> None:
        self.names = {node.name.casefold() for node in walk(program) if isinstance(node, NAMES)}
        self.routines = {routine.name for routine in program.routines}
        self.scope, self.locals = "", set[str]()
        self.numbers: dict[tuple[str, str], int] = {}
        self.tokens: list[str] = []

    def spell(self, value: object) -> None:
        if isinstance(value, t.Node):
            self._spell_node(value)
        elif type(value) is tuple:
            self.tokens.append("(")
            for part in value:
                self.spell(part)
            self.tokens.append(")")
        elif value is not None and not isinstance(value, Place):
            self.tokens.append(repr(value))

    def _spell_node(self, node: t.Node) -> None:
        if isinstance(node, t.Literal) and isinstance(node.value, str):
            self.tokens.append('"' + "".join(node.value.casefold().split()))
        elif isinstance(node, t.Declare):  # a bare declaration can stand anywhere
            self.spell(tuple(own for own in node.variables if own.value) or None)
        elif not isinstance(node, (t.Comment, t.Pass)):
            self._spell_fields(node)

    def _spell_fields(self, node: t.Node) -> None:
        if isinstance(node, t.Routine):
            variables = [own for own in walk(node) if isinstance(own, t.Variable)]
            self.scope, self.locals = node.full_name, {own.name.casefold() for own in variables}
        is_built_in = isinstance(node, (t.Call, t.MethodCall)) and node.name not in self.routines
        self.tokens.append(type(node).__name__)
        for field, part in vars(node).items():
            if field in WITH_NAMES and not is_built_in:
                self.tokens += map(self._numbered, WORD_OR_SIGN.findall(part.casefold()))
            elif field not in IGNORED:
                self.spell(part)

    def _numbered(self, word: str) -> str:
        key = self.scope if word in self.locals else "", word
        return f"#{self.numbers.setdefault(key, len(self.numbers))}" if word in self.names else word

"""The types that declarations name."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple


class Type(NamedTuple):
    name: str
    parts: tuple["Type", ...] = ()


INTEGER = Type("Integer")
REAL = Type("Real")
STRING = Type("String")
BOOLEAN = Type("Boolean")
ANY = Type("Any")
FILE = Type("File")

# A variable's type says how Open opens its file. Each is given with Python's letter for that mode.
FILE_MODES = {"InputFile": "r", "OutputFile": "w", "OutputFile AppendMode": "a"}
FILE_TYPES = (FILE.name, *FILE_MODES)

# These three arise only while types are being worked out.
UNSEEN = Type("no value yet")
NUMBER = Type("some number")
NOTHING = Type("only Nothing")

NUMERIC = (INTEGER, REAL, NUMBER)
SCALARS = (*NUMERIC, STRING, BOOLEAN)
BLANKS: dict[Type, int | str] = {INTEGER: 0, REAL: 0, STRING: "", BOOLEAN: False}  # what a new array is filled with
COLLECTIONS = ("List", "Set", "Dictionary", "Tuple")
TYPE_NAMES = ("Integer", "Real", "String", "Boolean", "Any", *COLLECTIONS)


def list_of(item: Type) -> Type:
    return Type("List", (item,))


def layers(kind: Type) -> list[Type]:
    """An array's type, that of its rows, and so on down."""
    return [kind, *(layers(kind.parts[0]) if kind.parts else ())]


def innermost(kind: Type) -> Type:
    """The type of an array's elements, however many dimensions it has. Any other type is its own."""
    return innermost(kind.parts[0]) if kind.name == "List" and kind.parts else kind


def is_object(kind: Type) -> bool:
    """Whether the type is one of the program's own classes or records."""
    return kind.name not in (*TYPE_NAMES, *FILE_TYPES) and kind not in (UNSEEN, NUMBER, NOTHING)


def join(first: Type, second: Type, depth: int = 4) -> Type:
    """The narrowest type that holds both. Depth is capped, or `a = [a]` would deepen for ever."""
    if first == UNSEEN:
        first = second
    if second == UNSEEN:
        second = first
    if first.name == second.name and len(first.parts) == len(second.parts):
        if first.parts and depth == 0:
            return ANY
        pairs = zip(first.parts, second.parts, strict=True)
        return Type(first.name, tuple(join(a, b, depth - 1) for a, b in pairs))
    if first in NUMERIC and second in NUMERIC:
        return REAL if REAL in (first, second) else NUMBER
    if NOTHING in (first, second):
        other = second if first == NOTHING else first
        return other if is_object(other) else ANY
    return ANY


def join_all(kinds: Iterable[Type]) -> Type:
    return reduce(join, kinds, UNSEEN)


def item_of(kind: Type, depth: int = 1) -> Type:
    """The type of what For Each takes from a value of this type, in so many loops inside each other."""
    kind = item_of(kind, depth - 1) if depth > 1 else kind
    if kind in (STRING, UNSEEN):
        return kind
    if not kind.parts:
        return ANY
    return join_all(kind.parts) if kind.name == "Tuple" else kind.parts[0]


def element_of(kind: Type) -> Type:
    """The type of what a subscript takes from a value of this type."""
    return kind.parts[1] if kind.name == "Dictionary" and len(kind.parts) == 2 else item_of(kind)

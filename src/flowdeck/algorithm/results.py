"""What each operation gives, worked out from what it is given.

A rule is written once, against `Shapes`, and is used twice: with declared types in semantics/type_rules.py, and with
every value that can really arrive in value_flow.py.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from flowdeck.algorithm.types import ANY, INTEGER, NOTHING, Type

T = TypeVar("T")
SEQUENCE = "Sequence"  # can be gone through like a list, but is not one: a run of numbers, a dictionary's keys


class Shapes(Protocol[T]):
    def plain(self, kind: Type) -> T: ...
    def either(self, *options: T) -> T: ...
    def arithmetic(self, operator: str, left: T, right: T) -> T: ...

    def item(self, whole: T) -> T:
        """What For Each takes from it."""

    def element(self, whole: T) -> T:
        """What a subscript takes from it."""

    def made(self, kind: str, item: T) -> T:
        """A new List, Set, Tuple or Sequence of such items."""

    def row(self, *parts: T) -> T:
        """A new Tuple of exactly these parts."""

    def copy(self, whole: T) -> T:
        """A new text or collection of the same kind, with some of its items."""

    def dictionary(self, pairs: T) -> T:
        """A new Dictionary, from another one or from pairs."""

    def store(self, whole: T, key: T, item: T) -> None:
        """Notes that the item is put into it. Only a Dictionary keeps the key."""

    def merge(self, whole: T, other: T) -> None:
        """Notes that a Dictionary takes the other's pairs, or any other collection its items."""


Rule = Callable[[Shapes[Any], list[Any]], Any]


def same(of: Shapes[T], given: list[T]) -> T:
    return given[0]


def any_given(of: Shapes[T], given: list[T]) -> T:
    return of.either(*given)


def copied(of: Shapes[T], given: list[T]) -> T:
    return of.copy(given[0])


def item(of: Shapes[T], given: list[T]) -> T:
    return of.item(given[0])


def item_or_fallback(position: int) -> Rule:
    return lambda of, given: of.either(of.item(given[0]), *given[position:])


def one_of(of: Shapes[T], given: list[T]) -> T:
    return of.item(given[0]) if len(given) == 1 else of.either(*given)


def element(of: Shapes[T], given: list[T]) -> T:
    return of.either(of.element(given[0]), *given[2:])


def looked_up(of: Shapes[T], given: list[T]) -> T:
    fallback = given[2] if len(given) == 3 else of.plain(NOTHING)
    return of.either(of.element(given[0]), fallback)


def looked_up_or_added(of: Shapes[T], given: list[T]) -> T:
    of.store(given[0], given[1], given[2] if len(given) == 3 else of.plain(NOTHING))
    return looked_up(of, given)


def gathered_in(kind: str) -> Rule:
    """A new collection of the first argument's items."""
    return lambda of, given: of.made(kind, of.item(given[0]) if given else of.either())


def listed_in(kind: str) -> Rule:
    """A new collection of the arguments themselves."""
    return lambda of, given: of.made(kind, of.either(*given))


def set_of_both(of: Shapes[T], given: list[T]) -> T:
    return of.made("Set", of.either(*map(of.item, given)))


def dictionary(of: Shapes[T], given: list[T]) -> T:
    return of.dictionary(given[0] if given else of.either())


def pair(of: Shapes[T], given: list[T]) -> T:
    return of.row(of.item(given[0]), of.element(given[0]))


def pairs(of: Shapes[T], given: list[T]) -> T:
    return of.made(SEQUENCE, pair(of, given))


def values(of: Shapes[T], given: list[T]) -> T:
    return of.made(SEQUENCE, of.element(given[0]))


def whole_numbers(of: Shapes[T], given: list[T]) -> T:
    return of.made(SEQUENCE, of.plain(INTEGER))


def numbered(of: Shapes[T], given: list[T]) -> T:
    return of.made(SEQUENCE, of.row(of.plain(INTEGER), of.item(given[0])))


def paired(of: Shapes[T], given: list[T]) -> T:
    return of.made(SEQUENCE, of.row(*map(of.item, given)))


def with_rest(of: Shapes[T], given: list[T]) -> T:
    one = of.item(given[0])
    return of.made("Tuple", of.either(one, of.made("List", one)))


def number_like(of: Shapes[T], given: list[T]) -> T:
    return of.arithmetic("-", of.plain(INTEGER), given[0])


def rounded(of: Shapes[T], given: list[T]) -> T:
    return of.plain(INTEGER) if len(given) == 1 else number_like(of, given)


def rounded_half_up(of: Shapes[T], given: list[T]) -> T:
    return of.plain(INTEGER if len(given) == 1 else ANY)


def summed(of: Shapes[T], given: list[T]) -> T:
    start = given[1] if len(given) > 1 else of.plain(INTEGER)
    return of.either(start, of.arithmetic("+", start, of.item(given[0])))


def divided(of: Shapes[T], given: list[T]) -> T:
    part = of.arithmetic("DIV", *given)
    return of.row(part, part)


def adds_last(of: Shapes[T], given: list[T]) -> T:
    of.store(given[0], of.either(), given[-1])
    return of.plain(NOTHING)


def merges(of: Shapes[T], given: list[T]) -> T:
    of.merge(given[0], given[-1])
    return of.plain(NOTHING)

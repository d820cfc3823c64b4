"""Sets of possible values, and the places that hold them.

A value is known only by its type, except that a collection is known by the expression that made it. That is what
lets a change made through one variable show through every other variable that shares the collection.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from flowdeck.algorithm.node import Node
from flowdeck.algorithm.results import SEQUENCE
from flowdeck.algorithm.types import ANY, BOOLEAN, FILE_TYPES, INTEGER, REAL, STRING, UNSEEN, Type
from flowdeck.algorithm.walk import reachable
from flowdeck.semantics.type_rules import operator_type


class Collection(NamedTuple):
    kind: str  # List, Set, Dictionary, Tuple or Sequence
    made_by: tuple[int, int]  # an expression's id, and which of its collections this is
    length: int | None = None  # of a Tuple whose parts are known one by one


class ClassItself(Node):
    name: str


# ANY stands for what no run can have: the result of Python with no form, or a parameter that nothing fills.
Value = Type | Collection | ClassItself
Values = frozenset[Value]
NONE: Values = frozenset()
Slot = tuple[object, ...]  # whose it is, and which
ITEM, KEY = "item", "key"
RESULT = ""  # a routine's, beside its variables
DETAILS = ("errors", "details")  # whatever any error is made with
ALL_HAVE_ARRIVED = ("analysis", "settled")  # filled once no slot can grow by any other means
ERROR = Type("Error")  # any of Python's own
WHOLE_NUMBERS = (INTEGER, BOOLEAN)
NUMBERS = (*WHOLE_NUMBERS, REAL)


class FieldSlot(NamedTuple):
    owner: str
    name: str
    is_static: bool = False


def only(kind: Type) -> Values:
    return frozenset([kind])


def kind_of(value: Value) -> str:
    return value.kind if isinstance(value, Collection) else "a class" if isinstance(value, ClassItself) else value.name


def of_kind(values: Values, *kinds: str) -> Values:
    return frozenset(whole for whole in collections_in(values) if whole.kind in kinds)


def collections_in(values: Values) -> list[Collection]:
    return [value for value in values if isinstance(value, Collection)]


class Slots:
    """Slots only ever grow. A rule is applied again whenever a slot that it read has grown."""

    def __init__(self) -> None:
        self._values: dict[Slot, Values] = {}
        self._readers: dict[Slot, set[int]] = {}
        self._rules: list[Callable[[], object]] = []
        self._queue: deque[int] = deque()
        self._waiting: set[int] = set()
        self._current: int | None = None
        self.closed: set[Slot] = set()  # those that take no ANY

    def read(self, slot: Slot) -> Values:
        if self._current is not None:
            self._readers.setdefault(slot, set()).add(self._current)
        return self._values.get(slot, NONE)

    def read_all(self, slots: Iterable[Slot]) -> Values:
        return NONE.union(*map(self.read, slots))

    def widen(self, slot: Slot, values: Values) -> None:
        old = self._values.get(slot, NONE)
        values = values - {ANY} if slot in self.closed else values
        if not values <= old:
            self._values[slot] = old | values
            self._enqueue(self._readers.get(slot, ()))

    def add_rule(self, rule: Callable[[], object]) -> None:
        self._rules.append(rule)
        self._enqueue([len(self._rules) - 1])

    def _enqueue(self, rules: Iterable[int]) -> None:
        fresh = sorted(set(rules) - self._waiting)
        self._queue += fresh
        self._waiting.update(fresh)

    def settle(self) -> None:
        while self._queue:
            self._current = self._queue.popleft()
            self._waiting.remove(self._current)
            self._rules[self._current]()
        self._current = None

    def part_slots(self, whole: Collection) -> list[Slot]:
        return [(whole, ITEM)] if whole.length is None else [(whole, position) for position in range(whole.length)]

    def parts(self, whole: Collection) -> Values:
        """Its elements, which for a Dictionary are its values."""
        return self.read_all(self.part_slots(whole))

    def contents(self, value: Value) -> Values:
        """A collection's elements and keys."""
        return self.parts(value) | self.read((value, KEY)) if isinstance(value, Collection) else NONE

    def within(self, values: Values) -> Values:
        """The values, and all that is inside their collections, however deep."""
        return frozenset(reachable(values, self.contents))


class ValueShapes:
    """Reads an operation's rule in terms of possible values, for one expression."""

    def __init__(self, slots: Slots, maker: int) -> None:
        self.slots = slots
        self.maker = maker
        self._count = 0

    def _next(self) -> tuple[int, int]:
        self._count += 1
        return self.maker, self._count

    def _holding(self, whole: Collection, items: Values, keys: Values = NONE) -> Values:
        self.slots.widen((whole, ITEM), items)
        self.slots.widen((whole, KEY), keys)
        return frozenset([whole])

    def plain(self, kind: Type) -> Values:
        if kind.name == "Tuple" and kind.parts:
            return self.row(*map(self.plain, kind.parts))
        if kind.name == "Dictionary":
            return self.mapping(*map(self.plain, kind.parts))
        if kind.name in ("List", "Set", "Tuple"):
            return self.made(kind.name, self.plain(kind.parts[0] if kind.parts else ANY))
        return frozenset([ANY if kind == UNSEEN else kind])

    def either(self, *options: Values) -> Values:
        return NONE.union(*options)

    def made(self, kind: str, item: Values) -> Values:
        return self._holding(Collection(kind, self._next()), item)

    def mapping(self, keys: Values, items: Values) -> Values:
        return self._holding(Collection("Dictionary", self._next()), items, keys)

    def row(self, *parts: Values) -> Values:
        whole = Collection("Tuple", self._next(), len(parts))
        for position, part in enumerate(parts):
            self.slots.widen((whole, position), part)
        return frozenset([whole])

    def item(self, whole: Values) -> Values:
        found = set(whole & {STRING, ANY})
        if any(kind_of(value) in FILE_TYPES for value in whole):
            found.add(STRING)
        for one in collections_in(whole):
            found |= self.slots.read((one, KEY)) if one.kind == "Dictionary" else self.slots.parts(one)
        return frozenset(found)

    def element(self, whole: Values) -> Values:
        return self.either(whole & {STRING, ANY}, *map(self.slots.parts, collections_in(whole)))

    def at_position(self, whole: Values, position: int, take: Callable[[Values], Values]) -> Values:
        """One part of each tuple whose parts are known, and what `take` gives of everything else."""
        rows = [one for one in collections_in(whole) if one.length and -one.length <= position < one.length]
        parts = [self.slots.read((row, position % (row.length or 1))) for row in rows]
        return self.either(take(whole.difference(rows)), *parts)

    def copy(self, whole: Values) -> Values:
        made_by, copies = self._next(), []
        for one in collections_in(whole):
            copies.append(
                self._holding(Collection(one.kind, made_by), self.slots.parts(one), self.slots.read((one, KEY)))
            )
        return self.either(whole & {STRING, ANY}, *copies)

    def _pairs(self, source: Values) -> tuple[Values, Values]:
        dictionaries = of_kind(source, "Dictionary")
        pairs = self.item(source - dictionaries)
        keys = self.item(dictionaries) | self.at_position(pairs, 0, self.item)
        return keys, self.element(dictionaries) | self.at_position(pairs, 1, self.item)

    def dictionary(self, pairs: Values) -> Values:
        return self.mapping(*self._pairs(pairs))

    def store(self, whole: Values, key: Values, item: Values) -> None:
        for one in collections_in(whole):
            if one.kind != "Tuple":
                self._holding(one, item, key if one.kind == "Dictionary" else NONE)

    def merge(self, whole: Values, other: Values) -> None:
        dictionaries = of_kind(whole, "Dictionary")
        self.store(dictionaries, *self._pairs(other))
        self.store(whole - dictionaries, NONE, self.item(other))

    def arithmetic(self, operator: str, left: Values, right: Values) -> Values:
        pairs = product(_plain_in(left), _plain_in(right))
        found = set[Value]().union(*(_plain_result(operator, *pair) for pair in pairs))
        if not found and self.slots.read(ALL_HAVE_ARRIVED):
            # It always fails. Its variable must still be declared so as to take what it seems to give.
            seeming = product(*(_plain_in(side) if side else [ANY] for side in (left, right)))  # a side may fail too
            found.update({operator_type(operator, *pair) for pair in seeming} & {STRING, REAL})
        wholes = frozenset(collections_in(left | right))
        if operator == "MOD" and STRING in left:
            found.add(STRING)
        if operator == "-":  # of sets, or of a dictionary's keys
            difference = self.made("Set", self.item(left))
            return self.either(frozenset(found), difference if of_kind(wholes, "Set", SEQUENCE) else NONE)
        joins = operator == "*" or (operator == "+" and collections_in(left) and collections_in(right))
        joined = self.copy(wholes if joins else NONE)
        return self.either(frozenset(found), joined, (left | right) & {ANY} if wholes else NONE)


def _plain_in(values: Values) -> list[Type]:
    return [value for value in values if isinstance(value, Type)]


def _plain_result(operator: str, left: Type, right: Type) -> set[Value]:
    """Nothing, where the operator would fail."""
    if ANY in (left, right):
        evident = operator_type(operator, left, right)
        return {evident if evident in (REAL, STRING) else ANY}
    if left in NUMBERS and right in NUMBERS:
        if operator == "/" or REAL in (left, right):
            return {REAL}
        return {INTEGER, REAL} if operator == "^" else {INTEGER}  # 2 ^ -1 is a Real
    is_repeat = operator == "*" and STRING in (left, right) and (left in WHOLE_NUMBERS or right in WHOLE_NUMBERS)
    return {STRING} if is_repeat or (operator == "+" and left == right == STRING) else set()

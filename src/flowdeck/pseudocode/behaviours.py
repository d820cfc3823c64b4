"""What the built-in functions do, where that takes more than naming Python's own."""

import operator
import re
from collections.abc import Callable
from random import Random
from typing import Any

from flowdeck.algorithm import values
from flowdeck.algorithm.values import Instance, require_bits, require_room, to_text, weighed

Behaviour = Callable[..., Any]


def method(name: str, guard: Behaviour | None = None) -> Behaviour:
    """One fixed method of text or a collection. The running program never chooses the name."""

    def apply(subject: Any, *arguments: Any) -> Any:
        if type(subject) not in values.SIZED and type(subject) is not range:
            raise AttributeError(f"'{type(subject).__name__}' object has no attribute '{name}'")
        bound = getattr(subject, name)
        if guard:
            guard(subject, *arguments)
        result = bound(*arguments)
        values.checked(subject)
        return result

    return apply


def weigh_all(*arguments: Any) -> None:
    for argument in arguments:
        weighed(argument)


def weigh_sought(_subject: Any, *sought: Any) -> None:
    weigh_all(*sought[:1])


def guard_width(_text: Any, width: Any, *_fill: Any) -> None:
    if isinstance(width, int):
        require_room(width)


def guard_replace(text: Any, old: Any, new: Any, *_count: Any) -> None:
    if type(old) is str and type(new) is str:
        require_room(text.count(old) * len(new))


def gathered(items: Any) -> Any:
    """The items, weighed. One-use sequences are made lists first, as weighing would use them up."""
    return weighed(items if type(items) in values.SIZED else list(items))


def extreme(pick: Behaviour) -> Behaviour:
    return lambda *items: pick(gathered(items[0] if len(items) == 1 else items))


def extreme_by(pick: Behaviour) -> Behaviour:
    return lambda items, keys: items[pick(range(len(items)), key=weighed(keys).__getitem__)]


def sorted_by(items: Any, keys: Any, descending: Any = False) -> list[Any]:
    order = sorted(range(len(items)), key=weighed(keys).__getitem__, reverse=descending)
    return [items[position] for position in order]


def sort(items: Any, descending: Any = False) -> None:
    if not isinstance(items, list):
        raise AttributeError(f"'{type(items).__name__}' object has no attribute 'sort'")
    weighed(items).sort(reverse=descending)


def append(subject: Any, item: Any) -> Any:
    return subject + item if type(subject) is str else _append(subject, item)


_append = method("append")


def finished(items: Any) -> Any:
    """A one-use sequence as a list. Left lazy, one made from the list that it is added to would never end."""
    return list(items) if type(items) in (zip, enumerate) else items


def append_all(subject: Any, items: Any) -> None:
    method("extend")(subject, finished(items))


def join(separator: Any, texts: Any) -> Any:
    texts = gathered(texts)
    require_room(len(texts) * len(separator))
    return method("join")(separator, texts)


def total(items: Any, start: Any = 0) -> Any:
    items = gathered(items)
    if type(start) in values.SIZED:
        require_room(len(items) * (len(start) + sum(len(item) for item in items)) // 100)
    return sum(items, start)


def numbers(*bounds: Any) -> range:
    made = range(*bounds)
    require_room(len(made[: values.MAX_ITEMS + 1]))
    if max(abs(made.start), abs(made.stop)) > 2**60:
        raise values.Halt("a run of numbers is too large (over 18 digits)")
    return made


def formatted(value: Any, pattern: Any) -> str:
    values.require_modest_widths(pattern)
    return format(weighed(value), pattern)


def rounded(value: Any, *places: Any) -> Any:
    if places and isinstance(places[0], int):
        require_bits(-3 * places[0])
    return round(value, *places)


def counting(function: Behaviour) -> Behaviour:
    """Guards factorial and its kin, whose results outgrow any memory."""

    def apply(*arguments: Any) -> Any:
        if isinstance(arguments[0], int) and isinstance(arguments[-1], int):
            require_bits(min(arguments) * max(arguments).bit_length() // 2)
        return function(*arguments)

    return apply


def shift_left(value: Any, places: Any) -> Any:
    require_bits(places)
    return value << places


def converts_to(pattern: str) -> Behaviour:
    return lambda text: re.fullmatch(pattern, text.strip() if type(text) is str else text) is not None


def currency(amount: Any) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}"


def substring(text: Any, first: Any, last: Any = None) -> Any:
    last = len(text) - 1 if last is None else last
    if first < 0 or last >= len(text):
        raise IndexError(f"positions {first} to {last} are not all inside a text of length {len(text)}")
    return text[first : last + 1]


def part(items: Any, start: Any, before: Any = None, step: Any = None) -> Any:
    return items[start:before:step]


def replace_part(items: Any, start: Any, before: Any, new: Any) -> None:
    items[start:before] = new
    values.checked(items)


def with_rest(items: Any, before: Any, after: Any) -> tuple[Any, ...]:
    items = list(items)
    if len(items) < before + after:
        raise ValueError(f"not enough values to unpack (expected at least {before + after}, got {len(items)})")
    end = len(items) - after
    return weighed((*items[:before], items[before:end], *items[end:]))  # type: ignore[no-any-return]


def is_a(value: Any, name: Any) -> bool:
    if isinstance(value, Instance | BaseException):
        return any(kind.__name__ == name for kind in type(value).__mro__)
    return name in PLAIN_TYPES and isinstance(value, PLAIN_TYPES[name])


PLAIN_TYPES: dict[str, type] = {
    "Integer": int,
    "Real": float,
    "String": str,
    "Boolean": bool,
    "List": list,
    "Dictionary": dict,
    "Set": set,
    "Tuple": tuple,
}

IN_PLACE: dict[str, Behaviour] = {
    "+": operator.iadd,
    "-": operator.isub,
    "*": operator.imul,
    "bitAnd": operator.iand,
    "bitOr": operator.ior,
    "bitXor": operator.ixor,
}


def combine(subject: Any, operation: Any, other: Any) -> Any:
    if operation == "*":
        values.multiply(subject, other)
    return IN_PLACE[operation](subject, finished(other))


def choices(chance: Random, items: Any, count: Any) -> list[Any]:
    require_room(count)
    return chance.choices(items, k=count)


def one_use(make: Behaviour) -> Behaviour:
    """Guards numbered and paired, which could otherwise be wrapped round each other without end."""

    return lambda *arguments: make(*map(finished, arguments))


def texts(items: Any) -> list[str]:
    return [to_text(item) for item in gathered(items)]

"""What the operations do, where that takes more than naming Python's own."""

import operator
import re
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from flowdeck.algorithm import values
from flowdeck.algorithm.sequences import finished
from flowdeck.algorithm.values import Halt, Instance, plain, require_bits, require_room, to_text, weighed

Behaviour = Callable[..., Any]
DECIMAL_PLACES = 6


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

    apply.method_name = name  # type: ignore[attr-defined]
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


def extreme_or(pick: Behaviour) -> Behaviour:
    return lambda items, fallback: pick(gathered(items), default=fallback)


def extreme_by(pick: Behaviour) -> Behaviour:
    def apply(items: Any, keys: Any, *fallback: Any) -> Any:
        if fallback and not items:
            return fallback[0]
        return items[pick(range(len(items)), key=weighed(keys).__getitem__)]

    return apply


def sorted_by(items: Any, keys: Any, descending: Any = False) -> list[Any]:
    order = sorted(range(len(items)), key=weighed(keys).__getitem__, reverse=descending)
    return [items[position] for position in order]


def _sortable(items: Any) -> list[Any]:
    if not isinstance(items, list):
        raise AttributeError(f"'{type(items).__name__}' object has no attribute 'sort'")
    return items


def sort(items: Any, descending: Any = False) -> None:
    weighed(_sortable(items)).sort(reverse=descending)


def sort_by(items: Any, keys: Any, descending: Any = False) -> None:
    _sortable(items)[:] = sorted_by(items, keys, descending)


add_last = method("append")


def append(subject: Any, item: Any) -> Any:
    return subject + item if type(subject) is str else add_last(subject, item)


def append_all(subject: Any, items: Any) -> None:
    method("extend")(subject, finished(items))


def contains(whole: Any, sought: Any) -> bool:
    if type(sought) is not int:
        values.require_short(whole)  # only a whole number is found in a run of numbers without a search
    return weighed(sought) in whole


def set_of(*items: Any) -> set[Any]:
    """In the order that CPython gives a set written out, which it builds from a frozen one."""
    frozen = frozenset(items)
    return set(frozen if sys.version_info >= (3, 14) else frozenset(tuple(frozen)))


def join(separator: Any, texts: Any) -> Any:
    if type(separator) is str and hasattr(texts, "__iter__"):
        texts = gathered(texts)
        require_room(len(texts) * len(separator))
    return method("join")(separator, texts)


def total(items: Any, start: Any = 0) -> Any:
    items = gathered(items)
    if type(start) in values.SIZED:
        require_room(len(items) * (len(start) + sum(len(item) for item in items)) // 100)
    return sum(items, start)


def formatted(value: Any, pattern: Any) -> str:
    values.require_modest_widths(pattern)
    return format(weighed(value), pattern)


def fill_in(template: Any, given: Any, named: Any = None) -> str:
    if type(template) is not str:
        raise AttributeError(f"'{type(template).__name__}' object has no attribute 'format'")
    given, named = gathered(given), weighed({} if named is None else named)
    everything = [*given, *named.values()]
    patterns = list(_patterns(template))
    values.require_modest_widths("".join(patterns))
    if any("{" in pattern for pattern in patterns):  # a width that is itself filled in
        values.require_modest_widths(" ".join(str(value) for value in everything if not isinstance(value, Instance)))
    longest = max((len(value) for value in everything if type(value) in values.SIZED), default=0)
    require_room(len(patterns) * longest)
    return template.format(*given, **named)


def _patterns(template: str) -> Iterator[str]:
    """The pattern of each blank. A blank that names an attribute could reach into the host, so it stops the run."""
    from string import Formatter

    for _, blank, pattern, _ in Formatter().parse(template):
        if blank is not None and "." in blank:
            raise Halt(f"the blank {{{blank}}} reaches into a value, which only Python can do")
        if blank is not None:
            yield pattern or ""
            yield from _patterns(pattern or "")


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


def converts_to(pattern: str, *kinds: type) -> Behaviour:
    """An entry for an undeclared variable may have become a number already."""
    return lambda text: re.fullmatch(pattern, text.strip()) is not None if type(text) is str else type(text) in kinds


def currency(amount: Any) -> str:
    return f"{'-' if amount < 0 else ''}${round_half_up(abs(amount), 2):,.2f}"


def substring(text: Any, first: Any, last: Any = None) -> Any:
    last = len(text) - 1 if last is None else last
    if first < 0 or last >= len(text):
        raise plain(IndexError(f"positions {first} to {last} are not all inside a text of length {len(text)}"))
    return text[first : last + 1]


def part(items: Any, start: Any, before: Any = None, step: Any = None) -> Any:
    return items[start:before:step]


def replace_part(items: Any, start: Any, before: Any, new: Any) -> None:
    items[start:before] = new
    values.checked(items)


def with_rest(items: Any, before: Any, after: Any) -> tuple[Any, ...]:
    if not hasattr(items, "__iter__"):
        raise TypeError(f"cannot unpack non-iterable {type(items).__name__} object")
    items = list(items)
    if len(items) < before + after:
        raise ValueError(f"not enough values to unpack (expected at least {before + after}, got {len(items)})")
    end = len(items) - after
    return weighed((*items[:before], items[before:end], *items[end:]))  # type: ignore[no-any-return]


def details_of(error: Any) -> tuple[Any, ...]:
    if not isinstance(error, BaseException):
        raise AttributeError(f"'{type(error).__name__}' object has no attribute 'args'")
    return error.args


def wait(seconds: Any) -> None:
    if not isinstance(seconds, (int, float)) or seconds < 0:
        time.sleep(seconds)  # for its error, which comes at once


IN_PLACE: dict[str, Behaviour] = {
    "+": operator.iadd,
    "-": operator.isub,
    "*": operator.imul,
    "/": operator.itruediv,
    "DIV": operator.ifloordiv,
    "bitAnd": operator.iand,
    "bitOr": operator.ior,
    "bitXor": operator.ixor,
}


def combine(subject: Any, operation: Any, other: Any) -> Any:
    if operation == "*":
        values.multiply(subject, other)
    return IN_PLACE[operation](subject, finished(other))


def by_chance(name: str) -> Behaviour:
    """One fixed method of the run's random numbers."""
    return lambda chance, *arguments: getattr(chance, name)(*arguments)


def choices(chance: Any, items: Any, count: Any) -> Any:
    require_room(count)
    return chance.choices(items, k=count)


def sample(chance: Any, items: Any, count: Any) -> Any:
    if isinstance(count, int):
        require_room(count)
    return chance.sample(items, count)


def texts(items: Any) -> list[str]:
    return [to_text(item) for item in gathered(items)]


def next_entry(write: Behaviour, read: Behaviour, *prompt: Any) -> Any:
    for words in prompt:
        write(f"{to_text(words)}\n")
    return read()


def number_or_text(text: Any) -> Any:
    if type(text) is not str or not re.fullmatch(r"[-+]?([0-9]{1,4000}(\.[0-9]*)?|\.[0-9]+)", text.strip()):
        return text
    return float(text) if "." in text else int(text)


def is_same_entry(first: Any, second: Any) -> bool:
    is_same_number = bool(number_or_text(first) == number_or_text(second))
    if is_same_number and type(first) is type(second) is str and first != second:
        raise values.Undecided(
            f"the entries {first[:30]} and {second[:30]} are equal as numbers, but differ as texts",
            "Choose by declaring their variables, as `String` or as `Real`.",
        )
    return is_same_number


def to_number(text: Any) -> Any:
    number = number_or_text(text)
    return float(number) if type(number) is str else number


def from_one(position: Any, last: Any = None) -> Any:
    if type(position) not in (int, float) or position != int(position):
        shown = f", not {position}" if type(position) in (float, str) else ""
        raise plain(TypeError(f"a position must be a whole number{shown}"))
    if position < 1 or (last is not None and position > last):
        raise plain(
            IndexError(f"there is no position {position}; they run from 1{'' if last is None else f' to {last}'}")
        )
    return int(position) - 1


def text_from(text: Any, position: Any, count: Any) -> Any:
    if position < 1 or count < 0 or position + count - 1 > len(text):
        raise plain(IndexError(f"a text of length {len(text)} has no {count} characters from position {position}"))
    return text[position - 1 : position - 1 + count]


def text_at_end(text: Any, count: Any) -> Any:
    return text_from(text, len(text) - count + 1, count)


def with_character(text: Any, subscript: Any, new: Any) -> Any:
    if type(new) is not str or len(new) != 1:
        raise plain(ValueError("only one character can be stored at a position in a text"))
    return with_inserted(with_deleted(text, subscript, subscript), subscript, new)


def with_inserted(text: Any, subscript: Any, new: Any) -> Any:
    if not 0 <= subscript <= len(text):
        raise plain(IndexError(f"position {subscript} is outside a text of length {len(text)}"))
    return text[:subscript] + new + text[subscript:]


def with_deleted(text: Any, first: Any, last: Any) -> Any:
    return text[:first] + text[first + len(substring(text, first, last)) :]


def one_character(text: Any) -> Any:
    if len(text) > 1:
        raise plain(ValueError(f"a CHAR holds one character, but this text has {len(text)}"))
    return text


def whole_number(number: Any) -> int:
    if number != int(number):
        raise values.Undecided(
            f"{number} goes into an INTEGER, which could drop its fraction or round it",
            "Choose with DIV, INT or ROUND. To keep the fraction, declare a REAL.",
        )
    return int(number)


def round_half_up(number: Any, places: Any = 0) -> Any:
    from decimal import ROUND_HALF_UP, Context, Decimal

    if type(number) is int and places >= 0:
        return number
    if not -300 < places < 300:
        raise plain(ValueError(f"a number cannot be rounded to {places} places"))
    exact = Decimal(repr(number * 1.0))
    rounded = (
        exact.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=700)) if exact.is_finite() else exact
    )
    return float(rounded) if places > 0 else int(rounded)


def as_decimal(number: Any) -> Any:
    """Six places mend a difference, such as 100.1 - 100. Twelve digits mend a product, however small."""
    if type(number) is not float or number.is_integer():
        return number
    short = round(number, DECIMAL_PLACES) + 0.0
    is_left_over = (number * 2**64).is_integer()  # from a subtraction, unlike a tiny number that is meant
    if abs(number - short) < 1e-9 and (short or is_left_over):
        return short
    short = float(f"{number:.12g}")
    return short if abs(number - short) < abs(number) * 1e-14 else number


def cannot_run(words: Any) -> None:
    shape = f"`{words[:70]}`" if isinstance(words, str) else "this step"
    raise values.Undecided(f"the run cannot go on past {shape}")


def to_fixed(number: Any, places: Any) -> str:
    return format(round_half_up(number, int(places)), f".{int(places)}f")


def whole_quotient(a: Any, b: Any) -> Any:
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient


def whole_remainder(a: Any, b: Any) -> Any:
    return a - b * whole_quotient(a, b)


def exact_quotient(a: Any, b: Any) -> Any:
    quotient = a / b
    return int(a // b) if a % b == 0 else quotient

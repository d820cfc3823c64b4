"""The values of a running algorithm, their operators, and the limits on their size.

Numbers, text and collections are Python's own, so arithmetic, display and error
messages match CPython by construction.
"""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

MAX_ITEMS = 5_000_000  # characters of a text, or items of a collection
MAX_BITS = 200_000  # about 60,000 digits
MAX_NESTING = 200


class Halt(BaseException):
    """A limit was reached. No Catch catches it."""


class Undecided(Halt):
    """The program has two readings, and here they part. That is no fault of its author's."""


def plain(error: Exception) -> Exception:
    """Marks an error whose text is ours or the program's, and not Python's."""
    vars(error)["is_plain"] = True
    return error


def is_plain(error: BaseException) -> bool:
    return "is_plain" in vars(error)


class Array(list[Any]):
    """A list declared with a size. As in the textbook, it has no negative subscripts."""


class Instance:
    """An object of one of the program's classes. The runner makes a subclass for each."""

    declared_name: ClassVar[str] = ""
    is_record: ClassVar[bool] = False
    methods: ClassVar[dict[str, Any]] = {}

    def __init__(self, *details: Any) -> None:
        super().__init__(*details)  # an error keeps them
        self.fields: dict[str, Any] = {}

    def __copy__(self) -> "Instance":
        twin = type(self)(*getattr(self, "args", ()))
        twin.fields.update(self.fields)
        return twin


VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
CONTAINERS = frozenset({list, Array, tuple, set, dict, *VIEWS})
SIZED = CONTAINERS | {str}


def require_room(items: int) -> None:
    if items > MAX_ITEMS:
        raise Halt(f"a value grew too large (over {MAX_ITEMS:,} characters or items)")


def require_bits(bits: float) -> None:
    if bits > MAX_BITS:
        raise Halt("a number grew too large (over 60,000 digits)")


def require_short(value: Any) -> Any:
    """The value, unless it is a run of numbers that is too long to go through."""
    if type(value) is range:
        words = 1 + max(abs(value.start), abs(value.stop)).bit_length() // 64
        require_room(len(value[: MAX_ITEMS + 1]) * words)
    return value


def checked(value: Any) -> Any:
    kind = type(value)
    if kind is int:
        if value.bit_length() > MAX_BITS:
            require_bits(value.bit_length())
    elif kind in SIZED and len(value) > MAX_ITEMS:
        require_room(len(value))
    return value


def contents(value: Any) -> Iterable[Any] | None:
    if type(value) in CONTAINERS:
        return [*value, *value.values()] if type(value) is dict else value
    return value.fields.values() if isinstance(value, Instance) and value.is_record else None


def weighed(value: Any) -> Any:
    """The value, if going through all of it is affordable.

    Lists that share their parts can be small in memory and yet take for ever to show or compare.
    """
    if contents(value) is None:
        return value
    level, weight = [value], 0
    for _ in range(MAX_NESTING):
        below: list[Any] = []
        for item in level:
            if type(item) is int:
                weight += item.bit_length() // 64
            elif type(item) is str:
                weight += len(item) // 8
            else:
                below += contents(item) or ()
                require_room(weight + len(below))
        weight += len(below)
        require_room(weight)
        if not below:
            return value
        level = below
    raise Halt(f"a value is nested too deeply (over {MAX_NESTING} levels), or contains itself")


def to_text(value: Any) -> str:
    return value if type(value) is str else str(value if type(value) is int else weighed(value))


def require_modest_widths(pattern: str) -> None:
    for digits in re.findall(r"\d{7,}", pattern):
        require_room(int(digits[:12]))


def multiply(left: Any, right: Any) -> Any:
    for repeated, times in ((left, right), (right, left)):
        if type(repeated) in SIZED and isinstance(times, int):
            require_room(len(repeated) * times)
    return checked(left * right)


def power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int) and abs(base) > 1:
        require_bits((base.bit_length() - 1) * exponent)
    return checked(base**exponent)


def modulo(left: Any, right: Any) -> Any:
    if type(left) is not str:
        return left % right
    fields = re.findall(r"%(?:\([^)]*\))?([-#+ \d.*]*)", left)
    require_room(sum(int(width[:12]) for width in re.findall(r"\d+", " ".join(fields))))
    if any("*" in field for field in fields) and type(right) is tuple:
        require_room(sum(abs(item) for item in right if type(item) is int))
    if type(right) is dict:
        require_room(len(fields) * len(to_text(right)))
    return checked(left % weighed(right))


def comparing(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        if type(left) is not int and type(left) is not str and right is not None:
            # The two are gone through side by side, so either bounds the work; the shorter is quicker to weigh.
            is_longer = type(left) in SIZED and type(right) in SIZED and len(left) > len(right)
            weighed(right if is_longer else left)
        return compare(left, right)

    return apply


def subtract(left: Any, right: Any) -> Any:
    if type(left) is range or type(right) is range:  # a dictionary's keys would go through it
        return require_short(left) - require_short(right)
    return left - right


_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": lambda left, right: checked(left + right),
    "-": subtract,
    "*": multiply,
    "/": operator.truediv,
    "DIV": operator.floordiv,
    "MOD": modulo,
    "^": power,
    **{sign: comparing(compare) for sign, compare in _COMPARISONS.items()},
}
UNWEIGHED = {OPERATORS[sign]: compare for sign, compare in _COMPARISONS.items()}  # enough beside a number or a text

ERROR_KINDS: dict[str, type[BaseException]] = {
    "Error": Exception,
    **{
        kind.__name__: kind
        for kind in (
            *(ArithmeticError, AssertionError, AttributeError, EOFError, IndexError, KeyboardInterrupt),
            *(KeyError, LookupError, NameError, NotImplementedError, OverflowError, RuntimeError),
            *(TypeError, ValueError, ZeroDivisionError, UnboundLocalError, StopIteration),
            *(OSError, FileNotFoundError, FileExistsError, PermissionError, IsADirectoryError),
            *(UnicodeError, UnicodeDecodeError),
        )
    },
}

# The methods that the operators, and Display, call on an object.
TEXT_METHODS = {"__str__": "toString", "__repr__": "toListedString"}
COMPARING_METHODS = {
    "__eq__": "operatorEquals",
    "__ne__": "operatorNotEquals",
    "__lt__": "operatorLess",
    "__le__": "operatorLessOrEqual",
    "__gt__": "operatorGreater",
    "__ge__": "operatorGreaterOrEqual",
}
SPECIAL_METHODS = TEXT_METHODS | COMPARING_METHODS

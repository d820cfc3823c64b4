"""The functions that pseudocode made from C++ can call. One row gives a function's parameters, result and behaviour."""

import math
import operator
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from flowdeck.algorithm.operations import Trait
from flowdeck.algorithm.types import ANY, BOOLEAN, FILE, INTEGER, REAL, STRING, Type, list_of
from flowdeck.languages.cpp.library import exceptions, numbers, streams, texts, vectors
from flowdeck.languages.cpp.library.streams import Stream
from flowdeck.languages.cpp.types import CHAR, CPP_NAMES, FLOAT, FORMAT, LONG, RANGES, UNSIGNED, UNSIGNED_LONG, VOID

ITEM = Type("an element of the first argument")
COMMON = Type("the type that the arguments have in common")
TEXT = Type("a string or a character")
SIZE, CHARACTERS = UNSIGNED_LONG, list_of(CHAR)
KEYBOARD, SCREEN, GENERATOR, CLOCK, SLEEPS = "keyboard", "screen", "generator", "clock", "sleeps"
RECENT_YEARS, SECONDS_TO_TYPE = (1_600_000_000, 1_900_000_000), 3
BYTES = dict(zip(CPP_NAMES.values(), (1, 1, 2, 4, 8, 2, 4, 8, 4, 8), strict=True))


class Function(NamedTuple):
    parameters: tuple[Type, ...]
    result: Type
    behaviour: Callable[..., Any]
    optional: int = 0  # how many of the last parameters may be left out
    state: tuple[str, ...] = ()  # the parts of the run's own state that the behaviour is handed first
    traits: Trait = Trait.MOVES

    def accepts(self, count: int) -> bool:
        return len(self.parameters) - self.optional <= count <= len(self.parameters)

    @property
    def has_effect(self) -> bool:
        return bool(self.state) or FILE in self.parameters


def _setting(name: str) -> Callable[[Stream, Any], None]:
    return lambda stream, value: setattr(stream, name, value)


def _resetting(*flags: str) -> Callable[[Stream], None]:
    return lambda stream: stream.reset_flags(*flags)


def _fill_line(stream: Stream, characters: list[str], size: int, ending: str = "\n") -> None:
    texts.copy_text(characters, stream.line(ending, size) or "")


def _fill(stream: Stream, characters: list[str], size: int, ending: str = "\n") -> None:
    texts.copy_text(characters, stream.before(ending, size - 1))


def _time(chance: Any, start: list[int], sleeps: list[int], keyboard: Stream) -> int:
    """A made-up time, which the run's seed chooses. It moves on only in a sleep, or while someone types."""
    start[:] = start or [chance.randint(*RECENT_YEARS)]
    return start[0] + sum(sleeps) + SECONDS_TO_TYPE * keyboard.lines_read


F = Function
CHARACTER_TESTS = {
    "isDigit": "[0-9]",
    "isLetter": "[A-Za-z]",
    "isLetterOrDigit": "[A-Za-z0-9]",
    "isUpper": "[A-Z]",
    "isLower": "[a-z]",
    "isWhiteSpace": "[ \t-\r]",
    "isPunctuation": r"[!-/:-@\[-`{-~]",
    "isPrintable": "[ -~]",
}
ROUNDINGS: dict[str, Callable[[float], float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": numbers.nearest,
}
OF_ONE_REAL = "sqrt cbrt exp log log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh fabs".split()
OF_TWO_REALS = "pow fmod atan2 hypot".split()

# fmt: off
FUNCTIONS = {
    # Numbers
    **{f"to{kind.name}": F((kind,), kind, lambda number: number) for kind in (*RANGES, FLOAT, REAL)},
    **{name: F((REAL,), REAL, getattr(math, name)) for name in OF_ONE_REAL},
    **{name: F((REAL, REAL), REAL, getattr(math, name)) for name in OF_TWO_REALS},
    **{name: F((REAL,), REAL, numbers.signed_like(rounding)) for name, rounding in ROUNDINGS.items()},
    "abs": F((COMMON,), COMMON, abs),
    "largest": F((COMMON, COMMON), COMMON, max),
    "smallest": F((COMMON, COMMON), COMMON, min),
    "bitAnd": F((COMMON, COMMON), COMMON, operator.and_),
    "bitOr": F((COMMON, COMMON), COMMON, operator.or_),
    "bitXor": F((COMMON, COMMON), COMMON, operator.xor),
    "sizeof": F((STRING,), SIZE, BYTES.__getitem__),
    "rand": F((), INTEGER, numbers.rand, state=(GENERATOR,)),
    "srand": F((UNSIGNED,), VOID, numbers.srand, state=(GENERATOR,)),
    "time": F((), LONG, _time, state=(CLOCK, SLEEPS, KEYBOARD), traits=Trait.CHANCE),
    "sleep": F((UNSIGNED,), VOID, list.append, state=(SLEEPS,)),
    # Characters and strings
    "character": F((LONG,), CHAR, texts.character),
    "characterCode": F((CHAR,), INTEGER, ord),
    **{name: F((CHAR,), BOOLEAN, texts.matching(pattern)) for name, pattern in CHARACTER_TESTS.items()},
    "toUpper": F((CHAR,), CHAR, lambda text: text.encode().upper().decode()),
    "toLower": F((CHAR,), CHAR, lambda text: text.encode().lower().decode()),
    "length": F((ANY,), SIZE, texts.length),
    "isEmpty": F((ANY,), BOOLEAN, operator.not_),
    "characterAt": F((STRING, SIZE), CHAR, texts.at),
    "substr": F((STRING, SIZE, SIZE), STRING, texts.substr, 2),
    "erased": F((STRING, SIZE, SIZE), STRING, texts.replaced, 2),
    "inserted": F((STRING, SIZE, STRING), STRING, lambda text, start, new: texts.replaced(text, start, 0, new)),
    "replaced": F((STRING, SIZE, SIZE, STRING), STRING, texts.replaced),
    "backwards": F((STRING,), STRING, lambda text: texts.narrow(text)[::-1]),
    "repeat": F((CHAR, SIZE), STRING, texts.repeat),
    "find": F((STRING, TEXT, SIZE), SIZE, texts.find, 1),
    "findLast": F((STRING, TEXT, SIZE), SIZE, texts.find_last, 1),
    "findFirstOf": F((STRING, TEXT, SIZE), SIZE, texts.first_among(True), 1),
    "findFirstNotOf": F((STRING, TEXT, SIZE), SIZE, texts.first_among(False), 1),
    "findLastOf": F((STRING, TEXT, SIZE), SIZE, texts.last_among(True), 1),
    "findLastNotOf": F((STRING, TEXT, SIZE), SIZE, texts.last_among(False), 1),
    "toString": F((COMMON,), STRING, texts.to_string),
    "stringToInteger": F((STRING,), INTEGER, texts.to_integer),
    "stringToLong": F((STRING,), LONG, partial(texts.to_integer, kind=LONG, caller="stol")),
    "stringToLongLong": F((STRING,), LONG, partial(texts.to_integer, kind=LONG, caller="stoll")),
    "stringToReal": F((STRING,), REAL, texts.to_real),
    "integerOrZero": F((STRING,), INTEGER, partial(texts.to_integer, caller="")),
    "realOrZero": F((STRING,), REAL, partial(texts.to_real, caller="")),
    "textOf": F((CHARACTERS,), STRING, texts.text_of),
    "copyText": F((CHARACTERS, STRING), VOID, texts.copy_text),
    "fillInPercents": F((STRING, ANY), STRING, texts.printed),
    # Vectors
    "copiesOf": F((ANY, LONG), ANY, vectors.copies_of),
    "append": F((ANY, ITEM), VOID, vectors.append),
    "takeOut": F((ANY,), VOID, vectors.take_out),
    "insertAt": F((ANY, LONG, ITEM), VOID, vectors.insert_at),
    "removeAt": F((ANY, LONG), VOID, vectors.remove_at),
    "resize": F((ANY, LONG, ITEM), VOID, vectors.resize),
    "clear": F((ANY,), VOID, list.clear),
    "sort": F((ANY, LONG), VOID, vectors.reordering(sorted), 1),
    "reverse": F((ANY, LONG), VOID, vectors.reordering(reversed), 1),
    "zeroed": F((ANY,), ANY, lambda made: made),
    # Exceptions
    **{name: F((STRING,), ANY, exceptions.making(name)) for name in exceptions.STANDARD if name != "exception"},
    **{name: F((ANY,), ANY, exceptions.making(name)) for name in exceptions.OF_VALUES.values()},
    "valueOf": F((ANY,), ANY, operator.attrgetter("value")),
    "messageOf": F((ANY,), STRING, operator.attrgetter("value")),
    # Streams
    "failed": F((FILE,), BOOLEAN, operator.attrgetter("has_failed")),
    "eof": F((FILE,), BOOLEAN, operator.attrgetter("is_at_end")),
    "isGood": F((FILE,), BOOLEAN, lambda stream: not (stream.has_failed or stream.is_at_end)),
    "isOpen": F((FILE,), BOOLEAN, lambda stream: not stream.closed),
    "clearFailure": F((FILE,), VOID, Stream.clear_failure),
    "rewind": F((FILE,), VOID, Stream.rewind),
    "ignore": F((FILE, LONG, CHAR), VOID, Stream.ignore, 2),
    "ignoreLine": F((FILE,), VOID, lambda stream: stream.ignore(sys.maxsize, "\n")),
    "skipSpaces": F((FILE,), VOID, Stream.skip_spaces),
    "peekCode": F((FILE,), INTEGER, Stream.peek),
    "inputCode": F((FILE,), INTEGER, Stream.code),
    "inputCharacter": F((FILE,), CHAR, Stream.character),
    "inputLine": F((FILE, CHAR), STRING, Stream.line, 1),
    "inputLineInto": F((FILE, CHARACTERS, LONG, CHAR), VOID, _fill_line, 1),
    "inputInto": F((FILE, CHARACTERS, LONG, CHAR), VOID, _fill, 1),
    "setText": F((FILE, STRING), VOID, Stream.set_text),
    "textIn": F((FILE,), STRING, operator.attrgetter("text")),
    # Items of a Display or a Write, which are handed its stream
    "setw": F((INTEGER,), FORMAT, _setting("width")),
    "setprecision": F((INTEGER,), FORMAT, _setting("precision")),
    "setfill": F((CHAR,), FORMAT, _setting("fill")),
    "setiosflags": F((STRING,), FORMAT, lambda stream, flags: stream.set_flags(*flags.split())),
    "resetiosflags": F((STRING,), FORMAT, lambda stream, flags: stream.reset_flags(*flags.split())),
    **{flag: F((), FORMAT, streams.choosing(flag)) for flag in streams.FLAGS},
    **{f"no{flag}": F((), FORMAT, _resetting(flag)) for flag in ("showpoint", "showpos", "boolalpha")},
    "defaultfloat": F((), FORMAT, _resetting(*streams.NOTATIONS)),
}
# fmt: on
SET_FORMAT = "setFormat"  # stands for a Display that has only formats
READERS = ("inputLine", "inputCharacter")  # storing one that has failed leaves the variable as it was

CONSTANTS: dict[str, tuple[float, Type]] = {
    "npos": (texts.NOT_FOUND, SIZE),
    "RAND_MAX": (numbers.RAND_MAX, INTEGER),
    "EOF": (-1, INTEGER),
    "EXIT_SUCCESS": (0, INTEGER),
    "EXIT_FAILURE": (1, INTEGER),
    "M_PI": (math.pi, REAL),
    "M_E": (math.e, REAL),
    "INT_MAX": (RANGES[INTEGER][-1], INTEGER),
    "INT_MIN": (RANGES[INTEGER][0], INTEGER),
    "LONG_MAX": (RANGES[LONG][-1], LONG),
    "LONG_MIN": (RANGES[LONG][0], LONG),
    "UINT_MAX": (RANGES[UNSIGNED][-1], UNSIGNED),
    "FLT_MAX": (streams.LARGEST_FLOAT, FLOAT),
    "DBL_MAX": (sys.float_info.max, REAL),
    "DBL_MIN": (sys.float_info.min, REAL),
}

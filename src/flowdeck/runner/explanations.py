"""Words a run's error for someone who knows only pseudocode.

The error itself keeps Python's text, since a program may catch it and display it. None of that text is passed on
from here: what no rule below knows gets a general sentence.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from flowdeck.algorithm.errors import INPUT_ENDED
from flowdeck.algorithm.values import Array, Halt, is_plain
from flowdeck.runner.shown_values import short_text

LONGEST_VALUE = 40
TOO_LARGE = "a number is too large for this step"
KINDS = {  # by the name of Python's type
    "str": "a String",
    "int": "an Integer",
    "float": "a Real",
    "bool": "a Boolean",
    "NoneType": "Nothing",
    "list": "a list",
    "Array": "an array",
    "tuple": "a tuple",
    "set": "a set",
    "dict": "a dictionary",
    "range": "a run of numbers",
    "complex": "a complex number",
    "type": "a type",
    "Exception": "an Error",
    **dict.fromkeys(("TextIOWrapper", "_io.TextIOWrapper"), "a file"),
}
SEQUENCE = re.compile(r"dict_(keys|values|items)|\w*iterator|enumerate|zip|reversed|generator")
SIGNS = {"//": "DIV", "%": "MOD", "** or pow()": "^"}
FILE_FAILURES = {
    FileNotFoundError: "there is no file {!r} in this run",
    FileExistsError: "there is a file {!r} already",
    IsADirectoryError: "{!r} is a folder, not a file",
}

# Patterns in Python's messages, and what to say. The groups `a` and `b` are types.
# These say more than the name of the operation that failed could.
PARTICULAR = {
    r"^invalid literal for int\(\) with base 10: (?P<text>.*)": "{text} is not a whole number",
    r"^could not convert string to float: (?P<text>.*)": "{text} is not a number",
    r"^I/O operation on closed file": "the file has been closed",
    r"^not readable": "the file was not opened for reading",
    r"^not writable": "the file was not opened for writing",
    r"^object of type '(?P<a>.*)' has no len": "{a} has no length",
    r"^math domain error|^expected a nonnegative input": "the function has no result for that number",
    r"index out of range$": "the subscript is outside the list or text",
    r"not in (list|tuple|range)$|^substring not found": "what is sought is not in the list or text",
    r"^Exceeds the limit \(\d+ digits\)": "the number has too many digits",
}
# These are for the operators and the statements.
GENERAL = {
    r"^unsupported operand type\(s\) for (?P<sign>.*): '(?P<a>.*)' and '(?P<b>.*)'": (
        "`{sign}` cannot be used on {a} and {b}"
    ),
    r"^'(?P<sign>\S+)' not supported between instances of '(?P<a>.*)' and '(?P<b>.*)'": (
        "`{sign}` cannot compare {a} with {b}"
    ),
    r"^bad operand type for unary (?P<sign>\S+): '(?P<a>.*)'": "`{sign}` needs a number, not {a}",
    r'^can only concatenate str \(not "(int|float)"': (
        "`+` cannot join a String to a number; to show both, put a comma between them"
    ),
    r'^can only concatenate (?P<a>\w+) \(not "(?P<b>.*)"': "`+` cannot be used on {a} and {b}",
    r"^can't multiply sequence by non-int of type '(?P<a>.*)'": "a text or list cannot be multiplied by {a}",
    r"during string formatting|for format string|format requires|format character|format: ": (
        "`MOD` needs numbers, not a text"
    ),
    r"^list indices must be": (
        "a subscript must be an Integer; store it in an Integer variable first, or divide with DIV"
    ),
    r"indices must be integers": "a subscript must be an Integer",
    r"^'str' object does not support item assignment": (
        "a String cannot be changed one character at a time; build a new one with substring"
    ),
    r"^'(?P<a>tuple|range)' object does not support item assignment": "the items of {a} cannot be changed",
    r"^'(?P<a>.*)' object (is not subscriptable|does not support item assignment)": (
        "{a} has no elements, so it takes no subscript"
    ),
    r"^type '.*' is not subscriptable": "a type has no elements, so it takes no subscript",
    r"^'(?P<a>.*)' object is not iterable": "{a} has no items to go through",
    r"^'(?P<a>.*)' object cannot be interpreted as an integer": "an Integer is needed here, not {a}",
    r"^'NoneType' object has no attribute '(?P<name>\w+)'": "nothing has been stored here yet, so there is no `{name}`",
    r"^'(?P<a>.*)' object has no attribute '(close|readline|write)'": "a file is needed here, not {a}",
    r"^'(?P<a>.*)' object has no attribute '(?P<name>\w+)'": "{a} has no `{name}`",
    r"^type object '.*' has no attribute '(?P<name>\w+)'": "the type itself has no `{name}`",
    r"^expected str, bytes or os.PathLike object, not (?P<a>.*)": "a file's name must be a String, not {a}",
    r"^cannot unpack non-iterable (?P<a>.*) object": "{a} has no items to share among several variables",
    r"^not enough values to unpack": "there are fewer values than variables to store them in",
    r"^too many values to unpack": "there are more values than variables to store them in",
    r"unhashable type: '(?P<a>[^']*)'": "{a} can be changed, so it cannot be a dictionary's key or an item of a set",
    r"^int\(\) argument must be .*, not '(?P<a>.*)'": "{a} cannot be stored as an Integer",
    r"^cannot fit .* into an index": TOO_LARGE,
    r"^exceptions must derive from": "only an error can be raised",
    r"^cannot convert float (NaN|infinity) to integer": "this Real is not a finite number, so it can't be an Integer",
    r"changed (size )?during iteration": "the loop has added to, or taken from, the collection that it goes through",
}


def note_operation(error: Exception, name: str, arguments: Sequence[Any]) -> None:
    """As words, so that an error that is kept holds none of the program's files open."""
    values = [_value_in_words(argument) for argument in arguments]
    listed = " and ".join(filter(None, [", ".join(values[:-1]), *values[-1:]]))
    vars(error).setdefault("misuse", f"`{name}` cannot be used on {listed}" if listed else "")


def explain(error: BaseException, is_own: bool = False) -> str:
    """An error's kind is named only if the program raised it itself."""
    text = _message(error)
    if is_plain(error):
        kind = "Error" if type(error) is Exception else type(error).__name__
        return ": ".join(filter(None, [kind if is_own or not text else "", text]))
    return (
        _by_kind(error)
        or _by_pattern(PARTICULAR, text)
        or vars(error).get("misuse")
        or _by_pattern(GENERAL, text)
        or (TOO_LARGE if isinstance(error, OverflowError) else "")
        or "this step cannot be carried out with these values"
    )


def _message(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except (Exception, Halt):  # the program's own toString can fail too
        return ""


def _by_kind(error: BaseException) -> str:
    match error:
        case NameError(name=str(name)):
            return f"`{name}` is used before it has been given a value"
        case OSError(filename=str(name)) if type(error) in FILE_FAILURES:
            return FILE_FAILURES[type(error)].format(name)
        case KeyError(args=[key]) if not vars(error).get("misuse"):
            return f"there is no key {_shortened(key)}" if _can_be_shown(key) else "there is no such key"
        case EOFError():
            return INPUT_ENDED
        case ZeroDivisionError():
            return "division by zero"
        case RecursionError():
            return "the calls are nested too deeply"
        case MemoryError():
            return "the program's values grew too large"
    return ""


def _by_pattern(rules: dict[str, str], text: str) -> str:
    wording: dict[str, Callable[[str], str]] = {"a": _kind, "b": _kind, "sign": lambda sign: SIGNS.get(sign, sign)}
    for pattern, sentence in rules.items():
        if found := re.search(pattern, text):
            return sentence.format_map({key: wording.get(key, str)(part) for key, part in found.groupdict().items()})
    return ""


def _kind(name: str) -> str:
    """Any other name is that of one of the program's classes, or of a kind of error."""
    if SEQUENCE.fullmatch(name):
        return "a sequence"
    return KINDS.get(name) or f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


def _value_in_words(value: Any) -> str:
    kind = _kind(type(value).__name__)
    return f"the {kind.partition(' ')[2]} {_shortened(value)}" if _can_be_shown(value) else kind


def _can_be_shown(value: Any) -> bool:
    return type(value) in (str, int, float, bool, list, Array, tuple, set, dict)


def _shortened(value: Any) -> str:
    text = short_text(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"

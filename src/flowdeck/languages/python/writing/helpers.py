"""The small functions that a written program is given, where Python has nothing that does the same."""

import ast
from functools import cache

from flowdeck.algorithm.walk import reachable

MODULES = ("argparse", "copy", "decimal", "math", "operator", "os", "random", "re", "sys", "time")
FROM_DATACLASSES = ("dataclass", "field")

SOURCE = r'''
def to_do(step):
    """Stands for a step in plain English. Replace each call with Python that does it."""
    sys.exit(f"Not written yet: {step}")

class Ref:
    """Holds a variable that a function shares with its caller."""

    def __init__(self, *value):
        if value:
            self.value = value[0]

class ElementRef:
    """Lets a function read and change one element of its caller's list."""

    def __init__(self, items, position):
        self.items = items
        self.position = position

    @property
    def value(self):
        return self.items[self.position]

    @value.setter
    def value(self, new):
        self.items[self.position] = new

class FieldRef:
    """Lets a function read and change one field of its caller's object."""

    def __init__(self, owner, name):
        self.owner = owner
        self.name = name

    @property
    def value(self):
        return getattr(self.owner, self.name)

    @value.setter
    def value(self, new):
        setattr(self.owner, self.name, new)

class Array(list):
    """A list in which a negative subscript is an error."""

    def __getitem__(self, position):
        return super().__getitem__(self.checked(position))

    def __setitem__(self, position, value):
        super().__setitem__(self.checked(position), value)

    def checked(self, position):
        if isinstance(position, int) and not 0 <= position < len(self):
            raise IndexError(f"subscript {position} is outside the array, which runs from 0 to {len(self) - 1}")
        return position

def filled_array(sizes, values, blank, kind=list):
    """An array of those sizes that starts with the values, row by row."""
    if any(not isinstance(size, int) or size < 0 for size in sizes):
        raise ValueError("an array's size must be a whole number, 0 or more")
    if len(sizes) > 1 and not (values and isinstance(values[0], list)):
        width = max(1, math.prod(sizes[1:]))
        values = [values[start : start + width] for start in range(0, len(values), width)]
    if len(values) > sizes[0]:
        raise ValueError(f"an array of size {sizes[0]} is given too many values")
    if len(sizes) == 1:
        return kind(values + [blank] * (sizes[0] - len(values)))
    rows = values + [[]] * (sizes[0] - len(values))
    return kind(filled_array(sizes[1:], row, blank, kind) for row in rows)

def home_of(owner, *homes):
    """Of the classes that declare a static field, the nearest to this object or class."""
    kind = owner if isinstance(owner, type) else type(owner)
    return next((home for home in kind.__mro__ if home in homes), kind)

def contains(whole, sought):
    return sought in whole

def right(text, count):
    """The last so many characters."""
    return mid(text, len(text) - count + 1, count)

def to_boolean(text):
    """True or False, whichever the text spells."""
    if text.strip().lower() not in ("true", "false"):
        raise ValueError(f"{text!r} is neither True nor False")
    return text.strip().lower() == "true"

def is_integer(text):
    """Whether the text is a whole number."""
    if not isinstance(text, str):
        return type(text) is int
    return re.fullmatch(r"[-+]?[0-9]+", text.strip()) is not None

def is_real(text):
    """Whether the text is a number."""
    if not isinstance(text, str):
        return type(text) in (int, float)
    return re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)", text.strip()) is not None

def number_or_text(text):
    """The number that the text spells, or else the text."""
    if not isinstance(text, str) or not is_real(text):
        return text
    return float(text) if "." in text else int(text)

def is_same_entry(first, second):
    """Whether two entries match. It stops at a pair like 042 and 42."""
    is_same_number = number_or_text(first) == number_or_text(second)
    if is_same_number and isinstance(first, str) and isinstance(second, str) and first != second:
        sys.exit(f"The entries {first} and {second} are equal as numbers, but differ as texts.")
    return is_same_number

def to_number(text):
    number = number_or_text(text)
    return float(number) if isinstance(number, str) else number

def currency_format(amount):
    """The amount like $1,234.50."""
    sign = "-" if amount < 0 else ""
    return f"{sign}${round_half_up(abs(amount), 2):,.2f}"

def eof(file):
    """Whether the file has no more to read."""
    position = file.tell()
    line = file.readline()
    file.seek(position)
    return line == ""

def read_line(file):
    """The next line, without its ending."""
    line = file.readline()
    if line == "":
        raise EOFError(f"{file.name} has no more to read")
    return line.rstrip("\n")

def append(subject, item):
    """Adds the item to a list, or gives two texts joined."""
    return subject + item if isinstance(subject, str) else subject.append(item)

def substring(text, first, last=None):
    """The characters from first to last, both included."""
    if last is None:
        last = len(text) - 1
    if first < 0 or last >= len(text):
        raise IndexError(f"positions {first} to {last} are not all inside a text of length {len(text)}")
    return text[first : last + 1]

def from_one(position, last=None):
    """The subscript for a position that is counted from 1."""
    if position != int(position):
        raise TypeError(f"a position must be a whole number, not {position}")
    if position < 1 or (last is not None and position > last):
        raise IndexError(f"there is no position {position}")
    return int(position) - 1

def mid(text, position, count):
    """So many characters, where the first is at position 1."""
    if position < 1 or count < 0 or position + count - 1 > len(text):
        raise IndexError(f"a text of length {len(text)} has no {count} characters from position {position}")
    return text[position - 1 : position - 1 + count]

def with_character(text, position, new):
    """The text with one character replaced, since Python cannot change a text."""
    if len(new) != 1:
        raise ValueError("only one character can be stored at a position in a text")
    if not 0 <= position < len(text):
        raise IndexError(f"position {position} is outside a text of length {len(text)}")
    return text[:position] + new + text[position + 1 :]

def with_inserted(text, position, new):
    """The text with the new one put in at that position."""
    if not 0 <= position <= len(text):
        raise IndexError(f"position {position} is outside a text of length {len(text)}")
    return text[:position] + new + text[position:]

def with_deleted(text, first, last):
    """The text without its characters from first to last."""
    return text[:first] + text[first + len(substring(text, first, last)) :]

def one_character(text):
    """The text, which must fit in a CHAR."""
    if len(text) > 1:
        raise ValueError(f"a CHAR holds one character, but this text has {len(text)}")
    return text

def whole_number(number):
    """The number, which must fit in an INTEGER."""
    if number != int(number):
        sys.exit(f"{number} goes into an INTEGER, but has a fraction.")
    return int(number)

def round_half_up(number, places=0):
    """Like round, but a half goes away from 0."""
    if isinstance(number, int) and places >= 0:
        return number
    unit = decimal.Decimal(1).scaleb(-places)
    rounded = decimal.Decimal(str(number)).quantize(unit, decimal.ROUND_HALF_UP, decimal.Context(prec=700))
    return float(rounded) if places > 0 else int(rounded)

def as_decimal(number):
    """Python makes 0.1 + 0.2 a hair more than 0.3. This takes such an error off."""
    if not isinstance(number, float) or number.is_integer():
        return number
    short = round(number, 6) + 0.0
    is_left_over = (number * 2**64).is_integer()  # as from 0.1 + 0.2 - 0.3; a tiny number that is meant is kept
    if abs(number - short) < 1e-9 and (short != 0 or is_left_over):
        return short
    short = float(f"{number:.12g}")  # twelve digits
    return short if abs(number - short) < abs(number) * 1e-14 else number

def to_fixed(number, places):
    return format(round_half_up(number, int(places)), f".{int(places)}f")

def sign(number):
    return (number > 0) - (number < 0)

def div(a, b):
    """Like //, but rounded towards 0."""
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient

def mod(a, b):
    """Like %, but with the sign of a."""
    return a - b * div(a, b)

def divide(a, b):
    """Like /, but a whole number if it divides exactly."""
    return int(a // b) if a % b == 0 else a / b

def sorted_by(items, keys, descending=False):
    order = sorted(range(len(items)), key=lambda position: keys[position], reverse=descending)
    return [items[position] for position in order]

def sort_by(items, keys, descending=False):
    items[:] = sorted_by(items, keys, descending)

def pick_by(pick, items, keys, *fallback):
    """The item whose key is picked by max or min."""
    if fallback and not items:
        return fallback[0]
    return items[pick(range(len(items)), key=lambda position: keys[position])]

def with_rest(items, before, after):
    """So many items from each end, with a list of the rest between them."""
    items = list(items)
    if len(items) < before + after:
        raise ValueError(f"not enough values to unpack (expected at least {before + after}, got {len(items)})")
    end = len(items) - after
    return (*items[:before], items[before:end], *items[end:])

def combine(subject, sign, other):
    """Applies the operator. A collection is changed, not copied."""
    names = {"+": "iadd", "-": "isub", "*": "imul", "/": "itruediv", "DIV": "ifloordiv"}
    names.update(bitAnd="iand", bitOr="ior", bitXor="ixor")
    return getattr(operator, names[sign])(subject, other)

def type_word(kind):
    words = {int: "Integer", float: "Real", str: "String", bool: "Boolean", Exception: "Error"}
    words.update({list: "List", dict: "Dictionary", set: "Set", tuple: "Tuple"})
    return words.get(kind, kind.__name__)

def is_a(value, word):
    return word in map(type_word, type(value).__mro__)
'''


def _definitions() -> dict[str, str]:
    lines = SOURCE.split("\n")
    nodes = [node for node in ast.parse(SOURCE).body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
    return {node.name: "\n".join(lines[node.lineno - 1 : node.end_lineno]) for node in nodes}


HELPERS = _definitions()
PROVIDED = frozenset({*MODULES, *FROM_DATACLASSES, *HELPERS})


@cache
def needed_by(source: str) -> set[str]:
    """The modules and helpers that the source names, and those that they name in turn."""
    return reachable(_named_in(source), lambda name: _named_in(HELPERS.get(name, "")))


def _named_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name) and node.id in PROVIDED}

"""The operation that each of Python's functions and methods becomes."""

import math
from importlib import import_module

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.operations import BY_METHOD, OPERATIONS, Operation
from flowdeck.algorithm.value_types import PLAIN_TYPES

FUNCTIONS = {
    "len": "length", "int": "toInteger", "float": "toReal", "str": "toString", "repr": "quoted", "bool": "toBoolean",
    "round": "round", "abs": "abs", "format": "format", "chr": "character", "ord": "characterCode",
    "sorted": "sorted", "max": "largest", "min": "smallest", "sum": "sum", "any": "anyOf", "all": "allOf",
    "range": "numbers", "enumerate": "numbered", "zip": "paired", "reversed": "lastToFirst",
    "list": "toList", "tuple": "toTuple", "set": "toSet", "dict": "toDictionary",
    "divmod": "divMod", "bin": "toBinary", "oct": "toOctal", "hex": "toHex", "type": "typeOf",
    "math.prod": "product", "math.isclose": "isClose", "math.comb": "combinations",
    "random.randint": "random", "random.random": "randomReal", "random.uniform": "randomBetween",
    "random.randrange": "randomBelow", "random.choice": "randomItem", "random.sample": "randomSample",
    "random.shuffle": "randomize", "random.seed": "randomSeed", "time.sleep": "wait",
    "open": "openFile", "next": "nextLine", "os.path.isfile": "fileExists", "os.path.exists": "fileExists",
    "os.remove": "deleteFile", "os.rename": "renameFile", "copy.copy": "shallowCopy", "copy.deepcopy": "deepCopy",
}  # fmt: skip
SAME_IN_MATH = """sqrt pow sin cos tan asin acos atan atan2 floor ceil trunc isqrt log log10 log2 exp hypot fabs radians
    degrees gcd lcm factorial""".split()
FUNCTIONS |= {f"math.{name}": name for name in SAME_IN_MATH}

# A function goes by its dotted name, and a method by a dot and its name.
BY_PYTHON = {python: OPERATIONS[name] for python, name in FUNCTIONS.items()}
BY_PYTHON |= {f".{name}": operation for name, operation in BY_METHOD.items()}
PYTHON_SPELLINGS = {operation.name: python for python, operation in BY_PYTHON.items()}

# Where an operation's keyword argument stands among its arguments, counting a method's subject.
KEYWORD_POSITIONS = {
    ("numbered", "start"): 1,
    ("sum", "start"): 1,
    ("round", "ndigits"): 1,
    ("toInteger", "base"): 1,
    ("split", "sep"): 1,
    ("split", "maxsplit"): 2,
    ("randomSample", "k"): 1,
    ("sorted", "reverse"): 1,
    ("sort", "reverse"): 1,
    ("openFile", "file"): 0,
    ("openFile", "mode"): 1,
}
TYPE_WORDS = {kind.__name__: word for word, kind in PLAIN_TYPES.items()}

LETTERS = "abcdefghijklmnopqrstuvwxyz"
LIBRARY_VALUES: dict[str, t.Expr] = {
    "math.pi": t.Call("pi"),
    "math.e": t.Literal(math.e),
    "math.tau": t.Literal(math.tau),
    "math.inf": t.Literal(math.inf),
    "string.ascii_lowercase": t.Literal(LETTERS),
    "string.ascii_uppercase": t.Literal(LETTERS.upper()),
    "string.ascii_letters": t.Literal(LETTERS + LETTERS.upper()),
    "string.digits": t.Literal("0123456789"),
    "string.punctuation": t.Literal(r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""),
    "NotImplemented": t.Call("notComparable"),
}

# Importing one of these to see what it has does nothing else.
KNOWN_MODULES = ("math", "random", "string", "time", "sys", "copy", "os", "os.path", "abc", "dataclasses", "typing")


def has_member(module: str, name: str) -> bool:
    """Any module that we don't know might have it."""
    return module not in KNOWN_MODULES or hasattr(import_module(module), name)


def empty_value(maker: str) -> t.Expr | None:
    """What `int()`, `list()` and their kin give."""
    plain: dict[str, int | float | str] = {"int": 0, "float": 0.0, "str": "", "bool": False}
    if maker in plain:
        return t.Literal(plain[maker])
    return t.Call("toSet") if maker == "set" else t.Items(TYPE_WORDS[maker]) if maker in TYPE_WORDS else None


def is_harmless(python: str) -> bool:
    """Whether calling it can neither change nor show anything."""
    if python in BY_PYTHON:
        return not BY_PYTHON[python].has_effect
    return python in ("isinstance", "super", "pow", "map", "filter", ".format")


def in_positions(operation: Operation, arguments: tuple[t.Expr, ...]) -> tuple[t.Expr, ...] | None:
    """The arguments without their names, if the operation takes them in just this order."""
    placed = []
    for position, argument in enumerate(arguments):
        if isinstance(argument, t.Named) and KEYWORD_POSITIONS.get((operation.name, argument.name)) != position:
            return None
        placed.append(argument.value if isinstance(argument, t.Named) else argument)
    return tuple(placed) if operation.accepts(len(placed)) else None

"""The built-in functions. One row gives a function's name, Python spelling, type, behaviour and help."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from random import Random
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.types import ANY, BOOLEAN, INTEGER, NOTHING, REAL, STRING, Type, item_of, list_of
from flowdeck.algorithm.values import multiply, to_text, weighed
from flowdeck.algorithm.walk import walk
from flowdeck.pseudocode import behaviours as do
from flowdeck.pseudocode.behaviours import method

Rule = Callable[[list[Type]], Type]


class Builtin(NamedTuple):
    name: str
    parameters: str  # "x?" may be left out; "x..." stands for any number
    python: str  # a function's dotted name, or ".method"; empty if the translator picks it by a rule
    result: Type | Rule
    behaviour: do.Behaviour
    summary: str
    effect: str = ""  # "changes" its first argument, uses "chance", or both

    def accepts(self, count: int) -> bool:
        names = self.parameters.split()
        required = sum(not name.endswith(("?", "...")) for name in names)
        return required <= count and (count <= len(names) or self.parameters.endswith("..."))

    def result_type(self, arguments: list[Type]) -> Type:
        return self.result if isinstance(self.result, Type) else self.result(arguments)


def same(kinds: list[Type]) -> Type:
    return kinds[0]


def item(kinds: list[Type]) -> Type:
    return item_of(kinds[0])


def element(kinds: list[Type]) -> Type:
    return ty.join_all([ty.element_of(kinds[0]), *kinds[2:]])


def looked_up(kinds: list[Type]) -> Type:
    return element(kinds if len(kinds) == 3 else [*kinds, NOTHING])


def listed(kinds: list[Type]) -> Type:
    return list_of(item(kinds) if kinds else ty.UNSEEN)


def one_of(kinds: list[Type]) -> Type:
    return item(kinds) if len(kinds) == 1 else ty.join_all(kinds)


def summed(kinds: list[Type]) -> Type:
    kind = ty.join_all([item(kinds), *kinds[1:]])
    return INTEGER if kind == BOOLEAN else kind


def rows(*columns: Type) -> Type:
    return list_of(Type("Tuple", columns))


def as_set(kinds: list[Type]) -> Type:
    return Type("Set", listed(kinds).parts)


TEXTS = list_of(STRING)
CHANGES, CHANCE = "changes", "chance"
B = Builtin

# fmt: off
TEXTBOOK = (
    B("length", "value", "len", INTEGER, len, "The number of characters or items"),
    B("toUpper", "text", ".upper", STRING, method("upper"), "The text in capitals"),
    B("toLower", "text", ".lower", STRING, method("lower"), "The text in small letters"),
    B("substring", "text first last?", "", STRING, do.substring, "The characters from first to last, both in"),
    B("contains", "whole sought", "", BOOLEAN, lambda whole, sought: weighed(sought) in whole,
      "Whether a text or collection has it"),
    B("append", "list item", ".append", lambda k: STRING if k[0] == STRING else ANY, do.append,
      "Adds to the end of a list; of two texts, gives them joined", CHANGES),
    B("isInteger", "text", "", BOOLEAN, do.converts_to(r"[-+]?[0-9]+"), "Whether the text is a whole number"),
    B("isReal", "text", "", BOOLEAN, do.converts_to(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)"),
      "Whether the text is a number"),
    B("isDigit", "text", ".isdigit", BOOLEAN, method("isdigit"), "Whether it is all digits"),
    B("isLetter", "text", ".isalpha", BOOLEAN, method("isalpha"), "Whether it is all letters"),
    B("isUpper", "text", ".isupper", BOOLEAN, method("isupper"), "Whether its letters are capitals"),
    B("isLower", "text", ".islower", BOOLEAN, method("islower"), "Whether its letters are small"),
    B("isWhiteSpace", "text", ".isspace", BOOLEAN, method("isspace"), "Whether it is all spaces"),
    B("stringToInteger", "text base?", "", INTEGER, int, "The whole number that the text spells"),
    B("stringToReal", "text", "", REAL, float, "The number that the text spells"),
    B("toInteger", "value base?", "int", INTEGER, int, "The number without its fraction"),
    B("toReal", "value", "float", REAL, float, "The number as a Real"),
    B("currencyFormat", "amount", "", STRING, do.currency, "The amount like $1,234.50"),
    B("random", "low high", "random.randint", INTEGER, Random.randint,
      "A whole number from low to high, both in", CHANCE),
    B("round", "number places?", "round", lambda k: INTEGER if len(k) == 1 else k[0], do.rounded,
      "The nearest number; a half goes to the even one"),
    B("abs", "number", "abs", same, abs, "The number without its sign"),
    B("sqrt", "number", "math.sqrt", REAL, math.sqrt, "The square root"),
    B("pow", "base exponent", "math.pow", REAL, math.pow, "The power, as a Real"),
    *(B(name, "radians", f"math.{name}", REAL, getattr(math, name), f"The {word}")
      for name, word in (("sin", "sine"), ("cos", "cosine"), ("tan", "tangent"))),
)

EXTENSIONS = (
    # Text
    B("toString", "value", "str", STRING, to_text, "The value as Display shows it"),
    B("toStrings", "items", "", TEXTS, do.texts, "Each item as Display shows it"),
    B("quoted", "value", "repr", STRING, lambda value: repr(weighed(value)), "The value as a list shows it"),
    B("format", "value pattern", "format", STRING, do.formatted, "The value laid out by a pattern"),
    B("trim", "text characters?", ".strip", STRING, method("strip"), "Without spaces at either end"),
    B("trimLeft", "text characters?", ".lstrip", STRING, method("lstrip"), "Without spaces at the start"),
    B("trimRight", "text characters?", ".rstrip", STRING, method("rstrip"), "Without spaces at the end"),
    B("toTitle", "text", ".title", STRING, method("title"), "With a capital on each word"),
    B("capitalize", "text", ".capitalize", STRING, method("capitalize"), "With a capital at the start only"),
    B("swapCase", "text", ".swapcase", STRING, method("swapcase"), "With capitals and small letters swapped"),
    B("foldCase", "text", ".casefold", STRING, method("casefold"), "In small letters, for comparing"),
    B("padLeft", "text width fill?", ".rjust", STRING, method("rjust", do.guard_width), "Filled on the left"),
    B("padRight", "text width fill?", ".ljust", STRING, method("ljust", do.guard_width), "Filled on the right"),
    B("center", "text width fill?", ".center", STRING, method("center", do.guard_width), "Filled on both sides"),
    B("padZeros", "text width", ".zfill", STRING, method("zfill", do.guard_width), "Filled with zeros in front"),
    B("replace", "text old new times?", ".replace", STRING, method("replace", do.guard_replace),
      "With new in place of old"),
    B("split", "text separator? times?", ".split", TEXTS, method("split"), "The words, or the separated pieces"),
    B("splitFromEnd", "text separator? times?", ".rsplit", TEXTS, method("rsplit"), "The same, counted from the end"),
    B("partition", "text separator", ".partition", Type("Tuple", (STRING,) * 3), method("partition"),
      "What is before the first separator, the separator, and what is after"),
    B("withoutPrefix", "text start", ".removeprefix", STRING, method("removeprefix"), "Without that start"),
    B("withoutSuffix", "text end", ".removesuffix", STRING, method("removesuffix"), "Without that end"),
    B("isTitle", "text", ".istitle", BOOLEAN, method("istitle"), "Whether each word starts with a capital"),
    B("splitLines", "text", ".splitlines", TEXTS, method("splitlines"), "The lines"),
    B("join", "separator texts", ".join", STRING, do.join, "The texts, with the separator between them"),
    B("find", "text sought start? before?", ".find", INTEGER, method("find"), "Its first position, or -1"),
    B("findLast", "text sought start? before?", ".rfind", INTEGER, method("rfind"), "Its last position, or -1"),
    B("startsWith", "text start", ".startswith", BOOLEAN, method("startswith"), "Whether it starts so"),
    B("endsWith", "text end", ".endswith", BOOLEAN, method("endswith"), "Whether it ends so"),
    B("isLetterOrDigit", "text", ".isalnum", BOOLEAN, method("isalnum"), "Whether it is letters and digits"),
    B("isDecimal", "text", ".isdecimal", BOOLEAN, method("isdecimal"), "Whether it is all decimal digits"),
    B("isNumeric", "text", ".isnumeric", BOOLEAN, method("isnumeric"), "Whether it is all numerals"),
    B("isAscii", "text", ".isascii", BOOLEAN, method("isascii"), "Whether it is all ASCII"),
    B("character", "code", "chr", STRING, chr, "The character with that code"),
    B("characterCode", "character", "ord", INTEGER, ord, "The character's code"),
    # Collections
    B("isEmpty", "value", "", BOOLEAN, operator.not_, "Whether it has no characters or items"),
    B("part", "items start before? step?", "", same, do.part, "From start, up to but not including before"),
    B("withRest", "items before after", "", Type("Tuple"), do.with_rest,
      "So many items from each end, with a list of the rest between them"),
    B("repeat", "items times", "", same, multiply, "A text or list, that many times over"),
    B("backwards", "items", "", same, lambda items: items[::-1], "A copy of a text or list, last first"),
    B("indexOf", "items sought start? before?", ".index", INTEGER, method("index", do.weigh_sought),
      "Its first position; an error if it isn't there"),
    B("countOf", "items sought", ".count", INTEGER, method("count", do.weigh_sought), "How often it occurs"),
    B("copyOf", "collection", ".copy", same, method("copy"), "A new collection with the same items"),
    B("appendAll", "list items", ".extend", NOTHING, do.append_all, "Adds the items to the end", CHANGES),
    B("insertAt", "list position item", ".insert", NOTHING, method("insert"), "Puts the item there", CHANGES),
    B("removeItem", "collection item", ".remove", NOTHING, method("remove", do.weigh_sought),
      "Removes the first such item", CHANGES),
    B("takeOut", "collection where? fallback?", ".pop", element, method("pop"),
      "Removes and gives the item at a position or key; by default the last", CHANGES),
    B("removeAt", "collection where", "", NOTHING, operator.delitem, "Removes that position or key", CHANGES),
    B("replacePart", "list start before items", "", NOTHING, do.replace_part, "Replaces a part", CHANGES),
    B("clear", "collection", ".clear", NOTHING, method("clear"), "Removes everything", CHANGES),
    B("reverse", "list", ".reverse", NOTHING, method("reverse"), "Turns the list round", CHANGES),
    B("sort", "list descending?", ".sort", NOTHING, do.sort, "Puts the list in order", CHANGES),
    B("combine", "subject operator other", "", same, do.combine,
      "Applies the operator; a collection is changed, not copied", CHANGES),
    B("sorted", "items descending?", "sorted", listed, lambda items, down=False:
      sorted(do.gathered(items), reverse=down), "A new list, in order"),
    B("sortedBy", "list keys descending?", "", listed, do.sorted_by, "A new list, in the order of the keys"),
    B("largest", "items more...", "max", one_of, do.extreme(max), "The largest item or argument"),
    B("smallest", "items more...", "min", one_of, do.extreme(min), "The smallest item or argument"),
    B("largestBy", "list keys", "", item, do.extreme_by(max), "The item with the largest key"),
    B("smallestBy", "list keys", "", item, do.extreme_by(min), "The item with the smallest key"),
    B("sum", "items start?", "sum", summed, do.total, "The items added up"),
    B("anyOf", "items", "any", BOOLEAN, any, "Whether some item is true"),
    B("allOf", "items", "all", BOOLEAN, all, "Whether every item is true"),
    B("numbers", "start before? step?", "range", list_of(INTEGER), do.numbers,
      "Whole numbers from start up to before; given one argument, from 0 up to it"),
    B("numbered", "items first?", "enumerate", lambda k: rows(INTEGER, item(k)), do.one_use(enumerate),
      "Each item after its number, for For Each"),
    B("paired", "items more...", "zip", lambda k: rows(*map(item_of, k)), do.one_use(zip),
      "The items side by side, for For Each"),
    B("lastToFirst", "items", "reversed", listed, reversed, "The items from the end, for For Each"),
    B("toList", "items?", "list", listed, list, "The items as a list"),
    B("toTuple", "items?", "tuple", lambda k: Type("Tuple"), lambda items=(): weighed(tuple(items)),
      "The items as a tuple"),
    B("toSet", "items?", "set", as_set, set, "The different items"),
    B("toDictionary", "pairs?", "dict", ANY, dict, "A dictionary of the pairs"),
    B("keysOf", "dictionary", ".keys", listed, method("keys"), "The keys"),
    B("valuesOf", "dictionary", ".values", lambda k: list_of(element(k)), method("values"), "The values"),
    B("pairsOf", "dictionary", ".items", lambda k: rows(item(k), element(k)), method("items"),
      "Each key with its value"),
    B("lookUp", "dictionary key fallback?", ".get", looked_up, method("get"), "The key's value, or the fallback"),
    B("lookUpOrAdd", "dictionary key fallback?", ".setdefault", looked_up, method("setdefault"),
      "The same, and stores the fallback", CHANGES),
    B("takeOutPair", "dictionary", ".popitem", lambda k: item_of(rows(item(k), element(k))), method("popitem"),
      "Removes and gives the newest key with its value", CHANGES),
    B("includeAll", "collection other", ".update", NOTHING, method("update"),
      "Adds to a dictionary or set all that the other has", CHANGES),
    B("include", "set item", ".add", NOTHING, method("add"), "Adds the item to a set", CHANGES),
    B("exclude", "set item", ".discard", NOTHING, method("discard"), "Removes it, if it is there", CHANGES),
    *(B(name, "set other", f".{name}", ANY, method(name), f"The {name} of two sets")
      for name in ("union", "intersection", "difference")),
    B("isSubset", "set other", ".issubset", BOOLEAN, method("issubset"), "Whether the other has all its items"),
    # Numbers
    *(B(name, "number", f"math.{name}", INTEGER, getattr(math, name), summary) for name, summary in (
        ("floor", "Rounded down"), ("ceil", "Rounded up"), ("trunc", "Rounded towards 0"),
        ("isqrt", "The square root, rounded down"))),
    *(B(name, parameters, f"math.{name}", REAL, getattr(math, name), summary) for name, parameters, summary in (
        ("log", "number base?", "The logarithm"), ("log10", "number", "The logarithm to base 10"),
        ("log2", "number", "The logarithm to base 2"), ("exp", "number", "e to that power"),
        ("asin", "number", "The inverse sine"), ("acos", "number", "The inverse cosine"),
        ("atan", "number", "The inverse tangent"), ("atan2", "y x", "The angle of a point"),
        ("hypot", "x more...", "The distance from the origin"), ("fabs", "number", "abs, as a Real"),
        ("radians", "degrees", "The angle in radians"), ("degrees", "radians", "The angle in degrees"))),
    B("pi", "", "", REAL, lambda: math.pi, "3.14159…"),
    B("product", "items", "math.prod", summed, lambda items: reduce(multiply, items, 1), "The items multiplied"),
    B("gcd", "a b", "math.gcd", INTEGER, math.gcd, "The greatest common divisor"),
    B("lcm", "a b", "math.lcm", INTEGER, math.lcm, "The least common multiple"),
    B("isClose", "a b", "math.isclose", BOOLEAN, math.isclose, "Whether they agree to nine digits"),
    B("factorial", "n", "math.factorial", INTEGER, do.counting(math.factorial), "1 × 2 × … × n"),
    B("combinations", "n k", "math.comb", INTEGER, do.counting(math.comb), "The ways to choose k of n"),
    B("divMod", "a b", "divmod", lambda k: Type("Tuple", (ty.join_all(k),) * 2), divmod, "a DIV b and a MOD b"),
    B("toBinary", "integer", "bin", STRING, bin, "Like 0b101"),
    B("toOctal", "integer", "oct", STRING, oct, "Like 0o17"),
    B("toHex", "integer", "hex", STRING, hex, "Like 0xff"),
    B("bitAnd", "a b", "", ty.join_all, operator.and_, "The bits, or set items, that both have"),
    B("bitOr", "a b", "", ty.join_all, operator.or_, "Those that either has"),
    B("bitXor", "a b", "", ty.join_all, operator.xor, "Those that only one has"),
    B("bitNot", "a", "", INTEGER, operator.invert, "Every bit turned over"),
    B("shiftLeft", "a places", "", INTEGER, do.shift_left, "The bits moved left"),
    B("shiftRight", "a places", "", INTEGER, operator.rshift, "The bits moved right"),
    # Chance
    B("randomReal", "", "random.random", REAL, Random.random, "From 0 up to 1", CHANCE),
    B("randomBetween", "low high", "random.uniform", REAL, Random.uniform, "A Real in that span", CHANCE),
    B("randomBelow", "start before? step?", "random.randrange", INTEGER, Random.randrange,
      "One of numbers(start, before, step)", CHANCE),
    B("randomItem", "items", "random.choice", item, Random.choice, "One of the items", CHANCE),
    B("randomItems", "items count", "", listed, do.choices, "Some items, with repeats", CHANCE),
    B("randomSample", "items count", "random.sample", listed, Random.sample, "Some different items", CHANCE),
    B("randomize", "list", "random.shuffle", NOTHING, Random.shuffle, "Shuffles it", f"{CHANCE} {CHANGES}"),
    B("randomSeed", "seed?", "random.seed", NOTHING, Random.seed, "Makes chance repeatable", CHANCE),
    # The rest
    B("toBoolean", "value", "bool", BOOLEAN, bool, "False for 0, Nothing and what is empty"),
    B("isA", "value type", "", BOOLEAN, do.is_a, "Whether the value has the type, named as text"),
    B("isSame", "a b", "", BOOLEAN, operator.is_, "Whether they are the very same object"),
    B("wait", "seconds", "time.sleep", NOTHING, lambda seconds: None, "Stands for a pause; a run skips it"),
)
# fmt: on

BUILTINS = {builtin.name: builtin for builtin in (*TEXTBOOK, *EXTENSIONS)}
BY_PYTHON = {builtin.python: builtin for builtin in BUILTINS.values() if builtin.python}
BY_LOWER_CASE = {name.lower(): builtin for name, builtin in BUILTINS.items()}


def calls_routine(*roots: t.Node) -> bool:
    """Whether the nodes call any of the program's own code."""
    return any(
        isinstance(node, t.MethodCall | t.New) or (isinstance(node, t.Call) and node.name not in BUILTINS)
        for node in walk(*roots)
    )


def has_effect(*roots: t.Node) -> bool:
    """Whether it could matter when, or how often, the nodes are worked out."""
    calls = (node for node in walk(*roots) if isinstance(node, t.Call))
    return calls_routine(*roots) or any(BUILTINS[call.name].effect for call in calls)

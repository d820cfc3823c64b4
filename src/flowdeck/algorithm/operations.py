"""The built-in operations. One row gives an operation's name, parameters, result, behaviour and help."""

import copy
import math
import operator
from collections.abc import Callable
from enum import Flag, auto
from functools import reduce
from typing import NamedTuple

from flowdeck.algorithm import behaviours as do
from flowdeck.algorithm import results as gives
from flowdeck.algorithm import sequences, value_types
from flowdeck.algorithm import tree as t
from flowdeck.algorithm.behaviours import by_chance, method
from flowdeck.algorithm.results import Rule, Shapes, T
from flowdeck.algorithm.text_files import Disk, at_end, file_method, is_closed, next_line
from flowdeck.algorithm.types import ANY, BOOLEAN, FILE, INTEGER, NOTHING, REAL, STRING, Type, list_of
from flowdeck.algorithm.values import modulo, multiply, to_text, weighed
from flowdeck.algorithm.walk import walk


class Trait(Flag):
    NONE = 0
    CHANGES = auto()  # its first argument, perhaps in length
    REORDERS = auto()  # its first argument
    CHANCE = auto()  # the behaviour is handed the run's random numbers
    DISK = auto()  # the behaviour is handed the run's files
    MOVES = auto()  # through an open file
    ENTRY = auto()  # the behaviour is handed a way to show a prompt, and one to read a line
    PLACE = auto()  # the behaviour is handed where its first argument is kept, and not the value
    LAZY = auto()  # it never goes through all of a run of numbers, so that may be of any length


CHANGES, REORDERS, CHANCE = Trait.CHANGES, Trait.REORDERS, Trait.CHANCE
DISK, MOVES, ENTRY, LAZY = Trait.DISK, Trait.MOVES, Trait.ENTRY, Trait.LAZY


class Operation(NamedTuple):
    name: str
    parameters: str  # "x?" may be left out; "x..." stands for any number
    result: Type | Rule
    behaviour: do.Behaviour
    summary: str
    traits: Trait = Trait.NONE

    @property
    def has_effect(self) -> bool:
        return self.traits not in (Trait.NONE, LAZY)

    @property
    def handed(self) -> int:
        """How many of its behaviour's first arguments come from the run, and not from the program."""
        return (CHANCE in self.traits) + (DISK in self.traits) + 2 * (ENTRY in self.traits)

    def accepts(self, count: int) -> bool:
        names = self.parameters.split()
        required = sum(not name.endswith(("?", "...")) for name in names)
        return required <= count and (count <= len(names) or self.parameters.endswith("..."))

    def gives(self, of: Shapes[T], given: list[T]) -> T:
        return of.plain(self.result) if isinstance(self.result, Type) else self.result(of, given)


TEXTS = list_of(STRING)
A_LIST, A_SEQUENCE = gives.gathered_in("List"), gives.gathered_in(gives.SEQUENCE)
Op = Operation

# fmt: off
TEXTBOOK = (
    Op("length", "value", INTEGER, len, "The number of characters or items", LAZY),
    Op("toUpper", "text", STRING, method("upper"), "The text in capitals"),
    Op("toLower", "text", STRING, method("lower"), "The text in small letters"),
    Op("substring", "text first last?", STRING, do.substring, "The characters from first to last, both in"),
    Op("contains", "whole sought", BOOLEAN, do.contains, "Whether a text or collection has it", LAZY),
    Op("append", "list item", gives.adds_last, do.append,
       "Adds to the end of a list; of two texts, gives them joined", CHANGES),
    Op("isInteger", "text", BOOLEAN, do.converts_to(r"[-+]?[0-9]+", int), "Whether the text is a whole number"),
    Op("isReal", "text", BOOLEAN, do.converts_to(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)", int, float),
       "Whether the text is a number"),
    Op("isDigit", "text", BOOLEAN, method("isdigit"), "Whether it is all digits"),
    Op("isLetter", "text", BOOLEAN, method("isalpha"), "Whether it is all letters"),
    Op("isUpper", "text", BOOLEAN, method("isupper"), "Whether its letters are capitals"),
    Op("isLower", "text", BOOLEAN, method("islower"), "Whether its letters are small"),
    Op("isWhiteSpace", "text", BOOLEAN, method("isspace"), "Whether it is all spaces"),
    Op("stringToInteger", "text base?", INTEGER, int, "The whole number that the text spells"),
    Op("stringToReal", "text", REAL, float, "The number that the text spells"),
    Op("toInteger", "value base?", INTEGER, int, "The number without its fraction"),
    Op("toReal", "value", REAL, float, "The number as a Real"),
    Op("currencyFormat", "amount", STRING, do.currency, "The amount like $1,234.50"),
    Op("eof", "file", BOOLEAN, at_end, "Whether the file has no more to read", MOVES),
    Op("random", "low high", INTEGER, by_chance("randint"),
       "A whole number from low to high, both in", CHANCE),
    Op("round", "number places?", gives.rounded, do.rounded,
       "The nearest number; a half goes away from 0"),
    Op("abs", "number", gives.number_like, abs, "The number without its sign"),
    Op("sqrt", "number", REAL, math.sqrt, "The square root"),
    Op("pow", "base exponent", REAL, math.pow, "The power, as a Real"),
    *(Op(name, "radians", REAL, getattr(math, name), f"The {word}")
      for name, word in (("sin", "sine"), ("cos", "cosine"), ("tan", "tangent"))),
)

EXTENSIONS = (
    # Text
    Op("toString", "value", STRING, to_text, "The value as Display shows it"),
    Op("toStrings", "items", TEXTS, do.texts, "Each item as Display shows it"),
    Op("quoted", "value", STRING, lambda value: repr(weighed(value)), "The value as a list shows it"),
    Op("format", "value pattern", STRING, do.formatted, "The value laid out by a pattern"),
    Op("fillIn", "text values named?", STRING, do.fill_in,
       "The text with a list's values, or a dictionary's, in place of each {}"),
    Op("fillInPercents", "text values", STRING, modulo, "The same for each %s, %d or %.2f"),
    Op("trim", "text characters?", STRING, method("strip"), "Without spaces at either end"),
    Op("trimLeft", "text characters?", STRING, method("lstrip"), "Without spaces at the start"),
    Op("trimRight", "text characters?", STRING, method("rstrip"), "Without spaces at the end"),
    Op("toTitle", "text", STRING, method("title"), "With a capital on each word"),
    Op("capitalize", "text", STRING, method("capitalize"), "With a capital at the start only"),
    Op("swapCase", "text", STRING, method("swapcase"), "With capitals and small letters swapped"),
    Op("foldCase", "text", STRING, method("casefold"), "In small letters, for comparing"),
    Op("padLeft", "text width fill?", STRING, method("rjust", do.guard_width), "Filled on the left"),
    Op("padRight", "text width fill?", STRING, method("ljust", do.guard_width), "Filled on the right"),
    Op("center", "text width fill?", STRING, method("center", do.guard_width), "Filled on both sides"),
    Op("padZeros", "text width", STRING, method("zfill", do.guard_width), "Filled with zeros in front"),
    Op("replace", "text old new times?", STRING, method("replace", do.guard_replace),
       "With new in place of old"),
    Op("split", "text separator? times?", TEXTS, method("split"), "The words, or the separated pieces"),
    Op("splitFromEnd", "text separator? times?", TEXTS, method("rsplit"), "The same, counted from the end"),
    Op("partition", "text separator", Type("Tuple", (STRING,) * 3), method("partition"),
       "What is before the first separator, the separator, and what is after"),
    Op("withoutPrefix", "text start", STRING, method("removeprefix"), "Without that start"),
    Op("withoutSuffix", "text end", STRING, method("removesuffix"), "Without that end"),
    Op("isTitle", "text", BOOLEAN, method("istitle"), "Whether each word starts with a capital"),
    Op("splitLines", "text", TEXTS, method("splitlines"), "The lines"),
    Op("join", "separator texts", STRING, do.join, "The texts, with the separator between them"),
    Op("find", "text sought start? before?", INTEGER, method("find"), "Its first position, or -1"),
    Op("findLast", "text sought start? before?", INTEGER, method("rfind"), "Its last position, or -1"),
    Op("startsWith", "text start", BOOLEAN, method("startswith"), "Whether it starts so"),
    Op("endsWith", "text end", BOOLEAN, method("endswith"), "Whether it ends so"),
    Op("isLetterOrDigit", "text", BOOLEAN, method("isalnum"), "Whether it is letters and digits"),
    Op("isDecimal", "text", BOOLEAN, method("isdecimal"), "Whether it is all decimal digits"),
    Op("isNumeric", "text", BOOLEAN, method("isnumeric"), "Whether it is all numerals"),
    Op("isAscii", "text", BOOLEAN, method("isascii"), "Whether it is all ASCII"),
    Op("character", "code", STRING, chr, "The character with that code"),
    Op("characterCode", "character", INTEGER, ord, "The character's code"),
    # Collections
    Op("isEmpty", "value", BOOLEAN, operator.not_, "Whether it has no characters or items"),
    Op("part", "items start before? step?", gives.copied, do.part, "From start, up to but not including before", LAZY),
    Op("withRest", "items before after", gives.with_rest, do.with_rest,
       "So many items from each end, with a list of the rest between them"),
    Op("repeat", "items times", gives.copied, multiply, "A text or list, that many times over"),
    Op("backwards", "items", gives.copied, lambda items: items[::-1], "A copy of a text or list, last first"),
    Op("indexOf", "items sought start? before?", INTEGER, method("index", do.weigh_sought),
       "Its first position; an error if it isn't there"),
    Op("countOf", "items sought", INTEGER, method("count", do.weigh_sought), "How often it occurs"),
    Op("copyOf", "collection", gives.copied, method("copy"), "A new collection with the same items"),
    Op("addLast", "list item", gives.adds_last, do.add_last, "Like append, for lists only", CHANGES),
    Op("appendAll", "list items", gives.merges, do.append_all, "Adds the items to the end", CHANGES),
    Op("insertAt", "list position item", gives.adds_last, method("insert"), "Puts the item there", CHANGES),
    Op("removeItem", "collection item", NOTHING, method("remove", do.weigh_sought),
       "Removes the first such item", CHANGES),
    Op("takeOut", "collection where? fallback?", gives.element, method("pop"),
       "Removes and gives the item at a position or key; by default the last", CHANGES),
    Op("removeAt", "collection where", NOTHING, operator.delitem, "Removes that position or key", CHANGES),
    Op("replacePart", "list start before items", gives.merges, do.replace_part, "Replaces a part", CHANGES),
    Op("clear", "collection", NOTHING, method("clear"), "Removes everything", CHANGES),
    Op("reverse", "list", NOTHING, method("reverse"), "Turns the list round", REORDERS),
    Op("sort", "list descending?", NOTHING, do.sort, "Puts the list in order", REORDERS),
    Op("sortBy", "list keys descending?", NOTHING, do.sort_by, "Puts it in the order of the keys", REORDERS),
    Op("combine", "subject operator other", gives.same, do.combine,
       "Applies the operator; a collection is changed, not copied", CHANGES),
    Op("sorted", "items descending?", A_LIST, lambda items, down=False:
      sorted(do.gathered(items), reverse=down), "A new list, in order"),
    Op("sortedBy", "list keys descending?", A_LIST, do.sorted_by, "A new list, in the order of the keys"),
    Op("largest", "items more...", gives.one_of, do.extreme(max), "The largest item or argument"),
    Op("smallest", "items more...", gives.one_of, do.extreme(min), "The smallest item or argument"),
    Op("largestBy", "list keys fallback?", gives.item_or_fallback(2), do.extreme_by(max),
       "The item with the largest key"),
    Op("largestOr", "items fallback", gives.item_or_fallback(1), do.extreme_or(max),
       "The largest item, or the fallback if there are none"),
    Op("smallestOr", "items fallback", gives.item_or_fallback(1), do.extreme_or(min), "The same for the smallest"),
    Op("smallestBy", "list keys fallback?", gives.item_or_fallback(2), do.extreme_by(min),
       "The item with the smallest key"),
    Op("sum", "items start?", gives.summed, do.total, "The items added up"),
    Op("anyOf", "items", BOOLEAN, any, "Whether some item is true"),
    Op("allOf", "items", BOOLEAN, all, "Whether every item is true"),
    Op("numbers", "start before? step?", gives.whole_numbers, range,
       "Whole numbers from start up to before; given one argument, from 0 up to it"),
    Op("numbered", "items first?", gives.numbered, sequences.numbered,
       "Each item after its number, for For Each", LAZY),
    Op("paired", "items more...", gives.paired, sequences.paired,
       "The items side by side, for For Each", LAZY),
    Op("lastToFirst", "items", A_SEQUENCE, sequences.last_to_first, "The items from the end, for For Each", LAZY),
    Op("oneByOne", "items", A_SEQUENCE, iter, "The items, as a sequence that can be gone through once"),
    Op("toList", "items?", A_LIST, list, "The items as a list"),
    Op("toTuple", "items?", gives.gathered_in("Tuple"), lambda items=(): weighed(tuple(items)),
       "The items as a tuple"),
    Op("toSet", "items?", gives.gathered_in("Set"), set, "The different items"),
    Op("setOf", "items...", gives.listed_in("Set"), do.set_of, "A set of the arguments"),
    Op("toDictionary", "pairs?", gives.dictionary, dict, "A dictionary of the pairs"),
    Op("keysOf", "dictionary", A_SEQUENCE, method("keys"), "The keys"),
    Op("valuesOf", "dictionary", gives.values, method("values"), "The values"),
    Op("pairsOf", "dictionary", gives.pairs, method("items"),
       "Each key with its value"),
    Op("lookUp", "dictionary key fallback?", gives.looked_up, method("get"), "The key's value, or the fallback"),
    Op("lookUpOrAdd", "dictionary key fallback?", gives.looked_up_or_added, method("setdefault"),
       "The same, and stores the fallback", CHANGES),
    Op("takeOutPair", "dictionary", gives.pair, method("popitem"),
       "Removes and gives the newest key with its value", CHANGES),
    Op("includeAll", "collection other", gives.merges, method("update"),
       "Adds to a dictionary or set all that the other has", CHANGES),
    Op("include", "set item", gives.adds_last, method("add"), "Adds the item to a set", CHANGES),
    Op("exclude", "set item", NOTHING, method("discard"), "Removes it, if it is there", CHANGES),
    *(Op(name, "set other", gives.set_of_both, method(name), f"The {name} of two sets")
      for name in ("union", "intersection", "difference")),
    Op("eitherOnly", "set other", gives.set_of_both, method("symmetric_difference"), "The items that only one has"),
    Op("isSuperset", "set other", BOOLEAN, method("issuperset"), "Whether it has all the other's items"),
    Op("isDisjoint", "set other", BOOLEAN, method("isdisjoint"), "Whether they share no item"),
    Op("isSubset", "set other", BOOLEAN, method("issubset"), "Whether the other has all its items"),
    # Numbers
    *(Op(name, "number", INTEGER, getattr(math, name), summary) for name, summary in (
        ("floor", "Rounded down"), ("ceil", "Rounded up"), ("trunc", "Rounded towards 0"),
        ("isqrt", "The square root, rounded down"))),
    *(Op(name, parameters, REAL, getattr(math, name), summary) for name, parameters, summary in (
        ("log", "number base?", "The logarithm"), ("log10", "number", "The logarithm to base 10"),
        ("log2", "number", "The logarithm to base 2"), ("exp", "number", "e to that power"),
        ("asin", "number", "The inverse sine"), ("acos", "number", "The inverse cosine"),
        ("atan", "number", "The inverse tangent"), ("atan2", "y x", "The angle of a point"),
        ("hypot", "x more...", "The distance from the origin"), ("fabs", "number", "abs, as a Real"),
        ("radians", "degrees", "The angle in radians"), ("degrees", "radians", "The angle in degrees"))),
    Op("pi", "", REAL, lambda: math.pi, "3.14159…"),
    Op("product", "items", gives.summed, lambda items: reduce(multiply, items, 1), "The items multiplied"),
    Op("gcd", "a b", INTEGER, math.gcd, "The greatest common divisor"),
    Op("lcm", "a b", INTEGER, math.lcm, "The least common multiple"),
    Op("isClose", "a b", BOOLEAN, math.isclose, "Whether they agree to nine digits"),
    Op("factorial", "n", INTEGER, do.counting(math.factorial), "1 × 2 × … × n"),
    Op("combinations", "n k", INTEGER, do.counting(math.comb), "The ways to choose k of n"),
    Op("divMod", "a b", gives.divided, divmod, "a DIV b and a MOD b"),
    Op("toBinary", "integer", STRING, bin, "Like 0b101"),
    Op("toOctal", "integer", STRING, oct, "Like 0o17"),
    Op("toHex", "integer", STRING, hex, "Like 0xff"),
    Op("bitAnd", "a b", gives.any_given, operator.and_, "The bits, or set items, that both have"),
    Op("bitOr", "a b", gives.any_given, operator.or_, "Those that either has"),
    Op("bitXor", "a b", gives.any_given, operator.xor, "Those that only one has"),
    Op("bitNot", "a", INTEGER, operator.invert, "Every bit turned over"),
    Op("shiftLeft", "a places", INTEGER, do.shift_left, "The bits moved left"),
    Op("shiftRight", "a places", INTEGER, operator.rshift, "The bits moved right"),
    # Chance
    Op("randomReal", "", REAL, by_chance("random"), "From 0 up to 1", CHANCE),
    Op("randomBetween", "low high", REAL, by_chance("uniform"), "A Real in that span", CHANCE),
    Op("randomBelow", "start before? step?", INTEGER, by_chance("randrange"),
       "One of numbers(start, before, step)", CHANCE),
    Op("randomItem", "items", gives.item, by_chance("choice"), "One of the items", CHANCE | LAZY),
    Op("randomItems", "items count", A_LIST, do.choices, "Some items, with repeats", CHANCE),
    Op("randomSample", "items count", A_LIST, do.sample, "Some different items", CHANCE | LAZY),
    Op("randomize", "list", NOTHING, by_chance("shuffle"), "Shuffles it", CHANCE | REORDERS),
    Op("randomSeed", "seed?", NOTHING, by_chance("seed"), "Makes chance repeatable", CHANCE),
    # Files
    Op("openFile", "name mode?", FILE, Disk.open, 'Opens a file in mode "r", "w", "a", "x", "r+" and so on', DISK),
    Op("fileExists", "name", BOOLEAN, Disk.exists, "Whether there is such a file", DISK),
    Op("deleteFile", "name", NOTHING, Disk.delete, "Deletes the file", DISK),
    Op("renameFile", "name new", NOTHING, Disk.rename, "Gives the file a new name", DISK),
    Op("readAll", "file count?", STRING, file_method("read"), "The rest of it, or so many characters", MOVES),
    Op("readLine", "file", STRING, file_method("readline"), 'The next line with its ending, or "" at the end', MOVES),
    Op("nextLine", "file", STRING, next_line, "The same, but an error at the end", MOVES),
    Op("readLines", "file", TEXTS, file_method("readlines"), "The remaining lines, with their endings", MOVES),
    Op("writeText", "file text", INTEGER, file_method("write"), "Writes the text, and gives its length", MOVES),
    Op("writeAll", "file texts", NOTHING, file_method("writelines"), "Writes each text as it is", MOVES),
    Op("moveTo", "file position", INTEGER, file_method("seek"), "Goes to that position; 0 is the start", MOVES),
    Op("cutOff", "file size?", INTEGER, file_method("truncate"), "Ends the file here, or at that size", MOVES),
    Op("flushFile", "file", NOTHING, file_method("flush"), "Saves what has been written so far", MOVES),
    Op("closeFile", "file", NOTHING, file_method("close"), "Close, as a function", MOVES),
    Op("isClosed", "file", BOOLEAN, is_closed, "Whether it has been closed"),
    # What other notations have
    Op("nextEntry", "prompt?", STRING, do.next_entry, "Input, as a function", ENTRY),
    Op("numberOrText", "text", ANY, do.number_or_text, "The number that the text spells, or else the text"),
    Op("isSameEntry", "a b", BOOLEAN, do.is_same_entry, "Like ==, but stops at entries such as 042 and 42"),
    Op("toNumber", "text", ANY, do.to_number, "The Integer or Real that the text spells"),
    Op("fromOne", "position last?", INTEGER, do.from_one, "The subscript for a position that is counted from 1"),
    Op("textFrom", "text position count", STRING, do.text_from, "So many characters; the first is at position 1"),
    Op("textAtEnd", "text count", STRING, do.text_at_end, "The last so many characters"),
    Op("withCharacter", "text subscript new", STRING, do.with_character, "With that character replaced"),
    Op("withInserted", "text subscript new", STRING, do.with_inserted, "With the new text put in there"),
    Op("withDeleted", "text first last", STRING, do.with_deleted, "Without the characters from first to last"),
    Op("roundHalfUp", "number places?", gives.rounded_half_up, do.round_half_up,
       "What round does, even in pseudocode made from Python"),
    Op("asDecimal", "number", gives.same, do.as_decimal,
       "The short decimal that it is a hair from, like 0.3 for 0.1 + 0.2"),
    Op("toFixed", "number places", STRING, do.to_fixed, "The number with so many places; a half goes away from 0"),
    Op("sign", "number", INTEGER, lambda number: (number > 0) - (number < 0), "-1, 0 or 1"),
    Op("cannotRun", "words", ANY, do.cannot_run, "Stands for a faulty Flowgorithm shape, and stops the run"),
    Op("oneCharacter", "text", STRING, do.one_character, "The text; an error if it is longer than a CHAR"),
    Op("wholeNumber", "number", INTEGER, do.whole_number, "The number as an Integer; it stops at a fraction"),
    Op("wholeQuotient", "a b", gives.number_like, do.whole_quotient, "Like DIV, but rounded towards 0"),
    Op("wholeRemainder", "a b", gives.number_like, do.whole_remainder, "What is left by that"),
    Op("exactQuotient", "a b", ANY, do.exact_quotient, "Like /, but an Integer if it divides exactly"),
    # The rest
    Op("toBoolean", "value", BOOLEAN, bool, "False for 0, Nothing and what is empty"),
    Op("isA", "value type", BOOLEAN, value_types.is_a, "Whether the value has the type, named as text"),
    Op("hasType", "value type", BOOLEAN, value_types.has_type, "The same, but a subclass doesn't count"),
    Op("typeOf", "value", ANY, value_types.type_of, "Its type or class, which displays as Python's does"),
    Op("typeName", "value", STRING, value_types.type_name, "The name in that display"),
    Op("shallowCopy", "value", gives.same, copy.copy, "A new object or collection that shares its parts"),
    Op("deepCopy", "value", gives.same, copy.deepcopy, "A copy of it and of all its parts"),
    Op("detailsOf", "error", ANY, do.details_of, "The values that the error was made with"),
    Op("notComparable", "", ANY, lambda: NotImplemented, "What an operator's method gives to decline"),
    Op("isSame", "a b", BOOLEAN, operator.is_, "Whether they are the very same object"),
    Op("wait", "seconds", NOTHING, do.wait, "Stands for a pause; a run skips it"),
)
# fmt: on

OPERATIONS = {operation.name: operation for operation in (*TEXTBOOK, *EXTENSIONS)}
BY_LOWER_CASE = {name.lower(): operation for name, operation in OPERATIONS.items()}
# What a text, collection or file does when it is asked for a method, as an object might be.
BY_METHOD = {op.behaviour.method_name: op for op in OPERATIONS.values() if hasattr(op.behaviour, "method_name")}
BY_METHOD |= {"append": OPERATIONS["append"], "extend": OPERATIONS["appendAll"]}
BY_METHOD |= {"sort": OPERATIONS["sort"], "join": OPERATIONS["join"]}


OperationOf = Callable[[t.Call], Operation | None]  # a scope's, or else a call is taken at its name


def _by_name(call: t.Call) -> Operation | None:
    return OPERATIONS.get(call.name)


def calls_routine(*roots: t.Node, operation_of: OperationOf = _by_name) -> bool:
    """Whether the nodes call any of the program's own code."""
    calls = (node for node in walk(*roots) if isinstance(node, t.Calling))
    return any(not (isinstance(call, t.Call) and operation_of(call)) for call in calls)


def has_effect(*roots: t.Node, operation_of: OperationOf = _by_name) -> bool:
    """Whether it could matter when, or how often, the nodes are worked out."""
    calls = (node for node in walk(*roots) if isinstance(node, t.Calling))
    operations = (operation_of(call) if isinstance(call, t.Call) else None for call in calls)
    return any(not operation or operation.has_effect for operation in operations)

"""Calls of the standard library's functions, and of the methods of strings and vectors."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import ANY, BOOLEAN, FILE, INTEGER, STRING, Type
from flowdeck.algorithm.walk import names_in, offset
from flowdeck.languages.cpp.drafting.calls import Calls
from flowdeck.languages.cpp.drafting.entities import (
    ARRAY,
    CHAR_ARRAY,
    NO_VALUE,
    QUOTED,
    SIGN,
    TEXTS,
    TRUTH,
    VECTOR,
    Class,
    Rejected,
    Unsupported,
    Value,
    Variable,
    element_type,
    is_arithmetic,
)
from flowdeck.languages.cpp.drafting.headers import HEADER_OF
from flowdeck.languages.cpp.drafting.operators import ONE
from flowdeck.languages.cpp.library.exceptions import ANYTHING, STANDARD
from flowdeck.languages.cpp.library.functions import CHARACTERS, COMMON, FUNCTIONS, ITEM, TEXT
from flowdeck.languages.cpp.syntax import Syntax
from flowdeck.languages.cpp.types import CHAR, FLOAT, LONG, REALS, VOID, ZEROS, common

# C++'s names, with pseudocode's where those differ.
RENAMED = {
    "isdigit": "isDigit",
    "isalpha": "isLetter",
    "isalnum": "isLetterOrDigit",
    "isupper": "isUpper",
    "islower": "isLower",
    "isspace": "isWhiteSpace",
    "ispunct": "isPunctuation",
    "isprint": "isPrintable",
    "toupper": "toUpper",
    "tolower": "toLower",
    "max": "largest",
    "min": "smallest",
    "to_string": "toString",
    "stoi": "stringToInteger",
    "stol": "stringToLong",
    "stoll": "stringToLongLong",
    "stod": "stringToReal",
    "atoi": "integerOrZero",
    "atof": "realOrZero",
    "strcpy": "copyText",
}
OF_BOTH = {"size": "length", "empty": "isEmpty"}
STRING_METHODS = OF_BOTH | {
    "length": "length",
    "substr": "substr",
    "find": "find",
    "rfind": "findLast",
    "find_first_of": "findFirstOf",
    "find_first_not_of": "findFirstNotOf",
    "find_last_of": "findLastOf",
    "find_last_not_of": "findLastNotOf",
}
STRING_CHANGES = {"erase": "erased", "insert": "inserted", "replace": "replaced"}
VECTOR_CHANGES = {"push_back": "append", "pop_back": "takeOut", "clear": "clear", "resize": "resize"}
SCREEN_COMMANDS = ("pause", "cls", "clear", "color", "title")
CATCH_A_BAD_POSITION = (ANYTHING, "exception", "logic_error", "out_of_range")
OTHER_USE = "a run does not cover this use of it"


class StandardCalls(Calls):
    def applied(self, name: str, given: Sequence[Value]) -> Value:
        """A call of one of the functions that a run has. If it gives no value, it is a step."""
        function = FUNCTIONS[name]
        if not function.accepts(len(given)):
            raise Unsupported(OTHER_USE)
        self.actions += function.has_effect
        try:
            pairs = zip(given, function.parameters, strict=False)
            call = self.library(name, *[self._argument(value, kind, given[0]) for value, kind in pairs])
        except Rejected:
            raise Unsupported(OTHER_USE) from None
        if function.result != VOID:
            is_common = function.result == COMMON
            return Value(call, common(*(value.type for value in given)) if is_common else function.result)
        self.emit(t.Perform(self.at, call))
        return NO_VALUE

    def _argument(self, value: Value, kind: Type, first: Value) -> t.Expr:
        if kind in (ANY, FILE) or (kind, value.type, value.is_constant) == (CHARACTERS, CHAR_ARRAY, False):
            return value.expr
        if kind == COMMON:
            return self.as_number(value).expr
        if kind == TEXT:
            return self.converted(value, STRING if value.type in TEXTS else CHAR)
        return self.converted(value, first.type.parts[0] if kind == ITEM else kind)

    def standard_call(self, node: Syntax, name: str) -> Value:
        arguments = node["arguments"].parts
        special: Callable[[Syntax, list[Syntax]], Value] | None = getattr(self, f"_call_{name}", None)
        if special:
            return special(node, arguments)
        if RENAMED.get(name, name) not in FUNCTIONS or name in STANDARD:
            raise Unsupported(OTHER_USE)
        given = self.values(node, arguments)
        if HEADER_OF[name] == "cmath":
            return self._mathematical(node, name, given)
        result = self.applied(RENAMED.get(name, name), given)
        if HEADER_OF[name] == "cctype":  # they give numbers
            return result._replace(type=TRUTH) if result.type == BOOLEAN else self.as_number(result)
        return result

    def _is_from_std(self, node: Syntax, header: str) -> bool:
        """Otherwise the call is of C's function, which has no overloads."""
        name = node["function"]
        return name.kind == "qualified_identifier" or self.sees_std(name.text) or self.has(f"<{header}>")

    def _mathematical(self, node: Syntax, name: str, given: list[Value]) -> Value:
        count = len(FUNCTIONS[name].parameters)
        if (len(given) != count and name != "hypot") or not all(is_arithmetic(value.type) for value in given):
            raise Rejected(f"`{name}` takes {'one number' if count == 1 else 'two numbers'}")
        result = self.applied(name, given)
        is_single = all(value.type == FLOAT for value in given) and self._is_from_std(node, "math.h")
        return self.cast(result, FLOAT) if is_single else result

    def _call_abs(self, node: Syntax, arguments: list[Syntax]) -> Value:
        result = self.applied("abs", self.values(node, arguments))
        if result.type not in (INTEGER, LONG, *REALS) or not (
            result.type == INTEGER or self._is_from_std(node, "math.h")
        ):
            raise Unsupported("which `abs` this is depends on the compiler; use `fabs` or `std::abs`")
        return result

    def _call_max(self, node: Syntax, arguments: list[Syntax]) -> Value:
        given, name = self.values(node, arguments), node["function"].text[-3:]
        if len(given) == 2 and given[0].type != given[1].type and all(is_arithmetic(own.type) for own in given):
            raise Rejected(f"`{name}` needs two values of the same type")
        return self.cast(self.applied(RENAMED[name], given), given[0].type)

    _call_min = _call_max

    def extreme_of(self, node: Syntax, name: str, kind: Type) -> Value:
        """`max<int>(a, b)`, or `max<int>({a, b, c})`."""
        arguments = node["arguments"].parts
        is_listed = [own.kind for own in arguments] == ["initializer_list"]
        given = self.values(node, arguments[0].parts if is_listed else arguments)
        if kind not in (INTEGER, LONG, *REALS) or not (given if is_listed else len(given) == 2):
            raise Unsupported(OTHER_USE)
        numbers = (self.cast(own, kind) for own in given)
        return reduce(lambda *pair: self.cast(self.applied(RENAMED[name], pair), kind), numbers)

    def _call_time(self, node: Syntax, arguments: list[Syntax]) -> Value:
        if [own.text for own in arguments] not in (["0"], ["NULL"], ["nullptr"]):
            raise Unsupported(OTHER_USE)
        return self.applied("time", [])

    def _call_exit(self, node: Syntax, arguments: list[Syntax]) -> Value:
        if len(arguments) != 1:
            raise Rejected("`exit` takes one number")
        status = self.value(arguments[0])
        self.actions += 1
        self.emit(t.Leave(self.at, "Stop", None if status.number == 0 else self.cast(status, INTEGER).expr))
        return NO_VALUE

    def _call_system(self, node: Syntax, arguments: list[Syntax]) -> Value:
        command = arguments[0].text.strip('"').lower() if len(arguments) == 1 else ""
        if command.replace(">", " ").partition(" ")[0] not in SCREEN_COMMANDS or {"&", ";", "|"} & {*command}:
            raise Unsupported("a run never starts another program")
        self.emit(t.Comment(self.at, f"{node.words} is left out"))
        return NO_VALUE

    def _call_size(self, node: Syntax, arguments: list[Syntax]) -> Value:
        given = self.values(node, arguments)
        if len(given) != 1 or given[0].type.name not in (STRING.name, VECTOR, ARRAY):
            raise Unsupported(OTHER_USE)
        found = self.find(arguments[0].text)
        if given[0].type.name == ARRAY and isinstance(found, Variable) and found.is_parameter:
            raise Rejected("an array that is a parameter has no known size")
        return self.applied("length", given)

    def _call_swap(self, node: Syntax, arguments: list[Syntax]) -> Value:
        given = self.in_any_order(node, [partial(self.place, own) for own in arguments])
        if len(given) != 2 or given[0].type != given[1].type:
            raise Unsupported(OTHER_USE)
        self.swaps_wholes |= not (is_arithmetic(given[0].type) or given[0].type == STRING)
        first, second = (self.settled(value.expr) for value in given)
        if isinstance(first, t.Name) and first.name in names_in(second):  # as in swap(i, a[i])
            first, second = second, first
        kept = self.temporary("temp", given[0].type, first)
        self.emit(t.Set(self.at, first, second), t.Set(self.at, second, kept.expr))
        return NO_VALUE

    # Arrays of characters

    def _texts(self, node: Syntax, arguments: list[Syntax], count: int) -> list[Value]:
        given = self.values(node, arguments)
        if len(given) != count or not all(value.type in (QUOTED, CHAR_ARRAY) for value in given):
            raise Rejected(f"`{node['function'].words}` takes {count} array{'s' * (count > 1)} of characters")
        return given

    def _call_strlen(self, node: Syntax, arguments: list[Syntax]) -> Value:
        return self.applied("length", [Value(self.as_text(*self._texts(node, arguments, 1)), STRING)])

    def _call_strcmp(self, node: Syntax, arguments: list[Syntax]) -> Value:
        return Value(t.Items("Tuple", tuple(map(self.as_text, self._texts(node, arguments, 2)))), SIGN)

    def _call_strcat(self, node: Syntax, arguments: list[Syntax]) -> Value:
        array, more = self._texts(node, arguments, 2)
        array = array._replace(expr=self.settled(array.expr))
        return self.applied("copyText", [array, Value(t.Binary("&", self.as_text(array), self.as_text(more)), STRING)])

    # Strings and vectors

    def element(self, whole: Value, position: t.Expr) -> Value:
        expr = t.Index(whole.expr, position)
        if whole.type in (STRING, QUOTED):
            self.characters_of_strings.add(expr)
            return Value(expr, CHAR, whole.is_place, whole.is_constant)
        return Value(expr, whole.type.parts[0], whole.is_place, whole.is_constant)

    def container_call(self, node: Syntax, subject: Value, name: str) -> Value:
        """A method of a string or a vector."""
        arguments, is_string = node["arguments"].parts, subject.type == STRING
        if name == "at" or (is_string and name in ("substr", "compare", *STRING_CHANGES)):
            reason = f"`{name}` may throw an exception that is caught, and a run would stop there"
            self.refuse_if(node, reason, lambda: not self.caught.isdisjoint(CATCH_A_BAD_POSITION))
        if is_string and name == "erase" and len(arguments) == 1 and ".begin()" in arguments[0].text:
            position = Value(self._position(arguments[0], subject), LONG)
            self.store(self.changeable(subject, node), self.applied("erased", [subject, position, ONE]))
            return NO_VALUE
        if not is_string and name in ("erase", "insert") and arguments:
            self.changeable(subject, node["function"]["argument"])
            given = [subject, Value(self._position(arguments[0], subject), LONG), *map(self.value, arguments[1:])]
            return self.applied("removeAt" if name == "erase" else "insertAt", given)
        _, *given = self.in_any_order(node, [lambda: subject, *(partial(self.value, own) for own in arguments)])
        if name in (STRING_METHODS if is_string else OF_BOTH):
            return self.applied(STRING_METHODS[name], [subject, *given])
        if (name, len(given)) in (("at", 1), ("front", 0), ("back", 0)):
            return self._one_of(node, subject, name, given)
        if is_string and name == "compare" and len(given) == 3:
            subject, given = self.applied("substr", [subject, *given[:2]]), given[2:]
        if is_string and (name, [own.type in TEXTS for own in given]) in (("c_str", []), ("compare", [True])):
            both = t.Items("Tuple", (subject.expr, *map(self.as_text, given)))
            return Value(both, SIGN) if given else Value(subject.expr, QUOTED)
        if name not in (*VECTOR_CHANGES, *STRING_CHANGES, "append", "assign"):
            raise Unsupported(f"a run does not know `{name}`")
        subject = self.changeable(subject, node["function"]["argument"])
        if is_string:
            subject = subject._replace(expr=self.settled(subject.expr))
            self.emit(t.Set(self.at, subject.expr, self._changed_string(subject, name, given)))
            return subject if name in (*STRING_CHANGES, "append", "assign") else NO_VALUE
        if name not in VECTOR_CHANGES:
            raise Unsupported(OTHER_USE)
        if name == "resize" and len(given) == 1:
            given.append(Value(self.zero(subject.type.parts[0]), subject.type.parts[0]))
        return self.applied(VECTOR_CHANGES[name], [subject, *given])

    def _one_of(self, node: Syntax, whole: Value, name: str, given: list[Value]) -> Value:
        if name == "back":
            whole = whole._replace(expr=self.settled(whole.expr))
            if not whole.is_place:
                raise Unsupported(OTHER_USE)
            return self.element(whole, offset(self.library("length", whole.expr), -1))
        position = self.converted(given[0], LONG) if given else t.Literal(0)
        element = self.element(whole, position)
        if whole.type == STRING and node is not self.stored_in:  # a subscript may be one past the end, but this may not
            return element._replace(expr=self.library("characterAt", whole.expr, position), is_place=False)
        return element

    def _changed_string(self, text: Value, name: str, given: list[Value]) -> t.Expr:
        kinds = [CHAR if own.type == CHAR else STRING if own.type in TEXTS else None for own in given]
        if (name, kinds) in (("append", [STRING]), ("push_back", [CHAR])):
            return t.Binary("&", text.expr, self.as_text(given[0]))
        if (name, kinds) in (("assign", [STRING]), ("clear", [])):
            return self.as_text(given[0]) if given else t.Literal("")
        if (name, kinds) == ("assign", [None, CHAR]):
            return self.applied("repeat", given[::-1]).expr
        if (name, kinds) == ("pop_back", []):
            return self.library("erased", text.expr, offset(self.library("length", text.expr), -1))
        if name not in STRING_CHANGES:
            raise Unsupported(OTHER_USE)
        return self.applied(STRING_CHANGES[name], [text, *given]).expr

    def _position(self, node: Syntax, whole: Value) -> t.Expr:
        """Where `v.begin() + 2`, `v.end()` or `array + size` is."""
        node = node.without_brackets()
        if node.kind == "binary_expression" and node["operator"].text in ("+", "-"):
            start, step = self._position(node["left"], whole), self.converted(self.value(node["right"]), LONG)
            is_from_start = start == t.Literal(0) and node["operator"].text == "+"
            return step if is_from_start else t.Binary(node["operator"].text, start, step)
        subject, method = _iterator(node)
        if self.value(subject).expr != whole.expr or (whole.type.name == ARRAY) != (method == ""):
            raise Unsupported("an iterator")
        return self.library("length", whole.expr) if method == "end" else t.Literal(0)

    def _call_sort(self, node: Syntax, arguments: list[Syntax]) -> Value:
        name = node["function"].text.removeprefix("std::").removeprefix("stable_")
        if len(arguments) != 2:
            raise Unsupported(OTHER_USE)
        whole = self.value(_iterator(arguments[0])[0])
        start, end = (self._position(own, whole) for own in arguments)
        is_all = end == t.Call("length", (whole.expr,))
        if start != t.Literal(0) or whole.is_constant or not whole.is_place:
            raise Unsupported(OTHER_USE)
        if whole.type == STRING and name == "reverse" and is_all:
            self.store(whole, self.applied("backwards", [whole]))
            return NO_VALUE
        element = whole.type.parts[0] if whole.type.name in (ARRAY, VECTOR) else VOID
        if not (is_arithmetic(element) or element == STRING):
            raise Unsupported(OTHER_USE)
        return self.applied(name, [whole] if is_all else [whole, Value(end, LONG)])

    _call_reverse = _call_stable_sort = _call_sort

    def _call_transform(self, node: Syntax, arguments: list[Syntax]) -> Value:
        """Only to change the case of a whole string, in place."""
        if len(arguments) != 4 or arguments[3].text not in ("::toupper", "::tolower"):
            raise Unsupported(OTHER_USE)
        whole = self.value(_iterator(arguments[0])[0])
        span = [self._position(own, whole) for own in arguments[:3]]
        if whole.type != STRING or span != [t.Literal(0), t.Call("length", (whole.expr,)), t.Literal(0)]:
            raise Unsupported(OTHER_USE)
        self.store(
            self.changeable(whole, node), Value(self.library(RENAMED[arguments[3].text[2:]], whole.expr), STRING)
        )
        return NO_VALUE

    def zero(self, kind: Type) -> t.Expr:
        """What a global starts as, and what `{}` gives."""
        if kind.name in (ARRAY, VECTOR):
            return t.Items("List")
        if owner := self.classes.get(kind.name):
            if owner.is_record:
                return t.New(owner.name, tuple(self._first_of(owner, name) for name in list(owner.fields)[:1]))
            parts = (element_type(owner.type_of(name)) for name in owner.fields)
            if owner.constructors or owner.parent or any(part.name in self.classes for part in parts):
                raise Unsupported("objects that are made without being named")
            return self.library("zeroed", t.New(owner.name))
        return t.Literal("" if kind == STRING else ZEROS.get(kind, 0))

    def _first_of(self, owner: Class, field: str) -> t.Expr:
        return owner.fields[field].value or self.zero(owner.type_of(field))


def _iterator(node: Syntax) -> tuple[Syntax, str]:
    """What it goes through, and `begin` or `end`. An array stands for its own start."""
    function = node.get("function")
    if function and function.kind == "field_expression" and function["field"].text in ("begin", "end"):
        return function["argument"], function["field"].text
    return node, ""

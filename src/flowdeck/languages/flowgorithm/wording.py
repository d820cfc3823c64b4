"""The words for an expression in one of Flowgorithm's shapes."""

import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import count, groupby

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.types import BLANKS, BOOLEAN, INTEGER, NUMERIC, REAL, STRING, Type
from flowdeck.algorithm.walk import chain, number_of, offset
from flowdeck.languages.flowgorithm import library
from flowdeck.languages.flowgorithm.declarations import NoForm
from flowdeck.languages.flowgorithm.words import ATOM, FUNCTIONS, OPERATORS, OR, POWER, RESERVED, UNARY
from flowdeck.languages.pseudocode.meaning.flowgorithm import FIFTEEN_DIGITS
from flowdeck.languages.pseudocode.wording import expression, is_unwritable
from flowdeck.semantics.resolver import Scope, built_in
from flowdeck.semantics.type_rules import COMPARISONS

Words = tuple[str, int]  # with how tightly they hold together
ON_TEXTS = {"length": "Len", "characterCode": "ToCode", "toInteger": "ToInteger", "toReal": "ToReal"}
ON_TEXTS |= {"stringToInteger": "ToInteger", "stringToReal": "ToReal"}
ON_NUMBERS = {own: name for name, own in FUNCTIONS.items() if name not in (*ON_TEXTS.values(), "Size")}
PATTERN = re.compile(r"(?P<side>[<>])?(?P<width>[1-9]\d?)?(?P<comma>,)?(?:\.(?P<places>\d)f|[ds])?")


class Names:
    """Flowgorithm's have only letters and digits, and capitals don't tell them apart."""

    def __init__(self, taken: set[str]) -> None:
        self.taken = taken
        self.spellings: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        if name not in self.spellings:
            first, *others = re.findall(r"[^\W_]+", name.partition("#")[0]) or ["value"]
            others = [word.title() if name.isupper() else word[0].upper() + word[1:] for word in others]
            stem = "".join([first.lower() if others and name.isupper() else first, *others])
            stem = stem if stem[0].isalpha() else f"v{stem}"
            options = (f"{stem}{number if number > 1 else ''}" for number in count(1))
            self.spellings[name] = next(own for own in options if own.lower() not in self.taken | RESERVED)
            self.taken.add(self.spellings[name].lower())
        return self.spellings[name]


def fits(kind: Type, given: Type) -> bool:
    return kind == given or {kind, given} <= {*NUMERIC}


class Wording:
    """For one function."""

    def __init__(self, scope: Scope, variables: Names, function_name: Callable[[t.Routine], str]) -> None:
        self.scope, self.variables, self.function_name = scope, variables, function_name
        self.at = Place("", 0)  # of the statement in hand
        self.shows_reals = False

    def no_form(self, node: t.Expr, why: str = "") -> NoForm:
        return NoForm(f"`{expression(node).replace('#', '')[:70]}`{why}", self.at)

    def value(self, node: t.Expr, kind: Type | None = None, at_least: int = OR) -> str:
        """Of the type, or else any single value."""
        text, strength = self.worded(node)
        given = self.scope.type_of(node)
        if not (fits(kind, given) if kind else given in (*BLANKS, *NUMERIC)):
            wanted = f"a value of type {kind.name}" if kind and kind in BLANKS else "a number, a text or a Boolean"
            raise self.no_form(node, f", where it needs {wanted}")
        return text if strength >= at_least else f"({text})"

    def condition(self, node: t.Expr) -> t.Expr:
        """A number or a text is compared with its blank."""
        if isinstance(node, t.Binary) and node.operator in ("AND", "OR"):
            return t.Binary(node.operator, self.condition(node.left), self.condition(node.right))
        kind = self.scope.type_of(node)
        return t.Binary("!=", node, t.Literal(BLANKS[kind])) if kind in (INTEGER, REAL, STRING) else node

    def shown(self, node: t.Expr) -> t.Expr:
        """As a part of a text."""
        given = self.scope.arguments_of(node, "format")
        node = next(iter(self.scope.arguments_of(node, "asDecimal")), node)  # Flowgorithm shows fewer digits anyway
        self.shows_reals |= self.scope.type_of(node) == REAL
        return given[0] if given and given[1] == FIFTEEN_DIGITS else node

    def worded(self, node: t.Expr) -> Words:
        match node:
            case t.Name(name) if self.scope.is_declared(name):
                return self.variables[name], ATOM
            case t.Literal(bool(value)):
                return str(value).lower(), ATOM
            case t.Literal(int(value) | float(value)) if isinstance(value, int) or math.isfinite(value):
                return f"{Decimal(repr(value)):f}" + ".0" * ("e+" in repr(value)), ATOM if value >= 0 else UNARY
            case t.Literal(str(text)):
                pieces = list(_pieces(text)) or ['""']
                return " & ".join(pieces), OPERATORS["&"][0] if pieces[1:] else ATOM
            case t.Unary("NOT", operand):
                return f"not {self.value(self.condition(operand), BOOLEAN, ATOM)}", UNARY
            case t.Unary(sign, operand):
                return f"{sign.strip('+')}{self.value(operand, REAL, ATOM)}", UNARY
            case t.Binary():
                return self.binary(node)
            case t.Index():
                return self.element(node), ATOM
            case t.Call():
                return self.call(node)
        raise self.no_form(node)

    def element(self, node: t.Index) -> str:
        whole, position = node.base, t.Binary("-", node.index, node.first) if node.first else node.index
        if isinstance(whole, t.Name) and (from_end := number_of(position) or 0) < 0:
            position = offset(built_in("length", whole), from_end)
        if self.scope.type_of(whole) == STRING:
            return f"Char({self.value(whole)}, {self.value(position, INTEGER)})"
        if not (isinstance(whole, t.Name) and self.scope.type_of(whole).name == "List"):
            raise self.no_form(node)
        return f"{self.variables[whole.name]}[{self.value(position, INTEGER)}]"

    def binary(self, node: t.Binary) -> Words:
        operator, left, right = node.operator, node.left, node.right
        kinds = self.scope.type_of(left), self.scope.type_of(right)
        if operator in ("==", "!=") and isinstance(left, t.Binary) and left.operator == "MOD" and right == t.Literal(0):
            left = built_in("wholeRemainder", left.left, left.right)  # the remainder's sign makes no difference
        elif operator == "MOD":
            return self.from_library("modulo", (left, right), node)
        elif operator == "DIV":
            return self.from_library("floor", (t.Binary("/", left, right),), node)
        elif operator == "*" and STRING in kinds:
            return self.from_library("repeat", (left, right) if kinds[0] == STRING else (right, left), node)
        if operator == "&" or (operator, *kinds) == ("+", STRING, STRING):
            return self.joined("&", self.shown(left), self.shown(right), None)
        kind = BOOLEAN if operator in ("AND", "OR") else kinds[0] if operator in COMPARISONS else REAL
        return self.joined(operator, left, right, kind if kind in BLANKS else REAL)

    def joined(self, operator: str, left: t.Expr, right: t.Expr, kind: Type | None) -> Words:
        level, spellings = OPERATORS[operator]
        needs = (ATOM, ATOM) if level == POWER else (level + (operator in COMPARISONS), level + (operator != "&"))
        return f"{self.value(left, kind, needs[0])} {spellings.split()[0]} {self.value(right, kind, needs[1])}", level

    def call(self, node: t.Call) -> Words:
        callee = self.scope.callee(node)
        if isinstance(callee, t.Routine):
            return self.routine_call(callee, node.arguments), ATOM
        if not callee:
            raise self.no_form(node)
        if same := self.said_otherwise(callee.name, node.arguments):
            return self.worded(same)
        return self.intrinsic(callee.name, node.arguments) or self.from_library(callee.name, node.arguments, node)

    def said_otherwise(self, operation: str, arguments: tuple[t.Expr, ...]) -> t.Expr | None:
        match operation, arguments:
            case "pow", (base, exponent):
                return t.Binary("^", base, exponent)
            case "textFrom", (text, position, t.Literal(1)):
                return t.Index(text, offset(position, -1))
            case "format", (value, t.Literal(str(pattern))) if parts := PATTERN.fullmatch(pattern):
                return None if pattern == "," and self.scope.type_of(value) == STRING else self.formatted(value, parts)
            case "round" | "roundHalfUp", (number, places) if (number_of(places) or 0) > 0:
                self.shows_reals |= operation == "round"
                return built_in("toReal", built_in("toFixed", number, places))
            case "largest" | "smallest", (first, second, *others) if others:
                return built_in(operation, built_in(operation, first, second), *others)
            case "contains", (t.Items("List" | "Tuple", items), sought) if items:
                test = chain("OR", (t.Binary("==", sought, item) for item in items))
                return None if self.scope.has_effect(test) else test
            case "isEmpty", (whole,):
                return t.Binary("==", built_in("length", whole), t.Literal(0))
            case "toReal", (value,) if self.scope.type_of(value) in NUMERIC:  # Flowgorithm's ToReal is for texts
                return value
            case "asDecimal", (value,) if self.scope.type_of(value) != REAL:
                return value
            case "wholeNumber", (value,):
                return built_in("toInteger", value)
            case "toBoolean", (value,):
                return self.condition(value)
        return None

    def formatted(self, value: t.Expr, parts: re.Match[str]) -> t.Expr | None:
        kind = self.scope.type_of(value)
        if kind == BOOLEAN:  # which Python formats as a number
            return None
        self.shows_reals |= kind == REAL
        places = parts["places"]
        text = built_in("toFixed", value, t.Literal(int(places))) if places else built_in("toString", value)
        text = built_in("format", text, t.Literal(",")) if parts["comma"] else text
        padding = "padRight" if parts["side"] == "<" or (kind == STRING and not parts["side"]) else "padLeft"
        return built_in(padding, text, t.Literal(int(parts["width"]))) if parts["width"] else text

    def intrinsic(self, operation: str, arguments: tuple[t.Expr, ...]) -> Words | None:
        kind = self.scope.type_of(arguments[0]) if arguments else None
        match operation, arguments:
            case "format", (digits, t.Literal(",")):
                return self.from_library("withCommas", (digits,), digits)
            case "pi", ():
                return "pi", ATOM
            case "wholeRemainder", (left, right):
                return self.joined("MOD", left, right, REAL)
            case "toFixed", (number, places):
                return f"ToFixed({self.value(number, REAL)}, {self.value(places, INTEGER)})", ATOM
            case "random", (low, high) if not self.scope.has_effect(low):
                return self.random(low, high)
            case "length", (t.Name(name),) if kind and kind.name == "List":
                return f"Size({self.variables[name]})", ATOM
            case "toString", (value,):
                is_a_text = self.scope.type_of(value := self.shown(value)) == STRING
                return self.worded(value) if is_a_text else (f"ToString({self.value(value)})", ATOM)
            case _, (value,) if name := (ON_TEXTS if kind == STRING else ON_NUMBERS).get(operation, ""):
                return f"{name}({self.value(value, STRING if kind == STRING else REAL)})", ATOM
        return None

    def random(self, low: t.Expr, high: t.Expr) -> Words:
        start = number_of(low)
        choices = offset(t.Binary("-", high, low), 1) if start is None else offset(high, 1 - start)
        drawn, level = f"Random({self.value(choices, INTEGER)})", OPERATORS["+"][0]
        return (drawn, ATOM) if start == 0 else (f"{drawn} + {self.value(low, INTEGER, level + 1)}", level)

    def from_library(self, name: str, arguments: tuple[t.Expr, ...], node: t.Expr) -> Words:
        kinds = [self.scope.type_of(argument) for argument in arguments]
        functions = library.functions()
        function = (REAL in kinds and functions.get(f"{name}_real")) or functions.get(name)
        if not function or len(function.parameters) != len(arguments):
            raise self.no_form(node)
        if not all(fits(own.type, kind) for own, kind in zip(function.parameters, kinds, strict=True)):
            for argument in arguments:  # the cause may be further in
                self.worded(argument)
            raise self.no_form(node)
        return self.routine_call(function, arguments), ATOM

    def routine_call(self, routine: t.Routine, arguments: tuple[t.Expr, ...]) -> str:
        """What is left out takes its default, so long as that means the same here."""
        defaults = [parameter.value for parameter in routine.parameters[len(arguments) :]]
        given = [*arguments, *(own for own in defaults if isinstance(own, t.Literal))]
        if len(given) != len(routine.parameters):
            raise NoForm(f"the arguments that this call of `{routine.name}` leaves out", self.at)
        words = (self.value(own, parameter.type) for own, parameter in zip(given, routine.parameters, strict=True))
        return f"{self.function_name(routine)}({', '.join(words)})"


def _pieces(text: str) -> Iterator[str]:
    """Nothing can stand for a quotation mark or a line break inside quotes."""
    for is_special, run in groupby(text, lambda character: character == '"' or is_unwritable(character)):
        piece = "".join(run)
        yield from (f"ToChar({ord(character)})" for character in piece) if is_special else [f'"{piece}"']

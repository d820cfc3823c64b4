"""Parses expressions, by precedence climbing."""

import re
from collections.abc import Callable
from itertools import takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.operations import BY_METHOD
from flowdeck.algorithm.walk import MAX_EXPRESSION_DEPTH, chain, number_of, walk
from flowdeck.languages.pseudocode import borrowed_values, lookahead, numbers
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.numbers import SPANNING, is_a_span
from flowdeck.languages.pseudocode.scanner import TokenKind, scan_label
from flowdeck.languages.pseudocode.spellings import (
    ARITHMETIC_WORDS,
    ARROW,
    COMPARING_WORDS,
    CURRENCIES,
    DISPLAY_WORDS,
    FRACTIONS,
    FUNCTION_BRACKETS,
    KINDS_OF_NUMBER,
    OPERATORS,
    OR_BEYOND,
    POWERS,
    RANGE_WORDS,
    STARTS_COMPARING,
    WORD_VALUES,
    WORDED_FUNCTIONS,
)
from flowdeck.languages.pseudocode.wording import (
    AND,
    COMPARE,
    JOIN,
    NOT,
    OR,
    POWER,
    SIGN,
    STRENGTH,
)

LONGEST_FIRST = sorted(COMPARING_WORDS, key=len, reverse=True)
STARTS_ARITHMETIC = {words[0] for words in ARITHMETIC_WORDS}
STARTS_PREFIXED = {"not", "-", "+", "(", *(words[0] for words in WORDED_FUNCTIONS)}
BLANK = re.compile(r"\{([^{}:]+)(?::([^{}]*))?\}")
STARTS_OF_PHRASES = {words[:2] for words in COMPARING_WORDS if words[0] != "not"}
COMPARING = frozenset("= == != < > <= >=".split())
ENDS_A_TEST = ("the end", "then", "do", ",", ":", ")")
MORE_CHOICES = re.compile(r"(,__)+(,_)?or_")  # of keys, and a value has none
BOTH_SIDES = "each comparison needs both its sides", "Write it like: 1 <= n AND n <= 10"
STEPS_INSIDE = "`++` and `--` cannot be part of a longer expression", "Change the variable on a line of its own."
NOT_A_TARGET = "only a variable, an array element or a field can be given a value"


def value(cursor: Cursor) -> t.Expr:
    """An expression in which a bare `=` is not a comparison, since the statement may have its own use for one."""
    return _Parser(cursor, equals_compares=False).expression()


def condition(cursor: Cursor) -> t.Expr:
    return _Parser(cursor, equals_compares=True).expression()


def amount(cursor: Cursor) -> t.Expr:
    """A value that an English `and` may follow."""
    return _Parser(cursor, equals_compares=False).expression(JOIN)


def alternative(cursor: Cursor) -> t.Expr:
    """A Case's value. The OR of `Case 1 OR 2` parts two of them; that of `Case a < 1 OR a > 9` doesn't."""
    start, whole = cursor.position, condition(cursor)
    if not (isinstance(whole, t.Binary) and whole.operator == "OR") or is_test(whole):
        return whole
    cursor.position = start
    return _Parser(cursor, equals_compares=False).expression(AND)


def operand(cursor: Cursor) -> t.Expr:
    """A name or value, with any subscripts, fields and calls after it."""
    return _Parser(cursor, equals_compares=False).postfix()


def several(cursor: Cursor, parse: Callable[[Cursor], t.Expr] = value) -> tuple[t.Expr, ...]:
    items = [parse(cursor)]
    while cursor.accept(","):
        items.append(parse(cursor))
    return tuple(items)


def bare(cursor: Cursor, parse: Callable[[Cursor], t.Expr] = value) -> t.Expr:
    """One expression, or a tuple without its brackets."""
    items = several(cursor, parse)
    return items[0] if len(items) == 1 else t.Items("Tuple", items)


def is_target(node: t.Expr) -> bool:
    if isinstance(node, t.Items):
        return all(map(is_target, node.items))
    return isinstance(node, (t.Name, t.Index, t.Field, t.Foreign))


def is_test(node: t.Expr) -> bool:
    """Whether its form alone shows that it is true or false."""
    match node:
        case t.Binary("AND" | "OR", left, right):
            return is_test(left) and is_test(right)
        case t.Binary(operator):
            return STRENGTH[operator] == COMPARE
        case t.Literal(constant):
            return isinstance(constant, bool)
    return isinstance(node, (t.Call, t.MethodCall)) or (isinstance(node, t.Unary) and node.operator == "NOT")


def bracketed(words: str, node: t.Expr, at_least: int = JOIN) -> str:
    """An expression's own words, made safe to stand beside an operator."""
    is_loose = isinstance(node, t.Binary) and STRENGTH[node.operator] < at_least
    return f"({words})" if is_loose or (isinstance(node, t.Unary) and node.operator == "NOT") else words


def _is_denied(test: t.Expr) -> bool:
    """Whether it is `a != 1`, or `a != 1 AND 2`."""
    while isinstance(test, t.Binary) and test.operator == "AND" and isinstance(test.right, t.Literal):
        test = test.left
    return isinstance(test, t.Binary) and test.operator == "!="


def _differs_in_c(denied: t.Expr) -> bool:
    """`!done == True` and `!n == 0` come to the same either way, and C could not compare `!word` with a text."""
    if not isinstance(denied, t.Binary):
        return False
    if denied.operator not in ("==", "!=") or isinstance(denied.left, t.Binary):
        return True
    return not (isinstance(denied.right, t.Literal) and (denied.right.value == 0 or number_of(denied.right) is None))


class _Parser:
    def __init__(self, cursor: Cursor, equals_compares: bool) -> None:
        self.cursor = cursor
        self.equals_compares = self.is_a_condition = equals_compares
        self.is_worded = False  # it has a comparison such as `is less than`
        self.depth = 0
        self.open_lists = 0  # between brackets, a comma parts values
        self.is_in_a_group = False  # the nearest brackets are those of no call and no list

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > 2 * MAX_EXPRESSION_DEPTH:
            raise self.cursor.misfit("this expression is nested too deeply", "Split it into several statements.")

    def expression(self, at_least: int = OR) -> t.Expr:
        depth = self.depth
        self.deeper()
        left = self.prefixed(at_least)
        has_compared = False
        while combined := self.combined(left, at_least, has_compared):
            left = combined
            has_compared = not (isinstance(left, t.Binary) and STRENGTH[left.operator] != COMPARE)
            self.deeper()
        self.depth = depth
        return left

    def combined(self, left: t.Expr, at_least: int, has_compared: bool) -> t.Expr | None:
        """The left side with the next operator and its right side, if that holds tightly enough."""
        cursor = self.cursor
        key = cursor.key
        operator = "==" if key == "=" and self.equals_compares else OPERATORS.get(key)
        if key in ("&", ",") and self.is_a_condition and not self.open_lists:
            operator = self.joining_word(left) or operator
        if key in STARTS_ARITHMETIC and (key not in ("x", "times") or lookahead.is_times(cursor)):
            return self.worded_arithmetic(left, at_least)
        if key == "(" or (key == "?" and (is_test(left) or isinstance(left, t.Name))):
            return borrowed_values.without_an_operator(self, left, at_least)
        if operator is None:
            may_compare = at_least <= COMPARE and self.equals_compares and not has_compared
            return self.worded_comparison(left) if may_compare else None
        strength = STRENGTH[operator]
        if strength < at_least:
            return None
        if strength == COMPARE and has_compared:
            return self.chained(left, operator)
        if strength <= AND:
            return self.joined(left, operator)
        return self.operated_on(left, operator)

    def operated_on(self, left: t.Expr, operator: str) -> t.Expr:
        cursor, strength = self.cursor, STRENGTH[operator]
        if (sign := cursor.take().key) == "=":
            cursor.allow("`=` stores a value; comparing takes `==`")
        if sign == "-" and cursor.peek().text[:1] == "'" and lookahead.is_a_lone_character(cursor):
            cursor.allow("the textbook does no arithmetic on characters")
            return t.Binary("-", *(t.Call("characterCode", (own,)) for own in (left, self.atom())))
        if sign in ("+", "-") and cursor.key == sign and cursor.peek(1).key in (")", "]", ",", ";", "the end"):
            raise cursor.misfit(
                *STEPS_INSIDE if not cursor.peek().is_spaced and lookahead.is_in_a_formula(cursor) else ()
            )
        if sign == "^" and (cursor.peek().text, cursor.peek(1).key) == ("1", "/"):
            message = "the power could be this whole fraction, or only its 1"
            cursor.doubt = Readings(message, "Put the fraction in brackets.", "this power is 1, and not a fraction")
        if sign == cursor.key == "-" and not cursor.peek().is_spaced and cursor.peek(1).kind is TokenKind.WORD:
            hint = "For a comment, write `#`. To subtract a negative, write `+`."
            cursor.doubt = Readings("`--` could start a comment, or be two minus signs", hint, "`--` starts no comment")
        if operator == "==" and is_a_span(cursor, may_be_spaced=sign == "="):
            return self.between(left)
        return t.Binary(operator, left, self.expression(SIGN if strength == POWER else strength + 1))

    def joined(self, left: t.Expr, operator: str) -> t.Expr:
        cursor = self.cursor
        if cursor.take().key in ("&", ","):
            cursor.allow("conditions are joined with `AND` or `OR`")
            cursor.accept(operator.lower())
        if second := self.second_comparison(left):
            return t.Binary(operator, left, second)
        whole = t.Binary(operator, left, self.expression(STRENGTH[operator] + 1))
        if self.is_worded and isinstance(whole.right, t.Literal):
            return t.Binary("AND", left, whole.right) if _is_denied(left) else whole  # "is not 1 or 2" is neither
        if self.is_worded and not is_test(whole):
            raise cursor.misfit()  # "a and b is 0" is English, which means something else
        return whole

    def joining_word(self, left: t.Expr) -> str:
        """What the sign stands for in `a > 1 & a < 9`, `a > 1, and a < 9` and `a = 5, 6 or 7`."""
        cursor = self.cursor
        keys = [token.key for token in cursor.rest]
        if keys[0] == "&":
            after = takewhile(lambda key: key not in ("and", "or", "then", ",", "&"), keys[1:])
            before = takewhile(lambda token: token.key not in ("and", "or", ","), cursor.tokens[cursor.position :: -1])
            return "AND" * (not COMPARING.isdisjoint(after) and any(token.key in COMPARING for token in before))
        if not is_test(left) and not isinstance(getattr(left, "right", None), t.Literal):
            return ""
        return keys[1].upper() if keys[1:2] in (["and"], ["or"]) else "OR" * bool(MORE_CHOICES.match("_".join(keys)))

    def chained(self, left: t.Expr, operator: str) -> t.Expr:
        """`1 <= n <= 10`, as in mathematics."""
        if not (isinstance(left, t.Binary) and {left.operator[0], operator[0]} in ({"<"}, {">"})):
            raise self.cursor.misfit(*BOTH_SIDES)
        self.cursor.allow(BOTH_SIDES[0])
        self.cursor.take()
        return t.Binary("AND", left, t.Binary(operator, self.repeated(left.right), self.expression(JOIN)))

    def second_comparison(self, first: t.Expr) -> t.Expr | None:
        """The `< 10` of `n > 1 AND < 10`."""
        cursor = self.cursor
        has_sign = cursor.key == "=" or STRENGTH.get(OPERATORS.get(cursor.key, "")) == COMPARE
        if not has_sign and (cursor.key, cursor.peek(1).key) not in STARTS_OF_PHRASES:
            return None
        while isinstance(first, t.Binary) and STRENGTH[first.operator] <= AND:
            first = first.right
        if not (is_test(first) and isinstance(first, t.Binary)) or isinstance(first.left, t.Literal):
            raise cursor.misfit(*BOTH_SIDES if has_sign else ())
        cursor.allow(BOTH_SIDES[0])
        return self.combined(self.repeated(first.left), COMPARE, has_compared=False)

    def repeated(self, node: t.Expr) -> t.Expr:
        """A value that is typed once and compared twice must be the same both times."""
        calls = [part.name.lower() for part in walk(node) if isinstance(part, t.Calling)]
        if not set(calls) <= {"len", "length", "abs"}:
            raise self.cursor.misfit(*BOTH_SIDES)
        return node

    def worded_arithmetic(self, left: t.Expr, at_least: int) -> t.Expr | None:
        for words, operator in ARITHMETIC_WORDS.items():
            if STRENGTH[operator] >= at_least and self.cursor.accept_all(*words):
                if operator == "DIV" and not (self.cursor.peek().is_spaced and self.cursor.peek(-1).is_spaced):
                    raise self.cursor.misfit()  # a path, or `\n`
                self.cursor.allow(f"the textbook's sign for `{' '.join(words)}` is `{operator}`")
                return t.Binary(operator, left, self.expression(STRENGTH[operator] + 1))
        return None

    def between(self, subject: t.Expr) -> t.Expr:
        self.cursor.allow("the textbook compares with each end of a range")
        low = self.atom() if is_a_span(self.cursor) else self.expression(JOIN)
        self.cursor.expect("and", *SPANNING)
        high = self.expression(JOIN)
        if (number_of(low) or 0) > (number_of(high) or 0) and None not in (number_of(low), number_of(high)):
            low, high = high, low
        self.cursor.accept("inclusive") or self.cursor.accept_all("(", "inclusive", ")")
        return t.Binary("AND", t.Binary(">=", self.repeated(subject), low), t.Binary("<=", subject, high))

    def worded_comparison(self, left: t.Expr) -> t.Expr | None:
        cursor = self.cursor
        if cursor.key not in STARTS_COMPARING:
            return None
        self.is_worded = True
        cursor.allow("the textbook compares with signs, such as `==` and `>=`")
        for words in LONGEST_FIRST:
            if cursor.accept_all(*words):
                return t.Binary(COMPARING_WORDS[words], left, self.expression(JOIN))
        has_is, is_denied = cursor.accept("is"), cursor.accept("not")
        if has_is and cursor.key in KINDS_OF_NUMBER and cursor.peek(1).key in ENDS_A_TEST:
            remainder, sign = t.Binary("MOD", left, t.Literal(2)), KINDS_OF_NUMBER[cursor.take().key]
            test = t.Binary(sign, left if sign in "<>" else remainder, t.Literal(0))
            return t.Unary("NOT", test) if is_denied else test
        if cursor.accept_all("divisible", "by") or cursor.accept_all("a", "multiple", "of"):
            return self.divisible(left, is_denied)
        if (
            any(cursor.accept_all(*words) for words in RANGE_WORDS)
            or is_a_span(cursor)
            or (is_a_span(cursor, 1) and cursor.accept("in"))
        ):
            return t.Unary("NOT", self.between(left)) if is_denied else self.between(left)
        if cursor.accept("in"):
            is_in = t.Call("contains", (self.expression(JOIN), left))
            return t.Unary("NOT", is_in) if is_denied else is_in
        right = self.expression(JOIN)
        if not has_is or not isinstance(right.operand if isinstance(right, t.Unary) else right, t.Literal):
            raise cursor.misfit()  # "n is prime" is English
        if not is_denied and cursor.key == "or" and cursor.peek(1).key in OR_BEYOND and cursor.peek(2).key != "than":
            cursor.take()
            return t.Binary(OR_BEYOND[cursor.take().key], left, right)
        return t.Binary("!=" if is_denied else "==", left, right)

    def divisible(self, subject: t.Expr, is_denied: bool) -> t.Expr:
        """`by 3 and 5` is by both, and `by 3 or 5` by either. A longer list, or one after `not`, is English."""
        cursor = self.cursor

        def test() -> t.Expr:
            return t.Binary("!=" if is_denied else "==", t.Binary("MOD", subject, self.expression(JOIN)), t.Literal(0))

        first = test()
        if cursor.key not in ("and", "or", ",") or cursor.peek(1).kind is not TokenKind.NUMBER:
            return first
        if is_denied or cursor.key == "," or cursor.peek(2).key not in ENDS_A_TEST:
            raise cursor.misfit()
        self.repeated(subject)
        return t.Binary(cursor.take().key.upper(), first, test())

    def prefixed(self, at_least: int) -> t.Expr:
        cursor = self.cursor
        if cursor.key not in STARTS_PREFIXED:
            return self.postfix()
        if cursor.key == "not" and at_least <= NOT:
            is_a_sign, is_bracketed = cursor.take().kind is TokenKind.SIGN, cursor.key == "("
            start, denied = cursor.position, self.expression(NOT)
            if is_a_sign and _differs_in_c(denied) and not (is_bracketed and lookahead.is_one_group(cursor, start)):
                words = cursor.words_since(start)[:40]
                message = f"`!` could deny all of `{words}`, or only its first value, as in C"
                cursor.doubt = Readings(message, f"Write `!({words})`, or put brackets round `!` and that value.")
            return t.Unary("NOT", denied)
        if cursor.key in ("-", "+"):
            if lookahead.is_doubled(cursor) and cursor.peek(2).kind is TokenKind.WORD and not cursor.peek(2).is_spaced:
                raise cursor.misfit(*STEPS_INSIDE)
            return t.Unary(cursor.take().key, self.expression(SIGN))
        is_in_words = cursor.key in ("square", "absolute")
        if not (function := lookahead.accept_cast(cursor) or lookahead.accept_worded_function(cursor)):
            return self.postfix()
        cursor.allow(f"the textbook's function for this is `{function}`")
        argument = self.postfix()
        if is_in_words and STRENGTH.get(OPERATORS.get(cursor.key, ""), OR) > JOIN:
            raise cursor.misfit()  # "the square root of a + b" is English
        return t.Call(function, (argument,))

    def postfix(self) -> t.Expr:
        cursor, node, depth = self.cursor, self.atom(), self.depth
        while (key := cursor.key) in ("[", ".") or (
            key == "→" and not (cursor.peek().is_spaced or cursor.peek(1).is_spaced)
        ):
            self.deeper()
            node = self.subscripted(node) if cursor.take().key == "[" else self.member(node)
        self.depth = depth
        if key in POWERS and (not key.isalpha() or lookahead.is_in_a_formula(cursor)):
            cursor.allow("the textbook writes a power with `^`")
            return t.Binary("^", node, t.Literal(POWERS[cursor.take().key]))
        return node

    def subscripted(self, node: t.Expr) -> t.Expr:
        index = None if self.cursor.key in (":", ".") else self.inside()
        if index is None or self.cursor.key == ":":
            return borrowed_values.sliced(self, node, index)
        node = t.Index(node, index)
        while self.cursor.accept(","):
            self.cursor.allow("each subscript has brackets of its own")
            node = t.Index(node, self.inside())
        self.cursor.expect("]")
        return node

    def member(self, base: t.Expr) -> t.Expr:
        name = self.cursor.name()
        if self.cursor.key != "(":
            return t.Field(base, name)
        # In files of format 1, a method that shares its name with a list's has an underscore after it.
        plain = BY_METHOD.get(name.rstrip("_"))
        return t.MethodCall(base, name, self.arguments(), plain.name if plain else "")

    def inside(self, is_a_group: bool = False) -> t.Expr:
        """An expression between brackets, where `=` can only compare."""
        outside = self.equals_compares, self.is_in_a_group
        self.equals_compares, self.is_in_a_group = True, is_a_group
        self.open_lists += 1
        node = self.expression()
        if self.cursor.tokens[0].key in ("write", "writeln"):
            node = borrowed_values.with_widths(self.cursor, node)
        self.open_lists -= 1
        self.equals_compares, self.is_in_a_group = outside
        return node

    def arguments(self) -> tuple[t.Expr, ...]:
        self.cursor.expect("(")
        return self.listed(")", self.argument)

    def argument(self) -> t.Expr:
        cursor = self.cursor
        if cursor.peek().kind is TokenKind.WORD and cursor.peek(1).key == ":":
            name = cursor.name()
            cursor.take()
            return t.Named(name, self.inside())
        return self.inside()

    def listed(self, closing: str, parse: Callable[[], t.Expr]) -> tuple[t.Expr, ...]:
        items = [] if self.cursor.key == closing else [parse()]
        while items and self.cursor.accept(","):
            items.append(parse())
        self.cursor.expect(closing)
        return tuple(items)

    def atom(self) -> t.Expr:
        cursor = self.cursor
        token = cursor.peek()
        if token.kind is TokenKind.WORD:
            return self.worded()
        if token.kind is TokenKind.NUMBER:
            return self.number()
        if token.kind is TokenKind.TEXT:
            inner = cursor.take().text[1:-1]
            return t.Literal(inner.replace('""', '"') if token.text[0] == '"' else inner)
        if token.kind is TokenKind.PYTHON:
            return t.Foreign(cursor.take().text[1:-1].replace("``", "`"))
        if cursor.accept("("):
            return self.in_brackets()
        if cursor.accept("["):
            return t.Items("List", self.listed("]", self.inside))
        if (
            cursor.peek(1).kind is TokenKind.NUMBER
            and cursor.tokens[0].key not in DISPLAY_WORDS
            and cursor.tolerate(*CURRENCIES)
        ):
            return self.number()
        if cursor.tolerate(*FUNCTION_BRACKETS):
            (closing, function), argument = FUNCTION_BRACKETS[token.key], self.inside(is_a_group=True)
            cursor.expect(closing)
            return t.Call(function, (argument,))
        cursor.expect("{")
        return self.in_braces()

    def number(self) -> t.Expr:
        cursor = self.cursor
        start = cursor.position
        number = numbers.read(cursor, numbers.Context(self.open_lists > 0, self.is_in_a_group, self.equals_compares))
        after = cursor.peek()
        if after.key == "of" and cursor.peek(-1).text == "%" and cursor.accept("of"):
            return t.Binary("*", number, self.expression(SIGN))
        is_a_letter = after.kind is TokenKind.WORD and len(after.text) == 1 and not after.is_spaced
        if (is_a_letter or (after.key in ("(", "√") and not after.is_spaced)) and lookahead.is_in_a_formula(cursor):
            return borrowed_values.with_coefficient(self, number, start)
        return number

    def filled_in(self, text: str) -> t.Expr:
        """`f"Hello {name}"`, as in Python."""
        self.cursor.allow("the textbook joins texts and values with commas or `&`")
        parts: list[t.Expr] = []
        pieces = BLANK.split(text)
        for words, blank, pattern in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            inner = Cursor(scan_label(blank), self.cursor.at, self.cursor.surroundings)
            shown = inner.attempt(value)
            if shown is None or not inner.is_done or "{" in words:
                raise self.cursor.misfit(f"`{{{blank[:30]}}}` is not a value")
            parts += [t.Literal(words), t.Call("format", (shown, t.Literal(pattern))) if pattern else shown]
        return chain("&", [*parts, t.Literal(pieces[-1])])

    def worded(self) -> t.Expr:
        cursor = self.cursor
        token = cursor.take()
        if token.text == "f" and cursor.peek().kind is TokenKind.TEXT and not cursor.peek().is_spaced:
            return self.filled_in(cursor.take().text[1:-1])
        is_before_a_name = cursor.peek().kind is TokenKind.WORD and cursor.key not in OPERATORS
        if token.key in WORD_VALUES:
            return t.Literal(WORD_VALUES[token.key])
        if token.key in FRACTIONS:
            cursor.allow("the textbook writes a fraction as a decimal")
            return t.Literal(FRACTIONS[token.key])
        if token.key == "new" and is_before_a_name:
            return t.New(cursor.name(), self.arguments())
        if token.key == "call" and is_before_a_name and cursor.peek(1).key in ("(", "."):
            cursor.allow("a function is used without `Call`")
            return self.worded()
        if cursor.key == "(" and not lookahead.follows_a_factor(cursor):
            return t.Call(token.text, self.arguments())
        if token.text == "USERINPUT" or (
            token.text == "INPUT" and cursor.position > 1 and cursor.peek(-2).key == ARROW
        ):
            return t.Call(token.text)
        return t.Name(token.text)

    def in_brackets(self) -> t.Expr:
        if self.cursor.accept(")"):
            return t.Items("Tuple")
        first = self.inside(is_a_group=True)
        if self.cursor.accept(","):
            return t.Items("Tuple", (first, *self.listed(")", self.inside)))
        self.cursor.expect(")")
        return first

    def in_braces(self) -> t.Expr:
        cursor = self.cursor
        if cursor.accept("}"):
            return t.Items("Dictionary")
        items = [self.inside()]
        has_keys = cursor.key == ":"
        while cursor.key != "}" or (has_keys and len(items) % 2):
            cursor.expect(":" if has_keys and len(items) % 2 else ",")
            items.append(self.inside())
        cursor.take()
        return t.Items("Dictionary" if has_keys else "List", tuple(items))


def one_target(cursor: Cursor) -> t.Expr:
    start, node = cursor.position, operand(cursor)
    if isinstance(node, t.Call) and len(node.arguments) == 1 and lookahead.has_a_round_subscript(cursor, start):
        cursor.allow("a subscript takes square brackets, like `marks[i]`")
        return t.Index(t.Name(node.name), node.arguments[0])
    if not is_target(node):
        raise cursor.misfit(NOT_A_TARGET if cursor.key in ("=", ARROW) and cursor.tokens[0].key == "set" else "")
    return node

"""Parses expressions, by precedence climbing."""

from collections.abc import Callable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.operations import BY_METHOD
from flowdeck.algorithm.walk import MAX_EXPRESSION_DEPTH
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import TokenKind
from flowdeck.languages.pseudocode.spellings import COMPARING_WORDS, WORD_VALUES
from flowdeck.languages.pseudocode.wording import AND, COMPARE, JOIN, NOT, OR, POWER, SIGN, STRENGTH

MOST_DIGITS = 4000
OPERATORS = {operator.lower(): operator for operator in STRENGTH}
LONGEST_FIRST = sorted(COMPARING_WORDS, key=len, reverse=True)
STARTS_COMPARING = {words[0] for words in COMPARING_WORDS} | {"in"}
BOTH_SIDES = "each comparison needs both its sides", "Write it like: 1 <= n AND n <= 10"


def value(cursor: Cursor) -> t.Expr:
    """An expression in which a bare `=` is not a comparison, since the statement may have its own use for one."""
    return _Parser(cursor, equals_compares=False).expression()


def condition(cursor: Cursor) -> t.Expr:
    return _Parser(cursor, equals_compares=True).expression()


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
    return isinstance(node, t.Name | t.Index | t.Field | t.Foreign)


def is_test(node: t.Expr) -> bool:
    """Whether its form alone shows that it is true or false."""
    match node:
        case t.Binary("AND" | "OR", left, right):
            return is_test(left) and is_test(right)
        case t.Binary(operator):
            return STRENGTH[operator] == COMPARE
        case t.Literal(constant):
            return isinstance(constant, bool)
    return isinstance(node, t.Call | t.MethodCall) or (isinstance(node, t.Unary) and node.operator == "NOT")


def bracketed(words: str, node: t.Expr, at_least: int = JOIN) -> str:
    """An expression's own words, made safe to stand beside an operator."""
    is_loose = isinstance(node, t.Binary) and STRENGTH[node.operator] < at_least
    return f"({words})" if is_loose or (isinstance(node, t.Unary) and node.operator == "NOT") else words


class _Parser:
    def __init__(self, cursor: Cursor, equals_compares: bool) -> None:
        self.cursor = cursor
        self.equals_compares = equals_compares
        self.is_worded = False  # it has a comparison such as `is less than`
        self.depth = 0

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
        operator = "==" if cursor.key == "=" and self.equals_compares else OPERATORS.get(cursor.key)
        if operator is None:
            may_compare = at_least <= COMPARE and self.equals_compares and not has_compared
            return self.worded_comparison(left) if may_compare else None
        strength = STRENGTH[operator]
        if strength < at_least:
            return None
        if strength == COMPARE and has_compared:
            raise cursor.misfit(*BOTH_SIDES)
        if cursor.take().key == "=":
            cursor.allow("`=` stores a value; comparing takes `==`")
        if strength <= AND and STRENGTH.get(OPERATORS.get(cursor.key, "")) == COMPARE:
            raise cursor.misfit(*BOTH_SIDES)
        whole = t.Binary(operator, left, self.expression(SIGN if strength == POWER else strength + 1))
        if strength <= AND and self.is_worded and not is_test(whole):
            raise cursor.misfit()  # "a and b is 0" is English, which means something else
        return whole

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
        if cursor.accept("in"):
            is_in = t.Call("contains", (self.expression(JOIN), left))
            return t.Unary("NOT", is_in) if is_denied else is_in
        right = self.expression(JOIN)
        if not has_is or not isinstance(right.operand if isinstance(right, t.Unary) else right, t.Literal):
            raise cursor.misfit()  # "n is even" is English
        return t.Binary("!=" if is_denied else "==", left, right)

    def prefixed(self, at_least: int) -> t.Expr:
        cursor = self.cursor
        if cursor.key == "not" and at_least <= NOT:
            is_sign = cursor.take().kind is TokenKind.SIGN  # as in C, ! holds tightly
            return t.Unary("NOT", self.expression(SIGN if is_sign else NOT))
        if cursor.key in ("-", "+"):
            return t.Unary(cursor.take().key, self.expression(SIGN))
        return self.postfix()

    def postfix(self) -> t.Expr:
        cursor, node, depth = self.cursor, self.atom(), self.depth
        while cursor.key in ("[", "."):
            self.deeper()
            node = self.subscripted(node) if cursor.take().key == "[" else self.member(node)
        self.depth = depth
        return node

    def subscripted(self, node: t.Expr) -> t.Expr:
        node = t.Index(node, self.inside())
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

    def inside(self) -> t.Expr:
        """An expression between brackets, where `=` can only compare."""
        outside, self.equals_compares = self.equals_compares, True
        node = self.expression()
        self.equals_compares = outside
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
            if len(token.text) > MOST_DIGITS:
                raise cursor.misfit(f"this number has too many digits (over {MOST_DIGITS:,})")
            return t.Literal(int(cursor.take().text) if token.text.isdigit() else float(cursor.take().text))
        if token.kind is TokenKind.TEXT:
            inner = cursor.take().text[1:-1]
            return t.Literal(inner.replace('""', '"') if token.text[0] == '"' else inner)
        if token.kind is TokenKind.PYTHON:
            return t.Foreign(cursor.take().text[1:-1].replace("``", "`"))
        if cursor.accept("("):
            return self.in_brackets()
        if cursor.accept("["):
            return t.Items("List", self.listed("]", self.inside))
        cursor.expect("{")
        return self.in_braces()

    def worded(self) -> t.Expr:
        cursor = self.cursor
        token = cursor.take()
        is_before_a_name = cursor.peek().kind is TokenKind.WORD and cursor.key not in OPERATORS
        if token.key in WORD_VALUES:
            return t.Literal(WORD_VALUES[token.key])
        if token.key == "new" and is_before_a_name:
            return t.New(cursor.name(), self.arguments())
        if token.key == "call" and is_before_a_name and cursor.peek(1).key in ("(", "."):
            cursor.allow("a function is used without `Call`")
            return self.worded()
        if cursor.key == "(":
            return t.Call(token.text, self.arguments())
        if token.text == "USERINPUT":
            return t.Call(token.text)
        return t.Name(token.text)

    def in_brackets(self) -> t.Expr:
        if self.cursor.accept(")"):
            return t.Items("Tuple")
        first = self.inside()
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

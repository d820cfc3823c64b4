"""Settles whether an entry for a variable of no stated type is a number or a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import ANY, STRING, UNSEEN, layers
from flowdeck.algorithm.walk import array_of, map_children, number_of, reachable, rewrite, targets_of, walk
from flowdeck.languages.pseudocode.meaning.steps import is_a_message
from flowdeck.semantics.resolver import Resolver, Scope

TEXT_FUNCTIONS = frozenset(
    """length toupper tolower substring isinteger isreal isdigit isletter stringtointeger stringtoreal tostring
    textfrom textatend tonumber charactercode trim""".split()
)
# Not length or substring, which would quietly go wrong for an entry such as 007.
TAKE_A_NUMBERS_DIGITS = ("toUpper", "toLower", "trim", "isDigit", "isLetter", "isUpper", "isLower", "isWhiteSpace")
ARITHMETIC = ("-", "*", "/", "DIV", "MOD", "^", "+")
YES, NO = ("true", "yes", "y", "1"), ("false", "no", "n", "0", "0.0", "")
NUMERAL = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


class Entries:
    """An entry for a variable of no stated type is a number if it spells one, unless no step needs a number."""

    def __init__(self, program: t.Program) -> None:
        self.program = program
        self.used_as_text: set[t.Expr] = set()
        self.gone_through: set[t.Expr] = set()  # by For Each
        self.used_as_number: set[t.Expr] = set()
        self.compared_with_numeral: set[t.Expr] = set()
        self.other_uses: Counter[t.Expr] = Counter()  # than to be entered, shown, copied or matched
        self.copies: defaultdict[t.Expr, set[t.Expr]] = defaultdict(set)  # where each one's value goes
        self.texts: set[t.Expr] = set()  # those that may hold an entry as it was typed
        self.may_be_numbers: set[t.Expr] = set()
        self.entered = {node.target for node in walk(program) if isinstance(node, t.Input)}
        self.functions = {function.name: function for function in program.functions}
        nodes = list(walk(program))
        self.arrays = {array_of(node) for node in nodes if isinstance(node, t.Index)}
        self.given_texts = _given_only(_is_a_text, nodes)
        self.given_lists_of_texts = _given_only(_is_a_list_of_texts, nodes)
        for node in nodes:
            self.note(node)
            self.note_copies(node)
        self.hold_entries = self.reached_by(map(array_of, self.entered))
        for node in nodes:
            if isinstance(node, t.Binary) and node.operator in ("==", "!="):
                self.note_match(node.left, node.right)
                self.note_match(node.right, node.left)

    def holder(self, node: t.Expr) -> t.Expr:
        """The variable that a value is in. A function's result counts as one."""
        return t.Call(node.name) if isinstance(node, t.Call) and node.name in self.functions else array_of(node)

    def reached_by(self, holders: Iterable[t.Expr]) -> set[t.Expr]:
        return reachable(holders, lambda holder: self.copies.get(holder, ()))

    def note_copies(self, node: t.Node) -> None:
        match node:
            case t.Set(_, target, value) | t.ForEach(_, target, value) if isinstance(array_of(target), t.Name):
                self.other_uses[array_of(target)] -= 1
                self.note_copy(value, array_of(target))
            case t.Variable(name, kind, value):
                self.other_uses[t.Name(name)] += UNSEEN not in layers(kind) and not {STRING, ANY} & {*layers(kind)}
                if value:
                    self.note_copy(value, t.Name(name))
            case t.Call(name, arguments) if name in self.functions:
                self.other_uses[t.Call(name)] += 1
                for own, argument in zip(self.functions[name].parameters, arguments, strict=False):
                    self.note_copy(argument, t.Name(own.name), own.by_reference)
            case t.Call("addLast" | "append", [t.Name() as items, value]):
                self.other_uses[items] -= 1
                self.note_copy(value, items)
            case t.Routine(name=name, owner="", result=result):
                self.other_uses[t.Call(name)] += result not in (None, STRING, ANY)
                for leave in walk(*node.body):
                    if isinstance(leave, t.Leave) and leave.keyword == "Return" and leave.value:
                        self.note_copy(leave.value, t.Call(name))

    def note_copy(self, value: t.Expr, target: t.Expr, is_shared: bool = False) -> None:
        for source in map(self.holder, _pieces(value)):
            if isinstance(source, (t.Name, t.Call)):
                self.other_uses[source] -= 1
                self.copies[source].add(target)
                if is_shared or (target in self.arrays and value in self.arrays):
                    self.copies[target].add(source)

    def note_match(self, side: t.Expr, other: t.Expr) -> None:
        """To be matched with a word, or with another entry, it need not be a number."""
        if self.holder(other) in self.hold_entries and self.holder(side) in self.hold_entries:
            self.note_copy(side, self.holder(other))
        elif _is_a_text(other) or other in self.given_texts:
            self.other_uses[self.holder(side)] -= 1

    def note(self, node: t.Node) -> None:
        match node:
            case t.Name():
                self.other_uses[node] += 1
            case t.Display(items=items) | t.Write(items=items):
                self.other_uses.subtract(self.holder(piece) for item in items for piece in _pieces(item))
            case t.Input() | t.Read():
                self.other_uses.subtract(map(array_of, targets_of(node)))
            case t.Call(name, (first, *_)) if name.lower() in TEXT_FUNCTIONS:
                self.used_as_text.add(first)
            case t.Call("contains", (whole, sought)) if self.has_only_texts(whole):
                self.used_as_text.add(sought)
            case t.ForEach(items=items):
                self.gone_through.add(items)
            case t.Index(base, index):
                self.used_as_text.add(base)
                self.used_as_number.add(index)
            case t.Call("wholeQuotient" | "wholeRemainder" | "exactQuotient", arguments):
                self.used_as_number.update(arguments)
            case t.Binary(operator, left, right):
                self.note_pair(operator, left, right)
                self.note_pair(operator, right, left)
            case t.Select(_, subject, arms):
                for value in walk(*(arm.test for arm in arms)):
                    self.note_pair("==", subject, value)

    def has_only_texts(self, whole: t.Expr) -> bool:
        is_written_out = _is_a_text(whole) or _is_a_list_of_texts(whole)
        return is_written_out or whole in self.given_texts or whole in self.given_lists_of_texts

    def note_pair(self, operator: str, side: t.Expr, other: t.Node) -> None:
        if not isinstance(side, t.Name) or not isinstance(other, t.Expr):
            return
        text = other.value if isinstance(other, t.Literal) and isinstance(other.value, str) else None
        if text is None and (operator in ARITHMETIC or number_of(other) is not None):
            self.used_as_number.add(side)
        elif text is not None and operator in ("==", "!=") and NUMERAL.fullmatch(text):
            self.used_as_text.add(side)
            self.compared_with_numeral.add(side)
        elif operator == ">=" and text in ("0", "a", "A"):  # the first of a run of characters
            self.used_as_text.add(side)

    def with_numbers_read(self) -> t.Program:
        program = Resolver(self.program).rewritten(self.changed)
        self.texts = self.reached_by(self.texts)
        return rewrite(program, self.settled) if self.may_be_numbers or self.texts else program

    def settled(self, node: Any) -> Any:
        """Only a run can tell whether it matters that two entries are matched as texts, and not as numbers."""
        if isinstance(node, t.Binary) and node.operator in ("==", "!=") and "isSameEntry" not in self.functions:
            sides = {self.holder(node.left), self.holder(node.right)}
            if sides <= self.hold_entries and sides & self.texts:
                same = t.Call("isSameEntry", (node.left, node.right))
                return same if node.operator == "==" else t.Unary("NOT", same)
        if isinstance(node, t.Binary) and node.operator not in ("+", "&", "AND", "OR"):
            return replace(node, left=self.as_digit(node.left, node.right), right=self.as_digit(node.right, node.left))
        if isinstance(node, t.Select) and node.arms and isinstance(first := node.arms[0].test, t.Items):
            return replace(node, subject=self.as_digit(node.subject, first.items[0]))
        return self.as_text_again(node)

    def as_digit(self, side: t.Expr, other: t.Expr) -> t.Expr:
        """Beside a number, a character of an entry is one too, as in `bits[i] = 1`."""
        is_a_piece = isinstance(side, t.Call) and side.name in ("substring", "textFrom", "textAtEnd")
        sources = self.hold_entries.intersection(walk(side)) if is_a_piece else self.texts & {self.holder(side)}
        is_a_digit = sources and number_of(other) is not None
        return t.Call("numberOrText", (side,)) if is_a_digit else side

    def as_text_again(self, node: Any) -> Any:
        """So that `toUpper(card) == "A"` and `card In ["7", "A"]` can be asked of the entry 7."""
        match node:
            case t.Call("contains", [whole, sought]) if self.functions.keys().isdisjoint(("contains", "toString")):
                if self.has_only_texts(whole) and self.holder(sought) in self.reached_by(self.may_be_numbers):
                    return replace(node, arguments=(whole, t.Call("toString", (sought,))))
            case t.Call(name, [first]) if name in TAKE_A_NUMBERS_DIGITS and first in self.may_be_numbers:
                is_built_in = not any(function.name in (name, "toString") for function in self.program.functions)
                return replace(node, arguments=(t.Call("toString", (first,)),)) if is_built_in else node
        return node

    def changed(self, scope: Scope, node: Any) -> Any:
        match node:
            case t.Binary("==" | "!=" as operator, left, right) if self.is_a_number(scope, left):
                return t.Binary(operator, left, _as_number(right))
            case t.Binary("==" | "!=" as operator, left, right) if self.is_a_number(scope, right):
                return t.Binary(operator, _as_number(left), right)
            case t.Select(_, subject, arms) if self.is_a_number(scope, subject):
                return replace(node, arms=tuple(replace(arm, test=map_children(arm.test, _as_number)) for arm in arms))
        if not isinstance(node, (t.Input, t.Read)):
            return self.with_answers(scope, node) if self.entered else node
        targets = node.targets if isinstance(node, t.Read) else (node.target,)
        loose = [target for target in targets if self.takes_numbers(scope, target)]
        self.may_be_numbers.update(loose)
        self.texts.update(array_of(own) for own in targets if own not in loose and _is_untyped(scope, own))
        return (
            [node, *(t.Set(node.at, target, t.Call("numberOrText", (target,))) for target in loose)] if loose else node
        )

    def with_answers(self, scope: Scope, node: Any) -> Any:
        """An entry that is tested as true or false is an answer, so `no` is false."""

        def answered(entry: t.Expr, is_yes: bool = False) -> t.Expr:
            if not (isinstance(entry, t.Name) and entry in self.hold_entries and _is_untyped(scope, entry)):
                return entry
            answers = t.Items("List", tuple(map(t.Literal, YES if is_yes else NO)))
            is_one = t.Call("contains", (answers, t.Call("toLower", (t.Call("toString", (entry,)),))))
            return is_one if is_yes else t.Unary("NOT", is_one)

        match node:
            case t.Binary("==" | "!=", left, t.Literal(bool(is_yes))):
                return replace(node, left=answered(left, is_yes))
            case t.Binary("AND" | "OR", left, right) if t.Binary not in (type(left), type(right)):
                return replace(node, left=answered(left), right=answered(right))
            case t.Unary("NOT", operand):
                return replace(node, operand=answered(operand))
        return replace(node, test=answered(node.test)) if hasattr(node, "test") else node

    def is_a_number(self, scope: Scope, node: t.Expr) -> bool:
        """Whether it is an entry that is both worked with and compared with digits in quotes."""
        return node in self.compared_with_numeral and node in self.entered and self.takes_numbers(scope, node)

    def takes_numbers(self, scope: Scope, target: t.Expr) -> bool:
        if not _is_untyped(scope, target) or target in self.gone_through:
            return False
        holders = self.reached_by([_root(target)])
        if not any(self.other_uses[holder] > 0 for holder in holders):
            return False  # so that 0770 keeps its zero
        same = {target, *(holders - self.arrays if isinstance(target, t.Name) and target not in self.arrays else ())}
        return same.isdisjoint(self.used_as_text) or not same.isdisjoint(self.used_as_number)


def _root(target: t.Expr) -> t.Expr:
    while isinstance(target, (t.Index, t.Field)):
        target = target.base
    return target


def _is_untyped(scope: Scope, target: t.Expr) -> bool:
    root = _root(target)
    return isinstance(root, t.Name) and UNSEEN in layers(scope.variable_type(root.name))


def _is_a_text(node: t.Expr | None) -> bool:
    return isinstance(node, t.Literal) and isinstance(node.value, str)


def _is_a_list_of_texts(node: t.Expr | None) -> bool:
    return isinstance(node, t.Items) and bool(node.items) and all(map(_is_a_text, node.items))


def _given_only(is_of_the_kind: Callable[[t.Expr | None], bool], nodes: list[t.Node]) -> set[t.Expr]:
    """The variables that stand for one kind of value that is written out, such as a stored PIN."""
    stored: list[tuple[t.Expr, t.Expr | None]] = []
    for node in nodes:
        if isinstance(node, t.Variable) and node.value:
            stored.append((t.Name(node.name), node.value))
        elif isinstance(node, t.Statement):
            stored += [(target, node.value if isinstance(node, t.Set) else None) for target in targets_of(node)]
    return {target for target, _ in stored} - {target for target, value in stored if not is_of_the_kind(value)}


def _pieces(item: t.Expr) -> list[t.Expr]:
    """What a displayed message is joined from."""
    if isinstance(item, t.Binary) and (item.operator == "&" or (item.operator == "+" and is_a_message(item))):
        return [*_pieces(item.left), *_pieces(item.right)]
    return list(item.items) if isinstance(item, t.Items) and item.kind == "Tuple" else [item]


def _as_number(node: t.Expr) -> t.Expr:
    is_a_numeral = isinstance(node, t.Literal) and isinstance(node.value, str) and NUMERAL.fullmatch(node.value)
    return t.Call("numberOrText", (node,)) if is_a_numeral else node

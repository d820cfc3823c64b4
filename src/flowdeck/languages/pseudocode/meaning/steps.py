"""Single steps that mean more, or something else, than the tree's node for them."""

import re
from itertools import chain, pairwise
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.errors import Note, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.operations import OPERATIONS
from flowdeck.algorithm.types import BOOLEAN, INTEGER, REAL, STRING, Type
from flowdeck.algorithm.walk import number, number_of, rewrite, targets_of, walk
from flowdeck.languages.pseudocode.expressions import is_target, is_test
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.notation import TEXTBOOK, Notation
from flowdeck.semantics.resolver import Resolver, Scope

BLANK = re.compile(r"\{(\w+)\}")
PATH = re.compile(r"\b[A-Za-z]:\\|\\[^nt]|\\\w+\.\w")  # in which a backslash is only itself
SPACE = t.Literal(" ")
TEXT_MODULES = {"insert": "withInserted", "delete": "withDeleted"}


def with_textbook_steps(program: t.Program) -> t.Program:
    """What the textbook does to texts and records, and Python refuses.

    Each was an error in pseudocode too, so a program that catches errors is left as it is.
    """
    kinds = set(map(type, walk(program)))
    if t.Catch in kinds or not (program.classes or t.Index in kinds or t.Perform in kinds):
        return program
    targets = [node.target for node in walk(program) if isinstance(node, (t.Set, t.Input))]
    filled_in = {target.base for target in targets if isinstance(target, t.Field)}

    def changed(scope: Scope, node: Any) -> Any:
        return _with_new_records(scope, node, filled_in) if isinstance(node, t.Declare) else _on_text(scope, node)

    return Resolver(program).rewritten(changed)


def _on_text(scope: Scope, node: Any) -> Any:
    match node:
        case t.Set(at, t.Index(text, position), value) if is_target(text) and scope.type_of(text) == STRING:
            return t.Set(at, text, t.Call("withCharacter", (text, position, value)))
        case t.Input(at, t.Index(text, position)) if is_target(text) and scope.type_of(text) == STRING:
            return t.Set(at, text, t.Call("withCharacter", (text, position, t.Call("nextEntry"))))
        case t.Perform(at, t.Call(name, (text, first, second)) as call) if name.lower() in TEXT_MODULES:
            if is_target(text) and not scope.callees(call):
                return t.Set(at, text, t.Call(TEXT_MODULES[name.lower()], (text, first, second)))
    return node


def _with_new_records(scope: Scope, line: t.Declare, filled_in: set[t.Expr] | None = None) -> t.Declare:
    """A record whose fields are set one by one needs no New."""
    variables = []
    for variable in line.variables:
        owner = scope.classes.by_name.get(variable.type.name)
        is_wanted = filled_in is None or t.Name(variable.name) in filled_in
        is_new = (
            owner
            and owner.is_record
            and variable.value is None
            and is_wanted
            and not scope.classes.constructor(owner.name)
        )
        variables.append(replace(variable, value=t.New(variable.type.name)) if is_new else variable)
    return line if tuple(variables) == line.variables else replace(line, variables=tuple(variables))


def with_texts_joined(program: t.Program, notation: Notation) -> t.Program:
    """`"Total: " + total` joins them, as in Java. In the textbook's notation, only where it would surely fail."""
    found = [node for node in walk(program) if type(node) is t.Binary or type(node) is t.Catch]
    if t.Catch in map(type, found) or not any(isinstance(node, t.Binary) and is_a_message(node) for node in found):
        return program

    def joined(scope: Scope, node: Any) -> Any:
        if not (isinstance(node, t.Binary) and node.operator == "+" and is_a_message(node)):
            return node
        others = {scope.type_of(node.left), scope.type_of(node.right)} - {STRING}
        is_wanted = others & {*ty.NUMERIC, BOOLEAN} if notation is TEXTBOOK else others
        return replace(node, operator="&") if is_wanted else node

    return Resolver(program).rewritten(joined)


def is_a_message(node: t.Expr) -> bool:
    """Whether it is made with a text in quotes."""
    if isinstance(node, t.Binary) and node.operator in ("+", "&"):
        return is_a_message(node.right) or is_a_message(node.left)
    return isinstance(node, t.Literal) and isinstance(node.value, str)


def with_texts_built_up(program: t.Program) -> t.Program:
    """`bits = digit + bits` joins them, where `bits` starts as an empty text."""
    stores = [node for node in walk(program) if type(node) is t.Set and type(node.value) is t.Literal]
    texts = {own.target for own in stores if own.value == t.Literal("")}
    texts -= {own.target for own in stores if number_of(own.value) is not None} if texts else set()

    def joined(node: Any) -> Any:
        match node:
            case t.Set(_, target, t.Binary("+", left, right)) if target in texts and target in (left, right):
                if not (isinstance(left, t.Binary) and left.operator == "+"):
                    return replace(node, value=t.Binary("&", left, right))
        return node

    return rewrite(program, joined) if texts else program


def with_growth_multiplied(program: t.Program) -> t.Program:
    """`P(1 + r)^n` and `P(1 + r * t)` are products, where `P` is a number and no function."""

    def product(node: Any) -> Any:
        match node:
            case t.Set(value=t.Binary("^", t.Call(name, [t.Binary("+" | "-", t.Literal(1)) as rate]), power)):
                factor = t.Binary("^", rate, power)
            case t.Set(value=t.Call(name, [t.Binary("+" | "-", t.Literal(1), t.Binary("*" | "/")) as rate])):
                factor = rate
            case _:
                return node
        givers = [own for own in walk(program) if type(own) in (t.Set, t.Input) and t.Name(name) in targets_of(own)]
        is_a_number = givers and all(not isinstance(own, t.Set) or number_of(own.value) for own in givers)
        is_a_routine = name in OPERATIONS or any(own.name == name for own in program.routines)
        return replace(node, value=t.Binary("*", t.Name(name), factor)) if is_a_number and not is_a_routine else node

    stores = [node for node in walk(program) if type(node) is t.Set and type(node.value) in (t.Call, t.Binary)]
    return rewrite(program, product) if any(product(own) is not own for own in stores) else program


def with_sums_settled(program: t.Program) -> t.Program:
    """`[a + b] * 2` has brackets as in mathematics, and `Add name to names` makes a list longer."""

    def grouped(side: t.Expr) -> t.Expr:
        is_a_group = [*map(type, getattr(side, "items", ()))] == [t.Binary]
        return side.items[0] if isinstance(side, t.Items) and is_a_group else side

    def settled(node: Any) -> Any:
        match node:
            case t.Binary("*" | "/" | "-" | "^", left, right):
                return replace(node, left=grouped(left), right=grouped(right))
            case t.Set(at, target, t.Binary("+", _, item)) if at.excerpt and at.excerpt.words[:4].lower() == "add ":
                if target in lists and item not in lists and not isinstance(item, t.Items):
                    return t.Perform(at, t.Call("addLast", (target, item)))
        return node

    nodes = walk(program)
    lists = {node.target for node in nodes if type(node) is t.Set and isinstance(node.value, t.Items)}
    lists |= {t.Name(node.name) for node in nodes if type(node) is t.Variable and node.type.name == "List"}
    return rewrite(program, settled) if lists or t.Items in map(type, nodes) else program


def with_displays_settled(program: t.Program, notation: Notation, findings: Findings) -> t.Program:
    spaced: list[Place] = []

    def settled(scope: Scope, node: Any) -> Any:
        if not isinstance(node, t.Display):
            return node
        words = node.at.excerpt.words if node.at.excerpt else ""
        items = node.items
        is_a_call = len(items) == 1 and isinstance(items[0], t.Items) and items[0].kind == "Tuple"  # print(a, b)
        if is_a_call:
            items = getattr(items[0], "items", ())
        items = tuple(_filled_in(item, scope) for item in chain.from_iterable(map(_listed_with_and, items)))
        if any(_lists_things(scope, item) for item in items):
            return t.EnglishStep(node.at, words, is_input_or_output=True)
        if is_a_call and words.lower().startswith("print"):
            return _as_python_prints(node, items)
        if notation.boolean_case:
            items = tuple(_in_case(item, notation) if scope.type_of(item) == BOOLEAN else item for item in items)
        elif is_a_call or not words.lower().startswith(("display", "cout")):
            apart = _with_values_apart(items, scope, has_own_spaces=words.startswith("OUTPUT"))
            spaced.extend([node.at] * (apart != items))
            items = apart
        if notation.after_display != "\n" and node.ends_line and words.lower().startswith("display"):
            return t.Display(node.at, (*items, t.Literal(notation.after_display)), ends_line=False)
        return replace(node, items=items)

    program = Resolver(program).rewritten(settled)
    for at in sorted(spaced, key=lambda at: at.line)[:1]:
        findings.warnings.append(Note("items that would run together get a space between; to join them, write `&`", at))
    return program


def _listed_with_and(item: t.Expr) -> list[t.Expr]:
    """`Print sum and "*"` shows both, since a text in quotes is no condition."""
    parts, rest = [], item
    while isinstance(rest, t.Binary) and rest.operator == "AND":
        parts.append(rest.right)
        rest = rest.left
    parts.append(rest)
    return parts[::-1] if any(map(is_a_message, parts)) else [item]


def _lists_things(scope: Scope, item: t.Expr) -> bool:
    """`Print length and width` is English for showing both, and doesn't say what goes between them."""
    if not (isinstance(item, t.Binary) and item.operator in ("AND", "OR")):
        return False
    return not (is_test(item) or scope.type_of(item) == BOOLEAN)


def _filled_in(item: t.Expr, scope: Scope) -> t.Expr:
    """`"Hello {name}"` shows the variable, if there is one of that name, and `\\n` starts a line."""
    if not (isinstance(item, t.Literal) and isinstance(item.value, str)):
        return item
    if not PATH.search(item.value):
        item = t.Literal(item.value.replace("\\n", "\n").replace("\\t", "\t"))
    pieces = BLANK.split(str(item.value))
    if len(pieces) == 1 or not all(map(scope.is_declared, pieces[1::2])):
        return item
    whole: t.Expr = t.Literal(pieces[0])
    for name, words in zip(pieces[1::2], pieces[2::2], strict=True):
        whole = t.Binary("&", t.Binary("&", whole, t.Name(name)), t.Literal(words))
    return whole


def _as_python_prints(node: t.Display, items: tuple[t.Expr, ...]) -> t.Display:
    options: dict[str, t.Expr] = {}
    shown: list[t.Expr] = []
    for item in items:
        match item:
            case t.Binary("==", t.Name("sep" | "end" as name), value):
                options[name] = value
            case _:
                shown.append(item)
    spaced = [part for item in shown for part in (options.get("sep", SPACE), item)][1:]
    if "end" in options:
        return replace(node, items=(*spaced, options["end"]), ends_line=False)
    return replace(node, items=tuple(spaced))


def _with_values_apart(items: tuple[t.Expr, ...], scope: Scope, has_own_spaces: bool) -> tuple[t.Expr, ...]:
    """Nobody means `Print a, b` to show 1 and 2 as 12, or `Print "Buy", n, "eggs"` to run its words together."""
    spaced = list(items[:1])
    for before, item in pairwise(items):
        runs_on = re.fullmatch(r"[\w=:]\w", _sample(before)[-1:] + _sample(item)[:1])
        has_a_message = is_a_message(before) or is_a_message(item)
        are_pieces = has_own_spaces if has_a_message else scope.type_of(before) == scope.type_of(item) == STRING
        spaced += [SPACE, item] if runs_on and not are_pieces else [item]
    return tuple(spaced)


def _sample(item: t.Expr) -> str:
    """What it shows, with a digit for each value."""
    if isinstance(item, t.Binary) and is_a_message(item):
        return _sample(item.left) + _sample(item.right)
    return item.value if isinstance(item, t.Literal) and isinstance(item.value, str) else "0"


def _in_case(item: t.Expr, notation: Notation) -> t.Expr:
    return t.Call(notation.boolean_case, (t.Call("toString", (item,)),))


def with_characters_checked(program: t.Program, notation: Notation, findings: Findings) -> t.Program:
    """A CHAR is a String from here on, so this is where it is kept to one character."""

    def is_char(kind: Type) -> bool:
        return (kind.name.upper() if notation.is_typed else kind.name) == "CHAR"  # C's char may be any text

    if not any(isinstance(node, t.Variable) and is_char(ty.innermost(node.type)) for node in walk(program)):
        return program

    def checked(scope: Scope, node: Any) -> Any:
        if not isinstance(node, (t.Set, t.Input)) or not is_char(scope.type_of(node.target)):
            return node
        if isinstance(node, t.Input):
            return [node, t.Set(node.at, node.target, t.Call("oneCharacter", (node.target,)))]
        if isinstance(node.value, t.Literal):
            if isinstance(node.value.value, str) and len(node.value.value) > 1:
                message = f"a CHAR holds one character, but this text has {len(node.value.value)}"
                findings.problem(message, node.at, "Declare it as a STRING.")
            return node
        return (
            node if is_char(scope.type_of(node.value)) else replace(node, value=t.Call("oneCharacter", (node.value,)))
        )

    return Resolver(program).rewritten(checked)


class TypeEnforcer:
    """For a notation in which a declaration is binding: a Real holds a Real, and a record is there to be filled in."""

    def __init__(self, program: t.Program) -> None:
        self.resolver = Resolver(program)
        added = [node for node in walk(program) if isinstance(node, t.Declare) and node.at.is_unwritten]
        self.undeclared = {t.Name(line.variables[0].name) for line in added}

    def enforced(self) -> t.Program:
        program = self.resolver.rewritten(self.changed)
        classes = tuple(replace(owner, fields=tuple(map(self.field, owner.fields))) for owner in program.classes)
        return replace(program, classes=classes)

    def field(self, line: t.Declare) -> t.Declare:
        """A record is made only inside one that comes after it, or the making might never end."""
        inner = self.resolver.classes.by_name.get(line.variables[0].type.name)
        is_earlier = inner and all(field.at.line < line.at.line for field in inner.fields)
        return _with_new_records(self.resolver.top, line) if is_earlier else line

    def changed(self, scope: Scope, node: Any) -> Any:
        match node:
            case t.Declare():
                return _with_new_records(scope, node)
            case t.Set(_, target, value):
                kind = ty.ANY if target in self.undeclared else scope.type_of(target)
                return replace(node, value=self.stored(scope, kind, value))
            case t.Leave(_, "Return", t.Expr() as value) if scope.routine and scope.routine.result:
                return replace(node, value=self.stored(scope, scope.routine.result, value))
            case t.Call() | t.MethodCall() | t.New() if callees := scope.declared_callees(node):
                given = list(node.arguments)
                for position, *takers in zip(range(len(given)), *(own.parameters for own in callees), strict=False):
                    if all(own.type == REAL and not own.by_reference for own in takers):
                        given[position] = self.stored(scope, REAL, given[position])
                return replace(node, arguments=tuple(given))
        return node

    def stored(self, scope: Scope, kind: Type, value: t.Expr) -> t.Expr:
        if kind == INTEGER and scope.type_of(value) == REAL:
            return t.Call("wholeNumber", (value,))
        if kind != REAL or scope.type_of(value) != INTEGER:
            return value
        amount = number_of(value)
        return number(float(amount)) if amount is not None and abs(amount) < 10**15 else t.Call("toReal", (value,))

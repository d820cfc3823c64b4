"""Drafts an expression: gives the tree's, after writing whatever steps it takes first."""

import ast
import copy
import sys
from collections.abc import Callable, Iterable
from functools import partial

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.walk import MAX_EXPRESSION_DEPTH
from flowdeck.languages.python.draft import Assumption, Getter, Origin
from flowdeck.languages.python.drafting.lookup import Lookup, StandIn
from flowdeck.languages.python.drafting.steps import NOTHING, NoForm, Steps
from flowdeck.languages.python.library import LIBRARY_VALUES
from flowdeck.languages.python.names.scopes import ClassName, LibraryName, UnclearName, VariableName
from flowdeck.languages.python.syntax import COMPREHENSIONS, is_special

OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "DIV",
    ast.Mod: "MOD",
    ast.Pow: "^",
    ast.BitAnd: "bitAnd",
    ast.BitOr: "bitOr",
    ast.BitXor: "bitXor",
    ast.LShift: "shiftLeft",
    ast.RShift: "shiftRight",
}
SIGNS: dict[type, str] = {ast.Not: "NOT", ast.USub: "-", ast.UAdd: "+"}
LONGEST_NUMBER_BITS = 13_000  # about as many digits as pseudocode reads


def operation(operator: str, left: t.Expr, right: t.Expr) -> t.Expr:
    return t.Call(operator, (left, right)) if operator[0].islower() else t.Binary(operator, left, right)


class ExpressionDrafter:
    """Calls, comparisons, texts and collections each have a drafter of their own, which adds to `forms`."""

    def __init__(self, steps: Steps, lookup: Lookup) -> None:
        self.steps = steps
        self.lookup = lookup
        self.source = steps.scope.source
        self.members = steps.scope.project.members
        self._depth = 0
        self.forms: dict[type, Callable[..., t.Expr]] = {
            ast.Constant: self._constant,
            ast.Name: self._name,
            ast.Attribute: self._attribute,
            ast.BinOp: self._binary,
            ast.UnaryOp: self._unary,
            ast.BoolOp: self._and_or,
            ast.IfExp: self._choice,
            ast.NamedExpr: self._named,
            ast.Subscript: self._subscript,
            ast.Dict: self._dictionary,
        }

    def expression(self, node: ast.expr) -> t.Expr:
        return self.attempt(node, self.forms.get(type(node), _no_form))

    def attempt(self, node: ast.expr, draft: Callable[..., t.Expr]) -> t.Expr:
        """What `draft` makes of the node; or the node as written, if it has no form."""
        self._depth += 1
        if self._depth > MAX_EXPRESSION_DEPTH:
            message = f"this expression is nested too deeply (over {MAX_EXPRESSION_DEPTH} levels)"
            raise FlowdeckError(message, self.steps.at, "Split it into several statements.")
        written = len(self.steps.out)
        try:
            return self.from_source(draft(node), node)
        except NoForm as no_form:
            del self.steps.out[written:]
            return self.foreign(node, str(no_form))
        finally:
            self._depth -= 1

    def from_source(self, expression: t.Expr, node: ast.expr) -> t.Expr:
        """Remembers the Python, in case the expression has to be shown as written after all."""
        self.steps.draft.origins.setdefault(id(expression), Origin(expression, node, self.source))
        return expression

    def operands(self, nodes: Iterable[ast.expr]) -> list[t.Expr]:
        return self.steps.in_order(partial(self.expression, node) for node in nodes)

    def required(self, node: ast.expr) -> t.Expr:
        """The expression, where showing only part of its parent as written would make no sense."""
        value = self.expression(node)
        if isinstance(value, t.Foreign):
            raise NoForm(value.reason)
        return value

    def assuming(self, node: ast.expr, assumption: Assumption) -> t.Expr:
        value = self.expression(node)
        self.steps.draft.assumptions[id(value)] = assumption
        return value

    def foreign(self, node: ast.expr, reason: str = "") -> t.Foreign:
        """The expression as written, except that input inside it still gets its own step."""
        inputs = _InputsFirst(self)
        if any(self.lookup.calls(inner, "input") for inner in ast.walk(node) if inner is not node):
            node = ast.fix_missing_locations(inputs.generic_visit(copy.deepcopy(node)))  # type: ignore[assignment]
        return t.Foreign(self.source.as_written(node), reason, tuple(inputs.entries))

    def require_defined(self, annotation: ast.expr | None) -> None:
        """Before 3.14, Python works an annotation out where it stands, and stops at a name that it lacks."""
        if annotation is None or sys.version_info >= (3, 14) or self.source.postpones_annotations:
            return
        for name in ast.walk(annotation):
            if isinstance(name, ast.Subscript) and isinstance(self.lookup.resolve(name.value), VariableName):
                return self.steps.as_written(self.source.as_written(annotation), "a variable has taken the type's name")
            if isinstance(name, ast.Name) and isinstance(binding := self.lookup.resolve(name), UnclearName):
                return self.steps.as_written(self.source.as_written(annotation), binding.reason)

    def deliver(self, node: ast.expr, use: Callable[[t.Expr], None]) -> None:
        """Hands the value to `use`; a conditional expression does so in each branch of an If."""
        if not isinstance(node, ast.IfExp):
            use(self.expression(node))
            return
        test = self.expression(node.test)
        with self.steps.aside() as chosen:
            self.deliver(node.body, use)
        with self.steps.aside() as otherwise:
            self.deliver(node.orelse, use)
        at = self.steps.at
        arm = t.Arm(at, test, tuple(chosen))
        match otherwise:
            case [t.If(_, arms, last)]:
                self.steps.emit(t.If(at, (arm, *arms), last))
            case _:
                self.steps.emit(t.If(at, (arm,), tuple(otherwise)))

    def _constant(self, node: ast.Constant) -> t.Expr:
        value = node.value
        is_too_long = isinstance(value, int) and value.bit_length() >= LONGEST_NUMBER_BITS
        if is_too_long or not isinstance(value, str | int | float | None):
            raise NoForm
        return t.Literal(value)

    def _name(self, node: ast.Name | ast.Attribute) -> t.Expr:
        match self.lookup.resolve(node):
            case VariableName(name):
                return t.Name(name)
            case StandIn(expression):
                return expression
            case LibraryName(dotted) if dotted in LIBRARY_VALUES and isinstance(node.ctx, ast.Load):
                return LIBRARY_VALUES[dotted]
            case UnclearName(reason):
                raise NoForm(reason)
        raise NoForm

    def subject(self, node: ast.expr) -> t.Expr:
        """What stands before a dot, which is the one place where a class is a value."""
        binding = self.lookup.resolve(node)
        return t.Name(binding.name) if isinstance(binding, ClassName) else self.required(node)

    def _attribute(self, node: ast.Attribute) -> t.Expr:
        if self.lookup.resolve(node):
            return self._name(node)
        name = self.lookup.member(node.attr)
        if name in self.members.properties:
            base = t.SUPER if self.lookup.is_super(node.value) else self.subject(node.value)
            return Getter(base, self.lookup.member_spelling(node.attr))
        if name in self.members.stored and not is_special(name):
            return t.Field(self.subject(node.value), self.lookup.member_spelling(node.attr))
        if not isinstance(node.ctx, ast.Load):
            raise NoForm
        return self._built_in_attribute(node)

    def _built_in_attribute(self, node: ast.Attribute) -> t.Expr:
        if node.attr == "__name__":
            if isinstance(owner := self.lookup.resolve(node.value), ClassName):
                return t.Literal(owner.definition.name)
            match self.required(node.value):
                case t.Call("typeOf", arguments):
                    return t.Call("typeName", arguments)
        if name := {"__class__": "typeOf", "args": "detailsOf", "closed": "isClosed"}.get(node.attr):
            return t.Call(name, (self.required(node.value),))
        self.subject(node.value)  # its reason, if it has one, is the better
        is_method = self.lookup.member(node.attr) in self.members.methods
        raise NoForm("the method is named but not called" if is_method else "")

    def _binary(self, node: ast.BinOp) -> t.Expr:
        if type(node.op) not in OPERATORS:
            raise NoForm
        return operation(OPERATORS[type(node.op)], *self.operands([node.left, node.right]))

    def _unary(self, node: ast.UnaryOp) -> t.Expr:
        operand = self.expression(node.operand)
        return t.Unary(SIGNS[type(node.op)], operand) if type(node.op) in SIGNS else t.Call("bitNot", (operand,))

    def _and_or(self, node: ast.BoolOp) -> t.Expr:
        parts = [partial(self.expression, operand) for operand in node.values]
        return self.steps.short_circuit("AND" if isinstance(node.op, ast.And) else "OR", parts)

    def _choice(self, node: ast.IfExp) -> t.Expr:
        result = self.steps.temporary("choice")
        self.deliver(node, partial(self.steps.assign, result))
        return result

    def _named(self, node: ast.NamedExpr) -> t.Expr:
        if not isinstance(self.lookup.resolve(node.target), VariableName):
            raise NoForm
        name = self.expression(node.target)
        self.deliver(node.value, partial(self.steps.assign, name))
        return name

    def _subscript(self, node: ast.Subscript) -> t.Expr:
        span = node.slice
        if not isinstance(span, ast.Slice):
            return t.Index(*self.operands([node.value, span]))
        if ast.unparse(span) == "::-1":
            return t.Call("backwards", (self.expression(node.value),))
        start = span.lower or ast.Constant(None if span.step else 0)
        before, step = span.upper or ast.Constant(None), span.step or ast.Constant(None)
        arguments = self.operands([node.value, start, before, step])
        while arguments[-1] == NOTHING and len(arguments) > 2:
            arguments.pop()
        return t.Call("part", tuple(arguments))

    def _dictionary(self, node: ast.Dict) -> t.Expr:
        parts: list[ast.expr] = []
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                raise NoForm
            parts += [key, value]
        return t.Items("Dictionary", tuple(self.operands(parts)))


class PartDrafter:
    """Drafts some kinds of expression or statement, and hands their parts back to `expressions`."""

    def __init__(self, expressions: ExpressionDrafter) -> None:
        self.expressions = expressions
        self.steps = expressions.steps
        self.lookup = expressions.lookup
        self.source = expressions.source
        self.members = expressions.members


def _no_form(node: ast.expr) -> t.Expr:
    raise NoForm


class _InputsFirst(ast.NodeTransformer):
    def __init__(self, expressions: ExpressionDrafter) -> None:
        self.expressions = expressions
        self.entries: list[t.Name] = []

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (*COMPREHENSIONS, ast.Lambda, ast.IfExp, ast.BoolOp)):
            return node  # these may not reach the input, or reach it many times
        return super().generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if not self.expressions.lookup.calls(node, "input"):
            return self.generic_visit(node)
        entry = self.expressions.expression(node)
        if not isinstance(entry, t.Name):
            return node
        self.entries.append(entry)
        return ast.Name(entry.name, ast.Load())

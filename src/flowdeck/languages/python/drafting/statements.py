"""Drafts a block, by handing each statement to the drafter for its kind."""

import ast
from collections.abc import Callable
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.python.drafting.assignments import AssignmentDrafter
from flowdeck.languages.python.drafting.calls import CallDrafter
from flowdeck.languages.python.drafting.expressions import ExpressionDrafter, PartDrafter
from flowdeck.languages.python.names.scopes import VariableName
from flowdeck.languages.python.syntax import Definition


class StatementDrafter(PartDrafter):
    """Drafts the statements that have no block. The drafters of the others add to `forms`."""

    def __init__(self, expressions: ExpressionDrafter) -> None:
        super().__init__(expressions)
        self.assignments = AssignmentDrafter(CallDrafter(expressions))
        self.forms: dict[type, Callable[[Any], None]] = {
            ast.Expr: lambda node: self.assignments.perform(node.value),
            ast.Assign: lambda node: self.assignments.assignment(node.targets, node.value),
            ast.AnnAssign: self._annotated,
            ast.AugAssign: self.assignments.update,
            ast.Delete: self._deletion,
            ast.Continue: lambda node: self.steps.emit(t.Jump(self.steps.at, "Continue")),
            ast.Pass: lambda node: self.steps.emit(t.Pass(self.steps.at)),
            ast.Return: self._return,
            **dict.fromkeys((ast.Global, ast.Nonlocal), lambda node: None),  # they show in what is declared
        }

    def place(self, node: ast.stmt | ast.expr | ast.pattern | ast.excepthandler) -> Place:
        return Place(self.source.file, node.lineno)

    def comments(self, through_line: int) -> None:
        for line, text in self.source.take_comments(through_line):
            self.steps.emit(t.Comment(Place(self.source.file, line), text))

    def statements(self, nodes: list[ast.stmt]) -> None:
        outer = self.steps.at
        for node in nodes:
            self.steps.at = self.place(node)
            if not isinstance(node, Definition):
                self.comments(node.lineno)
            if type(node) in self.forms:
                self.forms[type(node)](node)
            else:
                self.steps.as_written(self.source.as_written(node))
        self.steps.at = outer

    def block(self, nodes: list[ast.stmt]) -> t.Block:
        with self.steps.aside() as written:
            self.statements(nodes)
        return tuple(written)

    def _annotated(self, node: ast.AnnAssign) -> None:
        binding = self.lookup.resolve(node.target)
        if isinstance(binding, VariableName):
            binding.home.declared[binding.name] = self.lookup.annotated_type(node.annotation)
        if node.value:
            self.assignments.assignment([node.target], node.value)
        if not self.steps.scope.parent:
            self.expressions.require_defined(node.annotation)

    def _deletion(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.assignments.deletion(target)

    def _return(self, node: ast.Return) -> None:
        at = self.steps.at
        match node.value:
            case None | ast.Constant(None):
                self.steps.emit(t.Leave(at, "Return"))
            case value:
                self.expressions.deliver(value, lambda result: self.steps.emit(t.Leave(at, "Return", result)))

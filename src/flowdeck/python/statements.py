"""Translates blocks: decisions, loops and error handling. Definitions and imports are in definitions.py."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.types import ANY, Type
from flowdeck.algorithm.walk import MAX_BLOCK_DEPTH, chain, jumps, negate, target_names, walk
from flowdeck.pseudocode import wording
from flowdeck.python.assignments import Assignments
from flowdeck.python.context import NoForm
from flowdeck.python.expressions import NOTHING
from flowdeck.python.members import Members
from flowdeck.python.names import DEFINITIONS, Scope, own_nodes

FOREVER = t.Literal(True)


class Branch(NamedTuple):
    at: Place
    test: Callable[[], t.Expr]
    body: list[ast.stmt]


def breaks(body: Sequence[ast.AST]) -> bool:
    """Whether a `break` in this loop body belongs to the loop itself."""
    return any(
        isinstance(node, ast.Break)
        or breaks(node.orelse if isinstance(node, ast.For | ast.AsyncFor | ast.While) else _inner(node))
        for node in body
    )


def _inner(node: ast.AST) -> list[ast.AST]:
    return [] if isinstance(node, (*DEFINITIONS, ast.expr)) else list(ast.iter_child_nodes(node))


class Statements(Assignments):
    def __init__(self, scope: Scope, members: Members) -> None:
        super().__init__(scope, members)
        self.finished_flags: list[t.Name | None] = []  # of the loops that are open
        self.caught: list[t.Name | None] = []  # by the handlers that are open

    @abstractmethod
    def definition(self, node: ast.stmt) -> None: ...

    @abstractmethod
    def annotation(self, node: ast.expr | None) -> Type: ...

    def place(self, node: ast.stmt | ast.expr | ast.pattern | ast.excepthandler) -> Place:
        return Place(self.scope.source.file, node.lineno)

    def comments(self, through_line: int) -> None:
        for line, text in self.scope.source.take_comments(through_line):
            self.emit(t.Comment(Place(self.scope.source.file, line), text))

    def statements(self, nodes: list[ast.stmt]) -> None:
        outer = self.at
        for node in nodes:
            self.at = self.place(node)
            if not isinstance(node, DEFINITIONS):
                self.comments(node.lineno)
            # What was typed is used up within the statement, so the next one can call it `entry` too.
            entries = self.scope.temporaries.get("entry", 0)
            self.statement(node)
            self.scope.temporaries["entry"] = entries
        self.at = outer

    def block(self, nodes: list[ast.stmt]) -> t.Block:
        with self.aside() as written:
            self.statements(nodes)
        return tuple(written)

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value):
                self.perform(value)
            case ast.Assign(targets, value):
                self.assignment(targets, value)
            case ast.AnnAssign(target, annotation, value):
                if isinstance(target, ast.Name) and self.resolve(target).kind == "variable":
                    self.scope.declared[self.resolve(target).name] = self.annotation(annotation)
                if value:
                    self.assignment([target], value)
            case ast.AugAssign():
                self.update(node)
            case ast.If():
                self.conditional(node)
            case ast.Match():
                self.selection(node)
            case ast.While() | ast.For() | ast.AsyncFor():
                self.loop(node)
            case ast.Break():
                if self.finished_flags[-1]:
                    self.assign(self.finished_flags[-1], t.Literal(False))
                self.emit(t.Jump(self.at, "Exit"))
            case ast.Continue():
                self.emit(t.Jump(self.at, "Continue"))
            case ast.Return(None | ast.Constant(None)):
                self.emit(t.Leave(self.at, "Return"))
            case ast.Return(ast.expr() as value):
                self.deliver(value, lambda result: self.emit(t.Leave(self.at, "Return", result)))
            case ast.Raise(error, cause):
                self.raising(error, cause)
            case ast.Assert(test, message):
                failed = negate(self.expression(test))
                with self.aside() as body:
                    error_value = t.New("AssertionError", tuple(self.operands([message] if message else [])))
                    self.emit(t.Leave(self.at, "Raise", error_value))
                self.emit(t.If(self.at, (t.Arm(self.at, failed, tuple(body)),)))
            case ast.Try() | ast.TryStar():
                self.attempt(node)
            case ast.With(items, inside) | ast.AsyncWith(items, inside):
                opened = [self.foreign(item.context_expr).text for item in items]
                names = [f" as {ast.unparse(item.optional_vars)}" if item.optional_vars else "" for item in items]
                resource = t.Foreign(", ".join(map(str.__add__, opened, names)))
                self.emit(t.With(self.at, resource, self.block(inside)))
            case ast.Delete(targets):
                for deleted in targets:
                    self.deletion(deleted)
            case ast.Pass():
                self.emit(t.Pass(self.at))
            case ast.Global() | ast.Nonlocal():
                pass  # they show in what the routine declares
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Import() | ast.ImportFrom():
                self.definition(node)
            case _:
                self.as_written(self.scope.source.as_written(node))

    def conditional(self, node: ast.If) -> None:
        branches = [Branch(self.at, partial(self.expression, node.test), node.body)]
        while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node = node.orelse[0]
            branches.append(Branch(self.place(node), partial(self.expression, node.test), node.body))
        self.ladder(branches, node.orelse)

    def ladder(self, branches: list[Branch], otherwise: list[ast.stmt]) -> None:
        """If and Else If. A test that takes statements first starts a new If inside an Else."""
        groups: list[tuple[list[t.Statement], list[t.Arm]]] = []
        for branch in branches:
            self.at = branch.at
            with self.aside() as steps:
                test = branch.test()
            if steps or not groups:
                groups.append((steps, []))
            groups[-1][1].append(t.Arm(branch.at, test, self.block(branch.body)))
        if len(groups) > MAX_BLOCK_DEPTH // 2:
            raise FlowdeckError("too many of these conditions take steps of their own to chart them", self.at)
        rest = self.block(otherwise)
        for steps, arms in reversed(groups):
            rest = (*steps, t.If(arms[0].at, tuple(arms), rest))
        self.out += rest

    def selection(self, node: ast.Match) -> None:
        subject = self.expression(node.subject)
        cases, otherwise = list(node.cases), []
        if ast.unparse(cases[-1].pattern) == "_" and not cases[-1].guard and len(cases) > 1:
            otherwise = cases.pop().body
        guards = [inner for case in cases if case.guard for inner in ast.walk(case.guard)]
        is_plain = isinstance(node.subject, ast.Name) and isinstance(subject, t.Name)
        if not is_plain or any(isinstance(inner, ast.Call | ast.NamedExpr) for inner in guards):
            subject = self.temporary("subject", subject)
        choices = [getattr(case.pattern, "patterns", []) if type(case.pattern) is ast.MatchOr else [case.pattern]
                   for case in cases]  # fmt: skip
        if guards or not all(isinstance(choice, ast.MatchValue) for listed in choices for choice in listed):
            tests = [partial(self.case_test, subject, case) for case in cases]
            branches = zip(cases, tests, strict=True)
            self.ladder([Branch(self.place(case.pattern), test, case.body) for case, test in branches], otherwise)
            return
        arms = []
        for case, listed in zip(cases, choices, strict=True):
            values = t.Items("Tuple", tuple(self.operands(c.value for c in listed if isinstance(c, ast.MatchValue))))
            arms.append(t.Arm(self.place(case.pattern), values, self.block(case.body)))
        self.emit(t.Select(self.at, subject, tuple(arms), self.block(otherwise)))

    def case_test(self, subject: t.Expr, case: ast.match_case) -> t.Expr:
        try:
            test = self.pattern_test(subject, case.pattern, whole=True)
        except NoForm:
            test = t.Foreign(f"{wording.expression(subject)} matches {self.scope.source.as_written(case.pattern)}")
        if case.guard is None:
            return test
        guard = partial(self.expression, case.guard)
        return guard() if test == FOREVER else self.short_circuit("AND", [lambda: test, guard])

    def pattern_test(self, subject: t.Expr, pattern: ast.pattern, whole: bool = False) -> t.Expr:
        match pattern:
            case ast.MatchValue(value):
                return t.Binary("==", subject, self.expression(value))
            case ast.MatchSingleton(constant):
                return self.compare(ast.Is(), subject, t.Literal(constant))
            case ast.MatchOr(patterns):
                return chain("OR", [self.pattern_test(subject, choice) for choice in patterns])
            case ast.MatchAs(None, name) if whole:
                if name:
                    self.store(ast.Name(name, ast.Store()), subject)
                return FOREVER
        raise NoForm

    def loop(self, node: ast.While | ast.For | ast.AsyncFor) -> None:
        """A loop's `else` follows the loop, behind a flag if a `break` can skip it."""
        flag = self.temporary("finished", t.Literal(True)) if node.orelse and breaks(node.body) else None
        self.finished_flags.append(flag)
        if isinstance(node, ast.While):
            self.while_loop(node)
        else:
            self.for_loop(node)
        self.finished_flags.pop()
        otherwise = self.block(node.orelse)
        self.out += [t.If(self.at, (t.Arm(self.at, flag, otherwise),))] if flag else otherwise

    def while_loop(self, node: ast.While) -> None:
        with self.aside() as steps:
            test = self.expression(node.test)
        body = self.block(node.body)
        continues = jumps(body, "Continue")
        if isinstance(test, t.Literal) and test.value and not steps:
            match body:
                case (_, *_, t.If(at, (t.Arm(_, done, (t.Jump(_, "Exit"),)),), ())) if not continues:
                    self.emit(t.DoLoop(self.at, body[:-1], done, True, at))
                case _:
                    self.emit(t.While(self.at, FOREVER, body))
        elif steps and continues:
            leave = t.If(self.at, (t.Arm(self.at, negate(test), (t.Jump(self.at, "Exit"),)),))
            self.emit(t.While(self.at, FOREVER, (*steps, leave, *body)))
        else:  # the textbook's priming read: the steps come before the loop, and again at its foot
            self.out += [*steps, t.While(self.at, test, (*body, *steps))]

    def for_loop(self, node: ast.For | ast.AsyncFor) -> None:
        if isinstance(node, ast.AsyncFor):
            items: t.Expr = self.foreign(node.iter)
        elif self.calls(node.iter, "map") and (mapped := self.as_comprehension_of_names(node.iter)):

            def body() -> None:
                self.deliver(mapped.elt, partial(self.store, node.target))
                self.comprehension_names = {}
                self.statements(node.body)

            self.loops(mapped.generators, self.expression(mapped.generators[0].iter), body)
            return
        else:
            items = self.expression(node.iter)
        with self.aside() as steps:
            target = self.target(node.target)
            if steps or len(target_names(target)) != sum(type(part) is not t.Items for part in walk(target)):
                del steps[:]
                target = self.temporary("item")
                self.store(node.target, target)
        self.emit(t.ForEach(self.at, target, items, (*steps, *self.block(node.body))))

    def as_comprehension_of_names(self, node: ast.expr) -> ast.ListComp | None:
        is_named = isinstance(node, ast.Call) and node.args and not isinstance(node.args[0], ast.Lambda)
        return self.as_comprehension(node) if is_named else None

    def raising(self, error: ast.expr | None, cause: ast.expr | None) -> None:
        value: t.Expr | None
        if error is None:
            value = self.caught[-1] if self.caught else t.Foreign("raise")
        elif self.library_name(getattr(error, "func", error)) == "SystemExit":
            self.emit(t.Leave(self.at, "Stop", *self.operands(getattr(error, "args", [])[:1])))
            return
        else:
            value = t.New(self.error_name(error)) if self.error_name(error) else self.expression(error)
        if cause and not isinstance(cause, ast.Name | ast.Constant):
            self.as_written(f"from {self.scope.source.as_written(cause)}")
        self.emit(t.Leave(self.at, "Raise", value or NOTHING))

    def attempt(self, node: ast.Try | ast.TryStar) -> None:
        self.open_tries += 1
        body = self.block(node.body)
        catches = tuple(self.catch(handler, isinstance(node, ast.TryStar)) for handler in node.handlers)
        success = self.block(node.orelse)
        self.open_tries -= 1
        self.emit(t.Try(self.at, body, catches, success, self.block(node.finalbody)))

    def catch(self, handler: ast.ExceptHandler, in_groups: bool) -> t.Catch:
        listed = handler.type.elts if isinstance(handler.type, ast.Tuple) else filter(None, [handler.type])
        kinds = tuple(
            t.Name(self.error_name(kind)) if self.error_name(kind) and not in_groups else self.foreign(kind)
            for kind in listed
        )
        target = None
        if handler.name:
            binding = self.resolve(ast.Name(handler.name, ast.Store()))
            target = t.Name(binding.name) if binding.kind == "variable" else self.temporary("error")
        elif any(isinstance(inner, ast.Raise) and not inner.exc for inner in own_nodes(handler.body)):
            target = self.temporary("error")
        if target and target.name in self.scope.declared:
            self.scope.declared[target.name] = ANY
        self.caught.append(target)
        body = self.block(handler.body)
        self.caught.pop()
        return t.Catch(self.place(handler), kinds, target, body)

"""Drafts `if` and `match`."""

import ast
from functools import partial

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.walk import MAX_BLOCK_DEPTH, chain
from flowdeck.languages.python.drafting.expressions import PartDrafter
from flowdeck.languages.python.drafting.statements import StatementDrafter
from flowdeck.languages.python.drafting.steps import NoForm, Part
from flowdeck.languages.python.syntax import own_nodes

ALWAYS = t.Literal(True)
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


class Rung(t.Node):
    """One test of an If's ladder, yet to be drafted."""

    at: Place
    test: Part
    body: list[ast.stmt]


def is_main_guard(node: ast.stmt) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__") | ast.Constant("__main__")) as test):
            return ast.unparse(test) in MAIN_GUARDS
    return False


class DecisionDrafter(PartDrafter):
    def __init__(self, outer: StatementDrafter) -> None:
        super().__init__(outer.expressions)
        self.outer, self.assignments = outer, outer.assignments
        outer.forms |= {ast.If: self.conditional, ast.Match: self.selection}

    def conditional(self, node: ast.If) -> None:
        if not self.steps.scope.parent and is_main_guard(node):
            self._main_guard(node)
            return
        rungs = [Rung(self.steps.at, partial(self.expressions.expression, node.test), node.body)]
        while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node = node.orelse[0]
            rungs.append(Rung(self.outer.place(node), partial(self.expressions.expression, node.test), node.body))
        self._ladder(rungs, node.orelse)

    def _main_guard(self, node: ast.If) -> None:
        taken, skipped = (node.body, node.orelse) if self.steps.scope.is_entry else (node.orelse, node.body)
        self.outer.statements(taken)
        if skipped:
            self.source.take_comments(skipped[-1].end_lineno or 0)
            message = "this side of the main guard is left out, since this program never runs it"
            self.steps.draft.warnings.append(FlowdeckError(message, self.outer.place(skipped[0])))

    def _ladder(self, rungs: list[Rung], otherwise: list[ast.stmt]) -> None:
        """If and Else If. A test that takes statements first starts a new If inside an Else."""
        groups: list[tuple[list[t.Statement], list[t.Arm]]] = []
        for rung in rungs:
            self.steps.at = rung.at
            with self.steps.aside() as steps:
                test = rung.test()
            if steps or not groups:
                groups.append((steps, []))
            groups[-1][1].append(t.Arm(rung.at, test, self.outer.block(rung.body)))
        if len(groups) > MAX_BLOCK_DEPTH // 2:
            raise FlowdeckError("too many of these conditions take steps of their own to chart them", self.steps.at)
        rest = self.outer.block(otherwise)
        for steps, arms in reversed(groups):
            rest = (*steps, t.If(arms[0].at, tuple(arms), rest))
        self.steps.out += rest

    def selection(self, node: ast.Match) -> None:
        subject = self.expressions.expression(node.subject)
        cases, otherwise = list(node.cases), []
        if ast.unparse(cases[-1].pattern) == "_" and not cases[-1].guard and len(cases) > 1:
            otherwise = cases.pop().body
        values = [_case_values(case) for case in cases]
        guards = [case.guard for case in cases if case.guard]
        guards_act = any(isinstance(inner, (ast.Call, ast.NamedExpr)) for inner in own_nodes(guards))
        if not isinstance(subject, t.Name) or guards_act or self.members.has_loud_specials:
            subject = self.steps.temporary("subject", subject)
        if guards or not all(values):
            tests = [partial(self._case_test, subject, node.subject, case) for case in cases]
            rungs = [
                Rung(self.outer.place(case.pattern), test, case.body) for case, test in zip(cases, tests, strict=True)
            ]
            self._ladder(rungs, otherwise)
            return
        arms = []
        for case, listed in zip(cases, values, strict=True):
            choices = t.Items("Tuple", tuple(self.expressions.operands(listed)))
            arms.append(t.Arm(self.outer.place(case.pattern), choices, self.outer.block(case.body)))
        self.steps.emit(t.Select(self.steps.at, subject, tuple(arms), self.outer.block(otherwise)))

    def _case_test(self, subject: t.Expr, written: ast.expr, case: ast.match_case) -> t.Expr:
        try:
            test = self._pattern_test(subject, case.pattern, whole=True)
        except NoForm:
            test = t.Foreign(f"{self.source.as_written(written)} matches {self.source.as_written(case.pattern)}")
        if case.guard is None:
            return test
        guard = partial(self.expressions.expression, case.guard)
        return guard() if test == ALWAYS else self.steps.short_circuit("AND", [lambda: test, guard])

    def _pattern_test(self, subject: t.Expr, pattern: ast.pattern, whole: bool = False) -> t.Expr:
        match pattern:
            case ast.MatchValue(value):
                return t.Binary("==", subject, self.expressions.expression(value))
            case ast.MatchSingleton(constant):
                return t.Call("isSame", (subject, t.Literal(constant)))
            case ast.MatchOr(patterns):
                return chain("OR", [self._pattern_test(subject, choice) for choice in patterns])
            case ast.MatchAs(None, name) if whole:
                if name:
                    self.assignments.store(ast.Name(name, ast.Store()), subject)
                return ALWAYS
        raise NoForm


def _case_values(case: ast.match_case) -> list[ast.expr]:
    """The values that the case lists, or none if it does more than list values."""
    patterns = case.pattern.patterns if isinstance(case.pattern, ast.MatchOr) else [case.pattern]
    values = [pattern.value for pattern in patterns if isinstance(pattern, ast.MatchValue)]
    return values if len(values) == len(patterns) else []

"""Writes blocks of statements, and the decisions and loops that hold them."""

from collections import defaultdict
from collections.abc import Callable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.types import INTEGER, STRING
from flowdeck.algorithm.walk import (
    assigned_names,
    chain,
    counting_parts,
    falls_through,
    jumps,
    names_in,
    negate,
    offset,
    statements_in,
)
from flowdeck.languages.comments import placed
from flowdeck.languages.cpp.writing.code import Code, Unwritable, braced, comment, indented, listed, noting
from flowdeck.languages.cpp.writing.context import Context
from flowdeck.languages.cpp.writing.inference import TypedScope
from flowdeck.languages.cpp.writing.sharing import BY_VALUE, is_place, root_of
from flowdeck.languages.cpp.writing.steps import ERRORS, StepWriter


class BlockWriter:
    def __init__(self, context: Context, scope: TypedScope, is_main: bool = False) -> None:
        self.context, self.scope, self.comments = context, scope, context.comments
        self.steps = StepWriter(context, scope, is_main)
        self.writer, self.placing = self.steps.writer, self.steps.placing
        self._flows = defaultdict(list)
        for flow in context.typed.flows:
            self._flows[id(flow.step)].append(flow)

    def block(self, block: t.Block) -> list[str]:
        lines: list[str] = []
        for position, node in enumerate(block):
            if isinstance(node, t.Comment):
                is_first = position and not isinstance(block[position - 1], t.Comment)
                lines += [""] * bool(is_first) + [comment(node.text) or "//"] if self.context.is_translation else []
            else:
                notes = ([], "") if node.at.is_unwritten else self.comments.take(node.at.line)
                lines += placed(notes, self._with_lines_above(node))
        return lines

    def _with_lines_above(self, node: t.Statement) -> list[str]:
        outer, self.writer.before = self.writer.before, []
        lines = []
        with noting(self.context.problems, node.at):
            lines = [self.steps.declaration(t.Variable(name, ty.ANY)) for name in self.placing.before[id(node)]]
        with noting(self.context.problems, node.at):
            made = self._statement(node)
            lines += [*self.writer.before, *made]
            for flow in self._flows[id(node)]:
                self.context.sharing.check_copy(flow)
        self.writer.before = outer
        return lines

    def _statement(self, node: t.Statement) -> list[str]:
        match node:
            case t.If(_, arms, otherwise):
                return self._ladder(node, [(arm, arm.test) for arm in arms], otherwise)
            case t.Select():
                return self._select(node)
            case t.While(at, test, body):
                return self._closed(node, braced(f"while ({self._test(test, at)})", self.block(body)))
            case t.DoLoop(_, body, test, until, end):
                lines = ["do {", *indented(self.block(body))]
                return lines + self.comments.around(
                    end.line, [f"}} while ({self._test(negate(test) if until else test, end)});"]
                )
            case t.For():
                return self._closed(
                    node, braced(self._heading(node.at, lambda: self._counting(node)), self.block(node.body))
                )
            case t.ForEach():
                return self._each(node)
            case t.Try():
                return self._attempt(node)
        return self.steps.step(node)

    def _closed(self, node: t.Statement, lines: list[str]) -> list[str]:
        return [*lines[:-1], *self.comments.at_end_of(node), lines[-1]]

    def _heading(self, at: Place, write: Callable[[], str]) -> str:
        """A heading that is refused must not hide what is wrong in its block."""
        with noting(self.context.problems, at):
            return write()
        return ""

    def _test(self, test: t.Expr, at: Place, is_once: bool = False) -> str:
        def write() -> Code:
            return self.writer.test(test)

        return self._heading(at, lambda: (write() if is_once else self.writer.apart(write)).text)

    # Decisions

    def _ladder(self, node: t.Statement, arms: list[tuple[t.Arm, t.Expr]], otherwise: t.Block) -> list[str]:
        lines: list[str] = []
        for arm, test in arms:
            above, beside = self.comments.take(arm.at.line)
            heading = f"{'} else ' * bool(lines)}if ({self._test(test, arm.at, not lines)}) {{"
            lines += [*placed(([], beside), [heading]), *indented([*above, *self.block(arm.body)])]
        if not arms:
            return braced("", self.block(otherwise))
        return self._closed(node, [*lines, *(braced("} else", self.block(otherwise)) if otherwise else ["}"])])

    def _select(self, node: t.Select) -> list[str]:
        cases = [(arm, getattr(arm.test, "items", ())) for arm in node.arms]
        values = [self.scope.whole_number(own) for _, items in cases for own in items]
        bodies = [*(arm.body for arm in node.arms), node.otherwise]
        is_fixed = (
            None not in values
            and len(set(values)) == len(values)
            and all(map(self._is_label, (own for _, items in cases for own in items)))
        )
        if self.scope.type_of(node.subject) != INTEGER or not is_fixed or any(jumps(body, "Exit") for body in bodies):
            if self.scope.has_effect(node.subject, *(arm.test for arm in node.arms)) or not node.arms:
                self.writer.hold(node.subject, "[[maybe_unused]] const {}" if not node.arms else "const {}")
            tests = [(arm, chain("OR", (t.Binary("==", node.subject, own) for own in items))) for arm, items in cases]
            return self._ladder(node, tests, node.otherwise)
        heading, lines = f"switch ({self.writer.value(node.subject)})", []
        for arm, items in cases:
            labels = [f"case {self.writer.value(own)}:" for own in items]
            lines += placed(self.comments.take(arm.at.line), self._case(labels, arm.body))
        return self._closed(
            node, braced(heading, lines + (self._case(["default:"], node.otherwise) if node.otherwise else []))
        )

    def _is_label(self, value: t.Expr) -> bool:
        lines = self.context.top_level.declarations
        return not isinstance(value, t.Name) or any(
            self.scope.constant(value) in getattr(own, "variables", ()) for own in lines
        )

    def _case(self, labels: list[str], body: t.Block) -> list[str]:
        added = self.context.names.count
        lines = self.block(body) + ["break;"] * (not body or not isinstance(body[-1], (t.Leave, t.Jump)))
        declares = self.context.names.count > added or any(
            self.placing.before[id(own)] or own in self.placing.within.values() for own in body
        )
        return [*labels[:-1], *(braced(labels[-1], lines) if declares else [labels[-1], *indented(lines)])]

    # Loops

    def _counting(self, loop: t.For) -> str:
        _, test, advance = counting_parts(loop)
        name, writer = loop.counter.name, self.writer
        kinds = {self.scope.type_of(own) for own in (loop.counter, loop.last)}
        if self.scope.declared_type(loop.counter) != INTEGER == getattr(self.scope.variable(name), "type", None):
            raise Unwritable(f"the Integer `{name}` is counted in steps that may have a fraction")
        if isinstance(test, t.Binary) and test.operator == "<=" and kinds == {INTEGER}:
            if isinstance(loop.last, t.Binary) and (loop.last.operator, loop.last.right) == ("-", t.Literal(1)):
                test = t.Binary("<", loop.counter, offset(loop.last, 1))
        start = self.steps.assignment(loop.counter, loop.first)
        if self.placing.is_in_heading(name):
            start = f"{self.context.variable_type(self.scope, loop.counter)} {start}"
        step = writer.apart(lambda: Code(self.steps.assignment(advance.target, advance.value)))
        return f"for ({start}; {writer.apart(lambda: writer.test(test))}; {step})"

    def _each(self, loop: t.ForEach) -> list[str]:
        first: list[str] = []
        heading = self._heading(loop.at, lambda: self._each_heading(loop, first))
        return self._closed(loop, braced(heading, first + self.block(loop.body)))

    def _each_heading(self, loop: t.ForEach, first: list[str]) -> str:
        """`first` is given the lines that the body must start with."""
        context, scope, target = self.context, self.scope, loop.target
        kind, items = scope.type_of(loop.items), self.writer.string(loop.items)
        if not isinstance(target, t.Name) or (kind != STRING and kind.name != "List"):
            raise Unwritable("For Each can only take single items from a list or a text")
        changes = context.sharing.changes(scope, statements_in(loop.body))
        is_assigned = any(own in assigned_names(loop.body) for own in names_in(root_of(loop.items)))
        is_replaced = is_place(loop.items) and (is_assigned or kind in changes.replaced)
        if context.sharing.may_resize(scope, loop):
            raise Unwritable("the list may grow or shrink while For Each goes through it")
        if is_replaced and kind != STRING and context.sharing.inside(kind) & changes.mutated:
            raise Unwritable("the list may be replaced while For Each goes through it")
        if is_replaced or (isinstance(loop.items, (t.Index, t.Field)) and not is_place(loop.items)):
            items = Code(f"{context.type_name(kind)}({items})")
        name, spelt = self.writer.name(target.name), context.variable_type(scope, target)
        is_steady = bool(scope.constant(loop.items)) and scope.symbol_at(loop.items) not in context.sharing.changed
        binding = context.sharing.binding(scope, target.name, loop.body, is_steady)
        is_own = self.placing.is_in_heading(target.name)
        if is_own and kind != STRING:
            is_same = spelt == context.type_name(ty.item_of(kind))
            form = binding if is_same else BY_VALUE
            return f"for ({self.steps.unused(target.name, loop)}{form.format(spelt)} {name} : {items})"
        if context.sharing.inside(ty.item_of(kind)) & context.sharing.mutated_types:
            raise Unwritable(f"`{target.name}` shares an item of the list, and is used outside this loop too")
        item = context.names.added("letter" if kind == STRING else "item")
        if kind == STRING:
            context.count_letters()
        value = f"std::string(1, {item})" if kind == STRING else f"{{{item}}}"
        first.append(
            f"{self.steps.unused(target.name, loop)}{spelt} {name} = {value};" if is_own else f"{name} = {item};"
        )
        return f"for ({'char' if kind == STRING else 'const auto&'} {item} : {items})"

    def _attempt(self, node: t.Try) -> list[str]:
        if node.cleanup or not node.catches or (node.success and any(falls_through(own.body) for own in node.catches)):
            raise Unwritable("C++ has no Finally, and no Else for a Try")
        lines = ["try {", *indented(self.block(node.body))]
        caught: set[str] = set()
        for catch in node.catches:
            with noting(self.context.problems, catch.at):
                kinds = [getattr(own, "name", "") for own in catch.kinds] or ["Error"]
                if not set(kinds) <= ERRORS.keys() - self.context.classes.by_name.keys():
                    raise Unwritable(f"only {listed(ERRORS)} can be caught")
                if catch.target and catch.target.name in names_in(*catch.body):
                    raise Unwritable(f"`{catch.target.name}` would have other words in C++")
                for kind in (own for own in kinds if not {own, "Error"} & caught):
                    caught.add(kind)
                    lines += self.comments.around(catch.at.line, [f"}} catch (const {ERRORS[kind]}&) {{"])
                    lines += indented(self.block(catch.body))
        return self._closed(node, [*lines, "}"]) + self.block(node.success)

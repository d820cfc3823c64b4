"""Writes the statements of one routine, with their decisions and loops."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import FILE_TYPES, STRING
from flowdeck.algorithm.walk import counting_parts, jumps, negate, number, number_of, offset, statements_in, walk
from flowdeck.languages.comments import placed
from flowdeck.languages.python.writing import code
from flowdeck.languages.python.writing.code import Code, call, indented
from flowdeck.languages.python.writing.context import Context
from flowdeck.languages.python.writing.expressions import ExpressionWriter
from flowdeck.languages.python.writing.steps import StepWriter
from flowdeck.semantics.resolver import Scope, built_in


class BlockWriter:
    def __init__(self, context: Context, scope: Scope) -> None:
        self.context = context
        self.scope = scope
        self.comments = context.comments
        self.writer = ExpressionWriter(context, scope)
        self.steps = StepWriter(self.writer)
        self._before_continue: list[str] = []  # what the nearest loop does to move on

    def block(self, block: t.Block) -> list[str]:
        pending = self._with_entries_converted(block)[::-1]
        lines: list[str] = []
        is_described = False  # whether a comment speaks of the declarations in hand
        while pending:
            statement = pending.pop()
            self.writer.at = statement.at
            if pending and (loop := self._with_own_limit(statement, pending[-1])):
                pending.pop()
                lines += placed(self.comments.take(loop.at.line), self._range(loop)) + self.comments.at_end_of(loop)
            elif pending and (asked := self.steps.prompted(statement, pending[-1])):
                lines += self.comments.around(statement.at.line, self.comments.around(pending.pop().at.line, asked))
            else:
                comments = ([], "") if statement.at.is_unwritten else self.comments.take(statement.at.line)
                is_described = isinstance(statement, t.Declare) and (is_described or any(comments[0]))
                if isinstance(statement, t.Declare) and (is_described or comments[1]) and not statement.at.is_unwritten:
                    lines += placed(comments, self.steps.described(statement))
                else:
                    lines += placed(comments, self._statement(statement))
                if isinstance(statement, (t.If, t.Select, t.Try, t.While, t.For, t.ForEach)):
                    lines += self.comments.at_end_of(statement)
        return lines

    def _with_entries_converted(self, block: t.Block) -> list[t.Statement]:
        """The reader takes an entry, then converts it, for what was typed as one step. Python can keep it one."""
        steps: list[t.Statement] = []
        for step in block:
            if steps and (merged := self.steps.read_and_converted(steps[-1], step)):
                steps[-1] = merged
            elif not isinstance(step, t.Comment):
                steps.append(step)
        return steps

    def _under(self, heading: str, block: t.Block) -> list[str]:
        return [f"{heading}:", *indented(self.block(block))]

    def _statement(self, node: t.Statement) -> list[str]:
        match node:
            case t.If(_, arms, otherwise):
                return self._choice([(arm, self.writer.value(arm.test)) for arm in arms], otherwise)
            case t.Select():
                return self._select(node)
            case t.While() | t.DoLoop() | t.For() | t.ForEach():
                return self._loop(node)
            case t.Try():
                return self._attempt(node)
            case t.Jump(_, keyword):
                return ["break"] if keyword == "Exit" else [*self._before_continue, "continue"]
            case t.With(_, resource, body):
                return self._under(f"with {self.writer.value(resource)}", body)
        return self.steps.step(node)

    def _choice(self, arms: list[tuple[t.Arm, Code]], otherwise: t.Block) -> list[str]:
        lines: list[str] = []
        for arm, test in arms:
            comments = self.comments.take(arm.at.line)
            lines += placed(comments, self._under(f"{'elif' if lines else 'if'} {test}", arm.body))
        rest = self.block(otherwise)
        if not arms or not any(rest):
            return lines + rest
        is_one_if = len(otherwise) == 1 and isinstance(otherwise[0], t.If) and rest[0].startswith("if ")
        return [*lines, f"el{rest[0]}", *rest[1:]] if is_one_if else [*lines, "else:", *indented(rest)]

    def _select(self, node: t.Select) -> list[str]:
        subject, lines = self.writer.value(node.subject), []
        if not isinstance(node.subject, t.Name) or self.scope.has_effect(*(arm.test for arm in node.arms)):
            name = self.context.names.added("choice")
            subject, lines = Code(name), [f"{name} = {subject}"]
        return lines + self._choice([(arm, self._case(subject, arm)) for arm in node.arms], node.otherwise)

    def _case(self, subject: Code, arm: t.Arm) -> Code:
        assert isinstance(arm.test, t.Items)
        values = arm.test.items
        if len(values) > 1 and all(isinstance(own, t.Literal) or self.scope.constant(own) for own in values):
            return Code(f"{subject} in {self.writer.value(t.Items('Tuple', values))}", code.COMPARISON)
        return Code(" or ".join(f"{subject} == {self.writer.value(value):|}" for value in values), code.OR)

    def _body(self, block: t.Block, before_continue: list[str] | None = None) -> list[str]:
        outer, self._before_continue = self._before_continue, before_continue or []
        lines = self.block(block)
        self._before_continue = outer
        return lines

    def _loop(self, loop: t.Loop) -> list[str]:
        writer = self.writer
        match loop:
            case t.While(_, test, body):
                return [f"while {writer.value(test)}:", *indented(self._body(body))]
            case t.DoLoop():
                return self._do(loop)
            case t.For():
                return self._range(loop) if self.context.counting.is_a_range(self.scope, loop) else self._counted(loop)
        items = writer.value(loop.items)
        if "eof" in self.context.operations and self.scope.type_of(loop.items).name in FILE_TYPES:
            items = Code(f'iter({items:.}.readline, "")')  # a plain loop over a file would stop eof from looking ahead
        return [f"for {writer.target(loop.target)} in {items}:", *indented(self._body(loop.body))]

    def _do(self, loop: t.DoLoop) -> list[str]:
        if not jumps(loop.body, "Continue"):
            body = self._body(loop.body)
            test = self.writer.value(loop.test if loop.until else negate(loop.test))
            leave = self.comments.around(loop.end.line, [f"if {test}:", *indented(["break"])])
            return ["while True:", *indented(body + leave)]
        flag = self.context.names.added("first_time")
        test = self.writer.value(negate(loop.test) if loop.until else loop.test)
        body = [f"{flag} = False", *self._body(loop.body), *self.comments.around(loop.end.line, [])]
        return [f"{flag} = True", f"while {flag} or {test:not}:", *indented(body)]

    def _counted(self, loop: t.For) -> list[str]:
        """As its chart shows it: set, test and step."""
        start, test, advance = counting_parts(loop)
        if step := self.scope.whole_number(loop.step):
            test = counting_parts(replace(loop, step=number(step)))[1]
        lines, moving = self.steps.step(start), self.steps.step(advance)
        if not _continues_in_a_try(loop.body):
            return [*lines, f"while {self.writer.value(test)}:", *indented(self._body(loop.body, moving) + moving)]
        flag = self.context.names.added("first_time")
        head = [f"if not {flag}:", *indented(moving), f"{flag} = False"]
        head += [f"if {self.writer.value(negate(test))}:", *indented(["break"])]
        return [*lines, f"{flag} = True", "while True:", *indented(head + self._body(loop.body))]

    def _with_own_limit(self, before: t.Statement, loop: t.Statement) -> t.For | None:
        """A For whose limit the reader has worked out beforehand, as `range` does by itself."""
        if not isinstance(loop, t.For) or before.at.line != loop.at.line:
            return None
        match before:
            case t.Set(_, t.Name(name), value) | t.Declare(_, (t.Variable(name, _, t.Expr() as value),)):
                is_its_own = loop.last == t.Name(name) and self.context.resolver.nodes.count(loop.last) <= 2
                is_in_order = not self.scope.has_effect(loop.first, value) or isinstance(loop.first, t.Literal)
                is_plain = is_its_own and is_in_order and before.at.is_unwritten
                if is_plain and self.context.counting.is_a_range(self.scope, loop):
                    return replace(loop, last=self.writer.stored(self.scope.variable_type(name), value))
        return None

    def _range(self, loop: t.For) -> list[str]:
        writer, step = self.writer, self.scope.whole_number(loop.step) or 1
        first, last = writer.stored(self.scope.type_of(loop.counter), loop.first), loop.last
        if not self.context.counting.is_whole(self.scope, last):
            is_positive = step > 0 and (number_of(first) or 0) >= 1 and self.scope.type_of(last) != STRING
            is_positive &= not self.context.resolver.tries and self.scope.type_of(last).name != "Any"
            last = built_in("toInteger" if is_positive else "floor" if step > 0 else "ceil", last)
        bounds = [first, offset(last, 1 if step > 0 else -1), loop.step]
        counter = writer.target(loop.counter)
        if loop.step == t.Literal(1):
            bounds = bounds[1:2] if first == t.Literal(0) else bounds[:2]
            if first == t.Literal(1) and self._is_unwritten_counter(loop):
                counter, bounds = "_", [last]
        heading, outer = f"for {counter} in {call('range', map(writer.value, bounds))}:", writer.counting_up
        start = self.scope.whole_number(first)
        writer.counting_up = [*outer, loop.counter] if step > 0 and start is not None and start >= 0 else outer
        body = self._body(loop.body)
        writer.counting_up = outer
        return [heading, *indented(body)]

    def _is_unwritten_counter(self, loop: t.For) -> bool:
        """As in `Repeat 3 Times`."""
        is_typed = (
            not loop.at.excerpt or loop.counter.name.lower() in loop.at.excerpt.words.lower().split("=")[0].split()
        )
        return not is_typed and loop.counter not in walk(*loop.body)

    def _attempt(self, node: t.Try) -> list[str]:
        lines = self._under("try", node.body if node.catches else node.body + node.success)
        for catch in node.catches:
            lines += placed(self.comments.take(catch.at.line), self._catch(catch))
        if node.success and node.catches:
            lines += self._under("else", node.success)
        return lines + self._under("finally", node.cleanup) if node.cleanup or not node.catches else lines

    def _catch(self, catch: t.Catch) -> list[str]:
        names = self.context.names
        kinds = [
            names.kind(own.name) if isinstance(own, t.Name) else self.writer.value(own).text for own in catch.kinds
        ]
        heading = f"except ({', '.join(kinds)})" if len(kinds) > 1 else f"except {''.join(kinds) or 'BaseException'}"
        if catch.target is None:
            return self._under(heading, catch.body)
        target = self.writer.target(catch.target)
        if self._is_only_for_errors(catch.target):
            return self._under(f"{heading} as {target}", catch.body)
        caught = names.added("caught")
        return [f"{heading} as {caught}:", *indented([f"{target} = {caught}", *self.block(catch.body)])]

    def _is_only_for_errors(self, name: t.Name) -> bool:
        """Python forgets the variable at the end of its `except`."""
        if self.writer.is_boxed(name.name) or not self.scope.is_plain_variable(name.name):
            return False
        if self.context.effects.is_mentioned_elsewhere(self.scope, name.name):
            return False
        nodes = list(walk(*self.scope.body))
        catches = [node for node in nodes if isinstance(node, t.Catch) and node.target == name]
        return name.name not in self.scope.parameters and nodes.count(name) == list(walk(*catches)).count(name)


def _continues_in_a_try(block: t.Block) -> bool:
    return jumps([node for node in statements_in(block, into_loops=False) if isinstance(node, t.Try)], "Continue")

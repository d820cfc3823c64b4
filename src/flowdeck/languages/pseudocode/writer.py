"""Writes a tree as pseudocode, and renumbers the tree to match."""

from collections.abc import Callable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import number_of
from flowdeck.languages.pseudocode import wording
from flowdeck.languages.pseudocode.listing import INDENT, Listing
from flowdeck.languages.pseudocode.wording import bare, commas, expression


def write(program: t.Program, file: str, step: Callable[[t.Statement], str] = wording.simple) -> Listing:
    """`step` words each statement that takes one line."""
    writer = _Writer(file, step)
    return Listing(writer.lines, writer.program(program), writer.origins)


def _with_a_step(case: t.Arm) -> t.Arm:
    """An empty one could be read as sharing the steps of the next."""
    return case if case.body else replace(case, body=(t.Pass(case.at),))


class _Writer:
    def __init__(self, file: str, step: Callable[[t.Statement], str]) -> None:
        self.file = file
        self.step = step
        self.lines: list[str] = []
        self.origins: dict[int, Place] = {}
        self.depth = 0
        self.loops: list[str] = []

    def line(self, text: str, origin: Place | None = None) -> Place:
        self.lines.append(INDENT * self.depth + text)
        if origin:
            self.origins[len(self.lines)] = origin
        return Place(self.file, len(self.lines))

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def notes(self, notes: tuple[str, ...]) -> None:
        for note in notes:
            self.line(f"// {wording.printable(note)}".rstrip())

    def program(self, program: t.Program) -> t.Program:
        self.notes(program.notes)
        top = () if program.is_script else self.top(program.top)
        records = [self.definition(owner) for owner in program.classes if owner.is_record]
        # As in the textbook, main comes first and its helpers after it.
        functions = [self.routine(function) for function in program.functions if function.name == "main"]
        classes = [self.definition(owner) for owner in program.classes if not owner.is_record]
        functions += [self.routine(function) for function in program.functions if function.name != "main"]
        if program.is_script:
            top = self.top(program.top)
        return t.Program(top, (*records, *classes), tuple(functions), program.notes)

    def top(self, block: t.Block) -> t.Block:
        if block:
            self.gap()
        return self.statements(block)

    def definition(self, owner: t.Class) -> t.Class:
        keyword = "Record" if owner.is_record else "Class"
        self.gap()
        self.notes(owner.notes)
        parent = f" Extends {owner.parent}" if owner.parent else ""
        called = f" Called {wording.quote(owner.called)}" if owner.called else ""
        at = self.line(f"{keyword} {owner.name}{parent}{called}", owner.at)
        self.depth += 1
        fields = tuple(replace(field, at=self.line(self.step(field), field.at)) for field in owner.fields)
        methods = tuple(self.routine(method) for method in owner.methods)
        self.depth -= 1
        self.line(f"End {keyword}")
        return replace(owner, at=at, fields=fields, methods=methods)

    def routine(self, routine: t.Routine) -> t.Routine:
        self.gap()
        self.notes(routine.notes)
        at = self.line(f"{routine.access} {wording.heading(routine, routine.name)}".strip(), routine.at)
        if routine.access == "Abstract":
            return replace(routine, at=at, end=at)
        body = self.block(routine.body)
        end = self.line("End Module" if routine.result is None else "End Function", routine.end)
        return replace(routine, at=at, body=body, end=end)

    def statements(self, block: t.Block) -> t.Block:
        written: list[t.Statement] = []
        for statement in block:
            if isinstance(statement, t.Comment) and written and not isinstance(written[-1], t.Comment):
                self.gap()
            written.append(self.statement(statement))
        return tuple(written)

    def block(self, block: t.Block) -> t.Block:
        self.depth += 1
        written = self.statements(block)
        self.depth -= 1
        return written

    def section(self, title: str, block: t.Block) -> t.Block:
        if block:
            self.line(title)
        return self.block(block)

    def loop(self, keyword: str, opening: str, origin: Place, body: t.Block) -> tuple[Place, t.Block]:
        at = self.line(opening, origin)
        self.loops.append(keyword)
        body = self.block(body)
        self.loops.pop()
        if keyword != "Do":
            self.line(f"End {keyword}")
        return at, body

    def arm(self, opening: str, arm: t.Arm) -> t.Arm:
        return t.Arm(self.line(opening, arm.at), arm.test, self.block(arm.body))

    def catch(self, catch: t.Catch) -> t.Catch:
        naming = f" As {catch.target.name}" if catch.target else ""
        at = self.line(f"Catch {commas(catch.kinds)}".strip() + naming, catch.at)
        return replace(catch, at=at, body=self.block(catch.body))

    def statement(self, node: t.Statement) -> t.Statement:
        match node:
            case t.If(_, arms, otherwise):
                arms = tuple(
                    self.arm(f"{'Else If' if position else 'If'} {expression(arm.test)} Then", arm)
                    for position, arm in enumerate(arms)
                )
                otherwise = self.section("Else", otherwise)
                self.line("End If")
                return t.If(arms[0].at, arms, otherwise)
            case t.Select(origin, subject, arms, otherwise):
                at = self.line(f"Select {expression(subject)}", origin)
                self.depth += 1
                arms = tuple(map(_with_a_step, arms))
                arms = tuple(self.arm(f"Case {expression(arm.test)[1:-1].rstrip(',')}:", arm) for arm in arms)
                otherwise = self.section("Default:", otherwise)
                self.depth -= 1
                self.line("End Select")
                return t.Select(at, subject, arms, otherwise)
            case t.While(origin, test, body):
                at, body = self.loop("While", f"While {expression(test)}", origin, body)
                return t.While(at, test, body)
            case t.DoLoop(origin, body, test, until, end):
                at, body = self.loop("Do", "Do", origin, body)
                end = self.line(f"{'Until' if until else 'While'} {expression(test)}", end)
                return t.DoLoop(at, body, test, until, end)
            case t.For(origin, counter, first, last, step, body):
                opening = f"For {counter.name} = {expression(first)} To {expression(last)}"
                opening += "" if number_of(step) == 1 else f" Step {expression(step)}"
                at, body = self.loop("For", opening, origin, body)
                return replace(node, at=at, body=body)
            case t.ForEach(origin, target, items, body):
                at, body = self.loop("For", f"For Each {bare(target)} In {expression(items)}", origin, body)
                return replace(node, at=at, body=body)
            case t.Try(origin, body, catches, success, cleanup):
                at, body = self.line("Try", origin), self.block(body)
                catches = tuple(self.catch(catch) for catch in catches)
                success, cleanup = self.section("On Success", success), self.section("Finally", cleanup)
                self.line("End Try")
                return t.Try(at, body, catches, success, cleanup)
            case t.With(origin, resource, body):
                at, body = self.line(f"With {expression(resource)}", origin), self.block(body)
                self.line("End With")
                return t.With(at, resource, body)
            case t.Jump(origin, keyword):
                return t.Jump(self.line(f"{keyword} {self.loops[-1]}", origin), keyword)
        return replace(node, at=self.line(self.step(node), node.at))

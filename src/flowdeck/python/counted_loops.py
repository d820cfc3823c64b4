"""Turns a loop over `range` into a counted For.

A For tests its limit afresh each time, and leaves its counter past the end. Python does neither,
so where the difference could show, the limit or the counter gets a variable of its own.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import ANY, INTEGER, NUMBER, STRING, Type
from flowdeck.algorithm.walk import assigned_names, called_names, number, number_of, target_names, walk
from flowdeck.python.effects import Effects, changed_collection, only_new_collections, own_names


def loose_reads(block: Iterable[t.Node], bound: tuple[str, ...] = ()) -> Counter[str]:
    """How often each variable is read where no loop over it has just set it."""
    found: Counter[str] = Counter()
    pending = [(node, bound) for node in block]
    while pending:
        node, bound = pending.pop()
        if isinstance(node, t.Name):
            found[node.name] += node.name not in bound
        elif isinstance(node, t.ForEach):
            names = target_names(node.target)
            found.update(name for name in names if name in bound)  # the outer loop's body may read it next
            pending += [(node.items, bound), *((inner, (*bound, *names)) for inner in node.body)]
        elif isinstance(node, t.Set) and isinstance(node.target, t.Name):
            pending.append((node.value, bound))
        else:
            pending += [(child, bound) for child in children(node)]
    return +found


def offset(bound: t.Expr, by: int) -> t.Expr:
    value = number_of(bound)
    if value is not None:
        return number(value + by)
    if isinstance(bound, t.Binary) and bound.operator in "+-" and (tail := number_of(bound.right)) is not None:
        by += int(tail if bound.operator == "+" else -tail)
        bound = bound.left
    return t.Binary("+" if by > 0 else "-", bound, t.Literal(abs(by))) if by else bound


class CountedLoops:
    def __init__(
        self,
        program: t.Program,
        effects: Effects,
        type_of: Callable[[t.Expr], Type],
        temporary: Callable[[str], t.Name],
    ) -> None:
        self.program = program
        self.effects = effects
        self.type_of = type_of
        self.temporary = temporary
        self.globals_used: set[str] = set()
        globals_assigned: set[str] = set()
        for routine in program.routines:
            self.globals_used |= {n.name for n in walk(*routine.body) if isinstance(n, t.Name)} - own_names(routine)
            globals_assigned |= effects.globals_assigned(routine)
        self.unshared_globals = only_new_collections(program.top) - globals_assigned

    def enter(self, routine: t.Routine | None) -> None:
        """Gets ready for the loops of a routine, or of the top level."""
        body, own = (routine.body, own_names(routine)) if routine else (self.program.top, set())
        given = {parameter.name for parameter in routine.parameters} if routine else set()
        self.loose = loose_reads(body) + Counter(self.globals_used - own)
        self.own_new = only_new_collections(body) & own - given
        self.given = given - set(assigned_names(body))
        self.unshared = self.own_new | self.unshared_globals - own

    def are_apart(self, measured: t.Expr, resized: t.Expr) -> bool:
        if not isinstance(measured, t.Name) or not isinstance(resized, t.Name) or measured == resized:
            return False
        return {measured.name, resized.name} <= self.unshared or (
            measured.name in self.given and resized.name in self.own_new
        )

    def is_steady(self, limit: t.Expr, loop: t.ForEach) -> bool:
        """Whether nothing that the loop does could change the limit."""
        parts = list(walk(limit))
        if not all(isinstance(p, t.Literal | t.Name | t.Field | t.Binary | t.Unary) or _is_length(p) for p in parts):
            return False
        names = {part.name for part in parts if isinstance(part, t.Name)}
        if not names:
            return True
        routines = self.effects.reached(*loop.body)
        if names & set(assigned_names([loop])).union(*map(self.effects.globals_assigned, routines)):
            return False
        fields = {part.name for part in parts if isinstance(part, t.Field)}
        measured = [p.arguments[0] for p in parts if isinstance(p, t.Call) and self.type_of(p.arguments[0]) != STRING]
        if not fields and not measured:
            return True
        stored = [part for node in walk(*loop.body, *routines) if isinstance(node, t.Set) for part in walk(node.target)]
        if any(isinstance(part, t.Field) and part.name in fields for part in stored):
            return False
        if any(self.type_of(whole).name != "List" for whole in measured) and any(type(p) is t.Index for p in stored):
            return False  # storing under a new key makes a dictionary longer
        resized = list(filter(None, map(changed_collection, walk(*loop.body))))
        elsewhere = bool(measured) and any(map(self.effects.resized_by, routines))
        return not elsewhere and all(self.are_apart(whole, other) for whole in measured for other in resized)

    def convert(self, loop: t.ForEach) -> list[t.Statement]:
        match loop:
            case t.ForEach(at, t.Name() as variable, t.Call("numbers", bounds), body):
                pass
            case _:
                return [loop]
        step = number_of(bounds[2]) if len(bounds) == 3 else 1
        if not isinstance(step, int) or not step or any(self.type_of(b) not in (INTEGER, NUMBER, ANY) for b in bounds):
            return [loop]
        first, before = (t.Literal(0), bounds[0]) if len(bounds) == 1 else bounds[:2]
        last = offset(before, -1 if step > 0 else 1)
        steps: list[t.Statement] = []
        if not self.is_steady(last, loop):
            if not isinstance(first, t.Literal) and called_names(first, last):
                steps.append(t.Set(at, first_variable := self.temporary("first"), first))
                first = first_variable
            steps.append(t.Set(at, last_variable := self.temporary("last"), last))
            last = last_variable
        counter = variable
        is_read = variable in walk(*body) or self.loose[variable.name]
        if self.loose[variable.name] or variable.name in assigned_names(body) or not variable.name.strip("_"):
            counter = self.temporary("counter")
            body = (t.Set(at, variable, counter), *body) if is_read else body
        return [*steps, t.For(at, counter, first, last, number(step), body)]


def _is_length(node: t.Node) -> bool:
    return isinstance(node, t.Call) and node.name == "length"

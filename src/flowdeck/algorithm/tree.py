"""An algorithm as immutable nodes. Every statement knows the line that it came from."""

from __future__ import annotations

from dataclasses import dataclass

from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.types import Type


@dataclass(frozen=True)
class Node:
    pass


class Expr(Node):
    pass


@dataclass(frozen=True)
class Literal(Expr):
    value: int | float | str | bool | None


@dataclass(frozen=True)
class Name(Expr):
    name: str


THIS = Name("this")
SUPER = Name("super")


@dataclass(frozen=True)
class Unary(Expr):
    operator: str
    operand: Expr


@dataclass(frozen=True)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Index(Expr):
    base: Expr
    index: Expr


@dataclass(frozen=True)
class Field(Expr):
    base: Expr
    name: str


@dataclass(frozen=True)
class Call(Expr):
    name: str
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class MethodCall(Expr):
    base: Expr
    name: str
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class New(Expr):
    name: str
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Named(Expr):
    """An argument that names its parameter."""

    name: str
    value: Expr


@dataclass(frozen=True)
class Items(Expr):
    """A List or Tuple written out; or a Dictionary, whose keys and values alternate."""

    kind: str
    items: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Foreign(Expr):
    """Python with no pseudocode form. It is shown as written, and a program that has any is not run."""

    text: str


@dataclass(frozen=True)
class Variable(Node):
    """A declared variable, field or parameter."""

    name: str
    type: Type
    value: Expr | None = None
    sizes: tuple[Expr, ...] = ()
    by_reference: bool = False


@dataclass(frozen=True)
class Statement(Node):
    at: Place


Block = tuple[Statement, ...]


@dataclass(frozen=True)
class Comment(Statement):
    text: str


@dataclass(frozen=True)
class Declare(Statement):
    variables: tuple[Variable, ...]
    keyword: str = "Declare"  # or Constant, Public, Protected, Private


@dataclass(frozen=True)
class Set(Statement):
    target: Expr
    value: Expr


@dataclass(frozen=True)
class Input(Statement):
    target: Expr


@dataclass(frozen=True)
class Display(Statement):
    items: tuple[Expr, ...]
    ends_line: bool = True


@dataclass(frozen=True)
class Perform(Statement):
    """A call made for what it does."""

    call: Expr


@dataclass(frozen=True)
class Leave(Statement):
    """Return, Raise or Stop: each ends the routine's flow."""

    keyword: str
    value: Expr | None = None


@dataclass(frozen=True)
class Jump(Statement):
    keyword: str  # Exit or Continue


class Pass(Statement):
    pass


@dataclass(frozen=True)
class Arm(Statement):
    """One way through an If (its condition) or a Select (its Case values, as a Tuple)."""

    test: Expr
    body: Block


@dataclass(frozen=True)
class If(Statement):
    arms: tuple[Arm, ...]
    otherwise: Block = ()


@dataclass(frozen=True)
class Select(Statement):
    subject: Expr
    arms: tuple[Arm, ...]
    otherwise: Block = ()


@dataclass(frozen=True)
class While(Statement):
    test: Expr
    body: Block


@dataclass(frozen=True)
class DoLoop(Statement):
    body: Block
    test: Expr
    until: bool
    end: Place


@dataclass(frozen=True)
class For(Statement):
    counter: Name
    first: Expr
    last: Expr
    step: Expr
    body: Block


@dataclass(frozen=True)
class ForEach(Statement):
    target: Expr
    items: Expr
    body: Block


LOOPS = (While, DoLoop, For, ForEach)


@dataclass(frozen=True)
class Catch(Statement):
    kinds: tuple[Expr, ...]  # none: everything, even Stop
    target: Name | None
    body: Block


@dataclass(frozen=True)
class Try(Statement):
    body: Block
    catches: tuple[Catch, ...]
    success: Block = ()
    cleanup: Block = ()


@dataclass(frozen=True)
class With(Statement):
    resource: Foreign
    body: Block


@dataclass(frozen=True)
class Routine(Statement):
    """A Module, or a Function if it has a result. A constructor is named after its owner."""

    name: str
    parameters: tuple[Variable, ...]
    result: Type | None
    body: Block
    end: Place
    notes: tuple[str, ...] = ()
    owner: str = ""
    access: str = ""  # of a method: Public, Protected, Private or Abstract

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass(frozen=True)
class Class(Statement):
    name: str
    parent: str
    is_record: bool
    fields: tuple[Declare, ...]
    methods: tuple[Routine, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Program(Node):
    """`top` is what stands outside every routine: global declarations, and a script's statements."""

    top: Block
    classes: tuple[Class, ...] = ()
    functions: tuple[Routine, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def routines(self) -> tuple[Routine, ...]:
        return (*self.functions, *(method for owner in self.classes for method in owner.methods))

    @property
    def is_script(self) -> bool:
        return any(not isinstance(statement, Declare | Comment) for statement in self.top)

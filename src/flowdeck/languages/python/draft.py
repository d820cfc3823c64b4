"""What drafting hands on: a tree with a few nodes of its own, and the facts about the Python that the tree lacks."""

import ast
from itertools import count
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.languages.python.source import Source


class Getter(t.MethodCall):
    """Reads an attribute that some class has as a property. In other classes it is a field."""


class Setter(t.MethodCall):
    """Stores its one argument in such an attribute."""

    field: str = ""


class ClosingTry(t.Try):
    """The block of a `with`. Its cleanup closes the file."""

    only_reads: bool = False


class Origin(NamedTuple):
    expression: t.Expr  # kept alive, so that its id stays its own
    node: ast.expr
    source: Source


class Assumption(t.Node):
    """An expression that was drafted on the assumption that it has one of these types."""

    type_names: tuple[str, ...]
    reason: str


class Signature(t.Node):
    by_position_only: set[str]
    by_name_only: set[str]


class Draft:
    def __init__(self) -> None:
        self.functions: list[t.Routine] = []
        self.classes: list[t.Class] = []
        self.warnings: list[FlowdeckError] = []
        self.origins: dict[int, Origin] = {}  # by the expression's id
        self.assumptions: dict[int, Assumption] = {}  # likewise
        self.signatures: dict[str, Signature] = {}  # by the routine's full name
        self.properties: set[str] = set()  # the full names of the methods that are properties
        self.abstract_methods: set[str] = set()
        self.abstract_classes: set[str] = set()  # those that descend from ABC
        self.frozen_records: set[str] = set()
        self.imported_classes: set[str] = set()
        self._numbers = count(1)

    def temporary(self, stem: str, is_authors: bool = False) -> t.Temporary:
        """The only source of temporaries. Each is a new variable, which nothing else can refer to."""
        return t.Temporary(f"{stem}#{next(self._numbers)}#", stem, is_authors)

    def may_be_unset(self, variable: t.Expr) -> bool:
        origin = self.origins.get(id(variable))
        return type(variable) is t.Name and origin is not None and origin.node in origin.source.doubtful

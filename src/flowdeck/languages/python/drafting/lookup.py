"""What a name, or a dotted name that starts with a module, refers to at the point being drafted."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import UNSEEN, Type
from flowdeck.algorithm.values import ERROR_KINDS
from flowdeck.languages.python.library import TYPE_WORDS
from flowdeck.languages.python.names.scopes import (
    Binding,
    ClassName,
    FunctionName,
    LibraryName,
    ModuleName,
    NeverDefined,
    Scope,
    UnclearName,
    VariableName,
)
from flowdeck.languages.python.syntax import mangled

ERROR_SPELLINGS = {name: name for name in ERROR_KINDS if name != "Error"} | {"Exception": "Error", "IOError": "OSError"}
PART_COUNTS = {"List": 1, "Set": 1, "Dictionary": 2}


class StandIn(Binding):
    """A name that is drafted as this expression: `self`, a comprehension's variable, or a class's."""

    expression: t.Expr


class Lookup:
    def __init__(self, scope: Scope, owner: ast.ClassDef | None = None) -> None:
        self.scope = scope
        self.owner = owner  # the class that the code is in
        self.self_name = ""
        self.own_names: dict[str, Binding] = {}  # a method's `self` or `cls`
        self.class_variables: dict[str, Binding] = {}  # while a class's body is being drafted
        self.loop_variables: Mapping[str, Binding] = {}  # of the comprehensions that are open

    @contextmanager
    def with_loop_variables(self, variables: Mapping[str, Binding]) -> Iterator[None]:
        outer, self.loop_variables = self.loop_variables, variables
        try:
            yield
        finally:
            self.loop_variables = outer

    def resolve(self, node: ast.expr) -> Binding | None:
        """Nothing, if it is an ordinary value that has no name of its own."""
        if isinstance(node, ast.Name):
            return self._resolve_name(node)
        if isinstance(node, ast.Attribute):
            match self.resolve(node.value):
                case LibraryName(dotted):
                    return LibraryName(f"{dotted}.{node.attr}")
                case NeverDefined() as root:
                    return root
                case ModuleName(module):
                    return self.scope.visible(module.own(node.attr) or UnclearName())
        return None

    def _resolve_name(self, node: ast.Name) -> Binding:
        name = node.id
        if name in self.loop_variables:
            return self.loop_variables[name]
        if name in self.class_variables and not self.loop_variables:  # a comprehension can't see them
            return self.class_variables[name]
        if name in self.own_names:
            return self.own_names[name]
        binding = self.scope.lookup(name)
        is_local = isinstance(binding, VariableName) and binding.home.parent is not None
        if mangled(name, self.owner) != name and not is_local:
            return UnclearName(f"inside a class, Python looks for `{mangled(name, self.owner)}`")
        if node in self.scope.source.doubtful:
            return self._if_not_yet_bound(name, binding)
        return binding

    def _if_not_yet_bound(self, name: str, binding: Binding) -> Binding:
        if not isinstance(binding, VariableName):
            return UnclearName(f"Python may come here before `{name}`, or something that it needs, is defined")
        if any(isinstance(binder, ast.ExceptHandler) for binder in binding.home.binders.get(name, ())):
            return UnclearName(f"Python forgets `{name}` at the end of its `except`")
        return binding

    def library_name(self, node: ast.expr) -> str:
        binding = self.resolve(node)
        return binding.dotted if isinstance(binding, LibraryName) else ""

    def is_function(self, node: ast.expr) -> bool:
        return isinstance(self.resolve(node), FunctionName)

    def calls(self, node: ast.AST, *names: str) -> bool:
        return isinstance(node, ast.Call) and self.library_name(node.func) in names

    def is_super(self, node: ast.expr) -> bool:
        owner, this = self.owner, self.self_name
        if not owner or not this or not self.calls(node, "super"):
            return False
        return ast.unparse(node) in ("super()", f"super({owner.name}, {this})")

    def class_name(self, node: ast.expr) -> str:
        """Of one of the program's classes, or of a kind of error."""
        binding = self.resolve(node)
        return binding.name if isinstance(binding, ClassName) else ERROR_SPELLINGS.get(self.library_name(node), "")

    def type_name(self, node: ast.expr) -> str:
        return TYPE_WORDS.get(self.library_name(node)) or self.class_name(node)

    def annotated_type(self, node: ast.expr | None) -> Type:
        """An annotation is only a hint: a declaration follows the values that really arrive."""
        match node:
            case ast.Constant(str(name)) | ast.Name(name) if name.isidentifier():
                return self._named_type(ast.Name(name, ast.Load()))  # a new node, which is never "too early"
            case ast.Attribute():
                return self._named_type(node)
            case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
                return self.annotated_type(left)
            case ast.Subscript(base, inner) if self.library_name(base) in ("typing.Optional", "typing.ClassVar"):
                return self.annotated_type(inner)
            case ast.Subscript(base, inner):
                whole = self.annotated_type(base)
                parts = tuple(map(self.annotated_type, inner.elts if isinstance(inner, ast.Tuple) else [inner]))
                return Type(whole.name, parts) if len(parts) == len(whole.parts) else whole
        return UNSEEN

    def _named_type(self, node: ast.expr) -> Type:
        if isinstance(binding := self.resolve(node), ClassName):
            return Type(binding.name)
        word = TYPE_WORDS.get(self.library_name(node).removeprefix("typing.").lower())
        return Type(word, (UNSEEN,) * PART_COUNTS.get(word, 0)) if word else UNSEEN

    def member(self, written: str) -> str:
        """The name that Python keeps an attribute under."""
        return mangled(written, self.owner)

    def member_spelling(self, written: str) -> str:
        return self.scope.project.spelling.of_member(self.member(written))

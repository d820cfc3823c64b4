"""Translates functions, classes and imports, gathering the routines of the whole program."""

import ast
import sys

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.types import UNSEEN, Type
from flowdeck.algorithm.walk import number_of
from flowdeck.python.calls import EMPTY_VALUES, TYPE_WORDS
from flowdeck.python.members import Members, class_variable, own_attributes
from flowdeck.python.names import FUNCTIONS, SPECIAL_METHODS, Scope, all_parameters
from flowdeck.python.statements import Statements

Function = ast.FunctionDef | ast.AsyncFunctionDef
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


class Gathered:
    def __init__(self, members: Members) -> None:
        self.members = members
        self.functions: list[t.Routine] = []
        self.classes: list[t.Class] = []
        self.warnings: list[FlowdeckError] = []
        self.started: set[Scope] = set()


def split_docstring(node: ast.Module | ast.ClassDef | Function) -> tuple[tuple[str, ...], list[ast.stmt]]:
    docstring = ast.get_docstring(node)
    return ((), node.body) if docstring is None else (tuple(docstring.splitlines()), node.body[1:])


def declarations(at: Place, declared: dict[str, Type]) -> t.Declare:
    return t.Declare(at, tuple(t.Variable(name, kind) for name, kind in declared.items()))


class Definitions(Statements):
    def __init__(self, scope: Scope, gathered: Gathered, is_entry: bool = False) -> None:
        super().__init__(scope, gathered.members)
        self.gathered = gathered
        self.is_entry = is_entry

    def module(self) -> list[t.Statement]:
        """The statements that importing or running the file carries out."""
        self.gathered.started.add(self.scope)
        self.statements(split_docstring(self.scope.source.tree)[1])
        self.comments(sys.maxsize)
        return self.out

    def conditional(self, node: ast.If) -> None:
        mentions_main = "__main__" in self.scope.source.lines[node.lineno - 1]
        if self.scope.parent or not mentions_main or ast.unparse(node.test) not in MAIN_GUARDS:
            super().conditional(node)
            return
        taken, skipped = (node.body, node.orelse) if self.is_entry else (node.orelse, node.body)
        self.statements(taken)
        if skipped:
            self.scope.source.take_comments(skipped[-1].end_lineno or 0)
            message = "this side of the main guard is left out, since this program never runs it"
            self.gathered.warnings.append(FlowdeckError(message, self.place(skipped[0])))

    def definition(self, node: ast.stmt) -> None:
        if isinstance(node, FUNCTIONS):
            self.gathered.functions.append(self.routine(node, self.project.definition_name(node)))
        elif isinstance(node, ast.ClassDef):
            self.class_definition(node)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            self.importing(node)
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)) and self.scope.lookup(node.name).detail is not node:
            # The name has other meanings too, so which one a call gets depends on the flow.
            self.as_written(f"{'class' if isinstance(node, ast.ClassDef) else 'def'} {node.name}")

    def importing(self, node: ast.Import | ast.ImportFrom) -> None:
        paths = self.project.files_of(self.scope.source, node)
        for module in map(self.project.load, paths):
            if module not in self.gathered.started:
                steps = Definitions(module, self.gathered).module()
                if self.scope.parent and steps:
                    self.as_written(self.scope.source.as_written(node))
                else:
                    self.out += steps
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
        harmless = sys.stdlib_module_names - {"this", "antigravity"}
        if len(paths) < sum(name.split(".")[0] not in harmless for name in names):
            self.as_written(self.scope.source.as_written(node))

    def annotation(self, node: ast.expr | None) -> Type:
        match node:
            case ast.Constant(str(name)) if name.isidentifier():
                return self.annotation(ast.Name(name, ast.Load()))
            case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
                return ty.join(self.annotation(left), ty.NOTHING)
            case ast.Subscript(base, inner):
                name = self.annotation(base).name
                parts = tuple(map(self.annotation, inner.elts if isinstance(inner, ast.Tuple) else [inner]))
                if name == "Tuple":
                    return Type(name, () if "..." in ast.unparse(inner) else parts)
                if name in ty.COLLECTIONS and len(parts) == (2 if name == "Dictionary" else 1):
                    return Type(name, parts)
            case ast.Name() | ast.Attribute():
                binding = self.resolve(node)
                if binding.kind == "class":
                    return Type(binding.name)
                word = TYPE_WORDS.get(self.library_name(node).removeprefix("typing.").lower())
                if word and word != "Tuple":
                    return Type(word, (UNSEEN,) * {"List": 1, "Set": 1, "Dictionary": 2}.get(word, 0))
                return Type(word) if word else UNSEEN
        return UNSEEN

    def notes(self, node: ast.ClassDef | Function) -> tuple[str, ...]:
        comments = [text for _, text in self.scope.source.take_comments(node.lineno)]
        return (*comments, *split_docstring(node)[0])

    def routine(self, node: Function, name: str, owner: ast.ClassDef | None = None) -> t.Routine:
        at = self.at = self.place(node)
        notes, body = self.notes(node), split_docstring(node)[1]
        decorators = [self.library_name(decorator) for decorator in node.decorator_list]
        for decorator in node.decorator_list:
            is_property = owner and node.name in self.members.properties
            if self.library_name(decorator) != "abc.abstractmethod" and not is_property:
                self.as_written(f"@{self.scope.source.as_written(decorator)}")
        listed = all_parameters(node.args)
        is_special = owner and name.startswith("__") and name.endswith("__")
        if (
            node.args.vararg
            or node.args.kwarg
            or type(node) is not ast.FunctionDef
            or is_special
            or (owner and not listed)
        ):
            keyword = "def" if isinstance(node, ast.FunctionDef) else "async def"
            self.as_written(f"{keyword} {node.name}({ast.unparse(node.args)})")
        scope = Scope(self.project, self.scope.source, self.scope)
        scope.collect(body, listed)
        if owner and listed and "staticmethod" not in decorators:
            scope.owner, scope.self_name = owner, listed.pop(0).arg
        positional = [*node.args.posonlyargs, *node.args.args]
        defaults: dict[ast.arg, ast.expr | None] = dict(zip(positional[::-1], node.args.defaults[::-1], strict=False))
        defaults.update(zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True))
        parameters = tuple(
            t.Variable(
                scope.lookup(parameter.arg).name or parameter.arg,
                self.annotation(parameter.annotation),
                self.default(parameter.arg, defaults.get(parameter)),
            )
            for parameter in listed
        )
        is_abstract = "abc.abstractmethod" in decorators and all(isinstance(s, ast.Pass) for s in body)
        inside = Definitions(scope, self.gathered)
        inside.statements(body)
        inside.comments(node.end_lineno or 0)
        own = {parameter.name for parameter in parameters}
        local = declarations(at, {name: kind for name, kind in scope.declared.items() if name not in own})
        is_private = node.name.startswith("_") and not node.name.endswith("__")
        access = "" if not owner else "Abstract" if is_abstract else "Private" if is_private else "Public"
        gives_nothing = node.returns is not None and ast.unparse(node.returns) == "None"
        result = None if gives_nothing else self.annotation(node.returns)
        statements = (local, *inside.out) if not is_abstract else (local,)
        end = Place(at.file, node.end_lineno or at.line)
        owner_name = self.project.definition_name(owner) if owner else ""
        return t.Routine(at, name, parameters, result, statements, end, notes, owner_name, access)

    def default(self, parameter: str, node: ast.expr | None) -> t.Expr | None:
        """Python works a default out once, so one that could differ later is kept in a global."""
        if node is None:
            return None
        value = self.expression(node)
        if isinstance(value, t.Literal | t.Foreign) or number_of(value) is not None:
            return value
        if isinstance(node, ast.Name) and self.is_constant(node):
            return value
        return self.foreign(node) if self.scope.parent else self.temporary(f"default_{parameter}", value)

    def is_constant(self, node: ast.Name) -> bool:
        home = self.resolve(node).detail
        once = isinstance(home, Scope) and not home.parent and len(home.binders.get(node.id, ())) == 1
        return once and node.id.isupper()

    def class_definition(self, node: ast.ClassDef) -> None:
        at, name = self.at, self.project.definition_name(node)
        notes, body = self.notes(node), split_docstring(node)[1]
        is_record = any(map(self.is_plain_dataclass, node.decorator_list))
        for decorator in node.decorator_list:
            if not self.is_plain_dataclass(decorator):
                self.as_written(f"@{self.scope.source.as_written(decorator)}")
        bases = [base for base in node.bases if self.library_name(base) not in ("object", "abc.ABC")]
        parent_name = self.error_name(bases[0]) if bases else ""
        ancestors = self.ancestors(parent_name)
        fields = {} if is_record else {n: t.Variable(n, self.annotation(a)) for n, a in own_attributes(node).items()}
        methods: dict[str, t.Routine] = {}
        for member in body:
            self.at = self.place(member)
            if isinstance(member, FUNCTIONS):
                method_name = name if member.name == "__init__" else self.project.member_name(member.name)
                if method_name in methods:
                    self.as_written(f"def {member.name}")
                    method_name = self.project.fresh(member.name)
                methods[method_name] = self.routine(member, method_name, node)
            elif variable := class_variable(member):
                self.class_variable(*variable, is_record, fields)
            elif isinstance(member, ast.ClassDef):
                self.class_definition(member)
            elif not isinstance(member, ast.Pass) and ast.unparse(member) != "...":
                self.statements([member])
                self.as_written(f"(the statement above is in class {node.name})")
        self.at = at
        is_error = bool(parent_name) and not any(not a.parent for a in ancestors)
        if (
            (bases and not parent_name)
            or len(bases) > 1
            or node.keywords
            or (is_error and (methods or fields))
            or (is_record and (name in methods or set(own_attributes(node)) - set(fields)))
            or any(ancestor.is_record != is_record for ancestor in ancestors)
            or any(n.startswith("__") and n not in SPECIAL_METHODS and bases for n in fields)
        ):
            self.as_written(f"class {node.name}({', '.join(map(ast.unparse, [*node.bases, *node.keywords]))})")
        inherited = {v.name for a in ancestors for declared in a.fields for v in declared.variables}
        declared = []
        for python_name, variable_node in fields.items():
            own = t.Variable(self.project.member_name(python_name), variable_node.type, variable_node.value)
            if own.name not in inherited or own.value is not None or is_record:
                keyword = "Declare" if is_record else "Private" if python_name[0] == "_" else "Public"
                declared.append(t.Declare(at, (own,), keyword))
        made = t.Class(at, name, parent_name, is_record, tuple(declared), tuple(methods.values()), notes)
        self.gathered.classes.append(made)

    def ancestors(self, name: str) -> list[t.Class]:
        found = next((owner for owner in self.gathered.classes if owner.name == name), None)
        return [found, *self.ancestors(found.parent)] if found else []

    def is_plain_dataclass(self, decorator: ast.expr) -> bool:
        options = {keyword.arg for keyword in getattr(decorator, "keywords", ())}
        named = self.library_name(getattr(decorator, "func", decorator))
        return named == "dataclasses.dataclass" and options <= {"frozen", "slots"}

    def class_variable(
        self,
        name: str,
        annotation: ast.expr | None,
        node: ast.expr | None,
        is_record: bool,
        fields: dict[str, t.Variable],
    ) -> None:
        kind = self.annotation(annotation)
        if name in self.members.shared and node and not self.scope.parent:
            shared = t.Name(self.members.shared[name])
            self.project.declared[shared.name] = kind
            self.deliver(node, lambda value: self.assign(shared, value))
        elif name not in self.members.fields or (is_record and (not annotation or name[0] == "_")):
            self.as_written(f"{name} = {self.scope.source.as_written(node)}" if node else name)
        elif isinstance(node, ast.Call) and self.calls(node, "dataclasses.field"):
            factory = [self.library_name(k.value) if k.arg == "default_factory" else "" for k in node.keywords]
            empty = EMPTY_VALUES.get(factory[0]) if len(factory) == 1 else None
            fields[name] = t.Variable(name, kind, empty or self.foreign(node))
        else:
            fields[name] = t.Variable(name, kind, self.default(name, node))

"""Small questions about Python's syntax tree."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom
CLOSED = (ast.Name, ast.Constant, ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
COMMONEST_STATEMENTS = {ast.Assign, ast.AugAssign, ast.Expr, ast.If, ast.For, ast.While, ast.Return}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@cache
def _useful(fields: tuple[str, ...]) -> list[str]:
    """Contexts and operators are half of all nodes, and of no use alone."""
    return [field for field in fields if field not in ("ctx", "op", "ops", "type_comment")]


def _inside(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for field in _useful(node._fields):
        value = getattr(node, field, None)
        if type(value) is list:
            found += [item for item in value if isinstance(item, ast.AST)] if value else ()
        elif isinstance(value, ast.AST):
            found.append(value)
    return found


def all_nodes(root: ast.AST) -> list[ast.AST]:
    """What `ast.walk` gives, and faster."""
    nodes = [root]
    for node in nodes:
        if type(node) is not ast.Name and type(node) is not ast.Constant:
            nodes += _inside(node)
    return nodes


def own_nodes(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes of one scope in source order, without the insides of the scopes within it."""
    pending = list(body)[::-1]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, ast.comprehension):
            pending += [*node.ifs, node.iter]
        elif not isinstance(node, CLOSED):
            pending += _inside(node)[::-1]


def all_parameters(arguments: ast.arguments) -> list[ast.arg]:
    listed = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg]
    return [parameter for parameter in listed if parameter]


def imported_as(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]


def names_bound_by(node: ast.AST) -> list[str]:
    """By this one node, not by those under it."""
    if isinstance(node, ast.expr):
        return [node.id] if type(node) is ast.Name and type(node.ctx) is not ast.Load else []
    if type(node) in COMMONEST_STATEMENTS:
        return []
    match node:
        case ast.arg(name):
            return [name]
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return [imported_as(alias) for alias in aliases]
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            return [name]
    return []


def binds(body: Iterable[ast.AST], name: str) -> bool:
    return any(name in names_bound_by(node) for node in own_nodes(body))


def mentions(root: ast.AST, name: str) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(root))


def split_docstring(node: ast.Module | Definition) -> tuple[tuple[str, ...], list[ast.stmt]]:
    docstring = ast.get_docstring(node)
    return ((), node.body) if docstring is None else (tuple(docstring.splitlines()), node.body[1:])


def decorators(node: Definition) -> list[str]:
    return [ast.unparse(decorator) for decorator in node.decorator_list]


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def mangled(name: str, owner: ast.ClassDef | None) -> str:
    """Inside a class, Python keeps `__size` under the name `_Board__size`."""
    stem = owner.name.lstrip("_") if owner else ""
    return f"_{stem}{name}" if stem and name.startswith("__") and not name.endswith("__") else name


def class_variable(node: ast.stmt) -> tuple[str, ast.expr | None, ast.expr | None] | None:
    """The name, annotation and value, if this statement of a class body gives a variable."""
    match node:
        case ast.AnnAssign(ast.Name(name), annotation, value):
            return name, annotation, value
        case ast.Assign([ast.Name(name)], value):
            return name, None, value
    return None


def is_written_out(node: ast.expr | None) -> bool:
    """Whether it is a plain number, text, truth value or None."""
    match node:
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return True
    return False

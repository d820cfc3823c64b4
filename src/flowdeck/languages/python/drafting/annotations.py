"""Reads annotations. They are only hints: a declaration follows the values that really arrive."""

import ast
import sys

from flowdeck.algorithm.types import UNSEEN, Type
from flowdeck.languages.python.drafting.expressions import ExpressionDrafter
from flowdeck.languages.python.drafting.lookup import Lookup
from flowdeck.languages.python.library import TYPE_WORDS
from flowdeck.languages.python.names.scopes import ClassName, UnclearName, VariableName

PART_COUNTS = {"List": 1, "Set": 1, "Dictionary": 2}


def annotated_type(node: ast.expr | None, lookup: Lookup) -> Type:
    match node:
        case ast.Constant(str(name)) | ast.Name(name) if name.isidentifier():
            return _named_type(ast.Name(name, ast.Load()), lookup)  # a new node, which is never "too early"
        case ast.Attribute():
            return _named_type(node, lookup)
        case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
            return annotated_type(left, lookup)
        case ast.Subscript(base, inner):
            if lookup.library_name(base) in ("typing.Optional", "typing.ClassVar"):
                return annotated_type(inner, lookup)
            whole = annotated_type(base, lookup)
            listed = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            parts = tuple(annotated_type(part, lookup) for part in listed)
            return Type(whole.name, parts) if len(parts) == len(whole.parts) else whole
    return UNSEEN


def _named_type(node: ast.expr, lookup: Lookup) -> Type:
    binding = lookup.resolve(node)
    if isinstance(binding, ClassName):
        return Type(binding.name)
    word = TYPE_WORDS.get(lookup.library_name(node).removeprefix("typing.").lower())
    return Type(word, (UNSEEN,) * PART_COUNTS.get(word, 0)) if word else UNSEEN


def require_defined(node: ast.expr | None, expressions: ExpressionDrafter) -> None:
    """Before 3.14, Python works an annotation out where it stands, and stops at a name that it lacks."""
    if node is None or sys.version_info >= (3, 14) or expressions.source.postpones_annotations:
        return
    for name in ast.walk(node):
        if isinstance(name, ast.Subscript) and isinstance(expressions.lookup.resolve(name.value), VariableName):
            expressions.steps.as_written(expressions.source.as_written(node), "a variable has taken the type's name")
            return
        if isinstance(name, ast.Name) and isinstance(binding := expressions.lookup.resolve(name), UnclearName):
            expressions.steps.as_written(expressions.source.as_written(node), binding.reason)
            return

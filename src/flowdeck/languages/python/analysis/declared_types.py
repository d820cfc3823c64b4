"""The type to declare for a set of possible values: the narrowest that holds them all."""

from flowdeck.algorithm.results import SEQUENCE
from flowdeck.algorithm.types import ANY, FILE, FILE_TYPES, INTEGER, NOTHING, REAL, UNSEEN, Type
from flowdeck.languages.python.analysis.slots import ERROR, KEY, NONE, Collection, Values, collections_in, kind_of
from flowdeck.languages.python.analysis.value_flow import ValueFlow

DEEPEST = 4  # or a list that holds itself would go on for ever


def declared_type(flow: ValueFlow, values: Values, annotation: Type = UNSEEN, depth: int = DEEPEST) -> Type:
    """The annotation speaks only where the values don't, or to name a wider class."""
    if not values - {ANY}:
        return _declarable(annotation)
    found = _narrowest(flow, values - {ANY}, annotation, depth)
    return ANY if ANY in values and found != annotation else found


def _declarable(kind: Type) -> Type:
    return ANY if kind == UNSEEN else Type(kind.name, tuple(map(_declarable, kind.parts)))


def _narrowest(flow: ValueFlow, values: Values, annotation: Type, depth: int) -> Type:
    kinds = {kind_of(value) for value in values}
    something = values - {NOTHING}  # an object or a file may be missing, and keep its type
    objects = flow.objects_in(values)
    if objects and len(objects) == len(something):
        return _common_class(flow, objects, annotation)
    if something and kinds - {NOTHING.name} <= set(FILE_TYPES):
        return FILE if len(something) > 1 else Type(kind_of(min(something)))
    if ERROR in values and all(map(flow.error_root, kinds - {NOTHING.name})):
        return ERROR
    if kinds <= {INTEGER.name, REAL.name}:
        return REAL if REAL in values else INTEGER
    if len(collections_in(values)) == len(values):
        return _collection_type(flow, collections_in(values), annotation, depth)
    return Type(min(kinds)) if kinds in ({"String"}, {"Boolean"}) else ANY


def _common_class(flow: ValueFlow, names: list[str], annotation: Type) -> Type:
    for candidate in (annotation.name, *(owner.name for owner in flow.classes.lineage(names[0]))):
        if all(flow.classes.extends(name, candidate) for name in names):
            return Type(candidate)
    return ANY


def _collection_type(flow: ValueFlow, wholes: list[Collection], annotation: Type, depth: int) -> Type:
    kinds = {"List" if whole.kind == SEQUENCE else whole.kind for whole in wholes}
    kind = min(kinds)
    if len(kinds) > 1 or depth == 0:
        return ANY
    if kind == "Tuple":
        return Type(kind)
    parts = [NONE.union(*map(flow.slots.parts, wholes))]
    if kind == "Dictionary":
        parts.insert(0, flow.slots.read_all((whole, KEY) for whole in wholes))
    hints = annotation.parts if annotation.name == kind else (UNSEEN,) * len(parts)
    return Type(kind, tuple(declared_type(flow, *pair, depth - 1) for pair in zip(parts, hints, strict=True)))

"""The base of the tree's nodes, and of other records: a frozen dataclass in all but name.

Real dataclasses compile their methods on import, which for the tree took longer than drawing a chart. A NamedTuple
compiles one, so on the way to a chart it is kept for records that are unpacked, or made in great numbers.
It is mypy that holds a node unchanged, since a guard on its attributes would make each one slow to make.
"""

from typing import Any, ClassVar, TypeVar, dataclass_transform

CONSTRUCTOR = """def __init__(_self, {parameters}):
    _self.__dict__ = {{{fields}}}
    _self._children = _self._descendants = None"""


class _Memory:
    """What a node keeps once it is worked out, since most nodes are visited many times."""

    __slots__ = ("__dict__", "_children", "_descendants")
    _children: "list[Node] | None"
    _descendants: "list[Node] | None"


@dataclass_transform(frozen_default=True)
class Node(_Memory):
    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls.__match_args__ = tuple(dict.fromkeys([*cls.__match_args__, *cls.__annotations__]))  # type: ignore[misc]
        cls.__init__ = Node.__init__  # type: ignore[method-assign]

    def __init__(self, /, *values: Any, **named: Any) -> None:
        """Runs once for each class that is used, and gives it a constructor of its own."""
        kind, made = type(self), dict[str, Any]()
        names = kind.__match_args__
        parameters = ", ".join(f"{name}=kind.{name}" if hasattr(kind, name) else name for name in names)
        fields = ", ".join(f"{name!r}: {name}" for name in names)
        exec(CONSTRUCTOR.format(parameters=parameters, fields=fields), {"kind": kind}, made)
        kind.__init__ = made["__init__"]  # type: ignore[method-assign]
        kind.__init__(self, *values, **named)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


N = TypeVar("N", bound=Node)


def children(node: Node) -> list[Node]:
    found = node._children
    if found is None:
        found = node._children = []
        for value in node.__dict__.values():
            if isinstance(value, Node):
                found.append(value)
            elif type(value) is tuple and value and isinstance(value[0], Node):
                found += value
    return found


def replace(node: N, /, **changes: Any) -> N:
    changed = object.__new__(type(node))
    changed.__dict__ = node.__dict__ | changes
    changed._children = changed._descendants = None
    if len(changed.__dict__) > len(node.__dict__):
        raise TypeError(f"{type(node).__name__} takes {', '.join(node.__match_args__)}")
    return changed

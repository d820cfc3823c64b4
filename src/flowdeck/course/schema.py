"""Reads TOML tables into dataclasses, so that every mistake is reported with its key."""

import dataclasses
import typing
from typing import Any

from flowdeck.algorithm.errors import did_you_mean

WORDS = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


class Mistake(Exception):
    def __init__(self, key: str, problem: str, look_at: str | None = None) -> None:
        super().__init__(f"`{key}` {problem}")
        self.key = key if look_at is None else look_at


def build(kind: Any, value: Any, key: str = "") -> Any:
    expected = dict if dataclasses.is_dataclass(kind) else typing.get_origin(kind) or kind
    if type(value) is not expected:
        raise Mistake(key, f"should be {WORDS[expected]}")
    if expected is list:
        return [build(typing.get_args(kind)[0], item, f"{key}[{count}]") for count, item in enumerate(value, 1)]
    if expected is not dict:
        return value
    prefix = f"{key}." if key else ""
    if not dataclasses.is_dataclass(kind):
        return {name: build(typing.get_args(kind)[1], item, prefix + name) for name, item in value.items()}
    fields = {field.name: field for field in dataclasses.fields(kind) if field.init}
    for name in value:
        if name not in fields:
            raise Mistake(prefix + name, f"is not a known key{did_you_mean(name, fields)}")
    for name, field in fields.items():
        if name not in value and field.default is field.default_factory is dataclasses.MISSING:
            raise Mistake(prefix + name, "is missing", look_at=key)
    make: Any = kind
    return make(**{name: build(fields[name].type, item, prefix + name) for name, item in value.items()})

"""Reads TOML tables into dataclasses, so that every mistake is reported with its key, and writes them back."""

import dataclasses
import re
import tomllib
import typing
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, TypeVar

from flowdeck.algorithm.errors import FlowdeckError, Place, did_you_mean
from flowdeck.intake.texts import read_text

WORDS = {
    str: "text in quotes",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
Table = TypeVar("Table")
Builder = Callable[[Any, str], Any]  # given a value and its key


class Mistake(Exception):
    """`key` is a path such as `programs[2].name`. A missing key has no line, so it names another to look at."""

    def __init__(self, key: str, problem: str, look_at: str | None = None) -> None:
        super().__init__(f"`{key}` {problem}")
        self.key = key if look_at is None else look_at


def require_among(names: Iterable[str], known: Sequence[str], key: str, what: str) -> None:
    for name in names:
        if name not in known:
            raise Mistake(key, f"names `{name}`, which is not {what}{did_you_mean(name, known)}")


def read_toml(file: Path, dataclass: type[Table], validate: Callable[[Table], None], newest_format: int = 0) -> Table:
    """`validate` raises a Mistake for whatever the types alone don't show."""
    text = read_text(file)
    try:
        written = tomllib.loads(text)
        if newest_format and _checked(int, written.get("format", 1), "format") > newest_format:
            raise Mistake("format", f"is {written['format']}, which needs a newer flowdeck")
        table: Table = build(dataclass, written)
        validate(table)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise FlowdeckError(f"this is not valid TOML: {error}", Place(str(file), int(line[1]) if line else 1)) from None
    except Mistake as mistake:
        raise located(mistake, file) from None
    return table


def located(mistake: Mistake, file: Path) -> FlowdeckError:
    return FlowdeckError(str(mistake), Place(str(file), _line_of(mistake.key, read_text(file))))


def as_toml(table: object) -> bytes:
    """A dataclass as `read_toml` would find it, without the keys that have their defaults."""
    import tomlkit

    document = as_plain(table)
    for check in document.get("checks", ()):  # a line to a run, as a person would write them
        for name in check.keys() & {"runs", "reserve"}:
            runs, check[name] = check[name], tomlkit.array().multiline(True)
            for run in runs:
                check[name].append(table := tomlkit.inline_table())
                table.update(run)
    return tomlkit.dumps(document).encode()


def as_plain(value: Any) -> Any:
    if isinstance(value, (str, int, float)):
        return value.value if isinstance(value, StrEnum) else value
    if isinstance(value, list):
        return [as_plain(item) for item in value]
    if isinstance(value, dict):
        return {name: as_plain(item) for name, item in value.items()}
    if not dataclasses.is_dataclass(value):
        return value
    return {
        name: as_plain(item)
        for name, default in _defaults(type(value)).items()  # type: ignore[arg-type]
        if type(item := getattr(value, name)) is not type(default) or item != default or name == "format"
    }


@cache
def _defaults(dataclass: Any) -> dict[str, Any]:
    """Of each field, or MISSING."""
    return {
        field.name: field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        for field in dataclasses.fields(dataclass)
        if field.init
    }


def _line_of(key: str, text: str) -> int:
    """Finds a key such as `programs[2].name`, by looking for each of its parts after the one before."""
    position, path = 0, ""
    for name, count in re.findall(r"([^.\[\]]+)(?:\[(\d+)\])?", key):
        path = f"{path}.{name}" if path else name
        as_table, as_key = rf"\[\[?{re.escape(path)}\]", rf"{re.escape(name)}[ \t]*="
        has_tables = count and re.search(as_table, text)  # whose own keys may have its name
        pattern = re.compile(rf"^[ \t]*({as_table if has_tables else f'{as_table}|{as_key}'})", re.MULTILINE)
        first_few = list(pattern.finditer(text, position))[: int(count or 1)]
        if first_few:
            position = first_few[-1].start()
    return text.count("\n", 0, position) + 1


def build(annotation: Any, value: Any, key: str = "") -> Any:
    """The value as the annotation describes it: a dataclass, a list, a dict, a union, a StrEnum or a plain value."""
    return _builder(annotation)(value, key)


@cache
def _builder(annotation: Any) -> Builder:
    """Kept, since a class's results come to a hundred thousand values."""
    inner = [kind for kind in typing.get_args(annotation) if kind is not NoneType]
    if isinstance(annotation, UnionType):
        return partial(_build_one_of, inner) if inner[1:] else _builder(inner[0])
    if dataclasses.is_dataclass(annotation):
        return partial(_build_dataclass, annotation, {own.name: own.type for own in dataclasses.fields(annotation)})
    if typing.get_origin(annotation) in (list, dict):
        return partial(_build_list if typing.get_origin(annotation) is list else _build_dict, _builder(inner[-1]))
    return partial(_build_choice if issubclass(annotation, StrEnum) else _checked, annotation)


def _build_list(build_item: Builder, items: Any, key: str) -> list[Any]:
    return [build_item(item, f"{key}[{count}]") for count, item in enumerate(_checked(list, items, key), 1)]


def _build_dict(build_item: Builder, table: Any, key: str) -> dict[str, Any]:
    return {name: build_item(item, _inside(key, name)) for name, item in _checked(dict, table, key).items()}


def _build_choice(choices: type[StrEnum], value: Any, key: str) -> StrEnum:
    try:
        return choices(_checked(str, value, key))
    except ValueError:
        raise Mistake(key, f"should be one of {', '.join(choices)}") from None


def _build_one_of(kinds: list[type], value: Any, key: str) -> Any:
    by_type = {typing.get_origin(kind) or kind: kind for kind in kinds}
    if type(value) not in by_type:
        raise Mistake(key, f"should be {' or '.join(WORDS[kind] for kind in by_type)}")
    return build(by_type[type(value)], value, key)


def _build_dataclass(dataclass: Any, kinds: dict[str, Any], table: Any, key: str) -> Any:
    defaults = _defaults(dataclass)
    for name in _checked(dict, table, key):
        if name not in defaults:
            raise Mistake(_inside(key, name), f"is not a known key{did_you_mean(name, defaults)}")
    for name, default in defaults.items():
        if default is dataclasses.MISSING and name not in table:
            raise Mistake(_inside(key, name), "is missing", look_at=key)
    return dataclass(**{name: _builder(kinds[name])(value, _inside(key, name)) for name, value in table.items()})


def _checked(expected: type, value: Any, key: str) -> Any:
    if type(value) is not expected:
        raise Mistake(key, f"should be {WORDS[expected]}")
    return value


def _inside(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name

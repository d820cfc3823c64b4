"""Drafts what makes or shows text: f-strings, `.format`, `print` and `input`."""

import ast
import itertools
from functools import partial

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import FILE_TYPES
from flowdeck.algorithm.walk import chain
from flowdeck.languages.python.draft import Assumption
from flowdeck.languages.python.drafting.expressions import ExpressionDrafter, PartDrafter
from flowdeck.languages.python.drafting.steps import NOTHING, NoForm, Part
from flowdeck.languages.python.drafting.streams import StreamDrafter

CONVERSIONS = {"r": "quoted", "s": "toString"}
A_TEXT = Assumption(("String",), "it might not be a text")
A_FILE = Assumption(FILE_TYPES, "it might not be a file")
# The text before a blank, then its name, pattern and conversion. After the last text there is no name.
Blank = tuple[str, str | None, str | None, str | None]


def as_text(value: t.Expr) -> t.Expr:
    match value:
        case t.Literal(str()) | t.Binary("&") | t.Call("format" | "quoted" | "toString" | "padLeft" | "padRight"):
            return value
    return t.Call("toString", (value,))


def without_conversion(value: t.Expr) -> t.Expr:
    return value.arguments[0] if isinstance(value, t.Call) and value.name == "toString" else value


def joined(pieces: list[t.Expr]) -> t.Expr:
    """`&` makes each piece a text as it comes to it, so toString can go."""
    pieces = list(merged_texts(pieces))
    if len(pieces) < 2:
        return as_text(pieces[0]) if pieces else t.Literal("")
    return chain("&", map(without_conversion, pieces))


def merged_texts(values: list[t.Expr]) -> tuple[t.Expr, ...]:
    """The values, with neighbouring texts put together and empty ones left out."""
    items: list[t.Expr] = []
    for value in values:
        match items[-1:], value:
            case [t.Literal(str(before))], t.Literal(str(text)):
                items[-1] = t.Literal(before + text)
            case _, t.Literal(""):
                pass
            case _:
                items.append(value)
    return tuple(items)


def _plain_blanks(template: str) -> list[Blank] | None:
    """The template's blanks, with `{}` numbered, unless it has any that an f-string would word differently."""
    from string import Formatter  # slow to load

    try:
        blanks = list(Formatter().parse(template))
    except ValueError:
        return None
    names = [name for _, name, _, _ in blanks if name is not None]
    is_mixed = "" in names and any(map(str.isdigit, names))
    if is_mixed or any("{" in (pattern or "") or how not in (None, *CONVERSIONS) for _, _, pattern, how in blanks):
        return None
    numbers = map(str, itertools.count())
    return [(text, next(numbers) if name == "" else name, pattern, how) for text, name, pattern, how in blanks]


class TextDrafter(PartDrafter):
    def __init__(self, expressions: ExpressionDrafter, streams: StreamDrafter) -> None:
        super().__init__(expressions)
        self.streams = streams
        expressions.forms[ast.JoinedStr] = self.f_string

    def f_string(self, node: ast.JoinedStr) -> t.Expr:
        return joined(self.steps.in_order(partial(self._piece, part) for part in node.values))

    def _piece(self, node: ast.expr) -> t.Expr:
        if not isinstance(node, ast.FormattedValue):
            return self.expressions.expression(node)
        if node.conversion == ord("a"):
            raise NoForm

        def converted() -> t.Expr:
            value = self.expressions.expression(node.value)
            return t.Call(CONVERSIONS[chr(node.conversion)], (value,)) if node.conversion > 0 else value

        if node.format_spec is None:
            return as_text(converted())
        pattern = partial(self.expressions.expression, node.format_spec)
        return t.Call("format", tuple(self.steps.in_order([converted, pattern])))

    def format_call(self, template: ast.expr, node: ast.Call) -> t.Expr:
        """`"…".format(…)` is the f-string that says the same, if each value has a blank and each blank a value."""
        names = [*map(str, range(len(node.args))), *(keyword.arg for keyword in node.keywords)]
        is_starred = None in names or any(isinstance(argument, ast.Starred) for argument in node.args)
        is_written = isinstance(template, ast.Constant) and isinstance(template.value, str)
        blanks = _plain_blanks(getattr(template, "value", "")) if is_written and not is_starred else None
        asked_for = [name for _, name, _, _ in blanks or () if name is not None]
        if blanks is None or set(asked_for) != set(names):
            return self._fill_in(template, node)
        values = self.steps.settled(self.expressions.operands([*node.args, *(k.value for k in node.keywords)]))
        pairs = zip(names, values, strict=True)
        given = {name: self.steps.once(value) if asked_for.count(name or "") > 1 else value for name, value in pairs}
        pieces: list[t.Expr] = []
        for text, name, pattern, conversion in blanks:
            pieces.append(t.Literal(text))
            if name is not None:
                value = t.Call(CONVERSIONS[conversion], (given[name],)) if conversion else given[name]
                pieces.append(t.Call("format", (value, t.Literal(pattern))) if pattern else as_text(value))
        return joined(pieces)

    def _fill_in(self, template: ast.expr, node: ast.Call) -> t.Expr:
        parts: list[Part] = [partial(self.expressions.required, template), partial(self.streams.spread, node.args)]
        match node.keywords:
            case [ast.keyword(None, mapping)]:
                parts.append(partial(self.expressions.assuming, mapping, Assumption(("Dictionary",), "")))
            case [_, *_]:
                keys = [ast.Constant(keyword.arg) if keyword.arg else None for keyword in node.keywords]
                named = ast.Dict(list(keys), [keyword.value for keyword in node.keywords])
                parts.append(partial(self.expressions.required, named))
        return t.Call("fillIn", tuple(self.steps.in_order(parts)))

    def entry(self, prompts: list[ast.expr], stem: str = "entry") -> t.Expr:
        for prompt in prompts:
            self.steps.emit(t.Display(self.steps.at, merged_texts([self.expressions.expression(prompt)])))
        entry = self.steps.temporary(stem)
        self.steps.emit(t.Input(self.steps.at, entry))
        return entry

    def show(self, items: list[t.Expr]) -> None:
        """Displays the items, the last of which is the line's ending."""
        match items[-1]:
            case t.Literal(str(text)) if text.endswith("\n"):
                self.steps.emit(t.Display(self.steps.at, merged_texts([*items[:-1], t.Literal(text[:-1])])))
            case _:
                self.steps.emit(t.Display(self.steps.at, merged_texts(items), ends_line=False))

    def printing(self, node: ast.Call) -> t.Expr:
        options = self._print_options(node)
        is_starred = any(isinstance(argument, ast.Starred) for argument in node.args)
        if is_starred and self.members.has_loud_specials:
            raise NoForm
        parts: list[Part] = [partial(self.expressions.expression, argument) for argument in node.args]
        if is_starred:
            parts = [partial(self.streams.spread, node.args)]
        count = len(parts)
        for name, option in options.items():
            parts.append(partial(self.expressions.assuming, option, A_FILE if name == "file" else A_TEXT))
        values = self.steps.in_order(parts)
        if not all(isinstance(value, t.Literal) for value in values[count:]):
            values = self.steps.settled(values)
        given = dict(zip(options, values[count:], strict=True))
        items = self._separated(values[:count], given.get("sep", t.Literal(" ")), is_starred)
        items.append(given.get("end", t.Literal("\n")))
        if "file" in given:
            self.steps.perform(t.Call("writeText", (given["file"], joined(items))))
            if any(keyword.arg == "flush" and getattr(keyword.value, "value", False) for keyword in node.keywords):
                self.steps.perform(t.Call("flushFile", (given["file"],)))
        else:
            self.show(items)
        return NOTHING

    def _print_options(self, node: ast.Call) -> dict[str, ast.expr]:
        options: dict[str, ast.expr] = {}
        for keyword in node.keywords:
            match keyword.arg, keyword.value:
                case "sep" | "end" | "file", ast.Constant(None):
                    pass
                case "file", stream if self.lookup.library_name(stream) == "sys.stdout":
                    pass
                case "file", ast.Name() | ast.Attribute() as file if not self.lookup.library_name(file):
                    options["file"] = file
                case "flush", ast.Constant():
                    pass
                case "sep" | "end" as name, value:
                    options[name] = value
                case _:
                    raise NoForm
        return options

    def _separated(self, values: list[t.Expr], separator: t.Expr, is_starred: bool) -> list[t.Expr]:
        if is_starred:
            match values[0]:
                case t.Call("toList", (everything,)) | everything:
                    return [t.Call("join", (separator, t.Call("toStrings", (everything,))))]
        if len(values) < 2 and not isinstance(separator, t.Literal):
            self.steps.temporary("unused", separator)  # it can still fail
        items = values[:1]
        for value in values[1:]:
            items += [separator, value]
        return items

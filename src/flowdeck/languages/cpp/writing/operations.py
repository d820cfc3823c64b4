"""Writes a call of an operation: by a template, or by a function where that takes a choice."""

import re
import sys
from collections.abc import Callable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.types import INTEGER, NUMBER, REAL, STRING
from flowdeck.algorithm.walk import chain, number_of, offset
from flowdeck.languages.cpp.writing import arithmetic, code, texts
from flowdeck.languages.cpp.writing.code import Code, Unwritable, call
from flowdeck.languages.cpp.writing.context import Writer
from flowdeck.languages.cpp.writing.helpers import MENTION
from flowdeck.languages.cpp.writing.ranges import LONG_LONG
from flowdeck.languages.cpp.writing.sharing import is_place
from flowdeck.languages.joins import words_of
from flowdeck.semantics.resolver import built_in

Arguments = tuple[t.Expr, ...]
MATHS = "sqrt sin cos tan asin acos atan exp log log10 log2 fabs".split()

# After its name, a letter for each argument: s a text, c one whose characters count, i an Integer, n any number,
# l a list, e something to go in that list, f a file. In the template, {0:.} is the first, in brackets if need be.
TEMPLATES = {
    **{f"{name} n": f"std::{name}({{0}})" for name in MATHS},
    **{f"{name} n": f"whole_part(std::{name}({{0}}))" for name in ("floor", "ceil", "trunc")},
    "pow n n": "std::pow({0}, {1})",
    "atan2 n n": "std::atan2({0}, {1})",
    "pi": "3.141592653589793",
    "radians n": "{0:*} * (3.141592653589793 / 180)",
    "degrees n": "{0:*} * (180 / 3.141592653589793)",
    "gcd i i": "std::gcd({0}, {1})",
    "abs i": "std::abs({0})",
    "abs n": "std::fabs({0})",
    **{f"{name} i": "{0}" for name in ("toInteger", "round", "roundHalfUp", "stringToInteger")},
    **{f"{name} s": "to_integer({0})" for name in ("toInteger", "stringToInteger")},
    **{f"{name} n": "whole_part({0})" for name in ("toInteger", "stringToInteger")},
    **{f"{name} s": "to_real({0})" for name in ("toReal", "stringToReal")},
    **{f"{name} n": "static_cast<double>({0})" for name in ("toReal", "stringToReal")},
    "wholeNumber n": "whole_number({0})",
    "round n": "whole_part(std::nearbyint({0}))",
    "roundHalfUp n": "whole_part(std::round({0}))",
    "toFixed n i": "fixed_text(round_to({0}, {1}), {1})",
    "currencyFormat n": "currency_format({0})",
    "random i i": "random_between({0}, {1})",
    "randomBelow i": "random_between(0, {0:+} - 1)",
    "randomBelow i i": "random_between({0}, {1:+} - 1)",
    "randomBetween n n": "{0:+} + ({1:+} - {0:*}) * (std::rand() / (RAND_MAX + 1.0))",
    "randomReal": "std::rand() / (RAND_MAX + 1.0)",
    "randomItem l": "{0:.}.at(random_between(0, static_cast<Integer>({0:.}.size()) - 1))",
    # Text
    "nextEntry": "read_line()",
    "length c": "static_cast<Integer>({0:.}.length())",
    "isEmpty s": "{0:.}.empty()",
    "toUpper c": "to_upper({0})",
    "toLower c": "to_lower({0})",
    "trim s": "trim({0})",
    "contains s s": "{0:.}.find({1}) != std::string::npos",
    "startsWith s s": "{0:.}.rfind({1}, 0) == 0",
    "endsWith s s": "backwards({0:.}).rfind(backwards({1:.}), 0) == 0",
    "find c s": "static_cast<Integer>({0:.}.find({1}))",
    "isInteger s": "is_number({0}, 0)",
    "isReal s": "is_number({0}, 1)",
    "isDigit c": 'has_only({0}, "0123456789")',
    "isLetter c": 'has_only(to_lower({0}), "abcdefghijklmnopqrstuvwxyz")',
    "isLetterOrDigit c": 'has_only(to_lower({0}), "abcdefghijklmnopqrstuvwxyz0123456789")',
    "isWhiteSpace c": r'has_only({0}, "\t\n\v\f\r ")',
    "isUpper c": "{0:+} == to_upper({0}) && {0:+} != to_lower({0})",
    "isLower c": "{0:+} == to_lower({0}) && {0:+} != to_upper({0})",
    "substring c i": "{0:.}.substr({1})",
    "substring c i i": "substring({0}, {1}, {2})",
    "textFrom c i i": "substring({0}, {1:+} - 1, {1:+} + {2:*} - 2)",
    "textAtEnd c i": "{0:.}.substr({0:.}.length() - {1:*})",
    "withCharacter c i s": "std::string({0}).replace({1}, 1, {2})",
    "withInserted c i s": "std::string({0}).insert({1}, {2})",
    "withDeleted c i i": "std::string({0}).erase({1}, substring({0}, {1}, {2}).size())",
    "characterCode c": "static_cast<Integer>({0:.}.at(0))",
    "character i": "character({0})",
    "capitalize c": "to_upper({0:.}.substr(0, 1)) + to_lower(part({0:.}, 1, static_cast<Integer>({0:.}.length())))",
    "toTitle c": "to_title({0})",
    "oneCharacter s": "{0}",
    "replace s s s": "replace_all({0}, {1}, {2})",
    "split s": "words_in({0})",
    "split s s": "split({0}, {1})",
    "join s l": "join({0}, {1})",
    "padLeft c i": "padded({0}, {1}, '>', ' ')",
    "padRight c i": "padded({0}, {1}, '<', ' ')",
    "repeat s i": "repeated({0:.}, {1})",
    "backwards c": "backwards({0:.})",
    "part c i": "part({0:.}, {1}, static_cast<Integer>({0:.}.length()))",
    "part c i i": "part({0:.}, {1}, {2})",
    # Lists
    "length l": "static_cast<Integer>({0:.}.size())",
    "isEmpty l": "{0:.}.empty()",
    **{f"{name} l e": "{0:.}.push_back({1})" for name in ("append", "addLast")},
    "insertAt l i e": "{0:.}.insert({0:.}.begin() + static_cast<Integer>(part({0}, 0, {1}).size()), {2})",
    "contains l e": "position_of({0}, {1}) >= 0",
    "countOf l e": "count_of({0}, {1})",
    "removeItem l e": "take_out({0}, position_of({0}, {1}))",
    "takeOut l": "take_out({0}, static_cast<Integer>({0:.}.size()) - 1)",
    **{f"{name} l i": "take_out({0}, {1})" for name in ("takeOut", "removeAt")},
    "indexOf l e": "index_of({0}, {1})",
    "randomize l": "shuffle_items({0})",
    "lastToFirst l": "backwards({0})",
    "clear l": "{0:.}.clear()",
    "reverse l": "std::reverse({0:.}.begin(), {0:.}.end())",
    "sort l": "std::stable_sort({0:.}.begin(), {0:.}.end())",
    "sorted l": "sorted({0})",
    "smallest l": "smallest({0})",
    "largest l": "largest({0})",
    "sum l": "sum_of({0})",
    "repeat l i": "repeated({0}, {1})",
    "backwards l": "backwards({0})",
    "part l i": "part({0}, {1}, static_cast<Integer>({0:.}.size()))",
    "part l i i": "part({0}, {1}, {2})",
    **{f"{name} l": "{0}" for name in ("copyOf", "toList")},
    "numbers i": "numbers(0, {0}, 1)",
    "numbers i i": "numbers({0}, {1}, 1)",
    "numbers i i i": "numbers({0}, {1}, {2})",
    # Files
    "closeFile f": "{0:.}.close()",
    "eof f": "{0:.}.peek() == EOF",
    "writeText f s": "{0:+} << {1:+}",
}
COMPARING = ("contains", "countOf", "indexOf", "removeItem", "sort", "sorted", "smallest", "largest")
# These fail in a run in a way that a Catch would see, and in C++ in another way or not at all.
FAIL_OTHERWISE = {*MATHS, "pow", "openFile", "withoutSuffix", "removeItem", "smallest", "largest", "numberOrText"}
FAIL_OTHERWISE |= {"oneCharacter", "characterCode", "character", "takeOut", "removeAt", "withCharacter", "withDeleted"}
SUM_CORRECTS_ROUNDING = sys.version_info >= (3, 12)  # as Python's does from then on, and so that of a run
MODES = {"r": "std::ios::in", "w": "std::ios::out", "a": "std::ios::app"}


def written(writer: Writer, name: str, node: t.Call, arguments: Arguments) -> Code:
    if name in FAIL_OTHERWISE and writer.context.may_be_caught(node):
        raise Unwritable(f"a Catch would not see `{name}` fail as it does in a run")
    if name in ("numbers", "lastToFirst") and not writer.context.is_gone_through(node):
        raise Unwritable(f"what `{name}` gives is not a list", "Use it in a loop, or make a list of it.")
    if name in CHOICES and (made := CHOICES[name](writer, node, arguments)):
        return made
    kinds = [writer.type_of(own) for own in arguments]
    for key, template in TEMPLATES.items():
        known, *letters = key.split()
        if known == name and len(letters) == len(kinds) and all(map(_fits, letters, kinds)):
            return _filled_in(writer, name, template, letters, arguments)
    for argument in arguments:
        writer.value(argument)  # which may have a plainer reason to be refused
    given = " and ".join(dict.fromkeys(map(texts.described, kinds)))
    raise Unwritable(f"there is no form for `{name}`{f' of {given}' if given else ''}")


def _fits(letter: str, kind: ty.Type) -> bool:
    kinds = {"s": [STRING], "c": [STRING], "i": [INTEGER], "n": ty.NUMERIC, "f": [ty.FILE], "e": [kind]}
    return kind.name == "List" if letter == "l" else kind in kinds[letter]


def _filled_in(writer: Writer, name: str, template: str, letters: list[str], arguments: Arguments) -> Code:
    context = writer.context
    item = ty.item_of(writer.type_of(arguments[0])) if letters[:1] == ["l"] else INTEGER
    if name in COMPARING and any(map(ty.is_object, context.sharing.inside(item))):
        raise Unwritable(f"`{name}` would compare records or objects")
    if "c" in letters:
        context.count_letters()
    writer.put_in_order(arguments)
    parts = []
    for position, (letter, argument) in enumerate(zip(letters, arguments, strict=True)):
        is_simple = isinstance(argument, t.Literal) or (is_place(argument) and not writer.scope.has_effect(argument))
        if template.count(f"{{{position}") > 1 and not is_simple:
            writer.hold(argument, "{}")
        if letter == "e":
            parts.append(writer.typed(argument, item))
        elif letter == "n":
            parts.append(writer.real(argument))
        else:
            is_receiver = f"{{{position}:.}}" in template or f"{{{position}:+}} ==" in template
            parts.append(writer.string(argument) if is_receiver else writer.value(argument))
    first = writer.type_of(arguments[0]) if arguments else ty.ANY
    template = MENTION.sub(lambda found: context.helper(found[0], first), template)
    template = re.sub(r"\bInteger\b", context.integer, template)
    return parts[0] if template == "{0}" else Code(template.format(*parts), _binding_of(template))


def _binding_of(template: str) -> int:
    outer, count = template, 1
    while count:
        outer, count = re.subn(r"\([^()]*\)", "", outer)
    signs = (
        (" && ", code.AND),
        (" == | != | >= | << ", code.COMPARISON),
        (" [-+] ", code.SUM),
        (r" [*/] ", code.PRODUCT),
    )
    return next((binding for sign, binding in signs if re.search(sign, outer)), code.ATOM)


def _contains(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    """One of a few values that are written out is a row of comparisons."""
    whole, sought = arguments
    if isinstance(whole, t.Items) and whole.kind != "Dictionary" and whole.items:
        if all(isinstance(own, (t.Literal, t.Name)) for own in (sought, *whole.items)):
            return writer.value(chain("OR", (t.Binary("==", sought, item) for item in whole.items)))
    return None


def _extreme(function: str) -> Callable[[Writer, t.Call, Arguments], Code | None]:
    def choose(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
        kind = writer.type_of(node)
        if len(arguments) < 2 or kind not in ty.SCALARS:
            return None
        writer.put_in_order(arguments)
        writer.context.needs_operators |= kind == NUMBER
        given = code.listed(writer.typed(own, kind) for own in arguments)
        return Code(f"{function}<{writer.context.type_name(kind)}>({{{given}}})")

    return choose


def _rounded_to_places(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    places = writer.scope.whole_number(arguments[1]) if arguments[1:] else None
    if places is None or not 0 <= places < 15:
        return None
    number, kind, context = arguments[0], writer.type_of(arguments[0]), writer.context
    is_half_up = bool(writer.scope.arguments_of(node, "roundHalfUp"))
    if kind == INTEGER or (is_half_up and not places):
        return writer.value(built_in("roundHalfUp", number))

    def write() -> Code:
        made = call(
            context.helper("round_to" if is_half_up else "fixed_text"), writer.real(number), writer.value(arguments[1])
        )
        return made if is_half_up else call("std::stod", made)

    return arithmetic.as_number(writer, [number], write) if kind == NUMBER and context.has_numbers else write()


def _absolute(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    if writer.type_of(node) == NUMBER and writer.context.has_numbers:
        return arithmetic.as_number(writer, [*arguments], lambda: call("std::fabs", writer.real(arguments[0])))
    return None


def _as_decimal(writer: Writer, node: t.Call, arguments: Arguments) -> Code:
    def write() -> Code:
        return call(writer.context.helper("as_decimal"), writer.real(arguments[0]))

    kind = writer.type_of(node)
    if kind == NUMBER and writer.context.has_numbers:
        return arithmetic.as_number(writer, [*arguments], write)
    return write() if kind in (REAL, NUMBER) else writer.value(arguments[0])


def _to_number(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    """The C++ stops at an entry that is no number, where a run would keep it as a text."""
    if writer.type_of(arguments[0]) != STRING:
        return None
    return call(
        writer.context.helper("to_number" if writer.context.has_numbers else "to_real"), writer.value(arguments[0])
    )


def _exact_quotient(writer: Writer, node: t.Call, arguments: Arguments) -> Code:
    quotient = t.Binary("/", *arguments)
    if not writer.context.has_numbers:
        return writer.value(quotient)
    writer.hold(quotient)
    held = writer.value(quotient)
    return call(writer.context.helper("Number"), held, f"{held} == std::floor({held})")


def _whole_division(sign: str) -> Callable[[Writer, t.Call, Arguments], Code | None]:
    def choose(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
        if writer.type_of(node) != INTEGER:
            return None
        writer.put_in_order(arguments)
        return arithmetic.towards_zero(writer, sign, *arguments)

    return choose


def _sum(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    context, item = writer.context, ty.item_of(writer.type_of(arguments[0]))
    if item == REAL and len(arguments) == 1:
        if context.has_numbers and not isinstance(arguments[0], t.Name):
            writer.hold(arguments[0])
        items = writer.value(arguments[0])
        made = call(
            context.helper("close_sum" if SUM_CORRECTS_ROUNDING else "sum_of", writer.type_of(arguments[0])), items
        )
        return call(context.helper("Number"), made, f"{items:.}.empty()") if context.has_numbers else made
    if item != INTEGER or context.ranges.unchecked_bound(writer.scope, node) > LONG_LONG:
        raise Unwritable("the sum could be too large, or of both Integers and Reals", "Add them up in a loop.")
    return None


def _descending(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    """Only for plain values, among which it can't show that equal ones change places."""
    items, *down = (own.value if isinstance(own, t.Named) else own for own in arguments)
    if down != [t.Literal(True)] or ty.item_of(writer.type_of(items)) not in (INTEGER, REAL, STRING):
        return None
    if writer.scope.arguments_of(node, "sorted"):
        return writer.value(built_in("backwards", built_in("sorted", items)))
    whole = writer.value(items)
    return None if writer.scope.has_effect(items) else Code(f"std::stable_sort({whole:.}.rbegin(), {whole:.}.rend())")


def _append_all(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    kind = writer.type_of(arguments[0])
    if kind.name != "List":
        return None
    writer.put_in_order(arguments)
    return call(writer.context.helper("append_all", kind), writer.value(arguments[0]), writer.typed(arguments[1], kind))


def _part(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    """Nothing stands for either end."""
    whole, start, *rest = arguments
    plain = (whole, t.Literal(0) if start == t.Literal(None) else start, *(rest if rest != [t.Literal(None)] else ()))
    return writer.value(built_in("part", *plain)) if plain != arguments else None


def _from_one(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    return None if writer.scope.has_effect(*arguments[1:]) else writer.whole(offset(arguments[0], -1))


def _take_out(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    return writer.value(built_in("takeOut", arguments[0])) if arguments[1:] and number_of(arguments[1]) == -1 else None


def _open_file(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    mode = MODES.get(words_of(arguments[1]) or "") if arguments[1:] else MODES["r"]
    return call(writer.context.helper("open_file"), writer.value(arguments[0]), mode) if mode else None


def _line_read(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    file = writer.scope.arguments_of(arguments[0], "nextLine") if words_of(arguments[1]) == "\n" else ()
    return call(writer.context.helper("next_line"), writer.value(file[0])) if file else None


def _next_entry(writer: Writer, node: t.Call, arguments: Arguments) -> Code | None:
    if not arguments:
        return None
    prompt = texts.text_of(writer, arguments[0])
    return Code(f"(std::cout << {prompt:+} << std::endl, {writer.context.helper('read_line')}())")


CHOICES: dict[str, Callable[[Writer, t.Call, Arguments], Code | None]] = {
    "toString": lambda writer, node, arguments: texts.text_of(writer, arguments[0]),
    "toBoolean": lambda writer, node, arguments: writer.test(arguments[0]),
    "deepCopy": lambda writer, node, arguments: call(
        writer.context.type_name(writer.type_of(node)), writer.value(arguments[0])
    ),
    "format": lambda writer, node, arguments: texts.formatted(writer, *arguments),
    "append": lambda writer, node, given: (
        writer.value(t.Binary("+", *given)) if writer.type_of(node) == STRING else None
    ),
    "contains": _contains,
    "largest": _extreme("std::max"),
    "smallest": _extreme("std::min"),
    "round": _rounded_to_places,
    "roundHalfUp": _rounded_to_places,
    "abs": _absolute,
    "asDecimal": _as_decimal,
    "numberOrText": _to_number,
    "toNumber": _to_number,
    "exactQuotient": _exact_quotient,
    "wholeQuotient": _whole_division("/"),
    "wholeRemainder": _whole_division("%"),
    "sum": _sum,
    "sort": _descending,
    "sorted": _descending,
    "appendAll": _append_all,
    "part": _part,
    "fromOne": _from_one,
    "takeOut": _take_out,
    "openFile": _open_file,
    "withoutSuffix": _line_read,
    "nextEntry": _next_entry,
}

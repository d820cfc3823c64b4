"""Input, output and exits as C, C++, Java and C# write them, in the words of pseudocode."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import N
from flowdeck.algorithm.walk import rewrite
from flowdeck.flowchart.labels import QUOTED, masked

BEGINNING = re.compile(r"(printf|scanf) ?\(|(std::)?(cin ?>>|cout ?<<)|(Console|System\.out)\.", re.IGNORECASE)
FORMATTED = re.compile(r'(?i)(printf|scanf) ?\( ?"([^"]*)" ?(?:,(.+))?\)')
STREAM = re.compile(r"(?i)(?:std::)?(?:cin ?>>(?P<read>.+)|cout ?<<(?P<shown>.+))")
WRITING = re.compile(r'(?:Console\.Write(Line)?|System\.out\.print(ln)?) ?\(((?:"[^"{]*"|[^",])*)\)')
EXIT = re.compile(r"(?:System\.exit|Environment\.Exit|sys\.exit|exit) ?\(\d*\)")
FIELD = re.compile(r"(%%|%l{0,2}[dis]|%(?:\.\d)?l?f)")
WHOLE_NUMBERS = re.compile(r"(?i)\b(int|long|integer)\b|scanf.*%l*[di]")
REAL_NUMBERS = re.compile(r"(?i)\b(float|double|real)\b|scanf.*%l?f")
REMAINDER = "wholeRemainder"
ESCAPES = {r"\n": "NEWLINE", r"\t": "TAB"}


def as_pseudocode(text: str) -> str:
    """Its caller must see whether the result is code. What can't be said exactly is left as it is."""
    code = text.replace("“", '"').replace("”", '"').rstrip("; ")
    if found := FORMATTED.fullmatch(code):
        values = _split(found[3], ",") if found[3] else []
        return (_printed if found[1].lower() == "printf" else _scanned)(found[2], values) or text
    if found := STREAM.fullmatch(code):
        if found["read"]:
            return f"Input {', '.join(_split(found['read'], '>>'))}"
        return _shown([re.sub(r"^(std::)?endl$", "NEWLINE", own) for own in _split(found["shown"], "<<")]) or text
    if found := WRITING.fullmatch(code):
        return _shown([found[3] or '""', *["NEWLINE"] * bool(found[1] or found[2])]) or text
    return "Stop" if EXIT.fullmatch(code) else text


def is_borrowed(lines: list[str]) -> bool:
    """Whether a chart with these lines is in one of those languages."""
    return any(map(BEGINNING.search, lines))


def with_its_remainders(code: N) -> N:
    """There `-7 % 2` is -1, and in pseudocode it is 1. Whether a remainder is 0 is the same in both."""

    def changed(node: t.Node) -> t.Node:
        match node:
            case t.Binary("MOD", left, right):
                return t.Call(REMAINDER, (left, right))
            case t.Binary("==" | "!=" as operator, t.Call(name, (left, right)), t.Literal(0)) if name == REMAINDER:
                return t.Binary(operator, t.Binary("MOD", left, right), node.right)
        return node

    return rewrite(code, changed)


def may_divide_whole_numbers(lines: list[str]) -> bool:
    """Whether a chart with these lines may have whole numbers, since there `7 / 2` is 3."""
    return any(map(WHOLE_NUMBERS.search, lines)) or not any(map(REAL_NUMBERS.search, lines))


def has_a_doubtful_division(words: str) -> bool:
    """A decimal point shows that the fraction is meant to be kept."""
    bare = QUOTED.sub("", words)
    return "/" in bare and not re.search(r"\d\.\d", bare)


def _split(code: str, sign: str) -> list[str]:
    """Outside quotes and brackets."""
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[()\[\]]|{sign}", masked(code)):
        if found[0] != sign:
            depth += 1 if found[0] in "([" else -1
        elif not depth:
            parts.append(code[start : found.start()].strip())
            start = found.end()
    return [*parts, code[start:].strip()]


def _scanned(pattern: str, places: list[str]) -> str:
    is_plain = not FIELD.sub("", pattern).strip() and len(FIELD.findall(pattern)) == len(places)
    return f"Input {', '.join(own.lstrip('& ') for own in places)}" if is_plain else ""


def _printed(pattern: str, values: list[str]) -> str:
    pieces = FIELD.split(pattern)
    if "%" in "".join(pieces[::2]) or sum(own != "%%" for own in pieces[1::2]) != len(values):
        return ""
    items = []
    for piece in filter(None, pieces):
        if piece == "%%" or piece[0] != "%":
            items.append(f'"{piece.replace("%%", "%")}"')
        elif piece.endswith("f"):
            items.append(f'format({values.pop(0)}, "{piece[1:].rstrip("lf") or ".6"}f")')
        else:
            items.append(values.pop(0))
    return _shown(items)


def _shown(values: list[str]) -> str:
    """With nothing between them, and no line break that they don't have."""
    items = []
    for value in values:
        if re.fullmatch(r"\"[^\"]*\"|'\\[nt]'", value):
            items += [ESCAPES.get(own, f'"{own}"') for own in re.split(r"(\\[nt])", value[1:-1]) if own]
        else:
            items.append(value)
    if any("\\" in own or re.search("[<>]|[=!]=", QUOTED.sub("", own)) for own in items):  # C shows True as 1
        return ""
    if items[-1:] == ["NEWLINE"]:
        return "Display " + (", ".join(items[:-1]) or '""')
    return f"Display {', '.join(items)} Without Newline"

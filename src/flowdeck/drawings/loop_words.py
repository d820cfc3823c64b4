"""Reads the words that head a loop, in the forms that courses write in a hexagon or a loop limit."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.drawings.words import is_code, parsed, test_of
from flowdeck.flowchart.labels import QUOTED
from flowdeck.languages.pseudocode import parts

LOOP_WORD = re.compile(r"(?i)(while|until|for|foreach|пока|поки|для|перебор|перебір)\b")
BOUND = r'[^=<>,;"]{1,80}?'
COUNTED = (
    re.compile(
        r"(?P<name>\w+) ?= ?(?P<first>-?\w+(?: ?[-+] ?\d+)?), ?"
        rf"(?:(?P=name) ?<= ?)?(?P<last>{BOUND})(?:, ?(?P<by>-?\d+))?"
    ),
    re.compile(
        rf"(?i)(?:нц )?(?:цикл )?(?:для |по )?(?P<name>\w+) (?:от|від) (?P<first>{BOUND}) до (?P<last>{BOUND})"
        r"(?:(?:,|,? шаг|,? с шагом|,? крок|,? з кроком) ?(?P<by>-?\d+))?"
    ),
)
LOOSELY_PARTED = re.compile(
    rf"(?P<start>(?:\w+ )?(?P<name>\w+) ?= ?{BOUND})[,;]? ?\b(?P<test>(?P=name) ?(?P<sign>[<>]=?|!=){BOUND})"
    rf"(?:[,;]? ?\b(?P<step>(?P=name) ?(?:\+\+|--|[-+*/]?={BOUND}))|[,;] ?(?P<by>-?\d+))?"
)
COMPARES_ITS_COUNTER = re.compile(r"\b(\w{1,30}) ?=[^=].{0,80}?\b\1 ?(?:<(?![<-])|>(?!>)|!=)")


def loop_of(words: str) -> tuple[str, t.For | t.ForEach] | None:
    """A heading such as `For i = 1 To 10`, `i = 1 to 10`, `i = 0, n - 1` or `для i от 1 до 10`."""
    has_for = re.match(r"(?i)for\b", words)
    short = next(filter(None, (own.fullmatch(words) for own in COUNTED)), None)
    if short and not _changes(short["name"], short["last"]):
        words = f"{short['name']} = {short['first']} To {short['last']}" + f" Step {short['by']}" * bool(short["by"])
    heading = words.rstrip(" :?") if has_for else f"For {words}"
    found = parsed(heading)
    is_whole = found and not found.problem and not found.rest
    loop = found.part.statement if found and is_whole and isinstance(found.part, parts.Opening) else None
    return (heading, loop) if isinstance(loop, t.For) or (isinstance(loop, t.ForEach) and has_for) else None


def three_parts_of(words: str) -> list[str]:
    """Of a loop such as `for (i = 0; i < n; i++)`. Commas or spaces may part them, and the last may be only `1`."""
    text = _without_for(words)
    found = [part.strip() for part in text.split(";")]
    if match := LOOSELY_PARTED.fullmatch(text):
        start, test, step, by, name = match.group("start", "test", "step", "by", "name")
        found = [start, test, step or f"{name} = {name} + {by}"] if step or by else []
    are_steps = list(map(is_code, found)) if len(found) == 3 else []  # all are, in `a = 0; b = 0; c = 0`
    return found if are_steps == [True, False, True] and test_of(found[1]) else []


def counting_up(words: str, body: str = "") -> list[str]:
    """The three parts of a hexagon such as `i = 0, i < n`. The last is empty if the `body` changes the counter."""
    match = LOOSELY_PARTED.fullmatch(_without_for(words))
    if not match or match["step"] or match["by"] or not match["sign"].startswith("<"):
        return []
    start, test, name = match.group("start", "test", "name")
    step = "" if _changes(name, body) else f"{name} = {name} + 1"
    return [start, test, step] if is_code(start) and test_of(test) else []


def _without_for(words: str) -> str:
    return re.sub(r"(?i)^for ?\((.*)\)$|^for (.*)", r"\1\2", words).rstrip("; ")


def _changes(name: str, text: str) -> bool:
    signs = rf"\b{name} ?(\+\+|--|←|<-|[-+*/:]?=(?!=))|(\+\+|--) ?{name}\b"
    verbs = rf"^(add \w+ to|increment|increase|set|input|read|get) {name}\b"
    return bool(re.search(rf"(?im){signs}|{verbs}", QUOTED.sub("", text)))


def is_a_loop(words: str) -> bool:
    """Exactly enough to be run."""
    return bool(three_parts_of(words) or loop_of(words))


def says_how_to_loop(words: str) -> bool:
    """Even in prose, or with a slip. A bare test doesn't, since it could mean While or Until."""
    return bool(LOOP_WORD.match(words) or COMPARES_ITS_COUNTER.search(words) or is_a_loop(words))

"""The slips that beginners make, as other words for one label. Only a run can tell which of them matter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import walk
from flowdeck.flowchart import phrases
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.charts import Charts, Spot
from flowdeck.flowchart.dot_reader import read_chart
from flowdeck.flowchart.labels import DECLARATION
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, scan_label
from flowdeck.runner.chart_walker import ChartProgram

LONGEST_LABEL = 90
CHARTS_OWN = (
    phrases.START, phrases.START_WITH, phrases.END, phrases.RETURN, phrases.BEGIN_EACH, phrases.MORE_ITEMS,
    phrases.MORE_ITEMS_IN, phrases.NEXT_ITEM, phrases.NEXT_ITEM_IN, phrases.TRY, phrases.END_TRY, phrases.ERROR_IS,
    phrases.SET_TO_ERROR, phrases.DECLARE_AS_ERROR,
)  # fmt: skip
BOUNDARIES = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
REVERSALS = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
SIGNS = {"+": "-", "-": "+", "*": "+", "/": "*", "mod": "DIV", "div": "MOD", "+=": "-=", "-=": "+="}
CONNECTIVES = {"and": "OR", "or": "AND"}
TRUTHS = {"true": "False", "false": "True"}
UNEQUAL = {"cambridge": "<>", "ap": "≠"}

AT_THE_BOUNDARY = "The comparison goes wrong when its two sides are equal."
BACKWARDS = "The comparison is the wrong way round."
WRONG_SIGN = "It has the wrong operator."
WRONG_CONNECTIVE = "AND and OR are mixed up."
WRONG_TRUTH = "True and False are mixed up."
OFF_BY_ONE = "A number is off by one."
WRONG_VARIABLE = "It uses the wrong variable."
FORGETS = "It throws the old value away."


class PlantedFault(NamedTuple):
    spot: Spot
    words: str
    reason: str


def authors_spots(charts: Charts, name: str) -> list[Spot]:
    """Those that come from the program's own steps, and that the chart has only once."""
    _heading, *spots = charts.spots(name)
    return [
        spot
        for spot in spots
        if spot.line
        and len(spot.words) <= LONGEST_LABEL
        and spots.count(spot) == 1
        and not any(phrase.read(spot.words.removesuffix("?")) for phrase in CHARTS_OWN)
    ]


def faults_in(charts: Charts, name: str) -> Iterator[PlantedFault]:
    spots = authors_spots(charts, name)
    used = {token.text for spot in charts.spots(name) for token in scan_label(spot.words)}
    variables = {
        node.name: node.type for node in walk(charts.program) if isinstance(node, t.Variable) and node.name in used
    }
    for spot in spots:
        tokens = scan_label(spot.words)
        if DECLARATION.match(spot.words):  # only its first value may be wrong
            keys = [token.key for token in tokens]
            tokens = tokens[keys.index("=") :] if "=" in keys and not spot.words.startswith("Constant") else []
        for token in tokens:
            others = [
                other for other in variables if other != token.text and variables[other] == variables.get(token.text)
            ]
            for text, reason in (*_slips(token, spot, charts), *((other, WRONG_VARIABLE) for other in others)):
                words = spot.words[: token.column] + text + spot.words[token.end :]
                if reason != WRONG_VARIABLE or not _is_pointless(words):
                    yield PlantedFault(spot, words, reason)
        if spot.kind is not SymbolKind.DECISION:
            yield from _forgetting(spot, tokens)


def faults_in_turn(charts: Charts, names: Iterable[str]) -> list[PlantedFault]:
    """A fault of each kind in turn, so that neighbours are unlike."""
    chance = Random(0)
    by_reason: dict[str, list[PlantedFault]] = defaultdict(list)
    for name in names:
        for fault in faults_in(charts, name):
            by_reason[fault.reason].append(fault)
    kinds = [chance.sample(faults, len(faults)) for faults in by_reason.values()]
    chance.shuffle(kinds)
    kinds.sort(key=lambda faults: faults[0].reason == WRONG_VARIABLE)
    return [fault for turn in zip_longest(*kinds) for fault in turn if fault]


def runnable(charts: Charts) -> ChartProgram:
    """From the symbols and arrows alone, as they will be printed."""
    symbols = {f"{name}.dot": read_chart(charts.chart(name), f"{name}.dot") for name in charts.names}
    return ChartProgram({**symbols, **charts.file_beside()})


def _slips(token: Token, spot: Spot, charts: Charts) -> Iterator[tuple[str, str]]:
    key, notation = token.key, charts.notation
    if token.kind is TokenKind.NUMBER and token.text.isdigit():
        number = int(token.text)
        yield from ((str(other), OFF_BY_ONE) for other in (number + 1, number - 1) if other >= 0)
    if key in BOUNDARIES:
        yield from ((BOUNDARIES[key], AT_THE_BOUNDARY), (REVERSALS[key], BACKWARDS))
    if key == "!=":
        yield notation.equality, BACKWARDS
    if key == "==" or (key == "=" and spot.kind is SymbolKind.DECISION):
        yield UNEQUAL.get(notation.key, "!="), BACKWARDS
    before, after = spot.words[: token.column], spot.words[token.end :]
    joins_texts = before.rstrip().endswith('"') or after.lstrip().startswith('"')
    if key in SIGNS and after.startswith(" ") and not joins_texts:  # nor a minus sign, nor a function called MOD
        yield SIGNS[key], WRONG_SIGN
    for table, reason in ((CONNECTIVES, WRONG_CONNECTIVE), (TRUTHS, WRONG_TRUTH)):
        if key in table:
            yield _in_the_case_of(token.text, table[key]), reason


def _in_the_case_of(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.lower() if model.islower() else word


def _is_pointless(words: str) -> bool:
    """`a > a` and `Set a = a` are seen at a glance, with no thought about the program."""
    texts = [token.text for token in scan_label(words.removesuffix("?"))]
    return len(texts) <= 4 and len(texts) >= 3 and texts[-3] == texts[-1]


def _forgetting(spot: Spot, tokens: list[Token]) -> Iterator[PlantedFault]:
    """`total = total + price` as `total = price`."""
    for position in range(len(tokens) - 4):
        variable, storing, again, sign, rest = tokens[position : position + 5]
        if variable.text == again.text and storing.key in ("=", "←") and sign.key in ("+", "*", "&"):
            if rest.kind is TokenKind.WORD:
                yield PlantedFault(spot, spot.words[: again.column] + spot.words[rest.column :], FORGETS)

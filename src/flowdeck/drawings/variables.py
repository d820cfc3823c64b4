"""Makes a step exact where the rest of its chart leaves it one reading, by what is stored before it and used after."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names, names_in, reachable, targets_of, variables_of
from flowdeck.drawings import words
from flowdeck.drawings.logic import Node, NodeKind
from flowdeck.flowchart.labels import QUOTED
from flowdeck.intake.drawing import Outline
from flowdeck.languages.pseudocode import capitals
from flowdeck.languages.pseudocode.scanner import TokenKind, scan_label

READS = "input|read|get|enter|take|accept|scan|leer|ler|leia|lire|leggi|nhập|nhap|masukk?an|baca|ввод|wczytaj|oku"
SHOWS = (
    "(?:output )?print(?: ?out)?|imprim(?:ir|e|a)|mostrar|escribir|escrever|escreval?|exibir|afficher|stampa|xuất|in ra"
)
SHOWS += "|cetak|tampilkan|вывод|wypisz|yaz|skriv(?: ut)?"
FILLER = "an?(?= \\w\\w)|the|user|input|values?|numbers?|integers?|two|three|first|second|of|for|in|into|as"
NAME = r"[^\W\d]\w*"
NAMES = re.compile(rf"{NAME}(?:(?: ?[,;&] ?| ){NAME}){{0,19}}[ ;]*")
DECLARED = re.compile(rf"{NAME}(?: ?, ?{NAME})*")
WHOLE = re.compile(rf"\b({NAME})(?: ?\[|\.\w)")
READING = re.compile(
    rf"(?:user )?(?:{READS})s?\b[ :(]+(?P<filler>(?:(?:{FILLER})\b[ :]+)*)(?P<names>[^()]+)\)?", re.IGNORECASE
)
SHOWING = re.compile(rf"(?:{SHOWS})\b[ :]*(?P<values>.+)", re.IGNORECASE)
PROMPTING = re.compile(rf"Display (?P<prompt>[\"“][^\"”]*[\"”]) ?,? ?(?P<name>{NAME})")
DECLARING = (Outline.RECTANGLE, Outline.ROUNDED, Outline.HEXAGON)
READING_SHAPES = (Outline.PARALLELOGRAM, Outline.KEYBOARD)
MOST_SETTLED = 50  # steps in a chart; each takes a search of it


class Use(NamedTuple):
    """The variables of one node. English may do anything to those that it mentions."""

    read: frozenset[str]
    stored: frozenset[str] = frozenset()
    is_english: bool = False
    called: frozenset[str] = frozenset()  # the modules

    def mentions(self, name: str) -> bool:
        return name in self.read or name in self.stored


def settle(graphs: list[list[Node]], declarations: list[str]) -> None:
    """Of one program. A name that another chart mentions may get its value there."""
    texts = [*(" ".join(own.words for own in nodes) for nodes in graphs), " ".join(declarations)]
    mentions = Counter(name for text in texts for name in set(re.findall(NAME, text)))
    shared = {name for name, count in mentions.items() if count > 1}
    for nodes in graphs:
        chart = _Chart(nodes, shared)
        loose = [own for own in nodes if own.kind is NodeKind.STEP and _may_be_loose(own)][:MOST_SETTLED]
        chart.make_exact(sorted(loose, key=lambda own: own.symbol.number))
        chart.match_capitals()
        chart.read_what_is_declared()


def _names_in(text: str) -> frozenset[str]:
    return frozenset(own.text for own in scan_label(text) if own.kind is TokenKind.WORD)


def _may_be_loose(node: Node) -> bool:
    text = node.words
    if not words.is_code(text):
        return any(own.fullmatch(text) for own in (NAMES, READING, SHOWING)) and not node.symbol.names_a_chart
    is_a_call = isinstance(words.meaning_of(text)[0], t.Perform)
    return bool(PROMPTING.fullmatch(text) or is_a_call and (READING.fullmatch(text) or SHOWING.fullmatch(text)))


def _listed(text: str, node: Node) -> list[str]:
    """A space parts `a b`, but `player choice` may be one thing unless its words are on lines of their own."""
    groups = [own.split() for own in re.split(r"[,;&]|\band\b", text)] if NAMES.fullmatch(text) else []
    spaced = (name for group in groups if group[1:] for name in group if name not in node.symbol.shape.lines)
    return [] if any(own[1:].isalpha() for own in spaced) else [name for group in groups for name in group]


def _use_of(node: Node) -> Use:
    if node.kind is NodeKind.TEST and (test := words.test_of(node.words)):
        return Use(frozenset(names_in(test)))
    if node.kind in (NodeKind.START, NodeKind.TEST) or not words.is_code(node.words):
        return Use(_names_in(node.words), is_english=True)
    read: set[str] = set()
    stored: set[str] = set()
    steps = words.meaning_of(node.words)
    for step in steps:
        targets = {own.name for own in targets_of(step) if isinstance(own, t.Name)}
        read |= set(names_in(step)) - targets | set(names_in(step.value) if isinstance(step, t.Set) else ())
        stored |= targets
    called = called_names(*(own for own in steps if isinstance(own, t.Perform)))
    return Use(frozenset(read), frozenset(stored), called=frozenset(called))


def _adds_to_itself(step: t.Statement) -> bool:
    match step:
        case t.Set(target=target, value=t.Binary(operator="+" | "-", left=left)):
            return left == target
    return False


def _respelt(text: str, meant: dict[str, str]) -> str:
    """A field and a function are left as they are."""
    for token in reversed(scan_label(text)):
        before, after = text[: token.column], text[token.end :]
        if token.text in meant and not before.endswith(".") and not after.lstrip().startswith("("):
            text = before + meant[token.text] + after
    return text


class _Chart:
    def __init__(self, nodes: list[Node], shared: set[str]) -> None:
        self.nodes, self.shared = nodes, shared
        self.sources: dict[Node, list[Node]] = {node: [] for node in nodes}
        for node in nodes:
            for target in node.exits.values():
                self.sources[target].append(node)

    @cached_property
    def uses(self) -> dict[Node, Use]:
        return {node: _use_of(node) for node in self.nodes}

    @cached_property
    def wholes(self) -> set[str]:
        """Arrays and records. How one of those is typed in can't be told."""
        return {name for node in self.nodes for name in WHOLE.findall(QUOTED.sub("", node.words))}

    def make_exact(self, loose: list[Node]) -> None:
        """Names that are only being declared are known by the input after them, so they are passed over until last."""
        lists = [own for own in loose if own.symbol.shape.outline in DECLARING and DECLARED.fullmatch(own.words)]
        for node in lists:
            self.uses[node] = Use(frozenset())
        for node in loose:
            if node.words.partition("(")[0].strip() not in self.shared:  # or it may call another chart
                exact = self._with_a_prompt(node) or self._output(node) or self._input(node) or self._bare(node)
                self._replace(node, exact)
        for node in lists:
            if (names := _listed(node.words, node)) and all(self._is_only_declared(own, node) for own in names):
                self._replace(node, f"Declare {', '.join(names)}")

    def _replace(self, node: Node, exact: str) -> None:
        if exact and words.is_code(exact):
            node.words = exact
            self.uses[node] = _use_of(node)

    def _with_a_prompt(self, node: Node) -> str:
        """As `"Age?", age` is, in a parallelogram."""
        found = PROMPTING.fullmatch(node.words)
        if found and node.symbol.shape.words[0] in '"“' and self._is_an_input(found["name"], node):
            return f"Input {found['prompt']}, {found['name']}"
        return ""

    def _output(self, node: Node) -> str:
        """As `Imprimir total` is, if `total` is given a value."""
        shown = f"Print {found['values']}" if (found := SHOWING.fullmatch(node.words)) else ""
        stored = {name.casefold() for use in self.uses.values() for name in use.stored} if shown else set()
        return shown if all(own.casefold() in stored for own in names_in(*words.meaning_of(shown))) else ""

    def _input(self, node: Node) -> str:
        """As `Enter a number n` is. Every word that is kept, and no other, must be a variable."""
        if not (found := READING.fullmatch(node.words)):
            return ""
        names, filler = _listed(found["names"], node), set(found["filler"].casefold().replace(":", " ").split())
        in_code = (use for own, use in self.uses.items() if not use.is_english or SHOWING.match(own.words))
        known = {name.casefold() for use in in_code if use is not self.uses[node] for name in use.read | use.stored}
        are_too_few = len(names) < 2 and not filler.isdisjoint(("two", "three"))
        if are_too_few or filler & known or any(own.casefold() not in known or own in self.wholes for own in names):
            return ""
        return f"Input {', '.join(names)}" if names else ""

    def _bare(self, node: Node) -> str:
        """Names alone are input or output, in a parallelogram."""
        names = _listed(node.words, node)
        if not names or node.symbol.shape.outline is not Outline.PARALLELOGRAM or words.is_code(node.words):
            return ""
        if all(self._is_an_input(own, node) for own in names):
            return f"Input {', '.join(names)}"
        return f"Print {', '.join(names)}" if all(self._is_a_result(own, node) for own in names) else ""

    def _before(self, node: Node) -> list[Use]:
        """What may be done before it is first reached."""
        first = reachable(self.nodes[:1], lambda own: () if own is node else own.exits.values())
        return [self.uses[own] for own in reachable(self.sources[node], self.sources.__getitem__) & first - {node}]

    def _next_uses(self, name: str, node: Node) -> list[Use]:
        """Of the value that the variable has here, as far as the step on each path that replaces it."""

        def onward(own: Node) -> Iterable[Node]:
            return () if name in self.uses[own].stored or own is node else own.exits.values()

        later = (self.uses[own] for own in reachable(node.exits.values(), onward) - {node})
        return [use for use in later if use.mentions(name)]

    def _is_new(self, name: str, node: Node) -> bool:
        """A module that is not drawn may have given it a value."""
        before = self._before(node)
        return name not in self.shared and not any(use.mentions(name) or use.called - self.shared for use in before)

    def _is_an_input(self, name: str, node: Node) -> bool:
        is_needed = any(name in use.read and not use.is_english for use in self._next_uses(name, node))
        return is_needed and name not in self.wholes and self._is_new(name, node)

    def _is_only_declared(self, name: str, node: Node) -> bool:
        uses = self._next_uses(name, node)
        return bool(uses) and all(name not in use.read for use in uses) and self._is_new(name, node)

    def _is_a_result(self, name: str, node: Node) -> bool:
        """It has a value, and a new one would be of no use, or would spoil a count."""
        if name in self.shared or not any(name in use.stored for use in self._before(node)):
            return False
        storing = [words.meaning_of(own.words) for own in self.nodes if name in self.uses[own].stored]
        steps = [step for block in storing for step in block if t.Name(name) in targets_of(step)]
        is_a_count = any(map(_adds_to_itself, steps)) and not any(isinstance(own, t.Input) for own in steps)
        return is_a_count or all(name not in use.read for use in self._next_uses(name, node))

    def read_what_is_declared(self) -> None:
        """`int n` in a parallelogram reads `n` too, if its value is needed. As a manual input, it always does."""
        for node in [own for own in self.nodes if own.symbol.shape.outline in READING_SHAPES][:MOST_SETTLED]:
            declared = variables_of(words.meaning_of(node.words)) if node.kind is NodeKind.STEP else ()
            is_typed = node.symbol.shape.outline is Outline.KEYBOARD
            names = [own.name for own in declared if not (own.value or own.sizes or own.name in self.wholes)]
            if names := [own for own in names if is_typed or self._is_an_input(own, node)]:
                entry = Node(node.symbol, NodeKind.STEP, f"Input {', '.join(names)}", node.exits, node.arrows)
                node.exits, node.arrows = {"": entry}, {}
                self.nodes.append(entry)
                self.uses[entry], self.sources[entry] = _use_of(entry), [node]
                self.sources[entry.exits[""]].append(entry)

    def match_capitals(self) -> None:
        """`Sum` is `sum` if only the second is ever given a value, or if, as in typed lines, it only begins steps."""
        spelt = set(re.findall(NAME, QUOTED.sub("", "\n".join(node.words for node in self.nodes))))
        if len(spelt) == len({word.casefold() for word in spelt}):
            return
        stored = {name for use in self.uses.values() for name in use.stored}
        stored_as: dict[str, list[str]] = {}
        for name in stored:
            stored_as.setdefault(name.casefold(), []).append(name)
        declared = variables_of(step for node in self.nodes for step in words.meaning_of(node.words))
        distinct = {name for use in self.uses.values() if use.is_english for name in use.read}
        distinct |= self.shared | {own.name for own in declared}
        unset = {name for use in self.uses.values() for name in use.read} - stored - distinct
        meant = {name: alike[0] for name in unset if len(alike := stored_as.get(name.casefold(), [])) == 1}
        typed = capitals.as_typed([[token.text for token in scan_label(own.words)] for own in self.nodes], False)
        meant |= {name: own for name, own in typed.items() if name in stored - distinct and own in stored}
        for node in self.nodes if meant else ():
            node.words, node.heading = _respelt(node.words, meant), _respelt(node.heading, meant)

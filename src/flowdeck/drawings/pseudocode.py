"""Writes a chart's decisions and loops as pseudocode, in its author's own words."""

import re
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.drawings import words
from flowdeck.drawings.logic import ERROR, Node, NodeKind
from flowdeck.drawings.structuring import CONTINUE, EXIT, Block, Choice, GoTo, Jump, Loop
from flowdeck.drawings.words import NO, YES
from flowdeck.flowchart import phrases
from flowdeck.flowchart.labels import masked
from flowdeck.intake.drawing import Outline
from flowdeck.languages.pseudocode.listing import INDENT

OPPOSITES = dict(pair.split() for pair in "<= >, >= <, < >=, > <=, ≤ >, ≥ <, == !=, != ==, = !=, <> =, ≠ =".split(", "))
LEAD_INS = {
    Outline.PARALLELOGRAM: "Input or output step: ",
    Outline.KEYBOARD: "Input from the keyboard: ",
    Outline.PRINTOUT: "Output to the user: ",
}
ASIDE = "Also in the drawing: "
DEEPEST_ELSE = 4  # a decision that leaves early takes what follows as its Else, unless that is deeper than this


class Row(NamedTuple):
    text: str
    node: Node | None = None
    words: str = ""  # that its symbol should have, if it is one step or one test


class Writer:
    """Each routine is added in turn."""

    def __init__(self, declarations: list[str], quoted: set[Node]) -> None:
        """The words of those `quoted` would be read as something else if they stood bare."""
        self.quoted = quoted
        self.remarks: dict[Node, list[str]] = {}  # by the node of the row that each is about
        self.rows = [Row(line) for line in declarations if not line.startswith("//")]
        self.go_tos: list[GoTo] = []
        self._connectors: dict[Node, str] = {}
        self._landings: dict[Node, str] = {}  # those still to be written

    def add(self, start: Node, block: Block, strays: list[Block]) -> None:
        """The `strays` are never reached, so each comes after an end."""
        everything = _everything([part for own in (block, *strays) for part in own])
        for go_to in (own for own in everything if isinstance(own, GoTo)):
            self.go_tos.append(go_to)
            self._landings[go_to.target] = self._connectors.setdefault(go_to.target, str(len(self._connectors) + 1))
        ends = [own for own in everything if isinstance(own, Node) and _is_a_plain_end(own)]
        options = phrases.START_WITH.read(start.words)
        heading = f"Module main({options['parameters']})" if options else start.words
        first = len(self.rows)
        self.rows += [Row("")] * bool(self.rows) + [Row(heading, start)]
        is_a_script = heading == phrases.START.write()
        depth = 0 if is_a_script else 1
        self._remark(depth, start, start.remarks)
        *earlier, last = (_tidied(own, None) for own in (block, *strays))
        for own in earlier:
            self._block(own, depth)
            if not _never_falls(own):
                self._row(depth, "Stop" if is_a_script else "Return")
        self._block(last, depth)
        closing = "End Function" if "function " in heading.lower() else "End Module"
        if ends:
            self._remark(depth, ends[-1], [text for own in ends for text in own.remarks])
        self.rows.append(Row("Stop" if is_a_script else closing, ends[-1] if ends else None))
        if (found := words.heading_of(heading)) and found[1].owner:
            self._move_into_class(found[1].owner, first)

    def add_asides(self, texts: list[str]) -> None:
        """Words that stand in the drawing, but are no step of it, are comments at the foot."""
        rows = [Row(f"// {ASIDE}{text}") for text in dict.fromkeys(texts)]
        self.rows += [Row("")] * bool(rows) + rows

    def _move_into_class(self, name: str, first: int) -> None:
        """A method's rows are those from `first` on. Its chart says `Class.method`, and pseudocode doesn't."""
        texts = [row.text for row in self.rows[:first]]
        opening = next((at for at, text in enumerate(texts) if text.split()[:2] == ["Class", name]), first)
        if "End Class" in texts[opening:]:
            blank, heading, *body = self.rows[first:]
            rows = [Row(f"Public {heading.text.replace(f'{name}.', '', 1)}", heading.node), *body]
            at = texts.index("End Class", opening)
            self.rows[at:] = [blank, *(row._replace(text=INDENT + row.text) for row in rows), *self.rows[at:first]]

    def _row(self, depth: int, text: str, node: Node | None = None, said: str = "", is_yes: bool = True) -> None:
        """A test that is not `is_yes` is written as its opposite, so its arrows change places."""
        if node and not _is_a_plain_end(node):
            labels = (f"{YES if (way == YES) == is_yes else NO}: {label}" for way, label in node.labels.items())
            self._remark(depth, node, [*node.remarks, *labels])
        self.rows.append(Row(INDENT * depth + text, node, said))

    def _remark(self, depth: int, node: Node, remarks: list[str]) -> None:
        if remarks:
            self.remarks[node] = list(dict.fromkeys(remarks))
            self.rows += [Row(f"{INDENT * depth}// {text}") for text in self.remarks[node]]

    def _test(self, depth: int, form: str, test: Node, is_yes: bool) -> None:
        question = _question(test, is_yes, test in self.quoted)
        self._row(depth, form.format(question), test, question, is_yes)

    def _land(self, node: Node, depth: int) -> None:
        if node in self._landings:
            self._row(depth, phrases.LANDING.write(name=self._landings.pop(node)))

    def _block(self, block: Block, depth: int, loop: str = "") -> None:
        for part in block:
            match part:
                case Node():
                    self._land(part, depth)
                    text = _step(part, part in self.quoted)
                    self._row(depth, text, part, text)
                case Jump(keyword):
                    self._row(depth, f"{keyword} {loop}")
                case GoTo(target):
                    self._row(depth, phrases.GO_TO.write(name=self._connectors[target]))
                case Choice():
                    self._land(part.test, depth)
                    self._choice(part, depth, loop)
                case Loop(head, body):
                    self._land(head, depth)
                    self._loop(head, body, depth)

    def _choice(self, choice: Choice, depth: int, loop: str) -> None:
        rest: Block = [choice]
        opening = "If"
        while len(rest) == 1 and isinstance(rung := rest[0], Choice) and rung.test not in self._landings:
            is_yes = bool(rung.yes) or not rung.no
            self._test(depth, opening + " {} Then", rung.test, is_yes)
            self._block(rung.yes if is_yes else rung.no, depth + 1, loop)
            rest, opening = rung.no if is_yes else [], "Else If"
        if rest:
            self._row(depth, "Else")
            self._block(rest, depth + 1, loop)
        self._row(depth, "End If")

    def _loop(self, head: Node, body: Block, depth: int) -> None:
        first, last = (_only_exits(own) for own in (body[:1], body[-1:]))
        if first and (head.heading or first.no or words.test_of(head.words)):  # English is not negated
            word = "For" if head.heading else "While"
            if head.heading:
                self._row(depth, head.heading, first.test)
            else:
                self._test(depth, "While {}", first.test, not first.yes)
            self._block(_tidied(body[1:], CONTINUE), depth + 1, word)
            self._row(depth, f"End {word}")
        elif last and not _continues(body) and last.test not in self._landings:
            self._row(depth, "Do")
            self._block(body[:-1], depth + 1, "Do")
            self._test(depth, "Until {}" if last.yes else "While {}", last.test, True)
        else:
            self._row(depth, "While True")
            self._block(body, depth + 1, "While")
            self._row(depth, "End While")


def _only_exits(block: Block) -> Choice | None:
    """The decision that it consists of, if all that this does is to leave the loop."""
    match block:
        case [Choice() as choice] if choice.body == [EXIT]:
            return choice
    return None


def _everything(block: Block, with_loops: bool = True) -> Block:
    found: Block = []
    for part in block:
        found.append(part)
        if isinstance(part, Choice) or (with_loops and isinstance(part, Loop)):
            found += _everything(part.body, with_loops)
    return found


def _continues(body: Block) -> bool:
    return CONTINUE in _everything(body, with_loops=False)


def _is_a_plain_end(part: object) -> bool:
    return isinstance(part, Node) and part.kind is NodeKind.END and part.words in (phrases.END.write(), "Return")


def _depth(block: Block) -> float:
    """A decision that is alone in its block counts for little, since it may be an Else If."""
    inner = [side for own in block if isinstance(own, Choice) for side in (own.yes, own.no)]
    inner += [own.body for own in block if isinstance(own, Loop)]
    return (0.1 if len(block) == 1 and isinstance(block[0], Choice) else 1) + max(map(_depth, inner), default=0)


def _tidied(block: Block, ending: Jump | None, is_last: bool = True) -> Block:
    """Without the jumps that only say what reaching the block's end would do: `ending`, or else the routine's end."""

    def is_needless(part: object) -> bool:
        return part == ending if ending else _is_a_plain_end(part)

    def may_end(own: Block) -> bool:
        """Whether its last act, on some path, is needless."""
        last = own[-1] if own else None
        return is_needless(last) or (isinstance(last, Choice) and (may_end(last.yes) or may_end(last.no)))

    done: Block = []  # from the last back
    for part in reversed(block):
        if isinstance(part, Loop):
            part = Loop(part.head, _tidied(part.body, CONTINUE))
        elif isinstance(part, Choice):
            yes, no, is_at_end = part.yes, part.no, is_last and not done
            leaves = is_last and done and not (yes and no) and may_end(yes + no) and _never_falls(yes + no)
            if leaves and _depth(done) <= DEEPEST_ELSE:
                yes, no, done, is_at_end = yes or done[::-1], no or done[::-1], [], True
            part = Choice(part.test, _tidied(yes, ending, is_at_end), _tidied(no, ending, is_at_end))
        elif is_last and not done and is_needless(part) and part is block[-1]:
            continue
        done.append(part)
    return done[::-1]


def _never_falls(block: Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, Choice):
        return _never_falls(last.yes) and _never_falls(last.no)
    return isinstance(last, (Jump, GoTo)) or (isinstance(last, Node) and last.kind is NodeKind.END)


def _in_quotes(text: str) -> str:
    return '"' + re.sub('["“”„]', "'", text) + '"'


def _step(node: Node, is_quoted: bool) -> str:
    if node.kind is NodeKind.END and node.words == phrases.END.write():
        return "Stop"
    if node.kind is NodeKind.PASSAGE:
        return "Do Nothing"
    if is_quoted:
        lead_in = None if node.is_ours else LEAD_INS.get(node.symbol.shape.outline)
        return (lead_in or "Carry out ") + _in_quotes(node.words)
    return words.as_a_step(node.lead_in + node.words)


def _question(test: Node, is_yes: bool, is_quoted: bool) -> str:
    text = "an error happens before the Try ends" if ERROR in test.exits else test.words
    text = f"the answer to {_in_quotes(text)} is yes" if is_quoted else text
    meaning = words.test_of(text)
    if is_yes:
        return text
    signs = list(re.finditer(r"[<>=!≤≥≠]+", masked(text)))
    if isinstance(meaning, t.Binary) and meaning.operator in OPPOSITES and len(signs) == 1 and signs[0][0] in OPPOSITES:
        opposite = text[: signs[0].start()] + OPPOSITES[signs[0][0]] + text[signs[0].end() :]
        flipped = words.test_of(opposite)
        if isinstance(flipped, t.Binary) and flipped.operator == OPPOSITES[meaning.operator]:
            return opposite
    return f"NOT ({text})"

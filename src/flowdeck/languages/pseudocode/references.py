"""Finds the step that another names, by its number or its words: `Go to step 7`, `Repeat steps 2 to 4`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import english
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.scanner import ScannedLine
from flowdeck.languages.pseudocode.spellings import ASKING_WORDS, DEFINITIONS, LOOPS, BlockKind

NUMBER = r"\d+(?:\.\d+)*"
IN_WORDS = "one two three four five six seven eight nine ten".split()
STEPS = (
    rf"(?:from )?(?:the )?(?:steps?|lines?)(?: no\.?| number)?[ #-]*(?P<first>{NUMBER}|{'|'.join(IN_WORDS)})"
    rf"(?:(?:, ?{NUMBER})*,? ?(?:to|through|thru|and|&|,|-) ?(?:step ?)?(?P<last>{NUMBER}))?"
)
GOES = r"(?:go(?:es)?|jump|loop|return|skip|proceed|continue|move|perform|do|see)(?: back| on| ahead| directly)?"
AND_WHY = r"(?: again)?(?: ?\([^()]*\)|,? (?:and|to|with) (?!.*\b(?:if|until|while|else|otherwise|step)\b)[a-z].*)?"
WHO = r"(?:and )?(?:then )?(?:(?:it|we|you|they|(?:the )?(?:program|game|user|player)) (?:will |should |must )?)?"
GOES_TO = re.compile(
    rf"{WHO}(?:(?:{GOES} ?(?:to|at|from|with)?|\w+(?: back)? to"
    rf"|(?:re)?starts?(?: again| over| back)? (?:at|from)|(?P<repeat>repeat)) {STEPS}{AND_WHY}"
    rf"|(?:go ?to|(?:go back|return|back) to) \(?(?P<bare>{NUMBER})"
    r"|(?:(?:go|loop)(?: back)?|jump|return) ?to (?:label |the )?(?P<label>\w+(?: \w+){0,4}))\W*",
    re.IGNORECASE,
)
# These name no step exactly.
GOES_BACK = re.compile(
    WHO.replace(" ", "[ ]")
    + r"""(?:(?:make|have|let|take|send|require|force|allow)\ (?:them|(?:the\ )?(?:user|player))\ (?:to\ )?)?
      (?:go\ back\ and\ )?(?:
        (?P<start>(?:start|begin)s?\ (?:over|again)|(?:restart|repeat)s?(?:\ (?:the\ )?(?:program|game|app\w*|process))?
            |(?:(?:go|goes|loops?)(?:\ back)?\ to|returns?\ to
                |(?:repeat|start\ \w+|restart|loop)(?:\ (?:the\ )?\w+)?\ from)\ (?:the\ )?
             (?:start|beginning|top|first\ step)(?:\ of\ (?:the\ )?(?:program|game))?)
      | (?!.*(?:\?|\b(?:if|whether|like|want|wish|play)\b))  # a question for the user
        (?P<again>(?:try|ask|prompt|guess|input|enter|choose)(?:\ \w+){0,8}\ again
            |(?:(?:ask|prompt)(?:\ \w+){0,2}\ to\ )?re-?(?:prompt|enter|input|ask|try)
            |keep\ (?:on\ )?(?:ask|prompt)ing|repeat\ (?:the\ )?(?:prompt|question|input))\b.*
      | (?:(?:(?:go|goes|loops?|jump)\ )?back|returns?|redirect|go)\ to\ (?!step|line)(?P<noun>.+?))\W*""",
    re.IGNORECASE | re.VERBOSE,
)
# It stands for the steps above, and is none itself.
THE_SAME_AGAIN = re.compile(
    r"(?:repeat|do|continue|keep|loop|iterate|go)"
    r"(?: (?:on|this|that|so|it|these|the|above|all|same|previous|steps?|process|loop|through|again"
    r"|going|doing|looping|repeating|iterating))*",
    re.IGNORECASE,
)
VAGUE_WORDS = frozenset("the and for user player main first next program game again back step".split())
LABEL = re.compile(r"(?:label:? )?([^\W\d]\w*(?: \w+){0,4}):?", re.IGNORECASE)


def said(pattern: re.Pattern[str], step: t.Statement) -> re.Match[str] | None:
    return pattern.fullmatch(step.text) if isinstance(step, t.EnglishStep) else None


def _stems(words: str) -> set[str]:
    """Every word for asking counts as one."""
    found = {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", words.lower())} - VAGUE_WORDS
    return {"ask" if word in ASKING_WORDS or word == "question" else word for word in found}


class References:
    def __init__(self, scanned: list[ScannedLine], lines: list[p.Line]) -> None:
        self.starts = [line.at.line for line in lines if line.tokens and not isinstance(line.part, p.Starting)]
        self.lines = lines
        self.guesses: dict[Place, int] = {}  # the goals that were given for steps that name none exactly
        self.names: list[tuple[str, ScannedLine]] = []
        for line in scanned:
            if number := re.search(NUMBER, line.marker):
                self.names.append((number[0], line))
            if label := LABEL.fullmatch(line.code):
                self.names.append((label[1].lower(), line))
        numbered = [(name, line) for name, line in self.names if name[0].isdigit()]
        margin = min((line.indent for _, line in numbered), default=0)
        self.numbered_lines = [line.number for _, line in numbered]
        self.restarts = [line.number for name, line in numbered if name == "1" and line.indent == margin]

    def line_named(self, name: str, near: int) -> int:
        """Or 0. Each routine may number its steps afresh, and a list inside another isn't meant if that has it too."""
        name = str(IN_WORDS.index(name.lower()) + 1) if name.lower() in IN_WORDS else name.lower()
        found = [line for own, line in self.names if own == name]
        if len(found) > 1:
            run = bisect_right(self.restarts, near)
            found = [line for line in found if bisect_right(self.restarts, line.number) == run]
            found = [line for line in found if line.indent == min(own.indent for own in found)]
        return found[0].number if len(found) == 1 else 0

    def first_step(self, name: str, near: int) -> int:
        """The line of the statement that has the name, or that follows it; or 0."""
        line = self.line_named(name, near)
        after = bisect_left(self.starts, line)
        return self.starts[after] if line and after < len(self.starts) else 0

    def reaches(self, found: re.Match[str], line: int) -> bool:
        """Whether the steps that are to be repeated are all those from the first as far as the line."""
        if not found["last"] and "from" in found[0].lower():
            return True
        last = self.line_named(found["last"] or found["first"], line)
        return 0 < last <= line and not any(last < own < line for own in self.numbered_lines)

    def goal(self, step: t.Statement) -> int:
        """The line that the step sends the reader to, or 0."""
        if goal := self._named_goal(step):
            return goal
        if goal := self._guessed_goal(step):
            self.guesses[step.at] = goal
        return goal

    def _guessed_goal(self, step: t.Statement) -> int:
        if (found := said(GOES_TO, step)) and found["first"] and not (self.numbered_lines or found["last"]):
            number = found["first"].lower()
            if number in ("1", "one"):
                return self.starts[0]
            return int(number) if "line" in found[0].lower() and number in map(str, self.starts) else 0
        found = said(GOES_BACK, step)
        after = (below for own, below in pairwise(self.lines) if own.at == step.at)
        if not found or any(isinstance(own.part, p.SimpleSteps) for own in after):  # the next step may say how
            return 0
        if found["noun"]:
            return self._likeliest(found["noun"], step)
        if found["again"] and (entry := self._entry_named(found[0], step)):
            return entry
        goal, nearest, is_in_an_if = 0, 0, False
        for line, is_around in self._above(step):
            block = line.block
            is_in_an_if |= is_around and block is BlockKind.IF
            if found["start"]:
                goal = line.at.line
            elif is_in_an_if and isinstance(line.part, p.SimpleSteps):
                nearest = nearest or line.at.line
                if english.asks(line.words):
                    goal = line.at.line
                    continue
            if (goal and not found["start"]) or (is_around and block in LOOPS):
                return goal
        return goal or nearest

    def _entry_named(self, words: str, step: t.Statement) -> int:
        """The one that `Enter the cost again` is about, if just one step above asks for that; or 0."""
        wanted, above = _stems(words) - {"ask"}, list(self._above(step))
        asking = (line for line, _ in above if isinstance(line.part, p.SimpleSteps) and english.asks(line.words))
        named = [line.at.line for line in asking if wanted & _stems(line.words)]
        is_in_an_if = any(is_around and line.block is BlockKind.IF for line, is_around in above)
        return named[0] if len(named) == 1 and is_in_an_if and named[0] < step.at.line else 0

    def _likeliest(self, words: str, step: t.Statement) -> int:
        """The step above that has most of the words, or the first of a run of such steps; or 0."""
        wanted, best, goal, is_in_a_run = _stems(words), 0, 0, False
        above = list(self._above(step))
        branch = next((at for at, (line, is_around) in enumerate(above) if is_around), 0)  # it leads out of its own
        for line, _ in above[branch:]:
            is_a_step = isinstance(line.part, p.SimpleSteps) and not GOES_BACK.fullmatch(line.words)
            shared = len(wanted & _stems(line.words)) if is_a_step else 0
            is_in_a_run = shared > best or (is_in_a_run and shared == best)
            if is_in_a_run:
                best, goal = shared, line.at.line
        return goal

    def _above(self, step: t.Statement) -> Iterator[tuple[p.Line, bool]]:
        """Back to the start of its routine, but not inside other blocks. With each, whether it is round the step."""
        depth, is_another_branch = 0, False
        for line in reversed([own for own in self.lines if own.at.line <= step.at.line]):
            part = line.part
            if isinstance(part, p.Starting) or getattr(part, "block", None) in DEFINITIONS:
                return
            is_around = isinstance(part, (p.Opening, p.Repeating)) and not depth
            if line.at.line < step.at.line or not isinstance(part, (p.Closing, p.Testing)):
                depth += isinstance(part, (p.Closing, p.Testing)) - (
                    isinstance(part, (p.Opening, p.Repeating)) and depth > 0
                )
            is_another_branch = not is_around and (is_another_branch or (isinstance(part, p.Section) and not depth))
            if not (depth or is_another_branch) and line.tokens and part.at != step.at:
                yield line, is_around

    def _named_goal(self, step: t.Statement) -> int:
        found = said(GOES_TO, step)
        if not found or (found["last"] and not found["repeat"]):
            return 0
        goal = self.first_step(found["first"] or found["bare"] or found["label"], step.at.line)
        is_one_back = not found["last"] and goal < step.at.line  # `If not, repeat step 2`
        return goal if not found["repeat"] or is_one_back or self.reaches(found, self._numbered_at(step)) else 0

    def _numbered_at(self, step: t.Statement) -> int:
        """The line of the numbered step that it is, or is part of."""
        position = bisect_right(self.numbered_lines, step.at.line)
        return self.numbered_lines[position - 1] if position else 0

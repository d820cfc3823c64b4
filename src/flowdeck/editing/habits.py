"""How the author writes, so that a new line looks like the others."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from flowdeck.algorithm import tree as t
from flowdeck.editing.outline import END, FOOT, STEP, Role, TextOutline, TypedPhrase
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.notation import AP, AQA, CAMBRIDGE, NOTATIONS, OCR, TEXTBOOK
from flowdeck.languages.pseudocode.parts import Closing, SectionKind
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import BlockKind

T = TypeVar("T")
DECIDING = (BlockKind.IF, BlockKind.WHILE)
FRAMED = (*DECIDING, BlockKind.FOR, *s.ROUTINES)
KEYWORDS = {*s.DISPLAY_WORDS, *s.INPUT_WORDS, *"set declare call return if else while for repeat do".split()}


class NewLine(NamedTuple):
    words: str
    role: Role | None  # a brace on its own has none
    level: int = 0


def _usual(found: Iterable[T], default: T) -> T:
    return next((value for value, _ in Counter(found).most_common(1)), default)


def _capitals(word: str) -> str:
    return "upper" if word.isupper() else "lower" if word.islower() else "title"


def is_in_brackets(tokens: list[Token]) -> bool:
    depth = 0
    for token in tokens[:-1]:
        depth += (token.key == "(") - (token.key == ")")
        if depth == 0:
            return False
    return len(tokens) > 1 and tokens[-1].key == ")"


class Habits:
    """Each is what the text mostly does or, where it has no such line yet, what its notation does."""

    def __init__(self, outline: TextOutline) -> None:
        self.outline = outline
        self.notation = NOTATIONS.get(outline.reading.listing.notation, TEXTBOOK)
        self.is_ap, self.is_cambridge = self.notation is AP, self.notation is CAMBRIDGE
        self.is_for_an_exam = self.notation in (AP, AQA, CAMBRIDGE, OCR)
        self.is_ocr = self.notation is OCR
        firsts = [phrase.line.tokens[0] for phrase in outline.phrases if phrase.line.tokens]
        keywords = [first.text for first in firsts if first.key in KEYWORDS]
        usual_capitals = "lower" if self.is_ocr else "upper" if self.is_for_an_exam else "title"
        self.capitals = _usual(map(_capitals, keywords), usual_capitals)
        heads = [head for head in self._with_role(*FRAMED) if not self._is_on_one_row(head)]
        self.marking = _usual(map(marking_of, heads), "braces" if self.is_ap else "words")
        braced = [head for head in heads if head.keys[-1] == "{"]
        self.brace_stands_alone = _usual((head.tokens[-1].line > head.tokens[-2].line for head in braced), self.is_ap)
        self.colon = _usual((":" * (head.keys[-1] == ":") for head in heads), "")
        steps = [outline.rows.scanned[step.rows.stop - 1].code for step in self._with_role(STEP)]
        self.semicolon = _usual((";" * code.endswith(";") for code in steps), "")

    def _with_role(self, *roles: Role) -> list[TypedPhrase]:
        return [phrase for phrase in self.outline.phrases if phrase.role in roles]

    def _steps(self, kind: type[t.Statement]) -> list[TypedPhrase]:
        return [step for step in self._with_role(STEP) if isinstance(step.statement, kind)]

    def _is_on_one_row(self, head: TypedPhrase) -> bool:
        return len(self.outline.rows_of(head.entry.positions)) == 1

    def word(self, keyword: str) -> str:
        return {"upper": keyword.upper(), "lower": keyword.lower()}.get(self.capitals, keyword)

    # Steps

    def step(self, words: str, level: int = 0) -> NewLine:
        return NewLine(words if words.endswith(";") else words + self.semicolon, STEP, level)

    def nothing(self, level: int = 0) -> NewLine:
        return self.step("pass" if self.colon else self.word("Do Nothing"), level)

    @property
    def assignment(self) -> str:
        signs = (
            next((token.text for token in step.tokens if token.key in ("=", s.ARROW, "<")), "")
            for step in self._steps(t.Set)
        )
        return _usual(("<-" if sign == "<" else sign for sign in signs if sign), self.notation.assignment)

    def storing(self, target: str, value: str) -> str:
        sets = self._steps(t.Set)
        default = "" if self.is_for_an_exam or self.semicolon or self.colon else self.word("Set ")
        first = _usual((f"{own.tokens[0].text} " if own.keys[0] in ("set", "let") else "" for own in sets), default)
        if _usual((own.keys[0] == "set" and own.keys[2:3] == ["to"] for own in sets), False):
            return f"{first}{target} {'TO' if self.capitals == 'upper' else 'to'} {value}"
        return f"{first}{target} {self.assignment} {value}"

    def showing(self, items: str) -> str:
        shows = [step.tokens for step in self._steps(t.Display) if step.keys[0] in s.DISPLAY_WORDS[:-1]]
        word = _usual((tokens[0].text for tokens in shows), self.word("Output" if self.is_cambridge else "Display"))
        has_brackets = _usual((is_in_brackets(tokens[1:]) for tokens in shows), self.is_ap)
        return f"{word}({items})" if has_brackets else f"{word} {items}"

    def asking(self, target: str) -> str:
        inputs = [step.tokens[0] for step in self._steps(t.Input) if step.keys[0] in s.INPUT_WORDS]
        if self.is_ap and not inputs:
            return self.storing(target, "INPUT()")
        return f"{_usual((first.text for first in inputs), self.word('Input'))} {target}"

    def calling(self, call: str) -> str:
        is_bare = self.is_ap or bool(self.colon) or self.marking == "braces"
        has_word = _usual((step.keys[0] == "call" for step in self._steps(t.Perform)), not is_bare)
        return f"{self.word('Call')} {call}" if has_word else call

    def returning(self, value: str) -> str:
        return f"RETURN({value})" if self.is_ap and value else f"{self.word('Return')} {value}".strip()

    # Blocks

    def test(self, keyword: str, condition: str) -> str:
        tests = [head.line.words for head in self._with_role(*DECIDING)]
        has_brackets = _usual((words.startswith(("(", "NOT (")) for words in tests), self.marking == "braces")
        return f"{self.word(keyword)} ({condition})" if has_brackets else f"{self.word(keyword)} {condition}"

    def _after_test(self, role: Role) -> str:
        if role is BlockKind.WHILE:
            lasts = (head.line.tokens[-1].key for head in self._with_role(role))
            has_do = _usual((last == "do" for last in lasts), self.marking == "begin")
            return self.word(" Do") * has_do
        has_then = _usual(("then" in head.keys for head in self._with_role(BlockKind.IF)), self.marking == "words")
        return self.word(" Then") * (has_then and role in (BlockKind.IF, SectionKind.ELSE_IF))

    def heading(self, words: str, role: Role, marking: str) -> list[NewLine]:
        if marking == "braces" and self.brace_stands_alone:
            return [NewLine(words, role), NewLine("{", None)]
        if marking == "braces":
            return [NewLine(f"{words} {{", role)]
        heading = NewLine(words + (self._after_test(role) or self.colon), role)
        return [heading, NewLine(self.word("Begin"), None)] if marking == "begin" else [heading]

    def block(self, words: str, kind: BlockKind, body: list[NewLine], name: str = "") -> list[NewLine]:
        """`name` is that of its counter, or its keyword if it is a routine."""
        if self.marking == "indentation":
            return [*self.heading(words, kind, self.marking), *(body or [self.nothing(1)]), NewLine("", END)]
        closers = {"braces": "}", "begin": self.word("End") + self.semicolon}
        end = closers.get(self.marking) or self.ending(kind, name)
        return [*self.heading(words, kind, self.marking), *body, NewLine(end, END)]

    def ending(self, kind: BlockKind, name: str = "") -> str:
        ends = [head.entry.end for head in self._with_role(*FRAMED) if marking_of(head) == "words"]
        own = [end for end in ends if end.entry.head.role is kind and kind not in s.ROUTINES]
        if kind is BlockKind.FOR and _usual((end.keys[0] == "next" for end in own), self.is_cambridge or self.is_ocr):
            return f"{self.word('Next')} {name}".strip()
        if own:
            return _usual((words_of(list(end.line.tokens)) for end in own), "")
        joinings = (end.keys[0] != "end" for end in ends if end.keys[0].startswith("end"))
        is_joined = _usual(joinings, self.is_for_an_exam and not self.is_ap)
        return self.word(f"End{'' if is_joined else ' '}{name if kind in s.ROUTINES else kind.value}")

    def section(self, words: str, kind: SectionKind, marking: str) -> list[NewLine]:
        """It goes straight after the steps of the one before, which it closes."""
        lines = self.heading(words, kind, marking)
        if marking == "braces" and not self.brace_stands_alone:
            return [lines[0]._replace(words=f"}} {lines[0].words}")]
        closers = {"braces": "}", "begin": self.word("End")}
        return [NewLine(closers[marking], None), *lines] if marking in closers else lines

    @property
    def else_if(self) -> str:
        firsts = (head.line.tokens[0] for head in self._with_role(SectionKind.ELSE_IF))
        return _usual((own.text if own.key != "else" else "Else If" for own in firsts), "Else If")

    @property
    def repeats_until(self) -> bool:
        """Whether a loop that is tested last has Until, and not While."""
        return _usual(("until" in foot.keys for foot in self._with_role(FOOT)), self.is_for_an_exam)

    def tested_last(self, keyword: str, condition: str, body: list[NewLine]) -> list[NewLine]:
        first = _usual((head.tokens[0].text for head in self._with_role(BlockKind.DO)), "")
        usual = self.word("Repeat" if self.is_for_an_exam and not self.is_ocr else "Do")
        head = self.word("Do") if keyword == "While" else first or usual
        foot = self.test(keyword, condition) + self.semicolon
        if self.marking == "braces":
            return [*self.heading(head, BlockKind.DO, self.marking), *body, NewLine(f"}} {foot}", FOOT)]
        return [NewLine(head + self.colon, BlockKind.DO), *body, NewLine(foot, FOOT)]

    def routine_word(self, gives_a_value: bool) -> str:
        firsts = [head.tokens[0] for head in self.outline.routines if head.tokens[0].kind is TokenKind.WORD]
        fitting = (*s.FUNCTION_WORDS[:3], *(() if gives_a_value and not self.is_ap else s.MODULE_WORDS[:4]))
        found = (first.text for first in firsts if first.key in fitting and (gives_a_value or first.key != "function"))
        if self.is_ap or (self.is_cambridge and not gives_a_value):
            return _usual(found, "PROCEDURE")
        return _usual(found, "def" if self.colon else self.word("Function" if gives_a_value else "Module"))


def marking_of(head: TypedPhrase) -> str:
    """How the block that it heads is marked: by "words", "braces", "begin" and End, or "indentation"."""
    end = head.entry.end
    if head.keys[-1] == "{":
        return "braces"
    if head.keys[-1] == "begin" and isinstance(end.line.part, Closing) and end.line.part.is_bare:
        return "begin"
    return "words" if end.line.tokens else "indentation"

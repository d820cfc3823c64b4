"""A place among the tokens of one statement, and what its parsers note on the way."""

from collections.abc import Callable, Container
from typing import NamedTuple, TypeVar

from flowdeck.algorithm.errors import Excerpt, Place
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import OTHER_SIGNS

T = TypeVar("T")
NOTHING_MORE = Token(TokenKind.SIGN, "", "the end", 0, 0, 0, False)


class ParseError(Exception):
    """The tokens are not the form that was being tried. With a message, they are surely a mistake, not English."""

    def __init__(self, position: int, message: str = "", hint: str = "") -> None:
        self.position = position
        self.message = message
        self.hint = hint


class Surroundings(NamedTuple):
    """What the rest of the program says about a line."""

    has_files: bool = False  # so `Read a b` is no English
    is_in_select: bool = False
    leads_a_block: bool = False  # the next line is indented further, or is a brace
    is_at_margin: bool = False
    follows_a_head: bool = False  # of a block, so that Then is its word
    has_end_ifs: bool = False  # so an If with nothing indented under it need not have its step on its own line
    stands_alone: bool = False  # the next line could not be the first step of its block
    next_word: str = ""  # the first of the next line
    has_questions: bool = False  # with `Yes:` and `No:` under them
    has_arrows: bool = False  # so `REMOVE a, 1` is no English
    has_dos: bool = True  # so `Loop Until` may end one
    has_loop_ends: bool = False  # so that a loop's heading needs no indented steps
    has_catches: bool = False  # so `Try to open it` is no English
    has_cases: bool = False  # such as `Case 1`, so that a word before a colon is not one
    has_tries: bool = False  # nor is `Except if it is missing`

    @property
    def may_head_a_loop(self) -> bool:
        return self.leads_a_block or self.has_loop_ends


class Cursor:
    def __init__(self, tokens: list[Token], at: Place, surroundings: Surroundings) -> None:
        self.tokens = tokens
        self.at = at
        self.surroundings = surroundings
        self.position = 0
        self.deviation = ""  # the first way in which the words stray from the textbook's
        self.doubt: Readings | None = None
        self.furthest = ParseError(-1)

    def peek(self, ahead: int = 0) -> Token:
        position = self.position + ahead
        return self.tokens[position] if position < len(self.tokens) else NOTHING_MORE

    @property
    def key(self) -> str:
        return self.tokens[self.position].key if self.position < len(self.tokens) else NOTHING_MORE.key

    @property
    def is_done(self) -> bool:
        return self.position >= len(self.tokens)

    @property
    def rest(self) -> list[Token]:
        return self.tokens[self.position :]

    def take(self) -> Token:
        if self.is_done:
            raise self.misfit()
        token = self.tokens[self.position]
        self.position += 1
        if token.text in OTHER_SIGNS or token.text == "//":
            self.allow(f"`{token.text}` is not one of the textbook's signs")
        return token

    def accept(self, *keys: str) -> bool:
        """Takes the next token if it is any of these."""
        if self.key not in keys:
            return False
        self.take()
        return True

    def accept_all(self, *keys: str) -> bool:
        """Takes the next tokens if they are these, in order."""
        for ahead, key in enumerate(keys):
            if self.peek(ahead).key != key:
                return False
        self.position += len(keys)
        return True

    def tolerate(self, *keys: str) -> bool:
        """Like accept, for a word or sign that the textbook doesn't have here."""
        if self.key in keys:
            self.allow(f"the textbook has no `{self.peek().text}` here")
        return self.accept(*keys)

    def expect(self, *keys: str) -> None:
        if not self.accept(*keys):
            raise self.misfit()

    def expect_end(self) -> None:
        if not self.is_done:
            raise self.misfit()

    def finish(self, *parts: str) -> Place:
        """The place of a statement that must have taken all the tokens."""
        self.expect_end()
        return self.place(*parts)

    def name(self) -> str:
        if self.peek().kind is not TokenKind.WORD:
            raise self.misfit()
        return self.take().text

    def keyword(self, ours: str) -> str:
        """Takes a statement's first word, which stands for that word of ours."""
        token = self.take()
        if token.key != ours.lower():
            self.allow(f"the textbook's word for `{token.text}` is `{ours}`")
        return token.key

    def allow(self, deviation: str) -> None:
        self.deviation = self.deviation or deviation

    def misfit(self, message: str = "", hint: str = "") -> ParseError:
        return ParseError(self.position, message, hint)

    def attempt(self, parse: Callable[["Cursor"], T]) -> T | None:
        """What the parser gives; or, with everything as it was, nothing."""
        before = self.position, self.deviation, self.doubt
        try:
            return parse(self)
        except ParseError as misfit:
            if (bool(misfit.message), misfit.position) > (bool(self.furthest.message), self.furthest.position):
                self.furthest = misfit.with_traceback(None)
            self.position, self.deviation, self.doubt = before
            return None

    def find(self, keys: Container[str]) -> int | None:
        """The position of the next such token that is outside all brackets."""
        depth = 0
        for position in range(self.position, len(self.tokens)):
            key = self.tokens[position].key
            if depth <= 0 and key in keys:
                return position
            depth += (key in ("(", "[", "{")) - (key in (")", "]", "}"))
        return None

    def words_since(self, start: int) -> str:
        return words_of(self.tokens[start : self.position])

    def place(self, *parts: str, words: str | None = None) -> Place:
        """Where the tokens taken so far stand. A chart shows the words, which by default are all of them."""
        first, last = self.tokens[0], self.tokens[max(0, self.position - 1)]
        shown = self.words_since(0) if words is None else words
        return Place(self.at.file, self.at.line, Excerpt(shown, first.column, last.line, last.end, parts))

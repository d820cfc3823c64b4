"""Splits text into lines of tokens. It undoes what Word does to quotes and dashes, and sets comments aside."""

import re
from enum import Enum, auto
from typing import NamedTuple

from flowdeck.languages.pseudocode import capitals
from flowdeck.languages.pseudocode.margins import Margin, margins
from flowdeck.languages.pseudocode.spellings import (
    ARROW,
    BLOCK_WORDS,
    CATCH_WORDS,
    DISPLAY_WORDS,
    INPUT_WORDS,
    OTHER_SIGNS,
    OUR_SIGNS,
    ROUTINE_NOUNS,
    UPDATING_SIGNS,
)

WORD_MARKS = str.maketrans(
    {
        **dict.fromkeys("‘’‚", "'"),
        **dict.fromkeys("–—−‐‑", "-"),
        **dict.fromkeys("\u00a0\u202f\u2007\u2009", " "),
        **dict.fromkeys("\u200b\ufeff\u00ad", ""),
        "…": "...",
    }
)
# One character for another, so that columns stay true.
CODE_MARKS = str.maketrans({**dict.fromkeys("–—−‐‑", "-"), "\uf0df": "←", "\uf0ac": "←"})
SIGNS = OUR_SIGNS | OTHER_SIGNS
_LONG_SIGNS = sorted({*SIGNS, *UPDATING_SIGNS, "==", "!=", "<=", ">=", ".."}, key=len, reverse=True)
_NOT_IN_NAMES = "‘’‚“”„–—−‐‑…←→↔⌊⌋⌈⌉€√▷\u2000-\u200a\u202f\u3000"
_NOT_IN_NAMES += "".join(sign for sign in SIGNS if not sign.isascii())
# \w leaves out the combining marks that names in Indic and Thai scripts need.
_NAME = rf"[^\W\d²³](?:[^\W²³]|\u00ad|[^\x00-\u00b6{_NOT_IN_NAMES}])*"
TOKEN = re.compile(
    rf"""(?P<gap>[\s\u200b\ufeff\u00ad]*)(?:
        (?P<word>{_NAME})(?P<apostrophe>['’](?:s|t|re|ll|ve)\b(?!['’]))?
      | (?P<comment>//.*|▷.*|\\\\(?:\ |(?<!\S..)(?=\w)).*|\\\s*$|\#(?!\ ?of\b|[\d)]).*|\#$)
      | (?P<long_comment>/\*)
      | (?P<plain>"(?:[^"]|"")*"|'[^']*'|`(?:[^`]|``)*`)
      | [“”„"](?P<curly>(?:[^“”"]|[“”]{{2}}(?=[^\s,)]|\s+[^\W\d]))*)[“”"]
      | [‘’](?P<single>[^‘’']*)[‘’']
      | (?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
      | (?P<sign>{"|".join(map(re.escape, _LONG_SIGNS))}|\S)
      | $)""",
    re.VERBOSE,
)
WHOLE_LINE_COMMENT = re.compile(
    r"\s*(?:```|~~~|#|\\\\|\.\.\.|…|'[^']*$|--\s|REM\s|[-=_*]{4,}\s*$|[-=*]{3,}[^-=*].*[-=*]{3}\s*$)"
)
IN_BRACES = r"\{ ?[A-Za-z][\w'’]*(?:,? [\w'’%]+)+[.!]? ?\}\s*$"  # as in Pascal
# Comments of Basic, Pascal and Haskell, whose marks have other uses.
ASIDE = re.compile(rf" (?:' +(?=\S)(?:[^']|\b'\b)*$|{IN_BRACES}|-- [A-Za-z]+ (?!(?i:mod|div|and|or)\b)[A-Za-z].*)")


class TokenKind(Enum):
    WORD = auto()
    NUMBER = auto()
    TEXT = auto()
    PYTHON = auto()  # between backticks
    SIGN = auto()
    PROSE = auto()  # a word with an apostrophe


class Token(NamedTuple):
    kind: TokenKind
    text: str
    key: str  # a word in small letters, or the usual form of a sign; for a value, nothing
    line: int
    column: int
    end: int
    is_spaced: bool  # whether a space comes before it


class ScannedLine(NamedTuple):
    number: int
    indent: int
    tokens: list[Token]
    marker: str  # the number or bullet in front
    code: str
    comment: str


def words_of(tokens: list[Token]) -> str:
    """As they were typed, but on one line and with single spaces."""
    return "".join([f" {token.text}" if token.is_spaced else token.text for token in tokens]).removeprefix(" ")


def scan(text: str) -> list[ScannedLine]:
    lines = split_lines(text)
    scanner = _Scanner()
    if "{" in text and _has_braces_only_for_comments(text):
        scanner.whole_line_comment = re.compile(rf"{WHOLE_LINE_COMMENT.pattern}|\s*{IN_BRACES}")
    scanned = list(map(scanner.line, range(1, len(lines) + 1), lines, margins(lines)))
    if typed := capitals.as_typed([[token.text for token in line.tokens] for line in scanned], scanner.is_from_word):
        for line in scanned:
            line.tokens[:] = [token._replace(text=typed.get(token.text, token.text)) for token in line.tokens]
    return list(map(_undo_word, scanned)) if scanner.is_from_word else scanned


def _has_braces_only_for_comments(text: str) -> bool:
    """No other brace is in it, and none is under a line that could head a block."""
    heads = "|".join((*BLOCK_WORDS, *ROUTINE_NOUNS, *CATCH_WORDS, "do", "then", "try", "finally", "class", "main"))
    under_a_head = rf"(?im)(^[^\w\n]*({heads})\b.*|[):] *)\r?\n\s*\{{"
    return "{" not in re.sub(f"(?m){IN_BRACES}", "", text) and not re.search(under_a_head, text)


def _is_whole_statement(tokens: list[Token], mark: str) -> bool:
    """So that what follows the mark can only be a comment."""
    if len(tokens) < 2 or (tokens[-1].kind is TokenKind.SIGN and tokens[-1].key not in (")", "]")):
        return False
    stores = tokens[0].key not in (*BLOCK_WORDS, *DISPLAY_WORDS) and any(own.key in ("=", ARROW) for own in tokens[:3])
    return mark == "'" or stores or (mark == "{" and tokens[0].key in INPUT_WORDS)


def scan_label(text: str) -> list[Token]:
    """A chart's label has no margin and no comment, and its texts are exact."""
    return _Scanner(has_comments=False).line(1, text, Margin(0, 0)).tokens


def with_division(line: ScannedLine, text: str) -> ScannedLine:
    """The line of that text, with the `//` that began its comment taken as a sign."""
    return _Scanner(divides_up_to=line.tokens[-1].end).line(line.number, text, Margin(len(line.marker), line.indent))


def _undo_word(line: ScannedLine) -> ScannedLine:
    """Text between quotes is changed only if the code round it shows that Word has been at work."""
    tokens, code = [], line.code
    for token in line.tokens:
        plain = token.text.translate(WORD_MARKS) if token.text[0] == '"' else token.text
        code = code.replace(token.text, plain) if plain != token.text else code
        tokens.append(token._replace(text=plain))
    return line._replace(tokens=tokens, code=code)


class _Scanner:
    def __init__(self, has_comments: bool = True, divides_up_to: int = -1) -> None:
        self.divides_up_to = divides_up_to  # the last column at which `//` is no comment
        self.has_comments = has_comments
        self.whole_line_comment = WHOLE_LINE_COMMENT
        self.is_from_word = False
        self.is_in_comment = False

    def line(self, number: int, text: str, margin: Margin) -> ScannedLine:
        marker, position = text[: margin.width], margin.width
        if self.has_comments and not self.is_in_comment and self.whole_line_comment.match(text, position):
            return ScannedLine(number, margin.indent, [], marker, "", text[position:].strip())
        tokens: list[Token] = []
        code = comment = ""
        aside = self.has_comments and ASIDE.search(text)
        while position < len(text):
            if self.is_in_comment:
                end = self._end_of_comment(text, position)
                comment, position = comment + text[position:end], end
                continue
            found = TOKEN.match(text, position)
            assert found
            position, group, gap = found.end(), found.lastgroup, found["gap"]
            if not gap.isascii():
                self.is_from_word, gap = True, gap.translate(WORD_MARKS)
            may_divide = group == "comment" and (found.start() <= self.divides_up_to or not self.has_comments)
            if may_divide and found["comment"].startswith("//"):
                position = found.end("gap") + 2
                tokens.append(Token(TokenKind.SIGN, "//", "div", number, position - 2, position, bool(found["gap"])))
                code += gap + "//"
            elif group in ("comment", "long_comment") and self.has_comments:
                self.is_in_comment = group == "long_comment"
                comment += found[group]
            elif aside and aside.start() + 1 == found.end("gap") and _is_whole_statement(tokens, aside[0][1]):
                comment, position = aside[0].strip(), len(text)
            elif group != "gap":
                tokens.append(token := self._token(found, number, not tokens))
                code += gap + token.text
        return ScannedLine(number, margin.indent, tokens, marker, code.strip(), comment.strip())

    def _end_of_comment(self, text: str, position: int) -> int:
        end = text.find("*/", position)
        self.is_in_comment = end < 0
        return len(text) if end < 0 else end + 2

    def _token(self, found: re.Match[str], line: int, is_first: bool) -> Token:
        column, end, group = found.end("gap"), found.end(), found.lastgroup
        text = typed = found.string[column:end]
        kind, key = TokenKind.TEXT, ""
        if group in ("word", "apostrophe"):
            text = typed if typed.isascii() else typed.translate(WORD_MARKS)
            kind, key = TokenKind.WORD if group == "word" else TokenKind.PROSE, text.lower()
        elif group == "number":
            kind = TokenKind.NUMBER
        elif group == "plain":
            kind = TokenKind.PYTHON if typed[0] == "`" else TokenKind.TEXT
        elif group in ("curly", "single"):
            text = '"' + re.sub("[“”]", '"', found[group].translate(WORD_MARKS)) + '"'
        else:
            text = typed.translate(CODE_MARKS)
            kind, key = TokenKind.SIGN, SIGNS.get(text, text)
        self.is_from_word |= text != typed
        return Token(kind, text, key, line, column, end, is_first or bool(found["gap"]))


def split_lines(text: str) -> list[str]:
    return re.split(r"\r*\n|[\r\v]", text.rstrip("\r\n"))

"""Regroups lines into pieces of one statement each: joins continued lines, and splits at semicolons and braces."""

from collections.abc import Iterator
from typing import NamedTuple

from flowdeck.languages.pseudocode import english
from flowdeck.languages.pseudocode.clauses import sentences
from flowdeck.languages.pseudocode.grammar import ORDERS
from flowdeck.languages.pseudocode.scanner import ScannedLine, Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import (
    ACCESS_WORDS,
    ARROW,
    BLOCK_WORDS,
    CONNECTIVES,
    DISPLAY_WORDS,
    ROUTINE_NOUNS,
    VERBS,
)
from flowdeck.languages.pseudocode.wording import KEYWORDS

SIGNS_THAT_GO_ON = frozenset(", ( [ { + - * / & = ^ < > <= >= == != ← and or mod".split())
WORDS_THAT_GO_ON = ("and", "or", "mod", "div")
SIGNS_THAT_CARRY_ON = frozenset(", + - * / & ) ] and or".split())
STATEMENT_WORDS = frozenset("set display input declare call if else end while for return".split())
TEXTBOOK_STARTS = KEYWORDS | {"open", "read", "write"}
OTHER_STATEMENT_WORDS = frozenset("print output read write get until next".split())
AFTER_A_VALUE = frozenset((*WORDS_THAT_GO_ON, *"then do to step is in not for without times".split()))
BEFORE_A_VALUE = SIGNS_THAT_GO_ON | {":", "in", "not", "return", "case", "display"}
ENDS_NO_SENTENCE = frozenset("the an of with into than their its which is are will".split())
SHORTEST_WRAPPED, RIGHT_MARGIN = 8, 60  # tokens; a column


class Piece(NamedTuple):
    tokens: list[Token]
    indent: int
    follows_another: bool = False  # on the same line
    deviation: str = ""  # how it strays from the textbook's layout


def pieces(lines: list[ScannedLine]) -> list[Piece]:
    splitter = _Splitter()
    found: list[Piece] = []
    for joined in _joined([line for line in lines if line.tokens]):
        for sentence in sentences(joined.tokens):
            found += splitter.split(joined._replace(tokens=sentence))
    return found


def _joined(lines: list[ScannedLine]) -> Iterator[Piece]:
    pending = lines[::-1]
    while pending:
        line = pending.pop()
        tokens, deviation = list(line.tokens), ""
        while pending and not _starts_statement(pending[-1].tokens):
            if _is_a_sentences_mark(tokens, pending[-1]):
                break
            strays = ""
            may_be_cut = tokens[-1].key in ENDS_NO_SENTENCE or (
                line.marker and _is_a_full_item(line, tokens, pending[-1])
            )
            if may_be_cut and _is_wrapped(tokens, pending[-1]):
                strays = english.DEVIATION
            elif not _goes_on(tokens, pending[-1].tokens) and (
                line.comment or not _awaits_the_rest(tokens, pending[-1])
            ):
                if not _carries_on(tokens, pending[-1].tokens):
                    break
                strays = "a line goes on only if it ends in a comma or an operator"
            if _stands_apart(line, tokens, pending[-1]):
                break
            deviation = strays or deviation
            tokens += pending.pop().tokens
        yield Piece(tokens, line.indent, deviation=deviation)


def _stands_apart(first: ScannedLine, tokens: list[Token], after: ScannedLine) -> bool:
    """English isn't carried on by the next item of a list, by a line further out, or by one after a gap."""
    is_set_off = after.marker or after.indent < first.indent or after.number > tokens[-1].line + 1
    if not is_set_off or _has_open_bracket(tokens):
        return False
    if tokens[0].key in TEXTBOOK_STARTS:  # its code may have words side by side
        return bool(after.marker) and english.is_prose(after.tokens) and english.is_an_order(after.code)
    return english.is_prose([*tokens[1:], *after.tokens])


def _has_open_bracket(tokens: list[Token]) -> bool:
    return sum((token.key in ("(", "[", "{")) - (token.key in (")", "]", "}")) for token in tokens) > 0


def _is_a_full_item(line: ScannedLine, tokens: list[Token], after: ScannedLine) -> bool:
    """An item of a list that reaches the right margin. A further step would have a bullet of its own."""
    is_full = tokens[-1].end >= RIGHT_MARGIN and tokens[-1].kind is TokenKind.WORD
    if not is_full or line.comment or tokens[-1].key in ("then", "do") or not english.is_prose(after.tokens):
        return False
    has_its_step = any(token.key in (":", ",") for token in tokens)
    heads_it = tokens[0].key in BLOCK_WORDS and after.indent > line.indent and not has_its_step
    is_a_step = after.tokens[0].key in ORDERS or after.code[1:2] in ".)" or _is_assignment(after.tokens)
    return _has_open_bracket(tokens) or not (heads_it or is_a_step)


def _is_wrapped(tokens: list[Token], after: ScannedLine) -> bool:
    """A long sentence that breaks off after a word such as `the`, and goes on in small letters."""
    first = after.tokens[0]
    is_next = after.number == tokens[-1].line + 1 and not after.marker and first.text.islower()
    return (
        is_next and first.key not in BLOCK_WORDS | VERBS and len(tokens) > SHORTEST_WRAPPED and english.is_prose(tokens)
    )


def _awaits_the_rest(tokens: list[Token], after: ScannedLine) -> bool:
    """A keyword alone, with its condition or its name on the next line."""
    keyword, keys = (
        words_of(tokens).lower().removesuffix(":") if len(tokens) <= 2 else "",
        [token.key for token in after.tokens[:2]],
    )
    if keyword in ROUTINE_NOUNS:
        return keys[1:] == ["("] and not after.marker and keys[0] not in (*BLOCK_WORDS, *DISPLAY_WORDS)
    shows_a_test = any(token.key in ("then", "<", ">", "<=", ">=", "==", "!=") for token in after.tokens)
    is_a_test = keys[0] == "(" or (keys[0] not in VERBS | BLOCK_WORDS and (after.indent > 0 or shows_a_test))
    return keyword in ("if", "else if", "elif", "elseif", "while") and is_a_test


def _is_a_sentences_mark(tokens: list[Token], after: ScannedLine) -> bool:
    """Whether the sign at the line break only punctuates, as the comma of `If it rains,` does."""
    first, last = after.tokens[0], tokens[-1]
    if last.key not in (",", "-") and first.key not in ("-", "*"):
        return False
    if _has_open_bracket(tokens):
        return False
    keys = [token.key for token in tokens]
    if last.key not in (",", "-"):  # a bullet
        words = [token.kind is not TokenKind.SIGN and token.key not in WORDS_THAT_GO_ON for token in after.tokens[1:3]]
        return words == [True, True] or keys[-1] in (":", "then", "else", "do")
    if first.key in ("and", "or"):
        return False
    has_a_list = any(key in DISPLAY_WORDS for key in keys[1:]) and tokens[-2].kind is TokenKind.TEXT
    is_a_head = keys[keys[0] in CONNECTIVES] in BLOCK_WORDS and not has_a_list and keys[1] not in ("=", ARROW)
    if last.key == "-":
        starts_a_step = len(after.tokens) > 1 and first.key in VERBS or _is_assignment(after.tokens)
        return starts_a_step and is_a_head
    is_a_sentence = len(after.tokens) > 1 and after.tokens[1].kind is not TokenKind.SIGN
    return is_a_head or (is_a_sentence and (first.key in VERBS or first.key in BLOCK_WORDS))


def _starts_statement(tokens: list[Token]) -> bool:
    first = tokens[0].key
    if len(tokens) == 1:
        return first in ("else", "endif", "endwhile", "endfor")
    second = tokens[1]
    if first in STATEMENT_WORDS or first in OTHER_STATEMENT_WORDS:
        return second.kind is not TokenKind.SIGN and second.key not in WORDS_THAT_GO_ON
    return second.key == ARROW or (first, second.key) in (("or", "else"), ("else", ":"))


def ends_a_value(token: Token) -> bool:
    return token.key in (")", "]", "}") if token.kind is TokenKind.SIGN else token.key not in BEFORE_A_VALUE


def _goes_on(tokens: list[Token], after: list[Token]) -> bool:
    last = tokens[-1]
    if len(tokens) == 1:
        return False
    before = tokens[-2]
    if last.kind is TokenKind.WORD:
        return last.key in WORDS_THAT_GO_ON and ends_a_value(before) and not _ends_in_a_name(tokens)
    if last.key == "{":
        return not _opens_a_block(tokens, len(tokens) - 1)
    if last.key in ("+", "-") and before.key == last.key and not last.is_spaced:
        return False  # count++
    if last.key == ">" and not last.is_spaced and any(token.key == "<" for token in tokens):
        return False  # List<Pet>, or Print <total>
    if last.key not in (",", "(", "[") and (_is_a_sentence(after) or _is_a_unit(tokens)):
        return False
    if last.key in (">", "<", "*", "mod"):  # English can end in these: Print a *
        return before.key not in DISPLAY_WORDS and not _is_assignment(after)
    return last.key in SIGNS_THAT_GO_ON


def _is_a_sentence(tokens: list[Token]) -> bool:
    """A verb and more words, which could not be the rest of an expression."""
    has_words = len(tokens) > 1 and tokens[1].kind is not TokenKind.SIGN and tokens[1].key not in AFTER_A_VALUE
    return (has_words or [token.key for token in tokens[:2]] == ["add", "to"]) and tokens[0].key in VERBS


def _is_a_unit(tokens: list[Token]) -> bool:
    """As in `Rate: %`, `the rate in %` and `Add 5%`."""
    before, last = tokens[-2:]
    return last.text == "%" and (not ends_a_value(before) or (before.kind is TokenKind.NUMBER and not last.is_spaced))


def _ends_in_a_name(tokens: list[Token]) -> bool:
    """A variable can be called mod or div."""
    keys = [token.key for token in tokens]
    is_declared = keys[0] in ("declare", "module", "class", "record", *ACCESS_WORDS) and "=" not in keys
    is_file_step = keys[0] in ("open", "read", "write") and len(keys) == 3
    return is_declared or is_file_step or len(keys) == 2 or keys[-2] in ("to", "step", "as", ".")


def _is_assignment(tokens: list[Token]) -> bool:
    return len(tokens) > 2 and tokens[1].key in ("=", ARROW)


def _carries_on(tokens: list[Token], after: list[Token]) -> bool:
    first = after[0]
    if first.kind is TokenKind.TEXT:
        is_a_case = any(token.key == ":" for token in after)
        return tokens[0].key in DISPLAY_WORDS and not is_a_case
    if first.key == "}":  # the end of a list that was written over several lines
        opened = [position for position, token in enumerate(tokens) if token.key == "{"]
        closed = sum(token.key == "}" for token in tokens)
        return sum(not _opens_a_block(tokens, position) for position in opened) > closed
    if first.key in ("+", "-") and len(after) > 1 and (after[1].key == first.key or any(t.key == ":" for t in after)):
        return False  # ++count, or the case -1 :
    return first.key in SIGNS_THAT_CARRY_ON and tokens[-1].key not in ("}", ";", ".")


def _opens_a_block(tokens: list[Token], position: int) -> bool:
    """Whether the brace there is not the start of a list or dictionary."""
    if position == 0:
        return True
    before = tokens[position - 1]
    if before.key == ":":
        return tokens[0].key in ("case", "default", "if", "else", "while", "for") and position == len(tokens) - 1
    return before.key == ";" or (ends_a_value(before) and before.key not in ("select", "stop", "raise", "while", "if"))


def _has_three_parts(tokens: list[Token]) -> bool:
    keys = [token.key for token in tokens]
    return keys[:-1].count(";") >= 2 and {"to", "in", "downto", "{"}.isdisjoint(keys[: keys.index(";")])


class _Splitter:
    def split(self, joined: Piece) -> list[Piece]:
        tokens = joined.tokens
        if len(tokens) == 1 and tokens[0].key != ";" or not any(token.key in (";", "{", "}") for token in tokens):
            return [joined]
        if len(tokens) > 3 and tokens[-2].key == ";" and tokens[-1].key in ("do", "then"):  # as in a shell
            tokens = [*tokens[:-2], tokens[-1]]
        groups: list[list[Token]] = [[]]
        depth, deviation = 0, joined.deviation
        # For i = 0; i < n; i++
        in_heading = 2 * (tokens[0].key == "for" and tokens[1].key != "(" and _has_three_parts(tokens))
        for token in tokens:
            is_block_brace = token.key == "}" or (token.key == "{" and self._starts_block(groups[-1], token))
            if depth == 0 and is_block_brace:
                groups += [[token], []]
            elif token.key == ";" and in_heading:
                in_heading -= 1
                groups[-1].append(token)
            elif depth == 0 and token.key == ";":
                groups.append([])
                deviation = "a statement needs no semicolon, and has a line to itself"
            else:
                depth = max(0, depth + (token.key in ("(", "[", "{")) - (token.key in (")", "]", "}")))
                groups[-1].append(token)
        filled = [group for group in groups if group]
        return [Piece(group, joined.indent, position > 0, deviation) for position, group in enumerate(filled)]

    def _starts_block(self, before: list[Token], brace: Token) -> bool:
        is_file_step = len(before) == 2 and before[0].key == "write"
        return not is_file_step and _opens_a_block([*before, brace], len(before))

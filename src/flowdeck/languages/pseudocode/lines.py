"""Parses each piece of pseudocode as code, as English, or as a mistake, and goes on whichever it is."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.types import UNSEEN
from flowdeck.languages.pseudocode import clauses, english, mistakes, steps
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.declarations import OUR_TYPES
from flowdeck.languages.pseudocode.findings import Findings, Readings
from flowdeck.languages.pseudocode.frames.forms import frame
from flowdeck.languages.pseudocode.pieces import Piece
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import BlockKind

FILE_WORDS = re.compile(
    r"""\b(?:(?:in|out)putfile\b|openfile\(|file(?:\[\])*\ +\w+\ *(?:$|[=,)\[])|for\ (?:reading|writing|appending)$)
      | ^open\ [\w.]+\ ["']""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
ENDS_AN_INLINE_STEP = ("else", "otherwise", "elseif", "endif", "endwhile", "endfor", "end", "until", "next")
STARTS_A_BRANCH = ("if", "else", "elif", "elseif", "otherwise")
MUST_BE_CODE = (*s.MODULE_WORDS[:3], "function")
NOT_A_NAME = ("will", "should", "is", "must", "to", "for", "that", "")  # a number has no key
CASE = re.compile(r"""case ["'\d]""", re.IGNORECASE)
MOST_ON_ONE_LINE = 200


def uses_files(codes: Iterable[str]) -> bool:
    return bool(FILE_WORDS.search("\n".join(codes)))


class Parsed:
    """One piece's part, and the tokens that follow it on its line."""

    def __init__(self, part: p.Part, cursor: Cursor, problem: FlowdeckError | None = None) -> None:
        self.part = part
        self.rest = [] if [token.key for token in cursor.rest] in (["."], ["!"]) else cursor.rest
        self.deviation = cursor.deviation or "a statement has no full stop" * (self.rest != cursor.rest)
        self.doubt = cursor.doubt
        self.problem = problem


def parse(tokens: list[Token], at: Place, surroundings: Surroundings, has_blocks: bool = True) -> Parsed:
    tokens = with_hyphens_joined(tokens)
    cursor = Cursor(tokens, at, surroundings)
    part = _as_code(cursor, has_blocks)
    if part and not _is_english(part):
        return Parsed(part, cursor)
    if len(tokens) > 1 and tokens[-1].key in (".", "!", ","):  # a sentence's full stop
        shorter = Cursor(tokens[:-1], at, surroundings)
        shorter.allow("a statement has no full stop")
        if short_part := _as_code(shorter, has_blocks):
            return Parsed(short_part, shorter)
    if near_miss := _corrected(tokens, at, surroundings, has_blocks):
        return near_miss
    if part:
        return Parsed(part, cursor)
    cursor.position = len(tokens)
    cursor.allow(english.DEVIATION)
    if _reads_as_english(cursor):
        return Parsed(p.SimpleSteps(cursor.place(), english.as_step(cursor)), cursor)
    stand_in = _stand_in(cursor) if has_blocks else None
    problem = mistakes.explain(tokens, cursor.furthest, at)
    return Parsed(stand_in or p.SimpleSteps(cursor.place(), english.as_step(cursor)), cursor, problem)


def with_hyphens_joined(tokens: list[Token]) -> list[Token]:
    """Sub-routine is one word, at the start of a line or after End."""
    start = tokens[0].key == "end"
    three = tokens[start : start + 3]
    if [token.key for token in three] != ["sub", "-", "routine"]:
        return tokens
    word = three[0]._replace(text=words_of(three), key="subroutine", end=three[-1].end)
    return [*tokens[:start], word, *tokens[start + 3 :]]


def _as_code(cursor: Cursor, has_blocks: bool) -> p.Part | None:
    if has_blocks and (part := frame(cursor)):
        return part
    statements = steps.step(cursor)
    return p.SimpleSteps(statements[0].at, statements) if statements else None


def _is_english(part: p.Part) -> bool:
    match part:
        case p.Opening(statement=t.If(arms=[arm])):
            return isinstance(arm.test, t.EnglishTest)
        case p.Opening(statement=t.While(test=test)) | p.Section(test=test) | p.Testing(test=test):
            return isinstance(test, t.EnglishTest)
    return isinstance(part, p.Closing) and bool(part.name) and BlockKind.FOR not in part.blocks


def _corrected(tokens: list[Token], at: Place, surroundings: Surroundings, has_blocks: bool) -> Parsed | None:
    """The line as it would be with a near miss of a keyword put right, if that makes it code."""
    for position, keyword in mistakes.corrections(tokens):
        typed = tokens[position]
        fixed = [*tokens[:position], typed._replace(key=keyword.lower()), *tokens[position + 1 :]]
        cursor = Cursor(fixed, at, surroundings)
        part = _as_code(cursor, has_blocks)
        is_plainly_a_slip = position == 0 and len(keyword) > 4 and mistakes.is_scrambled(typed.key, keyword.lower())
        if part is None and is_plainly_a_slip:
            cursor.position = len(tokens)
            part = p.SimpleSteps(cursor.place(), english.as_step(cursor))
        if part and (is_plainly_a_slip or not _is_english(part)):
            return Parsed(
                part, cursor, FlowdeckError(f"`{typed.text}` is not a keyword, did you mean `{keyword}`?", at)
            )
    return None


def _reads_as_english(cursor: Cursor) -> bool:
    tokens = cursor.tokens
    first = tokens[0].key
    if cursor.furthest.message or english.has_open_quote(tokens) or mistakes.inner_quotes(tokens):
        return False
    is_a_heading = first in MUST_BE_CODE and len(tokens) > 1 and tokens[1].key not in NOT_A_NAME
    if first in ("if", "while", "else", "elseif", "until") or is_a_heading:
        return False
    if cursor.surroundings.leads_a_block and _is_a_heading(tokens, cursor.surroundings):
        return False
    if first == "case" and cursor.surroundings.is_in_select:
        return False
    if first in ("declare", "constant") and len(tokens) > 1 and tokens[1].key in OUR_TYPES:
        return False
    if cursor.surroundings.leads_a_block and tokens[-1].key == ":" and first in s.INPUT_OR_OUTPUT_VERBS:
        return True  # the lines under it say what
    if first in s.DISPLAY_WORDS and steps.goes_on_to_stop(tokens):
        return True  # to be divided
    if first == "input" and _ends_in_an_aside(tokens):
        return True
    if first in mistakes.PATTERNS:
        return english.is_prose(tokens[1:]) or _is_only_words(tokens[1:])
    is_a_formula = any(token.key in ("=", s.ARROW) for token in tokens)
    has_words = any(token.kind in english.WORDS for token in tokens)
    return english.is_prose(tokens) or (has_words and not is_a_formula and not _is_a_call(tokens))


def _is_a_heading(tokens: list[Token], surroundings: Surroundings) -> bool:
    """By its shape, though its parameters can't be read."""
    keys = [token.key for token in tokens]
    is_a_step = keys[0] in s.BLOCK_WORDS or (keys[0] in s.VERBS and keys[0] != "define") or "=" in keys
    if "(" not in keys or keys[-1] not in (")", ":") or is_a_step:
        return False
    is_named = not tokens[keys.index("(")].is_spaced and (keys.index("(") <= 2 or keys[1] == "<")
    return keys[0] in ("void", "def") or (is_named and (surroundings.is_at_margin or surroundings.next_word == "{"))


def _is_only_words(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[-1].key != "to" and all(token.kind is not TokenKind.SIGN for token in tokens)


def _ends_in_an_aside(tokens: list[Token]) -> bool:
    """As in `Input size (small/large)`."""
    return len(tokens) > 4 and (tokens[2].key, tokens[-1].key) == ("(", ")") and tokens[2].is_spaced


def _is_a_call(tokens: list[Token]) -> bool:
    return len(tokens) > 1 and tokens[1].key == "(" and not tokens[1].is_spaced


def _stand_in(cursor: Cursor) -> p.Part | None:
    """The part that a faulty line plays in its block, so that the lines round it can still be nested."""
    keys = [token.key for token in cursor.tokens]
    skipped = 2 if keys[:2] == ["else", "if"] else 0 if keys[0] == "for" else 1
    words = words_of([token for token in cursor.tokens[skipped:] if token.key != "then"])
    at, test = cursor.place(words=words), t.EnglishTest(words)
    if keys[0] in ("else", "elseif"):
        return p.Section(at, p.SectionKind.ELSE_IF, test)
    if keys[0] in ("while", "until"):
        return p.Testing(at, test, keys[0] == "until", keys[0] == "while", True)
    if keys[0] == "case" and cursor.surroundings.is_in_select:
        return p.Section(at, p.SectionKind.CASE, choices=(p.Choice((("==", test, words.removesuffix(":")),)),))
    if keys[0] == "if":
        return p.Opening(at, BlockKind.IF, t.If(at, (t.Arm(at, test, ()),)))
    if keys[0] == "for":
        return p.Opening(at, BlockKind.FOR, t.While(at, test, ()))
    if keys[0] in ("select", "switch"):
        at = cursor.place(words, words)
        return p.Opening(at, BlockKind.SELECT, t.Select(at, test, ()))
    is_a_heading = cursor.surroundings.leads_a_block and _is_a_heading(cursor.tokens, cursor.surroundings)
    return _stand_in_heading(cursor) if is_a_heading or {*keys[:2]} & {*MUST_BE_CODE} else None


def _stand_in_heading(cursor: Cursor) -> p.Part:
    keys = [token.key for token in cursor.tokens]
    end = keys.index("(") if "(" in keys else len(keys)
    start = 1 if keys[0] in MUST_BE_CODE else max(0, end - 1)
    named = cursor.tokens[start:end]
    names = [token.text for token in named if token.kind is TokenKind.WORD and token.key not in OUR_TYPES]
    at = cursor.place(words_of(cursor.tokens[:start]), words_of(cursor.tokens[start:]))
    routine = t.Routine(at, "_".join(names)[:60] or "unnamed", (), UNSEEN, (), at)
    return p.Opening(at, BlockKind.FUNCTION if "function" in keys[:2] else BlockKind.MODULE, routine)


class LineParser:
    """Goes through a program's pieces, keeping what each needs to know of those round it."""

    def __init__(self, file: str, has_files: bool, findings: Findings) -> None:
        self.file = file
        self._around = Surroundings(has_files)
        self.findings = findings
        self.lines: list[p.Line] = []
        self.faults: dict[int, FlowdeckError] = {}  # by the position of the line
        self._open_selects = 0
        self._list_indent: int | None = None  # of a step such as `Make a table of:`, whose data need be no code
        self.doubts: dict[Place, Readings] = {}

    def read(self, pieces: list[Piece]) -> None:
        firsts = {piece.tokens[0].key for piece in pieces}
        ends = {_end_word(piece) for piece in pieces}
        self._around = self._around._replace(
            has_arrows=any(token.key == s.ARROW for piece in pieces for token in piece.tokens),
            has_dos=not firsts.isdisjoint(("do", "repeat")),
            has_loop_ends="endloop" in ends,
            has_catches=not firsts.isdisjoint(s.CATCH_WORDS),
            has_cases=any(CASE.match(words_of(own.tokens)) for own in pieces if own.tokens[0].key == "case"),
            has_tries="try" in firsts,
        )
        margin = min((piece.indent for piece in pieces), default=0)
        indents_ifs = any(own.tokens[0].key == "if" and below.indent > own.indent for own, below in pairwise(pieces))
        for position, piece in enumerate(pieces):
            after = pieces[position + 1] if position + 1 < len(pieces) else None
            next_word = after.tokens[0].key if after else ""
            is_above_steps = (
                after is not None and after.indent > piece.indent and next_word not in ("else", "otherwise")
            )
            leads = is_above_steps or next_word == "{"
            is_whole = indents_ifs and not leads and piece.tokens[0].key == "if" and _is_left_unended(pieces, position)
            self._around = self._around._replace(
                leads_a_block=leads,
                has_end_ifs="endif" in ends and not is_whole,
                stands_alone=is_whole or after is None or after.indent < piece.indent or next_word in STARTS_A_BRANCH,
                is_at_margin=piece.indent == margin,
                next_word=next_word,
                has_questions=self._around.has_questions
                or (next_word == "yes" and (leads or piece.tokens[-1].key == "?")),
            )
            self._read_piece(piece)

    def _read_piece(self, piece: Piece) -> None:
        """A block's first steps, and even its end, may share its line. They are given the indent they would have."""
        is_inline = piece.follows_another and bool(self.lines) and self.lines[-1].is_inline
        indent = self.lines[-1].indent if is_inline else piece.indent
        pending, deviation = [piece.tokens], piece.deviation
        while pending:
            tokens = pending.pop()
            if is_inline and (end := _end_of_inline_step(tokens, piece.tokens)):
                tokens, pending = tokens[:end], [*pending, tokens[end:]]
            if is_inline and tokens[0].key in ENDS_AN_INLINE_STEP:
                indent = max(piece.indent, indent - 1)
            parsed = self._parsed(tokens)
            while _is_plain_english(parsed) and (divided := clauses.divided(tokens, self._has_steps)):
                tokens, pending = divided[0], [*pending, *divided[:0:-1]]
                parsed = self._parsed(tokens, has_blocks=tokens[0].key in ("if", "do", "while", "for"))
            if is_inline:
                deviation = "each statement has a line to itself"
            taken = tuple(tokens[: len(tokens) - len(parsed.rest)])
            self._add(parsed, p.Line(parsed.part, indent, parsed.deviation or deviation, is_inline, tokens=taken))
            if parsed.rest and indent - piece.indent < MOST_ON_ONE_LINE:
                pending.append(parsed.rest)
            elif parsed.rest:
                self.findings.unclear("this line has too many statements", parsed.part.at)
            if parsed.rest or pending:
                is_inline = True
                indent += isinstance(parsed.part, (p.Opening, p.Section, p.Testing, p.Repeating, p.Filler))

    def _parsed(self, tokens: list[Token], has_blocks: bool = True) -> Parsed:
        before = self.lines[-1].part if self.lines else None
        starts_a_pass = tokens[0].key == "then" and len(tokens) > 1 and getattr(before, "block", None) in s.LOOPS
        follows_a_head = isinstance(before, (p.Opening, p.Section, p.Testing)) and not starts_a_pass
        around = self._around
        if self._open_selects or follows_a_head:
            around = around._replace(is_in_select=self._open_selects > 0, follows_a_head=follows_a_head)
        return parse(tokens, Place(self.file, tokens[0].line), around, has_blocks)

    def _has_steps(self, heading: list[Token]) -> bool:
        """After it on its line, or under it."""
        return self._around.leads_a_block or bool(self._parsed(heading).rest)

    def _add(self, parsed: Parsed, line: p.Line) -> None:
        if self._list_indent is not None and line.indent <= self._list_indent:
            self._list_indent = None
        is_a_step = isinstance(line.part, p.SimpleSteps)
        if self._list_indent is None and line.tokens[-1].key == ":" and _is_plain_english(parsed):
            self._list_indent = line.indent
        if parsed.problem and not (is_a_step and self._list_indent is not None and line.tokens[0].key not in s.VERBS):
            self.faults[len(self.lines)] = parsed.problem
        if parsed.doubt:
            self.doubts[line.at] = parsed.doubt
        self.lines.append(line)
        part = line.part
        if isinstance(part, p.Opening) and part.block is BlockKind.SELECT:
            self._open_selects += 1
        elif isinstance(part, p.Closing) and part.blocks == (BlockKind.SELECT,):
            self._open_selects = max(0, self._open_selects - 1)


def _is_plain_english(parsed: Parsed) -> bool:
    part = parsed.part
    return isinstance(part, p.SimpleSteps) and isinstance(part.statements[0], t.EnglishStep) and not parsed.problem


def _is_left_unended(pieces: list[Piece], position: int) -> bool:
    """No End or Else is level with the If there."""
    indent = pieces[position].indent
    level = takewhile(lambda own: own.indent == indent, pieces[position + 1 : position + MOST_ON_ONE_LINE])
    return not any(_end_word(own) == "endif" or own.tokens[0].key in ("else", "{") for own in level)


def _end_word(piece: Piece) -> str:
    """`endif`, for `End If`."""
    first, *others = piece.tokens
    return first.key + others[0].key if first.key == "end" and others else first.key


def _end_of_inline_step(tokens: list[Token], line: list[Token]) -> int:
    """Where an Else or an End follows a step on the same line, or 0."""
    if tokens[0].key in ("if", *ENDS_AN_INLINE_STEP):
        return 0
    for position in range(1, len(tokens)):
        key, after = tokens[position].key, [token.key for token in tokens[position + 1 : position + 3]]
        if key in ("else", "otherwise", "elseif", "endif", "endwhile", "endfor"):
            return position
        if key == "until" and any(own.key in ("repeat", "do") for own in line[: len(line) - len(tokens)]):
            return position
        if (key == "end" and after[:1] and after[0] in s.ENDINGS) or (
            key == "next" and tokens[position].text == "NEXT"
        ):
            return position
    return 0

"""Marks each decision, loop, jump and heading that its author gave no keyword, or no extent.

It lists what needs no mark, so whatever any rule reads into an English sentence is marked without that rule's help.
"""

import re
from functools import cached_property
from itertools import dropwhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names
from flowdeck.languages.pseudocode import english, grammar
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.findings import NOTE, Findings
from flowdeck.languages.pseudocode.scanner import ScannedLine, Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import BlockKind
from flowdeck.languages.pseudocode.tidying import has_an_english_test, is_english

DECISION, LOOP, JUMP, HEADING, ATTEMPT = "a decision", "a loop", "a jump", "a heading", "a Try or Catch"
DEFINING = (*s.MODULE_WORDS, *s.FUNCTION_WORDS, *s.ACCESS_WORDS, *s.ROUTINE_NOUNS, *s.START_WORDS)
# How a line starts, if it says itself what it is.
KEYWORDS = {
    DECISION: r"(if|(or )?else|elseif|els?if|otherwise|select|switch|case(where)?|yes|no|false)\b",
    LOOP: r"((do)?(while|until)|whilst|as long as|repeat|loop|iterate|foreach)\b|do( :)?$"
    r"|do\b.*(\b(while|until|times|forever|following|for)\b|[<>=])"
    r"|for( \(.*:|\b.*(\b(each|every|all|in|from|to|downto|through|times|range)\b|[=←<>;]))",
    HEADING: rf"(declare |\w+ (?=function \w))?({'|'.join(DEFINING)}|static|define|main|class|record|type|struct\w*)\b",
    ATTEMPT: r"(try|catch|except|finally|on)\b",
}
SURE_WAYS = {
    DECISION: "start it with If",
    LOOP: "start it with While, For or Repeat",
    JUMP: "put it on a line of its own",
    HEADING: "start it with Function",
    ATTEMPT: "start it with Try or Catch",
}
SIGNATURE = re.compile(r"[\w<>\[\]*&]+ [\w:]+\(|\w+ ?\([\w<>\[\]*&]+ \w+[,)]")  # it has a type, as no call has
LEADS_IN = (*s.CONNECTIVES, *s.SYMBOL_WORDS, ",", ":", "-")
LEAVES = ("go", "goto", "return", "exit", "stop", "break", "continue", "repeat", *s.STOP_WORDS)  # so nothing follows
MOST_ON_A_LINE = 9  # statements that are looked at
ENDS_A_STATEMENT = (".", "?", ";", "{", "}")


def mark_inferences(lines: list[p.Line], scanned: list[ScannedLine], program: t.Program, findings: Findings) -> None:
    """`lines` are as they were matched."""
    worded = [line for line in lines if line.tokens]
    if not any(line.deviation for line in worded):
        return
    inferences = _Inferences(worded, scanned, program, findings)
    faulty = {problem.place.line for problem in findings.problems if problem.place}
    for position, line in enumerate(worded):
        if line.at.line not in findings.marks and (found := inferences.at(position)):
            message, mark = found
            if line.at.line not in faulty:
                findings.warn(message, line.at)
            shown_on = worded[min(position + _has_no_symbol(line.part), len(worded) - 1)]
            where = "" if shown_on.at.line == line.at.line else f"line {line.at.line} is "
            findings.marks.setdefault(shown_on.at.line, f"{NOTE} {where}{mark}")
    for routine in () if any(map(is_english, worded)) else program.functions:  # English may call it in its own way
        name, mark = routine.name.lower(), f"taken as {HEADING}"
        if findings.marks.get(routine.at.line) == f"{NOTE} {mark}" and name != "main" and name not in inferences.called:
            message = "nothing calls this, so the steps under it could be a function, or carry on from those above"
            findings.ambiguous(message, routine.at, "Call it, or make it a comment.", mark)


def _is_an_else(part: p.Part) -> bool:
    return getattr(part, "kind", None) is p.SectionKind.ELSE


def _has_no_symbol(part: p.Part) -> bool:
    return _is_an_else(part) or _kind(part) == ATTEMPT or getattr(part, "block", None) is BlockKind.DO


def _kind(part: p.Part) -> str:
    if isinstance(part, (p.Testing, p.Repeating)):
        return LOOP
    if isinstance(part, p.Section):
        return {BlockKind.IF: DECISION, BlockKind.TRY: ATTEMPT}.get(p.OWNERS[part.kind][0], "")
    if not isinstance(part, p.Opening):
        return ""
    if part.block in s.DEFINITIONS:
        return HEADING
    if part.block in s.LOOPS:
        return LOOP
    return {BlockKind.IF: DECISION, BlockKind.SELECT: DECISION, BlockKind.TRY: ATTEMPT}.get(part.block, "")


class _Inferences:
    def __init__(self, lines: list[p.Line], scanned: list[ScannedLine], program: t.Program, findings: Findings) -> None:
        self.lines, self.scanned, self.program, self.findings = lines, scanned, program, findings
        self.is_flat = len({line.indent for line in lines if not line.is_inline}) == 1

    @cached_property
    def called(self) -> set[str]:
        return {name.lower() for name in called_names(self.program)}

    def at(self, position: int) -> tuple[str, str] | None:
        """A warning, and its mark."""
        if kind := self._inferred(position):
            return f"this is read as {kind} from its wording alone; if it is one, {SURE_WAYS[kind]}", f"taken as {kind}"
        line, after = self.lines[position], self.lines[position + 1 : position + 2]
        if not (after and after[0].is_inline):
            return None
        is_worded = has_an_english_test(line.part)
        if not (is_worded or (_is_an_else(line.part) and is_english(after[0]))):
            return None
        if is_worded and self._runs_into(line, after[0]):
            message = "nothing shows where this heading ends and its step starts; put Then or a comma between them"
            return message, "its step may start elsewhere"
        if self._may_go_on(position):
            message = "only the rest of this line is drawn inside this; if the lines below are too, indent them"
            return message, "may go on below"
        return None

    def _inferred(self, position: int) -> str:
        line = self.lines[position]
        kind, first = _kind(line.part), line.tokens[0]
        if self._is_mid_sentence(position):
            return kind or JUMP
        if not kind:
            return ""
        typed = next(token for token in self.scanned[first.line - 1].tokens if token.column == first.column)
        if not first.key.startswith(typed.key):  # nobody typed its keyword
            return kind
        has_an_if = any(own.key in ("if", "when") for own in self.scanned[first.line - 1].tokens)
        is_an_else = first.key in ("else", "otherwise") and not has_an_if
        if is_an_else and has_an_english_test(line.part) and not grammar.is_a_statement(list(line.tokens)):
            return kind
        words = " ".join(token.key for token in dropwhile(lambda token: token.key in LEADS_IN, line.tokens))
        if re.match(KEYWORDS[kind], words) or re.match(KEYWORDS[kind], first.key):
            return ""
        if kind == HEADING:
            return "" if self._is_plainly_a_heading(line) else kind
        is_answered = any(own.code.lower().startswith("yes") for own in self.scanned[first.line : first.line + 1])
        return "" if kind == DECISION and is_answered else kind

    def _is_plainly_a_heading(self, line: p.Line) -> bool:
        """It is called, or has a type or a brace, as `area(r)` may."""
        name = getattr(line.statement, "name", "")
        is_code = line.is_braced or SIGNATURE.match(words_of(list(line.tokens)))
        return name.lower() in self.called or bool(is_code and "(" in line.words)

    def _earlier(self, line: p.Line) -> list[Token]:
        """What was typed before it on its line."""
        first = line.tokens[0]
        return [token for token in self.scanned[first.line - 1].tokens if token.column < first.column]

    def _is_mid_sentence(self, position: int) -> bool:
        """It was typed after an English step. An Else or an End there belongs to a block that is already open."""
        line = self.lines[position]
        first = line.tokens[0]
        beside = (own for own in self.lines[max(0, position - 1) : position + 2] if own.tokens[0].line == first.line)
        steps = [own for own in beside if own.tokens[0].column < first.column and isinstance(own.part, p.SimpleSteps)]
        if not steps or isinstance(line.part, (p.Section, p.Closing, p.Testing)):
            return False
        return is_english(steps[0]) and self._earlier(line)[-1].key not in ENDS_A_STATEMENT

    def _runs_into(self, line: p.Line, step: p.Line) -> bool:
        """As in `If the tank is empty give a warning`. A verb in capitals, or one with a text, stands out by itself."""
        earlier, (verb, *rest) = self._earlier(step), step.tokens
        if not earlier or earlier[-1].kind is not TokenKind.WORD or earlier[-1].key in ("then", "do", "and"):
            return False
        has_a_text = verb.key in s.DISPLAY_WORDS and any(token.kind is TokenKind.TEXT for token in rest[:2])
        stands_out = has_a_text or verb.key == "return" or (verb.text.isupper() and not earlier[-1].text.isupper())
        return not (stands_out or english.ANSWER.fullmatch(words_of(earlier[1:])))

    def _may_go_on(self, position: int) -> bool:
        """Where no line is indented, the next step could be inside too, unless a number or a full stop parts them."""
        number = self.lines[position].tokens[0].line
        near = self.lines[position : position + MOST_ON_A_LINE]
        _, *steps = (own for own in near if own.tokens[0].line == number)
        after = next((own for own in near if own.tokens[0].line == number + 1), None)
        if not self.is_flat or not after or number + 1 in self.findings.marks:
            return False
        if not steps or steps[-1].tokens[0].key in LEAVES or any(_is_an_else(own.part) for own in steps):
            return False
        if _kind(self.lines[position].part) == LOOP:
            return not isinstance(after.part, (p.Closing, p.Section))
        is_parted = self.scanned[number].marker or self.scanned[number - 1].tokens[-1].key == "."
        return isinstance(after.part, p.SimpleSteps) and not is_parted

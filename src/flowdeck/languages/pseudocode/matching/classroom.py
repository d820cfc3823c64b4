"""Matches blocks that are marked in any way, or wrongly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import MAX_BLOCK_DEPTH
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import tidying
from flowdeck.languages.pseudocode.matching.guesses import (
    MISTAKEN,
    UNCLEAR,
    UNTIDY,
    UNUSUAL,
    Guess,
    OpenBlock,
    Remark,
    Severity,
)
from flowdeck.languages.pseudocode.matching.textbook import COMES_BEFORE, HOLDERS, TextbookMatcher, opens
from flowdeck.languages.pseudocode.scanner import words_of
from flowdeck.languages.pseudocode.spellings import DEFINITIONS, LOOPS, ROUTINES, BlockKind


def ending_of(kind: BlockKind) -> str:
    return "`While` or `Until`" if kind is BlockKind.DO else f"`End {kind.value}`"


class ClassroomMatcher(TextbookMatcher):
    """Takes any classroom's way of marking blocks, and gets past mistakes."""

    def __init__(self, lines: list[p.Line]) -> None:
        super().__init__(lines)
        self.is_laid_out = len({line.indent for line in lines}) > 1
        self.has_english = any(map(tidying.is_english, lines))
        self.is_textbook = not any(line.deviation for line in lines)
        self.has_stop = any(line.words.lower() == "stop" for line in lines)
        # From each position on: how many more blocks of a kind open than have an End of their own,
        self.surplus: list[Counter[BlockKind | None]] = [Counter()]
        # and the kinds that some line could still close.
        self.closable: list[frozenset[BlockKind]] = [frozenset()]
        for line in reversed(lines):
            self._count(line)
        self.surplus.reverse()
        self.closable.reverse()
        closers = [line.part for line in lines if isinstance(line.part, p.Closing) and len(line.part.blocks) <= 2]
        self.has_end_words = 3 * len(closers) >= sum(bool(opens(line.part)) for line in lines)  # as a habit
        ends = [line.part for line in lines[:-1] if isinstance(line.part, p.Closing)]
        self.has_inner_ends = any(end.blocks[0] not in DEFINITIONS for end in (*ends, *closers))
        self.has_if_ends = any(BlockKind.IF in end.blocks for end in (*ends, *closers))
        self.has_routine_ends = any(closer.blocks[0] in ROUTINES for closer in closers)

    def _count(self, line: p.Line) -> None:
        part, surplus, closable = line.part, self.surplus[-1], self.closable[-1]
        if kind := opens(part):
            surplus = Counter(surplus)
            surplus[kind] += 1
        if isinstance(part, p.Closing):
            closable |= {*part.blocks, *(LOOPS if part.blocks[0] in LOOPS else ())}
            if len(part.blocks) == 1 and part.blocks[0] not in LOOPS:
                surplus = Counter(surplus)
                surplus[part.blocks[0]] -= 1
        elif isinstance(part, p.Testing) and part.may_end:
            closable |= {BlockKind.DO}
        self.surplus.append(surplus)
        self.closable.append(closable)

    def may_head(self, part: p.Testing) -> bool:
        return True

    def owners(self, part: p.Section | p.Closing) -> tuple[BlockKind, ...]:
        return p.OWNERS[part.kind] if isinstance(part, p.Section) else part.blocks

    def untidiness(self, block: OpenBlock, line: p.Line) -> int:
        return UNTIDY * (line.indent != block.indent and not block.is_braced)

    def readings(self, guess: Guess, position: int) -> Iterator[Guess]:
        for settled in self.after_indentation(guess, position):
            yield from super().readings(settled, position)

    def after_indentation(self, guess: Guess, position: int) -> Iterator[Guess]:
        """Each block that the line is not indented within either ends here, or must be ended by a word."""
        top, line = guess.top, self.lines[position]
        if top and line.indent < top.indent and self.is_left_open(top) and not self.is_its_else(guess, line):
            yield from self.after_indentation(self.forced_shut(guess, position), position)
            return
        if not top or not top.is_indented or line.indent > top.indent:
            yield guess
            return
        if line.indent == top.indent and self.belongs(line.part, top):
            yield guess
            if isinstance(line.part, p.Section):
                return
        elif top.kind in self.closable[position] or not self.may_end_unmarked(guess, position):
            yield guess._replace(cost=guess.cost + UNTIDY).with_top(top._replace(is_indented=False))
        if self.may_end_unmarked(guess, position):
            yield from self.after_indentation(self.ended_by_indentation(guess, position), position)

    def is_its_else(self, guess: Guess, line: p.Line) -> bool:
        """However it is indented, since no other block could have it."""
        owners = [block for block in guess.blocks if self.belongs(line.part, block)]
        return isinstance(line.part, p.Section) and owners == [guess.top]

    def is_left_open(self, block: OpenBlock) -> bool:
        """Whether nothing marks its end, so that it can't outlast the indentation of its own heading."""
        is_flat = not (block.is_indented or block.is_braced or self.leads_a_block(block.position))
        if block.kind in ROUTINES:
            return is_flat and not (self.has_routine_ends or self.has_inner_ends)
        head, first = self.lines[block.position], self.lines[block.position + 1]
        if first.indent < head.indent and not tidying.has_an_english_test(head.part):
            return False  # it would be empty, so its indentation is a slip
        return is_flat and block.kind in (BlockKind.IF, BlockKind.WHILE, BlockKind.FOR) and not self.has_inner_ends

    def belongs(self, part: p.Part, block: OpenBlock) -> bool:
        if isinstance(part, p.Section):
            return block.kind in self.owners(part) and block.section not in COMES_BEFORE[part.kind]
        if isinstance(part, p.Closing):
            return block.kind in part.blocks or (block.kind in LOOPS and part.blocks[0] in LOOPS)
        return isinstance(part, p.Testing) and part.may_end and block.kind is BlockKind.DO

    def may_end_unmarked(self, guess: Guess, position: int) -> bool:
        """Not if the End words still to come need every block of its kind."""
        top = guess.blocks[-1]
        opener = self.lines[top.position].part
        if top.kind is BlockKind.DO and not (isinstance(opener, p.Opening) and opener.is_endless):
            return False
        return sum(block.kind is top.kind for block in guess.blocks) + self.surplus[position][top.kind] > 0

    def ended_by_indentation(self, guess: Guess, position: int) -> Guess:
        top = guess.blocks[-1]
        opener, last = self.lines[top.position], self.lines[position - 1]
        ends_with_return = top.kind in ROUTINES and last.words.lower().startswith("return")
        has_own_words = self.has_routine_ends if ends_with_return else self.has_end_words
        is_a_slip = has_own_words and not self.lines[top.position + 1].is_inline
        message = f"{self.lacks_its_end(top)}; it is taken to end with its indentation, on line {last.at.line}"
        remark = Remark(Severity.WARNING if is_a_slip else Severity.DEVIATION, message, opener.at)
        return self.ended(guess.then(remark, UNTIDY * is_a_slip), position)

    def lacks_its_end(self, block: OpenBlock) -> str:
        ending = "`}`" if block.is_braced else ending_of(block.kind)
        return f"the `{block.kind.value}` on line {self.lines[block.position].at.line} has no {ending}"

    def ended(self, guess: Guess, position: int) -> Guess:
        """With a Closing that nobody wrote."""
        last = self.lines[position - 1]
        at = Place(last.at.file, last.at.line)
        return guess.then(p.Line(p.Closing(at, (guess.blocks[-1].kind,)), last.indent)).closed()

    def opening(self, guess: Guess, position: int, line: p.Line) -> Iterator[Guess]:
        kind, top = opens(line.part), guess.top
        as_step = line.part.as_step if isinstance(line.part, p.Opening) else ()
        after = self.lines[position + 1].part if position + 1 < len(self.lines) else None
        has_members = kind is BlockKind.CLASS and getattr(after, "block", None) in ROUTINES
        if self.is_only_a_step(position, guess):
            step = t.EnglishStep(line.at, words_of(list(line.tokens)))
            yield guess.then(tidying.as_step(line, as_step or (step,)))
            return
        if as_step and not (self.leads_a_block(position) or has_members or isinstance(after, p.Section)):
            yield guess.then(tidying.as_step(line, as_step), UNUSUAL)
        if top and top.kind is kind is BlockKind.CLASS and line.indent <= top.indent:
            yield from self.opening(self.forced_shut(guess, position), position, line)
        elif kind not in DEFINITIONS or not top or top.kind in HOLDERS:
            yield from self.opened(guess, position, line)
        elif top.kind in ROUTINES:
            inside = Remark(Severity.WARNING, "this definition is inside another; it is taken to stand apart", line.at)
            yield from self.opened(guess.then(inside), position, line, UNUSUAL)
            yield from self.opening(self.forced_shut(guess, position), position, line)

    def is_only_a_step(self, position: int, guess: Guess) -> bool:
        """Among English: `Switch the two`, with no cases, or a `Repeat` or a `function…` that ends its block."""
        line, after = self.lines[position], self.lines[position + 1 : position + 2]
        kind = opens(line.part)
        if kind is BlockKind.SELECT:
            return self.has_english and not any(isinstance(own.part, p.Section) for own in after)
        is_inside = guess.top and guess.top.kind not in (*HOLDERS, *ROUTINES)
        is_last = (is_inside or kind is BlockKind.DO) and all(own.indent < line.indent for own in after)
        return bool(self.has_english and is_last and line.tokens and kind in (BlockKind.DO, *ROUTINES))

    def testing(self, guess: Guess, position: int, part: p.Testing) -> Iterator[Guess]:
        yield from super().testing(guess, position, part)
        if part.as_step and not self.leads_a_block(position):
            yield guess.then(tidying.as_step(self.lines[position], part.as_step), UNUSUAL)

    def starting(self, guess: Guess, position: int) -> Iterator[Guess]:
        line = self.lines[position]
        deviation = Remark(Severity.DEVIATION, f"the textbook has no `{line.words}` here", line.at)
        guess = guess.then(deviation) if position else guess
        if guess.top:
            yield guess._replace(cost=guess.cost + UNTIDY)
        else:
            frame = OpenBlock(position, BlockKind.PROGRAM, line.indent, is_indented=False)
            yield guess.then(line)._replace(blocks=(frame,))

    def closing(self, guess: Guess, position: int, part: p.Closing) -> Iterator[Guess]:
        top, line = guess.top, self.lines[position]
        is_its_only_step = top and self.leads_a_block(position - 1) and top.kind is BlockKind.IF and part.is_bare
        if is_its_only_step and isinstance(self.lines[position - 1].part, (p.Section, p.Opening)):
            yield guess.then(tidying.as_stop(line))
            return
        if top and self.may_be_a_stop(top, position):
            message = f"the `End` on line {line.at.line} could end the program, or only this `If`"
            doubt = Remark(Severity.AMBIGUOUS, message, self.lines[top.position].at, "Write `Stop`, or `End If`.")
            yield guess.then(doubt).then(tidying.as_stop(line))
            return
        if top and top.is_braced == part.is_brace:
            yield from self.closing_the_top(guess, top, line, part)
        if top and self.ends_only_a_part(guess, position, part):
            early = Remark(Severity.WARNING, f"this `{line.words}` is left out, since its `If` goes on below", line.at)
            yield guess.then(early, UNTIDY)
        if top and line.words.lower() == "end loop" and top.kind is BlockKind.IF and line.indent > top.indent:
            if any(block.kind in LOOPS for block in guess.blocks):
                yield guess.then(line._replace(part=p.Jumping(line.at, "Exit", "")), UNTIDY)
        if guess.spare_ends and guess.spare_ends[0] in part.blocks and not (part.is_brace or part.is_bare):
            needless = Remark(
                Severity.DEVIATION, f"the block has already ended, so it needs no `{line.words}`", line.at
            )
            rest = guess.spare_ends[1:] if guess.spare_ends[0] is BlockKind.IF else ()
            yield guess.then(needless, UNUSUAL)._replace(spare_ends=rest)
        elif guess.spare_ends == LOOPS and part.blocks[0] in LOOPS:
            yield guess.then(Remark(Severity.DEVIATION, f"a `Do` needs no `{line.words}`", line.at), UNUSUAL)
        if BlockKind.PROGRAM in part.blocks and not part.is_brace:
            yield from self.ending_the_program(guess, position)

    def may_be_a_stop(self, top: OpenBlock, position: int) -> bool:
        """A bare End that is level with the steps of an If, with more steps further out below it."""
        before, line, *after = self.lines[position - 1 : position + 2]
        is_bare = isinstance(line.part, p.Closing) and line.part.is_bare and not (line.is_inline or before.is_inline)
        is_level = top.is_indented and before.indent == line.indent > top.indent
        goes_on = any(own.indent < line.indent and not isinstance(own.part, p.Closing) for own in after)
        return is_bare and top.kind is BlockKind.IF and is_level and goes_on and after[0].block not in DEFINITIONS

    def ends_only_a_part(self, guess: Guess, position: int, part: p.Closing) -> bool:
        """An End If before an Else that is level with the same If, and with no If round it."""
        *outer, top = guess.blocks
        after = self.lines[position + 1] if position + 1 < len(self.lines) else None
        if not (after and isinstance(after.part, p.Section) and part.blocks == (BlockKind.IF,) == (top.kind,)):
            return False
        has_a_rival = any(block.indent >= top.indent and block.kind in self.owners(after.part) for block in outer)
        return after.indent == top.indent and self.belongs(after.part, top) and not has_a_rival

    def closing_the_top(self, guess: Guess, top: OpenBlock, line: p.Line, part: p.Closing) -> Iterator[Guess]:
        cost, opener = self.untidiness(top, line), self.lines[top.position]
        is_endless = isinstance(opener.part, p.Opening) and opener.part.is_endless
        if top.kind is BlockKind.DO and not is_endless:
            if part.blocks != LOOPS:
                return
            endless = Remark(Severity.WARNING, "this loop has no test, so it is taken to go on for ever", opener.at)
            guess = guess.then(endless, MISTAKEN)
        if top.kind not in part.blocks:
            if top.kind not in LOOPS or part.blocks[0] not in LOOPS or cost:
                return
            message = f"`{line.words}` is taken to end the `{top.kind.value}` on line {opener.at.line}"
            guess = guess.then(Remark(Severity.WARNING, message, line.at), MISTAKEN)
        has_its_own_word = top.kind is part.blocks[0] and not part.is_bare
        if not has_its_own_word and (top.kind is part.blocks[0] or top.kind is not BlockKind.PROGRAM):
            line = line._replace(deviation=f"the textbook ends this block with {ending_of(top.kind)}")
        if part.is_bare and line.at == self.lines[-1].at and top.kind is not guess.blocks[0].kind is BlockKind.PROGRAM:
            if not top.is_indented:  # the program's own End may have been meant
                hint = f"Add {ending_of(top.kind)} where its statements end."
                guess = guess.then(Remark(Severity.ASSUMED, self.lacks_its_end(top), opener.at, hint), UNTIDY)
        spare = (top.kind,) * (top.else_ifs + (part.is_brace or line.words.lower().endswith("else")))
        yield guess.then(line, cost).closed()._replace(spare_ends=spare)

    def ending_the_program(self, guess: Guess, position: int) -> Iterator[Guess]:
        """An End that closes no block: the program's last line, a Stop, or the end of what comes before an Else."""
        line, top = self.lines[position], guess.top
        after = self.lines[position + 1].part if position + 1 < len(self.lines) else None
        if top is None:
            yield guess.then(line)
        elif isinstance(after, p.Section) and line.indent <= top.indent:
            yield guess.then(Remark(Severity.DEVIATION, f"the textbook has no `{line.words}` here", line.at))
        else:
            yield guess.then(tidying.as_stop(line), UNTIDY if line.indent > top.indent else MISTAKEN)

    def endings(self, guess: Guess) -> Iterator[Guess]:
        end = len(self.lines)
        while top := guess.top:
            if top.kind is BlockKind.PROGRAM:
                guess = self.ended(guess._replace(cost=guess.cost + UNUSUAL * (not self.has_stop)), end)
            elif top.is_indented and self.may_end_unmarked(guess, end):
                guess = self.ended_by_indentation(guess, end)
            else:
                guess = self.forced_shut(guess, end)
        yield guess

    def forced_shut(self, guess: Guess, position: int) -> Guess:
        """A routine plainly ends where the next begins. Where any other block ends, nothing says."""
        top = guess.blocks[-1]
        opener = self.lines[top.position]
        is_last = position == len(self.lines)
        where = "where its statements end" if is_last else f"before line {self.lines[position].at.line}"
        hint = f"Add {'`}`' if top.is_braced else ending_of(top.kind)} {where}."
        is_clear = top.kind in ROUTINES and (
            is_last
            or opens(self.lines[position].part) in DEFINITIONS
            or (self.lines[position].indent < top.indent and self.is_left_open(top))
        )
        is_clear |= top.kind is BlockKind.CLASS and (is_last or opens(self.lines[position].part) is BlockKind.CLASS)
        can_be_assumed = top.kind in (BlockKind.IF, BlockKind.SELECT, BlockKind.TRY, *LOOPS)
        severity = Severity.WARNING if is_clear else Severity.ASSUMED if can_be_assumed else Severity.UNCLEAR
        taken = f"; it is taken to end on line {self.lines[position - 1].at.line}" * is_clear
        remark = Remark(severity, self.lacks_its_end(top) + taken, opener.at, hint)
        return self.ended(guess.then(remark, MISTAKEN if is_clear else UNCLEAR), position)

    def recoveries(self, guesses: list[Guess], position: int) -> list[Guess]:
        """No guess can take the line. Either some blocks above it lack their ends, or it is astray."""
        found: list[Guess] = []
        for guess in guesses:
            remark = self.astray(guess, position)
            if self.is_only_extra(guess, position):
                found.append(guess.then(remark._replace(severity=Severity.PROBLEM), UNCLEAR + UNTIDY))
            elif stand_in := self.stand_in(position):
                stray = guess.then(remark._replace(severity=Severity.STRAY), UNCLEAR + UNTIDY)
                found += self.opened(stray, position, stand_in)
            else:
                found.append(guess.then(remark, UNCLEAR + UNTIDY))
            while guess.blocks and not (readings := list(self.readings(guess, position))):
                guess = self.forced_shut(guess, position)
            found += readings if guess.blocks else self.readings(guess, position)
        return found

    def stand_in(self, position: int) -> p.Line | None:
        """It is drawn as a decision or a step of its own, so that one slip doesn't cost the whole chart."""
        line = self.lines[position]
        part = line.part
        if self.is_textbook or opens(part):
            return line if opens(part) in DEFINITIONS and not self.is_textbook else None
        if not isinstance(part, p.Section) or part.test is None:
            return tidying.as_step(line, (t.EnglishStep(line.at, words_of(list(line.tokens))),))
        return line._replace(part=p.Opening(line.at, BlockKind.IF, t.If(line.at, (t.Arm(line.at, part.test, ()),))))

    def is_only_extra(self, guess: Guess, position: int) -> bool:
        """An End that is written twice, or an End Module after the last of the statements that have no module."""
        line, before = self.lines[position], self.lines[position - 1]
        if not isinstance(line.part, p.Closing) or position == 0:
            return False
        if self.is_laid_out and not self.is_textbook:  # its indentation still shows the blocks
            return True
        is_last = position + 1 == len(self.lines) or opens(self.lines[position + 1].part) in DEFINITIONS
        is_doubled = isinstance(before.part, p.Closing) and (before.indent, before.part.blocks) == (
            line.indent,
            line.part.blocks,
        )
        return (is_doubled and self.is_laid_out) or (is_last and not guess.blocks and line.part.blocks[0] in ROUTINES)

    def astray(self, guess: Guess, position: int) -> Remark:
        line = self.lines[position]
        part = line.part
        if isinstance(part, p.Closing) and part.is_brace:
            return Remark(Severity.UNCLEAR, "this `}` has no `{` to belong to", line.at)
        if isinstance(part, (p.Section, p.Closing)):
            words, opener = part.kind.value if isinstance(part, p.Section) else line.words, self.owners(part)[0].value
        elif isinstance(part, p.Testing) and not part.may_head:
            words, opener = "Until" if part.is_until else "While", "Do"
        elif len(guess.blocks) > MAX_BLOCK_DEPTH:
            return Remark(Severity.UNCLEAR, f"blocks are nested too deeply (over {MAX_BLOCK_DEPTH} levels)", line.at)
        else:
            return Remark(Severity.UNCLEAR, "a definition cannot stand inside a block", line.at)
        hint = f"Remove it, or look for a missing `{opener}` or a line out of order above it."
        if isinstance(part, p.Closing) and guess.top and guess.top.kind not in (*DEFINITIONS, BlockKind.PROGRAM):
            top = guess.top
            hint = f"The `{top.kind.value}` on line {self.lines[top.position].at.line} ends with {ending_of(top.kind)}."
        return Remark(Severity.UNCLEAR, f"this `{words}` has no `{opener}` to belong to", line.at, hint)

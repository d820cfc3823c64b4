"""Builds the tree from well-formed lines. What the tree has no node for is spelt out in plainer steps."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice, pairwise, takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Excerpt, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import UNSEEN
from flowdeck.algorithm.walk import assigned_names, chain, counting_parts, names_in, walk
from flowdeck.languages.pseudocode import english, tidying
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.notation import TEXTBOOK, Notation
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import DEFINITIONS, LOOPS, ROUTINES, BlockKind

Sections = list[tuple[p.Section, t.Block]]
STEADY_FUNCTIONS = {"length", "len"}


def reworded(at: Place, words: str, *parts: str) -> Place:
    return at._replace(excerpt=(at.excerpt or Excerpt(""))._replace(words=words, parts=parts))


def _parts(at: Place) -> tuple[str, ...]:
    return at.excerpt.parts if at.excerpt else ()


def _words(at: Place) -> list[str]:
    return re.findall(r"\w+", at.excerpt.words.lower()) if at.excerpt else []


class Nester:
    def __init__(self, lines: list[p.Line], notation: Notation, taken: set[str], findings: Findings) -> None:
        """`taken` has every word of the program, in small letters."""
        self.pending = lines[::-1]
        self.notation = notation
        self.taken = taken
        self.findings = findings
        self.open: list[p.Opening] = []
        self.classes: list[t.Class] = []
        self.functions: list[t.Routine] = []
        self.depths: dict[int, int] = {}  # of each line, by its number
        self.ends: dict[Place, Place] = {}  # from each block's first line to its last
        self.remarks: list[Place] = []  # English that is no part of the program
        self.landings: dict[tuple[Place, str], tuple[t.Landing, ...]] = {}  # by outer loop, and Exit or Continue
        self.lines = lines
        self.routines: dict[str, list[t.Routine]] = {}  # their headings, by name in small letters
        for line in lines:
            if isinstance(heading := line.statement, t.Routine):
                self.routines.setdefault(heading.name.lower(), []).append(heading)

    @cached_property
    def times_set(self) -> Counter[str]:
        """How many lines store in each variable, by its name in small letters."""
        counts: Counter[str] = Counter()
        for line in self.lines:
            if isinstance(line.part, p.SimpleSteps):
                counts.update(name.lower() for name in assigned_names(line.part.statements))
        return counts

    def program(self) -> t.Program:
        top: list[t.Statement] = []
        while self.pending:
            top += self.block()
            if self.pending and isinstance((line := self.take()).part, p.Closing):
                top += self.end_of_program(line)
        has_main = any(function.name.lower() == "main" for function in self.functions)
        others = [statement for statement in top if not isinstance(statement, t.Declare)]
        if has_main and all(isinstance(own, t.EnglishStep) and not english.is_surely_a_step(own.at) for own in others):
            self.remarks += [statement.at for statement in others]
            top = [statement for statement in top if isinstance(statement, t.Declare)]
        return t.Program(tuple(top), tuple(self.classes), tuple(self.functions))

    def end_of_program(self, end: p.Line) -> t.Block:
        """English after the End is a remark. Any other step there must not look as if it were reached."""
        while end.at.excerpt and self.pending and tidying.is_english(self.pending[-1]):
            self.remarks.append(self.pending.pop().at)
        after = self.pending[-1].part if self.pending else None
        is_last = after is None or isinstance(after, p.Closing) or getattr(after, "block", None) in DEFINITIONS
        if is_last or not end.at.excerpt:
            return ()
        self.findings.has_every_step = False
        return (t.Leave(reworded(end.at, "Stop"), "Stop"),)

    def take(self, outdent: int = 0) -> p.Line:
        line = self.pending.pop()
        depth = len(self.open) + sum(opening.block is BlockKind.SELECT for opening in self.open)
        if line.at.excerpt:
            self.depths.setdefault(line.at.line, depth - outdent)
        return line

    def spare_name(self, stem: str) -> t.Name:
        name, count = stem, 1
        while name.lower() in self.taken:
            count += 1
            name = f"{stem}{count}"
        self.taken.add(name.lower())
        return t.Name(name)

    def block(self) -> t.Block:
        statements: list[t.Statement] = []
        while self.pending and isinstance(self.pending[-1].part, (p.SimpleSteps, p.Jumping, p.Opening, p.Repeating)):
            part = self.take().part
            if isinstance(part, p.SimpleSteps):
                steps = self.english_stop(part.statements[0]) or part.statements
                if self.is_a_caption(steps[0]):
                    self.remarks.append(part.at)
                else:
                    statements += self.english_jump(steps[0]) or (*steps, *self.english_return(steps[0]))
            elif isinstance(part, p.Jumping):
                statements += self.jump(part)
            elif isinstance(part, p.Opening):
                statements += self.nested(part)
            elif isinstance(part, p.Repeating):
                statements += self.nested(self.counting_passes(part))
        return tuple(statements)

    def nested(self, opening: p.Opening) -> t.Block:
        head = opening.statement
        if isinstance(head, t.Routine) and head.access == "Abstract":
            return self.define(head)
        if isinstance(head, t.For) and not isinstance(head.counter, t.Name):
            opening = self.spelt_out(opening, head)
        self.open.append(opening)
        body, sections = self.block(), []
        body += self.landings.pop((opening.at, "Continue"), ())
        while isinstance(section := self.pending[-1].part, p.Section):
            self.take(outdent=1)
            sections.append((section, self.block()))
        self.open.pop()
        end = self.take().part
        self.ends[opening.at] = end.at
        built = self.built(opening, body, sections, end)
        return (*opening.before, *built, *self.landings.pop((opening.at, "Exit"), ()))

    def built(self, opening: p.Opening, body: t.Block, sections: Sections, end: p.Part) -> t.Block:
        match head := opening.statement:
            case t.If(at, [first]):
                arms = [t.Arm(own.at, own.test, steps) for own, steps in sections if own.test]
                return (t.If(at, (replace(first, body=body), *arms), _section(sections, SectionKind.ELSE)),)
            case t.Select():
                return self.selection(head, body, sections)
            case t.DoLoop(at) if isinstance(end, p.Testing):
                return (t.DoLoop(at, body, end.test, end.is_until, end.at),)
            case t.DoLoop(at):
                return (t.While(at, t.Literal(True), body),)
            case t.For():
                return self.counted_loop(head, body, end)
            case t.Try(at, first):
                catches = tuple(replace(own.catch, body=steps) for own, steps in sections if own.catch)
                success, cleanup = _section(sections, SectionKind.SUCCESS), _section(sections, SectionKind.FINALLY)
                return (t.Try(at, first + body, catches, success, cleanup),)
            case t.Routine():
                return self.define(replace(head, body=body, end=end.at))
            case t.Class():
                self.classes.append(self.with_members(head, body))
                return ()
        return (replace(head, body=body + opening.after_each_pass),)

    # Definitions

    def is_a_caption(self, step: t.Statement) -> bool:
        """English with no verb, between one routine and the next."""
        is_outside = not self.open and bool(self.functions)
        if (
            not (is_outside and isinstance(step, t.EnglishStep))
            or not self.pending
            or getattr(self.pending[-1].part, "block", None) not in DEFINITIONS
        ):
            return False
        return not english.is_an_order(step.text) and not any(word in self.routines for word in _words(step.at))

    def define(self, routine: t.Routine) -> t.Block:
        """A method is handed up to its class."""
        holder = self.open[-1].statement if self.open else None
        for before, own in pairwise(routine.parameters):
            may_follow = before.by_reference and not own.by_reference and before.type == own.type == UNSEEN
            if (
                may_follow
                and {"var", "byval"} & {*_words(routine.at)} == {"var"}
                and own.name in assigned_names(routine.body)
            ):
                message = f"`var` could be for `{before.name}` alone, or for `{own.name}` too"
                self.findings.ambiguous(message, routine.at, f"Write `var {own.name}`, or `byval {own.name}`.")
        if isinstance(holder, t.Class):
            return (replace(routine, owner=holder.name),)
        self.functions.append(replace(routine, owner=""))
        return ()

    def with_members(self, owner: t.Class, body: t.Block) -> t.Class:
        for member in body:
            if not isinstance(member, (t.Declare, t.Routine, t.EnglishStep)):
                self.findings.problem(
                    f"a {'Record' if owner.is_record else 'Class'} holds only fields and methods", member.at
                )
            elif isinstance(member, t.EnglishStep):
                self.findings.problem(
                    "this is neither a field nor a method", member.at, "Write a field like: Private Real price"
                )
        fields = tuple(member for member in body if isinstance(member, t.Declare))
        return replace(owner, fields=fields, methods=tuple(member for member in body if isinstance(member, t.Routine)))

    # Select

    def selection(self, head: t.Select, body: t.Block, sections: Sections) -> t.Block:
        cases = [(own, steps) for own, steps in sections if own.kind is SectionKind.CASE]
        otherwise = _section(sections, SectionKind.DEFAULT) or _section(sections, SectionKind.ELSE)
        if body or not cases:
            report = self.findings.problem if cases and self.notation is not TEXTBOOK else self.findings.unclear
            report("a `Case` must come straight after `Select`", head.at)
            return (*body, *(self.selection(head, (), sections) if cases else otherwise))
        stacked = [
            own.at for (own, steps), (below, _) in pairwise(sections) if not steps and below.at.line == own.at.line + 1
        ]
        if stacked and self.notation is TEXTBOOK and not _is_like_c(head):
            message = "this `Case` could share the steps below it, or do nothing"
            hint = "To share them, list the values, like `Case 1, 2:`. Otherwise put `Do Nothing` under it."
            self.findings.ambiguous(message, stacked[0], hint)
        elif stacked or _is_like_c(head):
            cases = self.with_shared_steps(cases)
            if cases[1:] and not cases[-1][1] and otherwise:  # it shares the Default's
                cases.pop()
        is_of_conditions = head.subject == t.Literal(True)
        if not all(_has_only_values(own, is_of_conditions) for own, _ in cases):
            return self.as_ladder(head, cases, otherwise)
        arms = []
        for own, steps in cases:
            _, values, words = zip(*(choice.comparisons[0] for choice in own.choices), strict=True)
            arms.append(t.Arm(reworded(own.at, ", ".join(words), *words), t.Items("Tuple", values), steps))
        return (t.Select(head.at, head.subject, tuple(arms), otherwise),)

    def with_shared_steps(self, cases: Sections) -> Sections:
        """As in C, a case with no steps has those of the next."""
        shared: Sections = []
        lasts = (steps[-1] for _, steps in cases if steps)
        has_breaks = any(isinstance(last, t.Pass) and _words(last.at) in ([], ["break"]) for last in lasts)
        for own, steps in cases:
            if shared and not shared[-1][1]:
                earlier = shared.pop()[0]
                own = replace(earlier, choices=earlier.choices + own.choices)
            elif shared and has_breaks and not isinstance(shared[-1][1][-1], (t.Pass, t.Leave, t.Jump)):
                message = "the case above has no `break`, so it could end there, or run on into this one"
                self.findings.ambiguous(message, own.at, "Add `break` to it, or repeat these steps in it.")
            shared.append((own, steps))
        return shared

    def as_ladder(self, head: t.Select, cases: Sections, otherwise: t.Block) -> t.Block:
        subject, (typed, words) = head.subject, _parts(head.at)
        before: t.Block = ()
        if any(isinstance(node, t.Calling) for node in walk(subject)):
            subject = self.spare_name("selected")
            before, words = (self.kept(subject, head.subject, typed, head.at),), subject.name
        arms = []
        for own, steps in cases:
            tests, texts = [], []
            for choice in own.choices:
                parts = choice.comparisons
                tests.append(
                    chain("AND", [t.Binary(sign, subject, value) if sign else value for sign, value, _ in parts])
                )
                texts.append(
                    " AND ".join(self.notation.compared(words, sign, text) if sign else text for sign, _, text in parts)
                )
            arms.append(t.Arm(reworded(own.at, " OR ".join(texts)), chain("OR", tests), steps))
        return (*before, t.If(head.at, tuple(arms), otherwise))

    def kept(self, name: t.Name, value: t.Expr, words: str, at: Place) -> t.Statement:
        """A variable of our own. A chart shows its declaration, which is what makes it local."""
        declared = reworded(at, f"Declare {name.name} {self.notation.assignment} {words}")
        return t.Declare(declared, (t.Variable(name.name, UNSEEN, value),))

    # Loops

    def counting_passes(self, part: p.Repeating) -> p.Opening:
        counter = self.spare_name("count")
        at = reworded(part.at, "", counter.name, "1", *_parts(part.at), "1", self.notation.assignment, "fixed")
        return p.Opening(part.at, BlockKind.FOR, t.For(at, counter, t.Literal(1), part.times, t.Literal(1), ()))

    def spelt_out(self, opening: p.Opening, loop: t.For) -> p.Opening:
        start, test, advance = counting_parts(loop)
        start_at, test_at, advance_at = (reworded(loop.at, words) for words in self.notation.counting(loop))
        before, after = (replace(start, at=start_at),), (replace(advance, at=advance_at),)
        return p.Opening(opening.at, BlockKind.FOR, t.While(test_at, test, ()), before, after)

    def counted_loop(self, loop: t.For, body: t.Block, end: p.Part) -> t.Block:
        if isinstance(end, p.Closing) and end.name and end.name.lower() != loop.counter.name.lower():
            self.findings.warn(f"`Next {end.name}` is taken to end the loop that counts `{loop.counter.name}`", end.at)
        counter, first, last, step, sign, *is_fixed = _parts(loop.at)
        before: t.Block = ()
        if (is_fixed or self.notation.fixes_limits) and self.could_change(loop.last, body):
            limit = self.spare_name("limit")
            before, last, loop = (self.kept(limit, loop.last, last, loop.at),), limit.name, replace(loop, last=limit)
        at = reworded(loop.at, loop.at.excerpt.words if loop.at.excerpt else "", counter, first, last, step, sign)
        self.ends[at] = end.at
        return (*before, replace(loop, at=at, body=body))

    def could_change(self, limit: t.Expr, body: t.Block) -> bool:
        """Whether working a loop's limit out before each pass could differ from doing so once."""
        parts = list(walk(limit))
        calls = [node.name.lower() for node in parts if isinstance(node, (t.Call, t.MethodCall))]
        if set(calls) - STEADY_FUNCTIONS or any(isinstance(node, (t.Index, t.Field)) for node in parts):
            return True
        changed = {name.lower() for name in assigned_names(body)}
        for node in walk(*body):
            callees = self.routines.get(node.name.lower(), []) if isinstance(node, t.Calling) else []
            if isinstance(node, t.Perform) or any(own.by_reference for callee in callees for own in callee.parameters):
                changed.update(name.lower() for name in names_in(node))
            if isinstance(node, t.Perform) or callees:  # it could change any variable that varies
                changed.update(name for name, count in self.times_set.items() if count > 1)
        return any(isinstance(node, t.Name) and node.name.lower() in changed for node in parts)

    def english_jump(self, step: t.Statement) -> t.Block:
        """`Skip to the next ticket`, where it is plain which loop is meant."""
        if not isinstance(step, t.EnglishStep):
            return ()
        leaves, found = english.LEAVES_A_LOOP.fullmatch(step.text), english.GOES_ROUND.fullmatch(step.text)
        either = leaves or found
        around = takewhile(lambda opening: opening.block not in DEFINITIONS, reversed(self.open))
        loops = [opening for opening in around if opening.block in LOOPS]
        if not either or not loops:
            return ()
        kind, item = (either["kind"] or (found and found["outer"]) or "").title(), found and found["item"]
        meant = loops[1:2] if kind == "Outer" else [loop for loop in loops if loop.block.value == kind] or loops
        has_no_rival = not loops[1:] and {"each", "every"}.isdisjoint(_words(loops[0].at))
        if item and not (has_no_rival and step.text.lower().startswith(("continue", "skip"))):
            meant = [loop for loop in meant if item.lower() in _words(loop.at)]
        if either["name"] and loops[1:]:
            meant = [loop for loop in meant if {*either["name"].lower().split()} <= {*_words(loop.at)}]
        keyword = "Exit" if leaves else "Continue"
        if not meant or meant[0] is loops[0]:
            return self.jump(p.Jumping(step.at, keyword, "")) if meant else ()
        return self.far_jump(step.at, step.text, meant[0], keyword)

    def far_jump(self, at: Place, words: str, block: p.Opening, keyword: str) -> t.Block:
        """Out of a block that is not the nearest loop, by a connector."""
        landing = t.Landing(Place(at.file, at.line), -at.line)
        (landing,) = self.landings.setdefault((block.at, keyword), (landing,))
        return (t.GoTo(at, words, goal=landing.goal),)

    def english_return(self, step: t.Statement) -> t.Block:
        """The way out that follows `Return the larger one`, unless the routine ends there anyway."""
        if isinstance(step, t.EnglishStep) and english.RAISES.match(step.text):
            return (t.Leave(reworded(step.at, "Raise Error"), "Raise", t.Name("Error"), is_implied=True),)
        ends_a_branch = bool(self.pending) and not isinstance(self.pending[-1].part, (p.SimpleSteps, p.Opening))
        if (
            isinstance(step, t.EnglishStep)
            and english.ENDS_THE_PROGRAM.match(step.text)
            and ends_a_branch
            and self.open
        ):
            if "game" in _words(step.at):  # another may follow
                self.findings.warn("this is taken to end the program; to be sure, write Stop", step.at, "taken as Stop")
            return (t.Leave(reworded(step.at, "Stop"), "Stop", is_implied=True),)
        if not isinstance(step, t.EnglishStep) or not english.RETURNS.match(step.text):
            return ()
        ahead = takewhile(lambda line: isinstance(line.part, p.Closing), reversed(self.pending))
        inner = list(takewhile(lambda opening: opening.block not in ROUTINES, reversed(self.open)))
        ends = len(list(islice(ahead, len(inner) + 1)))
        if (ends > len(inner) or ends == len(self.pending)) and all(own.block not in LOOPS for own in inner):
            return ()
        is_sure = step.text.startswith("RETURN") or (ends_a_branch and english.RETURNS_A_RESULT.search(step.text))
        if len(inner) == len(self.open) and not is_sure:  # it could be a library book
            self.findings.warn(english.GOES_ON, step.at, english.GOES_ON_MARK)
            return ()
        return (t.Leave(reworded(step.at, "Return"), "Return", is_implied=True),)

    def english_stop(self, step: t.Statement) -> t.Block:
        """`Stop timer`, where the word is no variable that could hold an exit status, or steps follow it."""
        match step:
            case t.Leave(at, "Stop", t.Name(name)) if at.excerpt and self.notation is not TEXTBOOK:
                is_followed = self.pending and isinstance(self.pending[-1].part, p.SimpleSteps)
                parameters = (own for same in self.routines.values() for one in same for own in one.parameters)
                if is_followed or not (self.times_set[name.lower()] or any(own.name == name for own in parameters)):
                    return (t.EnglishStep(at, at.excerpt.words),)
        return ()

    def jump(self, part: p.Jumping) -> t.Block:
        routines = [position for position, opening in enumerate(self.open) if opening.block in DEFINITIONS]
        around = self.open[routines[-1] + 1 :] if routines else self.open
        word = part.at.excerpt.words.lower() if part.at.excerpt else ""
        left = [opening for opening in around if opening.block in (*LOOPS, *[BlockKind.SELECT] * (word == "break"))]
        if not left:
            if word == "exit":
                return (t.Leave(part.at, "Stop"),)
            self.findings.problem(f"`{part.keyword}` belongs inside a loop", part.at)
            return (t.EnglishStep(part.at, word),)
        nearest = left[-1]
        if nearest.block is BlockKind.SELECT:
            return self.break_in_select(part, nearest, is_in_loop=any(opening.block in LOOPS for opening in left))
        if part.loop not in (nearest.block.value, "Loop", "Repeat", "") and not (part.loop == "Do" and nearest.as_step):
            message = f"the nearest loop is a `{nearest.block.value}`, and `{part.keyword}` acts on that one"
            self.findings.problem(message, part.at, f"Write `{part.keyword} {nearest.block.value}`.")
        return (*(nearest.after_each_pass if part.keyword == "Continue" else ()), t.Jump(part.at, part.keyword))

    def break_in_select(self, part: p.Jumping, select: p.Opening, is_in_loop: bool) -> t.Block:
        """As in C it leaves only the Select, which the end of a case does anyway."""
        is_last = self.open[-1] is select and isinstance(self.pending[-1].part, (p.Section, p.Closing))
        if not is_last and _is_like_c(select.statement):
            return self.far_jump(part.at, "break", select, "Exit")
        if not is_last:
            self.findings.unclear("`Break` can leave a `Select` only at the end of a case", part.at, "Use an Else.")
        elif is_in_loop and not _is_like_c(select.statement):
            hint = "To leave the loop, write `Exit Loop`. Otherwise remove it."
            self.findings.ambiguous("this `Break` could leave the loop, or only the `Select`", part.at, hint)
            return (t.Pass(part.at),)
        return (t.Pass(reworded(part.at, "")),)


def _has_only_values(case: p.Section, is_of_conditions: bool) -> bool:
    return all(choice.comparisons[0][0] in ("==", *[""] * is_of_conditions) for choice in case.choices)


def _is_like_c(select: t.Statement) -> bool:
    return select.at.excerpt is not None and select.at.excerpt.words.lower().startswith("switch")


def _section(sections: Sections, kind: SectionKind) -> t.Block:
    return next((steps for own, steps in sections if own.kind is kind), ())

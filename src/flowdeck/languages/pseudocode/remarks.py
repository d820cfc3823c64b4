"""What is worth telling the author about how a program was read, so that no guess is made silently."""

import re
from collections.abc import Iterator
from itertools import pairwise

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, Note, Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import ANY, INTEGER, REAL, STRING
from flowdeck.algorithm.walk import assigned_names, called_names, jumps, statements_in, walk
from flowdeck.languages.pseudocode import mistakes, wording
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.english import GOES_ON, GOES_ON_MARK
from flowdeck.languages.pseudocode.findings import NOTE, Findings, Readings
from flowdeck.languages.pseudocode.frames.loops import BEFORE_OR_AFTER
from flowdeck.languages.pseudocode.matching.guesses import Remark
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.scanner import ScannedLine, scan_label
from flowdeck.languages.pseudocode.spellings import BlockKind
from flowdeck.languages.pseudocode.tidying import is_english
from flowdeck.semantics.resolver import Resolver
from flowdeck.semantics.type_rules import COMPARISONS

MOST_LISTED = 30
ONE_STEP = "this is drawn as one step; for a block, start it with If, While, For or Function, and indent its steps"
ONE_STEP_MARK = "drawn as one step"
HIDES_A_JUMP = re.compile(
    r"""\b(go\ ?to\ (the\ )?(step|line|\d)|go\ back|(jump|skip)\ (\w+\ )?to|loop\ back|start\ (over|again)|repeat
          |(return|back|proceed|continue|move)\ (on\ )?(to|at|from|with)\ (the\ )?(step|line|top|start|beginning|next)
          |(ask|try|prompt)\ (\w+\ ){0,2}again)\b
      | ^(goto|go\ to|continue|break|skip|restart|re-?prompt|loop|iterate|for\ (each|every|all)|foreach|return\ to)\b
      | ^(?!take|.*\b(wait|pause|sleep|delay|substring|slice)(s|ing)?\b)\w+\b.*\buntil\b
      | ^keep\ \w+ing\b | \b(loop(s|ing)?|iterat(es?|ing)|repeat(s|edly|ing)|as\ long\ as)\b""",
    re.IGNORECASE | re.VERBOSE,
)
HIDES_A_STOP = re.compile(
    r"(end|exit|quit|stop|terminate) (the )?(game|program|app|application|execution|process|running|here|now)\b",
    re.IGNORECASE,
)
STARTS_LIKE_A_BLOCK = re.compile(
    r"""((then|and|but|now|next|finally),?\ )?
        ((if|else|elif|otherwise|unless|when(ever)?|while|for|switch|case|depending|def)\b
          |(function|procedure|method|subroutine|module)\b
          |(si|sino|sinon|senão|mientras|enquanto|para\ cada|tant\ que|repetir|wenn|sonst|solange)\b
          |(yes|no)\ ?[:-]|class\ \w+\ \w+\ \w+$|.*\bif\b.*\b(then|else|otherwise)\b|.*\bif\ not$
          |.*[.,:]\ (if|else|otherwise)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
HIDES_A_BLOCK = re.compile(
    r"""\b(when|whenever|unless|if|while|until|each|every|case|depending|keep|times|loop|option
          |try|catch|except|function|method|procedure|class)\b | \?$""",
    re.IGNORECASE | re.VERBOSE,
)


def english_places(program: t.Program) -> list[Place]:
    statements = [node for node in walk(program) if isinstance(node, t.Statement)]
    return [
        node.end if isinstance(node, t.DoLoop) else node.at
        for node in statements
        if isinstance(node, t.EnglishStep) or t.EnglishTest in map(type, children(node))
    ]


def _listed(lines: list[int]) -> str:
    numbers = [str(line) for line in sorted(set(lines))]
    if len(numbers) > MOST_LISTED:
        numbers[MOST_LISTED:] = [f"{len(numbers) - MOST_LISTED} more"]
    return f"line {numbers[0]} is" if len(numbers) == 1 else f"lines {', '.join(numbers[:-1])} and {numbers[-1]} are"


def notes(program: t.Program, left_out: list[Place], findings: Findings) -> list[Note]:
    found = []
    if left_out:
        found.append(Note(f"{_listed([at.line for at in left_out])} taken as a title or remark, and not charted"))
    faulty = {problem.place.line for problem in findings.problems if problem.place}
    if english := [at.line for at in english_places(program) if at.line not in faulty]:
        found.append(Note(f"{_listed(english)} taken as plain English, which can be charted but not run"))
    return found


def on_doubts(doubts: dict[Place, Readings], ends: dict[Place, Place], has_rules: bool, findings: Findings) -> None:
    """Those of single lines, unless the notation or the end of the block settles them."""
    ends_by_line = {head.line: end for head, end in ends.items()} if doubts else {}
    for at, doubt in doubts.items():
        end = ends_by_line.get(at.line)
        if has_rules and doubt.textbook_takes:
            findings.warn(doubt.textbook_takes, at)
        elif doubt is not BEFORE_OR_AFTER or not (end and end.excerpt and end.excerpt.words.lower() == "loop"):
            findings.ambiguous(doubt.message, at, doubt.hint)


def on_counters(program: t.Program, is_named: bool, findings: Findings) -> None:
    """Cambridge doesn't say what a counter holds once its loop has ended, and interpreters differ."""
    for holder in walk(program):
        block = holder.top if isinstance(holder, t.Program) else getattr(holder, "body", ())
        for position, loop in enumerate(block):
            if isinstance(loop, t.For) and not jumps(loop.body, "Exit"):
                uses = (later for later in block[position + 1 :] if loop.counter in walk(later))
                if (first := next(uses, None)) and loop.counter.name not in assigned_names([first]):
                    after = f"after its loop, `{loop.counter.name}`"
                    if is_named:
                        findings.warn(f"{after} is one step past the limit", first.at)
                    else:
                        hint = "Use the limit itself here or, for one past it, add the line `// notation: cambridge`."
                        findings.ambiguous(f"{after} could be at the limit, or one step past it", first.at, hint)


def on_expressions(program: t.Program, findings: Findings) -> None:
    """Those that are good code, and mean something else as English."""
    entered = {node.target for node in walk(program) if isinstance(node, t.Input)}
    for scope in Resolver(program).scopes:
        for holder in statements_in(scope.body):
            at = holder.end if isinstance(holder, t.DoLoop) else holder.at
            for bare in _beside_a_comparison(getattr(holder, "test", None)):
                kind = scope.type_of(bare)
                if kind in (INTEGER, REAL, STRING) or (kind == ANY and bare in entered):
                    words = wording.expression(bare)
                    message = f"`{words}` could share the comparison beside it, or be compared with nothing"
                    findings.ambiguous(message, at, "Give it a comparison of its own.")
            if isinstance(holder, t.Display) and at.excerpt and "+" in at.excerpt.words and "&" not in at.excerpt.words:
                for first, second in _after_a_message(holder):
                    if STRING not in (scope.type_of(first), scope.type_of(second)):
                        both = wording.expression(t.Binary("+", first, second))
                        message = f"after a text, `{both}` could be added up, or shown side by side"
                        findings.ambiguous(message, at, f"To add, write `({both})`. Otherwise join with `&`.")


def _beside_a_comparison(test: t.Expr | None) -> list[t.Expr]:
    """English lets one comparison serve two variables, as in `card1 and card2 != 0`."""
    if not (isinstance(test, t.Binary) and test.operator in ("AND", "OR")):
        return []
    sides = (test.left, test.right)
    if any(isinstance(side, t.Binary) and side.operator in COMPARISONS for side in sides):
        return [side for side in sides if isinstance(side, t.Name | t.Literal)]
    return [*_beside_a_comparison(test.left), *_beside_a_comparison(test.right)]


def _after_a_message(display: t.Display) -> Iterator[tuple[t.Expr, t.Expr]]:
    for node in walk(display):
        match node:
            case t.Binary("&", t.Binary("&", _, t.Name() as first), t.Name() as second):
                yield first, second


def on_program(program: t.Program, ends: dict[Place, Place], findings: Findings) -> None:
    main = next((function for function in program.functions if function.name.lower() == "main"), None)
    if main and main.name != "main" and main.name not in called_names(program):
        findings.warn(f"nothing calls `{main.name}`; only a module named `main` starts by itself", main.at)
    if not main and not program.is_script:
        for function in [own for own in program.functions if own.at.excerpt and not own.at.excerpt.parts][:1]:
            message = f"no step is outside a function, so the program could start at `{function.name}`, or do nothing"
            findings.problems.append(Ambiguity(message, function.at, f"Add the line `Call {function.name}`."))
    faulty = {problem.place.line for problem in findings.problems if problem.place}
    for node in walk(program):
        if isinstance(node, t.EnglishStep) and node.at.line not in faulty:
            words = re.sub(r'"[^"]*"', "", node.text)
            if HIDES_A_JUMP.search(words):
                message = "this is drawn as one step, with no arrow for the jump or loop; write it with While or Repeat"
                findings.warn(message, node.at, "no arrow is drawn for this")
            elif STARTS_LIKE_A_BLOCK.match(words):
                findings.warn(ONE_STEP, node.at, ONE_STEP_MARK)
            elif HIDES_A_STOP.match(words) and node not in (main.body if main else program.top)[-1:]:
                findings.warn(GOES_ON, node.at, GOES_ON_MARK)
        elif isinstance(node, t.If | t.While | t.For | t.ForEach) and not ends.get(node.at, node.at).excerpt:
            _on_empty_block(node, faulty, findings)


def _on_empty_block(block: t.If | t.While | t.For | t.ForEach, faulty: set[int], findings: Findings) -> None:
    """One that has no end word. `While it rains, continue` is empty too."""
    if isinstance(block, t.If):
        empty = [arm.at for arm in block.arms if isinstance(arm.test, t.EnglishTest) and not arm.body]
        message = "all of this is drawn as the condition"
    else:
        is_idle = all(getattr(own, "keyword", "") == "Continue" and own.at.line == block.at.line for own in block.body)
        empty, message = [block.at] * is_idle, "this loop is drawn empty"
    for at in empty:
        if at.line not in faulty:
            findings.warn(f"{message}; put its steps on lines of their own, indented", at, "no step is inside this")


def on_lines(lines: list[p.Line], program: t.Program, findings: Findings) -> None:
    """Where a line's marks could be read in another way."""
    known = {node.name for node in walk(program) if isinstance(node, t.Variable)}
    spoken_of = {*findings.marks, *(problem.place.line for problem in findings.problems if problem.place)}
    for line, after in zip(lines, lines[1:] + lines[-1:], strict=True):
        first = line.part.statements[0] if isinstance(line.part, p.SimpleSteps) else None
        if isinstance(first, t.EnglishStep) and after.indent > line.indent and line.at.line not in spoken_of:
            is_only_a_lead_in = first.is_input_or_output or getattr(after.part, "block", None) is BlockKind.IF
            if HIDES_A_BLOCK.search(first.text) and not is_only_a_lead_in:
                findings.warn(ONE_STEP, line.at, ONE_STEP_MARK)
        is_loose_display = isinstance(first, t.Display) and line.deviation
        word = mistakes.inner_quotes(scan_label(line.words)) if is_loose_display else None
        if word and word.text not in known:
            findings.problems.append(mistakes.quotes_inside(word, line.at))


def on_comments(scanned: list[ScannedLine], lines: list[p.Line], findings: Findings) -> None:
    """A plan that is all comments, under a title, would be charted as that title."""
    comments = [line.number for line in scanned if line.comment and not line.tokens]
    if len(lines) == 1 and len(comments) > 2 and is_english(lines[0]) and comments[-1] > lines[0].at.line:
        message = "every other line is a comment, and is not charted; take the comment marks off those that are steps"
        findings.warn(message, lines[0].at, "all the rest is comments")


def on_elses(lines: list[p.Line], findings: Findings) -> None:
    """End words overrule indentation, but an Else that is level with the If just ended looks like that one's."""
    heads: list[p.Line] = []
    for line, after in pairwise(lines):
        if isinstance(line.part, p.Closing | p.Testing) and heads:
            ended = heads.pop()
            is_an_else = isinstance(after.part, p.Section) and BlockKind.IF in p.OWNERS[after.part.kind]
            if is_an_else and opens(ended.part) is BlockKind.IF and heads:
                if line.tokens and heads[-1].indent < after.indent == ended.indent and not ended.is_inline:
                    level = f"this is level with the `If` on line {ended.at.line}, but that has ended"
                    findings.warn(f"{level}, so it is taken to go with line {heads[-1].at.line}", after.at)
                    findings.marks.setdefault(ended.at.line, f"{NOTE} the Else below may belong here")
        elif opens(line.part) or isinstance(line.part, p.Starting):
            heads.append(line)


def on_deviations(
    scanned: list[ScannedLine], lines: list[p.Line], on_blocks: list[Remark], findings: Findings, file: str
) -> None:
    """Where only the textbook's notation is allowed, each deviation is a problem."""
    faulty = {problem.place.line for problem in findings.problems if problem.place}
    for line in lines:
        if line.deviation and line.at.line not in faulty:
            findings.unclear(line.deviation, line.at, _in_the_textbooks_words(line))
    for remark in on_blocks:
        findings.unclear(remark.message.partition(";")[0], remark.at)
    for typed in scanned:
        if typed.comment and not typed.comment.startswith("//"):
            findings.unclear("the textbook starts a comment with `//`", Place(file, typed.number))
        if typed.marker:
            findings.unclear("the textbook has no number or bullet in front of a line", Place(file, typed.number))


def _in_the_textbooks_words(line: p.Line) -> str:
    statements = line.part.statements if isinstance(line.part, p.SimpleSteps) else ()
    if len(statements) != 1 or not isinstance(statements[0], t.Set | t.Display | t.Input | t.Perform):
        return ""
    return f"Write it like: {wording.simple(statements[0])}"

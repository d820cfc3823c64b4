"""What is worth telling the author about how a program was read, so that no guess is made silently."""

import re
from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, Note, Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import ANY, BOOLEAN, INTEGER, REAL, STRING
from flowdeck.algorithm.walk import assigned_names, called_names, jumps, statements_in, targets_of, walk
from flowdeck.languages.pseudocode import mistakes, wording
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.borrowed_steps import STORES_OR_COMPARES
from flowdeck.languages.pseudocode.findings import Findings, Readings
from flowdeck.languages.pseudocode.frames.loops import BEFORE_OR_AFTER, UP_OR_DOWN
from flowdeck.languages.pseudocode.matching.guesses import Remark
from flowdeck.languages.pseudocode.scanner import ScannedLine, scan_label
from flowdeck.semantics.resolver import Resolver, Scope
from flowdeck.semantics.type_rules import COMPARISONS

MOST_LISTED = 30
SPELLS_A_VALUE = re.compile(r"true|false|-?\d+", re.IGNORECASE)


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


def on_doubts(
    doubts: dict[Place, Readings], written: t.Program, ends: dict[Place, Place], has_rules: bool, findings: Findings
) -> None:
    """Those of single lines, unless the notation, the end of the block or the other steps settle them."""
    ends_by_line = {head.line: end for head, end in ends.items()} if doubts else {}
    for at, doubt in doubts.items():
        end = ends_by_line.get(at.line)
        if doubt is STORES_OR_COMPARES and _has_nothing_to_compare(at.line, written):
            continue
        if has_rules and doubt.textbook_takes:
            findings.warn(doubt.textbook_takes, at)
        elif doubt is not BEFORE_OR_AFTER or not (end and end.excerpt and end.excerpt.words.lower() == "loop"):
            findings.ambiguous(doubt.message, at, doubt.hint)


def _has_nothing_to_compare(line: int, program: t.Program) -> bool:
    """Whether no step could have given `b` a value before `a = b = 0`."""
    for scope in Resolver(program).scopes:
        if chain := [step for step in scope.statements if step.at.line == line and isinstance(step, t.Set)]:
            others = [own for own in walk(program) if isinstance(own, t.Statement) and own not in scope.statements]
            earlier = [step for step in scope.statements if step.at.line < line]
            given = [*(own for step in (*others, *earlier) for own in targets_of(step)), *map(t.Name, scope.parameters)]
            return chain[0].target not in given
    return False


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


def on_counting(program: t.Program, findings: Findings) -> None:
    """Beginners count down with no Step, count a For's passes themselves, or list the two ends of its range."""
    for loop in walk(program):
        match loop:
            case t.For(at, _, first, t.Literal(0 | 1), t.Literal(1)) if isinstance(first, (t.Name, t.Call, t.Binary)):
                if at.excerpt and "step" not in at.excerpt.words.lower():
                    findings.ambiguous(UP_OR_DOWN.message, at, UP_OR_DOWN.hint)
            case t.For(counter=counter, step=step, body=[*_, t.Set(at, target, stored)]):
                if target == counter and stored == t.Binary("+", counter, step):
                    message = "the `For` counts by itself, so this could skip every other pass, or add nothing"
                    findings.ambiguous(message, at, "Remove it, or give the `For` a `Step`.")
            case t.ForEach(at, _, t.Items("Tuple", [t.Literal(0 | 1), last])) if last != t.Literal(1):
                findings.ambiguous("these could be two values, or the ends of a range", at, "Write `To`, or `[…]`.")


def on_expressions(program: t.Program, is_textbook: bool, findings: Findings) -> None:
    """Those that are good code, and mean something else as English."""
    entered = {node.target for node in walk(program) if isinstance(node, t.Input)}
    for scope in Resolver(program).scopes:
        for holder in statements_in(scope.body):
            at = holder.end if isinstance(holder, t.DoLoop) else holder.at
            test = getattr(holder, "test", None)
            for bare in _beside_a_comparison(test, is_textbook):
                kind = scope.type_of(bare)
                is_a_value = kind in (INTEGER, REAL, STRING) or (kind == ANY and bare in entered)
                if not is_textbook if isinstance(bare, t.Binary) else is_a_value:
                    words = wording.expression(bare)
                    message = f"`{words}` could share the comparison beside it, or be compared with nothing"
                    findings.ambiguous(message, at, "Give it a comparison of its own.")
            for node in walk(test) if test and not is_textbook else ():
                _on_text_beside_a_value(node, scope, at, findings)
            if isinstance(holder, t.Display) and at.excerpt and "+" in at.excerpt.words and "&" not in at.excerpt.words:
                for first, second in _after_a_message(holder):
                    if STRING not in (scope.type_of(first), scope.type_of(second)):
                        both = wording.expression(t.Binary("+", first, second))
                        message = f"after a text, `{both}` could be added up, or shown side by side"
                        findings.ambiguous(message, at, f"To add, write `({both})`. Otherwise join with `&`.")


def _on_text_beside_a_value(node: t.Node, scope: Scope, at: Place, findings: Findings) -> None:
    """`flag = True`, where it holds "True". Nobody writes a test that can never hold."""
    if isinstance(node, t.Binary) and node.operator in ("==", "!=") and isinstance(node.right, t.Literal):
        kinds = {scope.type_of(node.left), scope.type_of(node.right)}
        spells_one = not isinstance(node.right.value, str) or SPELLS_A_VALUE.fullmatch(node.right.value)
        if STRING in kinds and kinds & {INTEGER, BOOLEAN} and spells_one:
            message = f"in `{wording.expression(node)}`, a text could equal the value that it spells, or never equal it"
            findings.ambiguous(message, at, "Use quotes for both, or for neither.")


def _beside_a_comparison(test: t.Expr | None, is_textbook: bool) -> list[t.Expr]:
    """English lets one comparison serve two variables, as in `card1 and card2 != 0`."""
    if not (isinstance(test, t.Binary) and test.operator in ("AND", "OR", *COMPARISONS)):
        return []
    sides = (test.left, test.right)
    if test.operator in COMPARISONS:  # a > (b and c), which is plain code in what we write from Python
        joined = (side for side in sides if isinstance(side, t.Binary) and side.operator in ("AND", "OR"))
        return [side.right for side in joined if isinstance(side.right, (t.Name, t.Literal)) and not is_textbook]
    if isinstance(test.right, t.Unary) and isinstance(test.right.operand, t.Literal) and test.right.operator == "NOT":
        return [test.right.operand]  # age > 12 and not 15
    if any(isinstance(side, t.Binary) and side.operator in COMPARISONS for side in sides):
        if bare := [side for side in sides if isinstance(side, (t.Name, t.Literal)) or _is_a_sum(side)]:
            return bare
    return [bare for side in sides for bare in _beside_a_comparison(side, is_textbook)]


def _is_a_sum(node: t.Expr) -> bool:
    return isinstance(node, t.Binary) and wording.STRENGTH[node.operator] >= wording.ADD


def _after_a_message(display: t.Display) -> Iterator[tuple[t.Expr, t.Expr]]:
    for node in walk(display):
        match node:
            case t.Binary("&", t.Binary("&", _, t.Name() as first), t.Name() | t.Literal() as second):
                yield first, second


def on_program(program: t.Program, findings: Findings) -> None:
    main = next((function for function in program.functions if function.name.lower() == "main"), None)
    if main and main.name != "main" and main.name not in called_names(program):
        findings.warn(f"nothing calls `{main.name}`; only a module named `main` starts by itself", main.at)
    if not main and not program.is_script:
        for function in [own for own in program.functions if own.at.excerpt and not own.at.excerpt.parts][:1]:
            message = f"no step is outside a function, so the program could start at `{function.name}`, or do nothing"
            findings.problems.append(Ambiguity(message, function.at, f"Add the line `Call {function.name}`."))


def on_quotes(lines: list[p.Line], program: t.Program, findings: Findings) -> None:
    """Those inside a text, where the line is good code all the same."""
    known = {node.name for node in walk(program) if isinstance(node, t.Variable)}
    for line in lines:
        first = line.part.statements[0] if isinstance(line.part, p.SimpleSteps) else None
        is_loose_display = isinstance(first, t.Display) and line.deviation
        word = mistakes.inner_quotes(scan_label(line.words)) if is_loose_display else None
        if word and word.text not in known:
            findings.problems.append(mistakes.quotes_inside(word, line.at))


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
    if len(statements) != 1 or not isinstance(statements[0], (t.Set, t.Display, t.Input, t.Perform)):
        return ""
    return f"Write it like: {wording.simple(statements[0])}"

"""What is worth telling the author about how a program was read, so that no guess is made silently."""

import re

from flowdeck.algorithm import remedies
from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Note, Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import ANY, INTEGER, REAL, STRING
from flowdeck.algorithm.walk import assigned_names, called_names, jumps, walk
from flowdeck.languages.pseudocode import mistakes, wording
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.matching.guesses import Remark
from flowdeck.languages.pseudocode.recognition import Recognised, first_difference
from flowdeck.languages.pseudocode.scanner import ScannedLine, scan_label
from flowdeck.semantics.resolver import Resolver
from flowdeck.semantics.type_rules import COMPARISONS

MOST_LISTED = 30
HIDES_A_JUMP = re.compile(
    r"\b(go ?to|go back|jump to|return to step|repeat|until|loop back|^for (each|every))\b", re.IGNORECASE
)
HIDES_A_BLOCK = re.compile(r"\b(when|whenever|unless|if|while|each|every|case|depending|keep|times)\b", re.IGNORECASE)
THOUSANDS = re.compile(r"[=←-] ?\d{1,3}(,\d{3})+(\.\d+)?$")
LOOKS_LIKE_DIVISION = re.compile(r"// ?(\d+\s*([-+*/%)\]].*)?|\(.*\))$")


def english_places(program: t.Program) -> list[Place]:
    places = []
    for node in walk(program):
        if isinstance(node, t.EnglishStep) or any(isinstance(part, t.EnglishTest) for part in children(node)):
            if isinstance(node, t.Statement):
                places.append(node.end if isinstance(node, t.DoLoop) else node.at)
    return places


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


def on_notation(recognised: Recognised, written: t.Program, is_chosen: bool, findings: Findings) -> None:
    notation, rival = recognised
    if notation.first_subscript and not is_chosen:
        findings.warnings.append(Note(f"read as {notation.title}; {remedies.CHOOSE_ANOTHER_NOTATION()}"))
    if rival and (at := first_difference(written)):
        message = f"positions are counted from {notation.first_subscript} here, but this could be {rival.title}"
        remedy = remedies.CHOOSE_NOTATION(rival.key)
        findings.warn(f"{message}, which counts from {rival.first_subscript}; for that, {remedy}", at)


def on_counters(program: t.Program, findings: Findings) -> None:
    """Cambridge doesn't say what a counter holds once its loop has ended, and interpreters differ."""
    for holder in walk(program):
        block = holder.top if isinstance(holder, t.Program) else getattr(holder, "body", ())
        for position, loop in enumerate(block):
            if isinstance(loop, t.For) and not jumps(loop.body, "Exit"):
                uses = (later for later in block[position + 1 :] if loop.counter in walk(later))
                if (first := next(uses, None)) and loop.counter.name not in assigned_names([first]):
                    findings.warn(
                        f"after its loop, `{loop.counter.name}` is taken to be one step past the limit", first.at
                    )


def on_shared_comparisons(program: t.Program, findings: Findings) -> None:
    """English lets one comparison serve two variables, as in `card1 and card2 != 0`. Code doesn't."""
    entered = {node.target for node in walk(program) if isinstance(node, t.Input)}
    for scope in Resolver(program).scopes:
        for holder in walk(*scope.body):
            match getattr(holder, "test", None):
                case t.Binary("AND" | "OR", t.Name(name) as bare, t.Binary(operator, t.Name(), t.Literal())):
                    kind = scope.variable_type(name)
                    is_a_value = kind in (INTEGER, REAL, STRING) or (kind == ANY and bare in entered)
                    if operator in COMPARISONS and is_a_value and isinstance(holder, t.Statement):
                        at = holder.end if isinstance(holder, t.DoLoop) else holder.at
                        findings.warn(f"`{name}` is compared with nothing; give it a comparison of its own", at)


def on_program(program: t.Program, findings: Findings) -> None:
    main = next((function for function in program.functions if function.name.lower() == "main"), None)
    if main and main.name != "main" and main.name not in called_names(program):
        findings.warn(f"nothing calls `{main.name}`; only a module named `main` starts by itself", main.at)
    for node in walk(program):
        if isinstance(node, t.EnglishStep) and HIDES_A_JUMP.search(re.sub(r'"[^"]*"', "", node.text)):
            message = "this is drawn as one step, with no arrow for the jump or loop; write it with While or Repeat"
            findings.warn(message, node.at)


def on_lines(scanned: list[ScannedLine], lines: list[p.Line], program: t.Program, findings: Findings) -> None:
    """Where a line's marks could be read in another way."""
    known = {node.name for node in walk(program) if isinstance(node, t.Variable)}
    for line, after in zip(lines, lines[1:] + lines[-1:], strict=True):
        first = line.part.statements[0] if isinstance(line.part, p.SimpleSteps) else None
        if isinstance(first, t.EnglishStep) and after.indent > line.indent and HIDES_A_BLOCK.search(first.text):
            findings.warn(
                "this is drawn as one step; for a decision or a loop, start it with If, While or For", line.at
            )
        is_loose_display = isinstance(first, t.Display) and line.deviation
        word = mistakes.inner_quotes(scan_label(line.words)) if is_loose_display else None
        if word and word.text not in known:
            findings.problems.append(mistakes.quotes_inside(word, line.at))
        comment = scanned[line.at.line - 1].comment
        has_a_sum = isinstance(first, t.Set | t.Leave) or isinstance(line.part, p.Opening)
        if has_a_sum and (LOOKS_LIKE_DIVISION.match(comment) or comment.removeprefix("//").strip() in known):
            findings.warn(f"`{comment[:20]}` is taken as a comment; to divide and round down, write DIV", line.at)
        if isinstance(first, t.Set) and isinstance(first.value, t.Items) and THOUSANDS.search(line.words):
            findings.warn("a comma separates values; write a number without one, like 30000", line.at)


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

"""Holds the tree up to the text, and marks each line whose words or indentation it doesn't account for.

It shares no rule with the parser, so that what the parser misses is still named.
"""

import re
from itertools import dropwhile, pairwise, takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import assigned_names, falls_through, names_in, statements_in, walk
from flowdeck.languages.pseudocode import grammar
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.branches import OPTION
from flowdeck.languages.pseudocode.english import (
    GOES_ON,
    GOES_ON_MARK,
    asks,
    is_an_order,
    is_surely_a_step,
    tells_what_happens,
)
from flowdeck.languages.pseudocode.findings import NOTE, Findings
from flowdeck.languages.pseudocode.matching.assumed import AFTERWARDS
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.scanner import ScannedLine
from flowdeck.languages.pseudocode.spellings import BlockKind
from flowdeck.languages.pseudocode.tidying import is_english
from flowdeck.languages.pseudocode.worded_headings import LONGEST_ROUTINE

LONGEST_UNDERLINE = 40  # characters
ONE_STEP = "this is drawn as one step; for a block, start it with If, While, For or Function, and indent its steps"
ONE_STEP_MARK = "drawn as one step"
TURTLE_WORDS = ("pen", "penup", "pendown", "forward", "backward")
HIDES_A_JUMP = re.compile(
    r"""\b(go\ ?to\ (the\ )?(step|line|\d)|go\ back|(jump|skip)\ (\w+\ )?to|loop\ back|start\ (over|again)|repeat
          |(return|back|proceed|continue|move)\ (on\ ?)?(to|at|from|with)\ (the\ )?(step|line|top|start|beginning|next)
          |(ask|try|prompt|input|enter|guess|choose|select|go|do)\w*[ ]
           (?!.*\b(if|whether|play)\b)(\w+\ ){0,8}again|(menu|prompt|options)\ again|restart|do\ next|one\ by\ one
          |(to|at)\ step\ \d+)\b
      | ^(goto|go\ to|continue|break|skip|restart|re-?prompt|loop|iterate|for\ (each|every|all)|foreach|return\ to)\b
      | ^(?!take|.*\b(wait|pause|sleep|delay|substring|slice)(s|ing)?\b)\w+\b.*\buntil\b
      | ^keep\ \w+ing\b | \b(loop(s|ing)?|iterat(es?|ing)|repeat(s|edly|ing)|as\ long\ as)\b""",
    re.IGNORECASE | re.VERBOSE,
)
HIDES_A_STOP = re.compile(
    r"(.*( and| then|:|,| -) )?(end|exit|quit|stop|terminate) (the )?"
    r"(game|program|app|application|script|execution|process|running|here|now)\b"
    r"|(.* )?(program|game) (ends|exits|stops|terminates)\W*$",
    re.IGNORECASE,
)
STARTS_LIKE_A_BLOCK = re.compile(
    rf"""((then|and|but|now|next|finally),?\ )?
        ((if|is\b.*\b({s.SHOW})|else|elif|otherwise|unless|when(ever)?|while|for|switch|case|depending|def)\b
          |({s.ROUTINE})\b
          |(si|sino|sinon|senão|mientras|enquanto|para\ cada|tant\ que|repetir|wenn|sonst|solange)\b
          |[\w.]+\ is\ (less|greater|more)\ than\b|[^<>=]*(==|!=|<(?!-)|(?<!-)>).*\b({s.SHOW})\b
          |(yes|no)\ ?[:-]|class\ \w+\ \w+\ \w+$|.*\bif\b.*\b(then|else|otherwise)\b|.*\bif\ (not$|[=<>])
          |.*[.,:]\ (if|else|otherwise)\b|.*\b(else|otherwise|unless)\ \w
          |(?!.*\b(ask|prompt|check|determin|test|verif|validat|confirm|decid|see|know|tell|compar|out\ if))
            .*\bif\ \w)""",
    re.IGNORECASE | re.VERBOSE,
)
# Wherever they stand, these are about a decision, a loop or a function.
CONTROL_WORDS = re.compile(
    rf"""\b(when(ever)?|while|depending|for\ (each|every|all)|(\d+|two|three|four|five|ten|n|of)\ times(?!\ (the|\d)))\b
      | ^(?!.*\b({s.ASK}|{s.SHOW}|tell|input|return)).*\b(if|whether)\b
      | \b(creat|defin|writ|mak|declar|implement)(e|ed|ing)?\ ([\w-]+\ ){{0,5}}(function|method|procedure)\b
      | ^(creat|defin|declar)e\ (?!.*\b(new|instance|data\ structure)\b)
          (([\w-]+\ ){{0,2}}(class|struct(ure)?|constructor|members|void)\b|\w+\ \w+\ that\ (takes|returns))
      | ^travers | ^(the\ )?(?-i:[a-z]+[A-Z_])\w*\ (function|method)\b""",
    re.IGNORECASE | re.VERBOSE,
)
HIDES_A_BLOCK = re.compile(
    r"""\b(when|whenever|unless|if|while|until|each|every|case|depending|keep|times|loop|option
          |travers\w+|validat\w+|try|catch|except|function|method|procedure|class)\b | \?$""",
    re.IGNORECASE | re.VERBOSE,
)
A_REMARK = re.compile(
    r"""\(|(no\ need|note|for\ (example|instance)|e\.g|option\ \w+\ is)\b | (?!\w+\ =)(?-i:[A-Z]+)\ ?\d+\(\w+\ \w
      | .*\? | (?=.{50}).*\b(your\ \w+\ \w+|that\ you\ \w+ed|did\ you)\b""",
    re.IGNORECASE | re.VERBOSE,
)
ITS_OWN_LOOP = re.compile(r"^(keep|continue|repeat)\b", re.IGNORECASE)
THE_LOOP_ROUND_IT = re.compile(r"\b(in|of|for|during) (the|this|each|every) (\w+ )?loop\b", re.IGNORECASE)
ASKS_AGAIN = re.compile(r"\bagain\b|^re-?(?=prompt)|^keep\b", re.IGNORECASE)
IN_A_MESSAGE = re.compile(rf"^((?:{s.SHOW})\b(?:(?!\b(?:and|then|menu)\b|, try).)*)\bagain\b", re.IGNORECASE)
ANNOUNCES = re.compile(r"(loop|iterate) (through|over)|(start|begin|create|use) (an? |the )?(\w+ )?loop", re.IGNORECASE)
A_PHRASE = re.compile(r"[\w'’.#&-]+:?( [\w'’.#&-]+){0,6}:?")
A_NUMBERED_TITLE = re.compile(
    r"(algorithm|example|exercise|part|problem|program|question|scenario|stage|task)\W{0,2}\d+\b", re.IGNORECASE
)
A_FIRST_NUMBER = re.compile(r"(step ?)?1 ?[.):-]*", re.IGNORECASE)
A_LATER_NUMBER = re.compile(r"[#/ ]*(step ?)?([2-9]|1\d) ?[.):-]", re.IGNORECASE)
CHECKS = re.compile(rf"({'|'.join(grammar.CHECKING)}|compare)\b", re.IGNORECASE)
NAMES_A_STAGE = re.compile(
    r"(\w+ )?(inputs?|outputs?|process(ing)?|variables|constants|(initiali[sz]|calcul|declar)ations?|set ?up|results?"
    r"|menu( \w+)?)\W*",
    re.IGNORECASE,
)


def of_words(program: t.Program, ends: dict[Place, Place], findings: Findings) -> None:
    faulty = {problem.place.line for problem in findings.problems if problem.place}
    main = next((function for function in program.functions if function.name.lower() == "main"), None)
    last = (main.body if main else program.top)[-1:]
    faulty |= _on_neighbours(program, findings)
    nodes = walk(program)
    above_decisions: set[int] = set()
    if t.EnglishStep in map(type, nodes):
        above_decisions = _checks_above_decisions(nodes)
        faulty |= {node.at.line for node in nodes if isinstance(node, t.Leave) and node.keyword == "Stop"}
        faulty |= _explained_by_loops(nodes)
        for node in nodes:
            if isinstance(node, t.Set) and node.target == t.Name("else"):
                findings.warn(ONE_STEP, node.at, ONE_STEP_MARK)
    for node in nodes:
        if type(node) is t.EnglishStep and node.at.line not in faulty:
            words = re.sub(r'"[^"]*"', "", node.text)
            if HIDES_A_JUMP.search(IN_A_MESSAGE.sub(r"\1", words)):
                message = "this is drawn as one step, with no arrow for the jump or loop; write it with While or Repeat"
                findings.warn(message, node.at, "no arrow is drawn for this")
            elif STARTS_LIKE_A_BLOCK.match(words):
                findings.warn(ONE_STEP, node.at, ONE_STEP_MARK)
            elif HIDES_A_STOP.match(words) and node not in last:
                findings.warn(GOES_ON, node.at, GOES_ON_MARK)
            elif CONTROL_WORDS.search(words) and node.at.line not in above_decisions:
                findings.warn(ONE_STEP, node.at, ONE_STEP_MARK)
            elif A_REMARK.match(words) and not node.is_input_or_output:
                findings.warn(
                    "this is drawn as a step; if it is a remark, make it a comment", node.at, "may be a remark"
                )
        elif isinstance(node, (t.If, t.While, t.For, t.ForEach)) and _has_no_end_word(ends.get(node.at)):
            _on_empty_block(node, faulty, findings)


def _checks_above_decisions(nodes: list[t.Node]) -> set[int]:
    """The lines such as `Check if it fits`, where the diamond that does so comes next."""
    blocks = (getattr(node, name, ()) for node in nodes for name in ("top", "body", "otherwise"))
    pairs = (pair for block in blocks for pair in pairwise(block) if isinstance(pair[1], (t.If, t.Select)))
    return {step.at.line for step, _ in pairs if isinstance(step, t.EnglishStep) and CHECKS.match(step.text)}


def _explained_by_loops(nodes: list[t.Node]) -> set[int]:
    """The lines whose talk of looping is of a loop that they have, or are in."""
    lines = set()
    for loop in (node for node in nodes if isinstance(node, t.Loop)):
        for step in statements_in(loop.body):
            if type(step) is t.EnglishStep:
                is_its_own = step.at.line == loop.at.line and len(loop.body) == 1
                rest = (ITS_OWN_LOOP if is_its_own else THE_LOOP_ROUND_IT).sub("", step.text)
                is_last = step is loop.body[-1] and not isinstance(loop, (t.For, t.ForEach))
                rest = ASKS_AGAIN.sub("", rest) if is_last else rest
                if rest != step.text and not (HIDES_A_JUMP.search(rest) or STARTS_LIKE_A_BLOCK.match(rest)):
                    lines.add(step.at.line)
    return lines


def _has_no_end_word(end: Place | None) -> bool:
    """A bare End may be the program's own."""
    return end is not None and (not end.excerpt or end.excerpt.words.lower().rstrip(".") == "end")


def _on_neighbours(program: t.Program, findings: Findings) -> set[int]:
    """Gives the lines that only speak of the loop next to them."""
    announcements = set()
    for holder in walk(program):
        for name in ("top", "body", "otherwise"):
            block = getattr(holder, name, ())
            for position, (step, after) in enumerate(pairwise(block)):
                is_a_way_back = isinstance(step, t.While) and not step.at.excerpt and not falls_through((step,))
                if (isinstance(step, t.GoTo) or is_a_way_back) and not isinstance(after, t.Landing):
                    message = "the jump above always skips this; if that jump belongs to an If, indent it"
                    findings.warn(message, after.at, "the jump above may belong to an If")
                elif type(step) in (t.Leave, t.If) and (warning := _on_unreached(step, after, holder)) is not None:
                    if warning:
                        findings.warn(warning, after.at)
                    findings.marks.setdefault(step.at.line, f"{NOTE} the steps below are never reached")
                elif isinstance(step, t.EnglishStep) and isinstance(after, t.Loop) and ANNOUNCES.match(step.text):
                    announcements.add(step.at.line)
                elif isinstance(step, t.Loop) and isinstance(after, t.EnglishStep) and AFTERWARDS.match(after.text):
                    announcements.add(after.at.line)
                elif isinstance(step, t.While) and _is_ended_below(step, block[position + 1 : position + 4]):
                    message = "nothing in this loop can end it, so the steps below may be inside; if so, indent them"
                    findings.warn(message, step.at, "may go on below")
                elif isinstance(step, (t.While, t.ForEach)):
                    _on_one_line_loop(step, block[position + 1 : position + 4], findings)
    return announcements


def _on_unreached(step: t.Statement, after: t.Statement, holder: t.Node) -> str | None:
    """For a step that leads to none below it: the warning that goes with its mark, which may be empty."""
    is_prose = isinstance(after, t.EnglishStep)
    if isinstance(step, t.Leave) and isinstance(holder, t.Routine) and (is_prose or not holder.end.excerpt):
        return f"this is drawn inside `{holder.name}`, which never reaches it; end that above it"
    if is_prose and isinstance(step, t.If) and not falls_through((step,)):
        return "no branch of the If above leads here; if this is a title, make it a comment"
    ends_the_program = isinstance(step, t.Leave) and isinstance(holder, t.Program)
    return "" if ends_the_program and not isinstance(after, t.Landing) else None


def _is_ended_below(loop: t.While, after: t.Block) -> bool:
    """Its steps are in English and never speak of what it tests, which the next steps change."""
    steps = list(statements_in(loop.body))
    if not steps or not all(type(own) is t.EnglishStep and own.at.line > loop.at.line for own in steps):
        return False
    spoken = set(re.findall(r"\w+", " ".join(own.text for own in steps if isinstance(own, t.EnglishStep))))
    return spoken.isdisjoint(tested := set(names_in(loop.test))) and not tested.isdisjoint(assigned_names(after))


def _on_one_line_loop(loop: t.While | t.ForEach, after: t.Block, findings: Findings) -> None:
    """Steps below `For each card, turn it over` that decide, or speak of `the card`, may be meant for each one too."""
    if not (isinstance(loop, t.While) and all(own.at.line == loop.at.line for own in loop.body)):
        return None
    if isinstance(loop.test, t.EnglishTest):
        head = loop.at.excerpt.words.lower() if loop.at.excerpt else ""
        item, says_no_more = re.search(r"\b(?:each|every) (\w+)", head), head.endswith("loop")
        for step in after:
            words = step.at.excerpt.words if step.at.excerpt else ""
            names_it = item and re.search(rf"(?i)\b(the|this|that|current) {item[1]}\b", words)
            if isinstance(step, t.If) or says_no_more or names_it:
                message = f"this is drawn after the loop on line {loop.at.line}; if it is inside, indent it"
                return findings.warn(message, step.at, "may be inside the loop above")
    elif loop.body and not any(isinstance(node, (t.Calling, t.Jump, t.Leave, t.EnglishStep)) for node in walk(loop)):
        if set(names_in(loop.test)).isdisjoint(assigned_names(loop.body)) and after[0].at.line == loop.at.line + 1:
            message = f"nothing on line {loop.at.line} can end its loop, so this could be inside it, or after it"
            findings.ambiguous(message, after[0].at, "Add `End While`.", "may be inside the loop above")
    return None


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


def of_indentation(lines: list[p.Line], findings: Findings) -> None:
    spoken_of = {*findings.marks, *(problem.place.line for problem in findings.problems if problem.place)}
    blocks: list[list[p.Line]] = []  # for each that is open: its latest heading, and the lines directly inside that
    for position, (line, after) in enumerate(pairwise([*lines, *lines[-1:]])):
        if is_english(line) and line.at.line not in spoken_of:
            options = [own for own in (lines[position - 1], line, after) if OPTION.fullmatch(own.words)]
            if after.indent > line.indent or (options == [line] and ":" in line.words):  # and not in a list of them
                _on_lead_in(line, after, findings)
        if isinstance(line.part, (p.Closing, p.Testing)) and blocks:
            head, *inside = blocks.pop()
            if not line.tokens:
                _on_outdents(head, inside, findings)
                if inside and head.block in s.ROUTINES:
                    _on_unended_routine(head, inside[0], lines, position + 1, findings)
            elif getattr(line.part, "is_bare", False):
                _on_distant_end(head, inside, line, findings)
            if line.tokens and blocks and opens(head.part) is BlockKind.IF:
                _on_else(blocks[-1][0], head, after, findings)
        elif isinstance(line.part, p.Section) and blocks:
            _on_inner_else(blocks[-1], line, findings)
            blocks[-1][1:] = []
        else:
            if blocks:
                blocks[-1].append(line)
            if opens(line.part) or isinstance(line.part, p.Starting):
                blocks.append([line])


def _on_lead_in(line: p.Line, after: p.Line, findings: Findings) -> None:
    """A step with lines indented under it. If it is an order, and no name in capitals, they say how to carry it out."""
    assert isinstance(line.part, p.SimpleSteps) and isinstance(step := line.part.statements[0], t.EnglishStep)
    gives_an_order = is_an_order(line.words) or NAMES_A_STAGE.fullmatch(step.text)
    is_harmless = step.is_input_or_output or (gives_an_order and after.block is BlockKind.IF)
    is_a_name = step.text.istitle() and not (line.is_inline or NAMES_A_STAGE.fullmatch(step.text))
    if not is_harmless and (HIDES_A_BLOCK.search(step.text) or is_a_name or not gives_an_order):
        findings.warn(ONE_STEP, line.at, ONE_STEP_MARK)


def _on_outdents(head: p.Line, inside: list[p.Line], findings: Findings) -> None:
    """Where only indentation ends a block, a line that is nearer its heading than its steps could be outside it."""
    if head.block is not BlockKind.CLASS:  # Farrell indents these further, under `Declarations`
        inside = list(dropwhile(_is_a_declaration, inside))
    for line in inside[1:]:
        is_a_return = line is inside[-1] and line.words.lower().startswith("return")
        if 0 < line.indent - head.indent <= inside[0].indent - line.indent and not (inside[0].is_inline or is_a_return):
            message = f"this is taken to be inside the block on line {head.at.line}, but is not level with it"
            findings.warn(message, line.at, "may be outside the block")
            return


def _is_a_declaration(line: p.Line) -> bool:
    return isinstance(line.part, p.SimpleSteps) and isinstance(line.part.statements[0], t.Declare)


def _on_unended_routine(head: p.Line, first: p.Line, lines: list[p.Line], end: int, findings: Findings) -> None:
    """The steps after it may be its own, if they go back to its indentation or start by testing what it is given."""
    routine, near = head.statement, (own for own in lines[end : end + LONGEST_ROUTINE] if own.tokens)
    after = list(takewhile(lambda line: line.block not in s.DEFINITIONS, near))
    assert isinstance(routine, t.Routine)
    if first.indent <= head.indent:
        below = (own.words for own in lines if own.at.line > head.at.line)
        if end == len(lines) and routine.name != "main" and any(routine.name in words for words in below):
            findings.marks.setdefault(head.at.line, f"{NOTE} taken to have all the steps below")
    elif after and not first.is_inline and not isinstance(after[0].part, (p.Closing, p.Starting)):
        is_next = after[0].at.line == lines[end - 1].at.line + 1
        comes_back = any(
            one.indent <= head.indent and other.indent == first.indent and (is_next or not is_english(one))
            for one, other in pairwise(after)
            if isinstance(one.part, (p.SimpleSteps, p.Closing)) and not one.words.endswith(":")
        )
        tested = {*names_in(after[0].statement)} if after[0].statement else set()
        above = (line for line in lines[max(0, end - LONGEST_ROUTINE) : end] if line.indent <= head.indent)
        tested -= {token.text for line in above if not line.block for token in line.tokens}
        if comes_back or any(own.name in tested for own in routine.parameters):
            message = f"this is not indented, so it could be part of `{routine.name}`, or come after it"
            findings.ambiguous(
                message, after[0].at, "Indent it, or add `End Function`.", "may be in the function above"
            )


def _on_inner_else(block: list[p.Line], line: p.Line, findings: Findings) -> None:
    """An Else that is level with the steps of its If, and has its own further in, may lack an If among those steps."""
    head, *inside = block
    is_level = bool(inside) and head.indent < line.indent == inside[0].indent and not (line.is_inline or head.is_inline)
    if is_level and len(inside) > 1 and opens(head.part) is BlockKind.IF and any(map(is_english, inside)):
        message = f"this is taken to go with the `If` on line {head.at.line}, but is not level with it"
        findings.warn(message, line.at)
        findings.marks.setdefault(head.at.line, f"{NOTE} the Else on line {line.at.line} may not belong here")


def _on_distant_end(head: p.Line, inside: list[p.Line], end: p.Line, findings: Findings) -> None:
    """A bare End could close anything, so it is no reason to overlook a line that is further out than its block."""
    if opens(head.part) and (stray := next((line for line in inside if line.indent < head.indent), None)):
        message = (
            f"this is taken to be inside the block on line {head.at.line}, which the End on line {end.at.line} closes"
        )
        findings.warn(message, stray.at, "may be outside the block")


def _on_else(outer: p.Line, ended: p.Line, after: p.Line, findings: Findings) -> None:
    """End words overrule indentation, but an Else that is level with the If just ended looks like that one's."""
    is_an_else = isinstance(after.part, p.Section) and BlockKind.IF in p.OWNERS[after.part.kind]
    if is_an_else and outer.indent < after.indent == ended.indent and not ended.is_inline:
        level = f"this is level with the `If` on line {ended.at.line}, but that has ended"
        findings.warn(f"{level}, so it is taken to go with line {outer.at.line}", after.at)
        findings.marks.setdefault(ended.at.line, f"{NOTE} the Else below may belong here")


def of_titles(lines: list[p.Line], scanned: list[ScannedLine], left_out: list[Place], findings: Findings) -> None:
    """Words that give no order, at the top or after a gap, may be a title, or the name of what follows."""
    margin = min((line.indent for line in lines), default=0)
    worded = [line for line in lines if line.tokens]
    faults = (problem.place for problem in findings.problems if problem.place)
    spoken_of = {*findings.marks, *(at.line for at in (*left_out, *faults))}
    numbered = [own for own in scanned if own.tokens and own.indent <= margin]
    restarts = {
        own.number
        for above, own in pairwise(numbered)
        if A_FIRST_NUMBER.fullmatch(own.marker) and A_LATER_NUMBER.match(above.marker)
    }
    for before, line, after in zip([None, *worded], worded, [*worded[1:], None], strict=False):
        if line.indent > margin or line.at.line in spoken_of:
            continue
        gap = line.at.line - before.tokens[-1].line if before else line.at.line + 1
        is_underlined = any(s.RULE.fullmatch(own.comment) for own in scanned[line.at.line : line.at.line + 1])
        starts_afresh = line.at.line in restarts and line.block not in s.DEFINITIONS
        is_plainly_one = is_underlined or A_NUMBERED_TITLE.match(line.words)
        if is_english(line) and (is_plainly_one or (gap > 1 and after and _could_be_a_title(line, after))):
            message = "this is drawn as a step; if it is a title, make it a comment, and if a function, say so"
            findings.warn(message, line.at, "may be a title")
        elif before and gap > 1 and (_follows_a_break(line, before, scanned) or starts_afresh):
            message = "if another program starts here, give it a title such as `Part 2`; they are drawn as one"
            findings.warn(message, line.at, "may start another program")


def _follows_a_break(line: p.Line, before: p.Line, scanned: list[ScannedLine]) -> bool:
    """It is under a long rule, or starts afresh after a result and several empty lines, which may have a number."""
    between = scanned[before.tokens[-1].line : line.at.line - 1]
    comments = [own.comment for own in between if own.comment]
    if len(between) > 2 and len(comments) == 1 and A_LATER_NUMBER.match(comments[0]) and not between[1].comment:
        return line.tokens[0].key in s.INPUT_OR_OUTPUT_VERBS and not asks(before.words) and "=" not in before.words
    is_wide = len(between) > 2 and not comments and before.tokens[0].key in s.DISPLAY_WORDS
    is_ruled = any(len(own) > LONGEST_UNDERLINE and s.RULE.fullmatch(own) for own in comments)
    return is_english(line) and (is_ruled or (is_wide and asks(line.words)))


def _could_be_a_title(line: p.Line, after: p.Line) -> bool:
    if after.indent != line.indent or not A_PHRASE.fullmatch(line.words) or NAMES_A_STAGE.fullmatch(line.words):
        return False
    if is_an_order(line.words):
        return line.words.istitle() and len(line.tokens) > 2 and not after.words.istitle()
    keys = [token.key for token in line.tokens]
    has_a_verb = not (grammar.ORDERS.isdisjoint(keys[:3]) and grammar.AUXILIARIES.isdisjoint(keys))
    return not (has_a_verb or keys[0] in TURTLE_WORDS or "the" in keys[1:] or tells_what_happens(line.at))


def of_starts(lines: list[p.Line], findings: Findings) -> None:
    """Of all the lines, before those that frame nothing are dropped."""
    starts = [position for position, line in enumerate(lines) if line.words.lower() in s.START_WORDS]
    for first, again in pairwise(starts):
        if isinstance(lines[again - 1].part, p.SimpleSteps) and lines[again].indent <= lines[first].indent:
            if not any(line.block in s.DEFINITIONS for line in lines[max(0, first - 1) : again]):
                findings.warn(
                    "if another program starts here, end the one above; they are drawn as one", lines[again].at
                )


def of_lines_left_out(left_out: list[Place], scanned: list[ScannedLine], findings: Findings) -> None:
    for at in left_out:
        typed = scanned[at.line - 1]
        if (
            (typed.marker and (typed.indent or "step" in typed.marker.lower()))
            or is_surely_a_step(at)
            or (at.excerpt and re.match(r"[\w.()]+ ?(=|←)", at.excerpt.words))
        ):
            findings.warn("this line reads like a step, but is outside the program, and is not charted", at)
            findings.has_every_step = False


def of_comments(scanned: list[ScannedLine], lines: list[p.Line], findings: Findings) -> None:
    """A plan that is all comments, under a title or a heading, would be charted as that line alone."""
    comments = [line.number for line in scanned if line.comment and not line.tokens]
    steps = [line for line in lines if not isinstance(line.part, p.Closing)]
    if len(steps) == 1 and len(comments) > 2 and comments[-1] > steps[0].at.line:
        if is_english(steps[0]) or (steps[0].deviation and opens(steps[0].part) in s.DEFINITIONS):
            message = (
                "every other line is a comment, and is not charted; take the comment marks off those that are steps"
            )
            findings.warn(message, steps[0].at, "all the rest is comments")

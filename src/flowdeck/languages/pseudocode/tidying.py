"""Clears away the lines that play no part in nesting: titles, filler words, and braces that a word makes needless."""

import re
from itertools import accumulate, islice, pairwise, takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import UNSEEN
from flowdeck.languages.pseudocode import english
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.scanner import scan_label
from flowdeck.languages.pseudocode.spellings import BlockKind

HEADS = (p.Opening, p.Section, p.Testing, p.Repeating)
TITLE_WORDS = re.compile(
    r"(name|author|student|date|course|class|title|task|assignment|lab|problem|purpose|description)\b[\w #]*:",
    re.IGNORECASE,
)
TITLE_NOUNS = frozenset(
    "homework assignment exercise problem project question part program pseudocode algorithm".split()
)
LONGEST_TITLE = 12  # lines


def is_english(line: p.Line) -> bool:
    return isinstance(line.part, p.SimpleSteps) and isinstance(line.part.statements[0], t.EnglishStep)


def has_an_english_test(part: p.Part) -> bool:
    statement = getattr(part, "statement", part)
    holder = statement.arms[0] if isinstance(statement, t.If) else statement
    return isinstance(getattr(holder, "test", None), t.EnglishTest)


def _is_a_definition(line: p.Line) -> bool:
    return line.block in s.DEFINITIONS and not getattr(line.part, "as_step", ())


def _looks_like_a_name(line: p.Line) -> bool:
    words = [word for word in line.words.split() if len(word) > 3]
    is_one_word = " " not in line.words
    return is_one_word or not any(word.islower() for word in words) or not TITLE_NOUNS.isdisjoint(map(str.lower, words))


def _could_be_a_title(line: p.Line) -> bool:
    return is_english(line) or (bool(getattr(line.part, "as_step", ())) and bool(line.deviation))


def is_a_step(line: p.Line) -> bool:
    is_a_formula = re.match(r"\w+( \w+){0,2} ?(=|←|<-)", line.words)
    is_code = is_a_formula or (english.SHOWS.match(line.words) and "(" in line.words)
    declares = len(line.tokens) > 2 and line.tokens[0].key in ("int", "integer", "float", "var", "variable", "bool")
    is_a_list = line.tokens[0].key in (*s.VERBS, "menu") and line.tokens[-1].line > line.at.line
    return (
        bool(is_code) or declares or is_a_list or english.is_an_order(line.words) or english.tells_what_happens(line.at)
    )


def _heads_a_class(pair: list[p.Line]) -> bool:
    has_members = pair[-1].indent > pair[0].indent or _is_a_definition(pair[-1])
    return pair[0].block in s.DEFINITIONS and has_members


def title_length(lines: list[p.Line], markers: dict[int, str]) -> int:
    """How many lines at the top are a name or a title, not steps. `markers` are the numbers and bullets, by line."""
    count = _like_a_title(lines, set(markers))
    numbers = [re.findall(r"\d+", markers.get(line.at.line, ""))[:1] for line in lines] if count else []
    goes_on = next((own for own in numbers[count:] if own), ["1"]) != ["1"]
    return next((position for position in range(count) if numbers[position] and goes_on), count)


def _like_a_title(lines: list[p.Line], listed: set[int]) -> int:
    count = 0
    while count < len(lines) and _could_be_a_title(lines[count]) and not _heads_a_class(lines[count : count + 2]):
        count += 1
    if count + 1 < len(lines) and isinstance(start := lines[count].part, p.Starting):
        is_an_order = start.name and lines[count].tokens[0].key in s.START_WORDS  # as `start game` may be
        if not is_an_order or any(map(_ends_a_program, lines[count:])):
            return count
    is_all_routines = count < len(lines) and _is_a_definition(lines[count])
    verbless = 0
    while verbless < count and is_english(lines[verbless]) and not is_a_step(lines[verbless]):
        verbless += 1
    has_main = is_all_routines and any("main" in line.words.lower() for line in lines[count:])
    has_steps = any(english.is_surely_a_step(line.at) for line in lines[:count])
    if (is_all_routines and verbless == count) or (has_main and not has_steps):
        return count
    labelled = max(
        (position + 1 for position in range(verbless) if TITLE_WORDS.match(lines[position].words)), default=0
    )
    return max(labelled, _up_to_a_gap(lines, min(verbless, LONGEST_TITLE)), _up_to_a_list(lines, listed))


def _up_to_a_list(lines: list[p.Line], listed: set[int]) -> int:
    """Where the steps are numbered, English above the first number is not one of them."""
    count = next((position for position, line in enumerate(lines) if line.at.line in listed), 0)
    is_one_list = all(line.at.line in listed or line.indent for line in lines[count:])
    are_headings = all(is_english(line) and not line.indent for line in lines[:count])
    asks_or_shows = any(line.tokens[0].key in s.INPUT_OR_OUTPUT_VERBS for line in lines[:count])
    return count if len(listed) >= max(count, 2) and is_one_list and are_headings and not asks_or_shows else 0


def _up_to_a_gap(lines: list[p.Line], most: int) -> int:
    """Above code, lines in capitals are a title. Any others are one only if a gap sets them apart."""
    is_above_code = most < len(lines) and not any(map(is_english, lines[most:]))
    if is_above_code and all(map(_looks_like_a_name, lines[:most])):
        return most
    is_double_spaced = most and all(below.at.line != line.at.line + 1 for line, below in pairwise(lines))
    for count in range(min(most, len(lines) - 1), 0, -1):
        gap = 2 if is_double_spaced and not _looks_like_a_name(lines[count - 1]) else 1
        if lines[count].at.line > lines[count - 1].at.line + gap or lines[count - 1].words.endswith(":"):
            return count
    return 0


def prototypes(lines: list[p.Line]) -> list[p.Line]:
    """The headings with no steps that announce routines defined further down."""
    statements = (line.statement for line in lines)
    heads = {at: own for at, own in enumerate(statements) if isinstance(own, t.Routine) and own.access != "Abstract"}
    last = {routine.name: at for at, routine in heads.items()}
    found: dict[int, p.Line] = {}
    for at, routine in heads.items():
        if last[routine.name] > at and (at + 1 in heads or at - 1 in found):
            after = lines[at + 1]
            if after.indent <= lines[at].indent and not isinstance(after.part, (p.OpeningBrace, p.Starting)):
                found[at] = lines[at]
    return list(found.values())


def tidied(lines: list[p.Line]) -> list[p.Line]:
    return _with_returns_inside(_with_names_settled(_without_needless_braces(_without_fillers(_levelled(lines)))))


def _levelled(lines: list[p.Line]) -> list[p.Line]:
    """Start and End bound a routine, so indenting only its first steps must not end it early."""
    moved = list(lines)
    for position, (heading, start) in enumerate(pairwise(lines)):
        if _is_a_definition(heading) and is_english(start) and start.indent < heading.indent < start.indent + 3:
            moved[position] = heading._replace(indent=start.indent)  # a stray space
        if _is_a_definition(heading) and isinstance(start.part, p.Starting) and start.indent == heading.indent:
            first = position + 2
            rest = list(takewhile(lambda line: not _is_a_definition(line), islice(lines, first, None)))
            flat = [line for line in rest if line.indent <= heading.indent]
            if any(map(_ends_a_program, flat)) and not _ends_a_program(flat[0]):
                for offset, line in enumerate(rest[: rest.index(flat[0])]):
                    moved[first + offset] = line._replace(indent=heading.indent + max(0, line.indent - rest[0].indent))
    return moved


def _without_fillers(lines: list[p.Line]) -> list[p.Line]:
    kept: list[p.Line] = []
    for line in lines:
        before = kept[-1].part if kept else None
        is_begin = isinstance(line.part, p.Starting) and not line.part.name and isinstance(before, (*HEADS, p.Starting))
        if not (isinstance(line.part, p.Filler) or is_begin):
            kept.append(line)
        elif kept and not kept[-1].deviation:
            kept[-1] = kept[-1]._replace(deviation=f"the textbook has no `{line.words}` after this line")
    return kept


def _without_needless_braces(lines: list[p.Line]) -> list[p.Line]:
    """A `{` marks the line before it. A `}` stays only where it ends the whole block."""
    kept: list[p.Line] = []
    owners: list[p.Part | None] = []
    for position, line in enumerate(lines):
        part = line.part
        if isinstance(part, p.OpeningBrace):
            has_owner = bool(kept) and not kept[-1].is_braced and _takes_a_brace(kept[-1].part)
            owners.append(kept[-1].part if has_owner else None)
            if has_owner:
                kept[-1] = kept[-1]._replace(is_braced=True, deviation=line.deviation)
        elif isinstance(part, p.Closing) and part.is_brace and owners:
            owner, after = owners.pop(), lines[position + 1].part if position + 1 < len(lines) else None
            if owner and not _goes_on(owner, after):
                kept.append(line)
        else:
            kept.append(line)
    return kept


def _takes_a_brace(part: p.Part) -> bool:
    if isinstance(part, p.Section):
        return BlockKind.SELECT is not p.OWNERS[part.kind][0]
    return isinstance(part, HEADS)


def _goes_on(owner: p.Part, after: p.Part | None) -> bool:
    if isinstance(owner, p.Opening) and owner.block is BlockKind.DO:
        return isinstance(after, p.Testing) and after.may_end
    if isinstance(owner, p.Section):
        block = None if owner.kind is p.SectionKind.ELSE else p.OWNERS[owner.kind][0]
    else:
        block = owner.block if isinstance(owner, p.Opening) and owner.block is not BlockKind.SELECT else None
    return isinstance(after, p.Section) and block is p.OWNERS[after.kind][0]


def _with_names_settled(lines: list[p.Line]) -> list[p.Line]:
    """`Begin shuffle` and `End shuffle` frame a module, but `Start timer` and `End game` alone are English."""
    lines = _with_frame(lines)
    starts = [line.part for line in lines if isinstance(line.part, p.Starting)]
    if not starts and not any(isinstance(line.part, p.Closing) and line.part.name for line in lines):
        return lines
    ended = {line.part.name for line in lines if isinstance(line.part, p.Closing)}
    begun = {start.name.lower() for start in starts}
    begun |= {line.statement.name.lower() for line in lines if isinstance(line.statement, t.Routine)}
    has_an_end = any(_ends_a_program(line) for line in lines)
    settled: list[p.Line] = []
    for line in lines:
        part = line.part
        if isinstance(part, p.Starting) and part.name:
            is_heading = not line.words.lower().startswith(s.START_WORDS)  # Algorithm or Program
            is_placed = not settled or (part is starts[0] and isinstance(settled[-1].part, p.Closing))
            if settled and part.name.lower() in ended and part.name.isidentifier():
                line = _as_module(line, part)
            elif not (is_placed and (is_heading or has_an_end)):
                line = _as_english(line)
        elif isinstance(part, p.Closing) and part.name and BlockKind.FOR not in part.blocks and part.name not in begun:
            line = line if starts and line is lines[-1] else _as_english(line)
        settled.append(line)
    return settled


def _with_frame(lines: list[p.Line]) -> list[p.Line]:
    """`Begin Word Game` and `End Word Game` frame a program that is indented between them, however long its name."""
    if len(lines) < 3 or not is_english(lines[-1]) or lines[-1].tokens[0].key != "end":
        return lines
    first, *inside, last = lines
    if min(line.indent for line in inside[1:] or inside) <= last.indent or "loop" in last.words.lower():
        return lines
    if first.tokens[0].key in s.START_WORDS and first.words.lower().split()[1:] == last.words.lower().split()[1:]:
        first = first._replace(part=p.Starting(first.at))
    elif first.indent <= last.indent:
        return lines
    return [first, *inside, last._replace(part=p.Closing(last.at, (BlockKind.PROGRAM,)))]


def _ends_a_program(line: p.Line) -> bool:
    return (isinstance(line.part, p.Closing) and BlockKind.PROGRAM in line.part.blocks) or line.words.lower() == "stop"


def _as_module(line: p.Line, start: p.Starting) -> p.Line:
    routine = t.Routine(start.at, start.name, (), UNSEEN, (), start.at)
    return line._replace(part=p.Opening(start.at, BlockKind.MODULE, routine))


def _as_english(line: p.Line) -> p.Line:
    return line._replace(
        part=p.SimpleSteps(line.at, (t.EnglishStep(line.at, line.words),)), deviation=english.DEVIATION
    )


def _with_returns_inside(lines: list[p.Line]) -> list[p.Line]:
    """Some books end a module with a Return that is level with its heading."""
    moved = list(lines)
    heading: p.Line | None = None
    for position, line in enumerate(lines):
        part = line.part
        if isinstance(part, p.Opening) and part.block in s.ROUTINES:
            is_indented = position + 1 < len(lines) and lines[position + 1].indent > line.indent
            heading = line if is_indented else None
        elif heading and line.indent <= heading.indent:
            first = part.statements[0] if isinstance(part, p.SimpleSteps) else None
            if isinstance(first, t.Leave) and first.keyword == "Return":
                moved[position] = line._replace(indent=heading.indent + 1)
            heading = None
    return moved


def as_step(line: p.Line, statements: t.Block) -> p.Line:
    return line._replace(
        part=p.SimpleSteps(statements[0].at, statements), deviation=line.deviation or english.DEVIATION
    )


def as_stop(line: p.Line) -> p.Line:
    at = line.at._replace(excerpt=line.at.excerpt and line.at.excerpt._replace(words="Stop"))
    return line._replace(
        part=p.SimpleSteps(at, (t.Leave(at, "Stop"),)), deviation="a program is ended early with `Stop`"
    )


def as_head(line: p.Line, part: p.Testing) -> p.Line:
    """A loop that is tested first. A chart's Yes leads into the body, so an Until is turned round."""
    test, at = part.test, part.at
    if part.is_until and at.excerpt:
        words = at.excerpt.words
        words = f"NOT {words}" if _is_in_brackets(words) else f"NOT ({words})"
        test = replace(test, text=words) if isinstance(test, t.EnglishTest) else t.Unary("NOT", test)
        at = at._replace(excerpt=at.excerpt._replace(words=words))
    deviation = line.deviation or ("`Until` belongs at the foot of a `Do`" if part.is_until else "")
    return line._replace(part=p.Opening(at, BlockKind.WHILE, t.While(at, test, ())), deviation=deviation)


def _is_in_brackets(words: str) -> bool:
    depths = list(accumulate((token.key == "(") - (token.key == ")") for token in scan_label(words)))
    return len(depths) > 1 and all(depths[:-1])

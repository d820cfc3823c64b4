"""Tells one program from the next."""

import re
from itertools import pairwise

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.languages.finding.kinds import DEFINITION, END, MAIN, QUOTED, ROUTINE, START, TASK, Entry, Kind, Topic
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.grammar import AUXILIARIES, DETERMINERS, PREPOSITIONS

Passage = list[Entry]
MOST_PASSAGES = 200
FEWEST_UNDER_A_HEADING = 4  # steps, to be a program of their own
REPEATED = 0.2  # the share of its steps that another version of a program has
GIVES_A_VALUE = re.compile(
    r"""(?:^(?:set\ |let\ |for\ (?:each\ )?|(?:declare|constant)\ (?:\w+\ )?)?(\w+)\ ?(?:=|←|<-|:|to\b|in\b|from\b)
      | ^(?:input|read|get|declare\ \w+)\ ([\w, ]+) | (?:function|module|procedure|def)\ (?:\w+\ )?(\w+\ ?\(.*))""",
    re.IGNORECASE | re.VERBOSE,
)
NOT_NAMES = (DETERMINERS | PREPOSITIONS | AUXILIARIES) | set(
    """and or not user number integer real string char double ref variable function end break
    if else then repeat try except otherwise default start begin input output""".split()
)
STAGE = re.compile(
    r"(?i)\b(step|stage|phase|input|process|output|result|set ?up|setting|initial|declar|variable|loop"
    r"|final|finish|end|continu|function|method|module|class|main)"
)
CLASS = re.compile(r"(?i)(\w+ )?class\b")  # whose methods may have the names of another's
CARRIES_ON = re.compile(r"(?i)(else|end\w*|until)\b")
ENDS_A_ROUTINE = re.compile(rf"(?i)\}}|end ?({s.ROUTINE}|sub|class)")
ASKS = re.compile(rf"(?i)({'|'.join(s.ASKING_WORDS)})\b")
SHOWS = re.compile(rf"(?i)\b({s.SHOW}|write)\b")


def as_programs(passages: list[Passage], entries: list[Entry]) -> list[Passage]:
    """`entries` are all the lines, the headings between the passages among them."""
    pieces = [piece for passage in passages for piece in _pieces(passage)]
    return _joined(pieces, [entry for entry in entries if entry.is_a_heading or _sets_a_task(entry)])


def _is_a_title(comment: Entry) -> bool:
    """As `// Hash table pseudocode` is, in a document."""
    is_at_the_margin = comment.kind is Kind.COMMENT and bool(comment.line.margin) and comment.indent <= 1
    return is_at_the_margin and bool(re.search(r"(?i)pseudo ?code", comment.words))


def _sets_a_task(entry: Entry) -> bool:
    """As `2. Write a program that…` does."""
    return entry.is_listed and bool(TASK.match(entry.words))


def _numbered_blocks(passage: Passage) -> set[int]:
    """The first lines of blocks that are numbered 1, 2, 3, where their steps are not, and each takes some input."""
    heads = [position for position, entry in enumerate(passage) if entry.is_listed]
    blocks = [passage[start:end] for start, end in pairwise([*heads, len(passage)])]
    are_whole = all(
        block[0].ordinal == count and any(ASKS.match(entry.words) for entry in block)
        for count, block in enumerate(blocks, 1)
    )
    are_apart = all(not block[-1].words for block in blocks[:-1]) and heads[:1] == [0]
    are_long = all(sum(entry.is_step for entry in block) >= FEWEST_UNDER_A_HEADING for block in blocks)
    return {block[0].number for block in blocks} if are_whole and are_apart and are_long else set()


def _pieces(passage: Passage) -> list[Passage]:
    """Where another program may start. Lines with no step stay with their neighbours."""
    pieces: list[Passage] = [[]]
    has_a_step, numbered = False, _numbered_blocks(passage)
    for before, entry in pairwise([passage[0], *passage]):
        is_atop = entry.line.page_column > before.line.page_column > 0
        if has_a_step and (is_atop or entry.number in numbered or entry.is_a_heading or _is_a_title(entry)):
            pieces, has_a_step = [*pieces, []], False
        pieces[-1] += [entry] * (not entry.is_a_heading)
        has_a_step |= entry.is_step
    return pieces if has_a_step else [*pieces[:-2], pieces[-2] + pieces[-1]]


def _joined(passages: list[Passage], headings: list[Entry]) -> list[Passage]:
    """Functions, and steps that carry on from those above, belong to the program before them."""
    programs: list[Passage] = []
    if len(passages) > MOST_PASSAGES:
        raise FlowdeckError(f"the pseudocode is in over {MOST_PASSAGES} pieces", hint="Save it in a file of its own.")
    for passage in passages:
        between = [own for own in headings if programs and programs[-1][-1].number < own.number < passage[0].number]
        if programs and not _are_two(programs[-1], passage, between):
            programs[-1] += passage
        else:
            programs.append(list(passage))
    return programs


def opening(passage: Passage) -> Entry:
    return next(entry for entry in passage if entry.is_step)


def _is_a_routine(passage: Passage) -> bool:
    words = opening(passage).words
    return bool(DEFINITION.match(words)) and not MAIN.search(words)


def _has_a_flow(passage: Passage) -> bool:
    """Of its own: steps that are in none of its routines."""
    steps = [entry for entry in passage if entry.is_step and not entry.words.startswith("{")]
    margin = min((entry.indent for entry in steps), default=0)
    count, is_outside, is_level = 0, True, False
    for entry, after in pairwise([*steps, *steps[-1:]]):
        if DEFINITION.match(entry.words):
            is_outside, is_level = False, after.indent <= entry.indent  # if so, only its end word ends it
        elif entry.indent <= margin and ENDS_A_ROUTINE.match(entry.words):
            is_outside = True
        else:
            is_outside |= entry.indent <= margin and not is_level
            count += is_outside
    return count >= FEWEST_UNDER_A_HEADING


def _routines(passage: Passage) -> set[str]:
    heads = (entry.words for entry in passage if DEFINITION.match(entry.words))
    return {name[1].lower() for words in heads if (name := re.search(r"(\w+) ?\(", words))}


def _are_versions(*passages: Passage) -> bool:
    """Of one program, since they have steps in common."""
    one, other = (
        {own.words.lower() for own in steps if own.is_step and own.words.count(" ") > 2} for steps in passages
    )
    return len(one & other) >= max(2, REPEATED * min(len(one), len(other)))


def _are_two(first: Passage, second: Passage, headings: list[Entry]) -> bool:
    """`headings` are those between them."""
    one, other = opening(first), opening(second)
    is_titled = any(heading.topic is Topic.PSEUDOCODE or _sets_a_task(heading) for heading in headings)
    is_again = bool(_routines(first) & _routines(second))
    if not headings and _is_a_title(second[0]):
        return _has_a_flow(first) and (is_again or (_has_a_flow(second) and _are_versions(first, second)))
    if is_titled and _has_a_flow(first) and _has_a_flow(second) and not CARRIES_ON.match(other.words):
        return True
    if headings and is_again and (is_titled or not CLASS.match(other.words)):
        return True
    if _is_a_routine(first) or _is_a_routine(second) or CARRIES_ON.match(other.words):
        return False
    both_end = END.match(first[-1].words) and END.match(second[-1].words)
    if is_titled or both_end or (START.match(one.words) and START.match(other.words)):
        return True
    if headings and ROUTINE.search(headings[-1].words):
        return False
    is_a_stage = bool(headings and STAGE.search(headings[-1].words))
    if is_a_stage and headings[-1].kind is Kind.SUBHEADING:
        return False
    if headings and not is_a_stage and _is_complete(first) and _is_complete(second):
        return _are_versions(first, second) or stand_alone([first, second])
    both_show = all(any(SHOWS.search(entry.words) for entry in own) for own in (first, second))
    has_data = any(GIVES_A_VALUE.search(entry.words) or ASKS.match(entry.words) for entry in second)
    return other.indent <= one.indent and both_show and has_data and stand_alone([first, second])


def _is_complete(passage: Passage) -> bool:
    """It is long enough to be a program, and has a Start if it has an End, and the other way round."""
    steps = [entry.words for entry in passage if entry.is_step]
    is_framed_evenly = bool(START.match(steps[0])) == bool(END.match(steps[-1]))
    return len(steps) >= FEWEST_UNDER_A_HEADING and is_framed_evenly and not _routines(passage)


def stand_alone(passages: list[Passage]) -> bool:
    """Whether each has a Start, or none uses a name that only another gives a value to."""
    if all(any(START.match(entry.words) for entry in own if entry.is_step) for own in passages):
        return True
    given, used, everywhere = [], [], set()
    for passage in passages:
        lines = [QUOTED.sub("", entry.words).lower() for entry in passage if entry.kind is not Kind.COMMENT]
        names: set[str] = set()
        for line in lines:
            if found := GIVES_A_VALUE.search(line):
                own = set(re.findall(r"[^\W\d]\w*", found[found.lastindex or 0]))
                own -= set(re.findall(r"\w+", line[found.end() :])) if found[1] else set()
                names |= own
                everywhere |= set() if line.startswith("for ") else own - NOT_NAMES  # a loop's name is its own
        asked = set(re.findall(r"\w+", " ".join(filter(ASKS.match, lines))))
        given.append(names)
        used.append(set(re.findall(r"\w+", " ".join(lines))) - asked)
    return not any((uses - own) & everywhere for own, uses in zip(given, used, strict=True))

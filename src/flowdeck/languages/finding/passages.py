"""Picks out the runs of lines that are a program, and tells one program from the next."""

import re
from collections import defaultdict
from itertools import pairwise

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.languages.finding.kinds import (
    DEFINITION,
    END,
    QUOTED,
    START,
    TASK,
    Entry,
    Kind,
    Topic,
    is_a_paragraph,
)
from flowdeck.languages.finding.pasted_python import as_python

Passage = list[Entry]
MOST_PASSAGES = 200
FORMAL = 0.6  # the share of a passage that is code, above which its English is no step
FEWEST_UNDER_A_HEADING = 4  # steps, to be a program of their own
REPEATED = 0.2  # the share of its steps that another version of a program has
MOST_TITLE_STEPS = 2  # lines such as "Calculate Gross Pay" above a name
GIVES_A_VALUE = re.compile(
    r"""(?:^(?:set\ |let\ |for\ (?:each\ )?|(?:declare|constant)\ (?:\w+\ )?)?(\w+)\ ?(?:=|←|<-|:|to\b|in\b|from\b)
      | ^(?:input|read|get|declare\ \w+)\ ([\w, ]+) | (?:function|module|procedure|def)\ (?:\w+\ )?(\w+\ ?\(.*))""",
    re.IGNORECASE | re.VERBOSE,
)
NOT_NAMES = frozenset(
    """the a an of and to from as user in is for number integer real string ref
    else then do repeat try except otherwise default start begin input output""".split()
)
STAGE = re.compile(
    r"(?i)\b(step|stage|phase|input|process|output|result|set ?up|setting|initial|declar|variable|loop"
    r"|final|finish|end|cont|function|method|module|class|main)"
)
ASKS = re.compile(r"(?i)(prompt|ask|input|read|get|enter)\b")
SHOWS = re.compile(r"(?i)\b(display|print|output|show|write)\b")


def text_of(passage: Passage) -> str:
    """With each line at its own number."""
    texts = {entry.number: entry.line.text for entry in passage}
    return "".join(f"{texts.get(number, '')}\n" for number in range(1, max(texts, default=0) + 1))


def programs_in(entries: list[Entry]) -> list[Passage]:
    by_topic: dict[Topic, list[Passage]] = defaultdict(list)
    for topic, section in _sections(entries):
        by_topic[topic] += filter(_is_a_program, map(_trimmed, _passages(section)))
    if whole := _python_in(entries):  # whose docstrings may have been taken for headings and prose
        others = [own for topic in list(Topic)[:3] for passage in by_topic[topic] for own in passage]
        if sum(own.is_step and not whole[0].number <= own.number <= whole[-1].number for own in others) <= 2:
            return [whole]
    found = next((by_topic[topic] for topic in Topic if by_topic[topic] and topic is not Topic.CHART), [])
    framed = [own for own in by_topic[Topic.ALGORITHM] if START.match(_opening(own).words)]
    if framed and not any(_count(own, Kind.CODE) for own in found):  # those are only about pseudocode
        found = framed
    if found is not by_topic[Topic.UNKNOWN]:  # with a Start of its own, it needs no heading
        found = sorted(found + [own for own in by_topic[Topic.UNKNOWN] if START.match(_opening(own).words)])
    not_python = [own for own in found if not _python_in(own)]
    if any(_count(own, Kind.CODE, Kind.STEP) > 2 for own in not_python):
        found = not_python
    found = [own for own in found if own[0].line.is_fenced] or found
    if any(_count(own, Kind.CODE) > 2 for own in found):  # then a stray line among the prose is none of it
        found = [own for own in found if _count(own, Kind.CODE) or _count(own, Kind.STEP) > 1 or _adjoins(own, found)]
    pieces = [piece for passage in found for piece in _pieces(passage)]
    return _joined(pieces, [entry for entry in entries if entry.is_a_heading or _sets_a_task(entry)])


def _sets_a_task(entry: Entry) -> bool:
    """As `2. Write a program that…` does."""
    return entry.is_listed and bool(TASK.match(entry.words))


def _pieces(passage: Passage) -> list[Passage]:
    """Another program may start at a subheading, or atop a column. Lines with no step stay with their neighbours."""
    pieces: list[Passage] = [[]]
    has_a_step = False
    for before, entry in pairwise([passage[0], *passage]):
        is_atop = entry.line.page_column > before.line.page_column > 0
        if has_a_step and (is_atop or entry.kind is Kind.SUBHEADING):
            pieces, has_a_step = [*pieces, []], False
        pieces[-1] += [entry] * (entry.kind is not Kind.SUBHEADING)
        has_a_step |= entry.is_step
    return pieces if has_a_step else [*pieces[:-2], pieces[-2] + pieces[-1]]


def _count(passage: Passage, *kinds: Kind) -> int:
    return sum(entry.kind in kinds for entry in passage)


def _adjoins(passage: Passage, others: list[Passage]) -> bool:
    """Whether it is between two of them."""
    return passage is not others[0] and passage is not others[-1]


def _python_in(entries: list[Entry]) -> Passage:
    """From the first line of code to the last, with nothing left out, since a long text may look like prose."""
    coded = [position for position, entry in enumerate(entries) if entry.kind is Kind.CODE]
    if not coded:
        return []
    start, end = coded[0], coded[-1] + 1
    while start and entries[start - 1].words.startswith(("#", "@")):
        start -= 1
    for position in range(end, len(entries)):
        entry = entries[position]
        if (
            entry.words
            and entry.indent <= entries[start].indent
            and not re.match(r"""[\])}"'#]|\S+[(\[]""", entry.words)
        ):
            break
        end = position + 1 if entry.words else end
    return entries[start:end] if as_python("\n".join(own.line.text for own in entries[start:end]), True) else []


def _sections(entries: list[Entry]) -> list[tuple[Topic, list[Entry]]]:
    """A heading that names no topic, under one that says pseudocode, is a subheading."""
    sections: list[tuple[Topic, list[Entry]]] = [(Topic.UNKNOWN, [])]
    for entry in entries:
        topic = sections[-1][0]
        if entry.kind is Kind.HEADING:
            goes_on = entry.topic is Topic.UNKNOWN and topic in (Topic.PSEUDOCODE, Topic.ALGORITHM)
            sections.append((topic if goes_on else entry.topic, []))
        elif entry.kind is not Kind.TITLE:
            sections[-1][1].append(entry)
    return sections


def _is_formal(passage: Passage) -> bool:
    worded = _count(passage, Kind.CODE, Kind.STEP, Kind.OTHER, Kind.NAME)
    return _count(passage, Kind.CODE) >= FORMAL * worded


def _margin(passage: Passage) -> int:
    return min((entry.indent for entry in passage if entry.is_step), default=0)


def _passages(section: list[Entry]) -> list[Passage]:
    """They end at prose, at a fence, and at a Start that follows an End."""
    margin, is_formal = _margin(section), _is_formal(section)
    passages: list[Passage] = [[]]
    first: Entry | None = None  # of the passage's lines of code
    last: Entry | None = None
    for entry in section:
        is_long = entry.kind is Kind.SENTENCE and is_a_paragraph(entry.words) and not entry.words[0].islower()
        is_prose = entry.kind is Kind.PROSE or (is_long and is_formal and not entry.is_listed)
        is_prose &= not (entry.is_listed and entry.words.lower().startswith(("i ", "we ")))  # a step, told as a story
        is_apart = is_prose and (entry.indent <= margin or not first) and not entry.line.is_fenced
        is_apart |= entry.words.startswith("```")  # in a plain text
        starts_again = first and last and _starts_again(first, last, entry)
        is_at_a_fence = passages[-1] and entry.line.is_fenced != passages[-1][-1].line.is_fenced
        if is_apart or starts_again or is_at_a_fence:
            passages.append([])
            first = last = None
        if not is_apart:
            passages[-1].append(entry)
        if entry.kind is Kind.CODE:
            first, last = first or entry, entry
    return passages


def _starts_again(first: Entry, last: Entry, entry: Entry) -> bool:
    """After an End that is level with the first Start, or with the steps numbered afresh."""
    if not (START.match(first.words) and START.match(entry.words)):
        return False
    is_renumbered = entry.is_listed and re.findall(r"\d+", entry.line.text) in (["0"], ["1"])
    return is_renumbered or bool(END.match(last.words)) and last.indent <= first.indent


def _is_a_program(passage: Passage) -> bool:
    arrows = sum(entry.kind is Kind.ARROWS for entry in passage)
    return any(entry.is_step for entry in passage) and arrows < max(2, len(passage) / 10)


def _trimmed(passage: Passage) -> Passage:
    steps = [position for position, entry in enumerate(passage) if entry.is_step]
    if not steps or passage[0].line.is_fenced:
        return passage
    kept = passage[_start(passage, steps) : _end(passage, steps)]
    worded = [position for position, entry in enumerate(kept) if entry.words]
    return kept[worded[0] : worded[-1] + 1] if worded else []


def _is_aside(entry: Entry, passage: Passage, step: Entry) -> bool:
    """Of a line beyond the outermost step. Where the steps are sentences, or are listed as it is, it may be one too."""
    if entry.kind is Kind.SENTENCE:
        steps = [own for own in passage[:200] if own.is_step]
        is_like_them = (entry.is_listed and step.is_listed) or sum(own.words.endswith(".") for own in steps) > len(
            steps
        ) / 2
        return not is_like_them or (is_a_paragraph(entry.words) and not entry.is_listed)
    if entry.kind is Kind.NAME and entry.words.endswith(":") and entry.indent < step.indent:  # it heads a block
        return False
    if step.is_listed and entry.words and entry.kind is not Kind.COMMENT:
        return not entry.is_listed and entry.kind is not Kind.OTHER
    return entry.kind in (Kind.LABEL, Kind.NAME, Kind.PROSE, Kind.ARROWS, Kind.SUBHEADING)


def _start(passage: Passage, steps: list[int]) -> int:
    code = next((position for position in steps if passage[position].kind is Kind.CODE), steps[0])
    if START.match(passage[code].words) and steps.index(code) <= MOST_TITLE_STEPS:
        above = [position for position in range(code) if passage[position].kind not in (Kind.BLANK, Kind.COMMENT)]
        return max(above, default=-1) + 1
    listed = next((position for position in steps if passage[position].is_listed), 0)
    if listed and not passage[listed - 1].words and re.match(r"(?i)if (so|not)\b", passage[steps[0]].words):
        return listed  # above it is the rest of the question
    head = range(steps[min(MOST_TITLE_STEPS, steps.index(code))])
    labels = [position for position in head if passage[position].kind is Kind.LABEL]
    labels = [position for position in labels if position < steps[0] or passage[position].indent <= _margin(passage)]
    first = next(position for position in steps if position > max(labels, default=-1))
    return next((own + 1 for own in reversed(range(first)) if _is_aside(passage[own], passage, passage[first])), 0)


def _end(passage: Passage, steps: list[int]) -> int:
    margin, is_formal = _margin(passage), _is_formal(passage)
    code = next((position for position in reversed(steps) if passage[position].kind is Kind.CODE), steps[-1])
    is_framed = any(START.match(passage[position].words) for position in steps[: MOST_TITLE_STEPS + 1])
    ends = [own for own in steps if is_framed and END.match(passage[own].words) and passage[own].indent <= margin]
    if ends and (ends[-1] == code or _python_in(passage[ends[-1] + 1 :])):
        return ends[-1] + 1
    for position in range(steps[-1] + 1, len(passage)):
        entry, before = passage[position], passage[position - 1]
        is_set_apart = is_formal and not before.words and entry.kind is Kind.OTHER and not entry.is_listed
        is_under = entry.indent > margin + 1 and (bool(before.words) or entry.kind is Kind.OTHER)
        is_a_last_step = entry.kind is Kind.NAME and before.is_step
        if not (is_under or is_a_last_step) and (is_set_apart or _is_aside(entry, passage, passage[steps[-1]])):
            return position
    return len(passage)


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


def _opening(passage: Passage) -> Entry:
    return next(entry for entry in passage if entry.is_step)


def _is_a_routine(passage: Passage) -> bool:
    words = _opening(passage).words
    return bool(DEFINITION.match(words)) and not re.search(r"(?i)\bmain\b", words)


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
    one, other = _opening(first), _opening(second)
    is_titled = any(heading.topic is Topic.PSEUDOCODE or _sets_a_task(heading) for heading in headings)
    if is_titled and _routines(first) & _routines(second):
        return True
    if _is_a_routine(first) or _is_a_routine(second) or re.match(r"(?i)(else|end\w*|until)\b", other.words):
        return False
    if is_titled or (START.match(one.words) and START.match(other.words)):
        return True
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
    given, used = [], []
    for passage in passages:
        lines = [QUOTED.sub("", entry.words).lower() for entry in passage if entry.kind is not Kind.COMMENT]
        names: set[str] = set()
        for line in lines:
            if found := GIVES_A_VALUE.search(line):
                own = set(re.findall(r"[^\W\d]\w*", found[found.lastindex or 0]))
                names |= own - (set(re.findall(r"\w+", line[found.end() :])) if found[1] else set())
        asked = set(re.findall(r"\w+", " ".join(filter(ASKS.match, lines))))
        given.append(names - NOT_NAMES)
        used.append(set(re.findall(r"\w+", " ".join(lines))) - asked)
    everywhere = set().union(*given)
    return not any((uses - own) & everywhere for own, uses in zip(given, used, strict=True))

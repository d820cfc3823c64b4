"""Picks out the runs of lines that are a program."""

import re
from collections import defaultdict
from itertools import pairwise

from flowdeck.languages.finding.kinds import DEFINITION, END, START, TASK, Entry, Kind, Topic, is_a_paragraph
from flowdeck.languages.finding.misgivings import GREETS
from flowdeck.languages.finding.pasted_python import as_python
from flowdeck.languages.finding.programs import Passage, as_programs, opening
from flowdeck.languages.finding.prominence import KEYWORD
from flowdeck.languages.pseudocode.grammar import ACTORS, AUXILIARIES, COMPARING, ORDERS, is_a_verb_form
from flowdeck.languages.pseudocode.spellings import TYPE_WORDS

MOST_PARAGRAPHS = 8
FORMAL = 0.6  # the share of a passage that is code, above which its English is no step
ROUTINE_WORD = re.compile(r"(?i)(function|procedure|module|subroutine) \w+ ?\([^{]*$")
HEADS_A_BLOCK = re.compile(r"(?i):$|\boption \d|^(begin|start) ")
# Up to 7 words, and none like myName or my_name.
TITLE = re.compile(r"(?!.*(?:[a-z][A-Z][a-z]|_))[\w'’#.-]+(?:[ ,:–—-]+[\w'’#.-]+){0,6}:?(?: \([\w ]+\))?")
STATING = AUXILIARIES | COMPARING | {"gets", "becomes", "starts", "set", "as", "named", "called", "0", "zero"}
TYPES = {*TYPE_WORDS, *map(str.lower, TYPE_WORDS.values())}
MOST_TITLE_STEPS = 2  # lines such as "Calculate Gross Pay" above a name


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
    framed = [own for own in by_topic[Topic.ALGORITHM] + by_topic[Topic.ASIDE] if START.match(opening(own).words)]
    if framed and not any(_count(own, Kind.CODE) for own in found):  # those are only about pseudocode
        found = framed
    if found is not by_topic[Topic.UNKNOWN]:
        found = sorted(found + list(filter(_needs_no_heading, by_topic[Topic.UNKNOWN])))
    not_python = [own for own in found if not _python_in(own)]
    if any(_count(own, Kind.CODE, Kind.STEP) > 2 for own in not_python):
        found = not_python
    found = [own for own in found if own[0].line.is_fenced] or found
    if any(_count(own, Kind.CODE) > 2 for own in found):  # then a stray line among the prose is none of it
        found = [own for own in found if _count(own, Kind.CODE) or _count(own, Kind.STEP) > 1 or _adjoins(own, found)]
    return as_programs(_without_commentary(found, entries), entries)


def _without_commentary(passages: list[Passage], entries: list[Entry]) -> list[Passage]:
    """Once a program has had its Start and End, lines in the midst of the prose below only quote it."""
    kept = passages[:1]
    for passage in passages[1:]:
        is_over = START.match(opening(kept[-1]).words) and END.match(kept[-1][-1].words)
        above = next(entry for entry in reversed(entries) if entry.words and entry.number < passage[0].number)
        is_in_prose = above.kind in (Kind.PROSE, Kind.SENTENCE) and above.number > kept[-1][-1].number
        is_whole = any(START.match(own.words) or DEFINITION.match(own.words) for own in passage)
        if is_whole or not (is_over and is_in_prose) or TASK.match(above.words):
            kept.append(passage)
    return kept


def _needs_no_heading(passage: Passage) -> bool:
    """It has a Start of its own, or opens as only pseudocode does."""
    return bool(START.match(opening(passage).words) or ROUTINE_WORD.match(opening(passage).words))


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
            goes_on = entry.topic is Topic.UNKNOWN and not entry.part and topic in (Topic.PSEUDOCODE, Topic.ALGORITHM)
            sections.append((topic if goes_on else entry.topic, []))
        else:
            sections[-1][1].append(entry)
    return sections


def _is_formal(passage: Passage) -> bool:
    worded = _count(passage, Kind.CODE, Kind.STEP, Kind.OTHER, Kind.NAME)
    return _count(passage, Kind.CODE) >= FORMAL * worded


def _margin(passage: Passage) -> int:
    return min((entry.indent for entry in passage if entry.is_step), default=0)


def _passages(section: list[Entry]) -> list[Passage]:
    """They end at prose, at a fence, and after an End, where a Start follows or steps with an End of their own."""
    margin, is_formal = _margin(section), _is_formal(section)
    frames = [own for own in section if own.indent <= margin and (START.match(own.words) or END.match(own.words))]
    inner_ends = {one.number for one, other in pairwise(frames) if END.match(one.words) and END.match(other.words)}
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
        if last and last.number in inner_ends and entry.kind is Kind.STEP and not passages[-1][-1].words:
            starts_again = not any(own.opens_a_block and own.indent <= margin for own in passages[-1])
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
    if not ((START.match(first.words) or END.match(first.words)) and START.match(entry.words)):
        return False
    is_renumbered = entry.is_listed and re.findall(r"\d+", entry.line.text) in (["0"], ["1"])
    return is_renumbered or bool(END.match(last.words)) and last.indent <= first.indent


def _is_a_program(passage: Passage) -> bool:
    arrows = sum(entry.kind is Kind.ARROWS for entry in passage)
    paragraphs = sum(entry.kind is Kind.SENTENCE and is_a_paragraph(entry.words) for entry in passage)
    is_an_essay = paragraphs > max(MOST_PARAGRAPHS, 2 * _count(passage, Kind.CODE, Kind.STEP))
    return any(entry.is_step for entry in passage) and not is_an_essay and arrows < max(2, len(passage) / 10)


def _trimmed(passage: Passage) -> Passage:
    steps = [position for position, entry in enumerate(passage) if entry.is_step]
    if not steps or passage[0].line.is_fenced:
        return passage
    kept = passage[_top_of_list(passage, _start(passage, steps)) : _end(passage, steps)]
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
    if entry.kind is Kind.NAME and HEADS_A_BLOCK.search(entry.words) and entry.indent < step.indent:
        return False
    if step.is_listed and entry.words and entry.kind is not Kind.COMMENT:
        return not entry.is_listed and entry.kind is not Kind.OTHER
    return entry.kind in (Kind.LABEL, Kind.NAME, Kind.PROSE, Kind.ARROWS) or entry.is_a_heading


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
    step = passage[first]
    start = next((own + 1 for own in reversed(range(first)) if _is_aside(passage[own], passage, step)), 0)
    while start < first and _is_formal(passage[first:]) and _is_a_title(passage[start], step):
        start += 1
    return start


def _is_a_title(entry: Entry, step: Entry) -> bool:
    """As `Water bill` is, over code: a few words that neither order nor state anything, and head no block."""
    if not entry.words:
        return True
    first, *others = entry.words.lower().split()
    is_worded_as_one = TITLE.fullmatch(entry.words) and not (KEYWORD.match(entry.words) or GREETS.search(entry.words))
    acts = first in ORDERS or first in ACTORS or is_a_verb_form(first)
    states = not STATING.isdisjoint(others) or (first in TYPES and len(others) < 2)
    is_placed_as_one = entry.kind is Kind.OTHER and not entry.is_listed and entry.indent >= step.indent
    return bool(is_worded_as_one) and is_placed_as_one and not (acts or states)


def _is_a_last_order(entry: Entry, passage: Passage) -> bool:
    """As `Free The Memory` is, with nothing under it for it to be the title of."""
    return entry.words.split()[0].lower() in ORDERS and entry is next(own for own in reversed(passage) if own.words)


def _top_of_list(passage: Passage, start: int) -> int:
    """Steps whose numbers start late are the rest of a list that counts up to them."""
    wanted = next((entry.ordinal for entry in passage[start:] if entry.words), 0) - 1
    for position in reversed(range(start)):
        if wanted and passage[position].ordinal == wanted:
            wanted -= 1
            if not wanted:
                return position
    return start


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
        is_a_last_step = entry.kind is Kind.NAME and (before.is_step or _is_a_last_order(entry, passage))
        if not (is_under or is_a_last_step) and (is_set_apart or _is_aside(entry, passage, passage[steps[-1]])):
            return position
    return len(passage)

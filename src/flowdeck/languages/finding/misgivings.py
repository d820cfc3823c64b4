"""The lines at which the search may have gone wrong, each with what to say there."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from flowdeck.intake.document import IN_COLUMNS
from flowdeck.languages.finding.kinds import (
    DEFINITION,
    END,
    MAIN,
    SENTENCE_WORDS,
    SIGNATURE,
    START,
    Entry,
    Kind,
    Topic,
    is_a_paragraph,
)
from flowdeck.languages.pseudocode.grammar import ORDERS, is_a_verb_form

Misgiving = tuple[Entry, str]
GREETS = re.compile(r"(?i)\b(welcom|greet|thank|good-?bye|farewell)")
FEWEST_IN_A_SECTION = 3  # lines that may be steps


def _sections(found: list[Entry], heads: tuple[Kind, ...]) -> list[list[Entry]]:
    sections: list[list[Entry]] = []
    for entry in found:
        if entry.kind in heads or not sections:
            sections.append([])
        sections[-1].append(entry)
    return sections


def unused_sections(found: list[Entry], taken: set[int]) -> Iterator[Entry]:
    """The headings of steps that gave way to likelier ones, and of loose lines that follow the last step."""
    follows_a_step = False
    for section in _sections(found, (Kind.HEADING, Kind.SUBHEADING)):
        is_used = any(entry.number in taken for entry in section)
        if section[0].is_a_heading and section[0].topic not in (Topic.ASIDE, Topic.CHART) and not is_used:
            is_loose = follows_a_step and section[0].kind is Kind.SUBHEADING
            if sum(_may_be_a_step(own) if is_loose else own.is_step for own in section) >= FEWEST_IN_A_SECTION:
                yield section[0]
        follows_a_step = is_used


def _may_be_a_step(entry: Entry) -> bool:
    return entry.is_step or entry.kind is Kind.OTHER or (entry.is_listed and bool(entry.words))


def left_out(found: list[Entry], taken: set[int]) -> Iterator[Misgiving]:
    """What no program has, and no heading explains."""
    strays, outer = [], Topic.UNKNOWN
    for section in _sections(found, (Kind.HEADING,)):
        topic, is_used = section[0].topic, any(entry.number in taken for entry in section)
        rest = [entry for entry in section if entry.number not in taken]
        worded = list(filter(_may_be_a_step, rest))
        outer = outer if topic is Topic.UNKNOWN else topic
        is_before_the_steps = topic is Topic.UNKNOWN and section[0].number < max(taken, default=0)
        fewest = FEWEST_IN_A_SECTION if topic is Topic.PSEUDOCODE else 2 if is_before_the_steps else len(section)
        if outer is Topic.PSEUDOCODE and not is_used and len(worded) >= fewest:
            yield section[0], "the lines under this heading don't look like a program, and were left out"
        elif topic not in (Topic.CHART, Topic.SOURCE, Topic.ALGORITHM):
            code = [entry for entry in rest if entry.kind is Kind.CODE and not entry.line.is_centred]
            is_elsewhere = not is_used and topic is not Topic.PSEUDOCODE
            if not is_elsewhere:
                code += _touching(section, taken) + _at_edges(section, taken) + _rest_of_list(section, taken)
                blocks = (one for one, other in pairwise(rest) if other.words and other.number == one.number + 1)
                code += [head for head in blocks if head.is_a_heading and SIGNATURE.search(head.words)]
            strays += [] if is_elsewhere and all(map(_may_be_prose, code)) else code
    for entry in strays[:1]:
        yield entry, "this line looks like a step, but is apart from the rest and was left out"
    columns = [entry for entry in found if entry.line.doubt == IN_COLUMNS]
    if columns and taken.isdisjoint(entry.number for entry in columns) and any(own.is_step for own in columns):
        yield columns[0], "the text here is in two columns, and was left out"


def may_go_on(found: list[Entry], taken: set[int], parts: Iterable[list[Entry]]) -> bool:
    """Into a greeting that is told in prose beside it, or into a part that is too short to be a program."""
    pairs = pairwise(entry for entry in found if entry.words)
    beside = (
        own for pair in pairs for own, step in (pair, pair[::-1]) if step.number in taken and own.number not in taken
    )
    return any(GREETS.search(own.words) for own in beside) or any(
        sum(own.is_step for own in part) < 2 for part in parts
    )


def _touching(section: list[Entry], taken: set[int]) -> list[Entry]:
    """English steps next to those taken. A title may start with a verb too, but it has capitals."""
    steps = [entry for entry in section if entry.kind is Kind.STEP and entry.number not in taken]
    beside = [entry for entry in steps if not taken.isdisjoint((entry.number - 1, entry.number + 1))]
    return [entry for entry in beside if not re.search(r" [A-Z]", entry.words) and not entry.line.font.is_stressed]


def _at_edges(section: list[Entry], taken: set[int]) -> list[Entry]:
    """Sentences that tell what is done, next to English steps that have no Start or End to bound them."""
    worded = [entry for entry in section if entry.words and entry.kind is not Kind.COMMENT]
    if not any(entry.kind is Kind.STEP and entry.number in taken for entry in worded):
        return []
    found = []
    for pair in pairwise(worded):
        for loose, step in (pair, pair[::-1]):
            is_beside = step.number in taken and loose.number not in taken and abs(step.number - loose.number) <= 2
            is_open = not (START.match(step.words) or END.match(step.words) or loose.line.font.is_stressed)
            if is_beside and is_open and _tells_what_is_done(loose):
                found.append(loose)
    return found


def _tells_what_is_done(entry: Entry) -> bool:
    if entry.kind not in (Kind.SENTENCE, Kind.OTHER, Kind.STEP) or is_a_paragraph(entry.words):
        return False
    words = re.findall(r"\w+", entry.words)
    verbs = [word for word in map(str.lower, words) if word in ORDERS or is_a_verb_form(word)]
    return bool(verbs) and sum(word.islower() for word in words) > 2


def _rest_of_list(section: list[Entry], taken: set[int]) -> list[Entry]:
    """Where the steps are listed under a heading that says pseudocode, or their numbers start late."""
    listed = [own for own in section if own.is_listed and (own.is_step or own.kind in (Kind.SENTENCE, Kind.OTHER))]
    first = next((entry for entry in listed if entry.number in taken), None)
    if first and (section[0].topic is Topic.PSEUDOCODE or re.match(r"\s*[2-9][.)]", first.line.text)):
        return [entry for entry in listed if entry.number not in taken]
    return []


def unlike_columns(passage: list[Entry]) -> Iterator[Entry]:
    """The first line of each column that is English, beside one that is code."""
    worded = [entry for entry in passage if entry.words and entry.kind is not Kind.COMMENT]
    columns = [list(run) for _, run in groupby(worded, key=lambda entry: entry.line.page_column)]
    for left, right in pairwise(columns):
        beside, share = (sum(entry.kind is Kind.CODE for entry in own) / len(own) for own in (left, right))
        if right[0].line.page_column > 1 and share < beside / 2:
            yield right[0]


def _may_be_prose(entry: Entry) -> bool:
    """A word alone, or a sentence."""
    is_a_sentence = len(entry.words.split()) > SENTENCE_WORDS and entry.words.rstrip('"”').endswith(tuple(".!?"))
    return not entry.line.is_fenced and (entry.words.isalpha() or is_a_sentence)


def joined(span: list[Entry], taken: set[int]) -> Iterator[Misgiving]:
    """Where what was taken as one run of steps may be two."""
    for before, entry, after in zip(span, span[1:], span[2:], strict=False):
        if entry.number not in taken and entry.kind in (Kind.SENTENCE, Kind.PROSE, Kind.LABEL, Kind.STEP):
            if before.is_step and after.is_step and {before.number, after.number} <= taken:
                yield entry, "this line is among the steps, but was taken as prose and left out"
                break
    for heading in _headings_within(span, taken):
        yield heading, "the steps under this heading are read as carrying on from those above it"


def _headings_within(span: list[Entry], taken: set[int]) -> Iterator[Entry]:
    """Those that are over plain steps, and no routine. Each might be the name of one."""
    heading = None
    for entry in span:
        if entry.is_a_heading and not entry.part:
            heading = None if entry.number in taken else entry
        elif heading and entry.is_step and entry.number in taken:
            if not DEFINITION.match(entry.words) and not MAIN.search(heading.words):
                yield heading
            heading = None


def taken_in_doubt(program: list[Entry]) -> Iterator[Misgiving]:
    """Steps that look like headings or prose."""
    for entry in program:
        if entry.may_be_a_heading:
            yield entry, "this is drawn as a step; if it is a heading, make it a comment, and if a function, say so"
        elif entry.kind in (Kind.SENTENCE, Kind.PROSE) and is_a_paragraph(entry.words) and not entry.is_listed:
            yield entry, "this paragraph is drawn as a step; if it is about the program, make it a comment"

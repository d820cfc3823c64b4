"""Makes a function of each section whose heading stands for one, as `Print Course List` does beside a menu."""

import re
from typing import NamedTuple

from flowdeck.languages.finding.kinds import DEFINITION, MAIN, ROUTINE, SIGNATURE, Entry, Kind, Topic
from flowdeck.languages.finding.programs import STAGE, Passage, stand_alone
from flowdeck.languages.pseudocode.bare_headings import TYPED_SIGNATURE

INDENT, LONGEST_NAME = 4, 6  # columns; words
MENU = re.compile(r"(?i)\bmenu\b")


class Section(NamedTuple):
    heading: Entry | None
    steps: Passage

    @property
    def title(self) -> str:
        return self.heading.words if self.heading else ""


def with_routines(program: Passage, entries: list[Entry]) -> Passage:
    """Each such heading is taken as `Function …`, and its steps are indented under it."""
    margin = min((entry.indent for entry in program if entry.is_step), default=0)
    changed = {entry.number: entry for entry in program}
    for heading, steps in _routines(program, _sections(program, entries)):
        assert heading
        words = f"Function {_name(heading.words)}"
        line = heading.line._replace(text=" " * margin + words)
        changed[heading.number] = heading._replace(line=line, kind=Kind.CODE, words=words, indent=margin)
        for step in steps:
            line = step.line._replace(text=" " * INDENT + step.line.text)
            changed[step.number] = step._replace(line=line, indent=step.indent + INDENT) if step.words else step
    return sorted(changed.values())


def guessed_routines(program: Passage, entries: list[Entry]) -> list[Entry]:
    """Those that `with_routines` made of headings that may only name a stage, or in code that never calls them."""
    headings = [own for entry in program if entry.is_step and (own := entries[entry.number - 1]).is_a_heading]
    is_code = all(entry.kind is Kind.CODE for entry in program if entry.is_step)
    calls = " ".join(entry.words.lower() for entry in program if not DEFINITION.match(entry.words))
    uncalled = [own for own in headings if is_code and _name(own.words).lower().partition("(")[0] not in calls]
    return [own for own in headings if own in uncalled or not ROUTINE.search(own.words)]


def _sections(program: Passage, entries: list[Entry]) -> list[Section]:
    """Those that have only plain steps."""
    taken = {entry.number: entry for entry in program}
    sections = [Section(None, [])]
    for entry in entries[: max(taken)]:
        if entry.is_a_heading and entry.number not in taken:
            sections.append(Section(entry, []))
        elif entry.number in taken:
            sections[-1].steps.append(taken[entry.number])
    return [section for section in sections if _is_plain(section)]


def _is_plain(section: Section) -> bool:
    steps = [entry for entry in section.steps if entry.is_step or (entry.words and SIGNATURE.search(section.title))]
    return bool(steps) and not any(DEFINITION.match(own.words) or TYPED_SIGNATURE.match(own.words) for own in steps)


def _routines(program: Passage, sections: list[Section]) -> list[Section]:
    """Sections are the stages of one flow, unless something shows that the program is made of routines."""
    titles = [section.title.lower() for section in sections]
    has_routines = any(DEFINITION.match(entry.words) for entry in program)
    if len(sections) + has_routines < 2:
        return []
    has_a_main = any(MAIN.search(title) or MENU.search(title) for title in titles)
    has_a_main |= any(DEFINITION.match(entry.words) and MAIN.search(entry.words) for entry in program)
    is_divided = has_routines or has_a_main or len(set(titles)) < len(titles) or any(map(ROUTINE.search, titles))
    is_all_code = all(entry.kind is Kind.CODE for own in sections for entry in own.steps if entry.is_step)
    is_divided = is_divided and not (is_all_code and not stand_alone([section.steps for section in sections]))
    may_be_routines = sections[0 if has_a_main else 1 :] if is_divided else []
    return [
        section
        for section in sections
        if section.heading and not section.heading.part and not MAIN.search(section.title) and _name(section.title)
        if section.heading.topic is Topic.UNKNOWN or section.heading.number > program[0].number
        if ROUTINE.search(section.title) or (section in may_be_routines and not STAGE.search(section.title))
    ]


def _name(title: str) -> str:
    """With its parameters, if the title gives any."""
    if signature := SIGNATURE.search(title):
        before = re.split("[,:]", title[: signature.start()])[-1]
        return (before.lstrip() if len(before.split()) < LONGEST_NAME else "") + signature[0]
    words = re.findall(r"[^\W\d]\w*", re.sub(r"(?i)\b(pseudo ?code( for)?|function|method|procedure)\b", "", title))
    return "_".join(words[:LONGEST_NAME]) + "()" * bool(words)

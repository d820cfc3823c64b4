"""Keeps the one column of a table that has the program."""

import re
from collections import defaultdict

from flowdeck.languages.finding.kinds import Entry, Kind, Topic

REMARKS = re.compile(r"(?i)(comment|remark|note|expla|descri|purpose|meaning|why|what|reason|python|java|c\+\+)")
DATA = re.compile(
    r"(?i)(inputs?|outputs?|process(ing)?|expected|actual|variables?|(data )?type|test|results?|values?)\b[\w #]{0,9}$"
)
COSTS = re.compile(r"(?i)(\w+ )?cost\b|(# |number of )?times execute|(time )?complexity|big[- ]o\b")
LINE_NUMBER = re.compile(r"(?i)((step|line) ?)?\d+[.):]?")


def without_side_columns(entries: list[Entry]) -> list[Entry]:
    """The lines are numbered afresh, so that each row of a table is one."""
    tables: dict[int, dict[int, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    divided = {entry.line.cell[:2] for entry in entries if entry.line.cell and entry.line.cell.column}
    with_columns = {table for table, _ in divided}
    entries = [
        entry._replace(line=entry.line._replace(cell=None))  # its row is one cell, across all the columns
        if (cell := entry.line.cell) and cell.table in with_columns and cell[:2] not in divided
        else entry
        for entry in entries
    ]
    for entry in entries:
        if entry.line.cell and entry.kind is not Kind.BLANK:
            tables[entry.line.cell.table][entry.line.cell.column].append(entry)
    has_more = any(entry.kind is Kind.CODE and not entry.line.cell for entry in entries)
    listings = [columns for columns in tables.values() if not (has_more and _is_an_analysis(columns))]
    kept = {entry.number: entry for columns in listings for entry in _program_in(columns)}
    left = [kept.get(entry.number, entry) for entry in entries if entry.number in kept or not entry.line.cell]
    return [entry._replace(number=number) for number, entry in enumerate(left, 1)]


def _is_an_analysis(columns: dict[int, list[Entry]]) -> bool:
    """It repeats some of the program, with what each line costs."""
    heads = [own[0] for own in columns.values()]
    return any(COSTS.match(head.words) for head in heads[1:]) and heads[0].kind is not Kind.CODE


def _row(entry: Entry) -> int:
    return entry.line.cell.row if entry.line.cell else 0


def _weight(column: list[Entry]) -> int:
    return sum(3 if entry.kind is Kind.CODE else entry.is_step for entry in column)


def _program_in(columns: dict[int, list[Entry]]) -> list[Entry]:
    every = [entry for own in columns.values() for entry in own]
    worded = {n: own for n, own in sorted(columns.items()) if sum(map(_is_a_number, own)) < max(1, len(own) - 1)}
    if len(columns) == 1 or not worded:
        return every
    top = min(map(_row, every))
    heads = {n: own[0] for n, own in columns.items() if _row(own[0]) == top}
    places = {(_row(entry), n) for n, own in worded.items() for entry in own}
    if len(worded) > 1 and len(places) == len({row for row, _ in places}) and not _has_remarks(worded):
        return [_indented(entry, depth) for depth, own in enumerate(worded.values()) for entry in own]
    named = [n for n, head in heads.items() if n in worded and head.topic is Topic.PSEUDOCODE and len(worded[n]) > 1]
    if not named and sum(bool(DATA.match(head.words)) and not head.is_step for head in heads.values()) > 1:
        return []
    unnamed = [n for n in worded if not (n in heads and REMARKS.match(heads[n].words))]
    best = max(named or unnamed or worded, key=lambda n: _weight(worded[n]))
    column = worded[best]
    if not _weight(column):
        return [entry for entry in every if entry.part]
    has_a_rival = not named and any(n != best and _is_mostly_code(worded[n]) for n in unnamed)
    has_only_keywords = len(worded) > 1 and sum(" " not in entry.words for entry in column) > 0.7 * len(column)
    has_heads = len(heads) > 1 and not any(head.is_step or _is_a_number(head) for head in heads.values())
    if has_heads and best in heads and column[0].kind is not Kind.HEADING:
        column = column[1:]
    beside = [entry for n, own in columns.items() if n < best for entry in own if entry.kind is Kind.HEADING]
    return beside + (_in_doubt(column) if has_a_rival or has_only_keywords else column)


def _in_doubt(column: list[Entry]) -> list[Entry]:
    first = next(entry for entry in column if entry.is_step)
    doubt = "more than one column of this table may have the pseudocode"
    return [entry._replace(line=entry.line._replace(doubt=doubt)) if entry is first else entry for entry in column]


def _is_a_number(entry: Entry) -> bool:
    return bool(LINE_NUMBER.fullmatch(entry.words))


def _is_mostly_code(column: list[Entry]) -> bool:
    return sum(entry.kind is Kind.CODE for entry in column) > max(1, len(column) / 2)


def _has_remarks(columns: dict[int, list[Entry]]) -> bool:
    return not all(map(_weight, columns.values()))


def _indented(entry: Entry, depth: int) -> Entry:
    """Where each row fills one cell, the columns are its indentation."""
    return entry._replace(
        line=entry.line._replace(text="    " * depth + entry.line.text), indent=entry.indent + 4 * depth
    )

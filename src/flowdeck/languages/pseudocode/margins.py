"""Finds the numbers and bullets in front of lines, and how far each line is really indented."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from flowdeck.languages.pseudocode.spellings import VERBS

TAB_WIDTH = 4
SPACES = " \t\u00a0\u202f\u2007\u2009\u2003\u2002\u3000"
NUMBER = r"\d{1,5}(?:\.\d{1,3}){0,5}"
# No statement starts like this, so one such line is enough.
PLAIN_MARKER = re.compile(
    rf"""\s*(?: (?:[•*-]\ +)?\d+(?:\.(?:\d+|[a-z]))+[.:](?=\s+[^\W\d]) | \d+\.[a-z](?=\s+(?-i:[A-Z])[a-z])
              | step[ -]?{NUMBER}(?:[a-z]|\([a-z]\))?\s*(?:[.:;)–—−-]+|(?=\s)|$)
              | line\ \d{{1,4}}[.:]?(?=\s+[^\W\d]|\s*$)
              | (?:\(?{NUMBER}(?:\.?\)|\.-|[.}}]|\ \.(?=\s)|[a-z][.)](?=\s))|\d+(?:\.\d+)+)
                (?=\s*[^\W\d]{{2}}|\s+[^\W\d]|\s*$|\s+[/\#{{}}])
              | \(?(?:[a-z]|[ivx]{{2,4}})[.)](?=\s+[^\W\d])
              | [•‣·■-➿🌀-🫿\uf0b7\uf0a7\uf0d8\uf076\uf0fc]\ufe0f? (?:\ (?:[a-z]|[ivx]{{2,4}})[.)](?=\ ))?
              | (?-i:o)(?=\t|\ {{2,}}\w) | §(?=\s) )""",
    re.IGNORECASE | re.VERBOSE,
)
# These could start a value, so they count only if most lines have them.
DOUBTFUL_MARKER = re.compile(rf"\s*(?:{NUMBER}(?:[.:)|>]?(?=\s|$)|[:-](?= ?[^\W\d]{{2}}|//))|[-*–](?=\s*[^\W\d]))")
STEP_NUMBER = re.compile(r" ?(\d{1,3})\b")
TIGHT_LETTER = re.compile(r"\s*[a-z][.)](?=([A-Za-z]+) +\w)")  # as in `b.check it`, which is no field
BULLET = re.compile(r"\s*(?:[-=]>|\d{0,3}[->]|-{2,6}(?! )|[*–→])(?=\s*(\w+))")
LEADER = re.compile(r" *([-._])\1{2,} ?(?=[A-Za-z])(?!.*\1\1\s*$)")  # typed in place of an indent
# Text pasted from Word has lost its indentation, and only its bullets show the levels.
PASTED_BULLETS = {"o": 1, "◦": 1, "○": 1, "§": 2, "▪": 2, "■": 2, "\uf0a7": 2}
BLOCK_WORDS = ("if", "else", "while", "for", "end", "until", "otherwise")
GOES_ON = tuple(",([{+-*/&=")
GOES_WITH_A_HEAD = re.compile(r"\s*(el[si]|otherwise|end|until|next|then|[{}])", re.IGNORECASE)
HEAD = re.compile(r"\s*(if|else|otherwise|while|for|loop|repeat|iterate)\b", re.IGNORECASE)
HEAD_WITH_A_COMMA = re.compile(r"[\W\d]*(\w[.)] *)?(if|else|otherwise|while|for|when)\b[^\"(\[]*,$", re.IGNORECASE)


class Margin(NamedTuple):
    width: int  # in characters, up to the end of the number or bullet
    indent: int


def _width(text: str) -> int:
    return len(text.expandtabs(TAB_WIDTH))


def _lead(text: str) -> int:
    return _width(text[: len(text) - len(text.lstrip(SPACES))])


def margins(lines: list[str]) -> list[Margin]:
    if len({len(found[0].strip()) for found in filter(None, map(LEADER.match, lines))}) > 1:
        leaders = [found.end() if (found := LEADER.match(line)) else 0 for line in lines]
        return [Margin(width, width or _lead(line)) for line, width in zip(lines, leaders, strict=True)]
    widths = _marker_widths([line.replace("\u00a0", " ") for line in lines])
    if not any(widths):
        return [Margin(0, _lead(line)) for line in lines]
    return list(map(Margin, widths, _with_bullets_inside(lines, widths, _indents(lines, widths))))


def _with_bullets_inside(lines: list[str], widths: list[int], indents: list[int]) -> list[int]:
    """Bullets that come between two numbered steps, and are level with the first, belong to it."""
    numbered = [at for at, width in enumerate(widths) if re.search(r"\d", lines[at][:width])]
    moved = list(indents)
    for head, after in pairwise(numbered):
        under = [at for at in range(head + 1, after) if lines[at].strip()]
        is_level = under and widths[under[0]] and indents[under[0]] == indents[head]
        if is_level and all(indents[at] >= indents[head] for at in under):
            for at in under:
                moved[at] += TAB_WIDTH
    return moved


def _marker_widths(lines: list[str]) -> list[int]:
    plain, doubtful = [], []
    listed: dict[bool, list[bool]] = {True: [], False: []}  # by whether the line is indented
    before, last = "", 0
    has_bullets = any(_bullet(line, False) for line in filter(BULLET.match, lines))
    for line in lines:
        found = PLAIN_MARKER.match(line) or _bullet(line, has_bullets) or _next_number(line, last)
        last = int(number[1]) if found and (number := STEP_NUMBER.match(line)) else last
        possible = found or DOUBTFUL_MARKER.match(line) or _tight_letter(line)
        continues = before.endswith(GOES_ON) and not (
            before[-2:] in ("++", "--", "==") or HEAD_WITH_A_COMMA.match(before)
        )
        plain.append(found.end() if found and not continues else 0)
        doubtful.append(possible.end() if possible else 0)
        if line.strip():
            listed[line[0] in SPACES].append(bool(possible) and not continues)
            before = line.partition("/*" if "/*" in line else "//")[0].rstrip()
    outer, every = listed[False], listed[False] + listed[True]
    are_most = sum(every) > 0.6 * len(every) or (len(outer) > 2 and all(outer))
    is_a_list = are_most and not _has_unmarked_case(lines, doubtful)
    return doubtful if is_a_list else plain


def _bullet(line: str, are_usual: bool) -> re.Match[str] | None:
    """A dash before a verb or an assignment, perhaps after a number. Any other is a minus, unless these are usual."""
    found = BULLET.match(line)
    if not found or not re.match(r"\s*[^\W\d]\w*(\s+[\w\"“]| ?=)", line[found.end() :]):
        return None
    is_sure = are_usual or re.match(r"\s*\w+ ?=[^=]", line[found.end() :])
    return found if is_sure or found[1].lower() in VERBS or found[1].lower() in BLOCK_WORDS else None


def _next_number(line: str, last: int) -> re.Match[str] | None:
    """It needs no dot if it carries the list on."""
    found = STEP_NUMBER.match(line) if last else None
    return found if found and int(found[1]) == last + 1 and re.match(r" +[A-Za-z]{3}", line[found.end() :]) else None


def _tight_letter(line: str) -> re.Match[str] | None:
    found = TIGHT_LETTER.match(line)
    return found if found and (found[1].lower() in VERBS or found[1].lower() in BLOCK_WORDS) else None


def _has_unmarked_case(lines: list[str], widths: list[int]) -> bool:
    """Under CASE OF, the numbers in front of the lines are its values."""
    pairs = zip(lines, widths, strict=True)
    return any(not width and re.match(r"\s*(case|select|switch)", line, re.IGNORECASE) for line, width in pairs)


def _indents(lines: list[str], widths: list[int]) -> list[int]:
    """Numbers may be padded to one width or not, so both ways of measuring are tried, and the steadier is taken."""
    lines = _without_stray_spaces(lines, widths)
    coded = [position for position, line in enumerate(lines) if line[widths[position] :].strip()]
    marked = [position for position in coded if widths[position]]
    columns = [_width(line) - _width_of_code(line, width) for line, width in zip(lines, widths, strict=True)]
    gaps = [column - _width(line[:width]) for line, width, column in zip(lines, widths, columns, strict=True)]
    least_gap = min((gaps[position] for position in marked), default=0)
    leads = [(_level(lines[position][: widths[position]]), _lead(lines[position])) for position in marked]
    top = min((lead for level, lead in leads if not level), default=max(columns))
    step = 0 if all(lead >= top + 2 for level, lead in leads if level) else TAB_WIDTH  # unless they are indented too
    outlined = [
        _lead(line) + (gap - least_gap + step * _level(line[:width]) if width else 0)
        for line, width, gap in zip(lines, widths, gaps, strict=True)
    ]
    leftmost = min((columns[position] for position in marked), default=0)
    inner = [position for position in coded if marked and marked[0] < position < marked[-1]]
    markers = {position: lines[position][: widths[position]].strip() for position in marked}
    if len({_lead(lines[position]) for position in marked}) == 1 and {*markers.values()} & {*PASTED_BULLETS}:
        depths = {position: PASTED_BULLETS.get(marker, _level(marker)) for position, marker in markers.items()}
        return [_lead(line) + TAB_WIDTH * depths.get(position, 0) for position, line in enumerate(lines)]
    has_levels = any(_level(lines[position][: widths[position]]) for position in marked)
    if all(_lead(lines[position]) == top for position in marked + inner):
        outlined = _with_unnumbered_inside(lines, widths, outlined)
    are_under_steps = inner and not any(GOES_WITH_A_HEAD.match(lines[position]) for position in inner)
    if has_levels or are_under_steps or any(columns[position] < leftmost for position in inner):
        return outlined
    return min(outlined, columns, key=lambda indents: len({indents[position] for position in marked + inner}))


def _without_stray_spaces(lines: list[str], widths: list[int]) -> list[str]:
    """A few items of a list have one more space after their markers, though they are under no If or loop."""
    gaps = {at: _lead(lines[at][width:]) for at, width in enumerate(widths) if width}
    usual, evened, is_inside = min(gaps.values()), list(lines), False
    if sum(gap != usual for gap in gaps.values()) > max(1, len(gaps) / 4):
        return lines
    for before, at in pairwise(gaps):
        is_inside = gaps[at] > usual and (is_inside or bool(HEAD.match(lines[before][widths[before] :])))
        if gaps[at] == usual + 1 and not is_inside:
            evened[at] = lines[at][: widths[at]] + lines[at][widths[at] + 1 :]
    return evened


def _with_unnumbered_inside(lines: list[str], widths: list[int], indents: list[int]) -> list[int]:
    """The lines between one numbered step and the next are inside the first, if they are all its own."""
    marked = [position for position, width in enumerate(widths) if width]
    moved = list(indents)
    for head, after in pairwise(marked):
        under = [position for position in range(head + 1, after) if lines[position].strip()]
        words = [re.split(r"\W", lines[position].strip().lower())[0] for position in under]
        own = takewhile(lambda word: word not in ("if", "while", "for"), words)
        if not any(map(GOES_WITH_A_HEAD.match, own)) and not any(word.startswith("end") for word in words):
            for position in under if HEAD.match(lines[head][widths[head] :]) else ():
                moved[position] += TAB_WIDTH
    return moved


def _width_of_code(line: str, marker_width: int) -> int:
    start = len(line) - len(line[marker_width:].lstrip(SPACES))
    return _width(line) - _width(line[:start])


def _level(marker: str) -> int:
    """2.1 and b) are each a level inside 2."""
    marker = marker.strip().lower().removeprefix("step").strip(" .:()-")
    return marker.count(".") + (marker[-1:].isalpha() and marker[-2:-1] != ".")

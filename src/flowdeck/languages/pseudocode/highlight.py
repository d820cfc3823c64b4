"""Splits a line of pseudocode into the pieces that documents and pages style differently."""

import re

from flowdeck.algorithm.types import FILE_TYPES, TYPE_NAMES
from flowdeck.languages.pseudocode.wording import KEYWORDS

FILE_WORDS = ("Open", "Close", "Read", "Write", "Reading", "Writing", "Appending", "AppendMode", *FILE_TYPES)
WORDS = KEYWORDS | {name.lower() for name in (*TYPE_NAMES, *FILE_WORDS, "Static", "Called")}
FIRST_WORDS = frozenset(  # of other notations
    """print output get repeat next otherwise procedure start begin endif endwhile endfor endcase endprocedure
    endfunction""".split()
)
PIECE = re.compile(r"""(?P<comment>//.*|^\s*#.*)|(?P<string>"[^"]*"|'[^']*'|`[^`]*`)|(?P<word>\w+)|\s+|.""")


def pieces(line: str) -> list[tuple[str, str]]:
    """Pairs of a style (keyword, string, comment or plain) and its text."""
    found: list[tuple[str, str]] = []
    for match in PIECE.finditer(line):
        style, text = match.lastgroup or "plain", match[0]
        if style == "word":
            is_first = not line[: match.start()].strip()
            style = "keyword" if text.lower() in WORDS and (text[0].isupper() or is_first) else "plain"
            style = "keyword" if is_first and text.lower() in FIRST_WORDS else style
        if found and found[-1][0] == style:
            text = found.pop()[1] + text
        found.append((style, text))
    return found

"""A program's text as the player shows it: each line a list of pieces, each piece a style and its text."""

import io
import keyword
import tokenize

from flowdeck.languages.language import Pieces


def lines_of(text: str) -> list[Pieces]:
    """By Python's own tokenizer, since a browser would have to download Pygments."""
    lines = text.removesuffix("\n").split("\n")
    pieces: list[Pieces] = [[] for _ in lines]
    done = [0] * len(lines)  # characters of each line
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        style = _style(token)
        if not style:
            continue
        (first_line, first_column), (last_line, last_column) = token.start, token.end
        for number in range(first_line, last_line + 1):
            row, line = number - 1, lines[number - 1]
            start = first_column if number == first_line else 0
            end = last_column if number == last_line else len(line)
            pieces[row] += [("plain", line[done[row] : start]), (style, line[start:end])]
            done[row] = end
    for row, line in enumerate(lines):
        pieces[row].append(("plain", line[done[row] :]))
    return [[piece for piece in line if piece[1]] for line in pieces]


def _style(token: tokenize.TokenInfo) -> str:
    if token.type == tokenize.COMMENT:
        return "comment"
    if "STRING" in tokenize.tok_name[token.type]:  # the parts of an f-string too
        return "string"
    return "keyword" if token.type == tokenize.NAME and keyword.iskeyword(token.string) else ""

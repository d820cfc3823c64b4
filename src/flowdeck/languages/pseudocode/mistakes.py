"""Names the cause when a line is neither code nor English."""

from collections.abc import Iterator

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.languages.pseudocode.cursor import ParseError
from flowdeck.languages.pseudocode.english import has_open_quote
from flowdeck.languages.pseudocode.scanner import Token, TokenKind
from flowdeck.languages.pseudocode.spellings import ARROW
from flowdeck.semantics.slips import is_near

PATTERNS = {
    "set": "Set total = total + 1",
    "declare": "Declare Integer count",
    "constant": "Constant Real RATE = 0.05",
    **dict.fromkeys(("display", "print", "output"), '{} "Total: ", total'),
    "input": "{} age",
    "call": "Call greet(name)",
    "if": "If age >= 18 Then",
    "else": "Else If age >= 13 Then",
    "while": "While count < 10",
    "until": "Until count >= 10",
    "for": "For count = 1 To 10",
    "case": "Case 1:",
    "return": "Return total",
    "module": "Module greet(String name)",
    "function": "Function Integer double(Integer number)",
    "procedure": "{} Greet(Name : STRING)",
}
FIRST_WORDS = (
    *"Declare Constant Display Input Output Print Set Call Return If Else ElseIf End Select Case Default While".split(),
    *"Until Repeat For Module Function Procedure Class Record Otherwise Continue Write Read Begin Start".split(),
    *"EndIf EndWhile EndFor EndCase EndFunction EndProcedure".split(),
)
LATER_WORDS = ("Then", "While", "Module", "Function", "Select", "AND", "Step", "If", "For")
# English words that are a letter away from a keyword.
REAL_WORDS = frozenset(
    """point paint whole white cast care cash came calm cell fall all ease elect models modulo reward ready red lead
    real head wrote written being began star stars smart restart outputs inputs sit see sat sent seat than them
    they when ten the stop an any add end land hand is it in of or from four form far fore unit
    functions modules procedures""".split()
)


def is_scrambled(typed: str, meant: str) -> bool:
    """The right letters in the wrong order, which no English word that starts a step is likely to be."""
    return typed != meant and typed[0] == meant[0] and sorted(typed) == sorted(meant)


def corrections(tokens: list[Token]) -> Iterator[tuple[int, str]]:
    """Each word that is nearly a keyword, by its position, with that keyword."""
    for position, token in enumerate(tokens[:40]):
        is_than = token.key == "than" and position == len(tokens) - 1
        if token.kind is not TokenKind.WORD or (token.key in REAL_WORDS and not is_than):
            continue
        for keyword in LATER_WORDS if position else FIRST_WORDS:
            if abs(len(keyword) - len(token.key)) > 1:
                continue
            meant = keyword.lower()
            is_long_enough = len(meant) > 3 or sorted(token.key) == sorted(meant)
            if (is_long_enough and is_near(token.key, meant)) or is_scrambled(token.key, meant):
                yield position, keyword.upper() if token.text.isupper() else keyword


def inner_quotes(tokens: list[Token]) -> Token | None:
    """A word that touches a text on either side, as in "Type "stop" to finish"."""
    for position, opening in enumerate(tokens[:-2]):
        inside = tokens[position + 1]
        if opening.kind is TokenKind.TEXT and inside.kind is not TokenKind.SIGN and not inside.is_spaced:
            closing = next((token for token in tokens[position + 2 :] if token.kind is TokenKind.TEXT), None)
            if closing and not closing.is_spaced:
                return inside
    return None


def quotes_inside(word: Token, at: Place) -> FlowdeckError:
    message = f"the quote before `{word.text}` ends the text, so a quote inside a text must be doubled"
    return FlowdeckError(message, at, 'Write it like: Display "Type ""stop"" to finish"')


def explain(tokens: list[Token], misfit: ParseError, at: Place) -> FlowdeckError:
    pattern = PATTERNS.get(tokens[0].key, "").format(tokens[0].text)
    hint = f"Write it like: {pattern}" if pattern else ""
    keys = [token.key for token in tokens]
    if has_open_quote(tokens) or (misfit.position < len(tokens) and keys[misfit.position] in ("'", "‘")):
        return FlowdeckError("a text has no closing quote", at, "Put a quote at both ends of the text.")
    if word := inner_quotes(tokens):
        return quotes_inside(word, at)
    if misfit.message:
        return FlowdeckError(misfit.message, at, misfit.hint or hint)
    if keys[1:2] == ["-"] and keys[3:4] in (["="], [ARROW]) and not (tokens[1].is_spaced or tokens[2].is_spaced):
        return FlowdeckError("a name cannot have a hyphen in it", at, "Join its words, like: netPay")
    for opening, closing in ("()", "[]", "{}"):
        if keys.count(opening) != keys.count(closing):
            return FlowdeckError(f"the `{opening}` and `{closing}` on this line don't pair up", at, hint)
    if tokens[-1].text == "%" or any(own.text == "%" and not own.is_spaced for own in tokens[misfit.position :][:1]):
        return FlowdeckError("a number is written without `%`", at, "Write 7% of a price as `price * 0.07`.")
    if misfit.position >= len(tokens):
        return FlowdeckError("the line ends before its statement does", at, hint)
    return FlowdeckError(_unexpected(tokens, max(0, misfit.position)), at, hint)


def _unexpected(tokens: list[Token], position: int) -> str:
    token = tokens[position]
    before = tokens[position - 1] if position else None
    if token.key in ("$", "£", "€") or (token.text == "%" and before and before.kind is TokenKind.NUMBER):
        return f"a number is written without `{token.text}`"
    if before and before.text == "%" and position > 1 and not before.is_spaced:
        return "a number is written without `%`"
    if before is None:
        return f"no statement starts with `{token.text[:30]}`"
    if before.kind is TokenKind.SIGN and before.key not in (")", "]"):
        return f"a name or a value should come between `{before.text}` and `{token.text[:30]}`"
    if token.key in ("=", "<", ARROW) and before.key == ")" and "(" in (tokens[1].key, tokens[2].key):
        return "a subscript takes square brackets, like `marks[i]`"
    if token.key in ("=", ARROW):
        return "only a variable, an array element or a field can be given a value"
    return f"a comma or an operator should come between `{before.text[-30:]}` and `{token.text[:30]}`"

"""Enough of English to tell an order from a statement, and so to find where a condition ends and its step starts."""

from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.scanner import Token, TokenKind

ORDERS = s.VERBS | s.VERBS_OR_NOUNS
# With no object after them, these are still no nouns.
ONLY_VERBS = frozenset(
    """add ask tell give go put let make keep take get calculate compute subtract multiply divide increment decrement
    perform proceed say send inform notify append remove assign generate convert determine continue quit""".split()
)
WHOLE_ORDERS = frozenset((*s.STOP_WORDS, *"break continue exit end stop return skip repeat restart".split()))
DETERMINERS = frozenset("the a an this that these those their its his her your our each every all another any".split())
PRONOUNS = frozenset("we you they he she it".split())
ACTORS = frozenset("user player computer program".split())
PREPOSITIONS = frozenset("of to in on at by for from with without into than as between over under through".split())
AUXILIARIES = frozenset("is are was were be been has have had does do did can cannot will would should must".split())
COMPARING = frozenset("= == != < > <= >= equal equals".split())
AFTER_A_NOUN = frozenset("is are was were has does equals of and or = == != < > <= >=".split())
OBJECTS = DETERMINERS | {"it", "them", "user", "player", "back", "out", "up", "again", "if"}
# No clause ends with one of these.
UNFINISHED = (
    DETERMINERS - {"a"} | PRONOUNS - {"it"} | PREPOSITIONS | AUXILIARIES | COMPARING | {"and", "or", "not", "if", "mod"}
)
QUALITIES = frozenset(
    """true false right wrong correct incorrect valid invalid empty full even odd found equal positive negative zero
    null none yes no higher lower greater less bigger smaller high low same""".split()
)
STATES = frozenset("found empty full valid invalid correct incorrect".split())  # as in `if name found`
# What is said of a block before its own word, as in `Then use an if statement to check if`.
PREAMBLE = frozenset(
    """perform use using create make write run we you will a an the another statement condition conditional block
    to - / : ,""".split()
) | {*s.CONNECTIVES, *s.SYMBOL_WORDS, *s.START_WORDS}
# With one of these, `when` tells what comes next, and decides nothing.
AFTERWARDS = frozenset("done finished finishes complete completed over ends ended starts begins loop all".split())
LONGEST_TEST = 100  # tokens that are looked at
CHECKING = ("check", "test", "see", "verify", "determine", "validate", "confirm", "decide")


def is_a_verb_form(key: str) -> bool:
    """`chooses`, `entered` or `matches`."""
    stems = [key.removesuffix(ending) for ending in ("s", "es", "d", "ed") if key.endswith(ending)]
    return any(stem in ORDERS or stem in s.OTHER_VERBS for stem in stems)


def _is_a_predicate(token: Token) -> bool:
    is_negative = token.kind is TokenKind.PROSE and token.key.endswith("t")
    return token.key in AUXILIARIES or token.key in COMPARING or is_negative or is_a_verb_form(token.key)


def is_a_statement(tokens: list[Token]) -> bool:
    """It says something of its subject, and so could be true or false."""
    is_curt = len(tokens) > 1 and (tokens[0].key in ("not", "there") or tokens[-1].key in STATES)
    return is_curt or any(map(_is_a_predicate, tokens[1:]))


def tells_what_follows(tokens: list[Token]) -> bool:
    """`it will…`, or `the program should…`"""
    has_a_subject = tokens[0].key in PRONOUNS or any(token.key in ACTORS for token in tokens[:2])
    return has_a_subject and any(token.key in ("will", "should", "must") for token in tokens)


def starts_an_order(tokens: list[Token], at: int) -> bool:
    key, after = tokens[at].key, tokens[at + 1 : at + 2]
    if not after or after[0].key in (".", ","):
        return key in WHOLE_ORDERS
    if key.endswith("ly") and key not in ORDERS:
        return after[0].key in ORDERS and tokens[at - 1].key == ","
    return (key in ORDERS or key in WHOLE_ORDERS) and after[0].key not in AFTER_A_NOUN


def start_of_step(tokens: list[Token], start: int, is_needed: bool = False) -> int | None:
    """Where no comma shows it, as in `If the tank is empty give a warning`. The condition begins at `start`.

    If the step can be nowhere else, any verb or subject will do.
    """
    depth = 0
    for at in range(start + 1, len(tokens))[:LONGEST_TEST]:
        before = tokens[at - 1]
        depth += (before.key in ("(", "[")) - (before.key in (")", "]"))
        is_unfinished = before.key in UNFINISHED or (before.kind is TokenKind.SIGN and before.key not in (")", "]"))
        is_unfinished |= before.kind is TokenKind.PROSE
        if depth or is_unfinished or before.key in ACTORS or not is_a_statement(tokens[start:at]):
            continue
        if _starts_a_clause(tokens, at) or (is_needed and _could_start_a_clause(tokens[at:])):
            return at
    return None


def _could_start_a_clause(tokens: list[Token]) -> bool:
    first, *others = (token.key for token in tokens)
    is_a_subject = first in PRONOUNS | ACTORS | {"the"} and is_a_statement(tokens[:4])
    is_an_order = first in ORDERS or first in ("console", "don't", "dont")
    return bool(others) and (is_a_subject or (is_an_order and others[0] not in AFTER_A_NOUN))


def _starts_a_clause(tokens: list[Token], at: int) -> bool:
    """Many verbs are nouns too, so there must be a further sign, on one side or the other."""
    earlier, before, first = tokens[max(0, at - 2)], tokens[at - 1], tokens[at]
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    is_a_quality = before.key in QUALITIES and earlier.key in ("is", "are", "not", "too", "=", "==", "equals")
    is_closed = is_a_quality or before.kind in (TokenKind.NUMBER, TokenKind.TEXT, TokenKind.SIGN)
    is_closed |= earlier.key in ("==", "!=", "<", ">", "<=", ">=")
    if starts_an_order(tokens, at):
        has_an_object = after is not None and (after.key in OBJECTS or after.kind is TokenKind.TEXT)
        is_only_a_verb = first.key in ONLY_VERBS and not (_is_a_predicate(before) and not before.key.endswith("d"))
        return before.key != "a" and (is_closed or has_an_object or is_only_a_verb)
    if after is None or _is_a_predicate(before):
        return False
    if first.key in PRONOUNS and (after.key in ORDERS or after.key in s.OTHER_VERBS):
        return True
    has_a_subject = first.key in PRONOUNS or first.key in ACTORS or first.key in ("the", "that")
    return is_closed and has_a_subject and is_a_statement(tokens[at : at + 4])


def preamble(tokens: list[Token]) -> int:
    """How many words come before the one that starts a block, if they only lead up to it."""
    keys = [*(token.key for token in tokens), ""]
    for at, key in enumerate(keys[:-1]):
        after = keys[at + 1]
        is_only_named = (
            after in ("-", "/", "…", "..") or after.startswith(("statement", "condition")) or keys[at - 1] in ("-", "/")
        )
        if key in ("if", "else") and is_only_named and at:
            continue
        if key in CHECKING and after in (":", "else"):
            continue
        if key not in PREAMBLE:
            starts_a_block = key in (*s.BLOCK_WORDS, *CHECKING, "try", "iterate") and "loop" not in (key, after)
            return at if starts_a_block and after and (key not in CHECKING or after in ("if", "whether")) else 0
    return 0

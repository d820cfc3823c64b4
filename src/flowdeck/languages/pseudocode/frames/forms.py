"""Chooses the form to parse a line with. Each form leaves untaken any statement that follows it."""

from collections.abc import Callable

from flowdeck.languages.pseudocode import english, grammar
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.frames import attempts, decisions, definitions, ends, loops
from flowdeck.languages.pseudocode.scanner import words_of

Form = Callable[[Cursor], p.Part]


def frame(cursor: Cursor) -> p.Part | None:
    if cursor.peek(1).key in ("=", s.ARROW) and cursor.key != "case":
        return None  # a variable with a keyword's name
    if len(cursor.tokens) == 2 and cursor.tokens[1].key == "nothing" and cursor.key == "do":
        return None
    if cursor.key in s.INPUT_OR_OUTPUT_VERBS and english.is_a_message(words_of(cursor.tokens)):
        return None
    ahead = grammar.preamble(cursor.tokens) if cursor.key in grammar.PREAMBLE or cursor.key in grammar.CHECKING else 0
    is_sure = cursor.key not in ("then", "a", "an", "the") and cursor.peek(ahead).key in ("if", "else")
    if ahead and (cursor.surroundings.leads_a_block or is_sure):
        cursor.allow(f"the textbook has no `{cursor.peek().text}` here")
        whole, cursor.tokens = cursor.tokens, cursor.tokens[ahead:]
        if part := _by_its_first_word(cursor):
            return part
        cursor.tokens = whole
    return _by_its_first_word(cursor)


def _by_its_first_word(cursor: Cursor) -> p.Part | None:
    forms = FORMS.get(cursor.key, ())
    if cursor.key in (*s.START_WORDS, *s.ENDING_WORDS) and cursor.peek(1).key == "(":
        forms = ()  # a routine with a keyword's name
    elif cursor.key.startswith("end") and not forms:
        forms = (ends.end_line,)
    for form in forms:
        if part := cursor.attempt(form):
            return part
    if cursor.surroundings.is_in_select and (part := cursor.attempt(decisions.bare_case_line)):
        return part
    is_a_question = cursor.tokens[-1].key == "?"
    level_form = decisions.question_line if is_a_question else definitions.english_heading_line
    for form in LEADING_FORMS if cursor.surroundings.leads_a_block else (level_form,):
        if part := cursor.attempt(form):
            return part
    if len(cursor.tokens) > 5 and cursor.find(("following", "below")):  # as in `do the following for each jar`
        return cursor.attempt(loops.english_loop_line)
    return None


def _forms() -> dict[str, tuple[Form, ...]]:
    """By first word. Where two forms share a word, the textbook's is tried first."""
    table: list[tuple[tuple[str, ...], Form]] = [
        ((*decisions.ELSE_WORDS, *decisions.FIRST_OF_AN_ELSE), decisions.else_line),
        (("if",), decisions.if_line),
        (("select", "switch", "case", "casewhere", "do"), decisions.select_line),
        (("case", "when"), decisions.case_line),
        ((*grammar.CHECKING, "when", "whenever", "once", "in"), decisions.english_if_line),
        (("default",), decisions.default_line),
        (("while", "dowhile", "whilst", "as"), loops.while_line),
        (("until", "dountil"), loops.until_line),
        (("do", "repeat", "loop"), loops.do_line),
        (("for", *loops.LOOP_WORDS), loops.for_line),
        (("do", "repeat", "loop", "for"), loops.times_line),
        (("do",), loops.do_foot_line),
        (("yes", "no"), decisions.answer_line),
        (("for",), loops.three_part_for_line),
        (("for", "foreach"), loops.for_each_line),
        ((*loops.LOOP_WORDS, "keep", "continue"), loops.english_until_line),
        (("for", "foreach", "iterate", "loop", "repeat"), loops.english_loop_line),
        (loops.MAKING_VERBS, loops.made_do_line),
        (loops.MAKING_VERBS, loops.made_loop_line),
        ((*loops.MAKING_VERBS, "nested", "outer", "inner", "take", "go"), loops.english_loop_line),
        (("exit", "continue", "break"), loops.jump_line),
        (("try",), attempts.try_line),
        (s.CATCH_WORDS, attempts.catch_line),
        (s.CATCH_WORDS, attempts.english_catch_line),
        (("on", "finally"), attempts.after_try_line),
        (("with",), attempts.with_line),
        (s.ROUTINE_NOUNS, definitions.worded_heading_line),
        (
            (*s.MODULE_WORDS, *s.FUNCTION_WORDS, *s.ACCESS_WORDS, *s.START_WORDS, "static", "define"),
            definitions.heading_line,
        ),
        (
            ("class", "record", "type", "structure", "struct", "public", "abstract", "define", "create", "declare"),
            definitions.class_line,
        ),
        ((*s.START_WORDS, "program", "algorithm"), ends.start_line),
        (("end", "close", *s.ENDING_WORDS), ends.end_line),
        (("end",), loops.end_with_test_line),
        (("{", "}"), ends.brace_line),
        (("[",), ends.bracketed_end_line),
        (("then", *ends.FILLERS), ends.filler_line),
    ]
    forms: dict[str, tuple[Form, ...]] = {}
    for words, form in table:
        for word in words:
            forms[word] = (*forms.get(word, ()), form)
    return forms


FORMS = _forms()
# For a line that starts with any word, and has lines indented under it.
LEADING_FORMS = (
    decisions.question_line,
    definitions.bare_heading_line,
    definitions.typed_heading_line,
    definitions.english_heading_line,
    loops.english_until_line,
    loops.english_loop_line,
    decisions.bare_test_line,
)

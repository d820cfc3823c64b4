"""Parses the statements that take one line. Each form gives the textbook statements that it stands for."""

from collections.abc import Callable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import walk
from flowdeck.languages.pseudocode import borrowed_steps, declarations, expressions, file_steps
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.borrowed_steps import STORES_OR_COMPARES
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.declarations import accept_assignment
from flowdeck.languages.pseudocode.expressions import bare, condition, is_target, one_target, operand, several, value
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import CONVERSIONS
from flowdeck.languages.pseudocode.wording import expression

Form = Callable[[Cursor], t.Block]
WAYS_OUT = ("stop", *s.STOP_WORDS, "return", "exit", "break", "continue")
RESULT_WORDS = (
    *("giving", "to get", "to give"),
    *(
        f"and {words.format(it)}"
        for words in ("store {} in", "assign {} to")
        for it in ("", "it", "result", "the result")
    ),
)


def step(cursor: Cursor) -> t.Block | None:
    """The first form that takes all the tokens."""
    is_subscripted = cursor.peek(1).key == "[" and not cursor.peek(1).is_spaced  # like output[i] = 1
    for form in (*[_bare_set] * is_subscripted, *FORMS.get(cursor.key, ()), *UNMARKED_FORMS):
        if statements := cursor.attempt(form):
            return statements
    return None


def _targets(cursor: Cursor) -> list[t.Expr]:
    """Variables as English lists them: a, b and c."""
    targets = [one_target(cursor)]
    while cursor.key in (",", "and", "&"):
        cursor.allow("the textbook has one variable here")
        cursor.accept(",")
        cursor.accept("and", "&")
        targets.append(one_target(cursor))
    return targets


# Storing


def _set(cursor: Cursor) -> t.Block:
    cursor.keyword("Set")
    return _assignments(cursor)


def _bare_set(cursor: Cursor) -> t.Block:
    cursor.allow("an assignment starts with `Set`")
    return _assignments(cursor)


def _assignments(cursor: Cursor) -> t.Block:
    if steps := borrowed_steps.stored_and_stepped(cursor) or borrowed_steps.chained_stores(cursor):
        return steps
    pairs = [assignment(cursor)]
    while cursor.tolerate(",", "and"):
        pairs.append(assignment(cursor))
    if cursor.key == "=":
        raise cursor.misfit(STORES_OR_COMPARES.message, STORES_OR_COMPARES.hint)
    at = cursor.finish()
    return tuple(t.Set(at, target, stored) for target, stored in pairs)


def assignment(cursor: Cursor) -> tuple[t.Expr, t.Expr]:
    """A target, and the value that it gets."""
    if sign := _doubled_sign(cursor):
        target = one_target(cursor)
        return target, t.Binary(sign, target, t.Literal(1))
    target = bare(cursor, one_target)
    if sign := _doubled_sign(cursor):
        return target, t.Binary(sign, target, t.Literal(1))
    if sign := s.UPDATING_SIGNS.get(cursor.key, ""):
        cursor.tolerate(cursor.key)
        return target, t.Binary(sign, target, value(cursor))
    is_equals, sign = cursor.key == "=", cursor.peek(1).key
    if is_equals and sign in ("+", "-") and not cursor.peek(1).is_spaced and (sign == "+" or cursor.peek(2).is_spaced):
        message = f"`={sign}` could change the variable by this value, or replace it"
        cursor.doubt = Readings(message, f"Write `{sign}=`, or put a space after `=`.", f"`={sign}` is not `{sign}=`")
    if not accept_assignment(cursor):
        is_mixed_up = cursor.key == "==" and cursor.position <= 2
        raise cursor.misfit("`==` compares; storing a value takes `=`" if is_mixed_up else "")
    parse = value if is_equals else condition
    if is_equals and (link := cursor.find(("and",))) and _is_a_first_value(cursor.tokens[cursor.position : link + 3]):
        return target, operand(cursor)
    has_another = cursor.find(("=", s.ARROW)) is not None and cursor.find((",",)) is not None
    return target, parse(cursor) if has_another else bare(cursor, parse)


def _is_a_first_value(tokens: list[Token]) -> bool:
    """The `0 and b =` of `Set a = 0 and b = 1`. A number or a text is no condition."""
    return [token.key for token in tokens[:2] + tokens[3:]] == ["", "and", "="]


def _doubled_sign(cursor: Cursor) -> str:
    sign = cursor.key
    if sign in ("+", "-") and cursor.accept_all(sign, sign):
        cursor.allow(f"the textbook has no `{sign}{sign}`")
        return sign
    return ""


def _set_to(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook stores a value with `Set` and `=`")
    if cursor.take().key == "assign":
        raise cursor.misfit()
    first, *others = _targets(cursor)
    if not (cursor.accept_all("equal", "to") or cursor.accept_all("to", "be") or cursor.accept("to", "as", "be")):
        cursor.expect("equals")
    stored, at = condition(cursor), cursor.finish()
    if others and not isinstance(stored, t.Literal):
        raise cursor.misfit()
    return tuple(t.Set(at, target, stored) for target in (first, *others))


def _store_in(cursor: Cursor) -> t.Block:
    """`Store 5 in x`, and `Assign` with the variable on either side."""
    cursor.allow("the textbook stores a value with `Set` and `=`")
    is_assign = cursor.take().key == "assign"
    stored = value(cursor)
    cursor.expect(*(("to",) if is_assign else ("in", "into")))
    target, at = value(cursor), cursor.finish()
    if is_assign and not is_target(target):
        stored, target = target, stored
    elif is_assign and is_target(stored):
        first, second = expression(stored), expression(target)
        message = f"either variable could be the one that changes: `{first}` or `{second}`"
        cursor.doubt = Readings(message, f"Write `{first} = {second}` or `{second} = {first}`.")
    if not is_target(target):
        raise cursor.misfit()
    return (t.Set(at, target, stored),)


def _stepping(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook changes a variable with `Set`")
    word = cursor.take().key
    target = one_target(cursor)
    if not word.endswith("crement") and cursor.key != "by":
        raise cursor.misfit()
    amount = _change(cursor, target) if cursor.accept("by") else t.Literal(1)
    return (t.Set(cursor.finish(), target, t.Binary(s.STEPPING_WORDS[word], target, amount)),)


def _change(cursor: Cursor, subject: t.Expr) -> t.Expr:
    """`10%` is a part of what changes."""
    if cursor.peek().kind is not TokenKind.NUMBER or [token.text for token in cursor.rest[1:]] not in (
        ["%"],
        ["percent"],
    ):
        return value(cursor)
    part = t.Literal(float(cursor.take().text))
    cursor.take()
    return _per_cent_of(subject, part)


def _per_cent_of(subject: t.Expr, part: t.Expr) -> t.Expr:
    return t.Binary("/", t.Binary("*", subject, part), t.Literal(100))


def _adding(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook changes a variable with `Set`")
    sign, joining = ("+", "to") if cursor.take().key == "add" else ("-", "from")
    if cursor.peek().kind is TokenKind.NUMBER and (cursor.peek(1).text, cursor.peek(2).key) == ("%", joining):
        part = t.Literal(float(cursor.take().text))
        cursor.position += 2
        target = one_target(cursor)
        return _updated(cursor, target, sign, _per_cent_of(target, part))
    amount = value(cursor)
    cursor.expect(joining)
    return _updated(cursor, one_target(cursor), sign, amount)


def _combining(cursor: Cursor) -> t.Block:
    """`Add a and b`, which must go on to say where the result goes."""
    cursor.allow("the textbook stores a value with `Set` and `=`")
    sign, first = "+" if cursor.take().key == "add" else "*", operand(cursor)
    cursor.expect("and", ",")
    last = operand(cursor)
    while cursor.key in (",", "and") and cursor.peek(1).key not in ("store", "assign"):
        cursor.accept(",")
        cursor.accept("and")
        first, last = t.Binary(sign, first, last), operand(cursor)
    if cursor.is_done:
        raise cursor.misfit()
    return _updated(cursor, first, sign, last)


def _swap(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook swaps two values with a third variable")
    cursor.take()
    if not cursor.peek().is_spaced:
        raise cursor.misfit()
    first = one_target(cursor)
    cursor.expect("with", "and", "↔")
    second = one_target(cursor)
    return (t.Set(cursor.finish(), t.Items("Tuple", (first, second)), t.Items("Tuple", (second, first))),)


def _rounding(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook changes a variable with `Set`")
    cursor.take()
    target = one_target(cursor)
    way = s.ROUNDING_WORDS[cursor.take().key] if cursor.key in s.ROUNDING_WORDS else ""
    if s.TO_A_WHOLE_NUMBER.fullmatch(words_of(cursor.rest)) or (way and cursor.is_done):
        cursor.position = len(cursor.tokens)
        return (t.Set(cursor.finish(), target, t.Call(way or "round", (target,))),)
    if way:
        raise cursor.misfit()
    cursor.expect("to")
    places = operand(cursor)
    cursor.expect("decimal")
    cursor.expect("places", "place")
    return (t.Set(cursor.finish(), target, t.Call("round", (target, places))),)


def _scaling(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook changes a variable with `Set`")
    sign, subject = s.SCALING_WORDS[cursor.take().key], one_target(cursor)
    cursor.expect("by")
    return _updated(cursor, subject, sign, expressions.amount(cursor))


def _updated(cursor: Cursor, subject: t.Expr, sign: str, amount: t.Expr) -> t.Block:
    """The result goes back into the subject, unless the line goes on to say where."""
    has_target = any(cursor.accept_all(*words.split()) for words in RESULT_WORDS)
    target = one_target(cursor) if has_target else subject
    return (t.Set(cursor.finish(), target, t.Binary(sign, subject, amount)),)


# Input and output


def _display(cursor: Cursor) -> t.Block:
    is_prompt = cursor.keyword("Display") == "prompt"
    cursor.tolerate(":")
    if goes_on_to_stop(cursor.tokens):
        raise cursor.misfit()
    if not is_prompt:
        _skip_to_a_variable(cursor, s.THE_VALUE_OF)
    items = () if cursor.is_done else _items(cursor)
    if items and _is_to_the_screen(cursor):
        cursor.allow("the textbook doesn't say where it displays")
        cursor.position = len(cursor.tokens)
    ends_line = not cursor.accept_all("without", "newline")
    if cursor.key == "=" and items and is_target(items[-1]):
        hint = "Store the value with Set on one line, and display the variable on the next."
        raise cursor.misfit(f"`{cursor.tokens[0].text}` shows a value, and cannot store one with `=`", hint)
    if cursor.key == "=":
        raise cursor.misfit("an `=` that is to be shown belongs inside the quotes, with a comma after them")
    if is_prompt and not any(isinstance(node, t.Literal) for node in walk(*items)):
        raise cursor.misfit()
    return (t.Display(cursor.finish(), items, ends_line),)


def _is_to_the_screen(cursor: Cursor) -> bool:
    return cursor.key in ("to", "on") and bool(s.TO_THE_SCREEN.fullmatch(words_of(cursor.rest)))


def _skip_to_a_variable(cursor: Cursor, phrases: tuple[tuple[str, ...], ...]) -> None:
    """Past the words of `Read the value of n`."""
    for words in phrases if cursor.key in s.STARTS_A_LEAD_IN else ():
        name = cursor.peek(len(words))
        if name.kind is TokenKind.WORD and name.key not in s.NO_VARIABLES and cursor.accept_all(*words):
            return cursor.allow(f"the textbook has no `{' '.join(words)}` here")
    return None


def goes_on_to_stop(tokens: list[Token]) -> bool:
    """`Print "No" and stop` is two steps. After a variable, `stop` could be another."""
    ending = [token.key for token in tokens[-2:]]
    return len(tokens) > 3 and ending[0] == "and" and ending[1] in WAYS_OUT and not tokens[-3].key


def _items(cursor: Cursor) -> tuple[t.Expr, ...]:
    """A comma may be left out beside a text."""
    items = [_item(cursor)]
    while not cursor.is_done and cursor.key not in ("without", "=") and not _is_to_the_screen(cursor):
        if not cursor.accept(","):
            if TokenKind.TEXT not in (cursor.peek().kind, cursor.tokens[cursor.position - 1].kind):
                raise cursor.misfit()
            cursor.allow("the items of a `Display` have commas between them")
        items.append(_item(cursor))
    return tuple(items)


def _item(cursor: Cursor) -> t.Expr:
    """`n MOD 2 = 0` compares. After a variable or a text, `=` could be meant to store, or just to be shown."""
    start, item = cursor.position, value(cursor)
    has_text = any(token.kind is TokenKind.TEXT for token in cursor.tokens[start : cursor.position])
    if cursor.key != "=" or is_target(item) or has_text:
        return item
    cursor.position = start
    return condition(cursor)


def _input(cursor: Cursor) -> t.Block:
    if cursor.keyword("Input") in ("input", "read", "accept"):  # `Get the value of card` may look one up
        _skip_to_a_variable(cursor, s.THE_VALUE_OF + s.THE_NUMBER)
    cursor.tolerate(":")
    prompt = _prompt(cursor)
    conversion = CONVERSIONS.get(cursor.key) if cursor.peek(1).kind is TokenKind.WORD else None
    if conversion and cursor.peek(1).key != "and":
        cursor.tolerate(cursor.key)
    else:
        conversion = None
    targets = cursor.attempt(_targets) or [one_target(cursor)]
    if cursor.peek(1).key in CONVERSIONS and cursor.tolerate("as"):
        conversion = CONVERSIONS[cursor.take().key]
    if cursor.peek(1 + (cursor.peek(1).key == "the")).key in ("user", "keyboard") and cursor.tolerate("from"):
        cursor.accept("the")
        cursor.take()
    prompt = prompt or _prompt(cursor)
    at = cursor.finish()
    statements: list[t.Statement] = [t.Display(at, (prompt,))] if prompt else []
    for target in targets:
        statements.append(t.Input(at, target))
        if conversion:
            statements.append(t.Set(at, target, t.Call(conversion, (target,))))
    return tuple(statements)


def _send(cursor: Cursor) -> t.Block:
    cursor.keyword("Display")
    items = several(cursor)
    cursor.expect("to")
    cursor.expect("display", "screen")
    return (t.Display(cursor.finish(), items),)


def _receive(cursor: Cursor) -> t.Block:
    cursor.keyword("Input")
    target = one_target(cursor)
    cursor.expect("from")
    if cursor.peek(2).key == ")" and cursor.accept("("):  # (INTEGER) KEYBOARD
        cursor.position += 2
    cursor.expect("keyboard")
    return (t.Input(cursor.finish(), target),)


def _prompt(cursor: Cursor) -> t.Expr | None:
    if cursor.key == "," and cursor.peek(1).kind is TokenKind.TEXT:
        cursor.take()
    if cursor.peek().kind is not TokenKind.TEXT:
        return None
    cursor.allow("the textbook shows a prompt with `Display`, on the line before `Input`")
    prompt = operand(cursor)
    cursor.accept(",", ":", "into")
    return prompt


def _input_in_brackets(cursor: Cursor) -> t.Block:
    cursor.allow("`Input` takes one variable, with no brackets")
    cursor.take()
    cursor.expect("(")
    prompt, targets = _prompt(cursor), _targets(cursor)
    cursor.expect(")")
    at = cursor.finish()
    return (*([t.Display(at, (prompt,))] if prompt else []), *(t.Input(at, target) for target in targets))


# Calls and ways out


def spaced_name(tokens: list[Token]) -> str:
    """Some books name a module in several words, like `Input Data module`."""
    is_a_name = len(tokens) > 1 and tokens[-1].key == "module" and all(token.kind is TokenKind.WORD for token in tokens)
    return "_".join(token.text for token in tokens[:-1]) if is_a_name else ""


def _call(cursor: Cursor) -> t.Block:
    cursor.keyword("Call")
    if cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("module", "function", "procedure")
    if name := spaced_name(cursor.rest):
        cursor.allow("a module's name has no spaces")
        cursor.position = len(cursor.tokens)
        return (t.Perform(cursor.finish(), t.Call(name)),)
    call = operand(cursor)
    if isinstance(call, t.Name):
        call = t.Call(call.name, several(cursor) if cursor.tolerate("with") else ())
    if not isinstance(call, t.Calling):
        raise cursor.misfit("`Call` needs a module and its arguments", "Write it like: Call greet(name)")
    return (t.Perform(cursor.finish(), call),)


def _list_command(cursor: Cursor) -> t.Block:
    """AP's block form has no brackets: `REMOVE scores, 1`."""
    cursor.allow("a call has brackets round its arguments")
    word, arguments = cursor.take(), several(cursor)
    is_aps = cursor.surroundings.has_arrows and word.text.isupper() and is_target(arguments[0])
    if not is_aps or len(arguments) != s.LIST_COMMANDS[word.key]:
        raise cursor.misfit()
    return (t.Perform(cursor.finish(), t.Call(word.text, arguments)),)


def bare_call(cursor: Cursor) -> t.Block:
    call = operand(cursor)
    if not isinstance(call, t.Foreign):
        cursor.allow("a module is called with `Call`")
    if not isinstance(call, (t.Call, t.MethodCall, t.Foreign)):
        raise cursor.misfit()
    return (t.Perform(cursor.finish(), call),)


def _leave(cursor: Cursor) -> t.Block:
    keyword = cursor.key.title().removesuffix("s")
    cursor.keyword(keyword)
    if keyword == "Stop" and cursor.peek().kind is TokenKind.WORD and cursor.key in ("program", "the", "algorithm"):
        cursor.tolerate("the")
        cursor.tolerate("program", "algorithm")
        return (t.Leave(cursor.finish(), keyword),)
    if cursor.key in CONVERSIONS and cursor.peek(1).kind is TokenKind.WORD and len(cursor.rest) == 2:
        cursor.tolerate(cursor.key)
    start = cursor.position
    result = None if cursor.is_done else bare(cursor, condition)
    if result == t.Items("Tuple") and keyword == "Stop":
        result = None
    return (t.Leave(cursor.finish(cursor.words_since(start)), keyword, result),)


def _halt(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook ends a program early with `Stop`")
    cursor.take()
    cursor.accept("the")
    cursor.accept("program", "application")
    cursor.accept_all("(", ")")
    return (t.Leave(cursor.finish(), "Stop"),)


def _do_nothing(cursor: Cursor) -> t.Block:
    if not (cursor.accept_all("do", "nothing") or cursor.tolerate("pass")):
        raise cursor.misfit()
    return (t.Pass(cursor.finish()),)


def _forms() -> dict[str, list[Form]]:
    """By first word. Where two forms share a word, the textbook's is tried first."""
    table: list[tuple[tuple[str, ...], Form]] = [
        (("open", "close", "read", "write"), file_steps.file_step),
        (("openfile", "closefile", "readfile", "writefile"), file_steps.named_file_step),
        (s.SET_WORDS, _set),
        (s.SET_WORDS, _set_to),
        (("store", "assign", "put"), _store_in),
        (tuple(s.STEPPING_WORDS), _stepping),
        (("add", "subtract"), _adding),
        (tuple(s.SCALING_WORDS), _scaling),
        (("add", "multiply"), _combining),
        (("swap", "exchange"), _swap),
        (("round",), _rounding),
        (("input", "read", "output", "write"), file_steps.file_last),
        (tuple(s.FILE_COMMANDS), file_steps.file_command),
        (("global", "process"), _set),
        (("send",), _send),
        (("cout", "cin"), borrowed_steps.stream),
        (("printf", "scanf"), borrowed_steps.with_a_pattern),
        (("system", "console", "messagebox"), borrowed_steps.library_display),
        (("receive",), _receive),
        (s.DISPLAY_WORDS, _display),
        (s.INPUT_WORDS, _input_in_brackets_or_not),
        ((*s.DECLARE_WORDS, *s.ACCESS_WORDS), declarations.declaration),
        (("call",), _call),
        (tuple(s.LIST_COMMANDS), _list_command),
        (("return", "returns", "raise", "stop"), _leave),
        ((*s.STOP_WORDS, "exit", "end"), _halt),
        (("do", "pass"), _do_nothing),
    ]
    forms: dict[str, list[Form]] = {}
    for words, form in table:
        for word in words:
            forms.setdefault(word, []).append(form)
    return forms


def _input_in_brackets_or_not(cursor: Cursor) -> t.Block:
    """`Input (a, b)` takes two entries. The textbook's `Input (a)` is only a variable in brackets."""
    has_several = cursor.peek(1).key == "(" and any(token.key == "," for token in cursor.tokens)
    return (has_several and cursor.attempt(_input_in_brackets)) or _input(cursor)


FORMS = _forms()
UNMARKED_FORMS: tuple[Form, ...] = (_bare_set, bare_call, declarations.typed_names)

"""A program's own routine comes before a keyword of the same name, as in `Show(x)` or `increment(n)`."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import steps
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.nesting import reworded


def with_own_calls(lines: list[p.Line]) -> list[p.Line]:
    if not any(isinstance(own := line.statement, t.Routine) and own.name.lower() in steps.FORMS for line in lines):
        return lines
    owners, settled = list(_owners(lines)), list(lines)
    for line, owner in zip(lines, owners, strict=True):
        if isinstance(routine := line.statement, t.Routine) and routine.name.lower() in steps.FORMS and not owner:
            for position in _uses(routine, lines, owners):
                settled[position] = _as_call(lines[position], routine)
    return settled


def _owners(lines: list[p.Line]) -> Iterator[t.Node | None]:
    """The routine or class that each line is in."""
    around: list[t.Node | None] = [None]
    for line in lines:
        yield around[-1]
        if isinstance(line.part, (p.Closing, p.Testing)):
            del around[max(1, len(around) - 1) :]
        elif opens(line.part) or isinstance(line.part, p.Starting):
            around.append(line.statement if isinstance(line.statement, (t.Routine, t.Class)) else around[-1])


def _uses(routine: t.Routine, lines: list[p.Line], owners: list[t.Node | None]) -> list[int]:
    """The steps that start with its name and a bracket, but for those that need the keyword."""
    key = routine.name.lower()
    simple = {at: line for at, line in enumerate(lines) if isinstance(line.part, p.SimpleSteps) and line.tokens}
    keys = {at: [token.key for token in line.tokens[:2]] for at, line in simple.items()}
    is_called = ["call", key] in keys.values()
    if is_called and key in ("display", "input"):
        return []  # the textbook tells them apart by `Call`
    inside = [at for at in simple if owners[at] is routine]
    has_another_word = any(keys[at][0] != key and steps.FORMS.get(keys[at][0]) == steps.FORMS[key] for at in inside)
    uses = [at for at in simple if keys[at] == [key, "("] and (has_another_word or at not in inside)]
    exact = [at for at in uses if lines[at].tokens[0].text == routine.name]
    return exact if exact or is_called else [at for at in uses if not lines[at].tokens[1].is_spaced]


def _as_call(line: p.Line, routine: t.Routine) -> p.Line:
    """It is worded with `Call`, since a saved chart's label is read by itself."""
    cursor = Cursor(list(line.tokens), line.at, Surroundings())
    match cursor.attempt(steps.bare_call):
        case [t.Perform(at, t.Call(_, arguments))] if len(arguments) == len(routine.parameters):
            words = f"Call {routine.name}{cursor.words_since(1)}"
            call = t.Perform(reworded(at, words), t.Call(routine.name, arguments))
            return line._replace(part=p.SimpleSteps(at, (call,)), deviation=cursor.deviation)
    return line

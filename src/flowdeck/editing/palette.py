"""What can be added on an arrow: the form for each, and the lines that a filled form becomes."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.editing.blanks import COMPARING, COUNTING, WORKING_OUT, FormBlank
from flowdeck.editing.habits import Habits, NewLine
from flowdeck.editing.typed_words import (
    NAME,
    UNTIL,
    WHILE,
    as_call,
    as_step,
    as_variable,
    decision_condition,
    has_loop,
    loop_condition,
)
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.spellings import BlockKind

Answers = Mapping[str, str]
ASSIGNMENT = re.compile(rf"(?P<target>{NAME}(?:\[[^=]*\]|\.{NAME})*)\s*(?:=|←|<-|:=)(?!=)\s*(?P<value>.+)")


class Addition(NamedTuple):
    title: str
    purpose: str
    blanks: tuple[FormBlank, ...]
    lines: Callable[[Habits, Answers], list[NewLine]]


def filled_in(blanks: tuple[FormBlank, ...], typed: Answers) -> dict[str, str]:
    """Each blank's words, on one line."""
    answers = {}
    for blank in blanks:
        words = "".join(own if own.isprintable() else " " for own in typed.get(blank.name, blank.value)).strip()
        if not (words or blank.is_optional) or (blank.choices and words not in blank.choices):
            raise FlowdeckError(f"fill in “{blank.label}”")
        answers[blank.name] = words
    return answers


def without_keyword(words: str, *keywords: str) -> str:
    """Someone who knows pseudocode may type the word that the form would add."""
    first, _, rest = words.partition(" ")
    return rest.strip() if first.lower() in keywords and rest.strip()[:1] not in "=<>!+-*/,&" else words


def quoted(words: str) -> str:
    return '"' + words.replace('"', '""') + '"'


def _input(habits: Habits, answers: Answers) -> list[NewLine]:
    question = answers["question"]
    prompt = question if question.startswith(('"', "“")) else quoted(question)
    asking = habits.step(habits.asking(as_variable(without_keyword(answers["variable"], "input", "read", "get"))))
    return [habits.step(habits.showing(prompt)), asking] if question else [asking]


def _output(habits: Habits, answers: Answers) -> list[NewLine]:
    return [habits.step(habits.showing(without_keyword(answers["items"], "display", "print", "output")))]


def _step(habits: Habits, answers: Answers) -> list[NewLine]:
    found = ASSIGNMENT.fullmatch(answers["words"])
    return [habits.step(habits.storing(found["target"], found["value"]) if found else as_step(answers["words"]))]


def _decision(habits: Habits, answers: Answers) -> list[NewLine]:
    return habits.block(habits.test("If", decision_condition(answers["condition"])), BlockKind.IF, [])


def _tested_first(habits: Habits, answers: Answers) -> list[NewLine]:
    keyword = UNTIL if habits.is_ap else WHILE
    words = loop_condition(answers["condition"], keyword).under(keyword, habits)
    return habits.block(habits.test("Repeat Until" if habits.is_ap else keyword, words), BlockKind.WHILE, [])


def _tested_last(habits: Habits, answers: Answers) -> list[NewLine]:
    condition = loop_condition(answers["condition"], answers["keyword"])
    keyword = condition.keyword if has_loop(habits, condition.keyword, is_tested_last=True) else UNTIL
    return habits.tested_last(keyword, condition.under(keyword, habits), [])


def step_clause(habits: Habits, step: str) -> str:
    return "" if step in ("", "1") else f" {habits.word('Step')} {step}"


def _counted(habits: Habits, answers: Answers) -> list[NewLine]:
    word, counter = habits.word, as_variable(answers["counter"])
    start = f"{word('For')} {counter} {habits.assignment} {answers['first']}"
    heading = f"{start} {word('To')} {answers['last']}{step_clause(habits, answers['step'])}"
    return habits.block(heading, BlockKind.FOR, [], counter)


def _times(habits: Habits, answers: Answers) -> list[NewLine]:
    return habits.block(f"REPEAT {answers['times']} TIMES", BlockKind.FOR, [])


def _call(habits: Habits, answers: Answers) -> list[NewLine]:
    return [habits.step(habits.calling(as_call(without_keyword(answers["call"], "call"))))]


def _return(habits: Habits, answers: Answers) -> list[NewLine]:
    return [habits.step(habits.returning(without_keyword(answers["value"], "return")))]


def condition_blank(label: str, example: str = "age >= 18") -> FormBlank:
    return FormBlank("condition", label, example=example, signs=COMPARING)


def additions(habits: Habits) -> dict[str, Addition]:
    question = FormBlank("question", "Question to ask", example="How old are you?", is_optional=True)
    variable = FormBlank("variable", "Variable for the answer", example="age")
    items = FormBlank("items", "What to show", example='"Next year you are ", age + 1', signs=('"', ",", "+", "-", "*"))
    step = FormBlank("words", "What to do", example=f"count {habits.assignment} count + 1", signs=WORKING_OUT)
    first = condition_blank("Repeat until" if habits.is_ap else "Repeat while", "count < 10")
    keyword = FormBlank("keyword", "Repeat", UNTIL if habits.repeats_until else WHILE, choices=(WHILE, UNTIL))
    last = condition_blank("Condition", 'again == "y"')
    counting = tuple(
        FormBlank(name, label, value, example="10")
        for (name, label), value in zip(COUNTING.items(), (_spare_counter(habits), "1", "", "1"), strict=True)
    )
    counted = Addition("For loop", "Count the passes", counting, _counted)
    if habits.is_ap:
        counted = Addition("Repeat", counted.purpose, (FormBlank("times", "How many times", example="10"),), _times)
    call = FormBlank("call", "Function to call", example="greet(name)", signs=("(", ")", ",", '"'))
    value = FormBlank("value", "Value to give back", example="total", is_optional=True, signs=WORKING_OUT[1:])
    return {
        "input": Addition("Input", "Ask for a value", (question, variable), _input),
        "output": Addition("Output", "Show something", (items,), _output),
        "step": Addition("Step", "Set a variable", (step,), _step),
        "decision": Addition("Decision", "Yes or no?", (condition_blank("If"),), _decision),
        "while": Addition("While loop", "Test, then do", (first,), _tested_first),
        "do": Addition("Do loop", "Do, then test", (keyword, last), _tested_last),
        "for": counted,
        "call": Addition("Call", "Use a function", (call,), _call),
        "return": Addition("Return", "Leave this function", (value,), _return),
    }


def _spare_counter(habits: Habits) -> str:
    """Nested loops must not share one."""
    taken = {key for phrase in habits.outline.phrases for key in phrase.keys} | set(s.VERBS)
    return next((name for name in "ijkmn" if name not in taken), "")

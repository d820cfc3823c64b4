"""The passes in order. Typed text and a chart's labels both go through them, so the two can't differ in meaning."""

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.meaning import (
    arrays,
    decimals,
    end_of_file,
    flowgorithm,
    names,
    shorthand,
    steps,
    variables,
)
from flowdeck.languages.pseudocode.notation import CLASSROOM, FLOWGORITHM, TEXTBOOK, Notation


def leaves_things_unsaid(program: t.Program) -> bool:
    """Whether a program whose lines are all the textbook's lacks declarations, or has other types or functions."""
    named = names.Library(CLASSROOM).applied_to(names.with_our_types(program))
    return variables.Declarer(named, Findings()).declared() is not program


def spelt_out(program: t.Program, notation: Notation, findings: Findings, is_strict: bool = False) -> t.Program:
    """A program with the same meaning that is all in the textbook's terms, but for any English."""
    if notation is FLOWGORITHM:
        return flowgorithm.spelt_out(program, findings)
    program = shorthand.spelt_out(program, findings)
    if notation is not TEXTBOOK:
        program = _from_another_notation(program, notation, findings)
    program = steps.with_textbook_steps(program)
    return decimals.with_school_arithmetic(program if is_strict else steps.with_texts_joined(program, notation))


def _from_another_notation(program: t.Program, notation: Notation, findings: Findings) -> t.Program:
    if notation.ignores_case:
        program = names.with_one_spelling(program)
    program = steps.with_characters_checked(program, notation, findings)
    program = names.with_our_types(names.with_routines_settled(arrays.with_round_subscripts(program)))
    program = variables.with_output_parameters(arrays.with_whole_halves(program, findings))
    program = steps.with_growth_multiplied(program)
    program = names.Library(notation).applied_to(end_of_file.with_eof_settled(program))
    program = variables.with_types(variables.Declarer(steps.with_texts_built_up(program), findings).declared())
    program = steps.with_displays_settled(steps.with_sums_settled(program), notation, findings)
    program = arrays.Subscripts(program, notation, findings).counted_from_zero()
    if notation.is_typed:
        program = steps.TypeEnforcer(program).enforced()
    return arrays.Copies(program, notation, findings).made() if notation.copies_on_storing else program

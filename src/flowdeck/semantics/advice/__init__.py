"""Warns about the mistakes that cost marks. A program with a warning still charts and runs.

A warning on a right program does more harm than a mistake that is missed, so each check keeps quiet when in doubt.
"""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.semantics.advice.conditions import doubtful_conditions, stuck_loops
from flowdeck.semantics.advice.paths import globals_set_by, path_mistakes
from flowdeck.semantics.advice.variables import arrays_without_ref, misspelt_targets
from flowdeck.semantics.effects import EffectAnalysis
from flowdeck.semantics.resolver import Resolver


def advise(program: t.Program, marks_arrays: bool) -> list[FlowdeckError]:
    """In line order. `marks_arrays` says whether the program's notation wants `Ref` on an array that is changed."""
    resolver = Resolver(program)
    analysis, warnings = EffectAnalysis(resolver), list(misspelt_targets(resolver))
    set_by_routines = globals_set_by(resolver.scopes[1:], analysis)
    never_set = resolver.globals.keys() - globals_set_by(resolver.scopes, analysis) if program.routines else set()
    for scope in resolver.scopes:
        warnings += path_mistakes(scope, never_set, set_by_routines)
        warnings += [*doubtful_conditions(scope), *stuck_loops(scope, analysis)]
        warnings += arrays_without_ref(scope) if marks_arrays else []
    distinct = {
        (warning.place.file, warning.place.line, warning.message): warning for warning in warnings if warning.place
    }
    return [distinct[key] for key in sorted(distinct)]

"""Reads a Python file or package into a tree."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.walk import foreign_parts, walk
from flowdeck.python.analysis.facts import Facts
from flowdeck.python.analysis.guards import Guards
from flowdeck.python.draft import Draft
from flowdeck.python.drafting.definitions import BodyDrafter
from flowdeck.python.drafting.functions import declarations
from flowdeck.python.drafting.lookup import Lookup
from flowdeck.python.names.scopes import Project, Scope
from flowdeck.python.source import IsSolution
from flowdeck.python.syntax import split_docstring
from flowdeck.python.tidying import inputs, members, top_level
from flowdeck.python.tidying.counted_loops import count_loops
from flowdeck.python.tidying.declarations import declare
from flowdeck.python.tidying.plain_words import say_plainly
from flowdeck.python.tidying.references import mark_references
from flowdeck.python.tidying.refusals import refuse_unfaithful
from flowdeck.python.tidying.traversal import each_body

LONGEST_QUOTATION = 70


class Translation(NamedTuple):
    program: t.Program
    warnings: list[FlowdeckError]
    files: list[Path]


def entry_file(path: Path) -> Path | None:
    """The file that starts the program; a folder that is only a library has none."""
    if not path.is_dir():
        return path
    return next((path / name for name in ("__main__.py", "main.py") if (path / name).is_file()), None)


def read(
    path: Path,
    only_reachable: bool,
    keywords: Collection[str],
    stops_at_undefined: bool = False,
    is_solution: IsSolution | None = None,
) -> Translation:
    """`keywords` are the words, in small letters, that the notation lets nothing be called.

    With `stops_at_undefined`, a name that is never defined is an error when it is reached, not a reason to refuse.
    """
    entry = entry_file(path)
    beside = sorted(path.glob("*.py")) if path.is_dir() else []
    starters = [*(file for file in beside if file.name == "__init__.py"), entry] if entry else beside
    project, draft = Project(path if path.is_dir() else path.parent, starters, keywords, is_solution), Draft()
    project.stops_at_undefined = stops_at_undefined
    program = tidied(drafted(project, draft), draft, project, only_reachable)
    left_out = [file for file in beside if file.resolve() not in project.modules]
    warnings = [FlowdeckError(f"{file} is left out, since the program does not import it") for file in left_out]
    warnings += [_shown_as_written(parts, at) for at, parts in foreign_parts(program).items()]
    return Translation(program, draft.warnings + warnings, [module.source.path for module in project.modules.values()])


def drafted(project: Project, draft: Draft) -> t.Program:
    entry = project.starters[-1]
    entry.own("main")  # the entry file's main keeps that name, whatever other files call theirs
    started: set[Scope] = set()
    top: list[t.Statement] = []
    for module in project.starters:
        if module not in started:
            top += BodyDrafter(Lookup(module), draft, started).module()
    first = declarations(Place(entry.source.file, 1), project.declared)
    return t.Program((first, *top), tuple(draft.classes), tuple(draft.functions), split_docstring(entry.source.tree)[0])


def tidied(program: t.Program, draft: Draft, project: Project, only_reachable: bool) -> t.Program:
    guards = Guards(program)
    program = inputs.join_conversions(program, guards)
    keeps_call = _may_show_unset_in_main(program, draft, guards)
    facts = Facts(program, draft, guards)
    program = each_body(program, facts, refuse_unfaithful, members.resolve_members)
    program = each_body(program, facts, say_plainly, count_loops, inputs.read_directly)
    if any(isinstance(node, t.Call) and node.name == "openFile" for node in walk(program)):
        from flowdeck.python.tidying.file_steps import use_file_steps  # most programs have none, and start sooner

        program = each_body(program, facts, use_file_steps)
    program = mark_references(members.declare_stored_fields(program, facts), facts)
    constants = top_level.find_constants(program, facts)
    program = declare(program, facts, project.spelling)
    program = top_level.start_at_main(program, constants, project.starters[-1].source.has_launch_code, keeps_call)
    program = members.protect_shared(program)
    program = top_level.keep_reachable(program) if only_reachable else program
    program = members.drop_this(members.uncover_operations(program), project.spelling)
    return members.restore_names(program, project.spelling) if project.spelling.gave_way else program


def _may_show_unset_in_main(program: t.Program, draft: Draft, guards: Guards) -> bool:
    """A Start chart's variables are global, and the error for a global with no value is not that for a local."""
    steps = list(walk(*(function for function in program.functions if function.name == "main")))
    is_shown = any(isinstance(node, t.Statement) and guards.may_show(node.at, UnboundLocalError) for node in steps)
    return is_shown and any(isinstance(node, t.Name) and draft.may_be_unset(node) for node in steps)


def _shown_as_written(parts: list[t.Foreign], at: Place) -> FlowdeckError:
    def quoted(part: t.Foreign) -> str:
        text = part.text if len(part.text) < LONGEST_QUOTATION else part.text[: LONGEST_QUOTATION - 4] + "…"
        return f"`{text}` ({part.reason})" if part.reason else f"`{text}`"

    return FlowdeckError(f"no pseudocode form for {' and '.join(map(quoted, parts))}, so it is shown as written", at)

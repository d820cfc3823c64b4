"""Where the program could notice an error. Anywhere else an error ends the run, and nothing that it left matters."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.values import ERROR_KINDS, SPECIAL_METHODS
from flowdeck.algorithm.walk import called_names, reachable, statements_in, walk
from flowdeck.languages.python.draft import ClosingTry


class Guards:
    def __init__(self, program: t.Program) -> None:
        self._shown: set[type[BaseException]] = set()
        inside: list[t.Statement] = []
        for node in statements_in((*program.top, *program.routines)):
            if isinstance(node, t.Try) and not isinstance(node, ClosingTry):
                inside += [*node.body, *node.success, *node.catches] if node.cleanup else node.body
                for catch in node.catches:
                    self._note_what_it_shows(catch)
        inside += _reached(program, inside) if inside else ()
        self._guarded = {node.at for node in statements_in(inside)}

    def _note_what_it_shows(self, catch: t.Catch) -> None:
        if type(catch.target) is t.Name and catch.target in walk(*catch.body):
            names = [getattr(kind, "name", "") for kind in catch.kinds]
            self._shown.update(ERROR_KINDS[name] for name in names if name in ERROR_KINDS)

    def is_guarded(self, at: Place) -> bool:
        """Whether a Catch or a Finally could run after an error there."""
        return at in self._guarded

    def may_show(self, at: Place, kind: type[BaseException]) -> bool:
        """Whether the program could read the message of such an error from there."""
        return at in self._guarded and issubclass(kind, tuple(self._shown))


def _reached(program: t.Program, roots: list[t.Statement]) -> list[t.Routine]:
    """Going by names alone. Constructors and special methods run without being named, so they always count."""
    calls: dict[str, list[str]] = {}
    for routine in program.routines:
        calls.setdefault(routine.name, []).extend(called_names(routine))
    named = [*called_names(*roots), *SPECIAL_METHODS.values(), *(owner.name for owner in program.classes)]
    names = reachable(named, lambda name: calls.get(name, ()))
    return [routine for routine in program.routines if routine.name in names]

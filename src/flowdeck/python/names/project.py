"""The files of one program, and what their imports lead to. In pseudocode they share one set of names."""

import ast
from collections.abc import Collection
from pathlib import Path

from flowdeck.algorithm.types import Type
from flowdeck.python.library import KNOWN_MODULES, has_member
from flowdeck.python.names.members import Members
from flowdeck.python.names.scopes import (
    Binding,
    LibraryName,
    MissingImport,
    ModuleName,
    NeverDefined,
    Scope,
    UnclearName,
    VariableName,
)
from flowdeck.python.names.spelling import Spelling
from flowdeck.python.names.syntax import Import, imported_as
from flowdeck.python.source import IsSolution, Source


class Project:
    def __init__(
        self, folder: Path, starters: list[Path], keywords: Collection[str], is_solution: IsSolution | None = None
    ) -> None:
        self.is_solution = is_solution
        self.folder = folder
        self.stops_at_undefined = False
        self.undefined: dict[str, NeverDefined] = {}
        self.modules: dict[Path, Scope] = {}
        self.declared: dict[str, Type] = {}  # the globals of all the files
        self.starters = [self.load(path) for path in starters]
        sources = [module.source for module in self.modules.values()]
        self.members = Members(sources)
        top_names = set().union(*(module.binders for module in self.modules.values()))
        self.spelling = Spelling(sources, self.members, top_names, keywords)

    def load(self, path: Path) -> Scope:
        """Reads the file, and every file of the program that it imports."""
        key = path.resolve()
        if key not in self.modules:
            source = Source(path, self.is_solution)
            scope = self.modules[key] = Scope(self, source, source.tree.body)
            for node in source.nodes:
                if isinstance(node, ast.Global):
                    for name in node.names:
                        scope.binders.setdefault(name, []).append(node)
                elif isinstance(node, Import):
                    for imported in self.files_of(source, node):
                        self.load(imported)
        return self.modules[key]

    def _find(self, source: Source, dotted: str, level: int = 0) -> Path | None:
        parts = [part for part in dotted.split(".") if part]
        if not level and (self.folder / "os.py").exists():
            return None  # this is the standard library's own folder, whose modules are not one program
        root = source.path.parent.joinpath(*[".."] * (level - 1)) if level else self.folder
        bases = [root.joinpath(*parts)]
        if not level and parts[0] == self.folder.resolve().name and (self.folder / "__init__.py").exists():
            bases.append(root.joinpath(*parts[1:]))
        candidates = []
        for base in bases:
            candidates += [base / "__init__.py", base.parent / f"{base.name}.py"] if parts else [base / "__init__.py"]
        return next((path for path in candidates if path.is_file() and path.resolve() != source.path.resolve()), None)

    def files_of(self, source: Source, node: Import) -> list[Path]:
        if isinstance(node, ast.Import):
            found = [self._find(source, alias.name) for alias in node.names]
        else:
            dotted = [node.module or "", *(f"{node.module or ''}.{alias.name}" for alias in node.names)]
            found = [self._find(source, name, node.level) for name in dotted if not name.endswith("*")]
        return [path for path in found if path]

    def imported(self, source: Source, node: Import, name: str) -> Binding:
        alias = next(alias for alias in node.names if imported_as(alias) == name)
        if isinstance(node, ast.Import):
            dotted = alias.name if alias.asname else name
            path = self._find(source, dotted)
            return ModuleName(self.load(path)) if path else LibraryName(dotted)
        path = self._find(source, node.module or "", node.level)
        binding = self.load(path).own(alias.name) if path else None
        if isinstance(binding, VariableName) and self._changes_later(binding.home, alias.name):
            return UnclearName(f"the import makes a copy of `{alias.name}`, which changes later")
        if binding:
            return binding
        if inner := self._find(source, f"{node.module or ''}.{alias.name}", node.level):
            return ModuleName(self.load(inner))
        if path or node.level or not has_member(node.module or "", alias.name):
            return MissingImport(f"there is no `{alias.name}` to import")
        return LibraryName(f"{node.module}.{alias.name}")

    def _changes_later(self, module: Scope, name: str) -> bool:
        by_a_function = any(isinstance(binder, ast.Global) for binder in module.binders.get(name, ()))
        return by_a_function or name in self.members.stored_from_outside

    def imported_by_star(self, source: Source, node: ast.ImportFrom, name: str) -> Binding | None:
        module = node.module or ""
        if path := self._find(source, module, node.level):
            has_it = self.load(path).own(name) is not None
        else:
            has_it = module in KNOWN_MODULES and has_member(module, name)
        if not has_it or name.startswith("_"):
            return None
        return self.imported(source, ast.ImportFrom(node.module, [ast.alias(name)], node.level), name)

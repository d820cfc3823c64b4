"""The names that a statement can see. Every one is checked before the program starts."""

from collections.abc import Iterable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.classes import Classes
from flowdeck.algorithm.errors import FlowdeckError, Place, did_you_mean
from flowdeck.algorithm.types import ANY, Type
from flowdeck.algorithm.values import ERROR_KINDS
from flowdeck.algorithm.walk import walk
from flowdeck.pseudocode.builtins import BY_LOWER_CASE, Builtin
from flowdeck.pseudocode.evident import builtin_type


class Outline:
    """A program's definitions and globals."""

    def __init__(self, program: t.Program) -> None:
        self.program = program
        self.classes = Classes(program)
        self.functions = {function.name: function for function in program.functions}
        self.field_names = {v.name for owner in program.classes for line in owner.fields for v in line.variables}
        self.method_names = {method.name for owner in program.classes for method in owner.methods}
        groups: list[Iterable[t.Routine | t.Class]] = [program.functions, program.classes]
        for group in (*groups, *(owner.methods for owner in program.classes)):
            seen: dict[str, Place] = {}
            for definition in group:
                if seen.setdefault(definition.name, definition.at) != definition.at:
                    message = f"`{definition.name}` is already defined on line {seen[definition.name].line}"
                    raise FlowdeckError(message, definition.at, "Give one of them another name.")
        for owner in program.classes:
            root = self.classes.lineage(owner.name)[-1].parent
            if root in self.classes.by_name:
                raise FlowdeckError(f"`{owner.name}` extends itself", owner.at)
            if root and root not in ERROR_KINDS:
                raise FlowdeckError(f"there is no class `{root}`{did_you_mean(root, self.classes.by_name)}", owner.at)
            self.declared(owner.fields)
        self.globals, self.constants = self.declared(program.top)

    def is_error(self, name: str) -> bool:
        return name in ERROR_KINDS or any(owner.parent in ERROR_KINDS for owner in self.classes.lineage(name))

    def require_type(self, kind: Type, at: Place) -> None:
        if kind.name not in ty.TYPE_NAMES and kind.name not in self.classes.by_name and kind.name not in ERROR_KINDS:
            guess = did_you_mean(kind.name, [*ty.TYPE_NAMES, *self.classes.by_name])
            raise FlowdeckError(f"`{kind.name}` is not a type{guess}", at, "Use Integer, Real, String or Boolean.")
        for part in kind.parts:
            self.require_type(part, at)

    def declared(self, block: Iterable[t.Statement]) -> tuple[dict[str, t.Variable], set[str]]:
        variables: dict[str, t.Variable] = {}
        constants = set()
        for node in walk(*block):
            if isinstance(node, t.Declare):
                for variable in node.variables:
                    self.require_type(variable.type, node.at)
                    if variables.setdefault(variable.name, variable).type != variable.type:
                        raise FlowdeckError(f"`{variable.name}` is already declared with another type", node.at)
                    if node.keyword == "Constant" and variable.value is None:
                        raise FlowdeckError(f"the constant `{variable.name}` needs a value", node.at)
                    constants |= {variable.name} if node.keyword == "Constant" else set()
        return variables, constants


class Scope:
    """A name is a local variable first, then a field of the method's object, then a global."""

    def __init__(self, outline: Outline, routine: t.Routine | None) -> None:
        self.outline = outline
        self.routine = routine
        self.owner = routine.owner if routine else ""
        self.locals, self.constants = outline.declared(routine.body if routine else ())
        for parameter in routine.parameters if routine else ():
            assert routine
            outline.require_type(parameter.type, routine.at)
            if self.locals.setdefault(parameter.name, parameter) is not parameter:
                message = f"`{parameter.name}` is a parameter, so it is declared already"
                raise FlowdeckError(message, routine.at, "Remove its second declaration.")
        self.fields = {field.name: field for field in outline.classes.fields(self.owner)}

    def home(self, name: str, at: Place) -> str:
        if name in self.locals or (name == "this" and self.owner):
            return "reference" if name in self.locals and self.locals[name].by_reference else "local"
        if name in self.fields:
            return "field"
        if name in self.outline.globals:
            return "global"
        guess = did_you_mean(name, [*self.locals, *self.fields, *self.outline.globals])
        hint = "" if guess else f"Declare it first, like: Declare Integer {name}"
        raise FlowdeckError(f"`{name}` is not declared{guess}", at, hint)

    def is_constant(self, name: str) -> bool:
        return name in self.constants if name in self.locals | self.fields else name in self.outline.constants

    def callee(self, name: str, count: int) -> t.Routine | Builtin | None:
        method = self.outline.classes.method(self.owner, name)
        function = self.outline.functions.get(name) or BY_LOWER_CASE.get(name.lower())
        if method and (not function or sum(not p.value for p in method.parameters) <= count <= len(method.parameters)):
            return method
        return function

    def variable_type(self, name: str) -> Type:
        if name == "this" and self.owner:
            return Type(self.owner)
        variable = self.locals.get(name) or self.fields.get(name) or self.outline.globals.get(name)
        return variable.type if variable else ANY

    def field_type(self, owner: Type, name: str) -> Type:
        return next((field.type for field in self.outline.classes.fields(owner.name) if field.name == name), ANY)

    def call_type(self, call: t.Call | t.MethodCall) -> Type:
        callee = self.callee(call.name, len(call.arguments)) if isinstance(call, t.Call) else None
        if isinstance(callee, Builtin):
            return builtin_type(callee, call.arguments, self)
        return callee.result if callee and callee.result and not callee.owner else ANY

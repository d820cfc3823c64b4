"""Turns each call into a function of the running machine: of an operation, a routine, a method or New."""

from collections.abc import Sequence
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import values
from flowdeck.algorithm.arguments import filled, mismatch
from flowdeck.algorithm.errors import did_you_mean
from flowdeck.algorithm.operations import CHANCE, DISK, ENTRY, LAZY, OPERATIONS, Operation, Trait
from flowdeck.algorithm.values import Instance, checked, require_short, weighed
from flowdeck.runner.explanations import note_operation
from flowdeck.runner.expressions import ExpressionCompiler
from flowdeck.runner.machine import Frame, Machine
from flowdeck.runner.objects import Callee, Evaluate, Reference, is_class, no_such_member, unshared_reference


def carry_out(operation: Operation, arguments: list[Any]) -> Any:
    for argument in arguments:
        if type(argument) is range and LAZY not in operation.traits:
            require_short(argument)
    try:
        return checked(operation.behaviour(*arguments))
    except Exception as error:
        note_operation(error, operation.name, arguments[operation.handed :])
        raise


class CallCompiler(ExpressionCompiler):
    def value(self, node: t.Expr) -> Evaluate:
        if not isinstance(node, t.Calling):
            return super().value(node)
        if isinstance(node, t.Call):
            return self.call(node, wants_value=True)
        return self._method_call(node) if isinstance(node, t.MethodCall) else self._new(node)

    def call(self, node: t.Call, wants_value: bool) -> Evaluate:
        if node.name == "super":
            return self._parent_constructor(node.arguments)
        callee = self.scope.callee(node)
        if callee is None:
            # Among so many built-in names, one is always somewhat like it.
            guess = did_you_mean(node.name, self.scope.resolver.functions, 0.7)
            guess = guess or did_you_mean(node.name, OPERATIONS, 0.8)
            raise self.error(f"there is no module or function `{node.name}`{guess}")
        if isinstance(callee, Operation):
            return self._operation(callee, node.arguments)
        if callee.owner:
            subject = t.THIS if self.scope.has_this else t.Name(self.scope.owner)
            return self._method_call(t.MethodCall(subject, node.name, node.arguments))
        if wants_value and callee.result is None:
            hint = "Use Call, or make it a Function."
            raise self.error(f"`{node.name}` is a module, so it gives no value", hint)
        target = self.definitions.callees[node.name]
        arguments = self._arguments(node.name, callee.parameters, node.arguments)
        return lambda machine, frame: target.call(machine, arguments(machine, frame))

    def _arguments(
        self, name: str, parameters: Sequence[t.Variable], nodes: tuple[t.Expr, ...], typed: bool = True
    ) -> Evaluate:
        """Works the arguments out from left to right, into a new frame."""
        if problem := mismatch(name, parameters, nodes):
            raise self.error(problem)
        parts = []
        for parameter, node in filled(parameters, nodes):
            if parameter.by_reference:
                evaluate = self._array_reference(node) if parameter.type.name == "List" else self._reference(node)
            elif typed:
                evaluate = self.stored(parameter.type, node, f"`{parameter.name}`")
            else:
                evaluate = self.value(node)
            parts.append((parameter.name, evaluate))
        return lambda machine, frame: {own: evaluate(machine, frame) for own, evaluate in parts}

    def _reference(self, node: t.Expr) -> Evaluate:
        locate = self.location(node)
        return lambda machine, frame: Reference(*locate(machine, frame))

    def _array_reference(self, node: t.Expr) -> Evaluate:
        """An array's elements can be changed wherever it is kept, so it need not be in a variable."""
        is_variable = isinstance(node, t.Name) and not self.scope.constant(node)
        if not is_variable and not isinstance(node, (t.Index, t.Field)):
            evaluate = self.value(node)
            return lambda machine, frame: unshared_reference(evaluate(machine, frame))
        if self.definitions.replaces_arrays:
            return self._reference(node)
        return self._reference_to_existing(node)

    def _reference_to_existing(self, node: t.Expr) -> Evaluate:
        locate, evaluate = self.location(node), self.value(node)

        def refer(machine: Machine, frame: Frame) -> Reference:
            holder, key = locate(machine, frame)
            try:
                holder[key]
            except KeyError:
                if isinstance(node, t.Index):
                    raise
                return unshared_reference(evaluate(machine, frame))  # its class's value, or the usual error
            return Reference(holder, key)

        return refer

    def _operation(self, operation: Operation, nodes: tuple[t.Expr, ...]) -> Evaluate:
        if not operation.accepts(len(nodes)):
            usage = f"{operation.name}({', '.join(operation.parameters.split())})"
            raise self.error(f"`{operation.name}` is given {len(nodes)} arguments, which doesn't fit {usage}")
        parts = [self.value(node) for node in nodes]
        if Trait.PLACE in operation.traits:
            parts[0] = self._reference(nodes[0])
        if CHANCE in operation.traits:
            parts.insert(0, lambda machine, frame: machine.chance)
        if ENTRY in operation.traits:
            parts[:0] = [lambda machine, frame: machine.write, lambda machine, frame: machine.read]
        if DISK in operation.traits:
            parts.insert(0, lambda machine, frame: machine.disk)
        if len(parts) == 1:  # as most have
            [only] = parts
            return lambda machine, frame: carry_out(operation, [only(machine, frame)])
        return lambda machine, frame: carry_out(operation, [part(machine, frame) for part in parts])

    def _parent(self) -> str:
        if not self.scope.has_this:
            raise self.error("`super` belongs inside a class")
        return self.scope.parent_class

    def _parent_constructor(self, nodes: tuple[t.Expr, ...]) -> Evaluate:
        constructor = self.scope.classes.constructor(self._parent())
        if constructor:
            return self._on_this("super", constructor, nodes)
        if issubclass(self.definitions.kinds[self.scope.owner], BaseException):
            details = self.value(t.Items("Tuple", nodes))
            return lambda machine, frame: setattr(frame["this"], "args", weighed(details(machine, frame)))
        self._arguments("super", (), nodes)
        return lambda machine, frame: None

    def _on_this(self, name: str, routine: t.Routine, nodes: tuple[t.Expr, ...]) -> Evaluate:
        target = self.definitions.callees[routine.full_name]
        arguments = self._arguments(name, routine.parameters, nodes)
        return lambda machine, frame: target.call(machine, arguments(machine, frame), frame["this"])

    def _method_call(self, node: t.MethodCall) -> Evaluate:
        name, known = node.name, self.scope.resolver.methods
        if node.base == t.SUPER:
            inherited = self.scope.classes.method(self._parent(), name)
            if not inherited:
                raise self.error(f"the parent class has no method `{name}`")
            return self._on_this(name, inherited, node.arguments)
        if name not in known:
            raise self.error(f"no class has a method `{name}`{did_you_mean(name, known)}")
        return self._dispatch(node)

    def _dispatch(self, node: t.MethodCall) -> Evaluate:
        """The method is chosen in the run, by the subject's class."""
        subject = self.value(node.base)
        fitting, problem = self._fitting_methods(node)
        given = [self.value(a.value if isinstance(a, t.Named) else a) for a in node.arguments]
        has_names = any(isinstance(argument, t.Named) for argument in node.arguments)
        plain = None if has_names else OPERATIONS.get(node.plain_operation)
        if not fitting and not plain:
            raise self.error(problem)

        def call(machine: Machine, frame: Frame) -> Any:
            this = subject(machine, frame)
            has_methods = isinstance(this, Instance) or is_class(this)
            if plain and not has_methods:
                return carry_out(plain, [this, *[part(machine, frame) for part in given]])
            target = this.methods.get(node.name) if has_methods else None
            if target is None or not (isinstance(this, Instance) or target.routine.is_static):
                raise no_such_member(this, node.name)
            if target in fitting:
                return target.call(machine, fitting[target](machine, frame), this)
            for part in given:
                part(machine, frame)
            raise values.plain(TypeError(problem))

        return call

    def _fitting_methods(self, node: t.MethodCall) -> tuple[dict[Callee, Evaluate], str]:
        """The arguments for each method of that name that they fit, and why they don't fit some other."""
        fitting: dict[Callee, Evaluate] = {}
        problem = ""
        for callee in self.definitions.callees.values():
            routine = callee.routine
            if routine.name == node.name and routine.owner:
                if misfit := mismatch(node.name, routine.parameters, node.arguments):
                    problem = misfit
                else:
                    fitting[callee] = self._arguments(node.name, routine.parameters, node.arguments, typed=False)
        return fitting, problem

    def _new(self, node: t.New) -> Evaluate:
        name = node.name
        if name not in self.definitions.kinds:
            raise self.error(f"there is no class or record `{name}`{did_you_mean(name, self.scope.classes.by_name)}")
        kind, constructor = self.definitions.kinds[name], self.scope.classes.constructor(name)
        abstract = [own for own, method in self.scope.classes.methods(name).items() if method.access == "Abstract"]
        if abstract:
            raise self.error(f"`{name}` leaves `{abstract[0]}` to its subclasses, so none can be made")
        if constructor:
            return self._constructed(node, constructor)
        if issubclass(kind, BaseException):
            details = self.value(t.Items("Tuple", node.arguments))
            return lambda machine, frame: self._blank(machine, name, weighed(details(machine, frame)))
        if kind.is_record and node.arguments:
            return self._filled_record(node)
        self._arguments(name, (), node.arguments)
        return lambda machine, frame: self._blank(machine, name)

    def _blank(self, machine: Machine, name: str, details: Sequence[Any] = ()) -> Any:
        """A new object whose fields have only their first values."""
        made = self.definitions.kinds[name](*details)
        for field, first_value in self.definitions.first_values.get(name, ()):
            made.fields[field] = first_value(machine, {})
        return values.plain(made) if isinstance(made, Exception) else made

    def _constructed(self, node: t.New, constructor: t.Routine) -> Evaluate:
        callee = self.definitions.callees[constructor.full_name]
        arguments = self._arguments(node.name, constructor.parameters, node.arguments)
        # An error keeps the arguments that are given by position, as Python's does.
        is_error = issubclass(self.definitions.kinds[node.name], BaseException)
        kept = sum(not isinstance(argument, t.Named) for argument in node.arguments) if is_error else 0

        def make(machine: Machine, frame: Frame) -> Any:
            given = arguments(machine, frame)
            details = [v.holder[v.key] if type(v) is Reference else v for v in list(given.values())[:kept]]
            made = self._blank(machine, node.name, weighed(details))
            callee.call(machine, given, made)
            return made

        return make

    def _filled_record(self, node: t.New) -> Evaluate:
        fields = self.scope.classes.fields(node.name)
        arguments = self._arguments(node.name, fields, node.arguments)

        def make(machine: Machine, frame: Frame) -> Any:
            given, made = arguments(machine, frame), self._blank(machine, node.name)
            made.fields = {field.name: given.get(field.name, made.fields.get(field.name)) for field in fields}
            if any(isinstance(value, (Instance, tuple)) for value in given.values()):
                weighed(made)
            return made

        return make

"""Writes an expression."""

from collections.abc import Callable, Collection, Sequence

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.types import BOOLEAN, INTEGER, NUMBER, REAL, STRING, Type
from flowdeck.algorithm.walk import counted_from_zero, number_of, walk
from flowdeck.languages.cpp.writing import arithmetic, code, operations, texts
from flowdeck.languages.cpp.writing.code import Code, Unwritable, call, infix, listed, literal
from flowdeck.languages.cpp.writing.context import Context
from flowdeck.languages.cpp.writing.inference import TypedScope, merged
from flowdeck.languages.cpp.writing.ordering import may_stop, must_come_first
from flowdeck.languages.cpp.writing.sharing import is_place, is_shared
from flowdeck.semantics.resolver import Storage, built_in
from flowdeck.semantics.type_rules import COMPARISONS


class ExpressionWriter:
    def __init__(self, context: Context, scope: TypedScope) -> None:
        self.context, self.scope = context, scope
        self.before: list[str] = []  # the lines that must come above the statement in hand
        self._is_apart = False  # where a line above would take a lambda
        self._held: dict[int, tuple[t.Expr, str]] = {}  # by the id of each operand that those lines work out

    def type_of(self, node: t.Expr) -> Type:
        return self.scope.type_of(node)

    # The order of evaluation

    def is_held(self, node: t.Expr) -> bool:
        return id(node) in self._held

    def hold(self, node: t.Expr, form: str = "const {}") -> None:
        """Works it out in a line of its own, whose variable then stands for it."""
        if not self.is_held(node):
            kind, text = self.context.type_name(self.type_of(node)), self.value(node).text
            name = self.context.names.added("held")
            self.before.append(f"{form.format(kind)} {name} = {text};")
            self._held[id(node)] = node, name

    def put_in_order(
        self, operands: Sequence[t.Expr], references: Collection[t.Expr] = (), *, are_shown: bool = False
    ) -> None:
        stopping = [] if self._is_apart else [id(own) for own in operands if may_stop(self.scope, own)]
        for node, is_early in zip(operands, must_come_first(self.context, self.scope, operands), strict=True):
            is_reference = any(node is own for own in references)
            if is_early and is_place(node) and (is_reference or is_shared(self.type_of(node))):
                if are_shown or self.context.sharing.may_displace(self.scope, operands, node, is_reference):
                    raise Unwritable("a list or record is both used and changed in one step", "Make two steps of it.")
                for subscript in subscripts_of(node):
                    self.hold(subscript)
            elif is_early or (id(node) in stopping[:-1] and not is_place(node)):
                self.hold(node, "{}" if is_shared(self.type_of(node)) else "const {}")

    def apart(self, write: Callable[[], Code]) -> Code:
        """For what may be worked out many times, or not at all, and so can have no lines above the statement."""
        outer, held, self.before = self.before, dict(self._held), []
        was_apart, self._is_apart = self._is_apart, True
        try:
            made = write()
            return Code(f"[&] {{ {' '.join(self.before)} return {made}; }}()") if self.before else made
        finally:
            self.before, self._held, self._is_apart = outer, held, was_apart

    # Values

    def value(self, node: t.Expr) -> Code:
        if self.is_held(node):
            return Code(self._held[id(node)][1])
        match node:
            case t.Literal(value):
                return literal(value)
            case t.Name(name):
                return Code("*this", code.UNARY) if node == t.THIS else Code(self.name(name))
            case t.Field():
                return self._field(node)
            case t.Index():
                return self._element(node)
            case t.Items():
                return self.typed(node, self.type_of(node))
            case t.Unary(sign, operand):
                return self.negation(operand) if sign == "NOT" else arithmetic.signed(self, sign, operand)
            case t.Binary():
                return self._binary(node)
            case t.Call(_, arguments) if operation := self.scope.operation(node):
                return operations.written(self, operation.name, node, arguments)
            case t.Call() | t.MethodCall() | t.New():
                return self._call(node)
            case t.EnglishTest(text):
                raise Unwritable(f"`{text}` is plain English")
        raise Unwritable("its named arguments have effects, and are not in the parameters' order")

    def name(self, name: str) -> str:
        storage = self.scope.storage(name)
        if storage in (Storage.CLASS, Storage.STATIC_FIELD):
            raise Unwritable(f"`{name}` is a class, or a static field")
        return self.context.names.variable(name, storage is Storage.GLOBAL and name in self.context.top_level.globals)

    def _field(self, node: t.Field) -> Code:
        owner = self._member_of(node.base)
        if not self.scope.slot(node):
            raise Unwritable(f"it is not known which record or class `{node.name}` belongs to")
        return Code(owner + self.context.names.variable(node.name))

    def _member_of(self, base: t.Expr) -> str:
        if base == t.SUPER:
            return f"{self.context.names.kind(self.scope.parent_class)}::"
        return "this->" if base == t.THIS else f"{self.value(base):.}."

    def string(self, node: t.Expr) -> Code:
        """As a std::string, which a text in quotes is not. Any other value is as it is."""
        made = self.value(node)
        return call("std::string", made) if made.text.startswith('"') and made.binding == code.ATOM else made

    def real(self, node: t.Expr) -> Code:
        """As something that C++ takes for a double."""
        kind = self.type_of(node)
        if kind not in ty.NUMERIC:
            raise Unwritable(f"a number is needed, and not {texts.described(kind)}")
        return Code(f"{self.value(node):.}.value") if kind == NUMBER and self.context.has_numbers else self.value(node)

    def whole(self, node: t.Expr) -> Code:
        return self.value(node if self.type_of(node) == INTEGER else built_in("toInteger", node))

    def converted(self, node: t.Expr, kind: Type) -> Code:
        """For a place of that type, even in braces."""
        own = self.type_of(node)
        if isinstance(node, t.Items) and not self.is_held(node) and own.name == kind.name:
            return Code(self.items(node, kind))
        if own in ty.NUMERIC and kind in ty.NUMERIC:
            if own != NUMBER and kind == NUMBER and self.context.has_numbers:
                return call(self.context.helper("Number"), self.value(node))
            is_narrowed = own == INTEGER and self.context.type_name(kind) == "double" and number_of(node) is None
            return call("static_cast<double>", self.value(node)) if is_narrowed else self.value(node)
        repeated = self.scope.arguments_of(node, "repeat")
        if repeated and isinstance(repeated[0], t.Items) and own != kind and merged(own, kind) == kind:
            self.put_in_order(repeated)
            return call(self.context.helper("repeated", kind), self.typed(repeated[0], kind), self.whole(repeated[1]))
        if self.context.type_name(own) != self.context.type_name(kind):
            raise Unwritable(f"{texts.described(own)} is put where {texts.described(kind)} goes")
        return self.value(node)

    def typed(self, node: t.Expr, kind: Type) -> Code:
        """The same, where C++ can't tell what braces alone would mean."""
        made = self.converted(node, kind)
        return Code(self.context.type_name(kind) + made.text) if made.text.startswith("{") else made

    def items(self, node: t.Items, kind: Type) -> str:
        self.context.type_name(kind)
        self.put_in_order(node.items)
        kinds = kind.parts if kind.name == "Tuple" else kind.parts * len(node.items)
        parts = [self.converted(*pair) for pair in zip(node.items, kinds, strict=True)]
        is_ambiguous = len(parts) == 1 and parts[0].text.startswith("{")  # {{"a", "b"}} might be one string
        return f"{{{self.context.type_name(kinds[0]) if is_ambiguous else ''}{listed(parts)}}}"

    def _element(self, node: t.Index) -> Code:
        kind, index = self.type_of(node.base), counted_from_zero(node)
        position = number_of(index)
        if kind.name == "Tuple" and position in range(len(kind.parts)):
            return call(f"std::get<{position}>", self.value(node.base))
        if kind != STRING and kind.name != "List":
            raise Unwritable(f"there is no form for a subscript of {texts.described(kind)}")
        self.put_in_order([node.base, node.index])
        if self.is_held(node.index) and node.first:
            index = t.Binary("-", node.index, node.first)
        element = f"{self.string(node.base):.}.at({self._position(node, index)})"
        if kind == STRING:
            self.context.count_letters()
        return Code(f"std::string(1, {element})" if kind == STRING else element)

    def _position(self, node: t.Index, index: t.Expr) -> Code:
        """A negative subscript counts from the end of a list or a text. In an array it stops a run, as `at` does."""
        variable = self.scope.variable(getattr(node.base, "name", ""))
        is_array = bool(variable and variable.sizes) or node.first is not None
        is_array |= self.type_of(node.base) != STRING and self.context.has_only_arrays
        is_last = index == t.Binary("-", t.Call("length", (node.base,)), t.Literal(1))
        if is_array or is_last or self.context.ranges.is_natural(self.scope, index):
            return self.whole(index)
        if self.scope.has_effect(node.base):
            raise Unwritable("it may count from the end of a value that is not in a variable", "Make two steps of it.")
        if (position := number_of(index)) is not None:
            return Code(f"{self.string(node.base):.}.size() - {-position}", code.SUM)
        return call(
            self.context.helper("subscript", self.type_of(node.base)), self.string(node.base), self.whole(index)
        )

    # Conditions

    def test(self, node: t.Expr) -> Code:
        """As a bool. A run takes 0, and whatever is empty, for False."""
        kind = self.type_of(node)
        if isinstance(node, t.Binary) and node.operator in ("AND", "OR") and not self.is_held(node):
            sign, binding = ("&&", code.AND) if node.operator == "AND" else ("||", code.OR)
            return infix(self.test(node.left), sign, self.apart(lambda: self.test(node.right)), binding)
        if kind in ty.NUMERIC:
            return self.value(t.Binary("!=", node, t.Literal(0)))
        if kind == STRING or kind.name == "List":
            return Code(f"!{self.string(node):.}.empty()", code.UNARY)
        made = self.value(node)
        if kind != BOOLEAN:
            raise Unwritable(f"{texts.described(kind)} is used as a condition")
        return made

    def negation(self, node: t.Expr) -> Code:
        if self.type_of(node) in ty.NUMERIC and not isinstance(node, t.Binary):
            return self.value(t.Binary("==", node, t.Literal(0)))
        made = self.test(node)
        return (
            Code(made.text[1:], code.UNARY)
            if made.text[0] == "!" and made.binding == code.UNARY
            else Code(f"!{made:-}", code.UNARY)
        )

    def _binary(self, node: t.Binary) -> Code:
        operator, left, right = node.operator, node.left, node.right
        kinds = self.type_of(left), self.type_of(right)
        if operator in ("AND", "OR"):
            return self.test(node) if kinds == (BOOLEAN, BOOLEAN) else self._one_of(node)
        if operator == "&" or (operator == "+" and kinds == (STRING, STRING)):
            return texts.joined(self, [node])
        if operator == "*" and (
            whole := [own for own in (left, right) if self.type_of(own).name in ("String", "List")]
        ):
            return self.value(built_in("repeat", whole[0], right if whole[0] is left else left))
        self.put_in_order([left, right])
        return self._comparison(node) if operator in COMPARISONS else arithmetic.written(self, node)

    def _one_of(self, node: t.Binary) -> Code:
        """`a OR b` gives a itself, unless that counts as False."""
        kind = self.type_of(node)
        self.context.type_name(kind)
        if self.scope.has_effect(node.left):
            self.hold(node.left)
        sides = [self.converted(node.left, kind), self.apart(lambda: self.converted(node.right, kind))]
        if kind not in (INTEGER, REAL):
            sides = [call(self.context.type_name(kind), side) for side in sides]
        first, second = sides if node.operator == "OR" else sides[::-1]
        return Code(f"{self.test(node.left):+} ? {first:+} : {second:+}", code.CONDITIONAL)

    def _comparison(self, node: t.Binary) -> Code:
        left, right = self.type_of(node.left), self.type_of(node.right)
        if left in ty.NUMERIC and right in ty.NUMERIC:
            sides = [self.real(node.left), self.real(node.right)]
            measured = self.scope.arguments_of(node.left, "length")
            if measured and not self.is_held(node.left) and (number_of(node.right) or 0) > 0:
                sides[0] = Code(sides[0].text.partition(">(")[2][:-1])  # g++ has no objection to the size as it is
        elif left == merged(left, right) and not any(map(ty.is_object, self.context.sharing.inside(left))):
            sides = [self.string(node.left), self.typed(node.right, left)]
        else:
            raise Unwritable(f"it compares {texts.described(left)} with {texts.described(right)}")
        if (
            left in (INTEGER, BOOLEAN)
            and sorted(sides[0].text) == sorted(sides[1].text)
            and not self.scope.has_effect(node)
        ):
            if any(isinstance(own, t.Name) for own in walk(node)):  # g++ warns of comparing a thing with itself
                sides = [call("static_cast<long double>", side) for side in sides]
        return infix(sides[0], node.operator, sides[1], code.COMPARISON)

    # Calls

    def _call(self, node: t.Calling) -> Code:
        names, callee = self.context.names, self.scope.routine_called(node)
        if isinstance(node, t.New) and not callee and node.name in self.context.classes.by_name:
            fields = self.context.classes.fields(node.name)
            self.put_in_order(node.arguments)
            kinds = (self.type_of(t.Field(node, own.name)) for own in fields)
            return Code(f"{names.kind(node.name)}{{{listed(map(self.converted, node.arguments, kinds))}}}")
        if not callee or callee.is_static or node.name == "super":
            raise Unwritable(f"there is no form for this call of `{node.name}`")
        arguments = self.arguments(callee, node)
        if isinstance(node, t.New):
            return call(names.kind(node.name), *arguments)
        if isinstance(node, t.MethodCall):
            return call(self._member_of(node.base) + names.method(node.name), *arguments)
        is_hidden = not callee.owner and self.context.classes.method(self.scope.owner, node.name)
        return call(
            names.method(node.name) if callee.owner else "::" * bool(is_hidden) + names.function(node.name), *arguments
        )

    def arguments(self, callee: t.Routine, node: t.Calling) -> list[Code]:
        home, sharing = self.context.typed.scope_of(callee), self.context.sharing
        if not callee.accepts(len(node.arguments)):
            raise Unwritable(f"the arguments don't fit `{callee.name}`")
        pairs = list(zip(callee.parameters, node.arguments, strict=False))
        subject = [node.base] if isinstance(node, t.MethodCall) and node.base != t.SUPER else []
        self.put_in_order([*subject, *node.arguments], [given for own, given in pairs if own.by_reference])
        written = []
        for parameter, given in pairs:
            kind = home.type_of(t.Name(parameter.name))
            if sharing.writes(callee, parameter) and not is_place(given):
                name = self.context.names.added(parameter.name)
                self.before.append(f"{self.context.type_name(kind)} {name} = {self.converted(given, kind)};")
                written.append(Code(name))
                continue
            if parameter.by_reference and isinstance(given, (t.Index, t.Field)):
                sharing.check_reference(self.scope, given, callee)
            is_number = kind in ty.NUMERIC and self.type_of(given) in ty.NUMERIC
            written.append(self.value(given) if is_number else self.converted(given, kind))
        return written


def subscripts_of(place: t.Expr) -> list[t.Expr]:
    """Those that could have another value later, in the order that a run works them out."""
    if not isinstance(place, (t.Index, t.Field)):
        return []
    is_variable = isinstance(place, t.Index) and number_of(place.index) is None
    return [*subscripts_of(place.base), *([place.index] if isinstance(place, t.Index) and is_variable else [])]

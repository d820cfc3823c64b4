"""Each kind of expression, and the first values of variables."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import did_you_mean
from flowdeck.algorithm.types import BOOLEAN, STRING, Type
from flowdeck.algorithm.walk import negate, walk
from flowdeck.languages.cpp.drafting import literals
from flowdeck.languages.cpp.drafting.declarators import BASIC_TYPES, LIBRARY_TYPES
from flowdeck.languages.cpp.drafting.entities import (
    ARRAY,
    CHAR_ARRAY,
    EXCEPTION,
    NO_VALUE,
    QUOTED,
    STREAMS,
    VECTOR,
    Class,
    Rejected,
    Unsupported,
    Value,
    Variable,
    described,
    is_arithmetic,
    shown,
)
from flowdeck.languages.cpp.drafting.input_output import ENDL, FLUSH, WS, InputOutput
from flowdeck.languages.cpp.drafting.operators import sign_of
from flowdeck.languages.cpp.drafting.standard_calls import OTHER_USE
from flowdeck.languages.cpp.library.functions import CONSTANTS, FUNCTIONS, KEYBOARD, SCREEN, SIZE
from flowdeck.languages.cpp.syntax import Syntax
from flowdeck.languages.cpp.types import CHAR, CPP_NAMES, FORMAT, LONG, RANGES, REALS, VOID, common, type_of_number

SAME_CONSTANTS = {
    "string::npos": "npos",
    "LLONG_MAX": "LONG_MAX",
    "LLONG_MIN": "LONG_MIN",
    "numeric_limits<int>::max": "INT_MAX",
    "numeric_limits<int>::min": "INT_MIN",
    **{f"numeric_limits<{name}>::max": "LONG_MAX" for name in ("streamsize", "long", "long long")},
    "numeric_limits<double>::max": "DBL_MAX",
    "numeric_limits<double>::min": "DBL_MIN",
    "numeric_limits<float>::max": "FLT_MAX",
}
MANIPULATORS = {"endl": ENDL, "flush": FLUSH, "ws": WS}


class Expressions(InputOutput):
    # Values that are written out

    def _number_literal(self, node: Syntax) -> Value:
        size, kind = literals.number_in(node.text.lstrip("+- "))
        value = Value(t.Literal(size), type_of_number(size), number=size if isinstance(size, int) else None)
        if value.type != kind:
            value = value._replace(expr=self.library(f"to{kind.name}", value.expr), type=kind)
        return _negative(value) if node.text.startswith("-") else value

    def _true(self, node: Syntax) -> Value:
        if not node.text.islower():
            raise Rejected(f"`{node.text}` is not declared, did you mean `{node.kind}`?")
        return Value(t.Literal(node.kind == "true"), BOOLEAN, number=int(node.kind == "true"))

    _false = _true

    def _char_literal(self, node: Syntax) -> Value:
        text = literals.text_in(node.text)
        if len(text) != 1 or not text.isascii():
            raise Unsupported("single quotes hold one plain character; a text takes double ones")
        return Value(t.Literal(text), CHAR, number=ord(text))

    def _string_literal(self, node: Syntax) -> Value:
        parts = node.parts if node.kind == "concatenated_string" else [node]
        if name := next((part for part in parts if part.kind == "identifier"), None):
            if name.text != "cout" and self.value(name).type == QUOTED:
                raise Unsupported("a macro beside a text")
            raise Rejected(f"a `<<` or a `;` is missing beside `{name.text}`", parts[0])
        text = "".join(literals.text_in(part.text) for part in parts)
        if "\0" in text:
            raise Unsupported("a text with '\\0' inside it")
        return Value(t.Literal(text), QUOTED)

    _concatenated_string = _raw_string_literal = _string_literal

    # Names and parts

    def _identifier(self, node: Syntax) -> Value:
        found = self.entity(node, is_a_value=True)
        if isinstance(found, Variable):
            if found.value.type == EXCEPTION:
                raise Unsupported("an exception that is used for more than its `what()`")
            value = self.variable_value(found)
            nearer = (*self.body.parameters, *(self.body.owner.taken if self.body.owner else ()))
            is_global = node.kind == "qualified_identifier" and not found.is_field
            if is_global and isinstance(value.expr, t.Name) and value.expr.name in nearer:
                raise Unsupported("a parameter or a field has the same name")
            return value
        if isinstance(found, list):
            raise Unsupported(f"`{node.text}` is a function, and has no brackets after it")
        if isinstance(found, Type):
            raise Rejected(f"`{node.text}` is a type, where a value is needed", node)
        return self._library_value(found)

    _qualified_identifier = _identifier

    def _library_value(self, name: str) -> Value:
        name = SAME_CONSTANTS.get(name, name)
        if name in CONSTANTS:
            size, kind = CONSTANTS[name]
            return Value(self.library_word(name), kind, number=size if isinstance(size, int) else None)
        if name in ("cin", "cout", "cerr", "clog"):
            word, kind = (KEYBOARD, Type("istream")) if name == "cin" else (SCREEN, Type("ostream"))
            return Value(self.library_word(word), kind, is_place=True)
        if name in FUNCTIONS and FUNCTIONS[name].result == FORMAT and not FUNCTIONS[name].parameters:
            return Value(self.library_word(name), FORMAT)
        if name not in MANIPULATORS:
            raise Unsupported(OTHER_USE)
        return MANIPULATORS[name]

    def _parenthesized_expression(self, node: Syntax) -> Value:
        return self.value(node.parts[0])

    def _pointer_expression(self, node: Syntax) -> Value:
        if node["argument"].kind != "this" or not node.has("*"):
            raise Unsupported("a pointer")
        return self.this()

    def _subject(self, node: Syntax) -> Value:
        """What is before the dot."""
        if node["operator"].text == ".":
            return self.value(node["argument"])
        if node["argument"].kind != "this":
            raise Unsupported("a pointer")
        return self.this()

    def _field_expression(self, node: Syntax) -> Value:
        subject, name = self._subject(node), node["field"].text
        owner = self.classes.get(subject.type.name)
        home = owner.home_of(name) if owner else None
        if node["field"].kind != "field_identifier":
            raise Unsupported(OTHER_USE)
        member = self.member(home, name, owner) if home and owner else None
        if not isinstance(member, Variable):
            guess = did_you_mean(name, owner.members) if owner and not home else ""
            raise Rejected(f"{described(subject.type)} has no field `{name}`{guess}", node["field"])
        value = self.variable_value(member._replace(is_field=False))
        if not member.is_field or not isinstance(value.expr, t.Name):
            return value
        is_constant = value.is_constant or subject.is_constant
        return Value(t.Field(subject.expr, value.expr.name), value.type, subject.is_place, is_constant)

    def _subscript_expression(self, node: Syntax) -> Value:
        if len(node["indices"].parts) != 1:
            raise Unsupported("each subscript needs brackets of its own")
        whole, index = self.values(node, [node["argument"], *node["indices"].parts])
        if whole.type not in (STRING, QUOTED) and whole.type.name not in (ARRAY, VECTOR):
            raise Rejected(f"`{node['argument'].words}` is {described(whole.type)}, so it takes no subscript")
        if whole.type.name == ARRAY and index.type in REALS:
            raise Rejected(f"a subscript must be a whole number, but this is {described(index.type)}")
        return self.element(whole, self.converted(index, LONG))

    # Operators

    def _operands(self, node: Syntax) -> list[Syntax]:
        """The grammar lets `a + b = c` pass, as `a + (b = c)`."""
        if any(part.kind == "assignment_expression" for part in node.parts):
            raise Rejected("what is before this `=` is not a variable; to compare, write `==`")
        return node.parts

    def _binary_expression(self, node: Syntax) -> Value:
        sign, operands = sign_of(node), self._operands(node)
        if sign in ("<<", ">>"):
            return self.output(node) if sign == "<<" else self.input(node)
        if sign in ("&&", "||"):
            return self.logical(sign, *operands)
        return self.combined(sign, *self.values(node, operands))

    def _unary_expression(self, node: Syntax) -> Value:
        sign, value = sign_of(node), self.value(*self._operands(node))
        if sign == "!":
            return Value(negate(self.truth(value)), BOOLEAN)
        if sign not in "+-":
            raise Unsupported("an operation on bits")
        value = self.as_number(value)
        return _negative(value) if sign == "-" else self.cast(value, common(value.type))

    def _assignment_expression(self, node: Syntax, is_used: bool = True) -> Value:
        return self.assign(node, self._assigned, is_used)

    def _assigned(self, target: Value, node: Syntax) -> t.Expr:
        if target.type == STRING and node.kind != "initializer_list":
            value = self.value(node)
            return self.converted(value, CHAR if is_arithmetic(value.type) else STRING)
        return self.first_value(target.type, node)

    def _update_expression(self, node: Syntax) -> Value:
        return self.step_on(node, is_used=True)

    def _comma_expression(self, node: Syntax) -> Value:
        with self.putting_off(None):
            self.perform(node["left"])
        return self.value(node["right"])

    def _conditional_expression(self, node: Syntax) -> Value:
        chosen: list[Value] = []
        declaration: list[t.Statement] = []

        def keep(value: Value) -> None:
            if shown(value.type) not in (*CPP_NAMES, STRING) and value.type.name not in self.classes:
                raise Unsupported(OTHER_USE)
            if not chosen:
                with self.gathering() as steps:
                    chosen.append(self.temporary("chosen", value.type))
                declaration.extend(steps)
            self.emit(t.Set(self.at, chosen[0].expr, value.expr))

        self.choose(node, keep)
        self.steps[-1:-1] = declaration
        return chosen[0]

    def _cast_expression(self, node: Syntax) -> Value:
        name = node["type"]["type"]
        if isinstance(self.find(name.text), Variable):
            raise Unsupported(f"`({name.text})` could be taken for a cast; leave its brackets out")
        return self.cast(self.value(node["value"]), self.type_of(node["type"]))

    def _sizeof_expression(self, node: Syntax) -> Value:
        operand = (node.get("type") or node["value"]).without_brackets()
        found = self.find(operand.text)
        if isinstance(found, Variable):
            value = self.variable_value(found)
        elif operand.kind == "type_descriptor" or isinstance(found, Type):
            value = Value(NO_VALUE.expr, self.type_of(operand))
        else:
            with self.gathering():
                value = self.value(operand)
        is_array = value.type.name == ARRAY and isinstance(found, Variable) and not found.is_parameter
        kind = value.type.parts[0] if is_array else value.type
        if kind not in CPP_NAMES:
            raise Unsupported("its size depends on the compiler")
        size = self.library("sizeof", t.Literal(CPP_NAMES[kind]))
        return Value(t.Binary("*", self.library("length", value.expr), size) if is_array else size, SIZE)

    # Calls

    def _call_expression(self, node: Syntax) -> Value:
        """Some of the library's steps have a result in C++, as `strcpy` has."""
        is_wanted, result = not any(node is own for own in self.performed), self._called(node)
        if is_wanted and result == NO_VALUE:
            raise Unsupported("a run does not keep its result")
        return result

    def _called(self, node: Syntax) -> Value:
        callee, arguments = node["function"], node["arguments"]
        if callee.kind == "field_expression":
            return self._on_subject(node, callee)
        if callee.kind == "template_function" and callee["name"].text == "static_cast":
            if len(arguments.parts) != 1 or len(callee["arguments"].parts) != 1:
                raise Rejected("a cast is written like `static_cast<double>(total)`")
            return self.cast(self.value(arguments.parts[0]), self.type_of(callee["arguments"].parts[0]))
        if callee.text.startswith(("std::max<", "std::min<")) and len(kinds := callee["name"]["arguments"].parts) == 1:
            return self.extreme_of(node, callee["name"]["name"].text, self.type_of(kinds[0]))
        is_a_type = callee.text in (*BASIC_TYPES, "int") or callee.text.endswith(">")
        if not is_a_type and callee.kind not in ("identifier", "qualified_identifier"):
            raise Rejected(f"`{callee.words}` is not a function; to multiply, write `*`")
        found = self.type_of(callee) if is_a_type else self.entity(callee)
        if isinstance(found, Variable):
            self.variable_value(found)
            raise Rejected(f"`{callee.words}` is not a function; to multiply, write `*`")
        if isinstance(found, list):
            return self.function_call(node, callee, found)
        if isinstance(found, Type) or found in LIBRARY_TYPES:
            return self._made(found if isinstance(found, Type) else LIBRARY_TYPES[found], arguments)
        return self._library_value(found) if found in SAME_CONSTANTS else self.standard_call(node, found)

    def _on_subject(self, node: Syntax, callee: Syntax) -> Value:
        start, name, caught = len(self.steps), callee["field"].text, self.find(callee["argument"].text)
        if isinstance(caught, Variable) and (caught.value.type, name) == (EXCEPTION, "what"):
            return Value(self.library("messageOf", caught.value.expr), QUOTED)
        subject = self._subject(callee)
        if callee["field"].kind != "field_identifier":
            raise Unsupported(OTHER_USE)
        if subject.type.name in self.classes:
            given = self.values(node, node["arguments"].parts)
            if self.steps[start:] and not isinstance(subject.expr, t.Name):
                raise Unsupported("its arguments might change which object it is")
            return self.method_call(node, subject, name, given)
        if subject.type.name in STREAMS:
            return self.stream_call(node, subject, name)
        kinds = [own.kind for own in node["arguments"].parts]
        if (subject.type.name, name, kinds) == (VECTOR, "push_back", ["initializer_list"]):
            item = self._made(subject.type.parts[0], node["arguments"].parts[0])
            return self.applied("append", [self.changeable(subject, callee["argument"]), item])
        if subject.type == STRING or subject.type.name == VECTOR:
            return self.container_call(node, subject, name)
        raise Rejected(f"{described(subject.type)} has no method `{name}`")

    def _compound_literal_expression(self, node: Syntax) -> Value:
        return self._made(self.type_of(node["type"]), node["value"])

    def _made(self, kind: Type, arguments: Syntax) -> Value:
        """`double(n)`, `string(3, '*')` or `Point{1, 2}`."""
        if len(arguments.parts) == 1 and shown(kind) in CPP_NAMES:
            return self.cast(self.value(arguments.parts[0]), kind)
        if kind.name in STREAMS:
            raise Unsupported("a stream with no name")
        return Value(self.first_value(kind, arguments), kind)

    def perform(self, node: Syntax) -> None:
        """An expression that is there for what it does."""
        node = node.without_brackets()
        self.performed = [
            node,
            *(own.without_brackets() for own in node.parts if node.kind == "conditional_expression"),
        ]
        match node.kind:
            case "identifier" if node.text == "exit" or isinstance(self.find(node.text), list):
                self.entity(node)
                self.emit(t.Comment(self.at, f"{node.text} has no brackets after it, so it is not called"))
            case "update_expression":
                self.step_on(node, is_used=False)
            case "assignment_expression":
                self._assignment_expression(node, is_used=False)
            case "comma_expression":
                with self.putting_off(None):
                    self.perform(node["left"])
                    self.perform(node["right"])
            case "conditional_expression":
                self.choose(node, self.discard)
            case _:
                self.discard(self.value(node))

    def discard(self, value: Value) -> None:
        if isinstance(value.expr, t.Calling) and value.type != FORMAT:
            self.emit(t.Perform(self.at, value.expr))
        elif any(isinstance(part, t.Calling) for part in walk(value.expr)):
            self.temporary("unused", BOOLEAN, self.truth(value))

    # First values

    def first_value(self, kind: Type, node: Syntax) -> t.Expr:
        """What `= node`, `(node)` or `{node}` gives a variable of that type."""
        owner = self.classes.get(kind.name)
        if node.kind not in ("initializer_list", "argument_list"):
            value = self.value(node)
            if kind.name == ARRAY and (kind, value.type, type(value.expr)) != (CHAR_ARRAY, QUOTED, t.Literal):
                raise Rejected("an array's first values go in braces")
            if owner and owner.constructors:
                return self.construct(owner, [value], node)
            return t.Items("List", (value.expr,)) if kind == CHAR_ARRAY else self.converted(value, kind)
        is_list = node.kind == "initializer_list"
        if owner and (owner.constructors or (node.parts and not is_list)):
            return self.construct(owner, self.values(node, node.parts), node)
        if not node.parts:
            return self.zero(kind)
        if owner or (is_list and kind.name in (ARRAY, VECTOR)):
            return self._listed(kind, owner, node)
        return self._from_arguments(kind, node)

    def _from_arguments(self, kind: Type, node: Syntax) -> t.Expr:
        given = self.values(node, node.parts)
        if kind.name == VECTOR and is_arithmetic(given[0].type) and len(given) <= 2:
            item = self.converted(given[1], kind.parts[0]) if given[1:] else self.zero(kind.parts[0])
            return self.library("copiesOf", item, self.converted(given[0], LONG))
        if kind == STRING and len(given) == 2 and node.kind == "argument_list" and is_arithmetic(given[0].type):
            return self.applied("repeat", given[::-1]).expr
        if len(given) > 1 or (kind == STRING and given[0].type == CHAR):
            raise Unsupported(OTHER_USE)
        return self.converted(given[0], kind)

    def _listed(self, kind: Type, owner: Class | None, node: Syntax) -> t.Expr:
        """The elements or fields are worked out in order, so none may need steps of its own."""
        items = node.parts
        if owner and not owner.is_record:
            raise Unsupported("braces round the fields of a class")
        if kind == CHAR_ARRAY and items[0].kind == "string_literal":
            return self.first_value(kind, items[0])
        element = VOID if owner else kind.parts[0]
        while element.name == ARRAY and not any(own.kind in ("initializer_list", "string_literal") for own in items):
            element = element.parts[0]
        kinds = [owner.type_of(name) for name in owner.fields] if owner else [element] * len(items)
        if len(items) > len(kinds):
            raise Unsupported(f"{described(kind)} has {len(kinds)} fields, but there are {len(items)} values")
        values = self.without_steps(lambda: tuple(map(self._in_braces, kinds, items)))
        if element == CHAR_ARRAY:
            values = tuple(map(_spelt_out, values))
        return t.New(owner.name, values) if owner else t.Items("List", values)

    def _in_braces(self, kind: Type, node: Syntax) -> t.Expr:
        if node.kind == "number_literal" and kind in RANGES and self.value(node).type in REALS:
            raise Rejected(f"`{node.text}` has a fraction, so in braces it cannot be given to {described(kind)}", node)
        try:
            return self.first_value(kind, node)
        except Rejected:
            if node.kind != "initializer_list" and (kind.name == ARRAY or kind.name in self.classes):
                raise Unsupported("each inner array or record needs braces of its own") from None
            raise


def _negative(value: Value) -> Value:
    kind, size = common(value.type), None if value.number is None else -value.number
    return Value(t.Unary("-", value.expr), kind, number=size if size is not None and size in RANGES[kind] else None)


def _spelt_out(row: t.Expr) -> t.Expr:
    """A row of characters that was given as one text."""
    match row:
        case t.Items(_, (t.Literal(str(text)),)):
            if not text.isascii():
                raise Unsupported("a character that is several chars")
            return t.Items("List", tuple(map(t.Literal, text)))
    return row

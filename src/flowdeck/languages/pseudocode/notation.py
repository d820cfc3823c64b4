"""A notation: how a chart words a program's steps, and the ways in which its meaning differs from the textbook's.

Every notation is parsed by the same forms, so that a file may mix them. A statement that was typed keeps its author's
words in its place; any other is given the textbook's.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import Type
from flowdeck.algorithm.walk import counting_parts, number_of
from flowdeck.languages.pseudocode import wording, writer

# Functions, as the textbook expressions that they stand for. A program's own function of that name comes first.
COMMON_FUNCTIONS = {
    "len(a)": "length(a)",
    "size(a)": "length(a)",
    "int(a)": "toInteger(a)",
    "float(a)": "toReal(a)",
    "real(a)": "toReal(a)",
    "str(a)": "toString(a)",
    "string(a)": "toString(a)",
    "range(a)": "numbers(a)",
    "range(a, b)": "numbers(a, b)",
    "range(a, b, c)": "numbers(a, b, c)",
    "random()": "randomReal()",
    "random_int(a, b)": "random(a, b)",
    "randint(a, b)": "random(a, b)",
    "mod(a, b)": "a MOD b",
    "div(a, b)": "a DIV b",
    **dict.fromkeys(("upper(a)", "ucase(a)", "to_upper(a)", "uppercase(a)"), "toUpper(a)"),
    **dict.fromkeys(("lower(a)", "lcase(a)", "to_lower(a)", "lowercase(a)"), "toLower(a)"),
    "left(a, b)": "textFrom(a, 1, b)",
    "right(a, b)": "textAtEnd(a, b)",
    "mid(a, b, c)": "textFrom(a, b, c)",
    "num_to_str(a)": "toString(a)",
    "str_to_num(a)": "toNumber(a)",
    "is_num(a)": "isReal(a)",
    "asc(a)": "characterCode(a)",
    "chr(a)": "character(a)",
    "rand(a)": "randomReal() * a",
    "bool(a)": "toBoolean(a)",
    **dict.fromkeys(("cint(a)", "clng(a)"), "round(toReal(a))"),  # Basic takes a half to the even number
    **dict.fromkeys(("cdbl(a)", "csng(a)", "cdec(a)"), "toReal(a)"),
    "cstr(a)": "toString(a)",
    "val(a)": "toNumber(a)",
    **dict.fromkeys(("ord(a)", "ascii(a)"), "characterCode(a)"),
    "position(a, b)": "find(a, b)",
    "string_to_int(a)": "toInteger(a)",
    "string_to_real(a)": "toReal(a)",
    **dict.fromkeys(("int_to_string(a)", "real_to_string(a)"), "toString(a)"),
    "char_to_code(a)": "characterCode(a)",
    "code_to_char(a)": "character(a)",
    # After a full stop come those written as a method or a field of `a`.
    **dict.fromkeys((".length(a)", ".size(a)"), "length(a)"),
    **dict.fromkeys((".upper(a)", ".toupper(a)", ".touppercase(a)"), "toUpper(a)"),
    **dict.fromkeys((".lower(a)", ".tolower(a)", ".tolowercase(a)"), "toLower(a)"),
    **dict.fromkeys((".append(a, b)", ".add(a, b)", ".additem(a, b)", ".push_back(a, b)"), "addLast(a, b)"),
    **dict.fromkeys((".push(a, b)", ".enqueue(a, b)"), "addLast(a, b)"),
    ".sort(a)": "sort(a)",
    ".pop(a)": "takeOut(a)",
    ".dequeue(a)": "takeOut(a, 0)",
    ".charat(a, b)": "textFrom(a, b + 1, 1)",
    ".equals(a, b)": "a == b",
    ".equalsignorecase(a, b)": "toLower(a) == toLower(b)",
    ".left(a, b)": "textFrom(a, 1, b)",
    ".right(a, b)": "textAtEnd(a, b)",
    ".substring(a, b, c)": "textFrom(a, b + 1, c)",
    ".isempty(a)": "isEmpty(a)",
    ".contains(a, b)": "contains(a, b)",
}
OCR_FUNCTIONS = COMMON_FUNCTIONS | {
    "openread(a)": "openFile(a)",
    "openwrite(a)": 'openFile(a, "w")',
    ".readline(a)": "trimRight(readLine(a), NEWLINE)",
    ".writeline(a, b)": "writeText(a, b & NEWLINE)",
    ".endoffile(a)": "eof(a)",
    ".close(a)": "closeFile(a)",
}
AQA_FUNCTIONS = COMMON_FUNCTIONS | {"substring(a, b, c)": "substring(c, a, b)"}
CAMBRIDGE_FUNCTIONS = COMMON_FUNCTIONS | {
    "substring(a, b, c)": "textFrom(a, b, c)",
    "div(a, b)": "wholeQuotient(a, b)",
    "mod(a, b)": "wholeRemainder(a, b)",
}
AP_FUNCTIONS = COMMON_FUNCTIONS | {
    "insert(a, b, c)": "insertAt(a, fromOne(b, length(a) + 1), c)",
    "remove(a, b)": "removeAt(a, fromOne(b, length(a)))",
}


def _words(at: Place) -> str | None:
    return at.excerpt.words if at.excerpt else None


def _parts(at: Place) -> tuple[str, ...]:
    return at.excerpt.parts if at.excerpt else ()


class Notation(NamedTuple):
    key: str
    title: str
    setting: str = ""  # with the next two, for the steps and tests that a chart adds
    assignment: str = "="
    equality: str = "=="
    functions: Mapping[str, str] = {}
    operators: Mapping[str, str] = {}  # each with the operation that it stands for
    first_subscript: int = 0  # of an array that is not declared with one
    ignores_case: bool = False  # in names
    fixes_limits: bool = False  # a For works its limit out once
    copies_on_storing: bool = False  # arrays and records
    copies_arguments: bool = False
    is_typed: bool = False  # a Real always holds a Real, and a record exists once it is declared
    boolean_case: str = ""  # the operation that turns True into what is displayed
    after_display: str = "\n"

    def expression(self, node: t.Expr) -> str:
        return wording.expression(node)

    def shown(self, block: t.Block) -> Iterator[t.Statement]:
        """One statement for each that was typed: not those that reading added, nor comments."""
        before = None
        for statement in block:
            words = _words(statement.at)
            is_simple = not hasattr(statement, "body") and not hasattr(statement, "arms")
            is_added = is_simple and words is not None and (not words or statement.at == before)
            if isinstance(statement, t.If) and statement.at.is_unwritten:  # a guard round a step that was typed
                yield from self.shown(statement.arms[0].body)
            elif not is_added and not isinstance(statement, t.Comment):
                yield statement
            before = statement.at

    def step(self, statement: t.Statement) -> str:
        return _words(statement.at) or wording.simple(statement)

    def test(self, test: t.Expr, at: Place) -> str:
        return _words(at) or wording.expression(test)

    def compared(self, left: str, operator: str, right: str) -> str:
        return f"{left} {self.equality if operator == '==' else operator} {right}"

    def counting(self, loop: t.For) -> tuple[str, str, str]:
        """A counted loop's first step, its test, and the step that moves it on."""
        if not _parts(loop.at):
            start, test, advance = counting_parts(loop)
            return wording.simple(start), wording.expression(test), wording.simple(advance)
        counter, first, last, step, sign = _parts(loop.at)
        storing, amount = f"{self.setting}{counter} {sign}", number_of(loop.step)
        upward, downward = f"{counter} <= {last}", f"{counter} >= {last}"
        if amount is not None and amount < 0:
            return f"{storing} {first}", downward, f"{storing} {counter} - {-amount}"
        either = f"({step} >= 0 AND {upward}) OR ({step} < 0 AND {downward})"
        return f"{storing} {first}", either if amount is None else upward, f"{storing} {counter} + {step}"

    def each(self, loop: t.ForEach) -> tuple[str, ...]:
        """What takes each item, and what holds them."""
        return _parts(loop.at) or (wording.bare(loop.target), wording.expression(loop.items))

    def subject(self, select: t.Select) -> str:
        return _parts(select.at)[1] if _parts(select.at) else wording.expression(select.subject, wording.JOIN)

    def case(self, subject: str, arm: t.Arm) -> str:
        """The test that chooses an arm of a Select."""
        assert isinstance(arm.test, t.Items)
        values = _parts(arm.at) or [wording.expression(value, wording.JOIN) for value in arm.test.items]
        return " OR ".join(self.compared(subject, "==", value) for value in values)

    def keeping(self, name: str, kind: Type, value: t.Expr, at: Place) -> str:
        """A step that declares a variable, to keep the value of the Select or Return at that place."""
        words = _parts(at)[0] if _parts(at) else wording.expression(value)
        is_bare = isinstance(value, t.Items) and value.kind == "Tuple" and _parts(at)
        return f"Declare {wording.type_name(kind)} {name} = {f'({words})' if is_bare else words}"

    def heading(self, routine: t.Routine) -> str:
        if not _parts(routine.at):
            return wording.heading(routine, routine.full_name)
        before, from_name = _parts(routine.at)
        keyword = before or ("Function" if routine.result else "Module")
        return f"{keyword} {routine.owner}{'.' if routine.owner else ''}{from_name}"

    def parameters(self, routine: t.Routine) -> str:
        return wording.parameters(routine)

    def outline(self, program: t.Program, file: str) -> list[str]:
        """The lines for a program that has only declarations and classes."""
        classes = tuple(replace(owner, fields=tuple(self.shown(owner.fields))) for owner in program.classes)
        return writer.write(t.Program(tuple(self.shown(program.top)), classes), file, self.step).lines


TEXTBOOK = Notation("textbook", "the textbook's notation", setting="Set ")
CLASSROOM = Notation("classroom", "classroom notation", functions=COMMON_FUNCTIONS)
FROM_ONE = CLASSROOM._replace(key="classroom1", title="classroom notation, counting from 1", first_subscript=1)
CAMBRIDGE = Notation(
    "cambridge",
    "Cambridge notation",
    assignment="←",
    equality="=",
    functions=CAMBRIDGE_FUNCTIONS,
    operators={"DIV": "wholeQuotient", "MOD": "wholeRemainder"},
    first_subscript=1,
    ignores_case=True,
    fixes_limits=True,
    copies_on_storing=True,
    copies_arguments=True,
    is_typed=True,
    boolean_case="toUpper",
)
AP = Notation(
    "ap",
    "AP Computer Science Principles notation",
    assignment="←",
    equality="=",
    functions=AP_FUNCTIONS,
    operators={"/": "exactQuotient"},
    first_subscript=1,
    copies_on_storing=True,
    boolean_case="toLower",
    after_display=" ",
)
AQA = Notation("aqa", "AQA notation", assignment="←", equality="=", functions=AQA_FUNCTIONS)
OCR = Notation("ocr", "OCR notation", functions=OCR_FUNCTIONS)
FLOWGORITHM = Notation("flowgorithm", "the textbook's notation, with Flowgorithm's meaning", setting="Set ")
NOTATIONS = {own.key: own for own in (TEXTBOOK, CLASSROOM, FROM_ONE, CAMBRIDGE, AQA, OCR, AP, FLOWGORITHM)}
# What pseudocode made from Python calls itself, where a line of it would mean something else if it were typed.
FROM_PYTHON = "python"

"""Writes random pseudocode full of what Python lacks: Ref parameters, typed variables, For loops and array bounds."""

from random import Random

# How each notation words a line. Its arrays have four elements, from `first`.
TEXTBOOK = {
    "first": 0,
    "integer": "Declare Integer {0} = {1}",
    "real": "Declare Real {0} = {1}",
    "array": "Declare Integer {0}[4] = 3, 1",
    "record": "Record Pair\nDeclare Integer left\nDeclare Integer class\nEnd Record\n"
    "Declare Pair pair = New Pair(1, 2)",
    "set": "Set {0} = {1}",
    "input": 'Display "Next?"\nInput {0}',
    "display": "Display {0}",
    "equals": "==",
    "if": "If {0} Then\n{1}\nElse\n{2}\nEnd If",
    "select": "Select {0}\nCase 1:\n{1}\nCase 2, 3:\n{2}\nDefault:\n{3}\nEnd Select",
    "for": "For {0} = {1} To {2}{3}\n{4}\nEnd For",
    "step": " Step {0}",
    "loops": ("Do\n{1}\nWhile {0}", "Do\n{1}\nUntil NOT ({0})", "While {0}\n{1}\nEnd While"),
    "jumps": ("If {0} Then\nExit For\nEnd If", "If {0} Then\nContinue For\nEnd If"),
    "by value": "Integer {0}",
    "by reference": "Integer Ref {0}",
    "module": "Module {0}({1})\n{2}\nEnd Module",
    "function": "Function Integer {0}({1})\n{2}\nReturn {3}\nEnd Function",
    "call": "Call {0}",
    "whole": "{0}",  # of a fraction that goes into an Integer
}
CAMBRIDGE = {
    "first": 1,
    "integer": "DECLARE {0} : INTEGER\n{0} ← {1}",
    "real": "DECLARE {0} : REAL\n{0} ← {1}",
    "array": "DECLARE {0} : ARRAY[1:4] OF INTEGER",
    "record": "TYPE Pair\nDECLARE left : INTEGER\nDECLARE class : INTEGER\nENDTYPE\nDECLARE pair : Pair\n"
    "pair.left ← 1\npair.class ← 2",
    "set": "{0} ← {1}",
    "input": 'OUTPUT "Next?"\nINPUT {0}',
    "display": "OUTPUT {0}",
    "equals": "=",
    "if": "IF {0} THEN\n{1}\nELSE\n{2}\nENDIF",
    "select": "CASE OF {0}\n1 :\n{1}\n2 TO 3 :\n{2}\nOTHERWISE :\n{3}\nENDCASE",
    "for": "FOR {0} ← {1} TO {2}{3}\n{4}\nNEXT {0}",
    "step": " STEP {0}",
    "loops": ("REPEAT\n{1}\nUNTIL NOT ({0})", "WHILE {0}\n{1}\nENDWHILE"),
    "jumps": (),
    "by value": "BYVAL {0} : INTEGER",
    "by reference": "BYREF {0} : INTEGER",
    "module": "PROCEDURE {0}({1})\n{2}\nENDPROCEDURE",
    "function": "FUNCTION {0}({1}) RETURNS INTEGER\n{2}\nRETURN {3}\nENDFUNCTION",
    "call": "CALL {0}",
    "whole": "floor({0})",
}
WORDINGS = {"textbook": TEXTBOOK, "cambridge": CAMBRIDGE}
GLOBALS = ("sum", "lambda", "total")
LOCALS = ("range", "i")
PARAMETERS = ("self", "b")


class Writer:
    def __init__(self, seed, notation):
        self.chance = Random(seed)
        self.words = WORDINGS[notation]
        self.variables = list(GLOBALS)
        self.routines = {"module": [], "function": []}  # each one's name, and which of its parameters are Ref

    def pick(self, *options):
        return self.chance.choice(options)

    def line(self, kind, *parts):
        return self.words[kind].format(*parts)

    def place(self):
        if self.chance.random() < 0.75:
            return self.pick(*self.variables)
        first = self.words["first"]
        subscript = self.pick(first, first + 3, f"abs({self.pick(*self.variables)}) MOD 4 + {first}")
        return self.pick(f"list[{subscript}]", f"list[{subscript}]", "pair.left", "pair.class")

    def number(self, depth=2):
        if depth == 0 or self.chance.random() < 0.4:
            return self.pick(self.place(), str(self.chance.randint(0, 5)))
        if self.routines["function"] and self.chance.random() < 0.2:
            return self.call("function")
        left, right = self.number(depth - 1), self.number(depth - 1)
        return self.pick(f"{left} + {right}", f"{left} - ({right})", f"({left} * {right}) MOD 7", f"({left}) DIV 2")

    def test(self):
        def comparison():
            return f"{self.number(1)} {self.pick('<', '>=', '<=', '>', self.words['equals'])} {self.number(0)}"

        return self.pick(
            comparison(), f"NOT ({comparison()})", f"{comparison()} {self.pick('AND', 'OR')} {comparison()}"
        )

    def call(self, kind):
        name, references = self.pick(*self.routines[kind])
        return f"{name}({', '.join(self.place() if is_shared else self.number(1) for is_shared in references)})"

    def simple(self):
        shown = f'{self.number()}, " ", {self.pick("share", self.number(0), "(" + self.test() + ")")}'
        half = self.pick("share", self.number(0)) + " / 2"
        options = [
            self.line("set", self.place(), self.number()),
            self.pick(self.line("set", self.place(), self.line("whole", half)), self.line("set", "share", half)),
            self.line("input", self.pick(self.place(), "share")),
            self.line("display", shown),
        ]
        options += [self.line("call", self.call("module")) for _ in self.routines["module"][:2]]
        return self.pick(*options)

    def counted(self, depth):
        step = self.pick(1, 1, 2, -1)
        bounds = [self.pick("0", "1"), self.pick("3", f"{self.place()} MOD 4")]
        body = self.block(depth - 1)
        if self.words["jumps"] and self.chance.random() < 0.3:
            body = f"{self.pick(*self.words['jumps']).format(self.test())}\n{body}"
        first, last = bounds if step > 0 else bounds[::-1]
        return self.line("for", self.pick(*self.variables), first, last, self.line("step", step) * (step != 1), body)

    def statement(self, depth):
        kind = self.pick("simple", "simple", "if", "select", "for", "for", "loop") if depth else "simple"
        if kind == "if":
            return self.line("if", self.test(), self.block(depth - 1), self.block(depth - 1))
        if kind == "select":
            return self.line("select", self.pick(*self.variables), *(self.block(0) for _ in range(3)))
        if kind == "loop":
            body = f"{self.line('set', 'fuel', 'fuel - 1')}\n{self.block(depth - 1)}"
            return self.pick(*self.words["loops"]).format(self.pick("fuel > 0", f"fuel > 0 AND ({self.test()})"), body)
        return self.counted(depth) if kind == "for" else self.simple()

    def block(self, depth):
        return "\n".join(self.statement(depth) for _ in range(self.pick(1, 1, 2, 3)))

    def routine(self, name):
        kind = self.pick("module", "module", "function")
        references = [self.chance.random() < 0.6 for _ in range(self.pick(1, 2))]
        names = PARAMETERS[: len(references)]
        heading = ", ".join(
            self.line("by reference" if is_shared else "by value", own)
            for own, is_shared in zip(names, references, strict=True)
        )
        self.variables = [*names, *names, *LOCALS, *GLOBALS[: self.pick(0, 0, 1)]]
        body = "\n".join([*(self.line("integer", own, 1) for own in LOCALS), self.block(self.pick(0, 1))])
        text = self.line(kind, name, heading, body, self.number(1))
        self.routines[kind].append((name, references))
        self.variables = list(GLOBALS)
        return text

    def program(self):
        lines = [self.words["record"], self.line("array", "list"), self.line("real", "share", 3)]
        lines += [self.line("integer", name, self.chance.randint(0, 5)) for name in (*GLOBALS, "fuel")]
        lines += [self.routine(name) for name in ("len", "pass2", "int")[: self.pick(0, 1, 2, 3)]]
        lines += [self.block(2), self.block(1)]
        shown = [*self.chance.sample(GLOBALS, 2), "list", "pair.left", "pair.class"]
        return "\n".join([*lines, self.line("display", ', " ", '.join(shown))]) + "\n"


def random_pseudocode(seed, notation):
    return Writer(seed, notation).program()

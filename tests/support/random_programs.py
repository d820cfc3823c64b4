"""Writes random structured Python programs that always end."""


class Writer:
    def __init__(self, chance, jumps):
        self.chance = chance
        self.jumps = jumps
        self.loops = 0

    def pick(self, *options):
        return self.chance.choice(options)

    def number(self, depth=2):
        if depth == 0 or self.chance.random() < 0.35:
            return self.pick("a", "b", "c", "a", "b", str(self.chance.randint(-3, 9)))
        left, right = self.number(depth - 1), self.number(depth - 1)
        return self.pick(
            f"({left} {self.pick('+', '-', '*')} {right}) % 17",
            f"{left} {self.pick('+', '-')} {right} % 5",
            f"{left} // ({right} % 4 or 2)",
            f"({left} if {self.test(depth - 1)} else {right})",
            f"noisy({left})",
            f"(b := {left})",
            "int(input('n? '))",
            f"max({left}, {right})",
            f"len([k for k in range(3) if k < {self.pick('a', 'noisy(c)')}])",
        )

    def test(self, depth=2):
        left, right = self.number(depth), self.number(max(0, depth - 1))
        comparison = f"{left} {self.pick('<', '<=', '==', '!=', '>')} {right}"
        if depth == 0 or self.chance.random() < 0.6:
            return comparison
        other = self.test(depth - 1)
        joined = f"{comparison} {self.pick('and', 'or')} {other}"
        return self.pick(joined, f"not ({other})", f"{comparison} < {self.number(1)}", f"{left} in [1, {right}]")

    def block(self, depth, in_loop):
        lines = [line for _ in range(self.pick(1, 1, 2, 3)) for line in self.statement(depth, in_loop)]
        if self.jumps and self.chance.random() < 0.3:
            in_loop_only = ["break", "continue"] * 3 * in_loop
            lines.append(self.pick(*in_loop_only, f"return {self.number(1)}", "raise ValueError(a)"))
            lines += ["print('unreachable')"] * (self.chance.random() < 0.1)
        return [f"    {line}" for line in lines]

    def statement(self, depth, in_loop):
        kinds = ["simple"] * 3 + (["if"] * 3 + ["while", "for"] + ["try", "match"] * self.jumps) * (depth > 0)
        kind = self.pick(*kinds)

        def section(heading, looping=in_loop):
            return [heading, *self.block(depth - 1, looping)]

        def maybe(heading, odds=0.5):
            return section(heading) if self.chance.random() < odds else []

        if kind == "if":
            ladder = [line for _ in range(2) for line in maybe(f"elif {self.test(1)}:", 0.25)]
            return section(f"if {self.test(1)}:") + ladder + maybe("else:")
        if kind == "for":
            items = self.pick("range(3)", "range(a % 4)", "range(4, c % 3, -2)", "[a, b]")
            return section(f"for {self.pick('c', 'i', '_')} in {items}:", True) + maybe("else:", 0.2 * self.jumps)
        if kind == "while":
            self.loops += 1
            fuel = f"fuel{self.loops}"
            if self.jumps and self.chance.random() < 0.4:
                heading, *body = section("while True:", True)
                stop = [f"    if {fuel} < 0:", "        break"]
                body = body + stop if "continue" not in "".join(body) else stop + body
                return [f"{fuel} = 2", heading, f"    {fuel} -= 1", *body]
            heading, *body = section(f"while {fuel} > 0 and ({self.test(1)}):", True)
            return [f"{fuel} = 3", heading, f"    {fuel} -= 1", *body, *maybe("else:", 0.2 * self.jumps)]
        if kind == "try":
            handlers = maybe("except ZeroDivisionError:", 0.3) + maybe("except ValueError as error:", 0.8)
            rest = maybe("else:", 0.3 * bool(handlers)) + maybe("finally:", 0.25 if handlers else 1)
            return section("try:") + handlers + rest
        if kind == "match":
            cases = (
                section("case 0 | 1:") + maybe(self.pick("case 2:", f"case 2 if {self.test(1)}:")) + maybe("case _:")
            )
            return [f"match {self.number(1)} % 4:", *(f"    {line}" for line in cases)]
        return [
            self.pick(
                f"{self.pick('a', 'b', 'c')} {self.pick('=', '+=')} {self.number()}",
                f"print({self.number()}, 'and', {self.number(1)})",
                f"print('{'word ' * self.chance.randint(1, 12)}', a)",
                "a, b = b, a",
                "pass",
            )
        ]


def random_program(chance, jumps=True, depth=3):
    body = [line for _ in range(2) for line in Writer(chance, jumps).block(depth, False)]
    helper = ["def noisy(n):", "    print('noisy', n)", "    return n + 1"]
    ending = ["try:", "    print(work(1, 2, 3))", "except ValueError as error:", "    print('failed', error)"]
    return "\n".join([*helper, "def work(a, b, c):", *body, "    return a, b, c", *ending, ""])

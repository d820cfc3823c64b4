"""Inputs for `flowdeck verify`, each with the results that the assignment asks for."""

from collections.abc import Iterator

Case = tuple[list[str], list[str]]

QUIT = ["0", "0"]
NEVER_VALID = ["", "   ", "12", "-3", "5.5", "1_0", "²", "9" * 5000, "X", "JQ", "01", "1 1"]


def cards(program: str) -> list[tuple[list[str], int]]:
    """Each way to enter a card, with its value."""
    ways = [([str(value)], value) for value in range(1, 12)] + [([" 7 "], 7)]
    if program != "part1":
        ways += [([letter], 10) for letter in ("J", "Q", "K", " k ")]
    if program == "part2":
        ways += [(["A"], 11), (["a"], 11)]
    if program == "part3":
        ways += [(["A", "1"], 1), (["A", "11"], 11), (["a", " 11 "], 11)]
    return ways


def result(total: int) -> str:
    return "Sum: 21 *" if total == 21 else f"Sum: {total}"


def cases(program: str) -> Iterator[Case]:
    yield QUIT, []
    for first, first_value in cards(program):
        yield [*first, "0", *QUIT], []
        yield ["0", *first, "2", "3", *QUIT], [result(5)]
        for second, second_value in cards(program):
            yield [*first, *second, *QUIT], [result(first_value + second_value)]
    for wrong in NEVER_VALID + (["J", "Q", "K", "A"] if program == "part1" else []):
        for prompt in range(4):
            entries = ["4", "9", *QUIT]
            entries.insert(prompt, wrong)
            yield entries, [result(13)]
    if program == "part3":
        for wrong in [*NEVER_VALID, "0", "2", "10", "A"]:
            yield ["A", wrong, "11", "K", *QUIT], [result(21)]
            yield ["K", "A", wrong, wrong, "1", *QUIT], [result(11)]

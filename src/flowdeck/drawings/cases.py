"""The tests that a diamond stands for when its arrows are marked with cases, such as 1, 2 and Other."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.drawings import words
from flowdeck.drawings.chart import Arrow

BEFORE_A_SUBJECT = re.compile(r"(?i)^(?:(?:switch|select|case|of|on|check|what is|value|if)\b\s*)+|[\s?:=]+$")
ANYTHING_ELSE = re.compile(r"(?i)\W*(?:default|other(?:wise|s)?|(?:anything |case )?else|none|no|false|invalid)\W*")
OUTCOMES = {"<": "<", "<=": "<=", "==": "=", ">=": ">=", ">": ">", "!=": "<>"}  # of comparing two values


def cases_of(text: str, exits: list[Arrow], are_guards: bool) -> list[tuple[str, Arrow]]:
    """Each test with its arrow. The last has no test if it takes all that is left."""
    subject = BEFORE_A_SUBJECT.sub("", text) or text
    rest = [arrow for arrow in exits if ANYTHING_ELSE.fullmatch(arrow.words) or (are_guards and not arrow.words)][:1]
    cases = [(_test(subject, arrow.words), arrow) for arrow in exits if arrow not in rest]
    cases += [("", arrow) for arrow in rest]
    if _cover_everything([words.test_of(test) for test, _ in cases]):
        cases[-1] = ("", cases[-1][1])
    return cases


def _test(subject: str, label: str) -> str:
    label = re.sub(r"(?i)^case\s+|[\s:?]+$", "", label)
    label = label[1:-1] if re.fullmatch(r"\[.*[<>=].*\]", label) else label  # as UML writes a test
    whole = words.condition_of(label)
    if isinstance(test := words.test_of(whole), t.Binary) and test.operator in (*OUTCOMES, "AND", "OR"):
        return whole
    if isinstance(words.test_of(subject), (t.Name, t.Call, t.Index, t.Field)) or re.search(r"(?i)%|\bmod\b", subject):
        if label[:1] in tuple("<>=!≤≥≠") and words.test_of(f"{subject} {label}"):
            return f"{subject} {label}"
        values = [value.strip() for value in re.split(r", | or ", label)]
        if all(re.fullmatch(r"-?[\d.]+|[\"“'‘].*[\"”'’]", value) and words.test_of(value) for value in values):
            return " OR ".join(f"{subject} == {value}" for value in values)
    return f"{subject} has the answer {label or 'that is not marked'}"


def _cover_everything(tests: list[t.Expr | None]) -> bool:
    """As `n < 0`, `n = 0` and `n > 0` do."""
    compared = [test for test in tests if isinstance(test, t.Binary) and test.operator in OUTCOMES]
    are_alike = len(compared) == len(tests) and len({(test.left, test.right) for test in compared}) == 1
    return are_alike and set("".join(OUTCOMES[test.operator] for test in compared)) == set("<=>")

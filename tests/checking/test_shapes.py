"""Derived checks for assignments of several shapes, such as a winner, a sorted list, totals by row, and dates."""

import pytest
from support.derived import with_solution

from flowdeck.course.answers import check_answer

WINNER = """\
best = 1000
winner = ""
for _ in range(int(input("How many? "))):
    name = input("Name: ")
    time = int(input("Time: "))
    if time < best:
        best = time
        winner = name
print("Winner:", winner, "in", best)
"""
IN_ORDER = """\
a = int(input("First: "))
b = int(input("Second: "))
c = int(input("Third: "))
if a > b:
    a, b = b, a
if b > c:
    b, c = c, b
if a > b:
    a, b = b, a
print("In order:", a, b, c)
"""
TOTALS = """\
totals = []
for row in range(3):
    totals.append(int(input("Mark: ")) + int(input("Mark: ")))
for row in range(3):
    print("Student", row + 1, "has", totals[row])
print("In all", sum(totals))
"""
DATE = """\
month = int(input("Month: "))
day = int(input("Day: "))
last = 31
if month == 4 or month == 6 or month == 9 or month == 11:
    last = 30
if month >= 1 and month <= 12 and day <= last:
    print("It is valid")
else:
    print("It is not valid")
"""
VOTES = """\
names, votes = [], []
for _ in range(2):
    names.append(input("Candidate: "))
    votes.append(int(input("Votes: ")))
for i in range(2):
    print(names[i], 2 * votes[i])
print("Total:", sum(votes))
"""
CLOCK = """\
hour = int(input("Hour: "))
minute = int(input("Minute: "))
print(f"It is {hour % 12}:{minute:02}", "AM" if hour < 12 else "PM")
"""
WETTEST = """\
most = 0
for month in ["March", "April", "May"]:
    rain = int(input(month + "? "))
    if rain >= most:
        most, wettest = rain, month
print("Wettest:", wettest)
"""
TICKET = """\
over = int(input("Speed: ")) - 50
if over <= 0:
    print("No ticket")
else:
    print("Fine:", 40 + over * 5)
"""
ROOTS = 'n = int(input())\nprint("Roots:", n + 1, -2 * n)\n'
EXAMPLES = {
    ROOTS: [("4", ["Roots: 5 -8"]), ("9", ["Roots: 10 -18"])],
    TICKET: [("62", ["Fine: 100"]), ("45", ["No ticket"])],
    VOTES: [("Ash 90 Bell 75", ["Ash 180", "Bell 150", "Total: 165"]), ("Cy 20 Di 45", ["Cy 40", "Total: 65"])],
    CLOCK: [("14 25", ["It is 2:25 PM"]), ("9 5", ["It is 9:05 AM"])],
    WETTEST: [("2 3 5", ["Wettest: May"]), ("3 7 6", ["Wettest: April"])],
    WINNER: [("3 Maya 13 Omar 12 Lin 14", ["Winner: Omar in 12"]), ("2 Ben 9 Zoe 11", ["Winner: Ben in 9"])],
    IN_ORDER: [("42 7 19", ["In order: 7 19 42"]), ("8 -5 9", ["In order: -5 8 9"])],
    TOTALS: [("5 6 70 8 9 30", ["Student 1 has 11", "Student 2 has 78", "Student 3 has 39", "In all 128"])],
    DATE: [("7 14", ["It is valid"]), ("4 31", ["It is not valid"])],
}
ORDERED = '"In order:", a, b, c'
CASES = {
    "a winner in other words": (WINNER, '"Winner:", winner, "in", best', 'best, "by", winner.upper()', "met"),
    "the last name for the winner's": (WINNER, '"Winner:", winner', '"Winner:", name', "not met"),
    "the winner among others": (WINNER, '"Winner:", winner', 'winner, "or", name', "not checked"),
    "the time before the name": (WINNER, 'name = input("Name: ")\n    time = int(input("Time: "))',
                                 'time = int(input("Time: "))\n    name = input("Name: ")', "not checked"),
    "labelled in order": (IN_ORDER, ORDERED, '"Smallest", a, "middle", b, "largest", c', "met"),
    "labelled backwards": (IN_ORDER, ORDERED, '"Largest:", c, "Middle:", b, "Smallest:", a', "not checked"),
    "labels swapped": (IN_ORDER, ORDERED, '"Largest:", a, "Middle:", b, "Smallest:", c', "not met"),
    "descending": (IN_ORDER, ORDERED, "c, b, a", "not met"),
    "one twice": (IN_ORDER, ORDERED, "a, a, b, c", "not met"),
    "a largest that starts at 0": (IN_ORDER, ORDERED, "a, b, max(c, 0)", "not met"),
    "bare totals": (TOTALS, '"Student", row + 1, "has", totals[row])\nprint("In all", ', "totals[row])\nprint(", "met"),
    "students from 0": (TOTALS, "row + 1", "row", "not checked"),
    "students in twos": (TOTALS, "row + 1", "2 * row + 1", "not checked"),
    "a month left out": (DATE, " or month == 11", "", "not met"),
    "a month too many": (DATE, "month == 9", "month == 9 or month == 8", "not met"),
    "names and votes": (VOTES, '"Total:"', '"In all"', "met"),
    "named rows in another order": (VOTES, "i in range(2)", "i in (1, 0)", "not checked"),
    "each row as it is entered": (VOTES, "for i in range(2):\n", "    i = _\n", "not checked"),
    "a fine of 0 with no ticket": (TICKET, 'ticket")', 'ticket\\nFine: 0")', "met"),
    "a fine with no ticket": (TICKET, 'ticket")', 'ticket\\nFine: 40")', "not checked"),
    "roots the other way round": (ROOTS, '"Roots:", n + 1, -2 * n', '"x1", -2 * n, "\\nor", n + 1', "met"),
    "minutes with no 0": (CLOCK, ":02", "", "not checked"),
    "p.m. for PM": (CLOCK, '"AM" if hour < 12 else "PM"', '"a.m." if hour < 12 else "p.m."', "met"),
    "a month that no example has": (WETTEST, ':", wettest', ':", wettest.replace("March", "May")', "not met"),
}  # fmt: skip


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return {source: with_solution(tmp_path_factory.mktemp("it"), source, *own) for source, own in EXAMPLES.items()}


@pytest.mark.parametrize(("solution", "old", "new", "verdict"), CASES.values(), ids=CASES)
@pytest.mark.some(4)
def test_an_answer_that_differs_from_the_solution(solution, old, new, verdict, programs, target):
    assert old in solution
    report = check_answer(target(solution.replace(old, new)), programs[solution])
    assert report.verdict == verdict, [own.happened or own.reason for own in report.results]

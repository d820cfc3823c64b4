"""The C++ that is written compiles with no warning, prints what a run prints, and reads as a teacher's would."""

import io
import zipfile
from pathlib import Path
from random import Random

import pytest
from support.beginners import beginner_program
from support.compiler import execute
from support.random_programs import random_program
from support.random_pseudocode import random_pseudocode
from support.random_sharing import random_sharing
from support.running import ROOT, flowdeck
from support.sweeping import many, some
from support.typed import cases
from support.written_cpp import AGREED, LIMITED, STRICT, compare, program, run_of, tally

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import Verdict
from flowdeck.conversions import to_cpp
from flowdeck.course import catalog
from flowdeck.course.answers import check_answer
from flowdeck.intake.texts import Files
from flowdeck.target import Target

pytestmark = pytest.mark.xdist_group("g++")

HERE, TYPED = Path(__file__).parent, ROOT / "tests" / "pseudocode"
TRAPS, REFUSALS = cases(HERE / "writing_traps.txt"), cases(HERE / "writing_refused.txt")
ENTRIES = [str(number % 7 - 1) for number in range(0, 900, 3)]
PLAYED = {
    "part1": "10 11 x 12 3 4 0 5 0 0",
    "part2": "a k q 9 z 2 3 0 0",
    "part3": "a 5 11 k a 1 a 11 0 0",
    "blackjack": "x h s y q y HIT h h y y s y s n n n",
}
WITH_MANY_HELPERS = """\
import random
words = ("b a " + input()).split()
marks = [3, 1, 2]
random.shuffle(marks)
marks.extend(sorted(marks)[1:] * 2)
print(sorted(words), words[-1].title(), words.index("a"), words.count("a"), "c" in words, "-".join(words[::-1]))
print(max(marks), min(marks), len(marks), max(marks[-1], 7, 5), marks.pop(), words.pop(0), words[1].isalpha())
print(int(words[2]) / int(words[3]), 7 % int(words[3]), round(2.675, 2), 2.0 ** -24, 1e16, 0.1 + 0.2, 100.0)
"""
SOLUTIONS = {own.name: own.target for own in catalog.built_in().programs if own.name in PLAYED}


def titled(title, source):
    return program(source, ".py" if title.startswith("Python") else ".pseudo")


def test_the_solutions_and_every_trap_print_what_a_run_prints(gxx):
    programs = {title: (titled(title, source), entries) for title, (source, entries, _) in some(TRAPS.items(), 12)}
    programs |= {name: (target, PLAYED[name].split()) for name, target in SOLUTIONS.items()}
    programs["helpers"] = program(WITH_MANY_HELPERS, ".py"), ["cat 1 3"]
    verdicts = compare(gxx, programs)
    assert {name: own for name, own in verdicts.items() if own.outcome != AGREED} == {}


def test_samples_and_random_programs_print_what_a_run_prints_or_are_refused(gxx):
    programs = {}
    for path in some([*sorted(TYPED.glob("samples/run/*.pseudo")), *sorted(ROOT.glob("tests/programs/*.py"))], 3):
        given = path.with_suffix(".in")
        programs[path.name] = Target(path), given.read_text().splitlines() if given.exists() else []
    for name in ("classroom.txt", "cambridge.txt", "by_value.txt", "released/corners.txt"):
        for title, (source, entries, _) in some(cases(TYPED / name).items(), 1):
            programs[title] = program(source), entries
    for seed in range(many(1, 40)):
        for notation in ("textbook", "cambridge"):
            programs[notation, seed] = program(random_pseudocode(seed, notation), notation=notation), ENTRIES
        work = random_program(Random(seed), jumps=False).partition("\ntry:")[0]
        programs["work", seed] = program(f"{work}\nprint(work(1, 2, 3))\n", ".py"), ENTRIES
        programs["sharing", seed] = program(random_sharing(seed), ".py"), []
        sample = beginner_program(seed)
        programs["beginner", seed] = program(sample.source, ".py"), sample.entries
    outcomes = tally(compare(gxx, programs))
    print(dict(outcomes))

    assert outcomes[AGREED] >= 0.6 * len(programs)


def test_an_integer_that_is_too_large_stops_the_program(gxx):
    programs = {
        "product": (program("f = 1\nFor i = 1 To 25\nf = f * i\nEnd For\nDisplay f"), []),
        "sum": (program("a = 1\nb = 1\nFor i = 1 To 99\na = a + b\nb = a - b\nEnd For\nDisplay a"), []),
        "entry": (program("Declare Integer n\nInput n\nDisplay n + n"), ["2000000000"]),
        "Real": (program("Display toInteger(1e12)"), []),
    }
    assert tally(compare(gxx, programs)) == {LIMITED: 4}


@pytest.mark.parametrize("title", REFUSALS)
def test_what_would_print_something_else_is_refused_by_line(title):
    source, _, (line, word) = REFUSALS[title]
    with pytest.raises(FlowdeckError) as refusal:
        _ = to_cpp(titled(title, source))
    assert (refusal.value.place.line, word in refusal.value.message) == (int(line), True), refusal.value


def test_pseudocode_that_follows_the_rules_of_cpp_is_not_given_ours():
    pseudocode = program("#include <iostream>\nint main() { std::cout << -7 / 2; }", ".cpp").listing.text
    with pytest.raises(FlowdeckError, match="follows its rules"):
        _ = to_cpp(program(pseudocode))


def test_it_is_written_as_a_teacher_would():
    pseudocode, cpp = (HERE / "written.txt").read_text("utf-8").split("---\n")
    assert to_cpp(program(pseudocode)).as_one_file() == cpp


def test_the_command_writes_a_file_or_names_every_line_that_it_cannot(tmp_path):
    (tmp_path / "mine.py").write_text('name = input("Name? ")\nprint("Hello", name)\n')
    assert flowdeck("cpp", "mine.py", "--out", ".", cwd=tmp_path).stdout == "mine.cpp\n"
    assert 'std::cout << "Name? ";' in (tmp_path / "mine.cpp").read_text()
    (tmp_path / "vague.txt").write_text("Work it out\nDisplay 1\nTidy things up\n")
    refused = flowdeck("cpp", "vague.txt", "--out", ".", cwd=tmp_path)
    assert (refused.returncode, refused.stdout, (tmp_path / "vague.cpp").exists()) == (1, "", False)
    assert "vague.txt:1" in refused.stderr
    assert "vague.txt:3" in refused.stderr


def test_own_pseudocode_can_be_handed_in_as_cpp(tmp_path):
    (tmp_path / "mine.txt").write_text('Display "You win"\n')
    flowdeck("submit", "blackjack", "--language", "cpp", "--from", "mine.txt", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "blackjack-cpp.zip") as archive:
        assert b'std::cout << "You win"' in archive.read("main.cpp")
        assert "mine.txt" not in archive.namelist()


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hand-in")
    assert flowdeck("submit", "blackjack", "--language", "cpp", cwd=folder).stdout == "blackjack-cpp.zip\n"
    with zipfile.ZipFile(io.BytesIO((folder / "blackjack-cpp.zip").read_bytes())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_blackjack_is_handed_in_as_a_header_a_main_program_and_functions(handed_in):
    assert set(handed_in) == {"blackjack.h", "main.cpp", "functions.cpp", "blackjack-design.pdf"}
    header, main, functions = (handed_in[name].decode() for name in ("blackjack.h", "main.cpp", "functions.cpp"))
    assert "struct Card {\n    std::string suit;\n    std::string name;\n    int value = 0;\n};" in header
    assert "int hand_total(const std::vector<Card>& hand);" in header
    assert "void shuffle(std::vector<Card>& deck, int swaps);" in header
    assert (main.count(") {\n"), "int main() {" in main, "main(" in functions) == (2, True, False)  # one is its loop
    assert "// Two aces at 11 would make 22" in functions


def test_blackjack_builds_from_its_own_includes_and_plays(handed_in, gxx):
    played = execute(gxx.build(handed_in, *STRICT, precompiled=False), "q\nn\n")
    assert played.status == 0
    assert "Your final hand: " in played.output


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.some(2)
def test_the_solutions_read_back_chart_and_meet_their_checks(name):
    files = Files({f"work/{file}": text for file, text in to_cpp(SOLUTIONS[name]).as_files(name).items()})
    target = Target(Path("work"), files)
    assert set(target.charts.names) >= set(SOLUTIONS[name].charts.names)
    assert all(target.charts.chart(own) for own in target.charts.names)
    assert target.warnings == []
    assert check_answer(target, catalog.built_in().find_program(name)).passed


ANSWERS = ROOT / "tests/checking/answers/class"


def test_written_cpp_with_lists_and_reals_prints_the_same_in_our_own_run():
    source = program(WITH_MANY_HELPERS, ".py")
    outputs = [run_of(own, ["cat 1 3"]).output for own in (source, program(to_cpp(source).as_one_file(), ".cpp"))]
    assert outputs[0] == outputs[1]
    assert outputs[1].endswith(f"{1 / 3} 1 {round(2.675, 2)} {2.0**-24} 1e+16 {0.1 + 0.2} 100.0\n")


@pytest.mark.some(2)
@pytest.mark.parametrize(
    "name", ["t03_part1.txt", "s28_part2.py", "s30_part1.py", "s35_part1.py", "s37_part3.py", "u07_part2.py"]
)
def test_a_students_answer_written_as_cpp_has_the_same_verdict(name):
    part, answer = catalog.built_in().find_program(name[4:9]), Target(ANSWERS / name)
    written = program(to_cpp(answer).as_one_file(), ".cpp")
    assert check_answer(written, part).verdict is check_answer(answer, part).verdict is not Verdict.NOT_CHECKED

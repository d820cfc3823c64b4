"""Downloads of a class's answers to card sums, as Blackboard names them. No two students' files are alike."""

import re
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.course.hand_ins import Work, hand_in_files
from flowdeck.documents.heading import Heading
from flowdeck.intake.texts import Files
from flowdeck.target import Target

SAMPLES = Path(__file__).resolve().parents[1] / "tests" / "checking" / "answers" / "class"
ASSIGNED = re.compile(r"(?m)^\s*(?:[Ss]et )?([a-z]\w+) = ")
TEXT_OR_WORD = re.compile(r'\bf"[^"\n]*"|"[^"\n]*"|\w+')


def answer(student, part):
    """A sample's name and text, with a word of the student's own in each variable's name and each message."""
    samples = sorted(SAMPLES.glob(f"s*_part{part}.*"))
    sample = samples[student % len(samples)]
    text = sample.read_text("utf-8")
    own = "z" + "".join("bcdfghjklm"[int(digit)] for digit in str(student))
    variables = set(ASSIGNED.findall(text))

    def renamed(word):
        return f"{word[0]}_{own}" if word[0] in variables else word[0]

    def changed(found):
        if '"' not in found[0]:
            return renamed(found)
        quoted = re.sub(r"\w+(?=[^{}]*\})", renamed, found[0])
        return re.sub(r'"(?=[A-Z][a-z]+.* )', f'"{own} ', quoted, count=1)

    return f"part{part}{sample.suffix}", TEXT_OR_WORD.sub(changed, text).encode()


def texts(student):
    pictures = {f"part{part} flowchart.png": b"" for part in (1, 2, 3)}
    return dict(answer(student, part) for part in (1, 2, 3)) | pictures


def pdfs(student):
    """What `submit` writes. A student whose sample can't be charted takes the next."""
    work = {}
    for part in (1, 2, 3):
        for other in range(student, 10_000, 1001):
            name, data = answer(other, part)
            target = Target(Path(name), Files({name: data}), title=f"Card sums, Part {part}")
            with suppress(FlowdeckError):
                _ = target.charts
                work[target.name] = Work(target, {})
                break
    heading = Heading(name=f"Student {student}")
    return hand_in_files(catalog.find_assignment("card-sums"), heading, lambda warning: None, work=work)


def write_download(path, files_of, students):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as download, ProcessPoolExecutor() as pool:
        for student, files in enumerate(pool.map(files_of, range(students))):
            start = f"Lab 1_s{student:03}_attempt_2026-09-14-21-05-33"
            download.writestr(f"{start}.txt", f"Name: Student {student} (s{student:03})\n")
            for name, data in files.items():
                download.writestr(f"{start}_{name}", data)


if __name__ == "__main__":  # such as: classes.py class.zip pdfs 300
    write_download(sys.argv[1], {"texts": texts, "pdfs": pdfs}[sys.argv[2]], int(sys.argv[3]))

"""A student's feedback page, and the summary of the class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from flowdeck.checking import html_report
from flowdeck.checking.results import Verdict
from flowdeck.course.catalog import Assignment, CourseProgram
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.marking.roster import Roster
from flowdeck.marking.rows import MarkRow, PartResult, Standing, Trouble, shown_mark

STYLE = """<style>
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th, td { overflow-wrap: normal; }
.words { display: inline-block; min-width: 7rem; overflow-wrap: anywhere; }
.standing { color: var(--tone, inherit); font-weight: 600; white-space: nowrap; }
.missing { --tone: var(--not-met); }
.not_seen { --tone: var(--not-checked); }
summary { cursor: pointer; }
details { margin: 0.3rem 0; }
@media (max-width: 30rem) { th, td { padding: 0.3rem; font-size: 0.9rem; } }
</style>
"""
MEANING = "Logic % is the share of the checks that were met. It says nothing of charts, layout or style."
NO_PROGRAM = {Standing.MISSING: "No file was handed in.", Standing.NOT_SEEN: "No program for it could be checked."}
NO_MARK = "Parts with no mark, since a check could not be made"


def feedback(assignment: Assignment, row: MarkRow, sections: list[str]) -> bytes:
    """For the student, so it names no other student, and leaves the mark to the marker."""
    overview = []
    for program, part in zip(assignment.programs, row.result.parts, strict=True):
        about = part.file or NO_PROGRAM.get(part.standing, "")
        overview.append([_text(_title(program)), _standing(part), _words(about)])
    unchecked = [f"{file.file}: {file.trouble}, because {file.reason}." for file in row.result.unchecked]
    top = [
        STYLE,
        _table("Your parts", ["Part", "Result", "File"], overview),
        _listed("How your files were read", map(_text, row.result.notes)),
        _listed("Files that were not checked", map(_text, unchecked)),
    ]
    return _page(f"{assignment.title}: feedback for {row.who}", [*top, *sections])


def summary(assignment: Assignment, roster: Roster, rows: list[MarkRow]) -> bytes:
    marked = sum(row.result.mark is not None for row in rows)
    facts = f"{counted(len(rows), 'student')}, told apart by {roster.layout}. {marked} have a mark for every part."
    sections = [
        STYLE,
        f'<p>{_text(facts)} All the results are in <a href="marks.csv">marks.csv</a>.</p>',
        _by_part(assignment, rows),
        _commonest_faults(assignment, rows),
        _for_a_person(rows, roster.strays),
        f"<h2>Students</h2><p>{MEANING}</p>",
        _students(assignment, rows),
    ]
    return _page(f"{assignment.title}: the class", sections)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _by_part(assignment: Assignment, rows: list[MarkRow]) -> str:
    table = []
    for index, program in enumerate(assignment.programs):
        counts = Counter(row.result.parts[index].standing for row in rows)
        table.append([_text(_title(program)), *(str(counts[standing]) for standing in Standing)])
    return _table("Results by part", ["Part", *(standing.capitalize() for standing in Standing)], table)


def _commonest_faults(assignment: Assignment, rows: list[MarkRow]) -> str:
    """A check that several parts share is one fault, and a student counts once for it."""
    cases: dict[str, dict[str, str]] = defaultdict(dict)  # for each check, each student's first case
    for row in rows:
        for program, part in zip(assignment.programs, row.result.parts, strict=True):
            for fault in part.faults:
                case = f"{_link(row)}, {_text(program.name)}: {_text(fault.happened)}"
                cases[f"{fault.requirement} {fault.text}".strip()].setdefault(row.page, case)
    commonest = sorted(cases.items(), key=lambda item: -len(item[1]))
    folds = [
        _fold(f"<b>{counted(len(found), 'student')}</b> did not meet: {_text(check)}", found.values())
        for check, found in commonest
    ]
    return "<h2>The commonest faults</h2>" + ("".join(folds) or "<p>No check failed.</p>")


def _for_a_person(rows: list[MarkRow], strays: list[str]) -> str:
    lists: dict[str, list[str]] = {f"Files {trouble}": [] for trouble in reversed(Trouble)}
    lists |= {NO_MARK: [], "Notes on how files were read": [], "Students' comments": []}
    for row in rows:
        link = _link(row)
        for file in row.result.unchecked:
            lists[f"Files {file.trouble}"].append(f"{link}: {_text(file.file)}: {_text(file.reason)}")
        for part in row.result.parts:
            if part.count(Verdict.NOT_CHECKED):
                lists[NO_MARK].append(f"{link}: {_text(part.file)}: {_text(part.why_not_checked)}")
        lists["Notes on how files were read"] += [f"{link}: {_text(note)}" for note in row.result.notes]
        lists["Students' comments"] += [f"{link}: {_text(comment)}" for comment in row.comments]
    lists["Files that are no student's"] = list(map(_text, strays))
    folds = [_fold(f"{title}: <b>{len(items):,}</b>", items) for title, items in lists.items() if items]
    return "<h2>For you to look at</h2>" + "".join(folds) if folds else ""


def _students(assignment: Assignment, rows: list[MarkRow]) -> str:
    table = []
    for row in rows:
        who = f'<span class="words">{_link(row)}{" late" if row.is_late else ""}</span>'
        table.append([who, *map(_standing, row.result.parts), shown_mark(row.result.mark) or "none"])
    return _table("Students", ["Student", *(program.name for program in assignment.programs), "Logic %"], table)


def _title(program: CourseProgram) -> str:
    return program.heading or program.assignment.title


def _standing(part: PartResult) -> str:
    return f'<span class="standing {part.standing.name.lower()}">{part.standing}</span>'


def _link(row: MarkRow) -> str:
    return f'<a href="{quote(row.page)}">{_text(row.who)}</a>'


def _text(words: str) -> str:
    return escape(printable(words))


def _words(words: str) -> str:
    return f'<span class="words">{_text(words)}</span>'


def _items(items: Iterable[str]) -> str:
    return "".join(f"<li>{item}</li>" for item in items)


def _listed(title: str, items: Iterable[str]) -> str:
    listed = _items(items)
    return f"<h2>{title}</h2><ul>{listed}</ul>\n" if listed else ""


def _fold(title: str, items: Iterable[str]) -> str:
    return f"<details><summary>{title}</summary><ul>{_items(items)}</ul></details>\n"


def _table(label: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are HTML already."""
    lines = ["<tr>" + "".join(f'<th scope="col">{_text(column)}</th>' for column in columns) + "</tr>"]
    for row in rows:
        lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>")
    opening = f'<div class="table" tabindex="0" role="region" aria-label="{label}">'
    return opening + "<table>\n" + "\n".join(lines) + "\n</table></div>\n"


def _page(title: str, sections: list[str]) -> bytes:
    return html_report.page(title, sections).encode(errors="replace")

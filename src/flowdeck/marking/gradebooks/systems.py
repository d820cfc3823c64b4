"""What each course system's export has in which column. docs/manual/gradebooks.md has the sources."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.marking.gradebooks.table import EXPORT_AGAIN, Table
from flowdeck.marking.platforms import Platform

# Lab 2 [Total Pts: 5 Score] |409578. A total has "up to" before its points.
BLACKBOARD_COLUMN = re.compile(
    r"(?P<title>.*?)\s*(?:\[[^][:]*:(?P<varies>[^]\d]*)(?P<points>[\d.,]+)\s*(?P<shown>[^]]*)\])?\s*(?:\|(?P<id>\d+))?"
)
NOT_POINTS = re.compile(r"(?i)percent|letter|text|complete|%|prozent|stufe|pourcent|lettre|porcent|letra")
CANVAS_COLUMN = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)")
BRIGHTSPACE_COLUMN = re.compile(r"(?P<title>.+?) Points Grade(?: <.*?(?:MaxPoints:(?P<points>[\d.,]+).*)?>)?")
MOODLE_COLUMN = re.compile(r"(?:(?P<kind>[^:]+?)\s?: )?(?P<title>.+?)(?: \((?P<shown>[^()]+)\))?")
MOODLE_TOTAL = re.compile(r"(?i)\btotal\b|gesamt|summe")
MOODLE_COMMENTS = re.compile(r"(?i)feedback|retroalimenta|r[eé]troaction|[ck]omm?ent")
MOODLE_GRADE, MOODLE_SCALE = {"grade", "bewertung", "note", "calificación"}, {"scale", "skala", "barème", "escala"}
MOODLE_LOCKED = {"no", "nein", "non"}
LOGINS = re.compile(r"(?i)user ?name|login|mail|courriel|correo|\bid\b|OrgDefinedId|matrikel|anmeldename")


@dataclass
class Column:
    """One that takes marks."""

    index: int
    title: str
    heading: str
    points: float | None = None  # that it is out of, if the file says
    comments: int | None = None  # the index of the column for its comments
    id: str = ""
    is_for_points: bool = True  # and not for letters, percentages or a scale of words


@dataclass
class Entry:
    """A student's row."""

    row: int
    name: str
    id: str  # as the same system's download has it, if it does
    logins: list[str]  # whatever else tells them apart, such as a username or an email address
    is_locked: bool = False

    @property
    def keys(self) -> list[str]:
        return [own for own in (self.id, *self.logins) if own]

    @property
    def key(self) -> str:
        return self.id or next(iter(self.logins), self.name)

    @property
    def who(self) -> str:
        return f"{self.name} ({self.key})" if self.name not in ("", self.key) else self.key


@dataclass
class Gradebook:
    platform: Platform
    table: Table
    entries: list[Entry]
    columns: list[Column]
    never_gives_points: bool = False
    notes: list[str] = field(default_factory=list)


def read_gradebook(data: bytes) -> Gradebook:
    table = Table(data)
    for reader in READERS:
        if gradebook := reader(table):
            return gradebook
    words = "the gradebook is not one that Blackboard, Canvas, Moodle or Brightspace exported"
    raise FlowdeckError(f"{words}: its headings start {', '.join(table.headings[:4])[:200]}", hint=EXPORT_AGAIN)


def number_in(cell: str) -> float | None:
    """Of 4.5, 4,50 or 1,499."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", cell):
        return float(cell.replace(",", ""))
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", cell) else None


def _find(table: Table, *headings: str) -> list[int]:
    """Those of the columns that it has, in the order asked for."""
    known = [own.casefold() for own in table.headings]
    return [known.index(own.casefold()) for own in headings if own.casefold() in known]


def _entries(table: Table, names: list[int], key: int | None, before: int) -> list[Entry]:
    """The columns that say who a student is all come `before` the marks."""
    logins = [index for index, heading in enumerate(table.headings[:before]) if LOGINS.search(heading) and index != key]
    entries = []
    for row in table.rows:
        name = " ".join(filter(None, (table.cell(row, index) for index in names)))
        others = [own for index in logins if (own := table.cell(row, index).removeprefix("#"))]
        entries.append(Entry(row, name, "" if key is None else table.cell(row, key), others))
    return [entry for entry in entries if entry.key]


def _first_of(table: Table, columns: list[Column]) -> int:
    return columns[0].index if columns else len(table.headings)


def _blackboard(table: Table) -> Gradebook | None:
    found = [(index, BLACKBOARD_COLUMN.fullmatch(heading)) for index, heading in enumerate(table.headings)]
    marks = [(index, own) for index, own in found if own and (own["id"] or own["points"])]
    if not marks:
        return None
    columns = [
        Column(index, own["title"], own[0], number_in(own["points"] or ""), id=own["id"] or "")
        for index, own in marks
        if not (own["varies"] or "").strip()
    ]
    for column in columns:
        column.is_for_points = not NOT_POINTS.search(dict(marks)[column.index]["shown"] or "")
        following = [index for index in _find(table, "Feedback to Learner") if index > column.index]
        if following and not any(column.index < index < following[0] for index, _ in marks):
            column.comments = following[0]
    if user := _find(table, "Username"):
        entries = _entries(table, _find(table, "First Name", "Last Name"), user[0], marks[0][0])
    elif marks[0][0] > 2:  # in another language, the first three are still the last name, first name and username
        entries = _entries(table, [1, 0], 2, marks[0][0])
    else:
        raise FlowdeckError("Blackboard's gradebook has lost its Username column", hint=EXPORT_AGAIN)
    return Gradebook(Platform.BLACKBOARD, table, entries, columns)


def _canvas(table: Table) -> Gradebook | None:
    names = _find(table, "Student") or _find(table, "FirstName", "LastName")
    if not (names and (key := _find(table, "ID")) and (section := _find(table, "Section"))):
        return None
    possible = [row for row in table.rows[:2] if table.cell(row, 0) == "Points Possible"]
    columns = []
    for index in range(section[0] + 1, len(table.headings)):
        points = table.cell(possible[0], index) if possible else ""
        found = CANVAS_COLUMN.fullmatch(heading := table.headings[index])
        if number_in(points) is not None or (found and not points):  # a total's says "(read only)"
            title, own_id = (found["title"], found["id"]) if found else (heading, "")
            columns.append(Column(index, title, heading, number_in(points), id=own_id))
    entries = [own for own in _entries(table, names, key[0], section[0]) if own.id]
    entries = [own for own in entries if own.name not in ("Student, Test", "Test Student")]  # the instructor's preview
    return Gradebook(Platform.CANVAS, table, entries, columns)


def _brightspace(table: Table) -> Gradebook | None:
    found = [(index, BRIGHTSPACE_COLUMN.fullmatch(heading)) for index, heading in enumerate(table.headings)]
    columns = [Column(index, own["title"], own[0], number_in(own["points"] or "")) for index, own in found if own]
    if not (_find(table, "OrgDefinedId", "Username") and (columns or _find(table, "End-of-Line Indicator"))):
        return None
    names = _find(table, "First Name", "Last Name")
    notes = [] if names else ["Brightspace's download has only names to go by: export with Last Name and First Name."]
    entries = _entries(table, names, None, _first_of(table, columns))
    return Gradebook(Platform.BRIGHTSPACE, table, entries, columns, notes=notes)


def _moodle_worksheet(table: Table) -> Gradebook | None:
    """Its headings may be in any language, but their order is fixed: the grade, and then its maximum."""
    ids = [re.fullmatch(r"(\D+?) ?(\d+)", table.cell(row, 0)) for row in table.rows]
    headings = [heading.casefold() for heading in table.headings]
    is_dated = any(re.search(r"\(.+\)$|（.+）$", heading) for heading in headings)  # "Last modified (grade)"
    is_worksheet = is_dated and not _is_moodle_export(table) or headings[0] == "identifier"
    if not (is_worksheet and all(ids) and len({own[1] for own in ids if own}) == 1):
        return None
    values = [{number_in(table.cell(row, index)) for row in table.rows} for index in range(len(headings))]
    maxima = [index for index, own in enumerate(values) if len(own) == 1 and own != {None} and index > 1]
    grades = [index for index, heading in enumerate(headings) if heading in MOODLE_GRADE] or [i - 1 for i in maxima]
    if not grades:
        raise FlowdeckError("Moodle's worksheet has no column of grades out of a number of points")
    index = grades[-1]
    column = Column(index, "", table.headings[index], values[index + 1].pop() if index + 1 in maxima else None)
    column.is_for_points = MOODLE_SCALE.isdisjoint(headings)
    later = range(index + 1, len(headings))
    column.comments = max((other for other in later if MOODLE_COMMENTS.search(headings[other])), default=None)
    entries = _entries(table, [1] if index > 2 and headings[1] != "status" else [], 0, index)  # none, if anonymous
    for entry, found in zip(entries, filter(None, ids), strict=True):
        entry.id = found[2]
        entry.is_locked = any(table.cell(entry.row, other).casefold() in MOODLE_LOCKED for other in later[1:3])
    return Gradebook(Platform.MOODLE, table, entries, [column])


def _is_moodle_export(table: Table) -> bool:
    """Its last column has the time of the download, in seconds."""
    is_timed = all(re.fullmatch(r"\d{10}", table.cell(row, len(table.headings) - 1)) for row in table.rows)
    return bool(table.rows and is_timed) or any(heading.endswith("(Real)") for heading in table.headings)


def _moodle_export(table: Table) -> Gradebook | None:
    if not _is_moodle_export(table):
        return None
    found = [(index, MOODLE_COLUMN.fullmatch(heading)) for index, heading in enumerate(table.headings)]
    items = [(index, own) for index, own in found[2:] if own and (own["kind"] or own["shown"])]
    comments = {own["title"]: index for index, own in items if "Feedback" in (own["kind"], own["shown"])}
    columns = [
        Column(index, own["title"], own[0], comments=comments.get(own["title"]))
        for index, own in items
        if index not in comments.values()
        and not NOT_POINTS.search(own["shown"] or "")
        and (own["kind"] or not MOODLE_TOTAL.search(own["title"]))
    ]
    note = "This is Moodle's gradebook, where an imported mark overrides the assignment's own. Its worksheet is better."
    entries = _entries(table, [0, 1], None, _first_of(table, columns))
    return Gradebook(Platform.MOODLE, table, entries, columns, never_gives_points=True, notes=[note])


READERS: list[Callable[[Table], Gradebook | None]] = [
    _canvas,
    _brightspace,
    _moodle_worksheet,
    _blackboard,
    _moodle_export,
]

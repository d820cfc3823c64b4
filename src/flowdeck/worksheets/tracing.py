"""The worksheet with a program and an empty trace table."""

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.text_files import Disk
from flowdeck.algorithm.walk import called_names
from flowdeck.documents.handout import Grid, Handout
from flowdeck.flowchart.labels import cells
from flowdeck.runner.console import Run
from flowdeck.runner.student_table import StudentTable, student_table
from flowdeck.runner.trace import Tracer
from flowdeck.worksheets.decimals import by_hand, numbers_in
from flowdeck.worksheets.subject import Subject, Worksheet, entries_in_words, luck_of, oddness

MOST_ROWS, MOST_STEPS = 150, 5000
COMFORTABLE_STEPS = 26  # for a run that is made up
VERSIONS = 20


def trace_sheet(subject: Subject, seed: int) -> Worksheet:
    run = subject.given_run() if subject.given.entries else _made_up(subject, seed)
    table = _table(subject, run)
    given = _what_is_given(run)
    limits = numbers_in(f"{subject.target.listing.text} {given}") if table.has_decisions else set()
    answers = [[by_hand(cell, limits) for cell in row] for row in table.cells()]
    widths = [max(map(cells, column)) for column in zip(*answers, strict=True)]
    done = answers[:1] if len(answers) > 3 else []
    empty = [[""] * len(widths) for _ in answers[len(done) :]]
    listing = list(enumerate(subject.target.listing.lines, 1))
    rules = _rules(subject, table, widths) + (" The first row is done." if done else "")
    sheet = Handout([f"Trace this program. {given}".strip(), rules], subject.files, listing=listing)
    return Worksheet(
        sheet._replace(grid=Grid(table.headings, done + empty, widths, table.has_output)),
        sheet._replace(
            task=[given] if given else [], grid=Grid(table.headings, answers, widths, table.has_output), is_key=True
        ),
    )


def _made_up(subject: Subject, seed: int) -> Run:
    """One of the runs that go most ways through the program, and are about long enough to fill a page."""

    def drawback(run: Run) -> float:
        length = abs(run.coverage.steps - COMFORTABLE_STEPS)
        return length / 3 + oddness(run) - len(run.coverage.arrows) / 2

    best = sorted(subject.finished_runs(), key=drawback)[:VERSIONS]
    return best[seed % len(best)]


def _table(subject: Subject, run: Run) -> StudentTable:
    hint = "Give entries that make a shorter run, or choose a smaller program."
    too_long = FlowdeckError(f"the run is too long to trace by hand (over {MOST_ROWS} rows)", hint=hint)
    if run.coverage.steps > MOST_STEPS:
        raise too_long
    program = subject.program
    tracer = Tracer(
        iter(run.entries).__next__, run.inputs.seed, disk=Disk(run.inputs.files), by_element=program.counts_from_zero
    )
    program.run(tracer.machine, run.inputs.options)
    table = student_table(tracer.rows, subject.target.listing.program)
    if len(table.rows) > MOST_ROWS:
        raise too_long
    if not table.rows:
        raise FlowdeckError("the run stores, decides and displays nothing, so there is nothing to trace")
    return table


def _what_is_given(run: Run) -> str:
    sentences = []
    if run.inputs.options:
        sentences.append(f"It is started with {' '.join(run.inputs.options)}.")
    if run.entries:
        sentences.append(f"The user types{', in order:' * (len(run.entries) > 1)} {entries_in_words(run.entries)}.")
    if run.coverage.draws:
        sentences.append(luck_of(run))
    return " ".join(sentences)


def _rules(subject: Subject, table: StudentTable, widths: list[int]) -> str:
    deeds = ["gives a variable a value"] * bool(table.columns)
    deeds += ["makes a decision (write Yes or No)"] * table.has_decisions + ["displays something"] * table.has_output
    listed = " or ".join(filter(None, [", ".join(deeds[:-1]), deeds[-1]]))
    rules = f"Fill in a row each time that a line {listed}."
    if any(row.values and row.decision for row in table.rows):
        rules += " A line that both counts and tests takes one row."
    routines = subject.charts.program.routines
    if {str(routine.at.line) for routine in routines if routine.parameters} & {row.line for row in table.rows}:
        rules += " Parameters get their values on the line of their heading."
    if any(routine.name in called_names(*routine.body) for routine in routines if not routine.owner):
        rules += " When a function has called itself, write its own values again as it goes on."
    if table.has_output and widths[-1] > 24:
        rules += " Of a long message, the first words will do."
    return rules

"""A trace as a table: for the terminal, a spreadsheet, or another program."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from typing import Any

from flowdeck.flowchart import labels
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.runner.student_table import StudentTable

COLUMNS = ("step", "line", "changed variables", "decision", "input", "output")
LONGEST_RICH_TABLE = 2000
WIDEST_COLUMN = 60  # a longer value pushes the rest of its own row along


def cells(record: dict[str, Any]) -> list[str]:
    changed = "; ".join(f"{name} = {value}" for name, value in record["changed"].items())
    output = record["output"].removesuffix("\n")
    return [str(record["step"]), str(record["line"] or ""), changed, record["decision"], record["input"] or "", output]


def as_csv(records: list[dict[str, Any]]) -> str:
    rows = [[*cells(record), str(record["python_line"] or ""), record["chart"], record["symbol"]] for record in records]
    return _csv([*COLUMNS, "python line", "chart", "symbol"], rows)


def _csv(headings: list[str], rows: Iterable[list[str]]) -> str:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    table.writerow(headings)
    for row in rows:
        table.writerow([f"'{cell}" if cell.lstrip(" \n")[:1] in tuple("=+-@\t\r") else cell for cell in row])
    return text.getvalue()


def as_json(records: list[dict[str, Any]]) -> str:
    return "[\n" + ",\n".join(json.dumps(record, ensure_ascii=False) for record in records) + "\n]\n"


def _on_one_line(row: list[str]) -> list[str]:
    return [printable(cell.replace("\n", "↵")) for cell in row]


def print_table(records: list[dict[str, Any]], line_names: Mapping[int, str]) -> None:
    """Only the steps that have something to show. With no `line_names`, lines go by their own numbers."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    named = (record | {"line": line_names.get(record["line"])} for record in records) if line_names else records
    rows = [_on_one_line(row) for row in map(cells, named) if any(row[2:])]
    if len(rows) > LONGEST_RICH_TABLE:  # rich would take minutes to measure them all
        for row in (COLUMNS, *rows):
            print("{:>6}  {:>5}  {:<40}  {:<8}  {:<8}  {}".format(*row).rstrip())
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for title in COLUMNS:
        table.add_column(title.capitalize(), justify="right" if title in COLUMNS[:2] else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    console.width = console.width if console.is_terminal else 160
    console.print(table)


def print_student_table(table: StudentTable, kind: str) -> None:
    """As a table, csv or json."""
    if kind == "csv":
        print(_csv(table.headings, table.cells()), end="")
    elif kind == "json":
        print(json.dumps({"headings": table.headings, "rows": list(table.cells())}, ensure_ascii=False))
    else:
        _print_ruled(table)


def _print_ruled(table: StudentTable) -> None:
    """Never folded to fit the terminal, which would leave a long program's columns a character wide."""
    widths = [labels.cells(heading) for heading in table.headings]
    for row in table.cells():
        for column, cell in enumerate(row):
            if len(cell) > widths[column]:
                widths[column] = max(widths[column], min(labels.cells(cell), WIDEST_COLUMN))

    def ruled(row: list[str]) -> str:
        line, *others = row
        padded = [cell + " " * (width - labels.cells(cell)) for cell, width in zip(others, widths[1:], strict=True)]
        return " │ ".join([line.rjust(widths[0]), *padded]).rstrip()

    print(ruled(table.headings))
    print("─┼─".join("─" * width for width in widths))
    for row in table.cells():
        print(ruled(row))

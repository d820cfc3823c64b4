"""Judges a table or a series. Each column must be there in full and in order, however the rows are laid out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from flowdeck.checking.numbers import Figure, figures_in
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown, worst
from flowdeck.checking.screens import in_words, lines_of, numbers_in, quoted
from flowdeck.checking.vocabulary import Trial
from flowdeck.checking.words import WORD, label_words
from flowdeck.runner.console import Run

MOST_LINES = 500


def judge_rows(trial: Trial, run: Run) -> Finding:
    if not re.search(r"\w", "".join(trial.rows)):
        return _judge_pattern(trial.rows, run)
    is_ragged = len({len(numbers_in(row)) for row in trial.rows}) > 1 and not WORD.search(" ".join(trial.rows))
    judge = _judge_triangle if is_ragged else _judge_table
    finding = judge(trial, run)
    earlier = (run._replace(output=screen, typed=[]) for screen in run.screens[1:-1] if numbers_in(screen))
    if finding.verdict is Verdict.NOT_MET and any(judge(trial, own).verdict is Verdict.MET for own in earlier):
        return unknown("it shows those rows before the last entry and not after, which may be allowed", run)
    return finding


def _judge_triangle(trial: Trial, run: Run) -> Finding:
    """Rows of several lengths have no columns. Whether their shape matters, only the assignment says."""
    finding = _judge_table(replace(trial, rows=" ".join(trial.rows).split()), run)
    if finding.verdict is Verdict.NOT_MET:
        return _fault(trial, run, finding.happened)
    printed = [numbers_in(line.rpartition(":")[2]) for line in lines_of(run.last_screen)]
    sizes = " ".join(str(len(numbers)) for numbers in printed if numbers)
    if f" {' '.join(str(len(numbers_in(row))) for row in trial.rows)} " not in f" {sizes} ":
        return unknown(f"it has the right numbers, but its lines are not {quoted(trial.rows)}", run)
    return finding


def _judge_table(trial: Trial, run: Run) -> Finding:
    wanted = [figures_in(row) for row in trial.rows]
    columns = [[row[place] for row in wanted if row[place:]] for place in range(max(map(len, wanted)))]
    printed = [figures_in(line) for line in lines_of(run.last_screen)[:MOST_LINES]]
    strict, loose = _columns_of(printed, len(columns) == 1)
    findings, openings, starts = [_judge_words(trial.rows, run)], [], [0, *numbers_in(" ".join(run.entries))]
    for column in columns[1:] if _leaves_rows_unnumbered(columns, strict) else columns:
        # What comes before the column, wherever it is found. An opening row may, such as year 0 with the deposit.
        before = [own[: -len(column)] for own in (*strict, *loose) if _is_same(own[-len(column) :], column)]
        if opening := [own[0] for own in before if len(own) == 1 and own[0].value in starts and [] not in before]:
            openings.append(opening[0])
        elif [] not in before:
            findings.append(_misfit(trial, run, column, strict, [own for row in printed for own in row]))
    if openings and not any(own.value for own in openings):
        findings.append(
            unknown(f"it begins with an extra row, {quoted([openings[0].line])}, which may be allowed", run)
        )
    return worst(findings)


def _leaves_rows_unnumbered(columns: list[list[Figure]], printed: list[list[Figure]]) -> bool:
    """A first column of 1, 2, 3 is only a label. It may be left out, but not put wrongly."""
    counts = [figure.value for figure in columns[0]] == list(range(1, len(columns[0]) + 1))
    varying = [own for own in printed if len({figure.value for figure in own}) > 1]
    return counts and bool(varying) and all(any(_is_same(own, column) for column in columns[1:]) for own in varying)


def _misfit(trial: Trial, run: Run, column: list[Figure], strict: list[list[Figure]], every: list[Figure]) -> Finding:
    is_regular = len({len(figures_in(row)) for row in trial.rows}) == 1
    longer = [own for own in strict if _count_found(own, column) == len(column)]
    fills_a_line = any(_is_same(figures_in(line), column) for line in {own.line for own in every})
    if longer and is_regular and column[1:] and not fills_a_line:
        return _fault(trial, run, f"it also printed {quoted([_first_extra(longer[0], column).line])}")
    if _count_found(every, column) == len(column) and (longer or not _is_shifted(strict, column)):
        return unknown("it has every number of the table, but we can't make out its rows", run)
    return _missing(trial, run, strict, column)


def _columns_of(rows: list[list[Figure]], may_be_on_a_line: bool) -> tuple[list[list[Figure]], list[list[Figure]]]:
    """The numbers that stand alike in lines that are worded alike; and then looser ways to pick out a column."""
    strict: dict[object, list[Figure]] = defaultdict(list)
    loose: dict[object, list[Figure]] = defaultdict(list)
    for row in filter(None, rows):
        words = label_words(row[0].line)
        for place, figure in enumerate(row):
            strict[words, len(row), place].append(figure)
            loose[len(row), place].append(figure)
            loose[figure.slot].append(figure)
            loose[place].append(figure)
        listed = row[len(numbers_in(row[0].line.rpartition(":")[0])) :]
        loose["all", words] += listed
        loose["all"] += listed
        if may_be_on_a_line:
            strict["all", words] += listed
    return list(strict.values()), list(loose.values())


def _is_same(printed: Sequence[Figure], column: Sequence[Figure]) -> bool:
    return len(printed) == len(column) and all(
        a.is_close_to(b.value, b.places) for a, b in zip(printed, column, strict=True)
    )


def _count_found(printed: list[Figure], column: list[Figure]) -> int:
    """How many of the column's first numbers come in order."""
    count = 0
    for figure in printed:
        count += _is_same([figure], column[count : count + 1])
    return count


def _is_shifted(strict: list[list[Figure]], column: list[Figure]) -> bool:
    """Whether some column has all but the first, or all but the last."""
    return len(column) > 2 and any(
        _count_found(own, part) == len(part) for own in strict for part in (column[1:], column[:-1])
    )


def _first_extra(printed: list[Figure], column: list[Figure]) -> Figure:
    return next(own for place, own in enumerate(printed) if not _is_same([own], column[place : place + 1]))


def _missing(trial: Trial, run: Run, strict: list[list[Figure]], column: list[Figure]) -> Finding:
    best = max(strict, key=lambda own: (_count_found(own, column), len(own)), default=[])
    place = next((at for at, own in enumerate(column) if not _is_same(best[at : at + 1], [own])), 0)
    instead = f"it printed {quoted([best[place].line])}" if best[place:] else "it has no such row"
    return _fault(trial, run, f"where “{column[place].line}” belongs, {instead}" if best else in_words(run))


def _fault(trial: Trial, run: Run, happened: str) -> Finding:
    rows = trial.rows if len(trial.rows) <= 4 else [*trial.rows[:2], "…", trial.rows[-1]]
    return Finding(Verdict.NOT_MET, f"it shows these rows, and no others: {'; '.join(rows)}", happened, run)


def _judge_words(rows: list[str], run: Run) -> Finding:
    """Such as the `odd` and `even` of each row. A heading may have them too."""
    wanted = WORD.findall(" ".join(rows).casefold())
    printed = [word for word in WORD.findall(run.last_screen.casefold()) if word in wanted]
    bare = [line for line in lines_of(run.last_screen.casefold()) if line in wanted]
    if "".join(printed).endswith("".join(wanted)) and len(bare) <= len(wanted):
        return ALL_WELL
    if "".join(wanted) in "".join(printed) or len(set(printed)) * 2 <= len(set(wanted)):
        return unknown(
            f"we can't tell whether its rows say {quoted(list(dict.fromkeys(wanted)))} where they should", run
        )
    place = next((at for at, (a, b) in enumerate(zip(printed, wanted, strict=False)) if a != b), len(printed))
    happened = (
        f"it has “{printed[place]}” where “{wanted[place]}” belongs"
        if wanted[place:] and printed[place:]
        else in_words(run)
    )
    return _fault(Trial(rows=rows), run, happened)


def _judge_pattern(rows: list[str], run: Run) -> Finding:
    """A picture of stars, say."""
    signs = set("".join(rows)) - {" "}
    drawn = [line.rstrip() for line in run.last_screen.split("\n") if line.strip() and set(line) <= {" ", *signs}]
    is_solid = not any(" " in re.sub(r"(?<=\S) (?=\S)", "", row) for row in rows)
    sizes = [[len(line.replace(" ", "")) for line in lines] for lines in (drawn, rows)]
    if drawn == rows or (sizes[0] == sizes[1] and is_solid and not any(line[0] == " " for line in drawn)):
        return ALL_WELL
    if sizes[0] == sizes[1] or (not drawn and len(lines_of(run.last_screen)) >= len(rows)):
        return unknown("its picture has other signs or spacing, which may be allowed", run)
    return _fault(Trial(rows=rows), run, f"its rows have {', '.join(map(str, sizes[0][:12])) or 'no'} signs")

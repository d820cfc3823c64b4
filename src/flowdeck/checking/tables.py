"""Judges a table or a series. Each column must be there in full and in order, however the rows are laid out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from flowdeck.checking.figures import Figure, figures_in
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown, worst
from flowdeck.checking.screens import has, in_words, lines_of, numbers_in, quoted
from flowdeck.checking.vocabulary import Check, Trial
from flowdeck.checking.words import WORD, label_words
from flowdeck.runner.console import Run

MOST_LINES = 500
TIMES = label_words("years months weeks days hours minutes seconds times")
EXTREMES = ("highest", "lowest")  # as `label_words` gives them


def judge_rows(trial: Trial, run: Run, checks: list[Check]) -> Finding:
    if not re.search(r"\w", "".join(trial.rows)):
        return _judge_pattern(trial.rows, run)
    is_ragged = len({len(numbers_in(row)) for row in trial.rows}) > 1 and not WORD.search(" ".join(trial.rows))
    judge = _judge_triangle if is_ragged else _judge_table
    if (finding := judge(trial, run)).verdict is Verdict.MET:
        return finding

    def verdict_on(screen: str) -> Verdict:
        return judge(trial, run._replace(output=screen, typed=[])).verdict

    results = [own.shows for check in checks for own in check.runs if own.enter == trial.enter and own.shows]
    lines = lines_of(run.last_screen)
    while lines and len(numbers_in(lines[-1])) <= 1 and (shown := [own for own in results if has(lines[-1], own)]):
        results, lines = [own for own in results if own not in shown], lines[:-1]  # it is another check's, like a total
        if verdict_on("\n".join(lines)) is Verdict.MET:
            return ALL_WELL
    if finding.verdict is Verdict.NOT_CHECKED:
        return finding
    earlier = [*run.screens[1:-1], "\n".join(run.screens[1:])] if numbers_in(" ".join(run.screens[1:-1])) else []
    if any(verdict_on(screen) is not Verdict.NOT_MET for screen in earlier):
        return unknown("it shows those rows before the last entry, which may be allowed", run)
    return _judge_by_name(trial, run) or finding


def _judge_by_name(trial: Trial, run: Run) -> Finding | None:
    """Rows that each have a name of their own may be sorted otherwise, and a wrong one can be found by that name."""
    names = [" ".join(WORD.findall(row)) for row in trial.rows]
    if len(set(filter(None, names))) < max(2, len(names)) or not all(map(numbers_in, trial.rows)):
        return None
    for name, row in zip(names, trial.rows, strict=True):
        lines = [line for line in lines_of(run.last_screen)[:MOST_LINES] if has(line, name)]
        if not any(_count_found(figures_in(line), figures_in(row)) == len(figures_in(row)) for line in lines):
            instead = f"it printed {quoted(lines[:1])}" if lines else "it has no row with that name"
            return _fault(trial, run, f"where “{row}” belongs, {instead}")
    return unknown("it has each row, but in another order or among others, which may be allowed", run)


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
    starts = {0, *numbers_in(" ".join(run.entries))} - {row[0].value for row in wanted[:1] if len(row) == 1}
    findings, openings = [_judge_words(trial.rows, run), *_extremes_swapped(trial, run, sum(printed, []))], []
    if _only_counts(columns) and not any(_is_same(own[-len(columns[0]) :], columns[0]) for own in (*strict, *loose)):
        findings += _other_numbering(trial, run, columns.pop(0), columns, strict)
    for column in columns:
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


def _only_counts(columns: list[list[Figure]]) -> bool:
    """A first column of 1, 2, 3 is only a label, and may be left out."""
    return bool(columns[1:]) and [own.value for own in columns[0]] == list(range(1, len(columns[0]) + 1))


def _other_numbering(
    trial: Trial, run: Run, counts: list[Figure], others: list[list[Figure]], printed: list[list[Figure]]
) -> Iterator[Finding]:
    """To count from 0 is wrong for years or in a times table, and may do for the students of a class."""
    for column in printed:
        steps = {abs(later.value - own.value) for own, later in pairwise(column)}
        leads_its_row = figures_in(column[0].line)[0].value == column[0].value and steps - {0}
        is_numbering = len(column) == len(counts) and (steps == {1} or leads_its_row)
        if is_numbering and not any(_is_same(column, own) for own in others):
            happened = f"its rows start with other numbers, as in {quoted([column[0].line])}"
            words = label_words(column[0].line)
            may_do = steps != {1} or (words and words.isdisjoint(TIMES))
            yield unknown(f"{happened}, which may be allowed", run) if may_do else _fault(trial, run, happened)


def _extremes_swapped(trial: Trial, run: Run, figures: list[Figure]) -> Iterator[Finding]:
    """Rows need no labels, but those that they have must be true."""
    for high, low in product(*([own for own in figures if own.label - {"number"} == {word}] for word in EXTREMES)):
        if high.value < low.value:
            yield _fault(trial, run, f"it printed {quoted(list(dict.fromkeys([high.line, low.line])))}")


def _misfit(trial: Trial, run: Run, column: list[Figure], strict: list[list[Figure]], every: list[Figure]) -> Finding:
    is_regular = len({len(figures_in(row)) for row in trial.rows}) == 1
    longer = [own for own in strict if _count_found(own, column) == len(column)]
    fills_a_line = any(_is_same(figures_in(line), column) for line in {own.line for own in every})
    if longer and is_regular and column[1:] and not fills_a_line:
        return _fault(trial, run, f"it also printed {quoted([_first_extra(longer[0], column).line])}")
    if labelled := _in_another_order(every, column):
        return unknown(f"it prints {quoted(labelled)}, in another order, which may be allowed", run)
    if _count_found(every, column) == len(column) and (longer or not _is_shifted(strict, column)):
        return unknown("it has every number of the table, but we can't make out its rows", run)
    return _missing(trial, run, strict, column)


def _in_another_order(every: list[Figure], column: list[Figure]) -> list[str]:
    """The lines that have just those numbers, if each has a label of its own: `Largest 9` before `Smallest 2`."""
    last = every[-len(column) :]
    are_labelled = len({own.label for own in last} - {frozenset()}) == len(column) > 1
    is_reordered = _is_same(*(sorted(own, key=lambda figure: figure.value) for own in (last, column)))
    return list(dict.fromkeys(own.line for own in last)) if are_labelled and is_reordered else []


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
    best = max(reversed(strict), key=lambda own: (_count_found(own, column), len(own)), default=[])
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

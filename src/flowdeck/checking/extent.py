"""Says how widely a check fails: on how many runs, and whether for more than one reason."""

from itertools import chain

from flowdeck.checking.results import Finding, Verdict
from flowdeck.checking.screens import joined_entries
from flowdeck.checking.vocabulary import Trial, scripts_of

MOST_OTHER_SLIPS = 3


def with_its_extent(failure: Finding, findings: list[tuple[Trial, Finding]], compared: list[Finding]) -> Finding:
    """A run that is in doubt counts neither way. `compared` are the findings from judging the runs together."""
    runs: dict[Verdict, set[str]] = {verdict: set() for verdict in Verdict}
    for trial, finding in findings:
        runs[finding.verdict] |= {trial.enter, *finding.failed_runs}
    failed, right = runs[Verdict.NOT_MET], runs[Verdict.MET] - runs[Verdict.NOT_CHECKED]
    others = _other_slips(failure, compared, right - failed) if compared else []
    also = f"; it also goes wrong with {', and with '.join(map(joined_entries, others))}" * bool(others)
    return failure._replace(
        happened=failure.happened + also, failed_runs=frozenset(failed), run_count=len(failed | right)
    )


def _other_slips(failure: Finding, findings: list[Finding], right: set[str]) -> list[tuple[str, ...]]:
    """The entries of a few more failures, which those to blame for the first don't explain."""
    cleared = {pair for enter in right for pair in enumerate([*chain(*scripts_of(enter)[0])][::-1])}

    def suspects(entries: tuple[str, ...]) -> set[str]:
        """Those that no right run has at the same place from its end."""
        return {entry for place, entry in enumerate(entries[::-1]) if (place, entry) not in cleared}

    failures = [own.run.entries for own in findings if own.run and own.verdict is Verdict.NOT_MET]
    blamed, others = suspects(failure.run.entries if failure.run else ()), []
    for entries in sorted(failures, key=len) if blamed else ():
        if blamed.isdisjoint(entries) and suspects(entries):
            blamed |= suspects(entries)
            others.append(entries)
    return others if len(others) <= MOST_OTHER_SLIPS else []  # so many are more likely one fault

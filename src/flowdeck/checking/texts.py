"""Judges a text that a program works out or picks, such as a word reversed or the winner's name."""

import re

from flowdeck.checking.results import Finding, Verdict, unknown
from flowdeck.checking.screens import has, in_words, last_lines, lines_of, quoted
from flowdeck.checking.words import WORD, label_words, nearest
from flowdeck.runner.console import Run


def judge_text(text: str, label: str | None, run: Run, own_words: set[str]) -> Finding | None:
    """Nothing, if all is well. With no label it is only doubted here, since it is looked for as a number is."""
    failure = None if label is None else Finding(Verdict.NOT_MET, f"it shows “{text}”", in_words(run), run)
    rivals = [entry for entry in run.entries if WORD.search(entry) and not has(entry, text) and not has(text, entry)]
    if failure and text in run.entries and rivals:
        return _judge_pick(text, label_words(label or ""), rivals, failure, run)
    lines, letters = lines_of(*run.screens[1:]), re.sub(r"\W", "", text).lower()
    if showing := [line for line in lines if has(line, text)]:
        is_spelt_so = any("".join(text.split()) in "".join(line.split()) for line in showing)
        is_any_case = label is None and text.islower()
        if is_spelt_so or is_any_case or not _is_worked_out(text, showing, run, own_words):
            return None
    if alike := showing or [line for line in lines if letters[1:] and has(re.sub(r"[^\w\s]", "", line), letters)]:
        return unknown(f"it prints {quoted(alike[:1])} for “{text}”; other signs or capitals may be allowed", run)
    return failure


def _is_worked_out(text: str, lines: list[str], run: Run, own_words: set[str]) -> bool:
    """It is neither an entry nor in the program's own words, whose capitals are free."""
    others = set(WORD.findall(" ".join(lines).casefold())) - own_words
    return text not in run.entries and any(word in text.casefold() for word in others)


def _judge_pick(text: str, label: frozenset[str], rivals: list[str], failure: Finding, run: Run) -> Finding | None:
    """It is one of the entries, so a list of them all has it too. Then the label must show which was picked."""
    named = {line: [own for own in (text, *rivals) if has(line, own)] for line in last_lines(run)}
    named = {line: names for line, names in named.items() if names}
    if not any(text in names for names in named.values()):
        return failure
    labelled = [line for line in named if any(nearest(word, label) in label for word in label_words(line))]
    picked = {name for line in labelled or named for name in named[line]}
    if picked == {text}:
        return None
    if text not in picked:
        return failure._replace(happened=f"it printed {quoted(labelled)}")
    return unknown(f"it prints “{text}” among other entries, and we can't tell whether it picks that one", run)

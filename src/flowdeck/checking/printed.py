"""Compares what an answer printed with the texts of a worked example, whose wording it need not share."""

import re

from flowdeck.checking.figures import Figure, figures_in
from flowdeck.checking.results import Finding, Verdict, unknown
from flowdeck.checking.screens import Sought, has, in_words, lines_of, numbers_in, quoted
from flowdeck.runner.console import Run


def judge_printed(texts: list[str], run: Run) -> Finding | None:
    """Nothing, if all is well. Of each text only the last number must be there; one with none may be worded freely."""
    lines = lines_of(*run.screens)
    places = {text: [count for count, line in enumerate(lines) if has(line, _sought(text))] for text in texts}
    missing = [text for text in texts if not places[text]]
    figures = [figure for line in lines for figure in figures_in(line)]
    if numbered := [text for text in missing if numbers_in(text) and not _is_rounded_among(figures, text)]:
        expected = f"it shows {numbers_in(numbered[0])[-1]:.15g}, as in “{numbered[0]}”"
        return Finding(Verdict.NOT_MET, expected, in_words(run), run)
    if missing:
        return unknown(f"it doesn't print “{missing[0]}”, but may say the same in other words", run)
    if not _are_in_order([places[text] for text in texts]):
        return _out_of_order(texts, lines, run)
    for text in filter(_words, texts):
        worded_alike = [count for count, line in enumerate(lines) if _words(line) == _words(text)]
        if worded_alike and worded_alike[-1] > places[text][-1] and set(worded_alike).isdisjoint(places[text]):
            return unknown(f"it has the number of “{text}”, but goes on to print {quoted([lines[worded_alike[-1]]])}")
    return None


def _is_rounded_among(figures: list[Figure], text: str) -> bool:
    wanted = figures_in(text)[-1]
    return any(0 < own.places < wanted.places and own.is_close_to(wanted.value, wanted.places) for own in figures)


def _sought(text: str) -> Sought:
    return numbers_in(text)[-1] if numbers_in(text) else text


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.casefold())


def _are_in_order(places_of_each: list[list[int]]) -> bool:
    reached = 0
    for places in places_of_each:
        later = [place for place in places if place >= reached]
        if not later:
            return False
        reached = later[0]
    return True


def _out_of_order(texts: list[str], lines: list[str], run: Run) -> Finding | None:
    """Texts that are worded alike are a series, whose order matters. Results with names of their own have no order."""
    if all(_words(text) == _words(texts[0]) for text in texts):
        return Finding(Verdict.NOT_MET, f"it shows {quoted(texts)}, in that order", in_words(run), run)
    for count, text in enumerate(texts):
        own_words = set(_words(text)) - set(_words(" ".join(texts[:count] + texts[count + 1 :])))
        if not any(has(line, _sought(text)) and own_words.intersection(_words(line)) for line in lines):
            return unknown(f"it has the numbers of {quoted(texts)} in another order, which may be allowed")
    return None

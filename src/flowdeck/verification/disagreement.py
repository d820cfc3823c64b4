"""Describes how two forms of a program disagree, on the shortest input that a bounded search finds."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product, zip_longest

from flowdeck.languages.pseudocode.wording import printable
from flowdeck.runner.console import Inputs, Run

SHORTER_INPUTS_TRIED, SECONDS_TO_SHORTEN = 3000, 20
MOST_ENTRIES_SHOWN, LONGEST_ENTRY_SHOWN, LONGEST_LINE_SHOWN = 40, 30, 200

RunForm = Callable[[Inputs], Run]


def _cut(text: str, length: int) -> str:
    return text if len(text) < length else f"{text[: length - 3]}..."


def describe(inputs: Inputs) -> str:
    shown = [repr(_cut(entry, LONGEST_ENTRY_SHOWN)) for entry in inputs.entries[:MOST_ENTRIES_SHOWN]]
    if len(inputs.entries) > len(shown):
        shown.append(f"and {len(inputs.entries) - len(shown):,} more")
    return f"{', '.join(shown) or '(none)'}  with {' '.join([*inputs.options, f'--seed {inputs.seed}'])}"


def _shorter(entries: tuple[str, ...], vocabulary: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for length in range(len(entries)):
        yield entries[:length]
    for width, at in product((2, 1), range(len(entries))):
        yield entries[:at] + entries[at + width :]
    words = list(dict.fromkeys([*entries, *vocabulary]))
    everything = chain.from_iterable(product(words, repeat=length) for length in range(len(entries)))
    yield from islice(everything, SHORTER_INPUTS_TRIED)


def shortest(inputs: Inputs, vocabulary: Sequence[str], fails: Callable[[Inputs], bool], seconds: float) -> Inputs:
    """Drops entries while the run still fails, then tries every shorter input that it has time for."""
    deadline = time.monotonic() + seconds
    while True:
        for entries in _shorter(inputs.entries, vocabulary):
            if time.monotonic() > deadline:
                return inputs
            if fails(inputs._replace(entries=entries)):
                inputs = inputs._replace(entries=entries)
                break
        else:
            return inputs


def _first_difference(form: str, expected: str, actual: str, where: str, reference: str) -> list[str]:
    pairs = zip_longest(expected.split("\n"), actual.split("\n"), fillvalue="(nothing more)")
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got:
            return [
                f"  first difference, at line {number} of {where}:",
                f"    {reference + ':':<12}{printable(_cut(wanted, LONGEST_LINE_SHOWN))}",
                f"    {form + ':':<12}{printable(_cut(got, LONGEST_LINE_SHOWN))}",
            ]
    return []


def _difference(form: str, expected: Run, actual: Run, reference: str) -> list[str]:
    if expected.text != actual.text:
        return _first_difference(form, expected.text, actual.text, "the transcript", reference)
    wanted, got = expected.files or {}, actual.files or {}
    for name in sorted({*wanted, *got}):
        if wanted.get(name) != got.get(name):
            texts = [files.get(name, b"(no such file)").decode(errors="replace") for files in (wanted, got)]
            return _first_difference(form, texts[0], texts[1], f"the file {name!r}", reference)
    return []


def explain(
    form: str,
    run_reference: RunForm,
    run_form: RunForm,
    failing: Inputs,
    vocabulary: Sequence[str] = (),
    seconds: float = SECONDS_TO_SHORTEN,
    reference: str = "Python",
) -> str:
    def differs(inputs: Inputs) -> bool:
        expected = run_reference(inputs)
        return not expected.hit_limit and not expected.matches(run_form(inputs))

    inputs = shortest(failing, vocabulary, differs, seconds)
    expected, actual = run_reference(inputs), run_form(inputs)
    lines = [f"the {form} and the {reference} disagree", f"  shortest input: {describe(inputs)}"]
    lines += _difference(form, expected, actual, reference)
    lines += [f"  {printable(run.error)}" for run in (expected, actual) if run.error]
    return "\n".join(lines)

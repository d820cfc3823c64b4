"""Reads a program's own questions, such as `Again? (y/n)` or the menu `1) large  2) small`."""

import re
from functools import lru_cache

from flowdeck.checking.screens import has

OPTION = re.compile(r"(?<![\w.])(\d|[A-Za-z])['\"]?\s*(?:[).:=\]]|-+>?|\bfor\b)")
INITIAL = re.compile(r"[(\[]([A-Za-z])[)\]](?=[a-z])")  # as in `(Q)uit`
YES, NO = ("y", "yes"), ("n", "no")
AGAIN = re.compile(r"again|another|continue|\bmore\b|keep|go on|repeat|\bnew\b", re.I)
STOP = re.compile(r"\b(quit|stop|exit|done|finished)\b", re.I)
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
Choices = dict[str, list[str]]  # each choice, and the other words for it


def _options(screen: str) -> dict[str, str]:
    _, *keys_and_texts = OPTION.split(screen)
    texts = [text.strip().partition("\n")[0] for text in keys_and_texts[1::2]]
    return dict(zip(map(str.lower, keys_and_texts[::2]), texts, strict=True))


@lru_cache(maxsize=1024)  # a program asks the same few questions in every run
def yes_and_no(prompt: str) -> tuple[str, str] | None:
    """What it offers for yes and for no."""
    keys = [[key for key, text in _options(prompt).items() if has(text[:4], word)] for word in ("yes", "no")]
    if all(keys) and keys[0][0].isdigit():
        return keys[0][0], keys[1][0]
    yes, no = re.search(r"\by(es)?\b", prompt, re.I), re.search(r"\bno?\b", prompt, re.I)
    if not yes:
        return None
    pair = yes[0], no[0] if no else "n" if len(yes[0]) == 1 else "no"
    return pair if "".join(pair).isupper() or not no else (pair[0].lower(), pair[1].lower())


def wants_yes_or_no(prompt: str) -> bool:
    """Unlike `Enter y:`."""
    return bool(re.search(r"\by(es)?\W+(or\W+)?no?\b", prompt, re.I))


@lru_cache(maxsize=1024)
def go_on_and_stop(prompt: str) -> tuple[str, str] | None:
    """If it asks whether to go round again, the replies."""
    pair = yes_and_no(prompt)
    if AGAIN.search(prompt):
        return pair or (("y", "n") if re.search(r"(again|continue|another( \w+)?)\?$", prompt, re.I) else None)
    return pair[::-1] if pair and STOP.search(prompt) else None


def _mentioned(text: str, choices: Choices) -> list[str]:
    def names(choice: str) -> list[int | float | str]:
        number = [int(choice), *NUMBER_WORDS[int(choice) :][:1]] if choice.isdecimal() else [choice]
        return [*number, *choices[choice]]

    return [choice for choice in choices if has(text, names(choice))]


def menu_keys(screen: str, choices: Choices) -> dict[str, str]:
    """For each choice that just one option names, that option's key."""
    options = _options(INITIAL.sub(r"\1) \1", screen))
    meant = {key: _mentioned(text, choices) for key, text in options.items()}
    keys = {choice: [key for key in options if meant[key] == [choice]] for choice in choices}
    as_shown = {key.lower(): key for key in OPTION.findall(screen)}
    return {choice: as_shown.get(found[0], found[0]) for choice, found in keys.items() if len(found) == 1}


def meaning_of(entry: str, screen: str, choices: Choices) -> str | None:
    """The choice that the entry stands for, going by what the screen says, or None if it doesn't say."""
    options, pair, entry = _options(screen), yes_and_no(screen), entry.lower()
    if len(options) > 1 and len(meant := _mentioned(options.get(entry, ""), choices)) == 1:
        return meant[0]
    if entry in (*YES, *NO) or (pair and entry in pair):
        asked = "".join(re.findall(r"[^.!?:\n]*\?", screen)[-1:])
        if len(meant := _mentioned(re.split("instead|rather|otherwise", asked)[0], choices)) != 1 or len(choices) != 2:
            return None
        is_yes = entry in YES or (pair is not None and entry == pair[0])
        return meant[0] if is_yes else next(choice for choice in choices if choice != meant[0])
    words = [word for word in re.findall(r"[a-z]+", screen.lower()) if word[0] == entry]
    meant = _mentioned(" ".join([entry, *words]), choices)
    return meant[0] if len(meant) == 1 else None

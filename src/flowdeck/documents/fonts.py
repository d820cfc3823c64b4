"""Finds the characters that our own font lacks, and whether this machine has a font for them."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from flowdeck.flowchart.render import FONT_FILE

Warn = Callable[[str], None]


@cache
def _characters(path: str, index: int = 0) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except Exception:  # a damaged font, in any of the ways that fontTools reports one, supplies nothing
        return frozenset()


def beyond_our_font(text: str) -> set[str]:
    unusual = {c for c in set(text) if c > "\xff" and c.isprintable() and not "\ufe00" <= c <= "\ufe0f"}
    return {character for character in unusual if ord(character) not in _characters(str(FONT_FILE))}


def in_no_font(texts: Iterable[str]) -> list[str]:
    missing = beyond_our_font("".join(texts))
    if missing:
        import typst

        for font in typst.Fonts(include_embedded_fonts=False).fonts():
            if missing and font.path and Path(font.path).is_file():
                missing = {c for c in missing if ord(c) not in _characters(str(font.path), font.index)}
    return sorted(missing)


def check_fonts(texts: Iterable[str], warn: Warn) -> None:
    if missing := in_no_font(texts):
        listed = ", ".join(f"{character} (U+{ord(character):04X})" for character in missing[:8])
        warn(f"no font on this machine has {listed}{' and more' * (len(missing) > 8)}; install one that does")

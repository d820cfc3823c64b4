"""Finds the characters that our own font lacks, and whether this machine has a font for them."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from flowdeck.flowchart.render import FONT_FILE

Warn = Callable[[str], None]
MOST_LISTED = 8


@cache
def _characters(path: str, index: int) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except Exception:  # a damaged font, in any of the ways that fontTools reports one, supplies nothing
        return frozenset()


def _needs_a_glyph(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return character.isprintable() and not is_variation_selector


def _lacking(characters: set[str], font_path: str, index: int = 0) -> set[str]:
    return {character for character in characters if ord(character) not in _characters(font_path, index)}


def beyond_our_font(text: str) -> set[str]:
    """Our font has all of Latin-1, so most text is answered without opening it."""
    unusual = {character for character in set(text) if character > "\xff" and _needs_a_glyph(character)}
    return _lacking(unusual, str(FONT_FILE))


def in_no_font(texts: Iterable[str]) -> list[str]:
    missing = beyond_our_font("".join(texts))
    if missing:
        import typst

        for font in typst.Fonts(include_embedded_fonts=False).fonts():
            if font.path and Path(font.path).is_file():
                missing = _lacking(missing, str(font.path), font.index)
    return sorted(missing)


def check_fonts(texts: Iterable[str], warn: Warn) -> None:
    if missing := in_no_font(texts):
        from flowdeck.algorithm import remedies  # only now, so that a chart starts sooner

        listed = ", ".join(f"{character} (U+{ord(character):04X})" for character in missing[:MOST_LISTED])
        more = " and more" if len(missing) > MOST_LISTED else ""
        warn(remedies.INSTALL_A_FONT(listed + more))

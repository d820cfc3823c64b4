"""Tells a misspelt word from a word of its own."""

MOST_COMPARED = 200  # names that another could be a slip for


def is_near(typed: str, meant: str) -> bool:
    """Whether one slip of the fingers tells them apart: a letter added, dropped, changed, or swapped with the next."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    start = next((n for n, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    a, b = typed[start:], meant[start:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def is_a_slip(name: str, known: str) -> bool:
    """Whether the name is likelier a misspelling of the known one than a name of its own, like cards or card2."""
    typed, meant = name.lower(), known.lower()
    if typed == meant:
        return len(name) > 1
    is_a_sibling = typed.rstrip("s0123456789") == meant.rstrip("s0123456789") or typed[:-1] == meant[:-1]
    return len(meant) > 3 and typed[0] == meant[0] and is_near(typed, meant) and not is_a_sibling

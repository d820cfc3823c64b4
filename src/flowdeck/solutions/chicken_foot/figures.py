"""Draws the picture of a chicken foot."""

HALF = 40
GRID = [(x, y) for y in (9, 20, 31) for x in (9, 20, 31)]
PIPS = {2: (0, 8), 3: (0, 4, 8), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 1, 2, 6, 7, 8), 9: tuple(range(9))}


def bone(left: int, right: int, x: int, y: int, angle: int = 0) -> str:
    """A bone whose left edge has its middle at x, y."""
    pips = "".join(
        f'<circle cx="{GRID[pip][0] + HALF * side}" cy="{GRID[pip][1]}" r="3.4" fill="currentColor"/>'
        for side, number in enumerate((left, right))
        for pip in PIPS[number]
    )
    outline = f'<rect width="{2 * HALF}" height="{HALF}" rx="5"/><path d="M{HALF} 0v{HALF}"/>'
    moved = f"translate({x} {y}) rotate({angle}) translate(0 -{HALF // 2})"
    return f'<g transform="{moved}"><g fill="none" stroke="currentColor" stroke-width="1.5">{outline}</g>{pips}</g>'


def figures() -> dict[str, str]:
    leg = [bone(9, 3, 10, 120), bone(3, 5, 92, 120), bone(5, 5, 194, 80, 90)]
    toes = [bone(5, 2, 229, 84, -35), bone(5, 6, 216, 120), bone(5, 4, 229, 156, 35)]
    label = "A chain of bones ends in a double five, laid crosswise. Three bones with a five fan out from it like toes."
    opening = f'<svg viewBox="0 15 330 210" style="max-width:18rem" role="img" aria-label="{label}">'
    return {"foot": f'<div class="plot">{opening}{"".join(leg + toes)}</svg></div>'}

"""Makes the names in a requirement lead to the functions, classes and files that they name."""

import re
from collections.abc import Collection

from flowdeck.publishing.site.program_views import ProgramViews

LINK_OR_NAME = re.compile(r"\[[^\]]*\]\([^)]*\)|`([^`]+)`")


def linked(text: str, programs: Collection[ProgramViews]) -> str:
    """Programs share names, so one that the text mentions comes first, and one that is shown in part comes last."""
    ranked = sorted(programs, key=lambda views: (not _is_mentioned(views, text), views.program.only_reachable))

    def link(found: re.Match[str]) -> str:
        for views in ranked:
            if spot := views.spots.get(found[1]):
                return f"[{found[0]}]({spot.page}#{spot.anchor})"
        return found[0]

    return LINK_OR_NAME.sub(link, text)


def _is_mentioned(views: ProgramViews, text: str) -> bool:
    return f"]({views.name}.md" in text or f"`{views.program.target.path.name}`" in text

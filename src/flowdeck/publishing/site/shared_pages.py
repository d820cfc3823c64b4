"""The pages that every course shares, and which of them an edition has."""

import posixpath
import re
from collections.abc import Container
from pathlib import Path

from flowdeck.files import files_in
from flowdeck.publishing.edition import Edition

# A file that is not named here goes into no edition but the checkout's own.
FOR_STUDENTS = ("index.md", "assets/", "guides/", "manual/command-line.md", "manual/translation.md")
FOR_INSTRUCTORS = (*FOR_STUDENTS, "manual/")
FOR_DEVELOPERS_ONLY = ("manual/architecture.md", "manual/performance.md", "manual/contributing.md")

PAGE_LINK = re.compile(r"\[(?P<words>[^\[\]]*)\]\((?P<page>[^():#\s]+\.md)(#[^)]*)?\)")
NAVIGATION_ENTRY = re.compile(r"(?m)^ *- (?:.*: )?(?P<page>\S+\.md)\n")


def shared_files(docs: Path, edition: Edition) -> dict[str, bytes]:
    wanted = FOR_STUDENTS if edition.student else FOR_INSTRUCTORS
    files = {}
    for name, path in files_in(docs).items():
        if name.startswith(wanted) and name not in FOR_DEVELOPERS_ONLY:
            files[name] = path.read_bytes()
    return files


def without_dead_links(name: str, text: str, present: Container[str]) -> str:
    """A link to a page that the edition lacks becomes its words alone."""

    def mended(link: re.Match[str]) -> str:
        page = posixpath.normpath(posixpath.join(posixpath.dirname(name), link["page"]))
        return link[0] if page in present else link["words"]

    return PAGE_LINK.sub(mended, text)


def navigation_among(navigation: str, present: Container[str]) -> str:
    return NAVIGATION_ENTRY.sub(lambda entry: entry[0] if entry["page"] in present else "", navigation)

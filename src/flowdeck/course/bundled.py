"""Where the guides, the theme and a new course's files are: in the wheel, or else in the checkout that is running."""

from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError

PACKAGE = Path(__file__).parents[1]
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]


def root() -> Path:
    """The folder that has docs/, starter/ and mkdocs.yml."""
    if not (ROOT / "starter").is_dir() or not (ROOT / "mkdocs.yml").is_file():
        hint = "An instructor installs flowdeck from its repository."
        raise FlowdeckError("this copy of flowdeck is for a course's students, and can't make a course", hint=hint)
    return ROOT

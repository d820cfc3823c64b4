"""Writes an edition's contents where MkDocs will find them, then has it build the site."""

import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError, Problems
from flowdeck.course import catalog
from flowdeck.files import files_in
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.site.contents import GENERATED, SiteContents
from flowdeck.saving import RECORD, OutputFolder, clean
from flowdeck.verification import committed

SNIPPETS, SETTINGS, MKDOCS_FILE = "build/snippets", "build/nav.yml", "mkdocs.yml"
SOURCES_RECORD = f"build/{RECORD}"
SITES = FULL, STUDENT = "site", "site-student"
KEPT_FOLDER = "kept"  # outside every site, since a changed page may hold a solution
MADE_FROM_COURSE = (GENERATED, "workbench")  # any other file in these could be a withdrawn solution's
SITE_NAMES = re.compile(r"(assets|assignments|guides|manual|pseudocode|search)/|workbench|(index|404|sitemap)\.")
BUILT_LAST, LONGEST_BUILD = "search/search_index.js", 600  # seconds


def build_site(root: Path, student: bool, pages_only: bool) -> Path:
    """Builds the current course's site in `root`. With a mistake it builds the rest, and then raises Problems."""
    source, mistakes = generate(root, student)
    built = source / "docs" if pages_only else root / (STUDENT if student else FULL)
    if not pages_only:
        with tempfile.TemporaryDirectory(prefix="flowdeck-") as scratch:  # MkDocs empties the folder that it is given
            mistakes += _run_mkdocs(source, Path(scratch))
            files = {name: path.read_bytes() for name, path in files_in(Path(scratch)).items()}
        kept_in = root / KEPT_FOLDER / built.name
        with OutputFolder(built, built / RECORD, kept_in=kept_in, earlier=_as_last_built(built)) as output:
            _replace(output, files, MADE_FROM_COURSE)
    if mistakes:
        distinct = {str(mistake): mistake for mistake in mistakes}
        raise Problems([*distinct.values(), FlowdeckError(f"The rest is built, in {built}.")])
    return built


def generate(root: Path, student: bool) -> tuple[Path, list[FlowdeckError]]:
    """Gives the folder to run MkDocs in, and the course's mistakes.

    A checkout's full edition is built in place, so that `mkdocs serve` follows edits. Any other has a copy in build/.
    """
    course = catalog.current()
    ours = root if course.is_built_in else catalog.bundled_sources()
    is_in_place = course.is_built_in and not student
    source = root if is_in_place else root / "build" / ("student" if student else "full")
    contents = SiteContents(Edition(course, student), ours / "docs", is_in_place)
    pages = contents.generated | contents.workbench
    files = {f"{SNIPPETS}/{name}": data for name, data in contents.snippets.items()}
    files[SETTINGS] = contents.settings().encode()
    if is_in_place:
        contents.mistakes += committed.update(root)
    else:
        pages = contents.shared | pages
        files[MKDOCS_FILE] = (ours / MKDOCS_FILE).read_bytes()
    files |= {f"docs/{name}": data for name, data in pages.items()}
    folders = (SNIPPETS, *(f"docs/{name}" for name in MADE_FROM_COURSE)) if is_in_place else (SNIPPETS, "docs")
    kept_in = root / KEPT_FOLDER / source.relative_to(root)
    earlier = [*files, *_names_in(source, folders)]
    with OutputFolder(source, source / SOURCES_RECORD, kept_in=kept_in, earlier=earlier) as output:
        _replace(output, files, folders)
    return source, contents.mistakes


def _replace(output: OutputFolder, files: dict[str, bytes], own_folders: tuple[str, ...]) -> None:
    """Nothing else stays in `own_folders`. Elsewhere, what flowdeck didn't write stays where it is."""
    output.remove({*output.entries, *output.earlier, *_names_in(output.folder, own_folders)} - files.keys())
    output.write(files)


def _names_in(root: Path, folders: tuple[str, ...]) -> list[str]:
    return [f"{folder}/{name}" for folder in folders for name in files_in(root / folder)]


def _as_last_built(site: Path) -> list[str]:
    """The files that have a site's names, and date from its last build."""
    times = {name: path.stat().st_mtime for name, path in files_in(site).items() if SITE_NAMES.match(name)}
    if BUILT_LAST not in times or "workbench.html" not in times:
        return []
    return [name for name, time in times.items() if 0 <= times[BUILT_LAST] - time < LONGEST_BUILD]


def remove_built() -> None:
    """What `make clean` does in a checkout."""
    Path("submission/.done").unlink(missing_ok=True)
    clean(Path("submission"))
    clean(Path(), Path(SOURCES_RECORD))
    for name in SITES:
        clean(Path(name), Path(name, RECORD))
    shutil.rmtree("build", ignore_errors=True)


def _run_mkdocs(source: Path, site: Path) -> list[FlowdeckError]:
    """Gives its warnings, such as a link that leads nowhere."""
    if not find_spec("material"):
        hint = 'Install flowdeck again with its `site` extra: in its repository, pip install ".[site]"'
        raise FlowdeckError("building the site needs MkDocs", hint=hint)
    command = [sys.executable, "-P", "-X", "utf8", "-m", "mkdocs", "--no-color", "build", "--site-dir", str(site)]
    built = subprocess.run(command, cwd=source, capture_output=True, encoding="utf-8", errors="replace")
    if built.returncode:
        raise FlowdeckError(f"MkDocs could not build the site:\n{built.stderr.strip()}")
    return [FlowdeckError(warning) for warning in re.findall(r"(?m)^WARNING +- +(.*)", built.stderr)]

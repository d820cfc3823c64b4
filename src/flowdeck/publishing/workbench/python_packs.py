"""The downloads that the workers are made of."""

import re
from hashlib import sha256
from importlib.metadata import distribution

from flowdeck.publishing.bundling import built
from flowdeck.publishing.bundling.packs import SITE_PACKAGES, pack, unpack
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.package import package_files

IMPORT = re.compile(rb"(?m)^ *from flowdeck\.(\w+)")
FONTS = "flowdeck/flowchart/fonts/"
# The modules that search a file that is opened.
SEARCH = """annotations contents kinds levels misgivings numbering outline passages pasted_python programs prominence
    routines tables wrapping""".split()

# Modules that the first chart doesn't need, by the start of their names. A worker that misses one is sent its pack.
FETCHED_LATER = {
    "tools": (
        "flowdeck.checking",
        "flowdeck.player",
        "flowdeck.documents",
        "flowdeck.languages.python.writing",
        *(f"flowdeck.languages.finding.{name}" for name in SEARCH),
    ),
    "readers": (
        "pypdf",  # which is asked for a diagram before our own reader is
        "flowdeck.intake.pdf",
        "flowdeck.intake.markdown",
        "flowdeck.intake.rich_text",
        "flowdeck.intake.draw",
        "flowdeck.drawings",
        "flowdeck.languages.flowgorithm",
    ),
    "cpp-writing": ("flowdeck.languages.cpp.writing",),
    "cpp": ("flowdeck.languages.cpp", "flowdeck.runner.cpp.expressions", "flowdeck.runner.cpp.statements"),
}
# Each of these stages has a pack of that name, which the modules join.
LIBRARIES = {"readers": built.READERS, "cpp": built.CPP}


def own_packs(edition: Edition) -> dict[str, bytes]:
    """flowdeck itself, with the edition's course. Only the PDF engine needs the font."""
    files = _within_reach(package_files(edition))
    packs = {name: unpack(stage.files()[f"{name}.pack"]) for name, stage in LIBRARIES.items()}
    packs["flowdeck"] = _text_decoder()
    compiled = unpack(built.BYTECODE.files()["bytecode.pack"])
    for name, data in files.items():
        bytecode = compiled.get(sha256(name.encode() + data).hexdigest())
        packs.setdefault(_pack_of(name), {})[SITE_PACKAGES + name + ("c" if bytecode else "")] = bytecode or data
    return {f"{name}.pack": pack(contents, effort=6) for name, contents in packs.items()}


def _pack_of(file: str) -> str:
    if file == "flowdeck/languages/cpp/__init__.py":  # so that writing C++ doesn't fetch its grammar
        return "flowdeck"
    later = (name for name, modules in FETCHED_LATER.items() if file.replace("/", ".").startswith(modules))
    return next(later, "font" if file.startswith(FONTS) else "flowdeck")


def _within_reach(files: dict[str, bytes]) -> dict[str, bytes]:
    """The course, and the packages that the workbench's imports lead to."""
    packages = ["__init__", "solutions", "workbench"]
    for package in packages:
        sources = b"\n".join(data for name, data in files.items() if _package_of(name) == package)
        packages += {imported.decode() for imported in IMPORT.findall(sources)} - set(packages)
    return {name: data for name, data in files.items() if _package_of(name) in packages}


def _package_of(name: str) -> str:
    return name.split("/")[1].removesuffix(".py")


def _text_decoder() -> dict[str, bytes]:
    """charset-normalizer, as it is installed here, with its licence and without its compiled parts."""
    paths = sorted(distribution("charset-normalizer").files or [])
    wanted = [path for path in paths if (path.suffix == ".py" and len(path.parts) == 2) or path.name == "LICENSE"]
    return {SITE_PACKAGES + path.as_posix(): path.read_binary() for path in wanted}

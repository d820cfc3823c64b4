"""The downloads that the workers are made of."""

import re
from hashlib import sha256
from importlib.metadata import distribution

from flowdeck.publishing.bundling import built
from flowdeck.publishing.bundling.packs import SITE_PACKAGES, pack, unpack
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.package import package_files

IMPORT = re.compile(rb"(?m)^ *from flowdeck\.(\w+)")
READER = re.compile(r"flowdeck/intake/(pdf\w*|markdown|rich_text)\.pyc?$")  # which goes with its library
FONTS = "flowdeck/flowchart/fonts/"


def own_packs(edition: Edition) -> dict[str, bytes]:
    """flowdeck itself, with the edition's course. Only the PDF engine needs the font."""
    files = _within_reach(package_files(edition))
    font = {SITE_PACKAGES + name: files.pop(name) for name in list(files) if name.startswith(FONTS)}
    compiled = unpack(built.BYTECODE.files()["bytecode.pack"])
    code = _text_decoder()
    for name, data in files.items():
        bytecode = compiled.get(sha256(name.encode() + data).hexdigest())
        code[SITE_PACKAGES + name + ("c" if bytecode else "")] = bytecode or data
    readers = unpack(built.READERS.files()["readers.pack"])
    readers |= {name: code.pop(name) for name in list(code) if READER.search(name)}
    later = {"font.pack": pack(font, effort=6), "readers.pack": pack(readers, effort=6)}
    return {"flowdeck.pack": pack(code)} | later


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

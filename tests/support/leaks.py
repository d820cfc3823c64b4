"""Searches every file of a folder, inside archives too, for the lines of a solution."""

import gzip
import html
import io
import re
import zipfile
from collections import defaultdict

from flowdeck.conversions import to_cpp
from flowdeck.publishing.bundling import built
from flowdeck.publishing.bundling.packs import unpack
from support.pdfs import pdf_text
from support.sweeping import IS_SWEEP

TELLING_LENGTH = 33  # a line this long, without its spaces, belongs to one program alone
PIECE = 12  # characters


def squeezed(text):
    return "".join(text.split())


def telling_lines(programs):
    lines = []
    for program in programs:
        target = program.target
        lines += target.listing.lines
        for path in target.translated_texts:
            lines += path.read_text("utf-8").split("\n")
        if program.assignment.shows_cpp:
            cpp = to_cpp(target)
            own = [*cpp.early_variables, *cpp.prototypes, *(line for body in cpp.routines.values() for line in body)]
            lines += [line for line in own if "random numbers" not in line]  # which the writer itself has
    return {line for line in map(squeezed, lines) if len(line) >= TELLING_LENGTH and "import" not in line}


def other_peoples_software():
    """Python, Typst and a font, as they were built from their makers' packages. They are nine tenths of a site."""
    return {data for stage in (built.INTERPRETER, built.DOCUMENTS, built.CJK_FONT) for data in stage.files().values()}


def contents(name, data):
    """The text of a file, or of each file inside it."""
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for inner in archive.namelist():
                yield from contents(f"{name}/{inner}", archive.read(inner))
    elif name.endswith(".pack"):
        for inner, file in unpack(data).items():
            yield from contents(f"{name}/{inner}", file)
    elif data.startswith(b"\x1f\x8b"):
        yield from contents(name, gzip.decompress(data))
    elif data.startswith(b"%PDF"):
        yield name, pdf_text(data)
    else:
        yield name, b"".join(re.findall(rb"[^\0-\x08]{12,}", data)).decode(errors="replace")


def readings(name, text):
    """As it is, and as a browser would show it."""
    yield text
    if name.endswith((".html", ".svg", ".json", ".js")):
        yield html.unescape(re.sub(r"<[^<>]*>", "", text.replace('\\"', '"')))


def pieces(text, stride):
    return (text[at : at + PIECE] for at in range(0, len(text) - PIECE + 1, stride))


def leaks(folder, lines):
    """Each of the lines that some file has, with that file's name.

    Looking for every line in every file is slow. Wherever a long line stands, it has one of the text's pieces whole.
    """
    short = {line for line in lines if len(line) < 2 * PIECE}
    owners = defaultdict(set)
    for line in set(lines) - short:
        for piece in pieces(line, 1):
            owners[piece].add(line)
    found, passed_over = {}, () if IS_SWEEP else other_peoples_software()
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        if (data := path.read_bytes()) in passed_over:
            continue
        for name, text in contents(path.relative_to(folder).as_posix(), data):
            for reading in map(squeezed, readings(name, text)):
                suspects = short.union(*map(owners.get, owners.keys() & pieces(reading, PIECE))) if owners else short
                found |= {line: name for line in suspects if line in reading}
    return found

"""Runs under Pyodide, at build time. Compiling in the browser would take most of the workbench's time to start."""

import sys

AT_START = set(sys.modules)

# What flowdeck imports to draw, run and check. Any other module still works, and is compiled when it is imported.
OFTEN_USED = """__future__ ast base64 collections.abc contextlib copy dataclasses decimal difflib encodings.utf_8_sig
    enum functools html importlib.util json keyword pathlib posixpath random re shutil string tempfile textwrap tokenize
    tomllib traceback typing unicodedata weakref""".split()
# Left out of the first download. Real Python and the PDF engine get them.
SELDOM_USED = """_aix_support _android_support _apple_support _ios_support _osx_support _pydatetime _pydecimal _pyio
    _pyrepl aifc antigravity argparse bdb cProfile cmd configparser ctypes dbm doctest email ftplib getopt http imaplib
    ipaddress mailbox mimetypes modulefinder multiprocessing netrc optparse pdb pickle pickletools plistlib poplib
    profile pstats pyclbr pydoc pydoc_data shelve smtplib socketserver sqlite3 tarfile timeit trace tracemalloc turtle
    unittest uuid venv wave webbrowser wsgiref xmlrpc zipapp zoneinfo""".split()


def _bytecode(source, file, optimize):
    """The contents of a .pyc file that stands without its source."""
    import marshal
    from importlib.util import MAGIC_NUMBER

    code = compile(source, file, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def library():
    """Splits the standard library into core.zip and rest.zip. They are packed later, so are not compressed."""
    for name in OFTEN_USED:
        __import__(name)
    whole = next(path for path in sys.path if path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    needed_to_start = {name.partition(".")[0] for name in AT_START}

    from zipfile import ZipFile, ZipInfo

    with ZipFile(whole) as source, ZipFile("/out/core.zip", "w") as core, ZipFile("/out/rest.zip", "w") as rest:
        for name in sorted(source.namelist()):
            data, top = source.read(name), name.partition("/")[0].removesuffix(".py")
            if f"{whole}/{name}" in used:
                keeps_docstrings = "pyodide" in top  # which reads its own
                name, data = f"{name}c", _bytecode(data, f"{whole}/{name}", 0 if keeps_docstrings else 2)
            (rest if top in SELDOM_USED and top not in needed_to_start else core).writestr(ZipInfo(name), data)


def package():
    """Compiles flowdeck. Each file is named for its source, as publishing/workbench/ looks for it."""
    from hashlib import sha256
    from pathlib import Path

    for path in sorted(Path("/src/flowdeck").rglob("*.py")):
        name, source = path.relative_to("/src").as_posix(), path.read_bytes()
        if name.split("/")[1] != "solutions":
            file = f"/lib/packages/{name}"
            Path("/out", sha256(name.encode() + source).hexdigest()).write_bytes(_bytecode(source, file, 2))

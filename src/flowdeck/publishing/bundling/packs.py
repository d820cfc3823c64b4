"""A pack is one download: gzip of a line of JSON that gives each file's path and size, and then the files.

web/workbench/engine/packs.js reads it. It is smaller than a zip, and a browser can undo gzip by itself.
"""

import gzip
import json
from collections.abc import Mapping

SITE_PACKAGES = "/lib/packages/"  # where in a worker's file system the Python packages go


def pack(files: Mapping[str, bytes], effort: int = 9) -> bytes:
    sizes = json.dumps([(path, len(data)) for path, data in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), effort, mtime=0)


def unpack(packed: bytes) -> dict[str, bytes]:
    sizes, _, contents = gzip.decompress(packed).partition(b"\n")
    files, position = {}, 0
    for path, size in json.loads(sizes):
        files[path] = contents[position : position + size]
        position += size
    return files

"""The licences of what the workbench is made from, as files named for what they cover."""

import json
from collections.abc import Iterable

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.publishing.bundling.tools import npm_package

# These packages come without the text of their licences. Each part has its notice, and its licence's SPDX name.
UNSTATED = {
    "pyodide": [
        ("Pyodide, by its contributors and Mozilla. Its source is at github.com/pyodide/pyodide.", "MPL-2.0"),
        (
            "It includes Python, copyright the Python Software Foundation; see docs.python.org/3/license.html.",
            "PSF-2.0",
        ),
        ("It includes Emscripten's runtime, copyright the Emscripten authors.", "MIT"),
    ],
    "@viz-js/viz": [
        ("Viz.js, copyright Michael Daines. It includes Expat, copyright the Expat maintainers.", "MIT"),
        ("It includes Graphviz, whose source is at graphviz.org.", "EPL-2.0"),
    ],
}


def of_npm_packages(names: Iterable[str]) -> dict[str, bytes]:
    return {f"licences/{name.lstrip('@').replace('/', '-')}.txt": _licence(name) for name in names}


def _licence(name: str) -> bytes:
    if name in UNSTATED:
        return "\n\n\n".join(f"{notice}\n\n{_standard_text(key)}" for notice, key in UNSTATED[name]).encode()
    for path in sorted(npm_package(name).glob("LICEN[CS]E*")):
        return path.read_bytes()
    raise FlowdeckError(f"the npm package {name} has no licence file", hint=f"Describe its licence in {__file__}.")


def _standard_text(key: str) -> str:
    described = json.loads((npm_package("spdx-license-list") / "licenses" / f"{key}.json").read_text("utf-8"))
    return str(described["licenseText"])

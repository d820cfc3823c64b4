"""Runs npm, Node, esbuild and pip. Each download is held to a hash in a lock file."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.publishing.bundling.stages import CHECKOUT, BuildStage

NPM_FILES = ("package.json", "package-lock.json", ".npmrc")


def _run(purpose: str, command: Sequence[str | Path], folder: Path) -> None:
    # The environment's own Node comes first, whether or not the environment has been activated.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    program = shutil.which(command[0], path=path)
    if not program:
        raise FlowdeckError(f"cannot {purpose} without {command[0]}", hint='Run: pip install -e ".[site]"')
    done = subprocess.run(
        [program, *command[1:]],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise FlowdeckError(f"cannot {purpose}:\n{(done.stderr or done.stdout).strip()[-3000:]}")


def _install(folder: Path) -> None:
    for name in NPM_FILES:
        shutil.copy(CHECKOUT / name, folder)
    _run("fetch the npm packages", ["npm", "ci", "--omit=dev"], folder)


NPM = BuildStage("npm", ("package-lock.json",), _install)


def npm_package(name: str) -> Path:
    return NPM.folder() / "node_modules" / name


def esbuild(entry: Path, out: Path, *options: str) -> set[str]:
    """Bundles a script or a style sheet into the folder. Gives the names of the npm packages that went into it."""
    manifest = json.loads((CHECKOUT / "package.json").read_text("utf-8"))
    # An alias is looked for from the current folder, so a node_modules/ above the entry can't supply other versions.
    aliases = [f"--alias:{name}={name}" for name in manifest["dependencies"]]
    target = ",".join(browser + version for browser, version in manifest["oldestBrowsers"].items())
    report = out / "report.json"
    common = ["--bundle", "--minify", f"--target={target}", "--log-level=error", "--legal-comments=none"]
    files = [f"--outdir={out}", f"--metafile={report}", "--loader:.ttf=file", "--loader:.svg=dataurl"]
    command = [*common, *files, *aliases, *options]
    _run(f"bundle {entry.name}", ["node", npm_package("esbuild") / "bin/esbuild", entry, *command], NPM.folder())
    inputs = json.loads(report.read_text("utf-8"))["inputs"]
    report.unlink()
    return {_package_of(path) for path in inputs if "node_modules/" in path}


def _package_of(path: str) -> str:
    parts = path.rpartition("node_modules/")[2].split("/")
    return "/".join(parts[: 2 if parts[0].startswith("@") else 1])


def run_in_pyodide(job: str, out: Path) -> None:
    """Only the browser's own Python can compile for it. `job` is a function of web/build/precompile.py."""
    command: list[str | Path] = ["node", CHECKOUT / "web/build/run-in-pyodide.js", npm_package("pyodide"), job, out]
    _run("compile Python for the browser", command, CHECKOUT)


def download_wheels(lock: Path, out: Path) -> None:
    """Those built for the Pyodide in package.json."""
    platform = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
    wanted: list[str | Path] = ["--no-deps", "--require-hashes", "--requirement", lock, "--dest", out]
    _run("fetch the browser's wheels", [sys.executable, "-P", "-m", "pip", "download", *platform, *wanted], out)

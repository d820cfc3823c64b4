"""Runs a user's Python in a child process, in a scratch folder, with limits.

The limits stop a program that has run away. They don't confine one: it can do whatever its user can.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import Place
from flowdeck.files import write_all
from flowdeck.runner.console import Failure, Inputs, Run

PACKAGE_PARENT = Path(__file__).resolve().parents[2]  # the child must get this flowdeck, however it was found
CLOCK_ALLOWANCE = 3  # the clock may run this many times longer than the processor, on a busy machine


class Limits(NamedTuple):
    seconds: int = 5  # of processor time; on Windows, only the clock counts
    memory: int = 1_000_000_000  # enforced on Linux only
    output: int = 1_000_000  # characters
    file_bytes: int = 20_000_000


USUAL_LIMITS = Limits()


def run(script: Path, inputs: Inputs, limits: Limits = USUAL_LIMITS, hash_seed: int = 0) -> Run:
    """`hash_seed` decides the order of a set of texts."""
    with tempfile.TemporaryDirectory(prefix="flowdeck-", ignore_cleanup_errors=True) as scratch:
        folder, request, answer = Path(scratch, "work"), Path(scratch, "request.json"), Path(scratch, "answer.json")
        folder.mkdir()
        write_all(folder, inputs.files)
        wanted = {"script": str(script.resolve()), "inputs": inputs._replace(files={}), "limits": limits}
        request.write_text(json.dumps(wanted), "utf-8")
        status = _run_child([str(request), str(answer)], folder, limits, hash_seed)
        if status != 0 or not answer.exists():
            return Run().stopped(_why_it_died(status, limits))
        paths = [path for path in sorted(folder.rglob("*")) if path.is_file()]
        if sum(path.stat().st_size for path in paths) > limits.file_bytes + sum(map(len, inputs.files.values())):
            return Run().stopped(_too_much_written(limits))
        output, typed, status, is_waiting, failure, message, at = json.loads(answer.read_text("utf-8"))
        at = at and Place(at[0].replace(str(script.resolve()), str(script)), at[1])
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        message = message.replace(str(script.resolve()), str(script))
        return Run(
            output, list(map(tuple, typed)), status, is_waiting, failure and Failure(failure), message, at, files
        )


def _run_child(arguments: list[str], folder: Path, limits: Limits, hash_seed: int) -> int | None:
    """Gives its exit status, or None if its time ran out."""
    search_path = os.pathsep.join(filter(None, [str(PACKAGE_PARENT), os.environ.get("PYTHONPATH")]))
    child = subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", "flowdeck.runner.child_main", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": search_path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # so that whatever it starts can be ended with it
    )
    try:
        deadline = time.monotonic() + limits.seconds * CLOCK_ALLOWANCE
        while child.returncode is None and time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                child.wait(0.2)  # on Windows, nothing interrupts a wait
        return child.returncode
    finally:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.wait()


def _too_much_written(limits: Limits) -> str:
    return f"it wrote more than {limits.file_bytes:,} bytes to files"


def _why_it_died(status: int | None, limits: Limits) -> str:
    if status is None:
        return f"it was still running after {limits.seconds * CLOCK_ALLOWANCE} s"
    if sys.platform != "win32" and status == -signal.SIGXCPU:
        return f"it was still running after {limits.seconds} s of work"
    if sys.platform != "win32" and status == -signal.SIGXFSZ:
        return _too_much_written(limits)
    return f"its process ended abruptly, with status {status}"

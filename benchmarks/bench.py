"""Times flowdeck as whole processes, beside other generators. Needs Linux or macOS, git, make and `dot`."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PEERS = ("py2cfg==0.7.3", "pyflowchart==0.6.0")
NINE_STATEMENTS = """\
n = int(input("Number {0}: "))
if n > {0}:
    print("Large", n)
else:
    total = total + n
for i in range(n):
    if i == 3:
        break
    total += i
print(f"Total: {{total}}")
"""


def timed(command, folder):
    """Seconds, peak megabytes, and whether it succeeded."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), status == 0


def medians(commands, folder, runs):
    """Takes the commands in turn, so that a busy moment slows them all."""
    results = [[timed(command, folder) for command in commands] for _ in range(runs)]
    for column in zip(*results, strict=True):
        seconds, megabytes, succeeded = zip(*column, strict=True)
        yield statistics.median(seconds) if all(succeeded) else float("nan"), statistics.median(megabytes)


def row(what, seconds, more=""):
    print(f"{what:<52}{'failed' if seconds != seconds else f'{seconds:.2f} s':>9}  {more}", flush=True)


def peers_environment():
    folder = ROOT / "build" / "peers"
    if not (folder / "bin" / "py2cfg").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", *PEERS], check=True)
    return folder / "bin"


def fresh_copy(folder):
    """The checkout as a clone would have it, set up but not built."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.run(listing, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    subprocess.run(["make", "setup"], cwd=folder, check=True, capture_output=True)
    return folder / ".venv" / "bin" / "flowdeck"


def main():
    peers = peers_environment()
    with tempfile.TemporaryDirectory() as scratch:
        checkout, work = Path(scratch, "checkout"), Path(scratch)
        flowdeck = fresh_copy(checkout)
        row("Full build after set-up", next(medians([["make"]], checkout, 1))[0])
        row("make with nothing changed", next(medians([["make"]], checkout, 3))[0])
        verify = [flowdeck, "verify", "part1", "part2", "part3"]
        row("verify part1 part2 part3", next(medians([verify], checkout, 3))[0])

        shutil.copy(ROOT / "benchmarks" / "sample.py", work)
        small = {
            "flowdeck, to SVG": [flowdeck, "chart", "sample.py"],
            "py2cfg, to SVG": [peers / "py2cfg", "sample.py"],
            "pyflowchart, to text only": [peers / "pyflowchart", "sample.py"],
        }
        times = [seconds for seconds, _ in medians(small.values(), work, 21)]
        for name, seconds in zip(small, times, strict=True):
            row(f"30 lines: {name}", seconds, f"{seconds / times[1]:.2f} of py2cfg's")

        for count in (1000, 10_000):
            (work / "long.py").write_text("total = 0\n" + "".join(map(NINE_STATEMENTS.format, range(count // 9))))
            large = {
                "flowdeck, to .dot": [flowdeck, "chart", "long.py", "--format", "dot"],
                "pyflowchart": [peers / "pyflowchart", "long.py"],
            }
            for name, (seconds, megabytes) in zip(large, medians(large.values(), work, 3), strict=True):
                row(f"{count:,} statements: {name}", seconds, f"{megabytes:.0f} MB" * (seconds == seconds))


if __name__ == "__main__":
    main()

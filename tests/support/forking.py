"""Runs the command in a copy of a process that has imported flowdeck already, which is most of a short command's time.

Each run still has a process of its own, so nothing that one keeps in memory reaches the next.
"""

import atexit
import gc
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

STREAMS = ("stdin", "stdout", "stderr")
LIBRARIES = ("docx", "fontTools.ttLib", "jinja2", "typst")  # which flowdeck imports late


def run(arguments, stdin, cwd, timeout):
    server = _server()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin, "utf-8")
        print(json.dumps([arguments, os.path.abspath(cwd), dict(os.environ), folder, timeout]), file=server.stdin)
        server.stdin.flush()
        status = int(server.stdout.readline())
        stdout, stderr = (Path(folder, name).read_text("utf-8") for name in STREAMS[1:])
    return subprocess.CompletedProcess(arguments, status, stdout, stderr)


@cache
def _server():
    command, tests = [sys.executable, "-m", "support.forking"], Path(__file__).parents[1]
    return subprocess.Popen(command, cwd=tests, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def _import_everything():
    import flowdeck

    ours = [module.name for module in pkgutil.walk_packages(flowdeck.__path__, "flowdeck.")]
    for name in (*LIBRARIES, *ours):
        if not name.startswith("flowdeck.solutions") and not name.endswith("__main__"):
            import_module(name)
    gc.freeze()


def _become_the_command(arguments, cwd, environment, folder, timeout):
    from flowdeck.__main__ import main
    from flowdeck.marking import workers
    from support import jobs

    signal.alarm(timeout)
    for number, name in enumerate(STREAMS):
        os.dup2(os.open(Path(folder, name), os.O_RDWR | os.O_CREAT), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["flowdeck", *arguments]
    workers.run_all = jobs.run_all_here
    try:
        main()
        sys.exit(0)
    except SystemExit as stop:
        if not isinstance(stop.code, int):
            raise
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(stop.code)  # taking every module apart would take longer than most commands


if __name__ == "__main__":
    _import_everything()
    for request in open(os.dup(0)):  # so that sys.stdin is left unread
        if not os.fork():
            _become_the_command(*json.loads(request))
        os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.wait()[1]))

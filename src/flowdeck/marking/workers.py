"""Runs jobs in other processes, so that a step which hangs or kills its process can be left out.

A job announces each step before it takes it. If the step never ends, the job starts again in a new process, and is
told which steps failed.
"""

import _thread
import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import chdir, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from flowdeck.algorithm.errors import FlowdeckError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")
Announce = Callable[[str], None]
FailedSteps = dict[str, str]  # the reason for each

MOST_WORKERS, MOST_TRIES = 8, 4
JOBS_WORTH_A_WORKER = 6  # starting one takes about as long
MEMORY = 2_000_000_000  # for each worker, on Linux
SECONDS_TO_START, SECONDS_TO_STOP = 60, 2
_CHANGING_FOLDER = threading.Lock()  # which all threads share


class Channel(Protocol):
    """One end of a pipe, whose class is another on Windows."""

    def send(self, message: object, /) -> None: ...
    def recv(self) -> object: ...


class Announced(NamedTuple):
    step: str


class GivenUp(NamedTuple):
    reason: str


@dataclass
class PendingJob(Generic[Job]):
    job: Job
    failed: FailedSteps = field(default_factory=dict)


def _stop_with(lifeline: Channel) -> None:
    """Windows has no signal that lets `finally` end a worker's own child, so the parent closes this pipe instead."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    _thread.interrupt_main(signal.SIGTERM)


def _ignore_sigterm() -> None:
    """A process that is ending must not be interrupted. SIG_IGN would have Python report a signal that was due."""
    signal.signal(signal.SIGTERM, lambda *_: None)


def _end(*_: object) -> None:
    """By way of `finally`, which ends any child of its own."""
    _ignore_sigterm()
    sys.exit(1)


def _serve(channel: Channel, lifeline: Channel, work: Callable[[Job, FailedSteps, Announce], object]) -> None:
    """The whole life of a worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends its workers
    signal.signal(signal.SIGTERM, _end)
    threading.Thread(target=_stop_with, args=(lifeline,), daemon=True).start()
    gc.set_threshold(100_000)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, resource.getrlimit(resource.RLIMIT_AS)[1]))
    with suppress(EOFError, OSError):
        while isinstance(pending := channel.recv(), PendingJob):
            channel.send(Announced(""))
            try:
                outcome = work(pending.job, pending.failed, lambda step: channel.send(Announced(step)))
            except (MemoryError, RecursionError):
                outcome = GivenUp("it is too large or too deeply nested to check")
            except Exception as error:  # a fault of ours must not cost the class its marks
                outcome = GivenUp(f"flowdeck failed on it ({type(error).__name__}: {error})")
            channel.send(outcome)
            gc.collect(1)  # what the job left, while it is still in the processor's cache
    _ignore_sigterm()


class Worker(Generic[Job]):
    def __init__(self, work: Callable[[Job, FailedSteps, Announce], object]) -> None:
        context = multiprocessing.get_context("spawn")  # the one way that every system has
        self.channel, far_end = context.Pipe()
        held_end, self.lifeline = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(far_end, held_end, work), daemon=True)
        try:
            # It starts as `python -c`, which imports from the current folder.
            with _CHANGING_FOLDER, chdir(os.path.dirname(os.__file__)):
                self.process.start()
        except OSError as error:
            raise _not_started(str(error)) from None
        far_end.close()
        held_end.close()
        self.has_started = False
        self.step = ""
        self.deadline = 0.0

    def give(self, pending: PendingJob[Job]) -> None:
        self.step, self.deadline = "", time.monotonic() + SECONDS_TO_START
        with suppress(OSError):  # `news` will find it dead
            self.channel.send(pending)

    def news(self, seconds_a_step: float) -> object | None:
        """The job's outcome, or GivenUp, or None while it is still at work."""
        try:
            while self.channel.poll():
                message: object = self.channel.recv()
                if not isinstance(message, Announced):
                    return message
                self.has_started = True
                self.step, self.deadline = message.step, time.monotonic() + seconds_a_step
        except (EOFError, OSError):
            return GivenUp("the process that was checking it ended abruptly")
        if time.monotonic() > self.deadline:
            return GivenUp(f"it was still being checked after {seconds_a_step:g} s")
        return None

    def stop(self) -> None:
        self.lifeline.close()
        self.channel.close()
        self.process.join(SECONDS_TO_STOP)
        self.process.kill()
        self.process.join()


def _not_started(reason: str) -> FlowdeckError:
    return FlowdeckError(f"marking stopped, because a process to check the work could not start: {reason}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_all(
    work: Callable[[Job, FailedSteps, Announce], Outcome], jobs: Sequence[Job], seconds_a_step: float
) -> Generator[tuple[Job, Outcome | GivenUp], None, None]:
    """Gives each job's outcome as it comes. `work` must be something that pickle can send."""
    waiting = deque(PendingJob(job) for job in jobs)
    busy: dict[Worker[Job], PendingJob[Job]] = {}
    idle: list[Worker[Job]] = []
    ended: list[tuple[Job, Outcome | GivenUp]] = []
    workers = min(_cores(), MOST_WORKERS, math.ceil(len(jobs) / JOBS_WORTH_A_WORKER))
    try:
        while True:
            while waiting and len(busy) < workers:
                worker = idle.pop() if idle else Worker(work)
                busy[worker] = waiting.popleft()
                worker.give(busy[worker])
            while ended:  # only now, so that no worker waits while an outcome is saved
                yield ended.pop(0)
            if not busy:
                return
            soonest = min(worker.deadline for worker in busy)
            wait([worker.channel for worker in busy], max(0, soonest - time.monotonic()))
            for worker in list(busy):
                if (outcome := worker.news(seconds_a_step)) is None:
                    continue
                pending = busy.pop(worker)
                if not isinstance(outcome, GivenUp):
                    idle.append(worker)
                    ended.append((pending.job, cast(Outcome, outcome)))
                    continue
                worker.stop()
                if not worker.has_started:
                    raise _not_started(f"it ended with status {worker.process.exitcode}")
                if worker.step and len(pending.failed) + 1 < MOST_TRIES:
                    pending.failed[worker.step] = outcome.reason
                    waiting.appendleft(pending)
                else:
                    ended.append((pending.job, outcome))
    finally:
        for worker in (*busy, *idle):
            worker.stop()

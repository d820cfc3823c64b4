"""Work for the workers that mark a class, some of which goes wrong. A worker has to be able to import it."""

import atexit
import os
import pickle
import signal
import time


def run_all_here(work, jobs, seconds_a_step):
    """Stands in for `workers.run_all` outside a sweep, since starting a worker is most of a small class's time."""
    for job in jobs:
        sent_work, sent_job = pickle.loads(pickle.dumps((work, job)))
        yield job, pickle.loads(pickle.dumps(sent_work(sent_job, {}, lambda step: None)))


def take_steps(steps, failed, announce):
    done = []
    for step in steps:
        announce(step)
        if step not in failed:
            go_wrong(step)
            done.append(step)
    return done, failed


def be_stopped_while_ending(job, failed, announce):
    atexit.register(lambda: (signal.raise_signal(signal.SIGTERM), print("ended", flush=True)))
    return job


def go_wrong(step):
    if "hang" in step:
        time.sleep(600)
    if "die" in step:
        os._exit(3)
    if "raise" in step:
        raise KeyError(step)

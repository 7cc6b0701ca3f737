"""Runs `kolvir` in a fork of a process that has done its importing, which saves seconds a start."""

import atexit
import multiprocessing
import os
import sys

from kolvir.cli import main

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
_PRELOADED = [__name__, "kolvir.cli.serve", "tests.warming"]


class Fork:
    """As much of `subprocess.Popen` as a `Site` uses."""

    def __init__(self, arguments, log, prepare=None):
        """`prepare` is called first in the new process, so it must pickle."""
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        reader, writer = context.Pipe(duplex=False)
        process = context.Process(target=_run, args=(arguments, writer, log, prepare))
        with reader, writer:
            process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()), encoding="utf-8")
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill
        self._process = process
        # Python would wait for ever for one that a failed test left running.
        atexit.register(process.kill)

    def communicate(self, timeout=None):
        self._process.join(timeout)
        assert not self._process.is_alive(), "The server did not stop."
        self.stdout.close()


def _run(arguments, stdout, log, prepare):
    with log.open("a") as stderr:
        os.dup2(stderr.fileno(), 2)
    sys.stdout = os.fdopen(stdout.fileno(), "w", encoding="utf-8", closefd=False)
    if prepare:
        prepare()
    sys.exit(main(arguments))

"""A process that is stopped, as by Ctrl+Z, in the middle of a ruling on PostgreSQL."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from kolvir.core.views import EVERYONE
from kolvir.features.talk.commands import Narrate
from kolvir.store import stalls
from kolvir.store.database import Store
from kolvir.store.errors import StoreError
from kolvir.table.campaigns import Campaigns
from kolvir.table.transaction import Transaction


@contextmanager
def frozen_writer(store, silence):
    """It holds the first campaign's lock. Once woken, it prints how its tap fares."""
    url = store.engine.url.render_as_string(hide_password=False)
    command = [sys.executable, "-m", __name__, url, store.backups.parent, str(silence)]
    root = Path(__file__).parents[1]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=root) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
            yield process
        finally:
            process.kill()


def _tap(url, folder, silence):
    table = Campaigns(Store(url, Path(folder))).tables()[0]
    written, usual = Transaction.written, stalls.SILENCE

    def freeze(transaction):
        # All its rows are sent, and none is committed.
        state = written(transaction)
        Transaction.written, stalls.SILENCE = written, usual
        os.kill(os.getpid(), signal.SIGSTOP)
        return state

    def show():
        print("|".join(told.words for told in reversed(table.story(EVERYONE))))

    Transaction.written, stalls.SILENCE = freeze, float(silence)
    # On a busy machine so short a silence may end a try before it freezes.
    while Transaction.written is freeze:
        try:
            outcome = table.submit(None, Narrate(words="Frozen."), "its key")
        except StoreError:
            outcome = "refused"
    print(outcome)
    show()
    for _ in range(2):
        table.submit(None, Narrate(words="Frozen."), "its key")
    show()


if __name__ == "__main__":
    _tap(*sys.argv[1:])

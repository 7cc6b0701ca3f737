"""A young campaign, the same after five years, and at ten times that. Grown once for a run."""

import atexit
import os
import shutil
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from benchmarks.growing import Grower
from benchmarks.hosting import seated
from kolvir.store.database import Store
from kolvir.table.campaigns import Campaigns
from tests.browsing import Site
from tests.shortcuts import quick_store

EVENINGS = {"young": 5, "five": 50, "ten": 500}
KEPT_IN = "KOLVIR_YEARS"
"""The variable that names a folder to keep the campaigns in. Those found there are used again."""


@cache
def grown():
    """A folder with a data folder for each age. Use copies of them."""
    folder = Path(os.environ.get(KEPT_IN) or tempfile.mkdtemp(prefix="kolvir-years-"))
    if not os.environ.get(KEPT_IN):
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if all((folder / age).exists() for age in EVENINGS):
        return folder
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as growing, closing(quick_store(Path(growing))) as store:
        grower = Grower(store, max(EVENINGS.values()))
        for age, evenings in EVENINGS.items():
            grower.play(evenings)
            while grower.table.finder.index_some(grower.table.state):
                pass
            # Closing folds the write-ahead log into the file. The store connects again by itself.
            store.close()
            shutil.copytree(growing, folder / age, dirs_exist_ok=True)
    print(f"({grower.sent:,} commands grew the campaigns in {time.perf_counter() - start:.0f} s)")
    return folder


@contextmanager
def campaigns_of(age):
    """The `Campaigns` of a copy, and a server for it that has not been started."""
    with tempfile.TemporaryDirectory() as folder:
        data = shutil.copytree(grown() / age, Path(folder, "data"))
        with closing(Store.in_folder(data)) as store:
            yield Campaigns(store), Site(None, folder, "serve")


@contextmanager
def copy_of(age):
    with campaigns_of(age) as (campaigns, site):
        yield campaigns.tables()[0], site


@cache
def _backups(age):
    kept = Path(tempfile.mkdtemp(prefix="kolvir-backups-"))
    atexit.register(shutil.rmtree, kept, ignore_errors=True)
    with campaigns_of(age) as (campaigns, _):
        campaigns.store.back_up(time.time())
        return shutil.move(campaigns.store.backups, kept)


@contextmanager
def _serving(site, age):
    """Runs a copy's server without its backups at start and stop, which would skew any timing."""
    shutil.copytree(_backups(age), site.folder / "data" / "backups", dirs_exist_ok=True)
    site.start()
    try:
        yield site
    finally:
        site.kill()
    if "Traceback" in site.log:
        raise RuntimeError(site.log)


@contextmanager
def served(age):
    """A copy's table, its running server, and clients for the GM, six players and the projector."""
    with copy_of(age) as (table, site), _serving(site, age):
        yield table, site, seated(site, table)


def main():
    grown()

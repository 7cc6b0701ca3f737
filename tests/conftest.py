import gc
import logging
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.browsing import browser, live  # noqa: F401
from tests.databases import new_store, postgres  # noqa: F401
from tests.shortcuts import share_templates
from tests.sitting import Sitting, seed_ids
from tests.slowness import is_slow

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# By default the collector would walk every loaded module again and again.
gc.set_threshold(50_000)


class Reraise(logging.Handler):
    """A fault that a page would spare its reader still fails a test."""

    def emit(self, record):
        raise record.exc_info[1]


logging.getLogger("kolvir.table.faults").addHandler(Reraise())
share_templates()

# A worker that began one of these last would keep the others waiting.
_LONGEST = ("test_every_screen.py", "test_two_worlds.py", "test_manual.py", "test_panels.py")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives a browser")
    config.addinivalue_line("markers", "slow: left out of the quick run; see tests/slowness.py")
    config.addinivalue_line("markers", "quick: in the quick run, whatever it uses")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        if is_slow(item):
            item.add_marker("slow")
    rank = {name: place for place, name in enumerate(_LONGEST)}
    items.sort(key=lambda item: rank.get(item.path.name, len(rank)))


def pytest_collection_finish():
    # As in the server: the modules and the tests never become garbage.
    gc.freeze()


@pytest.fixture(scope="session")
def sitting(tmp_path_factory):
    """Starts a campaign in a store of its own."""
    # pytest would number them by listing all the earlier ones.
    tables = tmp_path_factory.mktemp("tables")

    def sit(book, settings=None, demo=False, store=None):
        return Sitting(Path(tempfile.mkdtemp(dir=tables)), book, settings, demo, store)

    return sit


@pytest.fixture(autouse=True)
def _seeded_ids(request, monkeypatch):
    """Ids and campaigns' seeds decide dice and orders, so a test gets the same ones each time."""
    seed_ids(monkeypatch, request.node.nodeid)

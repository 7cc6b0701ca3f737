"""Sixty phones under macOS's and Windows' limits on sockets, which are simulated elsewhere."""

import asyncio
import select
import selectors
import socket
import sys
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from benchmarks import hosting
from kolvir.base.errors import Unusable
from kolvir.core.catalogue import rulebook
from kolvir.store.database import Store
from kolvir.table.campaigns import Campaigns
from kolvir.web import server
from kolvir.web.reach import listener, sockets
from tests.browsing import Site
from tests.forking import Fork
from tests.loops import run_apart

resource = pytest.importorskip("resource")
INFINITE = resource.RLIM_INFINITY


def like_macos():
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def like_windows():
    """With a smaller limit than its 512, so that a few phones pass it."""
    real, sockets.SELECT_LIMIT = select.select, 16

    def limited(*arguments):
        if max(map(len, arguments[:3])) > 16:
            raise ValueError("too many file descriptors in select()")
        return real(*arguments)

    select.select = limited
    selectors.SelectSelector._select = staticmethod(limited)
    server.sys = SimpleNamespace(platform="win32", setswitchinterval=sys.setswitchinterval)
    server.Server.run = None


@pytest.mark.parametrize(("system", "phones"), [(like_macos, 60), (like_windows, 4)])
def test_every_phone_goes_live(tmp_path, system, phones):
    sockets.raise_open_file_limit()
    with closing(Store.in_folder(tmp_path / "data")) as store:
        table = hosting.campaign(Campaigns(store), rulebook("rgb"), phones)
    site = Site(None, tmp_path, "serve")
    site.run = partial(Fork, prepare=system)

    async def evening():
        seats = hosting.seated(site, table)
        # Besides its stream and its taps, a browser keeps four more connections.
        spare = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(4 * phones)]
        await asyncio.gather(*(seat.listen() for seat in seats))
        await hosting.tap(seats)
        for seat in seats:
            seat.leave()
        for _, writer in spare:
            writer.close()

    with hosting.running(site):
        run_apart(asyncio.wait_for(evening(), 120))
    assert "open files" not in site.log


@pytest.mark.parametrize(
    ("soft", "hard", "most_granted", "after"),
    [
        (256, INFINITE, 10_240, 10_240),
        (256, INFINITE, 5_000, 4_096),
        (256, 700, 700, 700),
        (256, INFINITE, 256, 256),
        (65_536, INFINITE, 10**6, 65_536),
        (INFINITE, INFINITE, 10**6, INFINITE),
    ],
)
def test_the_limit_rises_as_far_as_allowed(monkeypatch, soft, hard, most_granted, after):
    limits = [soft, hard]

    def setrlimit(_, wanted):
        if not 0 <= wanted[0] <= most_granted:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    sockets.raise_open_file_limit()
    assert limits == [after, hard]


def test_a_port_is_not_shared_where_the_system_would_allow_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as first, socket.socket() as second:
        monkeypatch.setattr(listener, "sys", SimpleNamespace(platform="darwin"))
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: second)
        with pytest.raises(Unusable, match=str(first.getsockname()[1])):
            listener.Listener(first.getsockname()[1], lan=True)

"""uvicorn, with a socket that can be opened to phones and shut again while it runs."""

import asyncio
import gc
import socket
import sys
from functools import partial
from typing import cast

import uvicorn
from starlette.applications import Starlette

from kolvir.table.campaigns import Campaigns
from kolvir.web.app import create_app
from kolvir.web.reach.listener import LOOPBACK
from kolvir.web.reach.sockets import raise_open_file_limit, windows_loop
from kolvir.web.reach.ways import Ways


class Server(uvicorn.Server):
    def __init__(self, campaigns: Campaigns, ways: Ways) -> None:
        config = uvicorn.Config(
            create_app(campaigns, ways),
            # A request log would hold the seats' links.
            access_log=False,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        assert ways.listener
        self._listener = ways.listener
        self._ways = ways
        self._store = campaigns.store

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        loop = asyncio.get_running_loop()
        self._ways.rebind = lambda lan: asyncio.run_coroutine_threadsafe(
            self._rebind(lan), loop
        ).result()
        await super().startup([self._listener.socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        cast(Starlette, self.config.app).state.notifier.stopping.set()
        await super().shutdown(sockets)
        # SIGTERM ends the process next. Until it is closed, SQLite's main file may lack rulings.
        self._store.close()

    async def _rebind(self, lan: bool) -> None:
        protocol = partial(
            self.config.http_protocol_class,  # type: ignore[call-arg]
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        for server in self.servers:
            server.close()
        try:
            self._listener.rebind(lan)
        finally:
            loop, listening = asyncio.get_running_loop(), self._listener.socket
            self.servers = [
                await loop.create_server(protocol, sock=listening, backlog=self.config.backlog)
            ]
        # A phone that is connected already would otherwise play on.
        for connection in list(self.server_state.connections):
            if not lan and connection.transport.get_extra_info("sockname")[0] != LOOPBACK:
                connection.transport.abort()


def run(campaigns: Campaigns, ways: Ways) -> None:
    server = Server(campaigns, ways)
    # The libraries never become garbage, and looking them over would stall every seat.
    gc.freeze()
    # At Python's own pace, the collector would stall one live update in five.
    gc.set_threshold(20_000)
    # A thread that has just written a ruling otherwise waits 5 ms for its turn to answer.
    sys.setswitchinterval(0.001)
    raise_open_file_limit()
    if sys.platform == "win32":
        # Each version of uvicorn and of Python chooses a loop in its own way, so neither is asked.
        with asyncio.Runner(loop_factory=windows_loop) as runner:
            runner.run(server.serve())
    else:
        server.run()

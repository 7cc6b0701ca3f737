"""Listening: the socket, the address that links merge, and the server itself."""

import errno
import gc
import ipaddress
import socket
import sys
from typing import cast

import ifaddr
import uvicorn
from starlette.applications import Starlette

from kolvir.base.errors import Unusable
from kolvir.table.campaigns import Campaigns
from kolvir.web.app import create_app

LOOPBACK = "127.0.0.1"


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else LOOPBACK, port), backlog=1024)
    except OverflowError:
        raise Unusable(f"There is no port {port}. Choose one up to 65535.") from None
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise Unusable(
            f"Port {port} {cause}. Is Kolvir running already? If not, choose another with --port."
        ) from None
    # Or each small update waits 40 ms for the one before it to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket, lan: bool) -> str:
    return f"http://{_lan_address() if lan else LOOPBACK}:{listener.getsockname()[1]}"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        cast(Starlette, self.config.app).state.notifier.stopping.set()
        await super().shutdown(sockets)


def run(campaigns: Campaigns, listener: socket.socket, address: str) -> None:
    config = uvicorn.Config(
        create_app(campaigns, address),
        # A request log would hold the seats' links.
        access_log=False,
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    # The libraries never become garbage, and looking them over would stall every seat.
    gc.freeze()
    # At Python's own pace, the collector would stall one live update in five.
    gc.set_threshold(20_000)
    # A thread that has just written a ruling otherwise waits 5 ms for its turn to answer.
    sys.setswitchinterval(0.001)
    _Server(config).run([listener])


def _lan_address() -> str:
    found = [
        ipaddress.ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    if not usable:
        raise Unusable("This machine is on no network. Join the one that the phones are on.")
    # Home routers and hotspots hand out 192.168; the other ranges are as often a VPN's.
    return str(min(usable, key=lambda ip: (not str(ip).startswith("192.168."), not ip.is_private)))

"""The listening socket."""

import errno
import socket
import sys

from kolvir.base.errors import Unusable

LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = "0.0.0.0"


class Listener:
    def __init__(self, port: int, lan: bool) -> None:
        self.socket = _listen(port, lan, alone=True)
        self.port: int = self.socket.getsockname()[1]
        self.lan = lan

    def rebind(self, lan: bool) -> None:
        """Keeps the port. If that fails, it listens as it did before."""
        # Linux lets no socket listen on every address while another listens on one of them.
        self.socket.close()
        try:
            self.socket = _listen(self.port, lan)
        except Unusable:
            self.socket = _listen(self.port, self.lan)
            raise
        self.lan = lan


def _listen(port: int, lan: bool, alone: bool = False) -> socket.socket:
    address, other = (_EVERY_ADDRESS, LOOPBACK) if lan else (LOOPBACK, _EVERY_ADDRESS)
    try:
        if alone and port and sys.platform != "linux":
            _try_binding(other, port)
        listener = socket.create_server((address, port), backlog=1024)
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


def _try_binding(address: str, port: int) -> None:
    """Windows and macOS would let two servers share a port, one on each of the two addresses."""
    with socket.socket() as unused:
        # On Windows this option would take the port from its owner.
        unused.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
        unused.bind((address, port))

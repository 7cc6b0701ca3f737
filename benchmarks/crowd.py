"""Seats on bare loopback sockets, so that the measuring costs next to nothing."""

import asyncio
import re
from urllib.parse import urlencode


class Client:
    def __init__(self, port, base="", token=""):
        self._port, self._base, self._token = port, base, token
        self._connection = self._stream = None
        self._heard = b""

    async def ask(self, method, path, **fields):
        # The server drops a connection that has idled for a few seconds.
        if self._connection and self._connection[0].at_eof():
            self._hang_up()
        reader, writer = self._connection = self._connection or await self._connect()
        writer.write(self._request(method, path, urlencode(fields, doseq=True)))
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError((head + body).decode())

    async def listen(self):
        self._stream, self._heard = await self._connect(), b""
        self._stream[1].write(self._request("GET", "/live/home", ""))
        await self.hear("data: ")

    async def hear(self, words):
        """Returns when an update with these words has arrived whole."""
        while (at := self._heard.find(words.encode())) < 0 or b"\r\n\r\n" not in self._heard[at:]:
            chunk = await asyncio.wait_for(self._stream[0].read(1 << 20), 60)
            if not chunk:
                raise RuntimeError("The stream ended.")
            self._heard += chunk
        self._heard = self._heard[self._heard.index(b"\r\n\r\n", at) :]

    def leave(self):
        self._hang_up()
        if self._stream:
            self._stream[1].close()

    def _hang_up(self):
        if self._connection:
            self._connection[1].close()
        self._connection = None

    def _connect(self):
        return asyncio.open_connection("127.0.0.1", self._port)

    def _request(self, method, path, body):
        return (
            f"{method} {self._base}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nX-Kolvir: 1\r\n"
            f"Cookie: kolvir={self._token}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}"
        ).encode()

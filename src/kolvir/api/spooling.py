"""Large downloads, which are written to a temporary file and sent from there.

So none is held in memory, and a slow line holds no transaction open.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from kolvir.store.errors import explained

_CHUNK = 256 * 1024
_POLL_SECONDS = 0.25
"""Seconds between two looks at whether the asker is still there."""
_WRITER = ThreadPoolExecutor(1, "downloads")
"""One at a time, so that many downloads take no more memory than one, and no thread from a tap."""

Write = Callable[[IO[bytes]], object]


async def spooled(request: Request, write: Write, media_type: str) -> Response:
    """A download of what `write` writes. It is not called if the asker leaves before its turn."""
    writing = _WRITER.submit(_written, write)
    try:
        await wait_for(request, writing)
    finally:
        writing.cancel()
    file = writing.result()
    return streamed(_chunks(file), file.tell(), media_type)


def as_text(parts: Iterable[str], to: IO[bytes]) -> None:
    to.writelines(part.encode() for part in parts)


def streamed(chunks: Iterator[bytes], size: int, media_type: str) -> Response:
    return StreamingResponse(chunks, headers={"Content-Length": str(size)}, media_type=media_type)


async def wait_for(request: Request, work: Future[Any], seconds: float = math.inf) -> None:
    """Waits until `work` is done or the time is up. Raises `ClientDisconnect` on a hang-up."""
    done, end = asyncio.wrap_future(work), time.monotonic() + seconds
    # The caller reads the error from `work`. Left unread here, it would be logged.
    done.add_done_callback(lambda _: done.cancelled() or done.exception())
    while not work.done() and time.monotonic() < end:
        if await request.is_disconnected():
            raise ClientDisconnect
        await asyncio.wait([done], timeout=_POLL_SECONDS)


def _written(write: Write) -> IO[bytes]:
    with explained(gettempdir()), ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        write(file)
        on_failure.pop_all()
    return file


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK), b"")

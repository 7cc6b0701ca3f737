"""The least that a live table can do: commit one row durably, and push 2 kB to each seat."""

import asyncio
import socket
import sqlite3
import sys

import uvicorn
from fastapi import FastAPI, Request
from sse_starlette import EventSourceResponse

app = FastAPI()
seats = []
database = sqlite3.connect(sys.argv[1], check_same_thread=False)
database.execute("PRAGMA journal_mode=WAL")
database.execute("PRAGMA synchronous=FULL")
database.execute("CREATE TABLE rulings (words)")


def commit(words):
    with database:
        database.execute("INSERT INTO rulings VALUES (?)", [words])


@app.post("/do/{verb}")
async def rule(request: Request):
    words = (await request.form()).get("words", "")
    await asyncio.to_thread(commit, words)
    for seat in seats:
        seat.put_nowait(f"<p>{words}</p>".ljust(2000))
    return {}


@app.get("/live/home")
async def live():
    seats.append(seat := asyncio.Queue())

    async def events():
        try:
            yield "<p>ready</p>"
            while True:
                yield await seat.get()
        finally:
            seats.remove(seat)

    return EventSourceResponse(events())


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=1)).run([listener])

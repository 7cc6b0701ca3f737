"""A seat's requests wait behind its own, and behind nobody else's."""

import asyncio

from starlette.responses import Response

from kolvir.table.rate_limits import BURST
from kolvir.web.queueing import Queueing
from tests.loops import run_apart


class Server:
    """Its routes answer when the test lets them."""

    def __init__(self):
        self.begun, self.answers, self.clients = [], {}, {}
        self.go_on = asyncio.Event()
        self._app = Queueing(self._route, lambda *_: Response(status_code=429))
        self._tasks = []

    async def _route(self, scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        self.begun.append(scope["name"])
        await self.go_on.wait()
        await Response()(scope, receive, send)

    async def ask(self, name, path, method="GET", token="ada", script=True, more_body=False):
        headers = [(b"cookie", f"kolvir={token}".encode()), *[(b"x-kolvir", b"1")] * script]
        scope = {"type": "http", "method": method, "path": f"/seat/a/{path}", "headers": headers}
        client = self.clients[name] = asyncio.Queue()
        client.put_nowait({"type": "http.request", "more_body": more_body})

        async def send(message):
            self.answers.setdefault(name, message.get("status"))

        self._tasks.append(asyncio.create_task(self._app(scope | {"name": name}, client.get, send)))
        await self.settle()

    async def hang_up(self, name):
        self.clients[name].put_nowait({"type": "http.disconnect"})
        await self.settle()

    async def settle(self):
        for _ in range(8):
            await asyncio.sleep(0)

    async def finish(self):
        self.go_on.set()
        await asyncio.wait_for(asyncio.gather(*self._tasks), 30)


def served(test):
    async def run():
        await test(Server())

    return lambda: run_apart(run())


@served
async def test_a_seat_s_pages_wait_for_each_other_and_for_nothing_else(server):
    others = ["picture/p", "faces.css", "live/home", "poll/home", "export", "page/find"]
    for path in ["page/a", "page/b", *others]:
        await server.ask(path, path)
    await server.ask("line", "speak", "POST")
    await server.ask("gm", "page/a", token="gm")
    assert server.begun == ["page/a", *others, "line", "gm"]
    await server.finish()
    assert server.begun[-1] == "page/b"


@served
async def test_commands_keep_their_order_and_are_done_though_their_sender_has_gone(server):
    for number in range(7):
        await server.ask(number, "do/say", "POST")
    await server.hang_up(3)
    assert server.begun == [0]
    await server.finish()
    assert server.begun == list(range(7))


@served
async def test_a_newer_search_or_a_closed_connection_ends_one_that_waits(server):
    for name in ("a", "am", "amb", "ambe"):
        await server.ask(name, "page/find")
    await server.ask("closed", "page/find", script=False)
    await server.ask("plain", "page/find", script=False)
    await server.hang_up("closed")
    await server.finish()
    assert server.begun == ["a", "ambe", "plain"]
    assert (server.answers["am"], server.answers["amb"]) == (409, 409)


@served
async def test_an_upload_that_stalls_holds_up_no_other(server):
    await server.ask("stalled", "pictures", "POST", more_body=True)
    await server.ask("again", "pictures", "POST")
    assert server.begun == ["again"]
    server.clients["stalled"].put_nowait({"type": "http.request"})
    await server.finish()
    assert server.begun == ["again", "stalled"]


@served
async def test_only_the_seat_whose_lane_is_full_is_refused(server):
    for number in range(BURST + 2):
        await server.ask(number, "page/a")
    await server.ask("gm", "page/a", token="gm")
    assert (server.answers, server.begun) == ({BURST + 1: 429}, [0, "gm"])
    for number in range(1, BURST + 1):
        await server.hang_up(number)
    await server.finish()

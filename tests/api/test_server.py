"""What only a real server shows."""

import json
from http.client import HTTPConnection

from kolvir.store.database import FILE
from kolvir.web.reach.listener import LOOPBACK
from tests.api.client import BASE
from tests.browsing import Site


def test_a_server_that_stops_answers_a_wait_and_leaves_its_database_in_one_file(tmp_path):
    site = Site(None, tmp_path, "demo", forked=True).start()
    headers = {"Authorization": f"Bearer {site.links['GM'].rpartition('/')[2]}"}
    held, later = (HTTPConnection(LOOPBACK, site.port, timeout=20) for _ in range(2))
    try:
        held.request("GET", f"{BASE}/story?after=9999&wait=300", headers=headers)
        # Once a later request is answered, the server has the first.
        later.request("GET", f"{BASE}/seat", headers=headers)
        later.getresponse().read()
    finally:
        site.stop()
    reply = held.getresponse()
    assert (reply.status, json.load(reply)["events"]) == (200, [])
    assert "Traceback" not in site.log
    assert [file.name for file in tmp_path.rglob(f"{FILE}*")] == [FILE]
    held.close()
    later.close()

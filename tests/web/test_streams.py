"""Live updates, from a real server."""

import re

import pytest

from kolvir.table.rate_limits import STREAMS_A_SEAT
from tests.browsing import Site
from tests.calling import Caller
from tests.visiting import SCRIPT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(None, tmp_path_factory.mktemp("site"), "demo").start()
    site.gm, site.first, site.second = (Caller(link) for link in list(site.links.values())[:3])
    yield site
    site.stop()
    assert "Traceback" not in site.log
    assert [link for link in site.links.values() if link.rpartition("/")[2] in site.log] == []


def test_a_seat_is_sent_nothing_while_others_pass_notes(site):
    stream = site.first.listen()
    assert stream.next()[0] == "page"
    for turn in range(3):
        site.second.send("note-to-gm", turn, words="Between us.").raise_for_status()
    site.gm.send("narrate", 0, words="Dawn breaks.").raise_for_status()
    assert "Dawn breaks." in stream.next()[1]


def test_a_revoked_seats_stream_ends(site):
    stream = site.second.listen()
    assert stream.next()[0] == "page"
    seat = re.sub(".*/", "", site.second.base)
    site.gm.client.post(f"{site.gm.base}/revoke", data={"seat": seat}, headers=SCRIPT)
    assert [stream.next()[0], stream.next()[0]] == ["revoked", "end"]


def test_one_seat_holds_only_so_many_streams(site):
    projector = Caller(site.links["Projector"])
    firsts = [projector.listen().next() for _ in range(STREAMS_A_SEAT + 1)]
    assert [event for event, _ in firsts[:-1]] == ["page"] * STREAMS_A_SEAT
    assert firsts[-1] == ("end", "429")

"""Which address phones are given, and letting them in and out while the server runs."""

import socket
import sys

import httpx2
import pytest

from kolvir.base.errors import Unusable
from kolvir.web.reach.listener import Listener
from kolvir.web.reach.networks import DOCKER, VM, VPN, networks, route_to
from kolvir.web.reach.ways import Ways
from kolvir.web.viewer import base_of
from tests.reach.stand_ins import on_networks
from tests.visiting import parsed

second_address = pytest.mark.skipif(sys.platform != "linux", reason="127.0.0.2 plays the network")


@pytest.mark.parametrize(
    ("default", "adapters", "order"),
    [
        (
            "10.0.0.7",
            {"virbr0": "192.168.122.1", "docker0": "172.17.0.1", "wlp3s0": "10.0.0.7"},
            [("10.0.0.7", ""), ("192.168.122.1", VM), ("172.17.0.1", DOCKER)],
        ),
        (
            "10.0.0.7",
            {"en5": "192.168.1.20", "en0": "10.0.0.7"},
            [("10.0.0.7", ""), ("192.168.1.20", "")],
        ),
        (
            "10.8.0.2",
            {"utun3": "10.8.0.2", "en0": "172.20.10.2"},
            [("172.20.10.2", ""), ("10.8.0.2", VPN)],
        ),
        (
            "10.0.0.7",
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "Hyper-V Virtual Ethernet Adapter": "10.0.0.7",
                "Tailscale Tunnel": "100.101.1.2",
            },
            [("10.0.0.7", ""), ("192.168.56.1", VM), ("100.101.1.2", VPN)],
        ),
        (
            "",
            {"lo": "127.0.0.1", "six": ("::1", 0, 0), "en1": "169.254.3.4"}
            | {"en2": "10.8.0.2", "en3": "192.168.1.20"},
            [("192.168.1.20", ""), ("10.8.0.2", "")],
        ),
    ],
    ids=["docker", "two networks", "a VPN takes the route", "windows", "no internet"],
)
def test_the_default_routes_address_comes_first(monkeypatch, default, adapters, order):
    on_networks(monkeypatch, default, **adapters)
    assert [(one.address, one.kind) for one in networks()] == order


def test_a_route_gives_this_computers_own_end():
    assert route_to("127.0.0.1") == "127.0.0.1"


def test_lan_starts_with_phones_let_in_or_says_to_join_a_network(sitting, monkeypatch):
    campaigns, listener = sitting("rgb").campaigns, Listener(0, lan=False)
    with listener.socket:
        assert listener.socket.getsockname()[0] == "127.0.0.1"
        assert Ways(campaigns, listener).address == f"http://127.0.0.1:{listener.port}"
        listener.lan = True
        on_networks(monkeypatch, "10.0.0.7", virbr0="192.168.122.1", eth0="10.0.0.7")
        assert Ways(campaigns, listener).address == f"http://10.0.0.7:{listener.port}"
        on_networks(monkeypatch, lo="127.0.0.1")
        with pytest.raises(Unusable):
            Ways(campaigns, listener)
        assert Ways(campaigns, listener, "https://amber.example").address == "https://amber.example"


@second_address
def test_phones_are_let_in_and_shut_out_while_it_runs(host, names):
    server = host()
    game, network = server.game, ("127.0.0.2", server.port)
    phone = server.browser(f"http://127.0.0.2:{server.port}")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(network)

    for _ in range(2):
        assert server.tap("phones/on").status_code == 303
    assert server.address == f"http://192.168.1.20:{server.port}"
    assert game.player.link(server.address) in server.page and "<svg" in server.page
    assert game.seat().token not in server.page
    phone.get(game.player.link()).raise_for_status()
    assert 'class="error"' in server.tap("phones/test").text
    names["192.168.1.20"] = server.port
    assert 'class="error"' not in server.tap("phones/test").text

    forms = parsed(server.page).forms
    assert [f.choices["address"] for f in forms if f.choices] == [["192.168.1.20", "172.17.0.1"]]
    assert server.tap("phones/on", address="10.9.9.9").status_code == 422
    server.tap("phones/on", address="172.17.0.1")
    assert server.address == f"http://172.17.0.1:{server.port}"

    # She cannot shut herself out from a phone.
    phone.get(server.host_link)
    assert phone.post("/host/anywhere/phones/off").status_code == 422
    assert phone.get("/host/anywhere/locally").headers["location"].startswith(server.local)

    with phone.stream("GET", f"{base_of(game.player)}/live/home") as stream:
        assert stream.status_code == 200
        server.tap("phones/off")
        with pytest.raises((httpx2.RemoteProtocolError, httpx2.ReadError)):
            stream.read()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(network)
    assert server.address == server.local
    assert server.browser(server.local).get("/").status_code == 200


@second_address
def test_a_port_that_is_taken_on_the_network_leaves_her_own_browser_working(host):
    server = host()
    with socket.create_server(("127.0.0.2", server.port)):
        assert server.tap("phones/on").status_code == 422
    assert server.address == server.local
    assert server.browser(server.local).get("/").status_code == 200


@second_address
def test_phones_are_let_in_at_a_start_only_if_she_asked_for_that(host, monkeypatch):
    first = host()
    first.tap("phones/on")
    assert not first.ways.remembered.network
    first.tap("phones/on", remember="on")
    on_networks(monkeypatch, "192.168.1.33", wlan0="192.168.1.33")
    second = host()
    assert second.address == f"http://192.168.1.33:{second.port}"
    second.tap("phones/off")
    assert not second.ways.remembered.network


@second_address
def test_an_open_seats_page_follows_the_address(host):
    server = host()
    gm, seat = server.browser(server.local), server.game.seat()
    gm.get(seat.link())
    with gm.stream("GET", f"{base_of(seat)}/live/seats") as stream:
        lines = stream.iter_lines()
        assert any(server.game.player.link(server.local) in line for line in lines)
        server.tap("phones/on")
        assert any(server.game.player.link(server.address) in line for line in lines)

"""Inviting players from anywhere, with stand-ins for cloudflared, Tailscale and their far end."""

import ssl
import subprocess
import sys
import webbrowser
from pathlib import Path

import pytest
import trustme
import yaml
from starlette.testclient import TestClient

from kolvir.cli.data_folder import DataFolder
from kolvir.cli.serve import ServerOptions, demo
from kolvir.web.app import create_app
from kolvir.web.reach import programs, tunnel
from kolvir.web.viewer import base_of
from tests.reach.stand_ins import CLOUDFLARED, FUNNEL, QUICK, TS_NET, Edge, StandIn, until
from tests.visiting import parsed

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(tunnel, "RETRY", 0.01)
    monkeypatch.setattr(tunnel, "TRIES", 2)
    monkeypatch.setitem(vars(programs.PROGRAMS["cloudflare"]), "head_start", 0)


@pytest.fixture
def edge(names, monkeypatch, tmp_path):
    """Makes both tunnels' names lead to a port."""
    authority, edges = trustme.CA(), []
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def lead_to(port):
        edges.append(Edge(port, authority.issue_cert(QUICK, TS_NET)))
        names[QUICK] = names[TS_NET] = edges[-1].port
        return edges[-1]

    yield lead_to
    for one in edges:
        one.server_close()


def offered(server):
    return [name for form in parsed(server.page).forms for name in form.choices.get("program", [])]


def test_a_quick_tunnel_from_start_to_stop(host, installed, edge, monkeypatch):
    monkeypatch.setenv("TUNNEL_NAME", "her-own")
    server, address = host(), f"https://{QUICK}"
    assert not offered(server) and "cloudflared/releases" in server.page
    assert 'id="not-found"' not in server.page and "/host/anywhere?look=again" in server.page
    assert 'id="not-found"' in server.host.get("/host/anywhere?look=again").text
    assert server.tap("tunnel/start", program="cloudflare").status_code == 422
    program = StandIn(installed, "cloudflared")
    StandIn(installed, "tailscale")
    assert offered(server) == ["cloudflare", "funnel", "tailnet"] and not program.runs

    edge(server.port)
    for _ in range(2):
        assert server.tap("tunnel/start", program="cloudflare").status_code == 303
    assert server.tap("tunnel/start", program="funnel").status_code == 422
    assert "refresh" in server.host.get("/host/anywhere").headers
    program.say(CLOUDFLARED)
    until(lambda: server.address == address)
    ((_, environment, verb, _, config, _, target),) = program.runs
    assert (environment, verb, target) == ("1", "tunnel", server.local)
    assert yaml.safe_load(Path(config).read_text()) == {"no-autoupdate": True}
    assert server.game.player.link(address) in server.page
    assert "refresh" not in server.host.get("/host/anywhere").headers
    assert 'id="tested"' in server.tap("tunnel/test").text

    for _ in range(2):
        assert server.tap("tunnel/stop").status_code == 303
    until(lambda: not program.is_alive)
    assert (server.address, list(server.notes)) == (server.local, [])
    assert server.host.get("/", headers={"Host": QUICK}).status_code == 421


def test_the_tunnel_her_own_browser_and_a_phone_all_play_at_once(host, installed, edge):
    server = host()
    StandIn(installed, "tailscale", FUNNEL)
    edge(server.port)
    server.tap("tunnel/start", program="funnel")
    until(lambda: server.address == f"https://{TS_NET}")
    seat = server.game.player
    far = server.browser(server.address, ssl.create_default_context())
    phone = server.browser(server.local)
    phone.headers.update({"Host": "192.168.1.20:1970", "Origin": "http://192.168.1.20:1970"})

    def note(browser, words, **headers):
        path = f"{base_of(seat)}/do/note-to-gm"
        return browser.post(path, data={"words": words}, headers=headers).status_code

    for name, browser in {"far": far, "near": server.browser(server.local), "phone": phone}.items():
        cookie = browser.get(seat.link()).headers["set-cookie"]
        assert ("Secure" in cookie) == (name == "far")
        assert note(browser, name) == 303
        assert note(browser, "forged", Origin="https://other.tail1234.ts.net") == 403
    assert [one.words for one in server.notes] == ["far", "near", "phone"]
    assert far.get("/", headers={"Host": "other.tail1234.ts.net"}).status_code == 421

    # Arriving from loopback makes nobody the host, and even her own link is not taken here.
    for path in ("/host", "/host/anywhere", server.host_link):
        answer = far.get(path)
        assert (answer.status_code, "set-cookie" in answer.headers) == (403, False)
    assert server.host.get("/host").status_code == 200

    # One seat's flood costs no other seat anything, though all come from one address.
    limits = server.state.limits
    limits._clock = lambda: 1e12
    limits.request(seat.id, cost=200)
    far.get(server.game.seat().link())
    asked = [far.get(f"{base_of(one)}/count").status_code for one in (seat, server.game.seat())]
    assert asked == [429, 200]


def test_no_link_is_shown_until_the_address_leads_to_this_very_server(host, installed, edge):
    server, other = host(), host()
    StandIn(installed, "cloudflared", CLOUDFLARED)
    server.tap("tunnel/start", program="cloudflare")
    assert not until(lambda: server.ways.tunnel.failure).is_elsewhere
    assert server.address == server.local and "tunnel/use" in server.page

    # The other server refuses the name, so it is asked as if it had the same one.
    other.ways.tunnel = server.ways.tunnel
    edge(other.port)
    until(lambda: server.ways.tunnel.failure.is_elsewhere)
    other.ways.tunnel = None
    server.tap("tunnel/use")
    assert server.address == server.local and "tunnel/use" not in server.page

    edge(server.port)
    until(lambda: server.address == f"https://{QUICK}")
    assert not server.notes


def test_she_may_use_an_address_that_only_her_computer_cannot_find(host, installed):
    server = host()
    StandIn(installed, "cloudflared", CLOUDFLARED)
    server.tap("tunnel/start", program="cloudflare")
    until(lambda: server.ways.tunnel.failure)
    server.tap("tunnel/use")
    assert server.address == f"https://{QUICK}"


def test_she_is_told_once_when_it_goes_deaf_and_when_it_dies(host, installed, edge, monkeypatch):
    monkeypatch.setattr(tunnel, "WATCH", 0.01)
    server, program = host(), StandIn(installed, "cloudflared", CLOUDFLARED)
    far_end, secret = edge(server.port), server.game.player.token
    server.tap("tunnel/start", program="cloudflare")
    until(lambda: server.address != server.local)
    story = server.game.story(server.game.player.character)
    far_end.fault, asked = "error", len(far_end.asked)
    until(lambda: server.notes and len(far_end.asked) > asked + 5)
    assert len(server.notes) == 1

    program.say(f"ERR Request failed dest=https://{QUICK}/join/{secret}\n")
    program.die()
    until(lambda: len(server.notes) == 2)
    until(lambda: not program.is_alive)
    assert server.address == server.local
    assert 'role="alert"' in server.page and secret not in server.page
    assert server.game.story(server.game.player.character) == story

    far_end.fault = ""
    server.tap("tunnel/start", program="cloudflare")
    until(lambda: server.address != server.local)


def test_tailscale_waits_for_her_to_allow_funnel(host, installed, edge):
    allow = "https://login.tailscale.com/f/funnel?node=nAbC123"
    says = f"\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n         {allow}\n\n"
    server, program = host(), StandIn(installed, "tailscale", says)
    edge(server.port)
    server.tap("tunnel/start", program="funnel")
    until(lambda: allow in parsed(server.page).links)
    program.say(f"Success.\n{FUNNEL}")
    until(lambda: server.address == f"https://{TS_NET}")
    server.tap("tunnel/stop")
    server.tap("tunnel/start", program="tailnet")
    until(lambda: len(program.runs) == 2)
    assert [run[2:] for run in program.runs] == [["funnel", server.local], ["serve", server.local]]


def test_a_start_that_fails_says_why(host, installed):
    offline = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": <no>\n'
    StandIn(installed, "cloudflared", offline, fails=True)
    StandIn(installed, "tailscale", "Access denied: serve config denied\n", fails=True)
    server = host()
    for name, advice in {"cloudflare": "online?", "funnel": "--operator"}.items():
        server.tap("tunnel/start", program=name)
        until(lambda: server.ways.tunnel.has_died)
        assert advice in server.page and "<no>" not in server.page
        assert not server.ways.tunnel.address
    assert not server.notes


def test_it_stops_with_kolvir_and_starts_with_it_only_if_she_asked(host, installed):
    first, program = host(), StandIn(installed, "cloudflared")
    first.tap("tunnel/start", program="cloudflare")
    until(lambda: program.runs)
    first.stop()
    until(lambda: not program.is_alive)

    second = host()
    assert second.ways.tunnel is None
    second.tap("tunnel/start", program="cloudflare", remember="on")
    until(lambda: len(program.runs) == 2)
    second.stop()

    behind_proxy = host(public="http://amber.example")
    assert behind_proxy.ways.tunnel is None and not parsed(behind_proxy.page).forms
    for button in ("tunnel/start", "phones/on"):
        assert behind_proxy.tap(button, program="cloudflare").status_code == 422
    behind_proxy.tap("tunnel/stop")

    third = host()
    until(lambda: len(program.runs) == 3)
    assert program.runs[-1][-1] == third.local and not third.notes
    third.tap("tunnel/stop")
    assert not third.ways.remembered.tunnel


def test_after_a_restart_she_is_told_once_that_her_tunnel_is_off(host, installed, edge):
    StandIn(installed, "tailscale", FUNNEL)

    def restarted(server, stops_it):
        edge(server.port)
        server.tap("tunnel/start", program="funnel")
        until(lambda: server.address != server.local)
        if stops_it:
            server.tap("tunnel/stop")
        server.stop()
        return host()

    second = restarted(host(), stops_it=True)
    assert not second.notes and 'role="alert"' not in second.page
    third = restarted(second, stops_it=False)
    assert len(third.notes) == 1 and 'role="alert"' in third.page
    third.stop()
    assert len(host().notes) == 1


def test_it_stops_when_kolvir_is_killed(installed):
    program = StandIn(installed, "cloudflared")
    code = f"""
from kolvir.web.reach import programs, tunnel
programs.FOLDERS = ({str(installed)!r},)
running = tunnel.Tunnel(programs.PROGRAMS["cloudflare"], "", print, print)
running.start("http://127.0.0.1:0")
input()
"""
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE) as kolvir:
        until(lambda: program.runs)
        assert program.is_alive
        kolvir.kill()
    until(lambda: not program.is_alive)


def test_the_demo_opens_the_gms_seat_as_its_host(tmp_path, monkeypatch, capsys):
    opened = []

    def visit(campaigns, ways):
        ways.listener.socket.close()
        client = TestClient(create_app(campaigns, ways), ways.local)
        gm = campaigns.tables()[0].state.open_seats()[0]
        assert client.get(until(lambda: opened)[0]).url.path == gm.link()
        assert "/host#anywhere" in parsed(client.get(f"{base_of(gm)}/page/seats").text).links
        assert client.get("/host/anywhere").status_code == 200

    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("kolvir.web.server.run", visit)
    demo(rulebook="rgb", storage=DataFolder(data=tmp_path), server=ServerOptions(port=0))
    printed = capsys.readouterr()
    assert opened and "/host/" in printed.err and "/host/" not in printed.out

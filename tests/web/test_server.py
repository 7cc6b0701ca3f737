"""Where the server listens, and which address its links carry."""

from types import SimpleNamespace

import ifaddr
import pytest

from kolvir.base.errors import Unusable
from kolvir.web.server import address_of, listen


def on_networks(monkeypatch, *addresses):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_only_this_computer_can_connect_unless_phones_are_let_in():
    with listen(0, lan=False) as listener:
        host, port = listener.getsockname()
        assert (host, address_of(listener, lan=False)) == ("127.0.0.1", f"http://127.0.0.1:{port}")


def test_links_for_phones_carry_the_home_networks_address(monkeypatch):
    on_networks(monkeypatch, "127.0.0.1", ("::1", 0, 0), "169.254.3.4", "10.8.0.2", "192.168.1.20")
    with listen(0, lan=False) as listener:
        assert address_of(listener, lan=True).startswith("http://192.168.1.20:")


def test_with_no_network_the_host_is_told_to_join_one(monkeypatch):
    on_networks(monkeypatch, "127.0.0.1")
    with listen(0, lan=False) as listener, pytest.raises(Unusable, match="on no network"):
        address_of(listener, lan=True)

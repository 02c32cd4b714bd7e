import socket

import ifaddr
import pytest

from tests.web.serving import two_players
from tracker.i18n import explain
from tracker.model.errors import BadInput
from tracker.web.address import Address, PortInUse, for_links, parse_address


def interfaces(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.delattr(socket, "socket")  # finding the address opens none


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


@pytest.mark.parametrize(
    ("addresses", "host"),
    [
        ({"lo": "127.0.0.1", "v6": ("fe80::1", 0, 2), "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "en0": "172.20.10.3"}, "172.20.10.3"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Intel Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
    ],
)
def test_alone_serve_takes_the_local_network(monkeypatch, addresses, host):
    interfaces(monkeypatch, **addresses)
    assert parse_address(None) == Address(host)
    assert for_links(Address("0.0.0.0", 80)) == Address(host, 80)


def test_it_never_takes_a_public_address_unasked(monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1", eth0="203.0.113.5")
    with pytest.raises(BadInput) as error:
        parse_address("")
    assert "no local network" in explain(error.value)


@pytest.mark.parametrize("text", ["127.0.0.1:8000", "[::1]:8000", "laptop.local:80", "localhost"])
def test_an_address_reads_back(text):
    assert str(parse_address(text)) == text


@pytest.mark.parametrize("text", ["8000", ":8000", "host:", "host:70000", "a b:1", "http://a:1"])
def test_a_malformed_address_is_refused(text):
    with pytest.raises(BadInput) as error:
        parse_address(text)
    assert "HOST:PORT" in explain(error.value)


async def test_a_port_in_use_is_named(serve, taken):
    fight = two_players()
    with pytest.raises(PortInUse) as error:
        await serve(fight, address=Address("127.0.0.1", taken))
    assert explain(error.value) == f"127.0.0.1:{taken} is in use by another program"
    assert not fight.session.listeners


async def test_a_new_fight_takes_another_port_if_the_usual_one_is_in_use(serve, taken, monkeypatch):
    monkeypatch.setattr("tracker.web.server.USUAL_PORT", taken)
    assert (await serve(two_players(), address=Address("127.0.0.1"))).address.port != taken


async def test_the_port_of_last_time_is_not_given_up_in_silence(serve):
    fight = two_players()
    await serve(fight)
    with pytest.raises(PortInUse):
        await serve(fight)

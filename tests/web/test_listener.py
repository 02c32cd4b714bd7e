"""The listening socket, under the faults that Windows is known to give."""

import asyncio
import errno
import socket

import pytest

from tests.web.serving import eventually, two_players
from tracker.i18n import explain, render
from tracker.web.address import USUAL_PORT, Address, PortInUse


def accept_fails_once(monkeypatch, fault):
    loop = asyncio.get_running_loop()

    async def sock_accept(listening):
        monkeypatch.delattr(loop, "sock_accept")
        fault(listening)
        raise OSError(errno.EINVAL, "The specified network name is no longer available")

    monkeypatch.setattr(loop, "sock_accept", sock_accept, raising=False)


async def test_phones_still_connect_after_one_gave_up_halfway(serve, join, monkeypatch):
    accept_fails_once(monkeypatch, lambda listening: None)
    aldo = await join(await serve(two_players()), "Aldo")
    assert await aldo.tap("pick", "punch") == 204


async def test_the_gm_is_told_if_the_socket_is_lost(serve, monkeypatch):
    told = []
    accept_fails_once(monkeypatch, socket.socket.close)
    await serve(two_players(), tell_gm=told.append)
    await eventually(lambda: told)
    assert "Phones can no longer connect" in render(told[0])


async def test_a_reserved_port_gives_way_to_another_unless_it_was_asked_for(serve, monkeypatch):
    create_server = socket.create_server

    def reserving(where, **options):
        if where[1] == USUAL_PORT:
            raise OSError(errno.EACCES, "forbidden by its access permissions")
        return create_server(where, **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    assert (await serve(two_players(), address=Address("127.0.0.1"))).address.port != USUAL_PORT
    with pytest.raises(PortInUse) as error:
        await serve(two_players(), "other.json", Address("127.0.0.1", USUAL_PORT))
    assert f"does not allow listening on 127.0.0.1:{USUAL_PORT}" in explain(error.value)


async def test_a_seat_stays_online_through_a_reload_but_not_for_long(serve, join, monkeypatch):
    monkeypatch.setattr("tracker.web.feed.RETURN_SECONDS", 0.2)
    fight, seen = two_players(), []
    server = await serve(fight, on_presence=lambda: seen.append((server.connected, server.online)))
    (await join(server, "Aldo")).close()
    await eventually(lambda: len(seen) == 3)
    assert seen == [(1, {fight["Aldo"].id}), (0, {fight["Aldo"].id}), (0, set())]

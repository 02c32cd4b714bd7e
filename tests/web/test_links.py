"""Tokens: where they are kept, when they last and when they die."""

import os
import stat

import msgspec
import pytest

from tests.web.serving import eventually, invitation, two_players
from tracker.web.links import Links


def tokens(server):
    return {each.link.rpartition("/")[2] for each in server.invitations()}


async def test_revoking_ends_the_stream_and_the_link_for_good(serve, join, client):
    fight = two_players()
    server = await serve(fight)
    aldo, dora = await join(server, "Aldo"), await join(server, "Dora")
    server.revoke(invitation(server, "Aldo").seat)
    await eventually(aldo.listening.done)
    assert aldo.ending == "closed"
    assert await aldo.tap("pick", "punch") == 404
    assert await dora.tap("pick", "punch") == 204
    await server.stop()
    again = await serve(fight)
    assert (await client.get(aldo.link)).status == 404
    assert await (await join(again, "Aldo")).tap("pick", "punch") == 204


async def test_after_a_restart_the_same_link_catches_up(serve, join):
    fight = two_players()
    server = await serve(fight)
    before = await join(server, "Aldo")
    await server.stop()
    await eventually(lambda: before.ending == "offline")
    assert not fight.session.listeners
    after = await join(await serve(fight.run("note The bell rings")), "Aldo")
    assert after.link == before.link
    assert "The bell rings" in after.text
    assert await before.tap("pick", "guard") == 204


async def test_a_fork_and_a_new_fight_under_the_old_name_get_new_tokens(serve):
    fight = two_players()
    first = tokens(await serve(fight))
    assert len(first) == 3
    assert not first & tokens(await serve(fight, "fork.json"))
    assert not first & tokens(await serve(two_players(seed=2)))


async def test_tokens_are_in_a_private_file_and_not_in_the_save(serve, join, tmp_path):
    fight = two_players()
    server = await serve(fight)
    await (await join(server, "Aldo")).tap("pick", "punch")
    (file,) = (tmp_path / "phones").iterdir()
    saved = msgspec.json.encode(fight.session.timeline.actions).decode()
    assert all(token in file.read_text() and token not in saved for token in tokens(server))
    if os.name == "posix":
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_a_seat_closes_when_his_arrival_is_undone(serve, join):
    fight = two_players().run("add Zoe side=Voleurs player=true")
    zoe = await join(await serve(fight), "Zoe")
    fight.run("undo; add Yann side=Guet player=true")
    assert await zoe.tap("pick", "punch") == 404
    await eventually(lambda: zoe.ending == "closed")
    assert "Yann" not in zoe.text


@pytest.mark.parametrize("damage", [b"", b"\xff{", b'{"port": 1e9}', b'{"tokens": {"table": ""}}'])
def test_a_damaged_file_gives_new_links(tmp_path, damage):
    Links(tmp_path / "phones", tmp_path / "fight.json", "mark").token("table")
    next((tmp_path / "phones").iterdir()).write_bytes(damage)
    links = Links(tmp_path / "phones", tmp_path / "fight.json", "mark")
    assert links.seat_of("") is None
    assert links.seat_of(links.token("table")) == "table"


def test_links_that_cannot_be_written_still_work_and_say_so(tmp_path):
    (tmp_path / "phones").write_text("a file is in the way")
    links = Links(tmp_path / "phones", tmp_path / "fight.json", "mark")
    assert links.seat_of(links.token("table")) == "table"
    assert not links.on_disk

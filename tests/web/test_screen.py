"""The phones screen, in the app."""

import socket
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
import segno

from tests.tui.screens import assert_snapshot, burst, screen_text
from tests.web.serving import eventually, invitation, saved, serving_app, two_players
from tracker.i18n import LANGUAGES, set_language
from tracker.web.address import Address
from tracker.workspace.fights import resume_fight

SNAPSHOTS = Path(__file__).parent / "snapshots"
LONGEST_USUAL = Address("192.168.100.200", 54321)


def modules_on(text, size):
    """The QR code at the left of a screen, read back from its half blocks: 1 is dark."""
    rows = [row[:43] for row in text.splitlines() if "█" in row]
    rows = [row[rows[0].index("█") :][:size] for row in rows]
    halves = [[[int(c in dark) for c in row] for dark in (" ▄", " ▀")] for row in rows]
    return [row for pair in halves for row in pair][:size]


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield f"127.0.0.1:{other_program.getsockname()[1]}"


@pytest.mark.parametrize("lang", LANGUAGES)
async def test_snapshots(join, monkeypatch, lang):
    tokens = (f"token-{number:016}" for number in count())
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: next(tokens))
    set_language(lang)
    async with serving_app(saved(two_players())) as (pilot, phones):
        await join(phones.server, "Dora")
        phones.server.address = LONGEST_USUAL  # only what the links say
        await burst(pilot, "p")
        assert_snapshot(pilot.app, SNAPSHOTS / f"seat-{lang}.txt")
        await burst(pilot, "3r")
        assert_snapshot(pilot.app, SNAPSHOTS / f"table-{lang}.txt")
        await burst(pilot, "s")
        await pilot.app.workers.wait_for_complete()
        assert_snapshot(pilot.app, SNAPSHOTS / f"stopped-{lang}.txt")


async def test_one_whole_code_shows_at_a_time_with_its_link():
    async with serving_app(saved(two_players())) as (pilot, phones):
        await burst(pilot, "p")
        links = [each.link for each in phones.server.invitations()]
        for link in links:
            text = screen_text(pilot.app)
            wanted = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=4)]
            assert modules_on(text, len(wanted)) == wanted
            assert [each for each in links if each in text] == [link]
            await burst(pilot, "down")


async def test_the_gm_sees_that_a_player_has_picked_and_not_what(join):
    async def screen_after(option):
        async with serving_app(saved(two_players())) as (pilot, phones):
            aldo, port = await join(phones.server, "Aldo"), phones.server.address.port
            await pilot.pause()
            before = screen_text(pilot.app)
            assert f"127.0.0.1:{port} · 1 online" in before
            await aldo.tap("pick", option)
            await pilot.pause()
            assert screen_text(pilot.app) != before
            return screen_text(pilot.app).replace(str(port), "")

    assert await screen_after("punch") == await screen_after("guard")


async def test_r_revokes_the_seat_that_shows(join):
    async with serving_app(saved(two_players())) as (pilot, phones):
        aldo, dora = await join(phones.server, "Aldo"), await join(phones.server, "Dora")
        await burst(pilot, "pér")
        await eventually(lambda: dora.ending == "closed")
        assert aldo.ending is None
        assert dora.link != invitation(phones.server, "Dora").link in screen_text(pilot.app)


async def test_with_a_port_in_use_the_fight_goes_on_and_another_port_is_offered(taken):
    fight = saved(two_players())
    async with serving_app(fight, taken) as (pilot, phones):
        await pilot.pause()
        assert f"{taken} is in use by another program" in screen_text(pilot.app)
        await burst(pilot, "1p")
        await pilot.app.workers.wait_for_complete()
        assert fight.session.timeline.state.picks
        assert "use another port" in screen_text(pilot.app)
        await burst(pilot, "n")
        await pilot.app.workers.wait_for_complete()
        assert invitation(phones.server, "Aldo").link in screen_text(pilot.app)


async def test_a_bare_serve_says_that_it_is_on_the_local_network(monkeypatch):
    monkeypatch.setattr("tracker.web.address.local_host", lambda: "127.0.0.1")
    monkeypatch.setattr("tracker.web.server.USUAL_PORT", 0)
    async with serving_app(saved(two_players()), "") as (pilot, phones):
        await pilot.pause()
        assert f"local network can join at {phones.server.address}" in screen_text(pilot.app)


async def test_links_follow_a_fight_that_is_saved_elsewhere_and_leave_the_old_copy(tmp_path):
    async def token_in(fight, moved_to=None):
        async with serving_app(fight) as (_, phones):
            if moved_to:
                fight.save_elsewhere(moved_to)
            return invitation(phones.server, "Aldo").link.rpartition("/")[2]

    fight = saved(two_players())
    old, new = fight.path, tmp_path / "elsewhere.json"
    token = await token_in(fight, new)
    assert await token_in(resume_fight(new)) == token
    assert await token_in(resume_fight(old)) != token


def test_aiohttp_is_imported_only_to_serve():
    screens = "tracker.tui.screens.phones, tracker.tui.screens.fight.screen"
    check = f"import sys, {screens}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert "tracker.tui.screens.phones" in modules and "aiohttp" not in modules

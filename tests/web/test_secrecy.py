"""No seat is sent more than it may see."""

import errno
import random
from types import SimpleNamespace

import pytest

from tests.support.random_play import answer_at_random
from tests.web.games import FIGHTERS, skirmish
from tests.web.serving import invitation, quiet, two_players
from tracker.model.errors import SaveFailed
from tracker.model.text import verbatim
from tracker.session.session import Session
from tracker.session.views import TABLE, Seat
from tracker.web.pages import Pages
from tracker.web.routes import HEADERS

ROUTES = ["", "/", "/events", "/tap", "/page.js", "/page.css", "/icon.svg", "/anything"]


@pytest.mark.parametrize("seat", ["Aldo", ""])
async def test_the_bytes_sent_to_a_seat_are_the_same_whatever_others_have_sealed(serve, join, seat):
    async def bytes_sent(dora_picks, bran_picks):
        fight = two_players()
        server = await serve(fight)
        watcher, dora = await join(server, seat), await join(server, "Dora")
        for option in dora_picks:
            assert await dora.tap("pick", option) == 204
            await quiet()
        for option in bran_picks:
            fight.run(f"pick Bran {option}")
            await quiet()
        assert watcher.text.count("has picked") == 2
        await server.stop()
        return watcher.received, dora.received

    punches = await bytes_sent(["punch"], ["punch"])
    guards_after_doubts = await bytes_sent(["guard", "punch", "guard"], ["punch", "guard"])
    assert punches[0] == guards_after_doubts[0]
    assert punches[1] != guards_after_doubts[1]


@pytest.mark.parametrize("seat", ["Aldo", ""])
async def test_hidden_foes_notes_and_the_numbers_of_npcs_leave_no_trace(serve, join, seat):
    plain = two_players(Bran={"target": "Aldo"}, Dora={"target": "Bran"}, Cade={"hidden": True})
    secretive = two_players(
        Aldo={"note": "cursed"},
        Bran={"target": "Aldo", "life": 77, "luck": 3, "skill": 9, "note": "a traitor"},
        Dora={"target": "Bran"},
        Cade={"hidden": True, "name": "Assassin"},
    )
    servers = [await serve(plain), await serve(secretive, "other.json")]
    phones = [await join(server, seat) for server in servers]
    secretive.run("adjust Assassin life -2; add Sniper side=Roofs hidden=true")
    await quiet()
    assert phones[0].received == phones[1].received
    assert "Bran unhurt" in phones[1].text


async def test_without_a_token_every_route_gives_one_same_refusal(serve, client, monkeypatch):
    monkeypatch.setattr("tracker.web.caps.BURST", 1000)
    server = await serve(two_players(title="The ambush"))
    root, _, token = invitation(server, "Aldo").link.rpartition("/")
    replies = set()
    for wrong in ["", "/", "/" + token[:-1], f"/{token}x", "/" + token.swapcase(), "/é", "/table"]:
        for route in ROUTES:
            for method in ("GET", "POST", "OPTIONS"):
                async with client.request(method, root + wrong + route) as reply:
                    headers = tuple(each for each in reply.headers.items() if each[0] != "Date")
                    replies.add((reply.status, headers, await reply.text()))
    ((status, _, text),) = replies
    assert status == 404
    assert "ambush" not in text and "Aldo" not in text


async def test_the_table_view_has_no_controls(serve, join):
    fight = two_players()
    server = await serve(fight)
    table, aldo = await join(server, ""), await join(server, "Aldo")
    assert b"<button" not in table.received
    assert await table.tap("pick", "punch", stamp=aldo.stamp) == 404
    assert not fight.state.picks


async def test_a_tap_can_neither_name_another_fighter_nor_force(serve, join):
    fight = two_players()
    aldo = await join(await serve(fight), "Aldo")
    assert await aldo.tap("pick", "punch", fighter=fight["Dora"].id) == 400
    assert await aldo.tap("pick", "punch", force=True) == 400
    assert not fight.state.picks


async def test_a_hidden_foe_is_refused_as_a_target_just_as_nobody_is(serve, join):
    aldo = await join(await serve(two_players(Cade={"hidden": True})), "Aldo")
    for name in ("Cade", "Nobody"):
        assert (await aldo.tap("aim", name), aldo.reply) == (422, b"")


async def test_a_failed_save_is_explained_to_the_gm_and_not_to_the_phone(serve, join):
    def append(action):
        raise SaveFailed(verbatim(f"/home/gm/the-traitor.json: {errno.ENOSPC}"))

    told, actions = [], two_players().session.timeline.actions
    session = Session(actions, SimpleNamespace(append=append), live=True)
    aldo = await join(await serve(SimpleNamespace(session=session), tell_gm=told.append), "Aldo")
    assert (await aldo.tap("pick", "punch"), aldo.reply) == (503, b"")
    assert "traitor" in repr(told)
    assert not session.timeline.state.picks


async def test_names_are_text_under_a_strict_policy(serve, join, client):
    name = "<img src=x onerror=alert(1)>\"'"
    aldo = await join(
        await serve(two_players(title=name, Bran={"name": name, "side": name})), "Aldo"
    )
    assert b"<img" not in aldo.received
    assert 'data-key="&lt;img src=x onerror=alert(1)&gt;&quot;&#x27;"' in aldo.parts["ask"]
    for route in ROUTES:
        async with client.get(aldo.link + route) as reply:
            assert HEADERS.items() <= dict(reply.headers).items()
            policy = reply.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'") and "unsafe" not in policy


@pytest.mark.parametrize("game", FIGHTERS)
def test_no_page_ever_holds_the_true_name_behind_an_alias(game):
    fight, rng = skirmish(game).run("alias Bran Silhouette"), random.Random(1)
    pages, aldo = Pages(fight.session), Seat(fighter=fight["Aldo"].id)
    for step in range(60):
        if step == 30:
            fight.run("alias Cade Ombre")  # too late for secrecy, but the past must follow
        pages.forget()
        html = repr([pages.parts(seat, "fr") for seat in (TABLE, aldo)])
        assert "Silhouette" in html and "Bran" not in html
        assert step < 30 or "Cade" not in html
        if (view := fight.session.view()).phase != "halted":
            answer_at_random(fight.play, view, rng)

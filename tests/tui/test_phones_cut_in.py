"""Players who are online answer for themselves, and no key lands on a question unseen."""

from types import SimpleNamespace

import pytest

from tests.tui.fights import encounter, playing, tiny
from tracker.session.play import Play
from tracker.tui.screens.fight import guard


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=100.0)
    monkeypatch.setattr(guard, "monotonic", lambda: now.seconds)
    return now


def tap(table, name, act):
    """A player's answer, as the server plays it."""
    table.session.acting_seat = table.row(name).id
    act(Play(table.session), table.row(name).id)
    table.session.acting_seat = ""


def come_online(table, *names):
    async def stop():
        pass

    ids = frozenset(table.row(name).id for name in names)
    table.app.screen.phones = SimpleNamespace(online=ids, status="", stop=stop)
    table.app.screen.table.changed()


async def test_a_digit_just_after_a_tap_is_refused_with_the_rest_of_its_burst(clock):
    async with playing(tiny(Dora={"player": True})) as table:
        assert "Aldo picks" in await table.keys("2")
        tap(table, "Aldo", lambda play, id: play.pick(id, "guard"))
        for _ in range(4):
            clock.seconds += 0.3
            assert "Aldo has answered by phone" in await table.keys("2")
        assert set(table.picks) == {"Bran", "Aldo"}
        clock.seconds += 1.1
        assert "the result" in await table.keys("2")


async def test_the_second_digit_of_a_die_that_a_phone_has_answered_goes_nowhere(clock):
    async with playing(encounter("duel")) as table:
        await table.keys("11", "enter", "1")
        tap(table, "Aldo", lambda play, id: play.dice([13]))
        assert "d6 ›" in await table.keys("3")


async def test_a_question_that_changed_under_a_dialog_is_guarded_when_that_closes(clock):
    async with playing(tiny(Dora={"player": True})) as table:
        await table.keys("2", "d1")
        tap(table, "Aldo", lambda play, id: play.pick(id, "guard"))
        clock.seconds += 30
        await table.keys("enter", "2")
        assert table["Aldo"]["tracks"]["life"] == 29
        assert set(table.picks) == {"Bran", "Aldo"}


async def test_digits_pass_an_online_player_by_until_the_gm_takes_over(clock):
    async with playing(tiny(Dora={"player": True})) as table:
        come_online(table, "Aldo")
        assert "answer for Aldo" in await table.keys()
        assert "Waiting for Aldo" in await table.keys("22", "2", "enter")
        assert set(table.picks) == {"Bran", "Dora"}
        assert "Aldo picks" in await table.keys(">")
        assert "the result" in await table.keys("2")


async def test_a_tap_that_leaves_the_gms_question_alone_holds_no_key_back(clock):
    async with playing(tiny()) as table:
        come_online(table, "Aldo")
        tap(table, "Aldo", lambda play, id: play.pick(id, "guard"))
        assert "the result" in await table.keys("2")

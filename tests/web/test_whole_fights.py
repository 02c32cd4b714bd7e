"""Seeded fights of each game, in which players use nothing but the buttons of their pages."""

import random
from contextlib import suppress

import msgspec
import pytest

from tests.support.random_play import answer_at_random, meddle
from tests.web.games import FIGHTERS, skirmish
from tests.web.serving import random_tap
from tracker.model.errors import BadInput
from tracker.session.seat import SeatGuard, Stale, Tap
from tracker.session.session import Session
from tracker.session.views import TABLE, Seat
from tracker.store.soundness import fold_sound
from tracker.web.pages import Pages


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", FIGHTERS)
def test_every_button_is_taken_and_only_once(game, seed):
    fight, rng, taps = skirmish(game, seed), random.Random(seed), 0
    session, pages = fight.session, Pages(fight.session)
    players = (fight["Aldo"].id, fight["Dora"].id)
    for _ in range(150):
        pages.forget()
        asks = {each: pages.parts(Seat(fighter=each), "fr")["ask"] for each in players}
        view = session.view()
        awaited = [each for each in view.waiting_for if "<form" in asks.get(each, "")]
        if view.phase == "halted":
            break
        if rng.random() < 0.05:
            with suppress(BadInput):
                meddle(fight, rng)
        elif awaited:
            player, state = rng.choice(awaited), fight.state
            guard, tap = SeatGuard(session, player), random_tap(asks[player], rng)
            guard.act(msgspec.convert(tap, Tap))
            if fight.state is not state:
                taps += 1
                with pytest.raises(Stale):
                    guard.act(msgspec.convert(tap, Tap))
        else:
            answer_at_random(fight.play, view, rng)
    assert taps > 2


@pytest.mark.parametrize("game", FIGHTERS)
def test_a_page_shows_anothers_pick_only_where_the_game_declares_them_aloud(game):
    fight = skirmish(game)
    for name in ("Bran", "Dora"):
        options = fight.session.game.options(fight.state, fight[name])
        seen = set()
        for option in options:
            session = Session(fight.session.timeline.actions, live=True)
            session.execute(f"force pick {name} {option.id}")
            seats = (TABLE, Seat(fighter=fight["Aldo"].id))
            seen.add(repr([Pages(session).parts(seat, "en") for seat in seats]))
        assert len(seen) == (1 if fight.session.view().secret_picks else len(options))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", FIGHTERS)
def test_taps_among_the_gms_undos_and_commands_leave_a_sound_save(game, seed):
    fight, rng = skirmish(game, seed), random.Random(seed)
    session, pages = fight.session, Pages(fight.session)
    for _ in range(150):
        pages.forget()
        player = fight[rng.choice(["Aldo", "Dora"])].id
        ask, luck = pages.parts(Seat(fighter=player), "en")["ask"], rng.random()
        if "<form" in ask and luck < 0.6:
            tap = random_tap(ask, rng) | {"hold": True}
            SeatGuard(session, player).act(msgspec.convert(tap, Tap))
            continue
        with suppress(BadInput):
            if luck > 0.93:
                before = fight.state
                assert fight.run("undo; redo").state == before
                fight.run("undo")
            elif luck > 0.85 or session.view().phase == "halted":
                meddle(fight, rng)
            else:
                answer_at_random(fight.play, session.view(), rng)
    assert fold_sound(session.timeline.actions).state == fight.reloaded().state == fight.state

"""Taps played straight through a seat's guard, with no server."""

import pytest

from tests.web.serving import two_players
from tracker.session.seat import SeatGuard, Tap

ALL_PUNCH = "pick Bran punch; pick Cade punch; pick Aldo punch; pick Dora punch"
ALL_GUARD = "pick Aldo guard; pick Bran guard; pick Cade guard; pick Dora guard; resolve"
LUCKY = {"Aldo": {"luck": 1}, "Dora": {"luck": 1}}


def prepare(fight, name, verb, key="", numbers=(), **more):
    """A tap on the page as it stands now, to be sent when called."""
    guard = SeatGuard(fight.session, fight[name].id)
    stamp = guard.turn("fr").stamp
    return lambda: guard.act(Tap(stamp, verb, key, numbers, **more))


def tap(*what, **more):
    return prepare(*what, **more)()


def changes_nothing(fight, send, error):
    count = len(fight.session.timeline.actions)
    with pytest.raises(error):
        send()
    assert len(fight.session.timeline.actions) == count


def revealed(picks=ALL_PUNCH, **changes):
    fight = two_players(**changes).run(picks)
    fight.play.reveal()
    return fight

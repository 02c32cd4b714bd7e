"""A player is told of every answer that somebody else gives or takes back."""

import pytest

from tests.web.serving import two_players
from tests.web.taps import ALL_GUARD, LUCKY, revealed, tap
from tracker.session.seat import SeatGuard
from tracker.session.seat_news import SeatNews


def listener(fight):
    news = SeatNews(fight.session)
    return lambda name: " ".join(news.notices(fight[name].id, "en"))


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("pick Aldo guard", "Taken back: Punch. The GM answered for you: Guard."),
        ("undo", "Taken back: Punch."),
        ("dice Aldo 5", "The GM answered for you: a die of 5."),
        ("target Aldo Cade", "Your target is now Cade."),
        ("pick Dora guard; pick Bran guard; damage Aldo 1; undo", ""),
    ],
)
def test_what_the_gm_does_to_a_pick(script, told):
    fight = two_players()
    heard = listener(fight)
    tap(fight, "Aldo", "pick", "punch")
    assert heard("Aldo") == ""
    fight.run(script)
    assert heard("Aldo") == told


def test_offers_and_dice_given_then_taken_back_then_restored():
    fight = revealed(**LUCKY, Bran={"life": 50})
    heard = listener(fight)
    fight.play.choose(fight["Aldo"].id, "use:luck")
    fight.play.decline()
    fight.play.dice([3])
    assert heard("Aldo") == "The GM answered for you: Luck: +2, a die of 3."
    assert heard("Dora") == "The GM answered for you: taking nothing more."
    fight.run("undo")
    assert heard("Aldo").endswith("Taken back: a die of 3.")
    fight.run("redo")
    assert heard("Aldo").endswith("Restored: a die of 3.")


def test_an_undone_exchange_is_told_with_the_early_pick_that_went_with_it():
    fight = two_players().run(ALL_GUARD)
    heard = listener(fight)
    tap(fight, "Aldo", "pick", "punch")
    assert heard("Aldo") == ""
    fight.run("undo")
    assert heard("Aldo") == "The GM has taken back Round 1. Taken back: Punch."
    assert heard("Dora") == "The GM has taken back Round 1."


def test_a_notice_lasts_until_the_next_tap_or_the_next_close():
    fight = two_players()
    heard = listener(fight)
    fight.run(ALL_GUARD)
    assert heard("Aldo") == heard("Dora") == "The GM answered for you: Guard."
    tap(fight, "Aldo", "pick", "punch")
    assert (heard("Aldo"), heard("Dora")) == ("", "The GM answered for you: Guard.")


def test_another_players_change_of_mind_is_no_news():
    fight = revealed(**LUCKY)
    heard = listener(fight)
    tap(fight, "Aldo", "choose", "use:luck", hold=True)
    tap(fight, "Dora", "pass")
    assert heard("Aldo") == heard("Dora") == ""
    tap(fight, "Aldo", "withdraw", "use:luck")
    assert heard("Aldo") == heard("Dora") == ""


def test_after_an_undo_picks_change_freely_and_the_reveal_is_the_gms():
    fight = two_players().run(f"{ALL_GUARD}; undo")
    for tapped in [("Aldo", "pick", "punch"), ("Dora", "aim", "Cade"), ("Dora", "pick", "punch")]:
        assert SeatGuard(fight.session, fight[tapped[0]].id).turn().reveal == "gm"
        tap(fight, *tapped)
    assert fight.session.view().phase == "ready"


def test_only_the_last_to_pick_is_told_that_the_tap_reveals():
    fight = two_players().run("pick Bran guard; pick Cade guard")
    aldo, dora = (SeatGuard(fight.session, fight[name].id) for name in ("Aldo", "Dora"))
    assert aldo.turn().reveal == dora.turn().reveal == "last pick"
    tap(fight, "Aldo", "pick", "guard")
    assert (aldo.turn().reveal, dora.turn().reveal) == ("last pick", "this pick")

"""The guard itself, with no server."""

import pytest
from msgspec.structs import replace

from tests.support import tiny_game
from tests.web.serving import two_players
from tests.web.taps import ALL_PUNCH, LUCKY, changes_nothing, prepare, revealed, tap
from tracker.model.errors import BadInput, Refused
from tracker.model.questions import Choice
from tracker.model.text import msg
from tracker.session.seat import Stale, player_seats


def asking(monkeypatch, step):
    """A fight whose first step after the reveal is this one."""
    monkeypatch.setitem(tiny_game.Brawl.steps, "offer-luck", step)
    return revealed()


def test_he_changes_his_mind_until_his_pick_is_the_last_and_reveals():
    fight = two_players().run("pick Bran guard; pick Cade guard")
    tap(fight, "Aldo", "pick", "guard")
    tap(fight, "Aldo", "pick", "punch")
    assert not fight.state.revealed
    tap(fight, "Dora", "pick", "guard")
    assert fight.state.options[fight["Aldo"].id] == "punch"
    changes_nothing(fight, prepare(fight, "Aldo", "pick", "guard"), Refused)


def test_picking_the_same_again_leaves_nothing_to_undo():
    fight = two_players()
    tap(fight, "Aldo", "pick", "guard")
    state = fight.state
    tap(fight, "Aldo", "pick", "guard")
    assert fight.state is state


def test_a_repeated_tap_is_stale():
    fight = two_players()
    first = prepare(fight, "Aldo", "pick", "guard")
    first()
    tap(fight, "Aldo", "pick", "punch")
    changes_nothing(fight, first, Stale)


def test_a_repeated_change_of_target_is_stale_even_back_on_the_first_target():
    fight = two_players()
    first = prepare(fight, "Aldo", "aim", "Cade")
    first()
    tap(fight, "Aldo", "aim", "Bran")
    changes_nothing(fight, first, Stale)


@pytest.mark.parametrize(
    "meanwhile",
    [
        "pick Aldo punch",
        "pick Aldo punch; undo",
        "note wait; undo; redo",
        "target Aldo Cade",
        "remove Bran",
        "remove Aldo",
        f"{ALL_PUNCH}; resolve",
        f"{ALL_PUNCH}; resolve; undo",
    ],
)
def test_a_tap_is_stale_once_the_gm_has_moved_on(meanwhile):
    fight = two_players(Aldo={"life": 50})
    late = prepare(fight, "Aldo", "pick", "guard")
    changes_nothing(fight.run(meanwhile), late, Stale)


@pytest.mark.parametrize(
    ("fight", "verb", "key"),
    [
        (two_players, "pick", "punch"),
        (two_players, "aim", "Cade"),
        (lambda: revealed(**LUCKY), "choose", "use:luck"),
        (lambda: revealed(**LUCKY), "pass", ""),
    ],
)
def test_two_players_who_tap_at_once_are_both_heard(fight, verb, key):
    fight = fight().run("target Dora Bran" if verb == "aim" else "")
    count = len(fight.session.timeline.actions)
    for send in [prepare(fight, name, verb, key) for name in ("Aldo", "Dora")]:
        send()
    assert len(fight.session.timeline.actions) == count + 2


def test_he_cannot_force_what_the_rules_refuse():
    fight = two_players().run(ALL_PUNCH.replace("punch", "guard") + "; resolve")
    changes_nothing(fight, prepare(fight, "Aldo", "pick", "guard"), Refused)


@pytest.mark.parametrize("name", ["Aldo", "Dora", "Cade", "Nobody"])
def test_his_target_is_a_foe_whom_he_can_see(name):
    fight = two_players(Cade={"hidden": True})
    changes_nothing(fight, prepare(fight, "Aldo", "aim", name), Refused)


def test_a_new_target_is_his_own_and_reopens_his_pick():
    fight = two_players().run("pick Aldo punch; target Dora Bran")
    tap(fight, "Aldo", "aim", "Cade")
    assert (fight["Aldo"].target, fight["Dora"].target) == (fight["Cade"].id, fight["Bran"].id)
    assert not fight.state.picks


def test_he_types_or_rolls_his_own_die_and_no_other():
    fight = revealed(Cade={"life": 50})
    changes_nothing(fight, prepare(fight, "Dora", "dice", numbers=(6,)), Stale)
    for faces in [(7,), (0,), (), (1, 2)]:
        changes_nothing(fight, prepare(fight, "Aldo", "dice", numbers=faces), BadInput)
    twice = prepare(fight, "Aldo", "dice", numbers=(4,))
    twice()
    changes_nothing(fight, twice, Stale)
    tap(fight, "Dora", "roll")
    fight.expect("Bran.life=6 exchange=1")


def test_his_pass_is_for_him_alone():
    fight = revealed(**LUCKY)
    tap(fight, "Aldo", "pass")
    assert fight.session.view().waiting_for == (fight["Dora"].id,)


def test_reactions_are_heard_in_the_rules_order(monkeypatch):
    heard = []

    def step(fight):
        parry = Choice("parry", msg("Parry"), verb="react")
        players = [each for each in fight.state.fighting if each.player]
        offers = [replace(parry, fighter=e.id, rank=rank) for rank, e in enumerate(players)]
        heard.append(fight.ask.offer("parry", msg("Parry?"), offers))

    fight = asking(monkeypatch, step)
    too_soon = prepare(fight, "Dora", "choose", "react:parry")
    changes_nothing(fight, too_soon, Refused)
    tap(fight, "Aldo", "pass")
    too_soon()
    assert heard[-1].fighter == fight["Dora"].id


@pytest.mark.parametrize("for_gm", [False, True])
def test_he_gives_a_number_unless_it_is_the_gms_ruling(monkeypatch, for_gm):
    heard = []

    def step(fight):
        aldo = fight.state.fighting[0]
        heard.append(fight.ask.number(aldo, "n", msg("How many?"), 0, 3, 0, for_gm=for_gm))

    fight = asking(monkeypatch, step)
    changes_nothing(fight, prepare(fight, "Aldo", "number", numbers=(4,)), BadInput)
    send = prepare(fight, "Aldo", "number", numbers=(2,))
    changes_nothing(fight, send, Stale) if for_gm else send()
    assert heard == ([] if for_gm else [2])


def test_a_seat_survives_a_new_name_but_never_passes_to_another_fighter():
    fight = two_players().run("add Zoe side=Voleurs player=true")
    zoe = player_seats(fight.session)
    assert player_seats(fight.run("rename Zoe Zelie").session) == zoe
    yann = player_seats(fight.run("undo; undo; add Yann side=Guet player=true").session)
    assert list(yann.values()) == list(zoe.values())
    assert len(yann.keys() - zoe.keys()) == 1

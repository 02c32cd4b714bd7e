"""Boarding: one ship grapples another, then their crews fight a round at the end of each assaut.

Two grappled ships each have the effect `aborde`, whose source is the other.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.model.fighter import Fighter
from tracker.model.text import msg
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.rolls import tell, test
from tracker.systems.solomon_kane.rules import BATTLE_VALUES, GRAPPLED, grappled_with

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat


def plan_rounds(fight: Combat) -> None:
    """One round for each pair of ships that were grappled when the assaut began."""
    planned: set[str] = set()
    for ship in fight.state.fighting:
        if ship.id not in planned and (other := grappled_with(fight.state, ship)):
            planned.add(other.id)
            fight.then("crew", ship.id, other.id)


def grapple(fight: Combat, ship_id: str, other_id: str) -> None:
    ship, other = fight.fighter(ship_id), fight.fighter(other_id)
    if not _free_to_grapple(fight, ship, other):
        return
    roll = test(fight, ship, fight.game.settings["grapple_trait"])
    if roll.passed:
        tell(fight, msg("{who} closes on {foe}", who=ship, foe=other), "roll", roll, "abordage")
        fight.then("evade", ship_id, other_id)
    else:
        text = msg("{who} cannot come alongside {foe}", who=ship, foe=other)
        tell(fight, text, "miss", roll, "abordage")


def evade(fight: Combat, ship_id: str, other_id: str) -> None:
    ship, other = fight.fighter(ship_id), fight.fighter(other_id)
    if not _free_to_grapple(fight, ship, other):
        return
    roll = test(fight, other, fight.game.settings["grapple_trait"])
    if roll.passed:
        text = msg("{who} slips away from {foe}", who=other, foe=ship)
        tell(fight, text, "miss", roll, "abordage")
        return
    fight.hit(ship, other)
    tell(fight, msg("{who} is grappled by {foe}", who=other, foe=ship), "hit", roll, "abordage")
    fight.affect(ship, GRAPPLED, source=other_id)
    fight.affect(other, GRAPPLED, source=ship_id)
    reminder = msg("Before the melee, each hero risks one attack: give its value with bataille.")
    fight.say(reminder, "ruling", rule="bataille", private=True)


def crew(fight: Combat, ship_id: str, other_id: str, other_passed: int | None = None) -> None:
    """One crew's test. The first plans the second, which knows how the first did."""
    ship, other = fight.fighter(ship_id), fight.fighter(other_id)
    if grappled_with(fight.state, ship) != other or _strike_colours(fight, ship, other):
        return
    roll = test(fight, ship, "combativite")
    if roll.passed:
        tell(fight, msg("The crew of {who} presses on", who=ship), "roll", roll, GRAPPLED)
    else:
        tell(fight, msg("The crew of {who} falters", who=ship), "roll", roll, GRAPPLED)
    if other_passed is None:
        fight.then("crew", other_id, ship_id, int(roll.passed))
    elif roll.passed == bool(other_passed):
        text = msg("The boarding of {who} and {foe} is undecided.", who=other, foe=ship)
        fight.say(text, "miss", rule=GRAPPLED)
        _expose_heroes(fight, {other.side: "incertain", ship.side: "incertain"})
    else:
        _win_round(fight, *((ship, other) if roll.passed else (other, ship)))


def surrender(fight: Combat, ship_id: str, other_id: str) -> None:
    """After the heroes' rolls, since a ship that gives up may end the fight."""
    _strike_colours(fight, fight.fighter(ship_id), fight.fighter(other_id))


def tie_to_target(fight: Combat, ship: Fighter) -> None:
    """The GM has given a ship the effect: it is grappled with its target."""
    target = fight.state.target_of(ship)
    if not (target and rules.is_ship(ship) and rules.is_ship(target)):
        fight.refuse(msg("only a ship whose target is a ship can be grappled"))
        return
    effect = ship.effect(GRAPPLED)
    for one, other in ((ship, target), (target, ship)):
        fight.affect(one, GRAPPLED, effect.left if effect else None, other.id)


def _free_to_grapple(fight: Combat, ship: Fighter, other: Fighter) -> bool:
    return all(
        each.fighting and rules.is_ship(each) and not grappled_with(fight.state, each)
        for each in (ship, other)
    )


def _win_round(fight: Combat, winner: Fighter, loser: Fighter) -> None:
    fight.hit(winner, loser)
    amount = fight.game.settings["boarding_loss"]
    loss = fight.lose(loser, "combativite", amount, "rule", winner.id)
    text = msg("{who} wins the round against {foe}[[: {loss}]].", who=winner, foe=loser, loss=loss)
    fight.say(text, "hit", rule=GRAPPLED)
    _expose_heroes(fight, {winner.side: "gagne", loser.side: "perdu"})
    fight.then("strike-colours", loser.id, winner.id)


def _expose_heroes(fight: Combat, outcomes: dict[str, str]) -> None:
    """`outcomes` is by side. With several boardings at once, a hero takes part in the first."""
    if not fight.game.settings["boarding_attacks_heroes"]:
        return
    for hero in fight.state.fighting:
        done = f"boarded:{hero.id}"
        exposed = hero.player and hero.side in outcomes and not rules.is_ship(hero)
        if exposed and done not in fight.state.scratch:
            fight.jot(done, True)
            fight.then("battle", hero.id, BATTLE_VALUES[outcomes[hero.side]])


def _strike_colours(fight: Combat, *ships: Fighter) -> bool:
    """Whether one of them has no Combativité left, and so surrenders."""
    for ship in ships:
        if grappled_with(fight.state, ship) and ship.tracks["combativite"] <= 0:
            text = msg("{who} strikes its colours.", who=ship)
            fight.become(ship, "gone", text, fate="surrendered")
            return True
    return False

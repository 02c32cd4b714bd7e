"""Commands about who gets to act first: an ambush, and an order set by hand."""

from typing import Any

from tracker.engine.command import Command, Param
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.who import FIGHTING_OR_HIDDEN
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.text import joined, msg
from tracker.session.commands.presence import appear


def ambush(fight: Fight[Any], group: list[Fighter]) -> None:
    """Ambushers who were hidden appear."""
    if fight.state.revealed or fight.state.exchange:
        raise BadInput(msg("an ambush comes before the first exchange"))
    for fighter in group:
        if fighter.status != "active":
            raise BadInput(msg("{who} is not in the fight", who=fighter))
    sides = {fighter.side for fighter in group}
    surprised = [each for each in fight.state.fighting if each.side not in sides]
    if not surprised:
        raise BadInput(msg("there is nobody to surprise"))
    if any(fighter.hidden for fighter in group):
        appear(fight, group)
    text = msg("Ambush by {who} on {foes}.", who=joined(group), foes=joined(surprised))
    fight.say(text, "ruling")
    ambushers = [fight.fighter(each.id) for each in group]
    fight.game.ambush(fight, ambushers, [fight.fighter(each.id) for each in surprised])


def order(fight: Fight[Any], *groups: list[Fighter]) -> None:
    """Those named act first, in that order. With no name, the game's own order is back."""
    if fight.state.revealed:
        raise BadInput(msg("the order is set before the reveal"))
    first = {fighter.id: fighter for group in groups for fighter in group}
    fight.emit(facts.Reordered(tuple(first)))
    if seen := [fighter for fighter in first.values() if not fighter.hidden]:
        fight.say(msg("GM: first to act, in this order: {who}.", who=joined(seen)), "ruling")
    else:
        fight.say(msg("GM: everyone acts in the usual order."), "ruling", private=bool(first))


def commands(game: Game) -> list[Command]:
    ambushers = Param("WHO", "who", among=FIGHTING_OR_HIDDEN)
    listed = [Command("ambush", (ambushers,), msg("Call an ambush"), ambush, french="embuscade")]
    if game.has_turns:
        first = Param("WHO", "who", optional=True, repeats=True)
        listed.append(Command("order", (first,), msg("Set who acts first"), order, french="ordre"))
    return listed

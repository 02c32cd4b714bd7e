"""Commands about who is in the fight, and on which side."""

from typing import Any

from tracker.engine.command import GROUP, WHO, Command, Param
from tracker.engine.departures import leave
from tracker.engine.fight import Fight
from tracker.engine.groups import about, by_sight, for_each
from tracker.engine.roster import COMMON_FIELD
from tracker.engine.targets import pair_off, retarget
from tracker.engine.who import ALL_MEMBERS, FIGHTING_OR_HIDDEN, PRESENT
from tracker.model.errors import BadInput
from tracker.model.facts import Edited, Sealed, Targeted
from tracker.model.fighter import Fighter, Status
from tracker.model.names import find_id, fold_name
from tracker.model.text import joined, msg


def remove(fight: Fight[Any], group: list[Fighter]) -> None:
    leave(fight, [each for each in group if each.status != "gone"], "removed")


def flee(fight: Fight[Any], group: list[Fighter]) -> None:
    able = [each for each in group if each.status == "active"]
    leave(fight, able, "fled")
    if unable := [each for each in group if each.status != "active"]:
        fight.say(msg("Unable to flee: {who}.", who=joined(unable)), "ruling", private=True)


def surrender(fight: Fight[Any], group: list[Fighter]) -> None:
    for fighter in group:
        if fighter.status in ("dead", "gone"):
            fight.refuse(msg("{who} is not in the fight", who=fighter))
    leave(fight, group, "surrendered")


def status(fight: Fight[Any], group: list[Fighter], wanted: Status) -> None:
    for_each(Fight.become)(fight, group, wanted)


def side(fight: Fight[Any], group: list[Fighter], word: str) -> None:
    sides = [each.side for each in fight.state.fighters.values()]
    exact = next((each for each in sides if fold_name(each) == fold_name(word)), None)
    name = exact or find_id(word, sides) or COMMON_FIELD["side"].convert(word)
    for part in by_sight(group):
        for fighter in part:
            fight.emit(Edited(fighter.id, side=name))
        one = msg("{who} goes over to {side}.", side=name)
        fight.say(about(part, one, msg("{who} go over to {side}.", side=name)), "departure")
    moved = {fighter.id for fighter in group}
    for each in fight.state.fighters.values():
        target = fight.state.fighters.get(each.target)
        if target and moved & {each.id, target.id} and target.side == each.side:
            fight.emit(Targeted(each.id, ""))
    if not fight.state.revealed:
        retarget(fight)
    fight.game.retargeted(fight)


def hide(fight: Fight[Any], group: list[Fighter]) -> None:
    if fight.state.revealed:
        raise BadInput(msg("a fighter hides between two exchanges"))
    for fighter in group:
        fight.emit(Edited(fighter.id, hidden=True))
        if fighter.id in fight.state.picks:
            fight.emit(Sealed(fighter.id))
        fight.game.left(fight, fight.fighter(fighter.id))
    fight.say(msg("Hidden: {who}.", who=joined(group)), "ruling", private=True)


def appear(fight: Fight[Any], group: list[Fighter]) -> None:
    hidden = [fighter for fighter in group if fighter.hidden]
    if not hidden:
        raise BadInput(msg("nobody of that name is hidden"))
    for fighter in hidden:
        fight.emit(Edited(fighter.id, hidden=False))
    pair_off(fight, {fighter.id for fighter in hidden})
    fight.say(msg("Into the fight: {who}.", who=joined(hidden)), "arrival")


_STATUS = Param(
    "STATUS",
    "choice",
    choices={
        "active": msg("active"),
        "down": msg("down"),
        "dead": msg("dead"),
        "gone": msg("gone"),
    },
    synonyms={"actif": "active", "à-terre": "down", "mort": "dead", "parti": "gone"},
)
_CAPTIVES = Param("WHO", "who", among=(lambda e: not e.hidden and e.status in ("active", "down"),))
_RUNAWAYS = Param("WHO", "who", among=(*FIGHTING_OR_HIDDEN, *PRESENT, *ALL_MEMBERS))

COMMANDS = (
    Command("remove", (WHO,), msg("Take out of the fight"), remove, french="retirer"),
    Command("flee", (_RUNAWAYS,), msg("A fighter or a side flees"), flee, french="fuite"),
    Command(
        "surrender",
        (_CAPTIVES,),
        msg("A fighter or a side gives up"),
        surrender,
        french="reddition",
    ),
    Command(
        "status", (WHO, _STATUS), msg("Make active, down, dead or gone"), status, french="état"
    ),
    Command("side", (WHO, Param("SIDE", "word")), msg("Change side"), side, french="camp"),
    Command("hide", (GROUP,), msg("Keep out of sight for now"), hide, french="cacher"),
    Command("appear", (GROUP,), msg("A hidden fighter or side appears"), appear, french="montrer"),
)

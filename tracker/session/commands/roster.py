"""Commands for untidy fights: departures, changes of side and name, and who plays whom."""

from typing import Any

from tracker.engine.command import GROUP, NAME, WHO, Command, Param
from tracker.engine.departures import leave
from tracker.engine.fight import Fight
from tracker.engine.groups import about, by_sight, for_each
from tracker.engine.pilot import TEMPERAMENTS
from tracker.engine.roster import COMMON_FIELDS
from tracker.engine.targets import pair_off, retarget
from tracker.engine.who import EVERYONE, FIGHTING_OR_HIDDEN, PRESENT
from tracker.model.errors import BadInput
from tracker.model.facts import Edited, Sealed, Targeted
from tracker.model.fighter import Fighter, Status
from tracker.model.names import find_id, fold_name
from tracker.model.text import joined, msg

_COMMON = {field.key: field for field in COMMON_FIELDS}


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
    name = exact or find_id(word, sides) or _COMMON["side"].convert(word)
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


def rename(fight: Fight[Any], fighter: Fighter, word: str) -> None:
    name = _COMMON["name"].convert(word)
    for other in fight.state.fighters.values():
        if other.id != fighter.id and fold_name(other.name) == fold_name(name):
            raise BadInput(msg('"{name}" cannot be told from "{twin}"', name=name, twin=other.name))
    fight.emit(Edited(fighter.id, name=name))
    text = msg("{who} is now called {name}.", who=fighter, name=name)
    fight.say(text, "ruling", private=bool(fighter.alias))


def alias(fight: Fight[Any], group: list[Fighter], word: str = "") -> None:
    """With no word, the players learn the true names."""
    name = _COMMON["name"].convert(word) if word else ""
    changed = [each for each in group if name or each.alias]
    if not changed:
        raise BadInput(msg("{who} has no alias", who=group[0]))
    for fighter in changed:
        fight.emit(Edited(fighter.id, alias=name))
    if name:
        text = msg("Players know {who} only as {alias}.", who=joined(changed), alias=name)
        fight.say(text, "ruling", private=True)
        return
    for part in by_sight(changed):
        unmasked = (msg("{alias} is {who}", alias=each.alias, who=each) for each in part)
        fight.say(msg("{what}.", what=joined(unmasked, " · ")), "ruling")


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


def autopilot(fight: Fight[Any], group: list[Fighter], temperament: str = "balanced") -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, autopilot="" if temperament == "off" else temperament))


def rolls(fight: Fight[Any], group: list[Fighter], manner: str) -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, types_dice=manner == "typed"))


def absent(fight: Fight[Any], group: list[Fighter], temperament: str = "balanced") -> None:
    """The app plays them and rolls their dice. `off` gives both back."""
    autopilot(fight, group, temperament)
    for fighter in group:
        fight.emit(Edited(fighter.id, types_dice=temperament == "off" and fighter.player))
    for part in by_sight(group):
        if temperament == "off":
            fight.say(msg("Back at the table: {who}.", who=joined(part)), "ruling")
        else:
            fight.say(msg("The app plays and rolls for {who}.", who=joined(part)), "ruling")


def memo(fight: Fight[Any], group: list[Fighter], text: str = "") -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, note=_COMMON["note"].convert(text)))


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
_TEMPERAMENT = Param(
    "TEMPERAMENT",
    "choice",
    optional=True,
    choices={**TEMPERAMENTS, "off": msg("off")},
    synonyms=_COMMON["autopilot"].aliases,
)
_MANNER = Param(
    "typed|rolled", "choice", choices=_COMMON["dice"].labels, synonyms=_COMMON["dice"].aliases
)
_TEXT = Param("TEXT", "text", optional=True)
_CAPTIVES = Param("WHO", "who", among=(lambda e: not e.hidden and e.status in ("active", "down"),))
_RUNAWAYS = Param("WHO", "who", among=(*FIGHTING_OR_HIDDEN, *PRESENT, *EVERYONE))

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
    Command("rename", (NAME, Param("NEW", "text")), msg("Rename"), rename, french="renommer"),
    Command(
        "alias",
        (Param("WHO", "who", among=(*PRESENT, *EVERYONE)), _TEXT),
        msg("The name that players see"),
        alias,
        french="alias",
    ),
    Command("hide", (GROUP,), msg("Keep out of sight for now"), hide, french="cacher"),
    Command("appear", (GROUP,), msg("A hidden fighter or side appears"), appear, french="montrer"),
    Command(
        "autopilot",
        (GROUP, _TEMPERAMENT),
        msg("Let the app play, or take over again with off"),
        autopilot,
        french="pilote",
    ),
    Command(
        "rolls",
        (GROUP, _MANNER),
        msg("Whether dice are typed in or rolled by the app"),
        rolls,
        french="jets",
    ),
    Command(
        "absent",
        (GROUP, _TEMPERAMENT),
        msg("A player is away: the app plays and rolls"),
        absent,
        french="absent",
    ),
    Command("memo", (WHO, _TEXT), msg("A private note on a sheet"), memo, french="mémo"),
)

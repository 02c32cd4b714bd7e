"""Commands about what a fighter is called, and the GM's memo on one."""

from typing import Any

from tracker.engine.command import NAME, WHO, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.groups import by_sight
from tracker.engine.roster import COMMON_FIELD
from tracker.engine.who import ALL_MEMBERS, PRESENT, shown_aliases
from tracker.model.errors import BadInput
from tracker.model.facts import Edited
from tracker.model.fighter import Fighter
from tracker.model.names import fold_name
from tracker.model.text import joined, msg


def rename(fight: Fight[Any], fighter: Fighter, word: str) -> None:
    name = COMMON_FIELD["name"].convert(word)
    for other in fight.state.fighters.values():
        if other.id != fighter.id and fold_name(other.name) == fold_name(name):
            raise BadInput(msg('"{name}" cannot be told from "{twin}"', name=name, twin=other.name))
    fight.emit(Edited(fighter.id, name=name))
    text = msg("{who} is now called {name}.", who=fighter, name=name)
    fight.say(text, "ruling", private=bool(fighter.alias))


def alias(fight: Fight[Any], group: list[Fighter], word: str = "") -> None:
    """With no word, the players learn the true names."""
    name = COMMON_FIELD["name"].convert(word) if word else ""
    changed = [each for each in group if name or each.alias]
    if not changed:
        raise BadInput(msg("{who} has no alias", who=group[0]))
    known_as = shown_aliases(fight.state.fighters)
    for fighter in changed:
        fight.emit(Edited(fighter.id, alias=name))
    if name:
        text = msg("Players know {who} only as {alias}.", who=joined(changed), alias=name)
        fight.say(text, "ruling", private=True)
        return
    for part in by_sight(changed):
        unmasked = (msg("{alias} is {who}", alias=known_as[each.id], who=each) for each in part)
        fight.say(msg("{what}.", what=joined(unmasked, " · ")), "ruling")


def memo(fight: Fight[Any], group: list[Fighter], text: str = "") -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, note=COMMON_FIELD["note"].convert(text)))


_TEXT = Param("TEXT", "text", optional=True)

COMMANDS = (
    Command("rename", (NAME, Param("NEW", "text")), msg("Rename"), rename, french="renommer"),
    Command(
        "alias",
        (Param("WHO", "who", among=(*PRESENT, *ALL_MEMBERS)), _TEXT),
        msg("The name that players see"),
        alias,
        french="alias",
    ),
    Command("memo", (WHO, _TEXT), msg("A private note on a sheet"), memo, french="mémo"),
)

"""Commands for untidy fights: arrivals, departures, and changes to who a fighter is."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tracker.engine.command import GROUP, NAME, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.pilot import TEMPERAMENTS
from tracker.engine.roster import COMMON_FIELDS, enter, numbered, read_roster
from tracker.engine.targets import pair_off, retarget
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.facts import Edited, Sealed, Targeted
from tracker.model.fighter import Data, Fighter, Status
from tracker.model.names import find_id, fold_id, fold_name, unknown
from tracker.model.text import joined, msg
from tracker.reading.section import Section

Bestiary = Callable[[str, str], Data | None]
"""Given a game's id and a name, that fighter's table from the GM's library."""

_COMMON = {field.key: field for field in COMMON_FIELDS}
_STATUSES = {
    "active": msg("active"),
    "down": msg("down"),
    "dead": msg("dead"),
    "gone": msg("gone"),
}


def add(bestiary: Bestiary, fight: Fight[Any], name: str, *assignments: str) -> None:
    """Reinforcements: one more of those in the fight, one from the library, or one typed in."""
    state = fight.state
    kin = re.compile(re.escape(fold_name(name)) + r"( [0-9]+)?")
    like = next((e for e in state.fighters.values() if kin.fullmatch(fold_name(e.name))), None)
    if like:
        name = like.name if fold_name(like.name) == fold_name(name) else like.name.rsplit(" ", 1)[0]
        table = {**like.written, "side": like.side, "autopilot": like.autopilot or "off"}
    else:
        table = bestiary(state.system, name) or {}
    table = _assign({"name": name, **table}, assignments)
    if not find_id("side", table) and (side := _gm_side(fight)):
        table["side"] = side
    taken = [fold_name(each.name) for each in state.fighters.values()]
    if like and table["name"] == name and str(table.get("count", 1)) == "1":
        table["name"] = numbered(name, 1, [*taken, f"{fold_name(name)} 1"])[0]
    section = Section(table)
    arrivals = read_roster(fight.game, [section], state.fighters.values())
    section.source.raise_faults()
    enter(fight, arrivals)
    fight.say(msg("Into the fight: {who}.", who=joined(arrivals)), "fall")


def edit(fight: Fight[Any], fighter: Fighter, *assignments: str) -> None:
    if len(assignments) == 2 and "=" not in assignments[0]:
        assignments = ("=".join(assignments),)
    game, keys = fight.game, []
    known = [field.key for field in game.fields()]
    for assignment in assignments:
        word = re.split("[.=]", assignment)[0]
        if not (key := find_id(word, known)):
            raise unknown(msg("unknown key"), word, known)
        keys.append(key)
    written = _assign(fighter.written, assignments)
    section = Section(written)
    sheet, full = game.read_fighter(section)
    section.source.raise_faults()
    # A new maximum keeps what he has lost.
    tracks = {
        key: fighter.tracks.get(key, 0) + n - fighter.full.get(key, 0) for key, n in full.items()
    }
    tracks = {key: max(n, min(0, fighter.tracks.get(key, 0))) for key, n in tracks.items()}
    fight.emit(Edited(fighter.id, sheet=sheet, written=written, full=full, tracks=tracks))
    text = msg("GM: {who}, {changes}.", who=fighter, changes=joined(assignments))
    fight.say(text, "ruling", private=not fighter.player)
    for key, value in tracks.items():
        if value != fighter.tracks.get(key, value):
            game.settle(fight, fight.fighter(fighter.id), key, fighter.tracks[key])
    game.edited(fight, fight.fighter(fighter.id), keys)


def weapon(fight: Fight[Any], fighter: Fighter, *words: str) -> None:
    if "=" in words[0]:
        edit(fight, fighter, *(f"weapon.{word}" for word in words))
    else:
        edit(fight, fighter, "weapon=" + " ".join(words))


def remove(fight: Fight[Any], fighter: Fighter) -> None:
    fight.become(fighter, "gone")


def flee(fight: Fight[Any], group: list[Fighter]) -> None:
    for fighter in group:
        if fighter.status == "active":
            fight.become(fighter, "gone", msg("{who} flees.", who=fighter))


def status(fight: Fight[Any], fighter: Fighter, wanted: Status) -> None:
    fight.become(fighter, wanted)


def side(fight: Fight[Any], fighter: Fighter, word: str) -> None:
    sides = {fold_name(each.side): each.side for each in fight.state.fighters.values()}
    name = sides.get(fold_name(word)) or _COMMON["side"].convert(word)
    fight.emit(Edited(fighter.id, side=name))
    fight.say(msg("{who} goes over to {side}.", who=fighter, side=name), "fall")
    for each in fight.state.fighters.values():
        target = fight.state.fighters.get(each.target)
        if target and fighter.id in (each.id, target.id) and target.side == each.side:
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
    fight.say(msg("{who} is now called {name}.", who=fighter, name=name), "ruling")


def hide(fight: Fight[Any], group: list[Fighter]) -> None:
    if fight.state.revealed:
        raise BadInput(msg("a fighter hides between two exchanges"))
    for fighter in group:
        fight.emit(Edited(fighter.id, hidden=True))
        if fighter.id in fight.state.picks:
            fight.emit(Sealed(fighter.id))
        fight.game.left(fight, fight.fighter(fighter.id))
        fight.say(msg("{who} is hidden.", who=fighter), "ruling", private=True)


def appear(fight: Fight[Any], group: list[Fighter]) -> None:
    hidden = [fighter for fighter in group if fighter.hidden]
    if not hidden:
        raise BadInput(msg("nobody of that name is hidden"))
    for fighter in hidden:
        fight.emit(Edited(fighter.id, hidden=False))
    pair_off(fight, {fighter.id for fighter in hidden})
    fight.say(msg("Into the fight: {who}.", who=joined(hidden)), "fall")


def autopilot(fight: Fight[Any], group: list[Fighter], temperament: str = "balanced") -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, autopilot="" if temperament == "off" else temperament))


def rolls(fight: Fight[Any], group: list[Fighter], manner: str) -> None:
    for fighter in group:
        fight.emit(Edited(fighter.id, types_dice=manner == "typed"))


def memo(fight: Fight[Any], fighter: Fighter, text: str = "") -> None:
    fight.emit(Edited(fighter.id, note=_COMMON["note"].convert(text)))


def _gm_side(fight: Fight[Any]) -> str:
    """The side that an arrival joins by default, where only one has no player on it."""
    everyone = fight.state.fighters.values()
    sides = {each.side for each in everyone} - {each.side for each in everyone if each.player}
    return sides.pop() if len(sides) == 1 else ""


def _assign(table: Data, assignments: Sequence[str]) -> Data:
    """A copy of the table after each `key=value` or `table.key=value`."""
    table = dict(table)
    for assignment in assignments:
        path, equals, value = assignment.partition("=")
        if not equals or not path or path.count(".") >= limits.NESTING:
            raise BadInput(msg('expected KEY=VALUE, found "{word}"', word=assignment[:40]))
        word, dot, rest = path.partition(".")
        key = find_id(word, table) or fold_id(word).replace("-", "_")
        inner = table[key] if isinstance(table.get(key), dict) else {}
        table[key] = _assign(inner, [f"{rest}={value}"]) if dot else value
    return table


def commands(game: Game, bestiary: Bestiary) -> list[Command]:
    keys = {f"{field.key}=": field.label for field in game.fields()}
    changes = Param("KEY=VALUE", "word", repeats=True, choices=keys)
    more = Param("KEY=VALUE", "word", optional=True, repeats=True, choices=keys)
    temperaments = {**TEMPERAMENTS, "off": msg("off")}
    manners = {"typed": msg("typed"), "rolled": msg("rolled")}
    listed = [
        Command(
            "add", (Param("NAME", "word"), more), msg("Reinforcements"), partial(add, bestiary)
        ),
        Command("remove", (NAME,), msg("Take him out of the fight"), remove),
        Command("flee", (GROUP,), msg("A fighter or a side flees"), flee),
        Command(
            "status",
            (NAME, Param("STATUS", "choice", choices=_STATUSES)),
            msg("Make him active, down, dead or gone"),
            status,
        ),
        Command("side", (NAME, Param("SIDE", "word")), msg("He changes side"), side),
        Command("edit", (NAME, changes), msg("Change any key of his sheet"), edit),
        Command("rename", (NAME, Param("NEW", "text")), msg("Give him another name"), rename),
        Command("hide", (GROUP,), msg("Keep him out of sight until he appears"), hide),
        Command("appear", (GROUP,), msg("A hidden fighter or side appears"), appear),
        Command(
            "autopilot",
            (GROUP, Param("TEMPERAMENT", "choice", optional=True, choices=temperaments)),
            msg("Let the app play him, or take him back with off"),
            autopilot,
        ),
        Command(
            "rolls",
            (GROUP, Param("typed|rolled", "choice", choices=manners)),
            msg("Whether his dice are typed in or rolled by the app"),
            rolls,
        ),
        Command(
            "memo",
            (NAME, Param("TEXT", "text", optional=True)),
            msg("A private note on his sheet"),
            memo,
        ),
    ]
    for field in game.fields():
        if field.key == "weapon":
            names = dict.fromkeys(field.choices, field.label)
            arm = Param("WEAPON", "word", repeats=True, choices=names)
            listed.append(Command("weapon", (NAME, arm), msg("He changes weapon"), weapon))
    return listed

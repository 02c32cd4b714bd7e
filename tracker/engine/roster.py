"""From `[[fighter]]` tables to fighters in a fight."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.lasting import read_lasting
from tracker.engine.pilot import TEMPERAMENTS
from tracker.engine.targets import pair_off, retarget
from tracker.model import limits
from tracker.model.facts import Entered, Targeted
from tracker.model.fighter import Data, Fighter
from tracker.model.names import find_id, fold_name, unknown
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

_PILOTS = {"off": msg("off"), **TEMPERAMENTS}
_DICE = {"typed": msg("typed"), "rolled": msg("rolled")}
COMMON_FIELDS = (
    Field("name", "name", msg("Name"), "", required=True),
    Field("side", "name", msg("Side"), "", required=True),
    Field("player", "bool", msg("Player's character"), False),
    Field("count", "int", msg("How many"), 1, low=1, high=limits.COUNT),
    Field("target", "name", msg("Target"), ""),
    Field("hidden", "bool", msg("Hidden until he appears"), False),
    Field("autopilot", "id", msg("Autopilot"), "off", choices=tuple(_PILOTS), labels=_PILOTS),
    Field("dice", "id", msg("Dice"), choices=tuple(_DICE), labels=_DICE),
    Field("note", "text", msg("Private note"), ""),
)


def read_roster(
    game: Game, sections: Sequence[Section], present: Iterable[Fighter] = ()
) -> list[Fighter]:
    """The fighters that would join those `present`. Faults go to the sections."""
    everyone = {fold_name(fighter.name): fighter for fighter in present}
    sides = {fold_name(fighter.side): fighter.side for fighter in everyone.values()}
    firsts = [f"{name} 1" for name in everyone]  # a Sergent already in the fight is the first
    arrivals: list[tuple[Fighter, Section]] = []
    for section in sections:
        model, count = _read_model(game, section)
        if len(everyone) + count > limits.FIGHTERS:
            section.fault("", msg("a fight holds at most {most} fighters", most=limits.FIGHTERS))
            break
        side = sides.setdefault(fold_name(model.side), model.side)
        names = numbered(model.name, count, [*everyone, *firsts]) if count > 1 else [model.name]
        for name in names:
            if twin := everyone.get(fold_name(name)):
                cause = msg('"{name}" cannot be told from "{twin}"', name=name, twin=twin.name)
                section.fault("name", cause)
            elif name:
                fighter = replace(model, id=f"f{len(everyone) + 1}", name=name, side=side)
                everyone[fold_name(name)] = fighter
                arrivals.append((fighter, section))
    return _aimed(arrivals, everyone)


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`Guard 4`, `Guard 5`…, after the highest number among the folded names `taken`."""
    pattern = re.compile(re.escape(fold_name(name)) + r" ([0-9]{1,9})")
    last = max((int(found[1]) for each in taken if (found := pattern.fullmatch(each))), default=0)
    return [f"{name} {last + n}" for n in range(1, count + 1)]


def enter(fight: Fight[Any], fighters: Sequence[Fighter]) -> None:
    # Targets come last, as one may be a fighter further down the list.
    for fighter in fighters:
        fight.emit(Entered(replace(fighter, target="")))
    for fighter in fighters:
        if fighter.target:
            fight.emit(Targeted(fighter.id, fighter.target))
    for fighter in fighters:
        fight.game.entered(fight, fight.fighter(fighter.id))
    pair_off(fight, {fighter.id for fighter in fighters})
    if not fight.state.revealed:
        retarget(fight)


def _read_model(game: Game, section: Section) -> tuple[Fighter, int]:
    if isinstance(switch := section.raw("autopilot"), bool):
        section.data[find_id("autopilot", section) or ""] = "balanced" if switch else "off"
    common = section.read(COMMON_FIELDS)
    sheet, full = game.read_fighter(section)
    written = {each.key: section.raw(each.key) for each in game.fields() if each.key in section}
    tracks = _read_current(game, section.child("current"), full)
    lasting = read_lasting(section, (each.key for each in game.fields()), game.effects())
    section.finish()
    fighter = Fighter(
        id="",
        name=common["name"],
        side=common["side"],
        tracks=tracks,
        full=full,
        sheet=sheet,
        written=written,
        target=common["target"],
        player=common["player"],
        types_dice=common["dice"] == "typed" if common["dice"] else common["player"],
        hidden=common["hidden"],
        autopilot="" if common["autopilot"] == "off" else common["autopilot"],
        note=common["note"],
        **lasting,
    )
    return fighter, common["count"]


def _read_current(game: Game, section: Section, full: dict[str, int]) -> Data:
    tracks = {}
    for key, most in full.items():
        track = game.tracks[key]
        low = -limits.NUMBER if track.floor is None else track.floor
        high = limits.NUMBER if track.counts_up else most
        tracks[key] = section.get(Field(key, "int", track.label, most, low=low, high=high))
    section.finish()
    return tracks


def _aimed(arrivals: list[tuple[Fighter, Section]], everyone: dict[str, Fighter]) -> list[Fighter]:
    """The arrivals, with each target's name turned into his id."""
    aimed, faulted = [], set()
    for fighter, section in arrivals:
        target = everyone.get(fold_name(fighter.target))
        aimed.append(replace(fighter, target=target.id if target else ""))
        if not fighter.target or section in faulted or (target and target.side != fighter.side):
            continue
        faulted.add(section)
        if target:
            section.fault("target", msg("{who} is on the same side", who=target))
        else:
            names = [each.name for each in everyone.values()]
            section.fault("target", unknown(msg("unknown fighter"), fighter.target, names).cause)
    return aimed

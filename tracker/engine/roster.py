"""From `[[fighter]]` tables to fighters in a fight."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.lasting import read_lasting
from tracker.engine.pilot import TEMPERAMENTS
from tracker.engine.rolled import Roll, average, dice_in, tell_rolled, thrown
from tracker.engine.targets import pair_off, retarget
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.facts import Entered, Targeted
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_name, unknown
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section, Source

_PILOTS = {"off": msg("off"), **TEMPERAMENTS}
_DICE = {"typed": msg("typed"), "rolled": msg("rolled")}
_GENDERS = {"f": msg("feminine"), "m": msg("masculine")}
_FRENCH_PILOTS = {"non": "off", "équilibré": "balanced", "prudent": "cautious", "lâche": "coward"}
_FRENCH_DICE = {"saisis": "typed", "lancés": "rolled"}
_GENDER_WORDS = dict.fromkeys(("female", "feminine", "féminin", "femme"), "f") | dict.fromkeys(
    ("male", "masculine", "masculin", "homme", "h"), "m"
)
COMMON_FIELDS = (
    Field("name", "name", msg("Name"), "", required=True),
    Field("side", "name", msg("Side"), "", required=True),
    Field("player", "bool", msg("Player's character"), False),
    Field("count", "int", msg("How many"), 1, low=1, high=limits.COUNT),
    Field("target", "name", msg("Target"), ""),
    Field("hidden", "bool", msg("Hidden at first"), False),
    Field(
        "autopilot",
        "id",
        msg("Autopilot"),
        "off",
        choices=tuple(_PILOTS),
        aliases=_FRENCH_PILOTS,
        labels=_PILOTS,
    ),
    Field("dice", "id", msg("Dice"), choices=tuple(_DICE), aliases=_FRENCH_DICE, labels=_DICE),
    Field("note", "text", msg("Private note"), ""),
    Field("alias", "text", msg("Name that players see"), ""),
    Field(
        "gender",
        "id",
        msg("Gender"),
        "",
        choices=tuple(_GENDERS),
        aliases=_GENDER_WORDS,
        labels=_GENDERS,
        help=msg("French sentences agree with it."),
    ),
)
COMMON_FIELD = {field.key: field for field in COMMON_FIELDS}
"""The same, by key."""
_COUNT = COMMON_FIELD["count"]


def read_roster(
    game: Game, sections: Sequence[Section], present: Iterable[Fighter] = (), roll: Roll = average
) -> list[Fighter]:
    """The fighters that would join those `present`. Faults go to the sections.

    `roll` gives the numbers that are written as dice, for each fighter in turn.
    """
    everyone = {fold_name(fighter.name): fighter for fighter in present}
    sides = {fold_name(fighter.side): fighter.side for fighter in everyone.values()}
    firsts = [f"{name} 1" for name in everyone]  # a Sergent already in the fight is the first
    arrivals: list[tuple[Fighter, Section]] = []
    for section in sections:
        own_fields = game.fields()
        section.reserve(field.key for field in own_fields)
        dice, how_many = dice_in(section, own_fields), dice_in(section, [_COUNT])
        # The best throws are checked, so that no throw can fail later.
        highest = {key: each.most for key, each in (dice | how_many).items()}
        model, most = _read_model(game, section.with_values(highest))
        count = roll(how_many["count"]) if how_many else most
        if len(everyone) + most > limits.FIGHTERS:
            section.fault("", msg("a fight holds at most {most} fighters", most=limits.FIGHTERS))
            break
        side = sides.setdefault(fold_name(model.side), model.side)
        names = numbered(model.name, count, [*everyone, *firsts]) if most > 1 else [model.name]
        for name in names:
            if twin := everyone.get(fold_name(name)):
                cause = msg('"{name}" cannot be told from "{twin}"', name=name, twin=twin.name)
                section.fault("name", cause)
            elif name:
                own = _with_throws(game, section, model, dice, roll) if dice else model
                fighter = replace(own, id=f"f{len(everyone) + 1}", name=name, side=side)
                everyone[fold_name(name)] = fighter
                arrivals.append((fighter, section))
    return _aimed(arrivals, everyone)


def has_rolled_count(section: Section) -> bool:
    return bool(dice_in(section, [_COUNT]))


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`Guard 4`, `Guard 5`…, after the highest number among the folded names `taken`."""
    pattern = re.compile(re.escape(fold_name(name)) + r" #?([0-9]{1,9})")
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
    tell_rolled(fight, fighters)
    pair_off(fight, {fighter.id for fighter in fighters})
    if not fight.state.revealed:
        retarget(fight)


def _read_model(game: Game, section: Section) -> tuple[Fighter, int]:
    if isinstance(switch := section.raw("autopilot"), bool):
        section = section.with_values({"autopilot": "balanced" if switch else "off"})
    # A game that had a key of one of these names before they were shared keeps it.
    taken = {field.key for field in game.fields()} & {"alias", "gender"}
    common: Data = dict.fromkeys(taken, "")
    common |= section.read(each for each in COMMON_FIELDS if each.key not in taken)
    if len(common["alias"]) > (longest := limits.NAME_LENGTH):
        section.fault("alias", msg("too long: the limit is {most} characters", most=longest))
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
        alias=common["alias"],
        gender=common["gender"],
        **lasting,
    )
    return fighter, common["count"]


def _with_throws(
    game: Game, section: Section, model: Fighter, dice: dict[str, Dice], roll: Roll
) -> Fighter:
    """The model with throws of its own. A track that starts under its maximum stays there."""
    numbers = thrown(dice, roll)
    sheet, full = game.read_fighter(section.with_values(numbers, Source()))
    tracks = {
        key: most if model.tracks[key] == model.full[key] else model.tracks[key]
        for key, most in full.items()
    }
    tracks |= {
        key: min(n, full[key]) for key, n in tracks.items() if not game.tracks[key].counts_up
    }
    rolled = {key: str(each) for key, each in dice.items() if each.pools}
    written = model.written | numbers
    return replace(model, sheet=sheet, full=full, tracks=tracks, written=written, rolled=rolled)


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
    """The arrivals, with each target's name turned into an id."""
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

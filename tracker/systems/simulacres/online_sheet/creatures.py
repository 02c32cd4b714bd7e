"""The creatures of the online sheet's bestiary, as `[[fighter]]` tables."""

from tracker.engine.foreign import Foreign
from tracker.engine.game import Game
from tracker.model.fighter import Data
from tracker.model.text import Msg, joined, msg
from tracker.systems.simulacres.online_sheet.record import ENERGIES, ZONES, Record
from tracker.systems.simulacres.online_sheet.rolls import with_damage
from tracker.systems.simulacres.sheet.reader import zone_points

_DEFAULTS = {"hp": 3, "breath": 4, "psychic": 4, "combat": 6, "perception": 6, "magic": 6}
_DAGGER = "[D] PV"
_BOW = {"name": "arc", "ranged": True, "damage": "[D] PV"}
_SAME_ZONES = range(3, 6)
"""For these `hp`, the online sheet's zones are those that we give to one more PV."""


def read_bestiary(game: Game, creatures: list[Data]) -> Foreign:
    tables, notes, estimated = [], [], []
    for data in creatures:
        record, own = Record(_DEFAULTS | data), list[Msg]()
        table = _creature(game, record, own)
        if unread := [key for key, _ in record.unread()]:
            own.append(msg("left out: {what}", what=joined(unread)))
        if "zone_pv" in table and table.get("pv") not in _SAME_ZONES:
            estimated.append(table["name"])
        tables.append(table)
        notes += [msg("{who}: {what}", who=table["name"], what=each) for each in own]
    if estimated:
        text = msg("the zones of these follow our own rule: {who}", who=joined(estimated))
        notes.append(text)
    return Foreign(tables, notes)


def _creature(game: Game, record: Record, notes: list[Msg]) -> Data:
    keys = {"hp": "pv", "breath": "ps", "combat": "melee", "magic": "magic_resistance"}
    table: Data = {"name": record.text("name"), "player": False, **record.numbers(keys), "ep": 0}
    optional = {"psychic": "reserve", "full-armor": "absorption", **ENERGIES}
    table |= {key: number for key, number in record.numbers(optional).items() if number}
    table["tir"] = record.number("combat-2") or table.get("melee", _DEFAULTS["combat"])
    if record.take("localization") is False:
        notes.append(msg("it has no zones there, but gets some in a fight with localised wounds"))
    else:
        zones = zone_points(game.settings, table.get("pv", _DEFAULTS["hp"]) + 1)
        table["zone_pv"] = zones | record.numbers(ZONES, "hp-{}")
    run: Data = {"test": record.number("run") or table.get("melee", _DEFAULTS["combat"])}
    if movement := record.text("movement"):
        run["note"] = movement
    table["tests"] = {**record.numbers({"perception": "perception"}), "course": run}
    return table | {"weapons": _weapons(game, record, notes)}


def _weapons(game: Game, record: Record, notes: list[Msg]) -> list[Data]:
    """An effect that is left out is the online sheet's default, and an empty one is no attack."""
    first = record.text("combat-effect") if "combat-effect" in record else _DAGGER
    weapons = [with_damage(game, {}, first, notes)]
    if "combat-2-effect" not in record:
        weapons.append(dict(_BOW))
    elif second := record.text("combat-2-effect"):
        own_test = record.numbers({"combat-2": "test"})
        weapons.append(with_damage(game, own_test, second, notes))
    return weapons

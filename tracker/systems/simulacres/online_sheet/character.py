"""A character of the online sheet, as a `[[fighter]]` table."""

from pathlib import Path

from tracker.engine.foreign import Foreign
from tracker.engine.game import Game
from tracker.model.fighter import Data
from tracker.model.names import clean, find_id
from tracker.model.text import Msg, joined, msg
from tracker.systems.simulacres.online_sheet.record import ENERGIES, ZONES, Record, first_fault
from tracker.systems.simulacres.online_sheet.rolls import NUMBERS, add_rolls

_SCHOOLS = {
    "water": "eau",
    "earth": "terre",
    "fire": "feu",
    "air": "air",
    "fog": "brume",
    "mud": "boue",
    "lightning": "foudre",
    "metal": "métal",
    "healing": "guérison",
    "necromancy": "nécromancie",
    "invocation": "invocation",
    "protection": "protection",
    "divination": "divination",
    "enchantment": "enchantement",
    "charm": "charme",
    "witchcraft": "sorcellerie",
    "hermetic": "hermétique",
    "ki": "ki",
    "psi": "psi",
}
_TALENT_LISTS = [f"talents_{level}" for level in ("3", "2", "1", "0", "-2", "-4", "x")]
_GENDERS = {"f": "f", "femme": "f", "m": "m", "h": "m", "homme": "m"}


def read_character(game: Game, data: Data, file: str) -> Foreign:
    top, notes = Record(data), list[Msg]()
    parts = {key: Record(top.take(key)) for key in ("biography", "characteristics", "status")}
    biography, numbers, status = parts.values()
    name = biography.text("character-name") or clean(Path(file).stem)
    if "artificial" in numbers:
        notes.append(msg("this is a sheet of version 8: Artificiel is taken for Mécanique"))
    table: Data = {"name": name, "player": True, "metier": biography.text("work")}
    if gender := _GENDERS.get(Record(data.get("biography")).text("gender").lower()):
        biography.take("gender")
        table["gender"] = gender
    table |= numbers.numbers(NUMBERS) | _nonzero(numbers.numbers(ENERGIES))
    table["schools"] = _nonzero(numbers.numbers(_SCHOOLS))
    table |= _health(status, notes) | _armour(status)
    table["talents"] = _talents(game, top, notes)
    table = _filled(table)
    add_rolls(game, top, table, notes)
    for key, part in parts.items():
        notes += _left_out(key, [each for each, _ in part.unread()])
    for key, value in top.unread():
        notes += _left_out(key, _contents(value) or [key])
    return Foreign([_filled(table)], [msg("{who}: {what}", who=name, what=each) for each in notes])


def _health(status: Record, notes: list[Msg]) -> Data:
    """The maximums are those that the file stores, and `current` holds what has been lost."""
    localised = "hp-head" in status
    points = {"breath": "ps", "psychic": "ep"} | ({} if localised else {"hp-trunk": "pv"})
    zones = {f"hp-{theirs}": ours for theirs, ours in ZONES.items() if localised}
    left = status.numbers(points | zones)
    full = left | status.numbers(points | zones, "{}.max")
    if above := [key for key in left if left[key] > full[key]]:
        notes.append(msg("points above the maximum are left out: {keys}", keys=joined(above)))
    if localised:
        notes.append(msg("the zones count in fights that have the setting localised = true"))
    return {key: full[key] for key in points.values() if key in full} | {
        "zone_pv": {key: full[key] for key in zones.values() if key in full},
        "current": {key: value for key, value in left.items() if value < full[key]},
    }


def _armour(status: Record) -> Data:
    figures = [
        status.number(key) or 0 for key in ("armor", "armor-penalty-input", "armor-absorption")
    ]
    return {
        "armour": "/".join(str(abs(each)) for each in figures) if any(figures) else "",
        "shield": status.number("shield") or "",
        "zone_armour": _nonzero(status.numbers(ZONES, "armor-{}")),
        "zone_absorption": _nonzero(status.numbers(ZONES, "absorption-{}")),
    }


def _talents(game: Game, top: Record, notes: list[Msg]) -> Data:
    """The best first, so that of two with one name the better is kept."""
    talents: Data = {}
    for key in _TALENT_LISTS:
        for row in top.rows(key):
            name, word = row.text("name"), row.text("current_level") or key.partition("_")[2]
            number = row.number("current_level")
            level = word.upper() if number is None else number
            twice = msg("it is there twice") if find_id(name, talents) else None
            if name and (why := twice or first_fault(game, {"talents": {name: level}})):
                notes.append(msg('"{name}" is left out: {why}', name=name[:80], why=why))
            elif name:
                talents[name] = level
    return talents


def _contents(value: object) -> list[str]:
    """The names in a list such as the equipment, or else the keys that hold something."""
    rows = Record({"": value}).rows("")
    names = [row.text("name")[:60] for row in rows]
    return list(filter(None, names)) or [key for key, _ in Record(value).unread()]


def _left_out(where: str, what: list[str]) -> list[Msg]:
    return [msg("left out of {where}: {what}", where=where, what=joined(what))] if what else []


def _filled(table: Data) -> Data:
    return {key: value for key, value in table.items() if value not in ("", {}, [])}


def _nonzero(numbers: dict[str, int]) -> dict[str, int]:
    return {key: number for key, number in numbers.items() if number}

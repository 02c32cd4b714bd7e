"""The rolls that a character has prepared: the weapons, and the named tests."""

from collections.abc import Iterator
from itertools import count

from tracker.engine.game import Game
from tracker.model.fighter import Data
from tracker.model.names import find_id
from tracker.model.text import Msg, joined, msg
from tracker.systems.simulacres.online_sheet.record import Record, first_fault

NUMBERS = {
    "body": "corps",
    "instincts": "instincts",
    "heart": "coeur",
    "mind": "esprit",
    "perception": "perception",
    "action": "action",
    "desire": "desir",
    "resistance": "resistance",
    "mineral": "mineral",
    "vegetal": "vegetal",
    "animal": "animal",
    "humanoid": "humain",
    "artificial": "mecanique",
    "mechanical": "mecanique",
}
_WEAPON_LISTS = ("close_combat", "dual_wielding", "range_combat")
_MOST_ROLLS = 200


def add_rolls(game: Game, top: Record, table: Data, notes: list[Msg]) -> None:
    """Give `table` its `weapons` and `tests`. A roll that it cannot hold is named in `notes`."""
    sheet, table["weapons"], table["tests"] = dict(table), [], {}
    rows = [(key, row) for key in (*_WEAPON_LISTS, "rolls") for row in top.rows(key)]
    if len(rows) > _MOST_ROLLS:
        notes.append(msg("only the first {n} prepared rolls are read", n=_MOST_ROLLS))
    for key, row in rows[:_MOST_ROLLS]:
        roll = _recipe(row)
        name = row.text("details-name") or roll.get("talent") or roll.get("formula", "")
        effect = row.text("effect-normal" if key == "range_combat" else "effect")
        if not (name or effect):
            continue  # a row that was added and never filled in
        if key == "rolls":
            name = next(e for e in _numbered(name or effect) if not find_id(e, table["tests"]))
            roll |= {"note": effect} if effect else {}
            why = first_fault(game, sheet | {"tests": {name: roll}})
            table["tests"] |= {} if why else {name: roll}
        else:
            roll |= ({"name": name} if name else {}) | ({"ranged": True} if "range" in key else {})
            weapon = with_damage(game, roll, effect, notes)
            why = first_fault(game, sheet | {"weapons": [*table["weapons"], weapon]})
            table["weapons"] += [] if why else [weapon]
        if why:
            notes.append(msg('"{name}" is left out: {why}', name=name[:80], why=why))
        elif unread := [each for each, _ in row.unread()]:
            notes.append(msg("left out of {where}: {what}", where=name, what=joined(unread)))


def with_damage(game: Game, weapon: Data, effect: str, notes: list[Msg]) -> Data:
    """Damage is free text there. What cannot be read as columns is kept as the weapon's note."""
    if why := first_fault(game, {"weapons": [{"damage": effect}]}):
        notes.append(
            msg('"{text}" is kept as a note, and deals no damage: {why}', text=effect[:80], why=why)
        )
        return weapon | {"damage": "", "note": effect}
    return weapon | {"damage": effect}


def _recipe(row: Record) -> Data:
    parts = [ours for theirs, ours in (NUMBERS | {"void": "neant"}).items() if row.take(theirs)]
    recipe = {
        "formula": "+".join(parts),
        "talent": row.text("talent"),
        "bonus": row.number("details-bonus"),
    }
    unhindered = {"hindered": False} if row.take("details-include-armor-penalty") is False else {}
    return {key: value for key, value in recipe.items() if value} | unhindered


def _numbered(name: str) -> Iterator[str]:
    return (f"{name} {n}" if n > 1 else name for n in count(1))

"""The `add` command: reinforcements."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from tracker.engine.command import Command, Param
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.rolled import rolled_in
from tracker.engine.roster import COMMON_FIELDS, enter, numbered, read_roster
from tracker.engine.who import named, shared_name
from tracker.model.fighter import Data, Fighter
from tracker.model.names import find_id, fold_id, fold_name, nearest, unknown
from tracker.model.state import State
from tracker.model.text import joined, msg
from tracker.reading.french_keys import english_key
from tracker.reading.section import Section
from tracker.session.commands.sheets import assigned, in_english, key_choices

Bestiary = Callable[[Game, str], Data | None]
"""Given the fight's game and a name, that fighter's table from the GM's library."""
Names = Callable[[str], Iterable[str]]
"""Given a game's id, the names that the library knows."""


def add(bestiary: Bestiary, names: Names, fight: Fight[Any], name: str, *assignments: str) -> None:
    """One more of those in the fight, one from the library, or one typed in."""
    state, known = fight.state, [field.key for field in (*fight.game.fields(), *COMMON_FIELDS)]
    assignments = tuple(in_english(each, known) for each in assignments)
    if found := kin_of(state, name):
        one, (name, kin) = named(state, name), found
        table = {"name": name, **_plain_table(state, kin, one)}
    elif (kept := bestiary(fight.game, name)) is not None:
        table = {"name": name} | {
            english_key(key, known) or key: each for key, each in kept.items()
        }
        if notice := table.pop("notice", None):
            fight.say(notice, "ruling", private=True)
    else:
        table = {"name": name}
        _check_spelling(fight, name, assigned({}, assignments), names)
    table = assigned(table, assignments)
    _place(state, table, _plain_autopilot(state, found[1]) if found else "")
    taken = [fold_name(each.name) for each in state.fighters.values()]
    if found and table["name"] == name and str(table.get("count", 1)) == "1":
        table["name"] = numbered(name, 1, [*taken, f"{fold_name(name)} 1"])[0]
    section = Section(table)
    arrivals = read_roster(fight.game, [section], state.fighters.values(), rolled_in(fight))
    section.source.raise_faults()
    enter(fight, arrivals)
    if any(fighter.hidden for fighter in arrivals):
        fight.say(msg("Waiting, hidden: {who}.", who=joined(arrivals)), "ruling", private=True)
    else:
        fight.say(msg("Into the fight: {who}.", who=joined(arrivals)), "arrival")


def kin_of(state: State, word: str) -> tuple[str, list[Fighter]] | None:
    """The name that one more of this kind would be numbered after, and those who are there."""
    one = named(state, word)
    wanted = fold_id(shared_name(one.name) if one else word)
    # Those who entered under a name come first: another may have been renamed to it since.
    for roster in (state.entered, state.fighters):
        if kin := [each for each in roster.values() if fold_id(shared_name(each.name)) == wanted]:
            return shared_name(kin[0].name), [state.fighters[each.id] for each in kin]
    return None


def _check_spelling(fight: Fight[Any], name: str, typed: Data, names: Names) -> None:
    """A name with no sheet, and close to one that is known, is taken for a slip."""
    if any(field.key in typed for field in fight.game.fields()):
        return
    present = (shared_name(each.name) for each in fight.state.fighters.values())
    if near := nearest(name, (*present, *names(fight.state.system)), likeness=0.75):
        fight.refuse(unknown(msg("unknown fighter"), name, [near]).cause)


def _plain_table(state: State, kin: list[Fighter], one: Fighter | None) -> Data:
    """The first of them as first seen: later edits and changes of side were that one's own."""
    model = state.entered[kin[0].id]
    carried = {"counters": model.counters, "alias": kin[-1].alias, "gender": model.gender}
    table = {**model.written, **model.rolled, "side": model.side}
    table |= {key: value for key, value in carried.items() if value}
    standing = [each for each in kin if each.status == "active"] or kin
    if all(each.hidden for each in standing) or (one and one.hidden):
        table["hidden"] = True  # a "Guard 3" in sight would give the two others away
    return table


def _plain_autopilot(state: State, kin: list[Fighter]) -> str:
    model = state.entered[kin[0].id]
    settings = {each.autopilot for each in kin if each.side == model.side}
    return settings.pop() if len(settings) == 1 else model.autopilot


def _place(state: State, table: Data, autopilot: str) -> None:
    """Settle the side, and the autopilot: that of the side's NPCs, if they all have the same."""
    sides = list(dict.fromkeys(each.side for each in state.fighters.values()))
    if "side" in table:
        table["side"] = find_id(str(table["side"]), sides) or table["side"]
    else:
        with_players = {each.side for each in state.fighters.values() if each.player}
        if len(without := [each for each in sides if each not in with_players]) == 1:
            table["side"] = without[0]
    mates = [e for e in state.fighters.values() if e.side == table.get("side") and not e.player]
    settings = {each.autopilot for each in mates}
    if not table.get("player"):
        table.setdefault(
            "autopilot", (settings.pop() if len(settings) == 1 else autopilot) or "off"
        )


def commands(game: Game, bestiary: Bestiary, names: Names) -> list[Command]:
    keys = Param("KEY=VALUE", "word", optional=True, repeats=True, choices=key_choices(game))
    params, run = (Param("NAME", "word"), keys), partial(add, bestiary, names)
    return [Command("add", params, msg("Reinforcements"), run, french="ajouter")]

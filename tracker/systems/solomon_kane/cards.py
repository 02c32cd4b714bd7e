"""How the fighters look. A column appears only when somebody has something to put in it."""

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, joined, msg, verbatim
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.names import ALL_TRAITS, SHIP_TRAITS, TRAITS
from tracker.systems.solomon_kane.order import TURN, in_order, profile_now
from tracker.systems.solomon_kane.trials import PROOF_AGAINST_NAKARI

_KINDS = {
    "major": msg("Major foe"),
    "second-couteau": msg("Second Couteau"),
    "spirit": msg("Spirit"),
    "ship": msg("Ship"),
}
# Each column's heading among men, among ships, and where both fight.
_LIFE = (msg("Endurance"), msg("Résistance"), msg("End/Rés"))
_SPEED = (msg("Rap"), msg("Vit"), msg("R/V"))
_ATTACK = (msg("Att"), msg("Feu"), msg("A/F"))
_DEFENCE = (msg("Déf"), msg("Agi"), msg("D/A"))


def cards(settings: Data, state: State) -> dict[str, Card]:
    ships = {rules.is_ship(each) for each in state.fighters.values() if not each.hidden}
    heading = 2 if len(ships) == 2 else int(True in ships)
    acting = (each for each in state.fighting if not state.revealed or each.id in state.options)
    places = {each.id: n for n, each in enumerate(in_order(settings, acting), 1)}
    return {
        fighter.id: Card(
            _vitals(fighter, heading),
            _initiative(settings, state, fighter, places.get(fighter.id), heading),
            flags=(msg("spirit"),) if fighter.sheet["kind"] == "spirit" else (),
            details=_details(settings, state, fighter),
            acting=state.scratch.get(TURN) == fighter.id,
        )
        for fighter in state.fighters.values()
    }


def _vitals(fighter: Fighter, heading: int) -> tuple[Cell, ...]:
    tracks, full = fighter.tracks, fighter.full
    if rules.is_ship(fighter):
        left, most = tracks["resistance"], full["resistance"]
        return (Cell(_LIFE[heading], "bar", left, most, "resistance", rule="ship"),)
    left, most = tracks["endurance"], full["endurance"]
    cells = [
        Cell(_LIFE[heading], "bar", left, most, "endurance", rule="wounds"),
        Cell(msg("Wnd"), "number", tracks["blessures"], track="blessures", rule="wounds"),
    ]
    if most := max(full["destin"], tracks["destin"]):
        cells.append(Cell(msg("Dest"), "pips", tracks["destin"], most, "destin", rule="wounds"))
    return tuple(cells)


def _initiative(
    settings: Data, state: State, fighter: Fighter, place: int | None, heading: int
) -> tuple[Cell, ...]:
    order = Cell(verbatim("#"), "text", Num(place) if place else "–", public=True, rule="assaut")
    if rules.is_ship(fighter):
        labels = (_SPEED[heading], _ATTACK[heading], _DEFENCE[heading], msg("Cmb"))
        keys = ("vitesse", "puissance_de_feu", "agilite", "combativite")
        return order, *(
            Cell(label, "number", fighter.tracks[key], track=key, rule="ship")
            for label, key in zip(labels, keys, strict=True)
        )
    who = profile_now(state, fighter)
    attack = rules.value(settings, who, "attaque").total
    return (
        order,
        Cell(_SPEED[heading], "number", who.trait("rapidite"), rule="assaut"),
        Cell(_ATTACK[heading], "text", "–", rule="spirit")
        if who.kind == "spirit"
        else Cell(_ATTACK[heading], "number", attack, rule="attaque"),
        Cell(_DEFENCE[heading], "number", rules.value(settings, who, "defense").total, rule="test"),
    )


def _details(settings: Data, state: State, fighter: Fighter) -> tuple[Msg, ...]:
    who = profile_now(state, fighter)
    lines = [msg("Hero") if fighter.player and who.kind == "major" else _KINDS[who.kind]]
    for trait in SHIP_TRAITS if who.kind == "ship" else TRAITS:
        lines.append(verbatim(joined((ALL_TRAITS[trait], rules.value(settings, who, trait)), " ")))
    if fortunes := fighter.sheet["fortunes"]:
        lines.append(msg("Fortunes: {names}", names=joined(fortunes)))
    if PROOF_AGAINST_NAKARI in fighter.marks:
        lines.append(msg("{who} has resisted Nakari for good.", who=fighter))
    return tuple(lines)

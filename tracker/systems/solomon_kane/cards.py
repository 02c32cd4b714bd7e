"""How the fighters look. A column appears only when somebody has something to put in it."""

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, joined, msg, verbatim
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.names import TRAITS
from tracker.systems.solomon_kane.options import sits_out
from tracker.systems.solomon_kane.ordeals import PROOF_AGAINST_NAKARI
from tracker.systems.solomon_kane.order import TURN, in_order, profile_now

_KINDS = {
    "major": msg("Major foe"),
    "second-couteau": msg("Second Couteau"),
    "spirit": msg("Spirit"),
    "ship": msg("Ship"),
}
# Each column's heading among men, among ships, and where both fight.
_LIFE = (msg("Endurance"), msg("Résistance"), msg("End/Rés"))
_SPEED = (msg("Rap"), msg("Vit"), msg("R/V"))
_BOTH = 2
_SHIP_COLUMNS = {"puissance_de_feu": msg("Feu"), "agilite": msg("Agi"), "combativite": msg("Cmb")}


def cards(settings: Data, state: State) -> dict[str, Card]:
    ships = {rules.is_ship(each) for each in state.fighters.values() if not each.hidden}
    heading = _BOTH if len(ships) == 2 else int(True in ships)
    acting = (each for each in state.fighting if _has_a_turn(state, each))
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


def _has_a_turn(state: State, fighter: Fighter) -> bool:
    return fighter.id in state.options if state.revealed else not sits_out(fighter)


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
    order = Cell(verbatim("#"), "number", Num(place) if place else "–", public=True, rule="assaut")
    if rules.is_ship(fighter):
        columns = {"vitesse": _SPEED[heading], **_SHIP_COLUMNS}
        shown = list(columns.items())[: 2 if heading == _BOTH else None]
        tracks = fighter.tracks
        return order, *(Cell(name, "number", tracks[k], track=k, rule="ship") for k, name in shown)
    who = profile_now(state, fighter)
    speed = Cell(_SPEED[heading], "number", who.trait("rapidite"), rule="assaut")
    if heading == _BOTH:  # the ships' column leaves no room for more
        return order, speed
    attack = "–" if who.kind == "spirit" else rules.value(settings, who, "attaque").total
    defence = rules.value(settings, who, "defense").total
    return (
        order,
        speed,
        Cell(msg("Att"), "number", attack, rule="spirit" if who.kind == "spirit" else "attaque"),
        Cell(msg("Déf"), "number", defence, rule="test"),
    )


def _details(settings: Data, state: State, fighter: Fighter) -> tuple[Msg, ...]:
    who = profile_now(state, fighter)
    lines = [msg("Hero") if fighter.player and who.kind == "major" else _KINDS[who.kind]]
    for trait in () if who.kind == "ship" else TRAITS:  # a ship's are all tracks
        value = rules.value(settings, who, trait)
        lines.append(msg("{test}: {roll}", test=TRAITS[trait], roll=value))
    if fortunes := fighter.sheet["fortunes"]:
        lines.append(msg("Fortunes: {names}", names=joined(fortunes)))
    if PROOF_AGAINST_NAKARI in fighter.marks:
        lines.append(msg("{who} has resisted Nakari for good.", who=fighter))
    return tuple(lines)

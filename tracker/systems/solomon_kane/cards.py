"""How the fighters look. A column appears only when somebody has something to put in it."""

from msgspec.structs import replace

from tracker.engine.display import Card, Cell
from tracker.engine.game import Game
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, Sum, joined, msg, verbatim
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.names import TRAITS
from tracker.systems.solomon_kane.ordeals import PROOF_AGAINST_NAKARI
from tracker.systems.solomon_kane.order import TURN, acting_order, profile_now
from tracker.systems.solomon_kane.rolls import needed_for

_KINDS = {
    "major": msg("Major foe"),
    "second-couteau": msg("Second Couteau"),
    "spirit": msg("Spirit"),
    "ship": msg("Ship"),
}
# Each column's heading among people, among ships, and where both fight.
_LIFE = (msg("Endurance"), msg("Résistance"), msg("End/Rés"))
_SPEED = (msg("Rap"), msg("Vit"), msg("R/V"))
SPIRIT = msg("spirit")
_BOTH = 2
_SHIP_COLUMNS = {"puissance_de_feu": msg("Feu"), "agilite": msg("Agi"), "combativite": msg("Cmb")}
_MEANINGS = {
    "endurance": msg("Endurance: each wound costs 1, and at 0 a fighter falls."),
    "resistance": msg("Résistance: each hit costs 1, and at 0 the ship sinks."),
    "blessures": msg("Wounds: each gives −1 on tests."),
    "destin": msg("Destin: one point turns a mortal wound into an ordinary one."),
    "order": msg("The order of action in this assaut."),
    "rapidite": msg("Rapidité: the highest acts first."),
    "attack": msg("The number to roll on 2d6, or less, to attack."),
    "defense": msg("Défense: the number to roll on 2d6, or less, to fend off an attack."),
}


def cards(game: Game, state: State) -> dict[str, Card]:
    ships = {rules.is_ship(each) for each in state.fighters.values() if not each.hidden}
    heading = _BOTH if len(ships) == 2 else int(True in ships)
    acting = (each for each in state.fighting if _has_a_turn(game, state, each))
    places = {each.id: n for n, each in enumerate(acting_order(game.settings, state, acting), 1)}
    return {
        fighter.id: Card(
            _vitals(fighter, heading),
            _initiative(game, state, fighter, places.get(fighter.id), heading),
            flags=(SPIRIT,) if fighter.sheet["kind"] == "spirit" else (),
            details=_details(game, state, fighter),
            acting=state.scratch.get(TURN) == fighter.id,
        )
        for fighter in state.fighters.values()
    }


def _has_a_turn(game: Game, state: State, fighter: Fighter) -> bool:
    return fighter.id in state.options if state.revealed else not game.why_no_pick(state, fighter)


def _vitals(fighter: Fighter, heading: int) -> tuple[Cell, ...]:
    tracks, full = fighter.tracks, fighter.full
    life, rule = ("resistance", "ship") if rules.is_ship(fighter) else ("endurance", "wounds")
    cells = [Cell(_LIFE[heading], "bar", tracks[life], full[life], life, rule=rule)]
    if not rules.is_ship(fighter):
        cells.append(Cell(msg("Wnd"), "number", tracks["blessures"], 0, "blessures", rule=rule))
        if most := max(full["destin"], tracks["destin"]):
            cells.append(Cell(msg("Dest"), "pips", tracks["destin"], most, "destin", rule=rule))
    return tuple(replace(cell, meaning=_MEANINGS[cell.track]) for cell in cells)


def _initiative(
    game: Game, state: State, fighter: Fighter, place: int | None, heading: int
) -> tuple[Cell, ...]:
    turn, meaning = Num(place) if place else "–", _MEANINGS["order"]
    order = Cell(verbatim("#"), "number", turn, public=True, rule="assaut", meaning=meaning)
    if rules.is_ship(fighter):
        columns = {"vitesse": _SPEED[heading], **_SHIP_COLUMNS}
        shown = list(columns.items())[: 2 if heading == _BOTH else None]
        tracks = fighter.tracks
        return order, *(Cell(name, "number", tracks[k], track=k, rule="ship") for k, name in shown)
    who, meaning = profile_now(state, fighter), _MEANINGS["rapidite"]
    speed = Cell(_SPEED[heading], "number", who.trait("rapidite"), rule="assaut", meaning=meaning)
    if who.kind == "spirit":
        attack = Cell(msg("Att"), "number", "–", rule="spirit", meaning=_MEANINGS["attack"])
    else:
        needed = needed_for(game, state, fighter, rules.attack_trait(game.settings, who))
        attack = _test(msg("Att"), needed, "attaque", _MEANINGS["attack"])
    if heading == _BOTH:  # the ships' column leaves no room for more
        return order, speed, attack
    needed = needed_for(game, state, fighter, "defense")
    return order, speed, attack, _test(msg("Déf"), needed, "test", _MEANINGS["defense"])


def _test(label: Msg, needed: Sum, rule: str, meaning: Msg) -> Cell:
    return Cell(label, "number", needed.total, rule=rule, meaning=meaning, arithmetic=needed)


def _details(game: Game, state: State, fighter: Fighter) -> tuple[Msg, ...]:
    who = profile_now(state, fighter)
    lines = [msg("Hero") if fighter.player and who.kind == "major" else _KINDS[who.kind]]
    plain = []
    for trait in () if who.kind == "ship" else TRAITS:  # a ship's are all tracks
        value = needed_for(game, state, fighter, trait)
        if any(term.value for term in value.terms[1:]):
            lines.append(msg("{test}: {roll}", test=TRAITS[trait], roll=value))
        else:
            plain.append(joined((TRAITS[trait], value), "\N{NO-BREAK SPACE}"))
    if plain:
        lines.insert(1, verbatim(joined(plain, " · ")))
    if fortunes := fighter.sheet["fortunes"]:
        lines.append(msg("Fortunes: {names}", names=joined(fortunes)))
    if PROOF_AGAINST_NAKARI in fighter.marks:
        lines.append(msg("{who} has resisted Nakari for good.", who=fighter))
    return tuple(lines)

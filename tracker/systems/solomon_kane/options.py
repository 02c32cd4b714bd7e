"""What a fighter may declare."""

from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.systems.solomon_kane.names import BLOWS, EFFECTS, OPTIONS
from tracker.systems.solomon_kane.rules import grappled_with, is_ship

_NUMBERS = {
    "attaque": 1,
    "sans-retenue": 2,
    "saisie": 3,
    "tir": 4,
    "deux-pistolets": 5,
    "attendre": 6,
    "assommer": 0,
}
_BROADSIDE = Choice("bordee", OPTIONS["bordee"], 1, rule="bordee", aliases=("attaque",))
_WAIT = Choice("attendre", OPTIONS["attendre"], 6, rule="attendre")


def options(settings: Data, state: State, fighter: Fighter) -> tuple[Choice, ...]:
    if is_ship(fighter):
        if not settings["boarding"]:
            return _BROADSIDE, _WAIT
        refusal = _why_no_boarding(state, fighter)
        board = Choice("abordage", OPTIONS["abordage"], 2, refusal=refusal, rule="abordage")
        return _BROADSIDE, board, _WAIT
    target = state.target_of(fighter)
    helpless = target is not None and not can_harm(settings, fighter, target)
    return tuple(
        Choice(
            key,
            OPTIONS[key],
            number,
            cost=pistol_reminder(fighter) if key == "deux-pistolets" else None,
            refusal=_refusal(settings, fighter, key, helpless),
            rule=key,
        )
        for key, number in _NUMBERS.items()
        if key != "assommer" or settings["assommer"]
    )


def pistol_reminder(fighter: Fighter) -> Msg | None:
    """It is no refusal: a sheet need not count its pistols, and the GM has the last word."""
    return msg("no second pistol") if fighter.sheet.get("pistols", 0) < 2 else None


def can_harm(settings: Data, fighter: Fighter, target: Fighter) -> bool:
    return is_ship(fighter) or not is_ship(target) or settings["men_attack_ships"]


def sits_out(fighter: Fighter) -> Msg | None:
    for effect in fighter.effects:
        if effect.id in ("terreur", "surprised"):
            return EFFECTS[effect.id]
    return None


def _why_no_boarding(state: State, ship: Fighter) -> Msg | None:
    target = state.target_of(ship)
    if grappled_with(state, ship):
        return msg("already grappled")
    if not (target and is_ship(target)):
        return msg("the target is no ship")
    return msg("the target is already grappled") if grappled_with(state, target) else None


def _refusal(settings: Data, fighter: Fighter, option: str, helpless: bool) -> Msg | None:
    if helpless:
        return None if option == "attendre" else msg("against a ship")
    if fighter.has("fureur"):
        return None if option == "sans-retenue" else EFFECTS["fureur"]
    bodiless = fighter.sheet["kind"] == "spirit" and settings["spirit_bodiless"]
    if bodiless and option not in (*BLOWS, "attendre"):
        return msg("no body")
    return None

"""The number that a fighter would roll under, worked out before the dice by the rules' own code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Sum, Term
from tracker.systems.simulacres.rules import combat, magic, rolls
from tracker.systems.simulacres.rules.profile import in_hand, profile
from tracker.systems.simulacres.sheet.model import Value, sheet_of
from tracker.systems.simulacres.steps import passe
from tracker.systems.simulacres.steps.plans import plan_of

if TYPE_CHECKING:
    from tracker.systems.simulacres import Simulacres


def threshold_with(game: Simulacres, state: State, fighter: Fighter, option: str) -> Sum | None:
    """With this option, and what the others have declared so far. None if it rolls nothing."""
    if option == "sort":
        under_way = fighter.marks.get(magic.CASTING, {}).get("plan", {}).get("spell")
        chosen = plan_of(state, fighter.id).spell or under_way
        if not (spell := chosen or magic.usual_spell(game.book, fighter)):
            return None
        value = magic.spell_value(game.book, fighter, spell)
        terms = rolls.own_terms(game.settings, profile(fighter), value)
        return _from_base(value, terms + game.modifier_terms(fighter, "test"), fighter)
    if option == "attendre":
        return None
    declared = state.options or {key: pick.option for key, pick in state.picks.items()}
    # Only those around the fighter and the target matter, however large the battle is.
    around = (fighter.id, fighter.target)
    options = {key: each for key, each in declared.items() if state.fighters[key].target in around}
    state = replace(state, options=options | {fighter.id: option})
    if passe.ATTACKERS not in state.scratch:
        state = replace(state, scratch=state.scratch | {passe.ATTACKERS: passe.attackers_in(state)})
    terms = passe.terms_in_combat(game, state, fighter)
    return _from_base(profile(fighter).value(option), terms, fighter)


def threshold_now(game: Simulacres, state: State, fighter: Fighter) -> Sum:
    """With the declared option if it rolls, or else with the weapon in hand."""
    option = state.options.get(fighter.id)
    if option == "sort" and (casting := threshold_with(game, state, fighter, option)):
        return casting
    if option not in (*combat.ATTACKS, "parade", "tir"):
        option = "tir" if in_hand(fighter, sheet_of(fighter)).ranged else "attaque"
    threshold = threshold_with(game, state, fighter, option)
    assert threshold
    return threshold


def _from_base(value: Value, terms: list[Term], fighter: Fighter) -> Sum:
    """The sheet adds up the parts of a value already, so here they stand as one number."""
    return Sum((Term(value.total), *terms[len(value.parts) :]), fighter.id)

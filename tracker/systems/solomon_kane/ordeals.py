"""The steps of the rolls that the GM calls for: a plain test, terror, a peril, a battle.

A trial is a Trait, a peril or `terreur`. Its factors are numbers, or the ids of feats,
circumstances and Fortunes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine.wording import gm_term
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, Sum, Term, joined, msg, verbatim
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.fatigue import tire
from tracker.systems.solomon_kane.fortunes import fortune_offers, fortune_terms
from tracker.systems.solomon_kane.fury import face_terror
from tracker.systems.solomon_kane.names import ALL_TRAITS
from tracker.systems.solomon_kane.perils import CIRCUMSTANCES, NAVIGATOR, PANIC, PERILS, TRAPPED
from tracker.systems.solomon_kane.rolls import (
    Roll,
    roll_under,
    tell,
    test,
)

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat

Factor = str | int
PROOF_AGAINST_NAKARI = "nakari"
"""A mark: the fighter has resisted her once, and so for good."""
_PANICKED = "panique"
_NAMED = {**rules.FEATS, **CIRCUMSTANCES, _PANICKED: PANIC}


def trait_of(trial: str) -> str:
    return PERILS[trial].trait if trial in PERILS else "volonte" if trial == "terreur" else trial


def weigh(fight: Combat, fighter_id: str, trial: str, *factors: Factor) -> None:
    """Ask what bears on the trial, then plan its rolls."""
    fighter = fight.fighter(fighter_id)
    if trait_of(trial) not in rules.traits(fighter):
        return
    if trial == "nakari" and PROOF_AGAINST_NAKARI in fighter.marks:
        fight.say(msg("{who} has resisted Nakari for good.", who=fighter), rule="perils")
        return
    if trial == "tempete" and NAVIGATOR not in factors:
        factors += (NAVIGATOR,)
    prompt = msg("{who}: what bears on the test?", who=fighter)
    offers = _offers(fighter, trial, [each for each in factors if isinstance(each, str)])
    if offers and (taken := fight.ask.offer("factors", prompt, offers)):
        fight.then("weigh", fighter_id, trial, *factors, taken.id)
    else:
        fight.then("fire" if trial == "incendie" else "trial", fighter_id, trial, *factors)


def fire(fight: Combat, fighter_id: str, trial: str, *factors: Factor) -> None:
    fighter = fight.fighter(fighter_id)
    prompt = msg("How many Rapidité tests to get out?")
    count = fight.ask.number(fighter, "tests", prompt, 1, 9, 1, for_gm=True)
    if TRAPPED in factors and not rules.is_ship(fighter):
        roll = test(fight, fighter, "volonte")
        _tell_outcome(fight, fighter, msg("Trapped by the fire"), roll, "perils")
        factors += () if roll.passed else (_PANICKED,)
    for _ in range(count):
        fight.then("trial", fighter_id, trial, *factors)


def undergo(fight: Combat, fighter_id: str, trial: str, *factors: Factor) -> None:
    fighter = fight.fighter(fighter_id)
    if trait_of(trial) not in rules.traits(fighter):
        return
    roll = test(fight, fighter, trait_of(trial), _terms(fighter, factors))
    if trial == "terreur":
        face_terror(fight, fighter, roll)
    elif trial in PERILS:
        _tell_outcome(fight, fighter, PERILS[trial].label, roll, "perils")
    else:
        _tell_outcome(fight, fighter, ALL_TRAITS[trial], roll, "test")
    if trial in ("noyade", "fumee") and not roll.passed:
        fight.then("hold-breath", fighter_id, *factors)
    elif trial in PERILS and PERILS[trial].tires:
        if not roll.passed and fight.game.settings["failed_effort_tires"]:
            tire(fight, fighter)
    elif trial == "nakari" and roll.passed:
        fight.mark(fighter, PROOF_AGAINST_NAKARI, True)
        fight.clear(fighter, "seduit")
    elif trial == "nakari":
        fight.affect(fighter, "seduit")


def hold_breath(fight: Combat, fighter_id: str, *factors: Factor) -> None:
    fighter = fight.fighter(fighter_id)
    if not rules.is_ship(fighter):
        roll = test(fight, fighter, "endurance", _terms(fighter, factors))
        _tell_outcome(fight, fighter, msg("Holding breath"), roll, "perils")


def battle(fight: Combat, fighter_id: str, value: int) -> None:
    """The hero rolls the battle's attack, so wounds and modifiers do not count."""
    fighter = fight.fighter(fighter_id)
    if not fighter.fighting:
        return
    roll = roll_under(fight, fighter, "bataille", msg("Bataille"), Sum((Term(value),)))
    if not roll.passed:
        tell(fight, msg("The battle spares {who}", who=fighter), "miss", roll, "bataille")
        return
    master = rules.is_coup_de_maitre(fight.game.settings, roll.faces)
    text = msg("The battle reaches {who}", who=fighter)
    text = msg("{event}: coup de maître", event=text) if master else text
    tell(fight, text, "roll", roll, "bataille")
    mortal = master and fight.game.settings["bataille_mortal"]
    fight.then("defend", "", fighter_id, "bataille", int(mortal))


def _offers(fighter: Fighter, trial: str, taken: Sequence[str]) -> list[Choice]:
    possible = PERILS[trial].circumstances if trial in PERILS else ()
    offers = [
        Choice(key, _with_value(CIRCUMSTANCES[key]), rule="perils", fighter=fighter.id)
        for key in possible
        if key not in taken
    ]
    if rules.needs_no_roll(rules.profile(fighter), trait_of(trial)):
        return offers
    return offers + fortune_offers(fighter, taken)


def _with_value(term: Term) -> Msg:
    assert term.label
    return verbatim(joined((term.label, Num(term.value)), " ")) if term.value else term.label


def _terms(fighter: Fighter, factors: Sequence[Factor]) -> list[Term]:
    words = [each for each in factors if isinstance(each, str)]
    numbers = [gm_term(each, "test") for each in factors if isinstance(each, int)]
    named = [_NAMED[word] for word in words if word in _NAMED]
    return [*named, *fortune_terms(fighter, words), *numbers]


def _tell_outcome(fight: Combat, fighter: Fighter, what: Msg, roll: Roll, rule: str) -> None:
    if roll.passed:
        text = msg("{what}: {who} succeeds", what=what, who=fighter)
    else:
        text = msg("{what}: {who} fails", what=what, who=fighter)
    tell(fight, text, "info", roll, rule)

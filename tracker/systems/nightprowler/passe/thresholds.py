"""What a fighter must roll under in one comparison, term by term.

A threshold has two parts. One comes from the options that were picked. The other comes from the
fighter's own situation, whatever was picked, and the autopilot works that one out only once.
"""

from typing import Literal

from tracker.engine.wording import gm_term
from tracker.model.fighter import Fighter
from tracker.model.text import Term, msg, total_of, verbatim
from tracker.systems.nightprowler.passe.comparison import Stance
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.sheet import wound_malus

AMBUSH_BONUS = 5
DUAL_MALUS = -2

Roll = Literal["attack", "guard", "second-attack", "second-guard", "tug", "struggle"]
"""What a die is rolled for. A Mouvement counts as a guard."""

NUMBERS = msg("numbers")
_WOUNDS = msg("wounds")
_AMBUSH, _DUAL, _SECOND = msg("Embuscade"), msg("two weapons"), msg("second attack")
_ROBUSTESSE, _BASTONNER, _PARADE = msg("Robustesse"), msg("Bastonner"), msg("Parade")


def stance(
    passe: Passe, contest: Contest, fighter: Fighter, other: Fighter
) -> tuple[Stance, list[Term]]:
    """One side of a comparison, and the terms that add up to its threshold."""
    terms = situation_terms(passe, roll_of(passe, contest, fighter), fighter, other)
    terms[1:1] = option_terms(passe, contest, fighter, other)
    feint, qualite, opening = edges(passe, contest, fighter, other)
    return Stance(total_of(terms), fighter.tracks["ca"], feint, qualite, opening), terms


def edges(passe: Passe, contest: Contest, fighter: Fighter, other: Fighter) -> tuple[int, int, int]:
    """The `feint`, `qualite` and `opening` that the fighter's option brings to this comparison."""
    own = passe.options.get(fighter.id)
    if own and (contest.kind == "melee" or (contest.kind == "shot" and fighter is contest.a)):
        return own.feint if fighter.target == other.id else 0, own.qualite, own.opening
    return 0, 0, 0


def roll_of(passe: Passe, contest: Contest, fighter: Fighter) -> Roll:
    match contest.kind:
        case "melee" | "shot":
            return "attack" if passe.does(fighter, "attack") else "guard"
        case "free-shot":
            return "attack"
        case "second":
            guards = fighter is not contest.a and passe.parries(contest.b, contest.a)
            return "second-guard" if guards else "second-attack"
    return contest.kind


def option_terms(passe: Passe, contest: Contest, fighter: Fighter, other: Fighter) -> list[Term]:
    own, theirs, terms = passe.options.get(fighter.id), passe.options.get(other.id), []
    if contest.kind in ("melee", "shot"):
        if own and own.modifier:
            terms.append(Term(own.modifier, own.name, own.id))
        if theirs and theirs.opponents_modifier and contest.kind == "melee":
            terms.append(Term(theirs.opponents_modifier, theirs.name, theirs.id))
        aimed = theirs and theirs.target_modifier and other.target == fighter.id
        if theirs and aimed and not (theirs.parade and passe.parries(fighter, other)):
            terms.append(Term(theirs.target_modifier, theirs.name, theirs.id))
    elif contest.kind == "second" and fighter is contest.a:
        if own:
            terms.append(Term(own.second_modifier, _SECOND, "second-attack"))
        if passe.parries(other, fighter):
            guard = passe.scene.catalogue.techniques["defensive"].opponents_modifier
            terms.append(Term(guard, _PARADE, "parade"))
    return terms


def situation_terms(passe: Passe, roll: Roll, fighter: Fighter, other: Fighter) -> list[Term]:
    """The skill comes first."""
    scene, spends, theirs = passe.scene, passe.spends(fighter), passe.spends(other)
    if roll == "tug":
        return [Term(fighter.sheet["robustesse"], _ROBUSTESSE, "desarmer")]
    if roll == "struggle":
        terms = [Term(fighter.sheet["bastonner"], _BASTONNER, "held")]
    else:
        terms = [scene.skill(fighter, other)]
        if roll in ("second-attack", "second-guard"):
            if not passe.settings["second_attack_modifiers"]:
                return terms
        elif passe.ambushes:
            terms += _ambush_terms(passe, fighter)
        bonus = scene.numbers(fighter, other)
        if bonus and "flank" not in spends and "vista" not in theirs:
            terms.append(Term(bonus, NUMBERS, "numbers"))
    return terms + circumstances(
        scene,
        fighter,
        attacking=roll in ("attack", "second-attack"),
        mordant="mordant" in spends,
        vista="vista" in spends,
        foe_vista="vista" in theirs,
    )


def circumstances(
    scene: Scene,
    fighter: Fighter,
    *,
    attacking: bool = False,
    mordant: bool = False,
    vista: bool = False,
    foe_vista: bool = False,
) -> list[Term]:
    """Wounds, two weapons, effects and the GM's modifiers. They count in a test too."""
    terms = []
    if not mordant and (malus := wound_malus(scene.settings, fighter)):
        terms.append(Term(malus, _WOUNDS, "wounds"))
    if attacking and scene.dual(fighter):
        terms.append(Term(DUAL_MALUS, _DUAL, "dual"))
    for effect in fighter.effects:
        known = scene.catalogue.effects.get(effect.id)
        value = known.modifier + attacking * known.attack_modifier if known else 0
        if known and value and not (vista and known.vista and value < 0):
            terms.append(Term(value, known.name, known.id))
        if effect.mod and not (vista if effect.mod < 0 else foe_vista):
            terms.append(
                Term(effect.mod, known.name if known else verbatim(effect.id), "situation")
            )
    for modifier in fighter.modifiers:
        if not (vista if modifier.value < 0 else foe_vista):
            terms.append(gm_term(modifier.value, "situation"))
    return terms


def _ambush_terms(passe: Passe, fighter: Fighter) -> list[Term]:
    terms = [Term(AMBUSH_BONUS, _AMBUSH, "embuscade")] if fighter.id in passe.ambushes else []
    cancelled = passe.settings["vista_cancels_embuscade"] and "vista" in passe.spends(fighter)
    if fighter.id in passe.ambushed and not cancelled:
        terms.append(Term(-AMBUSH_BONUS, _AMBUSH, "embuscade"))
    return terms

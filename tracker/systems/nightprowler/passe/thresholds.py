"""What a fighter must roll under in one comparison, term by term."""

from collections.abc import Iterator

from tracker.engine.wording import gm_term
from tracker.model.fighter import Fighter
from tracker.model.text import Term, msg
from tracker.systems.nightprowler.passe.comparison import Stance
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.rules.sheet import wound_malus

AMBUSH_BONUS = 5
DUAL_MALUS = -2

_WOUNDS, _NUMBERS = msg("wounds"), msg("numbers")
_AMBUSH, _DUAL, _SECOND = msg("Embuscade"), msg("two weapons"), msg("second attack")
_ROBUSTESSE, _BASTONNER, _PARADE = msg("Robustesse"), msg("Bastonner"), msg("Parade")


def stance(
    passe: Passe, contest: Contest, fighter: Fighter, other: Fighter
) -> tuple[Stance, list[Term]]:
    """His side of a comparison, and the terms that add up to its threshold."""
    terms = [term for term in _terms(passe, contest, fighter, other) if term]
    threshold, ca = sum(term.value for term in terms), fighter.tracks["ca"]
    his = passe.option(fighter)
    if his and (contest.kind == "melee" or (contest.kind == "shot" and fighter is contest.a)):
        feint = his.feint if fighter.target == other.id else 0
        return Stance(threshold, ca, feint, his.qualite, his.opening), terms
    return Stance(threshold, ca), terms


def _terms(
    passe: Passe, contest: Contest, fighter: Fighter, other: Fighter
) -> Iterator[Term | None]:
    if contest.kind == "tug":
        yield Term(fighter.sheet["robustesse"], _ROBUSTESSE, "desarmer")
        return
    if contest.kind == "struggle":
        yield Term(fighter.sheet["bastonner"], _BASTONNER, "held")
        yield from _circumstances(passe, fighter, other, attacking=False)
        return
    yield Term(fighter.sheet["competence"], rule="roll")
    if contest.kind == "second":
        yield from _second_terms(passe, contest, fighter, other)
        return
    attacking = contest.kind == "free-shot" or passe.does(fighter, "attack")
    if contest.kind != "free-shot":
        yield from _option_terms(passe, contest, fighter, other)
    if fighter.id in passe.ambushes:
        yield Term(AMBUSH_BONUS, _AMBUSH, "embuscade")
    if fighter.id in passe.ambushed:
        yield Term(-AMBUSH_BONUS, _AMBUSH, "embuscade")
    yield _numbers(passe, fighter, other)
    yield from _circumstances(passe, fighter, other, attacking)


def _option_terms(
    passe: Passe, contest: Contest, fighter: Fighter, other: Fighter
) -> Iterator[Term]:
    his, theirs = passe.option(fighter), passe.option(other)
    if his and his.modifier:
        yield Term(his.modifier, his.name, his.id)
    if not theirs:
        return
    if theirs.opponents_modifier and contest.kind == "melee":
        yield Term(theirs.opponents_modifier, theirs.name, theirs.id)
    parried = theirs.parade and passe.parries(fighter, other)
    if theirs.target_modifier and other.target == fighter.id and not parried:
        yield Term(theirs.target_modifier, theirs.name, theirs.id)


def _second_terms(
    passe: Passe, contest: Contest, fighter: Fighter, other: Fighter
) -> Iterator[Term | None]:
    parried, striking = passe.parries(contest.b, contest.a), fighter is contest.a
    if striking and (his := passe.option(fighter)):
        yield Term(his.second_modifier, _SECOND, "second-attack")
    if striking and parried:
        guard = passe.scene.catalogue.techniques["defensive"].opponents_modifier
        yield Term(guard, _PARADE, "parade")
    if passe.settings["second_attack_modifiers"]:
        yield _numbers(passe, fighter, other)
        yield from _circumstances(passe, fighter, other, attacking=striking or not parried)


def _numbers(passe: Passe, fighter: Fighter, other: Fighter) -> Term | None:
    bonus = passe.scene.numbers(fighter, other)
    if not bonus or "flank" in passe.spends(fighter) or "vista" in passe.spends(other):
        return None
    return Term(bonus, _NUMBERS, "numbers")


def _circumstances(
    passe: Passe, fighter: Fighter, other: Fighter, attacking: bool
) -> Iterator[Term]:
    spends = passe.spends(fighter)
    if "mordant" not in spends and (malus := wound_malus(passe.settings, fighter)):
        yield Term(malus, _WOUNDS, "wounds")
    if attacking and passe.scene.dual(fighter):
        yield Term(DUAL_MALUS, _DUAL, "dual")
    for effect in fighter.effects:
        known = passe.scene.catalogue.effects.get(effect.id)
        if known and (value := known.modifier + attacking * known.attack_modifier):
            yield Term(value, known.name, known.id)
    for modifier in fighter.modifiers:
        if "vista" not in (spends if modifier.value < 0 else passe.spends(other)):
            yield gm_term(modifier.value, "situation")

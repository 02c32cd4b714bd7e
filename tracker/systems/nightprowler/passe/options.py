"""A fighter's six options, and why he may not pick one."""

from collections.abc import Sequence
from functools import cache

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import ATTITUDES, DUAL, Technique
from tracker.systems.nightprowler.rules.sheet import cost_words, shortfall

_OUT_OF_REACH = msg("out of reach")
_ON_THE_DEFENSIVE = msg("held to the defensive")
AMBUSHED = msg("ambushed")

NEED_WORDS = {
    "first-passe": msg("first Passe only"),
    "unengaged": msg("not while engaged"),
    "longer-allonge": msg("needs a longer Allonge"),
    "won-mouvement": msg("only after a won Mouvement"),
}

_NO_TECHNIQUE = msg("none with this weapon")
_NO_SCHOOL = msg("he has none")
_UNKNOWN_COST = msg("cost unknown")


def slots(scene: Scene, fighter: Fighter) -> list[tuple[int, str]]:
    """Each number with its Technique's id, or "" if it has none. Number 0 goes by id alone."""
    target = scene.target(fighter)
    weapon = scene.weapon(fighter, target)
    own = [_as_it_stands(scene, fighter, each) for each in (weapon.option_4, weapon.option_5)]
    by_id = []
    if scene.dual(fighter):
        pair = scene.catalogue.families[DUAL]
        own, by_id = [pair.option_4, pair.option_5], own
    numbered = enumerate((*ATTITUDES, *own, scene.school(fighter).option_6), start=1)
    return [*numbered, *((0, each) for each in by_id if each)]


def options(scene: Scene, fighter: Fighter) -> Sequence[Choice]:
    return scene.once(_options, fighter)


def _options(scene: Scene, fighter: Fighter) -> list[Choice]:
    pools, target = fighter.tracks, scene.target(fighter)
    if fighter.id in scene.ambushes:
        pools = pools | {"ci": pools["ci"] - 1}
    constrained, bars, choices = scene.constrained(fighter), _bars(scene, fighter, target), []
    for number, option in slots(scene, fighter):
        if not option:
            choices.append(_empty(number))
            continue
        technique = scene.catalogue.techniques[option]
        price = technique.price(scene.first_passe)
        why = _held_back(scene, fighter, technique) if constrained else None
        why = why or _barred(scene, fighter, technique, bars) or shortfall(pools, price)
        cost = _UNKNOWN_COST if technique.lost else cost_words(price)
        choices.append(Choice(option, technique.name, number, cost, why, option))
    if all(choice.refusal for choice in choices):
        # A GM's own rules can put a price on everything. He must still have something to pick.
        last = choices[2 if fighter.id in scene.ambushed else 1]
        choices[last.number - 1] = Choice(last.id, last.label, last.number, last.cost, rule=last.id)
    return choices


def unusable(scene: Scene, fighter: Fighter, technique: Technique) -> Msg | None:
    """Why he cannot use it against his target, whatever it costs."""
    return _barred(scene, fighter, technique, _bars(scene, fighter, scene.target(fighter)))


def _bars(scene: Scene, fighter: Fighter, target: Fighter | None) -> tuple[Msg | None, Msg | None]:
    """What bars his attacks, and what bars all but his Attitudes."""
    if target is None:
        return msg("no target"), None
    if gap := scene.gap(fighter, target):
        return None if scene.weapon(fighter).ranged else msg("{n} m away", n=Num(gap)), None
    if scene.grappling(fighter, target):
        return None, msg("too close: Attitudes only")
    return _OUT_OF_REACH if scene.out_of_reach(fighter, target) else None, None


def _barred(
    scene: Scene, fighter: Fighter, technique: Technique, bars: tuple[Msg | None, Msg | None]
) -> Msg | None:
    attacks, techniques = bars
    if attacks and technique.kind == "attack":
        return attacks
    if techniques and technique.id not in ATTITUDES:
        return techniques
    for need in technique.needs:
        if (target := scene.target(fighter)) and not _meets(scene, fighter, target, need):
            return NEED_WORDS[need]
    return None


def _meets(scene: Scene, fighter: Fighter, target: Fighter, need: str) -> bool:
    match need:
        case "first-passe":
            return scene.first_passe
        case "unengaged":
            return fighter.id not in scene.engaged
        case "longer-allonge":
            return scene.longer_by(fighter, target) > 0
        case _:
            return fighter.marks.get("moved") == [target.id, scene.exchange - 1]


def _held_back(scene: Scene, fighter: Fighter, technique: Technique) -> Msg | None:
    if scene.outpaced(fighter):
        charging = technique.hook == "seize-initiative"
        allowed = charging and scene.settings["charge_despite_avantage"]
        return None if technique.kind == "defensive" or allowed else _ON_THE_DEFENSIVE
    return AMBUSHED if fighter.id in scene.ambushed and technique.id != "mouvement" else None


def _as_it_stands(scene: Scene, fighter: Fighter, option: str) -> str:
    """Agripper becomes Désarmer while its effect lasts on a target with a weapon to lose."""
    technique, target = scene.catalogue.techniques.get(option), scene.target(fighter)
    if not (technique and technique.becomes and target):
        return option
    effect, follow_up = (
        target.effect(technique.effect),
        scene.catalogue.techniques[technique.becomes],
    )
    if not effect or effect.source not in ("", fighter.id):
        return option
    return option if follow_up.hook == "tug" and scene.weapon(target).bare else follow_up.id


@cache
def _empty(number: int) -> Choice:
    """Forced, it plays as Offensive."""
    why, rule = (_NO_SCHOOL, "schools") if number == 6 else (_NO_TECHNIQUE, "weapons")
    label = msg("School") if number == 6 else msg("Technique")
    return Choice(f"option-{number}", label, number, refusal=why, rule=rule)

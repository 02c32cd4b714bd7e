"""A fighter's six options, and why one of them may not be picked."""

from collections.abc import Sequence
from functools import cache

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import ATTITUDES, DUAL, Technique
from tracker.systems.nightprowler.rules.sheet import cost_words, shortfall

_OUT_OF_REACH = msg("out of reach")
_ON_THE_DEFENSIVE = msg("held to the defensive")
_NO_TARGET = msg("no target")
_TOO_CLOSE = msg("too close: Attitudes only")
AMBUSHED = msg("ambushed")

NEED_WORDS = {
    "first-passe": msg("first Passe only"),
    "unengaged": msg("not while engaged"),
    "longer-allonge": msg("needs a longer Allonge"),
    "won-mouvement": msg("only after a won Mouvement"),
}

_NO_TECHNIQUE = msg("none with this weapon")
_NO_SCHOOL = msg("none learnt")
_UNKNOWN_COST = msg("the GM decides")


def slots(scene: Scene, fighter: Fighter) -> list[tuple[int, str]]:
    """Each number with its Technique's id, or "" if it has none. Number 0 goes by id alone."""
    target = scene.target(fighter)
    weapon = scene.weapon(fighter, target)
    own, by_id = [weapon.option_4, weapon.option_5], []
    if scene.dual(fighter):
        pair = scene.catalogue.families[DUAL]
        own, by_id = [pair.option_4, pair.option_5], own
    found = list(enumerate((*ATTITUDES, *own, scene.school(fighter).option_6), start=1))
    found += [(0, each) for each in by_id if each]
    if not (target and target.effects):
        return found
    # In the first edition, only the weapon's own options could become others.
    changing = (weapon.option_4, weapon.option_5) if scene.catalogue.edition == 1 else None
    return [
        (n, each if changing and each not in changing else _follow_up(scene, fighter, target, each))
        for n, each in found
    ]


def options(scene: Scene, fighter: Fighter) -> Sequence[Choice]:
    return scene.once(_options, fighter)


def _options(scene: Scene, fighter: Fighter) -> list[Choice]:
    pools = fighter.tracks
    if fighter.id in scene.ambushes:
        pools = pools | {"ci": pools["ci"] - 1}
    constrained, bars, choices = scene.constrained(fighter), _Bars(scene, fighter), []
    for number, option in slots(scene, fighter):
        if not option:
            choices.append(_empty(number))
            continue
        technique = scene.catalogue.techniques[option]
        price = technique.price(scene.first_passe)
        why = _held_back(scene, fighter, technique) if constrained else None
        why = why or bars.against(technique) or shortfall(pools, price)
        cost = _UNKNOWN_COST if technique.lost else cost_words(price)
        choices.append(Choice(option, technique.name, number, cost, why, option))
    if all(choice.refusal for choice in choices):
        # A GM's own rules can put a price on everything. There must still be something to pick.
        last = choices[2 if fighter.id in scene.ambushed else 1]
        choices[last.number - 1] = Choice(last.id, last.label, last.number, last.cost, rule=last.id)
    return choices


def unusable(scene: Scene, fighter: Fighter, technique: Technique) -> Msg | None:
    """Why it cannot be used against the fighter's target, whatever it costs."""
    return _Bars(scene, fighter).against(technique)


class _Bars:
    """What stands between a fighter and the target."""

    def __init__(self, scene: Scene, fighter: Fighter) -> None:
        self._scene, self._fighter = scene, fighter
        self._target = target = scene.target(fighter)
        self._metres, self._grappling, self._out_of_reach = 0, False, False
        if target and (gap := scene.gap(fighter, target)):
            self._metres = 0 if scene.weapon(fighter).ranged else gap
        elif target and scene.grappling(fighter, target):
            self._grappling = True
        elif target and scene.out_of_reach(fighter, target):
            ambush = fighter.id in scene.ambushes and scene.settings["embuscade_reaches"]
            self._out_of_reach = not ambush

    def against(self, technique: Technique) -> Msg | None:
        if technique.kind == "attack":
            if not self._target:
                return _NO_TARGET
            if self._metres > technique.metres:
                return msg("{n} m away", n=Num(self._metres))
            if self._out_of_reach and not technique.reaches:
                return _OUT_OF_REACH
        if self._grappling and technique.id not in ATTITUDES:
            return _TOO_CLOSE
        for need in technique.needs:
            if self._target and not self._meets(need, self._target):
                return NEED_WORDS[need]
        return None

    def _meets(self, need: str, target: Fighter) -> bool:
        scene, fighter = self._scene, self._fighter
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
        allowed = hook_of(technique).despite_avantage(scene.settings)
        return None if technique.kind == "defensive" or allowed else _ON_THE_DEFENSIVE
    return AMBUSHED if fighter.id in scene.ambushed and technique.id != "mouvement" else None


def _follow_up(scene: Scene, fighter: Fighter, target: Fighter, option: str) -> str:
    """Agripper becomes Désarmer while its effect lasts on a target with a weapon to lose."""
    technique = scene.catalogue.techniques.get(option)
    if not (technique and technique.becomes):
        return option
    effect = target.effect(technique.effect)
    if not effect or effect.source not in ("", fighter.id):
        return option
    follow_up = scene.catalogue.techniques[technique.becomes]
    return follow_up.id if hook_of(follow_up).follows_up(scene, target) else option


@cache
def _empty(number: int) -> Choice:
    """Forced, it plays as Offensive."""
    why, rule = (_NO_SCHOOL, "schools") if number == 6 else (_NO_TECHNIQUE, "weapons")
    label = msg("School") if number == 6 else msg("Technique")
    return Choice(f"option-{number}", label, number, refusal=why, rule=rule)

"""A fighter's six options, and why one of them may not be picked."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter

from msgspec import Struct

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import (
    ATTITUDES,
    DUAL,
    Catalogue,
    Technique,
    Weapon,
)
from tracker.systems.nightprowler.rules.sheet import cost_words, shortfall

_OUT_OF_REACH = msg("out of reach")
_ON_THE_DEFENSIVE = msg("held to the defensive")
_NO_TARGET = msg("no target")
_TOO_CLOSE = msg("too close: Attitudes only")
_AMBUSHED = msg("ambushed")

NEED_WORDS = {
    "first-passe": msg("first Passe only"),
    "unengaged": msg("not while engaged"),
    "longer-allonge": msg("needs a longer Allonge"),
    "won-mouvement": msg("only after a won Mouvement"),
}

_NO_TECHNIQUE = msg("none with this weapon")
_NO_SCHOOL = msg("none learnt")
_UNKNOWN_COST = msg("the GM decides")

Slots = tuple[tuple[int, str], ...]
"""Each number with its Technique's id, or "" if it has none. Number 0 goes by id alone."""
_option_id = itemgetter(1)


def slots(scene: Scene, fighter: Fighter) -> Slots:
    return scene.once(_position, fighter).slots


def options(scene: Scene, fighter: Fighter) -> Sequence[Choice]:
    return scene.once(_options, fighter)


def unusable(scene: Scene, fighter: Fighter, technique: Technique) -> Msg | None:
    """Why it cannot be used against the fighter's target, whatever it costs."""
    return scene.once(_position, fighter).bars(technique)


class _Position(Struct, frozen=True):
    """A fighter's options, and all that can bar one but for its cost."""

    slots: Slots
    has_target: bool = False
    metres: int = 0
    grappling: bool = False
    out_of_reach: bool = False
    unmet: tuple[str, ...] = ()
    """Of the `needs` that these options have."""

    def bars(self, technique: Technique) -> Msg | None:
        if technique.kind == "attack":
            if not self.has_target:
                return _NO_TARGET
            if self.metres > technique.metres:
                return msg("{n} m away", n=Num(self.metres))
            if self.out_of_reach and not technique.reaches:
                return _OUT_OF_REACH
        if self.grappling and technique.id not in ATTITUDES:
            return _TOO_CLOSE
        for need in technique.needs:
            if need in self.unmet:
                return NEED_WORDS[need]
        return None


def _position(scene: Scene, fighter: Fighter) -> _Position:
    target, catalogue = scene.target(fighter), scene.catalogue
    weapon, taught = scene.weapon(fighter, target), scene.school(fighter).option_6
    numbered, needs = _numbered(catalogue, weapon, scene.dual(fighter), taught)
    if not target:
        return _Position(numbered)
    if target.effects and not catalogue.changing.isdisjoint(map(_option_id, numbered)):
        numbered, needs = _followed_up(scene, fighter, target, numbered), tuple(NEED_WORDS)
    gap = scene.gap(fighter, target)
    ambush = fighter.id in scene.ambushes and scene.settings["embuscade_reaches"]
    return _Position(
        numbered,
        True,
        0 if gap and scene.weapon(fighter).ranged else gap,
        not gap and scene.grappling(fighter, target),
        not ambush and scene.out_of_reach(fighter, target),
        needs and tuple([need for need in needs if not _meets(scene, fighter, target, need)]),
    )


def _meets(scene: Scene, fighter: Fighter, target: Fighter, need: str) -> bool:
    match need:
        case "first-passe":
            return scene.first_passe
        case "unengaged":
            return fighter.id not in scene.engaged
        case "longer-allonge":
            return scene.longer_by(fighter, target) > 0
        case "won-mouvement":
            return fighter.marks.get("moved") == [target.id, scene.exchange - 1]
    return True


@lru_cache(maxsize=1024)
def _numbered(
    catalogue: Catalogue, weapon: Weapon, dual: bool, taught: str
) -> tuple[Slots, tuple[str, ...]]:
    """The options that go with these arms, and all that they need."""
    own, by_id = [weapon.option_4, weapon.option_5], []
    if dual:
        pair = catalogue.families[DUAL]
        own, by_id = [pair.option_4, pair.option_5], own
    numbered = (*enumerate((*ATTITUDES, *own, taught), start=1), *((0, e) for e in by_id if e))
    needs = {need for _, each in numbered if each for need in catalogue.techniques[each].needs}
    return numbered, tuple(sorted(needs))


def _followed_up(scene: Scene, fighter: Fighter, target: Fighter, numbered: Slots) -> Slots:
    changing = scene.catalogue.changing
    if scene.catalogue.edition == 1:  # only the weapon's own options could become others then
        weapon = scene.weapon(fighter, target)
        changing = changing & {weapon.option_4, weapon.option_5}
    return tuple(
        [(n, _follow_up(scene, fighter, target, e) if e in changing else e) for n, e in numbered]
    )


def _options(scene: Scene, fighter: Fighter) -> Sequence[Choice]:
    pools = fighter.tracks
    if fighter.id in scene.ambushes:
        pools = pools | {"ci": pools["ci"] - 1}
    return _choices(
        scene.catalogue,
        scene.once(_position, fighter),
        tuple(map(pools.__getitem__, scene.catalogue.paid_from)),
        scene.first_passe,
        scene.first_passe and scene.outpaced(fighter),
        fighter.id in scene.ambushed,
    )


@lru_cache(maxsize=4096)
def _choices(
    catalogue: Catalogue,
    position: _Position,
    left: tuple[int, ...],
    first_passe: bool,
    outpaced: bool,
    ambushed: bool,
) -> Sequence[Choice]:
    pools, choices = dict(zip(catalogue.paid_from, left, strict=True)), []
    for number, option in position.slots:
        if not option:
            choices.append(_empty(number))
            continue
        technique, why = catalogue.techniques[option], None
        if outpaced:
            allowed = hook_of(technique).despite_avantage(catalogue.settings)
            why = None if technique.kind == "defensive" or allowed else _ON_THE_DEFENSIVE
        elif ambushed and option != "mouvement":
            why = _AMBUSHED
        price = technique.price(first_passe)
        why = why or position.bars(technique) or shortfall(pools, price)
        cost = _UNKNOWN_COST if technique.lost else cost_words(price)
        choices.append(Choice(option, technique.name, number, cost, why, option))
    if all(choice.refusal for choice in choices):
        # A GM's own rules can put a price on everything. There must still be something to pick.
        last = choices[2 if ambushed else 1]
        choices[last.number - 1] = Choice(last.id, last.label, last.number, last.cost, rule=last.id)
    return tuple(choices)


def _follow_up(scene: Scene, fighter: Fighter, target: Fighter, option: str) -> str:
    """Agripper becomes Désarmer while its effect lasts on a target with a weapon to lose."""
    technique = scene.catalogue.techniques[option]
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

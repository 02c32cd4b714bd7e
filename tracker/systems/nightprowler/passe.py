"""A Passe once its picks are revealed: who is compared with whom, and against what threshold."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.model.fighter import Data, Fighter
from tracker.model.text import Term, msg
from tracker.systems.nightprowler.catalogue import Technique
from tracker.systems.nightprowler.comparison import Stance
from tracker.systems.nightprowler.scene import Scene
from tracker.systems.nightprowler.sheet import wound_malus

AMBUSH_BONUS = 5
DUAL_MALUS = -2
SPRINT_METRES = 18

_WOUNDS, _NUMBERS, _GM = msg("wounds"), msg("numbers"), msg("GM")
_AMBUSH, _DUAL, _SECOND = msg("Embuscade"), msg("two weapons"), msg("second attack")
_ROBUSTESSE, _BASTONNER, _PARADE = msg("Robustesse"), msg("Bastonner"), msg("Parade")


class Contest(Struct, frozen=True):
    """One comparison. `a` strikes, shoots or struggles; in melee, `b` may strike too."""

    kind: Literal["melee", "shot", "free-shot", "second", "tug", "struggle"]
    a: Fighter
    b: Fighter
    opposed: bool = True

    @property
    def rollers(self) -> tuple[tuple[Fighter, Fighter], ...]:
        """Each fighter who rolls, with the one that he rolls against."""
        return ((self.a, self.b), (self.b, self.a)) if self.opposed else ((self.a, self.b),)


def charged(scene: Scene, options: Mapping[str, str]) -> list[Fighter]:
    """Those whose pick a Charge turns into Défensive."""
    techniques, found = scene.catalogue.techniques, {}
    for fighter_id, option in options.items() if scene.settings["charge_holds"] else ():
        if option not in techniques or techniques[option].hook != "seize-initiative":
            continue
        target = scene.target(scene.fighters[fighter_id])
        if not target or target.id not in options:
            continue
        his = techniques.get(options[target.id], techniques["offensive"])
        held_to_it = target.id in scene.ambushed and his.id == "mouvement"
        if not (his.kind == "defensive" or his.hook == "seize-initiative" or held_to_it):
            found[target.id] = target
    return list(found.values())


class Passe:
    """`notes` is the exchange's scratch: the ambushes sprung, spends declared, rulings given."""

    def __init__(self, scene: Scene, options: Mapping[str, str], notes: Data) -> None:
        self.scene = scene
        self.settings = scene.settings
        self.notes = notes
        self._picked = options
        self._options = {key: self._technique(key, each) for key, each in options.items()}
        self.ambushes: dict[str, str] = notes.get("ambushes", {})
        self._ambushed = set(self.ambushes.values())

    def shows(self, scene: Scene, options: Mapping[str, str], notes: Data) -> bool:
        return scene is self.scene and options is self._picked and notes is self.notes

    def option(self, fighter: Fighter) -> Technique | None:
        """None for one who picked nothing: he is in a hold, or has only just arrived."""
        return self._options.get(fighter.id)

    def _technique(self, fighter_id: str, option: str) -> Technique:
        catalogue = self.scene.catalogue
        technique = catalogue.techniques.get(option) or catalogue.techniques["offensive"]
        if technique.lost and (ruling := self.notes.get(f"ruling/{fighter_id}")):
            return catalogue.ruled(option, ruling)
        return technique

    def does(self, fighter: Fighter, kind: str) -> bool:
        technique = self._options.get(fighter.id)
        return technique is not None and technique.kind == kind

    def spends(self, fighter: Fighter) -> Data:
        """What he has declared: by key, the offer's `id`, `cost` and `amount`."""
        declared: Data = self.notes.get(f"spends/{fighter.id}", {})
        return declared

    def manoeuvre(self, fighter: Fighter) -> str:
        """`bluff`, `ruse` or nothing."""
        declared = self.spends(fighter).get("manoeuvre")
        return str(declared["id"]) if declared else ""

    def bluffs(self, fighter: Fighter) -> bool:
        """Whether a win would earn him a second attack."""
        return self.scene.school(fighter).bluff_second and self.manoeuvre(fighter) == "bluff"

    def parries(self, fighter: Fighter, attacker: Fighter) -> bool:
        return f"parade/{attacker.id}" in self.spends(fighter)

    def flanks(self, fighter: Fighter, other: Fighter) -> bool:
        own = fighter.target == other.id
        return own and "flank" in self.spends(fighter) and "vista" not in self.spends(other)

    def shooting(self, fighter: Fighter) -> bool:
        scene = self.scene
        return self.does(fighter, "attack") and scene.weapon(fighter, scene.target(fighter)).ranged

    def can_shoot(self, fighter: Fighter) -> bool:
        return fighter.id in self._options and self.scene.weapon(fighter).ranged

    def sprints_at(self, fighter: Fighter, other: Fighter) -> bool:
        return fighter.target == other.id and "sprint" in self.spends(fighter)

    def free_advance(self, fighter: Fighter, target: Fighter) -> int:
        """The metres that he covers towards his target with no roll."""
        if not self.does(fighter, "move") or not self.scene.gap(fighter, target):
            return 0
        if self.sprints_at(fighter, target):
            return SPRINT_METRES
        shot_at = self.shooting(target) and target.target == fighter.id
        return 0 if shot_at or self.can_shoot(fighter) else int(self.settings["advance_metres"])

    def tugs(self, fighter: Fighter, other: Fighter) -> bool:
        technique = self.option(fighter)
        return technique is not None and technique.hook == "tug" and fighter.target == other.id

    def defends(self, fighter: Fighter) -> bool:
        """Whether his die opposes a blow in melee."""
        return fighter.id in self._options or not self.settings["holds_unopposed"]

    # Who is compared with whom

    def contests(self, among: Sequence[Fighter] | None = None) -> Iterator[Contest]:
        """In roster order. A melee pair comes once, whoever targets whom."""
        scene, paired = self.scene, set()
        for fighter in scene.fighting if among is None else among:
            if holder := scene.holds.get(fighter.id):
                yield Contest("struggle", fighter, holder)
            target = scene.target(fighter)
            if not target or fighter.id not in self._options:
                continue
            if self.shooting(fighter):
                dodged = self.does(target, "move") and not self.sprints_at(target, fighter)
                yield Contest("shot", fighter, target, dodged)
            elif not scene.gap(fighter, target) or self.does(fighter, "attack"):
                # From afar, only the GM's word gets an attack this far.
                if (target.id, fighter.id) not in paired:
                    paired.add((fighter.id, target.id))
                    tug = self.tugs(fighter, target) or self.tugs(target, fighter)
                    yield Contest("tug" if tug else "melee", fighter, target, self.defends(target))
            elif self.sprints_at(fighter, target) and self._has_free_shot(target, fighter):
                yield Contest("free-shot", target, fighter, opposed=False)

    def second_attack(self, fighter: Fighter, target: Fighter) -> Contest:
        opposed = self.defends(target) and not self.shooting(fighter)
        return Contest("second", fighter, target, opposed)

    def lands_first(self, contest: Contest) -> bool:
        if contest.kind not in ("shot", "melee"):
            return False
        aiming = (self.option(one) for one, other in contest.rollers if one.target == other.id)
        return any(technique and technique.lands_first for technique in aiming)

    def _has_free_shot(self, shooter: Fighter, runner: Fighter) -> bool:
        his_own = self.shooting(shooter) and shooter.target == runner.id
        return self.can_shoot(shooter) and not his_own and self.settings["free_shot_besides"]

    # Thresholds

    def stance(
        self, contest: Contest, fighter: Fighter, other: Fighter
    ) -> tuple[Stance, list[Term]]:
        """His side of a comparison, and the terms that add up to its threshold."""
        terms = [term for term in self._terms(contest, fighter, other) if term]
        threshold, ca = sum(term.value for term in terms), fighter.tracks["ca"]
        his = self.option(fighter)
        if his and (contest.kind == "melee" or (contest.kind == "shot" and fighter is contest.a)):
            feint = his.feint if fighter.target == other.id else 0
            return Stance(threshold, ca, feint, his.qualite, his.opening), terms
        return Stance(threshold, ca), terms

    def _terms(self, contest: Contest, fighter: Fighter, other: Fighter) -> Iterator[Term | None]:
        if contest.kind == "tug":
            yield Term(fighter.sheet["robustesse"], _ROBUSTESSE, "desarmer")
            return
        if contest.kind == "struggle":
            yield Term(fighter.sheet["bastonner"], _BASTONNER, "held")
            yield from self._circumstances(fighter, other, attacking=False)
            return
        yield Term(fighter.sheet["competence"], rule="roll")
        if contest.kind == "second":
            yield from self._second_terms(contest, fighter, other)
            return
        attacking = contest.kind == "free-shot" or self.does(fighter, "attack")
        if contest.kind != "free-shot":
            yield from self._option_terms(contest, fighter, other)
        if fighter.id in self.ambushes:
            yield Term(AMBUSH_BONUS, _AMBUSH, "embuscade")
        if fighter.id in self._ambushed:
            yield Term(-AMBUSH_BONUS, _AMBUSH, "embuscade")
        yield self._numbers(fighter, other)
        yield from self._circumstances(fighter, other, attacking)

    def _option_terms(self, contest: Contest, fighter: Fighter, other: Fighter) -> Iterator[Term]:
        his, theirs = self.option(fighter), self.option(other)
        if his and his.modifier:
            yield Term(his.modifier, his.name, his.id)
        if not theirs:
            return
        if theirs.opponents_modifier and contest.kind == "melee":
            yield Term(theirs.opponents_modifier, theirs.name, theirs.id)
        parried = theirs.parade and self.parries(fighter, other)
        if theirs.target_modifier and other.target == fighter.id and not parried:
            yield Term(theirs.target_modifier, theirs.name, theirs.id)

    def _second_terms(
        self, contest: Contest, fighter: Fighter, other: Fighter
    ) -> Iterator[Term | None]:
        parried, striking = self.parries(contest.b, contest.a), fighter is contest.a
        if striking and (his := self.option(fighter)):
            yield Term(his.second_modifier, _SECOND, "second-attack")
        if striking and parried:
            guard = self.scene.catalogue.techniques["defensive"].opponents_modifier
            yield Term(guard, _PARADE, "parade")
        if self.settings["second_attack_modifiers"]:
            yield self._numbers(fighter, other)
            yield from self._circumstances(fighter, other, attacking=striking or not parried)

    def _numbers(self, fighter: Fighter, other: Fighter) -> Term | None:
        bonus = self.scene.numbers(fighter, other)
        if not bonus or "flank" in self.spends(fighter) or "vista" in self.spends(other):
            return None
        return Term(bonus, _NUMBERS, "numbers")

    def _circumstances(self, fighter: Fighter, other: Fighter, attacking: bool) -> Iterator[Term]:
        spends = self.spends(fighter)
        if "mordant" not in spends and (malus := wound_malus(self.settings, fighter)):
            yield Term(malus, _WOUNDS, "wounds")
        if attacking and self.scene.dual(fighter):
            yield Term(DUAL_MALUS, _DUAL, "dual")
        for effect in fighter.effects:
            known = self.scene.catalogue.effects.get(effect.id)
            if known and (value := known.modifier + attacking * known.attack_modifier):
                yield Term(value, known.name, known.id)
        for modifier in fighter.modifiers:
            if "vista" not in (spends if modifier.value < 0 else self.spends(other)):
                yield Term(modifier.value, _GM, "situation")

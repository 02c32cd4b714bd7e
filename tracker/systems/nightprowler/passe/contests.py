"""A Passe once its picks are revealed: who does what, and is compared with whom."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from tracker.model.fighter import Data, Fighter
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Technique

SPRINT_METRES = 18
_NO_SPENDS: Data = {}


class Contest(Struct, frozen=True):
    """One comparison. `a` strikes, shoots or struggles; in melee, `b` may strike too."""

    kind: Literal["melee", "shot", "free-shot", "second", "tug", "struggle"]
    a: Fighter
    b: Fighter
    opposed: bool = True

    @property
    def rollers(self) -> tuple[tuple[Fighter, Fighter], ...]:
        """Each fighter who rolls, with the opponent in that roll."""
        return ((self.a, self.b), (self.b, self.a)) if self.opposed else ((self.a, self.b),)


def imposed(scene: Scene, options: Mapping[str, str]) -> dict[str, str]:
    """By fighter, the option that a foe's pick, such as a Charge, forces at the reveal."""
    techniques, found = scene.catalogue.techniques, {}
    for fighter_id, option in options.items():
        if not (option in techniques and techniques[option].hook):
            continue
        target = scene.target(scene.fighters[fighter_id])
        if target and target.id in options:
            picked = techniques.get(options[target.id], techniques["offensive"])
            if forced := hook_of(techniques[option]).imposes(scene, target, picked):
                found[target.id] = forced
    return found


class Passe:
    """`notes` is the exchange's scratch: the ambushes sprung, spends declared, rulings given."""

    def __init__(self, scene: Scene, options: Mapping[str, str], notes: Data) -> None:
        self.scene = self.at_reveal = scene
        """`at_reveal` is from before any Charge has covered its distance."""
        self.settings = scene.settings
        self.notes = notes
        self.picked = options
        known = scene.catalogue.techniques
        self.options = {
            key: known[each] if each in known and not known[each].lost else self._ruled(key, each)
            for key, each in options.items()
        }
        """By fighter. One who picked nothing is in a hold, busy, or has only just arrived."""
        self.ambushes: dict[str, str] = notes.get("ambushes", {})
        self.ci_at_reveal: dict[str, int] = (
            notes.get("ci", {}) if self.settings["reaction_pools"] == "reveal" else {}
        )
        self.ambushed = set(self.ambushes.values())
        self.charges: list[str] = []
        """Those who cover a distance to strike."""
        if not scene.all_in_melee:
            self.charges = [k for k, e in self.options.items() if e.metres and self._runs(k, e)]
        if self.charges:
            runners = (scene.fighters[each] for each in self.charges)
            self.scene = scene.closing_in((each, scene.fighters[each.target]) for each in runners)

    def _ruled(self, fighter_id: str, option: str) -> Technique:
        """A lost Technique is as the GM ruled, and a forced empty option is Offensive."""
        catalogue = self.scene.catalogue
        technique = catalogue.techniques.get(option) or catalogue.techniques["offensive"]
        if technique.lost and (ruling := self.notes.get(f"ruling/{fighter_id}")):
            return catalogue.ruled(option, ruling)
        return technique

    def _runs(self, fighter_id: str, technique: Technique) -> bool:
        """A target who is still free to shoot does so before the distance is covered."""
        fighter = self.scene.fighters[fighter_id]
        target = self.scene.target(fighter) if fighter.fighting else None
        if not target or technique.kind != "attack" or self.shooting(target):
            return False
        return 0 < self.scene.gap(fighter, target) <= technique.metres and not self.shooting(
            fighter
        )

    def does(self, fighter: Fighter, kind: str) -> bool:
        technique = self.options.get(fighter.id)
        return technique is not None and technique.kind == kind

    def spends(self, fighter: Fighter) -> Data:
        """What the fighter has declared: by key, the offer's `id`, `cost` and `amount`."""
        declared: Data = self.notes.get("spends/" + fighter.id, _NO_SPENDS)
        return declared

    def manoeuvre(self, fighter: Fighter) -> str:
        """`bluff`, `ruse` or nothing."""
        declared = self.spends(fighter).get("manoeuvre")
        return str(declared["id"]) if declared else ""

    def bluffs(self, fighter: Fighter) -> bool:
        """Whether a win would earn the fighter a second attack."""
        return self.scene.school(fighter).bluff_second and self.manoeuvre(fighter) == "bluff"

    def parries(self, fighter: Fighter, attacker: Fighter) -> bool:
        return f"parade/{attacker.id}" in self.spends(fighter)

    def flanks(self, fighter: Fighter, other: Fighter) -> bool:
        own = fighter.target == other.id
        return own and "flank" in self.spends(fighter) and "vista" not in self.spends(other)

    def shooting(self, fighter: Fighter) -> bool:
        scene = self.scene
        if not fighter.sheet["weapon"]["ranged"] and not scene.catalogue.fists.ranged:
            return False
        return self.does(fighter, "attack") and scene.weapon(fighter, scene.target(fighter)).ranged

    def can_shoot(self, fighter: Fighter) -> bool:
        return fighter.id in self.options and self.scene.weapon(fighter).ranged

    def sprints_at(self, fighter: Fighter, other: Fighter) -> bool:
        return fighter.target == other.id and "sprint" in self.spends(fighter)

    def free_advance(self, fighter: Fighter, target: Fighter) -> int:
        """The metres that the fighter covers towards the target with no roll."""
        if not self.does(fighter, "move") or not self.scene.gap(fighter, target):
            return 0
        if self.sprints_at(fighter, target):
            return SPRINT_METRES
        shot_at = self.shooting(target) and target.target == fighter.id
        return 0 if shot_at or self.can_shoot(fighter) else int(self.settings["advance_metres"])

    def tugs(self, fighter: Fighter, other: Fighter) -> bool:
        technique = self.options.get(fighter.id)
        if not (technique and technique.hook):
            return False
        return hook_of(technique).contest == "tug" and fighter.target == other.id

    def defends(self, fighter: Fighter) -> bool:
        """Whether the fighter's die opposes a blow in melee."""
        return fighter.id in self.options or not (self.settings["holds_unopposed"] or fighter.busy)

    # Who is compared with whom

    def contests(self, among: Sequence[Fighter] | None = None) -> Iterator[Contest]:
        """In roster order. A melee pair comes once, whoever targets whom."""
        scene, paired = self.scene, set()
        for fighter in scene.fighting if among is None else among:
            if fighter.id in scene.holds and not fighter.busy:
                yield Contest("struggle", fighter, scene.holds[fighter.id])
            target = scene.target(fighter)
            if not target or fighter.id not in self.options:
                continue
            if self.shooting(fighter):
                dodged = self.does(target, "move") and not self.sprints_at(target, fighter)
                yield Contest("shot", fighter, target, dodged)
            elif not scene.gap(fighter, target) or self.does(fighter, "attack"):
                # From afar, this is a Charge at a shooter, or an attack that the GM forced.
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
        aiming = (
            self.options.get(one.id) for one, other in contest.rollers if one.target == other.id
        )
        return any(technique and technique.lands_first for technique in aiming)

    def _has_free_shot(self, shooter: Fighter, runner: Fighter) -> bool:
        own_shot = self.shooting(shooter) and shooter.target == runner.id
        return self.can_shoot(shooter) and not own_shot and self.settings["free_shot_besides"]

"""What a Technique can do that no key of a rule file can describe.

A Technique names its hook with `hook = "ID"`. To add one, write a subclass of `Hook` that
overrides the moments that it changes, and list it in `HOOKS`. No other module knows their ids.
"""

from typing import ClassVar, Literal

from tracker.model.fighter import Data, Fighter
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Technique


class Hook:
    """Each method is a moment of the Passe, in order. This base changes none of them."""

    help: ClassVar[Msg | None] = None
    """One sentence for the help screen."""
    ignores: ClassVar[tuple[str, ...]] = ()
    """The keys of a Technique that can have no effect beside this hook."""
    contest: ClassVar[Literal["melee", "tug"]] = "melee"
    """How the fighter and the target are compared."""
    breaks_weapon: ClassVar[bool] = False
    """Whether a target whom it disarms still lacks that weapon in the next fight."""

    def follows_up(self, scene: Scene, target: Fighter) -> bool:
        """Whether it may take the place of the Technique that `becomes` it."""
        return True

    def despite_avantage(self, settings: Data) -> bool:
        """Whether one who is held to the defensive may pick it."""
        return False

    def imposes(self, scene: Scene, target: Fighter, picked: Technique) -> str | None:
        """The option that the target is held to at the reveal, in place of the one `picked`."""
        return None

    def ecart(self, scene: Scene, it: Technique, fighter: Fighter, target: Fighter) -> int | None:
        """The écart that a win needs, or None where no écart would do."""
        return it.ecart

    def drains(self, settings: Data, won: bool) -> bool:
        """Whether the target loses 1 CA or 1 CS."""
        return False


class BreakWeapon(Hook):
    help = msg("Like Destruction, it needs twice its écart against an equal Allonge.")
    breaks_weapon = True

    def ecart(self, scene: Scene, it: Technique, fighter: Fighter, target: Fighter) -> int | None:
        longer_by = scene.longer_by(fighter, target)
        if longer_by < 0 or scene.weapon(target, fighter).bare:
            return None
        return it.ecart if longer_by else 2 * it.ecart


class SeizeInitiative(Hook):
    help = msg("Like a Charge, it holds its target to Défensive.")

    def despite_avantage(self, settings: Data) -> bool:
        return bool(settings["charge_despite_avantage"])

    def imposes(self, scene: Scene, target: Fighter, picked: Technique) -> str | None:
        already_held = target.id in scene.ambushed and picked.id == "mouvement"
        stands = already_held or picked.kind == "defensive" or hook_of(picked) is self
        return "defensive" if scene.settings["charge_holds"] and not stands else None


class Tug(Hook):
    help = msg("Like Désarmer, it is opposed robustesse and nothing else.")
    contest = "tug"
    ignores = (
        *("target_modifier", "parade", "feint", "damage", "multiplier", "ignores_armour"),
        *("repeat", "lands_first", "second", "second_modifier", "second_damage", "second_parade"),
    )

    def follows_up(self, scene: Scene, target: Fighter) -> bool:
        return not scene.weapon(target).bare


class Drain(Hook):
    help = msg("Like Maison sans porte, it costs its target 1 CA or 1 CS.")

    def drains(self, settings: Data, won: bool) -> bool:
        return won or not settings["maison_needs_win"]


HOOKS: dict[str, Hook] = {
    "break-weapon": BreakWeapon(),
    "seize-initiative": SeizeInitiative(),
    "tug": Tug(),
    "drain": Drain(),
}
_NO_HOOK = Hook()


def hook_of(technique: Technique) -> Hook:
    return HOOKS.get(technique.hook, _NO_HOOK)

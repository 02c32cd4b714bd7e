"""What a won Mouvement may gain."""

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.scene import Scene

GAINS = {
    "close": msg("closes in"),
    "disengage": msg("disengages"),
    "act": msg("acts"),
    "shift": msg("shifts the fight"),
    "tenailles": msg("Tenailles"),
    "reach": msg("regains his reach"),
}
_RULES = {"close": "allonge", "reach": "allonge", "disengage": "engaged", "tenailles": "tenailles"}


def gains(scene: Scene, fighter: Fighter, other: Fighter) -> list[Choice]:
    refusals = {
        "close": None if scene.out_of_reach(fighter, other) else msg("already in reach"),
        "tenailles": None if scene.allies_on(fighter, other) else msg("needs an ally"),
        "reach": _cannot_reach(scene, fighter, other),
    }
    return [
        Choice(gain, label, refusal=refusals.get(gain), rule=_RULES.get(gain, "mouvement"))
        for gain, label in GAINS.items()
    ]


def default_gain(scene: Scene, fighter: Fighter, other: Fighter) -> str:
    return "close" if scene.out_of_reach(fighter, other) else "shift"


def _cannot_reach(scene: Scene, fighter: Fighter, other: Fighter) -> Msg | None:
    if not scene.closed(fighter, other) or scene.longer_by(fighter, other) <= 0:
        return msg("not closed upon")
    if scene.grappling(fighter, other) or scene.settings["reach_between_weapons"]:
        return None
    return msg("only against bare hands")

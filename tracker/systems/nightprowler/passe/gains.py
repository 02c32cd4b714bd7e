"""What a won Mouvement may gain."""

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.passe.scene import Scene

GAINS = {
    "close": msg("closes in"),
    "disengage": msg("disengages"),
    "act": msg("acts"),
    "shift": msg("shifts the fight"),
    "tenailles": msg("Tenailles"),
    "reach": msg("regains the reach"),
}
_RULES = {"close": "allonge", "reach": "allonge", "disengage": "engaged", "tenailles": "tenailles"}
_IN_REACH, _ALONE = msg("already in reach"), msg("needs an ally")


def gains(scene: Scene, fighter: Fighter, other: Fighter) -> list[Choice]:
    refused = refusals(scene, fighter, other)
    return [
        Choice(gain, label, refusal=refused.get(gain), rule=_RULES.get(gain, "mouvement"))
        for gain, label in GAINS.items()
    ]


def refusals(scene: Scene, fighter: Fighter, other: Fighter) -> dict[str, Msg | None]:
    """For each gain that has a condition, why it cannot be taken, if so."""
    return {
        "close": None if scene.out_of_reach(fighter, other) else _IN_REACH,
        "tenailles": None if scene.allies_on(fighter, other) else _ALONE,
        "reach": _cannot_reach(scene, fighter, other),
    }


def default_gain(scene: Scene, fighter: Fighter, other: Fighter) -> str:
    return "close" if scene.out_of_reach(fighter, other) else "shift"


def _cannot_reach(scene: Scene, fighter: Fighter, other: Fighter) -> Msg | None:
    if not scene.closed(fighter, other) or scene.longer_by(fighter, other) <= 0:
        return msg("not closed upon")
    if scene.grappling(fighter, other) or scene.settings["reach_between_weapons"]:
        return None
    return msg("only against bare hands")

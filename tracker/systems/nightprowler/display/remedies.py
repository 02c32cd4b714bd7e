"""For each refusal: why the rules refuse, and what a player can do about it."""

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.passe.scene import Scene

# By the text of the refusal, so the two must be reworded together.
_REMEDIES = {
    "held to the defensive": msg(
        "A foe with more CI has the avantage in this first Passe: pick Défensive."
    ),
    "ambushed": msg("This is an ambush: pick Mouvement."),
    "no target": msg("Choose a target first."),
    "too close: Attitudes only": msg(
        "Bare hands are inside the weapon's reach: only the three Attitudes are left."
    ),
    "first Passe only": msg("It only opens a fight, and the first Passe is over."),
    "not while engaged": msg("It needs a run-up: win a Mouvement and disengage first."),
    "needs a longer Allonge": msg("It only works against a shorter weapon: try another target."),
    "only after a won Mouvement": msg("Win a Mouvement against this foe, and use it next Passe."),
    "none learnt": msg("This option is a school's Technique, and this fighter has learnt none."),
    "none with this weapon": msg("This weapon has no such Technique. Another weapon may."),
    "already in reach": msg("The foe is within reach already, so there is nothing to close."),
    "needs an ally": msg("An ally must be on the same foe: ask one to change target."),
    "not closed upon": msg("This is for a longer weapon, once a shorter one has come inside it."),
    "only against bare hands": msg("An armed foe who has come inside stays there: disengage."),
}


def remedy(scene: Scene, fighter: Fighter, choice: Choice) -> Msg | None:
    refusal, target = choice.refusal.text if choice.refusal else "", scene.target(fighter)
    if target and refusal == "{n} m away":
        gap = Num(scene.gap(fighter, target))
        return msg("{who} is {n} m away: pick Mouvement to come nearer.", who=target, n=gap)
    if target and refusal == "out of reach":
        return msg("{who} has the longer weapon: win a Mouvement to get within reach.", who=target)
    if choice.cost and refusal == "not enough {track}":
        cost = choice.cost
        return msg("It costs {cost}, and too few are left. A rest brings them back.", cost=cost)
    return _REMEDIES.get(refusal)

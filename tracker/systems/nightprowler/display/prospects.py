"""The number that a fighter would roll under, worked out before the dice by the rules' own code."""

from tracker.model.fighter import Fighter
from tracker.model.text import Sum
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.options import options
from tracker.systems.nightprowler.passe.thresholds import stance


def contests_of(passe: Passe, fighter: Fighter) -> list[tuple[Contest, Fighter]]:
    """Each comparison in which the fighter rolls, with the foe in it. The target's comes first."""
    scene = passe.scene
    held = [scene.fighters[key] for key, holder in scene.holds.items() if holder.id == fighter.id]
    near = [fighter, *held, *scene.aiming_at.get(fighter.id, ())]
    return [
        (contest, other)
        for contest in passe.contests(list({each.id: each for each in near}.values()))
        for roller, other in contest.rollers
        if roller.id == fighter.id
    ]


def threshold_with(passe: Passe, fighter: Fighter, option: str) -> Sum | None:
    """With this option, and what is public of the foes'. None if there would be no roll."""
    scene = passe.scene
    around = (*scene.aiming_at.get(fighter.id, ()), scene.target(fighter))
    public = {foe.id: theirs.id for foe in around if foe and (theirs := passe.options.get(foe.id))}
    notes = passe.notes or {"ambushes": scene.ambushes}
    return _threshold(Passe(scene, public | {fighter.id: option}, notes), fighter)


def threshold_now(passe: Passe, fighter: Fighter, revealed: bool) -> Sum | None:
    """With the revealed option, or before the reveal with the first that the fighter may pick."""
    scene = passe.scene
    if revealed or fighter.id in scene.holds or fighter.id in scene.holders:
        return _threshold(passe, fighter)
    usual = next(each for each in options(scene, fighter) if not each.refusal)
    return threshold_with(passe, fighter, usual.id)


def _threshold(passe: Passe, fighter: Fighter) -> Sum | None:
    found = contests_of(passe, fighter)
    if not found and (foes := passe.scene.assailants.get(fighter.id)) and passe.defends(fighter):
        found = [(Contest("melee", foes[0], fighter), foes[0])]
    if not found:
        return None
    contest, other = found[0]
    return Sum(tuple(stance(passe, contest, fighter, other)[1]), fighter.id)

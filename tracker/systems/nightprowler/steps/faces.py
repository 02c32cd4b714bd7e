"""Asking for the d20s of a Passe, and finding the one that serves in each comparison."""

from collections.abc import Sequence

from tracker.model.dice import parse_dice
from tracker.model.fighter import Fighter
from tracker.model.text import msg
from tracker.systems.nightprowler.passe.comparison import D20
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.steps.results import Duel
from tracker.systems.nightprowler.steps.telling import die_prompt


def _pair_key(fighter: Fighter, other: Fighter) -> str:
    return f"{fighter.id}/{other.id}"


def roll_d20s(
    fight: Duel, passe: Passe, contests: Sequence[Contest], known: dict[str, int]
) -> dict[str, int]:
    """A d20 for each of those who roll, in roster order. The prompt names the target."""
    faces = dict(known)
    against: dict[str, list[tuple[Contest, Fighter]]] = {}
    for contest in contests:
        for fighter, other in contest.rollers:
            pairs = against.setdefault(fighter.id, [])
            pairs.insert(0 if fighter.target == other.id else len(pairs), (contest, other))
    one_die = passe.settings["one_die"]
    for fighter in passe.scene.fighting:
        for contest, other in against.get(fighter.id, ()):
            if (key := fighter.id if one_die else _pair_key(fighter, other)) in faces:
                continue
            question = "d20" if one_die else f"d20/{other.id}"
            question = f"second/{contest.a.id}" if contest.kind == "second" else question
            prompt = die_prompt(passe, contest, fighter, other)
            (faces[key],) = fight.ask.dice(fighter, question, prompt, 1, D20, "roll")
    return faces


def free_shot_dice(fight: Duel, passe: Passe, contests: Sequence[Contest]) -> dict[str, int]:
    """A free shot reads the shooter's one d20, unless a script gives it another.

    Only a weapon that rolls no damage leaves no doubt of what a further die is for.
    """
    faces: dict[str, int] = {}
    if not passe.settings["one_die"] or all(each.kind != "free-shot" for each in contests):
        return faces
    others = (each for each in contests if each.kind != "free-shot")
    served = {*passe.notes.get("faces", ()), *(one.id for e in others for one, _ in e.rollers)}
    for shot in (each for each in contests if each.kind == "free-shot"):
        shooter, question = shot.a, f"d20/{shot.b.id}"
        flat = not parse_dice(passe.scene.weapon(shooter).damage).pools
        if shooter.id in served and flat and fight.ask.has_dice(shooter, question):
            prompt = die_prompt(passe, shot, shooter, shot.b)
            (rolled,) = fight.ask.dice(shooter, question, prompt, 1, D20, "roll")
            faces[_pair_key(shooter, shot.b)] = rolled
        served.add(shooter.id)
    return faces


def set_aside(fight: Duel, fighter_ids: Sequence[str], faces: dict[str, int]) -> None:
    """A d20 that turns out not to be needed is never asked for, but giving it is no error."""
    rolled = {key.partition("/")[0] for key in faces}
    for fighter in map(fight.fighter, dict.fromkeys(fighter_ids)):
        if fighter.id not in rolled and fight.ask.has_dice(fighter, "d20"):
            fight.ask.dice(fighter, "d20", msg("not needed"), 1, D20, "roll")


def face(faces: dict[str, int], fighter: Fighter, other: Fighter) -> int:
    return faces.get(_pair_key(fighter, other)) or faces[fighter.id]

"""A Passe between two fighters that is only supposed, for the odds and the autopilot."""

from tracker.model.fighter import Data, Fighter
from tracker.systems.nightprowler.passe.contests import Contest, Passe, imposed
from tracker.systems.nightprowler.passe.scene import Scene

Spends = tuple[tuple[str, int], ...]
"""What a fighter declares, by id and amount: `(("mordant", 1), ("repeat", 3))`."""
NO_SPENDS: tuple[Spends, Spends] = ((), ())


def staged(
    scene: Scene,
    two: tuple[Fighter, Fighter],
    options: tuple[str | None, str | None],
    spends: tuple[Spends, Spends] = NO_SPENDS,
) -> tuple[dict[str, str], Data]:
    """The picks and the notes of that Passe. An option is None for one who picks nothing."""
    picks = {each.id: option for each, option in zip(two, options, strict=True) if option}
    notes: Data = {"ambushes": scene.ambushes}
    for fighter, other, own in zip(two, two[::-1], spends, strict=True):
        keys = {"parade": f"parade/{other.id}", "bluff": "manoeuvre", "ruse": "manoeuvre"}
        notes[f"spends/{fighter.id}"] = {keys.get(k, k): {"id": k, "amount": n} for k, n in own}
    return picks | imposed(scene, picks), notes


def contests_between(passe: Passe, ids: tuple[str, str]) -> list[Contest]:
    two = [each for each in map(passe.scene.fighters.__getitem__, ids) if each.fighting]
    return [
        each
        for each in passe.contests(two)
        if each.kind != "struggle" and each.a.id in ids and each.b.id in ids
    ]

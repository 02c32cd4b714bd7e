"""Who uses tricks on autopilot, and who fights plainly."""

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.systems.nightprowler.rules.catalogue import Technique

SEASONED = 12
"""From this compétence, one who is not just one of a numbered group knows some tricks."""


def is_tricky(fighter: Fighter, temper: Temper) -> bool:
    """The sheet's own word comes first, then the temperament, then what the sheet suggests."""
    sheet = fighter.sheet
    if (written := sheet.get("tricks", "auto")) != "auto":
        return bool(written == "always")
    if temper.tricks is not None:
        return temper.tricks
    if fighter.player or sheet["ecole"] or sheet["embuscade"]:
        return True
    return sheet["competence"] >= SEASONED and not _is_numbered(fighter)


def is_an_extra(fighter: Fighter, temper: Temper) -> bool:
    """One of a numbered group with no tricks, whom the GM should not have to think about.

    An extra only picks: no Réaction, no spend and no Dernier souffle. A brute is never one.
    """
    plain = temper.tricks is None and not fighter.player
    return plain and _is_numbered(fighter) and not is_tricky(fighter, temper)


def is_trick(technique: Technique) -> bool:
    """An attack that does something other than go straight for the foe. A Coup bas is one too."""
    return technique.kind == "attack" and (technique.harmless or technique.feint != 0)


def _is_numbered(fighter: Fighter) -> bool:
    return fighter.name.rpartition(" ")[2].isdigit()

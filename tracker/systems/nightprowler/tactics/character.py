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
    return sheet["competence"] >= SEASONED and not fighter.name.rpartition(" ")[2].isdigit()


def is_trick(technique: Technique) -> bool:
    """An attack that does something other than go straight for the foe. A Coup bas is one too."""
    return technique.kind == "attack" and (technique.harmless or technique.feint != 0)

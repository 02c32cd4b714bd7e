"""All that the rules read of a fighter. It is hashable, so odds can be cached by it."""

from msgspec import Struct

from tracker.model.fighter import Fighter
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.sheet.model import Armour, Attack, Sheet, Value, sheet_of

WIELDS = "wields"
"""A mark: which of the sheet's attacks is in hand, if not the first."""


class Profile(Struct, frozen=True, cache_hash=True):
    blow: Attack
    """What the fighter uses in melee."""
    shot: Attack
    choc: Value
    armour: Armour
    range: str
    cover: tuple[str, ...]
    immune: tuple[str, ...]
    lacks: tuple[str, ...]
    """Of `ps` and `ep`, those that this creature does not have at all."""
    surprised: bool
    pulling: bool
    wounded_zones: frozenset[str]
    modifier: int

    def attack(self, option: str) -> Attack:
        return self.shot if option == "tir" else self.blow

    def value(self, option: str) -> Value:
        return self.shot.tir if option == "tir" else self.blow.melee


def profile(fighter: Fighter) -> Profile:
    sheet, full = sheet_of(fighter), fighter.full
    held = in_hand(fighter, sheet)
    return Profile(
        next((each for each in (held, *sheet.attacks) if not each.ranged), held),
        next((each for each in (held, *sheet.attacks) if each.ranged), held),
        sheet.choc,
        sheet.armour,
        sheet.range,
        sheet.cover,
        sheet.immune,
        tuple(key for key in ("ps", "ep") if not full[key]),
        fighter.has("surprised"),
        fighter.has("pulling"),
        frozenset(z for z, left in fighter.tracks.items() if z in ZONES and left < full[z]),
        fighter.modifier,
    )


def in_hand(fighter: Fighter, sheet: Sheet) -> Attack:
    place: int = fighter.marks.get(WIELDS, 0)
    return sheet.attacks[place if place < len(sheet.attacks) else 0]

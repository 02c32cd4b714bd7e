"""A blow once it is won: its columns, where it falls, and what it takes."""

from collections.abc import Sequence

from tracker.model.fighter import Data
from tracker.systems.simulacres import table
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.rules.combat import band_setting
from tracker.systems.simulacres.rules.profile import Profile
from tracker.systems.simulacres.sheet.model import Attack, Damage

EXPLOSIVE_SHIFT = -2
"""For the PV column of an explosive that hits every zone."""


def columns(settings: Data, who: Profile, option: str) -> Damage:
    """Those of the attack that this option uses, shifted by the range of a shot."""
    damage = who.attack(option).damage
    steps = band_setting(settings, "shift", who.range) if option == "tir" else 0
    if not steps:
        return damage
    others, past = steps * settings["range_shifts_ps"], settings["shift_past_k"]
    return Damage(
        table.shifted(damage.pv, steps, past),
        table.shifted(damage.ps, others, past),
        table.shifted(damage.ep, others, past),
    )


def dealt(column: str, total: int, doubled: bool) -> int:
    return table.read(column, total) * (2 if doubled else 1)


def is_ignored(attack: Attack, target: Profile) -> bool:
    return "weapons" in target.immune and not attack.magic


def envenoms(attack: Attack, pv: int) -> bool:
    """A venom needs a wound, unless it is all that the attack does to PV."""
    return attack.venom is not None and (pv > 0 or not attack.damage.pv)


def chooses_zone(settings: Data) -> bool:
    return bool(settings["localised"] and settings["aim_chooses_zone"])


def aim_bonus(settings: Data, aimed: bool) -> int:
    return settings["aim_damage"] if aimed and not chooses_zone(settings) else 0


def cover_counts(settings: Data, option: str) -> bool:
    located = settings["localised"] or settings["cover_without_zones"]
    return bool(located and settings[f"cover_stops_{'shots' if option == 'tir' else 'blows'}"])


def shielded(settings: Data, option: str, target: Profile) -> tuple[str, ...]:
    """The zones where this attack would hit the cover."""
    return target.cover if target.cover and cover_counts(settings, option) else ()


def pulled_pv(pv: int, left: int) -> int:
    """What a pulled blow deals unless its author says otherwise: it spares the last PV."""
    return max(0, min(pv, left - 1))


def best_zone(covered: Sequence[str]) -> str:
    """Where one aims who does not say."""
    return next((zone for zone in ("torse", *ZONES) if zone not in covered), "torse")


def location_die(settings: Data, option: str) -> Sequence[str]:
    faces: Sequence[str] = settings["shot_zones" if option == "tir" else "melee_zones"]
    return faces


def which_leg(face: int) -> str:
    return "jambe_droite" if face % 2 else "jambe_gauche"

"""Poison, venom and disease."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from tracker.model.facts import Affected
from tracker.model.fighter import Effect, Fighter
from tracker.model.text import Num, Term, msg
from tracker.systems.simulacres.sheet.model import Poison, sheet_of
from tracker.systems.simulacres.steps import readings, wounds
from tracker.systems.simulacres.steps.rolls import passes

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def poison(fight: Combat, victim_id: str, encoded: str, by: str = "") -> None:
    """The step. A step's arguments are plain words, so it takes its `Poison` as JSON."""
    victim = fight.fighter(victim_id)
    if victim.status not in ("dead", "gone"):
        _endure(fight, victim, msgspec.json.decode(encoded, type=Poison), by)


def _endure(fight: Combat, victim: Fighter, dose: Poison, by: str) -> None:
    virulence = [Term(-dose.virulence, msg("virulence"), "poisoned", by)]
    name, value = msg("Resistance to poison"), sheet_of(victim).choc
    if passes(fight, victim, "poison", name, value, virulence, rule="poisoned"):
        return
    if dose.malus:
        earlier = victim.effect("poisoned")
        malus = min(dose.malus, earlier.mod if earlier else 0)
        fight.emit(Affected(victim.id, Effect("poisoned", source=by, mod=malus)))
        text = msg("{who} is poisoned: {n} on every test until cured.", who=victim, n=Num(malus))
        fight.say(text, "fall", rule="poisoned")
    lost: dict[str, int] = {}
    if dose.damage.columns:
        roller = fight.fighter(by) if by else victim
        lost, cells = readings.strike_body(
            fight, roller, victim, dose.damage, zone="torse", absorbs=False
        )
        text = msg("Poison hurts {who}: {damage}.", who=victim, damage=readings.in_words(lost))
        fight.say(text, "hit", *cells, rule="poisoned")
    wounds.hurt(fight, victim, lost, by)

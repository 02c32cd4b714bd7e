"""Encounters and fights for the analysis tests."""

from tests.support.staging import encounter_table, stage
from tracker.analysis.autopilot import Autopilot
from tracker.engine.encounter import read_encounter
from tracker.reading.section import Section
from tracker.session.session import Services

RAPIER = {"family": "estoc", "allonge": 2, "damage": "1d6"}
SWORD = {"family": "lames-longues", "allonge": 2, "damage": "1d8"}
DAGGER = {"family": "lames-courtes", "allonge": 1, "damage": "1d4"}
BASES = {
    "brawl": {"life": 12},
    "nightprowler": {"competence": 12, "weapon": RAPIER},
    "solomon-kane": {"attaque": 8, "defense": 7, "endurance": 8},
    "simulacres": {"melee": 9, "weapon": "épée longue"},
}


def encounter(system, **changes):
    return read_encounter(Section(encounter_table(system, BASES[system], **changes)))


def piloted(system, temperament="balanced", **changes):
    """A staged fight with Bran on autopilot."""
    changes["Bran"] = {"autopilot": temperament, **changes.get("Bran", {})}
    services = Services(pilot=Autopilot())
    return stage(system, BASES[system], may_roll=True, services=services, **changes)


def mix_of(staged, name="Bran"):
    """The options that his autopilot would draw from."""
    game, seen, fighter = staged.session.game, staged.session.seen(), staged[name]
    legal = [option for option in game.options(seen, fighter) if not option.refusal]
    mix = Autopilot().mix(game, seen, fighter, legal)
    return {option: share for option, share in mix.items() if share}

"""The fighter that these tests start from."""

from tests.support.staging import stage
from tracker.systems.simulacres.sheet.model import sheet_of

MAN = {"melee": 10, "tir": 9, "choc": 8, "talent": 0, "pv": 5, "weapon": {"pv": "F", "ps": "A"}}
LOCALISED = {"localised": True}


def fight(**changes):
    return stage("simulacres", MAN, **changes)


def damage_of(weapon):
    return sheet_of(fight(Aldo={"weapon": weapon})["Aldo"]).attacks[0].damage

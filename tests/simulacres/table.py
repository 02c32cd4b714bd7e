"""The fighter that these tests start from."""

from tests.support.staging import stage

MAN = {"melee": 10, "tir": 9, "choc": 8, "talent": 0, "pv": 5, "weapon": {"pv": "F", "ps": "A"}}
LOCALISED = {"localised": True}


def fight(**changes):
    return stage("simulacres", MAN, **changes)

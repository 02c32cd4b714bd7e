"""Staged fights of the tiny game, for the tests of what all games share."""

from tests.support.staging import stage

ROUND = "pick Aldo punch; pick Bran punch; dice Aldo 4; dice Bran 2; resolve"


def brawl(**changes):
    return stage("brawl", {"life": 10}, **changes)


def at_the_table(**changes):
    """Live, with Aldo's dice typed in and everyone else's rolled."""
    aldo = {"player": True, **changes.pop("Aldo", {})}
    return brawl(live=True, Aldo=aldo, **changes)

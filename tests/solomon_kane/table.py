"""The fighters that these tests start from."""

from tests.support.staging import stage

MAN = {"attaque": 8, "defense": 7, "force": 7, "adresse": 8, "rapidite": 7, "endurance": 8}
SHIP = {"resistance": 8, "vitesse": 7, "agilite": 7, "puissance_de_feu": 8, "combativite": 8}
HERO = {"player": True, "destin": 2}


def fight(**changes):
    return stage("solomon-kane", MAN, **changes)

"""Staged Nightprowler fights, and weapons to put in them."""

from functools import partial

from tests.support import staging

BASE = {"competence": 12, "weapon": {"family": "estoc", "allonge": 2, "damage": 4}}
SCHOOLS = ("assidonienne", "umelorienne", "madarale", "kelim", "maison-sans-porte", "sans-nom")
ARMS = {
    "estoc": {"weapon": "rapière"},
    "lames-courtes": {"weapon": "dague"},
    "lames-longues": {"weapon": "épée longue"},
    "hast": {"weapon": "hallebarde"},
    "masses": {"weapon": "masse"},
    "hammer-axe": {"weapon": "hache-marteau"},
    "spike-axe": {"weapon": "hache d'armes"},
    "fleaux": {"weapon": "fléau"},
    "tir": {"weapon": "arc"},
    "jet": {"weapon": "javelot"},
    "empoignade": {"weapon": "poings"},
    "dual": {"weapon": "dague", "dual": True},
}

stage = partial(staging.stage, "nightprowler", BASE)

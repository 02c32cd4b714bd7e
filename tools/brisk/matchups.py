"""The ordinary fights that the preset is measured on. Each is a list of `[[fighter]]` tables."""

import tomllib
from itertools import combinations
from typing import Any

from tracker.systems.nightprowler import Nightprowler

Table = dict[str, Any]
Fights = dict[str, list[Table]]

ONE_OF_EACH_KIND = (
    *("poings", "dague", "rapière", "épée", "épée à deux mains", "hallebarde"),
    *("masse", "hache-marteau", "fléau", "arc", "couteau de lancer"),
)


def duel(first: Table, second: Table) -> list[Table]:
    """Unless they say otherwise, both have compétence 12 and the default tracks and Cercles."""
    pairs = zip("AB", (first, second), strict=True)
    return [{"name": name, "side": name, "competence": 12} | each for name, each in pairs]


def equals() -> Fights:
    """Each weapon of the catalogue against itself, and each kind against each other kind."""
    catalogue = Nightprowler(Nightprowler.read_rules([])).catalogue
    weapons = [catalogue.weapon(table) for table in catalogue.weapon_tables.values()]
    distinct = {(e.allonge, e.damage, e.option_4, e.option_5): e.label for e in reversed(weapons)}
    pairs = [*((each, each) for each in distinct.values()), *combinations(ONE_OF_EACH_KIND, 2)]
    return {f"{a} / {b}": duel({"weapon": a}, {"weapon": b}) for a, b in pairs}


def unequals() -> Fights:
    """The first has compétence 15, and the second 11."""
    return {
        each: duel({"weapon": each, "competence": 15}, {"weapon": each, "competence": 11})
        for each in ONE_OF_EACH_KIND
    }


def crowds() -> Fights:
    """Seven to ten fighters: two bundled examples, and two fights drawn from the bestiary."""
    folder = Nightprowler.folder()

    def fighters_in(file: str) -> list[Table]:
        found: list[Table] = tomllib.loads((folder / file).read_text(encoding="utf-8"))["fighter"]
        return found

    known = {e["name"]: e for f in ("guet", "pegre") for e in fighters_in(f"bestiary/{f}.toml")}

    def sides(*groups: dict[str, int]) -> list[Table]:
        named = zip("AB", groups, strict=True)
        return [known[e] | {"side": side, "count": n} for side, g in named for e, n in g.items()]

    return {
        "brawl": fighters_in("examples/2-brawl.toml"),
        "toits": fighters_in("examples/3-toits.toml"),
        "raid": sides(
            {"Spadassin": 1, "Surineur": 1, "Truand": 2},
            {"Sergent du guet": 1, "Garde": 2, "Arbalétrier": 1},
        ),
        "riot": sides(
            {"Équarrisseur": 1, "Lutteur": 1, "Truand": 3}, {"Hallebardier": 2, "Milicien": 3}
        ),
    }


def specialists() -> Fights:
    """Fights in which the rarer options have their use."""
    sword, daggers = {"weapon": "épée"}, {"weapon": "dague", "dual": True, "ci": 3}
    schools = {
        "assidonienne": "rapière",
        "umelorienne": "rapière",
        "madarale": "rapière",
        "maison-sans-porte": "épée",
    }
    mace = {"name": "C", "side": "A", "competence": 14, "weapon": "masse"}
    return {
        **{key: duel({"weapon": arm, "ecole": key}, sword) for key, arm in schools.items()},
        "two daggers / dague": duel(daggers, {"weapon": "dague", "ci": 3}),
        "two daggers / épée": duel(daggers, sword | {"ci": 3}),
        "hache d'armes / armour 3": duel({"weapon": "hache d'armes"}, sword | {"armour": 3}),
        "javelot, 4 CS / épée": duel({"weapon": "javelot", "cs": 4}, sword),
        "rapière / armour 3": duel({"weapon": "rapière"}, sword | {"armour": 3}),
        "wrestler / poings": duel({"bastonner": 15, "cs": 4}, {"bastonner": 9}),
        "strong flail / épée": duel({"weapon": "fléau", "robustesse": 15, "cs": 3}, sword),
        "épée and masse / épée": [*duel(sword, sword | {"competence": 14, "sante": 15}), mace],
    }

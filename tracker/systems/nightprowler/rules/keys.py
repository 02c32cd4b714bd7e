"""The keys that each table of a rule file may hold."""

from collections.abc import Mapping
from typing import Any

from tracker.model.text import verbatim
from tracker.reading.fields import Field, Kind
from tracker.systems.nightprowler.rules.catalogue import DUAL, NONE
from tracker.systems.nightprowler.rules.settings import DEALS, KINDS

NEEDS = ("first-passe", "unengaged", "longer-allonge", "won-mouvement")
PAYABLE = ("ci", "cs", "ca", "cl", "fatigue", "sante")
COSTS = ("cost", "first_cost")


def fields_of(kind: str, ids: Mapping[str, Any]) -> list[Field]:
    """The keys of one kind of table, given the ids of each kind that it may refer to."""
    technique, effect = (*ids["technique"], NONE), (*ids["effect"], NONE)
    hooks = (*ids["hook"], NONE) if "hook" in ids else ()
    match kind:
        case "technique":
            fields = [
                *_keys("text", "reminder"),
                *_keys("custom", *COSTS),
                *_keys("bool", "lost", "reaction", "ignores_armour", "lands_first"),
                *_keys("bool", "pay_on_second", "reaches"),
                *_keys("int", "modifier", "target_modifier", "opponents_modifier", low=-99),
                *_keys("int", "feint", "second_modifier", "second_damage", low=-99),
                *_keys("int", "ecart", "qualite", "opening", "duration", "metres"),
                *_keys("int", "parade", "second_parade", "reaction_cost"),
                *_keys("int", "repeat", "multiplier", low=1),
                *_keys("dice", "damage"),
                *_keys("ids", "needs", choices=NEEDS),
                *_keys("id", "kind", choices=KINDS),
                *_keys("id", "deals", choices=DEALS),
                *_keys("id", "effect", choices=effect),
                *_keys("id", "effect_on", choices=("target", "self")),
                *_keys("id", "becomes", choices=technique),
                *_keys("id", "second", choices=("never", "always", "on-win")),
                *_keys("id", "hook", choices=hooks),
            ]
        case "family":
            fields = [
                *_keys("int", "allonge"),
                *_keys("dice", "damage"),
                *_keys("bool", "ranged", "bare"),
                *_keys("id", "deals", choices=tuple(e for e in DEALS if e != "nothing")),
                *_keys("id", "option_4", "option_5", "hammer", "spike", "light", choices=technique),
            ]
        case "weapon":
            fields = [
                *_keys("id", "family", choices=tuple(e for e in ids["family"] if e != DUAL)),
                *_keys("int", "allonge"),
                *_keys("dice", "damage"),
                *_keys("id", "back", choices=("hammer", "spike", NONE)),
                *_keys("bool", "light"),
                *_keys("id", "option_4", "option_5", choices=technique),
                *_keys("ids", "aliases"),
            ]
        case "school":
            fields = [
                *_keys("id", "option_6", choices=technique),
                *_keys("bool", "bluff_second"),
                *_keys("id", "ruse_effect", choices=effect),
            ]
        case _:
            fields = [
                *_keys("int", "modifier", "attack_modifier", low=-99),
                *_keys("int", "sante", "fatigue", "duration"),
                *_keys("bool", "until_mouvement", "stacks", "vista"),
            ]
    return [*_keys("name", "label"), *fields]


def _keys(kind: Kind, *keys: str, low: int = 0, choices: tuple[str, ...] = ()) -> list[Field]:
    return [Field(key, kind, verbatim(key), low=low, high=99, choices=choices) for key in keys]


COST_FIELDS = _keys("int", *PAYABLE)
(ID_FIELD,) = _keys("name", "id")

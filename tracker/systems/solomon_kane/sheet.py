"""Reading the four kinds of fighter. The keys that he is given tell which he is."""

from typing import Literal

from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.solomon_kane.names import SHIP_TRAITS, TRAITS

Kind = Literal["major", "second-couteau", "spirit", "ship"]

_FORTUNES = Field("fortunes", "ids", msg("Fortunes"), [])
FIELDS = (
    # No default here: a Trait that is left out comes from Valeur, Malignité or a setting.
    *(Field(key, "int", label, low=int(key == "endurance")) for key, label in TRAITS.items()),
    Field("destin", "int", msg("Destin"), 0),
    _FORTUNES,
    Field("pistols", "int", msg("Loaded pistols"), 0, high=2, group=msg("Situation")),
    Field("surprised", "bool", msg("Surprised"), False, group=msg("Situation")),
    Field("valeur", "int", msg("Valeur"), low=1, group=msg("Second Couteau")),
    Field("malignite", "int", msg("Malignité"), low=1, group=msg("Spirit")),
    *(
        Field(key, "int", label, low=int(key == "resistance"), group=msg("Ship"))
        for key, label in SHIP_TRAITS.items()
    ),
)
_FIGHTING_TRAITS = ("attaque", "defense", "endurance")


def read_fighter(section: Section, settings: Data) -> tuple[Data, dict[str, int]]:
    values = section.read(FIELDS)
    given = {key: value for key, value in values.items() if value is not None}
    kind = _kind(section, given)
    sheet = {"kind": kind, "surprised": values["surprised"], "fortunes": _fortunes(section, values)}
    usual: int = settings["default_trait"]
    if kind == "ship":
        return sheet, {key: given.get(key, usual) for key in SHIP_TRAITS}
    traits = dict.fromkeys(TRAITS, usual)
    for key in given.keys() & {"valeur", "malignite"}:
        covered = TRAITS if settings[f"{key}_for_every_trait"] else _FIGHTING_TRAITS
        traits |= dict.fromkeys(covered, given[key])
    traits |= {key: given[key] for key in TRAITS if key in given}
    full = {"endurance": traits.pop("endurance"), "destin": values["destin"], "blessures": 0}
    return sheet | {"traits": traits, "pistols": values["pistols"]}, full


def _kind(section: Section, given: Data) -> Kind:
    if of_ship := [key for key in SHIP_TRAITS if key in given]:
        for key in (*TRAITS, "valeur", "malignite", "destin"):
            if given.get(key):
                cause = msg('"{other}" makes this a ship, which has no such key', other=of_ship[0])
                section.fault(key, cause)
        return "ship"
    if "malignite" not in given:
        return "second-couteau" if "valeur" in given else "major"
    if "valeur" in given:
        section.fault("valeur", msg("a fighter is a Second Couteau or a spirit, not both"))
    return "spirit"


def _fortunes(section: Section, values: Data) -> list[str]:
    """Their names as they were written: the checked ids have lost their accents."""
    if not values["fortunes"]:
        return []
    written = section.raw(_FORTUNES.key)
    names = written if isinstance(written, list) else str(written).split(",")
    return list(dict.fromkeys(filter(None, (clean(str(name)) for name in names))))

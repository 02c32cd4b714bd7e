"""Reading the four kinds of fighter. The keys of a sheet tell which kind it is."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.solomon_kane.names import SHIP_TRAITS, TRAITS

Kind = Literal["major", "second-couteau", "spirit", "ship"]

_HELP = {
    "attaque": msg("To land a blow: 2d6 at or under it."),
    "defense": msg("To fend off a blow: 2d6 at or under it."),
    "force": msg("To hold a foe after a Saisie, and to break free."),
    "adresse": msg("To hit with a shot."),
    "rapidite": msg("The highest acts first. It also escapes falls and fires."),
    "endurance": msg("Tested at each wound, which then costs one point. At 0 the fighter falls."),
    "volonte": msg("Against terror and the attacks of spirits."),
    "instinct": msg("To notice someone."),
    "resistance": msg("Tested at each hit, which then costs one point. At 0 the ship sinks."),
    "vitesse": msg("The fastest ship acts first."),
    "agilite": msg("To grapple another ship, and to slip away from one."),
    "puissance_de_feu": msg("To hit with a broadside."),
    "combativite": msg("To win a round of boarding. At 0 a grappled ship surrenders."),
    "destin": msg("Each point turns a mortal wound into an ordinary one."),
    "fortunes": msg("Their names, with commas between them. Each gives +2 where it applies."),
    "pistols": msg("The autopilot fires only these. Deux pistolets needs two."),
    "surprised": msg("The fighter loses the first assaut."),
    "valeur": msg("One number for every Trait. A single wound takes a Second Couteau out."),
    "malignite": msg("One number for every Trait. A spirit attacks the Volonté of its target."),
}
_FORTUNES = Field("fortunes", "ids", msg("Fortunes"), [])
_BARE_FIELDS = (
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
FIELDS = tuple(replace(field, help=_HELP[field.key]) for field in _BARE_FIELDS)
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
    return sheet | {
        "traits": traits,
        "pistols": values["pistols"],
        "malignite": values["malignite"],
    }, full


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

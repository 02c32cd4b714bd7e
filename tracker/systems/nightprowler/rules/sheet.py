"""A fighter's keys and tracks."""

from functools import lru_cache

from msgspec.structs import asdict

from tracker.engine.display import Track
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_id, unknown
from tracker.model.text import Msg, msg, verbatim
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.nightprowler.rules.catalogue import FISTS, NONE, Catalogue, Cost, weapon_names
from tracker.systems.nightprowler.rules.files import read_weapon
from tracker.systems.nightprowler.rules.keys import PAYABLE

CERCLES = ("ci", "cs", "ca", "cl")
VITALS = ("sante", "fatigue")
TRACK_NAMES = {"sante": "Santé", "fatigue": "Fatigue"} | {each: each.upper() for each in CERCLES}
TRACKS = {key: Track(verbatim(name), vital=key in VITALS) for key, name in TRACK_NAMES.items()}
CRASSE_BOXES = 5
SHOOTING_DISTANCE = 18

_WEAPON_NAME = Field("weapon", "name", msg("Weapon"))


def fighter_fields(catalogue: Catalogue) -> tuple[Field, ...]:
    weapons = tuple(table["label"] for table in catalogue.weapon_tables.values())
    schools = (*catalogue.schools, NONE)
    by_label = {fold_id(each.label): key for key, each in catalogue.schools.items()}
    other_names = {name: key for name, key in by_label.items() if name not in schools}
    more = msg("Holds, ambush and range")
    return (
        Field("competence", "int", msg("Compétence"), 10, required=True),
        Field("weapon", "custom", msg("Weapon"), FISTS, choices=weapons),
        Field("sante", "int", TRACKS["sante"].label, 18, low=1),
        Field("fatigue", "int", TRACKS["fatigue"].label, 15, low=1),
        *(Field(each, "int", TRACKS[each].label, 2) for each in CERCLES),
        Field(
            "ecole",
            "id",
            msg("School"),
            choices=schools,
            aliases={"aucune": NONE} | other_names,
            labels={NONE: msg("no school")},
        ),
        Field("armour", "int", msg("Armour"), 0),
        Field("damage_bonus", "int", msg("Damage bonus"), 0, low=-99),
        Field("dual", "bool", msg("Two weapons"), False),
        Field("robustesse", "int", msg("Robustesse"), group=more),
        Field("bastonner", "int", msg("Bastonner"), group=more),
        Field("embuscade", "bool", msg("Embuscade"), False, group=more),
        Field("distance", "int", msg("Distance in metres"), group=more),
        Field("crasse", "int", msg("Crasse"), 0, high=CRASSE_BOXES, group=more),
    )


def read_sheet(
    section: Section, fields: tuple[Field, ...], catalogue: Catalogue, rules: Data
) -> tuple[Data, dict[str, int]]:
    sheet = section.read(fields)
    table = _weapon_table(section, sheet["weapon"], catalogue, rules)
    weapon = catalogue.weapon(table) if table else catalogue.fists
    sheet["weapon"] = asdict(weapon)
    defaults = {
        "robustesse": sheet["competence"],
        "bastonner": sheet["competence"],
        "distance": SHOOTING_DISTANCE if weapon.ranged else 0,
    }
    sheet |= {key: value for key, value in defaults.items() if sheet[key] is None}
    sheet["ecole"] = sheet["ecole"] if sheet["ecole"] in catalogue.schools else ""
    return sheet, {track: sheet.pop(track) for track in TRACKS}


def wound_malus(settings: Data, fighter: Fighter) -> int:
    full = fighter.full["sante"]
    parts = (full - fighter.tracks["sante"]) * settings["wound_parts"] // full
    return 0 if parts < 1 else -int(settings["wound_malus" if parts == 1 else "grave_wound_malus"])


def broken(settings: Data, fighter: Fighter) -> bool:
    """Whether his tracks would put him down."""
    tracks = fighter.tracks
    return tracks["fatigue"] <= 0 or (tracks["sante"] <= 0 and settings["down_at_no_sante"])


def cost_words(cost: Cost) -> Msg | None:
    return _cost_words(tuple(cost.items())) if cost else None


@lru_cache(maxsize=256)
def _cost_words(amounts: tuple[tuple[str, int], ...]) -> Msg | None:
    cost = dict(amounts)
    words = [f"{cost[track]} {TRACK_NAMES[track]}" for track in PAYABLE if cost.get(track)]
    return verbatim(" + ".join(words)) if words else None


def shortfall(pools: Cost, cost: Cost) -> Msg | None:
    """Why he cannot pay, if so."""
    for track, amount in cost.items():
        if amount > max(0, pools[track]):
            return msg("not enough {track}", track=TRACK_NAMES[track])
    return None


def _weapon_table(
    section: Section, written: object, catalogue: Catalogue, rules: Data
) -> Data | None:
    if isinstance(written, dict):
        return read_weapon(section.child("weapon"), rules)
    try:
        name, names = _WEAPON_NAME.convert(written), weapon_names(catalogue.weapon_tables)
        if fold_id(name) not in names:
            raise unknown(msg("unknown weapon"), name, names)
    except BadInput as error:
        section.fault("weapon", error.cause)
        return None
    return catalogue.weapon_tables[names[fold_id(name)]]

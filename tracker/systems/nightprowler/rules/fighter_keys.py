"""The keys of a `[[fighter]]`, and the sheet that is read from them."""

from msgspec.structs import asdict, replace

from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import find_id, fold_id, unknown, whole_number
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.systems.nightprowler.rules.catalogue import (
    FISTS,
    NONE,
    Catalogue,
    Weapon,
    weapon_names,
)
from tracker.systems.nightprowler.rules.files import read_weapon
from tracker.systems.nightprowler.rules.sheet import CERCLES, CRASSE_BOXES, TRACKS

SHOOTING_DISTANCE = 18
TRICKS = {
    "auto": msg("as the sheet suggests"),
    "always": msg("uses tricks"),
    "never": msg("fights plainly"),
}

TESTED = {
    "competence": msg("Compétence"),
    "robustesse": msg("Robustesse"),
    "bastonner": msg("Bastonner"),
}
"""The keys that can be tested, besides the fighter's other skills."""

_SKILL_NAME = Field("skills", "name", msg("Other skills"))
_WEAPON_NAME = Field("weapon", "name", msg("Weapon"))
_OWN_WEAPON_NAME = Field("name", "name", msg("Name"))
_HELP = {
    "competence": msg("Skill with the weapon in hand: about 5 if untrained, 15 for an expert."),
    "weapon": msg("It gives the Allonge, the damage, and options 4 and 5."),
    "sante": msg("Boxes of health, usually 12 to 27. Weapons take them."),
    "fatigue": msg("Boxes of stamina, usually 12 to 24. Fists take them."),
    "ci": msg("Cercles of Initiative. More than the foe gives the avantage and Réactions."),
    "cs": msg("Cercles of Santé. They pay for Mordant, heavy blows and a Dernier souffle."),
    "ca": msg("Cercles of Aplomb. More than the foe wins a tie."),
    "cl": msg("Cercles of Lucidité. They pay for Vista and for a Feinte."),
    "ecole": msg("A school gives option 6."),
    "armour": msg("Taken off the damage of each hit received."),
    "damage_bonus": msg("Added to the damage of each hit dealt."),
    "dual": msg("Two weapons of Allonge 1: attacks are at −2, with Techniques of their own."),
    "robustesse": msg("Rolled in a Désarmer. If empty, it equals Compétence."),
    "bastonner": msg("Rolled with bare hands and in a hold. If empty, it equals Compétence."),
    "embuscade": msg("Starts the fight with an ambush: +5 in the first Passe, for 1 CI."),
    "distance": msg("How far from the foes the fight starts. If empty, a shooter is at 18 m."),
    "crasse": msg("Boxes of dirty luck already used, out of five."),
    "skills": msg("For tests outside the fight's rules, such as: acrobatie = 13, crochetage = 9"),
    "tricks": msg("Whether the autopilot tries Coup bas, feints and disarms for this fighter."),
}


def fighter_fields(catalogue: Catalogue) -> tuple[Field, ...]:
    weapons = [catalogue.weapon(table) for table in catalogue.weapon_tables.values()]
    schools = (*catalogue.schools, NONE)
    by_label = {fold_id(each.label): key for key, each in catalogue.schools.items()}
    other_names = {name: key for name, key in by_label.items() if name not in schools}
    more = msg("Holds, ambush and range")
    fields = (
        Field("competence", "int", msg("Compétence"), 10, required=True),
        Field(
            "weapon",
            "custom",
            msg("Weapon"),
            FISTS,
            choices=tuple(each.label for each in weapons),
            labels={each.label: weapon_words(each) for each in weapons},
            inner_keys=("family", "allonge", "damage"),
        ),
        Field("sante", "int", TRACKS["sante"].label, 18, low=1),
        Field("fatigue", "int", TRACKS["fatigue"].label, 15, low=1),
        *(Field(each, "int", TRACKS[each].label, 2) for each in CERCLES),
        Field(
            "ecole",
            "id",
            msg("School"),
            choices=schools,
            aliases={"aucune": NONE} | other_names,
            labels={key: each.name for key, each in catalogue.schools.items()}
            | {NONE: msg("no school")},
        ),
        Field("armour", "int", msg("Armour"), 0),
        Field("damage_bonus", "int", msg("Damage bonus"), 0, low=-99),
        Field("dual", "bool", msg("Two weapons"), False),
        Field("skills", "custom", _SKILL_NAME.label),
        Field("robustesse", "int", msg("Robustesse"), group=more),
        Field("bastonner", "int", msg("Bastonner"), group=more),
        Field("embuscade", "bool", msg("Embuscade"), False, group=more),
        Field("distance", "int", msg("Distance in metres"), group=more),
        Field("crasse", "int", msg("Crasse"), 0, high=CRASSE_BOXES, group=more),
        Field("tricks", "id", msg("Tricks"), "auto", choices=(*TRICKS,), labels=TRICKS, group=more),
    )
    return tuple(replace(each, help=_HELP[each.key]) for each in fields)


def weapon_words(weapon: Weapon) -> Msg:
    """For a list of weapons."""
    name, damage = weapon.label, str(weapon.damage)
    if weapon.ranged:
        return msg("{weapon} (ranged, {damage})", weapon=name, damage=damage)
    return msg("{weapon} (Allonge {n}, {damage})", weapon=name, n=weapon.allonge, damage=damage)


def read_sheet(
    section: Section, fields: tuple[Field, ...], catalogue: Catalogue, rules: Data
) -> tuple[Data, dict[str, int]]:
    sheet = section.read(fields)
    table = _weapon_table(section, sheet["weapon"], catalogue, rules)
    weapon = catalogue.weapon(table) if table else catalogue.fists
    sheet["weapon"] = asdict(weapon)
    sheet["skills"] = _read_skills(section.child("skills"))
    defaults = {
        "robustesse": sheet["competence"],
        "bastonner": sheet["competence"],
        "distance": SHOOTING_DISTANCE if weapon.ranged else 0,
    }
    sheet |= {key: value for key, value in defaults.items() if sheet[key] is None}
    sheet["ecole"] = sheet["ecole"] if sheet["ecole"] in catalogue.schools else ""
    if table and (why := unfit_pair(sheet)):
        section.warn("dual", why)
    return sheet, {track: sheet.pop(track) for track in TRACKS}


def unfit_pair(sheet: Data) -> Msg | None:
    """What is wrong with fighting with two of this weapon, if the sheet says to."""
    weapon = sheet["weapon"]
    if not sheet["dual"] or (weapon["allonge"] <= 1 and not (weapon["ranged"] or weapon["bare"])):
        return None
    what = weapon_words(Weapon(**weapon))
    return msg("two weapons should both be of Allonge 1, unlike {weapon}", weapon=what)


def _read_skills(section: Section) -> dict[str, int]:
    skills = {}
    for word in section:
        try:
            name = _SKILL_NAME.convert(word)
            if find_id(name, TESTED):
                raise BadInput(msg('"{key}" is a key of its own: put it outside skills', key=name))
            if whole_number(name) is not None:
                raise BadInput(msg("a skill needs a name, and not a number"))
            skills[name] = section.get(Field(word, "int", _SKILL_NAME.label, 0))
        except BadInput as error:
            section.fault(word, error.cause)
    return skills


def _weapon_table(
    section: Section, written: object, catalogue: Catalogue, rules: Data
) -> Data | None:
    if not isinstance(written, dict):
        return _listed_weapon(section, "weapon", written, catalogue)
    own = section.child("weapon")
    if own.raw("name") is None:
        return read_weapon(own, rules, {})
    name = own.get(_OWN_WEAPON_NAME) or ""
    if "family" in own and fold_id(name) not in weapon_names(catalogue.weapon_tables):
        return read_weapon(own, rules, {"label": name})
    listed = _listed_weapon(own, "name", name, catalogue) if name else None
    return listed and read_weapon(own, rules, listed)


def _listed_weapon(section: Section, key: str, word: object, catalogue: Catalogue) -> Data | None:
    try:
        name, names = _WEAPON_NAME.convert(word), weapon_names(catalogue.weapon_tables)
        if fold_id(name) not in names:
            raise unknown(msg("unknown weapon"), name, names)
    except BadInput as error:
        section.fault(key, error.cause)
        return None
    return catalogue.weapon_tables[names[fold_id(name)]]

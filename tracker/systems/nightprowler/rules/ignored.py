"""Finding the tables and keys of a GM's rule files that are well formed but can have no effect."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import asdict

from tracker.model.fighter import Data
from tracker.model.names import fold_id, nearest
from tracker.model.text import Msg, msg
from tracker.reading.section import Section
from tracker.systems.nightprowler.rules.catalogue import (
    ATTITUDES,
    DUAL,
    SPENDS,
    Catalogue,
    Condition,
    Entry,
    Family,
    Technique,
    weapon_names,
)

Written = dict[tuple[str, str], list[Section]]
"""By kind and id, the tables that the GM wrote, in the order in which they were read."""
_Ignored = Iterator[tuple[Sequence[str], Msg]]
"""Keys that do nothing here if they are set, each group with the reason."""

_OTHER_RULES = (
    *("parade", "embuscade", "dernier-souffle", "epargner", "let-go", "tenailles"),
    *("reaction", "precision", "endurance", "contre", "second-attack", "crasse"),
)
_OF_A_HIT = ("damage", "multiplier", "ignores_armour", "repeat", "lands_first")
_OF_THE_ROLL = ("modifier", "opponents_modifier", "qualite", "opening")
_OF_MELEE = ("opponents_modifier", "reaches", "metres")
_OTHER_FOES = msg("this does not count against the target, only against other foes")
_ONLY_SHOT = msg("this counts only in melee, and only weapons that shoot have this Technique")
_NO_HIT = msg("this does nothing for an option that deals no damage")
_SHOOTS = msg("this does nothing for a weapon that shoots")


def report_ignored(
    catalogue: Catalogue,
    written: Written,
    layers: Sequence[Section],
    hooks: Mapping[str, Sequence[str]],
    built_in: Mapping[str, Data],
) -> None:
    own_weapons = _given_to_fighters(layers)
    given = catalogue.given() | own_weapons
    only_shot = given - catalogue.given(shots=False) - own_weapons
    names = weapon_names(catalogue.weapon_tables)
    encounters = [layer.source for layer in layers if "fighter" in layer]
    for (kind, key), sections in written.items():
        if kind == "technique" and key not in given and key not in built_in[kind]:
            _report_no_option(key, sections, built_in[kind], sections[-1].source in encounters)
        elif kind == "technique":
            technique = catalogue.techniques[key]
            _report(sections, _set_in(technique), _in_technique(technique, hooks))
            if "target_modifier" in hooks.get(technique.hook, ()):  # it rolls something else
                _warn(sections, _OF_THE_ROLL, _OTHER_FOES)
            if key in only_shot:
                _warn(sections, _OF_MELEE, _ONLY_SHOT)
        elif kind == "family":
            _report(sections, _set_in(catalogue.families[key]), _in_family(catalogue.families[key]))
        elif kind == "effect":
            _report(sections, _set_in(catalogue.effects[key]), _in_effect(catalogue.effects[key]))
        elif kind == "weapon":
            table = catalogue.weapon_tables[key]
            set_keys = {each for each, value in table.items() if value and value != "none"}
            _report(sections, set_keys, _in_weapon(key, table, catalogue, names))


def _report(sections: Sequence[Section], set_keys: set[str], ignored: _Ignored) -> None:
    for keys, why in ignored:
        for key in (each for each in keys if each in set_keys):
            set_keys.remove(key)
            if section := next((each for each in reversed(sections) if key in each), None):
                section.ignore(key, why)


def _warn(sections: Sequence[Section], keys: Sequence[str], why: Msg) -> None:
    for section in sections:
        for key in filter(section.__contains__, keys):
            section.warn(key, why)


def _set_in(entry: Entry) -> set[str]:
    """The keys whose value is not the default."""
    defaults = asdict(type(entry)())
    return {k for k, value in asdict(entry).items() if value != defaults[k] and value != "0"}


def _report_no_option(
    key: str, sections: Sequence[Section], ours: Data, in_encounter: bool
) -> None:
    """A table under `[technique]` that no fighter can ever pick."""
    last = sections[-1]
    if key in SPENDS:
        why = msg('"{id}" is declared after the reveal, and only its "cost" can be set', id=key)
        for section in sections:
            for each in asdict(Technique()):
                if each != "cost" and each in section:
                    section.ignore(each, why)
    elif key in _OTHER_RULES:
        last.ignore("", msg('"{id}" is not a Technique; its settings go under [rules]', id=key))
    elif near := nearest(key, (*ours, *SPENDS), 0.8):
        last.ignore("", msg('nobody can pick this Technique; did you mean "{near}"?', near=near))
    else:
        # A library's Technique may be for a weapon that some other file writes out.
        why = msg("no family, weapon or school has this Technique as an option")
        (last.ignore if in_encounter else last.warn)("", why)


def _given_to_fighters(layers: Sequence[Section]) -> set[str]:
    """By the weapons that an encounter writes out. Their faults are told when they are read."""
    fighters = (each for layer in layers for each in Section(layer.data).children("fighter"))
    weapons = (each.child("weapon") for each in fighters)
    return {fold_id(str(each.raw(key))) for each in weapons for key in ("option_4", "option_5")}


def without(partner: str) -> Msg:
    return msg('this does nothing without "{key}"', key=partner)


def overruled_by(other: str) -> Msg:
    return msg('this does nothing beside "{key}"', key=other)


def _in_technique(it: Technique, hooks: Mapping[str, Sequence[str]]) -> _Ignored:
    harmless = it.kind == "move" or it.deals == "nothing"
    if it.hook:
        yield hooks[it.hook], msg('this does nothing with the hook "{hook}"', hook=it.hook)
    if harmless:
        yield _OF_A_HIT, _NO_HIT
    if it.kind == "move" and it.deals != "nothing":
        yield ("deals",), _NO_HIT
    if it.kind != "attack":
        yield ("reaches", "metres"), msg("this does nothing for an option that is not an attack")
    if (harmless or it.kind == "defensive") and not it.effect and it.second != "on-win":
        yield ("ecart",), without("effect")
    if not it.effect:
        yield ("duration", "effect_on", "becomes"), without("effect")
    if it.effect_on == "self":
        yield ("becomes",), overruled_by("effect_on")
    if not it.target_modifier:
        yield ("parade",), without("target_modifier")
    if it.parade:
        yield ("second_parade",), overruled_by("parade")
    if it.second == "never" and it.id not in ATTITUDES:  # theirs serve after a won Bluff
        yield ("second_modifier", "second_parade", "second_damage"), without("second")
    if not it.reaction:
        yield ("reaction_cost",), without("reaction")
    if str(it.damage) == "0":
        yield ("repeat",), without("damage")
    if it.lost:
        yield ("cost",), overruled_by("lost")
    if "first-passe" in it.needs and it.first_cost is not None:
        yield ("cost",), overruled_by("first_cost")


def _in_family(it: Family) -> _Ignored:
    if it.id == DUAL:
        keys = ("allonge", "damage", "ranged", "bare", "deals", "hammer", "spike", "light")
        yield keys, msg('"dual" is not a weapon, and gives only "option_4" and "option_5"')
    if it.ranged:
        yield ("allonge",), _SHOOTS


def _in_weapon(key: str, table: Data, catalogue: Catalogue, names: Mapping[str, str]) -> _Ignored:
    if catalogue.families[table["family"]].ranged:
        yield ("allonge",), _SHOOTS
    for picks_option, option in (("back", "option_4"), ("light", "option_5")):
        if option in table:
            yield (picks_option,), overruled_by(option)
    for alias in table.get("aliases", ()):
        if names[alias] != key:
            yield ("aliases",), msg('"{name}" already names another weapon', name=alias)


def _in_effect(it: Condition) -> _Ignored:
    if not (it.sante or it.fatigue):
        yield ("stacks",), msg('this does nothing without "sante" or "fatigue"')
    if it.modifier >= 0 and it.attack_modifier >= 0:
        yield ("vista",), msg("this does nothing for an effect with no malus")

"""A GM's own rules and settings, worded from their data for the help screen."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from tracker.engine.rulebook import Clause, Rule
from tracker.model.text import Msg, msg, signed
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.passe.options import NEED_WORDS
from tracker.systems.nightprowler.passe.referee import Referee
from tracker.systems.nightprowler.rules.catalogue import (
    SPENDS,
    Catalogue,
    Condition,
    Family,
    School,
    Technique,
    Weapon,
)
from tracker.systems.nightprowler.rules.files import built_in
from tracker.systems.nightprowler.rules.settings import SETTINGS
from tracker.systems.nightprowler.rules.sheet import cost_words

T = TypeVar("T")

_CHAPTER = msg("Your own rules").text
_SWITCH = {True: msg("Yes"), False: msg("No")}
_KINDS = {
    "attack": msg("It is an attack."),
    "defensive": msg("It is a defensive option: only a contre deals damage."),
    "move": msg("It counts as a Mouvement."),
}
_DEALS = {
    "sante": msg("Its damage comes off Santé."),
    "fatigue": msg("Its damage comes off Fatigue."),
    "both": msg("Its damage comes off both Santé and Fatigue."),
    "nothing": msg("It deals no damage."),
}


def with_own_rules(book: Mapping[str, Rule], game: Referee) -> dict[str, Rule]:
    """What the GM changed replaces our wording, which would no longer be true."""
    catalogue, ours = game.catalogue, Catalogue(built_in(), game.settings)
    changed = _changed_settings(game)
    rulebook = {key: _with_settings(rule, changed) for key, rule in book.items()}
    for key, effect in _changed(catalogue.effects, ours.effects):
        rulebook[key] = _rule(effect.label, _effect_words(effect))
    for key, technique in _changed(catalogue.techniques, ours.techniques):
        if key not in SPENDS or key in catalogue.given():
            rulebook[key] = _rule(technique.label, _technique_words(technique, catalogue))
        elif (cost := catalogue.spend_costs[key]) != ours.spend_costs[key]:
            said = msg("It costs {cost}.", cost=cost_words(cost) or msg("nothing"))
            clauses = (*rulebook[key].clauses, Clause("own", said=said))
            rulebook[key] = replace(rulebook[key], clauses=clauses)
    # These three often share an id with their Technique.
    for key, family in _changed(catalogue.families, ours.families):
        rulebook[f"family/{key}"] = _rule(family.label, _weapon_words(family, catalogue))
    for key, table in _changed(catalogue.weapon_tables, ours.weapon_tables):
        weapon = catalogue.weapon(table)
        rulebook[f"weapon/{key}"] = _rule(weapon.label, _weapon_words(weapon, catalogue))
    for key, school in _changed(catalogue.schools, ours.schools):
        rulebook[f"school/{key}"] = _rule(school.label, _school_words(school, catalogue))
    return rulebook


def _changed(entries: Mapping[str, T], ours: Mapping[str, T]) -> list[tuple[str, T]]:
    return [(key, each) for key, each in entries.items() if _plain(each) != _plain(ours.get(key))]


def _plain(entry: object) -> object:
    """Without what an older save spells otherwise but plays the same."""
    if isinstance(entry, Technique):
        return replace(entry, cost={key: n for key, n in entry.cost.items() if n})
    if isinstance(entry, Family) and entry.deals == "sante" and not entry.bare:
        return replace(entry, deals="weapon")
    return entry


def _changed_settings(game: Referee) -> dict[str, Clause]:
    changed, preset = {}, game.preset
    for field in SETTINGS:
        if (value := game.settings[field.key]) == field.default:
            continue
        shown = _SWITCH[value] if field.kind == "bool" else field.labels.get(value, str(value))
        if preset and preset.settings.get(field.key) == value:
            said = msg(
                "Preset {preset}. {what}: {value}.",
                preset=preset.label,
                what=field.label,
                value=shown,
            )
            changed[field.key] = Clause("house", said=said)
        else:
            said = msg("Changed for this fight. {what}: {value}.", what=field.label, value=shown)
            changed[field.key] = Clause("own", said=said)
    return changed


def _with_settings(rule: Rule, changed: Mapping[str, Clause]) -> Rule:
    """A sentence that does not show its setting's value is followed by one that does."""
    clauses = []
    for clause in rule.clauses:
        unsaid = (key for key in clause.settings if f"{{{key}}}" not in clause.text)
        clauses += [clause, *(changed[key] for key in unsaid if key in changed)]
    return replace(rule, clauses=tuple(clauses))


def _rule(title: str, sentences: Iterable[Msg]) -> Rule:
    return Rule(title, _CHAPTER, tuple(Clause("own", said=each) for each in sentences))


def _technique_words(technique: Technique, catalogue: Catalogue) -> Iterator[Msg]:
    yield _KINDS[technique.kind]
    yield from _price_words(technique)
    yield from _roll_words(technique)
    yield from _win_words(technique, catalogue)


def _price_words(it: Technique) -> Iterator[Msg]:
    if it.lost:
        yield msg("The GM is asked what it costs and does.")
    else:
        yield msg("It costs {cost}.", cost=cost_words(it.cost) or msg("nothing"))
    if it.first_cost is not None:
        cost = cost_words(it.first_cost) or msg("nothing")
        yield msg("In the first Passe it costs {cost}.", cost=cost)
    if it.repeat > 1:
        yield msg("It may be paid up to {n} times over, for as many times its damage.", n=it.repeat)
    if it.reaction:
        yield msg("A Réaction may change to it, for {n} CI.", n=it.reaction_cost)
    for need in it.needs:
        yield msg("Condition: {need}.", need=NEED_WORDS[need])
    if it.reaches:
        yield msg("It reaches a longer weapon.")
    if it.metres:
        yield msg("It covers up to {n} m to reach its target.", n=it.metres)
    if it.reminder:
        yield msg("{what} needs {gear}.", what=it.name, gear=Msg(it.reminder))


def _roll_words(it: Technique) -> Iterator[Msg]:
    if it.modifier:
        yield msg("The fighter rolls at {n}.", n=signed(it.modifier))
    if it.target_modifier:
        yield msg("The target rolls at {n}.", n=signed(it.target_modifier))
    if it.parade:
        yield msg("A parade for {n} CI cancels that.", n=it.parade)
    if it.opponents_modifier:
        yield msg("Each melee opponent rolls at {n}.", n=signed(it.opponents_modifier))
    if it.feint:
        yield msg("If the fighter's own die succeeds, the target rolls at {n}.", n=signed(it.feint))
    if it.qualite:
        yield msg("A success gains {n} in qualité.", n=it.qualite)
    if it.opening:
        yield msg("If the fighter's die fails, a foe's success gains {n} in qualité.", n=it.opening)


def _win_words(it: Technique, catalogue: Catalogue) -> Iterator[Msg]:
    if it.ecart:
        yield msg("It needs an écart of {n}.", n=it.ecart)
    if it.deals in _DEALS:
        yield _DEALS[it.deals]
    if it.multiplier > 1:
        yield msg("The weapon's roll counts {n} times.", n=it.multiplier)
    if str(it.damage) != "0":
        yield msg("It adds {n} to the damage.", n=str(it.damage))
    if it.ignores_armour:
        yield msg("It ignores armour.")
    if it.lands_first:
        yield msg("Its damage lands before the others act.")
    if it.effect:
        effect = catalogue.effects[it.effect]
        if it.effect_on == "self":
            yield msg("A win gives the fighter the effect {effect}.", effect=effect.name)
        else:
            yield msg("A win gives the target the effect {effect}.", effect=effect.name)
        if passes := it.duration or effect.duration:
            yield msg("Duration in Passes: {n}.", n=passes)
    if it.becomes:
        yield msg(
            "While that lasts, it becomes {what}.", what=catalogue.techniques[it.becomes].name
        )
    if it.second != "never":
        yield msg(
            "A second attack follows {when}, at {modifier} to hit and {damage} to damage.",
            when=msg("in any case") if it.second == "always" else msg("after a win"),
            modifier=signed(it.second_modifier),
            damage=signed(it.second_damage),
        )
    if it.pay_on_second:
        yield msg("The cost is paid only if that attack is made.")
    if said := hook_of(it).help:
        yield said


def _effect_words(it: Condition) -> Iterator[Msg]:
    if it.modifier:
        yield msg("The fighter rolls at {n}.", n=signed(it.modifier))
    if it.attack_modifier:
        yield msg("The fighter's attacks are at {n}.", n=signed(it.attack_modifier))
    if loss := cost_words({"sante": it.sante, "fatigue": it.fatigue}):
        yield msg("The fighter loses {loss} at the close of each Passe.", loss=loss)
    if it.vista:
        yield msg("Vista cancels its malus.")
    if it.stacks:
        yield msg("That loss adds up each time the effect is given again.")
    if it.until_mouvement:
        yield msg("A won Mouvement ends it.")
    if it.duration:
        yield msg("Duration in Passes: {n}.", n=it.duration)
    else:
        yield msg("It has no timer of its own.")


def _weapon_words(it: Weapon | Family, catalogue: Catalogue) -> Iterator[Msg]:
    yield msg("Allonge {allonge}, damage {damage}.", allonge=it.allonge, damage=str(it.damage))
    if it.ranged:
        yield msg("It shoots.")
    if it.bare:
        yield msg("It counts as bare hands.")
    if isinstance(it, Family) and it.deals in _DEALS:
        yield _DEALS[it.deals]
    yield from _option_words({4: it.option_4, 5: it.option_5}, catalogue)


def _school_words(it: School, catalogue: Catalogue) -> Iterator[Msg]:
    yield from _option_words({6: it.option_6}, catalogue)
    if it.bluff_second:
        yield msg("A won Bluff brings a second attack.")
    if it.ruse_effect:
        effect = catalogue.effects[it.ruse_effect].name
        yield msg("A won Ruse may trade its damage for the effect {effect}.", effect=effect)


def _option_words(options: Mapping[int, str], catalogue: Catalogue) -> Iterator[Msg]:
    for number, option in options.items():
        if option:
            yield msg("Option {n} is {what}.", n=number, what=catalogue.techniques[option].name)
        else:
            yield msg("It has no option {n}.", n=number)

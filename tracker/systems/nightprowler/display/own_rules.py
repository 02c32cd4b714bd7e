"""A GM's own rules and settings, worded from their data for the help screen."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tracker.engine.rulebook import Clause, Rule
from tracker.model.fighter import Data
from tracker.model.text import Msg, msg, verbatim
from tracker.systems.nightprowler.passe.options import NEED_WORDS
from tracker.systems.nightprowler.rules.catalogue import (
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
_HOOKS = {
    "break-weapon": msg("Like Destruction, it needs twice its écart against an equal Allonge."),
    "seize-initiative": msg("Like a Charge, it holds its target to Défensive."),
    "tug": msg("Like Désarmer, it is opposed robustesse and nothing else."),
    "drain": msg("Like Maison sans porte, it costs its target 1 CA or 1 CS."),
}


def with_own_rules(book: Mapping[str, Rule], rules: Data, catalogue: Catalogue) -> dict[str, Rule]:
    """What he changed replaces our wording, which would no longer be true."""

    def his(kind: str) -> list[str]:
        return [key for key, table in rules[kind].items() if table != built_in()[kind].get(key)]

    changed = _changed_settings(rules.get("settings", {}))
    rulebook = {key: _with_settings(rule, changed) for key, rule in book.items()}
    for key in his("effect"):
        effect = catalogue.effects[key]
        rulebook[key] = _rule(effect.label, _effect_words(effect))
    for key in his("technique"):
        technique = catalogue.techniques[key]
        rulebook[key] = _rule(technique.label, _technique_words(technique, catalogue))
    # These three often share an id with their Technique.
    for key in his("family"):
        family = catalogue.families[key]
        rulebook[f"family/{key}"] = _rule(family.label, _weapon_words(family, catalogue))
    for key in his("weapon"):
        weapon = catalogue.weapon(catalogue.weapon_tables[key])
        rulebook[f"weapon/{key}"] = _rule(weapon.label, _weapon_words(weapon, catalogue))
    for key in his("school"):
        school = catalogue.schools[key]
        rulebook[f"school/{key}"] = _rule(school.label, _school_words(school, catalogue))
    return rulebook


def _changed_settings(settings: Data) -> dict[str, Clause]:
    changed = {}
    for field in SETTINGS:
        if (value := settings.get(field.key, field.default)) != field.default:
            shown = _SWITCH[value] if field.kind == "bool" else verbatim(str(value))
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


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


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
        yield msg("He may pay up to {n} times over, for as many times its damage.", n=it.repeat)
    if it.reaction:
        yield msg("He may change to it by a Réaction, for {n} CI.", n=it.reaction_cost)
    for need in it.needs:
        yield msg("Condition: {need}.", need=NEED_WORDS[need])
    if it.reminder:
        yield msg("{what} needs {gear}.", what=it.name, gear=Msg(it.reminder))


def _roll_words(it: Technique) -> Iterator[Msg]:
    if it.modifier:
        yield msg("He rolls at {n}.", n=_signed(it.modifier))
    if it.target_modifier:
        yield msg("His target rolls at {n}.", n=_signed(it.target_modifier))
    if it.parade:
        yield msg("A parade for {n} CI cancels that.", n=it.parade)
    if it.opponents_modifier:
        yield msg("Each of his melee opponents rolls at {n}.", n=_signed(it.opponents_modifier))
    if it.feint:
        yield msg("If his own die succeeds, his target rolls at {n}.", n=_signed(it.feint))
    if it.qualite:
        yield msg("His success gains {n} in qualité.", n=it.qualite)
    if it.opening:
        yield msg("If he fails, a foe's success gains {n} in qualité.", n=it.opening)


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
            yield msg("A win gives him the effect {effect}.", effect=effect.name)
        else:
            yield msg("A win gives his target the effect {effect}.", effect=effect.name)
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
            modifier=_signed(it.second_modifier),
            damage=_signed(it.second_damage),
        )
    if it.pay_on_second:
        yield msg("He pays only if that attack is made.")
    if it.hook:
        yield _HOOKS[it.hook]


def _effect_words(it: Condition) -> Iterator[Msg]:
    if it.modifier:
        yield msg("He rolls at {n}.", n=_signed(it.modifier))
    if it.attack_modifier:
        yield msg("His attacks are at {n}.", n=_signed(it.attack_modifier))
    if loss := cost_words({"sante": it.sante, "fatigue": it.fatigue}):
        yield msg("He loses {loss} at the close of each Passe.", loss=loss)
    if it.stacks:
        yield msg("That loss adds up when he gets the effect again.")
    if it.until_mouvement:
        yield msg("It ends when he wins a Mouvement.")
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

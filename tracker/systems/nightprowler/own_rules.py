"""A GM's own Techniques and effects, worded from their data for the help screen."""

from collections.abc import Iterable, Iterator, Mapping

from tracker.engine.rulebook import Clause, Rule
from tracker.model.fighter import Data
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.catalogue import Catalogue, Condition, Technique
from tracker.systems.nightprowler.options import NEED_WORDS
from tracker.systems.nightprowler.rule_files import built_in
from tracker.systems.nightprowler.sheet import cost_words

_CHAPTER = msg("Your own rules").text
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
    ours, rulebook = built_in(), dict(book)
    for key, effect in catalogue.effects.items():
        if rules["effect"][key] != ours["effect"].get(key):
            rulebook[key] = _rule(effect.label, _effect_words(effect))
    for key, technique in catalogue.techniques.items():
        if rules["technique"][key] != ours["technique"].get(key):
            rulebook[key] = _rule(technique.label, _technique_words(technique, catalogue))
    return rulebook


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

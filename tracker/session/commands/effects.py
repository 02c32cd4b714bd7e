"""Commands that put something on fighters for a while, or take it off."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from tracker.engine.amounts import Amount, roll_amount
from tracker.engine.command import WHO, WHO_FIGHTING, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.groups import by_sight, for_each
from tracker.i18n import render
from tracker.model import facts, limits
from tracker.model.dice import Dice
from tracker.model.errors import BadInput
from tracker.model.fighter import Effect, Fighter, Modifier
from tracker.model.names import find_id, fold_id, nearest, unknown
from tracker.model.text import Arg, Msg, Num, joined, msg, plural, signed
from tracker.reading.fields import Field

_EFFECT_NAME = Field("effect", "name", msg("Effect"))
_CLEARABLE = {"answers": "answers", "réponses": "answers", "mods": "mods"}
_MODIFIERS_KEPT_APART = 20
_ONE = Dice(bonus=1)
_NONE = Dice()


def effect(
    fight: Fight[Any],
    group: list[Fighter],
    word: str,
    exchanges: Dice | None = None,
    *,
    mod: Dice = _NONE,
    each: Dice = _NONE,
) -> None:
    effect_id = _effect_id(fight, group, word)
    left = roll_amount(fight, exchanges, low=1) if exchanges else Amount(0)
    on_rolls, at_close = roll_amount(fight, mod), roll_amount(fight, each)
    given = Effect(effect_id, left.total or None, mod=on_rolls.total, each=at_close.total)
    details = left.details + on_rolls.details + at_close.details
    for part in by_sight(group):
        for fighter in part:
            _affect(fight, fighter, given)
        text = msg(
            "GM: {who} {who|gets|gets|get|get} the effect {effect}.",
            who=joined(part),
            effect=_described(fight, given),
        )
        fight.say(text, "ruling", *details, rule=effect_id)
    for fighter in group:
        fight.game.affected(fight, fight.fighter(fighter.id), effect_id)


def busy(fight: Fight[Any], group: list[Fighter], exchanges: Dice = _ONE) -> None:
    """After the reveal it is too late for this exchange, so it counts from the next."""
    left, late = roll_amount(fight, exchanges, low=1), fight.state.revealed
    given = Effect("busy", left.total, fresh=late, busy=True)
    for fighter in group:
        if not fighter.fighting:
            fight.refuse(msg("{who} is not in the fight", who=fighter))
        # One who is busy already stays so for the rest of this exchange.
        prolonged = Effect("busy", left.total + 1, busy=True)
        _affect(fight, fighter, prolonged if late and fighter.busy else given)
        if fighter.id in fight.state.picks:
            fight.emit(facts.Sealed(fighter.id))
        fight.game.affected(fight, fight.fighter(fighter.id), "busy")
    for part in by_sight(group):
        text = plural(
            "GM: {who} {who|is|is|are|are} busy for {n} exchange.",
            "GM: {who} {who|is|is|are|are} busy for {n} exchanges.",
            Num(left.total),
            who=joined(part),
        )
        fight.say(text, "ruling", *left.details)


def clear(fight: Fight[Any], group: list[Fighter], word: str) -> None:
    """Of a group, it is taken off those who have it. It is an error if nobody does."""
    effects = dict.fromkeys(each.id for fighter in group for each in fighter.effects)
    counters = dict.fromkeys(label for fighter in group for label in fighter.counters)
    found = find_id(word, (*effects, *_CLEARABLE, *counters, *fight.game.effects()))
    if found is None:
        in_french = {render(fight.game.effect_name(each), "fr"): each for each in effects}
        found = in_french.get(find_id(word, in_french) or "")
    if found is None:
        raise unknown(msg("unknown effect"), word, [*effects, *counters, "answers", "mods"])
    if found in effects or found not in (*_CLEARABLE, *counters):
        _clear_effect(fight, group, found)
    elif _CLEARABLE.get(found) == "answers":
        _clear_answers(fight, group)
    elif found == "mods":
        for_each(_clear_modifiers)(fight, group)
    else:
        for_each(_clear_counter)(fight, group, found)


def mod(fight: Fight[Any], group: list[Fighter], dice: Dice, exchanges: Dice = _ONE) -> None:
    value, left = roll_amount(fight, dice), roll_amount(fight, exchanges, low=1)
    for fighter in group:
        _check_room(fighter, fighter.modifiers)
        modifiers = _summed((*fighter.modifiers, Modifier(value.total, left.total)))
        fight.emit(facts.Modified(fighter.id, modifiers))
    for part in by_sight(group):
        text = plural(
            "GM: {value} on {who} for {n} exchange.",
            "GM: {value} on {who} for {n} exchanges.",
            Num(left.total),
            who=joined(part),
            value=signed(value.total),
        )
        private = not all(fighter.player for fighter in part)
        fight.say(text, "ruling", *value.details, *left.details, private=private)


def _effect_id(fight: Fight[Any], group: list[Fighter], word: str) -> str:
    """Any word is an effect, but one close to an effect of the rules is taken for a slip."""
    known = fight.game.effects()
    if found := find_id(word, [*known, *[e.id for fighter in group for e in fighter.effects]]):
        return found
    if fold_id(word) in ("answers", "mods"):
        raise BadInput(msg('"{word}" cannot name an effect', word=word))
    if nearest(word, known, likeness=0.8):
        fight.refuse(unknown(msg("unknown effect"), word, known).cause)
    return str(_EFFECT_NAME.convert(word.lower()))


def _id_of_french_name(game: Game, word: str) -> str:
    """The id of the rules' effect that has this French name. Any other word stays as it is."""
    ids = {render(name, "fr"): effect_id for effect_id, name in game.effects().items()}
    return ids.get(find_id(word, ids) or "", word)


def _summed(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Once there are too many to read, the bonuses that end together become one, and so do the
    maluses."""
    if len(modifiers) <= _MODIFIERS_KEPT_APART:
        return modifiers
    totals = Counter[tuple[int, bool]]()
    for each in modifiers:
        totals[each.left, each.value < 0] += each.value
    return tuple(Modifier(value, left) for (left, _), value in totals.items())


def _affect(fight: Fight[Any], fighter: Fighter, given: Effect) -> None:
    if len(fighter.effects) >= limits.ON_ONE_FIGHTER and not fighter.has(given.id):
        _check_room(fighter, fighter.effects)
    fight.emit(facts.Affected(fighter.id, given))


def _check_room(fighter: Fighter, present: Sequence[object]) -> None:
    if len(present) >= (most := limits.ON_ONE_FIGHTER):
        text = msg(
            "{who} can have at most {most} effects, and as many modifiers", who=fighter, most=most
        )
        raise BadInput(text)


def _described(fight: Fight[Any], given: Effect) -> Msg:
    """`blinded (−5 on rolls, 3 to go)`."""
    notes: list[Arg] = []
    if given.mod:
        notes.append(msg("{n} on rolls", n=signed(given.mod)))
    if given.each:
        notes.append(msg("{n} health at each close", n=signed(given.each)))
    if given.left:
        notes.append(msg("{left} to go", left=Num(given.left)))
    name: Msg = fight.game.effect_name(given.id)
    return msg("{what} ({notes})", what=name, notes=joined(notes)) if notes else name


def _clear_effect(fight: Fight[Any], group: list[Fighter], effect_id: str) -> None:
    name = fight.game.effect_name(effect_id)
    having = {
        e.id: found for e in group if (found := find_id(effect_id, (x.id for x in e.effects)))
    }
    if not having:
        raise BadInput(msg("{who} does not have {effect}", who=group[0], effect=name))
    for part in by_sight([each for each in group if each.id in having]):
        for fighter in part:
            fight.clear(fighter, having[fighter.id])
        fight.say(msg("{who}: {effect} ends.", who=joined(part), effect=name), "ruling")


def _clear_answers(fight: Fight[Any], group: list[Fighter]) -> None:
    ids = {fighter.id for fighter in group}
    if waiting := tuple(each for each in fight.state.waiting if each.fighter in ids):
        fight.emit(facts.Dequeued(waiting))


def _clear_modifiers(fight: Fight[Any], fighter: Fighter) -> None:
    fight.emit(facts.Modified(fighter.id, ()))
    text = msg("GM: {who} has no modifier left.", who=fighter)
    fight.say(text, "ruling", private=not fighter.player)


def _clear_counter(fight: Fight[Any], fighter: Fighter, word: str) -> None:
    if label := find_id(word, fighter.counters):
        others = {key: value for key, value in fighter.counters.items() if key != label}
        fight.emit(facts.Edited(fighter.id, counters=others))
        text = msg("GM: {who} no longer counts {label}.", who=fighter, label=label)
        fight.say(text, "ruling", private=not fighter.player)


_EXCHANGES = Param("EXCHANGES", "amount", optional=True, low=1)
_NUMBERS = (
    Param("±N", "amount", key="mod"),
    Param("±N", "amount", key="each", also=("chaque",)),
)


def commands(game: Game) -> tuple[Command, ...]:
    effect_id = Param("ID", "effect", from_french=partial(_id_of_french_name, game))
    return (
        Command(
            "effect",
            (WHO, effect_id, _EXCHANGES),
            msg("Add an effect, timed or not"),
            effect,
            options=_NUMBERS,
            french="effet",
        ),
        Command(
            "clear",
            (WHO, effect_id),
            msg("Remove an effect, a counter, the modifiers or the waiting answers"),
            clear,
            french="effacer",
        ),
        Command(
            "mod",
            (WHO, Param("±N", "amount"), _EXCHANGES),
            msg("A situational modifier"),
            mod,
            french="modificateur",
        ),
        Command(
            "busy",
            (WHO_FIGHTING, _EXCHANGES),
            msg("Busy with something else: no pick, no defence"),
            busy,
            french="occupé",
        ),
    )

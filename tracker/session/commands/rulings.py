"""Commands that give the GM the last word on numbers, effects and the log."""

from typing import Any

from tracker.engine.command import GROUP, NAME, Command, Param
from tracker.engine.fight import Fight
from tracker.model import facts, limits
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.fighter import Effect, Fighter, Modifier
from tracker.model.names import find_id, fold_id, nearest, unknown
from tracker.model.text import Num, joined, msg, plural, verbatim
from tracker.reading.fields import Field

_EFFECT_NAME = Field("effect", "name", msg("Effect"))
_CLEARABLE = ("answers", "mods")


def damage(fight: Fight[Any], fighter: Fighter, amount: int) -> None:
    fight.game.harm(fight, fighter, amount)


def heal(fight: Fight[Any], fighter: Fighter, amount: int) -> None:
    fight.game.harm(fight, fighter, -amount)


def rest(fight: Fight[Any], group: list[Fighter]) -> None:
    fight.say(msg("Rest: {who}.", who=joined(group)), "ruling")
    for fighter in group:
        fight.game.rest(fight, fight.fighter(fighter.id))


def effect(fight: Fight[Any], fighter: Fighter, word: str, exchanges: int | None = None) -> None:
    """Any word is an effect, but one close to an effect of the rules is taken for a slip."""
    known = fight.game.effects()
    effect_id = find_id(word, known) or find_id(word, (each.id for each in fighter.effects))
    if effect_id is None:
        if fold_id(word) in _CLEARABLE:
            raise BadInput(msg('"{word}" cannot name an effect', word=word))
        if nearest(word, known, likeness=0.8):
            fight.refuse(unknown(msg("unknown effect"), word, known).cause)
        effect_id = _EFFECT_NAME.convert(word.lower())
    fight.emit(facts.Affected(fighter.id, Effect(effect_id, exchanges)))
    name = fight.game.effect_name(effect_id)
    if exchanges:
        name = msg("{effect} ({left} to go)", effect=name, left=Num(exchanges))
    fight.say(msg("GM: {who}, {effect}.", who=fighter, effect=name), "ruling", rule=effect_id)
    fight.game.affected(fight, fight.fighter(fighter.id), effect_id)


def clear(fight: Fight[Any], fighter: Fighter, word: str) -> None:
    his = [each.id for each in fighter.effects]
    match find_id(word, (*_CLEARABLE, *his, *fight.game.effects())):
        case None:
            raise unknown(msg("unknown effect"), word, [*his, *_CLEARABLE])
        case "answers":
            if waiting := tuple(e for e in fight.state.waiting if e.fighter == fighter.id):
                fight.emit(facts.Dequeued(waiting))
        case "mods":
            fight.emit(facts.Modified(fighter.id, ()))
            text = msg("GM: {who} has no modifier left.", who=fighter)
            fight.say(text, "ruling", private=not fighter.player)
        case found:
            name = fight.game.effect_name(found)
            if found not in his:
                raise BadInput(msg("{who} does not have {effect}", who=fighter, effect=name))
            fight.clear(fighter, found)
            fight.say(msg("{who}: {effect} ends.", who=fighter, effect=name), "ruling")


def mod(fight: Fight[Any], fighter: Fighter, value: int, exchanges: int = 1) -> None:
    fight.emit(facts.Modified(fighter.id, (*fighter.modifiers, Modifier(value, exchanges))))
    text = plural(
        "GM: {who} has {value} for {n} exchange.",
        "GM: {who} has {value} for {n} exchanges.",
        Num(exchanges),
        who=fighter,
        value=f"{value:+}".replace("-", "−"),
    )
    fight.say(text, "ruling", private=not fighter.player)


def note(fight: Fight[Any], text: str) -> None:
    fight.say(verbatim(text), "note")


def secret(fight: Fight[Any], text: str) -> None:
    fight.say(verbatim(text), "note", private=True)


def roll(fight: Fight[Any], expression: str) -> None:
    dice = parse_dice(expression)
    if dice.pools and not fight.may_roll:
        raise BadInput(msg("roll needs to roll, and --no-roll forbids it"))
    total, shown = dice.bonus, list[int]()
    for pool in dice.pools:
        earlier = fight.state.dice_rolled.get(("", "roll"), 0)
        draws = (fight.draw("roll", earlier + n) for n in range(pool.count))
        faces = tuple(1 + int(draw * pool.sides) for draw in draws)
        fight.emit(facts.Rolled("", "roll", verbatim(str(dice)), pool.sides, faces))
        total += pool.sign * sum(faces)
        shown += faces
    text = msg("Roll {dice}: {total} ({faces})", dice=str(dice), total=total, faces=joined(shown))
    fight.say(text, "note", private=True)


def title(fight: Fight[Any], text: str) -> None:
    fight.emit(facts.Retitled(text))


def end(fight: Fight[Any]) -> None:
    if fight.state.pause:
        raise BadInput(msg("finish or undo the open question first"))
    fight.emit(facts.Ended())
    fight.say(msg("The GM ends the fight."), "ruling")


_TRACK = Param("TRACK", "track")
_AMOUNT = Param("N", "number", low=0)
_EXCHANGES = Param("EXCHANGES", "number", optional=True, low=1, high=limits.NUMBER)
_EFFECT = Param("ID", "effect")
_TEXT = Param("TEXT", "text")

COMMANDS = (
    Command("set", (NAME, _TRACK, Param("N", "number")), msg("Set a track"), Fight.gm_set),
    Command("adjust", (NAME, _TRACK, Param("±N", "number")), msg("Move a track"), Fight.gm_adjust),
    Command("damage", (NAME, _AMOUNT), msg("Damage him"), damage),
    Command("heal", (NAME, _AMOUNT), msg("Heal him"), heal),
    Command("rest", (GROUP,), msg("Refill the pools of a fighter or a side"), rest),
    Command("effect", (NAME, _EFFECT, _EXCHANGES), msg("Add an effect, timed or not"), effect),
    Command("clear", (NAME, _EFFECT), msg("Remove an effect, his mods or his answers"), clear),
    Command("mod", (NAME, Param("±N", "number"), _EXCHANGES), msg("A situational modifier"), mod),
    Command("note", (_TEXT,), msg("A line in the log"), note),
    Command("secret", (_TEXT,), msg("A line in the log that players never see"), secret),
    Command("roll", (Param("DICE", "text"),), msg("Roll any dice, for the GM's eyes"), roll),
    Command("title", (_TEXT,), msg("Rename the fight"), title),
    Command("end", (), msg("End the fight as it stands"), end),
)

"""Commands that give the GM the last word on numbers: damage, healing, tracks and counters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.engine.amounts import Amount, roll_amount
from tracker.engine.command import GROUP, WHO, Change, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.groups import by_sight, naming
from tracker.engine.harm import harm, moves, reserve_line, with_changes
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.errors import BadInput
from tracker.model.facts import Edited, Said
from tracker.model.fighter import Fighter
from tracker.model.names import find_id
from tracker.model.text import Msg, Num, Sum, Term, joined, msg
from tracker.reading.fields import Field

_LABEL = Field("counter", "name", msg("Counter"))


def damage(
    fight: Fight[Any],
    group: list[Fighter],
    dice: Dice,
    *,
    armour: bool = False,
    by: Fighter | None = None,
    why: str = "",
) -> None:
    amount = _rolled(fight, dice, by, msg("Damage"), why)
    for part in by_sight(group):
        tell, details = reserve_line(fight), list(amount.details)
        for fighter in part:
            taken = amount.total
            if armour:
                taken = fight.game.through_armour(fight.state, fighter, amount.total)
                details += _armour_details(fighter, amount.total, taken)
            with naming(fighter, group):
                harm(fight, fighter, taken, by.id if by else "")
            if by and by.id != fighter.id:
                fight.hit(by, fighter)
        n, hurt = Num(amount.total), joined(with_changes(fight, each) for each in part)
        text = msg("GM: {n} damage to {who}", n=n, who=hurt)
        if by and not by.hidden:
            text = msg("{by} deals {n} damage to {who}", by=by, n=n, who=hurt)
        tell(Said(_because(text, why), "hit" if by else "ruling", tuple(details)))


def heal(
    fight: Fight[Any], group: list[Fighter], dice: Dice, *, by: Fighter | None = None, why: str = ""
) -> None:
    amount = _rolled(fight, dice, by, msg("Healing"), why)
    for part in by_sight(group):
        tell = reserve_line(fight)
        for fighter in part:
            with naming(fighter, group):
                harm(fight, fighter, -amount.total, by.id if by else "")
        n, healed = Num(amount.total), joined(with_changes(fight, each) for each in part)
        text = msg("GM: {n} healed on {who}", n=n, who=healed)
        if by and not by.hidden:
            text = msg("{by} heals {n} on {who}", by=by, n=n, who=healed)
        tell(Said(_because(text, why), "ruling", amount.details))


def move_track(
    move: Callable[[Fight[Any], Fighter, str, int], None],
    fight: Fight[Any],
    group: list[Fighter],
    track: str,
    dice: Dice,
) -> None:
    amount = roll_amount(fight, dice)
    for part in by_sight(group):
        tell = reserve_line(fight)
        with fight.silent_rulings():
            for fighter in part:
                move(fight, fighter, track, amount.total)
        text = msg("GM: {what}.", what=joined((_moved(fight, e, track) for e in part), " · "))
        secret = not all(each.player for each in part)
        tell(Said(text, "ruling", () if secret else amount.details))


def rest(fight: Fight[Any], group: list[Fighter]) -> None:
    for part in by_sight(group):
        tell = reserve_line(fight)
        with fight.silent_rulings():
            for fighter in part:
                fight.game.rest(fight, fight.fighter(fighter.id))
        details = tuple(
            msg("{who}, {track}", who=fighter, track=moves(fight, fighter, track))
            for fighter in part
            for track, before in fighter.tracks.items()
            if fight.fighter(fighter.id).tracks[track] != before
        )
        tell(Said(msg("Rest: {who}.", who=joined(part)), "ruling", details))


def counter(fight: Fight[Any], group: list[Fighter], word: str, change: Change) -> None:
    amount, label = roll_amount(fight, change.amount), _LABEL.convert(word)
    for part in by_sight(group):
        told = [_count(fight, each, label, amount.total, change.relative) for each in part]
        text = msg("GM: {what}.", what=joined(told, " · "))
        fight.say(text, "ruling", *amount.details, private=not all(e.player for e in part))


def _rolled(fight: Fight[Any], dice: Dice, by: Fighter | None, what: Msg, why: str) -> Amount:
    prompt = msg("{what} ({dice})", what=why or what, dice=str(dice))
    return roll_amount(fight, dice, by=by, prompt=prompt, low=0)


def _because(text: Msg, why: str) -> Msg:
    return msg("{what}: {why}.", what=text, why=why) if why else msg("{what}.", what=text)


def _armour_details(fighter: Fighter, amount: int, taken: int) -> list[Msg]:
    if taken == amount:
        return []
    left = Sum((Term(amount), Term(taken - amount, msg("armour"))), fighter.id)
    return [msg("{who}[[: {sum}]]", who=fighter, sum=left)]


def _moved(fight: Fight[Any], before: Fighter, track: str) -> Msg:
    """Players learn which way a foe's track went, and never by how much."""
    was, now = before.tracks[track], fight.fighter(before.id).tracks[track]
    label, numbers = fight.game.tracks[track].label, (Num(was, before.id), Num(now, before.id))
    args: dict[str, Any] = {"who": before, "track": label, "numbers": joined(numbers, " → ")}
    if now > was:
        return msg("{who} gains {track}[[ ({numbers})]]", **args)
    if now < was:
        return msg("{who} loses {track}[[ ({numbers})]]", **args)
    return msg("{who} keeps the same {track}[[ ({numbers})]]", **args)


def _count(fight: Fight[Any], fighter: Fighter, word: str, amount: int, relative: bool) -> Msg:
    label = find_id(word, fighter.counters) or word
    before = fighter.counters.get(label)
    value = (before or 0) + amount if relative else amount
    if abs(value) > limits.NUMBER:
        cause = msg("a number goes up to {most}", most=limits.NUMBER)
        raise BadInput(msg("{who}: {what}", who=fighter, what=cause))
    if before is None and len(fighter.counters) >= limits.ON_ONE_FIGHTER:
        most = limits.ON_ONE_FIGHTER
        raise BadInput(msg("{who} can have at most {most} counters", who=fighter, most=most))
    fight.emit(Edited(fighter.id, counters={**fighter.counters, label: value}))
    now = msg("{who} now has {n} {label}", who=fighter, n=Num(value, fighter.id), label=label)
    return now if before is None else msg("{now} (was {n})", now=now, n=Num(before, fighter.id))


_TRACK = Param("TRACK", "track")
_AMOUNT = Param("AMOUNT", "amount", low=0)
_ARMOUR = Param("armour", "flag", key="armour", also=("armure", "armor"))
_BY = Param("NAME", "fighter", key="by", also=("par",))
_WHY = Param("TEXT", "text", key="why", also=("cause", "pourquoi"))

COMMANDS = (
    Command(
        "set",
        (WHO, _TRACK, Param("AMOUNT", "amount")),
        msg("Set a track"),
        partial(move_track, Fight.gm_set),
        french="fixer",
    ),
    Command(
        "adjust",
        (WHO, _TRACK, Param("±AMOUNT", "amount")),
        msg("Move a track"),
        partial(move_track, Fight.gm_adjust),
        french="ajuster",
    ),
    Command(
        "damage",
        (WHO, _AMOUNT),
        msg("Deal damage"),
        damage,
        options=(_ARMOUR, _BY, _WHY),
        french="dégâts",
    ),
    Command("heal", (WHO, _AMOUNT), msg("Heal"), heal, options=(_BY, _WHY), french="soin"),
    Command("rest", (GROUP,), msg("Refill the pools of a fighter or a side"), rest, french="repos"),
    Command(
        "counter",
        (WHO, Param("LABEL", "word"), Param("N|±N", "change")),
        msg("A number of your own on a sheet: bolts, torches…"),
        counter,
        french="compteur",
    ),
)

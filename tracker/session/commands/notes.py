"""Commands for the GM's own words: notes, countdowns, loose dice, the title and the end."""

from typing import Any

from tracker.engine.amounts import roll_amount
from tracker.engine.command import Command, Param
from tracker.engine.fight import Fight
from tracker.model import facts, limits
from tracker.model.dice import Dice, parse_dice
from tracker.model.errors import BadInput
from tracker.model.fighter import Timer
from tracker.model.names import find_id, unknown
from tracker.model.text import joined, msg, plural, verbatim


def note(fight: Fight[Any], text: str) -> None:
    fight.say(verbatim(text), "note")


def secret(fight: Fight[Any], text: str) -> None:
    fight.say(verbatim(text), "note", private=True)


def timer(fight: Fight[Any], closes: Dice, text: str) -> None:
    """A countdown from 0 stops the one that has this text."""
    timers = fight.state.timers
    if closes == Dice():
        _stop_timer(fight, text)
        return
    if len(timers) >= limits.TIMERS:
        raise BadInput(msg("at most {most} timers can run", most=limits.TIMERS))
    left = roll_amount(fight, closes, low=1)
    fight.emit(facts.Timed((*timers, Timer(text, left.total))))
    line = plural("In {n} exchange: {text}", "In {n} exchanges: {text}", left.total, text=text)
    fight.say(line, "ruling", *left.details, private=True)


def roll(fight: Fight[Any], expression: str) -> None:
    dice = parse_dice(expression)
    rolled = roll_amount(fight, dice, low=dice.least)
    faces = joined(rolled.faces)
    text = msg("Roll {dice}: {total} ({faces})", dice=str(dice), total=rolled.total, faces=faces)
    fight.say(text, "note", private=True)


def title(fight: Fight[Any], text: str) -> None:
    fight.emit(facts.Retitled(text))


def end(fight: Fight[Any]) -> None:
    if fight.state.pause:
        raise BadInput(msg("finish or undo the open question first"))
    fight.emit(facts.Ended())
    fight.say(msg("The GM ends the fight."), "ruling")


def _stop_timer(fight: Fight[Any], text: str) -> None:
    texts = [each.text for each in fight.state.timers]
    if not (found := find_id(text, texts)):
        raise unknown(msg("unknown timer"), text, texts)
    fight.emit(facts.Timed(tuple(each for each in fight.state.timers if each.text != found)))
    fight.say(msg("Timer stopped: {text}", text=found), "ruling", private=True)


_TEXT = Param("TEXT", "text")

COMMANDS = (
    Command("note", (_TEXT,), msg("A line in the log"), note, french="note"),
    Command(
        "secret", (_TEXT,), msg("A line in the log that players never see"), secret, french="secret"
    ),
    Command(
        "timer",
        (Param("N", "amount", low=0), _TEXT),
        msg("A private countdown"),
        timer,
        french="minuteur",
    ),
    Command(
        "roll",
        (Param("DICE", "text"),),
        msg("Roll any dice, for the GM's eyes"),
        roll,
        french="lancer",
    ),
    Command("title", (_TEXT,), msg("Rename the fight"), title, french="titre"),
    Command("end", (), msg("End the fight as it stands"), end, french="fin"),
)

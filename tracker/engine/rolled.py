"""Numbers of a sheet that are written as dice, such as `life = "2d6+8"` or `count = "1d4+1"`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tracker.engine.amounts import roll_amount
from tracker.engine.fight import Fight
from tracker.model.dice import Dice, parse_dice
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import whole_number
from tracker.model.text import Num, joined, msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

Roll = Callable[[Dice], int]


def average(dice: Dice) -> int:
    """What stands for the dice until a fight starts: in the builder, the odds and simulations."""
    return (dice.least + dice.most) // 2


def rolled_in(fight: Fight[Any]) -> Roll:
    """Nobody can type the dice of a sheet, so the app rolls them even under `--no-roll`."""

    def roll(dice: Dice) -> int:
        allowed, fight.may_roll = fight.may_roll, True
        try:
            return roll_amount(fight, dice, low=dice.least).total
        finally:
            fight.may_roll = allowed

    return roll


def as_dice(field: Field, value: Any) -> Dice | None:
    """The dice or the sum that a whole number is written as, if it is.

    Raises BadInput if a throw could be outside what the field allows.
    """
    if field.kind != "int" or not isinstance(value, str) or whole_number(value) is not None:
        return None
    try:
        dice = parse_dice(value)
    except BadInput:
        return None  # the field will say what it expected
    for total in (dice.least, dice.most):
        if not field.low <= total <= field.high:
            wanted = msg("a number from {low} to {high}", low=field.low, high=field.high)
            text = msg(
                "{dice} can give {n}: expected {wanted}", dice=str(dice), n=total, wanted=wanted
            )
            raise BadInput(text)
    return dice


def dice_in(section: Section, fields: Iterable[Field]) -> dict[str, Dice]:
    """By key. Faults go to the section, and a faulty key then stands at its lowest."""
    found = {}
    for field in fields:
        try:
            if dice := as_dice(field, section.raw(field.key)):
                found[field.key] = dice
        except BadInput as error:
            section.fault(field.key, error.cause)
            found[field.key] = Dice(bonus=field.low)
    return found


def thrown(dice: Mapping[str, Dice], roll: Roll) -> dict[str, int]:
    return {key: roll(each) for key, each in dice.items()}


def tell_rolled(fight: Fight[Any], fighters: Iterable[Fighter]) -> None:
    """One private line with what the dice gave to each."""
    labels = {field.key: field.label for field in fight.game.fields()}
    told = [
        joined((fighter, labels[key], Num(fighter.written[key], fighter.id), f"({dice})"), " ")
        for fighter in fighters
        for key, dice in fighter.rolled.items()
    ]
    if told:
        fight.say(msg("Rolled: {what}.", what=joined(told)), "roll", private=True)

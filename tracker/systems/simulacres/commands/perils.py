"""Commands for what harms without a duel: traps, falls, blasts, poison and mental attacks."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from tracker.engine.amounts import roll_amount
from tracker.engine.calls import call_for_dice
from tracker.engine.command import WHO, WHO_FIGHTING, Command, Param
from tracker.engine.wording import gm_term
from tracker.model.dice import Dice
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown, whole_number
from tracker.model.text import Term, msg
from tracker.systems.simulacres import table
from tracker.systems.simulacres.commands.care import check_sheet
from tracker.systems.simulacres.names import COMPOSANTES, ZONES
from tracker.systems.simulacres.rules.damage import EXPLOSIVE_SHIFT
from tracker.systems.simulacres.rules.rolls import DIFFICULTIES
from tracker.systems.simulacres.sheet.armour import ZONE_WORDS
from tracker.systems.simulacres.sheet.model import Poison
from tracker.systems.simulacres.sheet.notation import single_damage
from tracker.systems.simulacres.sheet.weapons import MALUS, VIRULENCE
from tracker.systems.simulacres.steps import mind, readings, wounds

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def trap(
    fight: Combat,
    group: list[Fighter],
    *words: str,
    zone: str = "",
    blast: bool = False,
    explosive: bool = False,
    bare: bool = False,
) -> None:
    """Each victim rolls 2d6 with no margin, and reads it in the GM's columns."""
    columns = single_damage(" ".join(words))
    if zone and (blast or explosive):
        fight.refuse(msg("a blast hits every zone, so it takes no zone"))
    if explosive and fight.game.settings["localised"]:
        columns = replace(columns, pv=table.shifted(columns.pv, EXPLOSIVE_SHIFT))
    call_for_dice(fight)
    for victim in group:
        lost, cells = readings.strike_body(
            fight,
            victim,
            victim,
            columns,
            zone=zone,
            everywhere=blast or explosive,
            absorbs=not bare,
        )
        text = msg(
            "{who} takes {columns}: {damage}.",
            who=victim,
            columns=str(columns),
            damage=readings.in_words(lost),
        )
        fight.say(text, "hit", *cells, rule="traps")
        wounds.hurt(fight, victim, lost)


def poison(fight: Combat, group: list[Fighter], virulence: int, effect: str) -> None:
    """The effect is damage, or a malus such as `-1`."""
    if (number := whole_number(effect)) is not None and number < 0:
        dose = Poison(virulence, malus=MALUS.convert(number))
    else:
        dose = Poison(virulence, single_damage(effect if number is None else f"{number} PV"))
    for victim in group:
        fight.then("poison", victim.id, msgspec.json.encode(dose).decode())


def mental(
    fight: Combat,
    group: list[Fighter],
    composante: str,
    *modifiers: str | int,
    mr: int = 0,
    ep: Dice | None = None,
    unaware: bool = False,
) -> None:
    malus = [Term(-mr, msg("attacker's MR"), "mental"), *map(_term, modifiers)]
    for victim in group:
        check_sheet(fight, victim, mind.bearing(composante))
    call_for_dice(fight)
    amount = roll_amount(fight, ep, low=0).total if ep else None
    for victim in group:
        if mind.holds(fight, victim, composante, malus, aware=not unaware):
            fight.say(msg("{who} withstands the mental attack.", who=victim), "miss", rule="mental")
            continue
        fight.say(msg("{who} gives way to the mental attack.", who=victim), "hit", rule="mental")
        if victim.full["ep"]:
            wounds.hurt(fight, victim, {"ep": _toll(fight, victim) if amount is None else amount})


def _toll(fight: Combat, victim: Fighter) -> int:
    prompt, most = msg("How many EP does {who} lose?", who=victim), victim.full["ep"]
    return fight.ask.number(victim, "toll", prompt, 0, most, 0, for_gm=True)


def _term(modifier: str | int) -> Term:
    if isinstance(modifier, int):
        return gm_term(modifier, "mental")
    if not (found := find_id(modifier, DIFFICULTIES)):
        raise unknown(msg("unknown value"), modifier, DIFFICULTIES)
    return DIFFICULTIES[found]


_DAMAGE = Param("DAMAGE", "word", repeats=True)
_HOW = (
    Param(
        "ZONE", "choice", choices=ZONES, synonyms=ZONE_WORDS, key="zone", label=msg("on one zone")
    ),
    Param("", "flag", key="blast", also=("souffle", "fire", "feu"), label=msg("a blast or a fire")),
    Param("", "flag", key="explosive", also=("explosif",), label=msg("an explosive")),
    Param("", "flag", key="bare", also=("sans-armure",), label=msg("armour is no help")),
)

COMMANDS = (
    Command(
        "trap",
        (WHO, _DAMAGE),
        msg("A trap, a fall or a blast: 2d6 in a column, such as [C]PV"),
        trap,
        "run",
        options=_HOW,
        french="piège",
    ),
    Command(
        "poison",
        (WHO, Param("VIRULENCE", "number", low=0, high=VIRULENCE.high), Param("DAMAGE|-N", "text")),
        msg("Resist a poison or a disease, or take its damage or its malus"),
        poison,
        "run",
        french="poison",
    ),
    Command(
        "mental",
        (
            WHO_FIGHTING,
            Param("COMPOSANTE", "choice", choices=COMPOSANTES),
            Param("MODIFIER", "modifier", optional=True, repeats=True),
        ),
        msg("Face a mental attack, terror or grief"),
        mental,
        "run",
        options=(
            Param("N", "number", low=0, key="mr", label=msg("attacker's MR")),
            Param("AMOUNT", "amount", low=0, key="ep", label=msg("EP lost")),
            Param(
                "", "flag", key="unaware", also=("inconscient",), label=msg("unaware of the attack")
            ),
        ),
        french="mental",
    ),
)

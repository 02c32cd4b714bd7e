"""Rest between two fights: the kinds that a GM can grant, and what each does to a fighter."""

import random
import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.encounter import Encounter, start
from tracker.engine.game import Game
from tracker.engine.lasting import EFFECTS, HOURS_A_DAY, effect_as_written
from tracker.library import disk
from tracker.library.entries import LibraryEntry
from tracker.library.library import Library
from tracker.library.merging import merged
from tracker.library.parties import members
from tracker.library.tables import checked, dormant, game_for, losses, only, without
from tracker.model import limits
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter
from tracker.model.names import clean, fold_name
from tracker.model.text import Msg, joined, msg, plural, verbatim

RestKind = Literal["none", "pools", "full", "time", "amount"]
RESTS: dict[RestKind, Msg] = {
    "none": msg("No rest: wounds and spent pools carry over"),
    "pools": msg("A rest: pools refill, wounds stay"),
    "full": msg("A full recovery"),
    "time": msg("Time passes…"),
    "amount": msg("Heal by an amount…"),
}

_DAY = HOURS_A_DAY
_HOURS_IN = {
    **dict.fromkeys(("h", "hr", "hour", "heure"), 1),
    **dict.fromkeys(("", "d", "day", "j", "jour", "journee"), _DAY),
    **dict.fromkeys(("night", "nuit"), 8),
    **dict.fromkeys(("w", "week", "sem", "semaine"), 7 * _DAY),
    **dict.fromkeys(("month", "moi"), 30 * _DAY),
}
_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
)
_FRENCH = "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
_NUMBERS = {"a": 1, "an": 1, "une": 1} | {
    word: n for words in (_ENGLISH, _FRENCH) for n, word in enumerate(words.split(), 1)
}


class Rest(Struct, frozen=True, omit_defaults=True):
    kind: RestKind = "none"
    n: int = 0
    """The hours that pass, or the amount that is healed."""

    @property
    def label(self) -> Msg:
        if self.kind == "time":
            return msg("Time passes: {time}", time=duration_in_words(self.n))
        if self.kind == "amount":
            return msg("Each is healed by {n}", n=self.n)
        return RESTS[self.kind]


def parse_duration(text: str) -> int:
    """The hours in "three days", "1 semaine" or "2d 6h". A number alone is days."""
    words = re.findall(r"[0-9]+(?:[.,][0-9]+)?|[^\s0-9,]+", fold_name(text))
    words, hours = [word for word in words if word not in ("and", "et")], 0.0
    if len(words) == 1:
        words.append("")
    try:
        for number, unit in zip(words[::2], words[1::2], strict=True):
            count = _NUMBERS.get(number) or (
                number[0].isdigit() and float(number.replace(",", "."))
            )
            hours += (count or _NUMBERS[number]) * _HOURS_IN[unit[:1] + unit[1:].removesuffix("s")]
    except (KeyError, ValueError):
        hours = 0
    if hours < 1:
        raise BadInput(
            msg('"{text}" is not a time such as 3 days, 8 hours or 1 week', text=clean(text)[:40])
        )
    if hours > limits.NUMBER * _DAY:
        raise BadInput(msg("at most {most} days can pass at once", most=limits.NUMBER))
    return int(hours)


def roll_healing(amount: str) -> int:
    """A number, a sum or dice. No fight keeps this roll, so it needs no seed."""
    dice = parse_dice(amount)
    if dice.most < 0:
        raise BadInput(msg("healing cannot be negative"))
    ways = dice.ways()
    return max(0, random.choices(list(ways), list(ways.values()))[0])


def duration_in_words(hours: int) -> Msg:
    days, hours = divmod(hours, _DAY)
    parts = [plural("{n} day", "{n} days", days)] if days else []
    parts += [plural("{n} hour", "{n} hours", hours)] if hours else []
    return verbatim(joined(parts))


def rested(game: Game, table: Data, rest: Rest) -> Data:
    """A fighter's table after a rest. Raises Faults."""
    if rest.kind == "none":
        return table
    if rest.kind == "full":
        return without(table, "current", EFFECTS.key)
    before = checked(game, table)
    after = _after(game, before, rest)
    kept = [effect_as_written(each) for each in after.effects if before.has(each.id)]
    condition = {
        "current": losses(within_maximums(game, after)) | _dormant_after(game, table, rest)
    }
    changes = condition | ({EFFECTS.key: kept} if len(kept) < len(before.effects) else {})
    table = merged(before.written, after.written, table) | changes
    return without(table, *(key for key, value in changes.items() if not value))


def within_maximums(game: Game, fighter: Fighter) -> Fighter:
    """A fight can lift a track above its maximum, but a file cannot."""
    tracks = {
        key: left if game.tracks[key].counts_up else min(left, fighter.full[key])
        for key, left in fighter.tracks.items()
    }
    return replace(fighter, tracks=tracks)


def grant_rest(library: Library, who: LibraryEntry, rest: Rest) -> None:
    """To one fighter of the library, or to each member of a party."""
    with disk.locked(library.folder):
        shelf, who = library.shelf(who.system), library.reread(who)
        resting = members(shelf, who) if who.kind == "party" else [who]
        tables = [
            (each, rested(shelf.game, each.table, rest))
            for each in resting
            if each.kind != "bestiary"
        ]
        for entry, table in tables:
            library.edit_fighter(entry, table)


def _dormant_after(game: Game, table: Data, rest: Rest) -> Data:
    """Wounds that were taken under other house rules heal by those rules."""
    asleep, other = dormant(game, table), game_for(game, table)
    if other is game:
        return asleep
    after = _after(other, checked(other, table), rest)
    return only(losses(within_maximums(other, after)), *asleep)


def _after(game: Game, fighter: Fighter, rest: Rest) -> Fighter:
    """The game's rules need a fight to work in, so the fighter rests alone in one."""
    fight = start(Encounter("", game, (replace(fighter, hidden=False),)), 0)
    fighter = fight.fighter(fighter.id)
    if rest.kind == "pools":
        game.rest(fight, fighter)
    elif fighter.status != "dead" and rest.kind == "time":
        game.recover(fight, fighter, rest.n)
    elif fighter.status != "dead":
        game.harm(fight, fighter, -rest.n)
    return fight.fighter(fighter.id)

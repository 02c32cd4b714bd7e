"""A checked encounter, and the facts that start its fight."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.registry import find_game
from tracker.engine.roster import enter, read_roster
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.facts import Started
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section

_SYSTEM = Field("system", "name", msg("Game"), "", required=True)
_TITLE = Field("title", "text", msg("Title"), "")


class Encounter(Struct, frozen=True):
    title: str
    game: Game
    fighters: tuple[Fighter, ...]
    warnings: tuple[BadInput, ...] = ()
    """About the GM's own rules. The log opens on them."""


def read_system(top: Section) -> type[Game]:
    """The game that a file names. Raises Faults: nothing else can be checked without it."""
    if system := top.get(_SYSTEM):
        try:
            return find_game(system)
        except BadInput as error:
            top.fault("system", error.cause)
    raise Faults(top.source.faults)


def read_encounter(
    top: Section, rule_files: Sequence[Section] = (), preset: str | None = None
) -> Encounter:
    """Check a whole encounter, under the GM's own rule files for its game. Raises Faults.

    A `preset` replaces the one that the files name.
    """
    kind = read_system(top)
    chosen = Section({} if preset is None else {"rules": {"preset": preset}})
    game = kind(kind.read_rules([*rule_files, top, chosen]))
    if chosen.source.faults:
        raise Faults([BadInput(each.cause, Place(key="--preset")) for each in chosen.source.faults])
    for rule_file in rule_files:
        rule_file.raw("system")
        rule_file.finish()
        rule_file.source.raise_faults()
    sources = [each.source for each in (*rule_files, top)]
    warnings = tuple(each for source in sources for each in (*source.ignored, *source.warnings))
    title = top.get(_TITLE)
    fighters = read_roster(game, top.children("fighter"))
    top.finish()
    top.source.raise_faults()
    return Encounter(title, game, tuple(fighters), warnings)


def start(encounter: Encounter, seed: int) -> Fight[Game]:
    game = encounter.game
    fight = Fight(State(), game)
    fight.emit(Started(game.id, encounter.title or game.title, game.rules, seed))
    for each in encounter.warnings:
        key = each.place.key if each.place else ""
        fight.say(msg("Warning, {key}: {why}.", key=key, why=each.cause), "ruling", private=True)
    enter(fight, encounter.fighters)
    return fight

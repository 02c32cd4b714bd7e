"""A checked encounter, and the facts that start its fight."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.registry import find_game
from tracker.engine.rolled import rolled_in
from tracker.engine.roster import enter, has_rolled_count, read_roster
from tracker.model.errors import BadInput, Faults, Place
from tracker.model.facts import Started
from tracker.model.fighter import Data, Fighter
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
    tables: tuple[Data, ...] = ()
    """The `[[fighter]]` tables, if any holds dice. `fighters` then has their averages."""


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
    sections = top.children("fighter")
    fighters = read_roster(game, sections)
    top.finish()
    top.source.raise_faults()
    has_dice = any(each.rolled for each in fighters) or any(map(has_rolled_count, sections))
    tables = tuple(deepcopy(each.data) for each in sections if has_dice)
    return Encounter(title, game, tuple(fighters), warnings, tables)


def start(encounter: Encounter, seed: int, *, roll: bool = False) -> Fight[Game]:
    """With `roll`, the numbers that are written as dice are rolled. Otherwise they are average."""
    game = encounter.game
    fight = Fight(State(), game)
    fight.emit(Started(game.id, encounter.title or game.title, game.rules, seed))
    for each in encounter.warnings:
        key = each.place.key if each.place else ""
        fight.say(msg("Warning, {key}: {why}.", key=key, why=each.cause), "ruling", private=True)
    fighters: Sequence[Fighter] = encounter.fighters
    if roll and encounter.tables:
        # The file has been checked. A target whom the dice leave out is just no target.
        fighters = read_roster(game, list(map(Section, encounter.tables)), roll=rolled_in(fight))
    enter(fight, fighters)
    return fight

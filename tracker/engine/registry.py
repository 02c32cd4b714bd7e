"""Finding the installed games. The bundled ones come through the same entry points as any."""

from functools import cache
from importlib.metadata import EntryPoint, distributions, entry_points

from tracker.engine.game import Game
from tracker.i18n import add_catalogues
from tracker.model.errors import BadInput
from tracker.model.names import clean, find_id, unknown
from tracker.model.state import State
from tracker.model.text import msg
from tracker.reading.french_keys import add_french_keys

GROUP = "passe_darmes.games"


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in sorted(entry_points(group=GROUP))}


def find_game(system: str) -> type[Game]:
    entry = _entry_of(system)
    if entry is None:
        raise unknown(msg("unknown game"), system, installed())
    try:
        game: type[Game] = entry.load()
    except (ImportError, AttributeError) as error:
        cause = msg('the game "{id}" cannot be loaded: {why}', id=entry.name, why=clean(str(error)))
        raise BadInput(cause) from error
    add_catalogues(game.folder() / "locale")
    add_french_keys(game.folder() / "locale")
    return game


def game_of(state: State) -> Game:
    """The game of a saved fight, under the rules that the save carries."""
    if _entry_of(state.system) is None:
        cause = msg(
            'this fight needs the game "{id}", which is not installed', id=clean(state.system)
        )
        raise BadInput(cause)
    return find_game(state.system)(state.rules)


def _entry_of(system: str) -> EntryPoint | None:
    # Most fights are of a bundled game, and need not wait for every package's metadata.
    for entries in (_bundled, installed):
        if found := find_id(system, entries()):
            return entries()[found]
    return None


@cache
def _bundled() -> dict[str, EntryPoint]:
    ours = distributions(name="passe-darmes")
    return {entry.name: entry for each in ours for entry in each.entry_points.select(group=GROUP)}

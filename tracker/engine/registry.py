"""Finding the installed games. The bundled ones come through the same entry points as any."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from tracker.engine.game import Game
from tracker.model.errors import BadInput
from tracker.model.names import clean, find_id, unknown
from tracker.model.state import State
from tracker.model.text import msg
from tracker.words import add_catalogues

GROUP = "passe_darmes.games"


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in sorted(entry_points(group=GROUP))}


def find_game(system: str) -> type[Game]:
    found = find_id(system, installed())
    if found is None:
        raise unknown(msg("unknown game"), system, installed())
    try:
        game: type[Game] = installed()[found].load()
    except (ImportError, AttributeError) as error:
        cause = msg('the game "{id}" cannot be loaded: {why}', id=found, why=clean(str(error)))
        raise BadInput(cause) from error
    add_catalogues(game.folder() / "locale")
    return game


def game_of(state: State) -> Game:
    """The game of a saved fight, under the rules that the save carries."""
    if find_id(state.system, installed()) is None:
        cause = msg(
            'this fight needs the game "{id}", which is not installed', id=clean(state.system)
        )
        raise BadInput(cause)
    return find_game(state.system)(state.rules)

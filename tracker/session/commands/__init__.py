"""The commands that every game has."""

from tracker.engine.command import Command
from tracker.engine.game import Game
from tracker.session.commands import (
    arrivals,
    control,
    correcting,
    effects,
    exchange,
    identity,
    notes,
    presence,
    sheets,
    tracks,
    trials,
    turns,
)
from tracker.session.stunts import playing
from tracker.session.stunts.book import StuntBook


def commands_for(
    game: Game,
    book: StuntBook,
    bestiary: arrivals.Bestiary = lambda game, name: None,
    names: arrivals.Names = lambda system: (),
) -> dict[str, Command]:
    """By name. A game's own command replaces the shared one of the same name."""
    shared = (
        *exchange.COMMANDS,
        correcting.FIX,
        *tracks.COMMANDS,
        *effects.commands(game),
        trials.command(game),
        *playing.commands(book),
        *notes.COMMANDS,
        *arrivals.commands(game, bestiary, names),
        *presence.COMMANDS,
        *identity.COMMANDS,
        *control.COMMANDS,
        *sheets.commands(game),
        *turns.commands(game),
    )
    return {command.name: command for command in (*shared, *game.commands)}
